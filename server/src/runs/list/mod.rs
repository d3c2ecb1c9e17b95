//! The run behind `list_extract`. `docs/whole-lists.md` tells what it promises.

mod collector;
mod cursor;
mod expected;
pub mod growing;
mod head;
mod loading;
mod look_ahead;
mod matching;
mod no_list;
mod numbering;
mod page;
mod paging;
pub mod part;
mod putting_back;
mod reader;
mod readiness;
mod repeats;
mod replay;
mod row;
mod sweep;
mod switching;
mod witnessing;
mod writer;

use std::sync::Arc;
use std::time::Duration;

use listwright_protocol::lists::{ListQuery, Wall};
use listwright_protocol::{Address, Code, Fault};
use serde::{Deserialize, Serialize};

use self::cursor::Cursor;
use self::expected::Expected;
use self::loading::ListPages;
use self::look_ahead::LookAhead;
use self::page::Page;
use self::paging::Paging;
use self::reader::Reader;
use self::readiness::steady;
use self::writer::Writer;
use super::loader::companion::Declined;
use super::loader::{Fence, Loader, WorkingTab};
use super::verdict::{self, End};
use super::{Doubt, Failure, Halt, Run, Verdict, Why};
use crate::browsers::{Browser, BrowserKind, Browsers, Tab};
use crate::{App, urls};

const PUTTING_BACK_LIMIT: Duration = Duration::from_secs(8);

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Job {
    pub start: Address,
    /// The tab that shows `start`. A stored job has none, and opens its own.
    #[serde(skip)]
    pub tab: Option<Tab>,
    pub browser: BrowserKind,
    /// Another profile may be signed in as someone else.
    pub profile: String,
    pub query: ListQuery,
    /// Given only if the caller set it.
    pub pages: Option<u64>,
    pub max_rows: u64,
    pub grow: bool,
    pub expand: bool,
    pub pace: f64,
}

impl Job {
    pub fn label(&self) -> String {
        urls::shown(&self.start)
    }

    pub async fn run(&self, app: &Arc<App>, run: &Run) -> Result<Verdict, Fault> {
        self.run_from(app, run, None).await
    }

    async fn run_from(&self, app: &Arc<App>, run: &Run, opened: Option<part::Opened>) -> Result<Verdict, Fault> {
        let mut begun = None;
        let outcome = tokio::select! {
            biased;
            () = run.stop.cancelled() => Err(Doubt::Stopped.into()),
            outcome = Box::pin(self.read(&app.browsers, run, opened, &mut begun)) => outcome,
        };
        if let Some((paging, start)) = begun {
            let theirs = Reader { tab: paging.first_tab.clone(), ..paging.reader.clone() };
            if paging.turned_in_place != 0 {
                let turning = putting_back::turn_back(&theirs, &start, paging.turned_in_place);
                tokio::time::timeout(PUTTING_BACK_LIMIT, turning).await.ok();
            }
            theirs.tab.claim.finish().await;
        }
        outcome.or_else(Halt::into_verdict)
    }

    /// Leaves in `begun` what is needed to put the person's tab back, also when it is dropped half-way.
    async fn read<'j>(
        &'j self,
        browsers: &Browsers,
        run: &Run,
        opened: Option<part::Opened>,
        begun: &mut Option<(Paging<'j>, Page)>,
    ) -> Result<Verdict, Halt> {
        let cursor = run.cursor::<Cursor>().filter(|_| run.rows() > 0).map(Cursor::upgraded);
        let kind = cursor.as_ref().map_or(self.browser, |cursor| cursor.browser);
        run.note(|facts| (facts.browser, facts.profile) = (Some(kind.name().into()), Some(self.profile.clone())));
        // Nobody can sign in to the companion that a run has switched to.
        let past_walls = |halt: Halt| match halt.failure().and_then(Failure::wall) {
            Some(wall) if kind != self.browser => Declined::at_wall(wall).into(),
            _ => halt,
        };
        let (reader, first) = match opened {
            Some(opened) if kind == self.browser => (opened.reader, opened.first),
            _ => self.begin(browsers, kind, cursor.as_ref()).await.map_err(past_walls)?,
        };
        let tab = reader.tab.tab().clone();
        let (paging, start) = begun.insert((Paging::new(self, reader, &first), first.clone()));
        self.note_fields(run, &first);

        let mut writer = Writer::new(run, self, kind);
        let is_resumed = cursor.as_ref().is_some_and(|cursor| !cursor.starts_over);
        let end = if first.rows.is_empty() {
            let has_rows = cursor.is_some();
            without_rows(&paging.reader, &first, has_rows).await
        } else {
            cursor.map(|cursor| writer.resume(cursor, &first)).transpose()?;
            paging.read(first, is_resumed, &mut writer).await
        };
        match judge(&mut writer, end.map_err(past_walls)) {
            Ok(verdict) if verdict.why() == Some(Why::CannotPaint) && kind == BrowserKind::User => {
                switching::finish_in_companion(&browsers.companion, self, run, &tab, start).await
            }
            Err(fault) if fault.code == Code::Restricted && self.has_left_site().await => {
                Err(Doubt::LeftThePage.into())
            }
            outcome => Ok(outcome?),
        }
    }

    /// A tab that the person took to a page which is off limits is gone, rather than forbidden.
    async fn has_left_site(&self) -> bool {
        let Some(tab) = &self.tab else { return false };
        tab.info().await.is_ok_and(|info| !urls::same_origin(&Address::new(info.url), &self.start))
    }

    async fn begin(
        &self,
        browsers: &Browsers,
        kind: BrowserKind,
        cursor: Option<&Cursor>,
    ) -> Result<(Reader, Page), Halt> {
        let Some(tab) = &self.tab else {
            let query = ListQuery { recipe: cursor.and_then(|cursor| cursor.recipe.clone()), ..self.query.clone() };
            let address = cursor.map_or(&self.start, |cursor| &cursor.address);
            return self.open(browsers.of_profile(kind, &self.profile).await?, address, query).await;
        };
        let reader = Reader::new(WorkingTab::borrow(tab).await?, self.query.clone(), self.pace);
        let first = steady(&reader, None, &Expected::default(), None).await?;
        Ok((reader, first))
    }

    /// Loads the page at which reading begins, in a working tab.
    async fn open(&self, browser: Browser, address: &Address, query: ListQuery) -> Result<(Reader, Page), Halt> {
        let (expected, ahead) = (&Expected::default(), &LookAhead::default());
        let pages = ListPages { query: &query, pages_per_second: self.pace, expected, ahead, is_spent: false };
        let (first, tab) = Loader::new(browser, self.pace, Fence::default()).render(&pages, address).await?;
        Ok((Reader::new(tab, query, self.pace), first))
    }

    fn note_fields(&self, run: &Run, first: &Page) {
        let is_typed = |name: &str| self.query.given_kinds().any(|(own, _)| own == name);
        run.note(|facts| {
            facts.typed =
                first.columns.iter().filter(|column| is_typed(&column.name)).map(|column| column.key.clone()).collect();
            // A resumed run follows its recipe, and weighs nothing again.
            if first.list.is_some() && !first.reading.others.is_empty() {
                facts.other_lists = no_list::close_seconds(&first.reading);
            }
            facts.unmatched = first.list.as_ref().map(|list| list.unmatched.clone()).unwrap_or_default();
        });
    }
}

fn judge(writer: &mut Writer, end: Result<End, Halt>) -> Result<Verdict, Fault> {
    let end = match end {
        Ok(end) => Ok(end),
        Err(Halt::Doubt(doubt)) => Err(doubt),
        Err(Halt::Fault(fault)) => return Err(fault),
    };
    let evidence = writer.evidence(end)?;
    #[cfg(test)]
    let evidence = super::simulator::tampered(evidence);
    Ok(verdict::decide(&evidence))
}

/// Why a first page has no rows. A page that says so itself is a whole list of none.
async fn without_rows(reader: &Reader, page: &Page, had_rows: bool) -> Result<End, Halt> {
    Expected::default().prove(page)?;
    let reading = &page.reading;
    Err(match () {
        _ if had_rows && reading.offers_login => Failure::Wall(Wall::Login).into(),
        _ if had_rows => Doubt::PlaceLost.into(),
        _ if reading.cut => Code::TooLarge
            .because("The page exceeds the limits on elements, depth or text, and no list was found in the rest.")
            .into(),
        _ if page.lost_frame => Doubt::FrameLost.into(),
        _ if reading.ended && reading.pager.next.is_some() => Doubt::EmptyFirstPage.into(),
        _ if reading.ended => return Ok(End::OnlyPage),
        _ if page.activity.lazy && !reader.tab.paints().await? => Failure::CannotPaint.into(),
        _ if reading.busy || page.activity.loading => Failure::StillLoading.into(),
        _ if reading.withheld => {
            Code::Restricted.because("No list was found, but the page has a frame whose host is off limits.").into()
        }
        _ => no_list::fault(reading).into(),
    })
}
