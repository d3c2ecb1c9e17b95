//! What a job asks of a page besides its rows.

mod controls;
mod filters;
mod panel;
mod ranges;
mod requests;
mod searching;

pub use controls::controls;
pub use filters::filters;
pub use panel::panel;
pub use requests::only_reads;
pub use searching::only_searches;

use crate::Node;
use crate::dom::facts::role;
use crate::dom::links::sends_otherwise;
use crate::text::actions::changes_data;
use crate::text::notices::says_ended;
use crate::text::words::{name_words, plain};

/// Whether a text says that a list has no rows.
pub fn says_none(text: &str) -> bool {
    says_ended(&plain(text))
}

fn input_type<'p>(node: Node<'p>) -> &'p str {
    if node.tag() == "input" { node.attribute("type").unwrap_or("text") } else { "" }
}

fn is_button(node: Node) -> bool {
    node.tag() == "button" || role(node) == "button" || matches!(input_type(node), "submit" | "button" | "image")
}

/// What a control says, or what its icon is called.
fn label(node: Node) -> String {
    let text = node.text();
    if text.chars().any(char::is_alphanumeric) {
        return text;
    }
    let named = |node| ["aria-label", "title", "alt", "value"].into_iter().find_map(|name| Node::attribute(node, name));
    node.subtree().find_map(named).map_or(text, str::to_owned)
}

/// The words of its markup. Those of an icon are all that it says.
fn markup_words(node: Node) -> String {
    node.subtree().filter(|node| node.is_element()).take(6).flat_map(name_words).collect::<Vec<_>>().join(" ")
}

/// Its label in plain form or, for an icon with none, the words of its markup.
fn caption(node: Node) -> String {
    Some(plain(&label(node))).filter(|caption| !caption.is_empty()).unwrap_or_else(|| markup_words(node))
}

fn may_change_data(node: Node) -> bool {
    changes_data(&caption(node)) || sends_otherwise(node)
}
