//! The commands that stand beside `try`: the same work under the names that people guess, with rows on stdout.

mod args;
mod inputs;
mod results;

use std::ffi::OsString;
use std::process::ExitCode;

use serde_json::{Value, json};

use crate::commands::{INCOMPLETE, exit_code, merged};
use crate::failure::Failure;
use crate::reading::Reading;
use crate::report::Report;
use crate::sink::Sink;
use args::Action;
pub use args::{Command, Extract};

/// The limits that hold where the person sets none: a tool's argument, the result's count, and the default.
const DEFAULT_LIMITS: [(&str, &str, u64); 2] = [("pages", "pages", 100), ("maxRows", "rows", 10_000)];

impl Command {
    pub(crate) fn report(&self) -> Report {
        let reply = match self {
            Self::Extract(extract) => &extract.output.reply,
            Self::Harvest { output, .. } | Self::Run { output, .. } => &output.reply,
            Self::Results { reply, .. } | Self::Jobs { reply } => reply,
        };
        Report { as_json: reply.json, ..Report::default() }
    }
}

pub async fn run(command: Command, flags: Vec<OsString>, report: Report) -> Result<ExitCode, Failure> {
    let again = |action, result_id| json!({ "action": action, "resultId": result_id });
    let (tool, arguments, save, sink) = match command {
        Command::Extract(extract) => {
            let Extract { target, browser, options, job, output } = *extract;
            let page = merged(json!({ "browser": browser }), json!(target));
            let arguments = merged(merged(page, json!(options)), json!(job));
            ("list_extract", inputs::add(arguments, &job)?, job.save, output.sink)
        }
        Command::Harvest { harvest, output } => ("page_harvest", harvest.arguments()?, None, output.sink),
        Command::Run { job, new, output } => {
            // The server would look for a relative path in its own folders.
            let file = std::path::absolute(&job).ok().filter(|path| path.is_file() && path.extension().is_some());
            let name = file.map_or(job, |path| path.to_string_lossy().into_owned());
            ("results", json!({ "action": "rerun", "name": name, "since": new.then_some(&name) }), None, output.sink)
        }
        Command::Results { action: Some(Action::Resume { result_id, sink }), .. } => {
            ("results", again("resume", result_id), None, sink)
        }
        Command::Results { action: Some(Action::Rerun { result_id, sink }), .. } => {
            ("results", again("rerun", result_id), None, sink)
        }
        Command::Results { action, .. } => return results::run(action, flags, report).await,
        Command::Jobs { .. } => return results::jobs(flags, report).await,
    };
    // A resumed run has a file of its own to finish.
    let sink = sink.open(report.as_json || arguments["action"] == "resume")?;
    let result = Reading { tool, arguments: arguments.clone(), sink, save }.run(flags, report).await?;
    Ok(result.map_or(ExitCode::SUCCESS, |result| direct_exit_code(&result, tool, &arguments)))
}

impl args::Sink {
    /// With `keeps_stdout`, rows go there only if a format asks for it.
    fn open(self, keeps_stdout: bool) -> Result<Sink, Failure> {
        Sink::new(self.file, self.format, self.typed, self.append, keeps_stdout)
    }
}

fn direct_exit_code(result: &Value, tool: &str, arguments: &Value) -> ExitCode {
    let is_at_default = |&(limit, count, default): &(&str, &str, u64)| {
        arguments[limit].is_null() && result[count].as_u64() >= Some(default)
    };
    let is_own_limit = match tool {
        "page_harvest" => !arguments["limit"].is_null(),
        "list_extract" if DEFAULT_LIMITS.iter().all(|(limit, ..)| arguments[limit].is_null()) => false,
        _ => !DEFAULT_LIMITS.iter().any(is_at_default),
    };
    let has_failures = result["failed"].as_array().is_some_and(|failed| !failed.is_empty());
    if result["state"] != "failed" && (!result["unmatched"].is_null() || !result["pipeNote"].is_null()) {
        INCOMPLETE.into()
    } else if result["why"] == "limit" && is_own_limit && !has_failures {
        ExitCode::SUCCESS
    } else {
        exit_code(result)
    }
}

#[test]
fn only_a_limit_that_the_person_set_is_a_success() {
    let at_limit =
        |pages, rows| json!({ "state": "done", "complete": false, "why": "limit", "pages": pages, "rows": rows });
    for (result, arguments, code) in [
        (at_limit(2, 20), json!({ "pages": 2 }), 0),
        (at_limit(300, 3_000), json!({ "pages": 300 }), 0),
        (at_limit(100, 1_000), json!({}), 3),
        (at_limit(200, 10_000), json!({ "pages": 300 }), 3),
        (merged(at_limit(2, 20), json!({ "why": "login" })), json!({ "pages": 2 }), 3),
        (json!({ "state": "done", "complete": true, "unmatched": ["colour"] }), json!({}), 3),
    ] {
        assert_eq!(direct_exit_code(&result, "list_extract", &arguments), ExitCode::from(code), "{result}");
    }
}
