//! Runs: work that fills a result, outlasts the call that began it, and can be resumed by any server.

mod calls;
pub mod changes;
mod doubt;
mod failure;
mod halt;
pub mod harvest;
pub mod job;
pub mod list;
mod loader;
mod run;
#[cfg(test)]
mod simulator;
mod state;
mod summary;
mod supervise;
mod verdict;

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use listwright_protocol::link::RunProgress;
use listwright_protocol::{Code, Fault};
use serde::{Deserialize, Serialize};
use tokio::sync::watch;

pub use calls::{LONGEST_WAIT, Options, begin, places, rerun, resume, start, status};
use doubt::{Doubt, Remembered, Unread, Untried};
use failure::Failure;
use halt::Halt;
pub use run::Run;
pub use state::StateJob;
pub use summary::outline;
use verdict::Verdict;

use crate::App;
use crate::config::Config;
pub use crate::store::{Batch, Failed, NewRow, Switched, Why};
use crate::store::{Record, State, Store, View};

/// For telling rows apart. It may differ between builds, so nothing that is stored may rely on it.
fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// What a run does. It is stored apart from the rows, since it may hold whole addresses.
#[derive(Serialize, Deserialize, Clone)]
pub enum Job {
    List(list::Job),
    State(StateJob),
    Harvest(harvest::Job),
    Pipeline(Box<job::Job>),
}

impl Job {
    async fn run(&self, app: &Arc<App>, run: &Run) -> Result<Verdict, Fault> {
        match self {
            Self::List(job) => job.run(app, run).await,
            Self::State(job) => job.run(app, run).await,
            Self::Harvest(job) => job.run(app, run).await,
            Self::Pipeline(job) => job.run(app, run).await,
        }
    }

    fn label(&self) -> String {
        match self {
            Self::List(job) => job.label(),
            Self::State(job) => job.label(),
            Self::Harvest(job) => job.label(),
            Self::Pipeline(job) => job.label(),
        }
    }
}

/// This server's runs, and its way to those of the others.
#[derive(Clone)]
pub struct Runs(Arc<Shared>);

struct Shared {
    home: PathBuf,
    store: OnceLock<Store>,
    /// Those under way, and those whose ending could not be stored.
    own: Mutex<HashMap<String, Arc<Run>>>,
    progress: watch::Sender<Vec<RunProgress>>,
}

impl Runs {
    /// Does no I/O: the database opens on first use.
    pub fn new(config: &Config) -> Self {
        Self::at(config.home.clone())
    }

    fn at(home: PathBuf) -> Self {
        Self(Arc::new(Shared {
            home,
            store: OnceLock::new(),
            own: Mutex::default(),
            progress: watch::Sender::default(),
        }))
    }

    pub fn store(&self) -> Result<&Store, Fault> {
        if let Some(store) = self.0.store.get() {
            return Ok(store);
        }
        let store = Store::open(&self.0.home)?;
        Ok(self.0.store.get_or_init(|| store))
    }

    /// This server's runs that are under way.
    pub fn progress(&self) -> watch::Receiver<Vec<RunProgress>> {
        self.0.progress.subscribe()
    }

    pub fn record(&self, id: &str) -> Result<Record, Fault> {
        let stored = self.store()?.record(id)?;
        Ok(self.own_record(&stored).unwrap_or(stored))
    }

    pub fn view(&self, id: &str) -> Result<View, Fault> {
        let mut view = self.store()?.view(id)?;
        // The rows of the view are those of the stored record, so only what bears on no row is replaced.
        if let Some(own) = self.own_record(&view.record).filter(|own| own.rows == view.record.rows) {
            let record = &mut view.record;
            (record.state, record.short, record.facts) = (own.state, own.short, own.facts);
            (record.cause, record.path, record.out_note) = (own.cause, own.path, own.out_note);
        }
        Ok(view)
    }

    /// Asks a run to stop, whichever server owns it.
    pub fn stop(&self, result_id: &str) -> Result<(), Fault> {
        let stored = self.store()?.record(result_id)?;
        match self.own().get(result_id).filter(|run| run.record().same_claim(&stored)) {
            Some(run) => run.stop.cancel(),
            None if stored.state == State::Running => self.store()?.ask_to_stop(&stored)?,
            None => {}
        }
        Ok(())
    }

    /// Marks this server's runs as interrupted, so that the next server can resume them at once.
    pub async fn shut_down(&self) {
        let own: Vec<_> = self.own().drain().collect();
        for (_, run) in own {
            run.abandon();
        }
    }

    /// What this server knows of its own run, which beats a heartbeat that is late or could not be stored.
    fn own_record(&self, stored: &Record) -> Option<Record> {
        self.own().get(&stored.id()).map(|run| run.record()).filter(|own| own.same_claim(stored))
    }

    fn own(&self) -> MutexGuard<'_, HashMap<String, Arc<Run>>> {
        self.0.own.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn announce(&self) {
        let own = self.own();
        let mut records: Vec<_> =
            own.values().map(|run| run.record()).filter(|record| record.state == State::Running).collect();
        records.sort_by_key(|record| record.created_at);
        self.0.progress.send_replace(records.iter().map(progress_of).collect());
    }
}

fn progress_of(record: &Record) -> RunProgress {
    let Record { rows, pages, ref facts, .. } = *record;
    // A harvest knows its pages, and expects the rest to be like those that it has read.
    let total = facts.planned.map(|planned| (planned * rows).checked_div(pages).unwrap_or(planned)).or(facts.stated);
    let label = format!("{}{}", if facts.waiting_for.is_some() { "Waiting for you: " } else { "" }, record.label);
    RunProgress { result_id: record.id(), label, rows, pages, total }
}

/// Runs work that reads or writes many rows off the thread that serves calls.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T, Fault> + Send + 'static) -> Result<T, Fault> {
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| Err(broken()))
}

fn broken() -> Fault {
    Code::Internal.because("listwright hit an internal error. Stored rows are intact: try again, or resume.")
}

#[cfg(test)]
mod tests;
