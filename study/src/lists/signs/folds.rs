//! Collapsed rows and groups, and the controls that are safe to press to open them.

use crate::Node;
use crate::dom::facts::{Facts, is_heading, lineage, role};
use crate::dom::{links, sketch};
use crate::lists::controls::is_pressable;
use crate::lists::rows::panels::{is_closed, is_open};
use crate::lists::rows::{Record, Rows, surroundings};
use crate::page::Flags;
use crate::text::words::{Vocabulary, name_words, plain};

static RISKY: Vocabulary = Vocabulary::new(
    "delete|remove|archive|cancel|buy|add|save|send|submit|edit|reply|share|report|follow|like|vote|approve|reject|pay|subscribe|\
     unsubscribe|menu|actions|options|dropdown|kebab|popover|tooltip|filter|filters|sort|settings",
);
static OPENING: Vocabulary = Vocabulary::new("expand|expand row|show details|show detail|toggle details|open details");
static HARMLESS: Vocabulary = Vocabulary::new(
    "expand|details|detail|more|show|view|read|see|open|toggle|info|description|notes|answer|replies|mehr|anzeigen|plus|voir|détails|\
     más|ver|detalles|dettagli|meer|подробнее|詳細|详情|展开",
);

/// Pressing it shows more of the page, and does nothing else.
fn is_safe(facts: &Facts, node: Node, is_title: bool) -> bool {
    let opens_popup = node.attribute("aria-haspopup").is_some_and(|value| value != "false")
        || matches!(role(node), "combobox" | "menuitem" | "switch" | "checkbox");
    let is_menu = name_words(node).any(|word| matches!(word.as_str(), "menu" | "dropdown" | "kebab" | "popover"));
    let leaves = links::target(node)
        .is_some_and(|url| links::without_fragment(&url) != links::without_fragment(&node.frame().url));
    let submits = node.attribute("type") == Some("submit") || matches!(node.tag(), "input" | "select");
    // A caption that is the row's own text, such as "DELETE /orders", says nothing of what the control does.
    let mass = facts.mass(node);
    let is_own_text = mass.pieces > 1 || mass.text > 24 || (mass.pieces == 1 && is_title) || node.tag() == "summary";
    let is_harmless = || {
        let text = node.text();
        let caption =
            plain(&format!("{} {text}", node.attribute("aria-label").or(node.attribute("title")).unwrap_or_default()));
        let is_mute = mass.pieces == 0 && !text.contains(['⋮', '…', '⋯']);
        OPENING.starts(&caption) || ((is_mute || HARMLESS.occurs_in(&caption)) && !RISKY.occurs_in(&caption))
    };
    !(opens_popup || is_menu || leaves || submits || node.has(Flags::DISABLED)) && (is_own_text || is_harmless())
}

/// The control that opens a collapsed row. `limit` is the index at which a row nested in it begins.
pub fn opener<'p>(facts: &Facts, record: &Record<'p>, limit: usize) -> Option<Node<'p>> {
    let own = || record.nodes().filter(|node| node.is_element() && !(limit..record.head.end()).contains(&node.index()));
    let is_worded = |node: Node| {
        node.tag() == "button" && OPENING.has(&plain(node.attribute("aria-label").unwrap_or(&node.text())))
    };
    let is_bare_handle = |node: Node| {
        let is_named = || {
            name_words(node)
                .any(|word| matches!(word.as_str(), "expand" | "expander") || (word == "control" && node.tag() == "td"))
        };
        node.has(Flags::POINTER) && record.head.tag() == "tr" && facts.mass(node).pieces == 0 && is_named()
    };
    let is_shut = |node: Node| {
        is_closed(node) || (node.is_visible() && record.rest.is_empty() && (is_worded(node) || is_bare_handle(node)))
    };
    let is_title = |node: Node| {
        facts.between(record.head.index(), node.index()).pieces == 0
            || lineage(node).take(3).any(is_heading)
            || facts.mass(node).headings > 0
    };
    let toggle = own().find(|&node| is_open(node) || (is_shut(node) && is_safe(facts, node, is_title(node))))?;
    if is_open(toggle) {
        return None;
    }
    // A row of a tree grid carries the state, and a part of it takes the press.
    let is_handle = |&node: &Node| {
        node.is_visible()
            && name_words(node).any(|word| {
                matches!(word.as_str(), "expand" | "expander" | "toggle" | "contracted" | "chevron" | "caret")
            })
    };
    Some(
        toggle
            .subtree()
            .skip(1)
            .filter(|_| !is_pressable(toggle) && toggle.tag() != "summary")
            .find(is_handle)
            .unwrap_or(toggle),
    )
}

/// The closed groups among which the rows' own group stands.
pub fn closed_groups<'p>(facts: &Facts<'p>, rows: &Rows<'p>) -> Vec<Node<'p>> {
    let first = rows.records[0].head;
    let own_toggle = lineage(first).skip(1).take(6).find_map(|group| {
        let before = group.subtree().take(60).take_while(|&node| node < first);
        before.filter(|&node| is_open(node)).last().map(|toggle| (group, toggle))
    });
    let is_peer = |node: Node| {
        own_toggle.is_some_and(|(group, toggle)| {
            let holder = if node.tag() == "summary" { node.parent().unwrap_or(node) } else { node };
            let is_alike = holder.tag() == toggle.tag()
                && holder.depth() == toggle.depth()
                && sketch::class_stems(holder).first() == sketch::class_stems(toggle).first();
            is_alike && lineage(group).take(3).last().is_some_and(|outer| outer.contains(node))
        })
    };
    let is_between = |node: Node| {
        rows.container.contains(node)
            && rows.start() < node.index()
            && (node.tag() == "summary" || lineage(node).take(3).any(|node| is_heading(node) || node.tag() == "tr"))
    };
    let mut toggles: Vec<_> = surroundings(facts, Some(rows))
        .filter(|&node| is_closed(node) && (is_peer(node) || is_between(node)) && is_safe(facts, node, true))
        .collect();
    toggles.dedup_by(|inner, outer| outer.contains(*inner));
    toggles
}
