//! A page in, a feature's value out.

use crate::Page;
use crate::dom::facts::Facts;
use crate::lists::find::Ranking;
pub use crate::lists::testing::{each, site};
use crate::page::fixture::Setting;

pub const SENTENCE: &str =
    "The committee met again on a wet Tuesday, and after long debate it agreed that the old bridge should be kept.";

/// The list under test, with a row for each number up to `count`.
pub fn it(count: usize, row: &str) -> String {
    format!("<ul id=it>{}</ul>", each(1..=count, row))
}

pub fn cards(count: usize) -> String {
    it(count, crate::lists::testing::CARD)
}

/// For the candidate whose rows are in the element with the id `it`.
#[track_caller]
pub fn value(name: &str, html: &str) -> f32 {
    value_in(name, &Page::from_html(html))
}

#[track_caller]
pub fn value_at(name: &str, html: &str, url: &str) -> f32 {
    value_in(name, &Page::from_html_in(html, &[], Setting { url, document: 1, is_laid_out: false }))
}

#[track_caller]
fn value_in(name: &str, page: &Page) -> f32 {
    let ranking = Ranking::of(&Facts::of(page), page.root());
    let list = ranking.candidates.iter().find(|list| list.home.attribute("id") == Some("it"));
    list.expect("it is a candidate").features.value(name)
}

/// The feature is clearly stronger on the first page than on the second.
#[track_caller]
pub fn tells(name: &str, fires: &str, is_silent: &str) {
    let values = (value(name, fires), value(name, is_silent));
    assert!(values.0 > values.1 + 0.3, "{name}: {values:?}");
}
