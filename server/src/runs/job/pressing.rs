//! Presses a row's control for its details or its file. Meanwhile the tab can send nothing that changes data.

use std::time::Duration;

use listwright_protocol::harvest::Fact;
use listwright_protocol::jobs::{EscapePanel, GoBack, Panel, ReadPanel, ReadSequel, RowControl, Sequel, WatchPress};
use listwright_protocol::lists::{GuardTab, ListQuery, Motion, ReadBlocked, ReadList, RowSample};
use listwright_protocol::tabs::{Pace, Settle};
use listwright_protocol::{Address, Fault, Handle};
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep};

use super::drafts::{Caught, Drafts};
use crate::browsers::Tab;
use crate::runs::{Failure, Halt};

/// How long an answer may take: on a page that is doing nothing, on a busy one, and where a file is being fetched.
const PATIENCE: Duration = Duration::from_millis(1500);
const PATIENCE_WHILE_BUSY: Duration = Duration::from_secs(15);
/// The guard ends by itself after a minute.
const PATIENCE_FOR_A_FILE: Duration = Duration::from_secs(50);

#[derive(Clone, Serialize, Deserialize)]
pub enum Details {
    Shown(Vec<Fact>),
    /// The page of a popup, or one that a script would have gone to.
    At(Address),
}

#[derive(Clone, Serialize, Deserialize)]
pub enum File {
    At(Address),
    Caught(Caught),
}

pub struct Press<'p> {
    pub tab: &'p Tab,
    pub container: Handle,
    pub control: &'p RowControl,
    pub pace: Pace,
}

/// One look at what the press has led to.
struct Glance {
    sequel: Sequel,
    is_busy: bool,
    is_idle: bool,
}

impl Press<'_> {
    /// `latest` holds the details that were shown last, which a dialog may still show when it opens for this row.
    pub async fn details(&self, latest: &mut Vec<Fact>) -> Result<Details, Halt> {
        let (browser, tab_id, container) = (&self.tab.browser, self.tab.id, self.container);
        let before = browser.ask(ReadPanel { tab_id, container, before: Vec::new() }).await?.texts;
        let read = ReadPanel { tab_id, container, before };
        let details = async {
            let (panel, details) = self.awaited(&read, latest).await?;
            if let Some(handle) = panel.handle.filter(|_| !panel.lacks_list) {
                *latest = panel.facts;
                browser.ask(EscapePanel { tab_id, panel: handle }).await?;
                self.settle().await?;
                if let Some(closer) = browser.ask(read.clone()).await?.closer {
                    self.press(closer, None).await?;
                    self.settle().await?;
                }
            }
            Ok(details.ok_or(Failure::NoMatch)?)
        };
        self.watched(false, details).await
    }

    pub async fn file(&self, drafts: &Drafts) -> Result<File, Halt> {
        let file = async {
            let start = Instant::now();
            loop {
                let Glance { sequel, is_busy, is_idle } = self.glance().await?;
                if let Some(head) = sequel.file {
                    return Ok(File::Caught(drafts.set_aside(&self.tab.browser, &head).await?));
                } else if let Some(address) = sequel.address {
                    return Ok(File::At(address));
                } else if start.elapsed() > if is_busy || !is_idle { PATIENCE_FOR_A_FILE } else { PATIENCE } {
                    return Err(Failure::NotAFile.into());
                }
                sleep(Duration::from_millis(40)).await;
            }
        };
        self.watched(true, file).await
    }

    async fn watched<T>(&self, wants_file: bool, sequel: impl Future<Output = Result<T, Halt>>) -> Result<T, Halt> {
        let (browser, tab_id, frame) = (&self.tab.browser, self.tab.id, self.container.frame);
        browser.ask(GuardTab { tab_id, frame, sample: RowSample::default() }).await?;
        let outcome = async {
            browser.ask(WatchPress { tab_id, frame, wants_file }).await?;
            self.press(self.control.handle, Some(self.pace.clone())).await?;
            sequel.await
        };
        let outcome = outcome.await;
        browser.ask(ReadBlocked { tab_id, frame, lift: true }).await?;
        outcome
    }

    async fn press(&self, control: Handle, pace: Option<Pace>) -> Result<(), Fault> {
        let (tab_id, motion) = (self.tab.id, Some(Motion::Press { controls: vec![control], pace }));
        let call = ReadList {
            tab_id,
            query: ListQuery::default(),
            motion,
            quiet_ms: 0,
            limit_ms: 0,
            skip: Vec::new(),
            may_trim: false,
        };
        self.tab.browser.call(call).await.map(drop)
    }

    async fn settle(&self) -> Result<(), Fault> {
        self.tab.browser.ask(Settle { tab_id: self.tab.id, quiet_ms: 30, limit_ms: 600 }).await.map(drop)
    }

    async fn glance(&self) -> Result<Glance, Fault> {
        let (browser, tab_id) = (&self.tab.browser, self.tab.id);
        let activity = browser.ask(Settle { tab_id, quiet_ms: 40, limit_ms: 400 }).await?;
        let sequel = ReadSequel { tab_id, frame: self.container.frame, is_vouched: self.control.is_vouched };
        let sequel = browser.ask(sequel).await?;
        let is_busy = sequel.sending || activity.loading || activity.requests > 0;
        Ok(Glance { sequel, is_busy, is_idle: activity.timers == 0 && !is_busy })
    }

    async fn awaited(&self, read: &ReadPanel, latest: &[Fact]) -> Result<(Panel, Option<Details>), Fault> {
        let (start, mut earlier, mut has_failed) = (Instant::now(), Vec::new(), false);
        loop {
            let Glance { sequel, is_busy, is_idle } = self.glance().await?;
            let panel = self.tab.browser.ask(read.clone()).await?;
            if panel.lacks_list && sequel.route.is_some() {
                self.tab.browser.call(GoBack { tab_id: self.tab.id, frame: self.container.frame }).await?;
                self.settle().await?;
                return Ok((panel, sequel.route.map(Details::At)));
            } else if let Some(address) = sequel.address {
                return Ok((panel, Some(Details::At(address))));
            }
            has_failed |= sequel.failed;
            // A dialog whose request has failed may show this row's title over the last row's values.
            let is_stale =
                panel.facts.len() <= 1 || panel.facts.iter().filter(|own| !latest.contains(own)).count() <= 1;
            let is_wrong = panel.trouble || panel.lacks_list || (has_failed && is_stale);
            let is_new = !panel.facts.is_empty() && panel.facts != latest && !is_wrong;
            let is_still = panel.facts == earlier && (is_idle || start.elapsed() > PATIENCE);
            let is_own = is_new && !is_busy && !panel.busy && is_still;
            let patience = if !is_idle || panel.busy || is_new { PATIENCE_WHILE_BUSY } else { PATIENCE };
            if is_own || start.elapsed() > patience {
                let details = is_own.then(|| Details::Shown(panel.facts.clone()));
                return Ok((panel, details));
            }
            earlier = panel.facts;
            sleep(Duration::from_millis(40)).await;
        }
    }
}
