//! Has the companion finish a list that the person's tab cannot paint, if it sees the same list there.

use listwright_protocol::tabs::IsKnownToSite;

use super::page::Page;
use super::paging::Paging;
use super::row::{self, Row};
use super::writer::Writer;
use super::{Job, judge};
use crate::browsers::{BrowserKind, Companion, Tab};
use crate::runs::loader::companion::{self, Declined};
use crate::runs::{Batch, Doubt, Failure, Halt, Run, Verdict};

const BRING_FORWARD: &str = "Bring the tab forward (tab_here with go: \"show\") and call list_extract on it.";

impl From<Declined> for Halt {
    fn from(Declined(reason): Declined) -> Self {
        Doubt::NoStandIn(format!("{BRING_FORWARD} {reason}")).into()
    }
}

/// `start` is what the person's `tab` showed, and the run holds all the rows that it gave.
pub async fn finish_in_companion(
    companion: &Companion,
    job: &Job,
    run: &Run,
    tab: &Tab,
    start: &Page,
) -> Result<Verdict, Halt> {
    let browser = companion::start(companion).await?;
    if start.rows.is_empty() && tab.browser.ask(IsKnownToSite { tab_id: tab.id }).await? {
        return Err(Declined::nothing_to_compare().into());
    }
    let (reader, first) =
        job.open(browser, start.address(), job.query.clone()).await.map_err(|halt| Declined::after(&halt))?;
    if !shows_same_list(start, &first) {
        return Err(Declined::sees_other_rows().into());
    }

    let theirs = run.everything()?;
    let ids = row::column_ids(&theirs.columns);
    let kept: Vec<_> = theirs.rows.iter().map(|row| Row::stored(row.clone(), &ids)).collect();
    companion::note_reader(run, BrowserKind::Companion);
    run.replace(Batch::default())?;
    let mut writer = Writer::new(run, job, BrowserKind::Companion);
    let end = Paging::new(job, reader, &first).read(first, false, &mut writer).await;

    let (mut position, mut agrees) = (0, true);
    run.each_stored(|columns, row| {
        agrees &= kept.get(position).is_none_or(|own| are_alike(own, &Row::stored(row, &row::column_ids(columns))));
        position += 1;
    })?;
    let wall = end.as_ref().err().and_then(Halt::failure).and_then(Failure::wall);
    if wall.is_some() || !agrees || position < kept.len() {
        companion::note_reader(run, BrowserKind::User);
        run.replace(theirs)?;
        return Err(wall.map_or_else(Declined::sees_other_rows, Declined::at_wall).into());
    }
    Ok(judge(&mut writer, end)?)
}

/// A tab that does not paint may leave cells empty, but every text that it shows must be in the other row too.
fn are_alike(theirs: &Row, companions: &Row) -> bool {
    theirs.timeless_print(None) == companions.timeless_print(None)
        || theirs.cells.iter().all(|(_, text)| companions.cells.iter().any(|(_, other)| other == text))
}

fn shows_same_list(theirs: &Page, companions: &Page) -> bool {
    let totals_agree = theirs.reading.stated.is_none_or(|total| companions.reading.stated == Some(total));
    let rows_agree = theirs.rows.iter().zip(companions.rows.iter()).all(|(one, other)| are_alike(one, other));
    totals_agree && rows_agree && !companions.rows.is_empty()
}
