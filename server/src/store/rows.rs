//! Writing a result's rows page by page, and streaming them back.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use listwright_protocol::lists::Column;
use listwright_protocol::{Address, Fault};
use rusqlite::{Connection, params};
use serde_json::Value;

use super::{Failed, Record, Store, Trouble, columns, open_read_only, results};

/// How many cells' hashes are held at once while counting distinct values.
const HASHES_AT_ONCE: u64 = 600_000;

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

    pub fn view(&self, id: &str) -> Result<View, Fault> {
        let connection = open_read_only(&self.path).map_err(Trouble::from)?;
        connection.execute_batch("PRAGMA cache_size = -512; BEGIN").map_err(Trouble::from)?;
        let record = results::read(&connection, id)?;
        Ok(View { connection, record })
    }
}

fn add(connection: &Connection, mut record: Record, slot: u64, batch: Batch) -> Result<Record, Trouble> {
    let places = columns::merge(&mut record.columns, &batch.columns)?;
    record.rows += batch.rows.len() as u64;
    record.pages += batch.pages;
    record.duplicates += batch.duplicates;
    let mut insert_row = connection.prepare_cached("INSERT INTO rows (result, slot, cells) VALUES (?, ?, ?)")?;
    let mut insert_addresses = connection.prepare_cached("INSERT INTO addresses VALUES (?, ?, ?)")?;
    for row in &batch.rows {
        let mut cells = vec![""; record.columns.len()];
        for (cell, &place) in row.cells.iter().zip(&places) {
            cells[place] = cell;
            record.columns[place].count(cell, 1);
        }
        let key = insert_row.insert(params![record.key, slot as i64, serde_json::to_string(&cells)?])?;
        insert_addresses.execute(params![key, row.link.as_ref().map(Address::expose), row.source.expose()])?;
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

/// One result as it was at one moment, on a connection of its own, so that reading it holds up no run.
pub struct View {
    connection: Connection,
    pub record: Record,
}

impl View {
    /// Visits rows in order from `offset`, each with a cell for every stored column, while `visit` says to go on.
    pub fn each(&self, offset: u64, mut visit: impl FnMut(NewRow) -> Result<bool, Fault>) -> Result<(), Fault> {
        let mut scan = || -> Result<(), Trouble> {
            let mut select = self.connection.prepare_cached(
                "SELECT cells, link, source FROM rows JOIN addresses ON row = key WHERE result = ?
                 ORDER BY slot, key LIMIT -1 OFFSET ?",
            )?;
            let mut rows = select.query([self.record.key, offset.min(self.record.rows) as i64])?;
            while let Some(row) = rows.next()? {
                let mut cells: Vec<String> = serde_json::from_str(&row.get::<_, String>(0)?)?;
                cells.resize(self.record.columns.len(), String::new());
                let link = row.get::<_, Option<String>>(1)?.map(Address::new);
                if !visit(NewRow { cells, link, source: Address::new(row.get::<_, String>(2)?) })? {
                    break;
                }
            }
            Ok(())
        };
        Ok(scan()?)
    }

    pub fn failures(&self, offset: u64, limit: u32) -> Result<Vec<Failed>, Fault> {
        let read = || -> Result<Vec<Failed>, Trouble> {
            let select = "SELECT failure FROM failures WHERE result = ? ORDER BY slot, rowid LIMIT ? OFFSET ?";
            let mut select = self.connection.prepare(select)?;
            let values = params![self.record.key, limit, offset.min(self.record.failures) as i64];
            let texts = select.query_map(values, |row| row.get::<_, String>(0))?;
            texts.map(|text| Ok(serde_json::from_str(&text?)?)).collect()
        };
        Ok(read()?)
    }

    /// Fills in `distinct` for the columns that lack it, in as many passes as keep memory flat.
    pub fn count_distinct(&mut self) -> Result<(), Fault> {
        let columns = &self.record.columns;
        let wanted: Vec<usize> = (0..columns.len()).filter(|&place| columns[place].distinct.is_none()).collect();
        let hasher = RandomState::new();
        for places in wanted.chunks((HASHES_AT_ONCE / self.record.rows.max(1)).max(1) as usize) {
            let mut hashes = vec![Vec::new(); places.len()];
            self.each(0, |row| {
                for (hashes, cell) in hashes.iter_mut().zip(places.iter().map(|&place| &row.cells[place])) {
                    hashes.extend((!cell.is_empty()).then(|| hasher.hash_one(cell)));
                }
                Ok(true)
            })?;
            for (mut hashes, &place) in hashes.into_iter().zip(places) {
                hashes.sort_unstable();
                hashes.dedup();
                self.record.columns[place].distinct = Some(hashes.len() as u64);
            }
        }
        Ok(())
    }
}
