//! Tabs, navigation and waiting. A `tab_id` here is the browser's own number for the tab.

use crate::Address;

messages! {
    file "tabs";
    calls {
        "tabs.list": ListTabs => Vec<TabInfo>,
        "tabs.current": CurrentTab => Option<TabInfo>,
        "tabs.get": GetTab => TabInfo,
        "tabs.open": OpenTab => Arrival,
        "tabs.navigate": Navigate => Arrival,
        "tabs.go": Go => Arrival,
        "tabs.close": CloseTab => (),
        "tabs.claim": ClaimTab => (),
        "tabs.release": ReleaseTab => (),
        "tabs.paint": Paint => bool,
        "tabs.settle": Settle => Activity,
        "tabs.search": SearchSite => Arrival,
        "tabs.known": IsKnownToSite => bool,
        "sites.hold": HoldSite => (),
    }
    judgments {
        "tabs.searchBox": () => Option<Handle>,
    }

    /// One element of one document. It never comes to mean another element.
    #[derive(Copy, Eq, Hash, Default)]
    pub struct Handle {
        pub frame: i32,
        pub document: i32,
        pub id: i32,
    }

    #[serde(rename_all = "camelCase")]
    pub struct TabInfo {
        pub tab_id: i64,
        pub url: String,
        /// Absent where the tab may not be read.
        pub address: Option<Address>,
        pub title: String,
        pub active: bool,
        /// Pinned for the agent in the side panel.
        pub pinned: bool,
        /// The selector of the list that was pinned with the tab.
        pub pane: Option<String>,
        /// Why the tab cannot be read, if it cannot.
        pub unreadable: Option<String>,
        /// When the person last had it in front, in milliseconds since 1970.
        pub seen_at: f64,
    }

    pub struct ListTabs {}

    /// The tab pinned in the side panel, else the one in front.
    pub struct CurrentTab {}

    #[serde(rename_all = "camelCase")]
    pub struct GetTab {
        pub tab_id: i64,
    }

    /// The most pages a second to ask of one site, counted over every lane and agent.
    #[serde(rename_all = "camelCase")]
    pub struct Pace {
        pub site: String,
        /// 0 lifts the limit.
        pub per_second: f64,
    }

    /// Opens a tab in the background, and claims it. Unless `keep`, it closes when its agent leaves.
    pub struct OpenTab {
        pub address: Address,
        pub keep: bool,
        pub pace: Option<Pace>,
    }

    #[serde(rename_all = "camelCase")]
    pub struct Navigate {
        pub tab_id: i64,
        pub address: Address,
        pub pace: Option<Pace>,
    }

    #[serde(rename_all = "camelCase")]
    pub struct Go {
        pub tab_id: i64,
        pub way: Way,
    }

    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum Way {
        Back,
        Forward,
        Reload,
        Show,
    }

    /// Where a navigation or a fetch ended. A navigation answers once its document is there, which
    /// is before the page is ready: `Settle` waits for that.
    #[serde(rename_all = "camelCase")]
    pub struct Arrival {
        pub tab_id: i64,
        pub address: Address,
        /// The HTTP status; 0 where there was no response.
        pub status: u16,
        pub retry_after_secs: Option<f64>,
        /// Chrome's name for the network error, if there was one.
        pub error: Option<String>,
        /// The IP address that answered, where Chrome tells it.
        pub ip: Option<String>,
        /// The connection ended in the middle of the document.
        #[serde(default)]
        pub is_truncated: bool,
        /// How many more containers a fetched page opens than it closes.
        #[serde(default)]
        pub unclosed: u32,
    }

    #[serde(rename_all = "camelCase")]
    pub struct CloseTab {
        pub tab_id: i64,
    }

    /// Keeps other agents off the tab until it is released or this agent leaves.
    #[serde(rename_all = "camelCase")]
    pub struct ClaimTab {
        pub tab_id: i64,
    }

    /// Ends a claim, and any painting that was forced under it.
    #[serde(rename_all = "camelCase")]
    pub struct ReleaseTab {
        pub tab_id: i64,
    }

    /// Makes a claimed tab paint without taking focus. The reply is whether it now does.
    #[serde(rename_all = "camelCase")]
    pub struct Paint {
        pub tab_id: i64,
    }

    /// Waits until the page is parsed, awaits nothing and has not changed for `quiet_ms`.
    #[serde(rename_all = "camelCase")]
    pub struct Settle {
        pub tab_id: i64,
        pub quiet_ms: u32,
        pub limit_ms: u32,
    }

    /// What a page is busy with.
    #[derive(Copy, Default)]
    #[serde(rename_all = "camelCase")]
    pub struct Activity {
        /// The document has not finished arriving.
        pub loading: bool,
        /// Part of its HTML has yet to come, or another document is on its way. It is `loading` too.
        pub arriving: bool,
        /// Requests for data, scripts or frames that are under way.
        pub requests: u32,
        /// Requests that have lasted so long that they are more likely to be polls.
        pub lingering: u32,
        /// Those of them that are for the site's own scripts, and so are no polls.
        pub late_scripts: u32,
        /// Short timers that have yet to fire, and other work that may or may not bring content.
        pub timers: u32,
        /// Time since the page last changed.
        pub quiet_ms: u32,
        /// The page may react to scrolling or painting. False only when it is known not to.
        pub lazy: bool,
    }

    /// Sends `words` through the search box of the tab's page.
    #[serde(rename_all = "camelCase")]
    pub struct SearchSite {
        pub tab_id: i64,
        pub words: String,
    }

    /// Whether the tab's site keeps a cookie or storage in this browser, by which it could know the person.
    #[serde(rename_all = "camelCase")]
    pub struct IsKnownToSite {
        pub tab_id: i64,
    }

    /// Holds back every lane and agent that reads `site`.
    pub struct HoldSite {
        pub site: String,
        pub hold: Hold,
    }

    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum Hold {
        /// The site asked for a pause of this many seconds, and gets a slower pace afterwards.
        Pause(f64),
        /// The site showed a challenge or a login: requests that wait their turn fail with that code.
        Wall(crate::lists::Wall),
    }
}

impl Activity {
    /// Nothing is on its way.
    pub fn idle(&self) -> bool {
        !self.loading && self.requests == 0 && self.timers == 0
    }
}
