//! The file that `-o` names. The server writes only inside its output folder, so that folder is set to the file's.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

const FORMATS: [&str; 6] = ["csv", "tsv", "json", "jsonl", "md", "xlsx"];
const OUTPUT_DIR_FLAG: &str = "--output-dir=";

#[derive(Clone)]
pub struct OutputFile {
    folder: PathBuf,
    pub name: String,
    pub format: String,
}

impl OutputFile {
    /// Refuses now what would otherwise fail only after a long run.
    pub fn parse(text: &str) -> Result<Self, String> {
        let path = std::path::absolute(Path::new(text)).map_err(|error| error.to_string())?;
        let format = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if path.is_dir() {
            return Err("it is a folder; add a file's name, such as rows.csv".into());
        }
        let (Some(folder), Some(name), true) = (path.parent(), path.file_name(), FORMATS.contains(&format.as_str()))
        else {
            return Err(format!("its ending sets the format, and must be one of .{}", FORMATS.join(", .")));
        };
        if !folder.is_dir() {
            return Err(format!("there is no folder {}; create it first", folder.display()));
        }
        Ok(Self { folder: folder.to_owned(), name: name.to_string_lossy().into_owned(), format })
    }

    pub fn set_as_output_folder(&self, server_flags: &mut Vec<OsString>) {
        server_flags.retain(|flag| !flag.as_encoded_bytes().starts_with(OUTPUT_DIR_FLAG.as_bytes()));
        let mut flag = OsString::from(OUTPUT_DIR_FLAG);
        flag.push(&self.folder);
        server_flags.push(flag);
    }
}
