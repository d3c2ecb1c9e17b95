//! A resumed run reads its last page again. These are the rows of it that are already stored.

use std::collections::{HashMap, HashSet, VecDeque};

use super::row::{ColumnId, Row};
use crate::runs::hash;

#[derive(Default)]
pub struct Replay {
    /// A row is known again by its cells, else by its link, since a cell may have changed meanwhile.
    by_key: HashMap<u64, VecDeque<usize>>,
    is_met: Vec<bool>,
    met: usize,
    /// A new row has come after a stored one, so those that are still awaited have left the page.
    is_passed: bool,
    /// The keys of the rows that were taken to have left.
    left: HashSet<u64>,
    /// A column that only counts the rows, and so changes when they move.
    pub counter: Option<ColumnId>,
}

fn keys(row: &Row, counter: Option<ColumnId>) -> impl Iterator<Item = u64> {
    [Some(row.timeless_print(counter)), row.link.as_ref().map(hash)].into_iter().flatten()
}

impl Replay {
    pub fn expect(&mut self, stored: &Row) {
        keys(stored, self.counter).for_each(|key| self.by_key.entry(key).or_default().push_back(self.is_met.len()));
        self.is_met.push(false);
    }

    pub fn awaited(&self) -> usize {
        self.is_met.len() - self.met
    }

    /// Rows are awaited and none has come yet.
    pub fn is_untouched(&self) -> bool {
        self.met == 0 && self.awaited() > 0
    }

    /// Whether `row` is stored. Each stored row answers for one row.
    pub fn meets(&mut self, row: &Row) -> bool {
        for key in keys(row, self.counter) {
            let Some(rows) = self.by_key.get_mut(&key) else { continue };
            if let Some(place) = std::iter::from_fn(|| rows.pop_front()).find(|&place| !self.is_met[place]) {
                self.is_met[place] = true;
                (self.met, self.is_passed) = (self.met + 1, false);
                return true;
            }
        }
        self.is_passed = self.met > 0;
        false
    }

    pub fn end_page(&mut self) {
        if self.is_passed {
            let is_unmet = |rows: &VecDeque<usize>| rows.iter().any(|&place| !self.is_met[place]);
            let left = self.by_key.iter().filter(|(_, rows)| is_unmet(rows)).map(|(&key, _)| key).collect();
            *self = Self { left, counter: self.counter, ..Self::default() };
        }
    }

    /// Whether `row` is stored, and had only moved behind a row that the earlier run missed.
    pub fn took_for_gone(&self, row: &Row, columns: &[ColumnId]) -> bool {
        !self.left.is_empty() && keys(&row.narrowed(columns), self.counter).any(|key| self.left.contains(&key))
    }
}

#[test]
fn each_stored_row_is_met_once() {
    let mut replay = Replay::default();
    ["a|5 min ago", "b", "b"].iter().for_each(|text| replay.expect(&Row::at(0, 0, text)));
    let met = ["a|9 min ago", "b", "b", "b", "c"].map(|text| replay.meets(&Row::at(0, 0, text)));
    assert_eq!(met, [true, true, true, false, false]);
}

#[test]
fn a_stored_row_that_turns_up_on_a_later_page_is_noticed() {
    let (mut replay, row) = (Replay::default(), |text| Row::at(0, 0, text));
    ["a", "b", "d"].iter().for_each(|text| replay.expect(&row(text)));
    assert_eq!(["a", "c"].map(|text| replay.meets(&row(text))), [true, false]);
    replay.end_page();
    assert_eq!(["a", "d", "e"].map(|text| replay.took_for_gone(&row(text), &[0])), [false, true, false]);
}
