//! Cuts a value down to the size of a reply, and says how to get the rest.

use listwright_protocol::state::{StateData, StateQuery};
use serde_json::Value;

use super::{cut_count, holds_cut, is_cut};
use crate::page::shorten;

const USUAL_BYTES: usize = 8_000;
/// For a caller who gave a `limit`.
const MOST_BYTES: usize = 34_000;
const USUAL_ROWS: usize = 20;

pub fn of(value: Value, query: &StateQuery) -> StateData {
    let room = if query.limit.is_some() { MOST_BYTES } else { USUAL_BYTES };
    let mut notes = Vec::new();
    if holds_cut(&value) {
        notes.push(
            "It is too large to copy in full: [cut] marks where, and a narrower path reaches further.".to_owned(),
        );
    }
    let mut folded = false;
    let (data, shown, total) = match value {
        Value::Array(items) => {
            let total =
                items.iter().map(|item| item.as_str().and_then(cut_count).unwrap_or(1)).fold(0, usize::saturating_add);
            let wanted = items
                .into_iter()
                .filter(|item| !is_cut(item))
                .skip(query.offset)
                .take(query.limit.unwrap_or(USUAL_ROWS));
            let rows = wanted.map(|row| fitted(with_keys(row, &query.keys), room, &mut folded));
            let rows = while_room(rows, room, size);
            let shown = rows.len();
            (Value::Array(rows), shown, total)
        }
        Value::String(text) => {
            let letters = text.chars().skip(query.offset).take(query.limit.unwrap_or(usize::MAX));
            let letters =
                while_room(
                    letters,
                    room,
                    |letter| if *letter < '#' || *letter == '\\' { 6 } else { letter.len_utf8() },
                );
            (Value::String(letters.iter().collect()), letters.len(), text.chars().count())
        }
        object @ Value::Object(_) => {
            let Value::Object(members) = with_keys(object, &query.keys) else { unreachable!("an object stays one") };
            let total = members.len();
            let wanted = members.into_iter().skip(query.offset).take(query.limit.unwrap_or(usize::MAX));
            let Value::Object(members) = fitted(wanted.collect(), room, &mut folded) else {
                unreachable!("an object stays one")
            };
            let members = while_room(members.into_iter(), room, |(key, member)| key.len() + 4 + size(member));
            let shown = members.len();
            (members.into_iter().collect(), shown, total)
        }
        single => (single, 1, 1),
    };
    let next = query.offset.saturating_add(shown);
    if next < total {
        notes.push(format!("{shown} of {total} are shown: offset {next} gets the next, and save keeps them all."));
    }
    if folded {
        notes.push("Parts marked … are folded: add their key to the path.".into());
    }
    StateData { data, total, cut: (!notes.is_empty()).then(|| notes.join(" ")) }
}

/// A record with only these keys, which may be dotted. No keys keeps all.
pub fn with_keys(record: Value, keys: &[String]) -> Value {
    if keys.is_empty() || !record.is_object() {
        return record;
    }
    let member =
        |key: &str| record.get(key).or_else(|| key.split('.').try_fold(&record, |value, part| value.get(part)));
    keys.iter().filter_map(|key| Some((key.clone(), member(key)?.clone()))).collect()
}

/// The first item, and as many more as there is room for.
fn while_room<T>(items: impl Iterator<Item = T>, room: usize, size: impl Fn(&T) -> usize) -> Vec<T> {
    let mut used = 0;
    let fits = |item: &T| {
        let is_first = used == 0;
        used += size(item);
        is_first || used <= room
    };
    items.take_while(fits).collect()
}

fn size(value: &Value) -> usize {
    value.to_string().len() + 1
}

fn fitted(value: Value, room: usize, was_folded: &mut bool) -> Value {
    if size(&value) <= room {
        return value;
    }
    *was_folded = true;
    let mut tries =
        [(6, 2000), (4, 300), (3, 120), (2, 80)].into_iter().map(|(depth, letters)| folded(&value, depth, letters));
    tries.find(|value| size(value) <= room).unwrap_or_else(|| match folded(&value, 1, 40) {
        Value::Object(members) => {
            while_room(members.into_iter(), room * 11 / 10, |(key, member)| key.len() + 4 + size(member))
                .into_iter()
                .collect()
        }
        other => other,
    })
}

fn folded(value: &Value, depth: usize, letters: usize) -> Value {
    match value {
        Value::String(text) => shorten(text, letters).into(),
        Value::Array(items) if depth == 0 && !items.is_empty() => format!("… {} items", items.len()).into(),
        Value::Object(members) if depth == 0 && !members.is_empty() => format!("… {} keys", members.len()).into(),
        Value::Array(items) => {
            let rest = (items.len() > 3).then(|| format!("… {} more", items.len() - 3).into());
            items.iter().take(3).map(|item| folded(item, depth - 1, letters)).chain(rest).collect()
        }
        Value::Object(members) => {
            members.iter().map(|(key, member)| (shorten(key, 200), folded(member, depth - 1, letters))).collect()
        }
        single => single.clone(),
    }
}
