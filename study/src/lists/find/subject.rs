//! Pages about one thing, whose repeated parts describe that thing and are no list.

use super::traits::Traits;
use crate::Node;
use crate::dom::facts::{Facts, lineage};
use crate::dom::sketch::spread;
use crate::dom::zones;
use crate::lists::rows::table;
use crate::lists::rows::{Record, Rows};
use crate::text::words::{Vocabulary, plain};

static PURCHASES: Vocabulary = Vocabulary::new(
    "add to cart|add to basket|add to bag|buy now|in den warenkorb|ajouter au panier|añadir al carrito|añadir a la cesta|\
     aggiungi al carrello|adicionar ao carrinho|in winkelwagen|в корзину|カートに入れる|加入购物车",
);
static PITCHES: Vocabulary = Vocabulary::new(
    "get started|start free|start for free|start your free|try for free|try it free|sign up free|sign up for free|\
     request a demo|book a demo|get a demo|contact sales|get a quote",
);
static SHEET_TITLES: Vocabulary = Vocabulary::new(
    "specifications|specification|specs|technical details|technical data|product details|technische daten|\
     caractéristiques|especificaciones|характеристики|仕様|规格",
);

/// Whether the content outside the rows has a control that begins with one of the phrases.
fn offers(facts: &Facts, rows: &Rows, phrases: &Vocabulary) -> bool {
    let is_offer = |node: Node| {
        matches!(node.tag(), "a" | "button")
            && (4..=30).contains(&facts.mass(node).text)
            && rows.part_holding(node).is_none()
            && rows.distance(facts, node) < 2500
            && phrases.starts(&plain(&node.text()))
            && zones::landmark_around(node).is_none()
    };
    facts.page.elements().any(is_offer)
}

/// Pairs such as "Weight: 2 kg".
fn are_properties<'p>(facts: &Facts<'p>, rows: &Rows<'p>, traits: &Traits) -> bool {
    if traits.pieces != 2 || traits.linked + traits.pictured > 0.3 || traits.rows > 60 {
        return false;
    }
    let has_colon = |record: &&Record| {
        let label = record.head.subtree().filter_map(Node::content).map(str::trim).find(|text| !text.is_empty());
        (traits.is_table || record.head.tag() == "dt") && label.is_some_and(|label| label.ends_with([':', '：']))
    };
    let is_titled = |node: Node| zones::title_above(facts, node).is_some_and(|title| SHEET_TITLES.has(&title));
    table::titles(facts, &rows.records[0]).len() < 2
        && (spread(&rows.records, 8).all(|record| has_colon(&record))
            || is_titled(rows.container)
            || offers(facts, rows, &PURCHASES))
}

/// A few headings over a sentence each, or a few quotations, on a page that sells a service.
fn are_blurbs(facts: &Facts, rows: &Rows, traits: &Traits) -> bool {
    let is_bare = traits.pieces == 2 && traits.linked < 0.3;
    // Its link says "Learn more", and is not its title.
    let has_teaser_link = traits.pieces == 3
        && traits.pictured < 0.5
        && traits.linked > 0.7
        && traits.total.linked <= 10 * traits.rows
        && traits.rows <= 6;
    let is_blurb = traits.titled > 0.9 && traits.folding < 0.5 && (is_bare || has_teaser_link);
    let is_praise = traits.rows <= 6 && rows.records[0].nodes().take(12).any(|node| node.tag() == "blockquote");
    traits.rows <= 9 && traits.text > 40 && (is_blurb || is_praise) && offers(facts, rows, &PITCHES)
}

/// Why the rows are part of a description, if they are.
pub fn part<'p>(facts: &Facts<'p>, rows: &Rows<'p>, traits: &Traits, is_by_prose: bool) -> Option<&'static str> {
    let is_code =
        || traits.linked < 0.5 && lineage(rows.container).take(4).any(|node| matches!(node.tag(), "pre" | "code"));
    match () {
        () if are_properties(facts, rows, traits) => Some("the properties of one thing"),
        () if are_blurbs(facts, rows, traits) => Some("selling points"),
        () if is_by_prose && is_code() && facts.mass(rows.container).pieces >= 2 * traits.rows => Some("lines of code"),
        () => None,
    }
}
