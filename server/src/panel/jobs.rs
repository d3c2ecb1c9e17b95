//! Saved jobs, as only the side panel uses them. The extension keeps the schedules, where no agent can reach them.

use std::path::{Path, PathBuf};

use listwright_protocol::{Code, Fault};
use listwright_study::mask;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::private_files::cannot_write;
use crate::runs::Options;
use crate::runs::job::saved::{self, SavedJob};
use crate::tools::{self, Context};

fn file_of(home: &Path, name: &str) -> Result<PathBuf, Fault> {
    if Path::new(name).is_absolute() {
        return Err(Code::BadArgument.because("The side panel takes a job's name, not its file."));
    }
    saved::file_of(home, name)
}

fn fingerprint_of(job: &SavedJob) -> String {
    hex::encode(Sha256::digest(json!(job).to_string()))
}

pub fn read(home: &Path, name: &str) -> Result<Value, Fault> {
    let job = saved::load(&file_of(home, name)?)?;
    let text = format!("{:#}", json!(job.extract));
    Ok(json!({ "fingerprint": fingerprint_of(&job), "text": mask::text(&text) }))
}

pub fn delete(home: &Path, name: &str) -> Result<Value, Fault> {
    let file = file_of(home, name)?;
    std::fs::remove_file(&file).map(|()| json!({})).map_err(|cause| cannot_write(&file, cause))
}

/// What is compared is what is run, so an edit cannot slip in between.
pub async fn run(cx: &Context, name: &str, approved: &str, since: Option<String>, out: String) -> Result<Value, Fault> {
    let file = file_of(&cx.app.config.home, name)?;
    let job = saved::load(&file)?;
    if fingerprint_of(&job) != approved {
        return Ok(json!({ "isChanged": true }));
    }
    tools::run_loaded(cx, job, file, since, Options { out: Some(out), background: true }).await
}
