//! Picks the columns that the caller asked for.

use listwright_protocol::lists::{Field, Kind};
use vecmap::VecMap;

use super::extras::exact_key;
use super::{Column, Sheet, reading};
use crate::Node;
use crate::dom::facts::Facts;
use crate::dom::links;
use crate::dom::shown::unwritten_value;
use crate::dom::sketch::ratio;
use crate::lists::rows::Record;
use crate::page::{collapse, split_selector};
use crate::roles::{Likeness, Role, Wanted};
use crate::sorting::Sorting;
use crate::text::words::plain;

/// Before the key of a column that was asked for by the name that its markup suggests.
const FORMER: &str = "former ";

/// By field name, the key of the column that it was found in.
pub type Bindings = VecMap<String, String>;

/// A column for each field, in order; `None` where nothing matches.
pub fn pick<'p>(
    facts: &Facts<'p>,
    fields: &[Field],
    sheet: &Sheet,
    records: &[Record<'p>],
    bindings: &mut Bindings,
) -> Vec<Option<Column>> {
    bind(fields, sheet, bindings);
    let pick = |field: &Field| {
        let (cells, is_address) = match (&field.selector, records.first()) {
            (Some(selector), Some(_)) => {
                let cells = selected(facts, selector, field.kind, records);
                if cells.iter().any(Option::is_some) {
                    bindings.insert(field.name.clone(), String::new());
                }
                bindings.get(&field.name)?;
                (cells.into_iter().map(Option::unwrap_or_default).collect(), false)
            }
            _ => {
                let key = bindings.get(&field.name)?;
                let (columns, key) =
                    key.strip_prefix(FORMER).map_or((&sheet.columns, key.as_str()), |key| (&sheet.former, key));
                let column = columns.iter().find(|column| column.key == key);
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
            is_address,
            cells,
            ..Column::default()
        })
    };
    fields.iter().map(pick).collect()
}

/// Gives each unbound field its best column, the surest pairs first; no column serves two fields.
fn bind(fields: &[Field], sheet: &Sheet, bindings: &mut Bindings) {
    let mut pairs = Vec::new();
    for field in fields.iter().filter(|field| field.selector.is_none() && !bindings.contains_key(&field.name)) {
        let wanted = Wanted::new(&field.name, field.description.as_deref());
        for column in &sheet.columns {
            // A date is better read from the moment behind "3 days ago".
            let exact = sheet
                .columns
                .iter()
                .find(|other| field.kind == Some(Kind::Date) && other.key == exact_key(&column.key));
            let key = &exact.filter(|exact| filled(exact) >= filled(column)).unwrap_or(column).key;
            pairs.extend(
                suitability(field, &wanted, column).map(|score| (score + 0.1 * filled(column), field, key.clone())),
            );
        }
        // The first release's names still work, but not against a column that the model has given that very role.
        let name = plain(&field.name);
        let is_outranked = sheet.columns.iter().any(|column| column.role.is_some_and(|role| role.name() == name));
        let former = sheet.former.iter().find(|column| plain(&column.name) == name && !is_outranked);
        pairs.extend(former.map(|column| (5.0, field, format!("{FORMER}{}", column.key))));
    }
    pairs.order_by(|one, other| other.0.total_cmp(&one.0));
    for (_, field, key) in pairs {
        if !bindings.contains_key(&field.name) && !bindings.values().any(|taken| *taken == key) {
            bindings.insert(field.name.clone(), key);
        }
    }
}

fn filled(column: &Column) -> f32 {
    ratio(column.cells.iter().filter(|cell| !cell.is_empty()).count(), column.cells.len())
}

/// `None` where the column is another field.
fn suitability(field: &Field, wanted: &Wanted, column: &Column) -> Option<f32> {
    if plain(&field.name) == plain(&column.name) {
        return Some(6.0);
    }
    let ending = Role::ending(&field.name);
    let wants_address = field.kind == Some(Kind::Url)
        || [wanted.role(), ending].into_iter().flatten().any(|role| matches!(role, Role::Link | Role::Image))
        || matches!(field.name.as_str(), "avatar" | "logo");
    let has_digits = || column.cells.iter().any(|cell| cell.contains(char::is_numeric));
    let needs_digits = matches!(field.kind, Some(Kind::Number | Kind::Money | Kind::Date));
    let is_site = wanted.role() == Some(Role::Website) && column.role != Some(Role::Link);
    if (wants_address != column.is_address && !is_site) || (needs_digits && !has_digits()) {
        return None;
    }
    let worth = |likeness: Likeness| match likeness {
        Likeness::Same => 4.0,
        Likeness::Synonym => 3.0,
        Likeness::Narrower => 2.0,
        Likeness::Related => 1.6,
        Likeness::Described(words) => 1.2 + 0.05 * words.min(4) as f32,
    };
    let by_role = column.role.and_then(|role| wanted.likeness_of_role(role)).map(|likeness| worth(likeness) + 0.2);
    let by_name = wanted.likeness(&column.name).filter(|_| column.name != "text").map(worth);
    let is_hinted = || column.hints.split(' ').any(|hint| wanted.likeness(hint) >= Some(Likeness::Synonym));
    let is_other_role = column.role.is_some() && wanted.role().is_some();
    let by_hints = (!is_other_role && is_hinted()).then_some(1.0);
    let by_part = (!is_other_role && wanted.is_part_of(&column.name)).then_some(1.5);
    [by_role, by_name, by_hints, by_part].into_iter().flatten().reduce(f32::max)
}

/// The value of the first match in each row.
fn selected<'p>(facts: &Facts<'p>, selector: &str, kind: Option<Kind>, records: &[Record<'p>]) -> Vec<Option<String>> {
    let (css, attribute) = split_selector(selector);
    let is_self = matches!(css, "" | ":self" | ":scope");
    let matches = if is_self { Vec::new() } else { facts.page.select(css) };
    let value = |node: Node<'p>| match attribute.as_deref() {
        Some(name) => node.attribute(name).map(collapse),
        None if node.tag() == "img" => links::image(node),
        None if kind == Some(Kind::Url) => node.subtree().find_map(links::shown_target).or_else(|| Some(node.text())),
        None => Some(reading::whole_text(facts, node, Vec::new()))
            .filter(|text| !text.is_empty())
            .or_else(|| unwritten_value(node))
            .or_else(|| Some(collapse(node.attribute("content").unwrap_or_default()))),
    };
    let first_in = |part: Node<'p>| {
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
