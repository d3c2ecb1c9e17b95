mod rows;
mod slow;

use std::time::Duration;

use listwright_protocol::{Code, Fault};
use listwright_study::page::shorten;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Context, Effect, Reply, Tool};
use crate::export::{Format, Window};
use crate::runs::changes::Change;
use crate::runs::job::{self, saved};
use crate::runs::{self, Options, Runs, blocking};
use crate::store::State;
use rows::{DAMAGED, Reader};
pub use slow::SlowCalls;

/// Longer than a job's time to tidy up.
const STOPPING: Duration = Duration::from_secs(15);
const MOST_LISTED: u64 = 100;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Results {
    action: Action,
    result_id: Option<String>,
    /// Job to save or rerun
    name: Option<String>,
    /// With name: as in list_extract
    since: Option<String>,
    /// For status: wait this long for the end (20)
    wait_secs: Option<f64>,
    #[serde(default)]
    offset: u64,
    limit: Option<u64>,
    #[serde(default)]
    columns: Vec<String>,
    /// For get and export of a rerun
    only: Option<Change>,
    /// For get: the pages that failed
    #[serde(default)]
    failed: bool,
    /// For query or export: one SQLite SELECT from the table rows; any resultId is also a table
    sql: Option<String>,
    format: Option<Format>,
    /// File for export, resume or rerun. Relative: in the output folder; absolute: in the workspace
    path: Option<String>,
    #[serde(default)]
    overwrite: bool,
    /// Append to the file
    #[serde(default)]
    append: bool,
    /// Byte order mark
    bom: Option<bool>,
    /// Numbers, money and dates as values (the default with sql)
    typed: Option<bool>,
    /// Add each row's source URL
    #[serde(default)]
    source: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Action {
    Status,
    Stop,
    Resume,
    List,
    Get,
    Export,
    Query,
    Rerun,
    Delete,
    Save,
    Jobs,
}

impl Tool for Results {
    const NAME: &str = "results";
    const DESCRIPTION: &str = "Manages stored results. resume finishes an incomplete one and retries its failed pages; rerun extracts it again and counts added, removed and changed rows.";
    const EFFECT: Effect = Effect::Changes;

    async fn run(self, cx: &Context) -> Result<Reply, Fault> {
        self.check()?;
        let runs = cx.app.runs.clone();
        let options = || Options { out: self.path.clone(), background: self.wait_secs == Some(0.0) };
        let reply = match self.action {
            Action::Status => {
                let patience = Duration::from_secs_f64(self.wait_secs.unwrap_or(20.0).clamp(0.0, 60.0));
                runs::status(cx, self.id()?, patience).await
            }
            Action::Stop => {
                runs.stop(self.id()?)?;
                runs::status(cx, self.id()?, STOPPING).await
            }
            Action::Resume => runs::resume(cx, self.id()?, options()).await,
            Action::Rerun => match &self.name {
                Some(name) => super::list_extract::run_saved(cx, name.trim(), self.since.clone(), options()).await,
                None => runs::rerun(cx, self.id()?, options()).await,
            },
            Action::Save => {
                saved::save(&runs, &cx.app.config.home, self.id()?, self.name.as_deref().unwrap_or_default().trim())
            }
            Action::Jobs => Ok(saved::list(&cx.app.config.home)),
            Action::Delete => self.delete(&runs, &cx.app.config.home),
            Action::List => self.list(&runs),
            Action::Get if self.failed => self.failures(&runs),
            Action::Get => self.read(cx, |reader| reader.get()).await,
            Action::Query => self.read(cx, |reader| reader.query()).await,
            Action::Export => {
                let path = self.path.as_deref().unwrap_or_default();
                let stem = match self.result_id {
                    None if self.sql.is_some() => "query".to_owned(),
                    _ => format!("result-{}", runs.record(self.id()?)?.id()),
                };
                let (order, home) = (cx.order(path, self.format, &stem).await?, cx.app.config.home.clone());
                if self.append && (self.overwrite || !order.is_named()) {
                    return Err(Code::BadArgument.because("append needs a file's name in path, and no overwrite."));
                }
                self.read(cx, move |reader| reader.export(&order, &home)).await
            }
        };
        reply.map(Reply::from)
    }
}

impl Results {
    /// Refuses an argument that the action would pass over, where the caller could then be misled.
    fn check(&self) -> Result<(), Fault> {
        use Action::{Export, Get, Query, Rerun, Resume, Save};
        let arguments: [(&str, bool, &[Action], &str); 9] = [
            ("name", self.name.is_some(), &[Save, Rerun], "save or rerun"),
            ("since", self.since.is_some(), if self.name.is_some() { &[Rerun] } else { &[] }, "rerun, and name"),
            ("sql", self.sql.is_some(), &[Query, Export], "query or export"),
            ("only", self.only.is_some(), &[Get, Export, Query], "get, export or query, on the result of a rerun"),
            ("append", self.append, &[Export], "export"),
            ("path", self.path.is_some(), &[Export, Resume, Rerun], "export, resume or rerun"),
            ("format", self.format.is_some_and(|format| format != Format::Json), &[Export], "export"),
            ("overwrite", self.overwrite, &[Export], "export"),
            ("failed", self.failed, &[Get], "get"),
        ];
        match arguments.iter().find(|(_, given, actions, _)| *given && !actions.contains(&self.action)) {
            Some((name, .., actions)) => Err(Code::BadArgument.because(format!("{name} goes with action {actions}."))),
            None => Ok(()),
        }
    }

    /// A large result may take longer to read than a call may last.
    async fn read(
        self,
        cx: &Context,
        read: impl Fn(&mut Reader) -> Result<Value, Fault> + Send + 'static,
    ) -> Result<Value, Fault> {
        let (call, runs) = (format!("{self:?}"), cx.app.runs.clone());
        let work = blocking(move || Reader::answer(&self, &runs, read));
        let message = "This takes longer, and goes on. Make the same call again for its answer: nothing is done twice.";
        let answer = cx.app.slow_calls.answer(call, cx.began + runs::LONGEST_WAIT, work).await;
        answer.unwrap_or_else(|| Ok(json!({ "state": State::Running, "message": message })))
    }

    fn id(&self) -> Result<&str, Fault> {
        let missing = || Code::BadArgument.because("Give resultId. Call results with action list to see them.");
        self.result_id.as_deref().map(str::trim).ok_or_else(missing)
    }

    fn list(&self, runs: &Runs) -> Result<Value, Fault> {
        let ids = runs.store()?.ids()?;
        let wanted = ids.iter().skip(self.offset as usize).take(self.limit.unwrap_or(20).min(MOST_LISTED) as usize);
        let entry = |id: &String| match runs.record(id) {
            Ok(record) => {
                let mut entry = runs::outline(&record);
                entry["label"] = shorten(&record.label, 70).into();
                entry["created"] =
                    json!(jiff::Timestamp::from_second(record.created_at / 1000).ok().map(|at| at.to_string()));
                Some(entry)
            }
            // Another server may delete one meanwhile.
            Err(fault) if fault.code == Code::NoResult => None,
            Err(_) => {
                Some(json!({ "resultId": id, "state": State::Failed, "complete": false, "why": DAMAGED, "rows": 0 }))
            }
        };
        let entries: Vec<Value> = wanted.filter_map(entry).collect();
        let next = self.offset.saturating_add(entries.len() as u64);
        let cut = (next < ids.len() as u64).then(|| format!("Older results: pass offset {next}."));
        Ok(json!({ "results": entries, "total": ids.len(), "cut": cut }))
    }

    fn failures(&self, runs: &Runs) -> Result<Value, Fault> {
        let view = runs.view(self.id()?)?;
        let mut window = Window::new(
            vec![if view.record.facts.inputs.is_some() { "input" } else { "url" }.into(), "why".into()],
            self.offset,
            self.limit,
        );
        for failed in view.failures(self.offset, 2_000)? {
            if !window.push(vec![failed.url.into(), failed.why.into()]) {
                break;
            }
        }
        Ok(window.reply(view.record.failures))
    }

    fn delete(&self, runs: &Runs, home: &std::path::Path) -> Result<Value, Fault> {
        let record = runs.record(self.id()?)?;
        if record.state == State::Running {
            runs.stop(&record.id())?;
        }
        runs.store()?.delete(&record)?;
        job::forget_work(home, &record);
        Ok(json!({ "resultId": record.id(), "deleted": true }))
    }
}
