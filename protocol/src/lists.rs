//! Finding and reading lists.

use crate::tabs::{Activity, Arrival, Pace};
use crate::{Address, Handle};

fn was_not_stored() -> bool {
    true
}

messages! {
    file "lists";
    calls {
        "lists.study": StudyPage => Survey,
        "lists.read": ReadList => View,
        "lists.fetch": FetchList => Fetched,
        "lists.data": ReadListData => ListData,
        "lists.loads": FindLoads => Vec<u32>,
        "lists.guard": GuardTab => (),
        "lists.blocked": ReadBlocked => Vec<String>,
        "lists.snapshot": SavePage => Snapshot,
    }
    judgments {
        "lists.survey": () => Survey,
        "lists.read": ListQuery => Reading,
        "lists.data": DataQuery => ListData,
        "lists.loads": DataQuery => Vec<u32>,
        "lists.snapshot": () => Snapshot,
    }

    #[serde(rename_all = "camelCase")]
    pub struct StudyPage {
        pub tab_id: i64,
    }

    /// The lists of a page, best first, with the pager and the total of the best.
    #[derive(Default)]
    pub struct Survey {
        pub lists: Vec<Candidate>,
        pub pager: Pager,
        pub stated: Option<u64>,
        pub wall: Option<Wall>,
        /// The snapshot was cut at one of its limits.
        pub cut: bool,
    }

    pub struct Candidate {
        /// The element that holds every row. Reading it as a `selector` gives this list.
        pub container: Handle,
        /// The worker fills this in from `container`.
        pub selector: String,
        pub rows: u32,
        pub columns: Vec<String>,
        /// The first rows.
        pub sample: Vec<Vec<String>>,
        pub furniture: bool,
        /// A few words on why it is ranked or flagged as it is.
        pub evidence: String,
    }

    pub struct OtherList {
        pub container: Handle,
        /// The worker fills this in from `container`.
        pub selector: String,
        pub rows: u32,
        pub evidence: String,
    }

    #[serde(rename_all = "camelCase")]
    pub struct SavePage {
        pub tab_id: i64,
    }

    /// A masked page, as `listwright explain --save` writes it.
    pub struct Snapshot {
        pub frames: Vec<SavedFrame>,
        pub cut: bool,
        /// In document order.
        pub nodes: Vec<SavedNode>,
    }

    pub struct SavedFrame {
        pub url: String,
        pub title: String,
        pub viewport: [i32; 4],
    }

    pub struct SavedNode {
        pub depth: u16,
        /// The tag of an element, or the content of a text node.
        pub name: String,
        pub flags: u32,
        /// Left, top, width and height.
        pub rect: [i32; 4],
        pub attributes: Vec<(String, String)>,
        /// Its place in `frames`.
        pub frame: u32,
    }

    /// Which list to read, and which of its columns.
    #[derive(Default)]
    pub struct ListQuery {
        /// The container or its rows.
        pub selector: Option<String>,
        /// The pager, or its control for the next page.
        pub next: Option<String>,
        pub fields: Vec<Field>,
        /// The columns that they name come first, in this order. Unlike `fields`, they leave the other columns in.
        #[serde(default)]
        pub edits: Vec<ColumnEdit>,
        /// From an earlier reading. With it, only that same list is read, into the same columns.
        pub recipe: Option<Recipe>,
        /// Add the further fields of the JSON record behind each row.
        #[serde(default)]
        pub data: bool,
        /// For `data`, the worker fills these in: the replies that the page has fetched, oldest first and not yet masked.
        #[serde(default)]
        pub replies: Vec<String>,
        /// Give the columns that the first release gave. The jobs that it stored lack this field.
        #[serde(default = "was_not_stored")]
        pub first_release: bool,
    }

    /// The shape and columns of a list, in a form that only the study reads.
    pub struct Recipe {
        #[serde(rename = "$text")]
        pub text: String,
    }

    pub struct Field {
        pub name: String,
        pub description: Option<String>,
        pub kind: Option<Kind>,
        pub selector: Option<String>,
    }

    /// A person's correction to one column.
    #[derive(Default)]
    #[serde(default, deny_unknown_fields)]
    pub struct ColumnEdit {
        pub name: String,
        /// The name that the column would have had, if that is another.
        pub from: Option<String>,
        /// CSS in the row, for a column that is added.
        pub selector: Option<String>,
        #[serde(rename = "type")]
        pub kind: Option<Kind>,
        pub drop: bool,
    }

    #[derive(Copy, Eq, Default)]
    #[serde(rename_all = "snake_case")]
    pub enum Kind {
        #[default]
        Text,
        Number,
        Money,
        Date,
        Url,
        Boolean,
    }

    /// What one snapshot shows of one list.
    #[derive(Default)]
    pub struct Reading {
        /// Absent where the page does not hold the list.
        pub list: Option<List>,
        /// Where the study chose: the close seconds of the list, or with no list the best candidates that it rejected.
        pub others: Vec<OtherList>,
        /// There is no list, and much of the page is a canvas with no rows for screen readers.
        pub painted: bool,
        pub pager: Pager,
        /// The number of rows that the page claims for the whole list.
        pub stated: Option<u64>,
        /// What it claims where it gives no exact number, as in "1,000+ results".
        pub more_than: Option<u64>,
        /// What it claims where it gives an estimate, as in "about 48,000 results".
        pub about: Option<u64>,
        /// How many rows its JSON-LD gives the list.
        pub listed: Option<u64>,
        /// The place of its first row in the whole list, as in "Showing 11–20 of 30".
        pub first_row: Option<u64>,
        /// Its notice that only part of the list can be shown.
        pub cap: Option<Cap>,
        pub remarks: Vec<Remark>,
        /// An A–Z index, of which the rows are one entry.
        pub index: Option<Index>,
        pub template: Template,
        /// The height that is kept free below the last row, as a virtual list does for the rows that it has not drawn.
        pub room_below: i32,
        /// The page has no list, and little but a link to a login.
        pub offers_login: bool,
        /// A frame that is larger than the list shows nothing.
        pub blank_frame: bool,
        /// What stands in the list's place, or in the way of the rest of it.
        pub wall: Option<Wall>,
        /// The page shows that rows are on their way: a spinner, `aria-busy`, "Loading", placeholder rows.
        pub busy: bool,
        /// The page says that there are no rows, or no more of them.
        pub ended: bool,
        /// The page shows an error in the list's place or at its end, whatever its status.
        pub trouble: bool,
        /// The snapshot was cut at one of its limits.
        pub cut: bool,
        /// A row had more values or columns than are read.
        pub clipped: bool,
        /// A frame was left out because it is off limits.
        pub withheld: bool,
        /// The `lang` that applies to the list.
        pub language: Option<String>,
    }

    pub struct Cap {
        pub notice: String,
        /// How many rows it says can be shown.
        pub rows: Option<u64>,
    }

    /// A sentence of the page, outside its rows and landmarks.
    pub struct Remark {
        pub text: String,
        /// It stands below the rows with no more than a pager between, or there are no rows.
        pub is_near: bool,
    }

    pub struct Index {
        pub entries: Vec<IndexEntry>,
        /// The label of the entry that the rows are filed under.
        pub current: Option<String>,
        /// The index itself marks that entry. Otherwise only the rows' initials point to it.
        pub is_marked: bool,
    }

    pub struct IndexEntry {
        pub label: String,
        /// Absent for the entry that is shown, and for one with no rows.
        pub control: Option<Control>,
    }

    /// Hashes of what stands around a list, by which a later page proves that it is a whole page of the same site.
    #[derive(Default)]
    pub struct Template {
        /// The first texts of the page, outside the rows.
        pub head: Vec<u32>,
        /// The last links of the page, after the rows.
        pub foot: Vec<u32>,
        /// The path to the rows' parent. With no list, the paths to the elements that are empty.
        pub containers: Vec<u32>,
    }

    pub struct List {
        pub recipe: Recipe,
        pub container: Handle,
        pub columns: Vec<Column>,
        /// In display order.
        pub rows: Vec<Row>,
        /// The keys of the columns that `fields` left out. They still tell rows apart.
        pub other_keys: Vec<String>,
        /// The names of the fields that matched nothing.
        pub unmatched: Vec<String>,
        /// The page was fetched, and has text that its script may replace.
        pub has_stand_in: bool,
    }

    pub struct Column {
        /// The same in every reading under one recipe, also for a column that the first page lacked.
        pub key: String,
        pub name: String,
        pub kind: Kind,
    }

    #[derive(Default)]
    pub struct Row {
        /// One for each column, masked; empty where the row has no such field.
        pub cells: Vec<String>,
        /// One for each of the list's `other_keys`.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub other_cells: Vec<String>,
        /// The row's own link.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub link: Option<Address>,
        /// The row's first element.
        pub handle: Handle,
        /// The row's place in the whole list, where the page declares it (`aria-rowindex`, `aria-posinset`).
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub index: Option<i64>,
        /// The edges of the row's box, in its frame's page coordinates.
        pub top: i32,
        pub bottom: i32,
        /// The control that opens the row, if it is collapsed and the control is safe to press.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub opener: Option<Handle>,
    }

    #[derive(Default)]
    pub struct Pager {
        pub kind: PagerKind,
        /// Leads to the next page, or loads more. Absent on the last page.
        pub next: Option<Control>,
        pub previous: Option<Control>,
        pub first: Option<Control>,
        /// Loads earlier rows above the list.
        pub earlier: Option<Control>,
        /// Closed groups or sections of the list, whose rows are not shown.
        pub folded: Vec<Handle>,
        /// Other controls that may lead to more rows, the likeliest first.
        pub leads: Vec<Lead>,
        /// The place of this page among the pages, from 1.
        pub current: Option<u32>,
        /// The highest page that the pager names.
        pub last: Option<u32>,
        /// The worker fills this in from `next`.
        pub selector: Option<String>,
    }

    #[derive(Copy, Eq, Default)]
    #[serde(rename_all = "snake_case")]
    pub enum PagerKind {
        /// `next` has an address that loads the next page.
        Link,
        /// `next` must be pressed, and replaces the rows.
        Button,
        /// `next` must be pressed, and adds rows.
        More,
        Scroll,
        #[default]
        None,
    }

    /// A control that is the way to more rows only if trying it brings some.
    pub struct Lead {
        pub control: Control,
        pub way: LeadWay,
        pub basis: LeadBasis,
        /// What a person would call it. It is the same on each page.
        pub label: String,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum LeadWay {
        Onward,
        Back,
        /// It stands between two rows, for those that are left out there.
        Fold,
    }

    /// What recommends a lead, from most to least.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum LeadBasis {
        /// It links to a variation of the list's own address.
        Address,
        /// A lone link to the address with the number after or before. It serves once such addresses have been pages of the list.
        Sequel,
        Words,
        /// An arrow, or one of a pair of icons.
        Shape,
        /// A lone button directly below the rows.
        Place,
        /// The second of two buttons. It is never tried, but serves once it has been proved on an earlier page.
        Company,
        /// It looks like a way on, but may do something else, so it is only reported.
        Unsafe,
    }

    pub struct Control {
        pub handle: Handle,
        /// Where it leads, if it is a link to another http(s) address or to a route in the fragment.
        pub address: Option<Address>,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Wall {
        Login,
        Challenge,
    }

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

impl Lead {
    /// Whether it is a link to follow that way. `has_turned` once addresses like this page's have been pages of the list.
    pub fn is_link(&self, way: LeadWay, has_turned: bool) -> bool {
        self.way == way && (self.basis == LeadBasis::Address || (self.basis == LeadBasis::Sequel && has_turned))
    }
}

impl Remark {
    /// A reading holds no more than these.
    pub const MOST: usize = 12;
}

impl ListQuery {
    /// The columns that were given a type, by name.
    pub fn given_kinds(&self) -> impl Iterator<Item = (&str, Kind)> {
        let edits = self.edits.iter().filter(|edit| !edit.drop).map(|edit| (&edit.name, edit.kind));
        let fields = self.fields.iter().map(|field| (&field.name, field.kind));
        edits.chain(fields).filter_map(|(name, kind)| Some((name.as_str(), kind?)))
    }
}
