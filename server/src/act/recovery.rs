//! Getting at a target: waits until it can be used, clears what covers it, and presses once.

use std::time::Duration;

use listwright_protocol::act::{Gesture, Input, Outcome};
use listwright_protocol::look::{FindControl, FindDismissal, Finding, Found, Plan, Purpose, Spot, Wanted};
use listwright_protocol::{Code, Fault, Handle};
use tokio::time::{Instant, sleep};

use super::actor::Actor;
use super::keys;
use super::memory::Memory;

/// How long a target may take to become usable: on a page that is doing nothing, and on a busy one.
const PATIENCE: Duration = Duration::from_millis(1500);
const PATIENCE_WHILE_BUSY: Duration = Duration::from_secs(8);
const LONGEST_WAIT: Duration = Duration::from_secs(20);
const POLL: Duration = Duration::from_millis(80);

impl Actor<'_> {
    /// Lets the page move on a little, and says whether it is still worth waiting for.
    pub async fn is_worth_waiting(&self, since: Instant) -> Result<bool, Fault> {
        sleep(POLL).await;
        let idle = self.settle(0, 300).await?;
        Ok(since.elapsed() < if idle { PATIENCE } else { PATIENCE_WHILE_BUSY })
    }

    pub async fn look_for(&self, query: &FindControl) -> Result<Found, Fault> {
        match self.tab.browser.ask(query.clone()).await? {
            Finding::Found(found) => Ok(*found),
            Finding::Refused { code, why } => Err(code.because(self.app.refs.write(self.tab.public_id(), &why))),
        }
    }

    pub fn query(&self, target: Option<&str>, purpose: Purpose, value: Option<&str>) -> Result<FindControl, Fault> {
        let wanted = target.map_or(Ok(Wanted::Implied), |target| self.app.refs.wanted(self.tab.public_id(), target))?;
        Ok(FindControl { tab_id: self.tab.id, wanted, purpose, value: value.map(str::to_owned), memory: None })
    }

    /// Waits until the target is there and can be used.
    pub async fn find(&mut self, target: Option<&str>, purpose: Purpose, value: Option<&str>) -> Result<Found, Fault> {
        let mut query = self.query(target, purpose, value)?;
        let memory = Memory::of(self.app, self.tab, &query).await;
        query.memory = memory.as_ref().and_then(Memory::recall);
        let (start, mut may_wait, mut settled) = (Instant::now(), true, false);
        let found = loop {
            match self.look_for(&query).await {
                // A loose match may only be the best of a page that is half there.
                Ok(found) if !found.sure && !settled => {
                    self.settle(100, 2000).await?;
                    settled = true;
                }
                Ok(found) => break found,
                Err(fault) if may_wait && matches!(fault.code, Code::NoMatch | Code::NotUsable | Code::Navigating) => {
                    may_wait = self.is_worth_waiting(start).await?;
                }
                Err(fault) => {
                    memory.filter(|_| fault.code == Code::NoMatch).inspect(Memory::forget);
                    return Err(fault);
                }
            }
        };
        self.vet(&found, purpose).await?;
        memory.inspect(|memory| memory.learn(&found));
        self.note("on", found.called.as_str());
        self.note("remembered", found.remembered.then_some(true));
        Ok(found)
    }

    /// Finds the target again if it is redrawn between the look and the press, which then has not landed.
    pub async fn point_at(
        &mut self,
        target: Option<&str>,
        purpose: Purpose,
        gesture: Gesture,
    ) -> Result<Outcome, Fault> {
        let mut tries = 0;
        loop {
            let found = self.find(target, purpose, None).await?;
            let outcome = match found.plan {
                Plan::Send => self.input(Input::Send { field: found.target.handle }).await,
                _ => self.point(&found.spot, gesture).await,
            };
            tries += 1;
            if tries == 4 || !outcome.as_ref().is_err_and(|fault| fault.code == Code::StaleRef) {
                return outcome;
            }
        }
    }

    /// Uses the pointer on a spot, once nothing covers it.
    pub async fn point(&mut self, spot: &Spot, gesture: Gesture) -> Result<Outcome, Fault> {
        let (mut start, mut tried, mut through, mut escaped) = (Instant::now(), Vec::new(), false, false);
        loop {
            let outcome = self.input(Input::Point { spot: spot.clone(), gesture, through }).await?;
            let Some(cover) = outcome.cover else { return Ok(outcome) };
            let dismissal = self
                .tab
                .browser
                .ask(FindDismissal { tab_id: self.tab.id, target: spot.handle, cover, tried: tried.clone() })
                .await?;
            match dismissal.way_out {
                _ if !dismissal.overlay && !through => through = true,
                Some((way_out, called)) if tried.len() < 5 => {
                    tried.push(way_out.handle);
                    let pressed =
                        self.input(Input::Point { spot: way_out, gesture: Gesture::Click, through: true }).await;
                    if pressed.is_ok() {
                        let earlier = self.noted("cleared").map(|earlier| format!("{earlier}, "));
                        self.note("cleared", earlier.unwrap_or_default() + &called);
                    }
                    self.wait_out(spot, cover).await?;
                    start = Instant::now();
                }
                _ if !escaped => {
                    escaped = true;
                    self.input(Input::Key { to: None, key: keys::named("Escape") }).await?;
                }
                _ if self.is_worth_waiting(start).await? => {}
                _ => {
                    let about = self.app.refs.write(self.tab.public_id(), &dismissal.about);
                    return Err(Code::NotUsable.because(format!(
                        "The target is covered by {about}, which offers no way to close or decline it. Nothing in it was accepted: \
                         if the user agrees, click one of its controls."
                    )));
                }
            }
        }
    }

    /// Gives an overlay time to fade, so that its other controls are not pressed as well.
    async fn wait_out(&self, spot: &Spot, cover: Handle) -> Result<(), Fault> {
        let start = Instant::now();
        let reach = Input::Point { spot: spot.clone(), gesture: Gesture::Reach, through: false };
        while self.input(reach.clone()).await?.cover == Some(cover) && start.elapsed() < PATIENCE {
            sleep(POLL).await;
        }
        Ok(())
    }

    pub async fn wait_for(&self, target: &str, shown: bool) -> Result<(), Fault> {
        let (query, start) = (self.query(Some(target), Purpose::See, None)?, Instant::now());
        loop {
            match self.look_for(&query).await {
                Ok(_) if shown => return Ok(()),
                Err(fault) if !matches!(fault.code, Code::NoMatch | Code::StaleRef | Code::Navigating) => {
                    return Err(fault);
                }
                Err(fault) if !shown && fault.code != Code::Navigating => return Ok(()),
                outcome if start.elapsed() > LONGEST_WAIT => {
                    let state = outcome.err().map_or("It is still shown.".to_owned(), |fault| fault.message);
                    return Err(Code::Timeout.because(format!("Waited 20 s. {state}")));
                }
                _ => sleep(2 * POLL).await,
            }
        }
    }
}
