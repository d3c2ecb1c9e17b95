//! Adds to each row what its own page says, or the dialog that it opened. A row whose details fail is kept.

use std::collections::{HashMap, HashSet};

use listwright_protocol::lists::{Column, Field, Kind};
use listwright_protocol::{Address, Fault};

use super::pressing::Details;
use super::sheet::Sheet;
use super::visits::Visit;
use super::{Outcome, Pipeline};
use crate::runs::harvest::{self, Plan, Request};
use crate::runs::{Batch, Failed, NewRow, Run, Why};
use crate::urls;

const LANES: usize = 5;

impl Pipeline<'_> {
    pub(super) async fn add_details(
        &self,
        place: usize,
        outcome: &mut Outcome,
        made: &[(String, Visit)],
    ) -> Result<(), Fault> {
        let (stage, sheet) = (self.work.stage(place, "details")?, &mut outcome.sheet);
        // The fields that the list lacks are looked for in the details.
        let fields = &self.job.list.query.fields;
        let wanted: Vec<Field> = fields.iter().filter(|field| sheet.unmatched.contains(&field.name)).cloned().collect();
        if !fields.is_empty() && wanted.is_empty() {
            return Ok(());
        }
        let link_of = |(row, (_, visit)): (&NewRow, &(String, Visit))| match &visit.details {
            Some(Details::At(address)) => Some(address.clone()),
            _ => row.link.clone(),
        };
        let links: Vec<_> = sheet.rows.iter().zip(made).map(link_of).collect();
        let halt = match self.harvest(&stage, sheet, &links, wanted.clone()).await {
            Ok(halt) => halt,
            Err(fault) => {
                outcome.fault = Some(fault);
                None
            }
        };
        let pages = Sheet::of(&stage)?;
        let whys: HashMap<_, _> = stage.failures()?.into_iter().map(|failed| (failed.url, failed.why)).collect();
        let by_link: HashMap<_, _> =
            pages.rows.iter().filter_map(|row| Some((row.link.as_ref()?, &row.cells))).collect();

        let (listed, mut failed) = (sheet.columns.clone(), Vec::new());
        for (row, (link, (_, visit))) in links.into_iter().zip(made).enumerate() {
            let facts: Option<Vec<(String, String)>> = match (&link, &visit.details) {
                (Some(link), _) => by_link
                    .get(link)
                    .map(|&cells| pages.columns.iter().map(|own| own.name.clone()).zip(cells.clone()).collect()),
                (_, Some(Details::Shown(facts))) => {
                    Some(facts.iter().map(|own| (own.name.clone(), own.value.clone())).collect())
                }
                _ => None,
            };
            if facts.is_none() {
                let url = link.as_ref().map_or_else(|| format!("row {}", row + 1), urls::shown);
                let why = whys.get(&url).map_or(if link.is_some() { "not_read" } else { "no_details" }, String::as_str);
                failed.push(Failed { why: why.into(), url });
                outcome.stopped_at = link.filter(|_| failed.len() == 1).or(outcome.stopped_at.take());
            }
            for (name, value) in facts.into_iter().flatten().filter(|(_, value)| !value.is_empty()) {
                let is_named = |own: &String| own.to_lowercase() == name.to_lowercase();
                let place = match wanted.iter().find(|field| is_named(&field.name)) {
                    Some(field) => {
                        sheet.unmatched.retain(|name| *name != field.name);
                        sheet
                            .named(&field.name)
                            .unwrap_or_else(|| sheet.place_of(&column(&field.name, field.kind.unwrap_or_default())))
                    }
                    None if !wanted.is_empty() => continue,
                    None if listed.iter().any(|column| is_named(&column.name)) => {
                        sheet.place_of(&column(&format!("page_{name}"), Kind::Text))
                    }
                    None => sheet.place_of(&column(&name, Kind::Text)),
                };
                sheet.rows[row].cells[place] = value;
            }
        }
        sheet.pages += by_link.len() as u64;
        outcome.lacks("details", failed, halt);
        Ok(())
    }

    /// Reads the pages that the stage lacks, and says why it ended short, if it did.
    async fn harvest(
        &self,
        stage: &Run,
        sheet: &Sheet,
        links: &[Option<Address>],
        fields: Vec<Field>,
    ) -> Result<Option<Why>, Fault> {
        // The pages of an earlier try give up their slots, since the list may have changed since.
        let read = Batch { cursor: Some(serde_json::json!([])), ..stage.everything()? };
        let mut seen: HashSet<Address> = read.rows.iter().filter_map(|row| row.link.clone()).collect();
        stage.replace(read)?;
        let links = links.iter().flatten().filter(|&link| seen.insert(link.clone())).cloned();
        let plan = Plan::of_links(links, sheet.rows.first().map(|row| row.source.clone()));
        if plan.pages.is_empty() {
            return Ok(None);
        }
        let (list, request) = (&self.job.list, Request { page: fields, ..Request::default() });
        let job = harvest::Job {
            plan,
            request,
            browser: list.browser,
            profile: list.profile.clone(),
            lanes: LANES,
            pace: list.pace,
        };
        Ok(job.run(self.app, stage).await?.why())
    }
}

fn column(name: &str, kind: Kind) -> Column {
    Column { key: format!("details:{name}"), name: name.into(), kind }
}
