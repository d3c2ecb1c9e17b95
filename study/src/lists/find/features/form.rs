//! The repeated parts of a form.

use super::{Subject, ramp};
use crate::Node;
use crate::dom::facts::lineage;
use crate::model::Features;
use crate::model::Leaning::Against;

pub fn add(list: &Subject, features: &mut Features) {
    let (facts, rows, traits) = (list.facts, list.rows, list.traits);
    if list.has_titles {
        return;
    }
    let is_bare = traits.linked + traits.pictured < 0.5;
    features.add("fields to fill in", Against, 3.0 * traits.with_field * f32::from(is_bare));
    features.add("boxes to tick", Against, traits.with_input * f32::from(traits.pieces <= 2 && !traits.is_table));
    // Rows of one list have the same controls, and the steps of a form do not.
    let asks = traits.with_input >= 0.5 && traits.with_field > 0.15 && traits.linked < 0.5;
    features.add("the steps of a form", Against, asks && traits.likeness < 0.8);
    let is_rich = traits.pieces >= 3 && traits.rows >= 5 && !is_bare;
    let is_by_password = list.context.passwords.iter().take(4).any(|&field| rows.distance(facts, field) < 1200);
    // A forum has its sign-in above each thread, however few the posts.
    let is_brief = ramp(traits.total.text as f32, 1500.0, 400.0);
    features.add("near a password field", Against, 2.0 * is_brief * f32::from(is_by_password && !is_rich));
    let follows_title = |field: &Node| {
        let is_above = |title: &Node| title < field && facts.between(title.end(), field.index()).text < 400;
        field.index() < rows.start() && list.context.titles.iter().any(is_above)
    };
    let is_second = list.context.passwords.iter().chain(&list.context.messages).take(20).any(follows_title);
    features.add("after the form that the page is for", Against, 2.0 * f32::from(is_second));
    let mut around = lineage(rows.container).take(5);
    let is_in_form = around.any(|node| node.tag() == "form" && facts.mass(node).inputs > traits.total.inputs + 2);
    features.add("part of a form", Against, is_in_form && !is_rich);
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;

    #[test]
    fn a_card_with_a_quantity_is_no_field() {
        let card = it(6, "<li><a href='/#'>Tray #</a> <input type=number>");
        tells("fields to fill in", &it(6, "<li><label>Question #</label><input>"), &card);
    }

    #[test]
    fn the_hints_of_a_login_are_near_its_password() {
        let hints = it(3, "<li>Rule #");
        tells("near a password field", &format!("<input type=password>{hints}"), &format!("<input>{hints}"));
        let posts = it(2, &format!("<li><b>ann#</b><p>{}</p>", SENTENCE.repeat(12)));
        tells(
            "near a password field",
            &format!("<input type=password>{hints}"),
            &format!("<input type=password>{posts}"),
        );
    }

    #[test]
    fn a_form_under_the_title_is_what_the_page_is_for() {
        let (title, field, rows) = ("<h1>Write to us</h1>", "<textarea></textarea>", cards(4));
        let name = "after the form that the page is for";
        tells(name, &format!("{title}{field}{rows}"), &format!("{title}{rows}{field}"));
    }
}
