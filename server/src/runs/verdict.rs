//! The one place that calls a result complete. It needs an end that a reader saw, no doubt, and no witness against.

#[cfg(test)]
mod tests;

use listwright_protocol::lists::Cap;
use serde::{Deserialize, Serialize};

use super::{Doubt, Why};
use crate::store::EndedBy;

/// The end of a list, by what a reader saw of it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum End {
    /// A whole page of the list offers no further one, after others did.
    LastPage,
    /// Going on brought an empty page of the list or rows that were known, or the button for more ran out.
    NoMoreRows,
    /// Scrolling loaded rows, and at the bottom it loaded none while the page awaited nothing.
    Bottom,
    /// The first page has no way on, and nothing that was tried brought rows.
    OnlyPage,
    /// Each address that was given has been read.
    AllGiven,
    /// The order of the list shows that the rest of it was read before.
    KnownRows,
}

/// What the site says of the list's length, apart from the rows that were read.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Witnesses {
    /// From the page's text or ARIA, or else from its data.
    pub total: Option<Total>,
    pub more_than: Option<u64>,
    pub about: Option<u64>,
    /// From JSON-LD, or the records in the data that the page fetched.
    pub listed: Option<u64>,
    /// The data that brought the last row says that more follow.
    pub has_more: bool,
    /// How many pages the pager names after the last one that was reached.
    pub pages_left: u32,
    pub cap: Option<Cap>,
}

/// A stated total, with how it changed while the list was read.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Total {
    pub first: u64,
    pub latest: u64,
    /// The sum of its rises.
    pub risen: u64,
}

impl Total {
    pub fn of(total: u64) -> Self {
        Self { first: total, latest: total, risen: 0 }
    }

    pub fn then(self, latest: u64) -> Self {
        Self { latest, risen: self.risen + latest.saturating_sub(self.latest), ..self }
    }

    pub fn is_steady(self) -> bool {
        self.risen == 0 && self.first == self.latest
    }
}

pub struct Evidence {
    /// The end that the reader saw, or what stopped it.
    pub end: Result<End, Doubt>,
    /// What it noticed on the way, and read on past.
    pub doubts: Vec<Doubt>,
    pub witnesses: Witnesses,
    pub rows: u64,
    /// Rows that came again and were dropped.
    pub repeats: u64,
    /// Those of them that came after the last new row. A page that fails to draw its data shows such rows.
    pub final_repeats: u64,
}

impl Evidence {
    /// Of a reader that has no witnesses.
    pub fn of(end: Result<End, Doubt>) -> Self {
        Self { end, doubts: Vec::new(), witnesses: Witnesses::default(), rows: 0, repeats: 0, final_repeats: 0 }
    }
}

/// Only [`decide`] can make one that is complete.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Verdict(Result<EndedBy, (Why, String)>);

impl Verdict {
    /// The evidence for a complete result, or why it is not, with a message.
    pub fn outcome(&self) -> Result<EndedBy, (Why, String)> {
        self.0.clone()
    }

    pub fn why(&self) -> Option<Why> {
        self.0.as_ref().err().map(|(why, _)| *why)
    }
}

impl From<Doubt> for Verdict {
    fn from(doubt: Doubt) -> Self {
        Self(Err(doubt.explain()))
    }
}

pub fn decide(evidence: &Evidence) -> Verdict {
    let Evidence { end, doubts, witnesses, rows, .. } = evidence;
    // A total that moved says too little of the rows that were there throughout to answer a doubt.
    let is_counted = *rows > 0 && witnesses.total.is_some_and(|total| total.is_steady() && total.latest == *rows);
    let mut all = end.as_ref().err().into_iter().chain(doubts);
    if let Some(doubt) = all.find(|doubt| !(is_counted && doubt.yields_to_total())) {
        return doubt.clone().into();
    }
    let objection = capped(evidence).or_else(|| (!is_counted).then(|| disagreement(evidence)).flatten());
    Verdict(match (objection, end) {
        (Some(objection), _) => Err(objection),
        _ if is_counted => Ok(EndedBy::StatedTotal),
        (None, Err(doubt)) => Err(doubt.explain()),
        (None, Ok(End::LastPage)) => Ok(EndedBy::LastPage),
        (None, Ok(End::NoMoreRows)) => Ok(EndedBy::NoMoreRows),
        (None, Ok(End::Bottom)) => Ok(EndedBy::Bottom),
        (None, Ok(End::OnlyPage)) => Ok(EndedBy::OnlyPage),
        (None, Ok(End::AllGiven)) => Ok(EndedBy::AllGiven),
        (None, Ok(End::KnownRows)) => Ok(EndedBy::KnownRows),
    })
}

const NARROW: &str = "The site may cap its results: narrow the search, and read the list in parts.";

fn capped(&Evidence { ref witnesses, rows, .. }: &Evidence) -> Option<(Why, String)> {
    // Some sites name their cap on every list, however short.
    let cap = witnesses.cap.as_ref().filter(|cap| cap.rows.is_none_or(|most| rows * 10 >= most * 9))?;
    Some((
        Why::ShortOfStated,
        format!("The list ended after {rows} rows, and the page says: \"{}\" {NARROW}", cap.notice),
    ))
}

fn disagreement(&Evidence { ref witnesses, rows, repeats, final_repeats, .. }: &Evidence) -> Option<(Why, String)> {
    let short = |claim: String, fix: &str| {
        Some((Why::ShortOfStated, format!("The list ended after {rows} rows, but {claim}. {fix}")))
    };
    if let Some(total @ Total { first, latest, risen }) = witnesses.total {
        // A row that is inserted above the reading point pushes another into view again, or is simply never met.
        let is_explained = rows + repeats.min(risen) >= latest || (rows == first && first + risen == latest);
        if !is_explained && total.is_steady() {
            let fix = if repeats > 0 {
                "Some rows appeared twice, so its order may be unstable: sort it and rerun."
            } else {
                NARROW
            };
            return short(format!("the page states {latest}"), fix);
        } else if !is_explained {
            let why = if rows < first.min(latest) { Why::ShortOfStated } else { Why::Changed };
            return Some((
                why,
                format!("The stated total went from {first} to {latest} while {rows} rows were read. Rerun it."),
            ));
        }
    }
    let name_next = "If the page has a Next or \"load more\" control, give its CSS selector in `next`.";
    let is_unstated = witnesses.total.is_none();
    match *witnesses {
        Witnesses { more_than: Some(floor), .. } if is_unstated && rows <= floor => {
            short(format!("the page states more than {floor}"), NARROW)
        }
        Witnesses { about: Some(estimate), .. } if is_unstated && rows * 4 < estimate * 3 => {
            short(format!("the page states about {estimate}"), NARROW)
        }
        Witnesses { listed: Some(listed), .. } if is_unstated && rows + repeats - final_repeats < listed => {
            short(format!("the page's data has {listed}"), "page_state shows that data.")
        }
        Witnesses { has_more: true, .. } => short("the page's data says that more follow".into(), name_next),
        Witnesses { pages_left: pages @ 1.., .. } => Some((
            Why::PagesFailed,
            format!(
                "The pager shows {pages} more pages, but the next one had no new rows. Resume later, or give the Next control's CSS selector in `next`."
            ),
        )),
        _ => None,
    }
}
