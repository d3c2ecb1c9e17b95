//! The commands that read lists: `try`, `extract` and the rest. They start the server and drive it over MCP on stdio,
//! as an agent does, so what works here works there. Nothing in this crate knows the server's insides.

mod args;
mod commands;
mod demo;
mod direct;
mod failure;
mod follow;
mod harvest_source;
mod output_file;
mod reading;
mod report;
mod session;
mod sink;
mod stream;
mod table;
mod url_file;
mod wording;

use std::ffi::OsString;
use std::process::ExitCode;

pub use args::Args;
pub use direct::Command as Direct;

/// Runs one command against a server started with `server_flags`, each in the form `--name=value`.
pub async fn run(args: Args, server_flags: Vec<OsString>) -> ExitCode {
    let report = report::Report { as_json: args.json, to_stderr: false };
    commands::run(args.command, server_flags, report).await.unwrap_or_else(|failure| report.failure(&failure))
}

/// As [`run`], for the commands that stand beside `try`.
pub async fn run_direct(command: Direct, server_flags: Vec<OsString>) -> ExitCode {
    let report = command.report();
    direct::run(command, server_flags, report).await.unwrap_or_else(|failure| report.failure(&failure))
}
