//! Prints the survey and the reading of stored snapshots, one JSON object for each file.
//!
//! `read_snapshots [--query JSON] [--follow] FILE...`: with `--follow`, the files are pages of one
//! list, read under the recipe of the first. Without it, each is read again under its own recipe.

use std::error::Error;
use std::time::Instant;

use listwright_protocol::lists::ListQuery;
use listwright_study::{Page, lists};
use serde_json::json;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let (mut query, mut follow) = (ListQuery::default(), false);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--query" => query = serde_json::from_str(&arguments.next().ok_or("--query needs JSON")?)?,
            "--follow" => follow = true,
            file => {
                let page = Page::decode(&std::fs::read(file)?)?;
                let start = Instant::now();
                let survey = lists::survey(&page);
                let survey_ms = start.elapsed().as_millis();
                let reading = lists::read(&page, &query)?;
                let locked =
                    ListQuery { recipe: reading.list.as_ref().map(|list| list.recipe.clone()), ..query.clone() };
                let again = lists::read(&page, &locked)?;
                println!(
                    "{}",
                    json!({ "file": file, "surveyMs": survey_ms, "survey": survey, "reading": reading, "again": again })
                );
                if follow && query.recipe.is_none() {
                    query = locked;
                }
            }
        }
    }
    Ok(())
}
