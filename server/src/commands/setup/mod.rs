//! `setup <client>`: adds the server to a client's MCP config, and keeps all else in that file.

pub mod api_key;
mod clients;
mod config_file;
mod entry;
mod json;
mod toml;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use listwright_protocol::{Code, Fault};

use crate::config::Config;
use crate::extension_folder;
use crate::private_files::{self, cannot_write};
pub use clients::Client;
pub use config_file::ConfigFile;
use entry::Entry;

#[derive(clap::Args)]
pub struct Args {
    #[arg(ignore_case = true)]
    client: Client,
    /// Start the server through npx, from a package that you have installed
    #[arg(long)]
    npx: bool,
    /// Only show the entry, and change nothing
    #[arg(long)]
    print: bool,
    /// The config to change, such as a project's [default: the client's own, for this user]
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
}

/// `settings` are the variables in force, which a client that starts from the desktop would not have.
pub fn run(args: Args, config: &Config, settings: Vec<(String, String)>) -> Result<ExitCode, Fault> {
    let (client, copy) = (args.client, binary_copy(&config.home));
    let entry = if args.npx { Entry::through_npx(settings) } else { Entry::of_program(&copy, settings) };
    let no_home = || Code::BadArgument.because("There is no home folder. Name the config with --file.");
    let path = args.file.or_else(|| client.config_path()).ok_or_else(no_home)?;
    let untouched = |why: String| {
        let fix = "Fix it, or add by hand what --print shows";
        Code::Storage.because(format!(
            "{} was not changed: {}. {fix}.",
            path.display(),
            why.trim_end_matches(['.', '\n'])
        ))
    };
    if args.print {
        eprintln!("For {}:", path.display());
        let text = client.add(&entry, "").map_err(untouched)?;
        println!("{}", text.trim_end());
        api_key::advice(client, &text).inspect(|advice| eprintln!("{advice}"));
        if !args.npx && !copy.exists() {
            eprintln!(
                "That copy of listwright is made by setup without --print. Until then, name this program's path."
            );
        }
        return Ok(ExitCode::SUCCESS);
    }

    let file = ConfigFile::read(&path).map_err(untouched)?;
    let text = client.add(&entry, file.text()).map_err(untouched)?;
    if !args.npx && copy_binary(&copy).map_err(|cause| cannot_write(&copy, cause))? {
        println!("Copied this program to {}", copy.display());
    }
    if text == file.text() {
        println!("{} already has listwright in {}", client.name(), path.display());
    } else {
        let backup = file.replace(&text).map_err(|cause| untouched(cause.to_string()))?;
        println!("Added listwright to {}", path.display());
        if let Some(backup) = backup {
            println!("The previous file is saved as {}", backup.display());
        }
        println!("Restart {} to use it.", client.name());
    }
    if let Some(advice) = api_key::advice(client, &text) {
        println!("{advice}");
    } else if config.summary.is_some() && matches!(client, Client::ClaudeCode) {
        println!("For outlines by a model, start Claude Code from a shell in which ANTHROPIC_API_KEY is set.");
    }
    if !extension_folder::path(&config.home).exists() {
        println!("To read pages in your own signed-in Chrome, also run `listwright --install-extension`.");
    }
    Ok(ExitCode::SUCCESS)
}

/// What clients run. The program itself may lie in npx's cache or a build folder, which get cleared.
pub fn binary_copy(home: &Path) -> PathBuf {
    home.join("bin").join(format!("listwright{}", std::env::consts::EXE_SUFFIX))
}

/// Whether it had to be copied.
pub fn copy_binary(copy: &Path) -> io::Result<bool> {
    let own = std::env::current_exe()?;
    let program = fs::read(&own)?;
    if fs::read(copy).is_ok_and(|present| present == program) {
        return Ok(false);
    }
    let folder = copy.parent().ok_or(io::ErrorKind::InvalidInput)?;
    private_files::create_folder(folder)?;
    let mut fresh = tempfile::NamedTempFile::new_in(folder)?;
    fresh.write_all(&program)?;
    fresh.as_file().set_permissions(own.metadata()?.permissions())?;
    // Windows does not replace a program that is running, but lets it be renamed.
    if cfg!(windows) && copy.exists() {
        fs::rename(copy, copy.with_extension("old"))?;
    }
    fresh.persist(copy)?;
    Ok(true)
}
