//! What a page is about: its heading, and which parts of the page belong to it.

use std::collections::HashSet;

use super::others;
use crate::dom::facts::{Facts, is_heading, lineage, role};
use crate::page::{Flags, collapse};
use crate::text::words::{is_unspaced, plain};
use crate::{Node, Page};

/// This many pieces of text away from the heading, a value is half as near.
const HALF_NEAR: f32 = 40.0;
const HEADING_NODES: usize = 60;
const MOST_HEADINGS: usize = 200;

pub struct Subject<'p> {
    pub page: &'p Page,
    pub facts: Facts<'p>,
    pub heading: Option<Node<'p>>,
    /// For each node: it is shown, or only behind a tab or a fold.
    is_readable: Vec<bool>,
    /// It is readable, and is part of neither the site's frame nor another item.
    is_own: Vec<bool>,
    is_other: Vec<bool>,
    /// How many texts with a letter or a digit stand before each node: all that are readable, and the subject's own.
    texts_before: Vec<(u32, u32)>,
}

impl<'p> Subject<'p> {
    /// `names` are those of the items in the page's structured data.
    pub fn of(page: &'p Page, names: &[String]) -> Self {
        let facts = Facts::of(page);
        let heading = heading(page, names);
        let count = page.nodes().len();
        let (mut is_readable, mut is_own, mut is_other) = (vec![false; count], vec![false; count], vec![false; count]);
        let (mut fold_end, mut mute_end, mut frame_end) = (0, 0, 0);
        for node in page.nodes() {
            let at = node.index();
            if (node.tag() == "details" || role(node) == "tabpanel") && node.parent().is_some_and(Node::is_visible) {
                fold_end = fold_end.max(node.end());
            }
            if matches!(node.tag(), "script" | "svg" | "option" | "datalist" | "head") {
                mute_end = mute_end.max(node.end());
            }
            if is_frame(node) && !heading.is_some_and(|heading| node.contains(heading)) {
                frame_end = frame_end.max(node.end());
            }
            is_readable[at] = at >= mute_end && (node.is_visible() || at < fold_end && node.has(Flags::UNDISPLAYED));
            is_own[at] = is_readable[at] && at >= frame_end;
        }
        for other in
            others::find(&facts, heading, meta(page, "og:description").or_else(|| meta(page, "description")).as_deref())
        {
            is_own[other.clone()].fill(false);
            is_other[other].fill(true);
        }
        let mut texts_before = vec![(0, 0)];
        for node in page.nodes() {
            let (readable, own) = texts_before[node.index()];
            let is_text = node.content().is_some_and(|text| text.contains(char::is_alphanumeric));
            let count = |marks: &[bool]| u32::from(is_text && marks[node.index()]);
            texts_before.push((readable + count(&is_readable), own + count(&is_own)));
        }
        Self { page, facts, heading, is_readable, is_own, is_other, texts_before }
    }

    pub fn title(&self) -> String {
        self.heading.map(Node::text).unwrap_or_default()
    }

    pub fn owns(&self, node: Node) -> bool {
        self.is_own[node.index()]
    }

    /// Whether the node, shown or not, lies in the teaser of another item or in a reply.
    pub fn is_other(&self, node: Node) -> bool {
        self.is_other[node.index()]
    }

    pub fn own_elements(&self) -> impl Iterator<Item = Node<'p>> + Clone {
        self.page.elements().filter(|node| self.owns(*node))
    }

    /// The subject's text nodes that are not blank, each with its text.
    pub fn own_texts(&self) -> impl Iterator<Item = (Node<'p>, &'p str)> {
        let own = self.page.nodes().filter(|node| self.owns(*node));
        own.filter_map(|node| Some((node, node.content().map(str::trim).filter(|text| !text.is_empty())?)))
    }

    /// How many readable pieces of text the node holds.
    pub fn texts_in(&self, node: Node) -> u32 {
        self.texts_before[node.end()].0 - self.texts_before[node.index()].0
    }

    /// How many lie between the end of one node and the start of a later one.
    pub fn texts_between(&self, first: Node, second: Node) -> u32 {
        self.texts_before[second.index()].0.saturating_sub(self.texts_before[first.end()].0)
    }

    /// Whether it has no text, picture or field.
    pub fn is_blank(&self, node: Node) -> bool {
        let mass = self.facts.mass(node);
        !self.is_readable[node.index()] || self.texts_in(node) == 0 && mass.is_empty() && mass.inputs == 0
    }

    /// The largest element that has no text but this node's.
    pub fn wrapper(&self, node: Node<'p>) -> Node<'p> {
        lineage(node).take_while(|outer| self.texts_in(*outer) == self.texts_in(node)).last().unwrap_or(node)
    }

    /// From 1 at the heading down to 0, in reading order, so that a fetched page is judged like a rendered one.
    pub fn nearness(&self, node: Node) -> f32 {
        let place = |node: Node| self.texts_before[node.index()].1 as f32;
        let distance = place(node) - self.heading.map_or(0.0, place);
        // What comes before a heading is more often the site's.
        HALF_NEAR / (HALF_NEAR + if distance < 0.0 { -2.0 * distance } else { distance })
    }

    /// The `content` of the first `<meta>` with this property or name.
    pub fn meta(&self, property: &str) -> Option<String> {
        meta(self.page, property)
    }
}

/// The text of the page's own heading.
pub fn title(page: &Page, names: &[String]) -> String {
    heading(page, names).map(Node::text).unwrap_or_default()
}

fn meta(page: &Page, property: &str) -> Option<String> {
    let is_it =
        |node: &Node| node.tag() == "meta" && node.attribute("property").or(node.attribute("name")) == Some(property);
    Some(collapse(page.elements().find(is_it)?.attribute("content")?)).filter(|content| !content.is_empty())
}

/// The site's navigation, banner, footer and dialogs.
fn is_frame(node: Node) -> bool {
    let is_sectioned = || node.ancestors().any(|outer| matches!(outer.tag(), "main" | "article" | "section"));
    matches!(node.tag(), "nav" | "dialog")
        || matches!(role(node), "navigation" | "banner" | "contentinfo" | "dialog" | "search" | "menu" | "tablist")
        || (matches!(node.tag(), "header" | "footer") && !is_sectioned())
}

/// The heading that agrees most with the names that the page gives itself elsewhere.
fn heading<'p>(page: &'p Page, names: &[String]) -> Option<Node<'p>> {
    let titles = [Some(page.top_frame().title.clone()), meta(page, "og:title")].into_iter().flatten();
    let titles: Vec<_> = titles.chain(names.first().cloned()).map(|title| words(&title)).collect();
    let score = |heading: Node| {
        let own = Some(words(&heading.text())).filter(|own| !own.is_empty())?;
        let shared =
            |title: &HashSet<String>| 2.0 * own.intersection(title).count() as f32 / (own.len() + title.len()) as f32;
        let agreement = titles.iter().map(shared).fold(0.0, f32::max);
        let rank = if heading.tag() == "h1" { 0.4 } else { -0.3 };
        let in_frame = if heading.ancestors().any(is_frame) { 0.35 } else { 0.0 };
        // A logo's or a teaser's heading leads elsewhere.
        let is_link = heading.subtree().chain(heading.ancestors()).any(|node| others::leads_away(node).is_some());
        Some(agreement + rank - in_frame - if is_link { 0.2 } else { 0.0 }).filter(|&score| score > 0.0)
    };
    let headings = page.elements().filter(|node| is_heading(*node) && node.is_visible());
    let headings = headings.filter(|heading| heading.end() - heading.index() <= HEADING_NODES).take(MOST_HEADINGS);
    // Of near equals, the first.
    let scored = headings.filter_map(|heading| Some((score(heading)?, heading)));
    scored.reduce(|best, next| if next.0 > best.0 + 0.1 { next } else { best }).map(|(_, heading)| heading)
}

/// In a script with no spaces, each character counts as one.
fn words(text: &str) -> HashSet<String> {
    plain(text).split(' ').flat_map(|word| word.split_inclusive(is_unspaced)).map(str::to_owned).collect()
}
