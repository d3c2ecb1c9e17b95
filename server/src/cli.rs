//! The command line. With no command, the binary serves MCP on stdio.

use std::process::ExitCode;

use clap::Parser;
use listwright_protocol::Fault;

use crate::config::{Config, Flags};
use crate::{App, extension_folder, logging, mcp};

/// Turns any list on the web into a whole, clean table, through your own Chrome.
///
/// With no command it serves MCP on stdio.
#[derive(Parser)]
#[command(name = "listwright", version)]
pub struct Cli {
    /// Write the Chrome extension for this user, and print how to load it
    #[arg(long)]
    install_extension: bool,
    #[command(flatten)]
    flags: Flags,
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime can be made");
    let outcome = runtime.block_on(run(cli));
    // A read of stdin cannot be cancelled, and would hold up the exit.
    runtime.shutdown_background();
    outcome.unwrap_or_else(|fault| {
        eprintln!("listwright: {fault}");
        ExitCode::FAILURE
    })
}

async fn run(cli: Cli) -> Result<ExitCode, Fault> {
    let config = cli.flags.resolve()?;
    logging::start(&config);
    if cli.install_extension {
        return install_extension(&config);
    }
    mcp::serve(App::start(config)).await;
    Ok(ExitCode::SUCCESS)
}

fn install_extension(config: &Config) -> Result<ExitCode, Fault> {
    let folder = extension_folder::install(config)?;
    println!("The extension is written. To load it into Chrome:");
    println!("  1. Open chrome://extensions.");
    println!("  2. Turn on Developer mode.");
    println!("  3. Press Load unpacked and choose this folder:");
    println!("{}", folder.display());
    Ok(ExitCode::SUCCESS)
}
