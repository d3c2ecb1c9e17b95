//! Scrolls and presses "load more" until no row is new and the page awaits none.

use listwright_protocol::Code;
use listwright_protocol::lists::{PagerKind, Refusal};
use tokio::time::Instant;

use super::super::collector::Gap;
use super::super::halt::Halt;
use super::super::line;
use super::super::sight::Sight;
use super::across::undrawn_columns;
use super::{Sweep, is_passing_error, refused};
use crate::runs::{Retries, Why};
use crate::urls;

/// How long a request that a scroll or press set off may take.
const REQUEST_SECS: f32 = 25.0;
/// How long a spinner is believed when nothing else is going on.
const SPINNER_SECS: f32 = 6.0;
/// The longest timer that the page's hook reports, and a little.
const TIMER_SECS: f32 = 3.2;
const QUIET_SECS: f32 = 0.25;
const MOST_SCREENS_WITHOUT_ROWS: i32 = 6;

impl Sweep<'_, '_> {
    pub(super) async fn descend(&mut self, can_scroll: bool) -> Result<(), Halt> {
        let is_resumed = self.ledger.is_catching_up(0);
        let mut presses_left = self.job.pages.map(|pages| pages - u64::from(!is_resumed));
        let (mut retries, mut stride, at_first) = (Retries::default(), 0, self.collector.count());
        loop {
            if can_scroll {
                self.read_across().await?;
            }
            self.open_rows().await?;
            if self.sight.reading.cut {
                return Ok(());
            }
            let unsettled = if can_scroll { self.first_hollow() } else { usize::MAX };
            let passed = if can_scroll { self.sight.pane.down.at } else { 0 };
            let settled = self.collector.take_settled(passed, unsettled);

            self.ledger.store(settled)?;
            if self.collector.skipped().len() > self.reader.skip.len() {
                self.reader.skip = self.collector.skipped().to_vec();
            }
            let has_hollow = can_scroll && self.first_hollow() != usize::MAX;
            let hollow = if has_hollow { self.collector.lines().len() - self.first_hollow() } else { 0 };
            if self.collector.held().saturating_sub(hollow) > self.ledger.lines_wanted() {
                return Err(self.ledger.row_limit());
            }

            let (before, answers) = (self.collector.count(), self.sight.answers);
            if can_scroll && (self.step_down(&mut stride).await? || (has_hollow && stride < self.sight.pane.down.total))
            {
                continue;
            }
            let is_pressed = self.has_more_button();
            if is_pressed {
                if presses_left == Some(0) && !self.ledger.is_catching_up(self.collector.held()) {
                    return Err(Halt::short(
                        Why::Limit,
                        "Stopped loading more at the limit. Raise pages, or leave it out.",
                    ));
                }
                let is_counted = !self.ledger.is_catching_up(self.collector.held());
                presses_left = presses_left.map(|left| left - u64::from(is_counted));
                self.press_more().await?;
            }
            if self.collector.count() > before || self.await_rows(can_scroll, is_pressed, answers).await? {
                retries = Retries::default();
                continue;
            }
            // A button may be away or disabled while the rows before it load.
            if !is_pressed && self.has_more_button() {
                continue;
            }
            // On a page that shows no sign of loading rows, a request that failed was for something else.
            let is_paged = matches!(self.sight.pager().kind, PagerKind::Link | PagerKind::Button);
            let loads_rows = is_pressed || self.sight.reading.busy || self.collector.count() > at_first;
            let bars_rows = |refusal: &Refusal| loads_rows || (is_passing_error(refusal) && !is_paged);
            let Some(refusal) = self.sight.refusal.filter(bars_rows) else { break };
            let site = urls::site(self.sight.address());
            if !retries.again(&self.reader.tab().browser, &site, refusal.status, refusal.retry_after_secs).await {
                return Err(refused(refusal));
            }
        }
        if self.sight.lines.is_empty() && can_scroll {
            // Below its last row a virtual list may draw nothing.
            self.scroll_to(self.collector.lines().last().map_or(0, |line| line.top) - self.sight.pane.down.shown / 2)
                .await?;
            self.absorb(self.reader.look_when_idle(100, 1000).await?)?;
        }
        if self.sight.lines.is_empty() && !self.sight.reading.ended {
            return Err(Halt::navigated_away());
        }
        if self.first_partial().is_some() {
            self.ledger.doubt(undrawn_columns());
        }
        if self.sight.reading.trouble {
            return Err(Halt::error_page());
        }
        if let Some(refusal) = self.sight.refusal.filter(is_passing_error) {
            self.ledger.doubt(refused(refusal));
        }
        Ok(())
    }

    fn has_more_button(&self) -> bool {
        self.sight.pager().kind == PagerKind::More && self.sight.pager().next.is_some()
    }

    /// Where the rows begin that are below the screen and lack a cell which all those above have: such
    /// rows are filled only when they are scrolled to. In a grid, those that have not been drawn at every side.
    fn first_hollow(&self) -> usize {
        let (lines, down) = (self.collector.lines(), self.sight.pane.down);
        let on_screen = lines.partition_point(|line| line.top < down.at + down.shown);
        let usual = line::usual_columns(&lines[on_screen.saturating_sub(8)..on_screen]);
        let last_filled =
            |column: &u64| lines.iter().rposition(|line| line.cell(*column).is_some()).map_or(0, |at| at + 1);
        let hollow = usual.iter().map(last_filled).min().filter(|&at| at + 2 <= lines.len());
        self.first_partial()
            .or(hollow.map(|at| at.max(on_screen)))
            .filter(|&at| at < lines.len() && !self.is_at_bottom())
            .unwrap_or(usize::MAX)
    }

    fn is_at_bottom(&self) -> bool {
        let down = self.sight.pane.down;
        down.at + down.shown >= down.total - 2
    }

    /// Brings the last whole row to the top of the pane, so that the next window overlaps this one.
    /// Says whether that gave new rows or cells. `stride` is the position that the step before asked for.
    async fn step_down(&mut self, stride: &mut i32) -> Result<bool, Halt> {
        let (lines, down) = (self.collector.lines(), self.sight.pane.down);
        let hollow = lines.get(self.first_hollow());
        let (is_filling, is_partial) = (hollow.is_some(), self.first_partial().is_some());
        let frontier = hollow.or(lines.last()).map_or(0, |line| line.top - down.shown / 8);
        // A virtual list draws some rows above the screen, and those can be the overlap.
        let drawn_above =
            self.sight.lines.first().filter(|_| self.collector.recycles()).map_or(0, |line| down.at - line.bottom);
        let frontier = frontier + if is_filling || drawn_above > down.shown { 0 } else { drawn_above.max(0) };
        // Moving on in any case ends the loop in a pane that will not go where it is sent.
        let target = if is_filling { frontier.max(down.at.max(*stride) + down.shown / 2) } else { frontier };
        if target <= down.at || self.is_at_bottom() {
            return Ok(false);
        }
        *stride = target;
        let mut added = self.scroll_to(target).await?;
        // A grid's rows lack the columns that are out of view, and get those by scrolling across.
        if is_filling && !is_partial {
            let sight = self.reader.look_when_idle(60, 3000).await?;
            added += self.absorb(sight)?;
        }
        Ok(added > 0)
    }

    /// Scrolls and takes in what shows, going back for rows that were jumped over. Says how many are new.
    async fn scroll_to(&mut self, top: i32) -> Result<usize, Halt> {
        let sight = self.reader.scroll(&self.sight, Some(top.max(0)), None).await?;
        self.take_in(sight, false).await
    }

    async fn take_in(&mut self, mut sight: Sight, may_reload: bool) -> Result<usize, Halt> {
        for attempt in 1..=6 {
            self.note(sight, may_reload)?;
            match self.collector.add(&self.sight.lines) {
                Ok(added) => return Ok(added),
                Err(Gap) if may_reload && attempt > 2 => return Ok(self.collector.add_anyway(&self.sight.lines)),
                Err(Gap) => {}
            }
            let last_top = self.collector.lines().last().map_or(0, |line| line.top);
            self.reader
                .scroll(&self.sight, Some((last_top - attempt * self.sight.pane.down.shown / 4).max(0)), None)
                .await?;
            sight = self.reader.look_when_idle(100, 1500).await?;
        }
        let message =
            "The list jumped while it was scrolled, so rows may have been missed. Rerun it with the tab left alone.";
        self.ledger.doubt(Halt::short(Why::PagesFailed, message));
        Ok(self.collector.add_anyway(&self.sight.lines))
    }

    async fn press_more(&mut self) -> Result<(), Halt> {
        for _ in 0..3 {
            let Some(more) = self.sight.pager().next.clone().filter(|_| self.has_more_button()) else { break };
            match self.reader.press(vec![more.handle], Some(self.reader.pace(self.sight.address()))).await {
                Err(fault) if fault.code == Code::StaleRef => drop(self.absorb(self.reader.look().await?)?),
                pressed => {
                    let mut sight = pressed?;
                    // The button may be a link or a form, which loads a new document.
                    if !sight.activity.idle() {
                        sight = self
                            .reader
                            .look_when_idle(25, if sight.activity.requests > 0 { 2000 } else { 100 })
                            .await?;
                    }
                    return self.take_in(sight, true).await.map(drop);
                }
            }
        }
        Ok(())
    }

    /// Tries all that could bring more rows, and says whether some came. `answers` is the count from
    /// before the last move.
    async fn await_rows(&mut self, can_scroll: bool, is_pressed: bool, answers: u32) -> Result<bool, Halt> {
        let is_all = self.ledger.lacking(self.collector.held()) == Some(0);
        if self.wait(is_all, is_pressed).await? {
            return Ok(true);
        }
        if can_scroll && !is_all {
            if !self.reader.still_paints().await? {
                return Err(Halt::cannot_paint());
            }
            if self.scroll_on().await? || self.wait(false, false).await? {
                return Ok(true);
            }
        }
        // A spinner that outlives an answer with no rows in it has only been forgotten.
        let is_forgotten = self.sight.answers > answers && self.sight.activity.idle();
        let started = Instant::now();
        while self.sight.reading.busy && !is_forgotten && !is_all && self.sight.refusal.is_none() {
            if started.elapsed().as_secs_f32() > SPINNER_SECS {
                self.ledger.doubt(Halt::still_loading());
                break;
            }
            let sight = self.reader.look_when_idle(self.sight.activity.quiet_ms + 300, 300).await?;
            if self.take_in(sight, false).await? > 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Scrolls a screen at a time to the bottom, and then to the end of the rows anew.
    async fn scroll_on(&mut self) -> Result<bool, Halt> {
        let down = self.sight.pane.down;
        let last_top = self.collector.lines().last().map_or(0, |line| line.top);
        let onward = (1..=MOST_SCREENS_WITHOUT_ROWS).map(|screens| down.at + screens * down.shown * 4 / 5);
        let mut stops: Vec<_> = onward.take_while(|top| top + down.shown < down.total).collect();
        // What watches the end fires only when the end comes into view anew.
        let away = last_top.min(down.total - down.shown) - down.shown * 3 / 2;
        stops.push(down.total);
        if down.total > down.shown {
            stops.extend([away, last_top - down.shown / 2, down.total]);
        }
        for top in stops {
            if self.scroll_to(top).await? > 0 {
                return Ok(true);
            }
            if self.sight.activity.requests > 0 && self.wait(false, false).await? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Waits while the page awaits something, and says whether rows came.
    async fn wait(&mut self, is_all: bool, may_reload: bool) -> Result<bool, Halt> {
        let started = Instant::now();
        loop {
            let (activity, waited) = (self.sight.activity, started.elapsed().as_secs_f32());
            let patience = match () {
                () if is_all && activity.requests == 0 => 0.0,
                () if is_all => TIMER_SECS,
                () if activity.requests > 0 => REQUEST_SECS,
                () if activity.timers > 0 || activity.loading => TIMER_SECS,
                () => QUIET_SECS,
            };
            if waited >= patience && (activity.quiet_ms >= 100 || waited >= patience + QUIET_SECS) {
                return if patience == REQUEST_SECS { Err(Halt::still_loading()) } else { Ok(false) };
            }
            let quiet_ms = if activity.idle() { activity.quiet_ms + 120 } else { 25 };
            let sight = self.reader.look_when_idle(quiet_ms, 120 + (waited * 200.0).min(800.0) as u32).await?;
            if self.take_in(sight, may_reload).await? > 0 {
                return Ok(true);
            }
        }
    }
}
