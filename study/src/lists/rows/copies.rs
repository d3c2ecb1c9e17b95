//! A slider that loops holds copies of its slides before the first and after the last.

use super::Record;
use crate::Node;
use crate::dom::facts::{Facts, lineage};
use crate::dom::sketch::{hash, mix};
use crate::text::words::Vocabulary;

static COPY_NAMES: Vocabulary = Vocabulary::new("clone|cloned|copy|duplicate");
const MOST_SLIDES: usize = 600;

/// How strongly its markup says that a row is a copy. Some sliders hide every slide that is out of view.
fn marks(record: &Record) -> usize {
    let is_hidden = |node: Node| node.attribute("aria-hidden") == Some("true") || node.attribute("inert").is_some();
    lineage(record.head)
        .take(2)
        .map(|node| 2 * usize::from(COPY_NAMES.names(node)) + usize::from(is_hidden(node)))
        .sum()
}

fn content(facts: &Facts, record: &Record) -> u32 {
    let pictures_only = record.mass(facts).text == 0;
    let parts = record.nodes().filter_map(|node| {
        node.content().map(str::trim).or(node.attribute("href")).or(node.attribute("src").filter(|_| pictures_only))
    });
    parts.filter(|part| !part.is_empty()).map(hash).fold(0, mix)
}

/// Keeps one turn of rows that repeat as a whole, if they are marked as copies or lie in one strip.
/// Rows of an ordinary list that happen to be equal all stay.
pub fn drop_from(facts: &Facts, records: &mut Vec<Record>) {
    let ([first, .., last], true) = (&records[..], records.len() <= MOST_SLIDES) else { return };
    let (start, end) = (first.head.rect(), last.head.rect());
    let is_strip = start.width > 0 && start.y == end.y && start.x != end.x && first.head.parent() == last.head.parent();
    if !is_strip && marks(first) + marks(last) == 0 {
        return;
    }
    let contents: Vec<_> = records.iter().map(|record| content(facts, record)).collect();
    let Some(turn) = (1..contents.len()).find(|&at| contents[at] == contents[0]).filter(|&turn| turn > 1) else {
        return;
    };
    let marks: Vec<_> = records.iter().map(marks).collect();
    let is_marked = marks.iter().any(|&mark| mark > 0);
    if contents[turn..] != contents[..contents.len() - turn] || (!is_marked && contents.len() - turn < 2) {
        return;
    }
    // With no marks to go by, a slider rests on its first true slide.
    let window = first.head.ancestors().take(4).map(|outer| outer.rect().x).max().unwrap_or(0);
    let by_marks = |&from: &usize| {
        (marks[from..from + turn].iter().sum::<usize>(), records[from].head.rect().x < window - 4 && is_strip)
    };
    let from = (0..=contents.len() - turn).min_by_key(by_marks).unwrap_or(0);
    records.truncate(from + turn);
    records.drain(..from);
}
