//! Which tab a call means.

use futures_util::future::join_all;
use listwright_protocol::tabs::{CurrentTab, TabInfo};
use listwright_protocol::{Code, Fault};

use super::tab::SLOT_SIZE;
use super::{Browser, BrowserKind, Browsers, Tab};

#[derive(Default)]
pub struct Targets {
    last_seen: Option<Tab>,
    /// This agent's own background tab in each browser, which `tab_here` uses.
    own: Vec<Tab>,
}

impl Browsers {
    /// The browsers whose tabs the agent can use. With only the companion, it is started.
    pub async fn reachable(&self) -> Result<Vec<Browser>, Fault> {
        match self.users().await {
            Ok(_) => Ok(self.connected()),
            Err(absence) if self.companion_stands_in(&absence) => Ok(vec![self.companion.browser().await?]),
            Err(absence) => Err(absence),
        }
    }

    /// The tab to read: the one given, else the pinned one, else the one in front.
    pub async fn tab(&self, id: Option<i64>) -> Result<Tab, Fault> {
        let tab = match id {
            Some(id) => self.numbered(id).await?,
            None => self.current().await?.0,
        };
        self.note_seen(&tab);
        Ok(tab)
    }

    /// The tab to press or type in, which never follows the person to another tab.
    pub async fn tab_to_act_on(&self, id: Option<i64>) -> Result<Tab, Fault> {
        if id.is_some() {
            return self.tab(id).await;
        }
        let last_seen = self.targets.lock().unwrap().last_seen.clone();
        match (self.current().await, last_seen) {
            (Ok((tab, info)), _) if info.pinned => Ok(tab),
            (_, Some(tab)) => Ok(tab),
            (Ok(_), None) => {
                Err(Code::BadArgument.because("Give tabId, or look at a page first with current_page or page_look."))
            }
            (Err(fault), None) => Err(fault),
        }
    }

    pub async fn current(&self) -> Result<(Tab, TabInfo), Fault> {
        let mut browsers = self.reachable().await?;
        if browsers.iter().any(|browser| browser.kind() == BrowserKind::User) {
            browsers.retain(|browser| browser.kind() == BrowserKind::User);
        } else if let Some(tab) = self.last_seen()
            && let Ok(info) = tab.info().await
        {
            // Nobody looks at the companion, so the agent's last tab is the one in front.
            return Ok((tab, info));
        }
        in_front(&browsers).await?.ok_or_else(|| Code::TabGone.because("No tab is open. Open one with tab_here."))
    }

    async fn numbered(&self, id: i64) -> Result<Tab, Fault> {
        let owner =
            || usize::try_from(id.div_euclid(SLOT_SIZE)).ok().and_then(|slot| self.known.borrow().get(slot).cloned());
        if owner().is_none()
            && let Err(absence) = self.users().await
            && !self.companion_stands_in(&absence)
        {
            return Err(absence);
        }
        let browser = owner()
            .ok_or_else(|| Code::TabGone.because(format!("There is no tab {id}. Call tabs_list for the open ones.")))?;
        if browser.kind() == BrowserKind::User && !browser.is_connected() {
            self.users().await?;
        }
        Ok(Tab { browser, id: id % SLOT_SIZE })
    }

    fn last_seen(&self) -> Option<Tab> {
        self.targets.lock().unwrap().last_seen.clone()
    }

    pub fn note_seen(&self, tab: &Tab) {
        self.targets.lock().unwrap().last_seen = Some(tab.clone());
    }

    pub fn own_tab(&self, browser: &Browser) -> Option<Tab> {
        self.targets.lock().unwrap().own.iter().find(|tab| tab.browser.slot() == browser.slot()).cloned()
    }

    pub fn set_own_tab(&self, tab: &Tab) {
        let own = &mut self.targets.lock().unwrap().own;
        own.retain(|other| other.browser.slot() != tab.browser.slot());
        own.push(tab.clone());
    }
}

/// The pinned tab of any of these browsers, else the one that the person had in front last.
pub async fn in_front(browsers: &[Browser]) -> Result<Option<(Tab, TabInfo)>, Fault> {
    let answers = join_all(browsers.iter().map(|browser| browser.ask(CurrentTab {}))).await;
    if let Some(Err(fault)) = answers.first().filter(|_| answers.iter().all(Result::is_err)) {
        return Err(unanswered(fault.clone()));
    }
    let tabs = browsers.iter().zip(answers).filter_map(|(browser, answer)| {
        let info = answer.ok()??;
        Some((Tab { browser: browser.clone(), id: info.tab_id }, info))
    });
    Ok(tabs.max_by(|(_, one), (_, other)| one.pinned.cmp(&other.pinned).then(one.seen_at.total_cmp(&other.seen_at))))
}

/// For a call that names no tab, a browser that closed as it was asked is simply not there.
pub fn unanswered(fault: Fault) -> Fault {
    if fault.code == Code::TabGone { Code::NoBrowser.because("Chrome has just closed. Open it again.") } else { fault }
}
