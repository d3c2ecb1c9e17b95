//! A list that a job opens itself, and looks at before and while it is read.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use listwright_protocol::lists::{ListQuery, Recipe};
use listwright_protocol::{Fault, Handle};

use super::Job;
use super::cursor::Cursor;
use super::expected::Expected;
use super::loading::ListPages;
use super::look_ahead::LookAhead;
use super::page::Page;
use super::reader::Reader;
use super::readiness::steady;
use super::row;
use crate::App;
use crate::browsers::Tab;
use crate::runs::loader::{Loader, WorkingTab};
use crate::runs::{Doubt, Halt, NewRow, Run, Verdict};

/// Is shown every row while a tab has it, so no page is fetched. A row may be shown more than once.
pub trait Visitor: Send + Sync {
    fn visit<'v>(
        &'v self,
        tab: &'v Tab,
        container: Handle,
        rows: Vec<(Handle, NewRow)>,
    ) -> BoxFuture<'v, Result<(), Halt>>;
}

/// The page at which reading begins, in its tab.
#[derive(Clone)]
pub struct Opened {
    pub(super) reader: Reader,
    pub(super) first: Page,
}

/// What one list of a site says of its others.
#[derive(Clone)]
pub struct Model(Page);

impl Job {
    /// Loads the list, or the page at which `run` stopped.
    pub async fn open_part(&self, loader: &Loader, run: &Run) -> Result<Opened, Halt> {
        let cursor = run.cursor::<Cursor>().filter(|_| run.rows() > 0);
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

    pub async fn read_part(&self, app: &Arc<App>, run: &Run, opened: Opened) -> Result<Verdict, Fault> {
        self.run_from(app, run, Some(opened)).await
    }
}

impl Opened {
    pub fn tab(&self) -> &Arc<WorkingTab> {
        &self.reader.tab
    }

    pub fn model(&self) -> Option<Model> {
        (!self.first.rows.is_empty()).then(|| Model(self.first.clone()))
    }

    /// Whether most rows have a link of their own. `None` with no rows.
    pub fn has_links(&self) -> Option<bool> {
        let rows = &self.first.rows;
        (!rows.is_empty()).then(|| 2 * rows.iter().filter(|row| row.link.is_some()).count() > rows.len())
    }

    /// Whether it has the frame of the model's site, and the model's container with no row in it.
    pub fn is_empty_like(&self, model: &Model) -> bool {
        let pager = self.first.pager();
        self.first.rows.is_empty() && pager.next.is_none() && Expected::like(&model.0).prove(&self.first).is_ok()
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
        let has_answered = has_moved || page.print() != stale;
        self.first = page;
        Ok(has_answered)
    }
}

impl Model {
    pub fn recipe(&self) -> Option<Recipe> {
        self.0.list.as_ref().map(|list| list.recipe.clone())
    }
}

/// What a list that was left early had noticed by then.
pub fn doubts_of(run: &Run) -> Vec<Doubt> {
    run.cursor::<Cursor>().into_iter().flat_map(|cursor| cursor.doubts).map(Doubt::Remembered).collect()
}

pub(super) async fn show(reader: &Reader, page: &Page) -> Result<(), Halt> {
    let (Some(visitor), Some(list)) = (&reader.visitor, &page.list) else { return Ok(()) };
    let ids = row::column_ids(&page.columns);
    let rows = page.rows.iter().map(|row| {
        let cells = ids.iter().map(|&id| row.cell(id).unwrap_or_default().to_owned()).collect();
        (row.handle, NewRow { cells, link: row.link.clone(), source: page.address().clone() })
    });
    visitor.visit(reader.tab.tab(), list.container, rows.collect()).await
}
