//! As many rows as fit in one reply.

use listwright_protocol::MASKED;
use serde_json::{Value, json};

const DEFAULT_ROWS: u64 = 50;
const DEFAULT_BYTES: usize = 9_300;
/// For a caller who named a limit.
const MOST_BYTES: usize = 38_000;
/// What Codex shows uncut, less its own wrapping. It counts a reply after quoting it as a JSON string.
const NARROW_BYTES: usize = 9_700;

pub struct Window {
    columns: Vec<String>,
    rows: Vec<Vec<Value>>,
    offset: u64,
    limit: u64,
    bytes_left: usize,
    /// How many columns and how many characters of a cell are shown, if not all.
    cut_columns: bool,
    cut_cells: Option<usize>,
}

impl Window {
    pub fn new(columns: Vec<String>, offset: u64, limit: Option<u64>) -> Self {
        Self::within(if limit.is_some() { MOST_BYTES } else { DEFAULT_BYTES }, columns, offset, limit)
    }

    fn within(bytes: usize, mut columns: Vec<String>, offset: u64, limit: Option<u64>) -> Self {
        let all = columns.len();
        let mut used = 0;
        columns.retain(|name| {
            // Each also needs room for one short cell.
            used += size(name) + 24;
            used < bytes
        });
        let (bytes_left, cut_columns) = (bytes - size(&columns), columns.len() < all);
        let limit = limit.unwrap_or(DEFAULT_ROWS);
        Self { columns, rows: Vec::new(), offset, limit, bytes_left, cut_columns, cut_cells: None }
    }

    /// Takes the next row if it fits, and says whether there is room for another.
    pub fn push(&mut self, mut row: Vec<Value>) -> bool {
        row.truncate(self.columns.len());
        if self.limit == 0 || (size(&row) > self.bytes_left && !self.rows.is_empty()) {
            return false;
        }
        // The first row always comes, so that paging gets past it.
        let mut characters = self.bytes_left;
        while size(&row) > self.bytes_left && characters > 1 {
            characters = characters * 3 / 4;
            row.iter_mut().for_each(|value| clip(value, characters));
            self.cut_cells = Some(characters);
        }
        self.bytes_left = self.bytes_left.saturating_sub(size(&row) + 1);
        self.rows.push(row);
        (self.rows.len() as u64) < self.limit && self.cut_cells.is_none()
    }

    pub fn reply(self, total: u64) -> Value {
        let masked = self.rows.iter().flatten().filter_map(Value::as_str).filter(|text| text.contains(MASKED)).count();
        let next = self.offset.saturating_add(self.rows.len() as u64);
        let cuts = [
            (next < total).then(|| format!("More rows: pass offset {next}.")),
            self.cut_columns.then(|| "More columns: name the ones wanted.".to_owned()),
            self.cut_cells.map(|length| format!("Cells are cut at {length} characters: an export has the full text.")),
        ];
        let cut = cuts.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let mut reply = json!({ "columns": self.columns, "rows": self.rows, "total": total });
        if !cut.is_empty() {
            reply["cut"] = cut.into();
        }
        if masked > 0 {
            reply["masked"] = masked.into();
        }
        reply
    }
}

/// Cuts a window's reply further, for a client that would otherwise drop rows from its middle. Other replies stay.
pub fn narrow(reply: &mut Value, offset: u64) {
    #[derive(serde::Deserialize)]
    struct Shown {
        columns: Vec<String>,
        rows: Vec<Vec<Value>>,
        total: u64,
    }
    let Ok(shown) = <Shown as serde::Deserialize>::deserialize(&*reply) else { return };
    let mut bytes = DEFAULT_BYTES;
    while size(&reply.to_string()) > NARROW_BYTES && bytes > 1_000 {
        let mut window = Window::within(bytes, shown.columns.clone(), offset, Some(u64::MAX));
        shown.rows.iter().all(|row| window.push(row.clone()));
        let mut narrowed = window.reply(shown.total);
        for name in ["columns", "rows", "cut", "masked"] {
            reply[name] = narrowed[name].take();
        }
        bytes = bytes * 9 / 10;
    }
}

fn size(value: &impl serde::Serialize) -> usize {
    serde_json::to_vec(value).map_or(0, |bytes| bytes.len())
}

/// Shortens a long text, and shows that it did.
pub fn clip(value: &mut Value, characters: usize) {
    if let Value::String(text) = value
        && let Some((end, _)) = text.char_indices().nth(characters)
    {
        text.truncate(end);
        text.push('…');
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reply(width: usize, cell: &str, limit: Option<u64>) -> Value {
        let mut window = Window::new((0..width).map(|place| format!("column {place}")).collect(), 0, limit);
        while window.push(vec![cell.into(); width]) {}
        window.reply(100_000)
    }

    #[test]
    fn every_reply_fits_holds_a_row_and_says_what_was_cut() {
        for (width, length) in [(1, 1), (3, 200), (60, 30), (2, 1 << 18), (990, 100)] {
            for (limit, most) in [(None, 10_000), (Some(100_000), 40_000)] {
                let reply = reply(width, &"\"語\u{1}".repeat(length), limit);
                assert!(size(&reply) < most, "{width} columns of {length}: {}", size(&reply));
                let rows = reply["rows"].as_array().unwrap().len();
                assert!(rows > 0 && reply["cut"].as_str().unwrap().contains(&format!("offset {rows}.")));
            }
        }
        assert!(reply(1, &"x".repeat(20_000), None)["cut"].as_str().unwrap().contains("Cells are cut"));
    }

    #[test]
    fn a_narrowed_reply_fits_when_quoted_and_names_the_next_row() {
        for (width, length) in [(1, 1), (8, 3), (3, 200), (2, 1 << 16), (990, 100)] {
            let mut reply = reply(width, &"\"語".repeat(length), Some(100_000));
            narrow(&mut reply, 0);
            assert!(size(&reply.to_string()) <= NARROW_BYTES, "{width} columns of {length}");
            let rows = reply["rows"].as_array().unwrap().len();
            assert!(rows > 0 && reply["cut"].as_str().unwrap().contains(&format!("offset {rows}.")));
        }
    }
}
