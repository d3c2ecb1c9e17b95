//! Rows of page numbers, and page numbers in addresses.

use super::controls::{Control, with_wrappers};
use crate::Node;
use crate::lists::facts::{Facts, common_ancestor};
use crate::lists::links::without_fragment;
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
        is_close && one.number() < other.number()
    };
    pages.chunk_by(belong_together).filter_map(|pages| group(facts, pages)).collect()
}

fn group<'p>(facts: &Facts<'p>, pages: &[Control<'p>]) -> Option<Numbers<'p>> {
    let numbers: Vec<_> = pages.iter().filter_map(Control::number).collect();
    let (first, last) = (pages.first()?, pages.last()?);
    let root = common_ancestor(first.node.parent()?, last.node);
    let has_neighbours = numbers.windows(2).any(|pair| pair[0].checked_add(1) == Some(pair[1]));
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
        .or_else(|| (numbers[0] == 1 && first.address.is_some() && page_in(&root.frame().url).is_none()).then_some(1));
    Some(Numbers { root, pages: pages.to_vec(), current })
}

pub fn is_page_key(key: &str) -> bool {
    let keys = ["page", "paged", "pg", "pagina", "seite", "pageno", "pagenum", "pagenumber", "currentpage"];
    keys.iter().any(|known| key.eq_ignore_ascii_case(known))
}

/// The row at which an address says that its page starts: `?offset=40`.
pub fn offset_in(url: &str) -> Option<u32> {
    let keys = ["start", "offset", "skip", "from", "st", "first", "startindex", "startrow", "limitstart"];
    let mut pairs = without_fragment(url).split_once('?')?.1.split('&').filter_map(|pair| pair.split_once('='));
    pairs.find(|(key, _)| keys.iter().any(|known| key.eq_ignore_ascii_case(known)))?.1.parse().ok()
}

/// As `/list/2`, `/list-p2.html` and `/list/index_2.html` are for `/list`.
fn is_second_page(here: &str, address: &str) -> bool {
    fn stem(path: &str) -> &str {
        path.rsplit_once('.')
            .filter(|(_, ending)| ending.len() <= 5 && !ending.contains('/'))
            .map_or(path, |(stem, _)| stem)
    }
    let added = stem(address).strip_prefix(stem(here)).and_then(|rest| rest.strip_suffix('2'));
    added.is_some_and(|added| matches!(added.trim_matches(['/', '-', '_']), "" | "p" | "page" | "index" | "list"))
}

/// The page that an address plainly names: `?page=3`, `/page/3`, `/page-3`.
pub fn page_in(url: &str) -> Option<u32> {
    let parts: Vec<_> = url.split(|character: char| !character.is_ascii_alphanumeric()).skip(3).collect();
    let named = parts.windows(2).rev().find_map(|pair| pair[1].parse().ok().filter(|_| is_page_key(pair[0])));
    named.or_else(|| {
        ["?p=", "&p="]
            .iter()
            .find_map(|key| url.split_once(key)?.1.split(['&', '#']).next()?.parse().ok().filter(|&page| page < 1000))
    })
}

/// Whether two addresses or scripts differ, and only in their numbers.
pub fn differ_in_numbers(one: &str, other: &str) -> bool {
    let skeleton = |text: &str| text.replace(|character: char| character.is_ascii_digit(), "");
    one != other && skeleton(one) == skeleton(other)
}

/// Whether an address has the path of `here`, but for its numbers and a page at its end.
pub fn is_same_document(here: &str, address: &str) -> bool {
    let path = |url: &str| {
        url.split(['?', '#']).next().unwrap_or_default().replace(|character: char| character.is_ascii_digit(), "")
    };
    path(address).strip_prefix(path(here).trim_end_matches('/')).is_some_and(|rest| rest.len() <= "/pagina//".len())
}

/// Whether an address looks like another page of the document at `here`.
pub fn continues(here: &str, address: &str) -> bool {
    let (here, address) = (without_fragment(here), without_fragment(address));
    let path = |url: &'_ str| url.split('?').next().unwrap_or_default().trim_end_matches('/').to_owned();
    here != address
        && (path(here) == path(address)
            || page_in(address).is_some()
            || differ_in_numbers(&path(here), &path(address))
            || is_second_page(&path(here), &path(address)))
}
