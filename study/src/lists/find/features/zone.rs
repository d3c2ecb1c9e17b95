//! The part of the page that the list stands in.

use super::{Subject, ramp};
use crate::Node;
use crate::dom::facts::{lineage, role};
use crate::dom::sketch::ratio;
use crate::dom::zones::{self, Zone};
use crate::model::Features;
use crate::model::Leaning::{Against, For};

pub fn add(list: &Subject, features: &mut Features) {
    let (facts, traits) = (list.facts, list.traits);
    // A restaurant has a menu too.
    let may_be_dishes = traits.pieces > 1 && 2 * traits.total.linked < traits.total.text;
    // What is filtered often shares a name with its filters.
    let are_cards = traits.pictured > 0.7 && traits.pieces > 1 && traits.text > 20 && traits.linked > 0.7;
    let zone = zones::around(facts, list.home).find(|&(node, zone)| match zone {
        Zone::Menu => !may_be_dishes || zones::landmark(node).is_some(),
        Zone::Filters => !are_cards,
        _ => true,
    });
    // A name may mislead, and does so more often the more of the page the rows are.
    let page_share = ratio(traits.total.text, facts.mass(facts.page.root()).text);
    let trust = if traits.pieces > 1 && !traits.is_link_group() { ramp(page_share, 0.8, 0.2) } else { 1.0 };
    if let Some((node, zone)) = zone {
        features.add(zone.description(), Against, 2.0 * trust);
        features.add("outside the content", Against, 2.0 * trust * f32::from(zone != Zone::Comments));
        features.add("in a landmark of the site", Against, zones::landmark(node).is_some());
    }
    let is_related = lineage(list.home).take(4).any(|node| zones::is_titled_as_aside(facts, node));
    features.add("under a heading such as \"Related\"", Against, 2.0 * f32::from(is_related));
    let is_main = |node: Node| node.tag() == "main" || role(node) == "main";
    features.add("in the main content", For, lineage(list.home).any(is_main));
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;

    fn beside_text(around: &str, list: &str) -> String {
        format!("<p>{}</p><{around}>{list}", SENTENCE.repeat(9))
    }

    #[test]
    fn a_tag_or_a_class_names_the_zone() {
        tells("in the footer", &beside_text("footer", &cards(4)), &beside_text("div", &cards(4)));
        let with = beside_text("div class=with-sidebar", &cards(4));
        tells("beside the main content", &beside_text("div class=sidebar", &cards(4)), &with);
    }

    #[test]
    fn a_menu_of_dishes_is_no_menu() {
        let (links, dishes) = (it(5, "<li><a href='/#'>Page #</a>"), it(5, "<li><b>Soup #</b> <i>€#.50</i>"));
        tells("in a menu", &beside_text("div class=menu", &links), &beside_text("div class=menu", &dishes));
    }

    #[test]
    fn cards_are_no_filters() {
        let goods = it(5, "<li><img src='/#.png'><a href='/#'>Oak tray with handles #</a> <b>$#.50</b>");
        let filtered = |list: &str| beside_text("div class=filter-area", list);
        tells("among the filters", &filtered(&it(5, "<li><a href='?f=#'>Brand #</a>")), &filtered(&goods));
    }

    #[test]
    fn a_heading_sets_a_list_aside() {
        let under = |heading: &str| format!("<h2>{heading}</h2>{}", cards(4));
        tells("under a heading such as \"Related\"", &under("You may also like"), &under("Trays"));
    }
}
