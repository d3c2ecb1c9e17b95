//! Reads the page behind each row of a list, in lanes, into rows that keep the list's order.

mod guard;
mod plan;
mod reader;
mod recipe;
mod source;
mod tabs;
mod tally;
mod trust;
mod verdict;

use std::collections::VecDeque;
use std::sync::Arc;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use listwright_protocol::Fault;
use serde::{Deserialize, Serialize};

pub use plan::Plan;
use reader::Reader;
pub use recipe::{Recipe, Request};
use tally::Tally;
use verdict::Miss;

use super::{Ending, Run};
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

    pub async fn run(&self, app: &Arc<App>, run: &Run) -> Result<Ending, Fault> {
        let recipe = Recipe::new(&self.request)?;
        let browser = app.browsers.of_profile(self.browser, &self.profile).await?;
        let (mut tally, queue) = Tally::resume(self, run, &recipe)?;
        let links = queue.iter().filter_map(|&slot| self.page(slot).link.as_ref());
        let reader = Reader::new(self, &recipe, browser, links);
        let outcome = tokio::select! {
            outcome = self.drive(&reader, &mut tally, queue) => outcome.map(|()| None),
            () = run.stop.cancelled() => Ok(Some(Ending::stopped())),
        };
        let ending = tally.end()?;
        Ok(outcome?.unwrap_or(ending))
    }

    async fn drive(&self, reader: &Reader<'_>, tally: &mut Tally<'_>, mut queue: VecDeque<u64>) -> Result<(), Fault> {
        let read = |slot| async move {
            let Some(link) = &self.page(slot).link else { return (slot, Err(Miss::failed("no_link"))) };
            (slot, reader.read(slot, link).await)
        };
        let mut lanes = FuturesUnordered::new();
        loop {
            while lanes.len() < reader.width()
                && let Some(slot) = queue.pop_front()
            {
                lanes.extend(tally.may_read(slot).then(|| read(slot)));
            }
            let Some((slot, outcome)) = lanes.next().await else { return Ok(()) };
            tally.record(slot, outcome)?;
            let doubted = std::mem::take(&mut *reader.doubted.lock().unwrap());
            tally.discard(&doubted)?;
            queue.extend(doubted);
        }
    }

    fn page(&self, slot: u64) -> &plan::Page {
        &self.plan.pages[slot as usize - 1]
    }
}
