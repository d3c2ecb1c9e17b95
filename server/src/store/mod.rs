//! The database that all of a user's servers share: results, their rows, and how to go on with them.

mod check;
mod columns;
mod format;
mod record;
mod results;
mod rows;
pub mod sql;
#[cfg(test)]
pub mod testing;
mod view;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use listwright_protocol::{Code, Fault};
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

pub use check::check;
pub use columns::{StoredColumn, unique_name};
pub use record::{Changes, CloseList, EndedBy, Facts, Failed, InputCounts, Record, State, Switched, Why};
pub use rows::{Batch, NewRow};
pub use view::View;

const FILE: &str = "results.db";

pub struct Store {
    path: PathBuf,
    connection: Mutex<Connection>,
}

impl Store {
    /// Opens the database in `home`, creating or migrating it as needed.
    pub fn open(home: &Path) -> Result<Self, Fault> {
        let path = home.join(FILE);
        let connection = Mutex::new(format::open(&path)?);
        Ok(Self { path, connection })
    }

    /// Runs a few short statements on the shared connection.
    pub fn with<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, Fault> {
        Ok(work(&self.connection.lock().unwrap_or_else(PoisonError::into_inner)).map_err(Trouble::from)?)
    }

    fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T, Trouble>) -> Result<T, Fault> {
        let mut connection = self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        let transaction =
            connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(Trouble::from)?;
        // A newer server may have migrated the file since it was opened.
        format::version(&transaction)?;
        let outcome = work(&transaction)?;
        transaction.commit().map_err(Trouble::from)?;
        Ok(outcome)
    }
}

fn open_read_only(path: &Path) -> rusqlite::Result<Connection> {
    Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX)
}

/// A [`Fault`] that `?` can make out of a library's error.
struct Trouble(Fault);

impl From<Trouble> for Fault {
    fn from(trouble: Trouble) -> Self {
        trouble.0
    }
}

impl From<Fault> for Trouble {
    fn from(fault: Fault) -> Self {
        Self(fault)
    }
}

impl From<rusqlite::Error> for Trouble {
    fn from(error: rusqlite::Error) -> Self {
        let fix = match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => {
                "The rows stored so far are intact. Free some disk space, then resume or try again."
            }
            Some(ErrorCode::DatabaseBusy) => "Another program has locked it. Close that program, then try again.",
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
                "It is damaged: `listwright doctor` says where. Move results.db out of LISTWRIGHT_HOME to start a new one."
            }
            _ => "Check that LISTWRIGHT_HOME can be written to.",
        };
        Self(Code::Storage.because(format!("The results database failed: {error}. {fix}")))
    }
}

impl From<serde_json::Error> for Trouble {
    fn from(error: serde_json::Error) -> Self {
        // Serde's own message may quote a stored address.
        let message = format!(
            "A stored result cannot be read ({:?} error). If a newer listwright made it, upgrade. Otherwise results.db is \
             damaged: run `listwright doctor`.",
            error.classify()
        );
        Self(Code::Storage.because(message))
    }
}

fn now_ms() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

#[cfg(test)]
mod tests;
