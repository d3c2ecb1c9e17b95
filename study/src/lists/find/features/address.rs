//! What the page's address says, beside those that its rows lead to.

use super::{Subject, ramp};
use crate::dom::sketch::{ratio, stem};
use crate::model::Features;
use crate::model::Leaning::{Against, For};

/// A hash of the folder, whatever its dates and numbers, and the last part of the path.
fn place(address: &str) -> (u32, &str) {
    let path = address.split(['?', '#']).next().unwrap_or_default().splitn(4, '/').nth(3).unwrap_or_default();
    let path = path.trim_end_matches('/');
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    (stem(folder), name)
}

/// The words in the last part of a path. A list is named in one or two, and one thing by its title.
pub fn words_in_name(address: &str) -> usize {
    place(address).1.split(['-', '_']).filter(|word| word.contains(char::is_alphabetic)).count()
}

pub fn add(list: &Subject, features: &mut Features) {
    let here = &list.first().frame().url;
    let (folder, name) = place(here);
    let addresses = list.links().into_iter().filter_map(|link| link.attribute("href"));
    let mut places: Vec<_> = addresses.map(place).filter(|&(_, own)| !own.is_empty()).collect();
    let siblings = places.iter().filter(|&&(outer, own)| outer == folder && own != name).count();
    // An article leads to other articles, and a product to other products. A list leads to another kind of page.
    let is_one_thing = ramp(words_in_name(here) as f32, 1.0, 3.0);
    // Teasers are few and have no pager. Where a site keeps all its pages in one folder, the folder says less.
    let may_be_teasers = ramp(list.traits.rows as f32, 24.0, 8.0) * f32::from(!list.is_paged);
    let trust = if folder == stem("") { 1.0 } else { 2.0 };
    let share = ratio(siblings, list.sample().count());
    features.add("links to pages like this one", Against, trust * is_one_thing * may_be_teasers * share);

    places.dedup();
    let in_folder = |&(folder, _): &(u32, &str)| places.iter().filter(|&&(outer, _)| outer == folder).count();
    let share = ratio(places.iter().map(in_folder).max().unwrap_or(0), list.sample().count());
    let are_full = list.soundness() * ramp(list.traits.rows as f32, 3.0, 8.0) * f32::from(list.traits.pieces > 1);
    features.add("links to pages in one folder", For, are_full * share);
}

#[cfg(test)]
mod tests {
    use super::super::testing::{it, tells, value_at};
    use super::*;

    #[test]
    fn an_address_has_a_folder_and_a_name() {
        let story = "https://a.test/2024/05/the-old-bridge/?from=mail-list#top";
        assert_eq!([story, "https://a.test/news", "https://my-own-site.test/"].map(words_in_name), [3, 1, 0]);
        assert_eq!(place(story).0, place("https://a.test/2023/11/floods").0);
        assert_ne!(place(story).0, place("https://a.test/tag/floods").0);
    }

    #[test]
    fn an_article_leads_to_its_like_and_a_list_does_not() {
        let rows = it(6, "<li><a href='https://example.test/news/floods-of-#'>Floods of #</a>");
        let at = |path| value_at("links to pages like this one", &rows, &format!("https://example.test/{path}"));
        assert_eq!(["news/the-old-bridge", "news/all", "tag/the-old-bridge"].map(at), [2.0, 0.0, 0.0]);
    }

    #[test]
    fn records_of_one_kind_share_a_folder() {
        let row = |path: &str| format!("<li><h3><a href='https://example.test/{path}'>Tray {path}</a></h3> <i>Oak</i>");
        let spread = ["a/x", "b/x", "c/x", "d/x", "e/x", "f/x", "g/x", "h/x"].map(row).concat();
        tells("links to pages in one folder", &it(8, &row("trays/#")), &format!("<ul id=it>{spread}</ul>"));
    }

    #[test]
    fn a_section_of_a_site_with_no_folders_is_no_article() {
        let rows = |count| it(count, "<li><a href='https://example.test/floods-of-#'>Floods of #</a>");
        let of = |count| value_at("links to pages like this one", &rows(count), "https://example.test/all-our-news");
        assert_eq!([6, 30].map(of), [1.0, 0.0]);
    }
}
