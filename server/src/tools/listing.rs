//! One reply's worth of a long list of entries.

use serde_json::{Value, json};

const ROOM_BYTES: usize = 9_000;

/// `{name: entries, total, cut}`, from `offset`. The first entry always comes, so that paging gets past it.
pub fn listing(name: &str, entries: Vec<Value>, offset: usize, most: usize) -> Value {
    let total = entries.len();
    let (mut shown, mut used) = (Vec::new(), 0);
    for entry in entries.into_iter().skip(offset).take(most) {
        used += entry.to_string().len() + 1;
        if used > ROOM_BYTES && !shown.is_empty() {
            break;
        }
        shown.push(entry);
    }
    let next = offset.saturating_add(shown.len());
    json!({ name: shown, "total": total, "cut": (next < total).then(|| format!("{} more: pass offset {next}", total - next)) })
}
