//! A GraphQL cache keeps every record in one map, as `Type:id`. This turns it into a list for each type.

use serde_json::{Map, Value};

/// A record's own references are filled in, and theirs, but no further: they run in circles.
const REFERENCE_DEPTH: usize = 2;
/// References can multiply a cache's size.
const MOST_FILLED: usize = 200_000;

pub fn regroup(value: &mut Value) {
    let Value::Object(members) = value else { return };
    if members.iter().filter(|(key, member)| type_of(key, member).is_some()).count() * 2
        <= members.len().saturating_sub(2)
    {
        return members.values_mut().for_each(regroup);
    }
    let mut grouped = Map::new();
    let mut allowance = MOST_FILLED;
    for (key, member) in members.iter() {
        let record = filled(member, members, REFERENCE_DEPTH, &mut allowance);
        match type_of(key, member).map(|name| grouped.entry(name).or_insert_with(|| Value::Array(Vec::new()))) {
            Some(Value::Array(records)) => records.push(record),
            _ => drop(grouped.insert(key.clone(), record)),
        }
    }
    // Where the cache was cut, any type may have lost records.
    if members.iter().any(|(key, member)| super::cut_count(key).is_some() || super::is_cut(member)) {
        grouped.values_mut().filter_map(Value::as_array_mut).for_each(|records| records.push("[cut]".into()));
    }
    *members = grouped;
}

fn type_of<'v>(key: &str, record: &'v Value) -> Option<&'v str> {
    let name = record.get("__typename")?.as_str()?;
    key.strip_prefix(name)?.starts_with(':').then_some(name)
}

fn filled(value: &Value, cache: &Map<String, Value>, depth: usize, allowance: &mut usize) -> Value {
    let target = value.get("__ref").and_then(|key| cache.get(key.as_str()?));
    if depth < REFERENCE_DEPTH {
        *allowance = allowance.saturating_sub(1);
    }
    match (value, target) {
        (_, Some(target)) if depth > 0 && *allowance > 0 => filled(target, cache, depth - 1, allowance),
        (Value::Array(items), _) => items.iter().map(|item| filled(item, cache, depth, allowance)).collect(),
        (Value::Object(members), _) => {
            members.iter().map(|(key, member)| (key.clone(), filled(member, cache, depth, allowance))).collect()
        }
        _ => value.clone(),
    }
}
