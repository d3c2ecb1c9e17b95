//! Does what needs a row to be on its page: finds its file, and opens its details where it has no link.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use futures_util::future::BoxFuture;
use listwright_protocol::Fault;
use listwright_protocol::harvest::Fact;
use listwright_protocol::jobs::{ReadControls, RowControl};
use listwright_protocol::lists::{Column, Kind};
use serde::{Deserialize, Serialize};

use super::drafts::Drafts;
use super::pressing::{Details, File, Press};
use super::since::Sieve;
use super::work::Work;
use super::{Job, identity, is_local};
use crate::browsers::Tab;
use crate::runs::list::part::{Shown, Visitor};
use crate::runs::{Batch, Halt, NewRow, Run};
use crate::urls;

/// After this many presses in a row have brought nothing, no more are made.
const MOST_MISSES: u32 = 6;
/// A side pane may show the first row already, and changes for it only after it has shown another.
const MOST_TRIES: u8 = 2;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Visit {
    pub file: Option<File>,
    pub details: Option<Details>,
    /// Another control leads just as surely to another file.
    #[serde(default)]
    pub has_other_file: bool,
    /// Something was wanted of it, and did not come.
    is_wanting: bool,
}

pub struct Visits {
    /// Absent where no row needs a visit.
    stage: Option<Run>,
    /// By [`identity::keys`].
    made: Mutex<HashMap<String, Visit>>,
    progress: tokio::sync::Mutex<Progress>,
    drafts: Arc<Drafts>,
    wants_details: bool,
    wants_files: bool,
    files_from: Option<String>,
    pace: f64,
}

#[derive(Default)]
struct Progress {
    tries: HashMap<String, u8>,
    latest: Vec<Fact>,
    /// For details, and for files.
    misses: [u32; 2],
    /// Rows that are not new are left alone.
    sieve: Option<Sieve>,
}

impl Visits {
    pub fn resume(
        job: &Job,
        work: &Work,
        place: usize,
        sieve: Option<Sieve>,
        drafts: Arc<Drafts>,
    ) -> Result<Self, Fault> {
        let mut made = HashMap::new();
        let stage = (job.details || job.files.is_some()).then(|| work.stage(place, "visits")).transpose()?;
        if let Some(stage) = &stage {
            stage.each_stored(|_, row| made.extend(serde_json::from_str::<(String, Visit)>(&row.cells[0]).ok()))?;
        }
        Ok(Self {
            stage,
            made: made.into(),
            progress: Progress { sieve, ..Progress::default() }.into(),
            drafts,
            wants_details: job.details,
            wants_files: job.files.is_some(),
            files_from: job.files_from.as_ref().map(|name| name.to_lowercase()),
            pace: job.list.pace,
        })
    }

    /// Each row's key and visit. Equal rows are told apart by their order, which needs them to have been shown together.
    pub fn of(&self, rows: &[NewRow]) -> Vec<(String, Visit)> {
        let (made, keys) = (self.made.lock().unwrap(), identity::keys(rows));
        let lasts: HashMap<_, _> = keys.iter().map(|key| (identity::first_key(key), key)).collect();
        let visit = |(key, row): (&String, &NewRow)| {
            let first = identity::first_key(key);
            let is_in_row = |visit: &&Visit| {
                matches!(&visit.file, Some(File::At(address))
                    if row.link.as_ref() == Some(address) || row.cells.iter().any(|cell| cell == address.expose()))
            };
            let visit = match made.contains_key(lasts[first]) {
                true => made.get(key).cloned(),
                false => made.get(first).filter(is_in_row).map(|own| Visit { details: None, ..own.clone() }),
            };
            (key.clone(), visit.unwrap_or_default())
        };
        keys.iter().zip(rows).map(visit).collect()
    }

    pub fn has_gaps(&self) -> bool {
        self.made.lock().unwrap().values().any(|visit| visit.is_wanting)
    }

    /// Has a resume look for the row's file again, since its address may have expired.
    pub fn forget_file(&self, key: &str, row: &NewRow) -> Result<(), Fault> {
        let visit = self.made.lock().unwrap().get(key).cloned().unwrap_or_default();
        self.keep(key, row, Visit { file: None, is_wanting: true, ..visit })
    }

    fn keep(&self, key: &str, row: &NewRow, visit: Visit) -> Result<(), Fault> {
        let cells = vec![serde_json::json!([key, visit]).to_string()];
        let columns = vec![Column { key: "visit".into(), name: "visit".into(), kind: Kind::Text }];
        let batch = Batch { columns, rows: vec![NewRow { cells, ..row.clone() }], ..Batch::default() };
        self.stage.as_ref().map(|stage| stage.commit(batch)).transpose()?;
        self.made.lock().unwrap().insert(key.into(), visit);
        Ok(())
    }

    async fn visit_all(&self, tab: &Tab, shown: Shown) -> Result<bool, Halt> {
        let (progress, keys) = (&mut *self.progress.lock().await, identity::keys(&shown.rows));
        let is_old = progress.sieve.as_mut().map(|sieve| sieve.knows(&shown.columns, &shown.rows)).unwrap_or_default();
        let is_new =
            |place: usize| is_old.get(place) != Some(&true) || identity::first_key(&keys[place]) != keys[place];
        let ask = ReadControls { tab_id: tab.id, rows: shown.handles.clone() };
        let mut controls: Option<Vec<Vec<RowControl>>> = None;
        let mut has_pressed = false;
        for (round, place) in (1..=MOST_TRIES).flat_map(|round| (0..keys.len()).map(move |place| (round, place))) {
            let (key, row) = (&keys[place], &shown.rows[place]);
            let earlier = self.made.lock().unwrap().get(key).cloned();
            let is_tried = progress.tries.get(key).is_some_and(|tries| *tries >= round);
            if is_tried || !is_new(place) || earlier.as_ref().is_some_and(|visit| !visit.is_wanting) {
                continue;
            }
            progress.tries.insert(key.clone(), round);
            let mut visit = Visit { is_wanting: false, ..earlier.unwrap_or_default() };
            for is_for_file in [true, false] {
                let is_due = match is_for_file {
                    true => self.wants_files && visit.file.is_none(),
                    false => self.wants_details && visit.details.is_none() && row.link.is_none(),
                };
                if !is_due {
                    continue;
                }
                let all = match controls.take() {
                    Some(all) => all,
                    None => tab.browser.ask(ask.clone()).await?,
                };
                if has_pressed && all.iter().all(Vec::is_empty) {
                    progress.tries.insert(key.clone(), round - 1);
                    self.keep(key, row, Visit { is_wanting: true, ..visit })?;
                    return Ok(true);
                }
                let control = if is_for_file { self.file_control(&all[place]) } else { opener(&all[place]) };
                let is_rival = |other: &RowControl| {
                    control.is_some_and(|own| own.file == other.file && own.address != other.address)
                };
                visit.has_other_file |= is_for_file && self.files_from.is_none() && all[place].iter().any(is_rival);
                let misses = &mut progress.misses[usize::from(is_for_file)];
                let Some(control) = control.filter(|own| own.address.is_none() && *misses < MOST_MISSES) else {
                    if is_for_file && control.is_none_or(|own| own.address.is_some()) {
                        let own_link = row.link.as_ref().filter(|_| self.files_from.is_none());
                        visit.file = control.map_or(own_link, |own| own.address.as_ref()).cloned().map(File::At);
                    } else {
                        visit.is_wanting = true;
                    }
                    controls = Some(all);
                    continue;
                };
                let press =
                    Press { tab, container: shown.container, control, pace: urls::pace(&row.source, self.pace) };
                let outcome = match is_for_file {
                    true => press.file(&self.drafts).await.map(|file| visit.file = Some(file)),
                    false => press.details(&mut progress.latest).await.map(|details| visit.details = Some(details)),
                };
                (has_pressed, *misses) = (true, if outcome.is_ok() { 0 } else { *misses + 1 });
                match outcome {
                    Err(Halt::Fault(fault)) if !is_local(&fault) => return Err(fault.into()),
                    Err(halt) if halt.failure().is_some_and(|failure| failure.wall().is_some()) => return Err(halt),
                    outcome => visit.is_wanting |= outcome.is_err(),
                }
            }
            self.keep(key, row, visit)?;
        }
        // The reading goes on only once the list is back.
        Ok(has_pressed && tab.browser.ask(ask).await?.iter().all(Vec::is_empty))
    }

    /// A link is better than a button that says as much.
    fn file_control<'c>(&self, controls: &'c [RowControl]) -> Option<&'c RowControl> {
        let is_meant = |control: &&RowControl| match &self.files_from {
            Some(name) => control.label.to_lowercase().contains(name),
            None => control.file > 0,
        };
        controls.iter().rev().filter(is_meant).max_by_key(|control| (control.file, control.address.is_some()))
    }
}

fn opener(controls: &[RowControl]) -> Option<&RowControl> {
    controls.iter().rev().filter(|control| control.opens > 0).max_by_key(|control| control.opens)
}

impl Visitor for Visits {
    fn visit<'v>(&'v self, tab: &'v Tab, shown: Shown) -> BoxFuture<'v, Result<bool, Halt>> {
        Box::pin(self.visit_all(tab, shown))
    }
}
