//! Finds the rows that a rerun added, removed and changed.

use std::collections::{HashMap, HashSet};

use listwright_protocol::Fault;
use listwright_protocol::lists::Kind;
use listwright_study::mask;
use serde::Deserialize;

use super::hash;
use crate::store::{Changes, NewRow, View};

/// How many columns are tried as the key.
const MOST_KEYS: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Added,
    Changed,
    Removed,
}

pub fn count(before: &View, after: &View) -> Result<Changes, Fault> {
    let [before, after] = compare(before, after)?;
    let count = |rows: &[Option<Change>], change| rows.iter().filter(|&&own| own == Some(change)).count() as u64;
    let (added, changed) = (count(&after, Change::Added), count(&after, Change::Changed));
    Ok(Changes { added, removed: count(&before, Change::Removed), changed })
}

/// What became of each row of either result. Equal rows are unchanged wherever they now stand. The rest are paired by
/// their own link or, failing that, by the column of unique values that pairs the most.
pub fn compare(before: &View, after: &View) -> Result<[Vec<Option<Change>>; 2], Fault> {
    let (old, new) = (of_rows(before, |row| content(before, row))?, of_rows(after, |row| content(after, row))?);
    let (mut gone, mut come) = (lacking(&old, &new, Change::Removed), lacking(&new, &old, Change::Added));
    if gone.iter().all(Option::is_none) || come.iter().all(Option::is_none) {
        return Ok([gone, come]);
    }
    let paired = |key: Option<&str>| -> Result<Option<Vec<(usize, usize)>>, Fault> {
        let both = keys(before, key, &gone)?.zip(keys(after, key, &come)?);
        Ok(both.map(|(old, new)| old.iter().filter_map(|(key, &at)| Some((at, *new.get(key)?))).collect()))
    };
    let by_link = paired(None)?;
    let has_links = by_link.is_some();
    let mut pairs = by_link.unwrap_or_default();
    for name in key_columns(after).filter(|_| !has_links) {
        pairs = paired(Some(name))?.filter(|other| other.len() > pairs.len()).unwrap_or(pairs);
    }
    for (old, new) in pairs {
        (gone[old], come[new]) = (Some(Change::Changed), Some(Change::Changed));
    }
    Ok([gone, come])
}

fn of_rows<T>(view: &View, value: impl Fn(&NewRow) -> T) -> Result<Vec<T>, Fault> {
    let mut values = Vec::new();
    view.each(0, |row| {
        values.push(value(&row));
        Ok(true)
    })?;
    Ok(values)
}

/// Marks each of `rows` for which `others` has no equal left.
fn lacking(rows: &[u64], others: &[u64], change: Change) -> Vec<Option<Change>> {
    let mut left: HashMap<u64, i64> = HashMap::new();
    others.iter().for_each(|&row| *left.entry(row).or_default() += 1);
    let mark = |&row: &u64| {
        let count = left.entry(row).or_default();
        *count -= 1;
        (*count < 0).then_some(change)
    };
    rows.iter().map(mark).collect()
}

/// Columns go by name, since their keys and order may differ between runs.
fn content(view: &View, row: &NewRow) -> u64 {
    let cells = || view.record.columns.iter().zip(&row.cells).filter(|(_, cell)| !cell.is_empty());
    // "3 days ago" changes by itself, and the moment behind it does not.
    let has_exact = |name: &str| cells().any(|(other, _)| other.name.strip_suffix(" exact") == Some(name));
    let filled = cells().filter(|(column, _)| !has_exact(&column.name));
    filled.map(|(column, cell)| hash((&column.name, cell))).fold(0, u64::wrapping_add)
}

fn key_columns(view: &View) -> impl Iterator<Item = &str> {
    let record = &view.record;
    let unique = record.columns.iter().filter(|column| column.distinct.unwrap_or(0) * 10 >= record.rows * 9);
    let lasting = unique.filter(|column| matches!(column.kind, Kind::Text | Kind::Url | Kind::Number));
    lasting.map(|column| column.name.as_str()).take(MOST_KEYS)
}

/// The places of the rows that differ by their keys, from a column or else from each row's link. `None` if it is not a key:
/// if more than a tenth of the rows lack it or share it.
fn keys(view: &View, column: Option<&str>, changes: &[Option<Change>]) -> Result<Option<HashMap<u64, usize>>, Fault> {
    let place = column.map(|name| view.record.columns.iter().position(|column| column.name == name));
    let keys = of_rows(view, |row| match place {
        Some(place) => place.map(|place| &row.cells[place]).filter(|cell| !cell.is_empty()).map(hash),
        // Masked, since the signature in a link changes from run to run.
        None => row.link.as_ref().map(|link| hash(mask::text(link.expose()))),
    })?;
    let mut all = HashSet::new();
    let firsts = keys.into_iter().enumerate().filter_map(|(at, key)| Some((key.filter(|key| all.insert(*key))?, at)));
    let found = firsts.filter(|&(_, at)| changes[at].is_some()).collect();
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
    fn a_relative_date_is_no_change_while_its_moment_stays() {
        let (_home, store) = store();
        let view = |shown| stored(&store, batch(&["name", "sent", "sent exact"], &[&["Mug", shown, "2031-04-01"]]));
        assert_eq!(count(&view("2 days ago"), &view("3 days ago")).map(|all| all.added + all.changed).unwrap(), 0);
    }

    #[test]
    fn with_no_key_equal_rows_are_counted() {
        let row: &[&str] = &["x", "Tea", "$1"];
        assert_eq!(changes(&[row, row, row], &[row, row, &["x", "Tea", "$2"]], false), (1, 1, 0));
    }
}
