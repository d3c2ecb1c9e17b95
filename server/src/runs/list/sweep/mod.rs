//! Gets all the rows of one rendered page: by scrolling, loading more, and opening what is collapsed.

mod across;
mod downward;
mod opening;
mod upward;

use listwright_protocol::lists::{PagerKind, Refusal, Wall};

use super::Job;
use super::collector::Collector;
use super::halt::Halt;
use super::ledger::Ledger;
use super::line;
use super::reader::Reader;
use super::sight::Sight;
use crate::runs::Why;

pub struct Swept {
    pub last: Sight,
    /// The page held more than it showed at first, so the others will too.
    pub needs_tab: bool,
}

struct Sweep<'s, 'r> {
    reader: &'s mut Reader,
    ledger: &'s mut Ledger<'r>,
    job: &'s Job,
    collector: Collector,
    /// The latest sight that held the list.
    sight: Sight,
    across: across::Stops,
    /// The rows above fill the limit, so that the latest sight is all that is wanted.
    is_capped: bool,
}

/// Stores the rows of the page that `first` shows, also those read before a halt.
pub async fn page(
    reader: &mut Reader,
    job: &Job,
    first: Sight,
    may_grow: bool,
    ledger: &mut Ledger<'_>,
) -> Result<Swept, Halt> {
    let (rows, columns) = (first.lines.len(), line::usual_columns(&first.lines));
    let cells = |lines: &[line::Line]| lines.iter().map(|line| line.cells.len()).sum::<usize>();
    let cells_at_first = cells(&first.lines);
    let mut sweep = Sweep {
        reader,
        ledger,
        job,
        collector: Collector::default(),
        sight: first,
        across: across::Stops::default(),
        is_capped: false,
    };
    let outcome = sweep.run(may_grow).await;
    let has_more_cells = cells(sweep.collector.lines()) > cells_at_first + columns.len().min(rows / 10);
    let needs_tab = job.expand || sweep.collector.count() > rows || has_more_cells;
    sweep.store_the_rest()?;
    outcome.map(|()| Swept { last: sweep.sight.clone(), needs_tab })
}

/// A run that is stopped is dropped where it stands, and keeps what it has read.
impl Drop for Sweep<'_, '_> {
    fn drop(&mut self) {
        self.store_the_rest().ok();
    }
}

impl Sweep<'_, '_> {
    async fn run(&mut self, may_grow: bool) -> Result<(), Halt> {
        if self.job.expand {
            self.unfold().await?;
        } else if !self.sight.pager().folded.is_empty() {
            self.ledger.doubt(Halt::short(
                Why::Limit,
                "Some groups of the list are collapsed. Pass expand: true to read them too.",
            ));
        }
        let pager = self.sight.pager();
        let has_more = (pager.kind == PagerKind::More && pager.next.is_some()) || pager.earlier.is_some();
        let is_paged = matches!(pager.kind, PagerKind::Link | PagerKind::Button);
        let is_lazy = may_grow && self.sight.activity.lazy;
        let can_scroll = is_lazy && self.job.grow && self.reader.paints().await?;

        if self.job.grow && (can_scroll || has_more) {
            self.rise(can_scroll).await?;
            self.take_in_first();
            if self.is_capped {
                return Err(self.ledger.row_limit());
            }
            self.descend(can_scroll).await?;
        } else {
            self.take_in_first();
            self.open_rows().await?;
        }
        self.close_rows().await;

        // A pager, or a button that has run out, marks the end better than scrolling could.
        let has_seen_end = (is_paged || has_more || self.sight.reading.ended) && !self.sight.reading.busy;
        let is_all = self.ledger.lacking(self.collector.held()) == Some(0);
        if !self.job.grow && !is_all && (has_more || (is_lazy && !has_seen_end)) {
            self.ledger.doubt(Halt::short(
                Why::Limit,
                "grow is off, and the page may load more rows. Leave grow on to see the end.",
            ));
        } else if self.job.grow && is_lazy && !can_scroll && !has_seen_end {
            return Err(Halt::cannot_paint());
        } else if self.sight.activity.loading
            || (self.sight.reading.busy
                && self.sight.activity.requests + self.sight.activity.lingering > 0
                && !can_scroll)
        {
            self.ledger.doubt(Halt::still_loading());
        }
        Ok(())
    }

    fn store_the_rest(&mut self) -> Result<(), Halt> {
        if self.collector.count() == 0 {
            self.take_in_first();
        }
        self.reader.skip.clear();
        self.ledger.store(self.collector.take_all())
    }

    fn take_in_first(&mut self) {
        self.collector.add_anyway(&self.sight.lines);
    }

    /// Keeps a sight as the latest, if it holds the list. `may_reload` after a press.
    fn note(&mut self, mut sight: Sight, may_reload: bool) -> Result<bool, Halt> {
        if let Some(wall) = sight.wall().filter(|_| sight.lines.is_empty()) {
            return Err(self.reader.halt_at(wall, sight.address()));
        }
        // A feed may change its address as it is scrolled, but keeps its rows.
        let is_other_route = sight.address() != self.sight.address() && self.collector.is_foreign(&sight.lines);
        if (sight.document != self.sight.document || is_other_route) && !may_reload {
            return Err(Halt::navigated_away());
        }
        let has_rows = !sight.lines.is_empty();
        if has_rows {
            self.reader.lock(&sight);
            self.ledger.learn(&sight);
        } else {
            // Between two windows a virtual list may be blank.
            (sight.list, sight.pane) =
                (self.sight.list.take(), if sight.list.is_some() { sight.pane } else { self.sight.pane });
        }
        self.sight = sight;
        Ok(has_rows)
    }

    /// Takes in a sight of rows that have not moved away, and says how many are new.
    fn absorb(&mut self, sight: Sight) -> Result<usize, Halt> {
        self.note(sight, false)?;
        Ok(self.collector.add_anyway(&self.sight.lines))
    }
}

/// A refusal that is not just a part of the page which this person may not see.
pub fn is_passing_error(refusal: &Refusal) -> bool {
    !matches!(refusal.status, 401 | 403)
}

pub fn refused(refusal: Refusal) -> Halt {
    if refusal.status == 401 { Halt::wall(Wall::Login) } else { Halt::http(refusal.status, None) }
}
