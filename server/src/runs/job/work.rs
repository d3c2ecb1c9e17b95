//! The stages of the inputs that are not whole yet. Each is a run in a database of the job's own, so it can be resumed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use listwright_protocol::{Code, Fault};
use tokio_util::sync::CancellationToken;

use crate::runs::{Run, Runs};
use crate::store::Record;

pub struct Work {
    runs: Runs,
    stop: CancellationToken,
    /// The ids of the stages, by their input's place and their name.
    stages: Mutex<HashMap<String, String>>,
}

pub fn folder(home: &Path, record: &Record) -> PathBuf {
    home.join("work").join(format!("{}-{}", record.id(), record.created_at))
}

pub fn forget_work(home: &Path, record: &Record) {
    std::fs::remove_dir_all(folder(home, record)).ok();
}

impl Work {
    pub fn open(home: &Path, record: &Record, stop: CancellationToken) -> Result<Self, Fault> {
        let runs = Runs::at(folder(home, record));
        let stages = runs.store()?.ids()?.into_iter().map(|id| Ok((runs.record(&id)?.label, id)));
        Ok(Self { stages: stages.collect::<Result<HashMap<_, _>, Fault>>()?.into(), runs, stop })
    }

    /// The stage as it was left, or a new one.
    pub fn stage(&self, place: usize, name: &str) -> Result<Run, Fault> {
        let (store, label, stages) = (self.runs.store()?, format!("{place} {name}"), &mut self.stages.lock().unwrap());
        let mut record = Record::default();
        record.label.clone_from(&label);
        let record = match stages.get(&label) {
            Some(id) => store.take_over(&store.record(id)?)?,
            None => Some(store.create(record, &())?),
        };
        let record = record.ok_or_else(|| Code::NoResult.because("Another agent has resumed this job."))?;
        stages.insert(label, record.id());
        let mut run = Run::new(self.runs.clone(), record);
        run.stop = self.stop.child_token();
        Ok(run)
    }

    pub fn restart(&self, place: usize, name: &str) -> Result<Run, Fault> {
        self.forget_if(|label| label == format!("{place} {name}"))?;
        self.stage(place, name)
    }

    pub fn forget(&self, place: usize) -> Result<(), Fault> {
        self.forget_if(|label| label.starts_with(&format!("{place} ")))
    }

    fn forget_if(&self, is_meant: impl Fn(&str) -> bool) -> Result<(), Fault> {
        let (store, stages) = (self.runs.store()?, &mut self.stages.lock().unwrap());
        stages.extract_if(|label, _| is_meant(label)).try_for_each(|(_, id)| store.delete(&store.record(&id)?))
    }
}
