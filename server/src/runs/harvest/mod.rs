//! Reads the page behind each row of a list, in lanes, into rows that keep the list's order.

mod fetching;
mod head_start;
mod odd_pages;
mod plan;
mod proof;
mod reader;
mod recipe;
mod site;
mod source;
mod switching;
mod tally;

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use listwright_protocol::Fault;
use serde::{Deserialize, Serialize};

pub use plan::Plan;
use reader::Reader;
pub use recipe::{Recipe, Request};
use tally::Tally;

use super::verdict::{self, Evidence};
use super::{Doubt, Failure, Run, Verdict};
use crate::browsers::BrowserKind;
use crate::{App, urls};

#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    pub plan: Plan,
    pub request: Request,
    pub browser: BrowserKind,
    pub profile: String,
    pub lanes: usize,
    pub pace: f64,
}

impl Job {
    pub fn label(&self) -> String {
        let site = self.plan.pages.iter().find_map(|page| page.link.as_ref()).map(urls::site);
        format!("{} pages of {}", self.plan.pages.len(), site.unwrap_or_default())
    }

    pub async fn run(&self, app: &Arc<App>, run: &Run) -> Result<Verdict, Fault> {
        let recipe = Recipe::new(&self.request)?;
        let browser = app.browsers.of_profile(self.browser, &self.profile).await?;
        let (mut tally, queue) = Tally::resume(self, run, &recipe)?;
        let read = async {
            self.drive(&Reader::new(self, &recipe, browser.clone(), &queue).await, &mut tally, queue).await?;
            self.finish_in_companion(app, run, &recipe, &browser, &mut tally).await
        };
        let (no_stand_in, is_stopped) = tokio::select! {
            outcome = read => (outcome, false),
            () = run.stop.cancelled() => (Ok(None), true),
        };
        let end = tally.end(no_stand_in.clone().unwrap_or_default())?;
        no_stand_in?;
        Ok(verdict::decide(&Evidence::of(if is_stopped { Err(Doubt::Stopped) } else { end })))
    }

    async fn drive(&self, reader: &Reader<'_>, tally: &mut Tally<'_>, queue: VecDeque<u64>) -> Result<(), Fault> {
        let head_start = reader.head_start.run(&reader.loader).then(|()| std::future::pending());
        // Biased, so that the first page gets a lane first.
        tokio::select! {
            biased;
            outcome = self.read_all(reader, tally, queue) => outcome,
            never = head_start => never,
        }
    }

    async fn read_all(
        &self,
        reader: &Reader<'_>,
        tally: &mut Tally<'_>,
        mut queue: VecDeque<u64>,
    ) -> Result<(), Fault> {
        let read = |slot| async move {
            let Some(link) = &self.page(slot).link else { return (slot, Err(Failure::NoLink.into())) };
            (slot, reader.read(slot, link).await)
        };
        let (mut lanes, mut slots) = (FuturesUnordered::new(), HashSet::new());
        loop {
            while reader.has_room(&slots)
                && let Some(slot) = queue.pop_front()
            {
                if tally.may_read(slot) {
                    lanes.push(read(slot));
                    slots.insert(slot);
                }
            }
            let Some((slot, outcome)) = lanes.next().await else { return Ok(()) };
            slots.remove(&slot);
            tally.record(slot, outcome)?;
            let doubted = reader.loader.take_doubted();
            tally.discard(&doubted)?;
            queue.extend(doubted);
        }
    }

    fn page(&self, slot: u64) -> &plan::Page {
        &self.plan.pages[slot as usize - 1]
    }
}
