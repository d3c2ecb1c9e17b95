//! All that a page states about its subject, each under one name.

use listwright_protocol::harvest::Fact;
use serde_json::Value;

use super::{names, pairs, structured};
use crate::page::collapse;
use crate::{Page, mask};

/// The Open Graph and `<meta>` properties that describe the subject.
const PROPERTIES: [(&str, &str); 14] = [
    ("og:title", "title"),
    ("og:description", "description"),
    ("description", "description"),
    ("og:image", "image"),
    ("product:price:amount", "price"),
    ("og:price:amount", "price"),
    ("product:price:currency", "price_currency"),
    ("og:price:currency", "price_currency"),
    ("product:availability", "availability"),
    ("product:brand", "brand"),
    ("article:published_time", "date_published"),
    ("article:modified_time", "date_modified"),
    ("article:section", "section"),
    ("author", "author"),
];

/// Structured data first, then what the page shows, then Open Graph where it adds something.
pub fn of(page: &Page, documents: &[Value]) -> Vec<Fact> {
    let heading = heading(page);
    let mut facts = Facts::default();
    for (name, value) in structured::facts(page, documents, &heading) {
        facts.add(name, &value);
    }
    let stated = facts.0.len();
    let title = ["name", "headline"].into_iter().find(|name| facts.place(name).is_some()).unwrap_or("title");
    for (label, value) in std::iter::once((title.to_owned(), heading)).chain(pairs::of(page)) {
        let (name, value) = (names::column(&mask::text(&label)), mask::labelled(&label, &value));
        match facts.place(&name) {
            None => facts.add(name, &value),
            Some(place) if facts.0[place].value == value => {}
            // `InStock` and "Only 3 left" are both worth having.
            Some(place) if place < stated => facts.add(format!("{name}_shown"), &value),
            Some(_) => facts.add(format!("{name}_2"), &value),
        }
    }
    let metas: Vec<_> = page.elements().filter(|element| element.tag() == "meta").collect();
    for (property, name) in PROPERTIES {
        let meta = metas.iter().find(|meta| meta.attribute("property").or(meta.attribute("name")) == Some(property));
        let name = if name == "title" && facts.place("title").is_none() { title } else { name };
        facts.add(name.to_owned(), &collapse(meta.and_then(|meta| meta.attribute("content")).unwrap_or_default()));
    }
    facts.0
}

/// The first main heading that is not the site's own, in its banner.
pub fn heading(page: &Page) -> String {
    let headings = page.elements().filter(|element| element.tag() == "h1" && element.is_visible());
    let headings = headings.map(|heading| (heading.ancestors().any(pairs::is_aside), heading.text()));
    headings
        .filter(|(_, text)| !text.is_empty())
        .min_by_key(|(aside, _)| *aside)
        .map(|(_, text)| text)
        .unwrap_or_default()
}

#[derive(Default)]
struct Facts(Vec<Fact>);

impl Facts {
    /// More than a result can hold, so that going past it is an error there and not a quiet cut here.
    const MOST: usize = 1_000;

    fn place(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|fact| fact.name == name)
    }

    fn add(&mut self, name: String, value: &str) {
        if !name.is_empty() && !value.is_empty() && self.0.len() < Self::MOST && self.place(&name).is_none() {
            self.0.push(Fact { value: mask::labelled(&name, value).into_owned(), name });
        }
    }
}
