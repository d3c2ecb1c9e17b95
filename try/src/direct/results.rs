//! The commands on stored results and jobs that read no page.

use std::ffi::OsString;
use std::process::ExitCode;

use serde_json::{Value, json};

use super::args::{self, Action};
use crate::commands::{exit_code, in_session, merged};
use crate::failure::Failure;
use crate::reading::{preview, save_job};
use crate::report::Report;
use crate::session::Session;

pub async fn run(action: Option<Action>, flags: Vec<OsString>, report: Report) -> Result<ExitCode, Failure> {
    match action.unwrap_or(Action::List { limit: 20 }) {
        Action::List { limit } => {
            let listed = in_session(flags, async |session| list(session, limit).await).await?;
            report.listing(&listed, "results", "No result is stored. Make one with `listwright extract URL`.");
        }
        Action::Show { result_id } => {
            let work = async |session: &Session| {
                let status = json!({ "action": "status", "resultId": result_id, "waitSecs": 0 });
                let result = session.call("results", status).await?;
                Ok((preview(session, &result).await, result))
            };
            let (preview, result) = in_session(flags, work).await?;
            report.result(&result, preview.as_ref());
            return Ok(exit_code(&result));
        }
        Action::Failed { result_id } => {
            report.failed(&in_session(flags, async |session| failed(session, &result_id).await).await?);
        }
        Action::Export { result_id, sql, choice, sink } => {
            let rows = merged(json!({ "resultId": result_id, "sql": sql }), json!(choice));
            let format = sink.format.or_else(|| (sink.file.is_none() && !report.as_json).then(|| "csv".into()));
            return export(rows, args::Sink { format, ..sink }, flags, report).await;
        }
        Action::Query { mut words, sink } => {
            let sql = words.pop();
            return export(json!({ "resultId": words.pop(), "sql": sql }), sink, flags, report).await;
        }
        Action::Save { result_id, name } => {
            let saved = in_session(flags, async |session| save_job(session, &json!(result_id), &name).await).await?;
            report.done(&saved, &format!("Saved. To run it: listwright run '{name}'"));
        }
        Action::Delete { result_ids } => {
            let work = async |session: &Session| {
                for id in &result_ids {
                    let deleted = session.call("results", json!({ "action": "delete", "resultId": id })).await?;
                    session.aside(|| report.done(&deleted, &format!("Deleted {id}.")));
                }
                Ok(())
            };
            in_session(flags, work).await?;
        }
        Action::Resume { .. } | Action::Rerun { .. } => unreachable!("these read pages"),
    }
    Ok(ExitCode::SUCCESS)
}

pub async fn jobs(flags: Vec<OsString>, report: Report) -> Result<ExitCode, Failure> {
    let listed = in_session(flags, async |session| session.call("results", json!({ "action": "jobs" })).await).await?;
    report.listing(&listed, "jobs", "No job is saved. Save one with `listwright extract URL --save NAME`.");
    Ok(ExitCode::SUCCESS)
}

/// A reply has room for only so many.
async fn list(session: &Session, limit: u64) -> Result<Value, Failure> {
    let mut results = Vec::new();
    loop {
        let offset = results.len() as u64;
        let page = json!({ "action": "list", "offset": offset, "limit": limit - offset });
        let reply = session.call("results", page).await?;
        results.extend(reply["results"].as_array().cloned().unwrap_or_default());
        let is_cut = !reply["cut"].is_null();
        if !is_cut || results.len() as u64 >= limit {
            let cut = is_cut.then(|| format!("{} in all. For more: listwright results list --limit N", reply["total"]));
            return Ok(merged(reply, json!({ "results": results, "cut": cut })));
        }
    }
}

async fn failed(session: &Session, result_id: &str) -> Result<Value, Failure> {
    let mut rows = Vec::new();
    loop {
        let page =
            json!({ "action": "get", "resultId": result_id, "failed": true, "offset": rows.len(), "limit": 2_000 });
        let reply = session.call("results", page).await?;
        match reply["rows"].as_array() {
            Some(more) if !more.is_empty() => rows.extend_from_slice(more),
            _ => return Ok(json!({ "columns": reply["columns"], "rows": rows })),
        }
    }
}

/// `rows` are the arguments that choose them. With no file and no pipe, the first of them are shown.
async fn export(rows: Value, sink: args::Sink, mut flags: Vec<OsString>, report: Report) -> Result<ExitCode, Failure> {
    let mut sink = sink.open(report.as_json)?;
    if sink.path().is_none() {
        let action = json!({ "action": if rows["sql"].is_null() { "get" } else { "query" } });
        let reply = in_session(flags, async |session| session.call("results", merged(rows, action)).await).await?;
        report.rows(&reply);
        return Ok(exit_code(&reply));
    }
    sink.tell_server(&mut flags);
    let report = Report { to_stderr: sink.is_stdout(), ..report };
    let exported = in_session(flags, async |session| sink.export(session, rows).await).await?;
    Ok(exported.map_or(ExitCode::SUCCESS, |exported| {
        report.exported(&exported);
        exit_code(&exported)
    }))
}
