//! The record that a detail page holds.

mod cell;
mod facts;
mod microdata;
mod names;
mod pairs;
mod structured;
mod wanted;

use std::cell::LazyCell;
use std::collections::HashSet;

use listwright_protocol::Address;
use listwright_protocol::harvest::{Findings, Link, Search, WantedCell};
use serde_json::Value;

use crate::{Node, Page, lists, mask};

const BARE_PAGE: usize = 600;

pub fn find(page: &Page, Search { query, replies }: &Search) -> Findings {
    let documents = LazyCell::new(|| structured::documents(page));
    let facts = LazyCell::new(|| facts::of(page, &documents));
    let on_page = |wanted: &WantedCell| match &wanted.field.selector {
        Some(selector) => cell::read(subject(page, selector), &select(page, selector), wanted),
        None => wanted::by_name(page, &facts, &wanted.field),
    };
    let shown_text = page.nodes().filter(|node| node.is_visible()).filter_map(Node::content);
    // A page that lacks the list is the caller's to judge.
    let reading = query.list.as_ref().and_then(|list| lists::read(page, list).ok()).unwrap_or_default();
    let rows_at = query.rows_at.as_ref().or(query.list.as_ref().and_then(|list| list.selector.as_ref()));
    let (wall, busy, shape) = lists::signs(page, &rows_at.map(|at| page.select(at)).unwrap_or_default());
    let mut findings = Findings {
        page: query.page.iter().map(on_page).collect(),
        rows: query.rows_at.as_ref().map(|at| rows(page, at, &query.row)).unwrap_or_default(),
        list: reading.list,
        matched: query
            .page
            .iter()
            .filter_map(|wanted| wanted.field.selector.as_deref())
            .any(|selector| !select(page, selector).is_empty()),
        wall,
        shape,
        bare: shown_text.map(|text| text.trim().len()).sum::<usize>() < BARE_PAGE,
        busy,
        cut: page.is_cut() || reading.clipped,
        ..Findings::default()
    };
    if query.facts {
        findings.facts = facts.clone();
    }
    if query.data {
        let replies = replies.iter().rev().filter_map(|reply| structured::parse(reply));
        // A path takes the first document that has it, and `$.name` should not be the shop's.
        let subject = structured::subject(&documents, &facts::heading(page));
        let all = subject.into_iter().chain(documents.iter().cloned()).chain(replies);
        findings.data = all.map(|document: Value| document.to_string()).collect();
    }
    findings
}

/// For each match its own link: itself, the first within it, or the one around it.
pub fn links(page: &Page, selector: &str) -> Vec<Link> {
    let matches = page.select(selector);
    // One match with many links is their container.
    let most = if matches.len() == 1 { usize::MAX } else { 1 };
    let mut links: Vec<Link> = Vec::new();
    let mut seen = HashSet::new();
    for node in matches {
        let within = node.subtree().filter(|node| cell::target(*node).is_some()).take(most);
        let around = node.ancestors().find(|node| cell::target(*node).is_some());
        for anchor in within.chain(around) {
            let (address, text) = (cell::target(anchor).unwrap_or_default(), mask::text(&anchor.text()).into_owned());
            if seen.insert(address) {
                links.push(Link { text, address: Address::new(address) });
            } else if let Some(last) =
                links.last_mut().filter(|last| last.text.is_empty() && last.address.expose() == address)
            {
                // A picture's link is often followed by its title's.
                last.text = text;
            }
        }
    }
    links
}

fn select<'p>(page: &'p Page, selector: &str) -> Vec<Node<'p>> {
    if selector.is_empty() { Vec::new() } else { page.select(selector) }
}

/// What a selector is read within. The page "itself" is its main content.
fn subject<'p>(page: &'p Page, selector: &str) -> Node<'p> {
    let is_main = |node: &Node| node.is_visible() && (node.tag() == "main" || node.attribute("role") == Some("main"));
    selector.is_empty().then(|| page.elements().find(is_main)).flatten().unwrap_or(page.root())
}

fn rows(page: &Page, at: &str, wanted: &[WantedCell]) -> Vec<Vec<String>> {
    let mut rows = page.select(at);
    // Hidden rows beside shown ones are templates. If all are hidden, they are behind a tab or a fold.
    if rows.iter().any(|row| row.is_visible()) {
        rows.retain(|row| row.is_visible());
    }
    let matches: Vec<_> =
        wanted.iter().map(|wanted| select(page, wanted.field.selector.as_deref().unwrap_or_default())).collect();
    let cells = |row| wanted.iter().zip(&matches).map(|(wanted, matches)| cell::read(row, matches, wanted)).collect();
    rows.into_iter().map(cells).filter(|cells: &Vec<String>| cells.iter().any(|cell| !cell.is_empty())).collect()
}

#[cfg(test)]
mod tests;
