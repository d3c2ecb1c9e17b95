//! Finds a field that has only a name, a description and a type, by ranking what the page offers for it.
//!
//! A candidate scores for how well its name fits, for the kind of statement that it is, and for being near the
//! heading. One that stays under [`ENOUGH`] is never taken.

use std::collections::HashMap;

use listwright_protocol::harvest::{Choice, WantedCell};
use listwright_protocol::lists::Kind;

use super::pairs::{self, LINE_NODES, Marking};
use super::statements::{Candidate, Statements};
use super::{cell, forms, place, price, prose, stock, structured};
use crate::roles::{Likeness, Role, Wanted};
use crate::sorting::Sorting;
use crate::{Node, mask};

pub const ENOUGH: f32 = 5.0;
/// For a value at the heading itself.
pub const NEAR: f32 = 1.5;
const STRUCTURED: f32 = 4.5;
/// Structured data writes numbers and dates in full and in one way.
const TYPED_STRUCTURED: f32 = 7.0;
const HEADING: f32 = 6.7;
const META: f32 = 2.6;
const NAMED_ELEMENT: f32 = 2.0;
const MOST_CHOICES: usize = 4;
const MOST_NAMED: usize = 200;

struct Field<'s, 'p> {
    page: &'s Statements<'p>,
    wanted: Wanted,
    role: Option<Role>,
    kind: Option<Kind>,
}

/// The best candidates, best first.
pub fn choices(page: &Statements, asked: &WantedCell) -> Vec<Choice> {
    let wanted = Wanted::new(&asked.field.name, asked.field.description.as_deref());
    let field = Field { page, role: wanted.role(), wanted, kind: asked.field.kind };
    let mut candidates = field.candidates();
    candidates.retain(|candidate| candidate.score >= ENOUGH);
    candidates.order_by(|one, other| other.score.total_cmp(&one.score));
    let choice = |Candidate { value, node, is_stated, .. }| {
        let value = page.masked(&asked.field.name, &value);
        Choice {
            value,
            place: node.map(place::of),
            may_be_frame: !is_stated && field.role.is_some_and(forms::is_distinctive),
        }
    };
    candidates.into_iter().take(MOST_CHOICES).map(choice).collect()
}

fn points(likeness: Likeness) -> f32 {
    match likeness {
        Likeness::Same => 3.0,
        Likeness::Synonym => 2.7,
        Likeness::Described(words) => 0.8 + 0.2 * words.min(5) as f32,
        Likeness::Narrower => 0.8,
        Likeness::Related => 0.6,
    }
}

impl<'p> Field<'_, 'p> {
    fn candidates(&self) -> Vec<Candidate<'p>> {
        let mut found = [self.structured(), self.labelled(), self.named_elements()].concat();
        let subject = &self.page.subject;
        if let Some((heading, likeness)) = subject.heading.zip(self.wanted.likeness("title")) {
            found.push(Candidate::guess(self.heading_text(heading), Some(heading), HEADING + points(likeness)));
        }
        match self.role {
            Some(Role::Price) => price::rank(self.page, self.kind, &mut found),
            Some(Role::Availability) => stock::rank(self.page, self.kind, &mut found),
            Some(role @ (Role::Body | Role::Description)) => prose::rank(self.page, role, &mut found),
            Some(role) => found.extend(forms::candidates(self.page, role)),
            None => {}
        }
        // An empty value stands for a label that has none, and keeps a weaker candidate from taking its place.
        found.retain(|candidate| candidate.value.is_empty() || forms::fits(&candidate.value, self.role, self.kind));
        found
    }

    /// A heading may also hold a badge, a code or a price.
    fn heading_text(&self, heading: Node) -> String {
        let text = heading.text();
        let names = ["name", "headline"].into_iter().filter_map(|name| self.page.property(name));
        names
            .filter(|name| 2 * name.len() > text.len())
            .find(|name| text.contains(name))
            .map_or(text.clone(), str::to_owned)
    }

    fn structured(&self) -> Vec<Candidate<'p>> {
        let is_typed = matches!(self.kind, Some(Kind::Number | Kind::Date | Kind::Boolean));
        let base = if is_typed { TYPED_STRUCTURED } else { STRUCTURED };
        // In schema.org, `text` is the body of a post.
        let stated =
            self.page.structured.iter().map(|(name, value)| (if name == "text" { "body" } else { name }, value, true));
        let metas = self.page.metas.iter().map(|(name, value)| (*name, value, false));
        let candidate = |(name, value, is_stated): (&str, &String, bool)| {
            let score = points(self.wanted.likeness(name)?) + if is_stated { base } else { META };
            Some(Candidate { value: value.clone(), node: None, score, is_stated })
        };
        stated.chain(metas).filter_map(candidate).collect()
    }

    fn labelled(&self) -> Vec<Candidate<'p>> {
        let candidate = |pair: &pairs::Pair<'p>| {
            let likeness = self.wanted.likeness(&pair.label).or_else(|| forms::likeness(&pair.label, self.role?))?;
            let base = match pair.marking {
                Marking::Declared | Marking::Aligned => 5.2,
                Marking::Stressed => 3.6,
                Marking::Placed if matches!(self.role, Some(Role::Sku | Role::Id | Role::Gtin)) => 4.6,
                Marking::Placed => 2.0,
            };
            let is_blank_field = pair.parts.iter().flat_map(|part| part.subtree().take(LINE_NODES)).any(cell::is_field);
            let typed = pair.parts.iter().find_map(|part| cell::typed(*part, self.role, self.kind));
            let value = typed.unwrap_or_else(|| mask::labelled(&pair.label, &pair.value()).into_owned());
            let is_plain_absence = likeness >= Likeness::Synonym && pair.marking > Marking::Placed && !is_blank_field;
            let is_too_large = pair.size() > 4 * LINE_NODES && !self.is_text();
            if is_too_large || value.is_empty() && (!is_plain_absence || pair.parts.is_empty()) {
                return None;
            }
            // Structured data may have what the page shows only as a picture, or not yet.
            let base = if value.is_empty() { 2.9 } else { base };
            let score = points(likeness) + base + NEAR * self.page.subject.nearness(pair.node);
            Some(Candidate {
                value: forms::trimmed(value, self.role),
                node: pair.parts.first().copied(),
                score,
                is_stated: true,
            })
        };
        self.page.pairs.iter().filter_map(candidate).collect()
    }

    fn is_text(&self) -> bool {
        matches!(self.role, Some(Role::Body | Role::Description) | None)
    }

    /// Those that the page's authors call by the field's name, in a class, an id or a hook for tests.
    fn named_elements(&self) -> Vec<Candidate<'p>> {
        let subject = &self.page.subject;
        let mut known: HashMap<&str, Option<f32>> = HashMap::new();
        let mut fit = |name: &'p str| {
            *known.entry(name).or_insert_with(|| match self.wanted.likeness(name) {
                Some(likeness @ (Likeness::Same | Likeness::Synonym)) => Some(points(likeness)),
                Some(Likeness::Narrower) => Some(2.1),
                _ => self
                    .role
                    .filter(|role| Role::ending(name) == Some(*role) || forms::is_named(name, *role))
                    .map(|_| 2.0),
            })
        };
        let is_candidate = |node: &Node| subject.owns(*node) || node.tag() == "meta" && !subject.is_other(*node);
        let mut found = Vec::new();
        for node in subject.page.elements().filter(is_candidate) {
            let names = node.attributes().filter(|(attribute, _)| is_naming(attribute));
            let best =
                names.flat_map(|(_, names)| names.split_ascii_whitespace()).filter_map(&mut fit).reduce(f32::max);
            let Some((fit, value)) = best.and_then(|fit| Some((fit, self.value_of(node)?))) else { continue };
            let declared = if node.attribute("itemprop").is_some() { 0.5 } else { 0.0 };
            // Of a wrapper and the element in it, the inner one has less beside the value.
            let loose =
                if self.is_text() { 0.0 } else { 0.05 * subject.texts_in(node).saturating_sub(1).min(12) as f32 };
            found.push(Candidate::guess(
                value,
                Some(node),
                fit + NAMED_ELEMENT + declared - loose + NEAR * subject.nearness(node),
            ));
            if found.len() == MOST_NAMED {
                break;
            }
        }
        found
    }

    /// An element's value, without a label that it holds.
    fn value_of(&self, node: Node) -> Option<String> {
        let is_prose = matches!(self.role, Some(Role::Body | Role::Description));
        if matches!(node.tag(), "label" | "button" | "th" | "dt") || node.end() - node.index() > LINE_NODES && !is_prose
        {
            return None;
        }
        let stated = node.attribute("content").filter(|_| node.attribute("itemprop").is_some()).map(str::to_owned);
        let stated = stated.map(|text| structured::term(&text).to_owned());
        let text = stated.or_else(|| cell::typed(node, self.role, self.kind)).unwrap_or_else(|| cell::value(node));
        let is_label = |label: &str| label.len() <= 60 && self.wanted.likeness(label) >= Some(Likeness::Synonym);
        let value = match text.split_once([':', '：']) {
            Some((label, value)) if is_label(label) || value.is_empty() => value.trim(),
            _ => text.as_str(),
        };
        let is_value = !value.is_empty() && !is_label(value) && !self.is_denied(value);
        is_value.then(|| forms::trimmed(value.to_owned(), self.role))
    }

    fn is_denied(&self, value: &str) -> bool {
        let named = value.split(' ').nth(1).filter(|word| value.len() <= 60 && self.wanted.likeness(word).is_some());
        named.is_some_and(|word| pairs::denies(value, word))
    }
}

fn is_naming(attribute: &str) -> bool {
    matches!(attribute, "class" | "id" | "itemprop" | "data-field" | "data-name" | "data-cy")
        || attribute.starts_with("data-test")
        || attribute.starts_with("data-qa")
}
