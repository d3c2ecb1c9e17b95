//! Where the rows lead. Those of a list mostly lead to pages of one kind, a page for each.

use std::collections::HashSet;

use super::Subject;
use crate::Node;
use crate::dom::links::without_fragment;
use crate::dom::sketch::ratio;
use crate::model::Features;
use crate::model::Leaning::{Against, Either, For};

pub fn add(list: &Subject, features: &mut Features) {
    let here = without_fragment(&list.first().frame().url);
    let links = list.links();
    let addresses: Vec<_> = links.iter().filter_map(|link| link.attribute("href")).map(without_fragment).collect();
    let share = |count: usize| ratio(count, list.sample().count());
    let stays = |address: &&&str| address.is_empty() || **address == here || address.starts_with("javascript:");
    let pages: HashSet<_> = addresses.iter().filter(|address| !stays(address)).collect();
    let is_headline = |link: &&Node| list.facts.mass(**link).text >= 20;
    let is_numbered = |address: &&&&str| {
        let path = address.splitn(4, '/').nth(3).unwrap_or_default();
        path.as_bytes().windows(3).any(|run| run.iter().all(u8::is_ascii_digit))
    };
    let is_below = |address: &&&&str| here.matches('/').count() > 3 && address.starts_with(here.trim_end_matches('/'));
    features.add("a page for each row", For, share(pages.len()));
    features.add("links within the page", Against, share(addresses.iter().filter(stays).count()));
    features.add("links as long as titles", For, share(links.iter().filter(is_headline).count()));
    features.add("links to numbered pages", For, share(pages.iter().filter(is_numbered).count()));
    features.add("links to pages under this one", For, share(pages.iter().filter(is_below).count()));
    features.add("rows with no link", Either, 1.0 - list.traits.linked);
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;

    #[test]
    fn a_table_of_contents_leads_nowhere() {
        let contents = it(6, "<li><a href='/list'>Part #</a>");
        tells("links within the page", &contents, &cards(6));
        tells("a page for each row", &cards(6), &contents);
    }

    #[test]
    fn records_have_titles_and_numbers() {
        let stories = it(6, "<li><a href='/s/120#'>Why the old bridge should be kept, part #</a>");
        tells("links as long as titles", &stories, &cards(6));
        tells("links to numbered pages", &stories, &cards(6));
    }
}
