//! The dialog, drawer or side pane in which a row's details have come up.

use std::collections::{HashMap, HashSet};

use listwright_protocol::harvest::Fact;
use listwright_protocol::jobs::{Panel, ReadPanel};

use super::{is_button, label};
use crate::dom::facts::{is_heading, role};
use crate::dom::links::target;
use crate::dom::sketch::hash;
use crate::text::notices::{says_loading, says_trouble};
use crate::text::words::{Vocabulary, plain};
use crate::{Node, Page, mask};

/// Whole captions only, since "Close issue" is something else.
static CLOSES: Vocabulary = Vocabulary::new(
    "x|close|close dialog|schließen|fermer|cerrar|fechar|chiudi|sluiten|stäng|luk|lukk|sulje|zamknij|zavřít|kapat|tutup|закрыть|\
     إغلاق|关闭|關閉|閉じる|닫기",
);
static LABELS: Vocabulary = Vocabulary::new("label|key|term|caption");
const LONGEST_NAME: usize = 40;

pub fn panel(page: &Page, query: &ReadPanel) -> Panel {
    let list = page.find(query.container);
    let before: HashSet<_> = query.before.iter().collect();
    let mut panel =
        Panel { lacks_list: !list.is_some_and(|list| list.subtree().any(Node::is_visible)), ..Panel::default() };
    // By the largest element around it that does not hold the list, how much text is new.
    let mut regions = HashMap::<usize, usize>::new();
    for node in page.nodes().filter(|node| node.is_visible()) {
        let Some(text) = node.content().map(str::trim).filter(|text| !text.is_empty()) else { continue };
        let Some(parent) = node.parent() else { continue };
        // Each row may hold a dialog of its own, and a drawer may stand among the rows.
        let is_over_rows = |own: &Node| is_dialog(own) || own.tag() == "aside";
        let in_list = list.filter(|list| list.contains(node));
        let dialog =
            in_list.and_then(|list| node.ancestors().take_while(|own| own.index() > list.index()).find(is_over_rows));
        if in_list.is_some() && dialog.is_none() {
            continue;
        }
        let mark = hash(text) ^ parent.handle().id.cast_unsigned().wrapping_mul(0x9e37_79b9);
        panel.texts.push(mark);
        if !query.before.is_empty() && !before.contains(&mark) {
            let is_apart = |own: &Node| !list.is_some_and(|list| own.contains(list)) && own.tag() != "body";
            let apart = || node.ancestors().take_while(is_apart);
            let region = dialog.or_else(|| apart().find(is_dialog)).or_else(|| apart().last());
            region.into_iter().for_each(|region| *regions.entry(region.index()).or_default() += text.len());
        }
    }
    // So that a page with no text beside its list still has an earlier reading.
    panel.texts.push(0);
    let Some((&region, _)) = regions.iter().max_by_key(|&(index, size)| (size, index)) else { return panel };
    let region = page.node(region);
    let shown = || region.subtree().filter(|node| node.is_visible());
    let is_closer = |node: &Node| {
        let label = label(*node);
        (is_button(*node) || (node.tag() == "a" && target(*node).is_none()))
            && (CLOSES.has(&plain(&label)) || ["×", "✕", "✖"].contains(&label.as_str()))
    };
    let mut rest = Vec::new();
    read(region, &mut panel.facts, &mut rest);
    let (body, is_bare) = (rest.join(" "), panel.facts.len() <= 1);
    panel.busy = shown().any(|node| node.attribute("aria-busy") == Some("true"))
        || rest.iter().any(|text| text.len() < LONGEST_NAME && says_loading(&plain(text)));
    panel.trouble = is_bare && body.len() < 200 && says_trouble(&plain(&body));
    if !body.is_empty() {
        panel.facts.push(Fact { name: "body".into(), value: body, may_be_frame: false });
    }
    Panel { handle: Some(region.handle()), closer: shown().find(is_closer).map(Node::handle), ..panel }
}

fn is_dialog(node: &Node) -> bool {
    node.tag() == "dialog"
        || role(*node) == "dialog"
        || node.attribute("popover").or(node.attribute("aria-modal")).is_some()
}

/// Takes the heading and the labelled values, and leaves all other text in `rest`.
fn read(node: Node, facts: &mut Vec<Fact>, rest: &mut Vec<String>) {
    let text = if is_button(node) { String::new() } else { node.text() };
    if text.is_empty() {
        return;
    }
    let parts: Vec<_> = node.children().filter(|child| !child.text().is_empty()).collect();
    let is_name = |node: Node| {
        let text = node.text();
        text.len() <= LONGEST_NAME
            && (text.ends_with([':', '：']) || matches!(node.tag(), "th" | "td" | "label" | "b" | "strong"))
    };
    let pair = text.split_once(": ").filter(|(name, _)| name.len() <= LONGEST_NAME && name.split(' ').count() <= 3);
    match (parts.as_slice(), pair) {
        _ if is_heading(node) && facts.is_empty() => add(facts, "title", &text),
        _ if parts.iter().any(|part| part.tag() == "dt") => {
            let mut name = String::new();
            for part in parts {
                if part.tag() == "dt" { name = part.text() } else { add(facts, &name, &part.text()) }
            }
        }
        ([name, value], _) if is_name(*name) || (is_pair(node) && has_like_sibling(node)) => {
            add(facts, &name.text(), &value.text())
        }
        ([] | [_], Some((name, value))) if parts.iter().all(|part| !part.is_element()) => add(facts, name, value),
        _ if parts.is_empty() || parts.iter().any(|part| !part.is_element()) => rest.push(text),
        _ => {
            let mut parts = parts.into_iter().peekable();
            while let Some(part) = parts.next() {
                let is_title = is_heading(part) && facts.is_empty();
                match parts.next_if(|next| {
                    !is_title && is_label(part) && !is_label(*next) && pieces(*next) == 1 && !is_button(*next)
                }) {
                    Some(value) => add(facts, &part.text(), &value.text()),
                    None => read(part, facts, rest),
                }
            }
        }
    }
}

fn pieces(node: Node) -> usize {
    node.subtree().filter(|own| own.is_visible() && own.content().is_some_and(|text| !text.trim().is_empty())).count()
}

fn may_be_name(node: Node) -> bool {
    let text = node.text();
    pieces(node) == 1 && text.len() <= LONGEST_NAME && !text.contains(char::is_numeric) && !is_button(node)
}

/// A name that stands before its value, with nothing around the two.
fn is_label(node: Node) -> bool {
    let is_marked = is_heading(node) || matches!(node.tag(), "th" | "label" | "b" | "strong") || LABELS.names(node);
    may_be_name(node) && (is_marked || node.text().ends_with([':', '：']))
}

fn is_pair(node: Node) -> bool {
    let parts: Vec<_> = node.child_elements().collect();
    matches!(parts[..], [name, value] if may_be_name(name) && !is_heading(name) && pieces(value) == 1 && !is_button(value))
}

fn has_like_sibling(node: Node) -> bool {
    let is_like = |own: Node| own.index() != node.index() && own.tag() == node.tag() && is_pair(own);
    node.parent().is_some_and(|parent| parent.child_elements().any(is_like))
}

fn add(facts: &mut Vec<Fact>, name: &str, value: &str) {
    let name = name.trim_end_matches([':', '：', ' ']);
    let value = mask::labelled(name, value.trim_start_matches([':', ' ']));
    match facts.iter_mut().find(|fact| fact.name == name) {
        Some(fact) => fact.value += &format!("; {value}"),
        None => facts.push(Fact { name: name.into(), value: value.into(), may_be_frame: false }),
    }
}

#[test]
fn labelled_values_are_read_in_any_layout() {
    for html in [
        "<dl><dt>Maker</dt><dd>Oak 7</dd><dt>Town</dt><dd>Ghent</dd></dl>",
        "<p><span>Maker</span><span>Oak 7</span></p><p><span>Town</span><span>Ghent</span></p>",
        "<h4>Maker</h4><p>Oak 7</p><h4>Town</h4><p>Ghent</p>",
        "<div class='field-label'>Maker</div><div>Oak 7</div><div class='field-label'>Town</div><div>Ghent</div>",
        "<ul><li>Maker: Oak 7</li><li><b>Town</b> Ghent</li></ul>",
    ] {
        let page = Page::from_html(&format!("<aside><h2>Tray</h2>{html}<button>Close</button></aside>"));
        let (mut facts, mut rest) = (Vec::new(), Vec::new());
        read(page.elements().find(|node| node.tag() == "aside").unwrap(), &mut facts, &mut rest);
        let facts: Vec<_> = facts.iter().map(|fact| (fact.name.as_str(), fact.value.as_str())).collect();
        assert_eq!(facts, [("title", "Tray"), ("Maker", "Oak 7"), ("Town", "Ghent")], "{html}");
    }
}

#[test]
fn a_drawer_may_stand_among_the_rows() {
    let page = Page::from_html("<main><p>Tray</p><p>Jug</p><aside><h2>Jug</h2><p>Town: Ghent</p></aside></main>");
    let container = page.elements().find(|node| node.tag() == "main").unwrap().handle();
    let facts = panel(&page, &ReadPanel { tab_id: 0, container, before: vec![0] }).facts;
    assert_eq!(facts.iter().map(|fact| fact.value.as_str()).collect::<Vec<_>>(), ["Jug", "Ghent"]);
}
