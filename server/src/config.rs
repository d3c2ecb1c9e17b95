use std::path::PathBuf;
use std::time::Duration;

use clap::builder::BoolishValueParser;
use clap::{ArgAction, Args, ValueEnum, value_parser};
use directories::UserDirs;
use listwright_protocol::link::PORT_COUNT;
use listwright_protocol::{Code, Fault};
use tracing::level_filters::LevelFilter;

use crate::export::Own;
use crate::extension_folder;

/// Below the ephemeral range of every platform.
const DEFAULT_PORT: u16 = 29_170;
const PATH_SEPARATOR: char = if cfg!(windows) { ';' } else { ':' };

/// The settings as the person gave them.
#[derive(Args, Clone)]
#[command(next_help_heading = "Settings")]
pub struct Flags {
    /// Folder for the extension, the pairing secret, the database, the browser and logs
    #[arg(long, global = true, env = "LISTWRIGHT_HOME", value_name = "DIR")]
    home: Option<PathBuf>,
    /// Where files are written [default: listwright in your downloads]
    #[arg(long, global = true, env = "LISTWRIGHT_OUTPUT_DIR", value_name = "DIR")]
    output_dir: Option<PathBuf>,
    /// First of the 16 loopback ports [default: the one in the extension folder, else 29170]
    #[arg(long, global = true, env = "LISTWRIGHT_PORT", value_parser = value_parser!(u16).range(1024..=i64::from(u16::MAX - PORT_COUNT)))]
    port: Option<u16>,
    /// The companion's executable
    #[arg(long, global = true, env = "LISTWRIGHT_BROWSER", value_name = "FILE")]
    browser: Option<PathBuf>,
    /// Where --install-browser downloads from
    #[arg(long, global = true, env = "LISTWRIGHT_BROWSER_MIRROR", value_name = "URL", hide_env_values = true)]
    browser_mirror: Option<String>,
    /// 0 turns the headless companion off
    #[arg(long, global = true, env = "LISTWRIGHT_COMPANION", value_name = "0|1", default_value = "1")]
    #[arg(action = ArgAction::Set, value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    companion: bool,
    /// Seconds without a call, after which the companion stops
    #[arg(long, global = true, env = "LISTWRIGHT_COMPANION_IDLE", value_name = "SECONDS", default_value = "600")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    companion_idle: u32,
    /// Folders that the upload step may read, separated as in PATH or by commas
    #[arg(long, global = true, env = "LISTWRIGHT_UPLOAD_DIRS", value_name = "DIRS")]
    upload_dirs: Option<String>,
    /// Hosts that may not be read, comma-separated, subdomains included
    #[arg(long, global = true, env = "LISTWRIGHT_BLOCK", value_name = "HOSTS")]
    block: Option<String>,
    /// The only hosts that may be read, comma-separated, subdomains included
    #[arg(long, global = true, env = "LISTWRIGHT_ALLOW", value_name = "HOSTS")]
    allow: Option<String>,
    /// 1 has Claude Haiku write outlines, which uploads masked page text
    #[arg(long, global = true, env = "LISTWRIGHT_SUMMARY", value_name = "0|1", default_value = "0")]
    #[arg(action = ArgAction::Set, value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    #[arg(num_args = 0..=1, default_missing_value = "1")]
    summary: bool,
    /// The model that writes outlines
    #[arg(
        long,
        global = true,
        env = "LISTWRIGHT_SUMMARY_MODEL",
        value_name = "MODEL",
        default_value = "claude-haiku-4-5"
    )]
    summary_model: String,
    /// The key for outlines; prefer the variable, since other users can see flags
    #[arg(long, global = true, env = "ANTHROPIC_API_KEY", value_name = "KEY", hide_env_values = true)]
    anthropic_api_key: Option<String>,
    /// Where the Messages API is
    #[arg(long, global = true, env = "ANTHROPIC_BASE_URL", value_name = "URL", hide_env_values = true)]
    #[arg(default_value = "https://api.anthropic.com")]
    anthropic_base_url: String,
    /// Which tools to offer: all, or only those that read lists
    #[arg(
        long,
        global = true,
        env = "LISTWRIGHT_TOOLS",
        value_name = "SET",
        default_value = "all",
        ignore_case = true
    )]
    tools: ToolSet,
    /// off, error, warn, info or debug
    #[arg(long, global = true, env = "LISTWRIGHT_LOG", value_name = "LEVEL", default_value = "warn")]
    log: LevelFilter,
    /// How a command hands its `-o` to the server that it starts. No tool call can name a file so freely.
    #[arg(long, hide = true)]
    own_file: Option<PathBuf>,
    #[arg(long, hide = true)]
    own_file_typed: bool,
    #[arg(long, hide = true)]
    own_file_append: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ToolSet {
    All,
    Lists,
}

/// The settings with their defaults filled in.
#[derive(Clone)]
pub struct Config {
    pub home: PathBuf,
    pub output_dir: PathBuf,
    pub port: u16,
    pub browser: Option<PathBuf>,
    pub browser_mirror: Option<String>,
    pub companion: bool,
    pub companion_idle: Duration,
    pub upload_dirs: Vec<PathBuf>,
    pub block: Vec<String>,
    pub allow: Vec<String>,
    /// Present only when outlines by a model are turned on.
    pub summary: Option<Summary>,
    pub tools: ToolSet,
    pub log: LevelFilter,
    /// The file that the person named on the command line.
    pub own_file: Option<(PathBuf, Own)>,
}

#[derive(Clone)]
pub struct Summary {
    pub model: String,
    pub api_key: Option<String>,
    pub base_url: String,
}

impl Flags {
    pub fn resolve(self) -> Result<Config, Fault> {
        let home = self.home.or_else(crate::default_home::path);
        let home =
            absolute(home.ok_or_else(|| Code::BadArgument.because("There is no home folder. Set LISTWRIGHT_HOME."))?);
        let downloads = || Some(UserDirs::new()?.download_dir()?.join("listwright"));
        let upload_dirs = self.upload_dirs.unwrap_or_default();
        Ok(Config {
            output_dir: absolute(self.output_dir.or_else(downloads).unwrap_or_else(|| home.join("output"))),
            port: self.port.or_else(|| Some(extension_folder::pairing(&home)?.port)).unwrap_or(DEFAULT_PORT),
            browser: self.browser,
            browser_mirror: self.browser_mirror,
            companion: self.companion,
            companion_idle: Duration::from_secs(self.companion_idle.into()),
            upload_dirs: entries(&upload_dirs, &[',', PATH_SEPARATOR]).map(|folder| absolute(folder.into())).collect(),
            block: hosts("LISTWRIGHT_BLOCK", self.block)?,
            allow: hosts("LISTWRIGHT_ALLOW", self.allow)?,
            summary: self.summary.then_some(Summary {
                model: self.summary_model,
                api_key: self.anthropic_api_key,
                base_url: self.anthropic_base_url,
            }),
            tools: self.tools,
            log: self.log,
            own_file: self.own_file.map(|file| {
                (file, Own { typed: self.own_file_typed, append: self.own_file_append, appended: Vec::new() })
            }),
            home,
        })
    }
}

/// MCP clients start no shell, so a `~` in their config arrives as it was typed.
fn absolute(path: PathBuf) -> PathBuf {
    let expanded = path.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest))).unwrap_or(path);
    std::path::absolute(&expanded).unwrap_or(expanded)
}

fn entries<'l>(list: &'l str, separators: &'l [char]) -> impl Iterator<Item = &'l str> {
    list.split(separators).map(str::trim).filter(|entry| !entry.is_empty())
}

/// A host that cannot be read is an error, since ignoring it would leave a site open.
fn hosts(variable: &str, list: Option<String>) -> Result<Vec<String>, Fault> {
    let host = |entry: &str| {
        let url = crate::urls::parse(entry.trim_start_matches(['*', '.'])).ok();
        url.and_then(|url| Some(url.host_str()?.trim_end_matches('.').to_owned())).ok_or_else(|| {
            Code::BadArgument
                .because(format!("\"{entry}\" in {variable} is not a host. Write hosts as in example.com,example.org."))
        })
    };
    entries(&list.unwrap_or_default(), &[',', ' ']).map(host).collect()
}

#[test]
fn hosts_are_taken_as_people_write_them() {
    let list = "Bank.example, *.mail.example https://www.bücher.example/a,localhost:8080,";
    let expected = ["bank.example", "mail.example", "www.xn--bcher-kva.example", "localhost"];
    assert_eq!(hosts("X", Some(list.into())).unwrap(), expected);
    assert!(hosts("X", Some("a<b".into())).is_err());
}
