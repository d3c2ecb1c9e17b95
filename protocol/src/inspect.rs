//! A page's elements, network, console, timings and cookies, and the scripts that the person may allow.

use serde_json::{Map, Value};

messages! {
    file "inspect";
    calls {
        "inspect.dom": ReadDom => Vec<DomRow>,
        "inspect.record": RecordNetwork => (),
        "inspect.network": StopNetwork => NetworkLog,
        "inspect.console": ReadConsole => ConsoleLog,
        "inspect.timings": ReadTimings => Timings,
        "inspect.cookies": ReadCookies => Vec<CookieInfo>,
        "unsafe.evaluate": Evaluate => Evaluated,
        "unsafe.cookie": SetCookie => CookieInfo,
    }
    judgments {
        "inspect.dom": () => Vec<DomRow>,
        "inspect.network": NetworkLog => NetworkLog,
        "inspect.console": Vec<Logged> => Vec<ConsoleLine>,
        "unsafe.result": ScriptResult => Evaluated,
    }

    #[serde(rename_all = "camelCase")]
    pub struct ReadDom {
        pub tab_id: i64,
    }

    pub struct DomRow {
        pub node: usize,
        pub parent: Option<usize>,
        pub tag: String,
        pub text: String,
        #[cfg_attr(test, ts(type = "Record<string, string>"))]
        pub attributes: Map<String, Value>,
        /// x, y, width and height.
        pub rect: [i32; 4],
        pub visible: bool,
    }

    /// Starts a new log of the tab's requests.
    #[serde(rename_all = "camelCase")]
    pub struct RecordNetwork {
        pub tab_id: i64,
    }

    /// Ends the log. It can be asked for again until the next one starts.
    #[serde(rename_all = "camelCase")]
    pub struct StopNetwork {
        pub tab_id: i64,
    }

    pub struct NetworkLog {
        pub requests: Vec<LoggedRequest>,
        /// Older requests that there was no room for.
        pub dropped: u32,
    }

    #[serde(rename_all = "camelCase")]
    pub struct LoggedRequest {
        pub method: String,
        pub url: String,
        pub kind: String,
        pub status: Option<u16>,
        /// Absent while the request is under way.
        pub ms: Option<u32>,
        pub error: Option<String>,
        pub request_headers: Vec<(String, String)>,
        pub response_headers: Vec<(String, String)>,
    }

    #[serde(rename_all = "camelCase")]
    pub struct ReadConsole {
        pub tab_id: i64,
    }

    pub struct ConsoleLog {
        pub lines: Vec<ConsoleLine>,
        /// Listening began after the page did, or older lines had to make room.
        pub partial: bool,
    }

    /// One call of the console, not yet masked.
    pub struct Logged {
        pub level: String,
        /// Its arguments, as a JSON array.
        pub json: String,
    }

    pub struct ConsoleLine {
        pub level: String,
        pub text: String,
    }

    #[serde(rename_all = "camelCase")]
    pub struct ReadTimings {
        pub tab_id: i64,
    }

    /// Milliseconds since the navigation began; absent where the moment has not come.
    #[serde(rename_all = "camelCase")]
    pub struct Timings {
        pub first_byte_ms: Option<u32>,
        pub dom_ready_ms: Option<u32>,
        pub load_ms: Option<u32>,
        pub first_paint_ms: Option<u32>,
        pub largest_paint_ms: Option<u32>,
        pub elements: u32,
        pub resources: Vec<ResourceTiming>,
    }

    pub struct ResourceTiming {
        pub url: String,
        pub kind: String,
        pub ms: u32,
        /// 0 where it came from the cache, or its host does not tell.
        pub bytes: u64,
    }

    #[serde(rename_all = "camelCase")]
    pub struct ReadCookies {
        pub tab_id: i64,
    }

    /// All of a cookie but its value, which has no place in any message.
    #[serde(rename_all = "camelCase")]
    pub struct CookieInfo {
        pub name: String,
        pub domain: String,
        pub path: String,
        /// ISO 8601; absent for a cookie that ends with the session.
        pub expires: Option<String>,
        pub secure: bool,
        pub http_only: bool,
        pub same_site: String,
    }

    #[serde(rename_all = "camelCase")]
    pub struct Evaluate {
        pub tab_id: i64,
        pub script: String,
    }

    /// What a script gave, not yet masked.
    pub struct ScriptResult {
        pub script: String,
        pub json: String,
        /// The values of the page's cookies, which are masked wherever they turn up.
        pub cookies: Vec<String>,
    }

    pub struct Evaluated {
        #[cfg_attr(test, ts(type = "unknown"))]
        pub value: Value,
        pub cut: bool,
    }

    /// For the tab's own host alone, so that no host behind the gate gets it.
    #[serde(rename_all = "camelCase")]
    pub struct SetCookie {
        pub tab_id: i64,
        pub name: String,
        pub value: String,
        pub path: String,
        pub http_only: bool,
        /// In seconds; absent for a cookie that ends with the session.
        pub max_age: Option<i64>,
    }
}
