//! The rows and cells of tables and ARIA grids.

use std::collections::HashMap;

use super::{Record, header};
use crate::Node;
use crate::dom::facts::{Facts, lineage, number_in, role};
use crate::lists::controls;
use crate::text::notices;
use crate::text::words::plain;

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
pub fn outermost<'p>(root: Node<'p>, passes: &dyn Fn(Node<'p>) -> bool) -> Vec<Node<'p>> {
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
    let declared = if is_row(row) { outermost(row, &is_cell) } else { Vec::new() };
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

pub fn has_same_cells(row: Node, other: Node) -> bool {
    let cells = row.child_elements().count();
    cells >= 3 && cells == other.child_elements().count()
}

pub fn spans_the_table(row: Node) -> bool {
    matches!(cells(row)[..], [only] if span(only, "colspan") > 1)
}

/// The data rows of an ARIA grid.
pub fn records<'p>(facts: &Facts<'p>, grid: Node<'p>) -> Vec<Record<'p>> {
    joined(facts, outermost(grid, &is_row))
}

/// Elements with one `aria-rowindex` are parts of one row.
pub fn joined<'p>(facts: &Facts<'p>, rows: Vec<Node<'p>>) -> Vec<Record<'p>> {
    let mut records: Vec<Record> = Vec::new();
    let mut places = HashMap::new();
    for row in rows.into_iter().filter(|&row| row.is_visible() && !header::is_header(facts, row)) {
        let place = number_in(row, "aria-rowindex").map(|index| *places.entry(index).or_insert(records.len()));
        match place.and_then(|place| records.get_mut(place)) {
            Some(record) => record.rest.push(row),
            None => records.push(Record::new(row)),
        }
    }
    // A grid draws its "Load more" as a row too.
    let offers_more = |record: &Record| record.mass(facts).linked > 0 && controls::is_more_label(&record.head.text());
    let is_notice = |record: &Record| {
        record.mass(facts).pieces == 1
            && (notices::is_notice(&plain(&record.head.text()), false) || offers_more(record))
    };
    records.retain(|record| !record.mass(facts).is_empty() && !is_notice(record));
    records
}
