//! Tables that keep some columns in view by drawing them in a second table, beside the first or over it.

use super::{Record, grid};
use crate::Node;
use crate::dom::facts::{Facts, lineage};
use crate::page::Rect;
use crate::sorting::Sorting;
use crate::text::words::Vocabulary;

static PINNED_NAMES: Vocabulary = Vocabulary::new("fixed|frozen|freeze|pinned|locked|sticky|clone|cloned");

/// The outermost element around one node that does not hold another.
fn pane<'p>(node: Node<'p>, other: Node<'p>) -> Node<'p> {
    lineage(node).take_while(|outer| !outer.contains(other)).last().unwrap_or(node)
}

/// Whether one of two parts of a row is drawn over the other, and so repeats its cells.
fn is_overlaid<'p>(one: Node<'p>, other: Node<'p>) -> bool {
    let meet = |one: Rect, other: Rect| one.x + 4 < other.right() && other.x + 4 < one.right();
    // A table that is scrolled sideways reaches under its neighbour, but its pane does not.
    meet(one.rect(), other.rect()) && meet(pane(one, other).rect(), pane(other, one).rect())
}

/// Whether one of two level tables holds the pinned columns of the other.
fn is_pinned<'p>(one: Node<'p>, other: Node<'p>) -> bool {
    let is_named = |own: Node<'p>, other| {
        lineage(own).take_while(|outer| !outer.contains(other)).any(|outer| PINNED_NAMES.names(outer))
    };
    is_named(one, other) != is_named(other, one) || is_overlaid(one, other)
}

/// Adds to each row of an ARIA grid its part in the grids that are pinned beside it.
pub fn with_grids_beside<'p>(facts: &Facts<'p>, home: Node<'p>, mut records: Vec<Record<'p>>) -> Vec<Record<'p>> {
    let near = lineage(home).take(3).last().filter(|_| home.rect().height > 0).unwrap_or(home);
    let is_twin =
        |&other: &Node<'p>| other != home && other.rect().y.abs_diff(home.rect().y) <= 4 && is_pinned(other, home);
    for twin in grid::outermost(near, &grid::is_grid).into_iter().filter(is_twin) {
        let parts = grid::records(facts, twin);
        for record in &mut records {
            let level = parts.iter().find(|part| part.head.rect().y.abs_diff(record.head.rect().y) <= 2);
            record.rest.extend(level.map(|part| part.head));
        }
    }
    records
}

/// From the last, since a snapshot leaves out the leading table's rows that have been read.
fn last_rows(body: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    body.child_elements().collect::<Vec<_>>().into_iter().rev()
}

fn end_level(one: Node, other: Node) -> bool {
    let are_level = |(one, other): (Node, Node)| one.rect().y.abs_diff(other.rect().y) <= 4;
    one.child_elements().count() == other.child_elements().count()
        || last_rows(one).zip(last_rows(other)).take(20).all(are_level)
}

/// The rows of the table `home`, each with its parts in the pinned tables; nothing if there are none.
pub fn records<'p>(facts: &Facts<'p>, home: Node<'p>, scope: Node<'p>) -> Option<Vec<Record<'p>>> {
    if home.tag() != "tbody" || home.rect().height == 0 {
        return None;
    }
    let near = lineage(home).take(7).take_while(|&outer| scope.contains(outer)).last()?;
    let is_twin = |&body: &Node<'p>| {
        body != home
            && body.rect().y.abs_diff(home.rect().y) <= 4
            && end_level(body, home)
            && !facts.mass(body).is_empty()
            && is_pinned(body, home)
    };
    let mut bodies = grid::outermost(near, &|node| node.tag() == "tbody");
    bodies.retain(is_twin);
    bodies.first()?;
    bodies.push(home);
    // The fullest leads, so that every reading joins them alike.
    bodies.order_by_key(|&body| {
        (std::cmp::Reverse(last_rows(body).take(20).map(|row| facts.mass(row).pieces).sum::<usize>()), body)
    });
    let mut records: Vec<_> = bodies[0].child_elements().map(Record::new).collect();
    for body in &bodies[1..] {
        records.iter_mut().rev().zip(last_rows(*body)).for_each(|(record, row)| record.rest.push(row));
    }
    records.retain(|record| !record.mass(facts).is_empty());
    Some(records)
}

/// Whether a part of a row lies in another table than its head.
pub fn is_part(record: &Record, part: Node) -> bool {
    grid::is_row(part) && part.parent() != record.head.parent() && part.attribute("aria-rowindex").is_none()
}

/// The parts of a row that have columns of their own, in order.
pub fn side_by_side<'p>(record: &Record<'p>) -> Vec<Node<'p>> {
    // A row may keep blanks, which are no cells, for the part that is drawn over it.
    let has_room_for =
        |part| grid::cells(record.head).len() + grid::cells(part).len() <= record.head.child_elements().count();
    let is_apart = |&part: &Node<'p>| is_part(record, part) && (!is_overlaid(part, record.head) || has_room_for(part));
    let mut parts: Vec<_> = record.rest.iter().copied().filter(is_apart).chain([record.head]).collect();
    parts.order_by_key(|&part| (grid::grid_of(part).map(|grid| (grid.rect().x, grid.rect().width)), part));
    parts
}

/// The cells of a row. One that is blank in the main table may be shown in the table over it.
pub fn cells<'p>(facts: &Facts, record: &Record<'p>) -> Vec<Node<'p>> {
    let mut cells: Vec<_> = side_by_side(record).into_iter().flat_map(grid::cells).collect();
    for &part in record.rest.iter().filter(|&&part| is_part(record, part) && is_overlaid(part, record.head)) {
        let copies = grid::cells(part);
        if copies.len() == cells.len() {
            let blanks = cells.iter_mut().zip(copies).filter(|(cell, _)| facts.mass(**cell).is_empty());
            blanks.for_each(|(cell, copy)| *cell = copy);
        }
    }
    cells
}
