//! When two elements are rows of one kind.

use serde::{Deserialize, Serialize};

use super::grid;
use crate::Node;
use crate::dom::facts::{Facts, is_heading, role};
use crate::dom::sketch::{Sketch, class_stems, lasting_classes, overlap, ratio, shared, spread, stem};
use crate::sorting::Sorting;

/// A fit from which an element is a row on its own evidence.
pub const CLOSE: f32 = 0.6;
/// With fewer features than this, an element's insides say little about its kind.
const TELLING: usize = 6;

/// Strict, since it finds the kinds; [`Profile::fit`] then takes in the rows that merely differ.
pub fn are_alike(facts: &Facts, first: Node, second: Node) -> bool {
    if first.tag() != second.tag() {
        return false;
    }
    let (one, other) = (facts.sketch(first), facts.sketch(second));
    let likeness = one.likeness(other);
    if first.tag() == "tr" {
        let (cells, other_cells) = (first.child_elements().count(), second.child_elements().count());
        let same_cells = cells == other_cells && cells >= 3;
        return likeness
            >= if same_cells {
                0.2
            } else if cells.min(other_cells) == 1 && cells != other_cells {
                0.9
            } else {
                0.55
            };
    }
    let is_classed = |node| lasting_classes(node).next().is_some();
    // As an opened row extends a closed one.
    let extends = one.size().min(other.size()) >= TELLING && one.share_in(other).max(other.share_in(one)) >= 0.85;
    if !is_classed(first) && !is_classed(second) {
        return extends || likeness >= if first.tag() == "li" { 0.3 } else { 0.45 };
    }
    let same_classes = first.attribute("class") == second.attribute("class")
        || overlap(&class_stems(first), &class_stems(second)) >= 0.5;
    if same_classes {
        likeness >= 0.3 || one.share_in(other).max(other.share_in(one)) >= 0.8
    } else {
        let has_fields = facts.mass(first).pieces > 1 && facts.mass(first).pieces == facts.mass(second).pieces;
        (likeness >= 0.6 && (one.size() >= TELLING || first.tag() == "li")) || (likeness > 0.9 && has_fields)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Profile {
    pub tag: String,
    /// Those of most rows.
    pub classes: Vec<u32>,
    /// The features of most rows.
    pub core: Sketch,
    /// The features of any row.
    seen: Sketch,
    /// The medians of the child elements and of the pieces of text.
    pub children: usize,
    pub pieces: usize,
    pub is_grid_row: bool,
}

impl Profile {
    pub fn of(facts: &Facts, nodes: &[Node]) -> Self {
        let sample: Vec<Node> = spread(nodes, 30).copied().collect();
        let sketches: Vec<_> = sample.iter().map(|&node| facts.sketch(node)).collect();
        let mut seen = Sketch::default();
        sketches.iter().for_each(|sketch| seen.absorb(sketch));
        let mut stems: Vec<_> = sample.iter().flat_map(|&node| class_stems(node)).collect();
        stems.order_by(Ord::cmp);
        let usual = stems.chunk_by(u32::eq).filter(|same| 2 * same.len() > sample.len());
        Self {
            tag: median(sample.iter().map(|node| node.tag())).to_owned(),
            classes: usual.map(|same| same[0]).collect(),
            core: Sketch::common(&sketches),
            seen,
            children: median(sample.iter().map(|node| node.child_elements().count())),
            pieces: median(sample.iter().map(|&node| facts.mass(node).pieces)),
            is_grid_row: sample.iter().all(|&node| {
                role(node) == "row"
                    && grid::grid_of(node).is_some_and(|grid| {
                        node.tag() != "tr" || (grid.tag() != "table" && node.attribute("aria-rowindex").is_some())
                    })
            }),
        }
    }

    /// Whether the rows have all of these features.
    pub fn knows(&self, sketch: &Sketch) -> bool {
        sketch.share_in(&self.seen) > 0.99
    }

    pub fn is_distinctive(&self) -> bool {
        self.core.size() + 2 * self.classes.len().min(1) >= TELLING
    }

    /// How well a sibling of the rows passes for one, up to 1; 0 where it does not.
    pub fn fit(&self, facts: &Facts, node: Node) -> f32 {
        let sketch = facts.sketch(node);
        let (covered, known) = (self.core.share_in(sketch), sketch.share_in(&self.seen));
        let inside = (covered + known) / 2.0;
        if node.tag() != self.tag {
            let same_class = lasting_classes(node).any(|class| self.classes.contains(&stem(class)));
            // A row that is sold out or withdrawn has lost its link and its price, and has little else that is new.
            let is_reduced = covered >= 0.35 && known >= 0.7 && facts.mass(node).pieces > 2;
            let telling = self.core.size() >= TELLING && ((covered >= 0.6 && known >= 0.6) || is_reduced);
            let passes = (telling || (same_class && inside >= 0.6)) && !self.is_wrapped_by(facts, node);
            return if passes && !matches!(node.tag(), "thead" | "tfoot") { 0.8 * inside } else { 0.0 };
        }
        let own = class_stems(node);
        let classes = if self.classes.is_empty() {
            if own.is_empty() { 1.0 } else { 0.5 }
        } else {
            ratio(shared(&self.classes, &own), self.classes.len())
        };
        let pieces = facts.mass(node).pieces;
        let passes = match node.tag() {
            "tr" => {
                let cells = node.child_elements().count();
                cells == self.children || (cells > 1 && self.children > 1 && known >= 0.5) || inside >= 0.8
            }
            "li" | "article" | "dt" | "details" if classes >= 0.5 => pieces > 1 || self.pieces <= 2 || known >= 0.6,
            "li" | "article" if covered >= 0.4 && known >= 0.4 && pieces > 1 => true,
            // A page of stories gives some a picture and a summary, and others a headline alone.
            "article" if covered >= 0.4 && (2..=4 * self.pieces).contains(&pieces) => facts.mass(node).links > 0,
            _ if is_heading(node) => classes >= 0.5,
            _ if classes >= 0.5 && !self.classes.is_empty() => inside >= 0.3 || covered >= 0.5,
            _ if self.core.size() < TELLING => (classes >= 0.5 && inside >= 0.7) || (inside > 0.9 && pieces > 1),
            _ => (covered >= 0.6 && known >= 0.3) || (known >= 0.7 && covered >= 0.35 && pieces > 1),
        };
        let same_width = node.tag() != "tr" || node.child_elements().count() == self.children;
        let fit = 0.7 * inside + 0.2 * classes + if same_width { 0.1 } else { 0.0 };
        if passes && !self.is_wrapped_by(facts, node) { fit.max(0.01) } else { 0.0 }
    }

    /// Whether the element is no row but holds rows, which gives it all their features.
    fn is_wrapped_by(&self, facts: &Facts, node: Node) -> bool {
        let is_row =
            |node: Node| node.tag() == self.tag && shared(&self.classes, &class_stems(node)) == self.classes.len();
        let holds_row =
            || facts.filled_children(node).any(|child| is_row(child) && self.core.share_in(facts.sketch(child)) >= 0.8);
        self.is_distinctive() && !is_row(node) && holds_row()
    }
}

pub fn median<T: Ord + Default>(values: impl Iterator<Item = T>) -> T {
    let mut values: Vec<_> = values.collect();
    values.order_by(Ord::cmp);
    let middle = values.len() / 2;
    values.into_iter().nth(middle).unwrap_or_default()
}
