use std::sync::Mutex;

use listwright_protocol::tabs::{
    Activity, Arrival, ClaimTab, CloseTab, GetTab, OpenTab, Pace, Paint, ReleaseTab, Settle, TabInfo,
};
use listwright_protocol::{Address, Fault};

use super::Browser;

/// Chrome's tab ids fit in 31 bits.
pub(super) const SLOT_SIZE: i64 = 1 << 31;

#[derive(Clone)]
pub struct Tab {
    pub browser: Browser,
    /// The browser's own number, which calls to the extension take.
    pub id: i64,
}

impl Tab {
    /// The `tabId` that the agent knows it by.
    pub fn public_id(&self) -> i64 {
        self.browser.slot() * SLOT_SIZE + self.id
    }

    pub async fn info(&self) -> Result<TabInfo, Fault> {
        self.browser.ask(GetTab { tab_id: self.id }).await
    }

    /// Waits until the page is ready to be looked at, or as good as it will get.
    pub async fn settle(&self) -> Result<Activity, Fault> {
        self.browser.ask(Settle { tab_id: self.id, quiet_ms: 60, limit_ms: 3000 }).await
    }

    /// Fails with `tab_busy` while another agent has the tab.
    pub async fn claim(&self) -> Result<Claim, Fault> {
        self.browser.call(ClaimTab { tab_id: self.id }).await?;
        Ok(Claim { tab: self.clone(), end: Some(End::Release).into() })
    }
}

/// The sole use of a tab. Dropping it releases the tab, or closes one that was opened for the work.
pub struct Claim {
    pub tab: Tab,
    end: Mutex<Option<End>>,
}

enum End {
    Release,
    Close,
}

impl Claim {
    /// Opens a working tab in the background.
    pub async fn open(browser: &Browser, address: Address, pace: Option<Pace>) -> Result<(Self, Arrival), Fault> {
        let browser = browser.clone();
        // On a task of its own, so that the tab is closed even if the caller has stopped waiting.
        let opening = tokio::spawn(async move {
            let arrival = browser.ask(OpenTab { address, keep: false, pace }).await?;
            Ok((Self { tab: Tab { browser, id: arrival.tab_id }, end: Some(End::Close).into() }, arrival))
        });
        opening.await.expect("opening a tab does not panic")
    }

    /// Takes charge of a working tab that the extension has just opened and claimed.
    pub fn of_opened(tab: Tab) -> Self {
        Self { tab, end: Some(End::Close).into() }
    }

    /// Whether the tab paints, after making it do so if it did not.
    pub async fn paint(&self) -> Result<bool, Fault> {
        self.tab.browser.ask(Paint { tab_id: self.tab.id }).await
    }

    /// As dropping it, but returns once the tab is as the person left it.
    pub async fn finish(&self) {
        if self.end.lock().unwrap().take_if(|end| matches!(end, End::Release)).is_some() {
            self.tab.browser.ask(ReleaseTab { tab_id: self.tab.id }).await.ok();
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let Tab { browser, id } = &self.tab;
        match self.end.get_mut().unwrap() {
            Some(End::Release) => browser.tell(ReleaseTab { tab_id: *id }),
            Some(End::Close) => browser.tell(CloseTab { tab_id: *id }),
            None => {}
        }
    }
}
