//! The parts of a detail page that are about other things: teasers, lists of other records, replies.

use std::collections::HashMap;
use std::ops::Range;

use super::prose::OPENING;
use crate::Node;
use crate::dom::facts::{Facts, is_heading, lineage};
use crate::dom::links::{self, without_fragment};
use crate::dom::zones::{Zone, is_titled_as_aside, zone_of};
use crate::text::words::plain;
use crate::values::is_currency_sign;

/// A larger element is a part of the page's layout.
const CARD_NODES: usize = 600;
/// An opening post follows its heading within this many pieces of text.
const OPENING_GAP: usize = 60;
/// In characters: less than a text of the page's own, and more than a teaser has beside its price.
const PARAGRAPH: usize = 300;

/// Each as a range of node indexes. `summary` is the page's description of itself.
pub fn find<'p>(facts: &Facts<'p>, heading: Option<Node<'p>>, summary: Option<&str>) -> Vec<Range<usize>> {
    let opening: String = plain(summary.unwrap_or_default()).chars().take(OPENING).collect();
    // A page's summary is often the start of its opening post.
    let is_summed_up = |other: Node| {
        opening.chars().count() == OPENING
            && facts.mass(other).text > OPENING
            && plain(&other.text()).contains(&opening)
            && !has_price(other)
    };
    let mut found = Vec::new();
    let mut skipped_to = 0;
    let mut marked = vec![false; facts.page.nodes().len()];
    for node in facts.page.elements() {
        if marked[node.index()] {
            skipped_to = skipped_to.max(node.end());
        }
        if node.index() < skipped_to {
            continue;
        }
        let holds_heading = |other: &Node| heading.is_some_and(|heading| other.contains(heading));
        let others = cards(facts, node, heading).into_iter().chain(related_section(facts, node));
        let others = others.chain(comments(facts, node, heading));
        for other in others.filter(|other| !holds_heading(other) && !is_summed_up(*other)) {
            marked[other.index()] = true;
            found.push(other.index()..other.end());
        }
    }
    found
}

/// Where a link leads, if to another page.
pub fn leads_away(node: Node) -> Option<String> {
    let target = links::target(node).filter(|_| node.tag() == "a")?;
    let is_here = without_fragment(&target) == without_fragment(&node.frame().url) && !target.contains("#/");
    (!is_here && !links::is_picture_file(&target)).then_some(target)
}

/// What makes an element the teaser of something.
#[derive(PartialEq, Eq, Hash)]
enum Teaser {
    /// It opens with a link, or has one on a picture or a heading. The number is that of the parts of its path.
    Linked(usize),
    /// It has a picture and a price.
    Priced,
}

fn teaser(facts: &Facts, card: Node) -> Option<Teaser> {
    let mass = facts.mass(card);
    if card.end() - card.index() > CARD_NODES || mass.pieces == 0 || mass.links + mass.images == 0 {
        return None;
    }
    // A row of properties opens with its label, even where its value is a link.
    let names_card = |link: Node| {
        facts.between(card.index(), link.index()).pieces == 0
            || facts.mass(link).headings > 0
            || link.ancestors().take(2).any(is_heading)
            || facts.mass(link).images > 0 && mass.pieces > 2
    };
    let link = card.subtree().filter(|link| link.tag() == "a" && names_card(*link)).find_map(leads_away);
    let linked = link.map(|target| Teaser::Linked(target.split('?').next().unwrap_or_default().matches('/').count()));
    linked.or_else(|| (mass.images > 0 && mass.pieces > 1 && has_price(card)).then_some(Teaser::Priced))
}

fn has_price(card: Node) -> bool {
    card.subtree().any(|node| node.content().is_some_and(|text| text.len() < 40 && text.contains(is_currency_sign)))
}

/// The children that are teasers of one shape. Of the posts of a thread, all but the first.
fn cards<'p>(facts: &Facts<'p>, parent: Node<'p>, heading: Option<Node<'p>>) -> Vec<Node<'p>> {
    let mut shapes: HashMap<_, Vec<Node>> = HashMap::new();
    if facts.mass(parent).pieces > 1 {
        for child in facts.filled_children(parent).filter(|child| !matches!(child.tag(), "p" | "dd" | "td")) {
            shapes.entry((child.tag(), child.classes().next())).or_default().push(child);
        }
    }
    let mut found = Vec::new();
    for siblings in shapes.into_values().filter(|siblings| siblings.len() > 1) {
        let mut alike: HashMap<Teaser, Vec<Node>> = HashMap::new();
        for sibling in siblings.iter().filter(|sibling| !heading.is_some_and(|heading| sibling.contains(heading))) {
            if let Some(teaser) = teaser(facts, *sibling) {
                alike.entry(teaser).or_default().push(*sibling);
            }
        }
        // The rows of a layout share a class too, but few of them look like teasers.
        let count: usize = alike.values().map(Vec::len).sum();
        let is_pair = |cards: &[Node]| cards.len() == 2 && cards.iter().all(|card| facts.mass(*card).images > 0);
        if 3 * count >= 2 * siblings.len() && alike.values().any(|cards| cards.len() >= 3 || is_pair(cards)) {
            let cards = alike.into_values().flatten();
            found.extend(cards.filter(|card| *card != siblings[0] || !is_opening_post(facts, *card, heading)));
        }
    }
    // The record that is open has its row among the others, which links to this page.
    if found.iter().any(|card| card.tag() == "a") {
        found.extend(facts.filled_children(parent).filter(|row| row.tag() == "a"));
    }
    found
}

/// A post's link is to its author, and most of its text lies outside that.
fn is_opening_post(facts: &Facts, post: Node, heading: Option<Node>) -> bool {
    let Some(heading) = heading.filter(|heading| *heading < post) else { return false };
    let (between, mass) = (facts.between(heading.end(), post.index()), facts.mass(post));
    let is_first_text =
        between.pieces <= OPENING_GAP && between.headings == 0 && between.text - between.linked < PARAGRAPH;
    is_first_text && 2 * mass.linked < mass.text && (mass.text > PARAGRAPH || !has_price(post))
}

/// What readers wrote below the subject, but for the title that counts it. A ticket's own text may be the first
/// of its comments, which then have no title and follow little text.
fn comments<'p>(facts: &Facts<'p>, zone: Node<'p>, heading: Option<Node<'p>>) -> Vec<Node<'p>> {
    let Some(heading) = heading.filter(|&heading| heading < zone && facts.mass(zone).pieces > 2) else {
        return Vec::new();
    };
    if zone_of(zone) != Some(Zone::Comments) {
        return Vec::new();
    }
    let is_title = |part: &Node| facts.mass(*part).pieces == facts.mass(*part).headings;
    let before = facts.between(heading.end(), zone.index());
    let is_apart =
        before.text - before.linked >= PARAGRAPH || facts.filled_children(zone).next().as_ref().is_some_and(is_title);
    facts.filled_children(zone).filter(|part| is_apart && !is_title(part)).collect()
}

/// What stands under a heading such as "You may also like", up to the next heading.
fn related_section<'p>(facts: &Facts<'p>, heading: Node<'p>) -> Vec<Node<'p>> {
    if !is_heading(heading) {
        return Vec::new();
    }
    let pieces = facts.mass(heading).pieces;
    let title = lineage(heading).take_while(|outer| facts.mass(*outer).pieces == pieces).last().unwrap_or(heading);
    let later =
        title.parent().into_iter().flat_map(|parent| facts.filled_children(parent)).filter(|next| *next > title);
    let section: Vec<Node> = later.take_while(|next| !is_heading(*next)).take(1).collect();
    section.into_iter().filter(|first| facts.mass(*first).links > 0 && is_titled_as_aside(facts, *first)).collect()
}
