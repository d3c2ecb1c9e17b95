//! Finding and reading lists.

pub use crate::list_data::*;
pub use crate::list_view::*;
pub use crate::pager::*;
pub use crate::saved_page::*;
use crate::{Address, Handle};

fn was_not_stored() -> bool {
    true
}

messages! {
    file "lists";
    calls {
        "lists.study": StudyPage => Survey,
    }
    judgments {
        "lists.survey": () => Survey,
        "lists.read": ListQuery => Reading,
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

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Wall {
        Login,
        Challenge,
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
