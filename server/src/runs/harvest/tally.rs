//! Stores each page's outcome, halts a site that cannot be read, and says how the harvest ended.

use std::collections::{HashMap, HashSet, VecDeque};

use listwright_protocol::lists::{Column, Wall};
use listwright_protocol::{Address, Code, Fault};

use super::Job;
use super::odd_pages::OddPages;
use super::reader::Detail;
use super::recipe::{Recipe, asked};
use super::site::{Held, Sites};
use crate::runs::loader::Retries;
use crate::runs::verdict::End;
use crate::runs::{Batch, Doubt, Failed, Failure, Halt, NewRow, Run, Unread};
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
    halted: HashMap<String, Failure>,
    failures_in_a_row: HashMap<String, u32>,
    unmatched_pages: u64,
    /// The slots of the pages that fill in only when they are drawn.
    pub unpainted: Vec<u64>,
    /// The slot of a page that was read in full, with the print of its cells.
    pub example: Option<(u64, u64)>,
    odd_pages: OddPages,
    /// Holds back the first pages of each site, each with its slot and its address.
    sites: Sites<(u64, Address)>,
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
        let studied = queue.iter().filter(|_| recipe.infers()).filter_map(|&slot| job.page(slot).link.as_ref());
        let tally = Self {
            job,
            run,
            many_rows: recipe.has_rows(),
            unread: queue.iter().copied().collect(),
            empty,
            halted: HashMap::new(),
            failures_in_a_row: HashMap::new(),
            unmatched_pages: 0,
            unpainted: Vec::new(),
            example: None,
            odd_pages: OddPages::default(),
            sites: Sites::of(studied.map(urls::site)),
        };
        Ok((tally, queue.into()))
    }

    pub fn may_read(&self, slot: u64) -> bool {
        self.halted.is_empty() || !self.halted.contains_key(&self.site(slot))
    }

    pub fn has_halted(&self) -> bool {
        !self.halted.is_empty()
    }

    /// The wall that a site was halted at, for a caller that has better advice on it.
    pub fn take_wall(&mut self) -> Option<Wall> {
        self.halted.extract_if(|_, failure| failure.wall().is_some()).last()?.1.wall()
    }

    pub fn record(&mut self, slot: u64, outcome: Result<Detail, Halt>) -> Result<(), Fault> {
        let site = self.site(slot);
        let halt = match outcome {
            Ok(detail) => {
                self.failures_in_a_row.remove(&site);
                return self.store(slot, detail);
            }
            Err(halt) => halt,
        };
        let failure = match &halt {
            Halt::Doubt(Doubt::Page(failure)) => failure.clone(),
            Halt::Fault(fault) if !is_of_one_page(fault.code) => return Err(fault.clone()),
            _ => Failure::Network(None),
        };
        let in_a_row = self.failures_in_a_row.entry(site.clone()).or_default();
        *in_a_row += u32::from(Retries::is_transient(&halt));
        self.unmatched_pages += u64::from(failure == Failure::NoMatch);
        self.unpainted.extend((failure == Failure::CannotPaint).then_some(slot));
        let halts_site = match failure {
            Failure::Wall(_) | Failure::Held(_) | Failure::Status { status: 429, .. } => true,
            Failure::NoMatch => self.unmatched_pages >= WRONG_AFTER && self.run.rows() == 0 && !self.sites.holds_any(),
            _ => *in_a_row >= DOWN_AFTER,
        };
        let why = match halt {
            Halt::Fault(fault) => {
                serde_json::to_value(fault.code).ok().and_then(|code| code.as_str().map(str::to_owned))
            }
            Halt::Doubt(_) => Some(failure.brief()),
        };
        if halts_site {
            self.halted.entry(site).or_insert(failure);
        }
        self.fail(slot, why.unwrap_or_default())
    }

    fn fail(&self, slot: u64, why: String) -> Result<(), Fault> {
        let url = self.job.page(slot).link.as_ref().map_or_else(|| format!("row {slot}"), urls::shown);
        self.run.commit_at(slot, Batch { failed: vec![Failed { url, why }], ..Batch::default() })
    }

    /// Takes back the pages that are so unlike the others of their site that they must be errors.
    fn drop_odd_pages(&mut self) -> Result<(), Fault> {
        let odd = self.odd_pages.find();
        let slots: Vec<_> = odd.iter().map(|(slot, _)| *slot).collect();
        self.discard(&slots)?;
        odd.into_iter().try_for_each(|(slot, failure)| {
            if failure.wall().is_some() {
                self.halted.entry(self.site(slot)).or_insert(failure.clone());
            }
            self.fail(slot, failure.brief())
        })
    }

    /// Takes back pages that were stored, so that they can be read again.
    pub fn discard(&mut self, slots: &[u64]) -> Result<(), Fault> {
        self.unread.extend(slots);
        self.sites.forget(|(slot, _)| slots.contains(slot));
        if slots.is_empty() {
            return Ok(());
        }
        self.empty.retain(|slot| !slots.contains(slot));
        self.run.note(|facts| facts.empty_pages = self.empty.len() as u64);
        // The cursor first: a page that is read once too often does no harm.
        self.run.commit(Batch { cursor: Some(self.empty.clone().into()), ..Batch::default() })?;
        self.run.discard(slots)
    }

    fn store(&mut self, slot: u64, detail: Detail) -> Result<(), Fault> {
        let page = self.job.page(slot);
        page.link.iter().for_each(|link| self.odd_pages.add(slot, link, &detail));
        if !detail.sheet.is_wanting() {
            self.example.get_or_insert_with(|| (slot, detail.print()));
        }
        let ready = self.sites.add(&self.site(slot), ((slot, detail.arrival.address), detail.sheet));
        ready.into_iter().try_for_each(|page| self.commit(page))
    }

    fn commit(&mut self, ((slot, source), sheet): Held<(u64, Address)>) -> Result<(), Fault> {
        let page = self.job.page(slot);
        let mut batch = Batch { columns: self.columns(sheet.columns), pages: 1, ..Batch::default() };
        self.run.note(|facts| facts.note_language(sheet.language.as_deref()));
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

    /// `no_stand_in` is what kept the companion from reading the pages that could not be drawn.
    pub fn end(mut self, no_stand_in: Option<String>) -> Result<Result<End, Doubt>, Fault> {
        self.sites.finish().into_iter().try_for_each(|page| self.commit(page))?;
        self.drop_odd_pages()?;
        self.run.infer_kinds()?;
        let columns = self.run.record().columns;
        let is_filled = |key: String| columns.iter().any(|column| column.key == key && column.filled > 0);
        let unmatched =
            self.job.request.fields().filter(|field| !is_filled(asked(field).key)).map(|field| field.name.clone());
        let looked = self.run.pages() + self.unmatched_pages > 0;
        self.run.note(|facts| facts.unmatched = unmatched.filter(|_| looked).collect());

        let (planned, unread, left_out) = (self.job.plan.pages.len(), self.unread.len(), self.job.plan.left_out);
        let halted = self.halted.into_iter().min_by_key(|(site, failure)| (failure.wall().is_none(), site.clone()));
        let cause =
            halted.map(|(site, failure)| Unread::SiteHalted(site, failure)).or(no_stand_in.map(Unread::NoStandIn));
        Ok(match () {
            () if unread > 0 => Err(Doubt::Unread { unread, planned, cause: cause.unwrap_or(Unread::Failed) }),
            () if planned > 0 && self.run.rows() == 0 => Err(Doubt::NoRows),
            () if left_out > 0 => Err(Doubt::PagesLeftOut(left_out)),
            () => Ok(End::AllGiven),
        })
    }

    fn site(&self, slot: u64) -> String {
        self.job.page(slot).link.as_ref().map(urls::site).unwrap_or_default()
    }
}

/// Whether a fault leaves the other pages readable.
fn is_of_one_page(code: Code) -> bool {
    use Code::*;
    matches!(code, Restricted | TooLarge | DialogOpen | BadUrl | Timeout | Navigating | HttpError | Disconnected)
}
