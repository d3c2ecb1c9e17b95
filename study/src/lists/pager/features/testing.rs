use crate::lists::testing::{cards, site};

/// Whether some candidate in the markup under a list has a feature.
pub fn fires(name: &str, after: &str) -> bool {
    let page = crate::Page::from_html_selecting(&site(&(cards(1..=6) + after)), &["li.item"]);
    let rows: Vec<_> = page.select("li.item").into_iter().map(|head| vec![head]).collect();
    let ways = super::super::weigh(&page, &rows).candidates;
    assert!(ways.len() > 1, "no candidate in {after}");
    ways.iter().any(|way| way.features.value(name) > 0.0)
}
