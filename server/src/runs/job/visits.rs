//! Does what needs a row to be on its page: finds the link to its file, and opens its details where it has no link.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use futures_util::future::BoxFuture;
use listwright_protocol::harvest::Fact;
use listwright_protocol::jobs::{EscapePanel, Panel, ReadControls, ReadPanel, RowControl};
use listwright_protocol::lists::{Column, GuardTab, Kind, ListQuery, Motion, ReadBlocked, ReadList, RowSample};
use listwright_protocol::tabs::Settle;
use listwright_protocol::{Address, Fault, Handle};
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep};

use super::{Job, identity, is_local};
use crate::browsers::Tab;
use crate::runs::list::part::Visitor;
use crate::runs::{Batch, Halt, NewRow, Run};
use crate::urls;

/// How long details may take: on a page that is doing nothing, and on a busy one.
const PATIENCE: Duration = Duration::from_millis(1500);
const PATIENCE_WHILE_BUSY: Duration = Duration::from_secs(15);
/// After this many presses in a row have shown nothing, no more are made.
const MOST_MISSES: u32 = 6;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Visit {
    pub file: Option<Address>,
    pub facts: Option<Vec<Fact>>,
    /// Its details were wanted, and did not come.
    is_wanting: bool,
}

pub struct Visits {
    stage: Run,
    /// By [`identity::exact`].
    made: Mutex<HashMap<String, Visit>>,
    /// The details that were read last, which a dialog may still show when it opens for the next row.
    latest: Mutex<Vec<Fact>>,
    misses: AtomicU32,
    details: bool,
    files_from: Option<String>,
    pace: f64,
}

impl Visits {
    pub fn resume(job: &Job, stage: Run) -> Result<Self, Fault> {
        let mut made = HashMap::new();
        stage.each_stored(|_, row| made.extend(serde_json::from_str::<(String, Visit)>(&row.cells[0]).ok()))?;
        let (details, files_from, pace) =
            (job.details, job.files_from.as_ref().map(|name| name.to_lowercase()), job.list.pace);
        Ok(Self { stage, made: made.into(), latest: Mutex::default(), misses: 0.into(), details, files_from, pace })
    }

    pub fn of(&self, key: &str) -> Visit {
        self.made.lock().unwrap().get(key).cloned().unwrap_or_default()
    }

    pub fn has_gaps(&self) -> bool {
        self.made.lock().unwrap().values().any(|visit| visit.is_wanting)
    }

    async fn visit_all(&self, tab: &Tab, container: Handle, rows: Vec<(Handle, NewRow)>) -> Result<(), Halt> {
        let keys: Vec<_> = rows.iter().map(|(_, row)| identity::exact(row)).collect();
        let is_due = |key: &String| self.made.lock().unwrap().get(key).is_none_or(|visit| visit.is_wanting);
        if !keys.iter().any(is_due) {
            return Ok(());
        }
        let ask = ReadControls { tab_id: tab.id, rows: rows.iter().map(|(handle, _)| *handle).collect() };
        let mut controls = tab.browser.ask(ask.clone()).await?;
        // A side pane may show the first row already, and changes for it only after it has shown another.
        let mut seen = HashSet::new();
        for place in
            (0..rows.len()).filter(|&place| seen.insert(&keys[place])).collect::<Vec<_>>().into_iter().chain([0])
        {
            let (key, (_, row)) = (&keys[place], &rows[place]);
            if !is_due(key) {
                continue;
            }
            let mut visit = Visit { file: self.file_among(&controls[place], row), ..Visit::default() };
            if self.details && row.link.is_none() {
                let opener = controls[place]
                    .iter()
                    .rev()
                    .filter(|control| control.opens > 0)
                    .max_by_key(|control| control.opens);
                if let Some(opener) = opener.filter(|_| self.misses.load(Relaxed) < MOST_MISSES) {
                    visit.facts = match self.open(tab, container, opener.handle, row).await {
                        Err(fault) if is_local(&fault) => None,
                        facts => facts?,
                    };
                    self.misses.store(if visit.facts.is_some() { 0 } else { self.misses.load(Relaxed) + 1 }, Relaxed);
                    controls = tab.browser.ask(ask.clone()).await?;
                }
                visit.is_wanting = visit.facts.is_none();
            }
            let cells = vec![serde_json::json!([key, visit]).to_string()];
            let columns = vec![Column { key: "visit".into(), name: "visit".into(), kind: Kind::Text }];
            self.stage.commit(Batch { columns, rows: vec![NewRow { cells, ..row.clone() }], ..Batch::default() })?;
            self.made.lock().unwrap().insert(key.clone(), visit);
        }
        Ok(())
    }

    fn file_among(&self, controls: &[RowControl], row: &NewRow) -> Option<Address> {
        let links = controls.iter().filter(|control| control.address.is_some());
        if let Some(name) = &self.files_from {
            return links.clone().find(|link| link.label.to_lowercase().contains(name))?.address.clone();
        }
        let best = links.rev().filter(|link| link.file > 0).max_by_key(|link| link.file);
        best.map_or(&row.link, |link| &link.address).clone()
    }

    /// While the details are open, the tab can send nothing that changes data.
    async fn open(
        &self,
        tab: &Tab,
        container: Handle,
        opener: Handle,
        row: &NewRow,
    ) -> Result<Option<Vec<Fact>>, Fault> {
        let (browser, tab_id, frame) = (&tab.browser, tab.id, container.frame);
        let before = browser.ask(ReadPanel { tab_id, container, before: Vec::new() }).await?.texts;
        let read = ReadPanel { tab_id, container, before };
        let press = |control, pace| {
            let motion = Some(Motion::Press { controls: vec![control], pace });
            browser.call(ReadList {
                tab_id,
                query: ListQuery::default(),
                motion,
                quiet_ms: 0,
                limit_ms: 0,
                skip: Vec::new(),
            })
        };
        browser.ask(GuardTab { tab_id, frame, sample: RowSample::default() }).await?;
        let facts = async {
            press(opener, Some(urls::pace(&row.source, self.pace))).await?;
            let (panel, is_own) = self.awaited(tab, &read).await?;
            if let Some(handle) = panel.handle {
                browser.ask(EscapePanel { tab_id, panel: handle }).await?;
                browser.ask(Settle { tab_id, quiet_ms: 30, limit_ms: 600 }).await?;
                if let Some(closer) = browser.ask(read.clone()).await?.closer {
                    press(closer, None).await?;
                    browser.ask(Settle { tab_id, quiet_ms: 30, limit_ms: 600 }).await?;
                }
            }
            Ok(is_own.then_some(panel.facts))
        };
        let facts = facts.await;
        browser.ask(ReadBlocked { tab_id, frame, lift: true }).await?;
        facts
    }

    /// Also says whether the panel has come to show this row's details.
    async fn awaited(&self, tab: &Tab, read: &ReadPanel) -> Result<(Panel, bool), Fault> {
        let (start, mut earlier) = (Instant::now(), Vec::new());
        loop {
            let activity = tab.browser.ask(Settle { tab_id: tab.id, quiet_ms: 40, limit_ms: 400 }).await?;
            let panel = tab.browser.ask(read.clone()).await?;
            let is_new = !panel.facts.is_empty() && panel.facts != *self.latest.lock().unwrap();
            let is_busy = panel.busy || activity.loading || activity.requests > 0;
            let is_still = panel.facts == earlier && (activity.idle() || start.elapsed() > PATIENCE);
            let is_own = is_new && !is_busy && is_still && !panel.trouble;
            let patience = if is_busy || (is_new && !panel.trouble) || activity.timers > 0 {
                PATIENCE_WHILE_BUSY
            } else {
                PATIENCE
            };
            if is_own || start.elapsed() > patience {
                self.latest.lock().unwrap().clone_from(&panel.facts);
                return Ok((panel, is_own));
            }
            earlier = panel.facts;
            sleep(Duration::from_millis(40)).await;
        }
    }
}

impl Visitor for Visits {
    fn visit<'v>(
        &'v self,
        tab: &'v Tab,
        container: Handle,
        rows: Vec<(Handle, NewRow)>,
    ) -> BoxFuture<'v, Result<(), Halt>> {
        Box::pin(self.visit_all(tab, container, rows))
    }
}
