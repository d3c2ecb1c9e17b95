//! Saved jobs: the arguments of a call and the columns that it gave, in a file that a person can edit and commit.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use listwright_protocol::{Code, Fault};
use listwright_study::mask;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::columns::{Columns, SavedColumn, markup_of};
use super::table::{list_keys, listed_name};
use crate::private_files::{cannot_write, create_folder};
use crate::runs::{Job, Runs};
use crate::store::{Record, State};

const VERSION: u64 = 1;
const LARGEST_FILE: u64 = 4 << 20;
/// How many rows of the latest runs help to find the columns again.
const SAMPLE: usize = 300;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedJob {
    version: u64,
    /// The arguments of `list_extract`.
    pub extract: Map<String, Value>,
    #[serde(default)]
    columns: Vec<SavedColumn>,
}

/// The file of a job, from its name or its absolute path.
pub fn file_of(home: &Path, name: &str) -> Result<PathBuf, Fault> {
    let is_plain =
        name.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c)) && crate::export::is_usable_name(name, true);
    match Path::new(name) {
        path if path.is_absolute() && path.extension().is_some_and(|ending| ending == "json") => Ok(path.into()),
        _ if is_plain && (1..=80).contains(&name.chars().count()) && name.len() <= 240 => {
            Ok(home.join("jobs").join(format!("{name}.json")))
        }
        _ => Err(Code::BadArgument.because(
            "A job's name has up to 80 letters, digits, - and _. Its file is an absolute path that ends in .json.",
        )),
    }
}

/// The call that a result was made by.
fn arguments_of(job: &Job) -> Option<Value> {
    let list = match job {
        Job::Pipeline(job) => return Some(job.arguments.clone()),
        Job::List(list) => list,
        _ => return None,
    };
    let fields = list.query.fields.iter();
    let fields = fields.map(
        |own| json!({ "name": own.name, "description": own.description, "type": own.kind, "selector": own.selector }),
    );
    Some(json!({
        "url": list.start.expose(), "browser": list.browser, "selector": list.query.selector, "next": list.query.next,
        "fields": fields.collect::<Value>(), "pages": list.pages, "maxRows": list.max_rows, "grow": list.grow,
        "expand": list.expand, "data": list.query.data, "pace": list.pace, "edits": list.query.edits,
    }))
}

/// Equal for jobs that read the same lists.
pub fn source_of(job: &Job) -> Value {
    let arguments = tidy(arguments_of(job).unwrap_or_default());
    json!([arguments["url"], arguments["steps"], arguments["selector"]])
}

/// Without what says nothing.
fn tidy(mut value: Value) -> Value {
    match &mut value {
        Value::Object(members) => {
            members.retain(|name, member| {
                !member.is_null() && *member != json!([]) && (*member != false || name == "grow")
            });
            members.values_mut().for_each(|member| *member = tidy(member.take()));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| *item = tidy(item.take())),
        _ => {}
    }
    value
}

fn holds_secret(value: &Value) -> bool {
    match value {
        Value::String(text) => mask::text(text) != *text,
        Value::Array(items) => items.iter().any(holds_secret),
        Value::Object(members) => members.values().any(holds_secret),
        _ => false,
    }
}

pub fn save(runs: &Runs, home: &Path, id: &str, name: &str) -> Result<Value, Fault> {
    let (path, mut record) = (file_of(home, name)?, runs.record(id)?);
    let job: Job = runs.store()?.job(&record)?;
    let extract = arguments_of(&job).map(tidy).unwrap_or_default();
    let refused = |why: &str| Err(Code::BadArgument.because(why));
    let extract = match extract {
        _ if Path::new(name).is_absolute() => {
            return refused("Give the job a plain name. Its file can then be copied anywhere.");
        }
        _ if record.state == State::Running => {
            return refused("The result is still running. Save it once it has ended.");
        }
        _ if holds_secret(&extract) => {
            return refused(
                "Its URL or inputs contain a secret, which cannot be saved in a job. Extract the list from a URL without one.",
            );
        }
        Value::Object(extract) => extract,
        _ => return refused("Only a result of list_extract can be saved. For details, call it with details: true."),
    };
    let listed = record
        .columns
        .iter()
        .filter(|own| own.shown() && (matches!(job, Job::List(_)) || own.key.starts_with("list:")));
    let keys = if matches!(job, Job::List(_)) { None } else { Some(list_keys(runs, &record)?) };
    let columns = listed.map(|own| SavedColumn {
        name: listed_name(own).into(),
        kind: own.kind,
        optional: own.filled * 10 < record.rows * 9,
        markup: keys.as_ref().map_or(Some(&own.key), |keys| keys.get(listed_name(own))).map(|key| markup_of(key)),
    });
    let text = format!("{:#}\n", json!(SavedJob { version: VERSION, extract, columns: columns.collect() }));
    // The job that it replaces must outlast a full disk.
    let draft = path.with_extension("draft");
    create_folder(&home.join("jobs"))
        .and_then(|()| std::fs::write(&draft, text))
        .and_then(|()| std::fs::rename(&draft, &path))
        .map_err(|cause| cannot_write(&path, cause))?;
    record.facts.jobs.push(path.to_string_lossy().into_owned());
    runs.store()?.save(&record)?;
    Ok(json!({ "name": name, "path": path.to_string_lossy() }))
}

pub fn load(path: &Path) -> Result<SavedJob, Fault> {
    let bad = |why: String| Code::BadArgument.because(format!("{}: {why}", path.display()));
    if path.metadata().is_ok_and(|file| !file.is_file() || file.len() > LARGEST_FILE) {
        return Err(bad("a job is a file of at most 4 MB.".into()));
    }
    let text = std::fs::read_to_string(path).map_err(|cause| {
        bad(format!("{cause}. `listwright jobs`, or results with action jobs, lists the saved ones."))
    })?;
    let value: Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|cause| bad(format!("it is not JSON: {cause}.")))?;
    match value["version"].as_u64() {
        Some(VERSION) => serde_path_to_error::deserialize(value).map_err(|cause| bad(format!("{cause}."))),
        Some(version) => Err(Code::VersionMismatch
            .because(format!("The job has format {version}, and this listwright reads {VERSION}. Upgrade it."))),
        None => Err(bad(format!("it is not a job, which begins with \"version\": {VERSION}."))),
    }
}

pub fn list(home: &Path) -> Value {
    let files = std::fs::read_dir(home.join("jobs")).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> = files.filter(|path| path.extension().is_some_and(|ending| ending == "json")).collect();
    files.sort();
    let entry = |path: &PathBuf| {
        let url = load(path).map_or("(cannot be read)".into(), |job| {
            job.extract.get("url").and_then(Value::as_str).unwrap_or_default().to_owned()
        });
        json!({ "name": path.file_stem().unwrap_or_default().to_string_lossy(), "url": format!("{:.80}", mask::text(&url)) })
    };
    let cut = (files.len() > 60).then(|| format!("{} jobs in all: see the folder.", files.len()));
    json!({ "jobs": files.iter().take(60).map(entry).collect::<Value>(), "folder": home.join("jobs").to_string_lossy(), "cut": cut })
}

/// The job's runs that have ended with something to go by, newest first.
pub fn runs_of(runs: &Runs, path: &Path) -> Result<Vec<Record>, Fault> {
    let records = runs.store()?.ids()?.into_iter().filter_map(|id| runs.record(&id).ok());
    let has_ended = |record: &Record| record.state != State::Running && (record.rows > 0 || record.complete());
    Ok(records
        .filter(|record| has_ended(record) && record.facts.jobs.iter().any(|own| Path::new(own) == path))
        .collect())
}

impl SavedJob {
    /// With the values that they had in the latest runs. It blocks.
    pub fn columns(&self, runs: &Runs, earlier: &[Record]) -> Result<Columns, Fault> {
        let mut values = vec![HashSet::new(); self.columns.len()];
        // A run with `since` may have had only a few rows.
        let mut rows = 1..SAMPLE;
        for record in earlier.iter().filter(|record| record.rows > 0) {
            if rows.is_empty() {
                break;
            }
            let view = runs.view(&record.id())?;
            let place =
                |own: &SavedColumn| view.record.columns.iter().position(|column| listed_name(column) == own.name);
            view.each(0, |row| {
                for (own, values) in self.columns.iter().zip(&mut values) {
                    values.extend(
                        place(own).map(|place| row.cells[place].clone()).filter(|cell| (1..500).contains(&cell.len())),
                    );
                }
                Ok(rows.next().is_some())
            })?;
        }
        Ok(Columns { saved: self.columns.clone(), values })
    }
}
