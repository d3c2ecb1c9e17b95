//! The real study, on HTML. It is slow in a test, so no page is parsed or read twice.

use std::collections::HashMap;
use std::sync::Arc;

use listwright_protocol::Fault;
use listwright_protocol::lists::{ListQuery, Reading};
use listwright_study::page::fixture::Setting;
use listwright_study::{Page, lists};

use crate::runs::hash;

/// The only selector that a simulated call gives.
pub const PRICE: &str = ".price";

/// A page, with the hash of all that it was made from.
#[derive(Clone)]
pub struct Snapshot {
    key: u64,
    pub page: Arc<Page>,
}

#[derive(Default)]
pub struct Study {
    pages: HashMap<u64, Arc<Page>>,
    readings: HashMap<u64, Result<Reading, Fault>>,
}

impl Study {
    pub fn snapshot(&mut self, html: &str, setting: Setting) -> Snapshot {
        const MOST_KEPT: usize = 500;
        if self.pages.len() > MOST_KEPT {
            *self = Self::default();
        }
        let key = hash((html, setting.url, setting.document, setting.is_laid_out));
        let page = self.pages.entry(key).or_insert_with(|| Page::from_html_in(html, &[PRICE], setting).into());
        Snapshot { key, page: page.clone() }
    }

    pub fn read(&mut self, Snapshot { key, page }: &Snapshot, query: &ListQuery) -> Result<Reading, Fault> {
        let key = hash((key, serde_json::to_string(query).unwrap()));
        self.readings.entry(key).or_insert_with(|| lists::read(page, query)).clone()
    }
}
