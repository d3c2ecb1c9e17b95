//! What a run of records is like, wherever it stands.

use std::collections::HashSet;

use crate::Node;
use crate::lists::facts::{Facts, Mass, is_heading, preceding};
use crate::lists::rows::profile::median;
use crate::lists::rows::{Record, grid};
use crate::lists::sketch::{hash, mix, ratio, spread};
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
    pub prose: f32,
    /// How alike the markup of neighbours is, and how many of the rows differ in their text.
    pub likeness: f32,
    variety: f32,
    /// The share of the text that the largest row holds.
    pub largest: f32,
    pub is_table: bool,
}

impl Traits {
    pub fn of(facts: &Facts, records: &[Record]) -> Self {
        let sample: Vec<_> = spread(records, SAMPLE).collect();
        let masses: Vec<_> = sample.iter().map(|record| record.mass(facts)).collect();
        let share = |test: fn(&Mass) -> bool| ratio(masses.iter().filter(|mass| test(mass)).count(), masses.len());
        let total = records.iter().fold(Mass::default(), |sum, record| sum + record.mass(facts));
        let neighbours: Vec<_> = records.windows(2).step_by((records.len() / SAMPLE) | 1).collect();
        let likeness: f32 =
            neighbours.iter().map(|pair| facts.sketch(pair[0].head).likeness(facts.sketch(pair[1].head))).sum();
        let fingerprint = |record: &&Record| {
            let contents = record.nodes().take(80).filter_map(|node| node.content().or_else(|| node.attribute("src")));
            contents.fold(0, |sum, text| mix(sum, hash(text)))
        };
        Self {
            rows: records.len(),
            total,
            text: median(masses.iter().map(|mass| mass.text)),
            pieces: median(masses.iter().map(|mass| mass.pieces)),
            linked: share(|mass| mass.links > 0),
            pictured: share(|mass| mass.images > 0),
            titled: share(|mass| mass.headings > 0),
            with_input: share(|mass| mass.inputs > 0),
            prose: ratio(sample.iter().filter(|record| is_prose(facts, record)).count(), sample.len()),
            likeness: if neighbours.is_empty() { 1.0 } else { likeness / neighbours.len() as f32 },
            variety: ratio(sample.iter().map(fingerprint).collect::<HashSet<_>>().len(), sample.len()),
            largest: ratio(records.iter().map(|record| record.mass(facts).text).max().unwrap_or(0), total.text),
            is_table: sample.first().is_some_and(|record| grid::is_row(record.head)),
        }
    }

    /// From the rows alone, wherever they stand.
    pub fn score(&self) -> f32 {
        let fields = match self.pieces {
            0 => 0.15,
            1 => 0.3,
            2 => 0.65,
            3 => 0.9,
            _ => 1.0,
        };
        let rows = self.rows as f32;
        let count = rows.min(30.0).powf(0.9) * (rows / 30.0).max(1.0).powf(0.4);
        let size = (self.text.min(300) as f32 + 8.0 * self.pictured).powf(0.6);
        let extras =
            1.0 + 0.3 * self.linked + 0.3 * self.pictured + 0.4 * self.titled + if self.is_table { 0.3 } else { 0.0 };
        let evenness = if self.rows > 2 { (1.5 - 1.5 * self.largest).min(1.0) } else { 0.6 };
        let menus = if self.is_link_group() { 0.25 } else { 1.0 };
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
        is_all_links
            && total.links > 2 * self.rows
            && total.text < 22 * total.links
            && self.pictured < 0.5
            && (!self.is_table || 20 * total.linked >= 19 * total.text)
    }
}

/// Whether a record is a paragraph or a section of running text.
fn is_prose(facts: &Facts, record: &Record) -> bool {
    let (head, mass) = (record.head, record.mass(facts));
    let is_untitled = facts.mass(head).links == 0 || !is_heading(head);
    let starts_with_link = || {
        record
            .nodes()
            .find(|&node| node.tag() == "a")
            .is_some_and(|link| facts.between(head.index(), link.index()).text == 0)
    };
    let sentences = |node: Node| {
        node.children().filter(|child| !child.is_element()).map(|text| facts.mass(text).text).sum::<usize>()
    };
    match head.tag() {
        "p" | "blockquote" | "pre" if record.rest.is_empty() => {
            2 * sentences(head) > mass.text && !(starts_with_link() && mass.text < 200)
        }
        _ if is_heading(head) => is_untitled && mass.text > 200,
        "li" | "div" | "span" if record.rest.is_empty() && 2 * sentences(head) > mass.text => {
            mass.text > 90 && !starts_with_link()
        }
        "a" | "b" | "strong" | "em" | "i" | "code" => {
            !record.rest.is_empty() && !head.has(Flags::BLOCK) && !starts_a_line(head)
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

fn starts_a_line(node: Node) -> bool {
    let mut before =
        preceding(node).filter(|node| node.content().is_none_or(|text| text.contains(char::is_alphabetic)));
    before.next().is_none_or(|before| before.is_element())
}
