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
        "jobs.watch": WatchPress => (),
        "jobs.sequel": ReadSequel => Sequel,
        "jobs.back": GoBack => (),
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
        "jobs.request": HeldRequest => bool,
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
        /// How many signs say that it leads to a file. With no address, it is pressed for that.
        pub file: u32,
        /// Its words say that it shows or downloads something.
        pub is_vouched: bool,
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
        /// The list itself has left the page.
        pub lacks_list: bool,
    }

    /// Until the tab's guard is lifted, what a press would open, download or send waits for `jobs.sequel`.
    #[serde(rename_all = "camelCase")]
    pub struct WatchPress {
        pub tab_id: i64,
        pub frame: i32,
        /// Forms and new frames are then caught too.
        pub wants_file: bool,
    }

    /// Lets the held requests go that only read, refuses the others, and tells what the press has led to.
    #[serde(rename_all = "camelCase")]
    pub struct ReadSequel {
        pub tab_id: i64,
        pub frame: i32,
        pub is_vouched: bool,
    }

    pub struct Sequel {
        /// What the page wanted to load or download, and was kept from.
        pub address: Option<Address>,
        /// The address that the page has given itself, without loading it.
        pub route: Option<Address>,
        /// A file that the page made, or was sent.
        pub file: Option<FileHead>,
        pub sending: bool,
        /// A request was refused, or has failed.
        pub failed: bool,
    }

    /// Is answered with whether it only reads.
    #[serde(rename_all = "camelCase")]
    pub struct HeldRequest {
        pub method: String,
        pub url: String,
        pub parameters: Vec<(String, String)>,
        pub is_vouched: bool,
    }

    #[serde(rename_all = "camelCase")]
    pub struct GoBack {
        pub tab_id: i64,
        pub frame: i32,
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

    /// A way to narrow the list that is shown.
    #[derive(Default)]
    #[serde(rename_all = "camelCase")]
    pub struct Filter {
        pub name: String,
        pub choices: Vec<FilterChoice>,
        /// The sum of the counts that stand beside them, where each has one.
        pub rows: Option<u64>,
        /// In the place of choices. Its `fields` are the boxes for the least and the most.
        pub range: Option<FilterRange>,
        pub fields: Vec<FilterField>,
        /// The button that applies the fields.
        pub sender: Option<FilterField>,
        /// The fields are parameters of the list's own address.
        pub is_addressed: bool,
    }

    #[serde(rename_all = "snake_case")]
    pub enum FilterChoice {
        Address(Address),
        /// The text of an option, which only choosing it in the page applies.
        Option(String),
    }

    pub struct FilterField {
        pub handle: Handle,
        pub name: String,
        /// The worker fills this in.
        pub selector: String,
    }

    pub struct FilterRange {
        /// How its boxes want a date written, as for `strftime`. Absent for numbers.
        pub dates: Option<String>,
        /// As the boxes have or allow them.
        pub least: Option<String>,
        pub most: Option<String>,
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
