//! Signs that the rows were printed from a database, and not written one by one as a page's teasers and blurbs are.

use std::collections::HashSet;

use super::{Subject, ramp};
use crate::Node;
use crate::dom::sketch::ratio;
use crate::lists::rows::Record;
use crate::model::Features;
use crate::model::Leaning::{Against, For};

pub fn add<'p>(list: &Subject<'_, 'p>, features: &mut Features) {
    let (facts, traits) = (list.facts, list.traits);
    let count = list.sample().count();
    let key = |record: &Record<'p>| {
        let mut attributes = record.head.subtree().take(4).flat_map(Node::attributes);
        let is_key = |name: &str| name == "id" || (name.starts_with("data-") && name.ends_with("id"));
        let has_number = |value: &str| value.as_bytes().windows(3).any(|run| run.iter().all(u8::is_ascii_digit));
        attributes.find(|&(name, value)| is_key(name) && has_number(value)).map(|(_, value)| value)
    };
    let keys: HashSet<_> = list.sample().filter_map(key).collect();
    let is_full = ramp(traits.pieces as f32, 1.5, 4.0);
    features.add("rows with numbers of their own", For, is_full * ratio(keys.len(), count.max(3)));

    // Such as "Reply", "Posts:" and "Add to cart".
    let captions = |record: &Record<'p>| -> HashSet<&str> {
        let texts = record.nodes().take(300).filter(|node| node.is_visible()).filter_map(Node::content).map(str::trim);
        texts.filter(|text| (3..30).contains(&text.len()) && text.contains(char::is_alphabetic)).collect()
    };
    let shared = list.sample().take(4).map(captions).reduce(|one, other| &one & &other).filter(|_| count > 1);
    let labels = shared.map_or(0, |shared| shared.len());
    features.add("the same labels in each row", For, is_full * ramp(labels as f32, 0.0, 3.0) * traits.variety);

    let is_data =
        list.having(&|node| node.content().is_some_and(|text| text.len() < 40 && text.contains(char::is_numeric)));
    let many = |enough: f32| list.soundness() * is_full * ramp(traits.rows as f32, enough / 3.0, enough);
    features.add("many full rows with links", For, many(12.0) * traits.linked);
    let is_long = ramp(traits.rows as f32, 10.0, 30.0) * f32::from(traits.text > 20);
    features.add("a long run of linked rows", For, 2.0 * list.soundness() * traits.linked * is_long);
    features.add("full rows that fill the page", For, many(6.0) * ramp(list.share, 0.15, 0.5));
    features.add("a table of figures", For, 2.0 * many(8.0) * is_data * f32::from(traits.is_table));
    features.add("no figures and no links", Against, (1.0 - is_data) * (1.0 - traits.linked));
    let is_pitched = list.context.offers.pitches.iter().any(|&button| list.rows.part_holding(button).is_none());
    let are_blocks = (1.0 - is_data) * ramp(traits.rows as f32, 20.0, 8.0);
    features.add("a few blocks on a page that sells a service", Against, f32::from(is_pitched) * are_blocks);

    let is_control = |node: &Node| matches!(node.tag(), "button" | "select" | "summary") && node.is_visible();
    let before = (0..list.rows.start()).rev().take(400).map(|index| facts.page.node(index));
    let tools = before.take_while(|&node| list.rows.distance(facts, node) < 100).filter(is_control).count();
    features.add("under a toolbar", For, ramp(tools as f32, 1.0, 4.0) * f32::from(list.nesting.may_have_fields));
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;

    const POST: &str =
        "<li id=post-100#><b>ann#</b> <i>Joined</i> <p>Remark #</p><a href='/r#'>Reply</a> <a href='/q#'>Quote</a>";
    const BLURB: &str = "<li id=point><b>Quick</b> <p>Keeps every tray safe</p>";

    #[test]
    fn posts_are_records_and_blurbs_are_not() {
        for name in ["rows with numbers of their own", "the same labels in each row", "many full rows with links"] {
            tells(name, &it(12, POST), &it(12, BLURB));
        }
        tells("a long run of linked rows", &it(30, POST), &it(8, POST));
        tells("no figures and no links", &it(4, BLURB), &it(4, POST));
        let pitched = |rows: &str| format!("<a href='/join'>Book a demo</a>{}", it(4, rows));
        tells("a few blocks on a page that sells a service", &pitched(BLURB), &pitched(POST));
    }

    #[test]
    fn one_button_is_no_toolbar() {
        let under = |buttons| format!("{}{}", each(1..=buttons, "<button>Tool</button>"), cards(3));
        tells("under a toolbar", &under(4), &under(1));
    }
}
