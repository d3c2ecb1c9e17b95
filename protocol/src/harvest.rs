//! Reading the pages behind a list's rows.

use crate::Address;
use crate::lists::{Field, List, ListQuery, Refusal, Wall};
use crate::tabs::{Activity, Arrival, Pace};

/// What is gathered from a whole element, in the place of an attribute.
pub const HTML: &str = "html";
pub const EMAILS: &str = ":emails";
pub const IMAGES: &str = ":images";

messages! {
    file "harvest";
    calls {
        "harvest.links": ReadLinks => Vec<Link>,
        "harvest.openFenced": OpenFenced => i64,
        "harvest.read": ReadRecord => Rendering,
        "harvest.hasCookies": HasCookies => bool,
        "harvest.download": Download => Downloaded,
        "harvest.fetch": FetchRecord => FetchedRecord,
    }
    judgments {
        "harvest.links": String => Vec<Link>,
        "harvest.find": Search => Findings,
    }

    /// The links that a selector matches or holds, each once.
    #[serde(rename_all = "camelCase")]
    pub struct ReadLinks {
        pub tab_id: i64,
        pub selector: String,
    }

    pub struct Link {
        pub text: String,
        pub address: Address,
    }

    /// Opens and claims a blank working tab that loads no page from a private or loopback address.
    pub struct OpenFenced {}

    /// What to take from each page.
    #[derive(Default)]
    #[serde(rename_all = "camelCase")]
    pub struct RecordQuery {
        /// Read once a page.
        pub page: Vec<WantedCell>,
        /// The selector of the rows, where a page has many.
        pub rows_at: Option<String>,
        /// Read in each of those rows.
        pub row: Vec<WantedCell>,
        /// Rows whose columns are left to the study.
        pub list: Option<ListQuery>,
        /// Everything that the page states about its subject.
        pub facts: bool,
        /// The page's JSON-LD and the replies that it fetched.
        pub data: bool,
    }

    /// One cell. With no selector it is found by its name, and an empty one means the row or page itself.
    pub struct WantedCell {
        pub field: Field,
        /// An attribute's name, or one of [`HTML`], [`EMAILS`] and [`IMAGES`].
        pub attribute: Option<String>,
    }

    pub struct Search {
        pub query: RecordQuery,
        /// The JSON that the page fetched, not yet masked.
        pub replies: Vec<String>,
    }

    /// What one snapshot gives for a query, masked.
    #[derive(Default)]
    pub struct Findings {
        pub page: Vec<String>,
        /// For each of those cells that was found by its name, the best candidates. The first is its value.
        pub choices: Vec<Vec<Choice>>,
        /// With such cells, the unlabelled texts near the heading that each have a place of their own.
        pub spots: Vec<Choice>,
        pub rows: Vec<Vec<String>>,
        pub list: Option<List>,
        pub facts: Vec<Fact>,
        /// JSON documents: the page's own, then its replies, the latest first.
        pub data: Vec<String>,
        /// A selector of the page's cells matched an element, if only an empty one.
        pub matched: bool,
        /// What stands in the record's place, if it turns out to be missing.
        pub wall: Option<Wall>,
        /// The page has hardly any text.
        pub bare: bool,
        pub shape: PageShape,
        /// The page shows that more is on its way.
        pub busy: bool,
        /// The snapshot, or a row of its list, was cut at one of the limits.
        pub cut: bool,
        /// The page's `lang`.
        pub language: Option<String>,
    }

    /// What tells a detail page from an error or a login that comes in its place.
    #[derive(Default)]
    pub struct PageShape {
        /// Hashes of the kinds of element in its content, sorted.
        pub elements: Vec<u32>,
        /// Its content, apart from menus and links, is a few sentences at most.
        pub is_brief: bool,
        pub tells_of_error: bool,
        pub offers_login: bool,
    }

    #[serde(rename_all = "camelCase")]
    pub struct Fact {
        pub name: String,
        pub value: String,
        /// It stands far from the subject or only in a `<meta>`, so it may be the site's.
        pub may_be_frame: bool,
    }

    #[serde(rename_all = "camelCase")]
    pub struct Choice {
        pub value: String,
        /// Where its element stands, in a form that is the same on each page of a site.
        pub place: Option<u32>,
        /// It was inferred, for a field that differs from page to page, so it may be the site's.
        pub may_be_frame: bool,
    }

    /// Reads a rendered page once it has been unchanged for `quiet_ms`, or after `limit_ms`.
    #[serde(rename_all = "camelCase")]
    pub struct ReadRecord {
        pub tab_id: i64,
        pub query: RecordQuery,
        /// First scroll through the page, for the parts that load when they are seen.
        pub reveal: bool,
        pub quiet_ms: u32,
        pub limit_ms: u32,
    }

    #[serde(rename_all = "camelCase")]
    pub struct Rendering {
        pub findings: Findings,
        /// How the tab's document arrived, with the address that it has now.
        pub arrival: Arrival,
        pub activity: Activity,
        /// The page has scripts.
        pub scripted: bool,
        /// The highest status of the page's requests for data; 0 if it made none.
        pub data_status: u16,
    }

    /// Reads a page without rendering it, through a tab of the same origin.
    #[serde(rename_all = "camelCase")]
    pub struct FetchRecord {
        pub tab_id: i64,
        pub address: Address,
        pub query: RecordQuery,
        pub pace: Option<Pace>,
        /// The most requests that the tab has under way. Further ones wait there.
        pub lanes: u32,
        /// Reads what a [`Download`] got, and makes no request. There is no page if the site has set a cookie since.
        #[serde(default)]
        pub is_downloaded: bool,
    }

    pub struct HasCookies {
        pub address: Address,
    }

    /// Has the extension get a page with no tab, and keep it unless the site has a cookie.
    pub struct Download {
        pub address: Address,
        pub pace: Pace,
    }

    #[serde(rename_all = "camelCase")]
    pub enum Downloaded {
        Kept,
        Dropped,
        Refused(Refusal),
    }

    pub struct FetchedRecord {
        pub arrival: Arrival,
        /// Absent where no HTML came.
        pub findings: Option<Findings>,
    }
}
