//! A CSS path to an element, worked out from a snapshot alone.

use super::facts::lineage;
use crate::Node;
use crate::page::Flags;

fn is_plain(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|character| character.is_ascii_alphanumeric() || "-_".contains(character))
}

fn is_boundary(node: Node) -> bool {
    node.has(Flags::SHADOW_HOST) || matches!(node.tag(), "iframe" | "frame")
}

/// The element's own step, and whether nothing else on the page matches it.
fn step(node: Node) -> (String, bool) {
    let tag = node.tag();
    let count =
        |test: &dyn Fn(Node) -> bool| node.page().elements().filter(|&other| other.tag() == tag && test(other)).count();
    if let Some(id) =
        node.attribute("id").filter(|&id| is_plain(id) && count(&|other| other.attribute("id") == Some(id)) == 1)
    {
        return (format!("{tag}#{id}"), true);
    }
    let mut classes = node.classes().filter(|class| is_plain(class)).take(4);
    if let Some(class) = classes.find(|&class| count(&|other| other.classes().any(|own| own == class)) == 1) {
        return (format!("{tag}.{class}"), true);
    }
    let peers: Vec<_> =
        node.parent().into_iter().flat_map(Node::child_elements).filter(|peer| peer.tag() == tag).collect();
    match peers.iter().position(|&peer| peer == node) {
        Some(at) if peers.len() > 1 => (format!("{tag}:nth-of-type({})", at + 1), false),
        _ => (tag.to_owned(), count(&|_| true) == 1),
    }
}

/// With `>>>` at each frame and shadow root.
pub fn selector(element: Node) -> String {
    let (mut path, mut is_settled) = (String::new(), false);
    for node in lineage(element) {
        let crosses = node != element && is_boundary(node);
        if crosses || !is_settled {
            let (own, is_unique) = step(node);
            let joint = if crosses { " >>> " } else { " > " };
            (path, is_settled) = (if path.is_empty() { own } else { format!("{own}{joint}{path}") }, is_unique);
        }
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Page;

    #[test]
    fn each_path_matches_its_element_alone() {
        let html =
            "<div id=a><ul class='x y'></ul><ul class=x><li><li></ul></div><div id='1'><ul class='w-1/2'></ul></div>";
        for node in Page::from_html(html).elements() {
            let css = selector(node);
            let page = Page::from_html_selecting(html, &[&css]);
            assert_eq!(
                page.select(&css).iter().map(|found| found.index()).collect::<Vec<_>>(),
                [node.index()],
                "{css}"
            );
        }
    }
}
