//! A file to write, checked before any work is done for it.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use listwright_protocol::{Code, Fault};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Destination, Format, IfTaken, Places, Rows, Shape, Table};
use super::{append, delimited, json, markdown, sqlite, unwritable, xlsx};
use crate::store::{NewRow, View};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Order {
    destination: Destination,
    pub(super) format: Format,
    named: bool,
    /// Present if the person named the file on the command line.
    #[serde(default)]
    own: Option<Own>,
}

/// How the person wants their own file written when its run ends, and again after each resume.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Own {
    pub typed: bool,
    pub append: bool,
    /// The fingerprints of the rows appended so far, while a resume could add more.
    pub appended: Vec<u64>,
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
            // Version 0.1 wrote any format to a name that ends in .db.
            (Some(format), Some(Some(named))) if format != named && named != Format::Sqlite => {
                let (path, format) = (path.display(), format.ending());
                return Err(Code::BadArgument
                    .because(format!("{path} is not a name for a {format} file. End it in .{format}.")));
            }
            (Some(format), _) | (None, Some(Some(format))) => format,
            (None, None) => Format::Csv,
            (None, Some(None)) => {
                let message = format!("End {} in .csv, .tsv, .json, .jsonl, .xlsx, .md or .sqlite.", path.display());
                return Err(Code::BadArgument.because(message));
            }
        };
        let path = if ending.is_none() { path.with_extension(format.ending()) } else { path };
        Ok(Self { destination: Destination::new(places, &path)?, format, named: !folder, own: None })
    }

    /// The person's own file may lie anywhere, also behind a link.
    pub fn of_own_file(path: &Path, own: Own) -> Result<Self, Fault> {
        let format = path.extension().and_then(|ending| Format::of_ending(&ending.to_string_lossy()));
        let (destination, format) = (Destination::anywhere(path)?, format.unwrap_or(Format::Csv));
        if own.append {
            format.check_appendable()?;
        }
        Ok(Self { destination, format, named: true, own: Some(own) })
    }

    /// Has the run's rows appended to the file, once each however often it is resumed.
    pub fn appending(self) -> Result<Self, Fault> {
        self.format.check_appendable()?;
        Ok(Self { own: Some(Own { append: true, ..Own::default() }), ..self })
    }

    /// The order for a resumed run: the new one, if any, which does not append again what the earlier one has.
    pub fn continuing(new: Option<Self>, earlier: Option<Self>) -> Option<Self> {
        let Some(mut new) = new else { return earlier };
        let earlier = earlier.filter(|earlier| earlier.destination == new.destination).and_then(|earlier| earlier.own);
        if let (Some(own), Some(earlier)) = (&mut new.own, earlier) {
            own.appended = earlier.appended;
        }
        Some(new)
    }

    /// Whether the caller chose the file's name.
    pub fn is_named(&self) -> bool {
        self.named
    }

    /// Writes the file of a run that has ended. It blocks.
    pub fn fulfil(&mut self, view: View, home: &Path) -> Result<Written, Fault> {
        let Some(own) = self.own.clone() else {
            return self.write(&Table::new(view, &Shape::default())?, IfTaken::Number, None);
        };
        let table = Table::new(view, &Shape { typed: own.typed, ..Shape::default() })?;
        if !own.append {
            return self.write(&table, IfTaken::Replace, None);
        }
        let (mut earlier, mut all) = (HashMap::<u64, u64>::new(), Vec::new());
        own.appended.iter().for_each(|&print| *earlier.entry(print).or_default() += 1);
        let table = table.keeping(|row| {
            let print = fingerprint(row);
            all.push(print);
            earlier.get_mut(&print).filter(|count| **count > 0).map(|count| *count -= 1).is_none()
        })?;
        let written = self.append(&table, None, home)?;
        self.own = Some(Own { appended: if table.view.record.complete() { Vec::new() } else { all }, ..own });
        Ok(written)
    }

    /// Streams the rows into the file. It blocks. `bom` says whether a CSV or TSV file starts with a
    /// byte order mark, where the default will not do.
    pub fn write(&self, rows: &dyn Rows, if_taken: IfTaken, bom: Option<bool>) -> Result<Written, Fault> {
        if self.format == Format::Sqlite && if_taken == IfTaken::Replace {
            sqlite::check_closed(self.destination.path()?)?;
        }
        let mut cut = None;
        let path = self.destination.write_draft(if_taken, |draft| match self.format {
            Format::Csv => delimited::write(rows, draft.as_file_mut(), b',', bom),
            Format::Tsv => delimited::write(rows, draft.as_file_mut(), b'\t', bom),
            Format::Json => json::write_array(rows, draft.as_file_mut()),
            Format::Jsonl => json::write_lines(rows, draft.as_file_mut()),
            Format::Md => markdown::write(rows, draft.as_file_mut()),
            Format::Xlsx => xlsx::write(rows, draft.as_file_mut()).map(|note| cut = note),
            Format::Sqlite => sqlite::write(rows, draft.path()),
        })?;
        Ok(Written { path, cut })
    }

    /// Adds all the rows to the file or none, and makes the file if it is missing. It blocks.
    pub fn append(&self, rows: &dyn Rows, bom: Option<bool>, home: &Path) -> Result<Written, Fault> {
        self.format.check_appendable()?;
        // Of two servers that copied the same file at once, one's rows would be lost.
        let turn = File::create(home.join("append.lock")).map_err(unwritable)?;
        turn.lock().map_err(unwritable)?;
        let path = self.destination.path()?.to_owned();
        match path.metadata() {
            Ok(file) if file.len() > 0 => {}
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => return Err(unwritable(error)),
            _ => return self.write(rows, IfTaken::Replace, bom),
        }
        if rows.len() > 0 && self.format == Format::Sqlite {
            sqlite::write(rows, &path)?;
        } else if rows.len() > 0 {
            self.destination.write(IfTaken::Replace, |file| {
                let old = &mut File::open(&path).map_err(unwritable)?;
                match self.format {
                    Format::Jsonl => append::json_lines(rows, old, file),
                    Format::Tsv => append::delimited(rows, old, file, b'\t', bom),
                    _ => append::delimited(rows, old, file, b',', bom),
                }
            })?;
        }
        Ok(Written { path, cut: None })
    }
}

/// The same in every build, and also after a later page has added columns.
fn fingerprint(row: &NewRow) -> u64 {
    let filled: Vec<_> = row.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()).collect();
    let digest = Sha256::digest(serde_json::json!(filled).to_string());
    digest.iter().take(8).fold(0, |print, &byte| print << 8 | u64::from(byte))
}
