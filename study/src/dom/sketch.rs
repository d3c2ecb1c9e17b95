//! Small fingerprints of markup, cheap to compare and to keep in a recipe.

use serde::{Deserialize, Serialize};

use crate::Node;
use crate::sorting::Sorting;

const WORDS: usize = 16;
const BITS: usize = WORDS * 32;
const SEED: u32 = 0x811c_9dc5;

/// FNV-1a: the same in every build, since recipes are stored.
fn digest(bytes: impl Iterator<Item = u8>) -> u32 {
    bytes.fold(SEED, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

pub fn hash(text: &str) -> u32 {
    digest(text.bytes())
}

/// A hash that ignores digits, which in ids and classes mostly count rows.
pub fn stem(text: &str) -> u32 {
    digest(text.bytes().filter(|byte| !byte.is_ascii_digit()))
}

pub fn mix(first: u32, second: u32) -> u32 {
    (first.rotate_left(5) ^ second).wrapping_mul(0x9e37_79b1).rotate_left(15)
}

/// The classes that say what an element is, without those that say where it stands or what state it is in.
pub fn lasting_classes<'p>(node: Node<'p>) -> impl Iterator<Item = &'p str> {
    node.classes().filter(|class| {
        let last = &class[class.bytes().rposition(|byte| byte == b'-' || byte == b'_').map_or(0, |at| at + 1)..];
        let passing = matches!(
            last,
            "odd" | "even" | "alt" | "active" | "selected" | "hover" | "focus" | "focused" | "collapsed" | "expanded"
        );
        !passing && !matches!(*class, "first" | "last" | "open" | "is-open" | "show" | "clearfix" | "current")
    })
}

/// Sorted.
pub fn class_stems(node: Node) -> Vec<u32> {
    sorted(lasting_classes(node).map(stem).collect())
}

pub fn sorted(mut hashes: Vec<u32>) -> Vec<u32> {
    hashes.order_by(Ord::cmp);
    hashes.dedup();
    hashes
}

/// How many members two sorted sets share.
pub fn shared(first: &[u32], second: &[u32]) -> usize {
    first.iter().filter(|member| second.binary_search(member).is_ok()).count()
}

/// Dice's coefficient of two sorted sets; two empty sets are alike.
pub fn overlap(first: &[u32], second: &[u32]) -> f32 {
    if first.is_empty() && second.is_empty() {
        1.0
    } else {
        ratio(2 * shared(first, second), first.len() + second.len())
    }
}

pub fn ratio(part: usize, whole: usize) -> f32 {
    part as f32 / whole.max(1) as f32
}

/// At most `most` items, spread evenly.
pub fn spread<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> + Clone {
    items.iter().step_by(items.len().div_ceil(most).max(1))
}

/// The set of tags and classes below an element, as a Bloom filter.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Sketch([u32; WORDS]);

impl Sketch {
    pub fn insert(&mut self, feature: u32) {
        self.set((feature ^ (feature >> 16)) as usize % BITS);
    }

    fn set(&mut self, bit: usize) {
        self.0[bit / 32] |= 1 << (bit % 32);
    }

    pub fn absorb(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own |= other);
    }

    pub fn size(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    fn shared(&self, other: &Self) -> usize {
        self.0.iter().zip(other.0).map(|(own, other)| (own & other).count_ones() as usize).sum()
    }

    /// Jaccard's index.
    pub fn likeness(&self, other: &Self) -> f32 {
        let shared = self.shared(other);
        ratio(shared, self.size() + other.size() - shared)
    }

    /// The share of these features that `other` has too.
    pub fn share_in(&self, other: &Self) -> f32 {
        ratio(self.shared(other), self.size())
    }

    /// The features of more than half of the sketches.
    pub fn common(sketches: &[&Self]) -> Self {
        let mut common = Self::default();
        for bit in 0..BITS {
            let having = sketches.iter().filter(|sketch| sketch.0[bit / 32] >> (bit % 32) & 1 == 1).count();
            if 2 * having > sketches.len() {
                common.set(bit);
            }
        }
        common
    }
}
