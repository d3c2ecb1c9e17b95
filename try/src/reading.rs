//! A command that reads pages: it starts a run, follows it, and sees that its rows reach their place.

use std::ffi::OsString;

use serde_json::{Value, json};

use crate::commands::{in_session, merged};
use crate::failure::Failure;
use crate::follow;
use crate::report::{Report, has_failed};
use crate::session::Session;
use crate::sink::Sink;

const PREVIEW_ROWS: usize = 10;
/// With these, a stored row may still change or go before the run ends.
const REVISING: [&str; 6] = ["details", "data", "files", "since", "split", "action"];

pub struct Reading {
    pub tool: &'static str,
    pub arguments: Value,
    pub sink: Sink,
    /// The name under which to save it as a job.
    pub save: Option<String>,
}

impl Reading {
    /// Prints the result and gives it. `None` if the reader of stdout left first.
    pub async fn run(mut self, mut flags: Vec<OsString>, report: Report) -> Result<Option<Value>, Failure> {
        self.sink.tell_server(&mut flags);
        let report = Report { to_stderr: self.sink.is_stdout(), ..report };
        let work = async |session: &Session| {
            let Some(result) = self.read(session).await? else { return Ok(None) };
            let preview = if report.to_stderr { None } else { preview(session, &result).await };
            Ok(Some((result, preview)))
        };
        Ok(in_session(flags, work).await?.map(|(result, preview)| {
            report.result(&result, preview.as_ref());
            result
        }))
    }

    async fn read(&mut self, session: &Session) -> Result<Option<Value>, Failure> {
        // The server writes a file as the run ends and remembers it, so that any resume finishes it.
        let file = self.sink.path().filter(|_| !self.sink.is_stdout());
        let file = if self.will_run(session).await? { file } else { None };
        // The run's id is needed at once, so that Ctrl-C can stop it.
        let mut arguments = self.arguments.clone();
        let (at_once, file_argument) = if self.tool == "results" {
            (json!({ "waitSecs": 0 }), "path")
        } else {
            (json!({ "background": true }), "out")
        };
        if let Some(file) = &file {
            arguments[file_argument] = file.as_str().into();
        }
        // How a column is typed can depend on its last row.
        let has_types = arguments["fields"].as_array().is_some_and(|all| all.iter().any(|one| !one["type"].is_null()));
        let is_final = !has_types && REVISING.iter().all(|name| arguments[name].is_null());
        let stream = self.sink.stream().filter(|_| is_final);

        let mut result = follow::to_the_end(session, self.tool, merged(arguments, at_once), stream).await?;
        let id = result["resultId"].clone();
        let kept = |failure: Failure| Failure {
            message: format!("{failure} The rows are stored as result {}.", id.as_str().unwrap_or_default()),
            ..failure
        };
        // A run that got nothing must not empty the file of an earlier one.
        let has_rows = result["rows"] != 0 || result["complete"] == true;
        if let Some(error) = result["outError"].as_str().filter(|_| file.is_some()) {
            return Err(kept(Failure::new(
                "storage",
                error.trim_end_matches(" Then call results with action export."),
            )));
        } else if has_rows && file.is_some() {
            let mut export = json!({ "path": result["path"], "rows": result["rows"], "cut": result["outCut"].take() });
            if result["complete"] == false {
                export = merged(export, json!({ "complete": false, "why": result["why"] }));
            }
            result["export"] = export;
        } else if has_rows && self.sink.path().is_some() {
            let exported = self.sink.export(session, json!({ "resultId": id })).await.map_err(kept)?;
            let Some(mut exported) = exported else { return Ok(None) };
            (result["path"], result["pipeNote"]) = (exported["path"].clone(), exported["pipeNote"].take());
            if exported["why"] == "damaged" {
                result = merged(result, json!({ "complete": false, "why": "damaged", "message": exported["message"] }));
            }
            result["export"] = exported;
        }
        if let Some(name) = self.save.as_deref().filter(|_| !has_failed(&result)) {
            save_job(session, &id, name).await.map_err(kept)?;
            result["job"] = name.into();
        }
        drop_nulls(&mut result);
        Ok(Some(result))
    }

    /// A resume of a complete result starts nothing. One of a running result first waits for it, since a run that was
    /// just killed still looks alive for a few seconds.
    async fn will_run(&self, session: &Session) -> Result<bool, Failure> {
        if self.arguments["action"] != "resume" {
            return Ok(true);
        }
        let status = json!({ "action": "status", "resultId": self.arguments["resultId"] });
        loop {
            let result = session.call("results", status.clone()).await?;
            if result["state"] != "running" {
                return Ok(result["complete"] == false);
            }
        }
    }
}

fn drop_nulls(value: &mut Value) {
    if let Value::Object(members) = value {
        members.retain(|_, member| !member.is_null());
        members.values_mut().for_each(drop_nulls);
    }
}

pub async fn preview(session: &Session, result: &Value) -> Option<Value> {
    let first = json!({ "action": "get", "resultId": result["resultId"], "limit": PREVIEW_ROWS });
    session.call("results", first).await.ok()
}

pub async fn save_job(session: &Session, result_id: &Value, name: &str) -> Result<Value, Failure> {
    session.call("results", json!({ "action": "save", "resultId": result_id, "name": name })).await
}
