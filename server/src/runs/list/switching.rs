//! Has the companion finish a list that the person's tab cannot paint, if it sees the same list there.

use listwright_protocol::lists::{Column, Row};
use listwright_protocol::tabs::IsKnownToSite;

use super::halt::Halt;
use super::ledger::Ledger;
use super::line::{self, Line};
use super::paging::Pages;
use super::readiness::Expected;
use super::sight::Sight;
use super::{Job, visits};
use crate::App;
use crate::browsers::{BrowserKind, Tab};
use crate::runs::{Batch, NewRow, Run, Switched, Why};

const BRING_FORWARD: &str = "Bring the tab forward (tab_here with go: \"show\") and call list_extract on it";

/// `start` is what the person's `tab` showed, and the run holds all the rows that it gave.
pub async fn finish_in_companion(app: &App, job: &Job, run: &Run, tab: &Tab, start: &Sight) -> Result<(), Halt> {
    let Ok(companion) = app.browsers.companion.browser().await else {
        let fix = if app.browsers.companion.is_on() { "" } else { " and turn it on (LISTWRIGHT_COMPANION)" };
        return Err(stay(&format!("{BRING_FORWARD}, or get a companion with `listwright --install-browser`{fix}.")));
    };
    if start.lines.is_empty() && tab.browser.ask(IsKnownToSite { tab_id: tab.id }).await? {
        return Err(signed_out("might see another list, and there are no rows to compare"));
    }

    let (reader, first) =
        match visits::open(&companion, start.address(), job.query.clone(), job.pace, &Expected::default()).await {
            Err(halt) => return Err(at_wall(&halt).unwrap_or_else(|| signed_out("could not read the page"))),
            Ok(opened) => opened,
        };
    if !shows_same_list(start, &first) {
        return Err(signed_out("sees other rows"));
    }

    let mut theirs = Batch { cursor: run.cursor(), pages: run.pages(), ..Batch::default() };
    run.each_stored(|columns, row| {
        theirs.columns = columns.to_vec();
        theirs.rows.push(row);
    })?;
    note_reader(run, BrowserKind::Companion);
    let kept = lines_of(&theirs.columns, &theirs.rows);
    run.replace(Batch::default())?;
    let mut ledger = Ledger::new(run, job, BrowserKind::Companion);
    let outcome = Pages::new(job, reader).read(first, true, &mut ledger).await;
    let outcome = ledger.verdict(outcome);

    let (mut position, mut agrees) = (0, true);
    run.each_stored(|columns, row| {
        agrees &= kept.get(position).is_none_or(|line| are_alike(line, &lines_of(columns, &[row])[0]));
        position += 1;
    })?;
    let walled = outcome.as_ref().err().and_then(at_wall);
    if walled.is_some() || !agrees || position < kept.len() {
        note_reader(run, BrowserKind::User);
        run.replace(theirs)?;
        return Err(walled.unwrap_or_else(|| signed_out("sees other rows")));
    }
    outcome
}

/// What to say of a wall that the companion met, where nobody can sign in or pass a challenge.
pub fn at_wall(halt: &Halt) -> Option<Halt> {
    let login = halt.is(Why::Login).then_some("was asked to log in");
    login.or(halt.is(Why::Challenge).then_some("met a challenge")).map(signed_out)
}

fn stay(reason: &str) -> Halt {
    let Halt::Short(why, cause) = Halt::cannot_paint() else { unreachable!() };
    Halt::short(why, format!("{cause} {reason}"))
}

fn signed_out(what: &str) -> Halt {
    stay(&format!("The companion, which is signed out, {what}. {BRING_FORWARD}."))
}

fn note_reader(run: &Run, kind: BrowserKind) {
    let switched = Switched { to: kind.name().into(), why: "cannot_paint".into() };
    run.note(|facts| {
        facts.browser = Some(kind.name().into());
        facts.switched = Some(switched).filter(|_| kind == BrowserKind::Companion);
    });
}

fn lines_of(columns: &[Column], rows: &[NewRow]) -> Vec<Line> {
    let ids = line::column_ids(columns);
    rows.iter().map(|row| Line::new(Row { cells: row.cells.clone(), ..Row::default() }, &ids, 0)).collect()
}

/// A tab that does not paint may leave cells empty, but every text that it shows must be in the other row too.
fn are_alike(theirs: &Line, companions: &Line) -> bool {
    theirs.timeless_print() == companions.timeless_print()
        || theirs.cells.iter().all(|(_, text)| companions.cells.iter().any(|(_, other)| other == text))
}

fn shows_same_list(theirs: &Sight, companions: &Sight) -> bool {
    let totals_agree = theirs.reading.stated.is_none_or(|total| companions.reading.stated == Some(total));
    let rows_agree = theirs.lines.iter().zip(&companions.lines).all(|(one, other)| are_alike(one, other));
    totals_agree && rows_agree && !companions.lines.is_empty()
}
