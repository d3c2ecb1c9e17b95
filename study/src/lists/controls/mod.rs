//! The things around a list that can be pressed and that speak of paging.

pub mod addresses;
pub mod meaning;
mod phrases;

use self::addresses::{is_same_document, offset_in, page_in};
use self::meaning::{Basis, Meaning};
pub use self::phrases::is_more_label;
use crate::Node;
use crate::dom::facts::{Facts, lineage, role};
use crate::dom::links;
use crate::page::Flags;
use crate::text::words::{Vocabulary, name_words, plain};

static DISABLED_NAMES: Vocabulary = Vocabulary::new("disabled|unavailable|disable");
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

/// An address such as `?go=next`, which leaves it to the server to remember the page.
fn is_relative_step(address: &str) -> bool {
    let Some((_, query)) = address.split_once('?') else { return false };
    let is_step = |part: &str| matches!(part.rsplit('=').next(), Some("next" | "prev" | "previous"));
    query.split('&').any(is_step)
        && query.split('&').all(|part| is_step(part) || !part.contains(|c: char| c.is_ascii_digit()))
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
        node.has(Flags::DISABLED | Flags::UNPRESSABLE)
            || node.attribute("aria-disabled") == Some("true")
            || node.attribute("disabled").is_some_and(|value| value != "false")
            || DISABLED_NAMES.names(node)
    })
}

impl<'p> Control<'p> {
    pub fn new(facts: &Facts, node: Node<'p>, meaning: Meaning, basis: Basis) -> Self {
        // A link with no address is spent only where its neighbours have one; elsewhere a script listens.
        let neighbours = || lineage(node).take(3).last().into_iter().flat_map(|outer| outer.subtree().take(80));
        let is_dead_link = node.tag() == "a"
            && !is_native(node)
            && node.attribute("onclick").is_none()
            && !node.has(Flags::POINTER)
            && neighbours().any(|other| other.tag() == "a" && is_native(other));
        let is_inactive = !matches!(meaning, Meaning::Page(_))
            && with_wrappers(facts, node).any(|node| name_words(node).any(|word| word == "inactive"));
        let is_usable = is_pressable(node) && !is_disabled(facts, node) && !is_dead_link && !is_inactive;
        // Each request to such an address turns a page, so it is pressed and never fetched.
        let address = links::target(node).filter(|address| !is_relative_step(address));
        Self { node, meaning, basis, is_usable, address }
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
pub fn among<'p>(facts: &Facts<'p>, nodes: &mut dyn Iterator<Item = Node<'p>>) -> Vec<Control<'p>> {
    const LONGEST_CAPTION: usize = 48;
    let mut controls = Vec::new();
    let mut done = 0;
    for node in nodes {
        if node.index() < done || facts.mass(node).text > LONGEST_CAPTION {
            continue;
        }
        if let Some(content) = node.content() {
            let number =
                Some(content).filter(|content| content.contains(char::is_numeric)).and_then(meaning::by_bare_figures);
            let holder = node.parent().filter(|&parent| facts.mass(parent).pieces == 1).unwrap_or(node);
            controls.extend(number.map(|meaning| Control::new(facts, holder, meaning, Basis::Words)));
        } else if matches!(node.tag(), "select" | "svg") {
            done = node.end();
        } else if is_native(node)
            || ((is_pressable(node) || is_spent(facts, node)) && !node.subtree().take(12).any(is_native))
        {
            done = node.end();
            controls.extend(meaning::of(facts, node).map(|(meaning, basis)| Control::new(facts, node, meaning, basis)));
        }
    }
    number_spans(&mut controls);
    mirror_arrows(facts, &mut controls);
    controls
        .chunk_by_mut(|one, other| facts.between(one.node.end(), other.node.index()).text <= 200)
        .for_each(heed_addresses);
    controls
}

/// On a right-to-left page the arrow that comes first leads back, whichever way it points.
fn mirror_arrows(facts: &Facts, controls: &mut [Control]) {
    let is_sign = |control: &Control, meaning| control.basis == Basis::Sign && control.meaning == meaning;
    for run in controls.chunk_by_mut(|one, other| facts.between(one.node.end(), other.node.index()).text <= 16) {
        let [first, .., last] = &*run else { continue };
        let is_reversed = is_sign(first, Meaning::Next) || is_sign(last, Meaning::Previous);
        if is_reversed && lineage(first.node).take(4).any(|outer| outer.has(Flags::RTL)) {
            for control in run.iter_mut().filter(|control| control.basis == Basis::Sign) {
                control.meaning = match control.meaning {
                    Meaning::Next => Meaning::Previous,
                    Meaning::Previous => Meaning::Next,
                    other => other,
                };
            }
        }
    }
}

/// "Previous entries", and arrows on a right-to-left page, may lead on: an address that names its page settles it.
fn heed_addresses(controls: &mut [Control]) {
    let has_next =
        controls.iter().any(|control| matches!(control.meaning, Meaning::Next | Meaning::Older | Meaning::Page(_)));
    for control in controls.iter_mut().filter(|control| matches!(control.meaning, Meaning::Next | Meaning::Previous)) {
        let url = &control.node.frame().url;
        let is_same = control.address.as_deref().is_some_and(|address| is_same_document(url, address));
        let here = page_in(url).or((!has_next && (is_same || control.basis == Basis::Sign)).then_some(1));
        let offsets = offset_in(url).or((!has_next).then_some(0)).zip(control.address.as_deref().and_then(offset_in));
        match here.zip(control.address.as_deref().and_then(page_in)) {
            Some((here, there)) if here.checked_add(1) == Some(there) => control.meaning = Meaning::Next,
            Some((here, there)) if there.checked_add(1) == Some(here) => control.meaning = Meaning::Previous,
            None if is_same
                && control.meaning == Meaning::Previous
                && !has_next
                && offsets.is_some_and(|(here, there)| there > here.saturating_add(1)) =>
            {
                control.meaning = Meaning::Next
            }
            _ => {}
        }
    }
}

/// Turns "1–20", "21–40" into pages 1 and 2.
fn number_spans(controls: &mut [Control]) {
    let span = |control: &Control| {
        if let Meaning::Span(from, to) = control.meaning {
            from.checked_sub(1).filter(|_| from <= to).map(|skipped| (skipped, to - skipped))
        } else {
            None
        }
    };
    for run in
        controls.chunk_by_mut(|one, other| span(one).is_some() && span(other).is_some()).filter(|run| run.len() > 1)
    {
        let size = run.iter().filter_map(span).map(|(_, size)| size).max().unwrap_or(1);
        for control in run {
            if let Some((skipped, _)) = span(control).filter(|(skipped, _)| skipped.is_multiple_of(size)) {
                control.meaning = Meaning::Page(skipped / size + 1);
            }
        }
    }
}

/// What is left of a link on the page where it has nowhere to lead.
fn is_spent(facts: &Facts, node: Node) -> bool {
    matches!(node.tag(), "span" | "li")
        && facts.mass(node).pieces <= 2
        && node.classes().any(|class| class.contains("disabled"))
}

static PAGER_NAMES: Vocabulary = Vocabulary::new(
    "pagination|pager|paging|paginator|paginate|pagenav|pagenavi|pages|pagelinks|pagebar|pagina|paginacion",
);

/// Whether a sibling of the rows is their pager.
pub fn is_pager_block(facts: &Facts, node: Node) -> bool {
    let mass = facts.mass(node);
    if mass.text > 160 || mass.linked == 0 {
        return false;
    }
    let controls = among(facts, &mut node.subtree().filter(|node| node.is_visible()));
    let said: usize = controls.iter().map(|control| facts.mass(control.node).pieces).sum();
    controls.iter().any(|control| control.is_usable && control.meaning != Meaning::Blank)
        && (4 * said >= 3 * mass.pieces || PAGER_NAMES.names(node))
}

pub fn is_in_pager(node: Node) -> bool {
    lineage(node).take(5).any(|outer| {
        PAGER_NAMES.names(outer)
            || outer.attribute("aria-label").is_some_and(|label| PAGER_NAMES.occurs_in(&plain(label)))
    })
}
