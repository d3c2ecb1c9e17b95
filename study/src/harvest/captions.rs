//! Labels that only their wording and place give away: "Label: value", a bold word over a value, a section's heading.

use std::collections::{HashMap, HashSet};

use super::others::leads_away;
use super::pairs::{Marking, Pair, as_label};
use super::subject::Subject;
use crate::Node;
use crate::dom::facts::{is_heading, lineage, role};
use crate::page::{Flags, collapse};

const COLONS: [char; 2] = [':', '：'];
/// In bytes. A longer text node is prose.
const LONGEST_LINE: usize = 400;
const MOST_PARTS: usize = 200;

/// `taken` has the nodes of the labels that are already paired.
pub fn of<'p>(subject: &Subject<'p>, taken: &HashSet<usize>) -> Vec<Pair<'p>> {
    let texts = subject.own_texts().filter(|(node, text)| text.len() <= LONGEST_LINE && !taken.contains(&node.index()));
    let mut pairs: Vec<Pair> = texts.filter_map(|(node, text)| caption(subject, node, &collapse(text))).collect();
    mark_aligned(subject, &mut pairs);
    pairs
}

fn caption<'p>(subject: &Subject<'p>, text_node: Node<'p>, text: &str) -> Option<Pair<'p>> {
    let node = subject.wrapper(text_node);
    let around = || lineage(text_node).take_while(move |outer| node.contains(*outer));
    let is_control = |outer: Node| {
        outer.tag() == "button" && outer.attribute("aria-expanded").is_none()
            || matches!(role(outer), "tab" | "menuitem")
            || leads_away(outer).is_some()
    };
    if around().any(is_control) || subject.heading == Some(node) {
        return None;
    }
    let pair = |label: &str, marking, lead: &str, parts| {
        Some(Pair { label: as_label(label)?, node, marking, lead: lead.to_owned(), parts })
    };
    let raw_end = if text_node.content()?.ends_with(char::is_whitespace) { " " } else { "" };
    if let Some((label, rest)) = split_at_colon(text).filter(|(_, rest)| !rest.is_empty()) {
        // A long line with a colon is more likely a sentence.
        let is_line = label.split(' ').count() <= 3 && rest.len() <= 80 && !around().any(is_heading);
        let parts = if node.has(Flags::BLOCK) { Vec::new() } else { rest_of_line(subject, node, true) };
        return pair(
            label,
            if is_line { Marking::Declared } else { Marking::Placed },
            &format!("{rest}{raw_end}"),
            parts,
        );
    }
    if let Some((label, code)) = text.rsplit_once([' ', '#']).filter(|(_, code)| is_code(code)) {
        return pair(label.trim_end_matches([' ', '#']), Marking::Placed, code, Vec::new());
    }
    as_label(text)?;
    let next = later(node).find(|next| !subject.is_blank(*next))?;
    let has_colon = node.subtree().filter_map(Node::content).any(|part| part.trim_end().ends_with(COLONS))
        || next.content().is_some_and(|next| next.trim_start().starts_with(COLONS));
    let is_title = around().any(|outer| is_heading(outer) || matches!(outer.tag(), "summary" | "legend" | "button"));
    let marking =
        if has_colon && !is_title || around().any(|outer| outer.tag() == "label") && is_two_parts(subject, node) {
            Marking::Declared
        } else if is_title || has_colon || around().any(|outer| outer.has(Flags::BOLD)) {
            Marking::Stressed
        } else {
            is_two_parts(subject, node).then_some(Marking::Placed)?
        };
    if node.tag() == "th" && next.tag() == "th" || ends_with_colon(subject, next) && subject.texts_in(next) == 1 {
        return None;
    }
    let parts = if is_title {
        let is_next_title = |part: &Node| {
            is_heading(*part) && part.tag() <= node.tag() || is_alike(*part, node) && subject.texts_in(*part) == 1
        };
        later(node)
            .take_while(|part| !is_next_title(part))
            .filter(|part| subject.owns(*part))
            .take(MOST_PARTS)
            .collect()
    } else if next.has(Flags::BLOCK) {
        vec![next]
    } else {
        rest_of_line(subject, node, false)
    };
    pair(text, marking, "", parts)
}

/// Not the colon of a time or an address.
fn split_at_colon(text: &str) -> Option<(&str, &str)> {
    let (label, rest) = text.split_once(COLONS)?;
    let is_inner =
        label.ends_with(|last: char| last.is_ascii_digit()) && !rest.starts_with(' ') || rest.starts_with('/');
    (!is_inner).then_some((label, rest.trim()))
}

fn is_code(word: &str) -> bool {
    word.len() >= 3 && word.bytes().filter(u8::is_ascii_digit).count() >= 2 && !word.ends_with(COLONS)
}

/// The siblings after a node.
fn later(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let end = node.parent().map_or(0, Node::end);
    let next = move |before: &Node| (before.end() < end).then(|| node.page().node(before.end()));
    std::iter::successors(next(&node), next)
}

/// Up to a break or the next label. A line that has no value yet may go on after a break.
fn rest_of_line<'p>(subject: &Subject<'p>, label: Node<'p>, has_value: bool) -> Vec<Node<'p>> {
    let parts = later(label).skip_while(|part| !has_value && subject.is_blank(*part));
    let begins_label = |part: Node| {
        let has_own_label = || {
            let text = part.subtree().filter_map(Node::content).find(|text| !text.trim().is_empty());
            text.and_then(split_at_colon).is_some_and(|(label, _)| part.is_element() && as_label(label).is_some())
        };
        ends_with_colon(subject, part) || has_own_label()
    };
    parts
        .take_while(|part| part.tag() != "br" && !part.has(Flags::BLOCK) && !begins_label(*part))
        .take(MOST_PARTS)
        .collect()
}

fn ends_with_colon(subject: &Subject, node: Node) -> bool {
    let mut texts = node.subtree().filter_map(Node::content).map(str::trim);
    subject.texts_in(node) == 1 && texts.any(|text| text.ends_with(COLONS) && as_label(text).is_some())
}

fn is_alike(one: Node, other: Node) -> bool {
    one.is_element() && one.tag() == other.tag() && one.attribute("class") == other.attribute("class")
}

/// Whether the node and one more are all that their parent shows. A table's rows have a reader of their own.
fn is_two_parts(subject: &Subject, first: Node) -> bool {
    let mut parts = first.parent().into_iter().flat_map(Node::children).filter(|part| !subject.is_blank(*part));
    parts.next() == Some(first) && parts.take(2).count() == 1 && first.tag() != "td"
}

/// Three like blocks of two parts, or two that open in bold, are a list of properties.
fn mark_aligned(subject: &Subject, pairs: &mut [Pair]) {
    let mut blocks: HashMap<_, Vec<usize>> = HashMap::new();
    for (at, pair) in pairs.iter().enumerate() {
        let is_titled = pair.node.subtree().any(is_heading);
        if pair.lead.is_empty() && pair.node.is_element() && !is_titled && is_two_parts(subject, pair.node) {
            let block = pair.node.parent().filter(|block| block.tag() != "a").map(|block| subject.wrapper(block));
            blocks.entry((block.and_then(Node::parent), pair.node.tag())).or_default().push(at);
        }
    }
    for (_, series) in blocks.into_iter().filter(|((list, _), _)| list.is_some()) {
        for &at in &series {
            // A bold word that runs on into loose text more often begins a sentence.
            let is_set_apart = pairs[at].parts.first().is_some_and(|value| value.is_element());
            let enough = if pairs[at].marking == Marking::Stressed && is_set_apart { 2 } else { 3 };
            if series.len() >= enough && pairs[at].marking < Marking::Aligned {
                pairs[at].marking = Marking::Aligned;
            }
        }
    }
}
