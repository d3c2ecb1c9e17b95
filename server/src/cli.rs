//! The command line. With no command, the binary serves MCP on stdio.

use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use listwright_protocol::Fault;

use crate::commands::{browser, doctor, explain, memory, settings, setup, skill};
use crate::config::{Config, Flags};
use crate::panel::{host, registration};
use crate::{App, extension_folder, logging, mcp};

const EXAMPLES: &str = "Examples:
  listwright try demo
  listwright extract shop.example/all -o all.xlsx
  listwright setup claude-code";

/// Turns any list on the web into a complete table, through your own Chrome. With no command, serves MCP on stdio.
#[derive(Parser)]
#[command(name = "listwright", version, after_help = EXAMPLES)]
pub struct Cli {
    /// Write the Chrome extension for this user, and print how to load it
    #[arg(long, group = "job")]
    install_extension: bool,
    /// With --install-extension: do not register the host by which the side panel starts its own server
    #[arg(long, requires = "install_extension")]
    no_native_host: bool,
    #[arg(long, group = "job", hide = true)]
    as_host: bool,
    /// Download Chrome for Testing as the companion, unless a usable browser is found
    #[arg(long, group = "job")]
    install_browser: bool,
    /// With --install-browser: download in any case
    #[arg(long, requires = "install_browser")]
    force: bool,
    /// Say which browser the companion would use, and whether it is usable
    #[arg(long, group = "job")]
    check_browser: bool,
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Direct(listwright_try::Direct),
    /// Use the tools from a terminal or a script; start with `try demo`
    Try(Box<listwright_try::Args>),
    /// Add the server to an MCP client's config
    Setup(setup::Args),
    /// Check the installation, and say how to fix it
    Doctor,
    /// Print a SKILL.md for agents that use a shell
    Skill(skill::Args),
    /// Show a page's candidate lists, what each scored, and why
    Explain(explain::Args),
    /// List or clear what site memory holds
    #[command(subcommand)]
    Memory(memory::Command),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

pub fn main() -> ExitCode {
    let words = host::command_line().unwrap_or_else(|| std::env::args_os().collect());
    let matches = with_short_help(Cli::command()).get_matches_from(words);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    if cli.command.is_some() && matches.contains_id("job") {
        Cli::command().error(ErrorKind::ArgumentConflict, "give one command at a time").exit();
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime can be made");
    let outcome = runtime.block_on(run(cli, &matches));
    // A read of stdin cannot be cancelled, and would hold up the exit.
    runtime.shutdown_background();
    outcome.unwrap_or_else(|fault| {
        eprintln!("listwright: {fault}");
        ExitCode::FAILURE
    })
}

/// Every command takes the settings, but only the top level's help lists them.
fn with_short_help(command: clap::Command) -> clap::Command {
    let settings = command.get_arguments().filter(|setting| setting.is_global_set());
    let hidden: Vec<_> = settings.map(|setting| setting.clone().hide(true)).collect();
    command.mut_subcommands(|own| own.args(hidden.clone()))
}

async fn run(cli: Cli, matches: &ArgMatches) -> Result<ExitCode, Fault> {
    let config = cli.flags.resolve()?;
    logging::start(&config);
    match cli.command {
        Some(Command::Direct(command)) => {
            Ok(listwright_try::run_direct(command, settings::as_flags(&Cli::command(), matches)).await)
        }
        Some(Command::Skill(args)) => skill::run(args).map(|()| ExitCode::SUCCESS),
        Some(Command::Try(args)) => Ok(listwright_try::run(*args, settings::as_flags(&Cli::command(), matches)).await),
        Some(Command::Setup(args)) => {
            setup::run(args, &config, settings::as_variables(&Cli::command(), matches, &config))
        }
        Some(Command::Doctor) => Ok(doctor::run(config).await),
        Some(Command::Explain(args)) => explain::run(args, config).await.map(|()| ExitCode::SUCCESS),
        Some(Command::Memory(command)) => command.run(&config).map(|()| ExitCode::SUCCESS),
        Some(Command::Completions { shell }) => Ok(print_completions(shell)),
        None if cli.install_extension => {
            let settings = settings::as_variables(&Cli::command(), matches, &config);
            install_extension(&config, (!cli.no_native_host).then_some(&settings[..]))
        }
        None if cli.as_host => {
            host::serve(config).await;
            Ok(ExitCode::SUCCESS)
        }
        None if cli.install_browser => browser::install(&config, cli.force).await,
        None if cli.check_browser => Ok(browser::check(&config).await),
        None => {
            if std::io::stdin().is_terminal() {
                eprintln!("Waiting for an MCP client on stdin. For the commands, run `listwright --help`.");
            }
            mcp::serve(App::start(config)).await;
            Ok(ExitCode::SUCCESS)
        }
    }
}

fn print_completions(shell: clap_complete::Shell) -> ExitCode {
    // The generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "listwright", &mut script);
    std::io::stdout().write_all(&script).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn install_extension(config: &Config, host_settings: Option<&[(String, String)]>) -> Result<ExitCode, Fault> {
    let folder = extension_folder::install(config)?;
    if let Some(Err(fault)) = host_settings.map(|settings| registration::register(&config.home, settings)) {
        eprintln!("listwright: {fault} Until then the side panel gets whole lists only while an agent is connected.");
    }
    println!("The extension is written. To load it into Chrome:");
    println!("  1. Open chrome://extensions.");
    println!("  2. Turn on Developer mode.");
    println!("  3. Press Load unpacked. {}", extension_folder::HOW_TO_CHOOSE);
    println!("{}", folder.display());
    Ok(ExitCode::SUCCESS)
}

#[test]
fn the_command_line_is_consistent() {
    with_short_help(Cli::command()).debug_assert();
}
