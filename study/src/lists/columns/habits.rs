//! What only many rows together can show about how to cut one: which elements hold running text,
//! which repeat, and which texts are labels.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::pieces::{Piece, Role};
use crate::Node;
use crate::lists::facts::{Facts, width};
use crate::lists::sketch::{hash, lasting_classes, mix, stem};
use crate::lists::words::Vocabulary;
use crate::page::Flags;

static PLURAL_NAMES: Vocabulary =
    Vocabulary::new("tag|tags|chip|chips|labels|badges|categories|genre|genres|authors|keywords|topics|skills|pills");
static LABEL_NAMES: Vocabulary = Vocabulary::new("label|key|term|caption|lbl");

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Habits {
    /// By [`kind`]: elements that are one value however they are marked up inside.
    running: BTreeSet<u32>,
    /// Elements whose like siblings are more of the same value.
    repeated: BTreeSet<u32>,
    /// Emphasis that always stands at one end of its line, and so is a field.
    fields: BTreeSet<u32>,
    labels: BTreeSet<u32>,
}

/// What an element is within its row: its tag and first class, and those of its parent.
pub fn kind(node: Node, root: Node) -> u32 {
    let own = |node: Node| mix(hash(node.tag()), lasting_classes(node).next().map_or(0, stem));
    let parent = node.parent().filter(|&parent| parent != root && node != root);
    mix(mix(own(node), parent.map_or(0, own)), node.depth().saturating_sub(root.depth()) as u32)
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
            tallies.iter().filter(|(_, tally)| test(tally)).map(|(&kind, _)| kind).collect()
        };
        Self {
            running: those(&|tally| {
                3 * tally.running >= tally.seen.max(1)
                    && (tally.widths.len() > 2 || (tally.widths.len() > 1 && 2 * tally.running > tally.seen))
            }),
            repeated: those(&|tally| {
                tally.may_repeat
                    && (tally.is_plural || (tally.runs.len() >= 3 && tally.runs.iter().any(|&run| run >= 4)))
            }),
            fields: those(&|tally| {
                tally.at_edge == tally.seen && 5 * tally.seen >= 3 * roots.len() && tally.texts.len() > 1
            }),
            labels: BTreeSet::new(),
        }
    }

    /// Finds the labels that have no colon: short texts that come again and again, just before a value.
    pub fn learn_labels(&mut self, facts: &Facts, rows: &[Vec<Piece>]) {
        let mut tallies: HashMap<u32, (usize, HashSet<&str>, bool)> = HashMap::new();
        let mut places: HashMap<u32, usize> = HashMap::new();
        for row in rows {
            let texts: Vec<_> = row.iter().filter(|piece| piece.role == Role::Text && !piece.is_control).collect();
            for pair in texts.windows(2) {
                let (label, value) = (pair[0], pair[1]);
                let Some(holder) =
                    label.node.parent().filter(|&parent| parent != label.root && label.node != label.root)
                else {
                    if label.is_bare && label.node.contains(value.node) && may_be_label(&label.text) {
                        let tally = tallies.entry(label_key(label)).or_insert((0, HashSet::new(), true));
                        tally.0 += 1;
                        tally.1.insert(&value.text);
                    }
                    continue;
                };
                let is_pair =
                    facts.mass(holder).pieces == 2 && holder.contains(value.node) && facts.mass(label.node).linked == 0;
                let is_lead_in = label.is_bare && label.node.contains(value.node);
                if may_be_label(&label.text) && label.label.is_none() && (is_pair || is_lead_in) {
                    let is_sure = is_lead_in || LABEL_NAMES.names(label.node);
                    let tally = tallies.entry(label_key(label)).or_insert((0, HashSet::new(), is_sure));
                    tally.0 += 1;
                    tally.1.insert(&value.text);
                    *places.entry(kind(label.node, label.root)).or_default() += usize::from(is_pair);
                }
            }
        }
        for piece in rows.iter().flatten() {
            let Some((count, values, is_sure)) = tallies.get(&label_key(piece)) else { continue };
            // Several such pairs in each row are a sheet of properties; one alone may be a status and a title.
            let is_sheet = places.get(&kind(piece.node, piece.root)).is_some_and(|&pairs| 2 * pairs >= 3 * rows.len());
            let is_usual = *count >= 2 && if piece.is_bare { 4 * count >= rows.len() } else { 2 * count >= rows.len() };
            if (is_usual && *is_sure && (piece.is_bare || values.len() > 1))
                || (is_sheet && *count >= 2 && 5 * count >= rows.len())
            {
                self.labels.insert(label_key(piece));
            }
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

    pub fn is_label(&self, piece: &Piece) -> bool {
        !self.labels.is_empty() && piece.text.len() <= 80 && self.labels.contains(&label_key(piece))
    }
}

fn label_key(piece: &Piece) -> u32 {
    mix(hash(piece.node.tag()), hash(&piece.text))
}

pub fn may_be_label(text: &str) -> bool {
    text.len() <= 80
        && width(text) <= 26
        && !text.contains(|character: char| character.is_ascii_digit())
        && text.contains(char::is_alphabetic)
}

/// Whether an element holds what an author typed: sentences with markup, or unnamed paragraphs.
fn reads_as_text(facts: &Facts, node: Node, children: &[Node]) -> bool {
    let (text, bare) = (facts.mass(node).text, bare_text(facts, node));
    let is_typed = |child: &&Node| {
        (matches!(child.tag(), "p" | "ul" | "ol") && child.attribute("class").is_none())
            || matches!(child.tag(), "blockquote" | "pre")
    };
    let typed: usize = children.iter().filter(is_typed).map(|&child| facts.mass(child).text).sum();
    let starts_typed =
        children.first().is_none_or(|first| is_typed(&first) || facts.between(node.index(), first.index()).text > 0);
    let all_inline = children.iter().all(|child| !child.has(Flags::BLOCK));
    text >= 60
        && if all_inline { bare >= 50 && 2 * bare > text } else { starts_typed && 10 * (bare + typed) >= 8 * text }
}
