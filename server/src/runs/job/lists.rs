//! Reads the list at one starting point into its stage.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use listwright_protocol::lists::ListQuery;
use listwright_protocol::{Address, Code, Fault};
use serde::{Deserialize, Serialize};

use super::parts::Start;
use super::sheet::Sheet;
use super::shortcut::Shortcut;
use super::visits::Visits;
use super::{Outcome, Pipeline, doubt, is_local};
use crate::act;
use crate::runs::list::part::{self, Model, Opened};
use crate::runs::loader::WorkingTab;
use crate::runs::verdict::{self, End, Evidence, Total};
use crate::runs::{Batch, Doubt, Halt, Run, Verdict, Why, list};

/// The cursor of a stage whose list is whole.
#[derive(Serialize, Deserialize)]
struct Whole(Verdict);

pub fn origin(address: &Address) -> String {
    address.expose().splitn(4, '/').take(3).collect()
}

impl Pipeline<'_> {
    pub(super) async fn read_list(&self, place: usize, start: &Start, visits: &Arc<Visits>) -> Result<Outcome, Fault> {
        let may_fetch = self.may_fetch(start);
        let is_open = may_fetch && self.shortcut(start, |shortcut| shortcut.is_open());
        let fetched = if is_open { self.fetch(start).await } else { None };
        if is_open && self.shortcut(start, |shortcut| shortcut.takes(fetched.as_ref())) {
            let sheet = fetched.unwrap_or_default();
            let mut evidence = Evidence { rows: sheet.rows.len() as u64, ..Evidence::of(Ok(End::OnlyPage)) };
            evidence.witnesses.total = sheet.stated.map(Total::of);
            return Ok(Outcome::of(sheet, verdict::decide(&evidence)));
        }
        let outcome = Box::pin(self.read_in_tab(place, start, visits)).await?;
        if may_fetch && outcome.verdict.why().is_none() && !outcome.sheet.rows.is_empty() {
            let is_due = !is_open && self.shortcut(start, |shortcut| shortcut.would_learn_from(&outcome.sheet));
            let fetched = if is_due { self.fetch(start).await } else { fetched };
            if is_due || fetched.is_some() {
                self.shortcut(start, |shortcut| shortcut.compare(fetched.as_ref(), &outcome.sheet));
            }
        }
        Ok(outcome)
    }

    /// Whether nothing is wanted of the list that needs a tab, and there are enough like it to repay the proof.
    fn may_fetch(&self, start: &Start) -> bool {
        let (job, list) = (self.job, &self.job.list);
        let has_links = || self.model(start).is_none_or(|model| model.has_links());
        job.inputs.all.len() >= 8
            && !job.inputs.may_differ
            && !start.is_part
            && start.steps.is_empty()
            && job.files.is_none()
            && (!job.details || has_links())
            && !list.expand
            && !list.query.data
    }

    fn shortcut<T>(&self, start: &Start, work: impl FnOnce(&mut Shortcut) -> T) -> T {
        work(self.shortcuts.lock().unwrap().entry(origin(&start.address)).or_default())
    }

    async fn fetch(&self, start: &Start) -> Option<Sheet> {
        let (anchor, model) = (self.shortcut(start, |shortcut| shortcut.anchor.clone())?, self.model(start)?);
        let (shown, stated, language) = self.list_at(start).fetch_whole(&anchor, &model).await?;
        Some(Sheet { columns: shown.columns, rows: shown.rows, pages: 1, stated, language, ..Sheet::default() })
    }

    fn model(&self, start: &Start) -> Option<Model> {
        self.models.lock().unwrap().get(&origin(&start.address)).cloned()
    }

    pub(super) fn list_at(&self, start: &Start) -> list::Job {
        let mut job = list::Job { start: start.address.clone(), ..self.job.list.clone() };
        job.tab.take_if(|_| start.is_part || start.address != self.job.list.start);
        job.query.recipe = self.model(start).as_ref().and_then(Model::recipe);
        job
    }

    async fn read_in_tab(&self, place: usize, start: &Start, visits: &Arc<Visits>) -> Result<Outcome, Fault> {
        let name = format!("list {}", start.key());
        let mut stage = self.work.stage(place, &name)?;
        match stage.cursor::<serde_json::Value>().and_then(|cursor| serde_json::from_value(cursor).ok()) {
            // A row that was not visited in full is tried again by reading its list again.
            Some(Whole(_)) if visits.has_gaps() => stage = self.work.restart(place, &name)?,
            Some(Whole(verdict)) => return Ok(Outcome::of(Sheet::of(&stage)?, verdict)),
            None => {}
        }
        let had_model = self.model(start).is_some();
        let is_one_of_many = self.job.inputs.are_many() || start.is_part;
        let (verdict, fault) = match self.fill(place, start, &stage, visits).await {
            Ok(verdict) => (verdict, None),
            Err(Halt::Doubt(doubt)) => (doubt.into(), None),
            Err(Halt::Fault(fault)) => (doubt(fault.code.into(), fault.message.clone()).into(), Some(fault)),
        };
        if verdict.why().is_none() {
            stage.commit(Batch { cursor: serde_json::to_value(Whole(verdict.clone())).ok(), ..Batch::default() })?;
        }
        let mut outcome = Outcome::of(Sheet::of(&stage)?, verdict);
        match fault {
            None => {}
            // A filter that may not be used is passed over.
            Some(fault) if start.is_part && fault.code == Code::NotAllowed => {}
            Some(fault) if is_local(&fault) && (is_one_of_many || stage.rows() > 0) => {
                outcome.lacked_model = fault.code == Code::NoList && !had_model;
            }
            Some(fault) if self.job.saved.is_some() && matches!(fault.code, Code::NoMatch | Code::NoList) => {
                let message = format!("The page has changed, and no file was written. {}", fault.message);
                outcome.verdict = doubt(Why::Changed, message).into();
            }
            fault => outcome.fault = fault,
        }
        Ok(outcome)
    }

    async fn fill(&self, place: usize, start: &Start, stage: &Run, visits: &Arc<Visits>) -> Result<Verdict, Halt> {
        let (model, mut job) = (self.model(start), self.list_at(start));
        let mut opened = tokio::select! {
            opened = self.open(place, start, &job, Some(stage)) => opened?,
            () = stage.stop.cancelled() => return Err(Doubt::Stopped.into()),
        };
        if !start.steps.is_empty() && stage.rows() > 0 {
            // No address leads to where steps did, so the list is read again, and as much further.
            job.max_rows = job.max_rows.saturating_add(stage.rows());
            job.pages = job.pages.map(|pages| pages + stage.pages());
            stage.replace(Batch::default())?;
        }
        if self.job.inputs.may_differ && model.is_some() && opened.model().is_none() {
            opened.look_again(self.job.list.query.clone()).await?;
        }
        let tab = opened.tab().clone();
        let model = model.filter(|_| stage.rows() == 0);
        let verdict = if model.map_or(Ok(false), |model| opened.is_empty_like(&model))? {
            verdict::decide(&Evidence::of(Ok(End::OnlyPage)))
        } else if start.cap.is_some() && opened.stated() > start.cap {
            stage.note(|facts| facts.stated = opened.stated());
            doubt(Why::ShortOfStated, "It states more rows than the site shows.".into()).into()
        } else {
            let is_known = self.prepare(place, start, &mut opened, stage, visits);
            match job.read_part(self.app, stage, opened).await? {
                verdict if verdict.why() == Some(Why::Stopped) && is_known.load(Relaxed) => {
                    verdict::decide(&Evidence { doubts: part::doubts_of(stage), ..Evidence::of(Ok(End::KnownRows)) })
                }
                verdict => verdict,
            }
        };
        self.put_away(start, tab, verdict.why().is_none());
        Ok(verdict)
    }

    fn put_away(&self, start: &Start, tab: Arc<WorkingTab>, is_sound: bool) {
        if is_sound && self.may_fetch(start) && self.shortcut(start, |shortcut| shortcut.anchor.is_none()) {
            self.shortcut(start, |shortcut| shortcut.anchor = Some(tab));
        } else if start.steps.is_empty() {
            self.loader.give_back(tab);
        }
    }

    /// The flag is raised when the list's order proves that the rest of it is old.
    fn prepare(
        &self,
        place: usize,
        start: &Start,
        opened: &mut Opened,
        stage: &Run,
        visits: &Arc<Visits>,
    ) -> Arc<AtomicBool> {
        let model = opened.model();
        if self.job.files.is_some() || (self.job.details && model.as_ref().is_some_and(|own| !own.has_links())) {
            opened.visit_with(visits.clone());
        }
        self.keep_model(start, model);
        let is_known = Arc::new(AtomicBool::new(false));
        // A reading that is resumed has not seen the order of the rows before it.
        let since = self.job.since.as_ref().filter(|_| !self.job.split && stage.rows() == 0);
        if let Some(mut frontier) = since.and_then(|since| since.frontier(&self.job.inputs.all[place].label)) {
            let (flag, stop) = (is_known.clone(), stage.stop.clone());
            opened.load_nothing_ahead();
            stage.watch(move |batch, facts| {
                if frontier.is_passed(&batch.columns, &batch.rows, facts) {
                    flag.store(true, Relaxed);
                    stop.cancel();
                }
            });
        }
        is_known
    }

    pub(super) fn keep_model(&self, start: &Start, model: Option<Model>) {
        if let Some(model) = model {
            self.models.lock().unwrap().entry(origin(&start.address)).or_insert(model);
        }
    }

    /// Each input gets a page that is loaded afresh, so the last one's rows cannot be taken for its own.
    /// With a `stage`, it is the page at which that stopped.
    pub(super) async fn open(
        &self,
        place: usize,
        start: &Start,
        job: &list::Job,
        stage: Option<&Run>,
    ) -> Result<Opened, Halt> {
        if start.steps.is_empty() {
            return job.open_part(&self.loader, stage).await;
        }
        // The selector may match nothing until the steps are done.
        let query = ListQuery { selector: None, next: None, ..job.query.clone() };
        let mut opened = list::Job { query, ..job.clone() }.open_part(&self.loader, None).await?;
        if job.pace > 0.0 {
            tokio::time::sleep(Duration::from_secs_f64(1.0 / job.pace)).await;
        }
        let value = &self.job.inputs.all[place].value;
        let steps: Vec<_> = start.steps.iter().map(|step| step.with_input(value)).collect();
        match act::search(self.app, opened.tab().tab(), &steps).await {
            Err(_) if opened.shows_wall() => return Ok(opened),
            searched => searched?,
        }
        if !opened.look_again(job.query.clone()).await? && start.steps.iter().any(act::Step::takes_input) {
            let message = "The page showed the same rows after the steps, so they may not be this input's. Add a step that submits the search, or one that waits.";
            return Err(doubt(Why::PagesFailed, message.into()).into());
        }
        Ok(opened)
    }
}
