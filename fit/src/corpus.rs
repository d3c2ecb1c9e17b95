//! Folders of labelled snapshots.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use listwright_study::Page;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub struct Labelled {
    /// The name of its folder.
    pub folder: String,
    pub id: String,
    /// Pages of one site are never on both sides of a validation.
    pub site: String,
    pub label: Value,
    pub page: Page,
}

impl Labelled {
    /// One part of the label, if it is there.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        T::deserialize(self.label.get(key)?).ok()
    }
}

/// A path from the project's root.
pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

pub fn load(folders: &[String]) -> Result<Vec<Labelled>, String> {
    let mut pages = Vec::new();
    for folder in folders {
        let entries = fs::read_dir(folder).map_err(|error| format!("Cannot read the folder {folder}: {error}"))?;
        let mut labels: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        labels.retain(|path| path.extension().is_some_and(|ending| ending == "json") || count_in(path).is_some());
        labels.sort();
        if labels.is_empty() {
            return Err(format!("{folder} has no labels. Each page needs an ID.json beside its ID.snap."));
        }
        for path in labels {
            pages.push(read(&path).map_err(|error| format!("Cannot read {} or its .snap: {error}", path.display()))?);
        }
    }
    Ok(pages)
}

/// A snapshot named as `shop.24.snap` needs no other label: it has 24 rows.
fn count_in(path: &Path) -> Option<usize> {
    path.file_name()?.to_str()?.strip_suffix(".snap")?.rsplit_once('.')?.1.parse().ok()
}

fn read(path: &Path) -> Result<Labelled, Box<dyn Error>> {
    let label: Value = match count_in(path) {
        Some(count) => json!({ "list": if count == 0 { "none" } else { "rows" }, "count": count, "required": true }),
        None => serde_json::from_slice(&fs::read(path)?)?,
    };
    let name = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Labelled {
        folder: fs::canonicalize(path)?.parent().map(name).unwrap_or_default(),
        id: name(path),
        site: label["site"].as_str().map_or_else(|| name(path), str::to_owned),
        page: Page::load(&fs::read(path.with_extension("snap"))?)?,
        label,
    })
}
