//! Gets past a site's cap on results, by reading the list in parts through the page's own filters.

use std::collections::HashMap;
use std::sync::Arc;

use listwright_protocol::jobs::{Filter, ReadFilters};
use listwright_protocol::{Address, Fault};

use super::identity::Identity;
use super::sheet::Sheet;
use super::visits::Visits;
use super::{Outcome, Pipeline, doubt, is_local};
use crate::runs::verdict::{self, End, Evidence, Total};
use crate::runs::{Halt, NewRow, Why, list};

const MOST_PARTS: usize = 1000;
const MOST_FILTERS: usize = 3;

impl Pipeline<'_> {
    pub(super) async fn split(
        &self,
        place: usize,
        start: &Address,
        all: Outcome,
        visits: &Arc<Visits>,
    ) -> Result<Outcome, Fault> {
        let identity = Identity::of(&all.sheet);
        self.narrow(place, start, all, visits, &identity, &mut vec![start.clone()]).await
    }

    /// Adds the parts of a list that is capped, until they add up to what it states.
    async fn narrow(
        &self,
        place: usize,
        start: &Address,
        mut all: Outcome,
        visits: &Arc<Visits>,
        identity: &Identity,
        read: &mut Vec<Address>,
    ) -> Result<Outcome, Fault> {
        if all.verdict.why() != Some(Why::ShortOfStated) {
            return Ok(all);
        }
        let (stated, mut mishap) = (all.sheet.stated, None);
        let has_all = |all: &Outcome| stated.is_some_and(|stated| all.sheet.rows.len() as u64 >= stated);
        let mut filters = self.filters(place, start).await?;
        filters.sort_by_key(|own| {
            (own.rows.is_none(), own.rows < stated, own.rows.unwrap_or(0).abs_diff(stated.unwrap_or(0)))
        });
        for filter in filters.into_iter().take(MOST_FILTERS) {
            for choice in filter.choices {
                if has_all(&all) || read.len() > MOST_PARTS || read.contains(&choice) {
                    continue;
                }
                read.push(choice.clone());
                let mut part = self.read_list(place, &choice, visits).await?;
                // A choice that narrows nothing would be split for ever.
                if stated.is_none() || part.sheet.stated < stated {
                    part = Box::pin(self.narrow(place, &choice, part, visits, identity, read)).await?;
                }
                let ends_all = part.wall().is_some() || self.run.stop.is_cancelled();
                absorb(&mut all.sheet, part.sheet, identity);
                if ends_all {
                    return Ok(Outcome { verdict: part.verdict, ..all });
                }
                mishap = mishap.or(part.verdict.outcome().err().filter(|(why, _)| *why != Why::ShortOfStated));
            }
        }
        let rows = all.sheet.rows.len() as u64;
        let counted = format!("The list and {} parts of it gave {rows} rows", read.len() - 1);
        let end = match (stated, mishap) {
            (Some(stated), _) if stated == rows => Ok(End::AllGiven),
            (_, Some((why, message))) => Err(doubt(why, format!("{counted}. {message}"))),
            (Some(stated), _) if rows > stated => {
                Err(doubt(Why::Changed, format!("{counted}, but the page states {stated}. Rerun it.")))
            }
            _ => {
                let total = stated.map_or("no exact total".into(), |stated| stated.to_string());
                Err(doubt(
                    Why::ShortOfStated,
                    format!("{counted}, and the page states {total}. Give narrower searches in `each`."),
                ))
            }
        };
        let mut evidence = Evidence { rows, ..Evidence::of(end) };
        evidence.witnesses.total = stated.map(Total::of);
        Ok(Outcome { verdict: verdict::decide(&evidence), ..all })
    }

    async fn filters(&self, place: usize, start: &Address) -> Result<Vec<Filter>, Fault> {
        let job = list::Job { start: start.clone(), tab: None, ..self.job.list.clone() };
        let opened = match self.open(place, &job, &self.work.stage(place, "filters")?).await {
            Err(Halt::Fault(fault)) if !is_local(&fault) => return Err(fault),
            Err(_) => return Ok(Vec::new()),
            Ok(opened) => opened,
        };
        self.loader.browser.ask(ReadFilters { tab_id: opened.tab().tab().id }).await
    }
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
