//! Makes a job of the arguments that go beyond one list, or of a saved job's file. Nothing here loads a page.

use listwright_protocol::{Code, Fault};
use serde_json::{Value, json};

use super::ListExtract;
use crate::act::{self, Step};
use crate::runs::job::inputs::Inputs;
use crate::runs::job::since::Since;
use crate::runs::job::{self, saved};
use crate::runs::{self, Job, Options, list};
use crate::tools::{Context, arguments};

const LONGEST_WAIT_SECS: f64 = 86_400.0;

impl ListExtract {
    pub(super) fn is_job(&self) -> bool {
        let goes_on = self.details || self.files.is_some() || self.since.is_some() || self.split;
        self.has_inputs() || goes_on || !self.steps.is_empty() || self.wait_for_person.is_some()
    }

    fn has_inputs(&self) -> bool {
        self.each.is_some() || self.result_id.is_some()
    }

    pub(super) fn check_job(&self) -> Result<(), Fault> {
        act::check_search(&self.steps)?;
        self.files.as_deref().map(job::check_pattern).transpose()?;
        let url = self.url.as_deref().unwrap_or_default();
        let has_gap = url.contains("{}") || self.steps.iter().any(Step::takes_input);
        let problem = match () {
            () if self.each.is_some() && self.result_id.is_some() => "Give `each` or `resultId`, not both.",
            () if has_gap && !self.has_inputs() => {
                "{} stands for each input. Give `each` or `resultId`, or write it as %7B%7D."
            }
            () if self.has_inputs()
                && !has_gap
                && (self.url.is_some() || self.tab_id.is_some())
                && !url.contains('{') =>
            {
                "Put {} where each input goes, in the URL or in a step's value. If the inputs are URLs, give no other URL."
            }
            () if self.column.is_some() && self.result_id.is_none() => "column goes with resultId.",
            () if self.files_from.is_some() && self.files.is_none() => "filesFrom goes with files.",
            () if !(0.0..=LONGEST_WAIT_SECS).contains(&self.wait_for_person.unwrap_or(0.0)) => {
                "`waitForPerson` must be from 0 to 86400 seconds."
            }
            () => return Ok(()),
        };
        Err(Code::BadArgument.because(problem))
    }

    /// Whether the page is the one that a tab shows.
    pub(super) fn starts_at_tab(&self) -> bool {
        self.url.is_none() && (!self.has_inputs() || self.steps.iter().any(Step::takes_input))
    }

    pub(super) async fn inputs(&self, cx: &Context) -> Result<Option<Inputs>, Fault> {
        let (column, url) = (self.column.clone(), self.url.clone());
        if let Some(id) = &self.result_id {
            let view = cx.app.runs.view(id.trim())?;
            return runs::blocking(move || Inputs::of_result(&view, column.as_deref(), url.as_deref())).await.map(Some);
        }
        self.each.as_ref().map(|values| Inputs::of_values(values, url.as_deref())).transpose()
    }

    pub(super) async fn pipeline(
        self,
        cx: &Context,
        mut list: list::Job,
        inputs: Option<Inputs>,
    ) -> Result<job::Job, Fault> {
        // Steps would change what the person's tab shows.
        list.tab.take_if(|_| inputs.is_some() || !self.steps.is_empty());
        let mut arguments = json!(self);
        (arguments["browser"], arguments["selector"]) = (json!(list.browser), json!(list.query.selector));
        if inputs.is_none() {
            arguments["url"] = list.start.expose().into();
        }
        let mut job = job::Job {
            inputs: inputs.unwrap_or_else(|| Inputs::one(list.start.clone())),
            list,
            steps: self.steps,
            details: self.details,
            files: self.files,
            files_from: self.files_from,
            since: None,
            split: self.split,
            wait_secs: self.wait_for_person.unwrap_or(0.0),
            saved: None,
            arguments,
        };
        if let Some(since) = &self.since {
            job.since = since_of(cx, since.trim(), saved::source_of(&Job::Pipeline(job.clone().into()))).await?;
        }
        Ok(job)
    }
}

/// `None` for a job that has never run here, to which every row is new.
async fn since_of(cx: &Context, since: &str, source: Value) -> Result<Option<Since>, Fault> {
    if let Some(date) = Since::of_date(since) {
        return Ok(Some(date));
    }
    let runs = cx.app.runs.clone();
    let id = if since.strip_prefix('r').is_some_and(|digits| digits.parse::<u64>().is_ok()) {
        since.to_owned()
    } else {
        let file = saved::file_of(&cx.app.config.home, since).ok().filter(|file| file.is_file());
        let unknown = || {
            Code::BadArgument
                .because("`since` must be a result's id, a saved job's name, or a date such as 2025-03-31.")
        };
        let Some(last) = saved::runs_of(&runs, &file.ok_or_else(unknown)?)?.into_iter().next() else { return Ok(None) };
        last.id()
    };
    runs::blocking(move || Since::of_result(&runs, &id, &source)).await.map(Some)
}

/// Runs a saved job, by its name or its file.
pub async fn run_saved(cx: &Context, name: &str, since: Option<String>, options: Options) -> Result<Value, Fault> {
    let file = saved::file_of(&cx.app.config.home, name)?;
    run_loaded(cx, saved::load(&file)?, file, since, options).await
}

pub async fn run_loaded(
    cx: &Context,
    saved: saved::SavedJob,
    file: std::path::PathBuf,
    since: Option<String>,
    options: Options,
) -> Result<Value, Fault> {
    let runs = cx.app.runs.clone();
    let in_file = |fault: Fault| fault.code.because(format!("{}: {}", file.display(), fault.message));
    let mut extract: ListExtract = arguments::read(saved.extract.clone()).map_err(in_file)?;
    if extract.starts_at_tab() {
        return Err(in_file(Code::BadArgument.because("the job has no url.")));
    }
    extract.since = since.or(extract.since);
    let earlier = saved::runs_of(&runs, &file)?;
    // A run with `since`, such as a scheduled one, holds too few rows to be compared with.
    let kept_all = |record: &&crate::store::Record| match runs.store().and_then(|store| store.job(record)) {
        Ok(Job::Pipeline(job)) => job.since.is_none(),
        _ => true,
    };
    let before = earlier.iter().find(kept_all).filter(|_| extract.since.is_none()).map(|record| record.id());
    let (list, inputs) = extract.list(cx).await?;
    let mut job = extract.pipeline(cx, list, inputs).await?;
    let columns = runs::blocking(move || saved.columns(&runs, &earlier)).await?;
    job.saved = Some((file.to_string_lossy().into_owned(), columns));
    runs::begin(cx, Job::Pipeline(job.into()), options, before).await
}
