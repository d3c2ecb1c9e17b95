//! JSON-LD and microdata: which item is the page's subject, and its properties as flat facts.

use std::collections::HashSet;

use html_escape::decode_html_entities;
use percent_encoding::percent_decode_str;
use serde_json::{Map, Value};

use super::{names, offers};
use crate::page::collapse;
use crate::text::words::plain;
use crate::{Page, mask};

/// Types that describe the site or the page around the subject.
const FRAME_TYPES: [&str; 9] = [
    "BreadcrumbList",
    "WebSite",
    "SiteNavigationElement",
    "SearchAction",
    "ItemList",
    "ImageObject",
    "WPHeader",
    "WPFooter",
    "WPSideBar",
];
/// Their members are named as the subject's own: `offers.price` is `price`.
const SEE_THROUGH: [&str; 8] =
    ["offers", "itemOffered", "aggregateRating", "reviewRating", "address", "geo", "priceSpecification", "value"];
/// Other things, not properties of the subject.
const LEFT_OUT: [&str; 12] = [
    "hasVariant",
    "shippingDetails",
    "hasMerchantReturnPolicy",
    "review",
    "reviews",
    "comment",
    "breadcrumb",
    "potentialAction",
    "mainEntityOfPage",
    "isPartOf",
    "isRelatedTo",
    "isSimilarTo",
];
const DEEPEST: usize = 3;

/// The page's JSON-LD scripts, masked.
pub fn documents(page: &Page) -> Vec<Value> {
    let scripts = page.elements().filter(|element| element.tag() == "script");
    scripts
        .filter_map(|script| parse(&script.children().filter_map(|text| text.content()).collect::<String>()))
        .collect()
}

/// Masked. Pages often leave line breaks unescaped, or put a comment or a guard before their JSON.
pub fn parse(text: &str) -> Option<Value> {
    let text = text.replace(['\n', '\r', '\t'], " ");
    let mut starts = text.match_indices(['{', '[']).take(3);
    let mut document =
        starts.find_map(|(at, _)| serde_json::Deserializer::from_str(&text[at..]).into_iter().next()?.ok())?;
    mask::data(&mut document);
    Some(document)
}

/// The properties of the item that the page at this address is about, each under its column's name.
pub fn facts(documents: &[Value], heading: &str, address: &str) -> Vec<(String, String)> {
    let (items, mut facts) = (items_of(documents), Vec::new());
    if let Some(subject) = best(&items, heading) {
        // Some pages repeat their product for each size.
        let twins = items.iter().copied().filter(|item| item.get("name") == subject.get("name"));
        let item = offers::with_one_offer(subject, twins, address);
        Flattener { items: &items, facts: &mut facts }.members(&item, "", 0);
    }
    facts
}

/// The name of the likeliest subject, before the page's heading is known.
pub fn names(documents: &[Value]) -> Vec<String> {
    best(&items_of(documents), "").map(name_of).into_iter().collect()
}

fn name_of(item: &Item) -> String {
    ["name", "headline"].iter().find_map(|key| item.get(*key)?.as_str()).map(clean).unwrap_or_default()
}

/// The item that the page is about, rather than its site or its publisher.
pub fn subject(documents: &[Value], heading: &str) -> Option<Value> {
    best(&items_of(documents), heading).cloned().map(Value::Object)
}

pub type Item = Map<String, Value>;

fn items_of(documents: &[Value]) -> Vec<&Item> {
    let mut items = Vec::new();
    documents.iter().for_each(|document| collect(document, &mut items));
    items
}

fn best<'v>(items: &[&'v Item], heading: &str) -> Option<&'v Item> {
    // Of equals the first wins, and `max_by_key` takes the last.
    let ranked = items.iter().rev().filter_map(|&item| Some((rank(item, heading)?, item)));
    let ((_, is_headed, _), best) = ranked.max_by_key(|(rank, _)| *rank)?;
    // Several of one type, none of them named in the heading, are teasers.
    let is_rival = |item: &&&Item| item.get("@type") == best.get("@type") && item.get("name") != best.get("name");
    (is_headed || heading.is_empty() || items.iter().filter(is_rival).count() < 2).then_some(best)
}

fn collect<'v>(value: &'v Value, items: &mut Vec<&'v Item>) {
    match value {
        Value::Array(values) => values.iter().for_each(|value| collect(value, items)),
        Value::Object(item) => {
            items.push(item);
            ["@graph", "mainEntity"].iter().filter_map(|key| item.get(*key)).for_each(|inner| collect(inner, items));
        }
        _ => {}
    }
}

/// `None` for an item that cannot be the subject.
fn rank(item: &Item, heading: &str) -> Option<(u8, bool, usize)> {
    let types = match item.get("@type")? {
        Value::Array(types) => types.iter().filter_map(Value::as_str).collect(),
        single => vec![single.as_str()?],
    };
    let is =
        |test: &dyn Fn(&str) -> bool| types.iter().any(|name| test(name.rsplit(['/', ':']).next().unwrap_or(name)));
    let name = name_of(item);
    let (name, heading) = (plain(&name), plain(heading));
    let headed = !name.is_empty() && !heading.is_empty() && (heading.contains(&name) || name.contains(&heading));
    // Every page of a site may name its publisher.
    let publisher =
        is(&|name| matches!(name, "Organization" | "Corporation" | "OnlineStore" | "NewsMediaOrganization"));
    if is(&|name| FRAME_TYPES.contains(&name)) || (publisher && (!headed || 2 * name.len() < heading.len())) {
        return None;
    }
    let is_on_offer = item.contains_key("offers") || item.contains_key("hasVariant");
    let is_page = is(&|name| name.ends_with("Page"));
    Some((u8::from(!is_page) + u8::from(is_on_offer || headed && !is_page), headed, item.len()))
}

struct Flattener<'a> {
    /// For following a reference to an `@id`.
    items: &'a [&'a Item],
    facts: &'a mut Vec<(String, String)>,
}

impl<'a> Flattener<'a> {
    fn members(&mut self, item: &'a Item, owner: &str, depth: usize) {
        for (key, value) in item.iter().filter(|(key, _)| !key.starts_with('@') && !LEFT_OUT.contains(&key.as_str())) {
            let name = match key.as_str() {
                "name" | "value" if !owner.is_empty() => owner.to_owned(),
                // The subject has its own.
                "name" | "url" | "description" if depth > 0 && owner.is_empty() => continue,
                _ => names::column(&format!("{owner} {key}")),
            };
            self.member(name, if SEE_THROUGH.contains(&key.as_str()) { Some(owner) } else { None }, value, depth);
        }
    }

    fn member(&mut self, name: String, see_through: Option<&str>, value: &'a Value, depth: usize) {
        let values = if let Value::Array(values) = value { values.as_slice() } else { std::slice::from_ref(value) };
        let objects: Vec<&Item> = values.iter().filter_map(Value::as_object).map(|item| self.resolve(item)).collect();
        let text = |item: &Item, keys: &[&str]| keys.iter().find_map(|key| scalar(item.get(*key)?));
        let pictured = matches!(name.rsplit('_').next(), Some("image" | "logo" | "photo" | "thumbnail"));
        let labelled: Vec<_> =
            objects.iter().filter_map(|item| text(item, &["name"]).zip(text(item, &["value"]))).collect();
        if !labelled.is_empty() {
            self.facts.extend(labelled.into_iter().map(|(label, value)| (names::column(&label), value)));
        } else if pictured {
            let first = values.first().and_then(scalar).or_else(|| text(objects.first()?, &["url", "contentUrl"]));
            self.facts.extend(first.map(|address| (name, address)));
        } else if let Some(first) =
            objects.first().filter(|item| (values.len() == 1 || see_through.is_some()) && !item.contains_key("@value"))
        {
            if depth < DEEPEST {
                self.members(first, see_through.unwrap_or(&name), depth + 1);
            }
        } else {
            let named = objects.iter().filter_map(|item| text(item, &["@value", "name", "text"]));
            self.facts.push((name, values.iter().filter_map(scalar).chain(named).collect::<Vec<_>>().join("; ")));
        }
    }

    fn resolve(&self, item: &'a Item) -> &'a Item {
        let id = item.get("@id").filter(|_| item.len() == 1);
        id.and_then(|id| self.items.iter().copied().find(|other| other.get("@id") == Some(id))).unwrap_or(item)
    }
}

/// `InStock` for `https://schema.org/InStock`.
pub fn term(text: &str) -> &str {
    text.split_once("://schema.org/").map_or(text, |(_, term)| term)
}

fn scalar(value: &Value) -> Option<String> {
    let text = match value {
        Value::String(text) => clean(term(text)),
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        _ => return None,
    };
    Some(text).filter(|text| !text.is_empty())
}

/// Without the tags, character references and escapes that pages leave in their JSON, sometimes twice over.
fn clean(text: &str) -> String {
    let is_escaped = !text.contains([' ', '/']) && text.matches("%20").count() > 2;
    let text = if is_escaped { percent_decode_str(text).decode_utf8_lossy() } else { text.into() };
    let once = |text: &str| decode_html_entities(&without_tags(text)).into_owned();
    collapse(&once(&once(&text)))
}

/// A name in angle brackets is a tag if the text also closes it, or if it needs no closing.
fn without_tags(text: &str) -> String {
    fn name(part: &str) -> &str {
        part.trim_start_matches('/').split([' ', '/', '>']).next().unwrap_or_default()
    }
    let mut parts = text.split('<');
    let mut bare = parts.next().unwrap_or_default().to_owned();
    let closed = parts.clone().filter(|part| part.starts_with('/')).map(name);
    let tags: HashSet<&str> = closed.chain(["br", "hr", "img", "p", "li"]).collect();
    for part in parts {
        let after_tag = part.split_once('>').filter(|_| tags.contains(name(part)));
        bare.extend(after_tag.map_or(["<", part], |(_, rest)| [" ", rest]));
    }
    bare
}
