//! Creating, finding and deleting results, and deciding which server owns a run.

use listwright_protocol::{Code, Fault};
use rusqlite::{Connection, OptionalExtension, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Record, State, Store, Trouble, now_ms};

/// An owner that has been silent for this long is taken to be dead. If it is only slow and someone
/// resumes its run, its later writes are refused.
const SILENCE_MS: i64 = 6_000;

impl Store {
    /// Stores a new running result, owned by the holder of the record that comes back.
    pub fn create(&self, record: Record, job: &impl Serialize) -> Result<Record, Fault> {
        let mut record = Record { created_at: now_ms(), ..record };
        self.write(|connection| {
            let insert = "INSERT INTO results (record, owner, beat_at) VALUES (?, 0, ?)";
            connection.execute(insert, params![serde_json::to_string(&record)?, now_ms()])?;
            record.key = connection.last_insert_rowid();
            let insert = "INSERT INTO recipes (result, job) VALUES (?, ?)";
            connection.execute(insert, params![record.key, serde_json::to_string(job)?])?;
            Ok(record)
        })
    }

    pub fn record(&self, id: &str) -> Result<Record, Fault> {
        self.with(|connection| Ok(read(connection, id)))?.map_err(Fault::from)
    }

    /// The ids of the results, newest first.
    pub fn ids(&self) -> Result<Vec<String>, Fault> {
        self.with(|connection| {
            connection
                .prepare("SELECT 'r' || key FROM results ORDER BY key DESC")?
                .query_map([], |row| row.get(0))?
                .collect()
        })
    }

    pub fn job<T: DeserializeOwned>(&self, record: &Record) -> Result<T, Fault> {
        let select = "SELECT job FROM recipes WHERE result = ?";
        let text: String = self.with(|connection| connection.query_row(select, [record.key], |row| row.get(0)))?;
        Ok(serde_json::from_str(&text).map_err(Trouble::from)?)
    }

    pub fn cursor<T: DeserializeOwned>(&self, record: &Record) -> Result<Option<T>, Fault> {
        let select = "SELECT cursor FROM recipes WHERE result = ?";
        let text: Option<String> =
            self.with(|connection| connection.query_row(select, [record.key], |row| row.get(0)))?;
        Ok(text.map(|text| serde_json::from_str(&text)).transpose().map_err(Trouble::from)?)
    }

    /// Becomes the owner of the run that `seen` describes. `None` if another server was quicker.
    pub fn take_over(&self, seen: &Record) -> Result<Option<Record>, Fault> {
        self.write(|connection| {
            let claim = "UPDATE results SET owner = owner + 1, stop_asked = 0 WHERE key = ? AND owner = ?";
            if connection.execute(claim, [seen.key, seen.owner])? == 0 {
                return Ok(None);
            }
            // The old owner may have stored more since it was seen.
            let stored = read(connection, &seen.id())?;
            let record = Record {
                state: State::Running,
                short: None,
                cause: None,
                path: None,
                out_note: None,
                changes: None,
                ..stored
            };
            save(connection, &record)?;
            Ok(Some(record))
        })
    }

    pub fn save(&self, record: &Record) -> Result<(), Fault> {
        self.write(|connection| save(connection, record))
    }

    /// Shows that the owner lives. The answer is whether it should go on.
    pub fn beat(&self, record: &Record) -> Result<bool, Fault> {
        self.write(|connection| {
            let update = "UPDATE results SET beat_at = ? WHERE key = ? AND owner = ? RETURNING stop_asked";
            let asked =
                connection.query_one(update, [now_ms(), record.key, record.owner], |row| row.get(0)).optional()?;
            Ok(asked == Some(false))
        })
    }

    /// Leaves word for the run's owner, which may be another server.
    pub fn ask_to_stop(&self, record: &Record) -> Result<(), Fault> {
        self.change("UPDATE results SET stop_asked = 1 WHERE key = ?", record)
    }

    pub fn delete(&self, record: &Record) -> Result<(), Fault> {
        self.change("DELETE FROM results WHERE key = ?", record)
    }

    fn change(&self, statement: &str, record: &Record) -> Result<(), Fault> {
        self.write(|connection| Ok(connection.execute(statement, [record.key]).map(drop)?))
    }
}

impl Record {
    /// Whether both were read under the same owner.
    pub fn same_claim(&self, other: &Self) -> bool {
        (self.key, self.owner) == (other.key, other.owner)
    }
}

pub(super) fn read(connection: &Connection, id: &str) -> Result<Record, Trouble> {
    let key: i64 = id.strip_prefix('r').and_then(|digits| digits.parse().ok()).unwrap_or(-1);
    let found: Option<(String, i64, i64)> = connection
        .prepare_cached("SELECT record, owner, beat_at FROM results WHERE key = ?")?
        .query_row([key], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))
        .optional()?;
    let Some((text, owner, beat_at)) = found else {
        let message = format!("There is no result \"{id:.40}\". Call results with action list to see the stored ones.");
        return Err(Code::NoResult.because(message).into());
    };
    let mut record = Record { key, owner, ..serde_json::from_str(&text)? };
    if record.state == State::Running && (now_ms() - beat_at).abs() > SILENCE_MS {
        record.interrupt();
    }
    Ok(record)
}

/// Fails unless the record's holder still owns the run.
pub(super) fn save(connection: &Connection, record: &Record) -> Result<(), Trouble> {
    let saved = connection
        .prepare_cached("UPDATE results SET record = ?, beat_at = ? WHERE key = ? AND owner = ?")?
        .execute(params![serde_json::to_string(record)?, now_ms(), record.key, record.owner])?;
    if saved == 0 {
        let message = format!("Another agent resumed or deleted {}. Call results with action status.", record.id());
        return Err(Code::NoResult.because(message).into());
    }
    Ok(())
}
