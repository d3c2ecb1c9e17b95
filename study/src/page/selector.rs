/// The CSS and the attribute of `css@attribute`. `extension/worker/lists.js` cuts it in the same place.
pub fn split_selector(selector: &str) -> (&str, Option<String>) {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_:".contains(c));
    match selector.rsplit_once('@') {
        Some((css, name)) if is_name(name) && !css.ends_with('\\') => (css.trim(), Some(name.to_lowercase())),
        _ => (selector, None),
    }
}
