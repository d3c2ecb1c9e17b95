//! Where the list stands to the page's title. A page's subject comes right after it.

use super::values::is_price;
use super::{Subject, ramp, scale};
use crate::dom::facts::lineage;
use crate::dom::zones;
use crate::model::Features;
use crate::model::Leaning::{Against, For};

pub fn add(list: &Subject, features: &mut Features) {
    let (facts, rows, titles) = (list.facts, list.rows, &list.context.titles);
    let above = titles.iter().rfind(|title| title.end() <= rows.start());
    if let Some(title) = above {
        let between = facts.between(title.end(), rows.start());
        features.add("under the page's title", For, ramp((between.text - between.linked) as f32, 500.0, 100.0));
        features.add("several headings below the title", Against, ramp(between.headings as f32, 0.0, 6.0));
        let near = (title.end()..rows.start()).take(300).take_while(|&at| facts.between(title.end(), at).text < 200);
        let prices = near.map(|at| facts.page.node(at)).filter(|&node| node.is_visible() && is_price(node)).count();
        // More than a few are the choices of a filter.
        features.add("the page's title has its own price", Against, 2.0 * f32::from((1..=3).contains(&prices)));
        let is_all = between.text == 0 && list.share > 0.85;
        features.add("all that stands under the page's title", For, 2.0 * f32::from(is_all));
    }
    features.add(
        "above the page's title",
        Against,
        above.is_none() && titles.iter().any(|title| title.index() >= rows.end()),
    );
    let held = titles.iter().filter(|&&title| rows.part_holding(title).is_some()).count();
    features.add("the page's title is in one row", Against, 2.0 * f32::from(held == 1 && list.traits.rows <= 8));

    let prose = list.context.paragraphs.iter().take_while(|(block, _)| block.index() < rows.start());
    features.add("after running text", Against, 2.0 * scale(prose.map(|(_, text)| text).sum::<usize>() / 150, 30));
    let has_own_heading = lineage(list.home).take(3).any(|node| {
        zones::heading_above(facts, node)
            .is_some_and(|heading| heading.tag() != "h1" && rows.part_holding(heading).is_none())
    });
    let is_section = has_own_heading && !titles.is_empty() && list.share < 0.5;
    features.add("one section among others", Against, f32::from(is_section) * ramp(list.traits.rows as f32, 24.0, 8.0));
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;

    #[test]
    fn text_between_the_title_and_the_list_counts() {
        let near = format!("<h1>Trays</h1>{}", cards(4));
        let far = format!("<h1>Trays</h1>{}<h2>Ours</h2>{}", format!("<p>{SENTENCE}</p>").repeat(9), cards(4));
        tells("under the page's title", &near, &far);
        tells("after running text", &far, &near);
        tells("one section among others", &far, &near);
        tells("above the page's title", &format!("{}<h1>Trays</h1>", cards(4)), &near);
    }

    #[test]
    fn the_title_may_be_of_something_else() {
        let under = |lines: &str| format!("<h1>Tray</h1>{lines}{}", cards(6));
        let filter = each(1..=5, "<label>$#0</label>");
        tells("the page's title has its own price", &under("<b>$40.00</b>"), &under(&filter));
        tells("all that stands under the page's title", &under(""), &under("<p>Nothing was found.</p>"));
    }
}
