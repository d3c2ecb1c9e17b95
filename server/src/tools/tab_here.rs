use listwright_protocol::tabs::{Arrival, CloseTab, Go, Navigate, OpenTab, ReleaseTab, SearchSite, Way};
use listwright_protocol::{Address, Code, Fault};
use listwright_study::page::shorten;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use url::Url;

use super::{Context, Effect, Reply, Tool};
use crate::browsers::{BrowserKind, Browsers, Tab};
use crate::urls;

const WEB_SEARCH: &str = "https://duckduckgo.com/";

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TabHere {
    url: Option<String>,
    /// Words to search the web for; with url or tabId, that site's own search
    search: Option<String>,
    tab_id: Option<i64>,
    /// Open a tab that stays open
    #[serde(default)]
    new_tab: bool,
    go: Option<Move>,
    /// companion is headless and signed out
    browser: Option<BrowserKind>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Move {
    Back,
    Forward,
    Reload,
    Show,
    Close,
}

impl Tool for TabHere {
    const NAME: &str = "tab_here";
    const DESCRIPTION: &str = "Opens a URL or a search, or navigates a tab, and waits for the page. With no tabId it uses your own background tab.";
    const EFFECT: Effect = Effect::Changes;

    async fn run(self, cx: &Context) -> Result<Reply, Fault> {
        let browsers = &cx.app.browsers;
        let start = match (&self.url, &self.search) {
            (Some(url), _) => Some(urls::address(url)?),
            (None, Some(words)) if self.tab_id.is_none() => {
                Url::parse_with_params(WEB_SEARCH, [("q", words)]).ok().map(Address::new)
            }
            _ => None,
        };
        let site_search = self.search.clone().filter(|_| self.url.is_some() || self.tab_id.is_some());
        self.check(start.is_some(), site_search.is_some())?;

        let (tab, mut arrival) = match &start {
            Some(address) => self.visit(browsers, address).await.map(|(tab, arrival)| (tab, Some(arrival)))?,
            None => (self.existing(browsers).await?, None),
        };
        let way = match self.go {
            Some(Move::Close) => {
                tab.browser.call(CloseTab { tab_id: tab.id }).await?;
                return Ok(json!({ "tabId": tab.public_id(), "closed": true, "browser": tab.browser.kind() }).into());
            }
            Some(Move::Back) => Some(Way::Back),
            Some(Move::Forward) => Some(Way::Forward),
            Some(Move::Reload) => Some(Way::Reload),
            Some(Move::Show) => Some(Way::Show),
            None => None,
        };
        browsers.note_seen(&tab);
        let mut wanted = start;
        if let Some(words) = site_search {
            tab.settle().await?;
            arrival = Some(tab.browser.call(SearchSite { words, tab_id: tab.id }).await?);
            wanted = None;
        }
        if let Some(way) = way {
            arrival = Some(tab.browser.call(Go { tab_id: tab.id, way }).await?);
        }
        describe(&tab, arrival, wanted).await
    }
}

impl TabHere {
    fn check(&self, opens: bool, searches: bool) -> Result<(), Fault> {
        let problem = match self.go {
            None if !opens && !searches => "Give url, search or go.",
            Some(Move::Back | Move::Forward | Move::Reload | Move::Close) if opens || searches => {
                "Only go: \"show\" goes with url or search. Make two calls."
            }
            _ if self.new_tab && (self.tab_id.is_some() || !opens) => "newTab takes a url or a search, and no tabId.",
            _ => return Ok(()),
        };
        Err(Code::BadArgument.because(problem))
    }

    async fn existing(&self, browsers: &Browsers) -> Result<Tab, Fault> {
        if self.tab_id.is_some() {
            return browsers.tab(self.tab_id).await;
        }
        let own = browsers.own_tab(&browsers.choose(self.browser).await?);
        own.ok_or_else(|| Code::BadArgument.because("You have no tab of your own yet. Give tabId, or a url."))
    }

    async fn visit(&self, browsers: &Browsers, address: &Address) -> Result<(Tab, Arrival), Fault> {
        let navigate = async |tab: Tab| {
            let arrival = tab.browser.call(Navigate { tab_id: tab.id, address: address.clone(), pace: None }).await?;
            Ok::<_, Fault>((tab, arrival))
        };
        if self.tab_id.is_some() {
            return navigate(browsers.tab(self.tab_id).await?).await;
        }
        let browser = browsers.choose(self.browser).await?;
        if let Some(own) = browsers.own_tab(&browser).filter(|_| !self.new_tab) {
            match navigate(own).await {
                Err(fault) if fault.code == Code::TabGone => {}
                outcome => return outcome,
            }
        }
        let arrival = browser.call(OpenTab { address: address.clone(), keep: self.new_tab, pace: None }).await?;
        let tab = Tab { browser, id: arrival.tab_id };
        // A tab is born claimed by its opener.
        tab.browser.call(ReleaseTab { tab_id: tab.id }).await?;
        if !self.new_tab {
            browsers.set_own_tab(&tab);
        }
        Ok((tab, arrival))
    }
}

async fn describe(tab: &Tab, arrival: Option<Arrival>, wanted: Option<Address>) -> Result<Reply, Fault> {
    let (status, error) = arrival.map(|arrival| (arrival.status, arrival.error)).unwrap_or_default();
    if let Some(error) = error.as_ref().filter(|_| status == 0) {
        return Err(Code::HttpError.because(format!("The page did not load ({error}). Check the URL and the network.")));
    }
    // A PDF opens, but cannot be waited on.
    let activity = match tab.settle().await {
        Err(fault) if !matches!(fault.code, Code::Restricted | Code::HttpError) => return Err(fault),
        settled => settled,
    };
    let info = tab.info().await?;
    let Some(address) = &info.address else {
        return Err(Code::Restricted.because(info.unreadable.unwrap_or_default()));
    };
    let elsewhere = wanted.is_some_and(|wanted| place(&wanted) != place(address));
    let message = match &activity {
        _ if status == 401 => Some("The site requires a login. Ask the user to sign in.".to_owned()),
        Err(fault) => Some(fault.message.clone()),
        _ if elsewhere => Some("The site sent the tab to another page, which may be a login.".to_owned()),
        Ok(activity) => activity.loading.then(|| "The page is still loading.".to_owned()),
    };
    Ok(json!({
        "tabId": tab.public_id(),
        "url": shorten(&info.url, 2000),
        "title": shorten(&info.title, 200),
        "status": (status > 0).then_some(status),
        "arrived": status < 400 && !elsewhere,
        "why": (status == 401).then_some("login"),
        "message": message,
        "browser": tab.browser.kind(),
    })
    .into())
}

/// An address without what an ordinary redirect changes: the scheme, `www.`, a last slash, the query.
fn place(address: &Address) -> Option<(String, String)> {
    let url = Url::parse(address.expose()).ok()?;
    Some((url.host_str()?.trim_start_matches("www.").to_owned(), url.path().trim_end_matches('/').to_owned()))
}
