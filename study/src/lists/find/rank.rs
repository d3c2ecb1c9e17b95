//! Whether a list is the page's subject or its furniture, and how strongly.

use std::collections::HashMap;

use super::subject;
use super::traits::Traits;
use crate::Node;
use crate::dom::facts::{Facts, lineage, role};
use crate::dom::sketch::ratio;
use crate::dom::zones::{self, Zone};
use crate::lists::pager;
use crate::lists::rows::Rows;
use crate::lists::rows::table;
use crate::page::Flags;

pub struct Verdict {
    pub score: f32,
    /// Why it is furniture, if it is.
    pub furniture: Option<&'static str>,
}

/// What else the page holds, against which each list is weighed.
pub struct Context<'a, 'p> {
    facts: &'a Facts<'p>,
    /// Paragraphs of running text, with their lengths.
    paragraphs: Vec<(Node<'p>, usize)>,
    /// The text outside menus, headers, footers and sidebars.
    content: usize,
    titles: Vec<Node<'p>>,
    passwords: Vec<Node<'p>>,
    /// The page tells other sites when it was published, as an article does.
    claims_article: bool,
}

impl<'a, 'p> Context<'a, 'p> {
    pub fn of(facts: &'a Facts<'p>) -> Self {
        const SENTENCE: usize = 80;
        let mut context = Self {
            facts,
            paragraphs: Vec::new(),
            content: facts.mass(facts.page.root()).text,
            titles: Vec::new(),
            passwords: Vec::new(),
            claims_article: facts.page.elements().take_while(|node| node.tag() != "body").any(|node| {
                matches!(node.attribute("property"), Some("article:published_time"))
                    || node.attribute("itemprop") == Some("datePublished")
            }),
        };
        let mut landmark_end = 0;
        for node in facts.page.elements().filter(|node| node.is_visible()) {
            if node.tag() == "h1" {
                context.titles.push(node);
            }
            if node.index() < landmark_end {
                continue;
            }
            let mass = facts.mass(node);
            if zones::landmark(node).is_some() {
                (landmark_end, context.content) = (node.end(), context.content.saturating_sub(mass.text));
            } else if node.tag() == "input" && node.attribute("type") == Some("password") {
                context.passwords.push(node);
            } else if mass.text >= SENTENCE && node.has(Flags::BLOCK) {
                let inline = node.children().filter(|child| !child.has(Flags::BLOCK)).map(|child| facts.mass(child));
                let text = inline.map(|mass| mass.text - mass.linked).sum();
                context.paragraphs.extend((text >= SENTENCE).then_some((node, text)));
            }
        }
        context
    }

    /// The most text that one body of paragraphs holds outside the rows.
    fn article_beside(&self, rows: &Rows) -> usize {
        let mut bodies = HashMap::new();
        for &(block, text) in self.paragraphs.iter().filter(|(block, _)| rows.part_holding(*block).is_none()) {
            // Paragraphs may each have a wrapper, or stand in sections.
            let is_body = |&outer: &Node| self.facts.mass(outer).text > text + 20 && outer.tag() != "section";
            let body = block.ancestors().take(3).find(is_body).or(block.parent());
            *bodies.entry(body).or_insert(0) += text;
        }
        bodies.into_values().max().unwrap_or(0)
    }

    fn zone(&self, rows: &Rows, traits: &Traits) -> Option<Zone> {
        let facts = self.facts;
        let page_text = facts.mass(facts.page.root()).text;
        // A wrapper of most of the page is its layout, whatever it is called.
        let is_layout = |node: Node| {
            ratio(facts.mass(node).text, page_text) > 0.6
                && ratio(facts.mass(node).linked, facts.mass(node).text) < 0.75
        };
        let first = rows.records[0].head;
        let around = || first.ancestors().filter(|&node| !is_layout(node));
        // A restaurant has a menu too.
        let is_of_dishes = |node: Node| {
            traits.pieces > 1 && 2 * traits.total.linked < traits.total.text && zones::landmark(node).is_none()
        };
        let named =
            around().find_map(|node| zones::zone_of(node).filter(|&zone| zone != Zone::Menu || !is_of_dishes(node)));
        named.or_else(|| {
            first.ancestors().take(4).any(|node| zones::is_titled_as_aside(facts, node)).then_some(Zone::Aside)
        })
    }

    fn is_under_title(&self, rows: &Rows) -> bool {
        self.titles.iter().take(8).any(|&title| title.end() <= rows.start() && rows.distance(self.facts, title) < 300)
    }

    /// The page's title is in one of a few blocks that differ.
    fn has_title_in_one(&self, rows: &Rows, traits: &Traits) -> bool {
        let held = self.titles.iter().take(8).filter(|&&title| rows.part_holding(title).is_some());
        (2..=6).contains(&traits.rows) && traits.likeness < 0.7 && held.count() == 1
    }

    /// Rows of one list have the same controls, and the steps of a form do not.
    fn are_steps_of_form(&self, rows: &Rows, traits: &Traits) -> bool {
        let has_password = || self.passwords.iter().take(4).any(|&field| rows.part_holding(field).is_some());
        let asks = traits.with_input >= 0.5 && traits.with_field > 0.15 && traits.linked < 0.5;
        (asks && traits.likeness < 0.8) || (traits.likeness < 0.7 && has_password())
    }

    /// `is_final` allows the costlier look for a pager.
    pub fn judge(&self, rows: &Rows<'p>, traits: &Traits, is_final: bool) -> Verdict {
        let zone = self.zone(rows, traits);
        let is_paged = is_final && traits.rows > 2 && pager::is_beside(self.facts, rows);
        let is_in_main = lineage(rows.container).any(|node| node.tag() == "main" || role(node) == "main");
        let place = match zone {
            None => 1.0,
            Some(Zone::Comments) => 0.7,
            Some(_) => 0.3,
        };
        let boosts = [(is_in_main, 1.3), (self.is_under_title(rows), 1.3), (is_paged, 1.8)];
        let boost: f32 = boosts.iter().filter(|(applies, _)| *applies).map(|(_, factor)| factor).product();
        let part = || {
            if is_final && !is_paged {
                subject::part(self.facts, rows, traits, self.article_beside(rows) > 200)
            } else {
                None
            }
        };
        Verdict {
            score: traits.score() * place * boost * visibility(rows),
            furniture: self.furniture(rows, traits, zone, is_paged).or_else(part),
        }
    }

    fn furniture(&self, rows: &Rows<'p>, traits: &Traits, zone: Option<Zone>, is_paged: bool) -> Option<&'static str> {
        let total = traits.total;
        // A row that opens has more to it than it shows.
        let pieces = traits.pieces + usize::from(traits.folding > 0.7 && traits.linked < 0.5);
        let count = traits.rows;
        let share = ratio(total.text, self.content.max(total.text));
        let is_rich = pieces >= 3 && count >= 5 && !traits.is_link_group();
        let article = self.article_beside(rows);
        let is_article = article > 700;
        let is_subject = is_paged || (share > 0.5 && count >= 8) || (share > 0.7 && count >= 4);
        let is_by_password = || self.passwords.iter().take(4).any(|&field| rows.distance(self.facts, field) < 1200);
        let is_in_form = || {
            lineage(rows.container)
                .take(5)
                .any(|node| node.tag() == "form" && self.facts.mass(node).inputs > total.inputs + 2)
        };
        let is_plain = traits.linked < 0.5 && traits.pictured < 0.5 && !traits.is_table;
        // As in a bibliography, whose entries read as sentences.
        let are_entries = rows.records[0].head.tag() == "li"
            && count >= 8
            && share > 0.7
            && !is_article
            && (traits.linked > 0.9 || is_paged);
        let is_in_article = || {
            lineage(rows.container)
                .any(|outer| outer.tag() == "article" && self.titles.iter().take(8).any(|&title| outer.contains(title)))
        };
        let are_teasers = traits.linked > 0.7 && !traits.is_table && count <= 20 && 2 * total.text < 3 * article;
        let has_titles = || !table::titles(self.facts, &rows.records[0]).is_empty();
        Some(match zone {
            Some(Zone::Comments) if is_article && !(is_paged && total.text > 3 * article) => "comments on an article",
            Some(Zone::Comments) | None => match () {
                () if traits.prose > 0.5 && !are_entries => "running text",
                () if (traits.is_link_group() && !is_subject) || (traits.has_submenus && !is_paged) => {
                    "groups of links"
                }
                () if !is_paged && self.are_steps_of_form(rows, traits) && !has_titles() => "part of a form",
                () if !is_paged && (are_blocks(traits, has_titles) || self.has_title_in_one(rows, traits)) => {
                    "blocks of the layout"
                }
                () if self.claims_article && is_article && are_teasers && !is_paged && !is_in_article() => {
                    "teasers beside an article"
                }
                () if pieces <= 1
                    && traits.text < 25
                    && traits.linked > 0.5
                    && traits.pictured < 0.5
                    && !is_subject =>
                {
                    "short links"
                }
                () if pieces <= 1 && is_plain && !is_subject && (share < 0.6 || count < 4) => "a few lines",
                () if traits.with_input > 0.7 && pieces <= 2 && !traits.is_table && !is_subject => "form controls",
                () if traits.with_field > 0.7
                    && pieces <= 3
                    && traits.linked + traits.pictured < 0.5
                    && !has_titles() =>
                {
                    "form controls"
                }
                () if (count < 5 || is_plain || pieces <= 1)
                    && !is_rich
                    && !is_paged
                    && (is_by_password() || is_in_form()) =>
                {
                    "part of a form"
                }
                () if traits.text == 0 && !is_paged && (count < 6 || self.content > 1500) => "pictures only",
                () if is_article
                    && article > total.text
                    && !is_paged
                    && !(is_rich && count >= 10 && 3 * total.text > article) =>
                {
                    "a small part of an article"
                }
                () if count > 4 || is_paged => {
                    return (share < 0.1 && pieces <= 1).then_some("a small part of the page");
                }
                () if pieces <= 1 && share < 0.6 => "a few lines",
                () if share < if pieces >= 3 && !is_plain { 0.06 } else { 0.25 } => "a small part of the page",
                () => return None,
            },
            Some(zone) => {
                let page_share = ratio(total.text, self.facts.mass(self.facts.page.root()).text);
                // A class may mislead, but "Related" over the teasers under an article does not.
                let is_rail = || {
                    article > 400
                        && !is_paged
                        && rows.records[0]
                            .head
                            .ancestors()
                            .take(4)
                            .any(|node| zones::is_titled_as_aside(self.facts, node))
                };
                let is_misnamed = (is_rich && page_share > 0.4)
                    || (is_paged && is_rich && zone != Zone::Carousel)
                    || (pieces > 1 && count >= 5 && page_share > 0.7);
                let is_menu = traits.is_link_group() && (traits.has_submenus || zone == Zone::Menu);
                return (!is_misnamed || is_menu || is_rail()).then_some(zone.description());
            }
        })
    }
}

/// Whether the rows have too little in common. The more there are, the less they need.
fn are_blocks(traits: &Traits, has_titles: impl Fn() -> bool) -> bool {
    match traits.rows {
        1 => !has_titles(),
        2..=4 => traits.likeness < 0.55 || traits.largest > 0.85,
        // An opened row is unlike a closed one.
        _ if traits.is_table || traits.folding > 0.5 => false,
        5..=8 => traits.likeness < if traits.largest > 0.9 { 0.7 } else { 0.42 },
        _ => traits.likeness < 0.2,
    }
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
