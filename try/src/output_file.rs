//! The file that `-o` names.

use std::path::{Path, PathBuf};

pub const FORMATS: [&str; 7] = ["csv", "tsv", "json", "jsonl", "md", "xlsx", "sqlite"];

#[derive(Clone)]
pub struct OutputFile {
    pub path: PathBuf,
    pub format: String,
}

impl OutputFile {
    /// Refuses now what would otherwise fail only after a long run.
    pub fn parse(text: &str) -> Result<Self, String> {
        let path = std::path::absolute(Path::new(text)).map_err(|error| error.to_string())?;
        let format = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let format = if ["db", "sqlite3"].contains(&format.as_str()) { "sqlite".into() } else { format };
        if path.is_dir() {
            return Err("it is a folder; add a file's name, such as rows.csv".into());
        }
        let (Some(folder), true) = (path.parent(), FORMATS.contains(&format.as_str())) else {
            return Err(format!("its extension sets the format, and must be one of .{}", FORMATS.join(", .")));
        };
        if !folder.is_dir() {
            return Err(format!("there is no folder {}; create it first", folder.display()));
        }
        if path.to_str().is_none() {
            return Err("its folder's name is not UTF-8; choose another folder".into());
        }
        Ok(Self { path, format })
    }
}
