//! Addresses that are not where HTML puts them: pictures that load late, and links that run a script.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use crate::Node;
use crate::dom::links;
use crate::lists::rows::Record;
use crate::sorting::Sorting;
use crate::text::words::{Vocabulary, identifier_words};

static PICTURE_NAMES: Vocabulary =
    Vocabulary::new("src|srcset|img|image|photo|picture|thumb|thumbnail|lazy|lazyload|original|bg|background|bgset");
static OTHER_PICTURES: Vocabulary = Vocabulary::new("fallback|placeholder|error|default|hover|alt|id|width|height");
static PICTURE_ENDINGS: Vocabulary = Vocabulary::new("jpg|jpeg|png|gif|webp|avif|svg");
/// A script with one of these words shows its address. Any other might change data there.
static SHOWING: Vocabulary = Vocabulary::new("open|popup|pop|window|win|location|navigate|goto|show|view");
static CHANGING: Vocabulary = Vocabulary::new("confirm|delete|remove|logout|share|sharer");

/// Stands for the `<source>` beside a picture, among the names of its attributes.
const SOURCE: &str = "#source";

/// The first address in an attribute's value, which may be a `srcset` or `url(…)`.
fn first_address(node: Node, value: &str) -> Option<String> {
    let value = value.trim().trim_start_matches("url(").split_whitespace().next()?;
    links::resolve(node, value.trim_matches(['\'', '"', ')', ',', ';'])).filter(|_| value.contains(['/', '.']))
}

/// The pictures that an element's `data-` attributes and sources name.
fn alternatives<'p>(node: Node<'p>) -> impl Iterator<Item = (&'p str, String)> {
    let is_picture = move |&(name, value): &(&str, &str)| {
        let ending = || value.split(['?', ' ']).next().and_then(|path| path.rsplit('.').next()).unwrap_or_default();
        let says = |words: &Vocabulary| identifier_words(name).any(|word| words.has(&word));
        name.starts_with("data-")
            && value.contains(['/', '.'])
            && !value.starts_with(['{', '['])
            && (says(&PICTURE_NAMES) || (node.tag() == "img" && PICTURE_ENDINGS.has(ending())))
            && !says(&OTHER_PICTURES)
    };
    let sources = node.parent().filter(|parent| parent.tag() == "picture").into_iter().flat_map(Node::child_elements);
    let mut sources: Vec<_> = sources.filter(|source| source.tag() == "source").collect();
    // One with a condition is for some other screen, as likely as not.
    sources.order_by_key(|source| source.attribute("media").is_some());
    let sources = sources.into_iter().flat_map(|source| {
        ["data-srcset", "srcset"].into_iter().filter_map(move |name| Some((SOURCE, source.attribute(name)?)))
    });
    let named = node.attributes().filter(is_picture).chain(sources);
    named.filter_map(move |(name, value)| Some((name, first_address(node, value)?)))
}

/// The attributes in which a list keeps its pictures until they are scrolled to.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Pictures {
    lazy: BTreeSet<String>,
}

impl Pictures {
    /// An attribute holds the real picture if `src` is a placeholder that rows share, or has been replaced by it.
    pub fn learn(&mut self, records: &[Record]) {
        let mut first_seen = HashMap::new();
        let ends = records.iter().take(20).chain(records.iter().skip(20).rev().take(20));
        for node in ends.flat_map(Record::nodes).filter(|node| node.tag() == "img") {
            let Some(shown) = links::image(node) else { continue };
            for (name, address) in alternatives(node) {
                let is_loaded = address == shown && name != SOURCE;
                let is_shared = *first_seen.entry((name, shown.clone())).or_insert_with(|| address.clone()) != address;
                if (is_loaded || is_shared) && self.lazy.len() < 8 {
                    self.lazy.insert(name.to_owned());
                }
            }
        }
    }

    /// The picture that an `<img>` is meant to show.
    pub fn of_image(&self, node: Node) -> Option<String> {
        let lazy = (!self.lazy.is_empty()).then(|| alternatives(node).find(|(name, _)| self.lazy.contains(*name)));
        let lazy = lazy.flatten().map(|(_, address)| address);
        lazy.or_else(|| links::image(node)).or_else(|| alternatives(node).next().map(|(_, address)| address))
    }
}

/// The picture behind any other element. `is_empty` says that it has no text and no `<img>`.
pub fn background(node: Node, is_empty: bool) -> Option<String> {
    let may_be_lazy = is_empty && !matches!(node.tag(), "source" | "iframe" | "button" | "input");
    let lazy = may_be_lazy.then(|| alternatives(node).next()).flatten().map(|(_, address)| address);
    lazy.or_else(|| links::resolve(node, node.attribute("#background").or_else(|| node.attribute("poster"))?))
}

/// The address that an element opens by script, as in `onclick="window.open('stand?id=7')"`.
pub fn scripted_target(node: Node) -> Option<String> {
    let href = node.attribute("href");
    let scripts = node.attribute("onclick").into_iter().chain(href.and_then(|href| href.strip_prefix("javascript:")));
    let in_script = |script: &str| {
        let start = script.find(['\'', '"'])?;
        let (address, rest) = script[start + 1..].split_once(&script[start..=start])?;
        let says = |text: &str, words: &Vocabulary| identifier_words(text).any(|word| words.has(&word));
        let is_whole =
            !rest.trim_start().starts_with('+') && !address.contains(' ') && !address.starts_with(['#', '.']);
        let is_address =
            (is_whole || address.starts_with("./") || address.starts_with("../")) && address.contains(['/', '?', '.']);
        // A window's width and height tell it in any language.
        let sizes = rest
            .split([',', ')'])
            .filter(|part| part.trim().parse().is_ok_and(|size: u32| (200..2000).contains(&size)));
        (is_address && (says(&script[..start], &SHOWING) || sizes.count() == 2) && !says(script, &CHANGING))
            .then(|| links::resolve(node, address))?
    };
    let declared = || {
        let is_link = href.is_some() || node.tag() == "tr" || node.attribute("role") == Some("link");
        let names = ["data-url", "data-link", "data-popup", "data-popup-url"];
        let address = names.into_iter().filter(|_| is_link).find_map(|name| node.attribute(name))?;
        let is_safe = !identifier_words(address).any(|word| CHANGING.has(&word));
        (is_safe && address.contains(['/', '?'])).then(|| links::resolve(node, address))?
    };
    scripts.filter_map(in_script).next().or_else(declared)
}
