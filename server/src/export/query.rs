//! SQL over results. It runs on a scratch copy, so it cannot reach the store or the addresses in it.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Seek, Write};

use listwright_protocol::lists::Kind;
use listwright_protocol::{Code, Fault};
use rusqlite::Connection;
use serde_json::Value;

use super::table::{Heading, Rows};
use super::{Table, sqlite, unwritable};
use crate::store::{sql, unique_name};

/// Answers `sql` over the named tables. It blocks.
pub fn query(tables: &[(String, Table)], sql: &str, offset: u64, limit: Option<u64>) -> Result<Value, Fault> {
    sql::select(&mut copy(tables)?, sql, offset, limit).map_err(|fault| with_columns(fault, tables))
}

/// All the rows that a query gave, for an export. They wait in a file, one JSON array a line.
pub struct Answer {
    headings: Vec<Heading>,
    spool: File,
    len: u64,
}

impl Answer {
    /// It blocks.
    pub fn new(tables: &[(String, Table)], sql: &str, offset: u64, limit: Option<u64>) -> Result<Self, Fault> {
        let wanted = offset..offset.saturating_add(limit.unwrap_or(u64::MAX));
        let mut spool = BufWriter::new(tempfile::tempfile().map_err(unwritable)?);
        let (mut seen, mut len) = (0, 0);
        let names = sql::each(&mut copy(tables)?, sql, |row| {
            if wanted.contains(&seen) {
                len += 1;
                writeln!(spool, "{}", Value::from(row)).map_err(unwritable)?;
            }
            seen += 1;
            Ok(seen < wanted.end)
        });
        let mut headings: Vec<Heading> = Vec::new();
        for name in names.map_err(|fault| with_columns(fault, tables))? {
            let source = tables.iter().flat_map(|(_, table)| &table.headings).find(|heading| heading.name == name);
            let (kind, typed) = source.map_or((Kind::Text, false), |heading| (heading.kind, heading.typed));
            let name = unique_name(&name, headings.iter().map(|heading| heading.name.as_str()));
            headings.push(Heading { name, kind, typed, stored: None });
        }
        Ok(Self { headings, spool: spool.into_inner().map_err(unwritable)?, len })
    }
}

impl Rows for Answer {
    fn headings(&self) -> &[Heading] {
        &self.headings
    }

    fn len(&self) -> u64 {
        self.len
    }

    fn visit(&self, visit: &mut dyn FnMut(Vec<Value>) -> Result<bool, Fault>) -> Result<(), Fault> {
        (&self.spool).rewind().map_err(unwritable)?;
        for line in BufReader::new(&self.spool).lines() {
            if !visit(serde_json::from_str(&line.map_err(unwritable)?).map_err(unwritable)?)? {
                break;
            }
        }
        Ok(())
    }
}

fn copy(tables: &[(String, Table)]) -> Result<Connection, Fault> {
    // With no name, the database is private and spills into a file that is deleted with it.
    let connection = Connection::open("").map_err(uncopied)?;
    connection.execute_batch("PRAGMA journal_mode = OFF; BEGIN").map_err(uncopied)?;
    for (name, table) in tables {
        if table.headings.is_empty() {
            return Err(Code::NoMatch.because(format!("{} has no rows to query.", table.view.record.id())));
        }
        sqlite::insert(&connection, name, table)?;
    }
    connection.execute_batch("COMMIT").map_err(uncopied)?;
    // Otherwise a misspelt "column name" is silently read as a string.
    connection.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_DQS_DML, false).map_err(uncopied)?;
    Ok(connection)
}

fn with_columns(mut fault: Fault, tables: &[(String, Table)]) -> Fault {
    if fault.code == Code::BadArgument {
        for (name, table) in tables {
            fault.message += &format!(" Table {name} has: {:.1500}.", table.names().join(", "));
        }
    }
    fault
}

fn uncopied(error: rusqlite::Error) -> Fault {
    Code::Storage.because(format!("The rows could not be copied for the query: {error}. Free some disk space."))
}
