//! What shows a value without text, and what shows text that is no value.

use crate::Node;
use crate::dom::facts::{Facts, lineage, role};
use crate::page::{Flags, collapse};
use crate::text::words::{Vocabulary, plain};

static BUTTON_NAMES: Vocabulary = Vocabulary::new("btn|button");

/// The name of a glyph in an icon font, such as `shopping_cart`.
pub fn is_icon_name(node: Node) -> bool {
    let is_glyph = || node.text().bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    node.child_elements().next().is_none()
        && node.classes().any(|class| class.contains("icons") || class.contains("symbols"))
        && is_glyph()
}

/// What an element with no text shows: a field's value, a date, a rating drawn in stars.
pub fn unwritten_value(node: Node) -> Option<String> {
    let value = match (node.tag(), node.attribute("type").unwrap_or("text")) {
        _ if !node.is_visible() => None,
        ("input", "checkbox" | "radio" | "submit" | "button" | "image" | "reset" | "hidden")
        | ("a" | "button" | "img", _) => None,
        ("input" | "textarea", _) => node.attribute("value"),
        ("select", _) => {
            let chosen = node.subtree().find(|option| option.has(Flags::CHECKED))?;
            chosen.subtree().find_map(Node::content)
        }
        ("time", _) => node.attribute("datetime"),
        _ => {
            let name = node.attribute("aria-label").or_else(|| node.attribute("title"));
            name.filter(|name| {
                name.len() <= 40 && name.contains(|c: char| c.is_ascii_digit()) && role(node) != "button"
            })
        }
    };
    value.map(collapse).filter(|value| !value.is_empty())
}

fn is_button(node: Node) -> bool {
    let is_scripted = || node.attribute("href").is_some_and(|href| href == "#" || href.starts_with("javascript:"));
    node.tag() == "button"
        || role(node) == "button"
        || (node.tag() == "a" && (is_scripted() || BUTTON_NAMES.names(node)))
}

static ACTIONS: Vocabulary = Vocabulary::new(
    "add to cart|add to basket|add to bag|add to wishlist|add to compare|buy|buy now|read more|learn more|view|view details|details|\
     more|more info|see more|show more|edit|delete|remove|reply|share|compare|quick view|continue reading|report|select|download|quote|top|back to top",
);

/// Whether the text is the caption of something to press. A button that holds a whole row is not that.
pub fn is_control(facts: &Facts, node: Node, root: Node) -> bool {
    let mut around = lineage(node)
        .take_while(|&outer| outer != root)
        .take(5)
        .take_while(|&outer| facts.mass(outer).pieces <= 2 && facts.mass(outer).text <= 40);
    around.any(|outer| {
        (is_button(outer) && outer.attribute("aria-expanded").is_none_or(|_| ACTIONS.has(&plain(&outer.text()))))
            || (matches!(outer.tag(), "a" | "label") && ACTIONS.has(&plain(&outer.text())))
    })
}

static ERRAND_ENDS: Vocabulary =
    Vocabulary::new("cart|basket|bag|wishlist|wish list|favorites|favourites|compare|comparison");

/// A control such as "Add Oak tray to basket", whose caption differs in each row and is no more a value for that.
pub fn is_errand(facts: &Facts, node: Node) -> bool {
    let mass = facts.mass(node);
    if !matches!(node.tag(), "button" | "label" | "a")
        || mass.text < 10
        || mass.text > 200
        || mass.headings > 0
        || node.attribute("aria-expanded").is_some()
    {
        return false;
    }
    let first =
        node.subtree().filter_map(Node::content).map(str::trim_start).find(|text| !text.is_empty()).unwrap_or_default();
    let starts = |verb: &str| first.get(..verb.len()).is_some_and(|start| start.eq_ignore_ascii_case(verb));
    let is_adding = || plain(&node.text()).rsplit_once(" to ").is_some_and(|(_, place)| ERRAND_ENDS.occurs_in(place));
    (starts("add") && is_adding()) || starts("quick view") || (starts("compare") && node.tag() == "label")
}
