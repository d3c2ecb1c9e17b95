//! The command line of `extract`, `harvest`, `run`, `results` and `jobs`.

use clap::{Args, Subcommand, ValueEnum};
use serde::Serialize;

use crate::args::{Browser, ExtractOptions, HarvestArgs, Target};
use crate::output_file::{FORMATS, OutputFile};

macro_rules! examples {
    ($($line:literal),+) => {
        concat!(
            "Examples:\n", $("  listwright ", $line, "\n",)+
            "\nExit codes: 0 complete or at a limit that you set, 3 incomplete or a field not found, 1 failed, 2 wrong usage."
        )
    };
}

#[derive(Subcommand)]
pub enum Command {
    /// Extract every page of a list into a file or a pipe
    #[command(after_help = examples!(
        "extract shop.example/all -o all.xlsx",
        "extract shop.example/all --fields name,price:money --format jsonl | jq .price",
        "extract 'shop.example/search?q={}' --each terms.txt --details -o found.csv",
        "extract billing.example/invoices --files '{Client} {Number}' --save invoices"
    ))]
    Extract(Box<Extract>),
    /// Extract detail pages: one for each row, link or URL
    #[command(after_help = examples!(
        "harvest r12 -o details.csv",
        "harvest urls.csv --record title=h1 --record photo=img@src --format jsonl"
    ))]
    Harvest {
        #[command(flatten)]
        harvest: Box<HarvestArgs>,
        #[command(flatten)]
        output: Output,
    },
    /// Run a saved job
    #[command(after_help = examples!("run invoices -o invoices.xlsx", "run jobs/news.json --new --append -o news.csv"))]
    Run {
        /// A job's name, from `listwright jobs`, or its file
        #[arg(value_name = "NAME|FILE")]
        job: String,
        /// Keep only the rows that are new since its last run
        #[arg(long)]
        new: bool,
        #[command(flatten)]
        output: Output,
    },
    /// List, show, export, query, resume or delete stored results
    #[command(after_help = examples!(
        "results",
        "results export r12 -o rows.xlsx",
        "results export r13 --only added --append -o all.csv",
        "results query r12 'select seller, count(*) from rows group by 1'"
    ))]
    Results {
        #[command(subcommand)]
        action: Option<Action>,
        #[command(flatten)]
        reply: Reply,
    },
    /// List the saved jobs
    Jobs {
        #[command(flatten)]
        reply: Reply,
    },
}

#[derive(Subcommand)]
pub enum Action {
    /// List the results, newest first (the default)
    List {
        /// How many to list
        #[arg(long, value_name = "N", default_value = "20")]
        limit: u64,
    },
    /// Show whether a result is complete, and its first rows
    Show { result_id: String },
    /// List the pages or inputs that failed, with the reason for each
    Failed { result_id: String },
    /// Write a result's rows to a file or to stdout
    Export {
        result_id: String,
        /// Write the output of this SELECT from the table `rows`
        #[arg(long)]
        sql: Option<String>,
        #[command(flatten)]
        choice: Choice,
        #[command(flatten)]
        sink: Sink,
    },
    /// Run one SELECT. The result is the table `rows`, and any result is a table under its id
    Query {
        /// The result's id, which may be left out, and the statement
        #[arg(required = true, num_args = 1..=2, value_names = ["RESULT_ID", "SQL"])]
        words: Vec<String>,
        #[command(flatten)]
        sink: Sink,
    },
    /// Finish an incomplete run, and its output file
    Resume {
        result_id: String,
        #[command(flatten)]
        sink: Sink,
    },
    /// Read a result again, and count the rows that were added, removed or changed
    Rerun {
        result_id: String,
        #[command(flatten)]
        sink: Sink,
    },
    /// Save how a result was read as a job, for `listwright run`
    Save { result_id: String, name: String },
    /// Delete results
    Delete {
        #[arg(required = true, value_name = "RESULT_ID")]
        result_ids: Vec<String>,
    },
}

#[derive(Args)]
pub struct Extract {
    /// A URL, in which {} stands for each input, or a tab's number from `try tabs`
    #[arg(value_name = "URL|TAB", required_unless_present_any = ["each", "result_id"])]
    pub target: Option<Target>,
    /// The browser that opens the URL
    #[arg(long = "in", id = "in", value_name = "BROWSER")]
    pub browser: Option<Browser>,
    #[command(flatten)]
    pub options: ExtractOptions,
    #[command(flatten)]
    pub job: Job,
    #[command(flatten)]
    pub output: Output,
}

/// What is serialized goes to `list_extract` as it is.
#[derive(Args, Serialize)]
#[serde(rename_all = "camelCase")]
#[command(next_help_heading = "Job", about = None, long_about = None)]
pub struct Job {
    /// Read one list for each line of this file (- for stdin). A line replaces {}; with no {}, it is a URL
    #[arg(long, value_name = "FILE", group = "inputs")]
    #[serde(skip)]
    pub each: Option<String>,
    /// Read one list for each row of this result, and keep its columns
    #[arg(long, value_name = "ID", group = "inputs")]
    pub result_id: Option<String>,
    /// The column of that file or result which holds the inputs
    #[arg(long, value_name = "NAME", requires = "inputs")]
    #[serde(skip)]
    pub column: Option<String>,
    /// Steps that search or filter first, as JSON or a file of it: [{"do":"fill","target":"Search","value":"{}"}]
    #[arg(long, value_name = "JSON|FILE")]
    #[serde(skip)]
    pub steps: Option<String>,
    /// Add the fields of each row's detail page or dialog
    #[arg(long)]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub details: bool,
    /// Add the further fields of the JSON record behind each row
    #[arg(long)]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub data: bool,
    /// Save each row's file in the output folder, named by its columns: '{Client} {Number}'
    #[arg(long, value_name = "PATTERN")]
    pub files: Option<String>,
    /// The column or link with the file, where a row has several
    #[arg(long, value_name = "NAME", requires = "files")]
    pub files_from: Option<String>,
    /// Keep only the rows that are new since a result, a job's last run or a date
    #[arg(long, value_name = "ID|JOB|DATE")]
    pub since: Option<String>,
    /// Get past a site's cap on results, by reading the list in parts through its filters
    #[arg(long)]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub split: bool,
    /// Wait this long for you at a login or a CAPTCHA
    #[arg(long, value_name = "SECONDS")]
    pub wait_for_person: Option<u32>,
    /// Save it as a job, for `listwright run`
    #[arg(long, value_name = "NAME")]
    #[serde(skip)]
    pub save: Option<String>,
}

#[derive(Args, Serialize)]
pub struct Choice {
    /// Only these columns, in this order
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    columns: Vec<String>,
    /// Of a rerun, only these rows
    #[arg(long, value_name = "ROWS")]
    only: Option<Only>,
    /// Add each row's source URL
    #[arg(long)]
    source: bool,
}

#[derive(Clone, Copy, ValueEnum, Serialize)]
#[serde(rename_all = "snake_case")]
enum Only {
    Added,
    Changed,
    Removed,
}

#[derive(Args)]
pub struct Output {
    #[command(flatten)]
    pub sink: Sink,
    #[command(flatten)]
    pub reply: Reply,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Output")]
pub struct Sink {
    /// Write the rows to this file, replacing it. Its extension sets the format [default: stdout, if that is not a terminal]
    #[arg(short = 'o', long = "out", value_name = "FILE", value_parser = OutputFile::parse)]
    pub file: Option<OutputFile>,
    /// Add the rows to the file, matching columns by name: .csv, .tsv, .jsonl or .sqlite
    #[arg(long, requires = "file")]
    pub append: bool,
    /// The format on stdout [default: csv]
    #[arg(long, value_parser = FORMATS, ignore_case = true)]
    pub format: Option<String>,
    /// Write numbers and money as numbers, and dates as ISO 8601
    #[arg(long)]
    pub typed: bool,
}

#[derive(Args)]
pub struct Reply {
    /// Print the reply as one line of JSON, in place of the rows
    #[arg(long, global = true, help_heading = "Output")]
    pub json: bool,
}
