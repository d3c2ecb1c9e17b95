//! What part of the page's structure an element is, by its ARIA role or its tag.

use crate::Node;

/// The first of those that it declares.
pub fn role(element: Node<'_>) -> &str {
    element.attribute("role").and_then(|roles| roles.split_ascii_whitespace().next()).unwrap_or_default()
}

pub fn is_heading(element: Node) -> bool {
    heading_level(element).is_some()
}

pub fn heading_level(element: Node) -> Option<usize> {
    match element.tag().as_bytes() {
        [b'h', level @ b'1'..=b'6'] => Some(usize::from(level - b'0')),
        _ if role(element) == "heading" => {
            Some(element.attribute("aria-level").and_then(|level| level.parse().ok()).unwrap_or(2).clamp(1, 6))
        }
        _ => None,
    }
}

/// The word for an element that holds others together.
pub fn structure(element: Node) -> Option<&'static str> {
    let of_the_page =
        || !element.ancestors().any(|outer| matches!(outer.tag(), "article" | "section" | "main" | "dialog"));
    Some(match (role(element), element.tag()) {
        ("dialog" | "alertdialog", _) | ("", "dialog") => "dialog",
        ("alert" | "status", _) | ("", "output") => "alert",
        ("banner", _) => "header",
        ("contentinfo", _) => "footer",
        ("", "header") if of_the_page() => "header",
        ("", "footer") if of_the_page() => "footer",
        ("navigation", _) | ("", "nav") => "nav",
        ("complementary", _) | ("", "aside") => "aside",
        ("main", _) | ("", "main") => "main",
        ("search", _) | ("", "search") => "search",
        ("form", _) | (_, "form") => "form",
        ("group" | "radiogroup", _) | ("", "fieldset") => "group",
        ("menu" | "menubar", _) => "menu",
        ("tablist", _) => "tabs",
        ("tabpanel" | "region", _) => "region",
        ("table" | "grid" | "treegrid", _) | ("", "table") => "table",
        ("row", _) | ("", "tr") => "row",
        ("list" | "tree", _) | ("", "ul" | "ol") => "list",
        ("listitem", _) | ("", "li") => "item",
        ("article", _) | ("", "article") => "article",
        (_, "iframe" | "frame") => "frame",
        _ => return None,
    })
}

/// Whether the element lies in, or is, one of these structures.
pub fn is_within(element: Node, structures: &[&str]) -> bool {
    std::iter::once(element).chain(element.ancestors()).filter_map(structure).any(|word| structures.contains(&word))
}
