//! Fetches pages in place of rendering them, and ahead of need, for as long as that gives the same rows.

use std::collections::VecDeque;

use listwright_protocol::lists::FetchList;
use listwright_protocol::{Address, Fault};
use tokio::task::JoinHandle;

use super::halt::Halt;
use super::ledger::Ledger;
use super::numbering::Numbering;
use super::reader::Reader;
use super::readiness::Expected;
use super::sight::Sight;
use crate::runs::Retries;
use crate::urls;

/// Twice the connections that Chrome opens to one host, so that none of them waits for this side.
const MOST_AHEAD: u64 = 12;

#[derive(Default)]
pub struct FastPath {
    trust: Trust,
    /// In page order. A page is used only once the one before it links there.
    ahead: VecDeque<Fetch>,
    pages_read: u64,
    /// The print of the page that was last handed over to a tab.
    doubted: Option<u64>,
}

#[derive(Default, PartialEq)]
enum Trust {
    #[default]
    Untried,
    Earned,
    Lost,
}

struct Fetch {
    address: Address,
    task: JoinHandle<Result<Sight, Fault>>,
}

impl Fetch {
    fn start(reader: &Reader, address: &Address) -> Self {
        let (browser, query, pace) = (reader.tab().browser.clone(), reader.query.clone(), Some(reader.pace(address)));
        let call =
            FetchList { tab_id: reader.tab().id, address: address.clone(), query, pace, is_spent: reader.is_own };
        Self { address: address.clone(), task: tokio::spawn(async move { browser.ask(call).await.map(Sight::from) }) }
    }

    async fn finish(mut self) -> Result<Sight, Fault> {
        (&mut self.task).await.expect("a fetch is aborted only when it is dropped")
    }
}

impl Drop for Fetch {
    fn drop(&mut self) {
        self.task.abort();
    }
}

impl FastPath {
    pub fn give_up(&mut self) {
        self.trust = Trust::Lost;
        self.ahead.clear();
    }

    /// The page at `next`, or `None` if only a tab can be trusted with it. `shown` is the page before it.
    pub async fn read(
        &mut self,
        reader: &Reader,
        shown: &Sight,
        next: &Address,
        expected: &Expected,
        ledger: &Ledger<'_>,
    ) -> Result<Option<Sight>, Halt> {
        let is_same_document = next.expose().split('#').next() == shown.address().expose().split('#').next();
        let is_framed = shown.list.as_ref().is_some_and(|list| list.container.frame != 0);
        if is_same_document || is_framed || !urls::same_origin(next, shown.address()) {
            self.give_up();
        }
        if self.trust == Trust::Untried {
            let proof = Fetch::start(reader, shown.address());
            if reader.pages_per_second == 0.0 {
                self.fetch_ahead(reader, shown, next, ledger);
            }
            let fetched = proof.finish().await?;
            let has_same_pager = fetched.pager().next.as_ref().is_some_and(|next| next.address.is_some());
            if fetched.print() == shown.print() && has_same_pager { self.trust = Trust::Earned } else { self.give_up() }
        }
        if self.trust == Trust::Lost {
            return Ok(None);
        }

        self.fetch_ahead(reader, shown, next, ledger);
        let mut fetch = self.ahead.pop_front().unwrap_or_else(|| Fetch::start(reader, next));
        let mut retries = Retries::default();
        loop {
            let sight = fetch.finish().await?;
            let status = sight.arrival.status;
            if let Some(wall) = sight.wall().filter(|_| sight.lines.is_empty() || status >= 400) {
                return Err(reader.halt_at(wall, next));
            }
            if status == 429 || status >= 500 {
                if !retries
                    .again(&reader.tab().browser, &urls::site(next), status, sight.arrival.retry_after_secs)
                    .await
                {
                    return Err(Halt::http(status, None));
                }
                fetch = Fetch::start(reader, next);
            } else if sight.failure().is_none()
                && (expected.is_met_by(&sight) || (sight.lines.is_empty() && sight.reading.ended))
            {
                self.pages_read += 1;
                return Ok(Some(sight));
            } else {
                self.doubted = Some(sight.print());
                self.ahead.clear();
                return Ok(None);
            }
        }
    }

    /// A tab has read the page that was doubted.
    pub fn compare(&mut self, rendered: &Sight) {
        if self.doubted.take().is_some_and(|fetched| fetched != rendered.print()) {
            self.give_up();
        }
    }

    fn fetch_ahead(&mut self, reader: &Reader, shown: &Sight, next: &Address, ledger: &Ledger) {
        if self.ahead.front().is_none_or(|fetch| fetch.address != *next) {
            self.ahead.clear();
            self.ahead.push_back(Fetch::start(reader, next));
        }
        let is_first = shown.pager().current.is_none_or(|page| page == 1) && self.pages_read == 0;
        let Some(numbering) = Numbering::infer(shown.address().expose(), next.expose(), is_first, shown.lines.len())
        else {
            return;
        };
        for pages in self.ahead.len() as u64..self.reach(reader, shown, ledger) {
            self.ahead.push_back(Fetch::start(reader, &Address::new(numbering.ahead(pages))));
        }
    }

    /// How many pages may be under way, so that few are asked for that do not exist or are not wanted.
    fn reach(&self, reader: &Reader, shown: &Sight, ledger: &Ledger) -> u64 {
        let pages_for = |rows: u64| rows.div_ceil(shown.lines.len().max(1) as u64);
        let by_pager = shown
            .pager()
            .last
            .zip(shown.pager().current)
            .map(|(last, current)| u64::from(last.saturating_sub(current)));
        let by_total = ledger.lacking(0).map(|rows| pages_for(rows.max(0) as u64));
        let existing = by_total.or(by_pager).unwrap_or(1 + self.pages_read / 2);
        let pace = reader.pages_per_second;
        let by_pace = if pace == 0.0 { MOST_AHEAD } else { (pace / 2.0).ceil() as u64 };
        [existing, by_pace, MOST_AHEAD, ledger.pages_wanted(), pages_for(ledger.lines_wanted() as u64)]
            .into_iter()
            .min()
            .unwrap_or(1)
    }
}
