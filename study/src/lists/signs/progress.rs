//! Whether the page says that rows are on their way, or that there are no more.

use super::loaders;
use crate::Node;
use crate::dom::facts::{Facts, lineage};
use crate::dom::sketch::spread;
use crate::dom::visibility::is_drawn;
use crate::dom::zones;
use crate::lists::rows::{Record, Rows, surroundings};
use crate::page::Flags;
use crate::text::notices::{says_ended, says_loading, says_trouble};
use crate::text::words::{Vocabulary, plain};

static ERROR_NAMES: Vocabulary = Vocabulary::new("error|exception|failure|fatal");

/// What stands among the rows or just beside them; with no list, all of the page but its furniture.
fn beside<'a, 'p>(facts: &'a Facts<'p>, rows: Option<&'a Rows<'p>>) -> impl Iterator<Item = Node<'p>> + 'a {
    const NEAR: usize = 40;
    surroundings(facts, rows)
        .filter(move |&node| facts.mass(node).text <= 120 && rows.is_none_or(|rows| rows.distance(facts, node) <= NEAR))
}

pub fn is_busy(facts: &Facts, rows: Option<&Rows>) -> bool {
    let is_marked = |node: Node| node.attribute("aria-busy") == Some("true");
    let is_sign = |node: Node| {
        let says = node.content().is_some_and(|text| text.len() < 80 && says_loading(&plain(text)));
        (says || is_marked(node) || loaders::is_spinner(facts, node))
            && is_drawn(node)
            && !loaders::is_of_something_else(facts, node, rows)
            && zones::landmark_around(node) == rows.and_then(|rows| zones::landmark_around(rows.container))
    };
    let has_placeholder = |record: &Record| {
        // A bare "Loading" in a full row is a value, such as the state of a lorry.
        let is_unfinished = |text: &str| {
            text.contains(['…', '.'])
                || record.mass(facts).pieces <= 2
                || record.nodes().take(300).filter(|node| node.content() == Some(text)).count() > 1
        };
        let is_placeholder = |node: Node| {
            is_marked(node)
                || node
                    .content()
                    .is_some_and(|text| text.len() < 30 && says_loading(&plain(text)) && is_unfinished(text))
                || loaders::stands_for_value(facts, node)
        };
        record
            .nodes()
            .take(300)
            .any(|node| is_placeholder(node) && is_drawn(node) && !loaders::is_of_something_else(facts, node, rows))
    };
    let is_waiting = |rows: &Rows| {
        lineage(rows.container).any(is_marked)
            || spread(&rows.records, 20).chain(rows.records.last()).any(has_placeholder)
    };
    beside(facts, rows).any(is_sign) || rows.is_some_and(is_waiting)
}

/// Whether a text in the list's place, among its rows or after them passes a test.
fn tells(facts: &Facts, rows: Option<&Rows>, test: impl Fn(&str) -> bool) -> bool {
    let says = |node: Node| {
        node.content().is_some_and(|text| text.len() < 200 && facts.mass(node).pieces > 0 && test(&plain(text)))
    };
    let is_of_list = |node: Node| {
        rows.map_or(zones::landmark_around(node).is_none(), |rows| {
            node.index() >= rows.start() || rows.container.contains(node)
        })
    };
    let is_in_paragraph = |node: Node| {
        let block = node.ancestors().find(|outer| outer.has(Flags::BLOCK));
        block.is_some_and(|block| matches!(block.tag(), "p" | "li") && facts.mass(block).text > 200)
    };
    beside(facts, rows).any(|node| says(node) && is_drawn(node) && is_of_list(node) && !is_in_paragraph(node))
}

pub fn has_ended(facts: &Facts, rows: Option<&Rows>) -> bool {
    tells(facts, rows, says_ended) && !is_in_trouble(facts, rows)
}

/// The page tells of an error where the rows, or the rest of them, should be.
pub fn is_in_trouble(facts: &Facts, rows: Option<&Rows>) -> bool {
    // In any language, where nothing else is in the list's place.
    let is_marked = |node: Node| {
        ERROR_NAMES.names(node)
            && (8..300).contains(&facts.mass(node).text)
            && is_drawn(node)
            && zones::landmark_around(node).is_none()
            && !says_ended(&plain(&node.text()))
    };
    tells(facts, rows, says_trouble) || (rows.is_none() && facts.page.elements().any(is_marked))
}
