//! A job: a queue of starting points, each read as a list with a verdict of its own, and each row's details and file.
//! `docs/jobs.md` tells what it promises.

mod columns;
mod details;
mod drafts;
mod file_names;
mod files;
mod identity;
pub mod inputs;
mod lists;
mod parts;
mod pressing;
pub mod saved;
mod sheet;
mod shortcut;
pub mod since;
mod splitting;
mod table;
mod visits;
mod work;

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use listwright_protocol::jobs::{EndWaiting, WaitForPerson};
use listwright_protocol::lists::Wall;
use listwright_protocol::{Address, Code, Fault};
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep};

pub use self::columns::Columns;
use self::drafts::Drafts;
pub use self::file_names::check_pattern;
use self::inputs::{Input, Inputs};
use self::parts::Start;
use self::sheet::Sheet;
use self::shortcut::Shortcut;
use self::table::Table;
use self::work::Work;
pub use self::work::forget_work;
use super::list::{self, part::Model};
use super::loader::{Fence, Loader};
use super::{Doubt, Failed, Failure, Halt, Remembered, Run, Verdict, Why};
use crate::act::Step;
use crate::browsers::BrowserKind;
use crate::{App, urls};

const LANES: usize = 4;
/// After this many inputs in a row have failed, the rest are left for a resume.
const MOST_FAILURES_IN_A_ROW: u32 = 20;
/// How long to wait for the person before trying the site again anyway.
const TRY_AGAIN: Duration = Duration::from_secs(20);
/// A try that lasts this long has got past the wall.
const PAST_THE_WALL: Duration = Duration::from_secs(5);

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Job {
    /// How each list is read. Its `start` is that of the first.
    pub list: list::Job,
    pub inputs: Inputs,
    pub steps: Vec<Step>,
    pub details: bool,
    pub files: Option<String>,
    pub files_from: Option<String>,
    pub since: Option<since::Since>,
    pub split: bool,
    pub wait_secs: f64,
    /// Of a saved job: its file, and the columns that it must find.
    pub saved: Option<(String, Columns)>,
    /// The call as it was made, for saving it.
    pub arguments: serde_json::Value,
}

/// A job while it runs.
struct Pipeline<'j> {
    job: &'j Job,
    app: &'j Arc<App>,
    run: &'j Run,
    work: Work,
    loader: Loader,
    table: Mutex<Table<'j>>,
    /// By origin, the first list that had rows.
    models: Mutex<HashMap<String, Model>>,
    shortcuts: Mutex<HashMap<String, Shortcut>>,
    drafts: Arc<Drafts>,
}

/// What one starting point gave.
struct Outcome {
    sheet: Sheet,
    verdict: Verdict,
    /// Its rows that lack their details or their file.
    failed: Vec<Failed>,
    /// Where to send the person, if it met a wall.
    stopped_at: Option<Address>,
    /// No list was found, and there was none yet to compare the page with.
    lacked_model: bool,
    /// What ends the whole job, once the rows so far are stored.
    fault: Option<Fault>,
}

impl Outcome {
    fn of(sheet: Sheet, verdict: impl Into<Verdict>) -> Self {
        Self { sheet, verdict: verdict.into(), failed: Vec::new(), stopped_at: None, lacked_model: false, fault: None }
    }

    fn wall(&self) -> Option<Wall> {
        match self.verdict.why()? {
            Why::Login => Some(Wall::Login),
            Why::Challenge => Some(Wall::Challenge),
            _ => None,
        }
    }

    /// Takes in the rows that a later stage could not finish. A wall or a stop goes before what the list said.
    fn lacks(&mut self, what: &str, failed: Vec<Failed>, halt: Option<Why>) {
        let halt = halt.filter(|why| matches!(why, Why::Login | Why::Challenge | Why::Stopped));
        if !failed.is_empty() && (halt.is_some() || self.verdict.why().is_none()) {
            let counted = format!("{} of {} rows are missing their {what}.", failed.len(), self.sheet.rows.len());
            self.verdict = match halt {
                Some(Why::Login) => Doubt::from(Failure::Wall(Wall::Login)),
                Some(Why::Challenge) => Failure::Wall(Wall::Challenge).into(),
                Some(_) => Doubt::Stopped,
                None => {
                    doubt(Why::PagesFailed, format!("{counted} Call results with action resume to try them again."))
                }
            }
            .into();
        }
        self.failed.extend(failed);
    }
}

fn doubt(why: Why, message: String) -> Doubt {
    Doubt::Remembered(Remembered { why, message, yields_to_total: false })
}

/// Whether a fault leaves the other inputs and rows readable.
fn is_local(fault: &Fault) -> bool {
    use Code::*;
    let of_page = matches!(fault.code, Restricted | TooLarge | DialogOpen | BadUrl | Timeout | Navigating | HttpError);
    of_page || matches!(fault.code, NoList | NoMatch | NotUsable | Ambiguous | StaleRef | Disconnected)
}

/// A word for the list of failures.
fn brief(halt: &Halt) -> String {
    let name = match halt {
        Halt::Doubt(Doubt::Page(failure)) => return failure.brief(),
        Halt::Doubt(doubt) => serde_json::json!(doubt.explain().0),
        Halt::Fault(fault) => serde_json::json!(fault.code),
    };
    name.as_str().unwrap_or_default().to_owned()
}

impl Job {
    pub fn label(&self) -> String {
        match self.inputs.all.len() {
            lists if self.inputs.are_many() => format!("{lists} lists of {}", urls::site(&self.list.start)),
            _ => self.list.label(),
        }
    }

    pub async fn run(&self, app: &Arc<App>, run: &Run) -> Result<Verdict, Fault> {
        let browser = app.browsers.of_profile(self.list.browser, &self.list.profile).await?;
        let fence = self.inputs.taken_from.clone().map_or_else(Fence::default, |page| Fence::around(Some(page)));
        let pipeline = Pipeline {
            job: self,
            app,
            run,
            work: Work::open(&app.config.home, &run.record(), run.stop.clone())?,
            loader: Loader::new(browser, self.list.pace, fence),
            table: Table::resume(self, run).into(),
            models: Mutex::default(),
            shortcuts: Mutex::default(),
            drafts: Drafts::new(
                app.config.output_dir.clone(),
                work::folder(&app.config.home, &run.record()),
                &run.record(),
            )
            .into(),
        };
        if self.files.is_some() {
            pipeline.drafts.sweep();
        }
        let outcome = Box::pin(pipeline.drive()).await;
        let verdict = outcome.and_then(|()| pipeline.table.lock().unwrap().verdict());
        drop(pipeline);
        if verdict.as_ref().map_or(run.rows() == 0, |verdict| verdict.why().is_none()) {
            forget_work(&app.config.home, &run.record());
        }
        verdict
    }
}

impl Pipeline<'_> {
    async fn drive(&self) -> Result<(), Fault> {
        let mut queue: VecDeque<usize> = self.table.lock().unwrap().left();
        let (mut lanes, mut walled, mut put_off) = (FuturesUnordered::new(), HashSet::new(), Vec::new());
        let mut failures_in_a_row = 0;
        let site = |place: usize| self.job.inputs.all[place].start.as_ref().map(urls::site);
        let read = |place| async move { (place, Box::pin(self.read_with_person(place)).await) };
        loop {
            // The first list is read alone, since the others are read like it. A site may keep one search at a time.
            let has_model = !self.models.lock().unwrap().is_empty();
            let is_alone = !has_model || self.job.wait_secs > 0.0 || !self.job.steps.is_empty();
            queue.extend(put_off.drain(..if has_model { put_off.len() } else { 0 }));
            while lanes.len() < if is_alone { 1 } else { LANES }
                && !self.run.stop.is_cancelled()
                && failures_in_a_row < MOST_FAILURES_IN_A_ROW
                && let Some(place) = queue.pop_front()
            {
                lanes.extend((!walled.contains(&site(place))).then(|| read(place)));
            }
            let Some((place, outcome)) = lanes.next().await else {
                if put_off.is_empty() || has_model || !self.recall_model().await {
                    return Ok(());
                }
                failures_in_a_row = 0;
                continue;
            };
            let mut outcome = outcome?;
            if let Some(fault) = outcome.fault.take() {
                self.table.lock().unwrap().publish(place, &outcome, false).ok();
                return Err(fault);
            }
            let has_failed = outcome.verdict.why() == Some(Why::HttpError) || outcome.lacked_model;
            failures_in_a_row = if has_failed { failures_in_a_row + 1 } else { 0 };
            walled.extend(outcome.wall().map(|_| site(place)));
            put_off.extend((outcome.lacked_model && !has_model).then_some(place));
            self.table.lock().unwrap().publish(place, &outcome, true)?;
            if outcome.verdict.why().is_none() {
                self.work.forget(place)?;
            }
        }
    }

    fn start_of(&self, place: usize) -> Option<Start> {
        let address = self.job.inputs.all[place].start.clone()?;
        Some(Start { address, steps: self.job.steps.clone(), is_part: false, cap: None })
    }

    /// A resumed job may have only empty lists left, which are told from errors by one that it read before.
    async fn recall_model(&self) -> bool {
        let done = self.table.lock().unwrap().first_done().filter(|_| !self.run.stop.is_cancelled());
        let Some((place, start)) = done.and_then(|place| Some((place, self.start_of(place)?))) else { return false };
        let opened = Box::pin(self.open(place, &start, &self.list_at(&start), None)).await;
        self.keep_model(&start, opened.ok().and_then(|opened| opened.model()));
        !self.models.lock().unwrap().is_empty()
    }

    /// Reads one starting point, and goes on with it for as long as the person may yet clear a wall.
    async fn read_with_person(&self, place: usize) -> Result<Outcome, Fault> {
        let (browser, mut outcome) = (&self.loader.browser, self.read(place).await?);
        let (mut deadline, mut rows, mut told) = (Instant::now(), None, None::<Address>);
        // Nobody can sign in to the companion.
        while let Some(wall) = outcome.wall().filter(|_| browser.kind() == BrowserKind::User && outcome.fault.is_none())
        {
            let progress = Some((outcome.sheet.rows.len(), outcome.failed.len()));
            if std::mem::replace(&mut rows, progress) != progress {
                deadline = Instant::now() + Duration::from_secs_f64(self.job.wait_secs);
            }
            let left = deadline.saturating_duration_since(Instant::now());
            if left.is_zero() || self.run.stop.is_cancelled() {
                break;
            }
            self.table.lock().unwrap().publish(place, &outcome, false)?;
            let address = outcome.stopped_at.clone().unwrap_or_else(|| self.job.list.start.clone());
            let address = told.get_or_insert(address).clone();
            self.run.wait_for(Some(wall))?;
            let waiting = WaitForPerson { address, wall, limit_ms: left.min(TRY_AGAIN).as_millis() as u32 };
            tokio::select! {
                (waited, ()) = async { tokio::join!(browser.ask(waiting), sleep(Duration::from_secs(1))) } => waited?,
                () = self.run.stop.cancelled() => break,
            }
            let mut again = Box::pin(self.read(place));
            outcome = match tokio::time::timeout(PAST_THE_WALL, &mut again).await {
                Ok(outcome) => outcome,
                Err(_) => {
                    self.stop_waiting(told.take())?;
                    again.await
                }
            }?;
        }
        self.stop_waiting(told)?;
        Ok(outcome)
    }

    fn stop_waiting(&self, told: Option<Address>) -> Result<(), Fault> {
        let Some(address) = told else { return Ok(()) };
        self.loader.browser.tell(EndWaiting { address });
        self.run.wait_for(None)
    }

    async fn read(&self, place: usize) -> Result<Outcome, Fault> {
        let input: &Input = &self.job.inputs.all[place];
        let Some(start) = &self.start_of(place) else {
            let nowhere = doubt(Why::PagesFailed, "Its row has no value or URL to use as input.".into());
            return Ok(Outcome::of(Sheet::default(), nowhere));
        };
        let sieve = || self.job.since.as_ref().map(|since| since.sieve(&input.label));
        let visits = Arc::new(visits::Visits::resume(self.job, &self.work, place, sieve(), self.drafts.clone())?);
        let mut outcome = self.read_list(place, start, &visits).await?;
        if self.job.split {
            outcome = Box::pin(self.split(place, start, outcome, &visits)).await?;
        }
        outcome.stopped_at = Some(start.address.clone());
        let mut made = visits.of(&outcome.sheet.rows);
        // Before the old rows go, since a saved job knows its columns by their values.
        if let Err(changed) = self.table.lock().unwrap().name_columns(&start.address, &mut outcome.sheet) {
            return Ok(Outcome::of(Sheet::default(), changed));
        }
        if let Some(sieve) = sieve() {
            let are_new = sieve.are_new(&outcome.sheet)?;
            let kept = std::mem::take(&mut outcome.sheet.rows).into_iter().zip(made).zip(are_new);
            (outcome.sheet.rows, made) = kept.filter_map(|(own, is_new)| is_new.then_some(own)).unzip();
        }
        let goes_on = |outcome: &Outcome| outcome.wall().is_none() && outcome.fault.is_none();
        if outcome.sheet.rows.is_empty() || !goes_on(&outcome) || !(self.job.details || self.job.files.is_some()) {
            return Ok(outcome);
        }
        if self.table.lock().unwrap().held(place) < outcome.sheet.rows.len() {
            self.table.lock().unwrap().publish(place, &outcome, false)?;
        }
        if self.job.details {
            Box::pin(self.add_details(place, &mut outcome, &made)).await?;
        }
        if let Some(pattern) = self.job.files.as_ref().filter(|_| goes_on(&outcome)) {
            Box::pin(self.add_files(place, pattern, &mut outcome, &made, &visits)).await?;
        }
        Ok(outcome)
    }
}
