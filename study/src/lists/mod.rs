//! Finds lists, cuts them into columns, and finds the way to the rest of them.

use listwright_protocol::lists::{ListQuery, Reading, Survey};
use listwright_protocol::{Code, Fault};

use crate::Page;

pub fn survey(_page: &Page) -> Survey {
    Survey::default()
}

pub fn read(_page: &Page, _query: &ListQuery) -> Result<Reading, Fault> {
    Err(Code::NoList.because("No list was found."))
}
