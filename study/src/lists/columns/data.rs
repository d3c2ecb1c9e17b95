//! The further fields of the JSON record behind each row, found by the values that the two share.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use vecmap::VecMap;

use super::{Column, Sheet, names};
use crate::dom::sketch::hash;
use crate::page::collapse;
use crate::sorting::{Gathering, Sorting};
use crate::{Page, mask};

const MOST_FIELDS: usize = 100;
/// How deep lists are looked for in a reply, and fields in a record.
const DEEPEST: usize = 8;
const DEEPEST_FIELD: usize = 3;
/// A value this long, which only one row and one record have, joins them with no further evidence.
const TELLING: usize = 8;

/// Each field's path and value.
type Fields = Vec<(String, String)>;

/// By the hash of a field's path, the name of its column; `None` for one that only repeats another column.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Joined(VecMap<u32, Option<String>>);

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(collapse(text)),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

fn flatten(path: &str, value: &Value, depth: usize, fields: &mut Fields) {
    match value {
        Value::Object(members) if depth < DEEPEST_FIELD => {
            for (key, member) in members {
                flatten(
                    &if path.is_empty() { key.clone() } else { format!("{path}.{key}") },
                    member,
                    depth + 1,
                    fields,
                );
            }
        }
        Value::Null => {}
        Value::Array(items) if items.iter().all(|item| scalar(item).is_some()) => {
            fields.push((path.to_owned(), items.iter().filter_map(scalar).collect::<Vec<_>>().join(", ")));
        }
        _ => fields.push((path.to_owned(), scalar(value).unwrap_or_else(|| value.to_string()))),
    }
}

/// The objects in every list of a reply. A wrapper with one object in it, as GraphQL's edges are, is looked through.
fn collect(value: &Value, depth: usize, records: &mut Vec<Fields>) {
    let members: Vec<_> = match value {
        Value::Array(items) if depth < DEEPEST => items.iter().collect(),
        Value::Object(members) if depth < DEEPEST => members.values().collect(),
        _ => return,
    };
    let is_list = value.is_array() || (members.len() > 2 && members.iter().all(|member| member.is_object()));
    for member in members {
        if is_list && member.is_object() {
            let mut fields = Fields::new();
            flatten("", member.get("node").filter(|node| node.is_object()).unwrap_or(member), 0, &mut fields);
            records.push(fields);
        }
        collect(member, depth + 1, records);
    }
}

/// What two writings of one value have in common: `$1,204.50` is `1204.5`.
fn essence(text: &str) -> String {
    let figure = text.trim_matches(|sign: char| !sign.is_alphanumeric()).replace(',', "");
    let number = figure
        .parse::<f64>()
        .ok()
        .filter(|_| figure.len() < 16 && figure.starts_with(|first: char| first.is_ascii_digit()));
    match number {
        Some(_) if figure.contains('.') => figure.trim_end_matches('0').trim_end_matches('.').to_owned(),
        Some(_) => figure,
        None => text.to_lowercase(),
    }
}

/// A row's cells, and the ends of its own link, where an id often stands.
fn evidence(sheet: &Sheet, row: usize) -> BTreeSet<String> {
    let in_link = sheet.links[row]
        .iter()
        .flat_map(|link| link.rsplit(['/', '=', '&', '?']).filter(|part| !part.is_empty()).take(2));
    let values = sheet.columns.iter().map(|column| column.cells[row].as_str()).chain(in_link);
    values.filter(|value| !value.is_empty()).map(essence).gather()
}

/// For each row, the record that shares the most values with it. Where two records tie, a wrong guess would be worse than none.
fn pair<'r>(sheet: &Sheet, records: &'r [Fields]) -> Vec<Option<&'r Fields>> {
    let mut holders: HashMap<String, Vec<usize>> = HashMap::new();
    for (at, fields) in records.iter().enumerate() {
        let values: BTreeSet<_> = fields.iter().map(|(_, value)| essence(value)).gather();
        values.into_iter().for_each(|value| holders.entry(value).or_default().push(at));
    }
    let rows: Vec<_> = (0..sheet.links.len()).map(|row| evidence(sheet, row)).collect();
    let mut rows_with: HashMap<&str, usize> = HashMap::new();
    rows.iter().flatten().for_each(|value| *rows_with.entry(value).or_default() += 1);
    let best = |values: &BTreeSet<String>| {
        let held = || values.iter().filter_map(|value| Some((value, holders.get(value)?)));
        let rare = || held().filter(|(_, holders)| holders.len() <= 20);
        let worth = |at: &usize| {
            let shared = || held().filter(|(_, holders)| holders.binary_search(at).is_ok()).map(|(value, _)| value);
            let is_telling = |value: &String| value.len() >= TELLING && rows_with[value.as_str()] == 1;
            // Small numbers meet by chance.
            let is_enough = shared().any(is_telling) || (shared().count() > 1 && shared().any(|value| value.len() > 3));
            if is_enough { shared().count() } else { 0 }
        };
        let mut candidates: Vec<_> = rare().flat_map(|(_, holders)| holders).collect();
        candidates.order_by(Ord::cmp);
        candidates.dedup();
        let most = candidates.iter().map(|at| worth(at)).max().filter(|&most| most > 0)?;
        let tied: Vec<_> = candidates.into_iter().filter(|at| worth(at) == most).map(|&at| &records[at]).collect();
        let newest = *tied.last()?;
        // A record that was fetched again begins as it did, whatever else has changed.
        let is_same = |other: &&Fields| {
            *other == newest
                || (other.len() == newest.len() && other[0] == newest[0] && newest[0].0.to_lowercase().ends_with("id"))
        };
        tied.iter().all(is_same).then_some(newest)
    };
    rows.iter().map(best).collect()
}

impl Joined {
    /// `replies` are what the page fetched, oldest first. Its JSON-LD counts as one more.
    pub fn add_columns(&mut self, page: &Page, replies: &[String], sheet: &mut Sheet) {
        let embedded = page
            .elements()
            .filter(|node| node.tag() == "script")
            .filter_map(|script| script.children().next()?.content());
        let mut records = Vec::new();
        for mut reply in embedded
            .chain(replies.iter().map(String::as_str))
            .filter_map(|text| serde_json::from_str::<Value>(text).ok())
        {
            mask::data(&mut reply);
            collect(&reply, 0, &mut records);
        }
        let paired = pair(sheet, &records);
        let mut further: Vec<Column> = Vec::new();
        for (row, fields) in paired.iter().enumerate() {
            for (path, value) in fields.iter().copied().flatten().filter(|(_, value)| !value.is_empty()) {
                if !further.iter().any(|column| column.heading == *path) && further.len() < MOST_FIELDS {
                    let (key, cells) = (format!("data {:x}", hash(path)), vec![String::new(); paired.len()]);
                    further.push(Column { key, heading: path.clone(), cells, ..Column::default() });
                }
                match further.iter_mut().find(|column| column.heading == *path) {
                    Some(column) => column.cells[row].clone_from(value),
                    None => sheet.is_cut = true,
                }
            }
        }
        for mut column in further {
            let repeats =
                |shown: &Column| column.cells.iter().zip(&shown.cells).all(|(own, cell)| own.is_empty() || own == cell);
            let is_taken = |name: &str| {
                let shown = sheet.columns.iter().map(|shown| &shown.name);
                shown.chain(self.0.values().flatten()).any(|taken| taken.to_lowercase() == name)
            };
            let own = mask::text(&column.heading).into_owned();
            let name =
                names::unique(&if is_taken(&own.to_lowercase()) { format!("data.{own}") } else { own }, is_taken);
            let is_repeat = column.cells.iter().distinct() > 2 && sheet.columns.iter().any(repeats);
            if let Some(name) = self.0.entry(hash(&column.heading)).or_insert_with(|| (!is_repeat).then_some(name)) {
                column.name.clone_from(name);
                sheet.columns.push(column);
            }
        }
    }
}
