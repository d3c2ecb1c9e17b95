//! What the caller is told about the lists that were not read.

use listwright_protocol::lists::{OtherList, Reading};
use listwright_protocol::{Code, Fault};

use crate::store::CloseList;

/// A longer selector would not fit a result, and cut short it would be wrong.
const LONGEST_SELECTOR: usize = 200;

fn named(reading: &Reading) -> impl Iterator<Item = &OtherList> {
    reading.others.iter().filter(|list| (1..=LONGEST_SELECTOR).contains(&list.selector.len()))
}

pub fn close_seconds(reading: &Reading) -> Vec<CloseList> {
    named(reading).map(|list| CloseList { selector: list.selector.clone(), rows: list.rows }).collect()
}

pub fn fault(reading: &Reading) -> Fault {
    let describe = |list: &OtherList| {
        let rows = if list.rows == 1 { "row" } else { "rows" };
        format!("\"{}\" ({} {rows}; {})", list.selector, list.rows, list.evidence)
    };
    let rejected: Vec<_> = named(reading).map(describe).collect();
    let verdict = match reading.painted {
        true => "This page draws on a canvas, which cannot be read. page_state may have the data behind it.",
        false => "This page has no list. For a page about one thing, use page_harvest.",
    };
    Code::NoList.because(match rejected.is_empty() {
        true => format!("{verdict} If you see a list, give its selector."),
        false => format!("{verdict} To read one of these anyway, give its selector: {}.", rejected.join(", ")),
    })
}
