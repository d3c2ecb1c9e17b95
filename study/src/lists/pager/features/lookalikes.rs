//! Arrows and numbers that look like a pager and are part of something else.

use super::{Candidate, Nearby};
use crate::Node;
use crate::dom::facts::{Facts, lineage};
use crate::lists::controls::meaning::Meaning;
use crate::lists::controls::{Control, addresses, is_in_pager};
use crate::lists::pager::numbers::Numbers;
use crate::lists::rows::Rows;
use crate::model::Features;
use crate::model::Leaning::Against;
use crate::text::words::{Vocabulary, plain};
use crate::values::Form;

static OTHER_WIDGETS: Vocabulary =
    Vocabulary::new("carousel|slider|slideshow|slide|gallery|lightbox|calendar|datepicker|tabs|wizard|stepper|player");
static CHOICES: Vocabulary = Vocabulary::new(
    "size|sizes|columns|bedrooms|beds|bathrooms|baths|rooms|guests|rate|rating|stars|quantity|step|season|week|day|level|grade|\
     größe|zimmer|taille|talla",
);

pub fn add<'p>(features: &mut Features, nearby: &Nearby<'_, 'p>, candidate: &Candidate<'_, 'p>) {
    let Some(rows) = nearby.rows.filter(|_| !nearby.is_named) else { return };
    let (facts, node) = (nearby.facts, candidate.node);
    let is_widget =
        |outer: Node| OTHER_WIDGETS.names(outer) || outer.attribute("aria-roledescription") == Some("carousel");
    features.add("is in a block named as another widget", Against, own_blocks(node, rows).any(is_widget));
    if (is_in_pager(node) && candidate.numbers.is_some()) || nearby.is_by_position(node) {
        return;
    }
    let address = candidate.forward(nearby).and_then(|control| control.address.as_deref());
    let stays = address.is_some_and(|address| addresses::continues(&node.frame().url, address));
    let is_unnamed = !is_in_pager(node);
    let by_pictures = is_unnamed && !stays && turns_pictures(facts, rows, &nearby.controls, node);
    features.add("is by a strip of pictures", Against, by_pictures);
    if let Some(numbers) = candidate.numbers {
        let are_choices = candidate.control.is_none() && are_choices(facts, rows, numbers);
        return features.add("has numbers that are choices", Against, are_choices);
    }
    features.add("sends a person's details", Against, is_unnamed && sends_details(rows, node));
    let is_around_date = |pair: &[Control]| {
        pair.iter().any(|control| control.node == node)
            && pair[0].meaning == Meaning::Previous
            && matches!(pair[1].meaning, Meaning::Next | Meaning::Onward)
            && nearby.gap(pair[0].node, pair[1].node) < 40
            && turn_dates(pair[0].node, pair[1].node)
    };
    let names_page = address.and_then(addresses::page_in).is_some();
    features.add("turns dates", Against, !names_page && nearby.around(node).windows(2).any(is_around_date));
}

/// The elements around a node that are not around the rows too.
fn own_blocks<'p>(node: Node<'p>, rows: &Rows<'p>) -> impl Iterator<Item = Node<'p>> {
    let first = rows.records[0].head;
    lineage(node).take_while(move |outer| !outer.contains(first))
}

/// Whether a control stands by a strip of pictures, as those of a carousel do.
pub fn turns_pictures<'p>(facts: &Facts, rows: &Rows<'p>, controls: &[Control<'p>], node: Node<'p>) -> bool {
    let Some(block) = own_blocks(node, rows).take(3).find(|&outer| facts.mass(outer).images >= 3) else { return false };
    let is_picture = |image: &Node| {
        let in_control = || controls.iter().any(|control| control.node.contains(*image));
        image.tag() == "img" && image.rect().width.min(image.rect().height) >= 40 && !in_control()
    };
    // Further out, a block may well hold the pager and a row of banners.
    node.depth() <= block.depth() + 2 && block.subtree().take(300).filter(is_picture).count() >= 3
}

/// Whether a button goes on to the next step of a form that asks for a person's details, and does not search by them.
fn sends_details<'p>(rows: &Rows<'p>, node: Node<'p>) -> bool {
    let asks = |field: Node| {
        field.is_visible()
            && (field.tag() == "textarea" || matches!(field.attribute("type"), Some("password" | "email")))
    };
    let form = own_blocks(node, rows).find(|outer| outer.tag() == "form");
    let posts = |form: &Node| form.attribute("method").is_some_and(|method| method.eq_ignore_ascii_case("post"));
    node.attribute("href").is_none() && form.filter(posts).is_some_and(|form| form.subtree().take(2000).any(asks))
}

/// Whether "May 2024" or the like stands between two arrows.
pub fn turn_dates(back: Node, forth: Node) -> bool {
    let between = (back.end()..forth.index()).take(20).filter_map(|index| back.page().node(index).content());
    let text = plain(&between.flat_map(|text| [text, " "]).collect::<String>());
    let is_year = |word: &str| word.parse::<u32>().is_ok_and(|year| (1990..2100).contains(&year));
    // "1951–2000" is a range of rows.
    let large = text.split(' ').filter(|word| word.parse::<u32>().is_ok_and(|number| number > 31)).count();
    text == "today" || (large < 2 && text.split(' ').any(is_year)) || Form::of(&text) == Form::Date
}

/// Whether a label such as "Bedrooms" leads in to the numbers.
fn are_choices<'p>(facts: &Facts, rows: &Rows<'p>, numbers: &Numbers<'p>) -> bool {
    let is_short = |outer: &Node| facts.between(outer.index(), numbers.start()).text <= 24;
    let Some(block) = own_blocks(numbers.root, rows).take(2).take_while(is_short).last() else { return false };
    let label = block.subtree().take_while(|node| node.index() < numbers.start()).filter_map(Node::content);
    CHOICES.starts(&plain(&label.collect::<String>()))
}

#[cfg(test)]
mod tests {
    use super::super::testing::fires;
    use crate::lists::testing::each;

    const ARROWS: &str = "<button>Previous</button>#<button>Next</button>";

    #[test]
    fn arrows_may_turn_something_else() {
        let pictures = each(1..=4, "<img src='/#.jpg' data-box='0 0 200 100'>");
        let around = |middle: &str| format!("<div>{}</div>", ARROWS.replace('#', middle));
        assert!(fires("is by a strip of pictures", &around(&pictures)));
        assert!(!fires("is by a strip of pictures", &around("")));
        assert!(fires("turns dates", &around("May 2024")));
        assert!(!fires("turns dates", &around("Records 1951–2000")));
        assert!(fires("is in a block named as another widget", &format!("<div class=wizard>{ARROWS}</div>")));
    }

    #[test]
    fn a_form_may_ask_for_details_or_search() {
        let form = |field| format!("<form method=post><input type={field}><button>Next</button></form>");
        assert!(fires("sends a person's details", &form("email")));
        assert!(!fires("sends a person's details", &form("search")));
    }

    #[test]
    fn a_label_tells_choices_from_pages() {
        let under = |label| format!("<div>{label} <button class=active>1</button><button>2</button></div>");
        assert!(fires("has numbers that are choices", &under("Bedrooms")));
        assert!(!fires("has numbers that are choices", &under("Page")));
    }
}
