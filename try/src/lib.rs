//! The `try` commands. They start the server and drive it over MCP on stdio, as an agent does, so what works here
//! works there. Nothing in this crate knows the server's insides.

mod args;
mod commands;
mod demo;
mod failure;
mod follow;
mod harvest_source;
mod output_file;
mod report;
mod session;
mod table;
mod url_file;

use std::ffi::OsString;
use std::process::ExitCode;

pub use args::Args;

/// Runs one command against a server started with `server_flags`, each in the form `--name=value`.
pub async fn run(args: Args, server_flags: Vec<OsString>) -> ExitCode {
    let report = report::Report { as_json: args.json };
    commands::run(args.command, server_flags, report).await.unwrap_or_else(|failure| {
        report.failure(&failure);
        failure.exit_code()
    })
}
