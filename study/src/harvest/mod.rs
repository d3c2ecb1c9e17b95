//! The record that a detail page holds.

mod captions;
mod cell;
mod facts;
mod forms;
mod microdata;
mod names;
mod offers;
mod others;
mod pairs;
mod place;
mod price;
mod prose;
mod ranking;
mod sources;
mod statements;
mod stock;
mod structured;
mod subject;

use std::cell::LazyCell;
use std::collections::HashSet;

use listwright_protocol::Address;
use listwright_protocol::harvest::{EMAILS, Findings, IMAGES, Link, Search, WantedCell};
use serde_json::Value;

use self::statements::Statements;
use crate::{Node, Page, lists, mask, values};

const BARE_PAGE: usize = 600;

pub fn find(page: &Page, Search { query, replies }: &Search) -> Findings {
    let documents = LazyCell::new(|| structured::documents(page));
    let statements = LazyCell::new(|| Statements::of(page, &documents));
    let on_page = |wanted: &WantedCell| match wanted.field.selector.as_deref() {
        Some("") if wanted.attribute.as_deref() == Some(IMAGES) => {
            (sources::own_images(&statements.subject).join("; "), Vec::new())
        }
        Some(selector) => (cell::read(scope(page, wanted), &select(page, selector), wanted), Vec::new()),
        None => {
            let choices = ranking::choices(&statements, wanted);
            (choices.first().map(|best| best.value.clone()).unwrap_or_default(), choices)
        }
    };
    let (cells, choices) = query.page.iter().map(on_page).unzip();
    let shown_text = page.nodes().filter(|node| node.is_visible()).filter_map(Node::content);
    // A page that lacks the list is the caller's to judge.
    let reading = query.list.as_ref().and_then(|list| lists::read(page, list).ok()).unwrap_or_default();
    let rows_at = query.rows_at.as_ref().or(query.list.as_ref().and_then(|list| list.selector.as_ref()));
    let (wall, busy, shape) = lists::signs(page, &rows_at.map(|at| page.select(at)).unwrap_or_default());
    let mut findings = Findings {
        page: cells,
        choices,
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
        language: values::language(page.root()),
        ..Findings::default()
    };
    if query.page.iter().any(|wanted| wanted.field.selector.is_none()) {
        findings.spots = statements.spots();
    }
    if query.facts {
        findings.facts = facts::of(&statements);
    }
    if query.data {
        let replies = replies.iter().rev().filter_map(|reply| structured::parse(reply));
        // A path takes the first document that has it, and `$.name` should not be the shop's.
        let item = structured::subject(&documents, &subject::title(page, &structured::names(&documents)));
        let all = item.into_iter().chain(documents.iter().cloned()).chain(replies);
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

/// What a selector is read within. The page "itself" is its main content, but addresses to write to are often outside that.
fn scope<'p>(page: &'p Page, wanted: &WantedCell) -> Node<'p> {
    let is_itself = wanted.field.selector.as_deref() == Some("") && wanted.attribute.as_deref() != Some(EMAILS);
    let is_main = |node: &Node| node.is_visible() && (node.tag() == "main" || node.attribute("role") == Some("main"));
    is_itself.then(|| page.elements().find(is_main)).flatten().unwrap_or(page.root())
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
mod by_name_tests;
#[cfg(test)]
mod tests;
