//! Rows of page numbers.

use std::cmp::Ordering::{Greater, Less};

use crate::Node;
use crate::dom::facts::{Facts, common_ancestor};
use crate::dom::zones::landmark_around;
use crate::lists::controls::addresses::{order_by_numbers, page_in};
use crate::lists::controls::{Control, with_wrappers};
use crate::page::Flags;

pub struct Numbers<'p> {
    pub root: Node<'p>,
    pages: Vec<Control<'p>>,
    pub current: Option<u32>,
}

impl<'p> Numbers<'p> {
    pub fn page(&self, number: u32) -> Option<&Control<'p>> {
        self.pages.iter().find(|page| page.number() == Some(number) && page.is_usable)
    }

    pub fn highest(&self) -> Option<u32> {
        self.pages.iter().filter_map(Control::number).max()
    }

    pub fn start(&self) -> usize {
        self.pages.first().map_or(0, |page| page.node.index())
    }

    /// Whether an address is that of a page before this one.
    pub fn is_passed(&self, address: &str) -> bool {
        self.pages.iter().any(|page| page.number() < self.current && page.address.as_deref() == Some(address))
    }

    pub fn surround(&self, node: Node) -> bool {
        self.pages.first().is_some_and(|first| first.node < node) && node.index() < self.end()
    }

    pub fn end(&self) -> usize {
        self.pages.last().map_or(0, |page| page.node.end())
    }
}

/// The runs of rising numbers that could be pagers.
pub fn groups<'p>(facts: &Facts<'p>, controls: &[Control<'p>]) -> Vec<Numbers<'p>> {
    let pages: Vec<_> = controls.iter().filter(|control| control.number().is_some()).cloned().collect();
    let belong_together = |one: &Control, other: &Control| {
        let holder = common_ancestor(one.node, other.node);
        let is_close = one.node.depth().max(other.node.depth()) <= holder.depth() + 4
            && facts.between(one.node.end(), other.node.index()).text <= 16;
        is_close && one.number() < other.number() && landmark_around(one.node) == landmark_around(other.node)
    };
    pages.chunk_by(belong_together).filter_map(|pages| group(facts, pages)).collect()
}

fn group<'p>(facts: &Facts<'p>, pages: &[Control<'p>]) -> Option<Numbers<'p>> {
    let numbers: Vec<_> = pages.iter().filter_map(Control::number).collect();
    let (first, last) = (pages.first()?, pages.last()?);
    let root = common_ancestor(first.node.parent()?, last.node);
    // Some pagers leave out the page that is shown, so that only its address tells where it stands among the others.
    let here = &root.frame().url;
    let side_of = |page: &Control| page.address.as_deref().and_then(|address| order_by_numbers(address, here));
    let is_between = matches!(numbers[..], [1, 3]) && side_of(last) == Some(Greater) && side_of(first) != Some(Greater);
    let has_neighbours = is_between || numbers.windows(2).any(|pair| pair[0].checked_add(1) == Some(pair[1]));
    let is_calendar = pages.len() >= 7 && root.subtree().filter(|node| node.tag() == "tr").nth(2).is_some();
    let are_years = numbers.iter().all(|number| (1900..2100).contains(number));
    let is_lone = pages.len() == 1
        && (first.is_marked_current(facts)
            || (numbers[0] == 2 && first.address.as_deref().and_then(page_in) == Some(2)));
    let has_link = pages.iter().any(|page| page.is_usable);
    if is_calendar || are_years || !(is_lone || (has_neighbours && has_link)) {
        return None;
    }
    let only = |test: &dyn Fn(&Control<'p>) -> bool| match pages.iter().filter(|page| test(page)).collect::<Vec<_>>()[..]
    {
        [one] => one.number(),
        _ => None,
    };
    let look = |page: &Control<'p>| {
        let nodes = with_wrappers(facts, page.node).chain(page.node.child_elements().take(1));
        nodes.map(|node| (node.tag(), node.attribute("class"))).collect::<Vec<_>>()
    };
    let is_odd = |page: &Control| {
        pages.len() > 2
            && pages.len() < 40
            && pages
                .iter()
                .filter(|other| other.node == page.node)
                .any(|own| pages.iter().filter(|other| look(other) == look(own)).count() == 1)
    };
    let gap = || {
        numbers
            .windows(2)
            .find(|pair| pair[1] - pair[0] == 2)
            .map(|pair| pair[0] + 1)
            .or((numbers[0] == 2).then_some(1))
    };
    let in_address = || page_in(&root.frame().url).filter(|page| numbers.contains(page));
    let current = only(&|page| page.is_marked_current(facts))
        .or_else(|| pages.iter().find(|page| !page.is_usable).and_then(Control::number))
        .or_else(|| only(&Control::leads_here))
        .or_else(in_address)
        .or_else(|| only(&|page| pages.len() > 1 && page.node.subtree().take(4).any(|node| node.has(Flags::BOLD))))
        .or_else(|| only(&is_odd))
        .or_else(gap)
        .or_else(|| last.number()?.checked_add(1).filter(|_| side_of(last) == Some(Less)))
        .or_else(|| (numbers[0] == 1 && first.address.is_some() && page_in(&root.frame().url).is_none()).then_some(1));
    Some(Numbers { root, pages: pages.to_vec(), current })
}
