//! Reading a result's rows. SQLite does not notice every torn page, so each read is checked against the result's row
//! count and each row's checksum.

use std::cell::OnceCell;
use std::hash::{BuildHasher, RandomState};

use listwright_protocol::{Address, Code, Fault};
use rusqlite::{Connection, ErrorCode, params};

use super::{Failed, NewRow, Record, Store, Trouble, open_read_only, results};

/// How many cells' hashes are held at once while counting distinct values.
const HASHES_AT_ONCE: u64 = 600_000;
/// How many keys in a row may be unreadable before a search for intact rows gives up.
const LONGEST_GAP: u32 = 100_000;

/// One result as it was at one moment, on a connection of its own, so that reading it holds up no run.
pub struct View {
    connection: Connection,
    pub record: Record,
    /// The keys of the rows, in order.
    keys: OnceCell<Vec<i64>>,
    /// How many rows are lost, once only the intact ones are read.
    lost: Option<u64>,
}

impl Store {
    pub fn view(&self, id: &str) -> Result<View, Fault> {
        let connection = open_read_only(&self.path).map_err(Trouble::from)?;
        connection.execute_batch("PRAGMA cache_size = -512; BEGIN").map_err(Trouble::from)?;
        let record = results::read(&connection, id)?;
        Ok(View { connection, record, keys: OnceCell::new(), lost: None })
    }
}

/// The halves are apart so that a row's cells can outlive its addresses.
pub(super) fn checksum(cells: &str, link: Option<&str>, source: &str) -> i64 {
    let mut addresses = crc32fast::Hasher::new();
    addresses.update(link.unwrap_or_default().as_bytes());
    addresses.update(source.as_bytes());
    (u64::from(crc32fast::hash(cells.as_bytes())) << 32 | u64::from(addresses.finalize())) as i64
}

impl View {
    /// Visits rows in order from `offset`, each with a cell for every stored column, while `visit` says to go on.
    pub fn each(&self, offset: u64, mut visit: impl FnMut(NewRow) -> Result<bool, Fault>) -> Result<(), Fault> {
        for &key in self.keys()?.iter().skip(offset.try_into().unwrap_or(usize::MAX)) {
            if !visit(self.row(key)?)? {
                break;
            }
        }
        Ok(())
    }

    pub fn failures(&self, offset: u64, limit: u32) -> Result<Vec<Failed>, Fault> {
        let offset = offset.min(self.record.failures);
        let read = || -> rusqlite::Result<Vec<String>> {
            let select = "SELECT failure FROM failures WHERE result = ? ORDER BY slot, rowid LIMIT ? OFFSET ?";
            let values = params![self.record.key, limit, offset as i64];
            self.connection.prepare(select)?.query_map(values, |row| row.get(0))?.collect()
        };
        let texts = read().map_err(|error| self.explain(error))?;
        let failures: Vec<Failed> = texts.iter().filter_map(|text| serde_json::from_str(text).ok()).collect();
        let expected = (self.record.failures - offset).min(limit.into());
        if failures.len() as u64 == expected { Ok(failures) } else { Err(self.damaged()) }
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

    /// Narrows the view to the rows that pass `test`.
    pub fn keep(&mut self, mut test: impl FnMut(&NewRow) -> bool) -> Result<(), Fault> {
        let mut kept = Vec::new();
        for &key in self.keys()? {
            kept.extend(test(&self.row(key)?).then_some(key));
        }
        (self.record.rows, self.keys) = (kept.len() as u64, kept.into());
        Ok(())
    }

    /// Fails unless every row and every failed page reads back as it was stored.
    pub fn verify(&self) -> Result<(), Fault> {
        self.each(0, |_| Ok(true))?;
        self.failures(0, u32::MAX).map(drop)
    }

    /// If the rows are damaged, narrows the view to those whose cells are intact.
    pub fn salvaged(mut self) -> Self {
        if self.each(0, |_| Ok(true)).is_ok() {
            return self;
        }
        let mut found = self.search();
        found.retain(|&(_, key)| self.cells(key).is_ok());
        found.sort_unstable();
        found.dedup();
        self.lost = Some(self.record.rows.saturating_sub(found.len() as u64));
        self.record.rows = found.len() as u64;
        self.keys = OnceCell::from(found.into_iter().map(|(_, key)| key).collect::<Vec<_>>());
        self
    }

    /// How many rows a salvaged view lacks. `None` if no damage was found.
    pub fn lost(&self) -> Option<u64> {
        self.lost
    }

    fn keys(&self) -> Result<&[i64], Fault> {
        if let Some(keys) = self.keys.get() {
            return Ok(keys);
        }
        let read = || -> rusqlite::Result<Vec<(i64, i64)>> {
            let mut select =
                self.connection.prepare("SELECT slot, key FROM rows WHERE result = ? ORDER BY slot, key")?;
            select.query_map([self.record.key], |row| Ok((row.get(0)?, row.get(1)?)))?.collect()
        };
        let found = read().map_err(|error| self.explain(error))?;
        if found.len() as u64 != self.record.rows || !found.is_sorted_by(|one, next| one < next) {
            return Err(self.damaged());
        }
        Ok(self.keys.get_or_init(|| found.iter().map(|&(_, key)| key).collect()))
    }

    /// The slots and keys of this result's rows, found with no index and by stepping over what cannot be read.
    fn search(&self) -> Vec<(i64, i64)> {
        let (mut found, mut after, mut gap) = (Vec::new(), 0, 0);
        while gap < LONGEST_GAP {
            let mut scan = || -> rusqlite::Result<()> {
                let select = "SELECT key, slot, result IS ? FROM rows NOT INDEXED WHERE key > ?";
                let mut select = self.connection.prepare_cached(select)?;
                let mut rows = select.query([self.record.key, after])?;
                while let Some(row) = rows.next()? {
                    let key = row.get(0)?;
                    if key > after {
                        (after, gap) = (key, 0);
                    }
                    if let (Ok(slot), Ok(true)) = (row.get(1), row.get(2)) {
                        found.push((slot, key));
                    }
                }
                Ok(())
            };
            if scan().is_ok() {
                break;
            }
            (after, gap) = (after.saturating_add(1), gap + 1);
        }
        found
    }

    fn row(&self, key: i64) -> Result<NewRow, Fault> {
        let (cells, stored) = self.cells(key)?;
        let (link, source) = match self.addresses(key, stored) {
            Err(_) if self.lost.is_some() => (None, String::new()),
            addresses => addresses?,
        };
        Ok(NewRow { cells, link: link.map(Address::new), source: Address::new(source) })
    }

    /// Also gives the row's checksum.
    fn cells(&self, key: i64) -> Result<(Vec<String>, Option<i64>), Fault> {
        let read = || -> rusqlite::Result<(String, Option<i64>)> {
            let select = "SELECT cells, checksum FROM rows NOT INDEXED WHERE key = ? AND result = ?";
            let mut select = self.connection.prepare_cached(select)?;
            select.query_row([key, self.record.key], |row| Ok((row.get(0)?, row.get(1)?)))
        };
        let (text, stored) = read().map_err(|error| self.explain(error))?;
        let is_intact = stored.is_none_or(|stored| stored >> 32 == checksum(&text, None, "") >> 32);
        let mut cells: Vec<String> =
            serde_json::from_str(&text).ok().filter(|_| is_intact).ok_or_else(|| self.damaged())?;
        cells.resize(self.record.columns.len(), String::new());
        Ok((cells, stored))
    }

    fn addresses(&self, key: i64, stored: Option<i64>) -> Result<(Option<String>, String), Fault> {
        let read = || -> rusqlite::Result<(Option<String>, String)> {
            let mut select = self.connection.prepare_cached("SELECT link, source FROM addresses WHERE row = ?")?;
            select.query_row([key], |row| Ok((row.get(0)?, row.get(1)?)))
        };
        let (link, source) = read().map_err(|error| self.explain(error))?;
        let is_intact = match stored {
            Some(stored) => stored as u32 == checksum("", link.as_deref(), &source) as u32,
            // A torn page is filled with zeros.
            None => !link.iter().chain([&source]).any(|address| address.contains('\0')),
        };
        if is_intact { Ok((link, source)) } else { Err(self.damaged()) }
    }

    /// A missing row or a value of the wrong type is damage too, though SQLite has no code for it.
    fn explain(&self, error: rusqlite::Error) -> Fault {
        match error.sqlite_error_code() {
            None | Some(ErrorCode::DatabaseCorrupt) => self.damaged(),
            Some(_) => Trouble::from(error).into(),
        }
    }

    fn damaged(&self) -> Fault {
        Code::Storage.because(format!(
            "{} is damaged in results.db. Call results with action export to save its intact rows, or with action \
             rerun to read it again. `listwright doctor` checks the whole database.",
            self.record.id()
        ))
    }
}
