//! Follows a path through a tree.

use listwright_protocol::{Code, Fault};
use serde_json::{Map, Value};

use super::path::{self, Step};
use super::{cut_count, is_cut};

pub struct Selection<'v> {
    /// Each match, with its key where a last `[*]` took it from an object.
    matches: Vec<(Option<&'v str>, &'v Value)>,
    /// The path has a `[*]`, so the answer is a list however many match.
    fans_out: bool,
    /// Arrays that match are parts of one list, as in `pages[*].rows`.
    joins: bool,
    /// A match may be missing, because the copy was cut on the way to it.
    pub was_cut: bool,
}

pub fn select<'v>(root: &'v Value, steps: &[Step]) -> Result<Selection<'v>, Fault> {
    let mut selection = Selection { matches: vec![(None, root)], fans_out: false, joins: false, was_cut: false };
    for (depth, step) in steps.iter().enumerate() {
        let mut next = Vec::new();
        for &(_, value) in &selection.matches {
            match (step, value) {
                (Step::Each, Value::Array(items)) => next.extend(items.iter().map(|item| (None, item))),
                (Step::Each, Value::Object(members)) => {
                    next.extend(members.iter().map(|(key, member)| (Some(key.as_str()), member)))
                }
                (Step::Key(key), _) => next.extend(child(value, key).map(|child| (None, child))),
                _ => {}
            }
        }
        let count = next.len();
        next.retain(|(key, value)| !is_cut(value) && key.and_then(cut_count).is_none());
        selection.was_cut |= next.len() < count;
        if let (Step::Key(key), [(_, parent), ..], []) = (step, &selection.matches[..], &next[..]) {
            return Err(missing(key, parent, &steps[..depth], selection.was_cut));
        }
        selection.fans_out |= *step == Step::Each;
        selection.joins = *step != Step::Each;
        selection.matches = next;
    }
    Ok(selection)
}

fn child<'v>(value: &'v Value, key: &str) -> Option<&'v Value> {
    let Value::Array(items) = value else { return value.get(key) };
    let index: isize = key.parse().ok()?;
    let index = if index < 0 { items.len().checked_add_signed(index)? } else { index as usize };
    items.get(index).or_else(|| items.last().filter(|last| is_cut(last)))
}

fn missing(key: &str, parent: &Value, steps: &[Step], was_cut: bool) -> Fault {
    let place = if steps.is_empty() { "the page's state".into() } else { path::write(0, steps) };
    if was_cut {
        return Code::TooLarge.because(format!("\"{key}\" of {place} is beyond the copy limits. Use a narrower path."));
    }
    let holds = match parent {
        Value::Object(members) => {
            let keys: Vec<String> = members.keys().take(30).map(|key| key.chars().take(60).collect()).collect();
            format!("Its keys: {}", if keys.is_empty() { "none".into() } else { keys.join(", ") })
        }
        Value::Array(items) => format!("It is a list of {}: use [0] or [*]", items.len()),
        _ => "It is a single value".into(),
    };
    Code::NoMatch
        .because(format!("There is no \"{key}\" in {place}. {holds}. Call page_state without path to see the sources."))
}

impl Selection<'_> {
    pub fn into_value(self) -> Value {
        if !self.fans_out {
            return self.matches.first().map_or(Value::Null, |(_, value)| (*value).clone());
        }
        let mut items = Vec::new();
        for (key, value) in self.matches {
            match (key, value) {
                (None, Value::Array(part)) if self.joins => items.extend(part.iter().cloned()),
                (Some(key), Value::Object(members)) => items.push(with_key(key, members)),
                _ => items.push(value.clone()),
            }
        }
        if self.was_cut {
            items.push("[cut]".into());
        }
        Value::Array(items)
    }

    pub fn into_rows(self) -> Vec<Value> {
        match self.into_value() {
            Value::Array(items) => items,
            single => vec![single],
        }
    }
}

/// In a map of records the key is often the only place that holds the id.
fn with_key(key: &str, members: &Map<String, Value>) -> Value {
    let is_key =
        |member: &Value| member.as_str() == Some(key) || member.is_number() && key.parse().ok() == member.as_f64();
    let own = (!members.values().any(is_key)).then(|| ("_key".to_owned(), key.into()));
    Value::Object(own.into_iter().chain(members.clone()).collect())
}
