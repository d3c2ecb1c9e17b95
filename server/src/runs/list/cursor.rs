//! All that a run must remember to be resumed.

use listwright_protocol::Address;
use listwright_protocol::lists::Recipe;
use serde::{Deserialize, Serialize};

use super::head::Head;
use super::witnessing::Testimony;
use crate::browsers::BrowserKind;
use crate::runs::{Doubt, Remembered, Why};

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cursor {
    /// The latest page that an address leads to. Resuming reads on from there, past the rows that are stored.
    pub address: Address,
    pub recipe: Option<Recipe>,
    pub browser: BrowserKind,
    /// How many of the stored rows, and of the pages, come before that page.
    pub rows_before: u64,
    pub pages_before: u64,
    /// The number that the site gives the row after those, where it numbers them.
    #[serde(default)]
    pub next_number: Option<u64>,
    /// What was noticed on the way here, which no resumption can undo.
    #[serde(default)]
    pub doubts: Vec<Remembered>,
    /// The one doubt that version 0.1 kept.
    #[serde(default, skip_serializing)]
    flaw: Option<(Why, String)>,
    /// The rows that were left out come before those stored, as in a chat, so all must be read again.
    #[serde(default)]
    pub starts_over: bool,
    #[serde(default)]
    pub testimony: Testimony,
    /// The places of stored rows that may be repeats of the row before them.
    #[serde(default)]
    pub perhaps_repeats: Vec<u64>,
    /// The prints of the repeats with which the page at `address` began. Stored rows may lack the cells that tell.
    #[serde(default)]
    pub leading_repeats: Vec<u64>,
    /// The entries of an A–Z index that have been read to their end.
    #[serde(default)]
    pub letters_read: Vec<String>,
    #[serde(default)]
    pub head: Option<Head>,
}

impl Cursor {
    pub fn at(address: Address, browser: BrowserKind) -> Self {
        Self {
            address,
            recipe: None,
            browser,
            rows_before: 0,
            pages_before: 0,
            next_number: None,
            doubts: Vec::new(),
            flaw: None,
            starts_over: false,
            testimony: Testimony::default(),
            perhaps_repeats: Vec::new(),
            leading_repeats: Vec::new(),
            letters_read: Vec::new(),
            head: None,
        }
    }

    /// A cursor of version 0.1, in today's form.
    pub fn upgraded(mut self) -> Self {
        if let Some((why, message)) = self.flaw.take() {
            self.starts_over = why == Why::Limit && self.rows_before == 0;
            let yields_to_total = matches!(why, Why::StillLoading | Why::CannotPaint | Why::HttpError);
            self.doubts.push(Remembered { why, message, yields_to_total });
        }
        self
    }

    pub fn remember(&mut self, doubt: &Doubt) -> bool {
        self.starts_over |= matches!(doubt, Doubt::RowLimitAbove(_));
        let doubt = doubt.remembered();
        let is_new =
            !self.doubts.iter().any(|own| (own.why, own.yields_to_total) == (doubt.why, doubt.yields_to_total));
        self.doubts.extend(is_new.then_some(doubt));
        is_new
    }
}

#[test]
fn a_cursor_of_the_first_release_keeps_its_doubt() {
    let stored = r#"{"address":{"$whole":"https://shop.test/?page=3"},"recipe":null,"browser":"user","rowsBefore":20,
        "pagesBefore":2,"flaw":["pages_failed","The pager went from page 1 to page 3."],"letter":null}"#;
    let cursor = serde_json::from_str::<Cursor>(stored).unwrap().upgraded();
    assert_eq!((cursor.rows_before, cursor.doubts[0].why, cursor.starts_over), (20, Why::PagesFailed, false));
}
