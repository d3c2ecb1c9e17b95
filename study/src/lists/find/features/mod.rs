//! What speaks for and against a candidate. Each file has the features of one subject, with their cases.
//!
//! A feature's name is what `listwright explain` prints and what `weights.txt` lists. No feature
//! decides anything: after a change here, fit the weights again.

mod address;
mod article;
mod description;
mod form;
mod geometry;
mod likeness;
mod links;
mod menu;
mod no_list;
mod paging;
mod posts;
mod records;
mod size;
#[cfg(test)]
mod testing;
mod title;
mod values;
mod zone;

use super::Candidate;
use super::nesting::Nesting;
use super::traits::Traits;
use crate::Node;
use crate::dom::facts::Facts;
use crate::dom::sketch::{ratio, spread};
use crate::dom::zones;
use crate::lists::pager;
use crate::lists::rows::{Record, Rows, table};
use crate::model::Features;
use crate::page::Flags;

const SAMPLE: usize = 8;

const ALL: &[fn(&Subject, &mut Features)] = &[
    size::add,
    values::add,
    links::add,
    address::add,
    records::add,
    posts::add,
    likeness::add,
    zone::add,
    title::add,
    paging::add,
    article::add,
    menu::add,
    form::add,
    description::add,
    geometry::add,
];

/// Gives each candidate its features, and returns those of "no list".
pub fn describe<'p>(facts: &Facts<'p>, candidates: &mut [Candidate<'p>]) -> Features {
    let mut context = Context::of(facts);
    context.article = article::beside(facts, &context, None);
    let most_promise = candidates
        .iter()
        .filter(|list| list.nesting.may_have_fields && !list.nesting.is_groups)
        .map(|list| list.traits.promise)
        .fold(0.0, f32::max);
    for Candidate { rows, traits, nesting, home, features, .. } in candidates {
        let subject = Subject {
            facts,
            context: &context,
            rows,
            traits,
            nesting: *nesting,
            home: *home,
            most_promise,
            share: ratio(traits.total.text, context.content.max(traits.total.text)),
            article: article::beside(facts, &context, Some(rows)),
            is_paged: pager::is_beside(facts, rows),
            dated: values::dated(rows),
            has_titles: table::titles(facts, &rows.records[0]).len() > 1,
        };
        ALL.iter().for_each(|add| add(&subject, features));
    }
    no_list::features(facts, &context)
}

/// A candidate, and what several features ask about it.
struct Subject<'a, 'p> {
    facts: &'a Facts<'p>,
    context: &'a Context<'p>,
    rows: &'a Rows<'p>,
    traits: &'a Traits,
    nesting: Nesting,
    home: Node<'p>,
    /// Of any candidate that is no menu, margin, running text or groups of rows.
    most_promise: f32,
    /// Its part of the page's content.
    share: f32,
    /// The length of the longest running text outside it.
    article: usize,
    is_paged: bool,
    /// The share of its rows that show a date.
    dated: f32,
    /// Its columns have titles.
    has_titles: bool,
}

impl<'p> Subject<'_, 'p> {
    fn first(&self) -> Node<'p> {
        self.rows.records[0].head
    }

    fn sample(&self) -> impl Iterator<Item = &Record<'p>> + Clone {
        spread(&self.rows.records, SAMPLE)
    }

    /// The longest link of each row of the sample.
    fn links(&self) -> Vec<Node<'p>> {
        let text = |link: Node| self.facts.mass(link).text;
        let longest = |record: &Record<'p>| {
            let links = record.nodes().take(120).filter(|node| node.tag() == "a" && node.attribute("href").is_some());
            links.reduce(|best, link| if text(link) > text(best) { link } else { best })
        };
        self.sample().filter_map(longest).collect()
    }

    /// How plainly the rows are things of one kind, and no menu, margin or wrapper.
    fn soundness(&self) -> f32 {
        f32::from(self.nesting.may_have_fields && !self.nesting.is_wrapper()) * ramp(self.traits.likeness, 0.4, 0.75)
    }

    /// The share of the rows in which a shown node passes a test.
    fn having(&self, test: &dyn Fn(Node<'p>) -> bool) -> f32 {
        having(self.rows, test)
    }
}

fn having<'p>(rows: &Rows<'p>, test: &dyn Fn(Node<'p>) -> bool) -> f32 {
    let has = |record: &&Record<'p>| record.nodes().take(300).any(|node| node.is_visible() && test(node));
    let sample = spread(&rows.records, SAMPLE);
    ratio(sample.clone().filter(has).count(), sample.count())
}

/// What else the page holds.
#[derive(Default)]
struct Context<'p> {
    /// Paragraphs of running text, with their lengths.
    paragraphs: Vec<(Node<'p>, usize)>,
    /// The text outside menus, headers, footers and sidebars.
    content: usize,
    /// The length of its longest running text.
    article: usize,
    titles: Vec<Node<'p>>,
    passwords: Vec<Node<'p>>,
    /// The boxes for a message.
    messages: Vec<Node<'p>>,
    blocks_of_code: usize,
    offers: description::Offers<'p>,
    declared: no_list::Declared,
}

impl<'p> Context<'p> {
    fn of(facts: &Facts<'p>) -> Self {
        const SENTENCE: usize = 80;
        const MOST_BUTTONS: usize = 600;
        let mut context = Self { content: facts.mass(facts.page.root()).text, ..Self::default() };
        let (mut landmark_end, mut buttons) = (0, Vec::new());
        for node in facts.page.elements() {
            context.declared.note(node);
            if !node.is_visible() {
                continue;
            }
            let mass = facts.mass(node);
            if node.tag() == "h1" && mass.text > 0 && context.titles.len() < 8 {
                context.titles.push(node);
            }
            if node.index() < landmark_end {
                continue;
            }
            context.blocks_of_code += usize::from(node.tag() == "pre");
            if zones::landmark(node).is_some() {
                (landmark_end, context.content) = (node.end(), context.content.saturating_sub(mass.text));
            } else if node.tag() == "input" && node.attribute("type") == Some("password") {
                context.passwords.push(node);
            } else if node.tag() == "textarea" {
                context.messages.push(node);
            } else if matches!(node.tag(), "a" | "button") && (4..=30).contains(&mass.text) {
                buttons.extend((buttons.len() < MOST_BUTTONS).then_some(node));
            } else if mass.text >= SENTENCE && node.has(Flags::BLOCK) {
                let inline = node.children().filter(|child| !child.has(Flags::BLOCK)).map(|child| facts.mass(child));
                let text = inline.map(|mass| mass.text - mass.linked).sum();
                context.paragraphs.extend((text >= SENTENCE).then_some((node, text)));
            }
        }
        context.offers = description::Offers::among(&buttons);
        context
    }
}

/// From 0 at nothing to 1 at `full`, growing by equal steps as the amount doubles.
fn scale(amount: usize, full: usize) -> f32 {
    (amount.min(full) as f32).ln_1p() / (full as f32).ln_1p()
}

/// From 0 at `low` to 1 at `high`.
fn ramp(value: f32, low: f32, high: f32) -> f32 {
    ((value - low) / (high - low)).clamp(0.0, 1.0)
}
