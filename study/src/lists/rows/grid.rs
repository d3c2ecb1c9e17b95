//! The rows and cells of tables and ARIA grids.

use std::collections::HashMap;

use super::Record;
use crate::Node;
use crate::lists::facts::{Facts, lineage, number_in, role};
use crate::lists::signs::progress;
use crate::lists::words::{Vocabulary, plain};
use crate::page::Flags;

static HEADER_NAMES: Vocabulary = Vocabulary::new("header|head|heading|headings|thead|hdr|headers|headrow|headerrow");

pub fn is_grid(node: Node) -> bool {
    matches!(role(node), "grid" | "treegrid" | "table")
}

/// The ARIA grid that the element is or lies in, unless a `<table>` is nearer.
pub fn grid_of(node: Node<'_>) -> Option<Node<'_>> {
    lineage(node)
        .take(12)
        .find(|&node| is_grid(node) || (node.tag() == "table" && role(node) != "presentation"))
        .filter(|&node| is_grid(node))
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
    let is_first = || {
        let is_title =
            |before: Node| before.tag() != row.tag() || facts.mass(before).pieces == facts.mass(before).headings;
        row.parent().is_some_and(|parent| {
            facts.between(parent.index(), row.index()).pieces <= 3
                && facts.filled_children(parent).take_while(|&before| before < row).all(is_title)
        })
    };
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

fn texts(row: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    row.subtree()
        .filter(|node| node.is_visible() && node.content().is_some_and(|text| text.contains(char::is_alphanumeric)))
}

pub fn has_figures(node: Node) -> bool {
    texts(node).filter_map(Node::content).any(|text| text.contains(|character: char| character.is_ascii_digit()))
}

pub fn is_bold(row: Node) -> bool {
    texts(row)
        .all(|text| text.ancestors().take(3).any(|node| node.has(Flags::BOLD) || matches!(node.tag(), "b" | "strong")))
}

/// A first row that only its class, its bold type or its want of figures marks as the header.
fn is_unmarked_header(facts: &Facts, row: Node) -> bool {
    let mass = facts.mass(row);
    let is_under_header = table_of(row)
        .or_else(|| grid_of(row))
        .is_some_and(|table| is_row(row) && facts.between(table.index(), row.index()).pieces > 1);
    if mass.pieces < 2 || mass.text > 24 * mass.pieces || mass.headings > 0 || is_under_header {
        return false;
    }
    let siblings = row.parent().into_iter().flat_map(|parent| facts.filled_children(parent));
    let later: Vec<_> = siblings.filter(|sibling| *sibling > row).take(8).collect();
    let (Some(&next), titles) = (later.first(), cells(row)) else { return false };
    let is_named = |row: Node| HEADER_NAMES.names(row) || cells(row).iter().all(|&cell| HEADER_NAMES.names(cell));
    if titles.len() > 1 && is_named(row) && !later.iter().any(|&row| is_named(row)) {
        return is_row(row) || !has_figures(row);
    }
    let is_like_titles = titles.len() >= if is_row(row) { 2 } else { 3 }
        && titles.len() == cells(next).len()
        && titles.iter().all(|&title| facts.mass(title).pieces <= 1);
    if !is_like_titles || has_figures(row) || (mass.links > 0 && !is_row(row)) {
        return false;
    }
    let is_of_figures = |&column: &usize| {
        facts.mass(titles[column]).text > 1
            && later.iter().all(|&row| cells(row).get(column).is_some_and(|&cell| has_figures(cell)))
    };
    let figures = if later.len() >= 3 { (0..titles.len().min(30)).filter(is_of_figures).count() } else { 0 };
    let stands_out = is_bold(row) && !later.iter().any(|&row| is_bold(row)) && (is_row(row) || figures > 0);
    let is_styled_apart = later.iter().all(|other| other.attribute("class") != row.attribute("class"));
    stands_out || figures >= 2 || (figures == 1 && is_styled_apart)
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
        |record: &Record| record.mass(facts).pieces == 1 && progress::is_notice(&plain(&record.head.text()), false);
    records.retain(|record| !record.mass(facts).is_empty() && !is_notice(record));
    records
}
