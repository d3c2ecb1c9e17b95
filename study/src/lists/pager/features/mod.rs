//! What speaks for and against a candidate's being the list's pager. `../weights.txt` says how much.

mod address;
mod caption;
mod company;
pub mod lookalikes;
mod place;

use super::candidates::Candidate;
use super::nearby::Nearby;
use crate::model::{Features, Leaning};

pub fn of<'p>(nearby: &Nearby<'_, 'p>, candidate: &Candidate<'_, 'p>) -> Features {
    let mut features = Features::default();
    caption::add(&mut features, candidate);
    address::add(&mut features, nearby, candidate);
    company::add(&mut features, nearby, candidate);
    place::add(&mut features, nearby, candidate);
    lookalikes::add(&mut features, nearby, candidate);
    features
}

/// Of the candidate that stands for a list with no pager.
pub fn of_none() -> Features {
    let mut features = Features::default();
    features.add("no pager", Leaning::Either, true);
    features
}

/// Whether some candidate in the markup under a list has a feature.
#[cfg(test)]
fn fires(name: &str, after: &str) -> bool {
    use crate::lists::testing::{cards, site};
    let page = crate::Page::from_html_selecting(&site(&(cards(1..=6) + after)), &["li.item"]);
    let rows: Vec<_> = page.select("li.item").into_iter().map(|head| vec![head]).collect();
    let ways = super::weigh(&page, &rows).candidates;
    assert!(ways.len() > 1, "no candidate in {after}");
    ways.iter().any(|way| way.features.value(name) > 0.0)
}
