//! Sees a job through: its heartbeat, its stop, its ending and its export.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use listwright_protocol::Fault;
use tokio::sync::oneshot;
use tokio::time::{MissedTickBehavior, interval, sleep};

use super::{Doubt, Run, Runs, Verdict, blocking, broken, changes};
use crate::store::{Record, State, Why};

const HEARTBEAT: Duration = Duration::from_secs(1);
/// How long a job gets to tidy up once it is told to stop.
const GRACE: Duration = Duration::from_secs(10);

/// Where a new run's error goes while a call waits for it and no row is stored.
pub type Refusal = oneshot::Sender<Fault>;

impl Runs {
    /// Starts `job` on a record that this server has just created or taken over.
    pub(super) fn launch<F>(&self, record: Record, refusal: Option<Refusal>, job: impl FnOnce(Arc<Run>) -> F)
    where
        F: Future<Output = Result<Verdict, Fault>> + Send + 'static,
    {
        let run = Arc::new(Run::new(self.clone(), record));
        self.own().insert(run.id().to_owned(), run.clone());
        self.announce();
        let (runs, work) = (self.clone(), job(run.clone()));
        tokio::spawn(async move {
            let stored = tokio::select! {
                stored = runs.see_through(&run, work, refusal) => stored,
                never = runs.beat(&run) => match never {},
            };
            match stored {
                Ok(()) => runs.own().retain(|_, own| !Arc::ptr_eq(own, &run)),
                Err(fault) => tracing::warn!("the ending of {} was not stored: {fault}", run.id()),
            }
            runs.announce();
        });
    }

    async fn beat(&self, run: &Run) -> std::convert::Infallible {
        let mut ticks = interval(HEARTBEAT);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            ticks.tick().await;
            if self.store().and_then(|store| store.beat(&run.record())) == Ok(false) {
                run.stop.cancel();
            }
        }
    }

    async fn see_through(
        &self,
        run: &Run,
        work: impl Future<Output = Result<Verdict, Fault>>,
        refusal: Option<Refusal>,
    ) -> Result<(), Fault> {
        let outcome = tokio::select! {
            outcome = AssertUnwindSafe(work).catch_unwind() => outcome.unwrap_or_else(|_| Err(broken())),
            () = run.stop.cancelled().then(|()| sleep(GRACE)) => Ok(Doubt::Stopped.into()),
        };
        let mut record = run.record();
        if let (Err(fault), Some(refusal), 0) = (&outcome, refusal, record.rows)
            && refusal.send(fault.clone()).is_ok()
        {
            return self.store()?.delete(&record).or_else(|_| run.end(Record::ended(record, outcome)));
        }
        record = record.ended(outcome);
        let (runs, unfinished) = (self.clone(), record.clone());
        let finished = blocking(move || runs.finish(unfinished)).await;
        run.end(finished.unwrap_or_else(|fault| {
            record.out_note = Some(fault.message);
            record
        }))
    }

    /// Does what needs every row, before anyone is told that the run is over.
    fn finish(&self, mut record: Record) -> Result<Record, Fault> {
        let mut view = self.store()?.view(&record.id())?;
        if !view.record.same_claim(&record) {
            return Ok(record);
        }
        view.record = record;
        view.count_distinct()?;
        record = view.record.clone();
        // The earlier result may have been deleted meanwhile.
        if let Some(before) = record.rerun_of.as_ref().and_then(|id| self.view(id).ok()) {
            record.changes = Some(changes::count(&before, &view)?);
        }
        let is_due = record.rows > 0 || record.complete();
        if let Some(order) = record.out.as_mut().filter(|_| is_due) {
            match order.fulfil(view, &self.0.home) {
                Ok(written) => (record.path, record.out_note) = (Some(written.path), written.cut),
                Err(fault) => record.out_note = Some(format!("{fault} Then call results with action export.")),
            }
        }
        Ok(record)
    }
}

impl Record {
    fn ended(mut self, outcome: Result<Verdict, Fault>) -> Self {
        self.cause = outcome.as_ref().err().map(|fault| fault.code);
        let outcome = outcome.map(|verdict| verdict.outcome());
        self.ended_by = outcome.as_ref().ok().and_then(|verdict| verdict.as_ref().ok().copied());
        (self.state, self.short) = match outcome {
            Ok(Ok(_)) => (State::Done, None),
            Ok(Err(short @ (Why::Stopped | Why::Interrupted, _))) => (State::Stopped, Some(short)),
            Ok(Err(short)) => (State::Done, Some(short)),
            Err(fault) => (State::Failed, Some((fault.code.into(), fault.message))),
        };
        self
    }
}
