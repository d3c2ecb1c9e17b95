//! Finds a field that has only a name, a description and a type. What fits none of them is never guessed.

use listwright_protocol::harvest::Fact;
use listwright_protocol::lists::{Field, Kind};

use super::{cell, names, pairs};
use crate::{Node, Page, mask, values};

/// Names that mean the same on a detail page.
const SYNONYMS: [&[&str]; 12] = [
    &["title", "name", "headline", "heading"],
    &["price", "cost", "low_price"],
    &["currency", "price_currency"],
    &["stock", "availability", "in_stock", "stock_status"],
    &["rating", "rating_value", "stars", "score"],
    &["reviews", "review_count", "rating_count"],
    &["image", "photo", "picture", "thumbnail"],
    &["description", "summary", "about"],
    &["brand", "manufacturer", "make"],
    &["phone", "telephone", "tel", "phone_number"],
    &["date", "published", "date_published", "date_posted", "posted"],
    &["company", "employer", "hiring_organization"],
];
/// Words that add nothing to a name.
const FILLERS: [&str; 10] = ["the", "a", "of", "its", "product", "item", "page", "url", "shown", "field"];

pub fn by_name(page: &Page, facts: &[Fact], field: &Field) -> String {
    let name = words(&field.name);
    let description = words(field.description.as_deref().unwrap_or_default());
    let ranked = facts.iter().filter(|fact| fits(&fact.value, field.kind)).filter_map(|fact| {
        // What the page shows beats its structured data, unless a type is to be read out of it.
        let preferred =
            fact.name.ends_with("_shown") == field.kind.is_none_or(|kind| matches!(kind, Kind::Text | Kind::Money));
        Some(((likeness(&words(&fact.name), &name, &description)?, preferred), &fact.value))
    });
    let stated = ranked.rev().max_by_key(|(rank, _)| *rank);
    let value = match stated {
        Some(((Likeness::Same | Likeness::Synonym, _), value)) => value.clone(),
        _ => named_element(page, &name, field.kind).or(stated.map(|(_, value)| value.clone())).unwrap_or_default(),
    };
    mask::labelled(&field.name, &value).into_owned()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// The description has every word of the label, and the label this many words.
    Described(usize),
    /// The label is the name with one word before it: "Net weight" for `weight`.
    Narrower,
    Synonym,
    Same,
}

fn likeness(label: &[String], name: &[String], description: &[String]) -> Option<Likeness> {
    let synonyms =
        |group: &&[&str]| group.contains(&label.join("_").as_str()) && group.contains(&name.join("_").as_str());
    // "The seller's name" does not ask for the subject's own name.
    let described =
        label.iter().all(|word| description.contains(word)) && (2 * label.len() > description.len() || label.len() > 1);
    if label.is_empty() || name.is_empty() {
        None
    } else if label.concat() == name.concat() {
        Some(Likeness::Same)
    } else if SYNONYMS.iter().any(synonyms) {
        Some(Likeness::Synonym)
    } else if label[1..] == *name {
        Some(Likeness::Narrower)
    } else {
        described.then_some(Likeness::Described(label.len()))
    }
}

/// The first element that the page's authors call by the name, or that follows a heading of that name.
fn named_element(page: &Page, name: &[String], kind: Option<Kind>) -> Option<String> {
    let is_name = |label: &str| likeness(&words(label), name, &[]) >= Some(Likeness::Synonym);
    let called = |node: &Node| {
        let names = ["class", "id", "itemprop", "data-testid"].into_iter().filter_map(|name| node.attribute(name));
        names.flat_map(str::split_ascii_whitespace).any(is_name)
    };
    let under_heading = |heading: Node<'_>| {
        let titled = matches!(heading.tag(), "h2" | "h3" | "h4" | "h5") && is_name(&heading.text());
        titled.then(|| heading.parent()?.child_elements().find(|next| *next > heading).map(Node::index))?
    };
    let shown = || page.elements().filter(|node| node.is_visible());
    let candidates = shown().filter(called).chain(shown().filter_map(under_heading).map(|index| page.node(index)));
    let value =
        |node| if kind == Some(Kind::Url) { cell::address(node).map(str::to_owned) } else { Some(cell::value(node)) };
    let candidates = candidates.take(50).filter(|node| !node.ancestors().any(pairs::is_aside));
    candidates.filter_map(value).find(|value| !value.is_empty() && fits(value, kind))
}

fn fits(value: &str, kind: Option<Kind>) -> bool {
    match kind {
        Some(Kind::Number) => value.contains(char::is_numeric),
        Some(Kind::Money) => values::money(value).is_some(),
        Some(Kind::Date) => values::looks_like_date(value),
        Some(Kind::Url) => value.starts_with("http"),
        _ => true,
    }
}

fn words(label: &str) -> Vec<String> {
    let name = names::column(label);
    let all: Vec<String> = name.split('_').filter(|word| !word.is_empty()).map(str::to_owned).collect();
    let telling: Vec<String> = all.iter().filter(|word| !FILLERS.contains(&word.as_str())).cloned().collect();
    if telling.is_empty() { all } else { telling }
}
