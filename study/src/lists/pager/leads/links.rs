//! Links whose address is the list's own, with another number in it.

use listwright_protocol::lists::{Lead, LeadBasis, LeadWay, Pager};

use super::arrows::{self, Icon};
use super::lead;
use crate::Node;
use crate::dom::facts::{Facts, lineage};
use crate::dom::links::{target, without_fragment};
use crate::lists::controls::addresses::{is_page_key, offset_in, page_in};
use crate::lists::controls::meaning::{self, Meaning};
use crate::lists::rows::Rows;
use crate::page::Flags;
use crate::sorting::Sorting;
use crate::text::actions::names_an_action;
use crate::text::words::{Vocabulary, identifier_words, plain};

static PLACE_KEYS: Vocabulary = Vocabulary::new("p|pn|pg|index|list|start|offset|skip|from");
static SIZE_KEYS: Vocabulary = Vocabulary::new("per|size|limit|count|rows|show|sort|order|view|perpage|pagesize");
static CURSOR_KEYS: Vocabulary = Vocabulary::new("after|cursor|token|pagetoken|continuation|marker");

/// An address, cut around the number in which it differs from the page's.
struct Variation<'a> {
    before: &'a str,
    number: u64,
    after: &'a str,
}

impl<'a> Variation<'a> {
    fn of(here: &str, address: &'a str) -> Option<Self> {
        let origin = here.match_indices('/').nth(2)?.0;
        let common = here.bytes().zip(address.bytes()).take_while(|(one, other)| one == other).count();
        let differs_at =
            address[..address.floor_char_boundary(common)].trim_end_matches(|digit: char| digit.is_ascii_digit()).len();
        let start = differs_at + address[differs_at..].find(|digit: char| digit.is_ascii_digit())?;
        let (before, rest) = address.split_at(start);
        let after = rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let own = Self { before, number: rest[..rest.len() - after.len()].parse().ok()?, after };
        // Where the page's address has no such number, it may lack a short word with it, or end in an index file.
        let (dropped, added) = (&here[differs_at..], &before[differs_at..]);
        let is_inserted =
            added.len() <= 16 && (after.ends_with(dropped.trim_start_matches(['?', '/'])) || dropped.len() <= 5);
        (differs_at >= origin && (own.number_in(here).is_some() || is_inserted)).then_some(own)
    }

    fn number_in(&self, address: &str) -> Option<u64> {
        address.strip_prefix(self.before)?.strip_suffix(self.after)?.parse().ok()
    }

    /// The words of the parameter or path segment that the number belongs to.
    fn key(&self) -> Vec<String> {
        identifier_words(self.before.trim_end_matches(['=', '/']).rsplit(['?', '&', '/']).next().unwrap_or_default())
            .collect()
    }

    fn is_page(&self) -> bool {
        self.key().last().is_some_and(|word| is_page_key(word)) || is_page_key(&self.key().concat())
    }

    /// As in `k2x9` and `material2`. A word for "page" is shorter.
    fn is_in_name(&self) -> bool {
        self.after.starts_with(char::is_alphanumeric)
            || self.before.bytes().rev().take_while(u8::is_ascii_alphabetic).count() > 6
    }

    /// A page size, an order, or a month or day of an archive.
    fn is_something_else(&self) -> bool {
        let is_year = |digits: &str| digits.len() == 4 && matches!(&digits[..2], "19" | "20");
        let previous = self.before.trim_end_matches(['/', '-']).rsplit(|mark: char| !mark.is_ascii_digit()).next();
        self.key().iter().any(|word| SIZE_KEYS.has(word))
            || previous.is_some_and(is_year)
            || (is_year(&self.number.to_string()) && !self.is_page())
    }
}

pub fn among<'p>(facts: &Facts<'p>, rows: Option<&Rows<'p>>, near: &[Node<'p>], pager: &Pager) -> Vec<Lead> {
    let anchor = rows.map_or(facts.page.root(), |rows| rows.container);
    let here = without_fragment(&anchor.frame().url);
    let (wants_onward, wants_back) =
        (pager.next.is_none(), pager.previous.is_none() && pager.first.is_none() && pager.current != Some(1));
    let is_short = |node: &&Node| facts.mass(**node).text <= 24 && (wants_onward || wants_back);
    let links: Vec<_> = near
        .iter()
        .filter(is_short)
        .filter_map(|&node| Some((node, without_fragment(&target(node)?).to_owned())))
        .collect();
    let mut varied: Vec<_> =
        links.iter().filter_map(|(node, address)| Some((Variation::of(here, address)?, *node, address))).collect();
    varied.retain(|(variation, ..)| !variation.is_something_else());
    varied.order_by_key(|(own, ..)| (own.before, own.after, own.number));

    let mut leads = Vec::new();
    for family in varied.chunk_by(|(one, ..), (other, ..)| (one.before, one.after) == (other.before, other.after)) {
        let (model, least) = (&family[0].0, family[0].0.number);
        let is_numbered = |(own, node, _): &(Variation, Node, _)| match meaning::by_figures(&node.text()) {
            Some(Meaning::Page(page) | Meaning::Span(page, _)) => u64::from(page).abs_diff(own.number) <= 1,
            _ => false,
        };
        let has_arrow = family
            .iter()
            .any(|(_, node, _)| matches!(arrows::of(*node), Icon::Left | Icon::Right) && facts.mass(*node).text <= 16);
        let is_place = model.key().last().is_some_and(|word| PLACE_KEYS.has(word));
        let named = if model.is_page() { page_in(here) } else { offset_in(here) };
        let at = model.number_in(here).or(named.map(u64::from));
        // The choices of a filter may be numbers too, but then 1 is among them.
        let is_counting = family.iter().filter(|own| is_numbered(own)).count() > 1 && (at.is_some() || least == 2);
        // Arrows also lead from one product or post to the next, but those do not count from 1.
        let is_pager = model.is_page()
            || (is_place && (has_arrow || family.iter().any(is_numbered) || offset_in(family[0].2).is_some()))
            || (has_arrow && least <= 2 && family.len() > 1)
            || is_counting;
        if !is_pager {
            let is_wanted = |lead: &Lead| if lead.way == LeadWay::Onward { wants_onward } else { wants_back };
            leads.extend(rows.into_iter().flat_map(|rows| lone_steps(facts, rows, family, at)).filter(is_wanted));
            continue;
        }
        let shown = rows.map_or(0, |rows| rows.records.len() as u64);
        let is_next = |number: u64| match at {
            Some(at) => number == at + 1 || (!model.is_page() && number > at && number - at <= 2 * shown.max(50)),
            None => matches!(number, 1 | 2) || (!model.is_page() && (shown..=shown + 1).contains(&number)),
        };
        let mut onward: Vec<_> = family.iter().filter(|(own, ..)| wants_onward && is_next(own.number)).collect();
        onward.dedup_by_key(|(own, ..)| own.number);
        onward.truncate(if at.is_some() { 1 } else { 2 });
        leads.extend(
            onward
                .iter()
                .map(|(_, node, address)| lead(*node, Some((*address).clone()), LeadWay::Onward, LeadBasis::Address)),
        );
        // From an address with no number, the lowest may be the second page of a list that counts from 0.
        let is_before = at.map_or(wants_onward && (least <= 1 || !is_next(least)), |at| least < at);
        if wants_back && is_before {
            leads.push(lead(family[0].1, Some(family[0].2.clone()), LeadWay::Back, LeadBasis::Address));
        }
    }
    if wants_back && !leads.iter().any(|lead| lead.way == LeadWay::Back) {
        let bare = links.iter().find(|(_, address)| is_without_page(here, address));
        leads.extend(bare.map(|(node, address)| lead(*node, Some(address.clone()), LeadWay::Back, LeadBasis::Address)));
    }
    if wants_back && !leads.iter().any(|lead| lead.way == LeadWay::Back) {
        leads.extend(first_page(here).map(|address| Lead {
            label: "to the first page".into(),
            ..lead(anchor.subtree().next_back().unwrap_or(anchor), Some(address), LeadWay::Back, LeadBasis::Address)
        }));
    }
    let by_cursor = links.iter().rev().find(|(node, address)| {
        wants_onward && rows.is_none_or(|rows| node.index() >= rows.end()) && has_cursor(facts, here, *node, address)
    });
    leads.extend(
        by_cursor.map(|(node, address)| lead(*node, Some(address.clone()), LeadWay::Onward, LeadBasis::Address)),
    );
    leads
}

/// The links that step one number on or back, where nothing but their place says that the number is a page's.
fn lone_steps(facts: &Facts, rows: &Rows, family: &[(Variation, Node, &String)], at: Option<u64>) -> Vec<Lead> {
    let step = |(own, node, address): &(Variation, Node, &String)| {
        let (way, basis) = match at {
            _ if family.len() > 2 || own.is_in_name() || !stands_for_next(facts, rows, *node) => return None,
            Some(1) if own.number == 2 => (LeadWay::Onward, LeadBasis::Address),
            Some(at) if own.number.checked_sub(at) == Some(1) => (LeadWay::Onward, LeadBasis::Sequel),
            Some(at) if at.checked_sub(own.number) == Some(1) => (LeadWay::Back, LeadBasis::Sequel),
            // Two such links are the choices of a filter.
            None if family.len() == 1 && arrows::of(*node) == Icon::Left => (LeadWay::Back, LeadBasis::Address),
            None if family[0].0.number == 2 && own.number == 2 => (LeadWay::Onward, LeadBasis::Address),
            _ => return None,
        };
        Some(lead(*node, Some((*address).clone()), way, basis))
    };
    family.iter().filter_map(step).collect()
}

/// Whether a link in unknown words stands where a Next would, with no others but one back.
fn stands_for_next(facts: &Facts, rows: &Rows, link: Node) -> bool {
    let line =
        lineage(link).take(4).take_while(|outer| outer.index() >= rows.end()).find(|outer| outer.has(Flags::BLOCK));
    link.index() >= rows.end()
        && rows.distance(facts, link) <= 24
        && facts.mass(line.unwrap_or(link)).links <= 2
        && !names_an_action(&plain(&link.text()))
}

/// Whether `address` is that of a later page less its number, as a first page's often is.
fn is_without_page(here: &str, address: &str) -> bool {
    let rest = here.strip_prefix(address.trim_end_matches('/')).filter(|rest| rest.starts_with(['?', '&', '/']));
    let pair = rest.and_then(|rest| rest.trim_matches(['?', '&', '/']).split_once(['=', '/']));
    pair.is_some_and(|(key, number)| is_page_key(key) && number.parse::<u32>().is_ok_and(|number| number > 1))
}

/// Where the address plainly names a later page, and the page has no link back.
fn first_page(here: &str) -> Option<String> {
    let page = page_in(here).filter(|&page| page > 1)?.to_string();
    let cut = |(at, _)| Variation { before: &here[..at], number: 1, after: &here[at + page.len()..] };
    let mut places = here.match_indices(&page).map(cut);
    let first = places.find(|own| {
        own.is_page() && !own.is_something_else() && !own.before.ends_with(|digit: char| digit.is_ascii_digit())
    })?;
    Some(format!("{}1{}", first.before, first.after))
}

/// The same document with another query, by a link that names a cursor or points onward.
fn has_cursor(facts: &Facts, here: &str, link: Node, address: &str) -> bool {
    let Some((path, query)) = address.split_once('?') else { return false };
    let names_cursor = |pair: &str| {
        let is_of_pages = pair.starts_with("page") || pair.starts_with("next");
        identifier_words(pair.split('=').next().unwrap_or_default())
            .any(|word| CURSOR_KEYS.has(&word) && (word != "token" || is_of_pages))
    };
    let changed: Vec<_> = query.split('&').filter(|pair| !here.split(['?', '&']).any(|own| own == *pair)).collect();
    // A plain word chooses a filter or an order.
    let is_opaque = matches!(changed[..], [pair] if pair.split_once('=').is_some_and(|(_, value)| value.len() >= 4 && !value.bytes().all(|byte| byte.is_ascii_lowercase())));
    let is_back = arrows::of(link) == Icon::Left
        || matches!(meaning::of(facts, link), Some((Meaning::Previous | Meaning::First, _)));
    here.split('?').next() == Some(path)
        && !is_back
        && (changed.iter().any(|pair| names_cursor(pair)) || (is_opaque && arrows::of(link) == Icon::Right))
}
