//! Lays records out as rows of cells.

use std::collections::HashMap;

use listwright_protocol::state::{StateGap, StateQuery, StateTable};
use listwright_protocol::{Code, Fault};
use serde_json::Value;

use super::excerpt::with_keys;
use super::{holds_cut, is_cut};
use crate::sorting::Sorting;

const MOST_COLUMNS: usize = 500;
const MOST_CELLS: usize = 5_000_000;
/// `seller.address.city` gets a column; anything deeper stays JSON.
const DEEPEST_COLUMN: usize = 3;

pub fn of(mut records: Vec<Value>, query: &StateQuery) -> Result<StateTable, Fault> {
    let all = records.len();
    records.retain(|record| !is_cut(record));
    let (whole, mut was_cut) = (records.len(), records.len() < all);
    let mut columns: HashMap<String, usize> = HashMap::new();
    let mut rows = Vec::new();
    for record in records.into_iter().skip(query.offset).take(query.limit.unwrap_or(usize::MAX)) {
        let record = with_keys(record, &query.keys);
        was_cut |= holds_cut(&record);
        let mut row: Vec<String> = Vec::new();
        cells(String::new(), record, 0, &mut |name, cell| {
            let next = columns.len();
            let column = *columns.entry(name).or_insert(next);
            row.resize(row.len().max(column + 1), String::new());
            row[column] = cell;
        });
        rows.push(row);
        if columns.len() > MOST_COLUMNS || columns.len() * rows.len() > MOST_CELLS {
            let message = format!(
                "These rows have over {MOST_COLUMNS} columns or {MOST_CELLS} cells. Name those to save in keys."
            );
            return Err(Code::TooLarge.because(message));
        }
    }
    let has_column = |key: &&String| {
        columns.keys().any(|name| name.strip_prefix(*key).is_some_and(|rest| rest.is_empty() || rest.starts_with('.')))
    };
    if let Some(key) = query.keys.iter().find(|key| !rows.is_empty() && !has_column(key)) {
        return Err(
            Code::NoMatch.because(format!("No row has the key \"{key}\". Read the path without save to see the keys."))
        );
    }
    rows.iter_mut().for_each(|row| row.resize(columns.len(), String::new()));
    let mut columns: Vec<_> = columns.into_iter().collect();
    columns.order_by_key(|(_, place)| *place);
    let gap = was_cut.then_some(StateGap::TooLarge).or((rows.len() < whole).then_some(StateGap::Limit));
    Ok(StateTable { columns: columns.into_iter().map(|(name, _)| name).collect(), rows, stated: None, gap })
}

fn cells(name: String, value: Value, depth: usize, put: &mut impl FnMut(String, String)) {
    let inner = |key: &str| if depth == 0 { key.to_owned() } else { format!("{name}.{key}") };
    let cell = match value {
        Value::Object(members) if depth == 0 || depth < DEEPEST_COLUMN && (1..=30).contains(&members.len()) => {
            return members.into_iter().for_each(|(key, member)| cells(inner(&key), member, depth + 1, put));
        }
        Value::Array(items) if depth == 0 => {
            return items.into_iter().enumerate().for_each(|(index, item)| cells(index.to_string(), item, 1, put));
        }
        Value::String(text) => text,
        Value::Null => String::new(),
        other => other.to_string(),
    };
    put(if name.is_empty() { "value".into() } else { name }, cell);
}
