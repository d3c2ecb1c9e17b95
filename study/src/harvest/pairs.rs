//! Labels with their values: definition lists, tables of properties, form fields and "Label: value" lines.

use std::collections::HashMap;

use super::cell;
use crate::page::Flags;
use crate::{Node, Page};

const LONGEST_LABEL: usize = 40;
/// A label has few nodes, and a line few more. Larger subtrees are not even read.
const LABEL_NODES: usize = 12;
const LINE_NODES: usize = 60;

/// In document order.
pub fn of(page: &Page) -> Vec<(String, String)> {
    let fields: HashMap<&str, Node> =
        page.elements().filter(|node| is_field(*node)).filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let mut pairs = Vec::new();
    let mut index = 0;
    while index < page.nodes().len() {
        let node = page.node(index);
        let before = pairs.len();
        if is_aside(node) {
            index = node.end();
            continue;
        }
        match node.tag() {
            "" | "thead" | "tbody" | "tr" => {}
            "dl" => pairs.extend(definitions(node)),
            "table" => pairs.extend(properties(node)),
            "label" if let Some(field) = labelled_field(node, &fields) => {
                let own = node.children().filter(|child| !child.contains(field)).map(Node::text).collect::<String>();
                pairs.extend(as_label(&own).map(|label| (label, cell::value(field))));
            }
            _ => pairs.extend(line(node).map(|pair| vec![pair]).unwrap_or_else(|| stacked(node))),
        }
        index = if pairs.len() > before { node.end() } else { index + 1 };
    }
    pairs
}

/// The label that stands just before a value, or before its wrapper.
pub fn label_before<'p>(value: Node<'p>) -> Option<String> {
    let before = |node: Node<'p>| {
        let earlier =
            (node.parent()?.index() + 1..node.index()).rev().take(LINE_NODES).map(|index| node.page().node(index));
        earlier.filter(|other| other.parent() == node.parent()).find(|other| !is_blank(*other))
    };
    std::iter::once(value).chain(value.parent()).find_map(before).and_then(label)
}

/// Navigation, dialogs, and what is hidden other than behind a tab or a fold.
pub fn is_aside(node: Node) -> bool {
    let role = node.attribute("role").unwrap_or_default();
    let sectioned = || node.ancestors().any(|outer| matches!(outer.tag(), "main" | "article" | "section"));
    let folded = || {
        std::iter::once(node)
            .chain(node.ancestors())
            .any(|outer| outer.tag() == "details" || outer.attribute("role") == Some("tabpanel"))
    };
    matches!(node.tag(), "nav" | "dialog" | "script")
        || matches!(role, "navigation" | "banner" | "contentinfo" | "dialog" | "search")
        || (matches!(node.tag(), "header" | "footer") && !sectioned())
        || (node.has(Flags::UNDISPLAYED) && !folded())
}

fn definitions(list: Node) -> Vec<(String, String)> {
    let mut pairs: Vec<(String, String)> = Vec::new();
    let mut open = false;
    let entries = list.child_elements().flat_map(|child| {
        if matches!(child.tag(), "dt" | "dd") { vec![child] } else { child.child_elements().collect() }
    });
    for entry in entries.filter(|entry| !is_aside(*entry)) {
        if entry.tag() == "dt" {
            let term = label(entry);
            open = term.is_some();
            pairs.extend(term.map(|term| (term, String::new())));
        } else if let Some((_, values)) = pairs.last_mut().filter(|_| open && entry.tag() == "dd") {
            values.push_str(if values.is_empty() { "" } else { "; " });
            values.push_str(&content(entry));
        }
    }
    pairs
}

/// The pairs of a table whose rows are a label and a value, or whose one row of values is under its headers.
fn properties(table: Node) -> Vec<(String, String)> {
    let rows = table
        .child_elements()
        .flat_map(|child| if child.tag() == "tr" { vec![child] } else { child.child_elements().collect() });
    let rows: Vec<Vec<Node>> = rows.filter(|row| !is_aside(*row)).map(|row| row.child_elements().collect()).collect();
    let is_header = |row: &[Node]| row.iter().all(|cell| cell.tag() == "th");
    let pair = |name: Node, value: Node| Some((label(name)?, content(value)));
    if let [header, values] = &rows[..]
        && is_header(header)
        && header.len() == values.len()
    {
        return header.iter().zip(values).filter_map(|(name, value)| pair(*name, *value)).collect();
    }
    // Under column headers, the first column holds data unless its cells are headers too.
    let headed = rows.first().is_some_and(|row| row.len() > 1 && is_header(row));
    let is_name = |cell: &Node| cell.tag() == "th" || label(*cell).is_some_and(|_| cell.text().ends_with([':', '：']));
    let paired =
        |row: &&Vec<Node>| !is_header(row) && ((row.len() == 2 && !headed) || row.iter().step_by(2).all(is_name));
    rows.iter()
        .filter(paired)
        .flat_map(|row| row.chunks_exact(2))
        .filter_map(|cells| pair(cells[0], cells[1]))
        .collect()
}

fn labelled_field<'p>(label: Node<'p>, fields: &HashMap<&str, Node<'p>>) -> Option<Node<'p>> {
    let field = label
        .attribute("for")
        .and_then(|id| fields.get(id).copied())
        .or_else(|| label.subtree().find(|node| is_field(*node)));
    field.filter(|field| field.is_visible())
}

fn is_field(node: Node) -> bool {
    let kind = node.attribute("type").unwrap_or_default();
    matches!(node.tag(), "input" | "select" | "textarea") && !matches!(kind, "radio" | "search" | "file" | "submit")
}

/// An element that is all one "Label: value".
fn line(node: Node) -> Option<(String, String)> {
    if !node.has(Flags::BLOCK) || node.tag().starts_with('h') || node.end() - node.index() > LINE_NODES {
        return None;
    }
    let parts: Vec<Node> = node.children().filter(|child| !is_blank(*child)).collect();
    if let [name, value] = parts[..]
        && !value.subtree().any(is_field)
        && (name.tag() == "label" || name.text().ends_with([':', '：']))
    {
        return Some((label(name)?, content(value)));
    }
    if node.subtree().skip(1).any(|inner| inner.has(Flags::BLOCK) || inner.tag() == "br" || is_field(inner)) {
        return None;
    }
    let text = node.text();
    let (name, value) = text.split_once(": ").or_else(|| text.split_once('：'))?;
    // With no markup around the label, a long line is more likely a sentence.
    let plausible = parts.len() > 1 && parts[0].is_element() || (name.split(' ').count() <= 3 && value.len() <= 80);
    Some((as_label(name).filter(|_| plausible)?, value.trim().to_owned()))
}

/// Lines that share an element: "Label: value" between line breaks, or three or more like blocks of two parts.
fn stacked(node: Node) -> Vec<(String, String)> {
    if node.child_elements().any(|child| child.tag() == "br") && node.end() - node.index() <= 4 * LINE_NODES {
        let children: Vec<Node> = node.children().collect();
        let lines = children.split(|child| child.tag() == "br");
        let lines = lines.map(|line| line.iter().map(|part| part.text()).collect::<Vec<_>>().join(" "));
        let split = |line: String| {
            line.split_once(": ").and_then(|(name, value)| Some((as_label(name)?, value.trim().to_owned())))
        };
        return Some(lines.filter_map(split).collect::<Vec<_>>()).filter(|pairs| pairs.len() > 1).unwrap_or_default();
    }
    let two_parts = |block: Node| {
        let mut parts = block.children().filter(|part| !is_blank(*part));
        let (name, value) = (parts.next()?, parts.next().filter(|_| parts.next().is_none())?);
        // A link or a picture first makes it a card of some other thing.
        let plain = name.end() - name.index() <= LABEL_NODES
            && !name.subtree().any(|inner| matches!(inner.tag(), "a" | "img" | "button"));
        (plain && name.is_element() && value.end() - value.index() <= LINE_NODES)
            .then(|| Some((label(name)?, content(value))))?
    };
    let blocks = node.child_elements().filter(|block| !is_blank(*block));
    let pairs: Option<Vec<_>> = blocks.map(|block| two_parts(block).filter(|_| block.tag() != "a")).collect();
    pairs.filter(|pairs| pairs.len() >= 3).unwrap_or_default()
}

fn label(node: Node) -> Option<String> {
    (node.end() - node.index() <= LABEL_NODES)
        .then(|| as_label(&if node.is_visible() { node.text() } else { cell::all_text(node) }))?
}

fn as_label(text: &str) -> Option<String> {
    let text = text.trim().trim_end_matches([':', '：', '*', ' ']);
    let fits = text.chars().count() <= LONGEST_LABEL && text.split(' ').count() <= 5 && !text.contains(": ");
    (fits && text.starts_with(char::is_alphabetic)).then(|| text.to_owned())
}

/// The text of a value, or the value of the field or the picture that is all it holds.
fn content(node: Node) -> String {
    let field = node.subtree().take(LINE_NODES).find(|inner| is_field(*inner));
    let text = cell::value(field.unwrap_or(node));
    if text.is_empty() {
        node.subtree().find_map(|inner| inner.attribute("alt")).unwrap_or_default().to_owned()
    } else {
        text
    }
}

fn is_blank(node: Node) -> bool {
    node.content()
        .map_or_else(|| is_aside(node) || matches!(node.tag(), "br" | "hr" | "svg"), |text| text.trim().is_empty())
}
