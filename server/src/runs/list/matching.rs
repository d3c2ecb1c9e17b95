//! Which rows of a new window onto a list are rows that were seen before. Two rows are one only by
//! evidence: the same index or place in the pane, or the same run of neighbours.

use std::cell::LazyCell;
use std::collections::HashMap;

use super::row::{self, ColumnId, Row};

/// For each row of `window`, the row of `known` that it is. The matches are in order.
pub fn pair(known: &[Row], window: &[Row]) -> Vec<Option<usize>> {
    if known.is_empty() {
        return vec![None; window.len()];
    }
    let mut matches = by_place(known, window).unwrap_or_else(|| by_run(known, window));
    extend_to_neighbours(known, window, &mut matches);
    by_element(known, window, &mut matches);
    matches
}

/// The same cells, or mostly so in the very same element or under the same link, as when a clock ticks.
pub fn may_be_same(one: &Row, other: &Row) -> bool {
    let likeness = one.likeness(other);
    let is_tied = one.handle == other.handle || (one.link.is_some() && one.link == other.link);
    let links_differ = one.link.is_some() && other.link.is_some() && one.link != other.link;
    let only_figures_differ = likeness.agree > 0 && likeness.differ_in_words == 0;
    match (one.index, other.index) {
        (Some(own), Some(theirs)) => own == theirs && (likeness.agree >= likeness.differ || only_figures_differ),
        _ if is_tied && !links_differ && only_figures_differ && one.top == other.top => true,
        _ if likeness.differ == 0 => likeness.agree > 0 || one.handle == other.handle || one.top == other.top,
        _ => {
            is_tied
                && !links_differ
                && likeness.agree >= likeness.differ
                && (one.top == other.top || one.link.is_some() || is_opening(one, other))
        }
    }
}

/// A row that was drawn anew in its place, with a live figure. `keys` are columns that tell the rows apart.
fn has_ticked(one: &Row, other: &Row, keys: &[ColumnId]) -> bool {
    let likeness = one.likeness(other);
    one.link == other.link
        && likeness.agree >= likeness.differ
        && likeness.differ_in_words == 0
        && keys.iter().any(|&key| one.cell(key) == other.cell(key))
}

/// A row's text may change as it opens or closes.
fn is_opening(one: &Row, other: &Row) -> bool {
    one.opener.is_some() != other.opener.is_some()
}

/// `None` where the rows have moved in the pane, so that places say nothing.
fn by_place(known: &[Row], window: &[Row]) -> Option<Vec<Option<usize>>> {
    let has_indexes = known.iter().chain(window).all(|row| row.index.is_some());
    let places = |row: &Row| match row.index.filter(|_| has_indexes) {
        Some(index) => index..=index,
        // Boxes are rounded after scrolling, which can move them by a pixel.
        None => i64::from(row.top) - 1..=i64::from(row.top) + 1,
    };
    let mut at_place: HashMap<i64, Vec<usize>> = HashMap::new();
    for (position, row) in known.iter().enumerate() {
        at_place.entry(places(row).start().midpoint(*places(row).end())).or_default().push(position);
    }
    let (keys, mut next, mut found, mut conflicts) = (LazyCell::new(|| row::keys(window)), 0, 0, 0);
    let matches = window.iter().map(|row| {
        let mut candidates = places(row).filter_map(|place| at_place.get(&place)).flatten().copied().peekable();
        let is_taken = candidates.peek().is_some();
        let same = candidates
            .filter(|&position| position >= next)
            .take(64)
            .find(|&position| may_be_same(&known[position], row) || has_ticked(&known[position], row, &keys));
        next = same.map_or(next, |position| position + 1);
        found += usize::from(same.is_some());
        conflicts += usize::from(is_taken && same.is_none());
        same
    });
    let matches = matches.collect();
    (found > 0 && conflicts * 4 <= found).then_some(matches)
}

/// Slides the window along the known rows to where most of them fit, elements counting before text.
fn by_run(known: &[Row], window: &[Row]) -> Vec<Option<usize>> {
    let starts = (0..known.len()).map(|start| (start, 0)).chain((1..window.len()).map(|start| (0, start)));
    let scored = starts.filter_map(|(in_known, in_window)| {
        let pairs = || known[in_known..].iter().zip(&window[in_window..]);
        let length = pairs().len();
        (length > 0 && pairs().all(|(one, other)| may_be_same(one, other))).then(|| {
            let same_elements = pairs().filter(|(one, other)| one.handle == other.handle).count();
            ((same_elements, length), in_known, in_window)
        })
    });
    let mut matches = vec![None; window.len()];
    if let Some(((_, length), in_known, in_window)) = scored.max_by_key(|(score, ..)| *score) {
        (0..length).for_each(|step| matches[in_window + step] = Some(in_known + step));
    }
    matches
}

fn extend_to_neighbours(known: &[Row], window: &[Row], matches: &mut [Option<usize>]) {
    let mut is_taken = vec![false; known.len()];
    matches.iter().flatten().for_each(|&position| is_taken[position] = true);
    let forward = (1..window.len()).map(|at| (at, at - 1, 1));
    let backward = (1..window.len()).rev().map(|at| (at - 1, at, -1));
    for (at, neighbour, step) in forward.chain(backward) {
        let beside = matches[neighbour].and_then(|position| position.checked_add_signed(step));
        if let Some(position) =
            beside.filter(|&position| matches[at].is_none() && is_taken.get(position) == Some(&false))
            && may_be_same(&known[position], &window[at])
        {
            (matches[at], is_taken[position]) = (Some(position), true);
        }
    }
}

/// An element may have been recycled for an equal row, so it counts only between its neighbours' matches.
fn by_element(known: &[Row], window: &[Row], matches: &mut [Option<usize>]) {
    let positions: HashMap<_, _> = known.iter().enumerate().map(|(position, row)| (row.handle, position)).collect();
    let mut ceilings = vec![known.len(); window.len() + 1];
    (0..window.len()).rev().for_each(|at| ceilings[at] = matches[at].unwrap_or(ceilings[at + 1]));
    let mut floor = 0;
    for (at, row) in window.iter().enumerate() {
        let fits = |position: &usize| (floor..ceilings[at]).contains(position) && may_be_same(&known[*position], row);
        matches[at] = matches[at].or(positions.get(&row.handle).copied().filter(fits));
        floor = matches[at].map_or(floor, |position| position + 1);
    }
}
