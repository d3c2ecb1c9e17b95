//! Where the control stands, seen from the rows.

use super::{Candidate, Nearby};
use crate::Node;
use crate::dom::facts::{common_ancestor, lineage};
use crate::dom::zones::{self, Zone};
use crate::lists::controls::meaning::Meaning;
use crate::lists::pager::candidates::loads_above;
use crate::model::Features;
use crate::model::Leaning::Against;

/// Amounts of text between a control and the rows: a line or two, and a screenful.
const NEAR: f32 = 120.0;
const FAR: f32 = 2000.0;

pub fn add<'p>(features: &mut Features, nearby: &Nearby<'_, 'p>, candidate: &Candidate<'_, 'p>) {
    if nearby.is_named {
        return;
    }
    let (facts, node) = (nearby.facts, candidate.node);
    // With no rows to stand by, a control counts as half way to far.
    let Some(rows) = nearby.rows else { return features.add("is far from the rows", Against, 0.5f32) };
    let distance = nearby.distance(node) as f32;
    features.add("is far from the rows", Against, (distance / NEAR).ln_1p() / (FAR / NEAR).ln_1p());
    let is_more = matches!(candidate.meaning(), Some(Meaning::More | Meaning::Older));
    features.add("is alone, and not by the rows", Against, candidate.numbers.is_none() && distance >= NEAR);
    features.add("offers more, but not by the rows", Against, is_more && distance >= NEAR);
    let is_earlier = candidate.control.is_some_and(|control| loads_above(nearby, control));
    features.add("is above the rows", Against, nearby.is_above(node) && !is_earlier);

    let shared = common_ancestor(node, rows.container);
    let own = || lineage(node).take_while(|&outer| outer != shared);
    let is_aside = |outer: Node| {
        matches!(zones::zone_of(outer), Some(Zone::Aside | Zone::Filters | Zone::Header))
            && facts.mass(outer).text > 200
    };
    features.add("is in a sidebar, the filters or the header", Against, own().any(is_aside));
    let (own_box, list) = (node.rect(), rows.container.rect());
    let is_drawn = own_box.area() > 0 && list.area() > 0;
    let is_apart = own_box.x >= list.right() || own_box.right() <= list.x;
    let is_level = own_box.y < list.bottom() && own_box.bottom() > list.y;
    features.add("is to one side of the rows", Against, is_drawn && is_apart && is_level);

    // Text between the list and the control, in a block that the control is part of, is another list.
    let block = own().last().unwrap_or(node);
    let ahead = facts.between(block.index(), node.index()).text;
    let is_of_another = if node.index() >= rows.end() {
        ahead > 250
    } else {
        ahead > 1500 && facts.between(node.end(), block.end()).text < 30
    };
    // Search engines put related searches there, before their page numbers.
    let name =
        if candidate.numbers.is_some() { "has numbers after other content" } else { "ends a block of other content" };
    features.add(name, Against, is_of_another);
}

#[cfg(test)]
mod tests {
    use super::super::testing::fires;

    #[test]
    fn a_control_may_belong_to_what_follows_the_list() {
        let text = "Words about something else. ".repeat(12);
        let section = format!("<section><p>{text}</p><button>Show more</button></section>");
        for name in ["is far from the rows", "offers more, but not by the rows", "ends a block of other content"] {
            assert!(fires(name, &section), "{name}");
            assert!(!fires(name, "<button>Show more</button>"), "{name}");
        }
        let aside = "is in a sidebar, the filters or the header";
        assert!(fires(aside, &format!("<aside>{section}</aside>")) && !fires(aside, &section));
    }
}
