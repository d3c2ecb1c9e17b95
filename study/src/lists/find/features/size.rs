//! How much there is of the list, alone and beside the rest of the page.

use super::{Subject, ramp, scale};
use crate::dom::sketch::ratio;
use crate::model::Features;
use crate::model::Leaning::{Against, For};

pub fn add(list: &Subject, features: &mut Features) {
    let traits = list.traits;
    let page_text = list.facts.mass(list.facts.page.root()).text;
    features.add("many rows", For, 2.0 * scale(traits.rows, 40));
    features.add("one row", Against, traits.rows == 1);
    features.add("only a few rows", Against, ramp(traits.rows as f32, 7.0, 2.0));
    features.add("much text", For, 2.0 * scale(traits.total.text / 20, 400));
    features.add("many full, even rows", For, 3.0 * scale(traits.promise as usize, 1500));
    features.add("the fullest list of the page", For, (traits.promise / list.most_promise.max(1.0)).min(1.0));
    features.add("much of the content", For, 2.0 * list.share.sqrt());
    features.add("nearly all of the content", For, 2.0 * ramp(list.share, 0.6, 0.9));
    features.add("most of the page", For, ratio(traits.total.text, page_text));
    features.add("a small part of the page", Against, ramp(list.share, 0.2, 0.03));
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;

    #[test]
    fn rows_are_counted() {
        tells("many rows", &cards(20), &cards(3));
        tells("one row", &cards(1), &cards(2));
        tells("only a few rows", &cards(3), &cards(8));
    }

    #[test]
    fn menus_are_no_part_of_the_content() {
        let under_text = format!("<p>{}</p>{}", SENTENCE.repeat(30), cards(4));
        tells("nearly all of the content", &site(&cards(4)), &site(&under_text));
        tells("a small part of the page", &under_text, &site(&cards(4)));
    }
}
