//! Waits for a page's rows.

use listwright_protocol::Code;
use tokio::time::Instant;

use super::expected::Expected;
use super::page::Page;
use super::reader::Reader;
use super::row::Row;
use crate::runs::Halt;
use crate::runs::loader::{Content, Glance, Readiness};

/// The page once it is ready, which may be without a list. `stale` is the print of rows that are being replaced.
pub async fn steady(
    reader: &Reader,
    first: Option<Page>,
    expected: &Expected,
    stale: Option<u64>,
) -> Result<Page, Halt> {
    let (mut readiness, mut unmatched) = (Readiness::default(), Readiness::default());
    let (mut latest, mut first_full, mut first_counted) = (first, None, None);
    loop {
        let asked = Instant::now();
        let mut page = match if let Some(page) = latest.take() { Ok(page) } else { reader.look().await } {
            Err(fault) if fault.code == Code::NoMatch && may_yet_match(reader, &mut unmatched).await? => continue,
            outcome => outcome?,
        };
        first_counted = first_counted.or_else(|| Count::on(&page));
        page.stated_earlier = first_counted.as_ref().filter(|first| first.precedes(&page)).map(|first| first.stated);
        if page.activity.lazy && reader.tab.known_to_paint().is_none() {
            // A page that does not paint may leave its rows out, or empty.
            reader.tab.paints().await?;
            continue;
        }
        let print = page.print();
        let has_rows = !page.rows.is_empty() && Some(print) != stale;
        let is_full = has_rows && expected.is_met_by(&page) && page.rows.len() >= expected.rows;
        first_full = first_full.or(is_full.then_some(print));
        let content = match () {
            () if is_full && expected.is_calm() => Content::Final,
            () if has_rows => Content::Shown,
            () => Content::Missing,
        };
        let is_cut = page.reading.cut && !page.activity.loading;
        // Looking again at a page past the limits would only cost its time again.
        if readiness.is_ready(&glance(&page, content, print), asked) || is_cut {
            // Only a page that was waited for says anything of its timers.
            if let Some(first) = first_full.filter(|&first| first != print || readiness.unchanged > 0.5) {
                expected.note_calm(first == print);
            }
            return Ok(page);
        }
        let (quiet_ms, limit_ms) = readiness.pause(page.activity);
        reader.pause(quiet_ms, limit_ms).await?;
    }
}

/// The total that one look at a page stated.
struct Count {
    stated: u64,
    rows: usize,
    top: Row,
}

impl Count {
    fn on(page: &Page) -> Option<Self> {
        Some(Self { stated: page.reading.stated?, rows: page.rows.len(), top: page.rows.first()?.clone() })
    }

    /// Whether `page` shows the same list after a further load.
    fn precedes(&self, page: &Page) -> bool {
        // Which link is a row's own is judged anew at each look, and changes when rows come twice.
        let is_same = |top: &Row| top.mark() == self.top.mark() || top.print() == self.top.print();
        // A load that finds the list shorter may bring no rows, and only lower the total or take it away.
        let is_lowered = self.rows == page.rows.len() && page.reading.stated < Some(self.stated);
        page.rows.first().is_some_and(is_same) && (self.rows < page.rows.len() || is_lowered)
    }
}

fn glance(page: &Page, content: Content, print: u64) -> Glance {
    Glance {
        content,
        print,
        rows: page.rows.len(),
        activity: page.activity,
        is_busy: page.reading.busy,
        is_barred: page.wall().is_some() || page.arrival.status >= 400,
        says_none: page.reading.ended,
        was_refused: page.refusal.is_some(),
    }
}

/// A selector matches nothing on a page that has not drawn its list yet.
async fn may_yet_match(reader: &Reader, readiness: &mut Readiness) -> Result<bool, Halt> {
    let mut unselected = reader.clone();
    (unselected.query.selector, unselected.query.next) = (None, None);
    let page = unselected.look().await?;
    if let Some(wall) = page.wall() {
        return Err(reader.halt_at(wall, page.address()));
    }
    if page.activity.lazy {
        reader.tab.paints().await?;
    }
    if readiness.is_ready(&glance(&page, Content::Missing, 0), Instant::now()) {
        return page.failure().map_or(Ok(false), |failure| Err(failure.into()));
    }
    reader.pause(60, 300).await?;
    Ok(true)
}
