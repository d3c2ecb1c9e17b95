//! `skill`: instructions for agents that use a shell in place of MCP.

use std::io::Write;

use listwright_protocol::{Code, Fault};

use super::setup::{Client, ConfigFile};

const SKILL: &str = include_str!("skill.md");

#[derive(clap::Args)]
pub struct Args {
    /// Write it where this client looks for your skills
    #[arg(long, value_name = "CLIENT", ignore_case = true)]
    install: Option<Client>,
}

pub fn run(args: Args) -> Result<(), Fault> {
    let Some(client) = args.install else {
        // A reader such as `head` may have gone, which is no failure.
        std::io::stdout().write_all(SKILL.as_bytes()).ok();
        return Ok(());
    };
    let path = client.skills_folder().map(|folder| folder.join("listwright/SKILL.md")).ok_or_else(|| {
        let name = client.name();
        Code::BadArgument
            .because(format!("{name} has no folder of skills. Use `listwright setup` to give it the tools."))
    })?;
    let untouched = |why: String| Code::Storage.because(format!("{} was not changed: {why}.", path.display()));
    let file = ConfigFile::read(&path).map_err(untouched)?;
    if file.text() != SKILL
        && let Some(backup) = file.replace(SKILL).map_err(|cause| untouched(cause.to_string()))?
    {
        println!("The previous file is saved as {}", backup.display());
    }
    println!("{} has the skill in {}", client.name(), path.display());
    Ok(())
}
