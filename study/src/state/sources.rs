//! Finds the lists in a tree and ranks them, the most table-like first.

use std::collections::HashMap;

use listwright_protocol::state::StateSource;
use serde_json::{Map, Value};

use super::path::{self, Step};
use super::{REPLIES, cut_count};
use crate::mask;
use crate::sorting::Sorting;

const MOST_SOURCES: usize = 200;
const MOST_KEYS: usize = 30;
const DEEPEST: usize = 16;
/// Each member of these roots stands by itself.
const SHELVES: [&str; 3] = ["window", "embedded", REPLIES];

struct Found<'v> {
    steps: Vec<Step>,
    rows: usize,
    keys: Vec<&'v str>,
    first: &'v Value,
    score: f64,
}

pub fn rank(frames: &[(i32, Value)]) -> Vec<StateSource> {
    let (mut lists, mut places) = (Vec::new(), Vec::new());
    for (frame, root) in frames {
        for (name, value) in root.as_object().into_iter().flatten() {
            let mut found = Vec::new();
            let steps = vec![Step::Key(name.clone())];
            if SHELVES.contains(&name.as_str()) {
                for (key, member) in value.as_object().into_iter().flatten() {
                    let mut steps = vec![steps[0].clone(), Step::Key(key.clone())];
                    places.extend(place(&steps, member).map(|place| (*frame, place)));
                    walk(&[member], &mut steps, &mut found);
                }
            } else {
                places.extend(place(&steps, value).map(|place| (*frame, place)));
                walk(&[value], &mut steps.clone(), &mut found);
            }
            lists.extend(found.into_iter().map(|list| (*frame, list)));
        }
    }
    lists.order_by(|(_, one), (_, other)| other.score.total_cmp(&one.score));
    let mut kept: Vec<(i32, Found)> = Vec::new();
    for (frame, list) in lists {
        // Components hand one list down as props, again and again.
        let is_reply = |list: &Found| list.steps[0] == Step::Key(REPLIES.into());
        let is_copy = |(_, other): &(i32, Found)| {
            other.rows == list.rows && other.first == list.first && is_reply(other) == is_reply(&list)
        };
        if kept.len() < MOST_SOURCES / 2 && !kept.iter().any(is_copy) {
            kept.push((frame, list));
        }
    }
    places.retain(|(frame, place)| !kept.iter().any(|(other, list)| other == frame && list.steps == place.steps));
    kept.into_iter().chain(places).take(MOST_SOURCES).map(|(frame, found)| found.source(frame)).collect()
}

/// The paths of the lists in one root.
pub fn lists_under(value: &Value, root: Step) -> Vec<Vec<Step>> {
    let mut found = Vec::new();
    for (key, member) in value.as_object().into_iter().flatten() {
        walk(&[member], &mut vec![root.clone(), Step::Key(key.clone())], &mut found);
    }
    found.into_iter().map(|list| list.steps).collect()
}

fn place<'v>(steps: &[Step], value: &'v Value) -> Option<Found<'v>> {
    let (rows, keys) = match value {
        Value::Object(members) if !members.is_empty() => (1, members.keys().map(String::as_str).collect()),
        Value::Array(items) if !items.is_empty() => (count(items.iter()), Vec::new()),
        _ => return None,
    };
    Some(Found { steps: steps.to_vec(), rows, keys, first: value, score: 0.0 })
}

/// `values` are all that `steps` match.
fn walk<'v>(values: &[&'v Value], steps: &mut Vec<Step>, found: &mut Vec<Found<'v>>) {
    if steps.len() > DEEPEST {
        return;
    }
    let items: Vec<&Value> = values.iter().filter_map(|value| value.as_array()).flatten().collect();
    if !items.is_empty() {
        let nodes: Vec<&Value> =
            items.iter().filter_map(|item| item.get("node")).filter(|node| node.is_object()).collect();
        let rows = count(items.iter().copied());
        if nodes.len() * 2 > items.len() {
            found.extend(list(
                &[&steps[..], &[Step::Each, Step::Key("node".into())]].concat(),
                &nodes,
                rows,
                values.len(),
            ));
        } else {
            // After a `[*]`, arrays stay apart unless another follows.
            let each = if steps.last() == Some(&Step::Each) { &[Step::Each][..] } else { &[] };
            found.extend(list(&[&steps[..], each].concat(), &items, rows, values.len()));
        }
        return descend(Step::Each, &items, steps, found);
    }
    let objects: Vec<_> = values.iter().filter_map(|value| value.as_object()).collect();
    if objects.first().is_some_and(|first| is_map_of_records(first)) {
        let members = objects.iter().copied().flatten();
        let rows = members.clone().map(|(key, _)| cut_count(key).unwrap_or(1)).sum();
        let records: Vec<&Value> = members.map(|(_, record)| record).collect();
        found.extend(list(&[&steps[..], &[Step::Each]].concat(), &records, rows, values.len()));
        return descend(Step::Each, &records, steps, found);
    }
    let members = objects.into_iter().flatten().filter(|(_, member)| member.is_object() || member.is_array());
    for (key, members) in grouped(members.map(|(key, member)| (key.as_str(), member))) {
        descend(Step::Key(key.into()), &members, steps, found);
    }
}

fn descend<'v>(step: Step, values: &[&'v Value], steps: &mut Vec<Step>, found: &mut Vec<Found<'v>>) {
    steps.push(step);
    walk(values, steps, found);
    steps.pop();
}

/// The values of each key, in order of first sight.
fn grouped<'v>(members: impl Iterator<Item = (&'v str, &'v Value)>) -> Vec<(&'v str, Vec<&'v Value>)> {
    let mut groups: Vec<(&str, Vec<&Value>)> = Vec::new();
    let mut places = HashMap::new();
    for (key, member) in members {
        let place = *places.entry(key).or_insert(groups.len());
        if place == groups.len() {
            groups.push((key, Vec::new()));
        }
        groups[place].1.push(member);
    }
    groups
}

fn count<'v>(items: impl Iterator<Item = &'v Value>) -> usize {
    items.map(|item| item.as_str().and_then(cut_count).unwrap_or(1)).fold(0, usize::saturating_add)
}

/// Records by id, as a normalised store keeps them. Slices that merely look alike have names, not ids.
fn is_map_of_records(members: &Map<String, Value>) -> bool {
    let sample: Vec<_> = members.iter().take(20).filter_map(|(key, member)| Some((key, member.as_object()?))).collect();
    let [(_, first), _, ..] = sample[..] else { return false };
    let is_alike =
        |record: &Map<String, Value>| record.keys().filter(|key| first.contains_key(*key)).count() * 2 > record.len();
    let is_id = |key: &str, record: &Map<String, Value>| {
        key.contains(|letter: char| letter.is_ascii_digit()) || record.values().any(|member| member == key)
    };
    let records = sample.iter().filter(|(key, record)| is_alike(record) && (members.len() > 12 || is_id(key, record)));
    records.count() * 5 >= members.len().min(20) * 4
}

/// `parents` is how many arrays or maps the items were gathered from.
fn list<'v>(steps: &[Step], items: &[&'v Value], rows: usize, parents: usize) -> Option<Found<'v>> {
    let records: Vec<_> = items.iter().filter_map(|item| item.as_object()).take(200).collect();
    let columns = grouped(records.iter().copied().flatten().map(|(key, member)| (key.as_str(), member)));
    let varies = |cells: &[&Value]| cells.len() * 2 >= records.len() && cells.iter().any(|cell| *cell != cells[0]);
    let is_text = |cell: &&Value| cell.as_str().is_some_and(|text| text.contains(' ') || !text.is_ascii());
    let telling =
        columns.iter().filter(|(_, cells)| varies(cells) && (cells[0].is_string() || cells[0].is_number())).count();
    let width = match items[0] {
        Value::Array(cells) => cells.len().min(8) as f64 / 3.0,
        _ if records.is_empty() => 0.3,
        _ => {
            0.5 + telling.min(8) as f64
                + if columns.iter().any(|(_, cells)| cells.iter().any(is_text)) { 2.0 } else { 0.0 }
        }
    };
    // A few tags on each of many rows belong to those rows.
    let is_detail = parents > 1 && rows < parents * 5;
    if rows < 2 || *items[0] == "[circular]" || records.is_empty() && (rows < 5 || is_detail) {
        return None;
    }
    let score = (rows as f64).ln() * width * if is_detail { 0.3 } else { 1.0 } / (1.0 + steps.len() as f64 / 100.0);
    Some(Found {
        steps: steps.to_vec(),
        rows,
        keys: columns.into_iter().map(|(key, _)| key).collect(),
        first: items[0],
        score,
    })
}

impl Found<'_> {
    fn source(self, frame: i32) -> StateSource {
        let mut keys: Vec<String> =
            self.keys.iter().take(MOST_KEYS).map(|key| mask::text(key).chars().take(60).collect()).collect();
        if self.keys.len() > MOST_KEYS {
            keys.push(format!("… {} more", self.keys.len() - MOST_KEYS));
        }
        StateSource { path: path::write(frame, &self.steps), rows: self.rows, keys }
    }
}
