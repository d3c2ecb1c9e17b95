//! Counts the rows that a rerun added, removed and changed.

use std::collections::{HashMap, HashSet};

use listwright_protocol::Fault;
use listwright_protocol::lists::Kind;
use listwright_study::mask;

use super::hash;
use crate::store::{Changes, NewRow, View};

/// How many columns are tried as the key.
const MOST_KEYS: usize = 4;

/// Equal rows are unchanged wherever they now stand. The rest are paired by their own link or, failing
/// that, by the column of unique values that pairs the most.
pub fn count(before: &View, after: &View) -> Result<Changes, Fault> {
    let mut surplus: HashMap<u64, i64> = HashMap::new();
    for (view, step) in [(before, -1), (after, 1)] {
        view.each(0, |row| {
            *surplus.entry(content(view, &row)).or_default() += step;
            Ok(true)
        })?;
    }
    surplus.retain(|_, count| *count != 0);
    let gone = surplus.values().filter(|count| **count < 0).map(|count| count.unsigned_abs()).sum::<u64>();
    let new = surplus.values().filter(|count| **count > 0).map(|count| count.unsigned_abs()).sum::<u64>();

    let paired = |key: Option<&str>| -> Result<Option<u64>, Fault> {
        let both = keys(before, key, &surplus)?.zip(keys(after, key, &surplus)?);
        Ok(both.map(|(before, after)| before.intersection(&after).count() as u64))
    };
    let mut changed = 0;
    if gone > 0 && new > 0 {
        let by_link = paired(None)?;
        changed = by_link.unwrap_or(0);
        for name in key_columns(after).filter(|_| by_link.is_none()) {
            changed = changed.max(paired(Some(name))?.unwrap_or(0));
        }
    }
    changed = changed.min(new).min(gone);
    Ok(Changes { added: new - changed, removed: gone - changed, changed })
}

/// Columns go by name, since their keys and order may differ between runs.
fn content(view: &View, row: &NewRow) -> u64 {
    let filled = view.record.columns.iter().zip(&row.cells).filter(|(_, cell)| !cell.is_empty());
    filled.map(|(column, cell)| hash((&column.name, cell))).fold(0, u64::wrapping_add)
}

fn key_columns(view: &View) -> impl Iterator<Item = &str> {
    let record = &view.record;
    let unique = record.columns.iter().filter(|column| column.distinct.unwrap_or(0) * 10 >= record.rows * 9);
    let lasting = unique.filter(|column| matches!(column.kind, Kind::Text | Kind::Url | Kind::Number));
    lasting.map(|column| column.name.as_str()).take(MOST_KEYS)
}

/// The keys of the rows that differ, from a column or else from each row's link. `None` if it is not a key:
/// if more than a tenth of the rows lack it or share it.
fn keys(view: &View, column: Option<&str>, differing: &HashMap<u64, i64>) -> Result<Option<HashSet<u64>>, Fault> {
    let place = column.map(|name| view.record.columns.iter().position(|column| column.name == name));
    let (mut all, mut found) = (HashSet::new(), HashSet::new());
    view.each(0, |row| {
        let key = match place {
            Some(place) => place.map(|place| &row.cells[place]).filter(|cell| !cell.is_empty()).map(hash),
            // Masked, since the signature in a link changes from run to run.
            None => row.link.as_ref().map(|link| hash(mask::text(link.expose()))),
        };
        if let Some(key) = key.filter(|key| all.insert(*key))
            && differing.contains_key(&content(view, &row))
        {
            found.insert(key);
        }
        Ok(true)
    })?;
    Ok((all.len() as u64 * 10 >= view.record.rows * 9).then_some(found))
}

#[cfg(test)]
mod tests {
    use listwright_protocol::Address;

    use super::*;
    use crate::store::testing::{batch, store, stored};

    fn changes(before: &[&[&str]], after: &[&[&str]], linked: bool) -> (u64, u64, u64) {
        let (_home, store) = store();
        let view = |rows| {
            let mut page = batch(&["code", "name", "price:money"], rows);
            page.rows.iter_mut().for_each(|row| row.link = linked.then(|| Address::new(&row.cells[0])));
            let mut view = stored(&store, page);
            view.count_distinct().unwrap();
            view
        };
        let Changes { added, removed, changed } = count(&view(before), &view(after)).unwrap();
        (added, removed, changed)
    }

    #[test]
    fn rows_are_paired_by_link_or_by_a_key_column() {
        let before: &[&[&str]] = &[&["a", "Mug", "$1"], &["b", "Jug", "$2"], &["c", "Cup", "$3"], &["d", "Pot", "$4"]];
        let after: &[&[&str]] = &[
            &["e", "Pan", "$3"],
            &["d", "Pot", "$4"],
            &["b", "Big jug", "$2"],
            &["a", "Mug", "$9"],
            &["f", "Lid", "$5"],
        ];
        assert_eq!(changes(before, after, true), (2, 1, 2));
        assert_eq!(changes(before, after, false), (2, 1, 2));
        assert_eq!(changes(before, before, false), (0, 0, 0));
    }

    #[test]
    fn with_no_key_equal_rows_are_counted() {
        let row: &[&str] = &["x", "Tea", "$1"];
        assert_eq!(changes(&[row, row, row], &[row, row, &["x", "Tea", "$2"]], false), (1, 1, 0));
    }
}
