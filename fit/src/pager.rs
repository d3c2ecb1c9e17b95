//! Which control leads to a list's next page, if any.

use listwright_protocol::lists::{Control, Pager, PagerKind};
use listwright_study::Node;
use listwright_study::lists::{self, WeighedPager};
use serde::Deserialize;

use crate::corpus::Labelled;
use crate::{Candidate, Choice, Judgment, Mark};

pub const JUDGMENT: Judgment = Judgment {
    name: "pager",
    weights: "study/src/lists/pager/weights.txt",
    restraint: 0.005,
    presumption: 0.0,
    marks,
    choices,
};

#[derive(Default, Deserialize)]
struct NextPage {
    nodes: Vec<usize>,
    urls: Vec<String>,
}

/// The ways on that a label allows.
struct Truth<'p> {
    page: &'p Labelled,
    next: NextPage,
    more: Vec<usize>,
}

impl<'p> Truth<'p> {
    fn of(page: &'p Labelled) -> Option<Self> {
        let next = page.get::<Option<NextPage>>("next")?.unwrap_or_default();
        Some(Self { page, next, more: page.get("more").unwrap_or_default() })
    }

    fn goes_on(&self) -> bool {
        !(self.next.nodes.is_empty() && self.next.urls.is_empty() && self.more.is_empty())
    }

    fn allows(&self, next: Option<&Control>) -> bool {
        let Some(next) = next else { return !self.goes_on() };
        let address = next.address.as_ref().and_then(|address| address.expose().split('#').next());
        let is_labelled = |found: Node| {
            let labelled = self.next.nodes.iter().chain(&self.more);
            let mut nodes = labelled.filter_map(|&index| self.page.page.nodes().nth(index));
            nodes.any(|node| node.contains(found) || found.contains(node))
        };
        address.is_some_and(|address| self.next.urls.iter().any(|url| url == address))
            || self.page.page.find(next.handle).is_some_and(is_labelled)
    }

    fn note(&self, next: Option<&Control>) -> String {
        let Some(next) = next else { return "no next page".to_owned() };
        let caption = self.page.page.find(next.handle).map(Node::text).unwrap_or_default();
        format!("\"{caption}\" {}", next.address.as_ref().map_or("", |address| address.expose()))
    }

    /// A label with no next page says nothing of "Load more" unless it names one.
    fn mark(&self, measure: &'static str, pager: &Pager) -> Mark {
        let next = pager.next.as_ref().filter(|_| pager.kind != PagerKind::More || self.goes_on());
        Mark { measure, is_right: self.allows(next), note: self.note(pager.next.as_ref()) }
    }
}

/// By the labelled rows, so that the finder's mistakes are not the pager's. A page with no main list may
/// name other rows, around which real sites' carousels and "Next post" links must be refused.
fn weigh(page: &Labelled) -> Option<WeighedPager> {
    let span = page.get("rowSpan").unwrap_or(1usize);
    let parts = |index: usize| {
        let head = page.page.nodes().nth(index)?;
        Some(head.parent()?.child_elements().skip_while(|&part| part < head).take(span).collect())
    };
    let heads: Vec<usize> = page.get("otherRows").or_else(|| page.get("rows"))?;
    let rows: Vec<_> = heads.into_iter().filter_map(parts).collect();
    (!rows.is_empty()).then(|| lists::weigh_pager(&page.page, &rows))
}

fn measure(page: &Labelled) -> &'static str {
    if page.label["list"] == "rows" { "next by rows" } else { "no next" }
}

fn marks(page: &Labelled) -> Vec<Mark> {
    let Some(truth) = Truth::of(page) else { return Vec::new() };
    let given_rows = weigh(page).map(|weighed| truth.mark(measure(page), &weighed.pager));
    given_rows.into_iter().chain([truth.mark("next", &lists::survey(&page.page).pager)]).collect()
}

/// All candidates compete. Each wrong one must also lose to "no pager", as it would have to on the last page.
fn choices(page: &Labelled) -> Vec<Choice> {
    let Some((truth, weighed)) = Truth::of(page).zip(weigh(page)) else { return Vec::new() };
    let candidate = |at: usize, is_right: bool| {
        let one = &weighed.candidates[at];
        Candidate { features: one.features.clone(), is_right, note: truth.note(one.next.as_ref()) }
    };
    let next = |at: usize| weighed.candidates[at].next.as_ref();
    let places = 0..weighed.candidates.len();
    let all = places.clone().map(|at| candidate(at, truth.allows(next(at)))).collect();
    let decoys = places.filter(|&at| truth.goes_on() && next(at).is_some() && !truth.allows(next(at)));
    let refusals = decoys.map(|at| Choice {
        weight: 1.0,
        measure: "decoys",
        candidates: vec![candidate(0, true), candidate(at, false)],
    });
    // Pages with no list are many, and a run seldom meets one.
    let weight = if page.label["list"] == "rows" { 1.0 } else { 0.3 };
    std::iter::once(Choice { weight, measure: measure(page), candidates: all }).chain(refusals).collect()
}
