//! A job's hold on its result.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use listwright_protocol::lists::{Column, Kind};
use listwright_protocol::{Code, Fault};
use listwright_study::values;
use serde::de::DeserializeOwned;
use tokio_util::sync::CancellationToken;

use super::Runs;
use crate::store::{Batch, Facts, NewRow, Record, State, Store, StoredColumn};

/// How many rows decide the kind of a column.
const KIND_SAMPLE: usize = 500;

type Watcher = Box<dyn FnMut(&Batch, &Facts) + Send>;

pub struct Run {
    /// Jobs watch this, tidy up, and end with `Why::Stopped`.
    pub stop: CancellationToken,
    id: String,
    runs: Runs,
    record: Mutex<Record>,
    watcher: Mutex<Option<Watcher>>,
}

impl Run {
    pub(super) fn new(runs: Runs, record: Record) -> Self {
        Self {
            stop: CancellationToken::new(),
            id: record.id(),
            runs,
            record: Mutex::new(record),
            watcher: Mutex::default(),
        }
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn rows(&self) -> u64 {
        self.lock().rows
    }

    pub fn pages(&self) -> u64 {
        self.lock().pages
    }

    pub fn duplicates(&self) -> u64 {
        self.lock().duplicates
    }

    /// Stores a batch after the rows so far, in one transaction with its cursor.
    pub fn commit(&self, batch: Batch) -> Result<(), Fault> {
        if let Some(watcher) = &mut *self.watcher.lock().unwrap() {
            watcher(&batch, &self.lock().facts);
        }
        self.commit_at(0, batch)
    }

    /// Has each batch shown to `watcher` as it is committed.
    pub fn watch(&self, watcher: impl FnMut(&Batch, &Facts) + Send + 'static) {
        *self.watcher.lock().unwrap() = Some(Box::new(watcher));
    }

    /// Puts a batch in the place of one slot's rows, in one transaction.
    pub fn refill(&self, slot: u64, batch: Batch) -> Result<(), Fault> {
        self.change(|store, record| store.refill(record, slot, batch))
    }

    /// Lets every server and the panel know that the run waits for the person, or no longer does.
    pub fn wait_for(&self, wall: Option<listwright_protocol::lists::Wall>) -> Result<(), Fault> {
        self.note(|facts| facts.waiting_for = wall);
        self.commit(Batch::default())
    }

    pub fn failures(&self) -> Result<Vec<crate::store::Failed>, Fault> {
        self.runs.store()?.view(&self.id)?.failures(0, u32::MAX)
    }

    /// Stores a page in its own slot, from 1, so that pages can arrive in any order.
    pub fn commit_at(&self, slot: u64, batch: Batch) -> Result<(), Fault> {
        self.change(|store, record| store.append(record, slot, batch))
    }

    /// Puts a batch in the place of all the rows, in one transaction.
    pub fn replace(&self, batch: Batch) -> Result<(), Fault> {
        self.change(|store, record| store.replace(record, batch))
    }

    /// Drops the pages in these slots.
    pub fn discard(&self, slots: &[u64]) -> Result<(), Fault> {
        self.change(|store, record| store.discard(record, slots))
    }

    /// Gives each text column that no field typed the kind that its cells turn out to have.
    pub fn infer_kinds(&self) -> Result<(), Fault> {
        let view = self.runs.store()?.view(&self.id)?;
        let mut samples = vec![Vec::new(); view.record.columns.len()];
        let mut rows = 0..KIND_SAMPLE;
        view.each(0, |row| {
            samples.iter_mut().zip(row.cells).for_each(|(sample, cell)| sample.push(format!("{cell:.100}")));
            Ok(rows.next().is_some())
        })?;
        let record = &mut *self.lock();
        for (column, sample) in record.columns.iter_mut().zip(&samples) {
            if column.kind == Kind::Text && !record.facts.typed.contains(&column.key) {
                column.kind = values::kind_of(sample.iter().map(String::as_str));
            }
        }
        Ok(())
    }

    /// Whether each slot that has been tried holds rows (`true`) or a failure.
    pub fn slots(&self) -> Result<HashMap<u64, bool>, Fault> {
        self.runs.store()?.slots(&self.lock())
    }

    /// The cursor of the latest batch that had one. A stored cursor that cannot be read stops the run,
    /// since starting again would double its rows.
    pub fn cursor<T: DeserializeOwned>(&self) -> Option<T> {
        let mut record = self.lock();
        self.runs.store().and_then(|store| store.cursor(&record)).unwrap_or_else(|fault| {
            (record.state, record.short) = (State::Failed, Some((fault.code.into(), fault.message)));
            self.stop.cancel();
            None
        })
    }

    /// What is noted is stored with the next commit, or with the ending.
    pub fn note(&self, note: impl FnOnce(&mut Facts)) {
        note(&mut self.lock().facts);
    }

    /// Streams the stored rows in order, with the columns that their cells belong to.
    pub fn each_stored(&self, mut visit: impl FnMut(&[Column], NewRow)) -> Result<(), Fault> {
        let view = self.runs.store()?.view(&self.id)?;
        let columns: Vec<Column> = view.record.columns.iter().map(StoredColumn::column).collect();
        view.each(0, |row| {
            visit(&columns, row);
            Ok(true)
        })
    }

    /// All that is stored, as a batch that [`Self::replace`] would put back.
    pub fn everything(&self) -> Result<Batch, Fault> {
        let columns = self.lock().columns.iter().map(StoredColumn::column).collect();
        let (pages, duplicates) = (self.pages(), self.duplicates());
        let mut all = Batch { columns, cursor: self.cursor(), pages, duplicates, ..Batch::default() };
        self.each_stored(|_, row| all.rows.push(row))?;
        Ok(all)
    }

    pub(super) fn record(&self) -> Record {
        self.lock().clone()
    }

    /// Stores how the run ended. This server goes by it even if it cannot be stored.
    pub(super) fn end(&self, ended: Record) -> Result<(), Fault> {
        let mut record = self.lock();
        if record.state == State::Running {
            *record = ended;
        }
        self.runs.store()?.save(&record)
    }

    pub(super) fn abandon(&self) {
        let mut record = self.record();
        record.interrupt();
        if let Err(fault) = self.end(record) {
            tracing::warn!("{} was not marked as interrupted: {fault}", self.id);
        }
        self.stop.cancel();
    }

    fn change(&self, change: impl FnOnce(&Store, &Record) -> Result<Record, Fault>) -> Result<(), Fault> {
        let mut record = self.lock();
        if record.state != State::Running {
            return Err(Code::Internal.because("The run has already ended."));
        }
        *record = change(self.runs.store()?, &record)?;
        drop(record);
        self.runs.announce();
        Ok(())
    }

    fn lock(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
