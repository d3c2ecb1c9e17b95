//! Labels with their values: definition lists, tables of properties, form fields, and captions in running markup.

use std::collections::{HashMap, HashSet};

use super::subject::Subject;
use super::{captions, cell, place};
use crate::Node;
use crate::page::collapse;
use crate::sorting::Sorting;
use crate::text::words::{Vocabulary, plain};

const LONGEST_LABEL: usize = 40;
/// A label has few nodes, and a line few more.
const LABEL_NODES: usize = 12;
pub const LINE_NODES: usize = 60;
/// A label that stands this often in the same markup is that of each item in a list, such as reviews.
const REPEATS: usize = 3;

static NEGATIONS: Vocabulary = Vocabulary::new(
    "no|none|not|kein|keine|keinem|keiner|aucun|aucune|pas de|sin|ningún|ninguna|sem|nenhum|nessun|nessuna|geen|brak|ingen|нет|без|无|未|なし",
);

/// What shows that a text is a label, from least to most.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Marking {
    /// Only that something follows it.
    Placed,
    /// It is bold or a heading.
    Stressed,
    /// Its neighbours are laid out in the same two parts.
    Aligned,
    /// A colon, or an element made for labels.
    Declared,
}

pub struct Pair<'p> {
    pub label: String,
    /// The label's own.
    pub node: Node<'p>,
    pub marking: Marking,
    /// The value is this text, then that of `parts`.
    pub lead: String,
    pub parts: Vec<Node<'p>>,
}

impl<'p> Pair<'p> {
    fn declared(label: String, node: Node<'p>, parts: Vec<Node<'p>>) -> Self {
        Self { label, node, marking: Marking::Declared, lead: String::new(), parts }
    }

    /// Empty where the page says that there is none, as in "No milestone".
    pub fn value(&self) -> String {
        let mut value = self.lead.clone();
        for (at, part) in self.parts.iter().enumerate() {
            let is_another = at > 0 && part.tag() == "dd";
            if is_another {
                value = format!("{};", value.trim_end());
            }
            value.push_str(&cell::in_line(*part));
        }
        let value = collapse(&value);
        let value = value.trim_start_matches([':', '：', ' ']).trim_end_matches([',', '|', '·', '•', ' ']);
        if denies(value, &self.label) || value == self.label { String::new() } else { value.to_owned() }
    }

    /// The value as it stands in a longer text, not masked.
    pub fn shown_text(&self) -> String {
        let parts = self.parts.iter().map(|part| part.text()).collect::<Vec<_>>();
        collapse(&format!("{}{}", self.lead, parts.join(" "))).trim_start_matches([':', '：', ' ']).to_owned()
    }

    pub fn size(&self) -> usize {
        self.parts.iter().map(|part| part.end() - part.index()).sum()
    }
}

/// Whether a text only says that the thing with this name is missing.
pub fn denies(text: &str, name: &str) -> bool {
    text.len() <= 60 && {
        let (text, name) = (plain(text), plain(name));
        let rest = NEGATIONS.rest_after(&text).filter(|rest| rest.split(' ').count() <= name.split(' ').count() + 2);
        rest.is_some_and(|rest| rest == "yet" || !name.is_empty() && rest.starts_with(name.trim_end_matches('s')))
    }
}

/// The subject's own, in document order.
pub fn of<'p>(subject: &Subject<'p>) -> Vec<Pair<'p>> {
    let fields = subject.page.elements().filter(|node| cell::is_field(*node));
    let fields: HashMap<&str, Node> = fields.filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let mut pairs = Vec::new();
    for node in subject.own_elements() {
        match node.tag() {
            "dl" => pairs.extend(definitions(subject, node)),
            "table" => pairs.extend(properties(subject, node)),
            "label" if let Some(field) = labelled_field(node, &fields) => {
                let own = node.children().filter(|child| !child.contains(field)).map(Node::text).collect::<String>();
                pairs.extend(as_label(&own).map(|label| Pair::declared(label, node, vec![field])));
            }
            _ => {}
        }
    }
    let taken: HashSet<usize> = pairs.iter().flat_map(|pair| pair.node.index()..pair.node.end()).collect();
    pairs.extend(captions::of(subject, &taken));
    pairs.order_by_key(|pair| pair.node);
    without_repeats(subject, pairs)
}

/// The first of a series stays if it is next to the heading, as an opening post's label is.
fn without_repeats<'p>(subject: &Subject, pairs: Vec<Pair<'p>>) -> Vec<Pair<'p>> {
    let keys: Vec<_> = pairs.iter().map(|pair| (pair.label.clone(), place::of(pair.node))).collect();
    let mut series: HashMap<_, Vec<usize>> = HashMap::new();
    keys.iter().enumerate().for_each(|(at, key)| series.entry(key).or_default().push(at));
    let stays = |(at, pair): &(usize, Pair)| {
        let series = &series[&keys[*at]];
        series.len() < REPEATS || series[0] == *at && subject.nearness(pair.node) > 0.8
    };
    pairs.into_iter().enumerate().filter(stays).map(|(_, pair)| pair).collect()
}

/// The label that stands just before a value, or before its wrapper.
pub fn label_before<'p>(value: Node<'p>) -> Option<String> {
    let is_blank = |node: &Node| {
        node.content()
            .map_or(!node.is_visible() || matches!(node.tag(), "br" | "hr" | "svg"), |text| text.trim().is_empty())
    };
    let before = |node: Node<'p>| {
        let earlier =
            (node.parent()?.index() + 1..node.index()).rev().take(LINE_NODES).map(|index| node.page().node(index));
        let mut siblings = earlier.filter(|other| other.parent() == node.parent());
        siblings.find(|other| {
            !is_blank(other) || !node.is_visible() && other.is_element() && other.end() > other.index() + 1
        })
    };
    std::iter::once(value).chain(value.parent()).find_map(before).and_then(label)
}

fn definitions<'p>(subject: &Subject, list: Node<'p>) -> Vec<Pair<'p>> {
    let mut pairs: Vec<Pair> = Vec::new();
    let mut open = false;
    let entries = list.child_elements().flat_map(|child| {
        if matches!(child.tag(), "dt" | "dd") { vec![child] } else { child.child_elements().collect() }
    });
    for entry in entries.filter(|entry| subject.owns(*entry)) {
        if entry.tag() == "dt" {
            let term = label(entry);
            open = term.is_some();
            pairs.extend(term.map(|term| Pair::declared(term, entry, Vec::new())));
        } else if let Some(pair) = pairs.last_mut().filter(|_| open && entry.tag() == "dd") {
            pair.parts.push(entry);
        }
    }
    pairs
}

/// The pairs of a table whose rows are a label and a value, or whose one row of values is under its headers.
fn properties<'p>(subject: &Subject, table: Node<'p>) -> Vec<Pair<'p>> {
    let rows = table
        .child_elements()
        .flat_map(|child| if child.tag() == "tr" { vec![child] } else { child.child_elements().collect() });
    let rows: Vec<Vec<Node>> =
        rows.filter(|row| subject.owns(*row)).map(|row| row.child_elements().collect()).collect();
    let is_header = |row: &[Node]| row.iter().all(|cell| cell.tag() == "th");
    let pair = |name: Node<'p>, value: Node<'p>| Some(Pair::declared(label(name)?, name, vec![value]));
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
        .or_else(|| label.subtree().find(|node| cell::is_field(*node)));
    field.filter(|field| field.is_visible() && cell::is_field(*field))
}

fn label(node: Node) -> Option<String> {
    (node.end() - node.index() <= LABEL_NODES)
        .then(|| as_label(&if node.is_visible() { node.text() } else { cell::all_text(node) }))?
}

pub fn as_label(text: &str) -> Option<String> {
    let text = text.trim().trim_end_matches([':', '：', '*', ' ']);
    let fits = text.chars().count() <= LONGEST_LABEL && text.split(' ').count() <= 5 && !text.contains(": ");
    (fits && text.starts_with(char::is_alphabetic)).then(|| text.to_owned())
}
