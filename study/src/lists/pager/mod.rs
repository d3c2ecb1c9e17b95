//! Finds the way to the rest of a list.

mod candidates;
mod choice;
mod features;
pub mod leads;
mod nearby;
mod numbers;
mod ranking;
mod select;
#[cfg(test)]
mod tests;

use listwright_protocol::Address;
use listwright_protocol::lists::{self as wire, Pager, PagerKind};

use self::nearby::Nearby;
use super::controls::meaning::Meaning;
use super::controls::{Control, addresses};
use super::rows::{Record, Rows, surroundings};
use crate::dom::facts::Facts;
use crate::dom::links;
use crate::model::{Features, Model};
use crate::text::words::is_among;
use crate::{Node, Page};

/// The pager of `rows`, or of the page if there is no list. `named` holds the matches of the caller's selector.
pub fn find<'p>(facts: &Facts<'p>, rows: Option<&Rows<'p>>, named: Option<&[Node<'p>]>) -> Pager {
    let nearby = match named {
        Some(named) => Nearby::among(facts, rows, named.iter().flat_map(|node| node.subtree()).collect(), true),
        None => within_reach(facts, rows),
    };
    let ranked = ranking::ranked(&nearby);
    let mut pager = choice::pager(&nearby, &ranked);
    if let Some(control) = named.and_then(|named| nearby.named_control(named)) {
        pager.kind = kind_of(&control);
        pager.next = Some(&control).filter(|control| control.is_usable).map(on_wire);
    }
    let Some(rows) = rows.filter(|_| named.is_none()) else { return pager };
    if pager.kind == PagerKind::None
        && let Some(boxed) = select::find(facts, rows)
    {
        return boxed;
    }
    let declared = declared_next(facts, rows, pager.current);
    match (pager.kind, &mut pager.next, declared) {
        (PagerKind::None, _, Some(declared)) => (pager.kind, pager.next) = (PagerKind::Link, Some(declared)),
        (PagerKind::Button, Some(next), Some(declared)) if next.address.is_none() => {
            (pager.kind, next.address) = (PagerKind::Link, declared.address)
        }
        _ => {}
    }
    pager
}

fn within_reach<'a, 'p>(facts: &'a Facts<'p>, rows: Option<&'a Rows<'p>>) -> Nearby<'a, 'p> {
    const REACH: usize = 8000;
    let is_within_reach = |&node: &Node| rows.is_none_or(|rows| rows.distance(facts, node) < REACH);
    Nearby::among(facts, rows, surroundings(facts, rows).filter(is_within_reach).collect(), false)
}

/// What fitting and `listwright explain` need to know of a list's pager.
pub struct WeighedPager {
    pub model: &'static Model,
    pub pager: Pager,
    /// The first stands for no pager.
    pub candidates: Vec<PagerCandidate>,
}

pub struct PagerCandidate {
    pub features: Features,
    /// What it would have pressed.
    pub next: Option<wire::Control>,
}

/// The pager of the given rows, each of which is one or more sibling elements.
pub fn weigh<'p>(page: &'p Page, rows: &[Vec<Node<'p>>]) -> WeighedPager {
    let facts = Facts::of(page);
    let records = rows.iter().filter_map(|parts| {
        let (&head, rest) = parts.split_first()?;
        Some(Record { rest: rest.to_vec(), ..Record::new(head) })
    });
    let rows = Rows::new(records.collect());
    let nearby = within_reach(&facts, rows.as_ref());
    let mut all = vec![PagerCandidate { features: features::of_none(), next: None }];
    all.extend(candidates::all(&nearby).iter().map(|candidate| PagerCandidate {
        features: features::of(&nearby, candidate),
        next: candidate.next(&nearby).map(on_wire),
    }));
    WeighedPager { model: &ranking::MODEL, pager: find(&facts, rows.as_ref(), None), candidates: all }
}

/// Whether a pager stands directly after the rows, which marks them as the page's subject.
pub fn is_beside<'p>(facts: &Facts<'p>, rows: &Rows<'p>) -> bool {
    let after = (rows.end()..facts.page.nodes().len()).take(400).map(|index| facts.page.node(index));
    let nearby =
        Nearby::among(facts, Some(rows), after.take_while(|&node| rows.distance(facts, node) < 100).collect(), false);
    let pager = choice::pager(&nearby, &ranking::ranked(&nearby));
    // The pages of a manual have a "Next" too, which leads to another subject.
    let here = &rows.container.frame().url;
    let leads_away =
        pager.next.and_then(|next| next.address).is_some_and(|address| !addresses::continues(here, address.expose()));
    matches!(pager.kind, PagerKind::Link | PagerKind::Button) && (pager.current.is_some() || !leads_away)
}

fn kind_of(control: &Control) -> PagerKind {
    let here = links::without_fragment(&control.node.frame().url);
    match control.address.as_deref() {
        Some(address) if links::without_fragment(address) != here => PagerKind::Link,
        _ if control.meaning == Meaning::More => PagerKind::More,
        _ => PagerKind::Button,
    }
}

fn on_wire(control: &Control) -> wire::Control {
    wire::Control { handle: control.node.handle(), address: control.address.as_deref().map(Address::new) }
}

/// `<link rel="next">`, which a page that loads its rows by script often keeps for search engines.
fn declared_next(facts: &Facts, rows: &Rows, current: Option<u32>) -> Option<wire::Control> {
    let frame = rows.container.frame();
    let mut links = facts.page.elements().filter(|node| node.tag() == "link" && node.frame().id == frame.id);
    let link = links.find(|link| link.attribute("rel").is_some_and(|rel| is_among(rel, "next")))?;
    let address = links::target(link).filter(|address| addresses::continues(&frame.url, address))?;
    // A page that redraws itself may leave the link as it was on the first page.
    let here = current.or_else(|| addresses::page_in(&frame.url));
    let is_stale = here.zip(addresses::page_in(&address)).is_some_and(|(here, next)| here.checked_add(1) != Some(next));
    (!is_stale).then(|| wire::Control { handle: link.handle(), address: Some(Address::new(address)) })
}
