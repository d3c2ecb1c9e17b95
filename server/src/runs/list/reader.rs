//! The moves that a run makes in its tab.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use listwright_protocol::lists::{FindLoads, ListQuery, Motion, PagerKind, ReadList, RowSample, Stretch, Wall};
use listwright_protocol::tabs::{Pace, Settle};
use listwright_protocol::{Address, Code, Fault, Handle};
use tokio::time::Instant;

use super::page::Page;
use super::row::{self, Row};
use crate::browsers::{Browser, Tab};
use crate::runs::Halt;
use crate::runs::loader::{self, WorkingTab};
use crate::urls;

/// Long enough for a redraw that takes two frames, short enough for hundreds of steps.
const QUIET_MS: u32 = 25;
const QUIET_LIMIT_MS: u32 = 250;
/// More rows than a feed loads to fill its window.
const MOST_SELF_LOADED: usize = 200;

#[derive(Clone)]
pub struct Reader {
    pub tab: Arc<WorkingTab>,
    pub query: ListQuery,
    pub pages_per_second: f64,
    /// Rows that snapshots leave out.
    pub skip: Vec<Handle>,
    /// Scrolling is what was asked for, and is not to be undone.
    pub stays: bool,
    /// The label of a lead that has brought rows, and so serves as the pager, with what pressing it does.
    pub proved: Option<(String, PagerKind)>,
    /// The connection ended during the latest press, which may therefore not have been made.
    pub lost_press: Arc<AtomicBool>,
    pub visitor: Option<Arc<dyn super::part::Visitor>>,
    /// Later pages may be fetched before they are due.
    pub looks_ahead: bool,
    /// The most rows that a look has had whose loads were asked for.
    pub most_parted: Arc<AtomicUsize>,
}

impl Reader {
    pub fn new(tab: Arc<WorkingTab>, query: ListQuery, pages_per_second: f64) -> Self {
        Self {
            tab,
            query,
            pages_per_second,
            skip: Vec::new(),
            stays: false,
            proved: None,
            lost_press: Arc::default(),
            visitor: None,
            looks_ahead: true,
            most_parted: Arc::default(),
        }
    }

    pub fn browser(&self) -> &Browser {
        &self.tab.tab().browser
    }

    pub fn tab_id(&self) -> i64 {
        self.tab.tab().id
    }

    pub fn pace(&self, address: &Address) -> Pace {
        urls::pace(address, self.pages_per_second)
    }

    /// From now on only this page's list is read.
    pub fn lock(&mut self, page: &Page) {
        if let Some(list) = &page.list {
            self.query.recipe = Some(list.recipe.clone());
        }
    }

    pub async fn look(&self) -> Result<Page, Fault> {
        self.read(None).await
    }

    pub async fn scroll(&self, from: &Page, top: Option<i32>, left: Option<i32>) -> Result<Page, Fault> {
        self.scroll_stretched(from, top, left, None).await
    }

    pub async fn scroll_stretched(
        &self,
        from: &Page,
        top: Option<i32>,
        left: Option<i32>,
        stretch: Option<Stretch>,
    ) -> Result<Page, Fault> {
        let Some(list) = &from.list else { return self.look().await };
        let row = from.rows.last().map_or(list.container, |row| row.handle);
        match self
            .read(Some(Motion::Scroll { row, container: list.container, top, left, stay: self.stays, stretch }))
            .await
        {
            Err(fault) if fault.code == Code::StaleRef || fault.code == Code::Navigating => self.look().await,
            outcome => outcome,
        }
    }

    /// `stale_ref` means that nothing was pressed. A press whose reply was lost is never sent again.
    pub async fn press(&self, controls: Vec<Handle>, pace: Option<Pace>) -> Result<Page, Fault> {
        let outcome = self.read(Some(Motion::Press { controls, pace })).await;
        self.lost_press.store(outcome.as_ref().is_err_and(|fault| fault.code == Code::Disconnected), Relaxed);
        if self.has_lost_press() { self.look().await } else { outcome }
    }

    pub fn has_lost_press(&self) -> bool {
        self.lost_press.load(Relaxed)
    }

    async fn read(&self, motion: Option<Motion>) -> Result<Page, Fault> {
        let Tab { browser, id } = self.tab.tab();
        let (is_press, is_still) = (matches!(motion, Some(Motion::Press { .. })), motion.is_none());
        let (query, skip, may_trim) = (self.query.clone(), self.skip.clone(), self.tab.is_own);
        let call =
            ReadList { tab_id: *id, query, motion, quiet_ms: QUIET_MS, limit_ms: QUIET_LIMIT_MS, skip, may_trim };
        let mut page = if is_press { browser.call(call).await? } else { browser.ask(call).await? }.into();
        self.promote(&mut page);
        self.part_loads(&mut page, is_still).await;
        Ok(page)
    }

    /// A feed loads by itself until it fills the window, so one look can hold several loads. That matters only where
    /// rows are equal. A virtual list is not asked about at each step: its looks do not grow.
    async fn part_loads(&self, page: &mut Page, is_still: bool) {
        let count = page.rows.len();
        if !page.activity.lazy || count > MOST_SELF_LOADED {
            return;
        }
        for place in row::steps_back(&page.rows) {
            Arc::make_mut(&mut page.rows)[place].begins_load = true;
        }
        let counter = row::counter(&page.rows);
        let has_equals = page.rows.iter().map(|row| row.print_without(counter)).collect::<HashSet<_>>().len() < count;
        let is_unscrolled = is_still && page.pane.down.at == 0;
        if !has_equals || (self.most_parted.fetch_max(count, Relaxed) >= count && !is_unscrolled) {
            return;
        }
        let cells = |row: &Row| {
            row.cells.iter().filter(|(column, _)| Some(*column) != counter).map(|(_, text)| text.clone()).collect()
        };
        let sample = RowSample { cells: page.rows.iter().map(cells).collect(), rows: count as u64 };
        let call = FindLoads { tab_id: self.tab_id(), frame: page.frame(), sample };
        // With no answer, all the rows stay, as the page shows them.
        for place in self.browser().ask(call).await.unwrap_or_default() {
            Arc::make_mut(&mut page.rows).get_mut(place as usize).into_iter().for_each(|row| row.begins_load = true);
        }
    }

    /// Makes the proved lead the page's next control, where it has none.
    pub fn promote(&self, page: &mut Page) {
        let pager = &mut page.reading.pager;
        if let Some((label, kind)) = self.proved.as_ref().filter(|_| pager.next.is_none()) {
            let place = pager.leads.iter().position(|lead| lead.label == *label);
            (pager.kind, pager.next) = (*kind, place.map(|place| pager.leads.remove(place).control));
        }
    }

    /// Looks once the page is idle and has been quiet for `quiet_ms`, or when `limit_ms` have passed.
    pub async fn look_when_idle(&self, quiet_ms: u32, limit_ms: u32) -> Result<Page, Fault> {
        self.pause(quiet_ms, limit_ms).await?;
        self.look().await
    }

    pub async fn pause(&self, quiet_ms: u32, limit_ms: u32) -> Result<(), Fault> {
        let least = Instant::now() + Duration::from_millis(20);
        self.browser().ask(Settle { tab_id: self.tab_id(), quiet_ms, limit_ms }).await?;
        tokio::time::sleep_until(least).await;
        Ok(())
    }

    pub fn halt_at(&self, wall: Wall, address: &Address) -> Halt {
        loader::halt_at(self.browser(), wall, address)
    }
}
