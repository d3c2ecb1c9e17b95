//! Answers the side panel. It runs the agent's tools, and the few things that only the person may do.

pub mod host;
mod jobs;
pub mod registration;

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;

use futures_util::FutureExt;
use listwright_protocol::panel::{PanelAnswer, PanelRequest};
use listwright_protocol::{Code, Fault};
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use crate::App;
use crate::bridge::Link;
use crate::browsers::{Browser, Tab};
use crate::export::{Destination, Order, Own, Places, unwritable};
use crate::tools::{self, Context, Rendered, Reply};

const TOOLS: [&str; 2] = ["list_extract", "results"];
const MOST_COPIED_BYTES: u64 = 20 << 20;
const OPENER: &str = if cfg!(target_os = "macos") {
    "open"
} else if cfg!(windows) {
    "explorer"
} else {
    "xdg-open"
};

/// The panel behind a call.
pub struct Asker {
    pub browser: Browser,
    writing: Writing,
}

/// What becomes of the file that a call names.
enum Writing {
    /// A name that is taken gets a number.
    New,
    Appended,
    Scratch(PathBuf),
}

impl Asker {
    pub fn order(&self, places: &Places, path: &str) -> Result<Order, Fault> {
        match &self.writing {
            Writing::New => Order::new(places, "", None, path),
            Writing::Appended => Order::new(places, path, None, "rows")?.appending(),
            Writing::Scratch(file) => Order::of_own_file(file, Own::default()),
        }
    }
}

pub async fn answer(app: Arc<App>, link: Link, id: String, request: PanelRequest) {
    let Some(browser) = app.browsers.connected().into_iter().find(|browser| browser.has_link(&link)) else { return };
    let reply = serve(&app, browser, request).await.unwrap_or_else(|fault| parsed(tools::render(Err(fault))));
    link.call(PanelAnswer { id, reply }).await.ok();
}

async fn serve(app: &Arc<App>, browser: Browser, request: PanelRequest) -> Result<Value, Fault> {
    let context = |writing| {
        let no_roots = || async { Vec::<PathBuf>::new() }.boxed();
        let mut context = Context::new(app.clone(), CancellationToken::new(), |_, _, _| {}, no_roots);
        context.panel = Some(Asker { browser: browser.clone(), writing });
        context
    };
    let home = &app.config.home;
    match request {
        PanelRequest::Tool { name, mut arguments } if TOOLS.contains(&name.as_str()) => {
            if let Some(id) = arguments["tabId"].as_i64() {
                arguments["tabId"] = Tab { browser: browser.clone(), id }.public_id().into();
            }
            Ok(call(&name, arguments, &context(Writing::New)).await)
        }
        PanelRequest::Tool { name, .. } => Err(Code::NotAllowed.because(format!("The side panel has no {name}."))),
        PanelRequest::Copy { arguments } => {
            let folder = tempfile::tempdir_in(home).map_err(unwritable)?;
            let file = folder.path().join("rows.tsv");
            let mut reply = call("results", arguments, &context(Writing::Scratch(file.clone()))).await;
            if reply.get("error").is_none() {
                reply["text"] = read_for_clipboard(&file)?.into();
            }
            Ok(reply)
        }
        PanelRequest::Open { path } => open(&app.config.output_dir, path),
        PanelRequest::ReadJob { name } => jobs::read(home, &name),
        PanelRequest::DeleteJob { name } => jobs::delete(home, &name),
        PanelRequest::RunJob { name, fingerprint, since, file } => {
            let cx = context(if since.is_some() { Writing::Appended } else { Writing::New });
            let outcome = jobs::run(&cx, &name, &fingerprint, since, file).await;
            Ok(parsed(tools::render(outcome.map(Reply::from))))
        }
    }
}

async fn call(tool: &str, arguments: Value, cx: &Context) -> Value {
    parsed(tools::call(tool, arguments.as_object().cloned().unwrap_or_default(), cx).await)
}

fn parsed(reply: Rendered) -> Value {
    serde_json::from_str(&reply.text).unwrap_or_default()
}

fn read_for_clipboard(file: &Path) -> Result<String, Fault> {
    if file.metadata().map_err(unwritable)?.len() > MOST_COPIED_BYTES {
        return Err(Code::TooLarge.because("That is over 20 MB, too much for the clipboard. Save it as a file."));
    }
    std::fs::read_to_string(file).map_err(unwritable)
}

/// Only a table in the output folder: the system would as readily run a program that a job has downloaded there.
fn open(output: &Path, path: Option<String>) -> Result<Value, Fault> {
    let target = match path {
        Some(path) => {
            let places = Places { output: output.into(), roots: Vec::new() };
            let target = Destination::new(&places, Path::new(&path))?.path()?.to_owned();
            Order::new(&places, &target.to_string_lossy(), None, "")?;
            if target.extension().is_none() || !target.is_file() {
                return Err(Code::BadArgument.because("That file is no longer there. Save the rows again."));
            }
            target
        }
        None => output.to_owned(),
    };
    // Its output must not reach the agent's or the browser's pipe.
    let mut opener = tokio::process::Command::new(OPENER);
    opener.arg(&target).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    opener.spawn().map(|_| json!({})).map_err(|cause| {
        Code::NotUsable.because(format!("{OPENER} did not start ({cause}). Open {} yourself.", target.display()))
    })
}
