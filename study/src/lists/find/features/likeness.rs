//! Whether the rows are things of one kind, or the blocks, groups or fields of something else.

use super::{Subject, ramp};
use crate::model::Features;
use crate::model::Leaning::{Against, For};

pub fn add(list: &Subject, features: &mut Features) {
    let traits = list.traits;
    features.add("rows alike", For, traits.likeness);
    features.add("blocks of the layout", Against, 2.0 * f32::from(traits.are_unlike()));
    features.add("rows that say the same", Against, 2.0 * (1.0 - traits.variety));
    features.add("one row dwarfs the rest", Against, ramp(traits.largest - 1.0 / traits.rows as f32, 0.2, 0.6));
    // The sections of a text and the blocks of a page are of any length.
    let evenness = ramp(traits.largest * traits.rows as f32, 3.0, 1.5);
    features.add("many rows of one size", For, list.soundness() * evenness * ramp(traits.rows as f32, 4.0, 12.0));
    features.add("only groups of another list's rows", Against, 3.0 * f32::from(list.nesting.is_groups));
    let wraps = if list.nesting.is_layout { 1.0 } else { ramp(list.nesting.held, 0.5, 0.7) };
    features.add("only wraps other lists", Against, 2.0 * wraps);
    features.add("parts of another list's rows", Against, 3.0 * f32::from(list.nesting.is_fields));
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use crate::lists::testing::CARD;

    #[test]
    fn rows_differ_in_their_text_and_not_in_their_size() {
        tells("rows that say the same", &it(6, "<li>Sold out"), &it(6, "<li>Parcel #"));
        let uneven = format!("<ul id=it><li>One<li>Two<li>{SENTENCE}</ul>");
        tells("one row dwarfs the rest", &uneven, &cards(3));
        let with_long_one = cards(12).replacen("</li>", &format!("<p>{SENTENCE}</p></li>"), 1);
        tells("many rows of one size", &cards(12), &with_long_one);
    }

    #[test]
    fn the_lines_of_a_grid_are_groups() {
        let lines = [1..=3, 4..=6, 7..=8].map(|line| format!("<ul class=row>{}</ul>", each(line, CARD))).concat();
        tells("only groups of another list's rows", &format!("<div id=it>{lines}</div>"), &cards(8));
    }
}
