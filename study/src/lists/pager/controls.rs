//! The things around a list that can be pressed and that speak of paging.

use super::meaning::{self, Basis, Meaning};
use crate::Node;
use crate::lists::facts::{Facts, lineage, role};
use crate::lists::links;
use crate::lists::words::Vocabulary;
use crate::page::Flags;

static DISABLED_NAMES: Vocabulary = Vocabulary::new("disabled|inactive|unavailable|disable");
static CURRENT_NAMES: Vocabulary = Vocabulary::new("current|active|selected|cur|curr|on|this|now|here");

#[derive(Clone)]
pub struct Control<'p> {
    pub node: Node<'p>,
    pub meaning: Meaning,
    pub basis: Basis,
    /// False for a disabled control, and for a page number that is mere text.
    pub is_usable: bool,
    pub address: Option<String>,
}

fn is_native(node: Node) -> bool {
    match node.tag() {
        "a" => node.attribute("href").is_some(),
        "button" => true,
        "input" => matches!(node.attribute("type"), Some("submit" | "button" | "image")),
        _ => false,
    }
}

pub fn is_pressable(node: Node) -> bool {
    is_native(node)
        || matches!(role(node), "button" | "link")
        || node.attribute("onclick").is_some()
        || (node.has(Flags::POINTER) && !node.parent().is_some_and(|parent| parent.has(Flags::POINTER)))
        || matches!(node.tag(), "a")
}

/// The element and the wrappers that hold nothing else.
pub fn with_wrappers<'p>(facts: &Facts, node: Node<'p>) -> impl Iterator<Item = Node<'p>> {
    let text = facts.mass(node).text;
    let is_wrapper = move |outer: &Node| {
        *outer == node || (facts.mass(*outer).text == text && outer.child_elements().nth(1).is_none())
    };
    lineage(node).take(3).take_while(is_wrapper)
}

pub fn is_disabled(facts: &Facts, node: Node) -> bool {
    with_wrappers(facts, node).any(|node| {
        node.has(Flags::DISABLED)
            || node.attribute("aria-disabled") == Some("true")
            || node.attribute("disabled").is_some_and(|value| value != "false")
            || DISABLED_NAMES.names(node)
            || node.classes().any(|class| class == "pointer-events-none")
    })
}

impl<'p> Control<'p> {
    pub fn new(facts: &Facts, node: Node<'p>, meaning: Meaning, basis: Basis) -> Self {
        let is_dead_link =
            node.tag() == "a" && node.attributes().all(|(name, _)| name == "class") && !node.has(Flags::POINTER);
        let is_usable = is_pressable(node) && !is_disabled(facts, node) && !is_dead_link;
        Self { node, meaning, basis, is_usable, address: links::target(node) }
    }

    pub fn number(&self) -> Option<u32> {
        if let Meaning::Page(number) = self.meaning { Some(number) } else { None }
    }

    pub fn is_marked_current(&self, facts: &Facts) -> bool {
        let is_marked = |node: Node| {
            node.attribute("aria-current").is_some_and(|value| value != "false")
                || node.attribute("aria-selected") == Some("true")
                || CURRENT_NAMES.names(node)
        };
        with_wrappers(facts, self.node).chain(self.node.subtree().take(4)).any(is_marked)
    }

    pub fn leads_here(&self) -> bool {
        self.address.as_deref() == Some(&self.node.frame().url)
    }
}

/// The controls among some nodes, in document order.
pub fn among<'p>(facts: &Facts<'p>, nodes: impl Iterator<Item = Node<'p>>) -> Vec<Control<'p>> {
    const LONGEST_CAPTION: usize = 48;
    let mut controls = Vec::new();
    let mut done = 0;
    for node in nodes {
        if node.index() < done || facts.mass(node).text > LONGEST_CAPTION {
            continue;
        }
        if let Some(content) = node.content() {
            let number =
                Some(content).filter(|content| content.contains(char::is_numeric)).and_then(meaning::page_number);
            let holder = node.parent().filter(|&parent| facts.mass(parent).pieces == 1).unwrap_or(node);
            controls.extend(number.map(|number| Control::new(facts, holder, Meaning::Page(number), Basis::Words)));
        } else if matches!(node.tag(), "select" | "svg") {
            done = node.end();
        } else if is_native(node)
            || ((is_pressable(node) || is_spent(facts, node)) && !node.subtree().take(12).any(is_native))
        {
            done = node.end();
            controls.extend(meaning::of(facts, node).map(|(meaning, basis)| Control::new(facts, node, meaning, basis)));
        }
    }
    controls
}

/// What is left of a link on the page where it has nowhere to lead.
fn is_spent(facts: &Facts, node: Node) -> bool {
    matches!(node.tag(), "span" | "li")
        && facts.mass(node).pieces <= 2
        && node.classes().any(|class| class.contains("disabled"))
}
