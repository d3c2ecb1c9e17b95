//! The settings that the person gave, in the forms in which another process can be given them.

use std::ffi::{OsStr, OsString};

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};

use crate::config::Config;

/// As `--name=value`, for a child, which inherits the variables.
pub fn as_flags(command: &Command, matches: &ArgMatches) -> Vec<OsString> {
    let flag = |(setting, value): (&Arg, &OsStr)| {
        let mut flag = OsString::from(format!("--{}=", setting.get_long()?));
        flag.push(value);
        Some(flag)
    };
    given(command, matches, &[ValueSource::CommandLine]).filter_map(flag).collect()
}

/// As variables, for a client's config. That is no place for a key or a mirror's password, and its client starts the
/// server in another folder.
pub fn as_variables(command: &Command, matches: &ArgMatches, config: &Config) -> Vec<(String, String)> {
    let variable = |(setting, value): (&Arg, &OsStr)| {
        let name = setting.get_env()?.to_str().filter(|name| name.starts_with("LISTWRIGHT_"))?;
        let value: OsString = match name {
            "LISTWRIGHT_BROWSER_MIRROR" => return None,
            "LISTWRIGHT_HOME" => config.home.clone().into(),
            "LISTWRIGHT_OUTPUT_DIR" => config.output_dir.clone().into(),
            "LISTWRIGHT_UPLOAD_DIRS" => std::env::join_paths(&config.upload_dirs).ok()?,
            "LISTWRIGHT_BROWSER" => {
                listwright_companion::find(&config.home, Some(value.as_ref())).map_or(value.into(), Into::into)
            }
            _ => value.into(),
        };
        Some((name.to_owned(), value.to_string_lossy().into_owned()))
    };
    given(command, matches, &[ValueSource::CommandLine, ValueSource::EnvVariable]).filter_map(variable).collect()
}

fn given<'a>(
    command: &'a Command,
    matches: &'a ArgMatches,
    sources: &'a [ValueSource],
) -> impl Iterator<Item = (&'a Arg, &'a OsStr)> {
    command.get_arguments().filter(|setting| setting.get_env().is_some()).filter_map(|setting| {
        let id = setting.get_id().as_str();
        matches.value_source(id).filter(|source| sources.contains(source))?;
        Some((setting, matches.get_raw(id)?.next()?))
    })
}
