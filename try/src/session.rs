//! The server as a child process, and the MCP connection to it.

use std::ffi::OsString;
use std::fmt::Display;
use std::process::Stdio;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use rmcp::model::{CallToolRequestParams, ClientConfig, Implementation, ProgressNotificationParam};
use rmcp::service::{NotificationContext, RunningService};
use rmcp::{ClientHandler, RoleClient, ServiceExt};
use serde_json::Value;
use tokio::process::{Child, Command};

use crate::failure::Failure;
use crate::table::printable;

const EXIT_LIMIT: Duration = Duration::from_secs(10);
const TICK: Duration = Duration::from_millis(100);

pub struct Session {
    service: RunningService<RoleClient, Client>,
    server: Child,
}

/// Draws the server's progress on stderr, if that is a terminal.
struct Client {
    bar: ProgressBar,
}

impl ClientHandler for Client {
    fn get_info(&self) -> ClientConfig {
        ClientConfig::new(Default::default(), Implementation::new("listwright try", env!("CARGO_PKG_VERSION")))
    }

    async fn on_progress(&self, progress: ProgressNotificationParam, _: NotificationContext<RoleClient>) {
        if let Some(total) = progress.total {
            self.bar.set_length(total as u64);
            self.bar.set_style(style("{spinner} {elapsed:>3} {bar:28} {prefix}{wide_msg}"));
        }
        self.bar.set_position(progress.progress as u64);
        self.bar.set_message(printable(&progress.message.unwrap_or_default()));
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid")
}

impl Session {
    pub async fn start(server_flags: Vec<OsString>) -> Result<Self, Failure> {
        let mut command = Command::new(std::env::current_exe().map_err(lost)?);
        command
            .args(server_flags)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .kill_on_drop(true);
        // Ctrl-C must reach only this process, which then has the server stop the run and write out its rows.
        #[cfg(unix)]
        command.process_group(0);
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            command.creation_flags(CREATE_NEW_PROCESS_GROUP);
        }
        let mut server = command.spawn().map_err(lost)?;
        let stdio = server.stdout.take().zip(server.stdin.take()).expect("both were piped");

        let bar = ProgressBar::no_length().with_style(style("{spinner} {elapsed:>3} {prefix}{wide_msg}"));
        bar.set_message("Starting");
        bar.enable_steady_tick(TICK);
        Ok(Self { service: Client { bar }.serve(stdio).await.map_err(lost)?, server })
    }

    /// The tool's reply. An argument that is `null` counts as left out.
    pub async fn call(&self, tool: &str, arguments: Value) -> Result<Value, Failure> {
        let reads_rows = matches!(arguments["action"].as_str(), Some("export" | "query" | "get"));
        loop {
            let reply = self.call_once(tool, &arguments).await?;
            // One that outlasts its call is awaited by the same call again.
            if !reads_rows || reply["state"] != "running" {
                return Ok(reply);
            }
        }
    }

    async fn call_once(&self, tool: &str, arguments: &Value) -> Result<Value, Failure> {
        let mut arguments = arguments.as_object().cloned().unwrap_or_default();
        arguments.retain(|_, value| !value.is_null());
        let request = CallToolRequestParams::new(tool.to_owned()).with_arguments(arguments);
        let reply = self.service.call_tool(request).await.map_err(lost)?;
        let text =
            reply.content.iter().find_map(|block| block.as_text()).ok_or_else(|| lost("its reply has no text"))?;
        if reply.is_error == Some(true) {
            return Err(serde_json::from_str(&text.text).map_err(lost)?);
        }
        serde_json::from_str(&text.text).map_err(lost)
    }

    /// Stays before the progress, which goes on changing.
    pub fn say(&self, message: &str) {
        self.service.service().bar.set_prefix(format!("{message} "));
    }

    /// Takes the bar off the terminal while `print` runs.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.service.service().bar.suspend(print)
    }

    /// Clears the bar and lets the server close its tabs and its companion.
    pub async fn end(mut self) {
        self.service.service().bar.finish_and_clear();
        let exit = async {
            self.service.cancel().await.ok();
            self.server.wait().await
        };
        tokio::time::timeout(EXIT_LIMIT, exit).await.ok();
    }
}

fn lost(cause: impl Display) -> Failure {
    Failure::new("internal", format!("The server stopped answering: {cause}. Run `listwright doctor`."))
}
