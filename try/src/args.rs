//! The command line of `try`. Options that a tool takes as they are serialize to its arguments.

use std::convert::Infallible;
use std::str::FromStr;

use clap::{ArgAction, Subcommand, ValueEnum};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::commands::merged;
use crate::failure::Failure;
use crate::harvest_source;
use crate::output_file::OutputFile;

#[derive(clap::Args)]
#[command(after_help = "Exit codes: 0 complete, 3 incomplete, 1 failed, 2 wrong usage.")]
pub struct Args {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// Print the reply as one line of JSON, for scripts
    #[arg(long, global = true, help_heading = "Output")]
    pub(crate) json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Extract a small built-in shop in the companion, with no network and no set-up
    Demo {
        #[command(flatten)]
        output: Output,
    },
    /// List the open tabs
    Tabs,
    /// Show the lists on a page, and its pager
    Study {
        #[command(flatten)]
        page: Page,
        /// Show every list in full, menus too
        #[arg(long)]
        all: bool,
    },
    /// Extract every page of a list
    Extract {
        #[command(flatten)]
        page: Page,
        #[command(flatten)]
        options: ExtractOptions,
        #[command(flatten)]
        output: Output,
    },
    /// Extract detail pages: one for each row, link or URL
    Harvest {
        #[command(flatten)]
        harvest: HarvestArgs,
        #[command(flatten)]
        output: Output,
    },
    /// Read a stored result again, and count the rows that were added, removed or changed
    Rerun {
        result_id: String,
        #[command(flatten)]
        output: Output,
    },
    /// Finish a run that was stopped or interrupted
    Resume {
        result_id: String,
        #[command(flatten)]
        output: Output,
    },
    /// Call any tool, and print its reply
    Call {
        tool: String,
        /// The arguments, as a JSON object (- for stdin)
        #[arg(default_value = "{}", value_name = "JSON")]
        arguments: String,
    },
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Write the rows to this file, replacing it: .csv, .tsv, .json, .jsonl, .md, .xlsx or .sqlite
    #[arg(short = 'o', long = "out", value_name = "FILE", value_parser = OutputFile::parse)]
    pub file: Option<OutputFile>,
    /// Write numbers and money as numbers, and dates as ISO 8601
    #[arg(long, requires = "file")]
    pub typed: bool,
}

#[derive(clap::Args, Serialize)]
pub struct Page {
    /// A tab's number, from `try tabs`, or a URL
    #[arg(value_name = "TAB|URL")]
    #[serde(flatten)]
    pub target: Target,
    /// The browser that opens the URL
    #[arg(long = "in", id = "in", value_name = "BROWSER")]
    pub browser: Option<Browser>,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Target {
    TabId(u64),
    Url(String),
}

impl FromStr for Target {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.trim().parse().map_or_else(|_| Self::Url(text.into()), Self::TabId))
    }
}

#[derive(Clone, Copy, ValueEnum, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Browser {
    User,
    Companion,
}

#[derive(clap::Args, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ExtractOptions {
    /// The list's container or rows, as `try study` gives it [default: the main list]
    #[arg(long, value_name = "CSS")]
    selector: Option<String>,
    /// The control that leads to the next page
    #[arg(long, value_name = "CSS")]
    next: Option<String>,
    /// Maximum pages to read [default: 100]
    #[arg(long, value_name = "N")]
    pages: Option<u32>,
    /// Maximum rows to read [default: 10000]
    #[arg(long, value_name = "N")]
    max_rows: Option<u32>,
    /// Do not scroll or press "load more"
    #[arg(long = "no-grow", action = ArgAction::SetFalse)]
    grow: bool,
    /// Open collapsed rows
    #[arg(long)]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    expand: bool,
    #[command(flatten)]
    #[serde(flatten)]
    reading: Reading,
}

#[derive(clap::Args)]
pub struct HarvestArgs {
    /// A result's id, a tab's number, URLs, or a text, CSV or TSV file of them (- for stdin)
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<String>,
    /// The file's column of URLs, by its heading or its number from 1
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// Read many rows from each page: the CSS or JSONPath of a row
    #[arg(long, value_name = "SOURCE")]
    rows: Option<String>,
    /// A column and its source within such a row; may be repeated
    #[arg(long, value_name = "NAME=SOURCE", value_parser = named_source, requires = "rows")]
    row_field: Vec<(String, String)>,
    #[command(flatten)]
    options: HarvestOptions,
}

impl HarvestArgs {
    pub fn arguments(&self) -> Result<Value, Failure> {
        let mut arguments =
            merged(harvest_source::arguments(&self.sources, self.column.as_deref())?, json!(self.options));
        if let Some(at) = &self.rows {
            arguments["rows"] = json!({ "at": at, "fields": self.row_field.iter().cloned().collect::<Value>() });
        }
        Ok(arguments)
    }
}

#[derive(clap::Args, Serialize)]
struct HarvestOptions {
    /// A column and its source: CSS, css@attr, css@html, :self, :emails, :images or a JSONPath; may be repeated
    #[arg(long, value_name = "NAME=SOURCE", value_parser = named_source)]
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_object")]
    record: Vec<(String, String)>,
    /// The links to follow: CSS for a tab, or a result's column
    #[arg(long, value_name = "CSS")]
    links: Option<String>,
    /// How many pages to read at once [default: 5]
    #[arg(long, value_name = "N")]
    lanes: Option<u32>,
    /// Maximum pages to read
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    /// The browser that opens the pages
    #[arg(long = "in", id = "in", value_name = "BROWSER")]
    browser: Option<Browser>,
    #[command(flatten)]
    #[serde(flatten)]
    reading: Reading,
}

#[derive(clap::Args, Serialize)]
struct Reading {
    /// The columns wanted, each with a type if you like: name,price:money
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = field)]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fields: Vec<Value>,
    /// Maximum pages per second from one site; 0 for no limit [default: 4]
    #[arg(long, value_name = "N")]
    pace: Option<f64>,
}

fn field(text: &str) -> Result<Value, Infallible> {
    Ok(match text.rsplit_once(':') {
        Some((name, kind)) => json!({ "name": name.trim(), "type": kind.trim() }),
        None => json!({ "name": text.trim() }),
    })
}

fn named_source(text: &str) -> Result<(String, String), &'static str> {
    let (name, source) = text.split_once('=').ok_or("write it as NAME=SOURCE, such as price=.price")?;
    Ok((name.trim().into(), source.trim().into()))
}

fn as_object<S: Serializer>(pairs: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, source)| (name, source)))
}
