//! Rows of a list that stand next to it in other markup: a featured row in its own wrapper, or "Best matches"
//! over "All the rest".

use std::collections::HashSet;

use super::{Record, Shape, grid, place};
use crate::Node;
use crate::dom::facts::{Facts, lineage};
use crate::dom::sketch::{class_stems, shared};
use crate::sorting::Sorting;

/// How many levels above the rows' parent another section may branch off.
const REACH: usize = 4;
/// The most text, and the most links, between two sections.
const GAP: usize = 200;
const LINKS_IN_GAP: usize = 2;

pub fn add_to<'p>(facts: &Facts<'p>, shape: &Shape, home: Node<'p>, scope: Node<'p>, records: &mut Vec<Record<'p>>) {
    let near = lineage(home).take(REACH + 1).take_while(|&node| scope.contains(node)).last().unwrap_or(home);
    let head = &shape.head;
    if records.len() < 2 || head.pieces < 2 || head.tag == "tr" || !head.is_distinctive() {
        return;
    }
    let own: HashSet<_> = records.iter().map(|record| record.head).collect();
    // A section has all the markup of the rows inside it.
    let holders: HashSet<_> = own.iter().flat_map(|row| row.ancestors().take(2 * REACH)).collect();
    let is_twin = |node: Node<'p>| {
        node.tag() == head.tag
            && head.core.share_in(facts.sketch(node)) >= 0.85
            && head.fit(facts, node) >= 0.85
            && shared(&head.classes, &class_stems(node)) == head.classes.len()
            && !holders.contains(&node)
            && shape.is_twin(facts, node)
    };
    let all = grid::outermost(near, &|node| node.tag() == head.tag && (own.contains(&node) || is_twin(node)));
    let (Some(first), Some(last)) =
        (all.iter().position(|row| own.contains(row)), all.iter().rposition(|row| own.contains(row)))
    else {
        return;
    };
    let joins = |row: Node<'p>, (before, after): (Node<'p>, Node<'p>)| {
        let gap = facts.between(before.end(), after.index());
        let apart_from = |own: Node<'p>, other: Node<'p>| lineage(own).take_while(move |outer| !outer.contains(other));
        let mut wrappers = apart_from(row, home).chain(apart_from(home, row));
        gap.text <= GAP
            && gap.links <= LINKS_IN_GAP
            && (row.parent() == before.parent() && row.parent() == after.parent() || is_in_line(row, home))
            && !wrappers.any(|outer| place::is_set_apart(facts, outer))
    };
    let earlier = (0..first).rev().take_while(|&at| joins(all[at], (all[at], all[at + 1])));
    let later = (last + 1..all.len()).take_while(|&at| joins(all[at], (all[at - 1], all[at])));
    let mut added: Vec<_> = earlier.chain(later).map(|at| all[at]).collect();
    if added.is_empty() {
        return;
    }
    // A featured row may come again in its own place.
    let texts: HashSet<_> = own.iter().map(|row| row.text()).collect();
    added.retain(|row| !texts.contains(&row.text()));
    records.extend(added.into_iter().map(Record::new));
    records.order_by_key(|record| record.head);
}

/// The siblings of `home` that are other columns of its list, whatever they are called: as wide, and nothing but its rows.
pub fn columns_beside<'p>(facts: &Facts<'p>, shape: &Shape, home: Node<'p>, scope: Node<'p>) -> Vec<Node<'p>> {
    const MOST_COLUMNS: usize = 6;
    let Some(parent) = home.parent().filter(|&parent| scope.contains(parent)) else { return Vec::new() };
    let is_told = shape.head.is_distinctive() || !(shape.head.classes.is_empty() || shape.followers.is_empty());
    if !is_told || home.tag() != "div" || facts.filled_children(parent).nth(MOST_COLUMNS).is_some() {
        return Vec::new();
    }
    let is_column = |column: Node<'p>| {
        let rows = shape.records_in(facts, column);
        rows.len() > 1
            && rows.iter().all(|row| shape.head.fit(facts, row.head) >= 0.85)
            && rows.iter().map(|row| row.mass(facts).text).sum::<usize>() == facts.mass(column).text
            && !place::is_set_apart(facts, column)
    };
    let is_as_wide = |other: Node| 5 * (other.rect().width - home.rect().width).abs() <= home.rect().width;
    let siblings = facts.filled_children(parent).filter(|&other| other != home && other.tag() == "div");
    let columns: Vec<_> = siblings.filter(|&other| is_as_wide(other) && is_column(other)).collect();
    let text: usize = columns.iter().chain([&home]).map(|&column| facts.mass(column).text).sum();
    if !columns.is_empty() && text == facts.mass(parent).text && is_column(home) { columns } else { Vec::new() }
}

/// Above or below the list, and not in a pane beside it.
fn is_in_line(row: Node, home: Node) -> bool {
    let (own, list) = (row.rect(), home.rect());
    own.width == 0 || list.width == 0 || (own.x < list.right() && list.x < own.right())
}
