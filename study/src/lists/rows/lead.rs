//! What stands before a list or a row, and belongs to it.

use super::profile::{CLOSE, Profile};
use super::{Record, is_filler, place};
use crate::Node;
use crate::dom::facts::{Facts, is_heading};
use crate::dom::sketch::{class_stems, shared};
use crate::page::Flags;

/// A featured row that stands on its own, just before the container of the others.
pub fn row<'p>(facts: &Facts<'p>, rows: &Profile, home: Node<'p>, first: Node<'p>) -> Option<Node<'p>> {
    let before = facts.filled_children(home.parent()?).take_while(|&sibling| sibling < home).last()?;
    let mass = facts.mass(before);
    if before.end() > first.index() || !rows.is_distinctive() {
        return None;
    }
    let is_as_full = mass.links > 0 && mass.pieces.abs_diff(rows.pieces) <= 1;
    // The opening post of a thread may be far longer than its replies.
    let is_namesake = |node: Node| {
        !rows.classes.is_empty()
            && shared(&rows.classes, &class_stems(node)) == rows.classes.len()
            && rows.core.share_in(facts.sketch(node)) >= 0.9
    };
    let unwrapped = |node: Node<'p>| {
        let only_child = |&outer: &Node<'p>| {
            facts.filled_children(outer).next().filter(|&child| facts.mass(child).text == facts.mass(outer).text)
        };
        std::iter::successors(Some(node), only_child).take(3)
    };
    let is_story = |node: Node| {
        let is_title = |inner: Node| is_heading(inner) && inner.tag() != "h1" && facts.mass(inner).linked > 0;
        node.tag() == "article" && node.subtree().any(is_title)
    };
    let is_alike = |&lead: &Node<'p>| {
        (lead.tag() == rows.tag && rows.fit(facts, lead) >= CLOSE && (is_as_full || is_namesake(lead)))
            || (is_as_full && is_story(lead) && unwrapped(first).any(is_story) && !place::is_set_apart(facts, before))
    };
    unwrapped(before).find(is_alike).filter(|&lead| !is_filler(facts, lead, rows))
}

/// In `12 May <a>Title</a><br>`, the date is of the row on its line, not of the row before it.
pub fn take_opening_text<'p>(facts: &Facts<'p>, parent: Node<'p>, records: &mut [Record<'p>]) {
    let (mut line, mut at, mut is_fresh) = (Vec::new(), 0, parent.child_elements().any(|child| child.tag() == "br"));
    for child in parent.children() {
        if records.get(at).is_some_and(|record| record.head == child) {
            if is_fresh && !child.has(Flags::BLOCK) {
                if let Some(before) = at.checked_sub(1) {
                    records[before].rest.retain(|part| line.binary_search(part).is_err());
                }
                records[at].rest.splice(..0, line.drain(..));
            }
            (at, is_fresh) = (at + 1, false);
        } else if child.tag() == "br" || child.has(Flags::BLOCK) {
            line.clear();
            is_fresh = true;
        } else if !child.is_element() && !facts.mass(child).is_empty() {
            line.push(child);
        }
    }
}
