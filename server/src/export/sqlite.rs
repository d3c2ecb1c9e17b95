//! Rows as a SQLite table. Columns have no declared type, so that a code such as `00123` stays text.

use std::path::Path;

use listwright_protocol::lists::Kind;
use listwright_protocol::{Code, Fault};
use rusqlite::types::Value as Stored;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};
use serde_json::Value;

use super::append::{check_shared, place_columns, unfit};
use super::table::Rows;
use super::unwritable;

const TABLE: &str = "rows";

/// Adds the rows to the table `rows` of a database file, in one transaction.
pub fn write(rows: &dyn Rows, path: &Path) -> Result<(), Fault> {
    let mut connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE).map_err(failed)?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(failed)?;
    if transaction
        .table_exists(None, "recipes")
        .and_then(|has| Ok(has && transaction.table_exists(None, "site_memory")?))
        .map_err(failed)?
    {
        return Err(unfit("it is listwright's own database"));
    }
    insert(&transaction, TABLE, rows)?;
    transaction.commit().map_err(failed)
}

/// Beside a database that is open, these hold changes that SQLite would apply to any file put in its place.
pub fn check_closed(path: &Path) -> Result<(), Fault> {
    let has_log = |ending| {
        let mut log = path.as_os_str().to_owned();
        log.push(ending);
        Path::new(&log).exists()
    };
    if ["-wal", "-journal"].into_iter().any(has_log) {
        let message = format!("{} is open in another program. Close it, or choose another path.", path.display());
        return Err(Code::FileExists.because(message));
    }
    Ok(())
}

/// Makes the table, and each column, that is missing.
pub fn insert(connection: &Connection, table: &str, rows: &dyn Rows) -> Result<(), Fault> {
    let names = rows.names();
    if names.is_empty() {
        return Ok(());
    }
    let columns =
        || connection.prepare("SELECT name FROM pragma_table_info(?)")?.query_map([table], |row| row.get(0))?.collect();
    let existing: rusqlite::Result<Vec<String>> = columns();
    let mut header = existing.map_err(failed)?;
    let (table, known) = (quoted(table), header.len());
    if known > 0 {
        check_shared(&header, &names)?;
    }
    let places = place_columns(&mut header, &names);
    let header: Vec<String> = header.iter().map(|name| quoted(name)).collect();
    let changes = match known {
        0 => format!("CREATE TABLE {table} ({})", header.join(", ")),
        _ => header[known..].iter().map(|column| format!("ALTER TABLE {table} ADD COLUMN {column};")).collect(),
    };
    connection.execute_batch(&changes).map_err(failed)?;

    let columns: Vec<&str> = places.iter().map(|&place| header[place].as_str()).collect();
    let insert =
        format!("INSERT INTO {table} ({}) VALUES ({})", columns.join(", "), vec!["?"; columns.len()].join(", "));
    let mut insert = connection.prepare(&insert).map_err(failed)?;
    rows.visit(&mut |row| {
        let values = row.into_iter().zip(rows.headings()).map(|(value, heading)| match value {
            Value::String(text) if heading.kind == Kind::Text || !text.is_empty() => Stored::Text(text),
            Value::Number(number) => number.as_i64().map_or_else(|| number.as_f64().into(), Stored::Integer),
            Value::Bool(truth) => truth.into(),
            _ => Stored::Null,
        });
        insert.execute(rusqlite::params_from_iter(values)).map(|_| true).map_err(failed)
    })
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

fn failed(error: rusqlite::Error) -> Fault {
    match error.sqlite_error_code() {
        Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt | ErrorCode::ConstraintViolation) => {
            unfit(&error.to_string())
        }
        _ => unwritable(error),
    }
}
