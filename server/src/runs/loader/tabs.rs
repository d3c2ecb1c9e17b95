//! The tabs in which a run reads pages.

use std::sync::{Arc, Mutex};

use listwright_protocol::harvest::OpenFenced;
use listwright_protocol::tabs::{Arrival, Navigate, Pace};
use listwright_protocol::{Address, Fault};

use crate::browsers::{Browser, Claim, Tab};

/// It is released, or closed if it is the run's own, when the last holder drops it.
pub struct WorkingTab {
    pub claim: Claim,
    /// It was opened for this run, so it may be sent anywhere.
    pub is_own: bool,
    /// It can reach no private address.
    is_fenced: bool,
    /// Where it was last sent.
    address: Mutex<Option<Address>>,
    /// Whether it paints, once that has been asked.
    paints: Mutex<Option<bool>>,
}

impl WorkingTab {
    /// The person's tab.
    pub async fn borrow(tab: &Tab) -> Result<Arc<Self>, Fault> {
        Ok(Self::new(tab.claim().await?, false, false))
    }

    fn new(claim: Claim, is_own: bool, is_fenced: bool) -> Arc<Self> {
        Arc::new(Self { claim, is_own, is_fenced, address: Mutex::default(), paints: Mutex::default() })
    }

    pub fn tab(&self) -> &Tab {
        &self.claim.tab
    }

    /// Whether the tab paints, if that has been asked.
    pub fn known_to_paint(&self) -> Option<bool> {
        *self.paints.lock().unwrap()
    }

    /// Whether the tab paints, which is brought about if it can be.
    pub async fn paints(&self) -> Result<bool, Fault> {
        match self.known_to_paint() {
            Some(paints) => Ok(paints),
            None => self.still_paints().await,
        }
    }

    /// Asks again, since the person may have hidden the tab or cancelled the debugger. A refusal is final.
    pub async fn still_paints(&self) -> Result<bool, Fault> {
        let paints = self.known_to_paint() != Some(false) && self.claim.paint().await?;
        *self.paints.lock().unwrap() = Some(paints);
        Ok(paints)
    }

    /// Going to another fragment loads nothing, and what the last page showed would pass for this one's.
    fn would_load(&self, address: &Address) -> bool {
        let document = |address: &Address| address.expose().split('#').next().map(str::to_owned);
        !address.expose().contains('#') || self.address.lock().unwrap().as_ref().and_then(document) != document(address)
    }
}

pub struct Tabs {
    browser: Browser,
    idle: Mutex<Vec<Arc<WorkingTab>>>,
}

impl Tabs {
    pub fn new(browser: Browser) -> Self {
        Self { browser, idle: Mutex::default() }
    }

    /// Loads the address in an idle tab, or in a new one.
    pub async fn visit(
        &self,
        address: &Address,
        is_fenced: bool,
        pace: Pace,
    ) -> Result<(Arc<WorkingTab>, Arrival), Fault> {
        let idle = self.idle.lock().unwrap().pop().filter(|tab| tab.is_fenced == is_fenced && tab.would_load(address));
        let pace = Some(pace);
        let (tab, arrival) = if idle.is_none() && !is_fenced {
            let (claim, arrival) = Claim::open(&self.browser, address.clone(), pace).await?;
            (WorkingTab::new(claim, true, false), arrival)
        } else {
            let tab = if let Some(tab) = idle { tab } else { self.open_fenced().await? };
            let arrival = self.browser.ask(Navigate { tab_id: tab.tab().id, address: address.clone(), pace }).await?;
            (tab, arrival)
        };
        *tab.address.lock().unwrap() = Some(address.clone());
        Ok((tab, arrival))
    }

    async fn open_fenced(&self) -> Result<Arc<WorkingTab>, Fault> {
        let browser = self.browser.clone();
        // On a task of its own, so that the tab is closed even if the run has stopped.
        let opening = async move { browser.ask(OpenFenced {}).await.map(|id| Claim::of_opened(Tab { browser, id })) };
        Ok(WorkingTab::new(tokio::spawn(opening).await.expect("opening a tab does not panic")?, true, true))
    }

    /// The person's tab is never sent anywhere.
    pub fn give_back(&self, tab: Arc<WorkingTab>) {
        let idle = &mut self.idle.lock().unwrap();
        if tab.is_own && !idle.iter().any(|other| Arc::ptr_eq(other, &tab)) {
            idle.push(tab);
        }
    }
}
