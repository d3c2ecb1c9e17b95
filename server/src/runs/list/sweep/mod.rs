//! Gets all the rows of one rendered page: by scrolling, loading more, and opening what is collapsed.

mod across;
mod downward;
mod opening;
mod stretching;
mod trials;
mod upward;

use listwright_protocol::lists::{PagerKind, Refusal};

use self::stretching::Stretching;
use self::trials::Trial;
use super::Job;
use super::collector::Collector;
use super::page::Page;
use super::reader::Reader;
use super::row::{self, Row};
use super::writer::Writer;
use crate::runs::verdict::End;
use crate::runs::{Doubt, Failure, Halt};

pub struct Swept {
    pub last: Page,
    /// How the list ends, if no page follows.
    pub end: End,
    /// The next page, if trying a control led there.
    pub turned_to: Option<Page>,
}

struct Sweep<'s, 'r> {
    reader: &'s mut Reader,
    writer: &'s mut Writer<'r>,
    job: &'s Job,
    collector: Collector,
    /// The latest look that held the list.
    page: Page,
    across: across::Stops,
    stretching: Stretching,
    /// Scrolling is worth trying on this page, if the page can react to it.
    may_grow: bool,
    can_scroll: bool,
    /// The rows above fill the limit, so that the latest look is all that is wanted.
    is_capped: bool,
    has_unfolded: bool,
    /// Scrolling to a row has changed its cells.
    has_filled: bool,
    /// The page was loaded anew at the same address, and has had no new row since.
    has_reloaded: bool,
    /// The labels of the leads that have been pressed.
    tried: Vec<String>,
}

/// Stores the rows of the page that `first` shows, also those read before a halt. Also says whether the page held
/// more than it showed at first. `has_pager` if other pages of the list led here.
pub async fn read_page(
    reader: &mut Reader,
    job: &Job,
    first: Page,
    may_grow: bool,
    has_pager: bool,
    writer: &mut Writer<'_>,
) -> Result<(Swept, bool), Halt> {
    let (rows, columns) = (first.rows.len(), row::usual_columns(&first.rows));
    let cells = |rows: &[Row]| rows.iter().map(|row| row.cells.len()).sum::<usize>();
    let cells_at_first = cells(&first.rows);
    let mut sweep = Sweep {
        reader,
        writer,
        job,
        collector: Collector::default(),
        page: first,
        across: across::Stops::default(),
        stretching: Stretching::default(),
        may_grow,
        can_scroll: false,
        is_capped: false,
        has_unfolded: false,
        has_filled: false,
        has_reloaded: false,
        tried: Vec::new(),
    };
    let outcome = sweep.run(has_pager).await;
    let has_more_cells = cells(sweep.collector.rows()) > cells_at_first + columns.len().min(rows / 10);
    let has_grown = job.expand
        || sweep.reader.visitor.is_some()
        || sweep.collector.count() > rows
        || has_more_cells
        || sweep.has_filled
        || sweep.has_unfolded;
    sweep.store_the_rest()?;
    outcome.map(|(end, turned_to)| (Swept { last: sweep.page.clone(), end, turned_to }, has_grown))
}

/// A run that is stopped is dropped where it stands, and keeps what it has read.
impl Drop for Sweep<'_, '_> {
    fn drop(&mut self) {
        self.store_the_rest().ok();
    }
}

impl Sweep<'_, '_> {
    async fn run(&mut self, has_pager: bool) -> Result<(End, Option<Page>), Halt> {
        self.open_folds().await?;
        if self.job.expand {
            self.unfold().await?;
        } else if !self.page.pager().folded.is_empty() {
            self.writer.doubt(Doubt::Collapsed);
        }
        let has_more = self.has_more_button() || self.page.pager().earlier.is_some();
        let mut end = if self.job.grow && !self.page.reading.cut && (self.may_scroll().await? || has_more) {
            self.rise().await?;
            self.take_in_first();
            if self.is_capped {
                return Err(self.writer.row_limit());
            }
            self.descend().await?
        } else {
            self.take_in_first();
            self.open_rows().await?;
            End::OnlyPage
        };
        while self.page.pager().next.is_none()
            && !self.writer.has_all(self.collector.held())
            && !self.page.reading.ended
            && self.page.wall().is_none()
        {
            match self.try_leads(has_pager || has_more || self.page.is_paged()).await? {
                Trial::Grew => end = self.descend().await.map(|_| End::NoMoreRows)?,
                Trial::Turned(page) => return Ok((end, Some(*page))),
                Trial::Nothing => break,
            }
        }
        self.close_rows().await;
        self.check_unscrolled(has_more)?;
        Ok((end, None))
    }

    /// Whether the page is to be scrolled. It may come to watch for that only after a press.
    async fn may_scroll(&mut self) -> Result<bool, Halt> {
        self.can_scroll =
            self.can_scroll || (self.may_grow && self.page.activity.lazy && self.reader.tab.paints().await?);
        Ok(self.can_scroll)
    }

    /// A page that could react to scrolling, and was not scrolled, has ended only if something else says so.
    fn check_unscrolled(&mut self, has_more: bool) -> Result<(), Halt> {
        let (page, activity) = (&self.page, self.page.activity);
        let is_lazy = self.may_grow && activity.lazy;
        // A pager, or a button that has run out, marks the end better than scrolling could.
        let has_seen_end =
            (page.is_paged() || has_more || page.reading.ended || self.writer.pages_begun() > 1) && !page.reading.busy;
        if !self.job.grow && (has_more || (is_lazy && !has_seen_end)) {
            self.writer.doubt(Doubt::GrowIsOff);
        } else if self.job.grow && is_lazy && !self.can_scroll && !has_seen_end && !page.reading.cut {
            return Err(Failure::CannotPaint.into());
        } else if activity.loading
            || (activity.late_scripts > 0 && !has_seen_end && !self.writer.has_all(self.collector.held()))
            || (page.reading.busy && activity.requests + activity.lingering > 0 && !self.can_scroll)
        {
            self.writer.doubt(Failure::StillLoading);
        }
        Ok(())
    }

    fn has_more_button(&self) -> bool {
        self.page.pager().kind == PagerKind::More && self.page.pager().next.is_some()
    }

    fn store_the_rest(&mut self) -> Result<(), Halt> {
        if self.collector.count() == 0 {
            self.take_in_first();
        }
        self.reader.skip.clear();
        self.writer.store(self.collector.finish())
    }

    fn take_in_first(&mut self) {
        self.collector.add_anyway(&self.page.rows);
    }

    /// Keeps a look as the latest, if it holds the list. `may_reload` after a press.
    fn note(&mut self, mut page: Page, may_reload: bool) -> Result<bool, Halt> {
        if let Some(wall) = page.wall().filter(|_| page.rows.is_empty()) {
            return Err(self.reader.halt_at(wall, page.address()));
        }
        // A feed may change its address as it is scrolled, but keeps its rows.
        let is_other_route = page.address() != self.page.address() && self.collector.is_foreign(&page.rows);
        if (page.document != self.page.document || is_other_route) && !may_reload {
            return Err(Doubt::LeftThePage.into());
        }
        self.has_reloaded |= page.document != self.page.document && page.address() == self.page.address();
        let has_rows = !page.rows.is_empty();
        if has_rows {
            self.reader.lock(&page);
            self.writer.learn(&page);
        } else {
            // Between two windows a virtual list may be blank.
            (page.list, page.pane) =
                (self.page.list.take(), if page.list.is_some() { page.pane } else { self.page.pane });
        }
        self.page = page;
        Ok(has_rows)
    }

    /// Takes in a look at rows that have not moved away, and says how many are new.
    fn absorb(&mut self, page: Page) -> Result<usize, Halt> {
        self.note(page, false)?;
        Ok(self.collector.add_anyway(&self.page.rows))
    }
}

/// A refusal that is not just a part of the page which this person may not see or use.
pub fn is_transient(refusal: &Refusal) -> bool {
    matches!(refusal.status, 0 | 408 | 429 | 500..)
}

pub fn refused(refusal: Refusal) -> Failure {
    Failure::of_status(refusal.status, refusal.retry_after_secs)
}
