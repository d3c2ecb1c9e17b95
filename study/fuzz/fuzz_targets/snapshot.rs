//! Any bytes are refused, or give a page whose list can be read and read again.
#![no_main]

use listwright_protocol::lists::ListQuery;
use listwright_study::{Page, lists};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(page) = Page::decode(bytes) else { return };
    lists::survey(&page);
    let Some(list) = lists::read(&page, &ListQuery::default()).unwrap().list else { return };
    assert!(list.rows.iter().all(|row| row.cells.len() == list.columns.len()));
    lists::read(&page, &ListQuery { recipe: Some(list.recipe), ..ListQuery::default() }).unwrap();
});
