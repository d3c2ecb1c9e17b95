//! What a job needs besides a list's rows: their controls, details and files, the page's filters, and the person.

use crate::harvest::Fact;
use crate::lists::Wall;
use crate::look::Purpose;
use crate::tabs::Pace;
use crate::{Address, Handle};

messages! {
    file "jobs";
    calls {
        "jobs.controls": ReadControls => Vec<Vec<RowControl>>,
        "jobs.panel": ReadPanel => Panel,
        "jobs.escape": EscapePanel => (),
        "jobs.filters": ReadFilters => Vec<Filter>,
        "jobs.vet": VetControl => bool,
        "files.open": OpenFile => FileHead,
        "files.read": ReadFile => FilePart,
        "files.close": CloseFile => (),
        "person.wait": WaitForPerson => (),
        "person.done": EndWaiting => (),
    }
    judgments {
        "jobs.controls": ReadControls => Vec<Vec<RowControl>>,
        "jobs.panel": ReadPanel => Panel,
        "jobs.filters": () => Vec<Filter>,
        "jobs.vet": VetControl => bool,
    }

    /// For each of a list's rows, its links and buttons, without those that may change data.
    #[serde(rename_all = "camelCase")]
    pub struct ReadControls {
        pub tab_id: i64,
        pub rows: Vec<Handle>,
    }

    pub struct RowControl {
        pub handle: Handle,
        pub label: String,
        pub address: Option<Address>,
        /// How many signs say that it leads to a file.
        pub file: u32,
        /// How likely it is to show the row's details in place. At 0 it is never pressed.
        pub opens: u32,
    }

    /// Reads the dialog, drawer or pane in which text has come up beside a list.
    #[serde(rename_all = "camelCase")]
    pub struct ReadPanel {
        pub tab_id: i64,
        pub container: Handle,
        /// The `texts` of an earlier reading.
        pub before: Vec<u32>,
    }

    #[derive(Default)]
    pub struct Panel {
        /// Hashes of all the text that is shown outside the list.
        pub texts: Vec<u32>,
        /// Absent where no text is new.
        pub handle: Option<Handle>,
        pub facts: Vec<Fact>,
        pub closer: Option<Handle>,
        pub busy: bool,
        pub trouble: bool,
    }

    #[serde(rename_all = "camelCase")]
    pub struct EscapePanel {
        pub tab_id: i64,
        pub panel: Handle,
    }

    #[serde(rename_all = "camelCase")]
    pub struct ReadFilters {
        pub tab_id: i64,
    }

    /// The choices of one filter, each of which narrows the list that is shown.
    pub struct Filter {
        pub name: String,
        pub choices: Vec<Address>,
        /// The sum of the counts that stand beside them, where each has one.
        pub rows: Option<u64>,
    }

    /// Whether using a control plainly does no more than search, filter or sort.
    #[serde(rename_all = "camelCase")]
    pub struct VetControl {
        pub tab_id: i64,
        pub control: Handle,
        pub called: String,
        pub purpose: Purpose,
    }

    /// Makes one GET request, and follows no redirect.
    #[serde(rename_all = "camelCase")]
    pub struct OpenFile {
        pub address: Address,
        pub with_cookies: bool,
        pub pace: Pace,
    }

    #[serde(rename_all = "camelCase")]
    pub struct FileHead {
        /// Names the body, if one has begun to arrive.
        pub id: Option<String>,
        pub status: u16,
        pub retry_after_secs: Option<f64>,
        pub redirect: Option<Address>,
        pub ip: Option<String>,
        pub mime: String,
        pub is_attachment: bool,
        /// The ending of the name that the site gives it.
        pub ending: Option<String>,
        pub length: Option<u64>,
    }

    pub struct ReadFile {
        pub id: String,
    }

    #[serde(rename_all = "camelCase")]
    pub struct FilePart {
        #[serde(rename = "$base64")]
        pub base64: String,
        pub is_last: bool,
        /// The body stopped before its end.
        pub is_cut: bool,
    }

    pub struct CloseFile {
        pub id: String,
    }

    /// Tells the person of a wall, and answers when they have done something on its site or after `limit_ms`.
    #[serde(rename_all = "camelCase")]
    pub struct WaitForPerson {
        pub address: Address,
        pub wall: Wall,
        pub limit_ms: u32,
    }

    pub struct EndWaiting {
        pub address: Address,
    }
}
