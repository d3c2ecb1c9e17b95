//! Scrolls sideways through a grid that draws only the columns in view.

use super::super::halt::Halt;
use super::super::line::{self, ColumnId};
use super::Sweep;
use crate::runs::Why;

const MOST_TRIES: u32 = 4;

/// The sideways positions that together show every column.
#[derive(Default)]
pub struct Stops {
    /// Each with the columns that it showed the first time. `None` until the grid has been tried.
    known: Option<Vec<(i32, Vec<ColumnId>)>>,
}

impl Sweep<'_, '_> {
    /// Fills in the rows that are on the page.
    pub(super) async fn read_across(&mut self) -> Result<(), Halt> {
        let Some(mut stops) = self.across.known.take() else { return self.find_stops().await };
        // From the side that the grid is at, which has been read already.
        let at = self.sight.pane.across.at;
        if stops.first().zip(stops.last()).is_some_and(|((first, _), (last, _))| (at - last).abs() < (at - first).abs())
        {
            stops.reverse();
        }
        let mut new_rows = 0;
        for (step, (left, columns)) in stops.iter().enumerate() {
            let added = self.show_columns(*left, columns).await?;
            new_rows += if step > 0 { added } else { 0 };
        }
        self.across.known = Some(stops);
        // A row that was drawn late has missed the earlier stops.
        if new_rows > 0 { Box::pin(self.read_across()).await } else { Ok(()) }
    }

    async fn show_columns(&mut self, left: i32, columns: &[ColumnId]) -> Result<usize, Halt> {
        let mut added = 0;
        for attempt in 0..MOST_TRIES {
            let is_there = (self.sight.pane.across.at - left).abs() <= 2 * MOST_TRIES as i32;
            if is_there && line::fills(&self.sight.lines, columns) {
                return Ok(added);
            }
            // A grid may ignore a scroll, and wakes at the next one.
            let nudged = (left - 2 * attempt as i32).abs();
            let mut sight = self.reader.scroll(&self.sight, None, Some(nudged)).await?;
            if attempt > 0 {
                sight = self.reader.look_when_idle(60, 500).await?;
            }
            added += self.absorb(sight)?;
        }
        // The rows in view may really lack some of those columns, but hardly all that are new at this stop.
        let shown = columns.iter().filter(|column| line::fills(&self.sight.lines, &[**column])).count();
        if shown * 2 <= columns.len() {
            self.ledger.doubt(Halt::short(
                Why::StillLoading,
                "The grid did not draw some columns when it was scrolled sideways. Rerun it.",
            ));
        }
        Ok(added)
    }

    async fn find_stops(&mut self) -> Result<(), Halt> {
        let across = self.sight.pane.across;
        let farthest = across.total - across.shown;
        let (mut stops, mut named, mut filled) = (Vec::new(), Vec::new(), Vec::new());
        if farthest > 8 && across.shown > 0 {
            let steps = (farthest as u32).div_ceil((across.shown as u32 * 9 / 10).max(1)) as i32;
            for left in (0..=steps).map(|step| (i64::from(farthest) * i64::from(step) / i64::from(steps)) as i32) {
                if left != self.sight.pane.across.at {
                    self.reader.scroll(&self.sight, None, Some(left)).await?;
                    let sight = self.reader.look_when_idle(80, 500).await?;
                    self.absorb(sight)?;
                }
                stops.push((left, line::usual_columns(&self.sight.lines)));
                let columns = line::column_ids(&self.sight.columns);
                if left == 0 || left == farthest {
                    filled.extend(columns.iter().copied().filter(|column| line::fills(&self.sight.lines, &[*column])));
                }
                named.extend(columns);
            }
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
        Ok(())
    }
}
