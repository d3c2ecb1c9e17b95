//! Tells which of a harvest's sources the person gave.

use std::io::{self, Read};
use std::path::Path;

use serde_json::{Value, json};

use crate::failure::Failure;
use crate::table::printable;
use crate::url_file;

const LARGEST_FILE: u64 = 32 << 20;
const MOST_SKIPPED_SHOWN: usize = 5;

/// The arguments of `page_harvest` that say what to read.
pub fn arguments(sources: &[String], column: Option<&str>) -> Result<Value, Failure> {
    if let [only] = sources
        && only.chars().all(|character| character.is_ascii_alphanumeric() || "-_".contains(character))
        && !is_file(only)
    {
        return Ok(only.parse::<u64>().map_or_else(|_| json!({ "resultId": only }), |id| json!({ "tabId": id })));
    }
    let mut urls = Vec::new();
    for source in sources {
        if is_file(source) {
            urls.extend(read(source, column).map_err(|why| Failure::usage(format!("{source}: {why}")))?);
        } else if url_file::is_url(source) {
            urls.push(source.clone());
        } else {
            return Err(Failure::usage(format!(
                "\"{source}\" is neither a file that exists nor a URL. Check its spelling."
            )));
        }
    }
    Ok(json!({ "urls": urls }))
}

/// A pipe, as from `<(…)`, counts too.
fn is_file(source: &str) -> bool {
    source == "-" || Path::new(source).metadata().is_ok_and(|found| !found.is_dir())
}

/// `-` is stdin.
pub fn read_bytes(name: &str) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let reader: Box<dyn Read> = if name == "-" { Box::new(io::stdin()) } else { Box::new(std::fs::File::open(name)?) };
    let mut bytes = Vec::new();
    if reader.take(LARGEST_FILE + 1).read_to_end(&mut bytes)? as u64 > LARGEST_FILE {
        return Err("it is larger than 32 MiB. Split it into several files.".into());
    }
    Ok(bytes)
}

/// The URLs in a file. What was left out or unclear is told on stderr.
pub fn read(name: &str, column: Option<&str>) -> Result<Vec<String>, Box<dyn std::error::Error>> {
    let found = url_file::parse(&read_bytes(name)?, name, column)?;
    if !found.skipped.is_empty() {
        let shown: Vec<_> = found.skipped.iter().take(MOST_SKIPPED_SHOWN).map(|row| format!("\"{row:.60}\"")).collect();
        eprintln!(
            "{name}: left out {} with no URL: {}",
            crate::report::count(found.skipped.len() as u64, "row"),
            printable(&shown.join(", "))
        );
    }
    for note in found.unclear.iter().take(MOST_SKIPPED_SHOWN) {
        eprintln!("{name}: {}", printable(note));
    }
    if !found.unclear.is_empty() {
        let rows = crate::report::count(found.unclear.len() as u64, "row");
        eprintln!(
            "{name}: {rows} could be read in two ways. Write a space in a URL as %20, and a quote in a cell as \"\"."
        );
    }
    Ok(found.urls)
}
