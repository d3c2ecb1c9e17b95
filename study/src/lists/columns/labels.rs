//! Tells labels from values. A label is no column: it names the value that follows it.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::habits::kind;
use super::pieces::{Medium, Piece};
use crate::Node;
use crate::dom::facts::{Facts, lineage, width};
use crate::dom::shown::unwritten_value;
use crate::dom::sketch::{hash, mix};
use crate::sorting::Gathering;
use crate::text::words::Vocabulary;
use crate::values::is_of_former_price;

static LABEL_NAMES: Vocabulary = Vocabulary::new("label|key|term|lbl|sr|visually|screenreader");

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Labels {
    /// Texts that are labels though they have no colon.
    texts: BTreeSet<u32>,
    /// Labels that share a text node with their value, as in "Size: large".
    prefixes: BTreeSet<u32>,
    /// Kinds of element that look like labels and hold data, as a speaker's name before a colon does.
    impostors: BTreeSet<u32>,
}

pub fn may_be_label(text: &str) -> bool {
    text.len() <= 80
        && width(text) <= 26
        && !text.contains(|character: char| character.is_ascii_digit())
        && text.contains(char::is_alphabetic)
}

pub fn ends_as_label(text: &str) -> bool {
    text.ends_with([':', '：'])
}

fn looks_like_label(facts: &Facts, piece: &Piece) -> bool {
    let is_term = || {
        lineage(piece.node)
            .take(2)
            .take_while(|&node| node != piece.root)
            .any(|node| matches!(node.tag(), "dt" | "th") && facts.mass(node).pieces == 1)
    };
    may_be_label(&piece.text) && (ends_as_label(&piece.text) || is_term())
}

fn prefix<'a>(piece: &'a Piece) -> Option<&'a str> {
    let (prefix, _) = piece.text.split_once(": ").or_else(|| piece.text.split_once('：'))?;
    let is_title =
        || lineage(piece.node).take(2).any(|node| node.tag() == "a" || matches!(node.tag(), "h1" | "h2" | "h3"));
    (may_be_label(prefix) && !is_title()).then_some(prefix)
}

fn text_key(piece: &Piece) -> u32 {
    mix(hash(piece.node.tag()), hash(&piece.text))
}

fn texts<'a, 'p>(row: &'a [Piece<'p>]) -> impl Iterator<Item = &'a Piece<'p>> {
    row.iter().filter(|piece| piece.role == Medium::Text && !piece.is_control)
}

impl Labels {
    pub fn learn<'p>(facts: &Facts<'p>, rows: &[Vec<Piece<'p>>]) -> Self {
        let mut prefixes: HashMap<u32, usize> = HashMap::new();
        rows.iter()
            .flat_map(|row| texts(row))
            .filter_map(prefix)
            .for_each(|prefix| *prefixes.entry(hash(prefix)).or_default() += 1);
        prefixes.retain(|_, &mut count| count > 1 && 5 * count >= 2 * rows.len());
        Self {
            texts: recurring(facts, rows),
            prefixes: prefixes.into_keys().gather(),
            impostors: impostors(facts, rows),
        }
    }

    /// Takes the labels out, and puts each on its value.
    pub fn attach<'p>(&self, facts: &Facts, pieces: Vec<Piece<'p>>) -> Vec<Piece<'p>> {
        let mut kept: Vec<Piece> = Vec::with_capacity(pieces.len());
        let mut waiting: Option<usize> = None;
        for mut piece in pieces {
            if piece.role == Medium::Text {
                let is_label = may_be_label(&piece.text)
                    && (self.texts.contains(&text_key(&piece))
                        || is_of_former_price(&piece.text)
                        || (looks_like_label(facts, &piece)
                            && !self.impostors.contains(&kind(piece.node, piece.root))));
                let is_near = |label: &Piece| {
                    let mut around = lineage(label.node)
                        .take(3)
                        .filter(|&outer| outer != label.root || label.node.depth() <= outer.depth() + 1);
                    around.any(|outer| outer.contains(piece.node))
                };
                piece.label = match waiting.take().filter(|&at| !is_label && is_near(&kept[at])) {
                    Some(at) => Some(kept.remove(at).text.trim_end_matches([':', '：', ' ']).to_owned()),
                    None => prefix(&piece).filter(|prefix| self.prefixes.contains(&hash(prefix))).map(str::to_owned),
                };
                if is_label && has_empty_value(facts, piece.node) {
                    continue;
                }
                waiting = is_label.then_some(kept.len());
            }
            kept.push(piece);
        }
        kept
    }
}

/// Whether a label shares its parent with one other element, which shows nothing.
fn has_empty_value(facts: &Facts, label: Node) -> bool {
    let Some(pair) = label.parent().filter(|&pair| facts.mass(pair).pieces == 1) else { return false };
    let is_blank =
        |value: Node| value.end() == value.index() + 1 && unwritten_value(value).is_none() && value.tag() != "img";
    matches!(pair.child_elements().take(3).collect::<Vec<_>>()[..], [first, value] if first == label && is_blank(value))
}

/// One to a row and saying something else in each: that is a value.
fn impostors(facts: &Facts, rows: &[Vec<Piece>]) -> BTreeSet<u32> {
    let mut seen: HashMap<u32, Vec<(usize, &str)>> = HashMap::new();
    for (at, row) in rows.iter().enumerate() {
        texts(row)
            .filter(|piece| looks_like_label(facts, piece))
            .for_each(|piece| seen.entry(kind(piece.node, piece.root)).or_default().push((at, &piece.text)));
    }
    seen.retain(|_, found| {
        let is_single = found.windows(2).all(|pair| pair[0].0 != pair[1].0);
        is_single && 2 * found.len() > rows.len() && found.iter().any(|own| own.1 != found[0].1)
    });
    seen.into_keys().gather()
}

#[derive(Default)]
struct Tally<'a> {
    count: usize,
    values: HashSet<&'a str>,
    /// The markup says that it is a label, or it is bare text that leads in to an element.
    is_marked: bool,
    kind: u32,
}

/// Whether an element's children are words and figures by turns.
fn alternates<'p>(facts: &Facts<'p>, holder: Node<'p>) -> bool {
    let pieces = facts.mass(holder).pieces;
    let is_in_turn = |(at, child): (usize, Node)| child.text().contains(char::is_numeric) == (at % 2 == 1);
    pieces.is_multiple_of(2)
        && pieces <= 24
        && facts.filled_children(holder).count() == pieces
        && facts.filled_children(holder).enumerate().all(is_in_turn)
}

/// Short texts that come again and again, just before a value.
fn recurring<'p>(facts: &Facts<'p>, rows: &[Vec<Piece<'p>>]) -> BTreeSet<u32> {
    let mut tallies: HashMap<u32, Tally> = HashMap::new();
    let mut pairs_of_kind: HashMap<u32, usize> = HashMap::new();
    for row in rows {
        for (label, value) in texts(row).zip(texts(row).skip(1)).filter(|(label, _)| may_be_label(&label.text)) {
            let holder = label
                .node
                .parent()
                .filter(|&holder| label.node != label.root && holder != label.root && holder.contains(value.node));
            let is_pair = holder.is_some_and(|holder| facts.mass(holder).pieces == 2 || alternates(facts, holder))
                && facts.mass(label.node).linked == 0;
            let is_lead_in = label.is_bare && label.node != value.node && label.node.contains(value.node);
            let is_named =
                holder.is_some() && (LABEL_NAMES.names(label.node) || matches!(label.node.tag(), "label" | "dfn"));
            if is_pair || is_lead_in || is_named {
                let tally = tallies.entry(text_key(label)).or_default();
                tally.count += 1;
                tally.values.insert(&value.text);
                (tally.is_marked, tally.kind) = (is_lead_in || is_named, kind(label.node, label.root));
                *pairs_of_kind.entry(tally.kind).or_default() += 1;
            }
        }
    }
    let mut texts_of_kind: HashMap<u32, usize> = HashMap::new();
    tallies.values().for_each(|tally| *texts_of_kind.entry(tally.kind).or_default() += 1);
    tallies.retain(|_, tally| {
        // Several pairs in each row are a sheet of properties; one alone may be a status and a title.
        let is_sheet = 2 * pairs_of_kind[&tally.kind] >= 3 * rows.len();
        let is_fixed = texts_of_kind[&tally.kind] == 1 || tally.count == rows.len();
        tally.count > 1
            && ((tally.is_marked && is_fixed && tally.values.len() > 1) || (is_sheet && 5 * tally.count >= rows.len()))
    });
    tallies.into_keys().gather()
}
