//! Evidence that scrolling brings more rows.

use super::{progress, stated};
use crate::Node;
use crate::dom::facts::{Facts, lineage, role};
use crate::lists::rows::Rows;
use crate::text::words::Vocabulary;

static ENDLESS_NAMES: Vocabulary = Vocabulary::new("infinite|endless|virtual|virtualized|sentinel|recycler");

pub fn goes_on(facts: &Facts, rows: &Rows) -> bool {
    let after = || (rows.end()..facts.page.nodes().len()).take(6).map(|index| facts.page.node(index));
    let is_named = |node: Node| role(node) == "feed" || (node.tag() != "body" && ENDLESS_NAMES.names(node));
    lineage(rows.container).take(4).chain(after()).any(is_named)
        || stated::declared(facts, rows).is_some_and(|total| total > rows.records.len() as u64)
        || has_room_for_more(rows)
        || progress::is_busy(facts, Some(rows))
}

/// A virtual list keeps the room of the rows that it does not draw.
fn has_room_for_more(rows: &Rows) -> bool {
    let boxes = || rows.records.iter().map(|record| record.head.rect());
    let drawn = boxes().map(|rect| rect.bottom()).max().unwrap_or(0) - boxes().map(|rect| rect.y).min().unwrap_or(0);
    let Some(first) = rows.records.first() else { return false };
    let only_rows = |node: &Node| rows.container.contains(*node) || node.child_elements().nth(3).is_none();
    let room = first.head.ancestors().take(2).take_while(only_rows).map(|node| node.rect().height).max().unwrap_or(0);
    drawn > 0 && room > 2 * drawn + first.head.frame().viewport.height
}

/// How far the box that holds nothing but the rows reaches below the last of them.
pub fn room_below(facts: &Facts, rows: &Rows) -> i32 {
    let Some(last) = rows.records.last() else { return 0 };
    let text = facts.between(rows.start(), rows.end()).text;
    let holders =
        last.head.ancestors().take(3).take_while(|&outer| {
            facts.between(rows.end(), outer.end()).is_empty() && facts.mass(outer).text >= text / 2
        });
    let lowest = rows.records.iter().flat_map(|record| record.boxes()).map(|rect| rect.bottom()).max();
    holders
        .map(|outer| outer.rect().bottom())
        .max()
        .zip(lowest)
        .map_or(0, |(bottom, lowest)| bottom.saturating_sub(lowest))
}
