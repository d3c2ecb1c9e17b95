//! Goes to the top of a list first, loading the history of one that grows upward.

use listwright_protocol::Code;
use tokio::time::Instant;

use super::super::matching;
use super::super::row::Row;
use super::{Sweep, refused};
use crate::runs::loader::Retries;
use crate::runs::{Doubt, Failure, Halt};

const SLOW_SECS: u64 = 20;
const PAST_THE_TOP: i32 = -1;
/// A list whose top keeps changing while it gets no taller is live, and has no top to reach.
const MOST_STEPS_IN_PLACE: u32 = 40;

impl Sweep<'_, '_> {
    pub(super) async fn rise(&mut self) -> Result<(), Halt> {
        let (mut retries, can_scroll) = (Retries::default(), self.can_scroll);
        let mut is_scrolled = can_scroll && (self.page.pane.down.at > 0 || self.page.pane.needs_wheel);
        let (mut has_grown, mut steps_in_place) = (false, 0);
        while is_scrolled || self.page.pager().earlier.is_some() {
            if has_grown && self.rows_in_pane() > self.writer.rows_wanted() {
                self.writer.doubt(Doubt::RowLimitAbove(self.writer.most_rows()));
                // The rows nearest to where the list began are the ones wanted.
                let excess = self.page.rows.len().saturating_sub(self.writer.rows_wanted());
                self.page.rows = self.page.rows[excess..].to_vec().into();
                self.is_capped = excess > 0;
                return Ok(());
            }
            let before = (self.page.rows.first().cloned(), self.page.pane.down.total);
            self.step_up(can_scroll).await?;
            let waiting = Instant::now();
            while !self.has_risen_from(&before) {
                let activity = self.page.activity;
                let waited = waiting.elapsed();
                let is_over = activity.requests == 0 && (activity.timers == 0 || waited.as_secs() >= 3);
                if is_over && waited.as_millis() >= 300 && (!self.page.reading.busy || waited.as_secs() >= 3) {
                    break;
                }
                if waited.as_secs() >= SLOW_SECS {
                    self.writer.doubt(Failure::StillLoading);
                    return Ok(());
                }
                let page = self.reader.look_when_idle(activity.quiet_ms + 100, 300).await?;
                self.note(page, false)?;
            }
            if self.has_risen_from(&before) {
                let is_taller = self.page.pane.down.total > before.1;
                (has_grown, retries) = (has_grown || is_taller, Retries::default());
                steps_in_place = if is_taller { 0 } else { steps_in_place + 1 };
                if steps_in_place > MOST_STEPS_IN_PLACE {
                    self.writer.doubt(Failure::StillLoading);
                    break;
                }
                is_scrolled = can_scroll;
                continue;
            }
            let Some(refusal) = self.page.refusal.filter(|_| has_grown || self.page.reading.busy) else { break };
            if !retries.again(self.reader.browser(), self.page.address(), &refused(refusal).into()).await {
                self.writer.doubt(refused(refusal));
                break;
            }
        }
        if can_scroll && self.page.pane.down.at > 0 {
            let page = self.reader.scroll(&self.page, Some(0), None).await?;
            self.note(page, false)?;
        }
        Ok(())
    }

    async fn step_up(&mut self, can_scroll: bool) -> Result<(), Halt> {
        if can_scroll {
            // What watches the top fires only when the top comes into view anew.
            let away = (self.page.pane.down.at == 0).then_some(self.page.pane.down.shown / 2);
            for top in away.into_iter().chain([PAST_THE_TOP]) {
                let page = self.reader.scroll(&self.page, Some(top), None).await?;
                self.note(page, false)?;
            }
        }
        if let Some(earlier) = &self.page.pager().earlier {
            match self.reader.press(vec![earlier.handle], Some(self.reader.pace(self.page.address()))).await {
                Err(fault) if fault.code == Code::StaleRef => {}
                pressed => drop(self.note(pressed?, true)?),
            }
        }
        Ok(())
    }

    /// Whether other rows are on top than when the first row and the pane's height were these.
    fn has_risen_from(&self, (first, height): &(Option<Row>, i32)) -> bool {
        let pair = first.as_ref().zip(self.page.rows.first());
        self.page.pane.down.total > *height || pair.is_some_and(|(then, now)| !matching::may_be_same(then, now))
    }

    /// Those that a virtual list has not drawn are reckoned from its height.
    fn rows_in_pane(&self) -> usize {
        let rows = &self.page.rows;
        let drawn = rows.last().zip(rows.first()).map_or(0, |(last, first)| last.bottom - first.top);
        let total = self.page.pane.down.total;
        if drawn > 0 && total > 2 * drawn { rows.len() * (total / drawn) as usize } else { rows.len() }
    }
}
