//! Stores each page's outcome, halts a site that cannot be read, and says how the harvest ended.

use std::collections::{HashMap, HashSet, VecDeque};

use listwright_protocol::Fault;
use listwright_protocol::lists::{Column, Wall};

use super::Job;
use super::reader::Reading;
use super::recipe::{Recipe, asked};
use super::verdict::Miss;
use crate::runs::{Batch, Ending, Failed, NewRow, Run, Why};
use crate::urls;

/// After this many pages in a row that failed each time they were tried, a site is taken to be down.
const DOWN_AFTER: u32 = 10;
/// After this many pages with none of the fields, and none with any, the sources are taken to be wrong.
const WRONG_AFTER: u64 = 20;

pub struct Tally<'j> {
    job: &'j Job,
    run: &'j Run,
    many_rows: bool,
    /// The slots that are not read yet, or failed.
    unread: HashSet<u64>,
    /// The cursor: the pages that were read and had no rows, which leave no other trace.
    empty: Vec<u64>,
    halted: HashMap<String, (Why, String)>,
    failures_in_a_row: HashMap<String, u32>,
    unmatched_pages: u64,
    could_not_paint: bool,
}

impl<'j> Tally<'j> {
    /// Also gives the slots to read: those never tried first, so that one barred page cannot hold up the rest for ever.
    pub fn resume(job: &'j Job, run: &'j Run, recipe: &Recipe) -> Result<(Self, VecDeque<u64>), Fault> {
        let typed = job.request.fields().filter(|field| field.kind.is_some()).map(|field| asked(field).key);
        run.note(|facts| {
            (facts.browser, facts.profile) = (Some(job.browser.name().into()), Some(job.profile.clone()));
            (facts.planned, facts.source_complete) =
                (Some(job.plan.pages.len() as u64), Some(job.plan.source_complete));
            facts.typed = job.plan.typed.iter().cloned().chain(typed).collect();
        });
        let empty: Vec<u64> = run.cursor().unwrap_or_default();
        let mut tried = run.slots()?;
        tried.extend(empty.iter().map(|&slot| (slot, true)));
        let mut queue: Vec<u64> =
            (1..=job.plan.pages.len() as u64).filter(|slot| tried.get(slot) != Some(&true)).collect();
        queue.sort_by_key(|slot| tried.contains_key(slot));
        let tally = Self {
            job,
            run,
            many_rows: recipe.has_rows(),
            unread: queue.iter().copied().collect(),
            empty,
            halted: HashMap::new(),
            failures_in_a_row: HashMap::new(),
            unmatched_pages: 0,
            could_not_paint: false,
        };
        Ok((tally, queue.into()))
    }

    pub fn may_read(&self, slot: u64) -> bool {
        self.halted.is_empty() || !self.halted.contains_key(&self.site(slot))
    }

    pub fn record(&mut self, slot: u64, outcome: Result<Reading, Miss>) -> Result<(), Fault> {
        let site = self.site(slot);
        let (why, halt) = match outcome {
            Ok(reading) => {
                self.failures_in_a_row.remove(&site);
                return self.store(slot, reading);
            }
            Err(Miss::Fatal(fault)) => return Err(fault),
            Err(Miss::Wall(Wall::Login) | Miss::Held(Wall::Login)) => {
                ("login".into(), Some((Why::Login, "asks for a login. Ask the person to sign in")))
            }
            Err(Miss::Wall(Wall::Challenge) | Miss::Held(Wall::Challenge)) => (
                "challenge".into(),
                Some((Why::Challenge, "shows a challenge. Ask the person to open it and pass that")),
            ),
            Err(Miss::Passing { why, status, .. }) => {
                let in_a_row = self.failures_in_a_row.entry(site.clone()).or_default();
                *in_a_row += 1;
                let down = *in_a_row >= DOWN_AFTER || status == 429;
                (why, down.then_some((Why::HttpError, "keeps refusing requests. Wait a while")))
            }
            Err(Miss::Failed(why)) => {
                self.unmatched_pages += u64::from(why == "no_match");
                self.could_not_paint |= why == "cannot_paint";
                let wrong = self.unmatched_pages >= WRONG_AFTER && self.run.rows() == 0;
                (
                    why,
                    wrong.then_some((
                        Why::PagesFailed,
                        "had none of the fields on its first pages. Correct the sources, or if they are right",
                    )),
                )
            }
        };
        if let Some((why, advice)) = halt {
            self.halted
                .entry(site.clone())
                .or_insert((why, format!("{site} {advice}, then call results with action resume.")));
        }
        let url = self.job.page(slot).link.as_ref().map_or_else(|| format!("row {slot}"), urls::shown);
        self.run.commit_at(slot, Batch { failed: vec![Failed { url, why }], ..Batch::default() })
    }

    /// Takes back pages that were stored, so that they can be read again.
    pub fn discard(&mut self, slots: &[u64]) -> Result<(), Fault> {
        self.unread.extend(slots);
        if slots.is_empty() { Ok(()) } else { self.run.discard(slots) }
    }

    fn store(&mut self, slot: u64, Reading { sheet, source }: Reading) -> Result<(), Fault> {
        let page = self.job.page(slot);
        let mut batch = Batch { columns: self.columns(sheet.columns), pages: 1, ..Batch::default() };
        let mut links = sheet.links.into_iter();
        for cells in sheet.rows {
            let link = if self.many_rows { links.next().flatten() } else { page.link.clone() };
            batch.rows.push(NewRow { cells: [page.cells.clone(), cells].concat(), link, source: source.clone() });
        }
        if batch.rows.is_empty() {
            self.empty.push(slot);
            self.run.note(|facts| facts.empty_pages = self.empty.len() as u64);
            batch.cursor = Some(self.empty.clone().into());
        }
        self.run.commit_at(slot, batch)?;
        self.unread.remove(&slot);
        Ok(())
    }

    /// The list's columns, then the page's. Where names clash, one that the agent chose is kept.
    fn columns(&self, read: Vec<Column>) -> Vec<Column> {
        let listed = &self.job.plan.columns;
        let is_asked = |name: &str| self.job.request.fields().any(|field| field.name.eq_ignore_ascii_case(name));
        let is_listed = |name: &str| listed.iter().any(|column| column.name.eq_ignore_ascii_case(name));
        let prefixed = |prefix: &str, clashes: bool, column: &Column| Column {
            name: format!("{}{}", if clashes { prefix } else { "" }, column.name),
            ..column.clone()
        };
        let kept = listed.iter().map(|column| prefixed("list_", is_asked(&column.name), column));
        kept.chain(
            read.iter().map(|column| prefixed("page_", is_listed(&column.name) && !is_asked(&column.name), column)),
        )
        .collect()
    }

    pub fn end(self) -> Result<Ending, Fault> {
        self.run.infer_kinds()?;
        let columns = self.run.record().columns;
        let is_filled = |key: String| columns.iter().any(|column| column.key == key && column.filled > 0);
        let unmatched =
            self.job.request.fields().filter(|field| !is_filled(asked(field).key)).map(|field| field.name.clone());
        let looked = self.run.pages() + self.unmatched_pages > 0;
        self.run.note(|facts| facts.unmatched = unmatched.filter(|_| looked).collect());

        let (planned, unread, left_out) = (self.job.plan.pages.len(), self.unread.len(), self.job.plan.left_out);
        let counted = format!("{unread} of {planned} pages were not read.");
        Ok(match self.halted.into_values().min_by_key(|(why, _)| *why as u8) {
            Some((why, advice)) => Ending::Short(why, format!("{counted} {advice}")),
            None if unread > 0 && self.could_not_paint => Ending::Short(
                Why::CannotPaint,
                format!(
                    "{counted} They fill in only when drawn, and Chrome refuses to draw a hidden tab. If they need no \
                     login, call page_harvest with browser: \"companion\"."
                ),
            ),
            None if unread > 0 => {
                Ending::Short(Why::PagesFailed, format!("{counted} Call results with action resume to try them again."))
            }
            None if planned > 0 && self.run.rows() == 0 => {
                Ending::Short(Why::PagesFailed, "No page had rows. Check rows.at.".into())
            }
            None if left_out > 0 => Ending::Short(
                Why::Limit,
                format!("{left_out} more pages lie past the limit. Raise limit to read them."),
            ),
            None => Ending::Complete,
        })
    }

    fn site(&self, slot: u64) -> String {
        self.job.page(slot).link.as_ref().map(urls::site).unwrap_or_default()
    }
}
