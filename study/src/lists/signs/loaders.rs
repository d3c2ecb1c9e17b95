//! Tells a spinner or skeleton that waits for rows from one that is idle, or waits for something else.

use crate::Node;
use crate::dom::facts::{Facts, lineage, role};
use crate::lists::controls::is_more_label;
use crate::lists::rows::Rows;
use crate::page::Flags;
use crate::text::notices::says_loading;
use crate::text::words::{Vocabulary, name_words, plain};

static SPINNER_NAMES: Vocabulary = Vocabulary::new("spinner|loader|loading|skeleton|shimmer|throbber");
/// A list of videos or adverts has skeletons that are called after them.
static SKELETONS: Vocabulary = Vocabulary::new("skeleton|card|item|list|grid|results");
static IDLE_NAMES: Vocabulary = Vocabulary::new("not|done|loaded|finished|complete|completed|idle|inactive");
static OTHER_NAMES: Vocabulary = Vocabulary::new("ad|ads|advert|map|video|player|captcha|newsletter");

fn is_endless_bar(node: Node) -> bool {
    role(node) == "progressbar" && node.attribute("aria-valuenow").is_none()
}

pub fn is_spinner(facts: &Facts, node: Node) -> bool {
    let (mass, rect) = (facts.mass(node), node.rect());
    // A small spinner may have a word in it for screen readers.
    let is_mute = mass.text == 0 || (mass.text < 16 && rect.width <= 80);
    // A small pulsing dot means "live".
    let is_named = || name_words(node).any(|word| SPINNER_NAMES.has(&word) || (word == "pulse" && rect.width > 16));
    // The place kept for a spinner stays when the spinner is hidden.
    let is_vacant = || {
        node.tag() != "svg" && node.child_elements().next().is_some() && !node.child_elements().any(Node::is_visible)
    };
    let is_drawn = || {
        is_mute
            && mass.images + mass.inputs == 0
            && rect.height > 0
            && is_named()
            && (mass.text == 0 || says_loading(&plain(&node.text())))
            && !is_vacant()
            && !IDLE_NAMES.names(node)
    };
    node.is_element() && (is_endless_bar(node) || is_drawn())
}

/// In a row: not a spinner behind a picture, nor a bar that shows a share.
pub fn stands_for_value(facts: &Facts, node: Node) -> bool {
    let rect = node.rect();
    let is_by_picture =
        || node.parent().map(|parent| facts.mass(parent)).is_some_and(|mass| mass.images > 0 && mass.text == 0);
    rect.height < 60
        && is_spinner(facts, node)
        && !is_by_picture()
        && !(is_endless_bar(node) && rect.width > 2 * rect.height)
}

/// Parked off the page, or part of an advert, a map or an idle button.
pub fn is_of_something_else(facts: &Facts, node: Node, rows: Option<&Rows>) -> bool {
    let rect = lineage(node).find(|outer| outer.is_element()).unwrap_or(node).rect();
    let is_parked = rect.width > 0
        && (rect.right() <= 0 || rect.bottom() <= 0)
        && !node.ancestors().any(|outer| outer.has(Flags::SCROLLS));
    let is_other = |outer: Node| {
        let is_idle_button = || {
            let caption = outer.text();
            !outer.has(Flags::DISABLED)
                && outer.attribute("aria-busy") != Some("true")
                && !caption.is_empty()
                && !says_loading(&plain(&caption))
                && !is_more_label(&caption)
        };
        (outer.tag() == "button" && is_idle_button())
            || (facts.mass(outer).text < 30 && OTHER_NAMES.names(outer) && !SKELETONS.names(outer))
    };
    let mut own = lineage(node).take(3).take_while(|outer| rows.is_none_or(|rows| !outer.contains(rows.container)));
    is_parked || own.any(is_other)
}
