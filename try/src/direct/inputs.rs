//! The arguments of `list_extract` that come from files: `--steps` and `--each`.

use serde_json::{Value, json};

use super::args::Job;
use crate::failure::Failure;
use crate::harvest_source::{self, read_bytes};
use crate::url_file;

pub fn add(mut arguments: Value, job: &Job) -> Result<Value, Failure> {
    if let Some(steps) = &job.steps {
        let is_inline = steps.trim_start().starts_with(['[', '{']);
        let text = if is_inline { steps.clone() } else { read_text(steps)? };
        let steps: Value = serde_json::from_str(&text)
            .map_err(|error| Failure::usage(format!("--steps is not JSON: {error}. Give a list of steps.")))?;
        arguments["steps"] = if steps.is_array() { steps } else { json!([steps]) };
    }
    let Some(name) = &job.each else {
        arguments["column"] = json!(job.column);
        return Ok(arguments);
    };
    let in_file = |why: String| Failure::usage(format!("{name}: {why}"));
    arguments["each"] = if arguments["url"].is_null() && arguments["tabId"].is_null() {
        harvest_source::read(name, job.column.as_deref()).map_err(|why| in_file(why.to_string()))?.into()
    } else {
        values(&read_text(name)?, name, job.column.as_deref()).map_err(in_file)?.into()
    };
    Ok(arguments)
}

fn read_text(name: &str) -> Result<String, Failure> {
    let text = read_bytes(name).and_then(|bytes| Ok(url_file::decode(&bytes)?));
    text.map_err(|why| Failure::usage(format!("{name}: {why}")))
}

/// One value for each line or, with `column`, the cells under that heading.
fn values(text: &str, name: &str, column: Option<&str>) -> Result<Vec<String>, String> {
    let is_table = [".csv", ".tsv"].iter().any(|ending| name.to_lowercase().ends_with(ending));
    let cells = match column {
        Some(column) => cells_under(text, column)?,
        // Nothing tells a heading from a search term.
        None if is_table => {
            let first = text.lines().next().unwrap_or_default();
            return Err(format!(
                "name the heading of its inputs with --column; its first row is \"{first:.80}\". If it has no heading, \
                 end its name in .txt."
            ));
        }
        None => text.lines().map(String::from).collect(),
    };
    let values: Vec<_> =
        cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty()).map(String::from).collect();
    if values.is_empty() { Err("it holds no input. Put one on each line.".into()) } else { Ok(values) }
}

fn cells_under(text: &str, column: &str) -> Result<Vec<String>, String> {
    for delimiter in [b',', b';', b'\t'] {
        let rows = url_file::read_table(text, delimiter, true);
        let is_heading = |cell: &String| cell.trim().to_lowercase() == column.trim().to_lowercase();
        let found = rows.iter().enumerate().find_map(|(at, row)| Some((at, row.iter().position(is_heading)?)));
        let Some((at, place)) = found else { continue };
        let body = &rows[at + 1..];
        let is_whole_rows = |cell: &&String| cell.contains('\n') && cell.contains(char::from(delimiter));
        let cells = body.iter().filter_map(|row| row.get(place));
        let misread = cells.clone().find(|cell| cell.contains('\n'));
        let is_stray = |cell: &&String| cell.lines().all(|line| line.contains(char::from(delimiter)));
        if let Some(cell) = misread.or_else(|| body.iter().flatten().filter(is_whole_rows).find(is_stray)) {
            return Err(format!("a stray quotation mark joins several rows. Fix the one before \"{cell:.40}\"."));
        }
        if let Some(row) = body.iter().find(|row| row.len() > rows[at].len()) {
            return Err(format!("the row of \"{:.40}\" has more cells than the header. Quote its cells.", row[0]));
        }
        return Ok(cells.cloned().collect());
    }
    Err(format!("it has no column \"{column}\". Its first row is \"{:.80}\".", text.lines().next().unwrap_or_default()))
}

#[test]
fn inputs_are_lines_or_a_named_column() {
    assert_eq!(values(" red, large \n\nTV 32\"\n", "a.txt", None).unwrap(), ["red, large", "TV 32\""]);
    for text in
        ["Term\n\"red, large\"\nblue", "My terms;\nn;term\n1;red, large\n;\n2;blue", "term\tn\nred, large\t1\nblue\t2"]
    {
        assert_eq!(values(text, "a.csv", Some("term")).unwrap(), ["red, large", "blue"], "{text:?}");
    }
    for (text, column, why) in [
        ("term\nred", None, "--column"),
        ("term\nred", Some("word"), "no column"),
        ("term\nred, large", Some("term"), "more cells"),
        ("term,n\nred,\"1,\nblue,2\"", Some("term"), "quotation mark"),
        ("term\n", Some("term"), "no input"),
    ] {
        assert!(values(text, "a.csv", column).unwrap_err().contains(why), "{text:?}");
    }
}
