//! Keeps the lanes busy while a site's first page is rendered. What they download is used only once that page has come
//! out the same both ways, and only on a site that sets no cookie, since one may change the pages.

use std::collections::HashSet;

use futures_util::StreamExt;
use listwright_protocol::Address;
use listwright_protocol::harvest::{Download, HasCookies};
use tokio::sync::{SemaphorePermit, watch};

use super::{Job, proof};
use crate::runs::loader::Loader;
use crate::urls;

/// A site that turns out to need tabs has been asked for these in vain.
const PAGES_PER_LANE: usize = 4;

pub struct HeadStart {
    pages: Vec<Address>,
    lanes: usize,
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
    pub fn new(job: &Job, loader: &Loader, links: &[&Address]) -> Self {
        let may_download = |link: &&Address| {
            job.pace == 0.0
                && loader.knows(link)
                && urls::same_origin(link, links[0])
                && job.plan.start.as_ref().is_none_or(|start| urls::site(start) == urls::site(link))
                && !loader.forbids(link)
                && !proof::is_file(link)
        };
        let pages = links.iter().copied().take(PAGES_PER_LANE * job.lanes).take_while(may_download).cloned().collect();
        Self { pages, lanes: job.lanes, progress: watch::Sender::default() }
    }

    /// Comes before the first tab is opened, which keeps Chrome too busy to answer.
    pub async fn prepare(&self, loader: &Loader) {
        if let Some(first) = self.pages.first()
            && loader.browser.ask(HasCookies { address: first.clone() }).await != Ok(false)
        {
            self.call_off();
        }
    }

    /// Ends at the first page that does not plainly come, and leaves it to the loader.
    pub async fn run(&self, loader: &Loader) {
        let download = |place: usize| async move {
            let Some(_lane) = self.lane_unless(loader, |progress| progress.is_called_off).await else { return };
            let address = &self.pages[place];
            let call = Download { address: address.clone(), pace: urls::pace(address, 0.0) };
            match loader.browser.ask(call).await {
                Ok(true) => self.progress.send_modify(|progress| progress.downloaded.extend([address.clone()])),
                _ => self.call_off(),
            }
        };
        futures_util::stream::iter(0..self.pages.len()).for_each_concurrent(self.lanes, download).await;
        self.progress.send_modify(|progress| progress.is_over = true);
    }

    pub fn call_off(&self) {
        self.progress.send_modify(|progress| progress.is_called_off = true);
    }

    /// Whether the page has been downloaded, and so has the first, which is the proof of them all.
    pub async fn has(&self, address: &Address) -> bool {
        let has = |own: &Progress| own.downloaded.contains(address) && own.downloaded.contains(&self.pages[0]);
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
