//! What each subtree holds, worked out in one pass so that any later question costs constant time.

use std::ops::{Add, Sub};

pub use super::roles::{is_heading, role};
use super::sketch::{Sketch, hash, lasting_classes, mix, stem};
use crate::page::Flags;
use crate::{Node, Page};

/// Utility classes come by the dozen, and would fill a sketch.
const CLASSES_SKETCHED: usize = 3;

/// Amounts of visible content.
#[derive(Clone, Copy, Default)]
pub struct Mass {
    /// Characters, without spaces; an ideograph counts as two.
    pub text: usize,
    /// Those of them inside links or buttons.
    pub linked: usize,
    /// Text nodes that hold a letter or digit.
    pub pieces: usize,
    pub links: usize,
    pub images: usize,
    pub inputs: usize,
    pub headings: usize,
}

impl Mass {
    #[inline(always)]
    fn combine(self, other: Self, with: impl Fn(usize, usize) -> usize) -> Self {
        Self {
            text: with(self.text, other.text),
            linked: with(self.linked, other.linked),
            pieces: with(self.pieces, other.pieces),
            links: with(self.links, other.links),
            images: with(self.images, other.images),
            inputs: with(self.inputs, other.inputs),
            headings: with(self.headings, other.headings),
        }
    }

    pub fn is_empty(self) -> bool {
        self.text == 0 && self.images == 0
    }
}

impl Add for Mass {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, usize::saturating_add)
    }
}

impl Sub for Mass {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.combine(other, usize::saturating_sub)
    }
}

pub struct Facts<'p> {
    pub page: &'p Page,
    /// The mass of all the nodes before each index.
    before: Box<[Mass]>,
    masses: Box<[Mass]>,
    sketches: Box<[Sketch]>,
}

impl<'p> Facts<'p> {
    pub fn of(page: &'p Page) -> Self {
        let before = running_mass(page);
        let masses = page.nodes().map(|node| before[node.end()] - before[node.index()]).collect();
        Self { page, before: before.into(), masses, sketches: sketches(page).into() }
    }

    // Most callers want one field, and inlining spares them the other six.
    #[inline(always)]
    pub fn mass(&self, node: Node) -> Mass {
        self.masses[node.index()]
    }

    /// Of the nodes from one index up to another; nothing if they are the wrong way round.
    #[inline(always)]
    pub fn between(&self, start: usize, end: usize) -> Mass {
        self.before[end] - self.before[start]
    }

    pub fn sketch(&self, node: Node) -> &Sketch {
        &self.sketches[node.index()]
    }

    /// The child elements that show something.
    pub fn filled_children(&self, node: Node<'p>) -> impl Iterator<Item = Node<'p>> + Clone {
        let mut children = node.child_elements();
        std::iter::from_fn(move || children.find(|&child| !self.mass(child).is_empty()))
    }
}

fn running_mass(page: &Page) -> Vec<Mass> {
    let mut before = Vec::with_capacity(page.nodes().len() + 1);
    let mut sum = Mass::default();
    let (mut link_end, mut mute_end) = (0, 0);
    for node in page.nodes() {
        before.push(sum);
        if !node.is_visible() || node.index() < mute_end {
            continue;
        }
        if let Some(content) = node.content() {
            let length = width(content);
            sum.text += length;
            sum.linked += if node.index() < link_end { length } else { 0 };
            sum.pieces += usize::from(content.chars().any(char::is_alphanumeric));
            continue;
        }
        match node.tag() {
            "a" | "button" => {
                sum.links += usize::from(node.attribute("href").is_some());
                link_end = link_end.max(node.end());
            }
            "img" => sum.images += 1,
            "input" | "textarea" => sum.inputs += 1,
            "select" => (sum.inputs, mute_end) = (sum.inputs + 1, node.end()),
            "svg" | "title" | "script" | "datalist" => mute_end = node.end(),
            _ => sum.headings += usize::from(is_heading(node)),
        }
    }
    before.push(sum);
    before
}

pub fn width(text: &str) -> usize {
    if text.is_ascii() {
        return text.bytes().filter(|byte| !matches!(byte, b'\t'..=b'\r' | b' ')).count();
    }
    text.chars()
        .filter(|character| !character.is_whitespace())
        .map(|character| 1 + usize::from(character >= '\u{2e80}'))
        .sum()
}

fn sketches(page: &Page) -> Vec<Sketch> {
    let mut sketches = vec![Sketch::default(); page.nodes().len()];
    for node in page.nodes().rev().filter(|node| !node.has(Flags::UNDISPLAYED)) {
        let Some(parent) = node.parent() else { continue };
        if let Some(content) = node.content() {
            if content.bytes().any(|byte| byte.is_ascii_graphic()) || !content.trim().is_empty() {
                sketches[parent.index()].insert(hash("#text"));
            }
        } else if !matches!(node.tag(), "br" | "wbr" | "mark") {
            let (tag, mut own) = (hash(node.tag()), sketches[node.index()]);
            own.insert(tag);
            node.child_elements().for_each(|child| own.insert(mix(tag, hash(child.tag()))));
            lasting_classes(node).take(CLASSES_SKETCHED).for_each(|class| own.insert(stem(class)));
            sketches[parent.index()].absorb(&own);
        }
    }
    sketches
}

pub fn number_in(node: Node, attribute: &str) -> Option<i64> {
    node.attribute(attribute)?.trim().parse().ok()
}

/// The node, then its ancestors.
pub fn lineage(node: Node<'_>) -> impl Iterator<Item = Node<'_>> + Clone {
    std::iter::successors(Some(node), |node| node.parent())
}

pub fn common_ancestor<'p>(first: Node<'p>, second: Node<'p>) -> Node<'p> {
    lineage(first).find(|node| node.contains(second)).unwrap_or(first)
}

/// The nodes before this one in the document, nearest first.
pub fn preceding(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    (0..node.index()).rev().map(move |index| node.page().node(index))
}
