//! Goes to the top of a list first, loading the history of one that grows upward.

use listwright_protocol::Code;
use tokio::time::Instant;

use super::super::halt::Halt;
use super::super::line::Line;
use super::super::matching;
use super::{Sweep, refused};
use crate::runs::Retries;
use crate::urls;

const SLOW_SECS: u64 = 20;
const PAST_THE_TOP: i32 = -1;
/// A list whose top keeps changing while it gets no taller is live, and has no top to reach.
const MOST_STEPS_IN_PLACE: u32 = 40;

impl Sweep<'_, '_> {
    pub(super) async fn rise(&mut self, can_scroll: bool) -> Result<(), Halt> {
        let mut retries = Retries::default();
        let mut is_scrolled = can_scroll && (self.sight.pane.down.at > 0 || self.sight.pane.needs_wheel);
        let (mut has_grown, mut steps_in_place) = (false, 0);
        while is_scrolled || self.sight.pager().earlier.is_some() {
            if has_grown && self.rows_in_pane() > self.ledger.lines_wanted() {
                self.ledger.doubt(self.ledger.row_limit());
                // The rows nearest to where the list began are the ones wanted.
                let excess = self.sight.lines.len().saturating_sub(self.ledger.lines_wanted());
                self.sight.lines.drain(..excess);
                self.is_capped = excess > 0;
                return Ok(());
            }
            let before = (self.sight.lines.first().cloned(), self.sight.pane.down.total);
            self.step_up(can_scroll).await?;
            let waiting = Instant::now();
            while !self.has_risen_from(&before) {
                let activity = self.sight.activity;
                let waited = waiting.elapsed();
                let is_over = activity.requests == 0 && (activity.timers == 0 || waited.as_secs() >= 3);
                if is_over && waited.as_millis() >= 300 && (!self.sight.reading.busy || waited.as_secs() >= 3) {
                    break;
                }
                if waited.as_secs() >= SLOW_SECS {
                    self.ledger.doubt(Halt::still_loading());
                    return Ok(());
                }
                let sight = self.reader.look_when_idle(activity.quiet_ms + 100, 300).await?;
                self.note(sight, false)?;
            }
            if self.has_risen_from(&before) {
                let is_taller = self.sight.pane.down.total > before.1;
                (has_grown, retries) = (has_grown || is_taller, Retries::default());
                steps_in_place = if is_taller { 0 } else { steps_in_place + 1 };
                if steps_in_place > MOST_STEPS_IN_PLACE {
                    self.ledger.doubt(Halt::still_loading());
                    break;
                }
                is_scrolled = can_scroll;
                continue;
            }
            let Some(refusal) = self.sight.refusal.filter(|_| has_grown || self.sight.reading.busy) else { break };
            let site = urls::site(self.sight.address());
            if !retries.again(&self.reader.tab().browser, &site, refusal.status, refusal.retry_after_secs).await {
                self.ledger.doubt(refused(refusal));
                break;
            }
        }
        if can_scroll && self.sight.pane.down.at > 0 {
            let sight = self.reader.scroll(&self.sight, Some(0), None).await?;
            self.note(sight, false)?;
        }
        Ok(())
    }

    async fn step_up(&mut self, can_scroll: bool) -> Result<(), Halt> {
        if can_scroll {
            // What watches the top fires only when the top comes into view anew.
            let away = (self.sight.pane.down.at == 0).then_some(self.sight.pane.down.shown / 2);
            for top in away.into_iter().chain([PAST_THE_TOP]) {
                let sight = self.reader.scroll(&self.sight, Some(top), None).await?;
                self.note(sight, false)?;
            }
        }
        if let Some(earlier) = &self.sight.pager().earlier {
            match self.reader.press(vec![earlier.handle], Some(self.reader.pace(self.sight.address()))).await {
                Err(fault) if fault.code == Code::StaleRef => {}
                pressed => drop(self.note(pressed?, true)?),
            }
        }
        Ok(())
    }

    /// Whether other rows are on top than when the first row and the pane's height were these.
    fn has_risen_from(&self, (first, height): &(Option<Line>, i32)) -> bool {
        let pair = first.as_ref().zip(self.sight.lines.first());
        self.sight.pane.down.total > *height || pair.is_some_and(|(then, now)| !matching::may_be_same(then, now))
    }

    /// Those that a virtual list has not drawn are reckoned from its height.
    fn rows_in_pane(&self) -> usize {
        let lines = &self.sight.lines;
        let drawn = lines.last().zip(lines.first()).map_or(0, |(last, first)| last.bottom - first.top);
        let total = self.sight.pane.down.total;
        if drawn > 0 && total > 2 * drawn { lines.len() * (total / drawn) as usize } else { lines.len() }
    }
}
