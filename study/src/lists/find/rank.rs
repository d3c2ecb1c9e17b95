//! How much a run of records looks like the list that a person came for.

use std::collections::HashSet;

use super::zones::{self, Zone};
use crate::Node;
use crate::lists::facts::{Facts, Mass, is_heading, lineage, role};
use crate::lists::rows::profile::median;
use crate::lists::rows::{Record, Rows, grid};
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
    titled: f32,
    with_input: f32,
    pub prose: f32,
    /// How alike the markup of neighbours is, and how many of the rows differ in their text.
    pub likeness: f32,
    variety: f32,
    /// The share of the text that the largest row holds.
    largest: f32,
    is_table: bool,
}

impl Traits {
    pub fn of(facts: &Facts, records: &[Record]) -> Self {
        let sample: Vec<_> = spread(records, SAMPLE).collect();
        let masses: Vec<_> = sample.iter().map(|record| record.mass(facts)).collect();
        let share = |test: fn(&Mass) -> bool| ratio(masses.iter().filter(|mass| test(mass)).count(), masses.len());
        let total = records.iter().fold(Mass::default(), |sum, record| sum + record.mass(facts));
        let likeness: f32 =
            sample.windows(2).map(|pair| facts.sketch(pair[0].head).likeness(facts.sketch(pair[1].head))).sum();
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
            likeness: if sample.len() > 1 { likeness / (sample.len() - 1) as f32 } else { 1.0 },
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
    fn is_link_group(&self) -> bool {
        let total = self.total;
        let is_all_links = 10 * total.linked >= 8 * total.text && 10 * total.links >= 7 * total.pieces;
        is_all_links
            && total.links > 2 * self.rows
            && total.text < 22 * total.links
            && self.pictured < 0.5
            && !self.is_table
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
    let mut before = crate::lists::facts::preceding(node)
        .filter(|node| node.content().is_none_or(|text| text.contains(char::is_alphabetic)));
    before.next().is_none_or(|before| before.is_element())
}

pub struct Verdict {
    pub score: f32,
    /// Why it is furniture, if it is.
    pub furniture: Option<&'static str>,
}

/// Weighs a list by where it stands and what stands around it.
pub fn judge(facts: &Facts, rows: &Rows, traits: &Traits, prose: &Prose) -> Verdict {
    let page_text = facts.mass(facts.page.root()).text;
    let container = rows.container;
    // A wrapper of most of the page is its layout, whatever it is called.
    let is_layout = |node: Node| {
        ratio(facts.mass(node).text, page_text) > 0.6 && (traits.pieces > 1 || node != container) && node.tag() != "nav"
    };
    let first = rows.records[0].head;
    let around = || lineage(first.parent().unwrap_or(first)).filter(|&node| !is_layout(node));
    let zone = around()
        .find_map(zones::zone_of)
        .or_else(|| around().take(4).any(|node| zones::is_titled_as_aside(facts, node)).then_some(Zone::Aside));
    let is_in_main = lineage(container).any(|node| node.tag() == "main" || role(node) == "main");
    let is_rich = traits.pieces >= 3 && traits.rows >= 5 && !traits.is_link_group();
    let outside = prose.outside(rows);
    let is_article = outside > 700 && 2 * outside > traits.total.text;
    let is_short_links = traits.pieces <= 1 && traits.text < 25 && traits.linked > 0.5;
    let share = ratio(traits.total.text, page_text);

    let furniture = match zone {
        Some(Zone::Comments) if is_article => Some("comments on an article"),
        Some(Zone::Comments) => None,
        Some(zone) if !(is_rich && share > 0.4) => Some(zone.description()),
        _ => None,
    };
    let furniture = furniture.or(match () {
        () if traits.prose > 0.5 => Some("running text"),
        () if traits.is_link_group() && !(share > 0.5 && traits.rows >= 10) => Some("groups of links"),
        () if is_short_links && traits.pictured < 0.5 && !(share > 0.4 && traits.rows >= 8) => Some("short links"),
        () if traits.with_input > 0.7
            && traits.pieces <= 2
            && !traits.is_table
            && !(share > 0.5 && traits.rows >= 8) =>
        {
            Some("form controls")
        }
        () if traits.text == 0 && (traits.rows < 6 || page_text > 1500) => Some("pictures only"),
        () if is_article
            && outside > traits.total.text
            && !(is_rich && traits.rows >= 10 && 3 * traits.total.text > outside) =>
        {
            Some("a small part of an article")
        }
        () if traits.rows <= 4 && (traits.likeness < 0.55 || (traits.rows > 1 && traits.largest > 0.85)) => {
            Some("blocks of the layout")
        }
        () if traits.rows <= 4 && traits.pieces <= 1 && share < 0.6 => Some("a few lines"),
        () if share < 0.04 && traits.rows < 5 => Some("a small part of the page"),
        () => None,
    });
    let place = match zone {
        None | Some(Zone::Comments) if is_in_main => 1.3,
        None => 1.0,
        Some(Zone::Comments) => 0.7,
        Some(_) => 0.3,
    };
    Verdict { score: traits.score() * place * visibility(rows), furniture }
}

/// Less for a list that is off the page's side, or a narrow strip of it.
fn visibility(rows: &Rows) -> f32 {
    let (rect, viewport) = (rows.container.rect(), rows.container.frame().viewport);
    match () {
        () if rect.width == 0 || viewport.width == 0 => 1.0,
        () if rect.right() <= 0 && !rows.container.has(Flags::RTL) => 0.2,
        () => (0.4 + 1.5 * rect.width as f32 / viewport.width as f32).min(1.0),
    }
}

/// The paragraphs of running text on a page.
pub struct Prose<'p> {
    paragraphs: Vec<(Node<'p>, usize)>,
}

impl<'p> Prose<'p> {
    pub fn of(facts: &Facts<'p>) -> Self {
        const SENTENCE: usize = 80;
        let blocks = facts.page.elements().filter(|&node| facts.mass(node).text >= SENTENCE && node.has(Flags::BLOCK));
        let own_text = |block: Node| {
            block
                .children()
                .filter(|child| !child.has(Flags::BLOCK))
                .map(|child| facts.mass(child))
                .map(|mass| mass.text - mass.linked)
                .sum()
        };
        Self {
            paragraphs: blocks.map(|block| (block, own_text(block))).filter(|&(_, text)| text >= SENTENCE).collect(),
        }
    }

    /// The most text that one body of paragraphs holds outside the rows.
    fn outside(&self, rows: &Rows) -> usize {
        let mut bodies = std::collections::HashMap::new();
        for &(block, text) in self.paragraphs.iter().filter(|(block, _)| rows.part_holding(*block).is_none()) {
            *bodies.entry(block.parent()).or_insert(0) += text;
        }
        let mut bodies: Vec<_> = bodies.into_iter().filter(|&(_, text)| text > 500).collect();
        bodies.retain(|(body, _)| body.is_none_or(|body| zones::landmark_around(body).is_none()));
        bodies.into_iter().map(|(_, text)| text).max().unwrap_or(0)
    }
}
