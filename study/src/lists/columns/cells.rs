//! The value of a table's cell as a whole.

use super::reading;
use crate::Node;
use crate::dom::facts::{Facts, role};
use crate::dom::shown::{is_control, unwritten_value};
use crate::lists::rows::grid;
use crate::page::{Flags, collapse};

/// A cell as shown, without the captions of its buttons unless it has nothing else.
pub fn text<'p>(facts: &Facts<'p>, cell: Node<'p>) -> String {
    let mass = facts.mass(cell);
    if mass.text == 0 {
        let named = |node: Node| {
            let is_picture = node.tag() == "img" || role(node) == "img";
            let name = node.attribute("alt").or(node.attribute("aria-label")).or(node.attribute("title"));
            let is_fixed_tick = node.attribute("type") == Some("checkbox") && node.has(Flags::DISABLED);
            let tick = is_fixed_tick.then(|| node.has(Flags::CHECKED).to_string());
            tick.or_else(|| name.filter(|_| is_picture && mass.links == 0).map(collapse))
                .or_else(|| unwritten_value(node))
        };
        let mut shown = cell.subtree().filter(|node| node.is_element() && node.is_visible());
        return shown.find_map(named).unwrap_or_default();
    }
    let mut buttons = Vec::new();
    if mass.pieces > 1 && mass.linked < mass.text {
        buttons = grid::outermost(cell, &|node| node.tag() == "button" && is_control(facts, node, cell));
        buttons.truncate(8);
        let is_at_an_end = |button: &Node| {
            facts.between(cell.index(), button.index()).text == 0 || facts.between(button.end(), cell.end()).text <= 40
        };
        buttons.retain(is_at_an_end);
    }
    reading::whole_text(facts, cell, buttons)
}
