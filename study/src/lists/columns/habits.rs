//! What only many rows together can show about how to cut one: which elements hold running text,
//! and which repeat.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::Node;
use crate::dom::facts::Facts;
use crate::dom::sketch::{hash, lasting_classes, mix, stem};
use crate::page::Flags;
use crate::sorting::Gathering;
use crate::text::words::{Vocabulary, is_unspaced};

pub static PLURAL_NAMES: Vocabulary = Vocabulary::new(
    "tag|tags|chip|chips|labels|badges|categories|category|genre|genres|authors|keywords|topics|skills|pills",
);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Habits {
    /// By [`kind`]: elements that are one value however they are marked up inside.
    running: BTreeSet<u32>,
    /// Elements whose like siblings are more of the same value.
    repeated: BTreeSet<u32>,
    /// Emphasis that always stands at one end of its line, and so is a field.
    fields: BTreeSet<u32>,
}

/// What an element is within its row: its tag and first class, and those of its parent.
pub fn kind(node: Node, root: Node) -> u32 {
    let own = |node: Node| mix(hash(node.tag()), lasting_classes(node).next().map_or(0, stem));
    let parent = node.parent().filter(|&parent| parent != root && node != root);
    mix(mix(own(node), parent.map_or(0, own)), node.depth().saturating_sub(root.depth()) as u32)
}

/// Whether an element holds nothing but a run of tags.
pub fn are_tags<'p>(facts: &Facts<'p>, node: Node<'p>) -> bool {
    static TAG_NAMES: Vocabulary = Vocabulary::new("tag|chip|pill|badge|label");
    let tags = || facts.filled_children(node);
    let is_tag = |tag: Node| {
        let is_named = PLURAL_NAMES.names(node) || tag.subtree().take(3).any(|inner| TAG_NAMES.names(inner));
        facts.mass(tag).pieces == 1 && facts.mass(tag).text <= 40 && (is_named || is_set_apart_by_style(node, tag))
    };
    tags().nth(1).is_some()
        && tags().all(is_tag)
        && tags().map(|tag| facts.mass(tag).text).sum::<usize>() == facts.mass(node).text
}

/// Whether an element is a word among like ones with no space between them, so that only a style can keep them apart.
fn is_set_apart_by_style(parent: Node, word: Node) -> bool {
    let is_alike = |other: Node| other.tag() == word.tag() && other.classes().next() == word.classes().next();
    let is_word = |text: String| text.matches(|own: char| own.is_alphabetic() && !is_unspaced(own)).count() > 1;
    !word.has(Flags::BLOCK)
        && (word.tag() == "a" || word.attribute("class").is_some())
        && parent.children().all(|other| other.is_element() && is_alike(other))
        && word.subtree().filter_map(Node::content).all(|text| text.trim() == text)
        && is_word(word.text())
}

/// The visible text that stands directly in an element.
pub fn bare_text(facts: &Facts, node: Node) -> usize {
    node.children()
        .filter(|child| !child.is_element())
        .map(|child| facts.mass(child))
        .filter(|mass| mass.pieces > 0)
        .map(|mass| mass.text)
        .sum()
}

#[derive(Default)]
struct Tally {
    seen: usize,
    /// Instances that read as running text, and the numbers of children that they had.
    running: usize,
    widths: HashSet<usize>,
    /// The lengths of the runs of this kind among siblings.
    runs: HashSet<usize>,
    may_repeat: bool,
    is_plural: bool,
    is_linked: bool,
    at_edge: usize,
    texts: HashSet<u32>,
}

impl Habits {
    pub fn of_markup(facts: &Facts, roots: &[Node]) -> Self {
        let mut tallies: HashMap<u32, Tally> = HashMap::new();
        for &root in roots {
            for node in root.subtree().take(2000).filter(|&node| node.is_element() && facts.mass(node).text > 0) {
                let children: Vec<_> =
                    facts.filled_children(node).filter(|&child| facts.mass(child).text > 0).collect();
                let tally = tallies.entry(kind(node, root)).or_default();
                tally.seen += 1;
                tally.running += usize::from(node != root && reads_as_text(facts, node, &children));
                tally.widths.insert(children.len());
                for run in children.chunk_by(|&one, &other| kind(one, root) == kind(other, root)) {
                    let tally = tallies.entry(kind(run[0], root)).or_default();
                    tally.runs.insert(run.len());
                    tally.is_linked = facts.mass(run[0]).links > 0;
                    tally.may_repeat = facts.mass(run[0]).pieces == 1
                        && (matches!(run[0].tag(), "a" | "li")
                            || facts.mass(run[0]).links > 0
                            || run[0].attribute("class").is_some());
                    tally.is_plural |=
                        run.len() > 1 && (PLURAL_NAMES.names(run[0]) || (node != root && PLURAL_NAMES.names(node)));
                }
                if let [only] = children[..]
                    && bare_text(facts, node) > 0
                {
                    let tally = tallies.entry(kind(only, root)).or_default();
                    tally.at_edge += usize::from(facts.between(node.index(), only.index()).text == 0);
                    tally.texts.insert(hash(&only.text().to_lowercase()));
                }
            }
        }
        let those = |test: &dyn Fn(&Tally) -> bool| {
            tallies.iter().filter(|(_, tally)| test(tally)).map(|(&kind, _)| kind).gather()
        };
        Self {
            running: those(&|tally| {
                3 * tally.running >= tally.seen.max(1)
                    && (tally.widths.len() > 2 || (tally.widths.len() > 1 && 2 * tally.running > tally.seen))
            }),
            repeated: those(&|tally| {
                tally.may_repeat
                    && (tally.is_plural
                        || tally.runs.len() >= 3 && (tally.is_linked || tally.runs.iter().any(|&run| run >= 4)))
            }),
            fields: those(&|tally| {
                tally.at_edge == tally.seen && 5 * tally.seen >= 3 * roots.len() && tally.texts.len() > 1
            }),
        }
    }

    pub fn is_running(&self, kind: u32) -> bool {
        self.running.contains(&kind)
    }

    pub fn is_repeated(&self, kind: u32) -> bool {
        self.repeated.contains(&kind)
    }

    pub fn is_field(&self, kind: u32) -> bool {
        self.fields.contains(&kind)
    }
}

/// Whether an element holds what an author typed: sentences with markup, or unnamed paragraphs.
fn reads_as_text(facts: &Facts, node: Node, children: &[Node]) -> bool {
    let (text, bare) = (facts.mass(node).text, bare_text(facts, node));
    let is_typed = |child: &&Node| {
        (matches!(child.tag(), "p" | "ul" | "ol") && child.attribute("class").is_none())
            || matches!(child.tag(), "blockquote" | "pre")
    };
    let is_markup = |child: &&Node| bare >= 40 && !child.has(Flags::BLOCK) && child.attribute("class").is_none();
    let typed: usize =
        children.iter().filter(|child| is_typed(child) || is_markup(child)).map(|&child| facts.mass(child).text).sum();
    let starts_typed =
        children.first().is_none_or(|first| is_typed(&first) || facts.between(node.index(), first.index()).text > 0);
    let all_inline = children.iter().all(|child| !child.has(Flags::BLOCK));
    text >= 60
        && if all_inline {
            bare >= 50 && 2 * (bare + typed) > text
        } else {
            starts_typed && 10 * (bare + typed) >= 8 * text
        }
}
