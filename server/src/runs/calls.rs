//! Starting a run from a tool call, and waiting for it there.

use std::path::Path;
use std::time::Duration;

use listwright_protocol::Fault;
use serde_json::Value;
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep_until};

use super::supervise::Refusal;
use super::{Job, blocking, progress_of, summary};
use crate::export::{Order, Places};
use crate::store::{Record, State};
use crate::tools::Context;

/// Counted from the start of the call, whatever it did first. It leaves time to word the reply within a call's 45 seconds.
pub const LONGEST_WAIT: Duration = Duration::from_secs(40);
/// How often progress is sent, and how often another server's run is looked at.
const GLANCE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Options {
    /// A file to export to when the run ends.
    pub out: Option<String>,
    pub background: bool,
}

/// Runs a job into a new result, and answers with that result.
pub async fn start(cx: &Context, job: Job, options: Options) -> Result<Value, Fault> {
    begin(cx, job, options, None).await
}

/// Runs a result's job again into a new result, and counts what differs.
pub async fn rerun(cx: &Context, id: &str, options: Options) -> Result<Value, Fault> {
    let runs = &cx.app.runs;
    let before = runs.record(id)?;
    begin(cx, runs.store()?.job(&before)?, options, Some(before.id())).await
}

/// Goes on with a run that ended short. One that is complete, or running again already, is only reported.
pub async fn resume(cx: &Context, id: &str, options: Options) -> Result<Value, Fault> {
    let out = order(cx, &options).await?;
    let runs = &cx.app.runs;
    let seen = runs.record(id)?;
    let job: Job = runs.store()?.job(&seen)?;
    let resumable = seen.state != State::Running && !seen.complete();
    let Some(mut record) = resumable.then(|| runs.store()?.take_over(&seen)).transpose()?.flatten() else {
        return status(cx, id, options.patience()).await;
    };
    record.facts.waiting_for = None;
    record.out = Order::continuing(out, record.out);
    launch(cx, job, record, None);
    attend(cx, id, options.patience()).await
}

/// Answers with a result, once its run has ended or `patience` has run out.
pub async fn status(cx: &Context, id: &str, patience: Duration) -> Result<Value, Fault> {
    let runs = cx.app.runs.clone();
    let deadline = (Instant::now() + patience.min(LONGEST_WAIT)).min(cx.began + LONGEST_WAIT);
    let mut own_runs = runs.progress();
    let (mut reported, mut was_waiting) = (0, true);
    loop {
        let record = runs.record(id)?;
        let is_waiting = record.facts.waiting_for.is_some();
        let begins_waiting = !std::mem::replace(&mut was_waiting, is_waiting) && is_waiting;
        if record.state != State::Running || begins_waiting || Instant::now() >= deadline || cx.cancel.is_cancelled() {
            let id = record.id();
            return blocking(move || summary::of(runs.view(&id)?)).await;
        }
        let progress = progress_of(&record);
        if progress.rows > reported {
            reported = progress.rows;
            let total = progress.total.filter(|&total| total >= reported);
            cx.progress(
                reported,
                total,
                format!("{} from {}", counted(reported, "row"), counted(progress.pages, "page")),
            );
        }
        let own = own_runs.borrow().iter().any(|run| run.result_id == progress.result_id);
        tokio::select! {
            _ = own_runs.wait_for(|runs| runs.iter().all(|run| run.result_id != progress.result_id)), if own => {}
            () = sleep_until(deadline.min(Instant::now() + GLANCE)) => {}
            () = cx.cancel.cancelled() => {}
        }
    }
}

fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// The folders in which this call may write `path`.
pub async fn places(cx: &Context, path: &str) -> Places {
    // Asking the client costs a round trip, and only an absolute path can lie in its roots.
    let roots = if Path::new(path).is_absolute() || path.starts_with('~') { cx.roots().await } else { Vec::new() };
    Places { output: cx.app.config.output_dir.clone(), roots }
}

impl Options {
    fn patience(&self) -> Duration {
        if self.background { Duration::ZERO } else { LONGEST_WAIT }
    }
}

/// As [`start`], and counts what differs from an earlier result.
pub async fn begin(cx: &Context, job: Job, options: Options, rerun_of: Option<String>) -> Result<Value, Fault> {
    let mut record = Record::default();
    (record.out, record.label, record.rerun_of) = (order(cx, &options).await?, job.label(), rerun_of);
    let record = cx.app.runs.store()?.create(record, &job)?;
    let id = record.id();
    let (refusal, refused) = oneshot::channel();
    launch(cx, job, record, (!options.background).then_some(refusal));
    tokio::select! {
        biased;
        Ok(fault) = refused => Err(fault),
        result = attend(cx, &id, options.patience()) => result,
    }
}

fn launch(cx: &Context, job: Job, record: Record, refusal: Option<Refusal>) {
    let app = cx.app.clone();
    cx.app.runs.launch(record, refusal, |run| async move { job.run(&app, &run).await });
}

/// Waits for a run that this call began, and that ends with it if it is cancelled.
async fn attend(cx: &Context, id: &str, patience: Duration) -> Result<Value, Fault> {
    // A guard, since a cancelled call may be dropped without being polled again.
    struct StopIfCancelled<'a>(&'a Context, &'a str);
    impl Drop for StopIfCancelled<'_> {
        fn drop(&mut self) {
            if self.0.cancel.is_cancelled() {
                self.0.app.runs.stop(self.1).ok();
            }
        }
    }
    let _guard = StopIfCancelled(cx, id);
    status(cx, id, patience).await
}

async fn order(cx: &Context, options: &Options) -> Result<Option<Order>, Fault> {
    let Some(out) = &options.out else { return Ok(None) };
    cx.order(out, None, "rows").await.map(Some)
}
