//! What a run of records is like, wherever it stands.

use std::collections::HashSet;

use crate::Node;
use crate::dom::facts::{Facts, Mass, is_heading, preceding};
use crate::dom::sketch::{hash, mix, ratio, spread};
use crate::lists::rows::profile::median;
use crate::lists::rows::{Record, grid};
use crate::page::Flags;

const SAMPLE: usize = 24;

/// What the rows of a run are like, from a sample of them.
#[derive(Clone, Copy)]
pub struct Traits {
    pub rows: usize,
    pub total: Mass,
    /// Medians.
    pub text: usize,
    pub pieces: usize,
    /// The shares of the rows that have a link, an image, a heading, an input; that are running text.
    pub linked: f32,
    pub pictured: f32,
    pub titled: f32,
    pub with_input: f32,
    /// Those with a field to type in, and those that open.
    pub with_field: f32,
    pub folding: f32,
    pub prose: f32,
    /// How alike the markup of neighbours is, and how many of the rows differ in their text.
    pub likeness: f32,
    variety: f32,
    /// The share of the text that the largest row holds.
    pub largest: f32,
    pub is_table: bool,
    /// Each row is mostly a list of links of its own, as in a menu of menus or a panel of filters.
    pub has_submenus: bool,
    /// Each row is a link and a count in brackets, as the choices of a filter are.
    are_tallies: bool,
}

impl Traits {
    pub fn of(facts: &Facts, records: &[Record]) -> Self {
        let sample: Vec<_> = spread(records, SAMPLE).collect();
        let masses: Vec<_> = sample.iter().map(|record| record.mass(facts)).collect();
        let share = |test: fn(&Mass) -> bool| ratio(masses.iter().filter(|mass| test(mass)).count(), masses.len());
        let total = records.iter().fold(Mass::default(), |sum, record| sum + record.mass(facts));
        let neighbours: Vec<_> = records.windows(2).step_by((records.len() / SAMPLE) | 1).collect();
        let alike: f32 = neighbours.iter().map(|pair| likeness(facts, pair[0].head, pair[1].head)).sum();
        let having = |test: fn(Node) -> bool| {
            ratio(sample.iter().filter(|record| record.nodes().take(24).any(test)).count(), sample.len())
        };
        let fingerprint = |record: &&Record| {
            let contents = record.nodes().take(80).filter_map(|node| node.content().or_else(|| node.attribute("src")));
            contents.fold(0, |sum, text| mix(sum, hash(text)))
        };
        let is_table = sample.first().is_some_and(|record| record.is_flat || grid::is_row(record.head));
        let is_mostly_links =
            total.links >= (5 * records.len()).max(4 * total.images) && 2 * total.linked >= total.text;
        Self {
            rows: records.len(),
            total,
            text: median(masses.iter().map(|mass| mass.text)),
            pieces: median(masses.iter().map(|mass| mass.pieces)),
            linked: share(|mass| mass.links > 0),
            pictured: share(|mass| mass.images > 0),
            titled: share(|mass| mass.headings > 0),
            with_input: share(|mass| mass.inputs > 0),
            with_field: if total.inputs > 0 { having(is_field) } else { 0.0 },
            folding: having(|node| node.tag() == "summary" || node.attribute("aria-expanded").is_some()),
            prose: ratio(sample.iter().filter(|record| is_prose(facts, record)).count(), sample.len()),
            likeness: if neighbours.is_empty() { 1.0 } else { alike / neighbours.len() as f32 },
            variety: ratio(sample.iter().map(fingerprint).collect::<HashSet<_>>().len(), sample.len()),
            largest: ratio(records.iter().map(|record| record.mass(facts).text).max().unwrap_or(0), total.text),
            is_table,
            are_tallies: total.pieces <= 2 * records.len()
                && total.images == 0
                && total.links > 0
                && having(is_tally) > 0.9,
            has_submenus: is_mostly_links && !is_table && are_submenus(facts, &sample),
        }
    }

    /// From the rows alone, wherever they stand.
    pub fn score(&self) -> f32 {
        let fields = match self.pieces {
            0 => 0.15,
            1 => 0.3,
            2 => 0.65,
            3 => 0.9,
            pieces => (60.0 / pieces as f32).min(1.0),
        };
        let rows = self.rows as f32;
        let count = rows.min(30.0).powf(0.9) * (rows / 30.0).max(1.0).powf(0.4);
        let size = (self.text.min(300) as f32 + 8.0 * self.pictured).powf(0.6);
        let extras =
            1.0 + 0.3 * self.linked + 0.3 * self.pictured + 0.4 * self.titled + if self.is_table { 0.3 } else { 0.0 };
        let evenness = if self.rows > 2 { (1.5 - 1.5 * self.largest).min(1.0) } else { 0.6 };
        let is_choices = self.with_input > 0.7 && self.pieces <= 2 && !self.is_table;
        let menus = if self.is_link_group() || is_choices || self.are_tallies { 0.2 } else { 1.0 };
        count
            * size
            * fields
            * extras
            * evenness
            * menus
            * self.likeness.max(0.2)
            * self.variety
            * (1.0 - 0.85 * self.prose)
    }

    /// Rows that are each a bunch of short links, as the columns of a menu are.
    pub fn is_link_group(&self) -> bool {
        let total = self.total;
        let is_all_links = 10 * total.linked >= 8 * total.text && 10 * total.links >= 7 * total.pieces;
        self.has_submenus
            || is_all_links
                && total.links > 2 * self.rows
                && total.text < 22 * total.links
                && self.pictured < 0.5
                && (!self.is_table || 20 * total.linked >= 19 * total.text)
    }
}

fn are_submenus<'p>(facts: &Facts<'p>, sample: &[&Record<'p>]) -> bool {
    const NODES_SEEN: usize = 300;
    // A filter has its count beside its link.
    let is_entry = |mass: &Mass| mass.links == 1 && (1..=60).contains(&mass.text) && mass.text - mass.linked <= 10;
    let listed_in = |node: Node<'p>| {
        let entries = || facts.filled_children(node).take(NODES_SEEN).map(|child| facts.mass(child)).filter(is_entry);
        if facts.mass(node).links >= 3 && entries().count() >= 3 { entries().map(|mass| mass.text).sum() } else { 0 }
    };
    let (mut listed, mut seen) = (0, 0);
    for record in sample {
        let nodes = || record.nodes().take(NODES_SEEN);
        listed += nodes().map(listed_in).sum::<usize>();
        seen += nodes().filter(|node| !node.is_element()).map(|node| facts.mass(node).text).sum::<usize>();
    }
    // Cells that are all links come in the same number in each row.
    let links = || sample.iter().map(|record| record.mass(facts).links);
    let is_ragged = links().max().zip(links().min()).is_some_and(|(most, fewest)| 2 * most >= 3 * fewest);
    // A paper's title comes before the links to its authors.
    let has_headline = |record: &&&Record| {
        let mut links =
            record.nodes().take(NODES_SEEN).filter(|node| node.tag() == "a").map(|link| facts.mass(link).text);
        links.find(|&text| text > 0).is_some_and(|text| text >= 30)
    };
    is_ragged && ratio(listed, seen) >= 0.6 && 2 * sample.iter().filter(has_headline).count() < sample.len()
}

fn is_tally(node: Node) -> bool {
    let count = node.content().and_then(|text| text.trim().strip_prefix('(')?.strip_suffix(')'));
    count.is_some_and(|count| count.chars().all(|character| character.is_ascii_digit() || ",. ".contains(character)))
}

fn is_field(node: Node) -> bool {
    let is_typed =
        !matches!(node.attribute("type"), Some("checkbox" | "radio" | "hidden" | "submit" | "button" | "image"));
    matches!(node.tag(), "input" | "textarea" | "select") && is_typed
}

/// Of two rows that are called the same, one may well have less than the other.
fn likeness(facts: &Facts, first: Node, second: Node) -> f32 {
    let (one, other) = (facts.sketch(first), facts.sketch(second));
    let is_namesake = first.attribute("class").is_some() && first.attribute("class") == second.attribute("class");
    let nested = if is_namesake { one.share_in(other).max(other.share_in(one)) } else { 0.0 };
    one.likeness(other).max(0.75 * nested)
}

/// Whether a record is a paragraph or a section of running text.
fn is_prose<'p>(facts: &Facts<'p>, record: &Record<'p>) -> bool {
    let (head, mass) = (record.head, record.mass(facts));
    if is_stretch_of_article(facts, record) {
        return true;
    }
    let is_untitled = facts.mass(head).linked < 3;
    let starts_with_link = || {
        record
            .nodes()
            .find(|&node| node.tag() == "a")
            .is_some_and(|link| facts.between(head.index(), link.index()).text == 0)
    };
    let only_child = |&node: &Node<'p>| {
        facts
            .filled_children(node)
            .next()
            .filter(|&child| child.has(Flags::BLOCK) && facts.mass(child).text == mass.text)
    };
    let head = std::iter::successors(Some(head), only_child)
        .last()
        .filter(|inner| inner.tag() == "p" && mass.text > 60)
        .unwrap_or(head);
    let is_lines = || {
        mass.text < 50 * head.child_elements().filter(|child| child.tag() == "br").count()
            && !head.children().next().is_some_and(|first| facts.mass(first).text > 0 && !first.is_element())
    };
    let starts_with_name =
        || facts.filled_children(head).next().is_some_and(|first| facts.between(head.index(), first.index()).text == 0);
    let sentences = |node: Node| {
        node.children().filter(|child| !child.is_element()).map(|text| facts.mass(text).text).sum::<usize>()
    };
    // An entry of a directory: a bold link, or a name on a line of its own and a link further on.
    let has_headword = || {
        let mut children = head.child_elements();
        let is_bold = |first: Node| first.subtree().take(2).any(|node| matches!(node.tag(), "b" | "strong"));
        mass.links > 0
            && starts_with_name()
            && children.next().is_some_and(is_bold)
            && (starts_with_link() || children.next().is_some_and(|next| next.tag() == "br"))
    };
    match head.tag() {
        "p" | "blockquote" | "pre" if record.rest.is_empty() => {
            let is_entry = || is_lines() || (starts_with_link() && mass.text < 200) || has_headword();
            2 * sentences(head) > mass.text && !is_entry()
        }
        _ if is_heading(head) => is_untitled && mass.text > 200,
        "li" | "div" | "span" if record.rest.is_empty() && 2 * sentences(head) > mass.text => {
            let has_title = starts_with_link() || (head.tag() != "li" && starts_with_name());
            mass.text > 90 && !is_lines() && !has_title
        }
        "a" | "b" | "strong" | "em" | "i" | "code" => {
            !record.rest.is_empty() && !head.has(Flags::BLOCK) && !starts_a_line(head) && !follows_a_stamp(facts, head)
        }
        "section" | "div" => {
            let paragraphs =
                head.child_elements().filter(|child| child.tag() == "p" && child.attribute("class").is_none());
            let title =
                facts.filled_children(head).next().filter(|&first| is_heading(first) && facts.mass(first).linked < 3);
            let running: usize = paragraphs.map(|paragraph| facts.mass(paragraph).text).sum();
            (title.is_some() || mass.headings == 0)
                && running > 250
                && 10 * running > 7 * mass.text
                && head.child_elements().all(|child| child.attribute("class").is_none() || is_heading(child))
        }
        _ => false,
    }
}

/// An article may come in like stretches: from one picture to the next, or from one advert to the next.
fn is_stretch_of_article<'p>(facts: &Facts<'p>, record: &Record<'p>) -> bool {
    let (head, mass) = (facts.mass(record.head), record.mass(facts));
    let is_entry = matches!(record.head.tag(), "li" | "article" | "tr") || mass.headings > 0;
    if is_entry || mass.text < 400 || 5 * mass.linked > mass.text {
        return false;
    }
    let follows_picture = head.images > 0 && head.links == 0 && 2 * head.text < mass.text;
    let paragraphs = || record.nodes().take(200).filter(|&node| node.tag() == "p" && facts.mass(node).text > 120);
    let opens_with_text =
        || paragraphs().next().is_some_and(|first| facts.between(record.head.index(), first.index()).text == 0);
    let is_dated = || record.nodes().take(200).any(|node| node.tag() == "time");
    follows_picture || (opens_with_text() && paragraphs().nth(1).is_some() && !is_dated())
}

/// Only a date or a number stands before it on its line.
fn follows_a_stamp(facts: &Facts, node: Node) -> bool {
    let mut before = preceding(node);
    let is_stamp =
        |text: Node| facts.mass(text).text <= 20 && text.content().is_some_and(|text| text.contains(char::is_numeric));
    before.next().is_some_and(is_stamp)
        && before.next().is_some_and(|start| start.tag() == "br" || start.contains(node))
}

fn starts_a_line(node: Node) -> bool {
    let mut before =
        preceding(node).filter(|node| node.content().is_none_or(|text| text.contains(char::is_alphanumeric)));
    before.next().and_then(Node::content).is_none_or(|text| text.trim_end_matches(' ').ends_with('\n'))
}
