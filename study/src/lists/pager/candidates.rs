//! Everything around a list that may lead on, and the control that each would have pressed.

use super::nearby::Nearby;
use super::numbers::Numbers;
use crate::Node;
use crate::lists::controls::meaning::{Basis, Meaning};
use crate::lists::controls::{Control, addresses};
use crate::sorting::Sorting;

const MOST_GROUPS: usize = 12;
const MOST_CONTROLS: usize = 40;

/// A row of page numbers with its arrow, or a control on its own.
#[derive(Clone, Copy)]
pub struct Candidate<'a, 'p> {
    /// Where it stands.
    pub node: Node<'p>,
    pub control: Option<&'a Control<'p>>,
    pub numbers: Option<&'a Numbers<'p>>,
}

impl<'a, 'p> Candidate<'a, 'p> {
    pub fn of(control: &'a Control<'p>, numbers: Option<&'a Numbers<'p>>) -> Self {
        Self { node: control.node, control: Some(control), numbers }
    }

    pub fn meaning(&self) -> Option<Meaning> {
        self.control.map(|control| control.meaning)
    }

    /// The control for the next page, which may be spent. The following number is safer than an arrow in doubt.
    pub fn forward(&self, nearby: &Nearby<'_, 'p>) -> Option<&'a Control<'p>> {
        let (Some(arrow), Some(following)) = (self.control, nearby.following(self.numbers)) else {
            return self.control.or(nearby.following(self.numbers));
        };
        let is_in_doubt = arrow.meaning == Meaning::Onward
            || (arrow.is_usable && (arrow.basis != Basis::Words || skips(arrow, following)))
            || ((!arrow.is_usable || arrow.address.is_none()) && following.address.is_some());
        Some(if is_in_doubt { following } else { arrow })
    }

    /// Whether using one of its controls would show another page.
    pub fn opens(&self, nearby: &Nearby<'_, 'p>, control: &Control<'p>) -> bool {
        let following = nearby.following(self.numbers);
        control.is_usable && (!control.leads_here() || following.is_some_and(|page| page.address == control.address))
    }

    /// Nothing on the last page, where "next" may also lead round to the first.
    pub fn next(&self, nearby: &Nearby<'_, 'p>) -> Option<&'a Control<'p>> {
        let leads_back = |control: &Control| {
            nearby.following(self.numbers).is_none()
                && self.numbers.zip(control.address.as_deref()).is_some_and(|(numbers, to)| numbers.is_passed(to))
        };
        self.forward(nearby).filter(|control| self.opens(nearby, control) && !leads_back(control))
    }
}

/// The nearest first.
pub fn all<'a, 'p>(nearby: &'a Nearby<'_, 'p>) -> Vec<Candidate<'a, 'p>> {
    let mut arrows: Vec<_> = nearby.controls.iter().filter(|control| may_lead_on(nearby, control)).collect();
    arrows.extend(nearby.nameless_arrows().map(|(_, forth)| forth));
    arrows.order_by_key(|control| nearby.distance(control.node));
    arrows.truncate(MOST_CONTROLS);
    let mut groups: Vec<_> = nearby.groups.iter().collect();
    groups.order_by_key(|numbers| nearby.distance(numbers.root));
    groups.truncate(MOST_GROUPS);

    let belongs = |control: &Control<'p>, numbers: &Numbers<'p>| {
        control.meaning != Meaning::More && nearby.is_beside(numbers, control.node)
    };
    let numbered = groups.iter().map(|&numbers| {
        let own = arrows.iter().copied().filter(|control| belongs(control, numbers));
        Candidate { node: numbers.root, control: arrow_of(numbers, own), numbers: Some(numbers) }
    });
    let lone = arrows.iter().filter(|control| !groups.iter().any(|numbers| belongs(control, numbers)));
    let mut all: Vec<_> = numbered.chain(lone.map(|&control| Candidate::of(control, None))).collect();
    all.order_by_key(|candidate| nearby.distance(candidate.node));
    all
}

fn may_lead_on(nearby: &Nearby, control: &Control) -> bool {
    match control.meaning {
        Meaning::Next | Meaning::Onward => true,
        Meaning::Older => !loads_above(nearby, control),
        Meaning::More => nearby.rows.is_none_or(|rows| control.node.index() >= rows.end()),
        _ => false,
    }
}

/// As "Load earlier messages" does over a chat.
pub fn loads_above(nearby: &Nearby, control: &Control) -> bool {
    matches!(control.meaning, Meaning::Older | Meaning::More)
        && nearby.is_above(control.node)
        && control.address.is_none()
}

/// The plainest of the arrows by some page numbers. One between two numbers jumps over the pages that it stands for.
fn arrow_of<'a, 'p>(numbers: &Numbers, arrows: impl Iterator<Item = &'a Control<'p>>) -> Option<&'a Control<'p>> {
    let is_after = |control: &Control| control.node.index() >= numbers.end();
    arrows
        .filter(|control| is_after(control) || (control.meaning != Meaning::Onward && !numbers.surround(control.node)))
        .min_by_key(|control| {
            let is_vague = matches!(control.meaning, Meaning::Onward | Meaning::Blank);
            (is_vague, control.basis != Basis::Words, !is_after(control), control.node)
        })
}

/// Whether "next" leads to another page than the number after the current one, as it does in a pager of blocks.
fn skips(worded: &Control, following: &Control) -> bool {
    let differs = |name| {
        worded
            .node
            .attribute(name)
            .zip(following.node.attribute(name))
            .is_some_and(|(one, other)| addresses::differ_in_numbers(one, other))
    };
    differs("href")
        || differs("onclick")
        || worded.node.text().contains(|character: char| character.is_ascii_digit())
            && worded.address != following.address
}
