//! Fetches the lists of a site's later inputs, once some have been shown to be all in their pages' HTML.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::sheet::Sheet;
use crate::runs::loader::WorkingTab;

/// How many lists must have come out the same both ways.
const PROOFS: u32 = 3;

#[derive(Default)]
pub struct Shortcut {
    /// The tab that the fetches go through.
    pub anchor: Option<Arc<WorkingTab>>,
    /// By their length, how many lists have come out the same.
    proved: BTreeMap<usize, u32>,
    /// The fetches that gave no whole list, less those that did.
    waste: i64,
    is_refuted: bool,
}

impl Shortcut {
    fn is_worth_trying(&self) -> bool {
        !self.is_refuted && self.waste <= i64::from(PROOFS)
    }

    pub fn is_open(&self) -> bool {
        self.is_worth_trying() && self.proved.values().sum::<u32>() >= PROOFS
    }

    /// The longest list so far may be as long as a page gets before scrolling loads more, unless that is a common length.
    fn covers(&self, sheet: &Sheet) -> bool {
        let rows = sheet.rows.len();
        let is_shorter = |(&longest, &proofs): (&usize, &u32)| rows < longest || (rows == longest && proofs >= PROOFS);
        self.is_open() && (sheet.stated.is_some() || self.proved.last_key_value().is_some_and(is_shorter))
    }

    pub fn takes(&mut self, fetched: Option<&Sheet>) -> bool {
        let is_taken = fetched.is_some_and(|sheet| self.covers(sheet));
        self.waste += if is_taken { -1 } else { 1 };
        is_taken
    }

    /// Whether a list that was read in a tab should be fetched too.
    pub fn would_learn_from(&self, rendered: &Sheet) -> bool {
        self.is_worth_trying() && !self.is_open() && rendered.pages == 1
    }

    pub fn compare(&mut self, fetched: Option<&Sheet>, rendered: &Sheet) {
        let Some(fetched) = fetched else {
            self.waste += 1;
            return;
        };
        let cells = |sheet: &Sheet| sheet.rows.iter().map(super::identity::exact).collect::<Vec<_>>();
        self.is_refuted |= cells(fetched) != cells(rendered);
        *self.proved.entry(rendered.rows.len()).or_default() += 1;
    }
}
