//! The pairs of boxes by which a page narrows its list to a range of numbers or dates.

use listwright_protocol::jobs::{Filter, FilterRange};

use super::filters::{field, is_addressed, sender_of};
use super::input_type;
use super::searching::form_of;
use crate::text::words::{Vocabulary, identifier_words};
use crate::{Node, Page};

static LOWER: Vocabulary = Vocabulary::new("min|minimum|from|start|since|after|low|gte|von|ab|de|du|desde|da|van|od");
static UPPER: Vocabulary = Vocabulary::new("max|maximum|to|end|until|before|high|lte|bis|au|hasta|ate|a|tot|do");
static DATES: Vocabulary = Vocabulary::new("date|datum|fecha|data|day|since|until|after|before");

pub fn ranges(page: &Page, path: &str) -> Vec<Filter> {
    let is_box = |node: &Node| matches!(input_type(*node), "text" | "number" | "range" | "date");
    let boxes: Vec<_> = page.elements().filter(is_box).collect();
    let (mut found, mut rest) = (Vec::new(), &boxes[..]);
    while let &[low, high, ..] = rest {
        let range = range(low, high, path);
        rest = &rest[1 + usize::from(range.is_some())..];
        found.extend(range);
    }
    found
}

fn says(node: Node, words: &Vocabulary) -> bool {
    let texts = ["name", "id", "placeholder", "aria-label"].into_iter().filter_map(|name| node.attribute(name));
    texts.flat_map(identifier_words).any(|word| words.has(&word))
}

fn range(low: Node, high: Node, path: &str) -> Option<Filter> {
    let (kind, fields) = (input_type(low), vec![field(low), field(high)]);
    let form = |node| form_of(node).map(Node::index);
    let is_named = says(low, &LOWER) && says(high, &UPPER);
    // Each row of a shop may have a box for a quantity, and those have one name but for its number.
    let are_two = identifier_words(&fields[0].name).ne(identifier_words(&fields[1].name)) || kind == "date";
    let is_pair = is_named || (kind != "text" && are_two && !says(high, &LOWER));
    if !is_pair || kind != input_type(high) || form(low) != form(high) {
        return None;
    }
    let dates = match kind {
        "date" => Some("%Y-%m-%d".to_owned()),
        "text" => low.attribute("placeholder").and_then(format_of).or(says(low, &DATES).then(|| "%Y-%m-%d".to_owned())),
        _ => None,
    };
    let bound = |node: Node, limit| node.attribute("value").or(node.attribute(limit)).map(str::to_owned);
    Some(Filter {
        name: format!("{} {}", fields[0].name, fields[1].name),
        range: Some(FilterRange { dates, least: bound(low, "min"), most: bound(high, "max") }),
        sender: sender_of(low),
        is_addressed: is_addressed(low, path) && is_addressed(high, path),
        fields,
        ..Filter::default()
    })
}

/// Reads a placeholder such as `TT.MM.JJJJ`.
fn format_of(placeholder: &str) -> Option<String> {
    let mark = placeholder.chars().find(|mark| "./-".contains(*mark))?;
    let part = |text: &str| match text.trim().to_lowercase().as_str() {
        "yyyy" | "jjjj" | "aaaa" | "rrrr" => Some("%Y"),
        "mm" => Some("%m"),
        "dd" | "tt" | "jj" | "gg" => Some("%d"),
        _ => None,
    };
    let parts = placeholder.split(mark).map(part).collect::<Option<Vec<_>>>()?;
    (parts.len() == 3).then(|| parts.join(&mark.to_string()))
}

#[test]
fn two_boxes_for_a_least_and_a_most_are_a_range() {
    let page = Page::from_html(
        "<form><input name='q'><input name='priceMin'><input name='priceMax' value='90'><button>Go</button></form>\
         <form method='post'><input name='von' placeholder='TT.MM.JJJJ'><input name='bis'><button>Suchen</button></form>\
         <form><input type='number' name='qty[1]'><input type='number' name='qty[2]'></form>",
    );
    let told = |own: Filter| own.range.map(|range| (own.name, own.is_addressed, range.dates, range.most));
    assert_eq!(
        ranges(&page, "https://example.test/list").into_iter().filter_map(told).collect::<Vec<_>>(),
        [
            ("priceMin priceMax".into(), true, None, Some("90".into())),
            ("von bis".into(), false, Some("%d.%m.%Y".into()), None)
        ]
    );
}
