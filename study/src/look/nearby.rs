//! The text that a person would take for a field's label, where the markup does not tie the two.

use super::names::content;
use super::roles::{Role, declared_role, heading_level};
use crate::dom::facts::common_ancestor;
use crate::page::{Flags, Node, Rect};

/// How many nodes away from a field its label may stand.
const REACH: usize = 80;

/// Candidates, likeliest first: each is a text node, or an element that holds nothing but the label.
/// `fields` are all the fields of the page, in order.
pub fn captions<'p>(field: Node<'p>, role: Role, fields: &[Node<'p>]) -> Vec<Node<'p>> {
    let page = field.page();
    let place = fields.partition_point(|other| *other < field);
    let previous = fields[..place].iter().rev().take(4).find(|other| !other.contains(field)).copied();
    let next = fields[place..].iter().take(4).find(|other| !field.contains(**other)).copied();
    let is_shared = |outer: &Node| [previous, next].into_iter().flatten().any(|other| outer.contains(other));
    let own_box = field
        .ancestors()
        .take(7)
        .take_while(|outer| !is_shared(outer) && outer.tag() != "body")
        .last()
        .unwrap_or(field);

    let earlier = (previous.map_or(0, Node::end)..field.index()).rev().take(REACH);
    let later = (field.end()..next.map_or(page.nodes().len(), Node::index)).take(REACH);
    let mut before = texts(earlier.map(|index| page.node(index)), field);
    let after = texts(later.map(|index| page.node(index)), field);
    if role == Role::Combobox && before.len() > 1 && is_inside_widget(before[0], field) {
        before.swap(0, 1);
    }
    let closeness = |text: &Node| common_ancestor(*text, field).depth();
    let label_follows = after.first().is_some_and(|text| match before.first().map(closeness) {
        Some(other) if role.is_toggle() => closeness(text) >= other,
        _ if role.is_toggle() => true,
        _ => own_box.contains(*text) && !before.first().is_some_and(|text| own_box.contains(*text)),
    });
    if label_follows {
        return after[..1].to_vec();
    }
    if !before
        .first()
        .is_some_and(|text| own_box.contains(*text) || text.parent() == field.parent() && text.content().is_some())
        && let Some(text) = beside(field, own_box)
    {
        return vec![text];
    }
    let kept = before.iter().filter(|text| own_box.contains(**text)).count().max(1);
    before.truncate(kept);
    if let Some(label) = before.iter().position(|text| text.tag() == "label") {
        before[..=label].rotate_right(1);
    }
    before
}

pub fn text_of(caption: Node) -> String {
    caption.content().map_or_else(|| content(caption), super::wording::clean)
}

/// The first few pieces of plain text, each as the largest element that holds only that line.
fn texts<'p>(nodes: impl Iterator<Item = Node<'p>>, field: Node<'p>) -> Vec<Node<'p>> {
    let mut found: Vec<Node> = Vec::new();
    for text in nodes.filter(|node| is_wording(*node) && node.frame().id == field.frame().id) {
        let apart: Vec<_> = text.ancestors().take_while(|outer| !outer.contains(field)).collect();
        let is_busy = |outer: &Node| {
            Role::of(*outer).is_some() || outer.attribute("aria-live").is_some() || declared_role(*outer) == "alert"
        };
        if apart.iter().any(is_busy) || found.last().is_some_and(|last| last.contains(text)) {
            continue;
        }
        let line =
            apart.iter().find(|outer| outer.has(Flags::BLOCK) || outer.tag() == "label").or(apart.last()).copied();
        if line.is_some_and(|line| heading_level(line) == Some(1) || found.len() == 3) {
            break;
        }
        found.push(line.unwrap_or(text));
    }
    found
}

fn is_wording(node: Node) -> bool {
    node.is_visible() && node.content().is_some_and(|text| text.len() < 300 && text.chars().any(char::is_alphanumeric))
}

/// A list's placeholder or chosen value stands just before its input.
fn is_inside_widget(text: Node, field: Node) -> bool {
    text.tag() != "label" && field.ancestors().take(2).any(|outer| outer.contains(text))
}

/// The nearest text on the field's line or just above it, for layouts whose order is not the document's.
fn beside<'p>(field: Node<'p>, own_box: Node<'p>) -> Option<Node<'p>> {
    let around = own_box.ancestors().take(3).take_while(|outer| outer.end() - outer.index() < 2000).last()?;
    let holders = around.subtree().filter(|node| is_wording(*node)).filter_map(Node::parent);
    let plain =
        holders.filter(|holder| !holder.contains(field) && Role::of(*holder).is_none() && holder.tag() != "option");
    plain
        .filter_map(|holder| Some((gap(holder.rect(), field.rect(), field.has(Flags::RTL))?, holder)))
        .min()
        .map(|(_, holder)| holder)
}

fn gap(text: Rect, field: Rect, right_to_left: bool) -> Option<i32> {
    let middle = text.y + text.height / 2;
    let across = if right_to_left { text.x - field.right() } else { field.x - text.right() };
    let down = field.y - text.bottom();
    if text.area() == 0 || field.area() == 0 {
        None
    } else if (field.y..field.bottom()).contains(&middle) && (-4..300).contains(&across) {
        Some(across / 8)
    } else {
        ((-4..40).contains(&down) && text.x < field.right() && field.x < text.right()).then_some(down + 40)
    }
}
