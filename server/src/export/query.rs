//! SQL over results. It runs on a scratch copy, so it cannot reach the store or the addresses in it.

use listwright_protocol::lists::Kind;
use listwright_protocol::{Code, Fault};
use rusqlite::Connection;
use rusqlite::types::Value as Stored;
use serde_json::Value;

use super::Table;
use crate::store::sql;

/// Answers `sql` over the named tables. It blocks.
pub fn query(tables: &[(String, Table)], sql: &str, offset: u64, limit: Option<u64>) -> Result<Value, Fault> {
    // With no name, the database is private and spills into a file that is deleted with it.
    let mut connection = Connection::open("").map_err(uncopied)?;
    connection.execute_batch("PRAGMA journal_mode = OFF; BEGIN").map_err(uncopied)?;
    for (name, table) in tables {
        copy(&connection, name, table)?;
    }
    connection.execute_batch("COMMIT").map_err(uncopied)?;
    // Otherwise a misspelt "column name" is silently read as a string.
    connection.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_DQS_DML, false).map_err(uncopied)?;

    sql::select(&mut connection, sql, offset, limit).map_err(|mut fault| {
        if fault.code == Code::BadArgument {
            for (name, table) in tables {
                fault.message += &format!(" Table {name} has: {:.1500}.", table.names().join(", "));
            }
        }
        fault
    })
}

fn copy(connection: &Connection, name: &str, table: &Table) -> Result<(), Fault> {
    if table.headings.is_empty() {
        return Err(Code::NoMatch.because(format!("{} has no rows to query.", table.view.record.id())));
    }
    let columns: Vec<String> = table.names().iter().map(|name| format!("\"{}\"", name.replace('"', "\"\""))).collect();
    connection.execute(&format!("CREATE TABLE \"{name}\" ({})", columns.join(", ")), []).map_err(uncopied)?;
    let insert = format!("INSERT INTO \"{name}\" VALUES ({})", vec!["?"; columns.len()].join(", "));
    let mut insert = connection.prepare(&insert).map_err(uncopied)?;
    table.each(0, |row| {
        let values = row.into_iter().zip(&table.headings).map(|(value, heading)| match value {
            Value::String(text) if heading.kind == Kind::Text || !text.is_empty() => Stored::Text(text),
            Value::Number(number) => number.as_i64().map_or_else(|| number.as_f64().into(), Stored::Integer),
            Value::Bool(truth) => truth.into(),
            _ => Stored::Null,
        });
        insert.execute(rusqlite::params_from_iter(values)).map(|_| true).map_err(uncopied)
    })
}

fn uncopied(error: rusqlite::Error) -> Fault {
    Code::Storage.because(format!("The rows could not be copied for the query: {error}. Free some disk space."))
}
