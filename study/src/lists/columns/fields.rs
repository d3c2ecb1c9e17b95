//! Picks the columns that the caller asked for.

use std::collections::BTreeMap;

use listwright_protocol::lists::{Field, Kind};

use super::Column;
use crate::dom::links;
use crate::dom::shown::unwritten_value;
use crate::dom::sketch::ratio;
use crate::lists::rows::Record;
use crate::page::collapse;
use crate::page::split_selector;
use crate::text::words::{identifier_words, plain};
use crate::values::Form;
use crate::{Node, Page};

/// Words that people use for one field.
const SYNONYMS: [&str; 20] = [
    "title name headline heading subject product",
    "price cost amount fee",
    "link url href address permalink",
    "image img photo picture thumbnail",
    "description summary excerpt snippet details body",
    "date time published posted created when",
    "author by writer user username poster",
    "seller vendor merchant shop store sold",
    "brand manufacturer maker make",
    "rating stars score",
    "reviews ratings",
    "old was original former previous list",
    "location place city where",
    "company employer organisation organization",
    "category section genre",
    "stock availability available",
    "sku code id reference",
    "phone telephone tel",
    "email mail",
    "quantity qty",
];
const FILLERS: [&str; 14] =
    ["the", "a", "an", "of", "for", "in", "to", "its", "this", "each", "item", "row", "current", "s"];
const ENOUGH: f32 = 0.5;

/// By field name, the key of the column that it was found in.
pub type Bindings = BTreeMap<String, String>;

/// A column for each field, in order; `None` where nothing matches.
pub fn pick(fields: &[Field], columns: &[Column], records: &[Record], bindings: &mut Bindings) -> Vec<Option<Column>> {
    bind(fields, columns, bindings);
    let pick = |field: &Field| {
        let (cells, is_address) = match (&field.selector, records.first()) {
            (Some(selector), Some(first)) => {
                let cells = selected(first.head.page(), selector, field.kind, records);
                if cells.iter().any(Option::is_some) {
                    bindings.insert(field.name.clone(), String::new());
                }
                bindings.get(&field.name)?;
                (cells.into_iter().map(Option::unwrap_or_default).collect(), false)
            }
            _ => {
                let key = bindings.get(&field.name)?;
                let column = columns.iter().find(|column| column.key == *key);
                column.map_or((vec![String::new(); records.len()], false), |column| {
                    (column.cells.clone(), column.is_address)
                })
            }
        };
        let heading = if field.selector.is_some() { String::new() } else { field.name.clone() };
        Some(Column {
            key: format!("field:{}", field.name),
            name: field.name.clone(),
            heading,
            hints: String::new(),
            is_address,
            cells,
        })
    };
    fields.iter().map(pick).collect()
}

/// Gives each unbound field its best column, the surest pairs first; no column serves two fields.
fn bind(fields: &[Field], columns: &[Column], bindings: &mut Bindings) {
    let unbound = fields.iter().filter(|field| field.selector.is_none() && !bindings.contains_key(&field.name));
    let mut pairs: Vec<_> = unbound
        .flat_map(|field| columns.iter().map(move |column| (suitability(field, column, columns), field, column)))
        .collect();
    pairs.sort_by(|one, other| other.0.total_cmp(&one.0));
    for (_, field, column) in pairs.into_iter().take_while(|pair| pair.0 >= ENOUGH) {
        if !bindings.contains_key(&field.name) && !bindings.values().any(|key| *key == column.key) {
            bindings.insert(field.name.clone(), column.key.clone());
        }
    }
}

fn words(text: &str) -> Vec<String> {
    let words = if text.is_ascii() {
        identifier_words(text).collect()
    } else {
        plain(text).split(' ').map(str::to_owned).collect::<Vec<_>>()
    };
    words.into_iter().filter(|word| !word.is_empty() && !FILLERS.contains(&word.as_str())).collect()
}

fn kinship(one: &str, other: &str) -> f32 {
    let is_in = |group: &str, word: &str| group.split(' ').any(|member| member == word);
    if one.trim_end_matches('s') == other.trim_end_matches('s') {
        1.0
    } else if SYNONYMS.iter().any(|group| is_in(group, one) && is_in(group, other)) {
        0.8
    } else if one.len() > 4 && strsim::damerau_levenshtein(one, other) == 1 {
        0.7
    } else {
        0.0
    }
}

/// How far the words of `wanted` are among those of `offered`.
fn coverage(wanted: &[String], offered: &[String]) -> f32 {
    let best = |word: &String| offered.iter().map(|other| kinship(word, other)).fold(0.0, f32::max);
    wanted.iter().map(best).sum::<f32>() / wanted.len().max(1) as f32
}

fn share_of(column: &Column, form: Form) -> f32 {
    let filled = || column.cells.iter().filter(|cell| !cell.is_empty()).take(50);
    ratio(filled().filter(|cell| Form::of(cell) == form).count(), filled().count())
}

fn suitability(field: &Field, column: &Column, columns: &[Column]) -> f32 {
    if plain(&field.name) == plain(&column.name) {
        return 3.0;
    }
    let (name, own) = (words(&field.name), words(&column.name));
    let all: Vec<_> = own.iter().cloned().chain(words(&column.hints)).collect();
    let described = words(field.description.as_deref().unwrap_or_default());
    let asks_for = |word: &str| name.iter().any(|own| own != "address" && kinship(own, word) > 0.75);
    let wants_address = field.kind == Some(Kind::Url)
        || asks_for("link")
        || asks_for("image")
        || asks_for("avatar")
        || asks_for("logo");
    let has_digits = column.cells.iter().any(|cell| cell.contains(|character: char| character.is_ascii_digit()));
    let needs_digits = matches!(field.kind, Some(Kind::Number | Kind::Money | Kind::Date));
    if wants_address != column.is_address || (needs_digits && !has_digits) {
        return 0.0;
    }
    // "Product price" is a price, but "shipping price" is another thing: only a word for the row itself may go unmatched.
    let is_for_row = |word: &&String| {
        matches!(
            word.as_str(),
            "product" | "job" | "article" | "post" | "book" | "listing" | "page" | "number" | "count" | "full"
        )
    };
    let essential: Vec<_> = name.iter().filter(|word| name.len() == 1 || !is_for_row(word)).cloned().collect();
    let by_name = Some(coverage(&essential, &own))
        .filter(|&share| share > 0.69)
        .map_or(0.0, |share| share * (0.6 + 0.6 * coverage(&own, &name)));
    let by_hints = Some(coverage(&essential, &all)).filter(|&share| share > 0.69).map_or(0.0, |share| 0.65 * share);
    let by_description = if coverage(&own, &described) > 0.75 && column.name != "text" {
        0.5 + 0.1 * coverage(&described, &all)
    } else {
        0.0
    };
    let form = match field.kind {
        Some(Kind::Money) if asks_for("price") && essential.len() == 1 => Some(Form::Money),
        Some(Kind::Date) if asks_for("date") && essential.len() == 1 => Some(Form::Date),
        _ => None,
    };
    let is_only =
        |form| share_of(column, form) > 0.8 && columns.iter().filter(|other| share_of(other, form) > 0.8).count() == 1;
    let by_type = if form.is_some_and(is_only) { ENOUGH } else { 0.0 };
    let filled = ratio(column.cells.iter().filter(|cell| !cell.is_empty()).count(), column.cells.len());
    let best = by_name.max(by_hints).max(by_description).max(by_type);
    if best >= ENOUGH { best + 0.1 * filled + 0.2 * by_description } else { 0.0 }
}

/// The value of the first match in each row.
fn selected(page: &Page, selector: &str, kind: Option<Kind>, records: &[Record]) -> Vec<Option<String>> {
    let (css, attribute) = split_selector(selector);
    let is_self = matches!(css, "" | ":self" | ":scope");
    let matches = if is_self { Vec::new() } else { page.select(css) };
    let value = |node: Node| match attribute.as_deref() {
        Some(name) => node.attribute(name).map(collapse),
        None if node.tag() == "img" => links::image(node),
        None if kind == Some(Kind::Url) => node.subtree().find_map(links::shown_target).or_else(|| Some(node.text())),
        None => Some(node.text())
            .filter(|text| !text.is_empty())
            .or_else(|| unwritten_value(node))
            .or_else(|| Some(collapse(node.attribute("content").unwrap_or_default()))),
    };
    let first_in = |part: Node| {
        let within = || {
            matches[matches.partition_point(|&node| node < part)..]
                .iter()
                .copied()
                .take_while(|&node| part.contains(node))
        };
        // A selector for a part of the row may happen to match the row itself.
        within().find(|&node| node != part && node.is_visible()).or_else(|| within().next())
    };
    records
        .iter()
        .map(|record| if is_self { value(record.head) } else { record.parts().find_map(first_in).and_then(value) })
        .collect()
}
