//! Fetches later pages before they are needed, where their addresses can be inferred.

use std::collections::VecDeque;
use std::sync::Mutex;

use listwright_protocol::lists::Fetched;
use listwright_protocol::{Address, Fault};
use tokio::task::JoinHandle;

use super::loading::ListPages;
use super::numbering::Numbering;
use super::page::Page;
use super::writer::Writer;
use crate::browsers::Tab;
use crate::urls;

/// Twice the requests that the extension lets out at once, so that none of them waits for this side.
const MOST_AHEAD: u64 = 24;

/// In page order. A page is used only once the one before it links there.
#[derive(Default)]
pub struct LookAhead(Mutex<VecDeque<Fetch>>);

pub struct Fetch {
    address: Address,
    task: JoinHandle<Result<Fetched, Fault>>,
}

impl Fetch {
    pub async fn finish(mut self) -> Result<Fetched, Fault> {
        (&mut self.task).await.expect("a fetch is aborted only when it is dropped")
    }
}

impl Drop for Fetch {
    fn drop(&mut self) {
        self.task.abort();
    }
}

impl LookAhead {
    pub fn take(&self, address: &Address) -> Option<Fetch> {
        self.0.lock().unwrap().pop_front_if(|fetch| fetch.address == *address)
    }

    pub fn clear(&self) {
        self.0.lock().unwrap().clear();
    }

    /// Has the page at `next` and those after it under way. `shown` is the page before it.
    pub fn fill(&self, pages: &ListPages, through: &Tab, shown: &Page, next: &Address, writer: &Writer) {
        let start = |address: Address| {
            let call = pages.call(through, &address, urls::pace(&address, pages.pages_per_second));
            let browser = through.browser.clone();
            Fetch { address, task: tokio::spawn(async move { browser.ask(call).await }) }
        };
        let ahead = &mut self.0.lock().unwrap();
        if ahead.front().is_none_or(|fetch| fetch.address != *next) {
            ahead.clear();
            ahead.push_back(start(next.clone()));
        }
        let is_first = shown.pager().current.is_none_or(|page| page == 1) && writer.pages_begun() == 1;
        if let Some(numbering) = Numbering::infer(shown.address().expose(), next.expose(), is_first, shown.rows.len()) {
            for step in ahead.len() as u64..reach(pages.pages_per_second, shown, writer) {
                ahead.push_back(start(Address::new(numbering.ahead(step))));
            }
        }
    }
}

/// How many pages may be under way, so that few are asked for that do not exist or are not wanted.
fn reach(pages_per_second: f64, shown: &Page, writer: &Writer) -> u64 {
    let pages_for = |rows: u64| rows.div_ceil(shown.rows.len().max(1) as u64);
    let pager = shown.pager();
    let by_pager = pager.last.zip(pager.current).map(|(last, current)| u64::from(last.saturating_sub(current)));
    let by_total = writer.lacking(0).map(|rows| pages_for(rows.max(0) as u64));
    // Under a pace, a guess saves little, and may ask for a page that does not exist.
    let guess = if pages_per_second == 0.0 { writer.pages_begun().div_ceil(2) } else { 1 };
    let existing = by_total.or(by_pager).unwrap_or(guess);
    let by_pace = if pages_per_second == 0.0 { MOST_AHEAD } else { (pages_per_second / 2.0).ceil() as u64 };
    existing.min(by_pace).min(MOST_AHEAD).min(writer.pages_wanted()).min(pages_for(writer.rows_wanted() as u64))
}
