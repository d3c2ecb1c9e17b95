//! What a run of records is like, wherever it stands.

use std::collections::HashSet;

use super::prose::is_prose;
use crate::Node;
use crate::dom::facts::{Facts, Mass};
use crate::dom::sketch::{hash, mix, ratio, spread};
use crate::lists::rows::profile::median;
use crate::lists::rows::{Record, grid};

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
    pub variety: f32,
    /// The share of the text that the largest row holds.
    pub largest: f32,
    pub is_table: bool,
    /// Each row is mostly a list of links of its own, as in a menu of menus or a panel of filters.
    pub has_submenus: bool,
    /// Each row is a link and a count in brackets, as the choices of a filter are.
    pub are_tallies: bool,
    /// How much the rows look like a list, wherever they stand. It picks the runs that are worth gathering.
    pub promise: f32,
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
            // A post may open with a long run of the same buttons, so its length counts too.
            contents.fold(record.mass(facts).text as u32, |sum, text| mix(sum, hash(text)))
        };
        let is_table = sample.first().is_some_and(|record| record.is_flat || grid::is_row(record.head));
        let is_mostly_links =
            total.links >= (5 * records.len()).max(4 * total.images) && 2 * total.linked >= total.text;
        let traits = Self {
            promise: 0.0,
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
        };
        Self { promise: traits.weigh(), ..traits }
    }

    fn weigh(&self) -> f32 {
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

    /// Whether the rows have too little in common. The more there are, the less they need.
    pub fn are_unlike(&self) -> bool {
        match self.rows {
            // An opened row is unlike a closed one.
            5.. if self.is_table || self.folding > 0.5 => false,
            0 | 1 => false,
            2..=4 => self.likeness < 0.55 || self.largest > 0.85,
            5..=8 => self.likeness < if self.largest > 0.9 { 0.7 } else { 0.42 },
            _ => self.likeness < 0.2,
        }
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
    if let Some((one, other)) = first.content().zip(second.content()) {
        return if pattern(one) == pattern(other) { 1.0 } else { 0.2 };
    }
    if first.tag() == "tr" && second.tag() == "tr" && grid::has_same_cells(first, second) {
        return facts.sketch(first).likeness(facts.sketch(second)).max(0.7);
    }
    let (one, other) = (facts.sketch(first), facts.sketch(second));
    let is_namesake = first.attribute("class").is_some() && first.attribute("class") == second.attribute("class");
    let nested = if is_namesake { one.share_in(other).max(other.share_in(one)) } else { 0.0 };
    one.likeness(other).max(0.75 * nested)
}

/// A line of bare text has no markup to compare, only its separators and where it has figures.
fn pattern(line: &str) -> Vec<char> {
    let marks = line.chars().filter(|&character| character.is_numeric() || ",;:|–—(@".contains(character));
    let mut marks: Vec<_> = marks.map(|mark| if mark.is_numeric() { '0' } else { mark }).collect();
    marks.dedup();
    marks
}
