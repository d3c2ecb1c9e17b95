//! The controls, page numbers and position line around a list, and how they stand to each other.

use super::numbers::{self, Numbers};
use crate::Node;
use crate::dom::facts::{Facts, common_ancestor};
use crate::lists::controls::meaning::{self, Basis, Meaning};
use crate::lists::controls::{self, Control, is_pressable};
use crate::lists::figures::{self, Position};
use crate::lists::rows::{Rows, grid};

pub struct Nearby<'a, 'p> {
    pub facts: &'a Facts<'p>,
    pub rows: Option<&'a Rows<'p>>,
    /// The caller named the pager, so whatever is in it counts.
    pub is_named: bool,
    /// In document order.
    pub controls: Vec<Control<'p>>,
    pub groups: Vec<Numbers<'p>>,
    /// The nearest line such as "Page 2 of 9".
    pub position: Option<(Node<'p>, Position)>,
}

impl<'a, 'p> Nearby<'a, 'p> {
    pub fn among(facts: &'a Facts<'p>, rows: Option<&'a Rows<'p>>, mut nodes: Vec<Node<'p>>, is_named: bool) -> Self {
        nodes.retain(|node| node.is_visible());
        let mut controls = controls::among(facts, &mut nodes.iter().copied());
        let shown = rows.map_or(0, |rows| rows.records.len());
        controls.retain_mut(|control| {
            let Meaning::Skips(step) = control.meaning else { return true };
            control.meaning = Meaning::Next;
            step as usize == shown
        });
        let groups = numbers::groups(facts, &controls);
        let mut own = Self { facts, rows, is_named, controls, groups, position: None };
        let lines =
            figures::lines(facts, &mut nodes.into_iter().filter(|&node| rows.is_some() && own.distance(node) < 200));
        let positions = lines.into_iter().rev().filter_map(|(line, _)| Some((line, figures::position(&line.text())?)));
        own.position = positions.min_by_key(|&(line, position)| (position.pages.is_none(), own.distance(line)));
        own
    }

    /// The amount of text between a node and the rows.
    pub fn distance(&self, node: Node) -> usize {
        self.rows.filter(|_| !self.is_named).map_or(0, |rows| rows.distance(self.facts, node))
    }

    /// The amount of text between two nodes.
    pub fn gap(&self, one: Node, other: Node) -> usize {
        self.facts.between(one.end(), other.index()).text + self.facts.between(other.end(), one.index()).text
    }

    pub fn is_above(&self, node: Node) -> bool {
        self.rows.is_some_and(|rows| node.index() < rows.start())
    }

    pub fn is_beside(&self, numbers: &Numbers<'p>, node: Node<'p>) -> bool {
        self.gap(node, numbers.root) <= 30 && numbers.root.depth() <= common_ancestor(numbers.root, node).depth() + 3
    }

    pub fn is_by_position(&self, node: Node<'p>) -> bool {
        self.position.is_some_and(|(line, _)| {
            self.gap(line, node) <= 20 && node.depth() <= common_ancestor(line, node).depth() + 4
        })
    }

    /// The few controls on either side of a node, with the node's own.
    pub fn around(&self, node: Node<'p>) -> &[Control<'p>] {
        let at = self.controls.partition_point(|other| other.node < node);
        &self.controls[at.saturating_sub(3)..self.controls.len().min(at + 4)]
    }

    /// Whether a control that leads the other way stands by this one.
    pub fn has_partner(&self, control: &Control<'p>) -> bool {
        let is_opposite = |other: &Control| match control.meaning {
            Meaning::Previous => matches!(other.meaning, Meaning::Next | Meaning::Older | Meaning::Onward),
            _ => other.meaning == Meaning::Previous,
        };
        self.stands_by(control, is_opposite)
    }

    pub fn stands_by(&self, control: &Control<'p>, is_wanted: impl Fn(&Control) -> bool) -> bool {
        self.around(control.node).iter().any(|other| is_wanted(other) && self.gap(control.node, other.node) < 40)
    }

    /// Two or four nameless icons by "1–20 of 90" are back and forth, if back is disabled on just the first page.
    pub fn nameless_arrows(&self) -> Option<(&Control<'p>, &Control<'p>)> {
        let (_, position) = self.position?;
        let icons: Vec<_> = self
            .controls
            .iter()
            .filter(|control| control.meaning == Meaning::Blank && self.is_by_position(control.node))
            .collect();
        let ([back, forth] | [_, back, forth, _]) = icons[..] else { return None };
        (back.is_usable != position.is_first).then_some((back, forth))
    }

    /// The page that is shown, by some page numbers or else by the position line.
    pub fn current(&self, numbers: Option<&Numbers>) -> Option<u32> {
        numbers.and_then(|numbers| numbers.current).or_else(|| Some(self.position?.1.pages?.0))
    }

    pub fn following<'n>(&self, numbers: Option<&'n Numbers<'p>>) -> Option<&'n Control<'p>> {
        numbers?.page(self.current(numbers)?.checked_add(1)?)
    }

    pub fn preceding<'n>(&self, numbers: Option<&'n Numbers<'p>>) -> Option<&'n Control<'p>> {
        numbers?.page(self.current(numbers)?.checked_sub(1)?)
    }

    /// The caller's selector may name the very control, whatever it says.
    pub fn named_control(&self, named: &[Node<'p>]) -> Option<Control<'p>> {
        let pressables: Vec<_> = named
            .iter()
            .filter(|node| node.is_visible())
            .flat_map(|&node| if is_pressable(node) { vec![node] } else { grid::outermost(node, &is_pressable) })
            .collect();
        let is_same = |node: &Node| {
            node.text() == pressables[0].text() && node.attribute("class") == pressables[0].attribute("class")
        };
        let node = match named {
            [only] if pressables.is_empty() && self.controls.is_empty() && only.is_visible() => *only,
            _ => *pressables.last().filter(|_| pressables.len() <= 2 && pressables.iter().all(is_same))?,
        };
        let meaning = meaning::of(self.facts, node).map_or(Meaning::Next, |(meaning, _)| meaning);
        let is_backward =
            matches!(meaning, Meaning::Previous | Meaning::First | Meaning::Page(_)) && !named.contains(&node);
        let mut control = Control::new(self.facts, node, meaning, Basis::Words);
        control.is_usable |= pressables.is_empty() && !controls::is_disabled(self.facts, node);
        (!is_backward).then_some(control)
    }
}
