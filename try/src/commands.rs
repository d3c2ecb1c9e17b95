//! Each command, as the calls that an agent would make.

use std::ffi::OsString;
use std::process::ExitCode;

use serde_json::{Value, json};

use crate::args::{Command, Page, Target};
use crate::failure::Failure;
use crate::reading::Reading;
use crate::report::{Report, has_failed};
use crate::session::Session;
use crate::sink::Sink;
use crate::{demo, follow};

pub const INCOMPLETE: u8 = 3;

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
            let reply =
                in_session(flags, async |session| follow::to_the_end(session, &tool, arguments, None).await).await?;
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
        Command::Harvest { harvest, output } => ("page_harvest", harvest.arguments()?, output),
        Command::Rerun { result_id, output } => {
            ("results", json!({ "action": "rerun", "resultId": result_id }), output)
        }
        Command::Resume { result_id, output } => {
            ("results", json!({ "action": "resume", "resultId": result_id }), output)
        }
    };
    let sink = Sink::new(output.file, None, output.typed, false, true)?;
    let result = Reading { tool, arguments, sink, save: None }.run(flags, report).await?;
    Ok(result.as_ref().map_or(ExitCode::SUCCESS, exit_code))
}

pub async fn in_session<T>(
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

pub fn exit_code(reply: &Value) -> ExitCode {
    if has_failed(reply) {
        ExitCode::FAILURE
    } else if reply["complete"] == false {
        INCOMPLETE.into()
    } else {
        ExitCode::SUCCESS
    }
}

pub fn merged(mut object: Value, more: Value) -> Value {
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
