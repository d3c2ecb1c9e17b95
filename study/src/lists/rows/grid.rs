//! The rows and cells of tables and ARIA grids.

use std::collections::HashMap;

use super::Record;
use crate::Node;
use crate::lists::facts::{Facts, lineage, number_in, role};
use crate::lists::signs::progress;
use crate::lists::words::{Vocabulary, plain};
use crate::page::Flags;

static HEADER_NAMES: Vocabulary = Vocabulary::new("header|head|heading|headings|thead|hdr|headers|headrow|headerrow");

/// The ARIA grid that the element is or lies in, unless a `<table>` is nearer.
pub fn grid_of(node: Node<'_>) -> Option<Node<'_>> {
    let is_grid = |node: Node| matches!(role(node), "grid" | "treegrid" | "table");
    lineage(node).take(12).find(|&node| is_grid(node) || node.tag() == "table").filter(|&node| is_grid(node))
}

pub fn table_of(node: Node<'_>) -> Option<Node<'_>> {
    lineage(node).take(3).find(|node| node.tag() == "table")
}

pub fn is_row(node: Node) -> bool {
    node.tag() == "tr" || role(node) == "row"
}

fn is_cell(node: Node) -> bool {
    matches!(node.tag(), "td" | "th") || matches!(role(node), "cell" | "gridcell" | "columnheader" | "rowheader")
}

/// The outermost elements below `root` that pass a test.
pub fn outermost<'p>(root: Node<'p>, passes: impl Fn(Node<'p>) -> bool) -> Vec<Node<'p>> {
    let (mut found, mut index) = (Vec::new(), root.index() + 1);
    while index < root.end() {
        let node = root.page().node(index);
        let is_match = node.is_element() && passes(node);
        found.extend(is_match.then_some(node));
        index = if is_match { node.end() } else { index + 1 };
    }
    found
}

/// The declared cells of a row, else its children.
pub fn cells(row: Node<'_>) -> Vec<Node<'_>> {
    let declared = if is_row(row) { outermost(row, is_cell) } else { Vec::new() };
    if !declared.is_empty() {
        return declared;
    }
    let mut row = row;
    while let [only] = row.child_elements().take(2).collect::<Vec<_>>()[..] {
        row = only;
    }
    row.child_elements().collect()
}

pub fn span(cell: Node, attribute: &str) -> usize {
    const WIDEST: i64 = 1000;
    let declared = number_in(cell, attribute).or_else(|| number_in(cell, &format!("aria-{attribute}")));
    match declared {
        Some(0) if attribute == "rowspan" => usize::MAX,
        Some(span) if attribute == "rowspan" => usize::try_from(span).unwrap_or(1),
        other => other.unwrap_or(1).clamp(1, WIDEST) as usize,
    }
}

pub fn spans_the_table(row: Node) -> bool {
    matches!(cells(row)[..], [only] if span(only, "colspan") > 1)
}

pub fn is_header_row(facts: &Facts, row: Node) -> bool {
    if row.parent().is_some_and(|parent| matches!(parent.tag(), "thead" | "tfoot")) {
        return true;
    }
    let is_first = || row.parent().is_some_and(|parent| facts.between(parent.index(), row.index()).text == 0);
    if !is_row(row) {
        return is_first() && is_unmarked_header(facts, row);
    }
    let cells = cells(row);
    let is_title =
        |cell: &Node| (cell.tag() == "th" && cell.attribute("scope") != Some("row")) || role(*cell) == "columnheader";
    let mut filled = cells.iter().filter(|&&cell| !facts.mass(cell).is_empty());
    let titles = cells.iter().filter(|cell| is_title(cell)).count();
    (titles > 0 && (titles > 1 || cells.len() == 1 || is_first()) && filled.all(is_title))
        || (is_first() && is_unmarked_header(facts, row))
}

/// A first row that only its class, its bold type or its want of figures marks as the header.
fn is_unmarked_header(facts: &Facts, row: Node) -> bool {
    let mass = facts.mass(row);
    if mass.pieces < 2 || mass.text > 24 * mass.pieces {
        return false;
    }
    let mut siblings = row.parent().into_iter().flat_map(|parent| facts.filled_children(parent));
    let Some(next) = siblings.find(|sibling| *sibling > row) else { return false };
    let is_named = |row: Node| HEADER_NAMES.names(row) || cells(row).iter().all(|&cell| HEADER_NAMES.names(cell));
    fn texts(row: Node<'_>) -> impl Iterator<Item = Node<'_>> {
        row.subtree()
            .filter(|node| node.is_visible() && node.content().is_some_and(|text| text.contains(char::is_alphanumeric)))
    }
    let is_bold =
        |text: Node| text.ancestors().take(3).any(|node| node.has(Flags::BOLD) || matches!(node.tag(), "b" | "strong"));
    let has_figures =
        |row| texts(row).filter_map(Node::content).any(|text| text.contains(|c: char| c.is_ascii_digit()));
    let stands_out = texts(row).all(is_bold) && !texts(next).all(is_bold);
    let is_wordy = || {
        let later: Vec<_> = std::iter::once(next).chain(siblings.take(5)).collect();
        let is_figure = |cell: Node| cell.text().chars().filter(char::is_ascii_digit).count() * 2 > cell.text().len();
        let columns = (0..cells(row).len()).filter(|&column| facts.mass(cells(row)[column]).text > 1);
        let figures = columns
            .filter(|&column| later.iter().all(|&row| cells(row).get(column).is_some_and(|&cell| is_figure(cell))));
        row.tag() == "tr"
            && later.len() >= 3
            && mass.pieces == cells(row).len()
            && (figures.count() >= 2
                || row.attribute("class") != next.attribute("class") && mass.links == 0 && facts.mass(next).links > 0)
    };
    (cells(row).len() > 1 && is_named(row) && !is_named(next)) || (!has_figures(row) && (stands_out || is_wordy()))
}

/// The data rows of an ARIA grid.
pub fn records<'p>(facts: &Facts<'p>, grid: Node<'p>) -> Vec<Record<'p>> {
    joined(facts, outermost(grid, is_row))
}

/// Elements with one `aria-rowindex` are parts of one row.
pub fn joined<'p>(facts: &Facts<'p>, rows: Vec<Node<'p>>) -> Vec<Record<'p>> {
    let mut records: Vec<Record> = Vec::new();
    let mut places = HashMap::new();
    for row in rows.into_iter().filter(|&row| row.is_visible() && !is_header_row(facts, row)) {
        let place = number_in(row, "aria-rowindex").map(|index| *places.entry(index).or_insert(records.len()));
        match place.and_then(|place| records.get_mut(place)) {
            Some(record) => record.rest.push(row),
            None => records.push(Record::new(row)),
        }
    }
    let is_notice =
        |record: &Record| record.mass(facts).pieces == 1 && progress::is_notice(&plain(&record.head.text()));
    records.retain(|record| !record.mass(facts).is_empty() && !is_notice(record));
    records
}
