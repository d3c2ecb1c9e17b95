//! A detail page's HTML, from its download or by a request through a tab. Each way must first reproduce a rendered page.

use std::sync::OnceLock;

use listwright_protocol::harvest::FetchRecord;
use listwright_protocol::tabs::{Arrival, Pace};
use listwright_protocol::{Address, Fault};
use tokio::sync::OnceCell;

use super::reader::{Detail, Reader};
use crate::browsers::Tab;
use crate::runs::loader::Extract;

type Fetched = Result<Result<Detail, Arrival>, Fault>;

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Download,
    Request,
}

/// The loader's comparison tries only one of the two ways, and cannot tell which.
#[derive(Default)]
pub struct Proofs {
    /// The address and print of the first page that a tab showed well.
    pub rendered: OnceLock<(Address, u64)>,
    by_way: [OnceCell<bool>; 2],
}

impl Reader<'_> {
    pub(super) async fn fetch_either_way(&self, through: &Tab, address: &Address, pace: &Pace) -> Fetched {
        if !self.head_start.is_on_for(address) {
            return self.fetch_by(Way::Request, through, address, pace).await;
        }
        if self.head_start.has(address).await
            && self.is_proved(Way::Download, through, pace).await == Some(true)
            && let Ok(page) = self.fetch_by(Way::Download, through, address, pace).await?
            && self.prove(address, &page).is_ok()
        {
            return Ok(Ok(page));
        }
        let proof = self.is_proved(Way::Request, through, pace);
        match tokio::join!(proof, self.fetch_by(Way::Request, through, address, pace)) {
            // With no status, the loader turns to tabs.
            (Some(false), Ok(Ok(page))) => Ok(Err(Arrival { status: 0, ..page.arrival })),
            (_, fetched) => fetched,
        }
    }

    /// `None` while no page has been rendered well.
    async fn is_proved(&self, way: Way, through: &Tab, pace: &Pace) -> Option<bool> {
        let (address, print) = self.proofs.rendered.get()?;
        let compare = || async {
            (way == Way::Request || self.head_start.has(address).await)
                && matches!(self.fetch_by(way, through, address, pace).await, Ok(Ok(page)) if page.print() == *print)
        };
        Some(*self.proofs.by_way[way as usize].get_or_init(compare).await)
    }

    async fn fetch_by(&self, way: Way, through: &Tab, address: &Address, pace: &Pace) -> Fetched {
        let is_downloaded = way == Way::Download;
        let _lane = if is_downloaded { None } else { self.head_start.share_lanes(&self.loader).await };
        let (query, lanes, pace) = (self.recipe.query(), self.job.lanes as u32, Some(pace.clone()));
        let call = FetchRecord { tab_id: through.id, address: address.clone(), query, pace, lanes, is_downloaded };
        let fetched = through.browser.ask(call).await?;
        Ok(match fetched.findings {
            Some(findings) => Ok(self.detail(findings, fetched.arrival)),
            None => Err(fetched.arrival),
        })
    }
}
