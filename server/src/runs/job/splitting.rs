//! Gets past a site's cap on results, by reading the list in parts through the page's own filters.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use listwright_protocol::jobs::{Filter, ReadFilters};
use listwright_protocol::{Address, Fault};

use super::identity::Identity;
use super::parts::{self, Span, Start};
use super::sheet::Sheet;
use super::visits::Visits;
use super::{Outcome, Pipeline, doubt, is_local};
use crate::runs::verdict::{self, End, Evidence, Total};
use crate::runs::{Halt, NewRow, Why};

const MOST_PARTS: usize = 1000;
/// A filter is given up after this many of its parts in a row have narrowed nothing.
const MOST_MISSES: usize = 2;

struct Splitting<'s, 'j> {
    pipeline: &'s Pipeline<'j>,
    place: usize,
    visits: &'s Arc<Visits>,
    identity: Identity,
    /// How many rows the whole list gave.
    cap: u64,
    read: HashSet<u64>,
    /// The filters that the part at hand has come through.
    used: Vec<String>,
    mishap: Option<(Why, String)>,
    /// The part that met a wall or a fault, or was stopped.
    ending: Option<Outcome>,
}

/// A filter, with the list that it narrows and the address at which that was shown.
type Cut<'c> = (&'c Filter, &'c Start, &'c Address);

impl Pipeline<'_> {
    pub(super) async fn split(
        &self,
        place: usize,
        start: &Start,
        mut all: Outcome,
        visits: &Arc<Visits>,
    ) -> Result<Outcome, Fault> {
        if !all.is_capped() {
            return Ok(all);
        }
        let mut splitting = Splitting {
            pipeline: self,
            place,
            visits,
            identity: Identity::of(&all.sheet),
            cap: all.sheet.rows.len() as u64,
            read: [start.key()].into(),
            used: Vec::new(),
            mishap: None,
            ending: None,
        };
        splitting.narrow(start, &mut all.sheet).await?;
        if let Some(ending) = splitting.ending {
            return Ok(Outcome { sheet: all.sheet, ..ending });
        }
        let (rows, stated) = (all.sheet.rows.len() as u64, all.sheet.stated);
        let counted = format!("The list and {} parts of it gave {rows} rows", splitting.read.len() - 1);
        let end = match (stated, splitting.mishap) {
            (Some(stated), _) if stated == rows => Ok(End::AllGiven),
            (_, Some((why, message))) => Err(doubt(why, format!("{counted}. {message}"))),
            (Some(stated), _) if rows > stated => {
                Err(doubt(Why::Changed, format!("{counted}, but the page states {stated}. Rerun it.")))
            }
            _ => {
                let total = stated.map_or("no exact total".into(), |stated| stated.to_string());
                let fix = "Give narrower searches in `each`";
                Err(doubt(Why::ShortOfStated, format!("{counted}, and the page states {total}. {fix}.")))
            }
        };
        let mut evidence = Evidence { rows, ..Evidence::of(end) };
        evidence.witnesses.total = stated.map(Total::of);
        Ok(Outcome { verdict: verdict::decide(&evidence), ..all })
    }
}

impl Outcome {
    fn is_capped(&self) -> bool {
        self.verdict.why() == Some(Why::ShortOfStated) && self.fault.is_none()
    }
}

impl Splitting<'_, '_> {
    fn is_done(&self, all: &Sheet) -> bool {
        self.ending.is_some()
            || self.read.len() > MOST_PARTS
            || all.stated.is_some_and(|stated| all.rows.len() as u64 >= stated)
    }

    /// Adds the parts of a capped list to its rows, filter by filter, until they add up to what it states.
    async fn narrow(&mut self, start: &Start, all: &mut Sheet) -> Result<(), Fault> {
        let Some((shown, mut filters)) = self.filters(start).await? else { return Ok(()) };
        filters.retain(|filter| !self.used.contains(&filter.name) || filter.name.starts_with('/'));
        // Choices whose counts cover the list come first, and those that need steps last.
        filters.sort_by_key(|own| {
            let needs_steps = !own.fields.is_empty() && !own.is_addressed;
            let surplus = own.rows.unwrap_or(0).abs_diff(all.stated.unwrap_or(0));
            (own.rows.is_none() || own.rows < all.stated, needs_steps, own.range.is_some(), surplus)
        });
        for filter in &filters {
            self.used.push(filter.name.clone());
            if let Some(range) = &filter.range {
                self.halve((filter, start, &shown), parts::span_of(range), all).await?;
            }
            self.choose((filter, start, &shown), all).await?;
            self.used.pop();
        }
        Ok(())
    }

    async fn choose(&mut self, (filter, start, shown): Cut<'_>, all: &mut Sheet) -> Result<(), Fault> {
        let mut misses = 0;
        for choice in &filter.choices {
            let start = start.choosing(filter, choice, shown);
            let Some(mut part) = self.look(&start, all).await? else { continue };
            misses = if narrows(&part, all, &self.identity) { 0 } else { misses + 1 };
            if misses == MOST_MISSES {
                break;
            } else if misses == 0 {
                self.finish(&start, &mut part).await?;
                absorb(all, part.sheet, &self.identity);
            }
        }
        Ok(())
    }

    /// Says whether the span could be cut.
    async fn halve(&mut self, cut: Cut<'_>, span: Span, all: &mut Sheet) -> Result<bool, Fault> {
        let (filter, start, shown) = cut;
        let halves = match (parts::halves(span), span) {
            (Some(halves), _) => halves,
            (None, (Some(least), Some(most))) if least < most => [(span.0, span.0), (span.1, span.1)],
            _ => return Ok(false),
        };
        let mut found = Vec::<(Span, Start, Outcome)>::new();
        for half in halves {
            let Some(start) = start.within(filter, half, shown) else { continue };
            let part =
                self.look(&start, all).await?.filter(|part| part.sheet.stated <= all.stated || all.stated.is_none());
            found.extend(part.map(|part| (half, start, part)));
        }
        // One half may well hold all the rows. If both do, the site pays no heed to the range.
        if !found.iter().any(|(_, _, part)| narrows(part, all, &self.identity)) {
            return Ok(false);
        }
        for (half, start, mut part) in found {
            if part.is_capped() && !self.is_done(all) {
                // A half that can be cut again leaves the other filters to its own parts.
                if !Box::pin(self.halve(cut, half, &mut part.sheet)).await? || parts::halves(half).is_none() {
                    self.finish(&start, &mut part).await?;
                }
            }
            absorb(all, part.sheet, &self.identity);
        }
        Ok(true)
    }

    /// Reads a part, unless it states too many rows. `None` if it is not needed.
    async fn look(&mut self, start: &Start, all: &Sheet) -> Result<Option<Outcome>, Fault> {
        if self.is_done(all) || !self.read.insert(start.key()) {
            return Ok(None);
        }
        self.read_part(&Start { cap: Some(self.cap), ..start.clone() }).await.map(Some)
    }

    async fn read_part(&mut self, start: &Start) -> Result<Outcome, Fault> {
        let mut part = self.pipeline.read_list(self.place, start, self.visits).await?;
        if part.wall().is_some() || part.fault.is_some() || self.pipeline.run.stop.is_cancelled() {
            self.ending =
                Some(Outcome { fault: part.fault.take(), ..Outcome::of(Sheet::default(), part.verdict.clone()) });
        }
        let mishap =
            part.verdict.outcome().err().filter(|(why, _)| !matches!(why, Why::ShortOfStated | Why::Restricted));
        self.mishap = self.mishap.take().or(mishap);
        Ok(part)
    }

    /// Splits a capped part again, and reads what it shows itself if that is not enough.
    async fn finish(&mut self, start: &Start, part: &mut Outcome) -> Result<(), Fault> {
        if part.is_capped() && !self.is_done(&part.sheet) {
            Box::pin(self.narrow(start, &mut part.sheet)).await?;
        }
        if part.is_capped() && !self.is_done(&part.sheet) && part.sheet.stated > Some(self.cap) {
            let own = self.read_part(start).await?;
            absorb(&mut part.sheet, own.sheet, &self.identity);
        }
        Ok(())
    }

    async fn filters(&self, start: &Start) -> Result<Option<(Address, Vec<Filter>)>, Fault> {
        let (pipeline, job) = (self.pipeline, self.pipeline.list_at(start));
        let opened = match pipeline.open(self.place, start, &job, None).await {
            Err(Halt::Fault(fault)) if !is_local(&fault) => return Err(fault),
            Err(_) => return Ok(None),
            Ok(opened) => opened,
        };
        let filters = pipeline.loader.browser.ask(ReadFilters { tab_id: opened.tab().tab().id }).await?;
        Ok(Some((opened.address().clone(), filters)))
    }
}

/// Whether a part has fewer rows than the list that it is cut from or, with no totals to go by, other ones.
fn narrows(part: &Outcome, all: &Sheet, identity: &Identity) -> bool {
    if let Some((own, whole)) = part.sheet.stated.zip(all.stated) {
        return own < whole;
    }
    let held: HashSet<_> = all.rows.iter().map(|row| identity.marks(&all.columns, row).0).collect();
    part.verdict.why().is_none()
        || part.sheet.rows.iter().any(|row| !held.contains(&identity.marks(&part.sheet.columns, row).0))
}

/// Adds the rows of a part that `all` lacks. Equal rows within one part are all real.
fn absorb(all: &mut Sheet, part: Sheet, identity: &Identity) {
    let places: Vec<_> = part.columns.iter().map(|column| all.place_of(column)).collect();
    let mut held = HashMap::<u64, usize>::new();
    all.rows.iter().for_each(|row| *held.entry(identity.marks(&all.columns, row).0).or_default() += 1);
    (all.pages, all.duplicates) = (all.pages + part.pages, all.duplicates + part.duplicates);
    for row in part.rows {
        if let Some(left @ 1..) = held.get_mut(&identity.marks(&part.columns, &row).0) {
            (*left, all.duplicates) = (*left - 1, all.duplicates + 1);
            continue;
        }
        let mut cells = vec![String::new(); all.columns.len()];
        row.cells.into_iter().zip(&places).for_each(|(cell, &place)| cells[place] = cell);
        all.rows.push(NewRow { cells, ..row });
    }
}
