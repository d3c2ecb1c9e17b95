//! Scrolls sideways through a grid that draws only the columns in view.

use std::ops::Range;

use super::super::page::Page;
use super::super::row::{self, ColumnId};
use super::Sweep;
use crate::runs::{Doubt, Halt};

const MOST_TRIES: u32 = 4;
const MOST_STOPS: usize = 500;
/// In pixels.
const SLACK: i32 = 8;

/// The sideways positions that together show every column.
#[derive(Default)]
pub struct Stops {
    /// Each with the columns that it showed the first time. `None` until the grid has been tried.
    known: Option<Vec<(i32, Vec<ColumnId>)>>,
    /// How many of the page's rows have been drawn at every stop.
    whole_rows: usize,
}

impl Stops {
    pub(super) fn are_needed(&self) -> bool {
        self.known.as_ref().is_some_and(|stops| !stops.is_empty())
    }
}

impl Sweep<'_, '_> {
    /// Fills in the rows that are on the page, going back for one that some stop did not draw.
    pub(super) async fn read_across(&mut self) -> Result<(), Halt> {
        for attempt in 1..=MOST_TRIES as i32 {
            let drawn = if self.across.known.is_some() { self.visit_stops().await? } else { self.find_stops().await? };
            let Some(missed) = self.first_partial().filter(|_| drawn.start > self.across.whole_rows) else {
                self.across.whole_rows = self.across.whole_rows.max(drawn.end);
                return Ok(());
            };
            let top = self.collector.rows()[missed].top - attempt * self.page.pane.down.shown / 5;
            self.absorb(self.reader.scroll(&self.page, Some(top.max(0)), None).await?)?;
        }
        self.writer.doubt(Doubt::UndrawnColumns);
        self.across.whole_rows = self.collector.window().end;
        Ok(())
    }

    /// Where the rows begin that have not been drawn at every stop.
    pub(super) fn first_partial(&self) -> Option<usize> {
        let unread = self.collector.count().checked_sub(self.across.whole_rows).filter(|&unread| unread > 0)?;
        self.across.are_needed().then(|| self.collector.rows().len().saturating_sub(unread))
    }

    /// Gives the rows that every stop drew.
    async fn visit_stops(&mut self) -> Result<Range<usize>, Halt> {
        let mut stops = self.across.known.clone().unwrap_or_default();
        // From the side that the grid is at, which has been read already.
        let at = self.page.pane.across.at;
        if stops.first().zip(stops.last()).is_some_and(|((first, _), (last, _))| (at - last).abs() < (at - first).abs())
        {
            stops.reverse();
        }
        let (mut drawn, mut new_rows) = (0..self.collector.count(), 0);
        for (step, (left, columns)) in stops.iter().enumerate() {
            let added = self.show_columns(*left, columns).await?;
            new_rows += if step > 0 { added } else { 0 };
            drawn = shared(drawn, self.collector.window());
        }
        // A row that was drawn late has missed the earlier stops.
        if new_rows > 0 { Box::pin(self.visit_stops()).await } else { Ok(drawn) }
    }

    async fn show_columns(&mut self, left: i32, columns: &[ColumnId]) -> Result<usize, Halt> {
        let mut added = 0;
        for attempt in 0..MOST_TRIES {
            let is_there = (self.page.pane.across.at - left).abs() <= 2 * MOST_TRIES as i32;
            if is_there && row::fills(&self.page.rows, columns) {
                return Ok(added);
            }
            // A grid may ignore a scroll, and wakes at the next one.
            let nudged = (left - 2 * attempt as i32).abs();
            let mut page = self.reader.scroll(&self.page, None, Some(nudged)).await?;
            if attempt > 0 && !row::fills(&page.rows, columns) {
                page = self.reader.look_when_idle(60, 500).await?;
            }
            added += self.absorb(page)?;
        }
        // The rows in view may really lack some of those columns, but hardly all that are new at this stop.
        let shown = columns.iter().filter(|column| row::fills(&self.page.rows, &[**column])).count();
        if shown * 2 <= columns.len() {
            self.writer.doubt(Doubt::UndrawnColumns);
        }
        Ok(added)
    }

    /// Gives the rows that every stop drew.
    async fn find_stops(&mut self) -> Result<Range<usize>, Halt> {
        // A grid may know its full width only once its last columns have been drawn.
        let farthest = |page: &Page| page.pane.across.total - page.pane.across.shown;
        let stride = self.page.pane.across.shown * 9 / 10;
        let (mut stops, mut named, mut filled) = (Vec::new(), Vec::new(), Vec::new());
        let mut next = (farthest(&self.page) > SLACK && stride > 0).then_some(0);
        let mut drawn = 0..self.collector.count();
        while let Some(left) = next {
            if left != self.page.pane.across.at {
                self.reader.scroll(&self.page, None, Some(left)).await?;
                let page = self.reader.look_when_idle(80, 500).await?;
                self.absorb(page)?;
            }
            drawn = shared(drawn, self.collector.window());
            let end = farthest(&self.page);
            next = (left + SLACK < end).then(|| end.min(left + stride));
            if stops.len() == MOST_STOPS {
                return Err(Doubt::TooWide.into());
            }
            stops.push((left, row::usual_columns(&self.page.rows)));
            let columns = row::column_ids(&self.page.columns);
            if left == 0 || next.is_none() {
                filled.extend(columns.iter().copied().filter(|column| row::fills(&self.page.rows, &[*column])));
            }
            named.extend(columns);
        }
        // A wide table that is all on the page shows the same columns everywhere.
        if stops.windows(2).all(|pair| pair[0].1 == pair[1].1) {
            stops.clear();
        }
        // Grids draw a little past their edges, so the two ends may show every column.
        if stops.len() > 2 && named.iter().all(|column| filled.contains(column)) {
            stops.drain(1..stops.len() - 1);
        }
        self.across.known = Some(stops);
        Ok(drawn)
    }
}

fn shared(one: Range<usize>, other: Range<usize>) -> Range<usize> {
    one.start.max(other.start)..one.end.min(other.end)
}
