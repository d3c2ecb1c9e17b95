//! The moves that a run makes in its tab.

use std::time::Duration;

use listwright_protocol::lists::{ListQuery, Motion, ReadList, Wall};
use listwright_protocol::tabs::{Hold, HoldSite, Pace, Settle};
use listwright_protocol::{Address, Code, Fault, Handle};
use tokio::time::Instant;

use super::halt::Halt;
use super::sight::Sight;
use crate::browsers::{Claim, Tab};
use crate::urls;

/// Long enough for a redraw that takes two frames, short enough for hundreds of steps.
const QUIET_MS: u32 = 25;
const QUIET_LIMIT_MS: u32 = 250;

pub struct Reader {
    pub claim: Claim,
    /// The tab was opened for this run, so it may be sent anywhere.
    pub is_own: bool,
    pub query: ListQuery,
    pub pages_per_second: f64,
    /// Rows that snapshots leave out.
    pub skip: Vec<Handle>,
    /// Scrolling is what was asked for, and is not to be undone.
    pub stays: bool,
    /// How many pages in a row looked finished and then stayed so while their timers ran out.
    pub calm_pages: i32,
    /// The connection ended during the latest press, which may therefore not have been made.
    pub lost_press: bool,
    /// Whether the tab paints, once that has been asked.
    paints: Option<bool>,
}

impl Reader {
    pub fn new(claim: Claim, is_own: bool, query: ListQuery, pages_per_second: f64) -> Self {
        Self {
            claim,
            is_own,
            query,
            pages_per_second,
            skip: Vec::new(),
            stays: false,
            calm_pages: 0,
            lost_press: false,
            paints: None,
        }
    }

    pub fn tab(&self) -> &Tab {
        &self.claim.tab
    }

    pub fn pace(&self, address: &Address) -> Pace {
        urls::pace(address, self.pages_per_second)
    }

    /// From now on only this sight's list is read.
    pub fn lock(&mut self, sight: &Sight) {
        if let Some(list) = &sight.list {
            self.query.recipe = Some(list.recipe.clone());
        }
    }

    pub async fn look(&self) -> Result<Sight, Fault> {
        self.read(None).await
    }

    pub async fn scroll(&self, from: &Sight, top: Option<i32>, left: Option<i32>) -> Result<Sight, Fault> {
        let Some(list) = &from.list else { return self.look().await };
        let row = from.lines.last().map_or(list.container, |line| line.handle);
        match self.read(Some(Motion::Scroll { row, container: list.container, top, left, stay: self.stays })).await {
            Err(fault) if fault.code == Code::StaleRef || fault.code == Code::Navigating => self.look().await,
            outcome => outcome,
        }
    }

    /// `stale_ref` means that nothing was pressed. A press whose reply was lost is never sent again.
    pub async fn press(&mut self, controls: Vec<Handle>, pace: Option<Pace>) -> Result<Sight, Fault> {
        let outcome = self.read(Some(Motion::Press { controls, pace })).await;
        self.lost_press = outcome.as_ref().is_err_and(|fault| fault.code == Code::Disconnected);
        if self.lost_press { self.look().await } else { outcome }
    }

    async fn read(&self, motion: Option<Motion>) -> Result<Sight, Fault> {
        let Tab { browser, id } = self.tab();
        let is_press = matches!(motion, Some(Motion::Press { .. }));
        let (query, skip) = (self.query.clone(), self.skip.clone());
        let call = ReadList { tab_id: *id, query, motion, quiet_ms: QUIET_MS, limit_ms: QUIET_LIMIT_MS, skip };
        Ok(if is_press { browser.call(call).await? } else { browser.ask(call).await? }.into())
    }

    /// Looks once the page is idle and has been quiet for `quiet_ms`, or when `limit_ms` have passed.
    pub async fn look_when_idle(&self, quiet_ms: u32, limit_ms: u32) -> Result<Sight, Fault> {
        self.pause(quiet_ms, limit_ms).await?;
        self.look().await
    }

    pub async fn pause(&self, quiet_ms: u32, limit_ms: u32) -> Result<(), Fault> {
        let least = Instant::now() + Duration::from_millis(20);
        self.tab().browser.ask(Settle { tab_id: self.tab().id, quiet_ms, limit_ms }).await?;
        tokio::time::sleep_until(least).await;
        Ok(())
    }

    /// Whether the tab paints, which is brought about if it can be. A refusal holds for the whole run.
    pub async fn paints(&mut self) -> Result<bool, Fault> {
        match self.paints {
            Some(paints) => Ok(paints),
            None => self.still_paints().await,
        }
    }

    /// Asks again, since the person may have hidden the tab or cancelled the debugger.
    pub async fn still_paints(&mut self) -> Result<bool, Fault> {
        let paints = self.paints != Some(false) && self.claim.paint().await?;
        Ok(*self.paints.insert(paints))
    }

    pub fn knows_if_it_paints(&self) -> bool {
        self.paints.is_some()
    }

    /// Stops every lane that reads this site.
    pub fn halt_at(&self, wall: Wall, address: &Address) -> Halt {
        self.tab().browser.tell(HoldSite { site: urls::site(address), hold: Hold::Wall(wall) });
        Halt::wall(wall)
    }
}
