//! Reads the list at one address into its stage.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use listwright_protocol::lists::ListQuery;
use listwright_protocol::{Address, Code, Fault};
use serde::{Deserialize, Serialize};

use super::sheet::Sheet;
use super::visits::Visits;
use super::{Outcome, Pipeline, doubt, identity, is_local};
use crate::act;
use crate::runs::list::part::{self, Opened};
use crate::runs::verdict::{self, End, Evidence};
use crate::runs::{Batch, Doubt, Halt, Run, Verdict, Why, list};

/// The cursor of a stage whose list is whole.
#[derive(Serialize, Deserialize)]
struct Whole(Verdict);

pub fn origin(address: &Address) -> String {
    address.expose().splitn(4, '/').take(3).collect()
}

impl Pipeline<'_> {
    pub(super) async fn read_list(
        &self,
        place: usize,
        start: &Address,
        visits: &Arc<Visits>,
    ) -> Result<Outcome, Fault> {
        let stage = self.work.stage(place, &format!("list {}", identity::lasting_hash([start.expose()])))?;
        let whole = stage.cursor::<serde_json::Value>().and_then(|cursor| serde_json::from_value(cursor).ok());
        if let Some(Whole(verdict)) = whole {
            return Ok(Outcome::of(Sheet::of(&stage)?, verdict));
        }
        let had_model = self.models.lock().unwrap().contains_key(&origin(start));
        let (verdict, lacked_model) = match self.fill(place, start, &stage, visits).await {
            Ok(verdict) => (verdict, false),
            Err(Halt::Doubt(doubt)) => (doubt.into(), false),
            Err(Halt::Fault(fault))
                if is_local(&fault) && (self.job.inputs.are_many() || *start != self.job.list.start) =>
            {
                (doubt(fault.code.into(), fault.message).into(), fault.code == Code::NoList && !had_model)
            }
            Err(Halt::Fault(fault)) if stage.rows() > 0 && is_local(&fault) => {
                (doubt(fault.code.into(), fault.message).into(), false)
            }
            Err(Halt::Fault(fault)) => return Err(fault),
        };
        // A row that was not visited in full is tried again by reading its list again.
        if verdict.why().is_none() && !visits.has_gaps() {
            stage.commit(Batch { cursor: serde_json::to_value(Whole(verdict.clone())).ok(), ..Batch::default() })?;
        }
        let sheet = Sheet::of(&stage)?;
        if verdict.why().is_none() && visits.has_gaps() {
            stage.replace(Batch::default())?;
        }
        Ok(Outcome { lacked_model, ..Outcome::of(sheet, verdict) })
    }

    async fn fill(&self, place: usize, start: &Address, stage: &Run, visits: &Arc<Visits>) -> Result<Verdict, Halt> {
        let model = self.models.lock().unwrap().get(&origin(start)).cloned();
        let mut job = list::Job { start: start.clone(), ..self.job.list.clone() };
        job.tab.take_if(|_| *start != self.job.list.start);
        job.query.recipe = model.as_ref().and_then(part::Model::recipe);
        if !self.job.steps.is_empty() && stage.rows() > 0 {
            // No address leads to where steps did, so the list is read again, and as much further.
            job.max_rows = job.max_rows.saturating_add(stage.rows());
            job.pages = job.pages.map(|pages| pages + stage.pages());
            stage.replace(Batch::default())?;
        }
        let mut opened = tokio::select! {
            opened = self.open(place, &job, stage) => opened?,
            () = stage.stop.cancelled() => return Err(Doubt::Stopped.into()),
        };
        if self.job.inputs.may_differ && model.is_some() && opened.model().is_none() {
            opened.look_again(self.job.list.query.clone()).await?;
        }
        let tab = opened.tab().clone();
        let verdict = if stage.rows() == 0 && model.is_some_and(|model| opened.is_empty_like(&model)) {
            verdict::decide(&Evidence::of(Ok(End::OnlyPage)))
        } else {
            let is_known = self.prepare(place, start, &mut opened, stage, visits);
            match job.read_part(self.app, stage, opened).await? {
                verdict if verdict.why() == Some(Why::Stopped) && is_known.load(Relaxed) => {
                    verdict::decide(&Evidence { doubts: part::doubts_of(stage), ..Evidence::of(Ok(End::KnownRows)) })
                }
                verdict => verdict,
            }
        };
        if self.job.steps.is_empty() {
            self.loader.give_back(tab);
        }
        Ok(verdict)
    }

    /// The flag is raised when the list's order proves that the rest of it is old.
    fn prepare(
        &self,
        place: usize,
        start: &Address,
        opened: &mut Opened,
        stage: &Run,
        visits: &Arc<Visits>,
    ) -> Arc<AtomicBool> {
        if let Some(model) = opened.model() {
            self.models.lock().unwrap().entry(origin(start)).or_insert(model);
        }
        if self.job.files.is_some() || (self.job.details && opened.has_links() == Some(false)) {
            opened.visit_with(visits.clone());
        }
        let is_known = Arc::new(AtomicBool::new(false));
        let label = &self.job.inputs.all[place].label;
        if let Some(mut frontier) =
            self.job.since.as_ref().filter(|_| !self.job.split).and_then(|since| since.frontier(label))
        {
            let (flag, stop) = (is_known.clone(), stage.stop.clone());
            opened.load_nothing_ahead();
            stage.watch(move |batch, facts| {
                if frontier.is_passed(&batch.columns, &batch.rows, facts.stated) {
                    flag.store(true, Relaxed);
                    stop.cancel();
                }
            });
        }
        is_known
    }

    /// Each input gets a page that is loaded afresh, so the last one's rows cannot be taken for its own.
    pub(super) async fn open(&self, place: usize, job: &list::Job, stage: &Run) -> Result<Opened, Halt> {
        if self.job.steps.is_empty() {
            return job.open_part(&self.loader, stage).await;
        }
        // The selector may match nothing until the steps are done.
        let query = ListQuery { selector: None, next: None, ..job.query.clone() };
        let mut opened = list::Job { query, ..job.clone() }.open_part(&self.loader, stage).await?;
        if job.pace > 0.0 {
            tokio::time::sleep(Duration::from_secs_f64(1.0 / job.pace)).await;
        }
        let value = &self.job.inputs.all[place].value;
        let steps: Vec<_> = self.job.steps.iter().map(|step| step.with_input(value)).collect();
        match act::search(self.app, opened.tab().tab(), &steps).await {
            Err(_) if opened.shows_wall() => return Ok(opened),
            searched => searched?,
        }
        if !opened.look_again(job.query.clone()).await? && self.job.steps.iter().any(act::Step::takes_input) {
            let message = "The page showed the same rows after the steps, so they may not be this input's. Add a step that submits the search, or one that waits.";
            return Err(doubt(Why::PagesFailed, message.into()).into());
        }
        Ok(opened)
    }
}
