//! Results on their way out: into files, replies and SQL tables.

mod append;
mod delimited;
mod destination;
mod json;
mod markdown;
mod order;
mod query;
mod sqlite;
mod table;
mod typing;
mod window;
mod xlsx;
mod xlsx_links;

use listwright_protocol::{Code, Fault};
use serde::{Deserialize, Serialize};

pub use destination::{Destination, IfTaken, Places, is_usable_name};
pub use order::{Order, Own};
pub use query::{Answer, query};
pub use table::{Rows, Shape, Table};
pub use window::{Window, clip, narrow};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Csv,
    Tsv,
    Json,
    Jsonl,
    Xlsx,
    Md,
    Sqlite,
}

impl Format {
    pub fn ending(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Tsv => "tsv",
            Self::Json => "json",
            Self::Jsonl => "jsonl",
            Self::Xlsx => "xlsx",
            Self::Md => "md",
            Self::Sqlite => "sqlite",
        }
    }

    fn of_ending(ending: &str) -> Option<Self> {
        match ending.to_lowercase().as_str() {
            "ndjson" => Some(Self::Jsonl),
            "markdown" => Some(Self::Md),
            "db" | "sqlite3" => Some(Self::Sqlite),
            ending => serde_json::from_value(ending.into()).ok(),
        }
    }

    fn check_appendable(self) -> Result<(), Fault> {
        if matches!(self, Self::Csv | Self::Tsv | Self::Jsonl | Self::Sqlite) {
            return Ok(());
        }
        Err(Code::BadArgument
            .because(format!("Rows cannot be appended to {}. Use csv, tsv, jsonl or sqlite.", self.ending())))
    }
}

/// The error for a file that could not be written.
pub fn unwritable(error: impl std::fmt::Display) -> Fault {
    Code::Storage.because(format!(
        "The file could not be written: {error}. No file was changed and the result is intact. Free some disk space, \
         close the file in other programs, or choose another path."
    ))
}

#[cfg(test)]
mod tests;
