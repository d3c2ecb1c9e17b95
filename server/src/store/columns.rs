//! A result's columns: the union of those of its batches, in the order in which they were first seen.

use listwright_protocol::lists::{Column, Kind};
use listwright_protocol::{Code, Fault, MASKED};
use serde::{Deserialize, Serialize};

/// SQLite's tables end at 2,000 columns, and a money column may need two.
const MOST_COLUMNS: usize = 990;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct StoredColumn {
    pub key: String,
    /// Unique in its result, whatever the case.
    pub name: String,
    pub kind: Kind,
    /// It came with the first batch, so it was asked for or is a table's own.
    pub original: bool,
    pub filled: u64,
    pub masked: u64,
    /// Absent until it has been counted over the rows as they are now.
    pub distinct: Option<u64>,
}

impl StoredColumn {
    pub fn shown(&self) -> bool {
        self.original || self.filled > 0
    }

    pub fn column(&self) -> Column {
        Column { key: self.key.clone(), name: self.name.clone(), kind: self.kind }
    }

    /// Counts a cell in (`1`) or out (`-1`).
    pub(super) fn count(&mut self, cell: &str, change: i64) {
        if !cell.is_empty() {
            self.filled = self.filled.saturating_add_signed(change);
            self.masked = self.masked.saturating_add_signed(change * i64::from(cell.contains(MASKED)));
            self.distinct = None;
        }
    }
}

/// Adds the columns that are new, and gives the place of each of `incoming` among the stored ones.
pub(super) fn merge(stored: &mut Vec<StoredColumn>, incoming: &[Column]) -> Result<Vec<usize>, Fault> {
    let original = stored.is_empty();
    let mut places = Vec::with_capacity(incoming.len());
    for column in incoming {
        let known = (0..stored.len()).find(|place| stored[*place].key == column.key && !places.contains(place));
        if let Some(place) = known {
            if stored[place].filled == 0 {
                stored[place].kind = column.kind;
            }
            places.push(place);
            continue;
        }
        if stored.len() == MOST_COLUMNS {
            let message = format!("A result holds at most {MOST_COLUMNS} columns. Name the ones wanted in `fields`.");
            return Err(Code::TooLarge.because(message));
        }
        let name = unique_name(&column.name, stored.iter().map(|column| column.name.as_str()));
        places.push(stored.len());
        let (key, kind) = (column.key.clone(), column.kind);
        stored.push(StoredColumn { key, name, kind, original, filled: 0, masked: 0, distinct: None });
    }
    Ok(places)
}

/// `wanted`, with a number after it if it is among `taken`. Case is ignored, as SQL and spreadsheets ignore it.
pub fn unique_name<'a>(wanted: &str, taken: impl Iterator<Item = &'a str>) -> String {
    let taken: Vec<String> = taken.map(str::to_lowercase).collect();
    let wanted = wanted.replace(char::is_control, " ");
    let wanted = if wanted.trim().is_empty() { "column" } else { wanted.trim() };
    let mut name = wanted.to_owned();
    let mut number = 1;
    while taken.contains(&name.to_lowercase()) {
        number += 1;
        name = format!("{wanted}_{number}");
    }
    name
}
