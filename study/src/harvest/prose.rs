//! The main text of an article, an issue or a product.

use std::collections::HashSet;
use std::ops::Range;

use super::ranking::{ENOUGH, NEAR};
use super::statements::{Candidate, Statements};
use super::subject::Subject;
use super::{cell, pairs, place};
use crate::Node;
use crate::dom::facts::{is_heading, lineage};
use crate::page::{Flags, collapse};
use crate::roles::Role;
use crate::sorting::Sorting;
use crate::text::words::{Vocabulary, plain};

static TEXT_NAMES: Vocabulary =
    Vocabulary::new("body|content|description|message|markdown|markup|prose|post|entry|article|story|wiki");
static SIDE_NAMES: Vocabulary = Vocabulary::new(
    "sidebar|aside|cookie|cookies|consent|newsletter|banner|promo|modal|footer|disclaimer|reviews|replies",
);
/// In characters. Less is a caption, unless the markup calls it a text.
const SHORTEST_PARAGRAPH: usize = 25;
/// How much of a summary's start is compared with the text.
pub const OPENING: usize = 40;

/// Adds the page's main text, and puts it in the place of a summary that was cut from it.
pub fn rank<'p>(page: &Statements<'p>, role: Role, found: &mut Vec<Candidate<'p>>) {
    let subject = &page.subject;
    let mut texts = texts(page).into_iter();
    let main = texts.next();
    for candidate in found.iter_mut() {
        let Some(node) = candidate.node else { continue };
        let mass = subject.facts.mass(node);
        if candidate.is_stated {
            // "Contents" also heads a list of links.
            candidate.score = if mass.links > 2 && 2 * mass.linked > mass.text { 0.0 } else { candidate.score };
            continue;
        }
        // A class such as `content` is also given to whole columns of a layout, and to single words.
        let is_layout = subject.heading.is_some_and(|heading| node.contains(heading))
            || mass.inputs > 0
            || 2 * mass.linked > mass.text;
        let is_main =
            main.as_ref().and_then(|main| main.node).is_some_and(|main| main.contains(node) || node.contains(main));
        if is_layout
            || role == Role::Body && main.is_some()
            || !is_main && mass.text < SHORTEST_PARAGRAPH
            || is_byline(subject, node)
        {
            candidate.score = 0.0;
        }
    }
    let Some(mut main) = main else { return };
    let opening = |text: &str| plain(text).chars().take(OPENING).collect::<String>();
    let is_cut_from_it = |candidate: &&Candidate| {
        candidate.node.is_none()
            && candidate.value.len() < main.value.len()
            && plain(&main.value).starts_with(&opening(&candidate.value))
    };
    let summary = found.iter().filter(is_cut_from_it).map(|summary| summary.score + 0.1).fold(0.0, f32::max);
    main.score = summary.max(main.score + if role == Role::Body || main.value.is_empty() { 1.0 } else { 0.0 });
    found.push(main);
    found.extend(texts.map(|text| Candidate { score: ENOUGH, ..text }));
}

fn is_byline(subject: &Subject, node: Node) -> bool {
    subject.facts.mass(node).text < 4 * SHORTEST_PARAGRAPH
        && node.subtree().any(|inner| inner.attribute("datetime").is_some())
}

/// The two elements whose own paragraphs hold the most text, near the heading. Of a thread's posts, only the first.
pub fn texts<'p>(page: &Statements<'p>) -> Vec<Candidate<'p>> {
    let subject = &page.subject;
    let summary = page.property("description").map(|summary| plain(summary).chars().take(OPENING).collect::<String>());
    let (mut places, replies) = (HashSet::new(), replies(subject));
    let mut weigh = |node: Node<'p>| {
        let length = Some(paragraph_length(subject, node)).filter(|&length| length > 0)?;
        let is_named = lineage(node).take(2).any(|outer| is_called_text(outer) || outer.tag() == "article");
        if length < SHORTEST_PARAGRAPH && !is_named {
            return None;
        }
        let is_summed_up = |summary: &String| summary.len() >= 10 && plain(&own_text(subject, node)).contains(summary);
        let is_paragraph =
            |child: Node| matches!(child.tag(), "p" | "pre") || child.tag() == "br" && subject.texts_in(node) > 1;
        let has_paragraphs = node.child_elements().any(is_paragraph);
        let mass = subject.facts.mass(node);
        let evidence = [
            (is_named, 1.0),
            (has_paragraphs, 1.0),
            (
                lineage(node).take(3).any(|outer| outer.tag() == "main" || outer.attribute("role") == Some("tabpanel")),
                0.5,
            ),
            (mass.pieces == 1 && length >= SHORTEST_PARAGRAPH, 0.6),
            // A panel of many short notices, or a column of the layout.
            (mass.text < 15 * mass.pieces && mass.pieces > 6 || 4 * length < mass.text && length < 400, -2.5),
            (
                is_byline(subject, node)
                    || lineage(node).take(6).any(|outer| outer.has(Flags::FIXED) && !holds_heading(subject, outer))
                        && subject.heading.is_some(),
                -3.0,
            ),
            (summary.as_ref().is_some_and(is_summed_up), 1.5),
            (
                lineage(node)
                    .take(6)
                    .any(|outer| outer.tag() == "aside" || SIDE_NAMES.names(outer) && !holds_heading(subject, outer)),
                -2.5,
            ),
            (subject.heading.is_some_and(|heading| node.end() <= heading.index()), -1.5),
            (is_named && !places.insert(place::of(node)), -3.0),
            (replies.iter().any(|section| section.contains(&node.index())), -3.0),
        ];
        let points: f32 = evidence.into_iter().filter(|(holds, _)| *holds).map(|(_, points)| points).sum();
        Some(((length as f32).ln() + points + NEAR * subject.nearness(node), node))
    };
    let blocks = subject
        .own_elements()
        .filter(|node| node.has(Flags::BLOCK) && !matches!(node.tag(), "p" | "li" | "pre") && !is_heading(*node));
    let mut weighed: Vec<_> = blocks.filter_map(&mut weigh).filter(|(weight, _)| *weight >= ENOUGH).collect();
    weighed.order_by(|one, other| other.0.total_cmp(&one.0));
    let Some(&(weight, best)) = weighed.first() else { return Vec::new() };
    let best = widened(subject, best);
    let second = weighed
        .into_iter()
        .find(|(_, node)| !best.contains(*node) && !node.contains(best) && place::of(*node) != place::of(best));
    let candidate = |(weight, node): (f32, Node<'p>)| {
        let text = own_text(subject, node);
        let is_denied = ["description", "content", "body"].iter().any(|name| pairs::denies(&text, name));
        Candidate::guess(if is_denied { String::new() } else { text }, Some(node), (0.2 * weight + 4.2).min(6.2))
    };
    std::iter::once((weight, best)).chain(second).map(candidate).collect()
}

/// The nodes under each heading such as "3 comments" or "Reviews", up to the next heading of its rank.
fn replies<'p>(subject: &Subject<'p>) -> Vec<Range<usize>> {
    let is_later = |node: &Node| is_heading(*node) && subject.heading.is_some_and(|own| own.end() <= node.index());
    let headings: Vec<Node> = subject.own_elements().filter(is_later).collect();
    let section = |(at, heading): (usize, &Node<'p>)| {
        let role = Role::of(&heading.text().replace(char::is_numeric, ""));
        let holder =
            subject.wrapper(*heading).parent().filter(|_| matches!(role, Some(Role::Comments | Role::Reviews)))?;
        let next = headings[at + 1..].iter().find(|next| next.tag() <= heading.tag());
        Some(heading.index()..next.map_or(usize::MAX, |next| next.index()).min(holder.end()))
    };
    headings.iter().enumerate().filter_map(section).collect()
}

/// At the start of a class, "text" is a matter of style: `text-center`.
fn is_called_text(node: Node) -> bool {
    TEXT_NAMES.names(node) || node.classes().any(|class| class.ends_with("text") || class.ends_with("Text"))
}

fn holds_heading(subject: &Subject, node: Node) -> bool {
    subject.heading.is_some_and(|heading| node.contains(heading))
}

/// The characters outside links in an element's own paragraphs and loose text.
fn paragraph_length(subject: &Subject, node: Node) -> usize {
    let is_paragraph =
        |child: &Node| !child.has(Flags::BLOCK) || matches!(child.tag(), "p" | "pre" | "blockquote" | "ul" | "ol");
    let length = |child: Node| {
        let mass = subject.facts.mass(child);
        if mass.inputs > 0 || 2 * mass.linked > mass.text { 0 } else { mass.text - mass.linked }
    };
    node.children().filter(|child| subject.owns(*child)).filter(is_paragraph).map(length).sum()
}

/// Some pages wrap each paragraph or section of one text in a block of its own.
fn widened<'p>(subject: &Subject<'p>, block: Node<'p>) -> Node<'p> {
    let outer = subject.wrapper(block);
    let Some(parent) = outer.parent() else { return block };
    let is_part = |sibling: &Node| {
        let is_alike = sibling.tag() == outer.tag() && sibling.classes().next() == outer.classes().next();
        let inner = sibling.subtree().take(8).filter(|inner| subject.texts_in(*inner) == subject.texts_in(*sibling));
        is_alike
            && *sibling != outer
            && inner.map(|inner| paragraph_length(subject, inner)).max() >= Some(3 * SHORTEST_PARAGRAPH)
    };
    let parts = parent.child_elements().filter(is_part).map(|part| subject.facts.mass(part).text).sum::<usize>();
    let is_most = 4 * (parts + subject.facts.mass(outer).text) >= 3 * subject.facts.mass(parent).text;
    if parts > 0 && is_most { parent } else { block }
}

/// Without the heading, what stands above it, controls, and what is about other things.
fn own_text(subject: &Subject, node: Node) -> String {
    fn append(subject: &Subject, node: Node, text: &mut String) {
        if subject.heading == Some(node) {
            return text.clear();
        }
        if !subject.owns(node) || matches!(node.tag(), "button" | "form" | "aside" | "select") {
            return;
        }
        let gap = if node.has(Flags::BLOCK) || node.tag() == "br" { " " } else { "" };
        text.push_str(node.content().unwrap_or(gap));
        node.children().for_each(|child| append(subject, child, text));
        text.push_str(gap);
    }
    let mut text = String::new();
    node.children().for_each(|child| append(subject, child, &mut text));
    cell::guarded(node, collapse(&text))
}
