//! Runs an agent's SQL, which may only read, and only for so long.

use std::time::{Duration, Instant};

use listwright_protocol::{Code, Fault};
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, ErrorCode, Row, Statement};
use serde_json::Value;

use crate::export::Window;

const TIME_LIMIT: Duration = Duration::from_secs(10);
const LONGEST_VALUE: i32 = 8 << 20;

/// Answers one `SELECT` with `{columns, rows, total}`, cut to the size of a reply. It blocks.
///
/// The statement can read every table of `connection`, which stays read-only afterwards.
pub fn select(connection: &mut Connection, sql: &str, offset: u64, limit: Option<u64>) -> Result<Value, Fault> {
    select_within(connection, sql, offset, limit, TIME_LIMIT)
}

fn select_within(
    connection: &mut Connection,
    sql: &str,
    offset: u64,
    limit: Option<u64>,
    time: Duration,
) -> Result<Value, Fault> {
    let mut run = || {
        let mut statement = prepare(connection, sql, time)?;
        let mut window = Window::new(statement.column_names().map(str::to_owned).collect(), offset, limit);
        let width = statement.column_count();
        let mut rows = statement.query([])?;
        let (mut total, mut room) = (0, true);
        while let Some(row) = rows.next()? {
            if total >= offset && room {
                room = window.push(cells(row, width)?);
            }
            total += 1;
        }
        Ok(window.reply(total))
    };
    run().map_err(|error| explain(&error, time))
}

/// Visits the rows of one `SELECT` while `visit` says to go on, and gives the names of its columns. It blocks.
pub fn each(
    connection: &mut Connection,
    sql: &str,
    mut visit: impl FnMut(Vec<Value>) -> Result<bool, Fault>,
) -> Result<Vec<String>, Fault> {
    let explained = |error| explain(&error, TIME_LIMIT);
    let mut statement = prepare(connection, sql, TIME_LIMIT).map_err(explained)?;
    let names: Vec<String> = statement.column_names().map(str::to_owned).collect();
    let mut rows = statement.query([]).map_err(explained)?;
    while let Some(row) = rows.next().map_err(explained)?
        && visit(cells(row, names.len()).map_err(explained)?)?
    {}
    Ok(names)
}

fn prepare<'c>(connection: &'c mut Connection, sql: &str, time: Duration) -> rusqlite::Result<Statement<'c>> {
    confine(connection, Instant::now() + time)?;
    let statement = connection.prepare(sql)?;
    if statement.readonly() { Ok(statement) } else { Err(rusqlite::Error::InvalidQuery) }
}

fn cells(row: &Row, width: usize) -> rusqlite::Result<Vec<Value>> {
    (0..width).map(|place| row.get_ref(place).map(cell)).collect()
}

fn confine(connection: &mut Connection, deadline: Instant) -> rusqlite::Result<()> {
    connection.set_limit(Limit::SQLITE_LIMIT_ATTACHED, 0)?;
    connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, LONGEST_VALUE)?;
    connection.set_limit(Limit::SQLITE_LIMIT_SQL_LENGTH, 100_000)?;
    connection.progress_handler(200, Some(move || Instant::now() > deadline))?;
    // The first use of a table function declares it, which the authorizer would take for a write.
    connection.execute_batch("SELECT 1 FROM json_each('[]'), json_tree('[]')")?;
    connection.authorizer(Some(|context: AuthContext| match context.action {
        AuthAction::Function { function_name: "load_extension" | "fts3_tokenizer" } => Authorization::Deny,
        AuthAction::Select | AuthAction::Read { .. } | AuthAction::Function { .. } | AuthAction::Recursive => {
            Authorization::Allow
        }
        _ => Authorization::Deny,
    }))
}

fn cell(value: ValueRef) -> Value {
    match value {
        ValueRef::Null => Value::Null,
        // A client's JSON reader would round it.
        ValueRef::Integer(number) if number.unsigned_abs() > 1 << 53 => number.to_string().into(),
        ValueRef::Integer(number) => number.into(),
        ValueRef::Real(number) => number.into(),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => String::from_utf8_lossy(bytes).into(),
    }
}

fn explain(error: &rusqlite::Error, time: Duration) -> Fault {
    use rusqlite::Error::{Empty, InvalidQuery, MultipleStatement, SqlInputError};
    match (error, error.sqlite_error_code()) {
        (InvalidQuery, _) | (_, Some(ErrorCode::AuthorizationForStatementDenied)) => {
            Code::NotAllowed.because("`sql` may only read. Send a SELECT.")
        }
        (_, Some(ErrorCode::OperationInterrupted)) => Code::Timeout
            .because(format!("`sql` was stopped after {} s. Narrow it with WHERE or LIMIT.", time.as_secs())),
        (_, Some(ErrorCode::TooBig)) => {
            Code::TooLarge.because("`sql` or a value that it makes is too long. Ask for less.")
        }
        (MultipleStatement | Empty, _) => Code::BadArgument.because("`sql` must be one statement. Send one SELECT."),
        (SqlInputError { msg, .. }, _) => Code::BadArgument.because(format!("`sql` is not valid: {msg:.300}.")),
        _ => Code::BadArgument.because(format!("`sql` is not valid: {:.300}.", error.to_string())),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn ask(sql: &str) -> Result<Value, Fault> {
        let mut connection = Connection::open_in_memory().unwrap();
        connection.execute_batch("CREATE TABLE t (a, b); INSERT INTO t VALUES (1, 'x'), (2.5, '{\"k\":7}')").unwrap();
        let time = Duration::from_millis(if sql.contains("endless") { 50 } else { 60_000 });
        select_within(&mut connection, sql, 0, None, time)
    }

    #[test]
    fn selects() {
        let reply = ask("select a, upper(b) as b from t where a < 2;").unwrap();
        assert_eq!(reply, json!({ "columns": ["a", "b"], "rows": [[1, "X"]], "total": 1 }));
        assert_eq!(ask("select value from t, json_each(b) where a > 2").unwrap()["rows"], json!([[7]]));
    }

    #[test]
    fn refuses_all_but_reading() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("x.db");
        let (attach, copy) = (format!("attach '{}' as x", file.display()), format!("vacuum into '{}'", file.display()));
        for sql in
            ["delete from t", "drop table t", "create table u (a)", "pragma query_only = 0", "begin", &attach, &copy]
        {
            assert_eq!(ask(sql).unwrap_err().code, Code::NotAllowed, "{sql}");
        }
        assert!(!file.exists());
    }

    #[test]
    fn names_what_is_wrong() {
        assert!(ask("select nope from t").unwrap_err().message.contains("nope"));
        for sql in ["", "select 1; select 2", "select ?"] {
            assert_eq!(ask(sql).unwrap_err().code, Code::BadArgument, "{sql}");
        }
        assert_eq!(ask("select zeroblob(900000000)").unwrap_err().code, Code::TooLarge);
    }

    #[test]
    fn ends_a_statement_that_would_not() {
        let sql = "with recursive endless(n) as (select 1 union all select n + 1 from endless) select * from endless";
        assert_eq!(ask(sql).unwrap_err().code, Code::Timeout);
    }
}
