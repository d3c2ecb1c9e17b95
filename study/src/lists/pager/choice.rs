//! Puts the pager together from the candidates that the model accepts.

use listwright_protocol::lists::{Pager, PagerKind};

use super::candidates::{Candidate, loads_above};
use super::nearby::Nearby;
use super::numbers::Numbers;
use super::ranking::{is_accepted, odds};
use super::{kind_of, on_wire};
use crate::lists::controls::meaning::Meaning;
use crate::lists::controls::{Control, addresses, is_in_pager};
use crate::sorting::Sorting;
use crate::text::words::plain;

/// `ranked` holds every candidate with its odds, the likeliest first.
pub fn pager<'p>(nearby: &Nearby<'_, 'p>, ranked: &[(Candidate<'_, 'p>, f32)]) -> Pager {
    let accepted = || ranked.iter().filter(|&&(_, odds)| is_accepted(nearby, odds)).map(|&(candidate, _)| candidate);
    let numbers = accepted().find_map(|candidate| candidate.numbers);
    // Pages come before "Load more", since their addresses can be fetched.
    let chosen = accepted()
        .filter(|candidate| candidate.forward(nearby).is_some())
        .min_by_key(|candidate| candidate.meaning() == Some(Meaning::More))
        .map(|candidate| Candidate { numbers: candidate.numbers.or(numbers), ..candidate });
    let numbers = chosen.map_or(numbers, |candidate| candidate.numbers);

    let above = best(nearby, None, |control| {
        loads_above(nearby, control) && (control.meaning == Meaning::Older || loads_at_top(nearby, control))
    });
    // One of a pair turns the page, whatever its words. Only a control on its own adds rows above.
    let turns_back = above.filter(|control| nearby.stands_by(control, |other| other.meaning == Meaning::Next));
    let earlier = above.filter(|control| turns_back.is_none() && !nearby.has_partner(control));

    let jumps = |control: &Control| numbers.is_some_and(|numbers| numbers.surround(control.node));
    let previous = nearby.preceding(numbers).or_else(|| {
        let is_back = |control: &Control<'p>| {
            control.meaning == Meaning::Previous && !jumps(control) && is_in_company(nearby, control, numbers)
        };
        best(nearby, numbers, is_back).or(turns_back).or(nearby.nameless_arrows().map(|(back, _)| back))
    });
    let first = numbers.and_then(|numbers| numbers.page(1)).or_else(|| {
        let beside = |control: &Control<'p>| {
            numbers.is_some_and(|numbers| nearby.is_beside(numbers, control.node))
                || previous.is_some_and(|previous| nearby.gap(previous.node, control.node) < 40)
        };
        nearby.controls.iter().find(|control| control.meaning == Meaning::First && beside(control))
    });

    let current = nearby.current(numbers);
    let position = nearby.position.map(|(_, position)| position);
    let is_first_page = current.map_or(position.is_some_and(|position| position.is_first), |current| current == 1);
    let is_open = |control: &&Control| control.is_usable && !control.leads_here();
    let next = chosen.and_then(|candidate| candidate.next(nearby));
    let sample = next.or(previous.filter(is_open)).or(chosen.and_then(|candidate| candidate.forward(nearby)));
    let told_last = position.and_then(|position| position.pages).map(|(_, last)| last);
    Pager {
        kind: sample.map_or(PagerKind::None, kind_of),
        next: next.map(on_wire),
        previous: previous.filter(|_| !is_first_page).filter(is_open).map(on_wire),
        first: first.filter(|_| !is_first_page).filter(is_open).map(on_wire),
        earlier: earlier.filter(is_open).map(on_wire),
        current: current.filter(|_| sample.is_some()),
        last: numbers.and_then(Numbers::highest).max(told_last).filter(|_| sample.is_some()),
        ..Pager::default()
    }
}

/// A control that leads back is weighed as one that leads on is.
fn best<'a, 'p>(
    nearby: &'a Nearby<'_, 'p>,
    numbers: Option<&Numbers<'p>>,
    is_wanted: impl Fn(&Control<'p>) -> bool,
) -> Option<&'a Control<'p>> {
    const MOST_WEIGHED: usize = 8;
    let mut wanted: Vec<_> = nearby.controls.iter().filter(|control| is_wanted(control)).collect();
    wanted.order_by_key(|control| nearby.distance(control.node));
    let scored = wanted.into_iter().take(MOST_WEIGHED).map(|control| {
        let beside = numbers.filter(|numbers| nearby.is_beside(numbers, control.node));
        (control, odds(nearby, &Candidate::of(control, beside)))
    });
    let accepted = scored.filter(|&(_, odds)| is_accepted(nearby, odds));
    accepted.min_by(|one, other| other.1.total_cmp(&one.1)).map(|(control, _)| control)
}

/// "Back" on its own may lead anywhere, and a run would rewind by it.
fn is_in_company<'p>(nearby: &Nearby<'_, 'p>, control: &Control<'p>, numbers: Option<&Numbers<'p>>) -> bool {
    let node = control.node;
    let names_page = |address: &str| {
        addresses::continues(&node.frame().url, address)
            && (addresses::page_in(address).is_some()
                || !["back", "zurück", ""].map(plain).contains(&plain(&node.text())))
    };
    numbers.is_some_and(|numbers| nearby.is_beside(numbers, node))
        || nearby.is_by_position(node)
        || nearby.has_partner(control)
        || control.address.as_deref().map_or(is_in_pager(node), names_page)
}

/// "Load more" directly over the first row, in the list's own pane.
fn loads_at_top(nearby: &Nearby, control: &Control) -> bool {
    nearby.rows.is_some_and(|rows| rows.distance(nearby.facts, control.node) == 0)
        && plain(&control.node.text()).starts_with("load")
}
