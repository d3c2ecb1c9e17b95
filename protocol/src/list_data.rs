//! The requests by which a page gets the rows of its list.

messages! {
    file "list_data";
    calls {
        "lists.data": ReadListData => ListData,
        "lists.loads": FindLoads => Vec<u32>,
        "lists.guard": GuardTab => (),
        "lists.blocked": ReadBlocked => Vec<String>,
    }
    judgments {
        "lists.data": DataQuery => ListData,
        "lists.loads": DataQuery => Vec<u32>,
    }

    /// Texts by which rows that were read can be found in the page's data.
    #[derive(Default)]
    pub struct RowSample {
        /// For each of the first and the last rows, in order, the cells that no other of them has.
        pub cells: Vec<Vec<String>>,
        /// How many rows were read in all.
        pub rows: u64,
    }

    /// What the replies that a page has fetched say of its list.
    #[serde(rename_all = "camelCase")]
    pub struct ReadListData {
        pub tab_id: i64,
        pub frame: i32,
        pub sample: RowSample,
    }

    /// The places at which the rows of a further reply begin. The sample has every cell of every row on the page.
    #[serde(rename_all = "camelCase")]
    pub struct FindLoads {
        pub tab_id: i64,
        pub frame: i32,
        pub sample: RowSample,
    }

    pub struct DataQuery {
        pub sample: RowSample,
        /// Oldest first, not yet masked.
        pub exchanges: Vec<Exchange>,
    }

    /// A request of the page's, with its reply.
    pub struct Exchange {
        pub url: String,
        /// The body of the request.
        pub sent: String,
        pub text: String,
        /// It was made after a scroll or a press.
        pub prompted: bool,
        /// The site refused it, or its reply never came whole.
        pub failed: bool,
    }

    #[derive(Default)]
    pub struct ListData {
        /// The totals that the replies with rows state, oldest first.
        pub totals: Vec<u64>,
        /// How many records they hold, where the page shows them unfiltered.
        pub records: Option<u64>,
        /// The reply with the last row says that more follow.
        pub has_more: bool,
        /// The latest reply to a request for rows is an error.
        pub failed: bool,
        /// That error is a demand to sign in.
        pub signed_out: bool,
        /// The places among the exchanges of those that brought rows.
        pub sources: Vec<u32>,
    }

    /// Blocks what a tab sends other than by GET, except a repeat of a request by which the page got its rows.
    /// It lasts until it is lifted, or the tab is released.
    #[serde(rename_all = "camelCase")]
    pub struct GuardTab {
        pub tab_id: i64,
        pub frame: i32,
        pub sample: RowSample,
    }

    /// For each request that the guard has blocked since it was last asked, the names of its parameters.
    #[serde(rename_all = "camelCase")]
    pub struct ReadBlocked {
        pub tab_id: i64,
        pub frame: i32,
        pub lift: bool,
    }
}
