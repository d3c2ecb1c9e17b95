//! Each command, as the calls that an agent would make.

use std::ffi::OsString;
use std::process::ExitCode;

use serde_json::{Value, json};

use crate::args::{Command, Output, Page, Target};
use crate::failure::Failure;
use crate::report::{Report, has_failed};
use crate::session::Session;
use crate::{demo, follow, harvest_source};

const INCOMPLETE: u8 = 3;
const PREVIEW_ROWS: usize = 10;

pub async fn run(command: Command, flags: Vec<OsString>, report: Report) -> Result<ExitCode, Failure> {
    let (tool, arguments, output) = match command {
        Command::Tabs => {
            report.tabs(&in_session(flags, tabs).await?);
            return Ok(ExitCode::SUCCESS);
        }
        Command::Study { page, all } => {
            report.study(&in_session(flags, async |session| study(session, page, all).await).await?);
            return Ok(ExitCode::SUCCESS);
        }
        Command::Call { tool, arguments } => {
            let arguments = json_object(&arguments)?;
            let reply = in_session(flags, async |session| follow::to_the_end(session, &tool, arguments).await).await?;
            report.reply(&reply);
            return Ok(exit_code(&reply));
        }
        Command::Demo { output } => {
            let url = demo::serve().await?;
            let out = output.file.is_none().then_some("demo-shop.csv");
            report.note(&format!("Reading the built-in shop at {url} in the companion, with no selectors."));
            ("list_extract", json!({ "url": url, "browser": "companion", "pace": 0, "out": out }), output)
        }
        Command::Extract { page, options, output } => ("list_extract", merged(json!(page), json!(options)), output),
        Command::Harvest { sources, column, options, output } => {
            ("page_harvest", merged(harvest_source::arguments(&sources, column.as_deref())?, json!(options)), output)
        }
        Command::Rerun { result_id, output } => {
            ("results", json!({ "action": "rerun", "resultId": result_id }), output)
        }
        Command::Resume { result_id, output } => {
            ("results", json!({ "action": "resume", "resultId": result_id }), output)
        }
    };
    // The run's id is needed at once, so that Ctrl-C can stop it.
    let at_once = if tool == "results" { json!({ "waitSecs": 0 }) } else { json!({ "background": true }) };
    read_rows(tool, merged(arguments, at_once), output, flags, report).await
}

async fn in_session<T>(
    flags: Vec<OsString>,
    work: impl AsyncFnOnce(&Session) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let session = Session::start(flags).await?;
    let outcome = work(&session).await;
    session.end().await;
    outcome
}

/// A reply has room for only so many tabs.
async fn tabs(session: &Session) -> Result<Value, Failure> {
    let mut tabs = Vec::new();
    loop {
        let reply = session.call("tabs_list", json!({ "offset": tabs.len() })).await?;
        tabs.extend(reply["tabs"].as_array().cloned().unwrap_or_default());
        if reply["cut"].is_null() {
            return Ok(merged(reply, json!({ "tabs": tabs })));
        }
    }
}

async fn study(session: &Session, page: Page, all: bool) -> Result<Value, Failure> {
    let tab_id = match page.target {
        Target::TabId(id) => json!(id),
        Target::Url(_) => session.call("tab_here", json!(page)).await?["tabId"].take(),
    };
    session.call("page_study", json!({ "tabId": tab_id, "all": all })).await
}

async fn read_rows(
    tool: &str,
    arguments: Value,
    output: Output,
    mut flags: Vec<OsString>,
    report: Report,
) -> Result<ExitCode, Failure> {
    if let Some(file) = &output.file {
        file.set_as_output_folder(&mut flags);
    }
    let work = async |session: &Session| {
        let mut result = follow::to_the_end(session, tool, arguments).await?;
        let id = result["resultId"].clone();
        let preview =
            session.call("results", json!({ "action": "get", "resultId": id, "limit": PREVIEW_ROWS })).await.ok();
        // A run that got nothing must not empty the file of an earlier one.
        if let Some(file) = output.file.filter(|_| result["rows"] != 0 || result["complete"] == true) {
            let export = json!({
                "action": "export", "resultId": id, "path": file.name, "format": file.format,
                "overwrite": true, "typed": output.typed.then_some(true),
            });
            let kept = |failure: Failure| Failure {
                message: format!("{failure} The rows are stored as result {id}."),
                ..failure
            };
            let mut exported = session.call("results", export).await.map_err(kept)?;
            result["path"] = exported["path"].take();
            result["export"] = exported;
        }
        Ok((result, preview))
    };
    let (result, preview) = in_session(flags, work).await?;
    report.result(&result, preview.as_ref());
    Ok(exit_code(&result))
}

fn exit_code(reply: &Value) -> ExitCode {
    if has_failed(reply) {
        ExitCode::FAILURE
    } else if reply["complete"] == false {
        INCOMPLETE.into()
    } else {
        ExitCode::SUCCESS
    }
}

fn merged(mut object: Value, more: Value) -> Value {
    if let (Some(object), Value::Object(more)) = (object.as_object_mut(), more) {
        object.extend(more);
    }
    object
}

fn json_object(argument: &str) -> Result<Value, Failure> {
    let stdin = || std::io::read_to_string(std::io::stdin()).map_err(|error| Failure::usage(format!("stdin: {error}")));
    let text = if argument == "-" { stdin()? } else { argument.to_owned() };
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map(Value::Object).map_err(|error| {
        Failure::usage(format!(
            "The arguments are not a JSON object: {error}. Quote them, as in '{{\"tabId\": 7}}', or pass - and pipe them in."
        ))
    })
}
