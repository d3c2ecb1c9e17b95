//! Takes fewer steps through a virtual list by making its pane tall, since many draw as many rows as fit.

use listwright_protocol::lists::Stretch;

use super::super::page::Page;
use super::super::row::{self, ColumnId, Row};
use super::Sweep;
use crate::runs::Halt;

/// Proving takes three looks, which a shorter list would not repay.
const FEWEST_SCREENS: i32 = 15;
/// Some lists refuse to draw a thousand rows.
const MOST_ROWS: i32 = 800;
const MOST_CELLS: i32 = 4000;
/// In pixels. All of a window is painted, and only the visible part of a pane.
const TALLEST_WINDOW: i32 = 8000;
const TALLEST_PANE: i32 = 40_000;

#[derive(Default)]
pub enum Stretching {
    #[default]
    Untried,
    Proved(Proof),
    Refused,
}

/// What a tall window looked like when it agreed with the page as a person sees it.
pub struct Proof {
    /// The pane's own height.
    plain: i32,
    tall: i32,
    widest_gap: i32,
    columns: Vec<ColumnId>,
}

impl Sweep<'_, '_> {
    /// The height that the page itself gives the pane.
    pub(super) fn plain_height(&self) -> i32 {
        if let Stretching::Proved(proof) = &self.stretching { proof.plain } else { self.page.pane.down.shown }
    }

    /// A tall window that begins at `top`, where one can be trusted. The end of a list is always reached by plain steps.
    pub(super) async fn tall_window(&mut self, top: i32) -> Result<Option<Page>, Halt> {
        if matches!(self.stretching, Stretching::Untried) && self.is_worth_stretching(top) {
            self.stretching = self.prove_stretching(top).await?.map_or(Stretching::Refused, Stretching::Proved);
        }
        let Stretching::Proved(proof) = &self.stretching else { return Ok(None) };
        let height = proof.tall.min(self.page.pane.down.total - top - 2 * proof.plain);
        if height < 2 * proof.plain {
            return Ok(None);
        }
        let page = self.look_stretched(top, height).await?;
        let is_like_proof = widest_gap(&page.rows) <= proof.widest_gap + 2
            && proof.columns.iter().all(|column| is_filled_throughout(&page.rows, *column));
        if is_like_proof && self.is_undisturbed(&page) && self.carries_on(&page.rows) {
            return Ok(Some(page));
        }
        self.stretching = Stretching::Refused;
        Ok(None)
    }

    /// A list that loads as it is scrolled is left at its own pace.
    fn is_worth_stretching(&self, top: i32) -> bool {
        let down = self.page.pane.down;
        self.collector.recycles()
            && down.total - top > FEWEST_SCREENS * down.shown
            && self.writer.rows_wanted() > FEWEST_SCREENS as usize * self.page.rows.len()
            && (self.page.pane.is_inner || self.reader.tab.is_own)
            && !(self.job.expand || self.reader.visitor.is_some() || self.across.are_needed())
            && self.page.answers == 0
            && self.is_undisturbed(&self.page)
    }

    /// Most of a tall window is off screen, where a page may leave rows unfinished. Its middle must equal a plain look there.
    async fn prove_stretching(&self, top: i32) -> Result<Option<Proof>, Halt> {
        let (rows, pane) = (&self.page.rows, self.page.pane);
        let Some((first, last)) = rows.first().zip(rows.last()) else { return Ok(None) };
        let pitch = (last.bottom - first.top) / rows.len() as i32;
        let wanted = MOST_ROWS.min(MOST_CELLS / first.cells.len().max(1) as i32) * pitch;
        let tall = wanted.min(if pane.is_inner { TALLEST_PANE } else { TALLEST_WINDOW });
        let stretched = self.look_stretched(top, tall.min(pane.down.total - top - 2 * pane.down.shown)).await?;
        if stretched.rows.len() < 2 * rows.len() || !self.is_undisturbed(&stretched) {
            return Ok(None);
        }
        self.reader.scroll(&stretched, Some(stretched.rows[stretched.rows.len() / 2].top), None).await?;
        let plain = self.reader.look_when_idle(60, 1000).await?;
        let prints = |page: &Page| page.rows.iter().map(|row| row.timeless_print(None)).collect::<Vec<_>>();
        let (wanted, all) = (prints(&plain), prints(&stretched));
        let agrees = !wanted.is_empty() && all.windows(wanted.len()).any(|run| run == wanted);
        let mut columns = row::usual_columns(&plain.rows);
        columns.retain(|column| is_filled_throughout(&plain.rows, *column));
        let proof = Proof { plain: pane.down.shown, tall, widest_gap: widest_gap(&plain.rows), columns };
        Ok(Some(proof).filter(|_| agrees && self.is_undisturbed(&plain)))
    }

    async fn look_stretched(&self, top: i32, height: i32) -> Result<Page, Halt> {
        let stretch = Stretch { height, is_window: !self.page.pane.is_inner };
        Ok(self.reader.scroll_stretched(&self.page, Some(top), None, Some(stretch)).await?)
    }

    /// The page has asked for nothing, so no row of it is a placeholder.
    fn is_undisturbed(&self, page: &Page) -> bool {
        let is_waiting = page.activity.requests > 0 || page.activity.loading || page.reading.busy;
        !is_waiting
            && page.refusal.is_none()
            && (page.document, page.answers) == (self.page.document, self.page.answers)
    }

    /// The window overlaps the rows so far, and goes past them.
    fn carries_on(&self, window: &[Row]) -> bool {
        let ends = window.first().zip(window.last()).zip(self.collector.rows().last());
        ends.is_some_and(|((first, last), known)| first.top <= known.top + 1 && last.top > known.bottom)
    }
}

/// In pixels, between one row and the next.
fn widest_gap(rows: &[Row]) -> i32 {
    rows.windows(2).map(|pair| pair[1].top - pair[0].bottom).max().unwrap_or(0).max(0)
}

/// One row may really lack a cell. Three in a row are taken to be unfinished.
fn is_filled_throughout(rows: &[Row], column: ColumnId) -> bool {
    rows.windows(3).all(|run| run.iter().any(|row| row.cell(column).is_some()))
}
