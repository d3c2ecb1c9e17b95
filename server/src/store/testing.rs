//! Small results for tests.

use listwright_protocol::Address;
use listwright_protocol::lists::Column;
use tempfile::TempDir;

use super::{Batch, NewRow, Record, Store, View};

pub const SOURCE: &str = "https://shop.test/list?access_token=f3Kq9LmZ2xWv7RtY5uBn8CdE";

/// A page of rows. A column is `name` or `name:kind`.
pub fn batch(columns: &[&str], rows: &[&[&str]]) -> Batch {
    let column = |text: &&str| {
        let (name, kind) = text.split_once(':').unwrap_or((text, "text"));
        Column { key: name.into(), name: name.into(), kind: serde_json::from_value(kind.into()).unwrap() }
    };
    let row = |cells: &&[&str]| NewRow {
        cells: cells.iter().map(|&cell| cell.into()).collect(),
        link: None,
        source: Address::new(SOURCE),
    };
    let (columns, rows) = (columns.iter().map(column).collect(), rows.iter().map(row).collect());
    Batch { columns, rows, pages: 1, ..Batch::default() }
}

pub fn store() -> (TempDir, Store) {
    let home = tempfile::tempdir().unwrap();
    let store = Store::open(home.path()).unwrap();
    (home, store)
}

pub fn stored(store: &Store, batch: Batch) -> View {
    let record = store.create(Record::default(), &()).unwrap();
    store.view(&store.append(&record, 0, batch).unwrap().id()).unwrap()
}

pub fn cells(view: &View) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    view.each(0, |row| {
        rows.push(row.cells);
        Ok(true)
    })
    .unwrap();
    rows
}
