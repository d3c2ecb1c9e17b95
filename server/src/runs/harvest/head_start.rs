//! Keeps the lanes busy while a site's first page is rendered. Only on a site with no cookie, since one that the
//! first page sets or changes may change the others.

use std::collections::HashSet;

use futures_util::future::join_all;
use listwright_protocol::Address;
use listwright_protocol::harvest::{Download, Downloaded, HasCookies};
use listwright_protocol::lists::Refusal;
use tokio::sync::{SemaphorePermit, watch};

use super::{Job, proof};
use crate::runs::Failure;
use crate::runs::loader::{Loader, Retries};
use crate::urls;

/// A site that turns out to need tabs has been asked for these in vain.
const PAGES_PER_LANE: usize = 4;

pub struct HeadStart {
    pages: Vec<Address>,
    progress: watch::Sender<Progress>,
}

#[derive(Default)]
struct Progress {
    downloaded: HashSet<Address>,
    is_called_off: bool,
    is_over: bool,
}

impl HeadStart {
    /// There is none under a pace, which leaves no lane idle, or for a site other than the list's own.
    pub async fn new(job: &Job, loader: &Loader, links: &[&Address]) -> Self {
        let may_download = |link: &&Address| {
            job.pace == 0.0
                && loader.knows(link)
                && urls::same_origin(link, links[0])
                && job.plan.start.as_ref().is_none_or(|start| urls::site(start) == urls::site(link))
                && !loader.forbids(link)
                && !proof::is_file(link)
        };
        let mut pages: Vec<_> =
            links.iter().copied().take(PAGES_PER_LANE * job.lanes).take_while(may_download).cloned().collect();
        if let Some(address) = pages.first().cloned()
            && loader.browser.ask(HasCookies { address }).await != Ok(false)
        {
            pages.clear();
        }
        Self { pages, progress: watch::Sender::default() }
    }

    /// Ends at the first page that does not plainly come, and leaves it to the loader after any pause that is due.
    pub async fn run(&self, loader: &Loader) {
        let download = |place: usize| async move {
            let Some(_lane) = self.lane_unless(loader, |progress| progress.is_called_off).await else { return };
            let address = &self.pages[place];
            let call = Download { address: address.clone(), pace: urls::pace(address, 0.0) };
            match loader.browser.ask(call).await {
                Ok(Downloaded::Kept) => self.progress.send_modify(|own| own.downloaded.extend([address.clone()])),
                Ok(Downloaded::Refused(Refusal { status, retry_after_secs })) => {
                    self.call_off();
                    Retries::default()
                        .again(&loader.browser, address, &Failure::of_status(status, retry_after_secs).into())
                        .await;
                }
                _ => self.call_off(),
            }
        };
        // All wait for a lane from the start, so that none is overtaken by a later page.
        join_all((0..self.pages.len()).map(download)).await;
        self.progress.send_modify(|progress| progress.is_over = true);
    }

    pub fn call_off(&self) {
        self.progress.send_modify(|progress| progress.is_called_off = true);
    }

    pub fn is_on_for(&self, address: &Address) -> bool {
        self.pages.first().is_some_and(|first| urls::same_origin(first, address))
    }

    /// Whether the page has been downloaded, once that is known.
    pub async fn has(&self, address: &Address) -> bool {
        let has = |own: &Progress| own.downloaded.contains(address);
        self.pages.contains(address)
            && self.progress.subscribe().wait_for(|own| own.is_over || has(own)).await.is_ok_and(|own| has(&own))
    }

    /// Whether the page needs no request but a download.
    pub fn covers(&self, address: &Address) -> bool {
        !self.progress.borrow().is_called_off && self.pages.contains(address)
    }

    /// For a fetch through a tab, which keeps to the lanes by itself but knows nothing of the downloads.
    pub async fn share_lanes<'l>(&self, loader: &'l Loader) -> Option<SemaphorePermit<'l>> {
        self.lane_unless(loader, |progress| progress.is_over).await
    }

    async fn lane_unless<'l>(&self, loader: &'l Loader, ends: fn(&Progress) -> bool) -> Option<SemaphorePermit<'l>> {
        let mut progress = self.progress.subscribe();
        tokio::select! {
            biased;
            _ = progress.wait_for(ends) => None,
            lane = loader.lane() => Some(lane),
        }
    }
}
