//! The database file: who may read it, its format version and its migrations.

use std::path::Path;
use std::time::{Duration, Instant};

use listwright_protocol::Code;
use rusqlite::{Connection, ErrorCode, TransactionBehavior};

use super::{Trouble, open_read_only};

/// The format version is the number of these that have been applied. Never edit one: add the next,
/// with a database of its version in `samples/`.
pub const MIGRATIONS: [&str; 2] = [include_str!("migrations/1.sql"), include_str!("migrations/2.sql")];
const BUSY_WAIT: Duration = Duration::from_secs(5);

pub fn open(path: &Path) -> Result<Connection, Trouble> {
    create_private(path).map_err(|error| {
        let path = path.display();
        Code::Storage
            .because(format!("Cannot open {path}: {error}. Set LISTWRIGHT_HOME to a folder that you can write to."))
    })?;
    // Merely closing a writable connection can change the file.
    let found = version(&open_read_only(path)?)?;

    let mut connection = Connection::open(path)?;
    connection.busy_timeout(BUSY_WAIT)?;
    use_wal(&connection)?;
    connection.execute_batch(
        "PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
         PRAGMA journal_size_limit = 8388608",
    )?;
    if found < MIGRATIONS.len() {
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for migration in &MIGRATIONS[version(&transaction)?..] {
            transaction.execute_batch(migration)?;
        }
        transaction.pragma_update(None, "user_version", MIGRATIONS.len() as i64)?;
        transaction.commit()?;
    }
    Ok(connection)
}

/// The format version, unless it is newer than this build knows.
pub fn version(connection: &Connection) -> Result<usize, Trouble> {
    let found: u32 = connection.query_row("PRAGMA user_version", [], |row| row.get(0))?;
    if found as usize > MIGRATIONS.len() {
        let message = format!(
            "The results database has format {found}, and this listwright reads up to {}. It was not changed: \
             upgrade listwright, or set LISTWRIGHT_HOME to another folder.",
            MIGRATIONS.len()
        );
        return Err(Code::VersionMismatch.because(message).into());
    }
    Ok(found as usize)
}

/// SQLite gives its journal files the permissions of the database.
fn create_private(path: &Path) -> std::io::Result<()> {
    let mut folder = std::fs::DirBuilder::new();
    let mut file = std::fs::OpenOptions::new();
    #[cfg(unix)]
    {
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
    }
    folder.recursive(true).create(path.parent().unwrap_or(path))?;
    // Closing a descriptor of an existing file would drop the locks that this process holds on it.
    match file.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != std::io::ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

/// Changing the journal mode does not wait for another server that is doing the same.
fn use_wal(connection: &Connection) -> rusqlite::Result<()> {
    let deadline = Instant::now() + BUSY_WAIT;
    loop {
        match connection.query_row("PRAGMA journal_mode = WAL", [], |_| Ok(())) {
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) && Instant::now() < deadline => {
                std::thread::sleep(Duration::from_millis(10));
            }
            outcome => return outcome,
        }
    }
}
