//! Whether a person would see an element, beyond what its styles say.

use super::facts::lineage;
use crate::page::{Flags, Node, Rect};

/// Drawn, with some size where there is layout.
pub fn is_shown(element: Node) -> bool {
    element.is_visible() && (!element.frame().rendered || element.subtree().take(30).any(|node| node.rect().area() > 0))
}

/// Drawn in a way that a person would not notice: see-through, collapsed or off the page.
pub fn is_faint(element: Node) -> bool {
    let in_flow = element.ancestors().take_while(|outer| !outer.has(Flags::FIXED)).take(4);
    let Rect { x, y, width, height } = element.rect();
    element.ancestors().any(|outer| {
        outer.has(Flags::TRANSPARENT)
            || outer.attribute("aria-hidden") == Some("true")
            || outer.attribute("inert").is_some()
    }) || (element.frame().rendered && (x + width < 0 || y + height < 0 || in_flow.into_iter().any(is_flat)))
}

/// Drawn, with some size, where there are boxes to tell.
pub fn is_drawn(node: Node) -> bool {
    let holder = if node.is_element() { node } else { node.parent().unwrap_or(node) };
    let has_room = !node.frame().rendered || (holder.rect().width > 1 && holder.rect().height > 1);
    let is_clipped = |outer: Node| outer.has(Flags::TRANSPARENT) || (node.frame().rendered && is_flat(outer));
    node.is_visible() && has_room && !lineage(holder).take(4).any(is_clipped) && !is_tucked_away(holder)
}

/// Inside a faded or collapsed box. A fixed box escapes those around it.
fn is_tucked_away(node: Node) -> bool {
    let is_collapsed = |outer: Node| {
        outer.frame().rendered && outer.has(Flags::BLOCK) && outer.rect().width.min(outer.rect().height) <= 1
    };
    // A page that places all its content absolutely has collapsed boxes around everything.
    let wrappers = lineage(node).take_while(|outer| outer.end() - outer.index() < 30 && outer.tag() != "body");
    wrappers.clone().any(|outer| outer.has(Flags::TRANSPARENT))
        || wrappers.take_while(|outer| !outer.has(Flags::FIXED)).any(is_collapsed)
}

fn is_flat(block: Node) -> bool {
    block.has(Flags::BLOCK) && block.rect().height == 0 && block.rect().width > 0
}
