//! The addresses of links and images.

use oxiri::IriRef;

use super::facts::lineage;
use crate::Node;

const LAZY_SOURCES: [&str; 6] =
    ["data-src", "data-original", "data-lazy-src", "data-lazy", "data-srcset", "data-lazy-srcset"];

pub fn is_web(url: &str) -> bool {
    url.starts_with("http://") || url.starts_with("https://")
}

pub fn is_picture_file(url: &str) -> bool {
    let ending = url.split(['?', '#']).next().and_then(|path| path.rsplit_once('.'));
    ending.is_some_and(|(_, own)| {
        ["jpg", "jpeg", "png", "gif", "webp", "avif", "svg"].iter().any(|known| own.eq_ignore_ascii_case(known))
    })
}

pub fn without_fragment(url: &str) -> &str {
    url.split('#').next().unwrap_or(url)
}

/// What the references of a node's frame are relative to: its `<base>`, else its own address.
fn base<'p>(node: Node<'p>) -> &'p str {
    let root = lineage(node).take_while(|outer| outer.frame().id == node.frame().id).last();
    root.and_then(|root| root.attribute("#base")).unwrap_or(&node.frame().url)
}

/// The absolute http(s) form of a reference that the snapshot left as the page wrote it.
pub fn resolve(node: Node, reference: &str) -> Option<String> {
    let reference = Some(reference.trim()).filter(|reference| !reference.is_empty())?;
    if is_web(reference) {
        return Some(reference.to_owned());
    }
    // A script that reads a route takes it as this page's, whatever the base.
    let base = if reference.starts_with('#') { &node.frame().url } else { base(node) };
    // A browser reads a backslash in the path as a slash, and skips line breaks.
    let (path, rest) = reference.split_at(reference.find(['?', '#']).unwrap_or(reference.len()));
    let reference = (path.replace('\\', "/") + rest).replace(['\t', '\n', '\r'], "");
    // Unchecked, since pages write spaces and brackets that the standard forbids.
    let resolved = IriRef::parse_unchecked(base).resolve_unchecked(&IriRef::parse_unchecked(reference.as_str()));
    Some(resolved.into_inner()).filter(|address| is_web(address))
}

/// A fragment such as `#/orders/7` or `#page=2`, which a script reads, unlike one that names a spot.
fn is_route(fragment: &str) -> bool {
    fragment.len() > 2 && fragment.contains(['/', '='])
}

/// Where an element leads, if to an http(s) address or a route.
pub fn target(node: Node) -> Option<String> {
    let href = node.attribute("href").filter(|_| node.tag() != "use").or_else(|| node.attribute("data-href"))?;
    resolve(node, href).filter(|_| !href.starts_with('#') || is_route(href))
}

/// As [`target`], or an address for mail or a call.
pub fn shown_target(node: Node) -> Option<String> {
    let contact = || node.attribute("href").filter(|href| href.starts_with("mailto:") || href.starts_with("tel:"));
    target(node).or_else(|| contact().map(str::to_owned))
}

/// The picture that an `<img>` is meant to show, whether or not a script has loaded it yet.
pub fn image(node: Node) -> Option<String> {
    LAZY_SOURCES.into_iter().chain(["src", "srcset"]).find_map(|name| {
        let value = node.attribute(name)?;
        let first =
            if name.ends_with("srcset") { value.split_whitespace().next()?.trim_end_matches(',') } else { value };
        resolve(node, first)
    })
}

/// A link that a script sends by another method than GET.
pub fn sends_otherwise(node: Node) -> bool {
    let method = node.attribute("data-method").or(node.attribute("data-turbo-method"));
    method.is_some_and(|method| !method.eq_ignore_ascii_case("get"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Page;

    #[test]
    fn a_base_moves_all_but_routes() {
        let page = Page::from_html("<html #base='https://cdn.test/static/'><p>");
        let resolved = |reference| resolve(page.elements().next_back().unwrap(), reference).unwrap();
        assert_eq!(
            [resolved("a.png"), resolved("#/a/1")],
            ["https://cdn.test/static/a.png", "https://example.test/list#/a/1"]
        );
    }

    #[test]
    fn references_resolve_against_the_page() {
        let page = Page::from_html("<p>");
        let resolved = |reference| resolve(page.root(), reference);
        assert_eq!(resolved("../img/a.png").unwrap(), "https://example.test/img/a.png");
        assert_eq!(resolved("//cdn.test/a").unwrap(), "https://cdn.test/a");
        assert_eq!(resolved("#page=2").unwrap(), "https://example.test/list#page=2");
        assert_eq!(resolved("img\\a\n.png?q=\\").unwrap(), "https://example.test/img/a.png?q=\\");
        assert_eq!(resolved("javascript:go()"), None);
        assert_eq!(resolved("a/./b/../é 1.png?w[]=2").unwrap(), "https://example.test/a/é 1.png?w[]=2");
    }

    proptest::proptest! {
        #![proptest_config(crate::values::seeded())]
        #[test]
        fn any_reference_gives_a_web_address_or_none(reference in "[/.:?#@%\\[\\]\\\\aé ]{0,12}") {
            let page = Page::from_html("<p>");
            proptest::prop_assert!(resolve(page.root(), &reference).is_none_or(|address| is_web(&address)));
        }
    }
}
