//! Where one list lies in the rows of another: are the outer rows groups of rows, or the inner ones fields?

use std::collections::HashSet;

use super::Candidate;
use super::traits::Traits;
use crate::Node;
use crate::dom::facts::Facts;
use crate::dom::sketch::{hash, ratio, spread};
use crate::lists::rows::{Record, Rows, flat};
use crate::sorting::Sorting;
use crate::text::words::Vocabulary;

static LINE_NAMES: Vocabulary = Vocabulary::new("row|line|grid|group|columns|col|column|flex|list|batch|page");

/// How a candidate stands to those that it holds or lies in.
#[derive(Clone, Copy, Default)]
pub struct Nesting {
    /// It is no menu, margin or running text, so what repeats in its rows may be their fields.
    pub may_have_fields: bool,
    /// Its rows are the lines, sections or batches of another list.
    pub is_groups: bool,
    /// Its rows are a few blocks that hold little but lists of their own.
    pub is_layout: bool,
    /// The share of their text that those lists hold, if the blocks are few.
    pub held: f32,
    /// Its rows are fields in the rows of another list.
    pub is_fields: bool,
}

impl Nesting {
    pub fn is_wrapper(self) -> bool {
        self.is_groups || self.is_layout
    }
}

pub fn mark(facts: &Facts, lists: &mut [Candidate]) {
    let is_marked = |list: &Candidate| list.nesting.is_wrapper() || list.nesting.is_fields;
    let mut order: Vec<_> = (0..lists.len()).collect();
    order.order_by_key(|&at| lists[at].rows.records[0].head.depth());
    for (place, &outer) in order.iter().enumerate() {
        for &inner in &order[place + 1..] {
            if is_marked(&lists[outer])
                || is_marked(&lists[inner])
                || counts_per_part(&lists[outer].rows, &lists[inner].rows).len() < 2
            {
                continue;
            }
            if lists[inner].is_grouped_by(facts, &lists[outer].rows) {
                lists[outer].nesting.is_groups = true;
            } else if lists[outer].nesting.may_have_fields
                && (lists[outer].traits.rows > 3 || lists[inner].traits.pieces < 3)
            {
                lists[inner].nesting.is_fields = true;
            }
        }
    }
    for at in 0..lists.len() {
        let outer = &lists[at];
        if outer.traits.rows > 4 {
            continue;
        }
        let is_held = |&(other, inner): &(usize, &Candidate)| {
            let is_substantial = inner.traits.rows >= 3
                && inner.traits.pieces + usize::from(inner.traits.linked > 0.9) > 1
                && inner.traits.prose < 0.5;
            other != at
                && !is_marked(inner)
                && is_substantial
                && !counts_per_part(&outer.rows, &inner.rows).is_empty()
                && !are_labelled_values(facts, &inner.rows, &inner.traits)
        };
        let held = || lists.iter().enumerate().filter(is_held).map(|(_, inner)| inner);
        let is_a_row =
            |inner: &Candidate| inner.traits.pieces > 2 && outer.rows.records.iter().any(|row| row.head == inner.home);
        let text: usize = held().map(|inner| inner.traits.total.text).sum();
        let share = ratio(text, outer.traits.total.text);
        let is_layout = share >= 0.7 || held().any(is_a_row);
        (lists[at].nesting.held, lists[at].nesting.is_layout) = (share, is_layout);
    }
}

/// Whether a run is plainly a part of the rows of a list, and so need not be gathered.
pub fn are_fields_of(facts: &Facts, outer: &Candidate, inner: &Rows, traits: &Traits) -> bool {
    outer.nesting.may_have_fields
        && outer.traits.rows > 4
        && counts_per_part(&outer.rows, inner).len() > 4
        && !are_groups_of(facts, &outer.rows, inner, traits)
}

/// For each of the outer rows that holds inner rows, how many; nothing unless most inner rows are held.
fn counts_per_part(outer: &Rows, inner: &Rows) -> Vec<usize> {
    let mut parts: Vec<_> = inner.records.iter().filter_map(|record| outer.part_holding(record.head)).collect();
    if 2 * parts.len() <= inner.records.len() {
        return Vec::new();
    }
    parts.order_by(Ord::cmp);
    parts.chunk_by(usize::eq).map(<[usize]>::len).collect()
}

/// Whether the outer rows are only the lines, sections or batches in which the inner rows are laid out.
pub fn are_groups_of(facts: &Facts, outer: &Rows, inner: &Rows, traits: &Traits) -> bool {
    let counts = counts_per_part(outer, inner);
    let outer_mass =
        outer.records.iter().map(|record| record.mass(facts)).reduce(|sum, mass| sum + mass).unwrap_or_default();
    let rest = outer_mass - traits.total;
    let is_covered = ratio(traits.total.text, outer_mass.text) >= 0.7 || rest.pieces <= outer.records.len();
    if counts.is_empty()
        || !is_covered
        || traits.prose > 0.5
        || traits.rows <= counts.len()
        || are_labelled_values(facts, inner, traits)
    {
        return false;
    }
    let is_uneven = counts[..counts.len() - 1].iter().any(|&count| count != counts[0]);
    let head = inner.records[0].head;
    let is_item = matches!(head.tag(), "li" | "tr" | "article" | "dt" | "details") && traits.rows >= 3 * counts.len();
    let stands_alone = traits.linked > 0.9 || traits.pictured > 0.9;
    let is_many = traits.rows >= 6 * counts.len();
    let group = outer.records[0].head;
    let is_ragged = counts.iter().any(|&count| count != counts[0]);
    if is_ragged && matches!(group.tag(), "ul" | "ol") && rest.pieces == 0 && traits.likeness > 0.9 {
        return true;
    }
    if !is_ragged && counts.len() > 4 && traits.pieces == 1 && flat::are_cells(facts, &inner.records, counts[0]) {
        return false;
    }
    // The same few like parts in each row, as the legs of a trip are, need more to pass for rows.
    let is_line = group.tag() == "tr" || group.attribute("class").is_none() || LINE_NAMES.names(group);
    let holds_rows =
        |record: &&Record| inner.records.iter().take(400).any(|row| record.parts().any(|part| part.contains(row.head)));
    // A toolbar or a pager may pass for one more line.
    let spare = outer.records.iter().take(40).filter(|record| !holds_rows(record)).map(|record| record.mass(facts));
    let rest = if counts.len() + 2 >= outer.records.len() && counts.len() <= 40 {
        spare.fold(rest, |rest, spare| rest - spare)
    } else {
        rest
    };
    if !is_ragged
        && !is_many
        && (rest.pieces > 2 * rest.headings || (counts[0] <= 2 && !is_line && traits.titled < 0.9))
    {
        return false;
    }
    match traits.pieces {
        0 | 1 => {
            (traits.pictured > 0.9 && (traits.pieces == 1 || rest.pieces == 0) && has_own_addresses(inner))
                || (rest.links < counts.len() && (is_item || (is_uneven && stands_alone && is_many)))
        }
        2 => {
            traits.likeness > 0.75
                && (is_item || stands_alone || is_many || (rest.pieces == 0 && (is_ragged || traits.titled > 0.9)))
        }
        _ => {
            is_item
                || traits.likeness
                    > if is_many {
                        0.5
                    } else if stands_alone && has_own_addresses(inner) {
                        0.65
                    } else {
                        0.85
                    }
        }
    }
}

/// Whether the rows are pairs such as "Colour: red", whose first halves come again and again.
fn are_labelled_values(facts: &Facts, rows: &Rows, traits: &Traits) -> bool {
    let first_text =
        |head: Node<'_>| head.subtree().find(|&node| !node.is_element() && facts.mass(node).pieces > 0).map(Node::text);
    let labels: Vec<_> = spread(&rows.records, 60).map(|record| first_text(record.head)).collect();
    (1..=2).contains(&traits.pieces) && 2 * labels.iter().collect::<HashSet<_>>().len() <= labels.len()
}

/// Whether each row leads to, or shows, another thing than the row before it.
fn has_own_addresses(rows: &Rows) -> bool {
    let address = |head: Node<'_>| {
        head.subtree().find_map(|node| node.attribute("href").or_else(|| node.attribute("src"))).map(hash)
    };
    let addresses: Vec<_> = rows.records.iter().take(40).map(|record| address(record.head)).collect();
    10 * addresses.windows(2).filter(|pair| pair[0] != pair[1]).count() >= 8 * (addresses.len() - 1)
}
