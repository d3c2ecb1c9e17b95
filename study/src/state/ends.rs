//! Whether a list that a page holds is all of it, or only what has been fetched so far.

use listwright_protocol::state::StateGap;
use serde_json::Value;

use super::endpoints::{CURSORS, Endpoint, POSITIONS, SIZES};
use super::path::Step;
use super::select::select;
use super::{Held, REPLIES, is_named_in, sources};

const TOTALS: &str = "total totalcount totalitems totalresults totalrows totalelements totalrecords totalhits nbhits \
    numfound recordsfiltered odatacount numberofitems count";
/// Their total is a sum of money or of quantities.
const BILLS: &str = "cart basket bag order invoice checkout receipt";
const MORE: &str = "hasmore hasnext hasnextpage more moreavailable next nextpage nextcursor nexturl nextpagetoken \
    nextpageurl nextoffset nexttoken nextlink odatanextlink continuation";
const DONE: &str = "islast islastpage last done finished";
const PAGE_COUNTS: &str = "totalpages pagecount lastpage nbpages pages numpages";
const HOLDERS: &str = "meta metadata pagination paging pageinfo page pager links info cursor cursors responsemetadata";

/// What the data around a list says of it.
#[derive(Default)]
pub struct Claims {
    pub total: Option<usize>,
    pub more: Option<bool>,
    pages: Option<u64>,
}

/// The stated total, and why the rows fall short.
pub fn judge(state: &Held, steps: &[Step], rows: &[Value]) -> (Option<usize>, Option<StateGap>) {
    let own = verdict(state, steps, rows.len());
    if own != (None, None) || steps.first() == Some(&Step::Key(REPLIES.into())) {
        return own;
    }
    // A store seldom keeps what the server said of the list's end, but the reply that filled it does.
    let root = Step::Key(REPLIES.into());
    let origin = sources::lists_under(&state.root[REPLIES], root).into_iter().find(|steps| {
        let fetched = select(&state.root, steps).map(|selection| selection.into_rows()).unwrap_or_default();
        fetched.last().is_some_and(|last| rows.iter().any(|row| is_same_record(row, last)))
    });
    match origin.map(|steps| verdict(state, &steps, rows.len())) {
        // The store has the pages that came before the capture began.
        Some((_, Some(StateGap::MissedReplies))) | None => own,
        Some(verdict) => verdict,
    }
}

fn is_same_record(one: &Value, other: &Value) -> bool {
    let shared = one.as_object().into_iter().flatten().filter_map(|(key, member)| Some(member == other.get(key)?));
    let (same, different): (Vec<bool>, Vec<bool>) = shared.partition(|&same| same);
    same.len() >= 2 && different.is_empty()
}

fn verdict(state: &Held, steps: &[Step], rows: usize) -> (Option<usize>, Option<StateGap>) {
    let claims = claims(&state.root, steps, rows);
    let endpoint = match steps {
        [Step::Key(root), Step::Key(name), ..] if root == REPLIES => {
            state.endpoints.iter().find(|endpoint| endpoint.name == *name)
        }
        _ => None,
    };
    let gap = match (claims.total, endpoint) {
        (Some(total), _) if rows < total => Some(StateGap::ShortOfStated),
        _ if claims.more == Some(true) && claims.total.is_none_or(|total| total < rows || total == 0) => {
            Some(StateGap::MoreToLoad)
        }
        (Some(_), _) | (_, None) => None,
        (None, Some(endpoint)) => gap_in_pages(endpoint, &steps[2..], &claims),
    };
    (claims.total, gap)
}

fn claims(root: &Value, steps: &[Step], rows: usize) -> Claims {
    let mut claims = Claims::default();
    // `edges[*].node` and `entities[*]` are described where `edges` and `entities` are.
    let list = match steps {
        [list @ .., Step::Each] => list,
        [list @ .., Step::Each, Step::Key(key)] if key == "node" => list,
        _ => steps,
    };
    // The roots themselves hold unrelated things side by side.
    for depth in (1..list.len()).rev().take(2).filter(|&depth| depth > 1 || list[0] != Step::Key("window".into())) {
        let last = |step: &Step| if *step == Step::Each { Step::Key("-1".into()) } else { step.clone() };
        let around = list[..depth].iter().map(last).try_fold(root, |value, step| match (step, value) {
            (Step::Key(key), Value::Array(items)) => key.parse().map_or(items.last(), |index: usize| items.get(index)),
            (Step::Key(key), _) => value.get(key),
            _ => None,
        });
        let is_bill = matches!(&list[depth - 1], Step::Key(owner) if is_named_in(BILLS, owner));
        around.into_iter().for_each(|around| claims.hear(around, rows, is_bill));
    }
    claims
}

impl Claims {
    /// What the objects around a list of `rows` say, the nearest first.
    pub fn around<'v>(objects: impl IntoIterator<Item = &'v Value>, rows: usize) -> Self {
        let mut claims = Self::default();
        objects.into_iter().for_each(|object| claims.hear(object, rows, false));
        claims
    }

    fn hear(&mut self, object: &Value, rows: usize, is_bill: bool) {
        let members = object.as_object().into_iter().flatten();
        let held =
            members.clone().filter(|(key, _)| is_named_in(HOLDERS, key)).filter_map(|(_, holder)| holder.as_object());
        for (key, value) in members.chain(held.flatten()).filter(|(key, _)| !(is_bill && is_named_in(TOTALS, key))) {
            self.note(key, value, rows);
        }
    }

    fn note(&mut self, key: &str, value: &Value, rows: usize) {
        let number = value.as_u64().or_else(|| value.as_str()?.parse().ok()).or_else(|| value.get("value")?.as_u64());
        if is_named_in(TOTALS, key) {
            // A `count` may be of one page alone, so it is believed only when it asks for more.
            let total = number.and_then(|total| usize::try_from(total).ok());
            self.total = self.total.max(total.filter(|&total| total > rows || total == rows && key != "count"));
        } else if is_named_in(PAGE_COUNTS, key) && number.is_some() {
            self.pages = self.pages.or(number);
        } else if is_named_in(MORE, key) {
            let is_none = value.is_null() || *value == false || *value == "" || *value == 0 || *value == -1;
            // A flag outweighs a cursor, which a last page may still carry.
            self.more = if value.is_boolean() { Some(!is_none) } else { self.more.or(Some(!is_none)) };
        } else if let Some(done) = value.as_bool().filter(|_| is_named_in(DONE, key)) {
            self.more = self.more.or(Some(!done));
        }
    }
}

fn gap_in_pages(endpoint: &Endpoint, steps: &[Step], claims: &Claims) -> Option<StateGap> {
    let (first, last) = (endpoint.pages.first()?, endpoint.pages.last()?);
    let count = |body| select(body, steps).map_or(0, |selection| selection.into_rows().len() as u64);
    let counts: Vec<u64> = endpoint.pages.iter().map(|page| count(&page.body)).collect();
    let positions: Vec<_> = endpoint.pages.iter().map(|page| page.number(POSITIONS)).collect();
    let skips = positions.windows(2).zip(&counts).any(|(pair, &count)| match (pair[0], pair[1]) {
        (Some(earlier), Some(later)) => later.saturating_sub(earlier) > 1 && (later - earlier > count || later < count),
        _ => false,
    });
    let has_cursor = |parameters: &[(String, String)]| {
        parameters.iter().any(|(name, value)| {
            is_named_in(CURSORS, name) && !matches!(value.as_str(), "" | "0" | "null" | "undefined" | "*")
        })
    };
    if endpoint.missed || skips || positions[0].is_some_and(|position| position > 1) || has_cursor(&first.parameters) {
        return Some(StateGap::MissedReplies);
    }
    let full = counts.iter().copied().max().filter(|_| counts.len() > 1).or(last.number(SIZES));
    let is_paged = full.is_some() || positions[0].is_some() || claims.pages.is_some();
    let ended = claims.more == Some(false)
        || match claims.pages {
            Some(pages) => counts.len() as u64 >= pages,
            None => counts.last().copied() < full,
        };
    (is_paged && !ended).then_some(StateGap::MoreToLoad)
}
