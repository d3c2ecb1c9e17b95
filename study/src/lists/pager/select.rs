//! A select box of pages. It cannot be pressed, so where it gives no address it only tells how many pages there are.

use listwright_protocol::Address;
use listwright_protocol::lists::{Control, Pager, PagerKind};

use crate::Node;
use crate::dom::facts::Facts;
use crate::dom::links;
use crate::lists::controls::addresses::{continues, is_page_key};
use crate::lists::controls::meaning::{Meaning, by_figures};
use crate::lists::rows::{Rows, surroundings};
use crate::page::Flags;

pub fn find<'p>(facts: &Facts<'p>, rows: &Rows<'p>) -> Option<Pager> {
    let is_near = |node: &Node| node.tag() == "select" && rows.distance(facts, *node) < 200;
    surroundings(facts, Some(rows)).filter(is_near).take(8).find_map(|select| pager(facts, rows, select))
}

fn caption(option: Node<'_>) -> &str {
    option.subtree().find_map(Node::content).unwrap_or_default().trim()
}

fn pager(facts: &Facts, rows: &Rows, select: Node) -> Option<Pager> {
    let options: Vec<_> = select.subtree().filter(|node| node.tag() == "option").collect();
    let is_numbered = |(option, page): (&Node, u32)| {
        by_figures(caption(*option).split('/').next().unwrap_or_default()) == Some(Meaning::Page(page))
    };
    if options.len() < 2 || !options.iter().zip(1..).all(is_numbered) {
        return None;
    }
    let control = |at: usize| {
        let option = *options.get(at)?;
        Some(Control { handle: select.handle(), address: Some(Address::new(address(select, option)?)) })
    };
    let at = options.iter().position(|option| option.has(Flags::CHECKED)).unwrap_or(0);
    let (next, previous) = (control(at + 1), at.checked_sub(1).and_then(control));
    let leads_on = next.is_some() || previous.is_some();
    // A box of quantities or of rooms is in a form, or is not followed by its own count, as in "of 12".
    let after = (select.end()..facts.page.nodes().len()).take(4).filter_map(|index| facts.page.node(index).content());
    let is_counted =
        after.flat_map(str::split_whitespace).take(3).any(|word| word.trim_matches('/').parse() == Ok(options.len()));
    let is_below = select.index() >= rows.end()
        && rows.distance(facts, select) < 20
        && !select.ancestors().any(|outer| outer.tag() == "form");
    (leads_on || is_counted || is_below).then(|| Pager {
        kind: if leads_on { PagerKind::Link } else { PagerKind::None },
        next,
        previous,
        current: Some(at as u32 + 1),
        last: Some(options.len() as u32),
        ..Pager::default()
    })
}

/// The option's value, or this page's address with the value that the box would submit.
fn address(select: Node, option: Node) -> Option<String> {
    let here = links::without_fragment(&select.frame().url);
    let value = option.attribute("value").unwrap_or(caption(option));
    if value.contains(['/', '?', '.']) {
        return links::resolve(option, value).filter(|address| continues(here, address) || continues(address, here));
    }
    let name = select.attribute("name").filter(|name| is_page_key(name) && value.parse::<u32>().is_ok())?;
    let (path, query) = here.split_once('?').unwrap_or((here, ""));
    let others = query.split('&').filter(|pair| !pair.is_empty() && pair.split('=').next() != Some(name));
    Some(format!("{path}?{}{name}={value}", others.flat_map(|pair| [pair, "&"]).collect::<String>()))
}
