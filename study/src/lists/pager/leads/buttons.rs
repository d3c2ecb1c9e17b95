//! Leads that must be pressed. Each is placed and shaped like a pager or a "more", and names no other action.

use listwright_protocol::lists::{Lead, LeadBasis, LeadWay};

use super::arrows::{self, Icon};
use super::{caption, lead};
use crate::Node;
use crate::dom::facts::{Facts, common_ancestor, lineage};
use crate::dom::links;
use crate::lists::controls::meaning::{self, Meaning};
use crate::lists::controls::{is_disabled, is_in_pager};
use crate::lists::figures;
use crate::lists::pager::features::lookalikes;
use crate::lists::rows::Rows;
use crate::page::Flags;
use crate::text::actions::names_an_action;
use crate::text::words::{Vocabulary, name_words, plain};
use crate::values::looks_like_money;

static MORE_NAMES: Vocabulary = Vocabulary::new("more|load|loadmore|next|showmore");
/// In characters of text between a control and the last row.
const BELOW: usize = 60;

pub fn is_plain_button(node: Node) -> bool {
    let opens_something = ["aria-haspopup", "aria-pressed"].iter().any(|name| node.attribute(name).is_some());
    let names = || node.subtree().take(4).flat_map(name_words).collect::<Vec<_>>().join(" ");
    let words = plain(&caption(node));
    node.attribute("href").is_none_or(|href| href.len() < 2 || href.starts_with("javascript:"))
        && !opens_something
        && !names_an_action(&words)
        && (!words.is_empty() || arrows::of(node) != Icon::Unseen || !names_an_action(&names()))
}

/// A button that sends a form with fields in it.
pub fn submits(facts: &Facts, node: Node) -> bool {
    let is_submit = matches!(node.tag(), "button" | "input") && node.attribute("type") != Some("button");
    is_submit
        && lineage(node)
            .any(|outer| outer.tag() == "form" && facts.mass(outer).inputs > usize::from(node.tag() == "input"))
}

/// Controls between two rows that load those left out there.
pub fn folds<'p>(facts: &Facts<'p>, rows: &Rows<'p>, near: &[Node<'p>]) -> Vec<Lead> {
    let between = near.iter().copied().filter(|node| (rows.start()..rows.end()).contains(&node.index()));
    let fold = |node: Node<'p>| {
        let line = lineage(node).take(3).take_while(|&outer| facts.mass(outer).text < 80).last()?.text();
        let basis = match meaning::of(facts, node) {
            Some((Meaning::More | Meaning::Older, _)) if node.attribute("aria-haspopup").is_none() => LeadBasis::Words,
            // A group's heading has a count too, but it is no button with an ellipsis.
            _ if node.tag() == "button"
                && node.attribute("aria-expanded").is_none()
                && is_plain_button(node)
                && line.contains(char::is_numeric)
                && (line.contains('…')
                    || line.contains("...")
                    || MORE_NAMES.names(node)
                    || line.len() > node.text().len()) =>
            {
                LeadBasis::Shape
            }
            _ if is_plain_button(node) && tells_of_rows_left_out(facts, rows, near, node) => LeadBasis::Shape,
            _ => return None,
        };
        let stays = links::target(node).is_none() && !is_disabled(facts, node) && !submits(facts, node);
        (stays && !node.text().trim_matches(['.', '…']).is_empty()).then(|| lead(node, None, LeadWay::Fold, basis))
    };
    between.filter_map(fold).collect()
}

/// Whether the only control among the rows has an ellipsis, or a count inside a sentence. A group's heading ends with its count.
fn tells_of_rows_left_out(facts: &Facts, rows: &Rows, near: &[Node], node: Node) -> bool {
    let is_like = |other: Node| other.tag() == node.tag() && other.attribute("class") == node.attribute("class");
    let is_over_rows = |other: Node| other.index() < rows.end() && rows.distance(facts, other) == 0;
    let text = node.text();
    let count =
        figures::number_after(&text, |before, after| !before.is_empty() && after.starts_with(char::is_alphabetic));
    (count.is_some_and(|count| count > 1) || text.contains('…') || text.contains("..."))
        && !text.contains(['(', '（'])
        && !looks_like_money(&text)
        && node.attribute("aria-expanded").is_none()
        && !near.iter().any(|&other| other != node && is_like(other) && is_over_rows(other))
}

pub fn onward<'p>(facts: &Facts<'p>, rows: &Rows<'p>, near: &[Node<'p>]) -> Vec<Lead> {
    let outside: Vec<_> =
        near.iter().copied().filter(|node| !(rows.start()..rows.end()).contains(&node.index())).collect();
    let are_neighbours = |one: &Node, other: &Node| {
        let holder = common_ancestor(*one, *other);
        let is_apart = holder.contains(rows.container) && one.parent() != other.parent();
        !is_apart
            && other.depth() <= holder.depth() + 3
            && facts.between(one.end(), other.index()).text <= 24
            && (one.index() < rows.start()) == (other.index() < rows.start())
    };
    outside.chunk_by(are_neighbours).flat_map(|group| of_group(facts, rows, group)).collect()
}

fn of_group<'p>(facts: &Facts<'p>, rows: &Rows<'p>, group: &[Node<'p>]) -> Vec<Lead> {
    let first = group[0];
    let is_below = first.index() >= rows.end() && rows.distance(facts, first) <= BELOW;
    let block = lineage(first)
        .take(4)
        .take_while(|&outer| facts.mass(outer).text < 120 && !outer.contains(rows.container))
        .last();
    let is_by_position = block.is_some_and(|block| figures::position(&block.text()).is_some());
    let is_pager = is_by_position || (is_in_pager(first) && rows.distance(facts, first) <= super::FARTHEST);
    let is_wordless = |node: &Node| !node.text().contains(char::is_alphanumeric);
    let icons: Vec<_> = group.iter().copied().filter(is_wordless).filter(|&node| is_plain_button(node)).collect();
    let drawn: Vec<_> =
        icons.iter().copied().filter(|&node| matches!(arrows::of(node), Icon::Left | Icon::Right)).collect();
    let forth = if lineage(first).any(|outer| outer.has(Flags::RTL)) { Icon::Left } else { Icon::Right };
    // One drawing may serve both ways, turned by a style.
    let are_unseen =
        |back: Node, on: Node| arrows::drawing(back) == arrows::drawing(on) && (is_pager || caption(on).is_empty());
    let (back, on, basis) = match (&drawn[..], &icons[..], group) {
        _ if !is_below && !is_pager && (drawn.len() < 2 || rows.distance(facts, first) > BELOW) => return Vec::new(),
        (&[back, on] | &[_, back, on, _], ..) => (Some(back), on, LeadBasis::Shape),
        (&[on], ..) if arrows::of(on) == forth => (None, on, LeadBasis::Shape),
        (&[], &[back, on] | &[_, back, on, _], _) if are_unseen(back, on) => (Some(back), on, LeadBasis::Shape),
        (&[], &[], &[back, on]) if is_plain_button(on) => {
            (None, on, if is_pager || is_disabled(facts, back) { LeadBasis::Shape } else { LeadBasis::Company })
        }
        (&[], &[], &[on]) if is_below && is_plain_button(on) && !is_wordless(&on) => {
            (None, on, if MORE_NAMES.names(on) { LeadBasis::Shape } else { LeadBasis::Place })
        }
        _ => return Vec::new(),
    };
    let is_backward =
        matches!(meaning::of(facts, on), Some((Meaning::Previous | Meaning::First | Meaning::Page(_), _)))
            && drawn.is_empty();
    let is_other = back.is_some_and(|back| lookalikes::turn_dates(back, on) && !is_by_position)
        || lookalikes::turns_pictures(facts, rows, &[], on);
    if is_backward || is_other || (submits(facts, on) && basis != LeadBasis::Shape) {
        return Vec::new();
    }
    let basis = if submits(facts, on) { LeadBasis::Unsafe } else { basis };
    let both = [Some((on, LeadWay::Onward)), back.map(|back| (back, LeadWay::Back))];
    both.into_iter()
        .flatten()
        .filter(|&(node, _)| !is_disabled(facts, node))
        .map(|(node, way)| lead(node, None, way, basis))
        .collect()
}

/// On a page with no rows, the second of each pair of buttons. It serves if it has turned earlier pages.
pub fn seconds<'p>(facts: &Facts<'p>, near: &[Node<'p>]) -> Vec<Lead> {
    let second = |group: &[Node<'p>]| match *group {
        [_, on] if is_plain_button(on) && !is_disabled(facts, on) && !submits(facts, on) => {
            Some(lead(on, None, LeadWay::Onward, LeadBasis::Company))
        }
        _ => None,
    };
    near.chunk_by(|one, other| one.parent() == other.parent()).filter_map(second).collect()
}
