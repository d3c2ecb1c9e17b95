//! Lines up the pieces of each row with the slots seen so far, adding slots for the rest, as in
//! DEPTA's partial alignment.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::pieces::{Medium, Piece};
use crate::Node;
use crate::dom::facts::lineage;
use crate::dom::sketch::{hash, lasting_classes, mix, overlap, shared, sorted, stem};
use crate::text::words::{Vocabulary, plain};
use crate::values::Form;
use crate::values::is_of_former_price;

/// A list has at most this many slots in one cell or row; further values join the last.
const MOST_SLOTS: usize = 300;
const MATCH: f32 = 0.55;

static FORMER_NAMES: Vocabulary =
    Vocabulary::new("old|was|strike|strikethrough|through|original|compare|msrp|rrp|before|crossed");

/// What a piece's markup and value say about which field it is.
#[derive(Clone, Serialize, Deserialize)]
pub struct Marks {
    pub role: Medium,
    pub form: Form,
    /// The classes of the nearest element that has any, and the tags up to it.
    classes: Vec<u32>,
    tags: Vec<u32>,
    /// The tags and classes from there up to the row.
    above: Vec<u32>,
    /// Its exact position in the row's markup.
    pub trail: u32,
    /// The same, counted from the end.
    back_trail: u32,
    /// A bit for the length and look of its text; in a slot, for those of the values that it was learned from.
    patterns: u32,
    pub label: u32,
    /// A price that no longer holds.
    pub is_former: bool,
}

fn own_names(node: Node<'_>) -> impl Iterator<Item = u32> {
    let declared =
        node.attributes().filter(|(name, _)| matches!(*name, "itemprop" | "data-testid" | "data-label" | "data-field"));
    lasting_classes(node).chain(declared.map(|(_, value)| value)).map(stem)
}

fn pattern(text: &str) -> u32 {
    let words = match text.split(' ').take(9).count() {
        count @ ..=2 => count - 1,
        3..=8 => 2,
        _ => 3,
    };
    let has_digit = text.bytes().take(80).any(|byte| byte.is_ascii_digit());
    1 << (words + 4 * usize::from(has_digit) + 8 * usize::from(text.starts_with(char::is_alphanumeric)))
}

impl Marks {
    pub fn of(piece: &Piece, part: usize) -> Self {
        let form = if piece.role == Medium::Text { Form::of(&piece.text) } else { Form::Words };
        let line: Vec<_> = lineage(piece.node).take_while(|&node| node != piece.root).take(24).collect();
        let near = line
            .iter()
            .take(3)
            .position(|&node| own_names(node).next().is_some())
            .map_or(line.len().min(3), |at| at + 1);
        let (near, far) = line.split_at(near);
        let position = |node: Node| {
            node.parent()
                .map_or(0, |parent| parent.child_elements().take(40).take_while(|&sibling| sibling != node).count())
        };
        let followers = |node: Node| {
            node.parent().map_or(0, |parent| parent.child_elements().take(40).filter(|&sibling| sibling > node).count())
        };
        let is_former = |&node: &Node| matches!(node.tag(), "del" | "s" | "strike") || FORMER_NAMES.names(node);
        let above = far.iter().flat_map(|&node| own_names(node).take(3).chain([hash(node.tag())]));
        Self {
            role: piece.role,
            form,
            classes: sorted(near.iter().flat_map(|&node| own_names(node)).collect()),
            tags: sorted(near.iter().map(|node| hash(node.tag())).collect()),
            above: sorted(above.chain([part.min(3) as u32]).collect()),
            trail: line.iter().fold(0, |trail, &node| mix(trail, position(node) as u32 + 1)),
            back_trail: line.iter().fold(0, |trail, &node| mix(trail, followers(node) as u32 + 1)),
            patterns: pattern(&piece.text),
            label: piece.label.as_deref().map_or(0, |label| hash(&plain(label))),
            is_former: form == Form::Money
                && (piece.is_struck
                    || line.iter().take(4).any(is_former)
                    || piece.label.as_deref().is_some_and(is_of_former_price)),
        }
    }

    /// The same for pieces with the same markup and label.
    fn kind(&self) -> u32 {
        let seed = mix(self.label, self.role as u32 * 2 + u32::from(self.is_former));
        self.classes.iter().chain(&self.tags).chain(&self.above).fold(seed, |kind, &mark| mix(kind, mark))
    }

    fn likeness(&self, other: &Self) -> f32 {
        let both_labelled = self.label != 0 && other.label != 0;
        if self.role != other.role || self.is_former != other.is_former || (both_labelled && self.label != other.label)
        {
            return 0.0;
        }
        let (tags, above) = (overlap(&self.tags, &other.tags), overlap(&self.above, &other.above));
        let common = shared(&self.classes, &other.classes);
        let fewest = self.classes.len().min(other.classes.len());
        let classes = match (common, fewest) {
            _ if both_labelled => 1.0,
            (0, 0) if self.classes.len() != other.classes.len() => 0.1,
            _ if 2 * common < fewest || (common == 0 && fewest > 0) => return 0.0,
            _ => overlap(&self.classes, &other.classes),
        };
        let is_exact = classes == 1.0 && tags == 1.0 && above == 1.0;
        let bonus = |applies: bool, amount: f32| if applies { amount } else { 0.0 };
        let is_unnamed = fewest == 0 && !both_labelled;
        let both_telling = self.form != other.form && self.form != Form::Words && other.form != Form::Words;
        0.4 * classes
            + 0.25 * tags
            + 0.25 * above
            + bonus(is_exact, 0.4)
            + bonus(both_labelled, 1.0)
            + bonus(self.form == other.form, if self.form == Form::Words { 0.1 } else { 0.2 })
            + bonus(self.trail == other.trail, 0.031)
            + bonus(self.back_trail == other.back_trail, 0.03)
            + bonus(self.patterns & other.patterns != 0, 0.04)
            - bonus(is_unnamed && tags == 0.0, 0.35)
            - bonus(both_telling && !is_exact, 0.3)
            - bonus(self.label != other.label, 0.25)
    }
}

/// When a slot's value is left out of the table.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub enum Mute {
    #[default]
    Never,
    /// It is a control's caption.
    Always,
    /// While it is this fixed text.
    Fixed(u32),
    /// While another cell of the row says the same.
    Echo,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Slot {
    pub marks: Marks,
    /// Of its column; slots that are variants of one field share it.
    pub key: u32,
    pub name: String,
    /// More words by which a wanted field may call it.
    pub hints: String,
    pub mute: Mute,
    /// A label on the page gave it its name.
    #[serde(default)]
    pub is_labelled: bool,
}

/// The slots of a row, or of one column of a table.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Slots {
    pub slots: Vec<Slot>,
    /// Indexes of `slots`, in the order of the markup.
    pub order: Vec<usize>,
    /// Most rows have the markup of an earlier one.
    #[serde(skip)]
    known: HashMap<Vec<u32>, Vec<usize>>,
}

impl Slots {
    /// The slot of each piece. `describe` completes a slot that is new.
    pub fn place(&mut self, marks: &[Marks], mut describe: impl FnMut(usize, &mut Slot)) -> Vec<usize> {
        let signature: Vec<_> = marks
            .iter()
            .map(|marks| {
                [marks.trail, marks.back_trail, marks.patterns, marks.form as u32].into_iter().fold(marks.kind(), mix)
            })
            .collect();
        if let Some(places) = self.known.get(&signature) {
            return places.clone();
        }
        let mut matched = self.in_order(marks);
        self.out_of_order(marks, &mut matched);
        let mut places: Vec<usize> = Vec::with_capacity(marks.len());
        for (at, own) in marks.iter().enumerate() {
            let full = || {
                self.slots
                    .iter()
                    .rposition(|slot| slot.marks.role == own.role)
                    .filter(|_| self.slots.len() >= MOST_SLOTS)
            };
            let slot = matched[at].or_else(full).unwrap_or_else(|| {
                let namesakes = self.slots.iter().filter(|slot| slot.marks.kind() == own.kind()).count();
                let key = mix(own.kind(), namesakes as u32);
                let mut slot = Slot {
                    marks: own.clone(),
                    key,
                    name: String::new(),
                    hints: String::new(),
                    mute: Mute::Never,
                    is_labelled: false,
                };
                describe(at, &mut slot);
                let after = places.last().and_then(|last| self.order.iter().position(|slot| slot == last));
                self.order.insert(after.map_or(0, |after| after + 1), self.slots.len());
                self.slots.push(slot);
                self.slots.len() - 1
            });
            places.push(slot);
        }
        self.known.insert(signature, places.clone());
        places
    }

    /// Notes what the values of some slots look like, which tells apart slots with the same markup.
    pub fn get_used_to(&mut self, pieces: &[Piece], places: &[usize]) {
        pieces.iter().zip(places).for_each(|(piece, &slot)| self.slots[slot].marks.patterns |= pattern(&piece.text));
    }

    /// Forgets the rows met while learning, so that the first reading places rows as later ones will.
    pub fn settle(&mut self) {
        self.known.clear();
    }

    /// The best matching that keeps the order of both.
    fn in_order(&self, marks: &[Marks]) -> Vec<Option<usize>> {
        let width = self.order.len() + 1;
        let mut best = vec![0.0f32; (marks.len() + 1) * width];
        for (piece, own) in marks.iter().enumerate().rev() {
            for (place, &slot) in self.order.iter().enumerate().rev() {
                let (at, likeness) = (piece * width + place, own.likeness(&self.slots[slot].marks));
                let paired = if likeness >= MATCH { likeness - MATCH / 2.0 + best[at + width + 1] } else { 0.0 };
                best[at] = paired.max(best[at + 1]).max(best[at + width]);
            }
        }
        let mut matched = vec![None; marks.len()];
        let (mut piece, mut place) = (0, 0);
        while piece < marks.len() && place < self.order.len() {
            let at = piece * width + place;
            let likeness = marks[piece].likeness(&self.slots[self.order[place]].marks);
            if likeness >= MATCH && likeness - MATCH / 2.0 + best[at + width + 1] >= best[at] {
                matched[piece] = Some(self.order[place]);
                (piece, place) = (piece + 1, place + 1);
            } else if best[at + 1] >= best[at + width] {
                place += 1;
            } else {
                piece += 1;
            }
        }
        matched
    }

    /// A piece that stands elsewhere in this row still goes to a free slot that is plainly its own.
    fn out_of_order(&self, marks: &[Marks], matched: &mut [Option<usize>]) {
        for (at, own) in marks.iter().enumerate() {
            if matched[at].is_none() {
                let is_own =
                    |&slot: &usize| own.likeness(&self.slots[slot].marks) >= 1.2 && !matched.contains(&Some(slot));
                matched[at] = self.order.iter().copied().find(is_own);
            }
        }
    }
}
