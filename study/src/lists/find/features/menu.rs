//! Menus and filters that nothing names as such.

use super::{Subject, ramp};
use crate::model::Features;
use crate::model::Leaning::Against;

pub fn add(list: &Subject, features: &mut Features) {
    let traits = list.traits;
    let is_bare_link = traits.pieces <= 1 && traits.linked > 0.5 && traits.pictured < 0.5;
    features.add("groups of links", Against, 2.0 * f32::from(traits.is_link_group()));
    features.add("a menu of menus", Against, traits.has_submenus);
    features.add("short links", Against, f32::from(is_bare_link) * ramp(traits.text as f32, 35.0, 15.0));
    features.add("the letters of an index", Against, 2.0 * f32::from(traits.pieces == 1 && traits.text <= 2));
    features.add("choices with counts", Against, 2.0 * f32::from(traits.are_tallies));
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;

    #[test]
    fn a_menu_is_short_links() {
        let headlines = it(6, "<li><a href='/#'>Why the old bridge should be kept after all, part #</a>");
        tells("short links", &it(6, "<li><a href='/#'>Page #</a>"), &headlines);
        tells(
            "groups of links",
            &it(6, "<li><a href='/a#'>A#</a> <a href='/b#'>B#</a> <a href='/c#'>C#</a>"),
            &cards(6),
        );
        tells("the letters of an index", &it(9, "<li><a href='/#'>#</a>"), &headlines);
        tells("choices with counts", &it(6, "<li><a href='?f=#'>Brand #</a> <span>(#)</span>"), &cards(6));
    }
}
