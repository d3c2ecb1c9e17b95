//! Controls that the pager is not sure of. A run tries them, and keeps the one that brings new rows.

mod arrows;
mod buttons;
mod links;
mod runner_up;
#[cfg(test)]
mod tests;

use listwright_protocol::Address;
use listwright_protocol::lists::{Control, Lead, LeadBasis, LeadWay, Pager, PagerKind};

use crate::Node;
use crate::dom::facts::{Facts, lineage, role};
use crate::dom::links::is_web;
use crate::dom::zones::{self, Zone};
use crate::lists::controls::addresses::{continues, is_same_document};
use crate::lists::controls::is_pressable;
use crate::lists::rows::{Rows, surroundings};
use crate::page::{Flags, collapse, shorten};

/// In characters of text between a control and the list.
const FARTHEST: usize = 300;
const MOST_CONTROLS: usize = 400;

pub fn find<'p>(facts: &Facts<'p>, rows: Option<&Rows<'p>>, pager: &Pager) -> Vec<Lead> {
    let near = near(facts, rows);
    let mut leads = links::among(facts, rows, &near, pager);
    if let Some(rows) = rows {
        leads.extend(buttons::folds(facts, rows, &near));
        if pager.next.is_none() {
            leads.extend(buttons::onward(facts, rows, &near));
            let is_new = |own: &Lead| !leads.iter().any(|lead| lead.way == LeadWay::Onward && is_same(lead, own));
            let runner_up = runner_up::of(facts, rows).filter(is_new);
            leads.extend(runner_up);
        }
        leads.retain(|lead| lead.basis == LeadBasis::Unsafe || posting_elsewhere(facts, rows, &lead.control).is_none());
    } else if pager.next.is_none() {
        leads.extend(buttons::seconds(facts, &near));
    }
    leads
}

/// Takes from the pager a Next that must not be pressed, and reports it instead.
pub fn demote_risky_next<'p>(facts: &Facts<'p>, rows: &Rows<'p>, pager: &mut Pager) {
    let next = pager.next.as_ref().filter(|_| pager.current.is_none() && pager.kind != PagerKind::Link);
    if let Some(button) = next.and_then(|next| posting_elsewhere(facts, rows, next)) {
        let leads = vec![lead(button, None, LeadWay::Onward, LeadBasis::Unsafe)];
        *pager = Pager { leads, folded: std::mem::take(&mut pager.folded), ..Pager::default() };
    }
}

/// The control's button, if it posts a form of other things, as the one that leads on to a checkout does.
fn posting_elsewhere<'p>(facts: &Facts<'p>, rows: &Rows<'p>, control: &Control) -> Option<Node<'p>> {
    let is_submit = |node: &Node| matches!(node.tag(), "button" | "input") && node.attribute("type") != Some("button");
    let button = control.address.is_none().then(|| facts.page.find(control.handle))?.filter(is_submit)?;
    let posts = |form: &Node| {
        form.tag() == "form" && form.attribute("method").is_some_and(|method| method.eq_ignore_ascii_case("post"))
    };
    let form = button.ancestors().find(posts).filter(|form| !form.contains(rows.container))?;
    let here = &button.frame().url;
    let goes_elsewhere = form
        .attribute("action")
        .is_some_and(|action| is_web(action) && !is_same_document(here, action) && !continues(here, action));
    let asks = |field: Node| {
        field.is_visible()
            && (field.tag() == "textarea"
                || matches!(field.attribute("type"), Some("checkbox" | "radio" | "password" | "email")))
    };
    (goes_elsewhere || form.subtree().any(asks)).then_some(button)
}

fn is_same(one: &Lead, other: &Lead) -> bool {
    let address = |lead: &Lead| lead.control.address.as_ref().map(|address| address.expose().to_owned());
    one.control.handle == other.control.handle || address(one).is_some_and(|own| Some(own) == address(other))
}

/// What can be pressed around the list, and belongs to no row and no other part of the page.
fn near<'p>(facts: &Facts<'p>, rows: Option<&Rows<'p>>) -> Vec<Node<'p>> {
    let is_elsewhere = |outer: Node| {
        let is_other_zone = zones::zone_of(outer).is_some_and(|zone| match zone {
            Zone::Menu => false,
            // A pager often stands in the footer of its own table.
            Zone::Footer | Zone::Header => facts.mass(outer).text > 200,
            _ => true,
        });
        let floats = outer.has(Flags::FIXED) && facts.mass(outer).text > 60;
        is_other_zone || floats || outer.tag() == "dialog" || matches!(role(outer), "dialog" | "tablist" | "menu")
    };
    // Arrows by "1–50 of 90" may stand in a bar above a whole sidebar.
    let reach = |node: Node| if facts.mass(node).pieces == 0 { 5 * FARTHEST } else { FARTHEST };
    let mut controls: Vec<Node> = Vec::new();
    for node in surroundings(facts, rows).filter(|&node| node.is_element() && facts.mass(node).text <= 48) {
        if rows.is_some_and(|rows| rows.distance(facts, node) > reach(node) || node.contains(rows.container))
            || !is_pressable(node)
        {
            continue;
        }
        // A wrapper with a pointer gives way to the buttons in it.
        match controls.last().filter(|outer| outer.contains(node)) {
            Some(outer) if matches!(outer.tag(), "a" | "button") || !matches!(node.tag(), "a" | "button") => continue,
            Some(_) => drop(controls.pop()),
            None => {}
        }
        controls.push(node);
        if controls.len() == MOST_CONTROLS {
            break;
        }
    }
    let own =
        |node: Node<'p>| lineage(node).take_while(move |outer| rows.is_none_or(|rows| !outer.contains(rows.container)));
    controls.retain(|&node| !own(node).any(is_elsewhere));
    controls
}

/// What a control says, or is called for a screen reader.
fn caption(node: Node) -> String {
    let named = || {
        node.subtree()
            .take(6)
            .find_map(|inner| ["aria-label", "title", "alt", "value"].iter().find_map(|name| inner.attribute(name)))
    };
    Some(node.text()).filter(|text| !text.is_empty()).or_else(|| named().map(str::to_owned)).unwrap_or_default()
}

fn lead(node: Node, address: Option<String>, way: LeadWay, basis: LeadBasis) -> Lead {
    // A count in it may change from page to page.
    let words = shorten(&collapse(&caption(node).replace(char::is_numeric, "")), 40);
    let label = match way {
        _ if !words.is_empty() => format!("\"{words}\""),
        LeadWay::Back => "with an arrow back".into(),
        _ => "with an icon".into(),
    };
    Lead { control: Control { handle: node.handle(), address: address.map(Address::new) }, way, basis, label }
}
