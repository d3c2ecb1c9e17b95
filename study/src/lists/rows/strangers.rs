//! Blocks that a page builds from the markup of its rows, and that are no part of the list.

use std::cell::OnceCell;

use super::Record;
use crate::Node;
use crate::dom::facts::{Facts, common_ancestor, lineage};
use crate::dom::sketch::stem;
use crate::lists::controls;

/// With fewer rows, what they have in common may be chance.
const FEWEST: usize = 3;
/// The most text between the rows and their pager.
const GAP: usize = 40;

/// The container with the most rows, by which the others are judged.
pub struct Main<'a, 'p> {
    facts: &'a Facts<'p>,
    home: Node<'p>,
    rows: &'a [Record<'p>],
    pager: OnceCell<Option<Node<'p>>>,
}

impl<'a, 'p> Main<'a, 'p> {
    pub fn of(facts: &'a Facts<'p>, home: Node<'p>, rows: &'a [Record<'p>]) -> Self {
        Self { facts, home, rows, pager: OnceCell::new() }
    }

    pub fn excludes(&self, parent: Node<'p>, found: &[Record<'p>]) -> bool {
        (self.rows.len() >= FEWEST && self.is_band(found)) || self.are_teasers(parent, found)
    }

    /// A page builder sets a heading or a paragraph in the same kind of column as a card, but as wide as the line.
    fn is_band(&self, found: &[Record<'p>]) -> bool {
        let [only] = found else { return false };
        let is_pictured = |row: &Record| row.mass(self.facts).images > 0;
        let has = |row: &Record, class: &str| row.head.classes().any(|own| own == class);
        // A column's width is a number in one of its classes.
        let is_other_width = |class: &str| {
            !has(only, class)
                && only.head.classes().any(|own| stem(own) == stem(class))
                && self.rows.iter().all(|row| has(row, class))
        };
        !is_pictured(only) && self.rows.iter().all(is_pictured) && self.rows[0].head.classes().any(is_other_width)
    }

    /// Thinner rows under a heading of their own, beside rows that have a pager to themselves.
    fn are_teasers(&self, parent: Node<'p>, found: &[Record<'p>]) -> bool {
        let (facts, around) = (self.facts, common_ancestor(self.home, parent));
        let section = |inner: Node<'p>| lineage(inner).take_while(|&outer| outer != around).last();
        let is_titled = |section: Node| facts.between(section.index(), found[0].head.index()).headings > 0;
        let pieces = |row: &Record| row.mass(facts).pieces;
        let are_thinner = || {
            let fullest = found.iter().map(pieces).max().unwrap_or(0);
            5 * self.rows.iter().filter(|row| pieces(row) > fullest).count() >= 4 * self.rows.len()
        };
        let holds_pager = |section: Node| self.pager().is_some_and(|pager| section.contains(pager));
        section(parent).is_some_and(is_titled) && are_thinner() && section(self.home).is_some_and(holds_pager)
    }

    fn pager(&self) -> Option<Node<'p>> {
        *self.pager.get_or_init(|| {
            let (facts, end) = (self.facts, self.rows.last()?.parts().last()?.end());
            let near = (end..facts.page.nodes().len()).take(200).take_while(|&at| facts.between(end, at).text <= GAP);
            let mut shown = near.map(|at| facts.page.node(at)).filter(|node| node.is_visible());
            controls::among(facts, &mut shown).first().map(|control| control.node)
        })
    }
}
