//! When a rendered page has shown all that it is going to. It waits for content rather than for a timer.

use listwright_protocol::tabs::Activity;
use tokio::time::Instant;

/// How long content must stay unchanged before the page's timers and polls are ignored.
const STEADY_SECS: f32 = 3.2;
/// The same for a document that is still arriving.
const STALLED_SECS: f32 = 6.0;
/// How long a script of the site's own is waited for.
const SCRIPT_SECS: f32 = 10.0;
/// How long a page that is plainly waiting for something gets to show its content.
const EMPTY_SECS: f32 = 20.0;
/// How long a scripted page that shows no sign of work gets, since not all of its work can be seen.
const SILENT_SECS: f32 = 1.5;
/// Content that never stops changing is read as it is.
const LONGEST_SECS: f32 = 30.0;
const RESTLESS_SECS: f32 = 4.0;
/// How long a page whose scripts may have more to do must have been quiet.
const UNSURE_QUIET_MS: u32 = 250;

/// One look at a page.
pub struct Glance {
    pub content: Content,
    /// A hash of the content, and how many rows it is.
    pub print: u64,
    pub rows: usize,
    pub activity: Activity,
    /// It shows a spinner or the like.
    pub is_busy: bool,
    /// It is a wall, or came with an error's status.
    pub is_barred: bool,
    /// It says that it has no content.
    pub says_none: bool,
    /// A request for its data has failed.
    pub was_refused: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Missing,
    /// There, beside a sign that it is about to be replaced.
    Provisional,
    /// Partly there, or there on a page that has fetched data, so that a script may yet add to it.
    Unsure,
    Shown,
    /// As on earlier pages, which stayed as they were once they looked so.
    Final,
}

pub struct Readiness {
    started: Instant,
    changed: Instant,
    grown: Instant,
    /// When it was last seen to wait for its content.
    worked: Instant,
    shown: Option<(u64, usize)>,
    /// In seconds, as of the latest glance.
    waited: f32,
    pub unchanged: f32,
    ungrown: f32,
}

impl Default for Readiness {
    fn default() -> Self {
        let now = Instant::now();
        Self {
            started: now,
            changed: now,
            grown: now,
            worked: now,
            shown: None,
            waited: 0.0,
            unchanged: 0.0,
            ungrown: 0.0,
        }
    }
}

impl Readiness {
    /// `asked` is when the look began, since a slow look is no time in which the page was seen to stay as it is.
    pub fn is_ready(&mut self, glance: &Glance, asked: Instant) -> bool {
        let (print, rows) = self.shown.replace((glance.print, glance.rows)).unzip();
        self.changed = if print == Some(glance.print) { self.changed } else { Instant::now() };
        self.grown = if rows == Some(glance.rows) { self.grown } else { Instant::now() };
        let since = |moment| asked.saturating_duration_since(moment).as_secs_f32();
        (self.waited, self.unchanged, self.ungrown) = (since(self.started), since(self.changed), since(self.grown));
        if glance.content == Content::Missing { self.will_stay_empty(glance, asked) } else { self.is_whole(glance) }
    }

    /// The page has just been woken, so its stillness so far says nothing.
    pub fn restart(&mut self) {
        self.shown = None;
    }

    /// For how long the page should be quiet before the next look, and the most to wait for that.
    pub fn pause(&self, activity: Activity) -> (u32, u32) {
        // Content that is on its way may come before the page falls idle.
        (if activity.idle() { activity.quiet_ms + 60 } else { 25 }, 60 + (self.waited * 200.0).min(600.0) as u32)
    }

    fn is_whole(&self, &Glance { content, activity, is_busy, .. }: &Glance) -> bool {
        if self.waited > LONGEST_SECS || activity.loading {
            return self.waited > LONGEST_SECS || self.unchanged > STALLED_SECS;
        }
        let is_still = match content {
            Content::Final if activity.requests == 0 => return true,
            _ if activity.late_scripts > 0 && self.waited < SCRIPT_SECS => return false,
            Content::Provisional => false,
            Content::Unsure => self.unchanged > 0.0 && activity.quiet_ms >= UNSURE_QUIET_MS,
            // A feed's spinner at its foot goes only when it is scrolled to.
            _ if is_busy && self.unchanged < 0.4 => false,
            _ => activity.quiet_ms >= 25 || self.unchanged > 0.3 || self.ungrown > 1.0,
        };
        (activity.idle() && is_still)
            || (self.unchanged > STEADY_SECS && (activity.requests == 0 || self.unchanged > STALLED_SECS))
            || (self.ungrown > RESTLESS_SECS && self.unchanged < 1.0)
    }

    fn will_stay_empty(&mut self, glance: &Glance, asked: Instant) -> bool {
        let activity = glance.activity;
        if glance.is_barred {
            return !activity.loading || self.waited > SILENT_SECS;
        }
        let is_waiting = activity.loading || activity.requests + activity.lingering > 0 || glance.is_busy;
        let patience = match () {
            () if is_waiting && !(glance.says_none && activity.requests == 0) => EMPTY_SECS,
            () if activity.timers > 0 => STEADY_SECS * 2.0,
            () if glance.was_refused || glance.says_none => 0.2,
            () if activity.lazy => SILENT_SECS,
            () => 0.2,
        };
        if is_waiting && !glance.says_none {
            self.worked = asked;
        }
        // An application that was slow to load still needs its time between one request and the next.
        let has_rested = asked.saturating_duration_since(self.worked).as_secs_f32() > patience.min(SILENT_SECS);
        (has_rested || self.waited > EMPTY_SECS)
            && self.waited > patience
            && (activity.quiet_ms >= 150 || self.waited > patience + 1.0)
    }
}
