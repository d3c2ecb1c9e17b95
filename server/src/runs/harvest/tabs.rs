//! A harvest's working tabs, and waiting in one until its page has given what it will.

use std::sync::Mutex;
use std::time::Duration;

use listwright_protocol::Address;
use listwright_protocol::harvest::{OpenFenced, ReadRecord, Rendering};
use listwright_protocol::tabs::{Arrival, Navigate, Pace};
use tokio::time::Instant;

use super::recipe::Recipe;
use super::verdict::Miss;
use crate::browsers::{Browser, Claim, Tab};

/// How long a page may take to show its fields.
const PATIENCE: Duration = Duration::from_secs(15);
/// How long its fields must have stood still, on a page whose timers or requests never end.
const STEADY: Duration = Duration::from_secs(3);
/// How long a page whose scripts may have more to do must have been quiet.
const QUIET_MS: u32 = 250;

pub struct Lane {
    pub claim: Claim,
    /// It can reach no private address.
    fenced: bool,
    /// Where it was last sent.
    address: Address,
}

pub struct Tabs {
    pub browser: Browser,
    idle: Mutex<Vec<Lane>>,
}

impl Tabs {
    pub fn new(browser: Browser) -> Self {
        Self { browser, idle: Mutex::default() }
    }

    /// Loads the address in an idle tab, or in a new one. Dropping the lane closes its tab.
    pub async fn visit(&self, address: &Address, fenced: bool, pace: Pace) -> Result<(Lane, Arrival), Miss> {
        // Going to another fragment loads nothing, and the last page's fields would pass for this one's.
        let reloads = |lane: &Lane| lane.address.expose().split('#').next() != address.expose().split('#').next();
        let idle = self.idle.lock().unwrap().pop().filter(|lane| lane.fenced == fenced && reloads(lane));
        let (address, pace) = (address.clone(), Some(pace));
        let claim = match idle {
            Some(lane) => lane.claim,
            None if fenced => {
                let browser = self.browser.clone();
                // On a task of its own, so that the tab is closed even if the run has stopped.
                let opening =
                    async move { browser.ask(OpenFenced {}).await.map(|id| Claim::of_opened(Tab { browser, id })) };
                tokio::spawn(opening).await.expect("opening a tab does not panic")?
            }
            None => {
                let (claim, arrival) = Claim::open(&self.browser, address.clone(), pace).await?;
                return Ok((Lane { claim, fenced, address }, arrival));
            }
        };
        let arrival = self.browser.ask(Navigate { tab_id: claim.tab.id, address: address.clone(), pace }).await?;
        Ok((Lane { claim, fenced, address }, arrival))
    }

    pub fn give_back(&self, lane: Lane) {
        self.idle.lock().unwrap().push(lane);
    }
}

/// How the wait for a page's fields ended.
#[derive(PartialEq)]
pub enum Wait {
    Settled,
    StillLoading,
    CannotPaint,
}

impl Lane {
    /// Reads until the fields are there and final, or the page has nothing more on its way.
    pub async fn read(&self, recipe: &Recipe) -> Result<(Rendering, Wait), Miss> {
        let tab = &self.claim.tab;
        let started = Instant::now();
        let mut ask = ReadRecord { tab_id: tab.id, query: recipe.query(), reveal: false, quiet_ms: 20, limit_ms: 400 };
        let (mut last, mut changed, mut paints) = (None, started, None);
        loop {
            let rendering = tab.browser.ask(ask.clone()).await?;
            let Rendering { findings, activity, arrival, .. } = &rendering;
            let sheet = recipe.sheet(findings.clone());
            let wanting = sheet.is_wanting();
            let repeated = last.as_ref() == Some(&sheet);
            if !repeated {
                (last, changed) = (Some(sheet), Instant::now());
            }
            let awaited = activity.loading || activity.requests > 0;
            let ticking = !awaited && changed.elapsed() > STEADY;
            // A page that lacks a field may yet draw it, and one that has fetched data may yet replace a placeholder.
            let unsure = (wanting && (rendering.scripted || activity.lazy)) || rendering.data_status > 0;
            let unpainted = paints.is_none() && (activity.lazy || activity.timers > 0 || findings.busy);
            let still = activity.idle() && (!unsure || (repeated && !unpainted && activity.quiet_ms >= QUIET_MS));
            let refused = arrival.status >= 400 && !activity.loading;
            let settled = refused || if findings.busy { ticking && !wanting } else { ticking || still };
            if settled || started.elapsed() > PATIENCE {
                let wait = match (settled, paints) {
                    (_, Some(false)) if wanting => Wait::CannotPaint,
                    (false, _) if findings.busy || (wanting && awaited) => Wait::StillLoading,
                    _ => Wait::Settled,
                };
                return Ok((rendering, wait));
            }
            // A hidden tab slows its timers, and draws nothing that waits for a frame or for being seen.
            ask.reveal = unpainted && !awaited;
            if ask.reveal {
                paints = Some(self.claim.paint().await?);
                changed = Instant::now();
            } else if activity.idle() {
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
            ask.quiet_ms = if unsure { QUIET_MS } else { 20 };
        }
    }
}
