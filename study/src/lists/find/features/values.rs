//! What the rows hold, and what their markup calls them.

use super::{Subject, having, ramp};
use crate::Node;
use crate::dom::facts::{is_heading, lineage};
use crate::lists::find::candidates::is_named_as_list;
use crate::lists::rows::Rows;
use crate::model::Features;
use crate::model::Leaning::{Against, Either, For};
use crate::text::words::Vocabulary;
use crate::values::Form;

static ROW_NAMES: Vocabulary = Vocabulary::new(
    "product|result|post|topic|thread|job|listing|comment|message|story|hit|entry|issue|record|review|offer",
);

/// Tells a date in any language.
fn has_year(text: &str) -> bool {
    let mut numbers = text.split(|character: char| !character.is_ascii_digit()).filter(|number| !number.is_empty());
    let is_year = |number: &str| number.parse().is_ok_and(|year: u32| (1990..2060).contains(&year));
    text.trim().len() < 48 && numbers.clone().count() > 1 && numbers.any(is_year)
}

fn is(node: Node, form: Form) -> bool {
    node.content().is_some_and(|text| Form::of(text.trim()) == form)
}

pub fn dated(rows: &Rows) -> f32 {
    having(rows, &|node| node.tag() == "time" || is(node, Form::Date) || node.content().is_some_and(has_year))
}

/// Shops often put the currency in an element of its own.
pub fn is_price(node: Node) -> bool {
    let is_currency = |text: &str| (1..=4).contains(&text.len()) && Form::of(&format!("1 {text}")) == Form::Money;
    node.content().map(str::trim).is_some_and(|text| Form::of(text) == Form::Money || is_currency(text))
}

pub fn add(list: &Subject, features: &mut Features) {
    let (facts, traits) = (list.facts, list.traits);
    // A row that opens has more to it than it shows.
    let pieces = traits.pieces + usize::from(traits.folding > 0.7 && traits.linked < 0.5);
    let dated = list.dated;
    features.add("one value in a row", Against, pieces <= 1);
    features.add("several values in a row", For, ramp(pieces as f32, 1.0, 6.0));
    features.add("pictures only", Against, traits.text == 0);
    features.add("rows with pictures", Either, traits.pictured);
    features.add("rows with prices", For, list.having(&is_price));
    let many = list.soundness() * traits.linked * ramp(traits.rows as f32, 3.0, 10.0);
    features.add("many dated links", For, 2.0 * many * dated);
    features.add("rows with dates", For, dated);
    features.add("rows with counts", For, list.having(&|node| is(node, Form::Number)));
    features.add(
        "signed and dated texts",
        For,
        dated * ramp(traits.text as f32, 100.0, 250.0) * ramp(pieces as f32, 2.0, 5.0),
    );
    features.add("linked headings", For, list.having(&|node| is_heading(node) && facts.mass(node).linked > 0));
    features.add("rows that open", Either, traits.folding);
    features.add("a table", Either, traits.is_table);
    features.add("columns with titles", For, list.has_titles);
    features.add("lines of bare text", Either, !list.first().is_element());

    let is_named_row = list.first().subtree().take(3).any(|node| node.tag() == "article" || ROW_NAMES.names(node));
    let is_named_list = lineage(list.home).take(3).any(is_named_as_list);
    features.add("rows named as records", For, is_named_row);
    features.add("named as a list", For, is_named_list);
    features.add(
        "one full row of a named list",
        For,
        traits.rows == 1 && (list.has_titles || (is_named_list && pieces >= 3 && traits.linked > 0.5)),
    );
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;

    #[test]
    fn values_are_told_by_their_form() {
        let dated = it(5, "<li><a href='/#'>Notice #</a> <span>2024-05-0#</span>");
        tells("rows with prices", &cards(5), &dated);
        tells("rows with prices", &it(5, "<li><a href='/#'>Tray #</a> <b><i>€</i>#.50</b>"), &dated);
        tells("rows with dates", &dated, &cards(5));
        tells("one value in a row", &it(5, "<li>Parcel #"), &dated);
        tells("linked headings", &cards(5), &dated);
    }

    #[test]
    fn markup_may_name_the_rows_and_the_list() {
        tells("rows named as records", &it(5, "<li class=searchResult>Parcel #"), &it(5, "<li class=x1>Parcel #"));
        tells("named as a list", &format!("<div class=job-list>{}</div>", cards(5)), &cards(5));
    }

    #[test]
    fn a_few_teasers_are_no_archive() {
        let notices = |count| it(count, "<li><a href='/#'>Notice #</a> <time>May #</time>");
        tells("many dated links", &notices(12), &notices(3));
    }
}
