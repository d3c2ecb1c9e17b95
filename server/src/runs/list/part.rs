//! A list that a job opens itself, and looks at before and while it is read.

use std::collections::HashSet;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use listwright_protocol::lists::{Column, ListQuery, Recipe};
use listwright_protocol::{Address, Fault, Handle};

use super::Job;
use super::cursor::Cursor;
use super::expected::Expected;
use super::loading::ListPages;
use super::look_ahead::LookAhead;
use super::page::Page;
use super::reader::Reader;
use super::readiness::steady;
use super::row;
use crate::browsers::Tab;
use crate::runs::loader::{Extract, Loader, WorkingTab, fetchable_origin};
use crate::runs::{Doubt, Failure, Halt, NewRow, Run, Verdict};
use crate::{App, urls};

/// Is shown every row while a tab has it, so no page is fetched. A row may be shown more than once.
pub trait Visitor: Send + Sync {
    /// Says whether it has made the page draw its rows anew, and so must be shown them again.
    fn visit<'v>(&'v self, tab: &'v Tab, shown: Shown) -> BoxFuture<'v, Result<bool, Halt>>;
}

/// The list as one look at its page has it.
pub struct Shown {
    pub container: Handle,
    pub columns: Vec<Column>,
    pub rows: Vec<NewRow>,
    pub handles: Vec<Handle>,
}

/// The page at which reading begins, in its tab.
#[derive(Clone)]
pub struct Opened {
    pub(super) reader: Reader,
    pub(super) first: Page,
}

/// What one list of a site says of its others.
#[derive(Clone)]
pub struct Model(Arc<Page>);

impl Job {
    /// Loads the list, or the page at which `run` stopped.
    pub async fn open_part(&self, loader: &Loader, run: Option<&Run>) -> Result<Opened, Halt> {
        let cursor = run.filter(|run| run.rows() > 0).and_then(Run::cursor::<Cursor>);
        let recipe = cursor.as_ref().map_or(&self.query.recipe, |cursor| &cursor.recipe).clone();
        let query = ListQuery { recipe, ..self.query.clone() };
        let (first, tab) = match &self.tab {
            Some(tab) if cursor.is_none() => {
                let reader = Reader::new(WorkingTab::borrow(tab).await?, query.clone(), self.pace);
                (steady(&reader, None, &Expected::default(), None).await?, reader.tab)
            }
            _ => {
                let (expected, ahead) = (&Expected::default(), &LookAhead::default());
                let pages = ListPages { query: &query, pages_per_second: self.pace, expected, ahead, is_spent: false };
                loader.render(&pages, cursor.as_ref().map_or(&self.start, |cursor| &cursor.address)).await?
            }
        };
        Ok(Opened { reader: Reader::new(tab, query, self.pace), first })
    }

    /// The list with its stated total and its language, if its page's HTML gives no sign that there is more of it.
    pub async fn fetch_whole(
        &self,
        through: &WorkingTab,
        model: &Model,
    ) -> Option<(Shown, Option<u64>, Option<String>)> {
        fetchable_origin(&self.start)?;
        let (expected, ahead) = (&Expected::like(&model.0), &LookAhead::default());
        let pages = ListPages { query: &self.query, pages_per_second: self.pace, expected, ahead, is_spent: true };
        let page = pages.fetch(through.tab(), &self.start, urls::pace(&self.start, self.pace)).await.ok()?.ok()?;
        let marks: HashSet<_> = page.rows.iter().map(row::Row::mark).collect();
        let is_plain = (page.arrival.status, page.address()) == (200, &self.start)
            && page.arrival.unclosed == 0
            && marks.len() == page.rows.len()
            && marks.len() as u64 <= self.max_rows
            && expected.is_met_by(&page)
            && !expected.is_truncated(&page)
            && !may_have_more(&page);
        Some((Shown::of(&page).filter(|_| is_plain)?, page.reading.stated, page.reading.language))
    }

    pub async fn read_part(&self, app: &Arc<App>, run: &Run, opened: Opened) -> Result<Verdict, Fault> {
        self.run_from(app, run, Some(opened)).await
    }
}

impl Opened {
    pub fn tab(&self) -> &Arc<WorkingTab> {
        &self.reader.tab
    }

    pub fn model(&self) -> Option<Model> {
        (!self.first.rows.is_empty()).then(|| Model(self.first.clone().into()))
    }

    pub fn address(&self) -> &Address {
        self.first.address()
    }

    pub fn stated(&self) -> Option<u64> {
        self.first.reading.stated
    }

    /// Whether it has the frame of the model's site, and the model's container with no row in it.
    pub fn is_empty_like(&self, model: &Model) -> Result<bool, Failure> {
        let (page, expected) = (&self.first, Expected::like(&model.0));
        let is_last = page.pager().next.is_none();
        match &page.rows[..] {
            [] => Ok(is_last && expected.prove(page).is_ok()),
            // A notice in the container passes for a row where it has no others beside it.
            [lone] if is_last && lone.link.is_none() && !expected.is_met_by(page) => {
                let says_none = lone.cells.iter().any(|(_, text)| listwright_study::jobs::says_none(text));
                let is_alike = lone.cells.iter().any(|(id, _)| model.0.rows.iter().any(|row| row.cell(*id).is_some()));
                if says_none || is_alike { Ok(says_none) } else { Err(Failure::Unrecognised) }
            }
            _ => Ok(false),
        }
    }

    pub fn shows_wall(&self) -> bool {
        self.first.wall().is_some()
    }

    pub fn visit_with(&mut self, visitor: Arc<dyn Visitor>) {
        self.reader.visitor = Some(visitor);
    }

    /// For a list that is likely to be left early.
    pub fn load_nothing_ahead(&mut self) {
        self.reader.looks_ahead = false;
    }

    /// Waits for the rows that steps have brought, and says whether anything shows that the page answered them.
    pub async fn look_again(&mut self, query: ListQuery) -> Result<bool, Halt> {
        let stale = self.first.print();
        let before = std::mem::replace(&mut self.reader.query, query);
        let is_comparable = before.fields == self.reader.query.fields;
        let page = steady(&self.reader, None, &Expected::default(), is_comparable.then_some(stale)).await?;
        let has_moved = page.document != self.first.document || page.reading.ended != self.first.reading.ended;
        let has_answered = has_moved || page.print() != stale || page.reading.stated != self.first.reading.stated;
        self.first = page;
        Ok(has_answered)
    }
}

impl Model {
    /// Whether most rows have a link of their own.
    pub fn has_links(&self) -> bool {
        2 * self.0.rows.iter().filter(|row| row.link.is_some()).count() > self.0.rows.len()
    }

    pub fn recipe(&self) -> Option<Recipe> {
        self.0.list.as_ref().map(|list| list.recipe.clone())
    }
}

/// What a list that was left early had noticed by then.
pub fn doubts_of(run: &Run) -> Vec<Doubt> {
    run.cursor::<Cursor>().into_iter().flat_map(|cursor| cursor.doubts).map(Doubt::Remembered).collect()
}

impl Shown {
    fn of(page: &Page) -> Option<Self> {
        let ids = row::column_ids(&page.columns);
        let rows = page.rows.iter().map(|row| {
            let cells = ids.iter().map(|&id| row.cell(id).unwrap_or_default().to_owned()).collect();
            NewRow { cells, link: row.link.clone(), source: page.address().clone() }
        });
        let (container, handles) = (page.list.as_ref()?.container, page.rows.iter().map(|row| row.handle).collect());
        Some(Self { container, columns: page.columns.clone(), rows: rows.collect(), handles })
    }
}

pub(super) async fn show(reader: &Reader, page: &Page) -> Result<(), Halt> {
    let Some(visitor) = &reader.visitor else { return Ok(()) };
    let mut redrawn = None;
    while let Some(shown) = Shown::of(redrawn.as_ref().unwrap_or(page))
        && visitor.visit(reader.tab.tab(), shown).await?
    {
        let again = steady(reader, None, &Expected::default(), None).await?;
        // A list that is drawn anew may have gone back to its first page.
        if !again.rows.iter().any(|row| page.rows.iter().any(|own| own.mark() == row.mark())) {
            return Err(Doubt::PlaceLost.into());
        }
        redrawn = Some(again);
    }
    Ok(())
}

/// Whether anything on a fetched page hints at rows that its HTML lacks.
fn may_have_more(page: &Page) -> bool {
    let (reading, pager, rows) = (&page.reading, page.pager(), page.rows.len() as u64);
    let controls = [&pager.next, &pager.previous, &pager.first, &pager.earlier];
    let counts = [reading.more_than, reading.about, reading.first_row.filter(|&first| first > 1)];
    controls.iter().any(|control| control.is_some())
        || !(pager.leads.is_empty() && pager.folded.is_empty())
        || pager.last > Some(1)
        || counts.iter().any(Option::is_some)
        || reading.stated.is_some_and(|stated| stated != rows)
        || reading.listed > Some(rows)
        || reading.cap.is_some()
        || reading.index.is_some()
        || [reading.busy, reading.trouble, reading.cut, reading.clipped, page.wall().is_some()].contains(&true)
        || page.list.as_ref().is_some_and(|list| list.has_stand_in)
}
