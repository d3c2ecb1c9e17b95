//! Writing a result's rows page by page.

use std::collections::HashMap;

use listwright_protocol::lists::Column;
use listwright_protocol::{Address, Fault};
use rusqlite::{Connection, params};
use serde_json::Value;

use super::view::checksum;
use super::{Failed, Record, Store, Trouble, columns, results};

/// What one step of a job adds. It is stored whole or not at all.
#[derive(Default)]
pub struct Batch {
    pub columns: Vec<Column>,
    pub rows: Vec<NewRow>,
    pub pages: u64,
    pub duplicates: u64,
    /// Where the job goes on from. `None` keeps the stored one.
    pub cursor: Option<Value>,
    pub failed: Vec<Failed>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct NewRow {
    /// One for each of the batch's columns, masked.
    pub cells: Vec<String>,
    pub link: Option<Address>,
    /// The page that the row was read from.
    pub source: Address,
}

impl Store {
    /// Adds a batch after the other rows of `slot`, and gives the record as it then is.
    /// Each slot but 0 is one page, whose earlier failure the batch replaces.
    pub fn append(&self, record: &Record, slot: u64, batch: Batch) -> Result<Record, Fault> {
        self.write(|connection| add(connection, record.clone(), slot, batch))
    }

    /// Puts a batch in the place of all the rows. If that fails, they stay.
    pub fn replace(&self, record: &Record, batch: Batch) -> Result<Record, Fault> {
        self.write(|connection| {
            let emptied = Record { pages: 0, duplicates: 0, ..record.clone() };
            add(connection, remove(connection, emptied, None)?, 0, batch)
        })
    }

    /// Puts a batch in the place of one slot's rows. If that fails, they stay.
    pub fn refill(&self, record: &Record, slot: u64, batch: Batch) -> Result<Record, Fault> {
        self.write(|connection| add(connection, remove(connection, record.clone(), Some(&[slot]))?, slot, batch))
    }

    /// Drops the rows of these slots, and counts one page less for each.
    pub fn discard(&self, record: &Record, slots: &[u64]) -> Result<Record, Fault> {
        let record = Record { pages: record.pages.saturating_sub(slots.len() as u64), ..record.clone() };
        self.write(|connection| remove(connection, record, Some(slots)))
    }

    /// Whether each slot that has been tried holds rows (`true`) or a failure.
    pub fn slots(&self, record: &Record) -> Result<HashMap<u64, bool>, Fault> {
        self.with(|connection| {
            let select =
                "SELECT slot, 0 FROM failures WHERE result = ?1 UNION SELECT slot, 1 FROM rows WHERE result = ?1";
            connection
                .prepare(select)?
                .query_map([record.key], |row| Ok((row.get::<_, i64>(0)? as u64, row.get(1)?)))?
                .collect()
        })
    }
}

fn add(connection: &Connection, mut record: Record, slot: u64, batch: Batch) -> Result<Record, Trouble> {
    let places = columns::merge(&mut record.columns, &batch.columns)?;
    record.rows += batch.rows.len() as u64;
    record.pages += batch.pages;
    record.duplicates += batch.duplicates;
    let mut insert_row =
        connection.prepare_cached("INSERT INTO rows (result, slot, cells, checksum) VALUES (?, ?, ?, ?)")?;
    let mut insert_addresses = connection.prepare_cached("INSERT INTO addresses VALUES (?, ?, ?)")?;
    for row in &batch.rows {
        let mut cells = vec![""; record.columns.len()];
        for (cell, &place) in row.cells.iter().zip(&places) {
            cells[place] = cell;
            record.columns[place].count(cell, 1);
        }
        let (cells, link, source) = (serde_json::to_string(&cells)?, row.link.as_ref(), row.source.expose());
        let link = link.map(Address::expose);
        let key = insert_row.insert(params![record.key, slot as i64, cells, checksum(&cells, link, source)])?;
        insert_addresses.execute(params![key, link, source])?;
    }
    if slot > 0 && record.failures > 0 {
        let delete = "DELETE FROM failures WHERE result = ? AND slot = ?";
        record.failures -= connection.execute(delete, [record.key, slot as i64])? as u64;
    }
    record.failures += batch.failed.len() as u64;
    for failed in &batch.failed {
        let values = params![record.key, slot as i64, serde_json::to_string(failed)?];
        connection.execute("INSERT INTO failures VALUES (?, ?, ?)", values)?;
    }
    if let Some(cursor) = &batch.cursor {
        let mut update = connection.prepare_cached("UPDATE recipes SET cursor = ? WHERE result = ?")?;
        update.execute(params![cursor.to_string(), record.key])?;
    }
    results::save(connection, &record)?;
    Ok(record)
}

/// Drops the rows of these slots, or of all.
fn remove(connection: &Connection, mut record: Record, slots: Option<&[u64]>) -> Result<Record, Trouble> {
    let mut delete = connection.prepare(
        "DELETE FROM rows WHERE result = ?1 AND (?2 IS NULL OR slot IN (SELECT value FROM json_each(?2))) RETURNING cells",
    )?;
    let mut dropped = delete.query(params![record.key, slots.map(|slots| Value::from(slots).to_string())])?;
    while let Some(row) = dropped.next()? {
        let cells: Vec<String> = serde_json::from_str(&row.get::<_, String>(0)?)?;
        record.columns.iter_mut().zip(&cells).for_each(|(column, cell)| column.count(cell, -1));
        record.rows -= 1;
    }
    results::save(connection, &record)?;
    Ok(record)
}
