//! Arrows and numbers that look like a pager and are part of something else.

use super::numbers::Numbers;
use crate::Node;
use crate::dom::facts::{Facts, lineage};
use crate::lists::controls::Control;
use crate::lists::rows::Rows;
use crate::text::words::{Vocabulary, plain};
use crate::values::Form;

static CHOICES: Vocabulary = Vocabulary::new(
    "size|sizes|columns|bedrooms|beds|bathrooms|baths|rooms|guests|rate|rating|stars|quantity|step|season|week|day|level|grade|\
     größe|zimmer|taille|talla",
);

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
pub fn sends_details<'p>(rows: &Rows<'p>, node: Node<'p>) -> bool {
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
pub fn are_choices<'p>(facts: &Facts, rows: &Rows<'p>, numbers: &Numbers<'p>) -> bool {
    let is_short = |outer: &Node| facts.between(outer.index(), numbers.start()).text <= 24;
    let Some(block) = own_blocks(numbers.root, rows).take(2).take_while(is_short).last() else { return false };
    let label = block.subtree().take_while(|node| node.index() < numbers.start()).filter_map(Node::content);
    CHOICES.starts(&plain(&label.collect::<String>()))
}
