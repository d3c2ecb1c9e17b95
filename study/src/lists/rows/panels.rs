//! Rows that open, and the panel that an opened one shows.

use super::grid;
use crate::Node;
use crate::text::words::name_words;

pub fn is_closed(node: Node) -> bool {
    let is_summary =
        node.tag() == "summary" && node.parent().is_some_and(|details| details.attribute("open").is_none());
    node.is_visible() && (is_summary || node.attribute("aria-expanded") == Some("false"))
}

pub fn is_open(node: Node) -> bool {
    node.attribute("aria-expanded") == Some("true") || (node.tag() == "details" && node.attribute("open").is_some())
}

/// Whether a sibling is the content that the row before it has opened.
pub fn is_panel_of(node: Node, head: Node) -> bool {
    let is_next = (head.end()..node.index()).all(|index| !head.page().node(index).is_element());
    let is_named = |row: Node| {
        name_words(row)
            .any(|word| matches!(word.as_str(), "child" | "detail" | "details" | "expanded" | "expansion" | "shown"))
    };
    let is_opened =
        || head.subtree().take(200).any(is_open) || (node.tag() == "tr" && (is_named(node) || is_named(head)));
    is_next
        && (node.tag() != "tr" || grid::cells(node).len() < grid::cells(head).len())
        && !node.subtree().take(4).any(is_closed)
        && is_opened()
}
