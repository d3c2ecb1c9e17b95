//! All that is read from a page once, for its facts and for each field that is asked for by name.

use std::cell::OnceCell;
use std::collections::HashMap;

use listwright_protocol::MASKED;
use listwright_protocol::harvest::Choice;
use serde_json::Value;

use super::pairs::{self, Marking, Pair};
use super::subject::Subject;
use super::{cell, microdata, place, structured};
use crate::sorting::Sorting;
use crate::{Node, Page, mask};

/// As nearness, and in characters.
const FARTHEST_SPOT: f32 = 0.3;
const LONGEST_SPOT: usize = 300;

/// The Open Graph and `<meta>` properties that describe the subject.
const PROPERTIES: [(&str, &str); 16] = [
    ("og:title", "title"),
    ("og:description", "description"),
    ("description", "description"),
    ("og:image", "image"),
    ("product:price:amount", "price"),
    ("og:price:amount", "price"),
    ("product:price:currency", "price_currency"),
    ("og:price:currency", "price_currency"),
    ("product:availability", "availability"),
    ("og:availability", "availability"),
    ("product:retailer_item_id", "sku"),
    ("product:brand", "brand"),
    ("article:published_time", "date_published"),
    ("article:modified_time", "date_modified"),
    ("article:section", "section"),
    ("author", "author"),
];

pub struct Statements<'p> {
    pub subject: Subject<'p>,
    /// The properties of the subject in the JSON-LD, then in the microdata, each under its column's name.
    pub structured: Vec<(String, String)>,
    pub pairs: Vec<Pair<'p>>,
    pub metas: Vec<(&'static str, String)>,
    /// The values that their labels call secrets.
    secrets: Vec<String>,
    pub prices: OnceCell<Vec<Candidate<'p>>>,
}

/// A value that may be the one asked for.
#[derive(Clone)]
pub struct Candidate<'p> {
    pub value: String,
    pub node: Option<Node<'p>>,
    pub score: f32,
    /// The page itself names it as this field, by a label or in its structured data.
    pub is_stated: bool,
}

impl<'p> Candidate<'p> {
    pub fn guess(value: impl Into<String>, node: Option<Node<'p>>, score: f32) -> Self {
        Self { value: value.into(), node, score, is_stated: false }
    }
}

impl<'p> Statements<'p> {
    pub fn of(page: &'p Page, documents: &[Value]) -> Self {
        let subject = Subject::of(page, &structured::names(documents));
        let (title, items) = (subject.title(), microdata::items(&subject));
        let structured =
            [documents, &items].map(|items| structured::facts(items, &title, &page.top_frame().url)).concat();
        let mut metas: Vec<_> =
            PROPERTIES.into_iter().filter_map(|(property, name)| Some((name, subject.meta(property)?))).collect();
        metas.order_by_key(|(name, _)| PROPERTIES.iter().position(|(_, own)| own == name));
        metas.dedup_by_key(|(name, _)| *name);
        let pairs = pairs::of(&subject);
        let secret = |pair: &Pair| {
            let value = Some(pair).filter(|pair| mask::is_secret_name(&pair.label))?.shown_text();
            (mask::labelled(&pair.label, &value) != value).then_some(value)
        };
        let secrets = pairs.iter().filter_map(secret).collect();
        Self { pairs, subject, structured, metas, secrets, prices: OnceCell::new() }
    }

    /// Masks a value by its name and its shape. A long text may also hold what a label elsewhere calls a secret.
    pub fn masked(&self, name: &str, value: &str) -> String {
        let value = self.secrets.iter().fold(value.to_owned(), |value, secret| value.replace(secret, MASKED));
        mask::text(&mask::labelled(name, &value)).into_owned()
    }

    /// The short texts near the heading that no label names, each alone at its place.
    pub fn spots(&self) -> Vec<Choice> {
        let subject = &self.subject;
        let mut places: HashMap<u32, Vec<Node>> = HashMap::new();
        for element in subject.own_texts().filter_map(|(node, _)| node.parent()) {
            places.entry(place::of(element)).or_default().push(element);
        }
        let declared = self.pairs.iter().filter(|pair| pair.marking >= Marking::Aligned);
        let labelled: Vec<Node> = declared.flat_map(|pair| pair.parts.iter().chain([&pair.node])).copied().collect();
        let is_spot = |node: Node| {
            subject.nearness(node) >= FARTHEST_SPOT
                && subject.facts.mass(node).text <= LONGEST_SPOT
                && !labelled.iter().any(|part| part.contains(node) || node.contains(*part))
        };
        let mut spots: Vec<_> = places
            .into_iter()
            .filter(|(_, nodes)| nodes.iter().all(|node| *node == nodes[0]) && is_spot(nodes[0]))
            .collect();
        spots.order_by_key(|(_, nodes)| nodes[0]);
        let choice = |(place, nodes): (u32, Vec<Node>)| Choice {
            value: self.masked("", &cell::value(nodes[0])),
            place: Some(place),
            may_be_frame: false,
        };
        spots.into_iter().map(choice).collect()
    }

    /// The first value of a property in the structured data, else in a `<meta>`.
    pub fn property(&self, name: &str) -> Option<&str> {
        let metas = self.metas.iter().map(|(own, value)| (*own, value));
        let mut all = self.structured.iter().map(|(own, value)| (own.as_str(), value)).chain(metas);
        all.find(|(own, _)| *own == name).map(|(_, value)| value.as_str())
    }
}
