//! What the first page of a list says that the others look like, and the proof that a page is one of them.

use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use listwright_protocol::lists::{Remark, Template, Wall};

use super::page::Page;
use super::row::{self, ColumnId};
use crate::runs::Failure;

/// A page that looks finished may still be rewritten by a timer, until this many have shown otherwise.
const CALM_PAGES: i32 = 2;

#[derive(Default)]
pub struct Expected {
    pub rows: usize,
    columns: Vec<ColumnId>,
    /// Absent until a page of the list has been seen.
    template: Option<Template>,
    /// What it says around its rows, without figures.
    remarks: Vec<String>,
    /// How many containers its HTML leaves open, once a page has been fetched.
    unclosed: std::sync::OnceLock<u32>,
    /// How many pages looked finished and then stayed so while their timers ran out.
    calm_pages: AtomicI32,
}

impl Expected {
    pub fn like(page: &Page) -> Self {
        let template = Some(page.reading.template.clone());
        let remarks = page.reading.remarks.iter().map(wording).collect();
        Self { rows: page.rows.len(), columns: row::usual_columns(&page.rows), template, remarks, ..Self::default() }
    }

    /// What only the last page says below its rows, if it is full. A cap falls on a full page, and an end seldom does.
    pub fn parting_remark<'p>(&self, last: &'p Page) -> Option<&'p str> {
        let is_new = |remark: &&Remark| remark.is_near && !self.remarks.contains(&wording(remark));
        let remark = last.reading.remarks.first().filter(is_new)?;
        (last.rows.len() >= self.rows && !last.reading.ended).then_some(&remark.text)
    }

    /// Whether a page with no rows and no way on says something of its own, which may as well be an error.
    pub fn has_unknown_notice(&self, page: &Page) -> bool {
        let is_new = |remark: &Remark| !self.remarks.contains(&wording(remark));
        page.rows.is_empty()
            && page.pager().next.is_none()
            && !page.reading.ended
            && self.remarks.len() < Remark::MOST
            && page.reading.remarks.iter().any(is_new)
    }

    /// A last page may be short, but no page lacks a column that all the rows of the first one filled.
    pub fn is_met_by(&self, page: &Page) -> bool {
        let is_long_enough = page.rows.len() >= self.rows || (page.pager().next.is_none() && !page.rows.is_empty());
        self.rows > 0 && is_long_enough && row::fills(&page.rows, &self.columns) && !page.reading.busy
    }

    pub fn fills_last_row(&self, page: &Page) -> bool {
        row::fills(&page.rows[page.rows.len().saturating_sub(1)..], &self.columns)
    }

    /// Whether a full page can be taken without waiting for its timers.
    pub fn is_calm(&self) -> bool {
        self.calm_pages.load(Relaxed) >= CALM_PAGES
    }

    /// Notes what became of a page that looked finished.
    pub fn note_calm(&self, has_stayed: bool) {
        if has_stayed {
            self.calm_pages.fetch_add(1, Relaxed);
        } else {
            self.calm_pages.store(i32::MIN, Relaxed);
        }
    }

    /// A page that the pager promised has rows, or proves that it is meant to have none.
    pub fn prove(&self, page: &Page) -> Result<(), Failure> {
        let (status, has_rows) = (page.arrival.status, !page.rows.is_empty());
        // Beside rows, a wall bars only the rest of them. Some sites send every page after the first with 404.
        if has_rows && (status < 400 || status == 404) {
            if !page.is_rendered() {
                self.unclosed.get_or_init(|| page.arrival.unclosed);
            }
            return Ok(());
        }
        if let Some(wall) = page.wall() {
            return Err(Failure::Wall(wall));
        }
        let Some(first) = &self.template else { return page.failure().map_or(Ok(()), Err) };
        let own = &page.reading.template;
        let has_container = own.containers.iter().any(|path| first.containers.contains(path));
        let has_frame = 2 * shared(&first.head, &own.head) >= first.head.len();
        let is_empty_page =
            has_frame && (page.reading.ended || (has_container && !page.reading.busy)) && !page.reading.trouble;
        match page.failure() {
            None | Some(Failure::Status { status: 404, .. }) if is_empty_page && !self.is_truncated(page) => Ok(()),
            None | Some(Failure::ErrorPage) if page.reading.offers_login => Err(Failure::Wall(Wall::Login)),
            None if page.reading.busy || page.activity.loading => Err(Failure::StillLoading),
            failure => Err(failure.unwrap_or(Failure::Unrecognised)),
        }
    }

    /// Whether a page stops before its foot, as it does when the program that writes it dies.
    pub fn is_truncated(&self, page: &Page) -> bool {
        let Some(first) = &self.template else { return false };
        // Suggestions under the rows may differ on each page, but are about as many.
        let foot = &page.reading.template.foot;
        let has_other_foot = !page.rows.is_empty() && 2 * foot.len() > first.foot.len();
        let has_lost_foot = first.foot.len() >= 2 && shared(&first.foot, foot) == 0 && !has_other_foot;
        let is_left_open = self.unclosed.get().is_some_and(|&usual| page.arrival.unclosed > usual);
        (has_lost_foot || is_left_open) && (page.rows.len() < self.rows || page.pager().next.is_none())
    }
}

fn wording(remark: &Remark) -> String {
    remark.text.chars().filter(|own| own.is_alphabetic()).take(60).collect()
}

fn shared(one: &[u32], other: &[u32]) -> usize {
    one.iter().filter(|mark| other.contains(mark)).count()
}
