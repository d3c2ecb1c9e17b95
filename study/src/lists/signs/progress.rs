//! Whether the page says that rows are on their way, or that there are no more.

use super::loaders;
use crate::Node;
use crate::dom::facts::{Facts, lineage};
use crate::dom::sketch::spread;
use crate::dom::visibility::is_drawn;
use crate::dom::zones;
use crate::lists::rows::{Record, Rows, surroundings};
use crate::page::Flags;
use crate::text::notices::{says_ended, says_loading, says_nothing_found, says_trouble};
use crate::text::words::{Vocabulary, plain};

static ERROR_NAMES: Vocabulary = Vocabulary::new("error|exception|failure|fatal");

/// Whether a notice may be about the list.
type Heeded<'a> = &'a dyn Fn(Node) -> bool;

pub struct Notices {
    pub is_busy: bool,
    pub has_ended: bool,
    pub is_in_trouble: bool,
}

/// A page that nothing says has a list, `is_unknown`, may be about one thing. Then a notice under its article
/// or in a form is that of a widget. On a later page of a list, every notice counts.
pub fn notices(facts: &Facts, rows: Option<&Rows>, is_unknown: bool) -> Notices {
    let is_unknown = is_unknown && rows.is_none();
    let end = is_unknown.then(|| first_article_end(facts)).flatten().unwrap_or(usize::MAX);
    let is_small_form = |node: Node| node.tag() == "form" && facts.mass(node).inputs > 0 && facts.mass(node).text < 600;
    let is_page_long = facts.mass(facts.page.root()).text > 1500;
    let heeded = |node: Node| node.index() < end && !(is_unknown && is_page_long && lineage(node).any(is_small_form));
    // Beside rows, or under much else, what was not found may be anything.
    let is_bare = rows.is_none() && !(is_unknown && is_page_long);
    let has_ended = |text: &str| says_ended(text) || (is_bare && says_nothing_found(text));
    Notices {
        is_busy: shows_loader(facts, rows, &heeded),
        has_ended: tells(facts, rows, &heeded, has_ended) && !is_in_trouble(facts, rows),
        is_in_trouble: shows_error(facts, rows, &heeded),
    }
}

/// Where the page has shown more running text than would introduce a list.
fn first_article_end(facts: &Facts) -> Option<usize> {
    const SENTENCE: usize = 80;
    const INTRODUCTION: usize = 1500;
    let unlinked = |node: Node| facts.mass(node).text - facts.mass(node).linked;
    let is_running = |&node: &Node| unlinked(node) >= SENTENCE && zones::landmark_around(node).is_none();
    let mut read = 0;
    let last = facts.page.nodes().filter(|node| !node.is_element()).filter(is_running).find(|&node| {
        read += unlinked(node);
        read > INTRODUCTION
    });
    last.map(Node::index)
}

/// What stands among the rows or just beside them; with no list, all of the page but its furniture.
fn beside<'a, 'p>(facts: &'a Facts<'p>, rows: Option<&'a Rows<'p>>) -> impl Iterator<Item = Node<'p>> + 'a {
    const NEAR: usize = 40;
    surroundings(facts, rows)
        .filter(move |&node| facts.mass(node).text <= 120 && rows.is_none_or(|rows| rows.distance(facts, node) <= NEAR))
}

pub fn is_busy(facts: &Facts, rows: Option<&Rows>) -> bool {
    shows_loader(facts, rows, &|_| true)
}

fn shows_loader(facts: &Facts, rows: Option<&Rows>, heeded: Heeded) -> bool {
    let is_marked = |node: Node| node.attribute("aria-busy") == Some("true");
    let is_sign = |node: Node| {
        let says = node.content().is_some_and(|text| text.len() < 80 && says_loading(&plain(text)));
        (says || is_marked(node) || loaders::is_spinner(facts, node))
            && heeded(node)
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
fn tells(facts: &Facts, rows: Option<&Rows>, heeded: Heeded, test: impl Fn(&str) -> bool) -> bool {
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
    beside(facts, rows)
        .any(|node| says(node) && heeded(node) && is_drawn(node) && is_of_list(node) && !is_in_paragraph(node))
}

/// The page tells of an error where the rows, or the rest of them, should be.
pub fn is_in_trouble(facts: &Facts, rows: Option<&Rows>) -> bool {
    shows_error(facts, rows, &|_| true)
}

fn shows_error(facts: &Facts, rows: Option<&Rows>, heeded: Heeded) -> bool {
    // In any language, where nothing else is in the list's place.
    let is_marked = |node: Node| {
        ERROR_NAMES.names(node)
            && (8..300).contains(&facts.mass(node).text)
            && heeded(node)
            && is_drawn(node)
            && zones::landmark_around(node).is_none()
            && !says_ended(&plain(&node.text()))
    };
    tells(facts, rows, heeded, says_trouble) || (rows.is_none() && facts.page.elements().any(is_marked))
}
