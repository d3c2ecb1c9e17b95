//! Waits for a page's rows rather than for a timer.

use listwright_protocol::Code;
use tokio::time::Instant;

use super::halt::Halt;
use super::line::{self, ColumnId};
use super::reader::Reader;
use super::sight::Sight;

/// How long rows that are there must stay unchanged before the page's timers and polls are ignored.
const STEADY_SECS: f32 = 3.2;
/// The same for a document that is still arriving.
const STALLED_SECS: f32 = 6.0;
/// How long a page that is plainly waiting for something gets to show its first row.
const EMPTY_SECS: f32 = 20.0;
/// How long a scripted page that shows no sign of work gets, since not all of its work can be seen.
const SILENT_SECS: f32 = 1.5;
/// Rows that never stop changing are read as they are.
const LONGEST_SECS: f32 = 30.0;
const RESTLESS_SECS: f32 = 4.0;
/// A page that looks finished may still be rewritten by a timer, until this many have shown otherwise.
const CALM_PAGES: i32 = 2;

/// What the pages so far say that a finished one looks like.
#[derive(Default, Clone)]
pub struct Expected {
    rows: usize,
    columns: Vec<ColumnId>,
}

impl Expected {
    pub fn like(sight: &Sight) -> Self {
        Self { rows: sight.lines.len(), columns: line::usual_columns(&sight.lines) }
    }

    /// A last page may be short, but no page lacks a column that all the rows of the first one filled.
    pub fn is_met_by(&self, sight: &Sight) -> bool {
        let is_long_enough =
            sight.lines.len() >= self.rows || (sight.pager().next.is_none() && !sight.lines.is_empty());
        self.rows > 0 && is_long_enough && line::fills(&sight.lines, &self.columns) && !sight.reading.busy
    }
}

/// The page once it is ready, which may be without a list. `stale` is the print of rows that are being replaced.
pub async fn steady(
    reader: &mut Reader,
    first: Option<Sight>,
    expected: &Expected,
    stale: Option<u64>,
) -> Result<Sight, Halt> {
    let started = Instant::now();
    let (mut changed, mut grown, mut shown) = (started, started, None);
    let (mut latest, mut first_full) = (first, None);
    loop {
        // A slow look is no time in which the page was seen to stay as it is.
        let asked = Instant::now();
        let sight = match if let Some(sight) = latest.take() { Ok(sight) } else { reader.look().await } {
            Err(fault) if fault.code == Code::NoMatch && may_yet_match(reader, started).await? => continue,
            outcome => outcome?,
        };
        if sight.activity.lazy && !reader.knows_if_it_paints() {
            // A page that does not paint may leave its rows out, or empty.
            reader.paints().await?;
            continue;
        }
        let now = (sight.print(), sight.lines.len());
        let (print, rows) = shown.replace(now).unzip();
        changed = if print == Some(now.0) { changed } else { Instant::now() };
        grown = if rows == Some(now.1) { grown } else { Instant::now() };
        let since = |moment| asked.saturating_duration_since(moment).as_secs_f32();
        let waited = Waited { in_all: since(started), unchanged: since(changed), ungrown: since(grown) };
        let has_rows = !sight.lines.is_empty() && Some(now.0) != stale;
        let is_full = has_rows && expected.is_met_by(&sight) && sight.lines.len() >= expected.rows;
        first_full = first_full.or(is_full.then_some(now.0));
        let is_trusted = is_full && reader.calm_pages >= CALM_PAGES;
        if if has_rows { has_all_rows(&sight, is_trusted, &waited) } else { will_stay_empty(&sight, &waited) } {
            match first_full {
                Some(print) if print != now.0 => reader.calm_pages = i32::MIN,
                // Only a page that was waited for says anything of its timers.
                Some(_) if waited.unchanged > 0.5 => reader.calm_pages += 1,
                _ => {}
            }
            return Ok(sight);
        }
        // Rows that are on their way may come before the page falls idle.
        reader
            .pause(
                if sight.activity.idle() { sight.activity.quiet_ms + 60 } else { 25 },
                60 + (waited.in_all * 200.0).min(600.0) as u32,
            )
            .await?;
    }
}

/// In seconds.
struct Waited {
    in_all: f32,
    unchanged: f32,
    ungrown: f32,
}

fn has_all_rows(sight: &Sight, is_trusted: bool, waited: &Waited) -> bool {
    let activity = sight.activity;
    if waited.in_all > LONGEST_SECS || activity.loading {
        return waited.in_all > LONGEST_SECS || waited.unchanged > STALLED_SECS;
    }
    // A feed's spinner at its foot goes only when it is scrolled to.
    let awaits_rows = sight.reading.busy && waited.unchanged < 0.4;
    (activity.requests == 0 && is_trusted)
        || (activity.idle()
            && !awaits_rows
            && (activity.quiet_ms >= 25 || waited.unchanged > 0.3 || waited.ungrown > 1.0))
        || (waited.unchanged > STEADY_SECS && (activity.requests == 0 || waited.unchanged > STALLED_SECS))
        || (waited.ungrown > RESTLESS_SECS && waited.unchanged < 1.0)
}

fn will_stay_empty(sight: &Sight, waited: &Waited) -> bool {
    let activity = sight.activity;
    if sight.wall().is_some() || sight.arrival.status >= 400 {
        return !activity.loading || waited.in_all > SILENT_SECS;
    }
    let is_waiting = activity.loading || activity.requests + activity.lingering > 0 || sight.reading.busy;
    let patience = match () {
        () if is_waiting && !(sight.reading.ended && activity.requests == 0) => EMPTY_SECS,
        () if activity.timers > 0 => STEADY_SECS * 2.0,
        () if sight.refusal.is_some() || sight.reading.ended => 0.2,
        () if activity.lazy => SILENT_SECS,
        () => 0.2,
    };
    waited.in_all > patience && (activity.quiet_ms >= 150 || waited.in_all > patience + 1.0)
}

/// A selector matches nothing on a page that has not drawn its list yet.
async fn may_yet_match(reader: &mut Reader, started: Instant) -> Result<bool, Halt> {
    let Reader { query, .. } = reader;
    let selectors = (query.selector.take(), query.next.take());
    let sight = reader.look().await;
    (reader.query.selector, reader.query.next) = selectors;
    let sight = sight?;
    if let Some(wall) = sight.wall() {
        return Err(reader.halt_at(wall, sight.address()));
    }
    if sight.activity.lazy {
        reader.paints().await?;
    }
    let in_all = started.elapsed().as_secs_f32();
    if will_stay_empty(&sight, &Waited { in_all, unchanged: in_all, ungrown: in_all }) {
        return sight.failure().map_or(Ok(false), |status| Err(Halt::http(status, None)));
    }
    reader.pause(60, 300).await?;
    Ok(true)
}
