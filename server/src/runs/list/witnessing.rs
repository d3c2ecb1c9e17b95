//! Gathers what a list's pages say of its length, for the verdict.

use listwright_protocol::lists::{Cap, ListData, RowSample};
use serde::{Deserialize, Serialize};

use super::page::Page;
use super::row::Row;
use crate::runs::verdict::{Total, Witnesses};

/// How many rows from each end of the list are looked for in the page's data.
const SAMPLED: usize = 40;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Testimony {
    /// Of the list, or of the letter of an index that is being read.
    current: Witnesses,
    /// The totals that the earlier letters stated, each with the rows that had been read at its end.
    letters: Vec<(Option<u64>, u64)>,
    /// The most pages that the pager of an earlier letter left unread.
    pages_left: u32,
}

impl Testimony {
    pub fn total(&self) -> Option<Total> {
        self.current.total
    }

    /// How many rows there should be once the pages that are being read have ended.
    pub fn wanted(&self) -> Option<u64> {
        let total = self.current.total.filter(|total| total.is_steady())?.latest;
        Some(total + self.letters.last().filter(|_| !self.is_one_total()).map_or(0, |&(_, rows)| rows))
    }

    /// Every letter states the same total, which is then that of the whole index, unless the first had just so many.
    fn is_one_total(&self) -> bool {
        let latest = self.current.total.map(|total| total.latest);
        self.letters.iter().all(|&(total, _)| total == latest)
            && self.letters.first().is_none_or(|&(total, rows)| total != Some(rows))
    }

    /// The total that a page states, unless it only counts a later page's own rows.
    pub fn stated_on(&self, page: &Page, is_first: bool) -> Option<u64> {
        page.reading.stated.filter(|&stated| {
            is_first
                || page.reading.first_row == Some(1)
                || stated > page.rows.len() as u64
                || self.total().is_some_and(|total| total.latest <= stated)
        })
    }

    pub fn hear(&mut self, page: &Page, is_first: bool) {
        if let Some(stated) = self.stated_on(page, is_first) {
            self.hear_total(stated);
        }
        let (own, reading) = (&mut self.current, &page.reading);
        own.more_than = reading.more_than.or(own.more_than);
        own.about = reading.about.or(own.about);
        own.listed = reading.listed.max(own.listed);
        own.cap = reading.cap.clone().or(own.cap.take());
    }

    pub fn hear_total(&mut self, stated: u64) {
        self.current.total = Some(self.current.total.map_or(Total::of(stated), |total| total.then(stated)));
    }

    /// With no total to go by, it is taken for the notice of a cap.
    pub fn hear_parting_remark(&mut self, remark: &str) {
        if self.current.total.is_none() && self.letters.is_empty() {
            self.current.cap.get_or_insert(Cap { notice: remark.into(), rows: None });
        }
    }

    /// Notes how many pages are left after one that was reached.
    pub fn hear_pager(&mut self, page: &Page) {
        let named = page.pager().last.zip(page.pager().current).map(|(last, current)| last.saturating_sub(current));
        self.current.pages_left = named.unwrap_or(self.current.pages_left.saturating_sub(1));
    }

    /// What the page itself states comes first.
    pub fn hear_data(&mut self, data: &ListData) {
        self.current.has_more = data.has_more;
        self.current.listed = self.current.listed.max(data.records);
        if self.current.total.is_none() {
            data.totals.iter().for_each(|&total| self.hear_total(total));
        }
    }

    pub fn end_letter(&mut self, rows: u64) {
        let ended = std::mem::take(&mut self.current);
        self.letters.push((ended.total.map(|total| total.latest), rows));
        self.pages_left = self.pages_left.max(ended.pages_left);
        (self.current.cap, self.current.has_more) = (ended.cap, ended.has_more);
    }

    pub fn witnesses(&self, rows: u64) -> Witnesses {
        let mut all = Witnesses { pages_left: self.current.pages_left.max(self.pages_left), ..self.current.clone() };
        if !self.letters.is_empty() && !self.is_one_total() {
            // Each letter counts its own rows. One that states nothing is taken at what it gave.
            let parts = self.letters.iter().copied().chain([(all.total.map(|total| total.latest), rows)]);
            let (sum, _) = parts
                .clone()
                .fold((0, 0), |(sum, before), (total, until)| (sum + total.unwrap_or(until - before), until));
            let is_all_stated = parts.clone().all(|(total, _)| total.is_some());
            (all.total, all.listed) = if is_all_stated { (Some(Total::of(sum)), None) } else { (None, Some(sum)) };
        }
        all
    }
}

/// The first and the last rows that were read.
#[derive(Default)]
pub struct Ends(Vec<Row>);

impl Ends {
    pub fn add(&mut self, rows: &[Row]) {
        let wanted = SAMPLED.saturating_sub(self.0.len()).min(rows.len());
        self.0.extend(rows[..wanted].iter().chain(&rows[rows.len().saturating_sub(SAMPLED).max(wanted)..]).cloned());
        self.0.drain(SAMPLED.min(self.0.len())..self.0.len().saturating_sub(SAMPLED).max(SAMPLED.min(self.0.len())));
    }

    pub fn sample(&self, rows: u64) -> RowSample {
        let texts = || self.0.iter().flat_map(|row| &row.cells).map(|(_, text)| text);
        let mut counts = std::collections::HashMap::<&str, usize>::new();
        texts().for_each(|text| *counts.entry(text).or_default() += 1);
        let is_telling = |text: &&String| (3..200).contains(&text.len()) && counts[text.as_str()] == 1;
        let cells = |row: &Row| row.cells.iter().map(|(_, text)| text).filter(is_telling).take(6).cloned().collect();
        RowSample { cells: self.0.iter().map(cells).collect(), rows }
    }
}
