//! Detail pages, as the loader reads them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use listwright_protocol::harvest::{Findings, ReadRecord, Rendering};
use listwright_protocol::tabs::{Activity, Arrival, Pace};
use listwright_protocol::{Address, Code, Fault};
use tokio::time::Instant;

use super::fetching::Proofs;
use super::head_start::HeadStart;
use super::recipe::{Recipe, Sheet};
use super::{Job, proof};
use crate::browsers::{Browser, Tab};
use crate::runs::loader::{Content, Extract, Fence, Glance, Loader, Readiness, Sample, WorkingTab, fetchable_origin};
use crate::runs::{Failure, Halt, hash};

/// Earning the fast path costs a request and keeps a tab open.
const FEWEST_TO_FETCH: usize = 4;
const MOST_FETCHED_ORIGINS: usize = 4;
/// After this many, the request that keeps failing is taken to be for something else than the fields.
const MOST_FUTILE_REREADS: usize = 2;
const REREAD_AFTER: Duration = Duration::from_secs(1);

/// What one page gave.
pub struct Detail {
    pub sheet: Sheet,
    pub arrival: Arrival,
    pub findings: Findings,
    /// The page can run scripts.
    is_scripted: bool,
    /// What went wrong while a tab waited for it.
    mishap: Option<Failure>,
    /// A request for data failed, so a filled field may be a placeholder.
    was_refused: bool,
}

impl Detail {
    pub fn print(&self) -> u64 {
        hash((self.sheet.columns.iter().map(|column| &column.key).collect::<Vec<_>>(), &self.sheet.rows))
    }
}

pub struct Reader<'j> {
    pub job: &'j Job,
    pub recipe: &'j Recipe,
    pub loader: Loader,
    pub head_start: HeadStart,
    pub proofs: Proofs,
    rendered: AtomicUsize,
    closed_tabs: AtomicUsize,
    futile_rereads: AtomicUsize,
}

impl<'j> Reader<'j> {
    pub async fn new<'s>(
        job: &'j Job,
        recipe: &'j Recipe,
        browser: Browser,
        slots: impl IntoIterator<Item = &'s u64>,
    ) -> Self {
        let mut counts: HashMap<url::Origin, usize> = HashMap::new();
        let links: Vec<_> = slots.into_iter().filter_map(|&slot| job.page(slot).link.as_ref()).collect();
        links.iter().copied().filter_map(fetchable_origin).for_each(|origin| *counts.entry(origin).or_default() += 1);
        let mut common: Vec<_> = counts.into_iter().filter(|(_, count)| *count >= FEWEST_TO_FETCH).collect();
        common.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        let loader = Loader::new(browser, job.pace, Fence::around(job.plan.start.clone())).with_lanes(job.lanes);
        common.into_iter().take(MOST_FETCHED_ORIGINS).for_each(|(origin, _)| loader.may_fetch_from(origin));
        let head_start = HeadStart::new(job, &loader, &links).await;
        Self {
            job,
            recipe,
            loader,
            head_start,
            proofs: Proofs::default(),
            rendered: 0.into(),
            closed_tabs: 0.into(),
            futile_rereads: 0.into(),
        }
    }

    /// Whether to begin another page beside these. While fetching goes well and no pace binds it, a few more than the
    /// lanes wait their turn in the tab, which keeps the lanes busy while pages are parsed and stored.
    pub fn has_room(&self, begun: &HashSet<u64>) -> bool {
        let lanes = self.job.lanes;
        if self.job.pace != 0.0 || self.loader.fetched_in_a_row() == 0 {
            return begun.len() < lanes;
        }
        let links = begun.iter().filter_map(|&slot| self.job.page(slot).link.as_ref());
        links.filter(|link| !self.head_start.covers(link)).count() < lanes + lanes / 2
    }

    pub async fn read(&self, slot: u64, link: &Address) -> Result<Detail, Halt> {
        if proof::is_file(link) {
            return Err(Failure::NotAPage.into());
        }
        let first = self.load(slot, link).await?;
        if !self.is_suspect(&first) {
            return Ok(first);
        }
        tokio::time::sleep(REREAD_AFTER).await;
        let second = self.load(slot, link).await?;
        self.futile_rereads.fetch_add(second.was_refused.into(), Relaxed);
        Ok(if second.was_refused { first } else { second })
    }

    fn is_suspect(&self, page: &Detail) -> bool {
        page.was_refused && self.futile_rereads.load(Relaxed) < MOST_FUTILE_REREADS
    }

    async fn load(&self, slot: u64, link: &Address) -> Result<Detail, Halt> {
        loop {
            match self.loader.load(self, slot, link).await {
                // A page may crash its tab. Tabs that keep closing are the person's way to say stop.
                Err(halt) if halt.is(Code::TabGone) && self.closed_tabs.fetch_add(1, Relaxed) < 2 => {}
                loaded => {
                    let loaded = loaded?;
                    loaded.tab.into_iter().for_each(|tab| self.loader.give_back(tab));
                    return Ok(loaded.page);
                }
            }
        }
    }

    pub(super) fn detail(&self, findings: Findings, arrival: Arrival) -> Detail {
        let signs = Findings {
            shape: findings.shape.clone(),
            wall: findings.wall,
            bare: findings.bare,
            cut: findings.cut,
            matched: findings.matched,
            busy: findings.busy,
            ..Findings::default()
        };
        let sheet = self.recipe.sheet(findings);
        Detail { sheet, arrival, findings: signs, is_scripted: false, mishap: None, was_refused: false }
    }

    /// What kept a page that a tab has finished waiting for from giving its fields.
    fn mishap(
        &self,
        Detail { sheet, findings, .. }: &Detail,
        data_status: u16,
        activity: Activity,
        paints: Option<bool>,
    ) -> Option<Failure> {
        let (is_blank, is_wanting) = (sheet.is_blank(), sheet.is_wanting());
        match () {
            () if (is_blank && data_status >= 400) || (is_wanting && matches!(data_status, 429 | 500..)) => {
                Some(Failure::of_status(data_status, None))
            }
            () if paints == Some(false) && is_wanting && (is_blank || findings.busy) => Some(Failure::CannotPaint),
            () if is_wanting && (findings.busy || is_awaited(activity)) => Some(Failure::StillLoading),
            // Even the last field may be cut short. A parser that only waits for a script can hold back no more than rows.
            () if activity.arriving || (activity.loading && self.recipe.has_rows()) => Some(Failure::StillLoading),
            () if is_blank && !findings.matched && !self.recipe.has_rows() => Some(Failure::NoMatch),
            () => None,
        }
    }
}

fn is_awaited(activity: Activity) -> bool {
    activity.loading || activity.requests > 0
}

impl Extract for Reader<'_> {
    type Page = Detail;

    async fn fetch(&self, through: &Tab, address: &Address, pace: Pace) -> Result<Result<Detail, Arrival>, Fault> {
        self.fetch_either_way(through, address, &pace).await
    }

    /// Reads until the fields are there and final, or the page has nothing more on its way.
    async fn read(&self, working: &Arc<WorkingTab>) -> Result<Detail, Halt> {
        if self.rendered.fetch_add(1, Relaxed) > 0 {
            // Fetching did not serve.
            self.head_start.call_off();
        }
        let tab = working.tab();
        let mut ask =
            ReadRecord { tab_id: tab.id, query: self.recipe.query(), reveal: false, quiet_ms: 25, limit_ms: 400 };
        let (mut readiness, mut paints) = (Readiness::default(), None);
        loop {
            let Rendering { findings, arrival, activity, scripted, data_status } = tab.browser.ask(ask.clone()).await?;
            let mut detail = Detail { is_scripted: scripted, ..self.detail(findings, arrival) };
            let (is_wanting, is_busy) = (detail.sheet.is_wanting(), detail.findings.busy);
            let is_awaited = is_awaited(activity);
            let content = match () {
                () if is_wanting && (is_busy || is_awaited) => Content::Missing,
                () if is_busy => Content::Provisional,
                // A page that lacks a field may yet draw it, and one that has fetched data may yet replace a placeholder.
                () if (is_wanting && (scripted || activity.lazy)) || data_status > 0 => Content::Unsure,
                () => Content::Shown,
            };
            // A hidden tab slows its timers, and draws nothing that waits for a frame or for being seen.
            let is_unpainted = paints.is_none() && (activity.lazy || activity.timers > 0 || is_busy);
            let is_barred = detail.arrival.status >= 400;
            let (print, rows) = (detail.print(), detail.sheet.rows.len() * usize::from(!is_wanting));
            let glance =
                Glance { content, print, rows, activity, is_busy, is_barred, says_none: false, was_refused: false };
            let is_ready = readiness.is_ready(&glance, Instant::now())
                && (content == Content::Shown || !is_unpainted || is_awaited);
            if is_ready || (is_barred && !activity.loading) {
                detail.mishap = self.mishap(&detail, data_status, activity, paints);
                detail.was_refused = matches!(data_status, 429 | 500..);
                if !self.sample(&detail).is_blank && self.prove(&detail.arrival.address, &detail).is_ok() {
                    self.proofs.rendered.get_or_init(|| (detail.arrival.address.clone(), detail.print()));
                }
                return Ok(detail);
            }
            ask.reveal = is_unpainted && !is_awaited;
            if ask.reveal {
                paints = Some(working.still_paints().await?);
                readiness.restart();
            } else if activity.idle() {
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
            ask.quiet_ms = if content == Content::Shown { 25 } else { 250 };
        }
    }

    fn arrival(page: &Detail) -> &Arrival {
        &page.arrival
    }

    fn prove(&self, asked: &Address, page: &Detail) -> Result<(), Failure> {
        proof::prove(self.recipe, asked, self.job.plan.start.as_ref(), &page.arrival, &page.findings, &page.sheet)?;
        page.mishap.clone().map_or(Ok(()), Err)
    }

    fn sample(&self, page: &Detail) -> Sample {
        let Detail { sheet, is_scripted, .. } = page;
        let keys = sheet.columns.iter().map(|column| column.key.clone());
        Sample {
            print: page.print(),
            // Its placeholders would agree with the fetched page's.
            is_blank: sheet.is_blank() || self.is_suspect(page),
            needs_tab: false,
            is_scripted: *is_scripted,
            values: keys
                .clone()
                .enumerate()
                .map(|(place, key)| (key, sheet.cells(place).next().map(str::to_owned)))
                .collect(),
            asked: keys.filter(|key| key.starts_with("asked:")).collect(),
        }
    }
}
