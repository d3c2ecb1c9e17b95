//! Results on their way out: into files, replies and SQL tables.

mod delimited;
mod destination;
mod json;
mod markdown;
mod query;
mod table;
mod typing;
mod window;
mod xlsx;

use std::path::{Path, PathBuf};

use listwright_protocol::{Code, Fault};
use serde::{Deserialize, Serialize};

pub use destination::{Destination, IfTaken, Places};
pub use query::query;
pub use table::{Shape, Table};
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
        }
    }

    fn of_ending(ending: &str) -> Option<Self> {
        match ending.to_lowercase().as_str() {
            "ndjson" => Some(Self::Jsonl),
            "markdown" => Some(Self::Md),
            ending => serde_json::from_value(ending.into()).ok(),
        }
    }
}

/// A file to write, checked before any work is done for it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Order {
    destination: Destination,
    format: Format,
    named: bool,
}

pub struct Written {
    pub path: PathBuf,
    /// What the format could not hold.
    pub cut: Option<String>,
}

impl Order {
    /// With no `format` the ending of `path` decides, and with neither it is CSV. If `path` is a folder,
    /// the file is called `stem`.
    pub fn new(places: &Places, path: &str, format: Option<Format>, stem: &str) -> Result<Self, Fault> {
        let folder = path.is_empty() || path.ends_with(std::path::is_separator) || places.output.join(path).is_dir();
        let path = if folder { Path::new(path).join(stem) } else { PathBuf::from(path) };
        let ending = path.extension().map(|ending| ending.to_string_lossy());
        let format = match (format, ending.as_deref().map(Format::of_ending)) {
            (Some(format), Some(Some(named))) if format != named => {
                let (path, format) = (path.display(), format.ending());
                return Err(Code::BadArgument
                    .because(format!("{path} is not a name for a {format} file. End it in .{format}.")));
            }
            (Some(format), _) | (None, Some(Some(format))) => format,
            (None, None) => Format::Csv,
            (None, Some(None)) => {
                let message = format!("End {} in .csv, .tsv, .json, .jsonl, .xlsx or .md.", path.display());
                return Err(Code::BadArgument.because(message));
            }
        };
        let path = if ending.is_none() { path.with_extension(format.ending()) } else { path };
        Ok(Self { destination: Destination::new(places, &path)?, format, named: !folder })
    }

    /// Whether the caller chose the file's name.
    pub fn is_named(&self) -> bool {
        self.named
    }

    /// Streams the table into the file. It blocks. `bom` says whether a CSV or TSV file starts with a
    /// byte order mark, where the default will not do.
    pub fn write(&self, table: &Table, if_taken: IfTaken, bom: Option<bool>) -> Result<Written, Fault> {
        let mut cut = None;
        let path = self.destination.write(if_taken, |file| match self.format {
            Format::Csv => delimited::write(table, file, b',', bom),
            Format::Tsv => delimited::write(table, file, b'\t', bom),
            Format::Json => json::write_array(table, file),
            Format::Jsonl => json::write_lines(table, file),
            Format::Md => markdown::write(table, file),
            Format::Xlsx => xlsx::write(table, file).map(|note| cut = note),
        })?;
        Ok(Written { path, cut })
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
