//! The run behind `list_extract`. `docs/whole-lists.md` tells what it promises.

mod collector;
mod fast_path;
pub mod growing;
mod halt;
mod ledger;
mod line;
mod matching;
mod numbering;
mod paging;
mod putting_back;
mod reader;
mod readiness;
mod replay;
mod seams;
mod sight;
mod sweep;
mod switching;
mod visits;

use std::sync::Arc;
use std::time::Duration;

use listwright_protocol::lists::ListQuery;
use listwright_protocol::{Address, Code, Fault};
use serde::{Deserialize, Serialize};

use self::halt::Halt;
use self::ledger::{Cursor, Ledger};
use self::paging::Pages;
use self::reader::Reader;
use self::readiness::{Expected, steady};
use self::sight::Sight;
use super::{Ending, Run, Why};
use crate::browsers::{BrowserKind, Tab};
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

    pub async fn run(&self, app: &Arc<App>, run: &Run) -> Result<Ending, Fault> {
        let mut begun = None;
        let outcome = tokio::select! {
            biased;
            () = run.stop.cancelled() => None,
            outcome = Box::pin(self.read(app, run, &mut begun)) => Some(outcome),
        };
        if let Some((mut pages, start)) = begun {
            let mut theirs = pages.left_behind.take().unwrap_or(pages.reader);
            if pages.turned_in_place != 0 {
                let turning = putting_back::turn_back(&mut theirs, &start, pages.turned_in_place);
                tokio::time::timeout(PUTTING_BACK_LIMIT, turning).await.ok();
            }
            theirs.claim.finish().await;
        }
        match outcome {
            None => Ok(Ending::stopped()),
            Some(Ok(())) => Ok(Ending::Complete),
            Some(Err(Halt::Short(why, message))) => Ok(Ending::Short(why, message)),
            Some(Err(Halt::Fault(fault))) => Err(fault),
        }
    }

    /// Leaves in `begun` what is needed to put the person's tab back, also when it is dropped half-way.
    async fn read<'j>(&'j self, app: &App, run: &Run, begun: &mut Option<(Pages<'j>, Sight)>) -> Result<(), Halt> {
        let cursor = run.cursor::<Cursor>().filter(|_| run.rows() > 0);
        let kind = cursor.as_ref().map_or(self.browser, |cursor| cursor.browser);
        run.note(|facts| (facts.browser, facts.profile) = (Some(kind.name().into()), Some(self.profile.clone())));
        let (reader, first) = self.begin(app, kind, cursor.as_ref()).await?;
        let tab = reader.tab().clone();
        let (pages, start) = begun.insert((Pages::new(self, reader), first.clone()));
        self.note_fields(run, &first);

        let mut ledger = Ledger::new(run, self, kind);
        let is_fresh = cursor.is_none();
        cursor.map(|cursor| ledger.resume(cursor)).transpose()?;
        let outcome = if first.lines.is_empty() {
            without_rows(&mut pages.reader, &first, is_fresh).await
        } else {
            pages.read(first, is_fresh, &mut ledger).await
        };
        match ledger.verdict(outcome) {
            Err(halt) if halt.is(Why::CannotPaint) && kind == BrowserKind::User => {
                switching::finish_in_companion(app, self, run, &tab, start).await
            }
            Err(Halt::Fault(fault)) if fault.code == Code::Restricted && self.has_left_site().await => {
                Err(Halt::navigated_away())
            }
            Err(halt) if kind != self.browser => Err(switching::at_wall(&halt).unwrap_or(halt)),
            outcome => outcome,
        }
    }

    /// A tab that the person took to a page which is off limits is gone, rather than forbidden.
    async fn has_left_site(&self) -> bool {
        let Some(tab) = &self.tab else { return false };
        tab.info().await.is_ok_and(|info| !urls::same_origin(&Address::new(info.url), &self.start))
    }

    async fn begin(&self, app: &App, kind: BrowserKind, cursor: Option<&Cursor>) -> Result<(Reader, Sight), Halt> {
        let Some(tab) = &self.tab else {
            let query = ListQuery { recipe: cursor.and_then(|cursor| cursor.recipe.clone()), ..self.query.clone() };
            let address = cursor.map_or(&self.start, |cursor| &cursor.address);
            let browser = app.browsers.of_profile(kind, &self.profile).await?;
            return visits::open(&browser, address, query, self.pace, &Expected::default()).await;
        };
        let mut reader = Reader::new(tab.claim().await?, false, self.query.clone(), self.pace);
        let first = steady(&mut reader, None, &Expected::default(), None).await?;
        Ok((reader, first))
    }

    fn note_fields(&self, run: &Run, first: &Sight) {
        let is_typed = |name: &str| self.query.fields.iter().any(|field| field.name == name && field.kind.is_some());
        run.note(|facts| {
            facts.typed =
                first.columns.iter().filter(|column| is_typed(&column.name)).map(|column| column.key.clone()).collect();
            facts.unmatched = first.list.as_ref().map(|list| list.unmatched.clone()).unwrap_or_default();
        });
    }
}

/// Why a first page has no rows. A page that says so itself is a whole list of none.
async fn without_rows(reader: &mut Reader, sight: &Sight, is_fresh: bool) -> Result<(), Halt> {
    let reading = &sight.reading;
    Err(match (sight.wall(), sight.failure()) {
        (Some(wall), _) => Halt::wall(wall),
        (_, Some(status)) if status == sight.arrival.status => Halt::http(status, None),
        (_, Some(_)) => Halt::error_page(),
        _ if !is_fresh => Halt::short(Why::Interrupted, "The page no longer shows this list. Rerun it."),
        _ if reading.cut => Code::TooLarge
            .because("The page is past the limits on elements, depth or text, and no list was found in the rest.")
            .into(),
        _ if reading.ended => return Ok(()),
        _ if sight.activity.lazy && !reader.paints().await? => Halt::cannot_paint(),
        _ if reading.busy || sight.activity.loading => Halt::still_loading(),
        _ if reading.withheld => {
            Code::Restricted.because("No list was found, but the page has a frame whose host is off limits.").into()
        }
        _ => Code::NoList
            .because(
                "This page has no list. If you see one, give its selector; page_study with all shows the candidates.",
            )
            .into(),
    })
}
