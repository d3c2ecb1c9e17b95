//! A list's pages, as the loader reads them.

use std::sync::Arc;

use listwright_protocol::lists::{FetchList, LeadBasis, LeadWay, ListQuery};
use listwright_protocol::tabs::{Arrival, Pace};
use listwright_protocol::{Address, Fault};

use super::expected::Expected;
use super::look_ahead::LookAhead;
use super::page::Page;
use super::reader::Reader;
use super::readiness::steady;
use crate::browsers::Tab;
use crate::runs::loader::{Extract, Sample, WorkingTab};
use crate::runs::{Failure, Halt, hash};

pub struct ListPages<'a> {
    pub query: &'a ListQuery,
    pub pages_per_second: f64,
    pub expected: &'a Expected,
    pub ahead: &'a LookAhead,
    /// The tab that fetches go through is the run's own, and its page has been read.
    pub is_spent: bool,
}

impl ListPages<'_> {
    pub fn call(&self, through: &Tab, address: &Address, pace: Pace) -> FetchList {
        let (address, query) = (address.clone(), self.query.clone());
        FetchList { tab_id: through.id, address, query, pace: Some(pace), is_spent: self.is_spent }
    }
}

impl Extract for ListPages<'_> {
    type Page = Page;

    async fn fetch(&self, through: &Tab, address: &Address, pace: Pace) -> Result<Result<Page, Arrival>, Fault> {
        let fetched = match self.ahead.take(address) {
            Some(fetch) => fetch.finish().await,
            None => through.browser.ask(self.call(through, address, pace)).await,
        };
        fetched.map(Page::fetched)
    }

    async fn read(&self, tab: &Arc<WorkingTab>) -> Result<Page, Halt> {
        // The tab that they went through has left its page.
        self.ahead.clear();
        steady(&Reader::new(tab.clone(), self.query.clone(), self.pages_per_second), None, self.expected, None).await
    }

    fn arrival(page: &Page) -> &Arrival {
        &page.arrival
    }

    fn prove(&self, _: &Address, page: &Page) -> Result<(), Failure> {
        self.expected.prove(page)
    }

    fn sample(&self, page: &Page) -> Sample {
        let pager = page.pager();
        let links_on = pager.next.as_ref().is_some_and(|next| next.address.is_some())
            || pager.leads.iter().any(|lead| lead.way == LeadWay::Onward && lead.basis == LeadBasis::Address);
        let must_press = pager.leads.iter().any(|lead| lead.basis == LeadBasis::Words || lead.way == LeadWay::Fold);
        Sample {
            // A pager that a script draws would be missing from every fetched page.
            print: hash((page.print(), links_on)),
            is_blank: page.rows.is_empty(),
            needs_tab: !self.expected.is_met_by(page)
                || must_press
                || page.list.as_ref().is_some_and(|list| list.has_stand_in)
                || (pager.next.is_some() && !page.is_paged()),
            is_scripted: true,
            ..Sample::default()
        }
    }
}
