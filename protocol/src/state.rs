//! The data that a page holds but may not show: stores, embedded JSON and the replies that it fetched.

use serde_json::Value;

messages! {
    file "state";
    calls {
        "state.sources": ListSources => Vec<StateSource>,
        "state.read": ReadState => StateData,
        "state.table": TabulateState => StateTable,
    }
    judgments {
        "state.focus": String => StateFocus,
        "state.sources": Vec<Holding> => Vec<StateSource>,
        "state.read": HeldQuery => StateData,
        "state.table": HeldQuery => StateTable,
    }

    #[serde(rename_all = "camelCase")]
    pub struct ListSources {
        pub tab_id: i64,
    }

    #[serde(rename_all = "camelCase")]
    pub struct ReadState {
        pub tab_id: i64,
        pub query: StateQuery,
    }

    #[serde(rename_all = "camelCase")]
    pub struct TabulateState {
        pub tab_id: i64,
        pub query: StateQuery,
    }

    #[derive(Default)]
    pub struct StateQuery {
        pub path: String,
        /// The keys to keep; none keeps all.
        pub keys: Vec<String>,
        pub offset: usize,
        pub limit: Option<usize>,
    }

    /// What must be observed to answer a path.
    pub struct StateFocus {
        pub frame: i32,
        /// The keys that the path begins with.
        pub keys: Vec<String>,
        /// The selector of `@dom(…)`, which is answered from a snapshot.
        pub selector: Option<String>,
    }

    /// A copy of what one frame holds, not yet masked. It never leaves the extension.
    #[derive(Default)]
    pub struct Holding {
        pub frame: i32,
        /// A JSON object of `redux`, `window`, `localStorage` and the like.
        pub roots: String,
        pub replies: Vec<HeldReply>,
        /// The URLs of requests whose replies were not kept.
        pub missed: Vec<String>,
    }

    pub struct HeldReply {
        pub url: String,
        /// The body of the request.
        pub sent: String,
        pub json: String,
    }

    pub struct HeldQuery {
        pub holding: Option<Holding>,
        pub query: StateQuery,
    }

    pub struct StateSource {
        pub path: String,
        pub rows: usize,
        pub keys: Vec<String>,
    }

    pub struct StateData {
        #[cfg_attr(test, ts(type = "unknown"))]
        pub data: Value,
        /// The items of a list, the keys of an object or the characters of a text.
        pub total: usize,
        /// What was left out, and how to get it.
        pub cut: Option<String>,
    }

    pub struct StateTable {
        pub columns: Vec<String>,
        pub rows: Vec<Vec<String>>,
        /// The total that the data itself claims.
        pub stated: Option<usize>,
        /// Why these are not all of the list's rows.
        pub gap: Option<StateGap>,
    }

    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum StateGap {
        /// `offset` or `limit` left rows out.
        Limit,
        /// The copy was cut at one of its limits.
        TooLarge,
        ShortOfStated,
        /// The page has not fetched the end of the list, or nothing shows that it has.
        MoreToLoad,
        /// A page of the list was skipped, or its reply was not kept.
        MissedReplies,
    }
}
