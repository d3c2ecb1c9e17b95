//! Scrolls and presses "load more" until no row is new and the page awaits none.

use listwright_protocol::Code;
use listwright_protocol::lists::{Refusal, Span};
use tokio::time::Instant;

use super::super::collector::Gap;
use super::super::page::Page;
use super::super::row::{self, Row};
use super::{Sweep, is_transient, refused};
use crate::runs::loader::Retries;
use crate::runs::verdict::End;
use crate::runs::{Doubt, Failure, Halt, Untried};

/// How long a request that a scroll or press set off may take.
const REQUEST_SECS: f32 = 25.0;
/// How long a spinner is believed when nothing else is going on.
const SPINNER_SECS: f32 = 6.0;
/// The longest timer that the page's hook reports, and a little.
const TIMER_SECS: f32 = 3.2;
const QUIET_SECS: f32 = 0.25;
/// How long a press that brought no rows gets, since not all of a page's work can be seen.
const PRESS_SECS: f32 = 1.5;
const MOST_FRUITLESS_PRESSES: u32 = 3;
const MOST_SCREENS_WITHOUT_ROWS: i32 = 6;
/// How far above the last row to look for it after a gap, in quarters of a screen. No step passes over a whole screen.
const STEPS_BACK: [i32; 10] = [1, 2, 4, 7, 10, 13, 16, 19, 22, 25];

impl Sweep<'_, '_> {
    pub(super) async fn descend(&mut self) -> Result<End, Halt> {
        let is_resumed = self.writer.is_catching_up(0);
        let mut presses_left = self.job.pages.map(|pages| pages - u64::from(!is_resumed));
        let (mut retries, mut stride, at_first) = (Retries::default(), 0, self.collector.count());
        // Whether the button was pressed, and whether that ever brought rows or a reply.
        let (mut has_pressed, mut has_answered, mut fruitless) = (false, self.reader.proved.is_some(), 0);
        loop {
            let can_scroll = self.may_scroll().await?;
            if can_scroll {
                self.read_across().await?;
            }
            self.open_rows().await?;
            if self.page.reading.cut {
                return Err(Failure::TooLarge.into());
            }
            let unsettled = if can_scroll { self.first_hollow() } else { usize::MAX };
            let passed = if can_scroll { self.page.pane.down.at } else { 0 };
            let settled = self.collector.take_settled(passed, unsettled);

            self.writer.store(settled)?;
            if self.collector.skipped().len() > self.reader.skip.len() {
                self.reader.skip = self.collector.skipped().to_vec();
            }
            let has_hollow = can_scroll && self.first_hollow() != usize::MAX;
            let hollow = if has_hollow { self.collector.rows().len() - self.first_hollow() } else { 0 };
            if self.collector.held().saturating_sub(hollow) > self.writer.rows_wanted() {
                return Err(self.writer.row_limit());
            }

            let (before, answers) = (self.collector.count(), self.page.answers);
            if can_scroll && (self.step_down(&mut stride).await? || (has_hollow && stride < self.page.pane.down.total))
            {
                continue;
            }
            let is_pressed = self.has_more_button();
            if is_pressed {
                if presses_left == Some(0) && !self.writer.is_catching_up(self.collector.held()) {
                    return Err(Doubt::PressLimit.into());
                }
                let is_counted = !self.writer.is_catching_up(self.collector.held());
                presses_left = presses_left.map(|left| left - u64::from(is_counted));
                self.press_more().await?;
            }
            let has_grown = self.collector.count() > before || self.await_rows(can_scroll, is_pressed, answers).await?;
            has_pressed |= is_pressed;
            has_answered |= is_pressed && (has_grown || self.page.answers > answers);
            if has_grown {
                (retries, fruitless, self.has_reloaded) = (Retries::default(), 0, false);
                continue;
            }
            // A button may be away or disabled while the rows before it load, and a press may begin the watch on scrolling.
            if (!is_pressed && self.has_more_button()) || (!can_scroll && self.may_scroll().await?) {
                continue;
            }
            // On a page that shows no sign of loading rows, a request that failed was for something else.
            let loads_rows = is_pressed || self.page.reading.busy || self.collector.count() > at_first;
            let bars_rows = |refusal: &Refusal| loads_rows || (is_transient(refusal) && !self.page.is_paged());
            if let Some(refusal) = self.page.refusal.filter(bars_rows) {
                let halt = refused(refusal).into();
                if !retries.again(self.reader.browser(), self.page.address(), &halt).await {
                    return Err(halt);
                }
                continue;
            }
            // A load may be empty, or all repeats, with more after it.
            fruitless += 1;
            let is_offered = self.has_more_button() && self.page.answers > answers && !self.page.reading.ended;
            if !is_offered || fruitless >= MOST_FRUITLESS_PRESSES || self.writer.has_all(self.collector.held()) {
                break;
            }
        }
        self.check_bottom().await?;
        match () {
            () if self.has_more_button() && self.reader.has_lost_press() => Err(Doubt::LostPress.into()),
            () if self.has_more_button() && self.has_reloaded => Err(Doubt::Reloaded.into()),
            () if self.has_more_button() && !has_answered && !self.page.reading.ended => {
                Err(Doubt::Control("for more rows".into(), Untried::Dead).into())
            }
            () if has_pressed => Ok(End::NoMoreRows),
            () if self.collector.count() > at_first => Ok(End::Bottom),
            () => Ok(End::OnlyPage),
        }
    }

    /// Whether the place where rows stopped coming looks like the end of the list.
    async fn check_bottom(&mut self) -> Result<(), Halt> {
        if self.page.rows.is_empty() && self.can_scroll {
            // Below its last row a virtual list may draw nothing.
            let last_top = self.collector.rows().last().map_or(0, |row| row.top);
            self.scroll_to(last_top - self.page.pane.down.shown / 2).await?;
            self.absorb(self.reader.look_when_idle(100, 1000).await?)?;
        }
        let (page, down) = (&self.page, self.page.pane.down);
        if page.reading.trouble {
            return Err(Failure::ErrorPage.into());
        } else if page.rows.is_empty() && !page.reading.ended {
            return Err(Doubt::LeftThePage.into());
        }
        // A list that is merely stretched by a tall neighbour has room below it too, but no pane of its own.
        let drawn = page.rows.last().zip(page.rows.first()).map_or(0, |(last, first)| last.bottom - first.top);
        let is_virtual = self.collector.recycles() || (page.pane.is_inner && page.reading.room_below > 2 * drawn);
        let is_latest = page.rows.last().map(|row| row.top) >= self.collector.rows().last().map(|row| row.top - 1);
        if is_virtual && is_latest && page.reading.room_below > down.shown {
            self.writer.doubt(Doubt::UndrawnRows);
        }
        if self.first_partial().is_some() {
            self.writer.doubt(Doubt::UndrawnColumns);
        }
        if let Some(refusal) = self.page.refusal.filter(is_transient) {
            self.writer.doubt(refused(refusal));
        }
        Ok(())
    }

    /// Where the rows begin that are below the screen and lack a cell which all those above have: such
    /// rows are filled only when they are scrolled to. In a grid, those that have not been drawn at every side.
    fn first_hollow(&self) -> usize {
        let (rows, down) = (self.collector.rows(), self.page.pane.down);
        let on_screen = rows.partition_point(|row| row.top < down.at + down.shown);
        let seen = &rows[on_screen.saturating_sub(8)..on_screen];
        let usual = row::usual_columns(seen);
        let last_filled = |&column: &u64| {
            // So does one picture that stands in all the last rows, where those on the screen each have their own.
            let is_placeholder = |cell: &&str| {
                let mut own: Vec<_> = seen.iter().map(|row| row.cell(column)).collect();
                own.dedup();
                cell.starts_with("http") && own.len() == seen.len() && own.len() > 1 && !own.contains(&Some(cell))
            };
            let placeholder = rows.last().and_then(|row| row.cell(column)).filter(is_placeholder);
            let is_filled = |row: &Row| row.cell(column).is_some_and(|cell| Some(cell) != placeholder);
            rows.iter().rposition(is_filled).map_or(0, |at| at + 1)
        };
        let hollow = usual.iter().map(last_filled).min().filter(|&at| at + 2 <= rows.len());
        self.first_partial()
            .or(hollow.map(|at| at.max(on_screen)))
            .filter(|&at| at < rows.len() && !self.is_at_bottom())
            .unwrap_or(usize::MAX)
    }

    fn is_at_bottom(&self) -> bool {
        let down = self.page.pane.down;
        down.at + down.shown >= down.total - 2
    }

    /// Brings the last whole row to the top of the pane, so that the next window overlaps this one.
    /// Says whether that gave new rows or cells. `stride` is the position that the step before asked for.
    async fn step_down(&mut self, stride: &mut i32) -> Result<bool, Halt> {
        let (rows, down) = (self.collector.rows(), Span { shown: self.plain_height(), ..self.page.pane.down });
        let place = self.first_hollow();
        let hollow = rows.get(place).cloned();
        let (is_filling, is_partial) = (hollow.is_some(), self.first_partial().is_some());
        let frontier = hollow.as_ref().or(rows.last()).map_or(0, |row| row.top - down.shown / 8);
        // A virtual list draws some rows above the screen, and those can be the overlap.
        let drawn_above =
            self.page.rows.first().filter(|_| self.collector.recycles()).map_or(0, |row| down.at - row.bottom);
        let frontier = frontier + if is_filling || drawn_above > down.shown { 0 } else { drawn_above.max(0) };
        // Moving on in any case ends the loop in a pane that will not go where it is sent.
        let target = if is_filling { frontier.max(down.at.max(*stride) + down.shown / 2) } else { frontier };
        if target <= down.at || self.is_at_bottom() {
            return Ok(false);
        }
        *stride = target;
        if !is_filling && let Some(page) = self.tall_window(target).await? {
            return Ok(self.take_in(page, false).await? > 0);
        }
        let mut added = self.scroll_to(target).await?;
        // A grid's rows lack the columns that are out of view, and get those by scrolling across.
        if is_filling && !is_partial {
            let page = self.reader.look_when_idle(60, 3000).await?;
            added += self.absorb(page)?;
            self.has_filled |= self.collector.rows().get(place).map(Row::print) != hollow.as_ref().map(Row::print);
        }
        Ok(added > 0)
    }

    /// Scrolls and takes in what shows, going back for rows that were jumped over. Says how many are new.
    async fn scroll_to(&mut self, top: i32) -> Result<usize, Halt> {
        let page = self.reader.scroll(&self.page, Some(top.max(0)), None).await?;
        self.take_in(page, false).await
    }

    async fn take_in(&mut self, mut page: Page, may_reload: bool) -> Result<usize, Halt> {
        let mut is_displaced = false;
        for (attempt, quarters) in (1..).zip(STEPS_BACK) {
            self.note(page, may_reload)?;
            let (collector, window) = (&self.collector, &self.page.rows);
            // From then on only a row in common joins a window, wherever it stands.
            is_displaced |= collector.is_displaced_by(window);
            let is_unproved = if is_displaced {
                !collector.has_any_of(window)
            } else {
                attempt <= 2 && collector.joins_by_place_alone(window)
            };
            match if is_unproved { Err(Gap) } else { self.collector.add(&self.page.rows) } {
                Ok(added) => return Ok(added),
                Err(Gap) if may_reload && attempt > 2 => return Ok(self.collector.add_anyway(&self.page.rows)),
                Err(Gap) => {}
            }
            let last_top = self.collector.rows().last().map_or(0, |row| row.top);
            self.reader
                .scroll(&self.page, Some((last_top - quarters * self.page.pane.down.shown / 4).max(0)), None)
                .await?;
            page = self.reader.look_when_idle(100, 1500).await?;
        }
        self.writer.doubt(Doubt::ScrollJumped);
        Ok(self.collector.add_anyway(&self.page.rows))
    }

    async fn press_more(&mut self) -> Result<(), Halt> {
        for _ in 0..3 {
            let Some(more) = self.page.pager().next.clone().filter(|_| self.has_more_button()) else { break };
            match self.reader.press(vec![more.handle], Some(self.reader.pace(self.page.address()))).await {
                Err(fault) if fault.code == Code::StaleRef => drop(self.absorb(self.reader.look().await?)?),
                pressed => {
                    let mut page = pressed?;
                    self.collector.note_press();
                    // The button may be a link or a form, which loads a new document.
                    if !page.activity.idle() {
                        page =
                            self.reader.look_when_idle(25, if page.activity.requests > 0 { 2000 } else { 100 }).await?;
                    }
                    return self.take_in(page, true).await.map(drop);
                }
            }
        }
        Ok(())
    }

    /// Tries all that could bring more rows, and says whether some came. `answers` is the count from
    /// before the last move.
    async fn await_rows(&mut self, can_scroll: bool, is_pressed: bool, answers: u32) -> Result<bool, Halt> {
        let is_all = self.writer.has_all(self.collector.held());
        if self.wait(is_all, is_pressed).await? {
            return Ok(true);
        }
        if can_scroll && !is_all {
            if !self.reader.tab.still_paints().await? {
                return Err(Failure::CannotPaint.into());
            }
            if self.scroll_on().await? || self.wait(false, false).await? {
                return Ok(true);
            }
        }
        // A spinner that outlives an answer with no rows in it has only been forgotten.
        let is_forgotten = self.page.answers > answers && self.page.activity.idle();
        let started = Instant::now();
        while self.page.reading.busy && !is_forgotten && !is_all && self.page.refusal.is_none() {
            if started.elapsed().as_secs_f32() > SPINNER_SECS {
                self.writer.doubt(Failure::StillLoading);
                break;
            }
            let page = self.reader.look_when_idle(self.page.activity.quiet_ms + 300, 300).await?;
            if self.take_in(page, false).await? > 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Scrolls a screen at a time to the bottom, and then to the end of the rows anew.
    async fn scroll_on(&mut self) -> Result<bool, Halt> {
        let down = self.page.pane.down;
        let last_top = self.collector.rows().last().map_or(0, |row| row.top);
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
            if self.page.activity.requests > 0 && self.wait(false, false).await? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Waits while the page awaits something, and says whether rows came.
    async fn wait(&mut self, is_all: bool, is_pressed: bool) -> Result<bool, Halt> {
        let started = Instant::now();
        loop {
            let (activity, waited) = (self.page.activity, started.elapsed().as_secs_f32());
            let patience = match () {
                () if is_all && activity.requests == 0 => 0.0,
                () if is_all => TIMER_SECS,
                () if activity.requests > 0 => REQUEST_SECS,
                () if activity.timers > 0 || activity.loading => TIMER_SECS,
                () if is_pressed => PRESS_SECS,
                () => QUIET_SECS,
            };
            if waited >= patience && (activity.quiet_ms >= 100 || waited >= patience + QUIET_SECS) {
                return if patience == REQUEST_SECS { Err(Failure::StillLoading.into()) } else { Ok(false) };
            }
            let quiet_ms = if activity.idle() { activity.quiet_ms + 120 } else { 25 };
            let page = self.reader.look_when_idle(quiet_ms, 120 + (waited * 200.0).min(800.0) as u32).await?;
            if self.take_in(page, is_pressed).await? > 0 {
                return Ok(true);
            }
        }
    }
}
