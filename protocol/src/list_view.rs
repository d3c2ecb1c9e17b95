//! Reading a list through a tab, rendered or fetched.

use crate::lists::{ListQuery, Reading};
use crate::tabs::{Activity, Arrival, Pace};
use crate::{Address, Handle};

messages! {
    file "list_view";
    calls {
        "lists.read": ReadList => View,
        "lists.fetch": FetchList => Fetched,
    }
    judgments {}

    /// Moves, waits and reads in one step, so that no row slips by in between.
    #[serde(rename_all = "camelCase")]
    pub struct ReadList {
        pub tab_id: i64,
        pub query: ListQuery,
        pub motion: Option<Motion>,
        /// Read once the page has been unchanged for this long, or after `limit_ms`.
        pub quiet_ms: u32,
        pub limit_ms: u32,
        /// Rows that have been read, and are left out of the snapshot.
        pub skip: Vec<Handle>,
        /// The tab is the run's own, so a page past the limit on elements may be cut short in it.
        pub may_trim: bool,
    }

    #[serde(tag = "do", rename_all = "snake_case")]
    pub enum Motion {
        /// Scrolls the pane that holds `row` to a position in its content. Unless it is to `stay`,
        /// it is put back when the tab is released. A `top` past either end also turns the wheel.
        Scroll { row: Handle, container: Handle, top: Option<i32>, left: Option<i32>, stay: bool, stretch: Option<Stretch> },
        Press { controls: Vec<Handle>, pace: Option<Pace> },
    }

    /// The height that a pane is given until the next scroll, or until the tab is released.
    #[derive(Copy)]
    #[serde(rename_all = "camelCase")]
    pub struct Stretch {
        pub height: i32,
        /// The pane is the window itself.
        pub is_window: bool,
    }

    /// A reading of a rendered page.
    pub struct View {
        pub reading: Reading,
        /// How the tab's document arrived, with the address that it has now.
        pub arrival: Arrival,
        /// Changes whenever the tab loads a new document.
        pub document: i32,
        pub activity: Activity,
        pub pane: Option<Pane>,
        /// A request for data that a scroll or a press set off, that failed and has not since succeeded.
        pub refusal: Option<Refusal>,
        /// How many such requests have succeeded in this tab.
        pub answers: u32,
        /// How many frames gave no snapshot.
        #[serde(rename = "lostFrames")]
        pub lost_frames: u32,
    }

    #[derive(Copy)]
    #[serde(rename_all = "camelCase")]
    pub struct Refusal {
        pub status: u16,
        pub retry_after_secs: Option<f64>,
    }

    /// The scrolling area that holds a list.
    #[derive(Copy, Default)]
    #[serde(rename_all = "camelCase")]
    pub struct Pane {
        /// The page coordinate at which its content starts.
        pub origin: i32,
        pub down: Span,
        pub across: Span,
        /// It is clipped and has nothing to scroll, so only the wheel could move its rows.
        pub needs_wheel: bool,
        /// It is an element of the page, and not the window.
        pub is_inner: bool,
    }

    /// One axis of a pane, in pixels.
    #[derive(Copy, Default)]
    pub struct Span {
        pub at: i32,
        pub shown: i32,
        pub total: i32,
    }

    /// Reads a page without rendering it, through a tab of the same origin.
    #[serde(rename_all = "camelCase")]
    pub struct FetchList {
        pub tab_id: i64,
        pub address: Address,
        pub query: ListQuery,
        pub pace: Option<Pace>,
        /// The tab's own page has been read and is nobody's, so it may stop loading.
        pub is_spent: bool,
    }

    pub struct Fetched {
        pub arrival: Arrival,
        /// Absent where no HTML came.
        pub reading: Option<Reading>,
    }
}
