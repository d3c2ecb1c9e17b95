//! The job's one table. Each input has a slot, which is replaced together with what is remembered of the input.

use std::collections::{BTreeMap, HashMap, VecDeque};

use listwright_protocol::lists::Column;
use listwright_protocol::{Address, Fault};
use serde::{Deserialize, Serialize};

use super::files::FILE;
use super::sheet::Sheet;
use super::{Job, Outcome, doubt, lists};
use crate::runs::verdict::{self, End, Evidence};
use crate::runs::{Batch, Doubt, Failed, NewRow, Run, Runs, Verdict, Why};
use crate::store::{InputCounts, Record, StoredColumn};

const DONE: char = 'd';
const EMPTY: char = 'e';
const FAILED: char = 'f';
const UNTRIED: char = '-';

#[derive(Default, Serialize, Deserialize)]
struct Progress {
    /// A letter for each input.
    states: String,
    /// The pages and duplicates that have been counted for inputs that are not whole.
    counted: HashMap<usize, (u64, u64)>,
    /// How many rows the table has of those inputs.
    #[serde(default)]
    held: HashMap<usize, usize>,
    /// By origin and key, the name of a list's column.
    names: HashMap<String, String>,
}

/// The name that a list gave its column, which the table may have had to change.
pub fn listed_name(column: &StoredColumn) -> &str {
    column.key.strip_prefix("list:").unwrap_or(&column.name)
}

/// By its name in a job's result, the key that each of the lists' columns has on its page.
pub fn list_keys(runs: &Runs, record: &Record) -> Result<HashMap<String, String>, Fault> {
    let names = runs.store()?.cursor::<Progress>(record)?.unwrap_or_default().names;
    Ok(names.into_iter().filter_map(|(key, name)| Some((name, key.split_once(' ')?.1.to_owned()))).collect())
}

pub struct Table<'j> {
    job: &'j Job,
    run: &'j Run,
    progress: Progress,
    verdicts: BTreeMap<usize, Verdict>,
}

impl<'j> Table<'j> {
    pub fn resume(job: &'j Job, run: &'j Run) -> Self {
        let fresh = || Progress { states: UNTRIED.to_string().repeat(job.inputs.all.len()), ..Progress::default() };
        let typed = job.list.query.given_kinds();
        run.note(|facts| {
            (facts.browser, facts.profile) = (Some(job.list.browser.name().into()), Some(job.list.profile.clone()));
            (facts.source_complete, facts.waiting_for) = (Some(!job.inputs.is_partial), None);
            facts.typed =
                typed.flat_map(|(name, _)| ["list", "details"].map(|stage| format!("{stage}:{name}"))).collect();
            facts.jobs.extend(job.saved.iter().map(|(file, _)| file.clone()));
        });
        Self { job, run, progress: run.cursor().unwrap_or_else(fresh), verdicts: BTreeMap::new() }
    }

    /// Those never tried come first, so that inputs which keep failing cannot hold up the rest.
    pub fn left(&self) -> VecDeque<usize> {
        [UNTRIED, FAILED]
            .into_iter()
            .flat_map(|state| self.progress.states.match_indices(state))
            .map(|(place, _)| place)
            .collect()
    }

    pub fn first_done(&self) -> Option<usize> {
        self.progress.states.find(DONE)
    }

    /// How many rows it has of an input that is not whole.
    pub fn held(&self, place: usize) -> usize {
        self.progress.held.get(&place).copied().unwrap_or(0)
    }

    /// Gives a list's columns the names that they have in the table, by which the lists are joined.
    pub fn name_columns(&mut self, start: &Address, sheet: &mut Sheet) -> Result<(), Doubt> {
        let key = |column: &Column| format!("{} {}", lists::origin(start), column.key);
        let names = &mut self.progress.names;
        if let Some((_, saved)) = self.job.saved.as_ref().filter(|_| names.is_empty() && !sheet.rows.is_empty()) {
            let note = saved.find_in(sheet)?;
            self.run.note(|facts| facts.note = note);
        }
        for column in sheet.columns.iter_mut().filter(|_| !sheet.rows.is_empty()) {
            column.name = names.entry(key(column)).or_insert(column.name.clone()).clone();
            column.key = format!("list:{}", column.name);
        }
        Ok(())
    }

    /// Unless it `is_final`, the input stays to be done whatever its verdict.
    pub fn publish(&mut self, place: usize, outcome: &Outcome, is_final: bool) -> Result<(), Fault> {
        let (Outcome { sheet, verdict, .. }, inputs) = (outcome, &self.job.inputs);
        let (input, short) = (&inputs.all[place], verdict.outcome().err());
        let state = match &short {
            _ if !is_final => UNTRIED,
            Some((Why::Stopped, _)) => UNTRIED,
            Some(_) => FAILED,
            None if sheet.rows.is_empty() => EMPTY,
            None => DONE,
        };
        self.progress.states.replace_range(place..=place, &state.to_string());
        let (pages, duplicates) = self.progress.counted.remove(&place).unwrap_or_default();
        if matches!(state, UNTRIED | FAILED) && sheet.pages.max(pages) > 0 {
            self.progress.counted.insert(place, (sheet.pages.max(pages), sheet.duplicates.max(duplicates)));
        }
        // A try that has got less far than the last takes nothing away.
        let held = self.progress.held.remove(&place).unwrap_or(0);
        let keeps_rows = short.is_some() && sheet.rows.len() < held;
        if matches!(state, UNTRIED | FAILED) {
            self.progress.held.insert(place, if keeps_rows { held } else { sheet.rows.len() });
        }
        let mut failed = outcome.failed.clone();
        if inputs.are_many() {
            let whys = failed.iter().map(|row| format!("{} ({})", row.why, row.url));
            let own = short.filter(|_| state == FAILED && outcome.failed.is_empty());
            let own = own.map(|(why, message)| {
                format!("{}: {message:.110}", serde_json::json!(why).as_str().unwrap_or_default())
            });
            failed = whys.chain(own).map(|why| Failed { url: input.label.clone(), why }).collect();
        }
        let count = |state| self.progress.states.matches(state).count() as u64;
        let counts = InputCounts { done: count(DONE), empty: count(EMPTY), failed: count(FAILED) };
        // A field that an earlier input had is not unmatched.
        let filled = if sheet.unmatched.is_empty() { Vec::new() } else { self.run.record().columns };
        self.run.note(|facts| {
            facts.inputs = inputs.are_many().then_some(counts);
            facts.stated = sheet.stated.filter(|_| !inputs.are_many() && self.job.since.is_none());
            if !sheet.rows.is_empty() {
                let is_missing = |name: &&String| !filled.iter().any(|column| column.name == **name);
                facts.unmatched = sheet.unmatched.iter().filter(is_missing).cloned().collect();
                facts.note_language(sheet.language.as_deref());
            }
        });
        let row = |row: &NewRow| NewRow { cells: [&input.cells[..], &row.cells].concat(), ..row.clone() };
        let batch = Batch {
            columns: if sheet.rows.is_empty() { Vec::new() } else { self.columns(sheet) },
            rows: sheet.rows.iter().map(row).collect(),
            pages: sheet.pages.saturating_sub(pages),
            duplicates: sheet.duplicates.saturating_sub(duplicates),
            cursor: serde_json::to_value(&self.progress).ok(),
            failed,
        };
        self.verdicts.insert(place, verdict.clone());
        if keeps_rows {
            return self.run.commit_at(place as u64 + 1, Batch { columns: Vec::new(), rows: Vec::new(), ..batch });
        }
        self.run.refill(place as u64 + 1, batch)
    }

    /// The input's columns, then the list's. Where names clash, the later keeps its own.
    fn columns(&self, sheet: &Sheet) -> Vec<Column> {
        let is_file = |column: &Column| self.job.files.is_some() && column.name.eq_ignore_ascii_case(FILE);
        let renamed = |column: &Column, prefix: &str, clashes: bool| Column {
            name: format!("{}{}", if clashes { prefix } else { "" }, column.name),
            ..column.clone()
        };
        let kept = self.job.inputs.columns.iter();
        let kept = kept.map(|own| renamed(own, "parent_", sheet.named(&own.name).is_some() || is_file(own)));
        kept.chain(sheet.columns.iter().map(|own| renamed(own, "page_", is_file(own) && own.key != FILE))).collect()
    }

    pub fn verdict(&self) -> Result<Verdict, Fault> {
        if self.job.details {
            self.run.infer_kinds()?;
        }
        let (left, all) = (self.left().len(), self.job.inputs.all.len());
        let shorts = self.verdicts.values().filter_map(|verdict| verdict.outcome().err());
        let gravest = shorts.min_by_key(|(why, _)| !matches!(why, Why::Login | Why::Challenge));
        let end = match (gravest, self.verdicts.get(&0)) {
            _ if left > 0 && self.run.stop.is_cancelled() => Err(Doubt::Stopped),
            (_, Some(only)) if !self.job.inputs.are_many() => return Ok(only.clone()),
            _ if left == 0 => Ok(End::AllGiven),
            (Some((why, message)), _) => Err(doubt(why, format!("{left} of {all} inputs are incomplete. {message}"))),
            (None, _) => Err(Doubt::Stopped),
        };
        Ok(verdict::decide(&Evidence::of(end)))
    }
}
