//! The moment behind "3 days ago", where an attribute holds it.

use crate::Node;
use crate::dom::facts::{Facts, lineage, width};
use crate::lists::columns::draft::Draft;
use crate::page::collapse;
use crate::values;

/// The key of the column that holds the moments behind another.
pub fn exact_key(key: &str) -> String {
    format!("{key}@exact")
}

fn digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

/// Seconds or milliseconds since 1970, between 2001 and 2286, in ISO 8601.
fn from_epoch(value: &str) -> Option<String> {
    let seconds: u64 =
        value.get(..10).filter(|_| matches!(value.len(), 10 | 13) && digits(value) == value.len())?.parse().ok()?;
    let (mut day, mut year, mut month) = (seconds / 86_400, 1970u64, 1);
    loop {
        let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let length = [31, 28 + u64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1];
        if day < length {
            let (hour, minute, second) = (seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
            return Some(format!("{year}-{month:02}-{:02}T{hour:02}:{minute:02}:{second:02}Z", day + 1));
        }
        (day, year, month) = (day - length, year + u64::from(month == 12), month % 12 + 1);
    }
}

/// The date that a tooltip is or ends with: "Created on 3 May 2031".
fn date_in(tip: &str) -> Option<String> {
    let tip = (tip.len() <= 80 && digits(tip) >= 5).then(|| collapse(tip))?;
    let lead = &tip[..tip.find(char::is_numeric)?];
    let start = [" on ", " at ", ": "].iter().filter_map(|mark| Some(lead.rfind(mark)? + mark.len())).max();
    let date = &tip[start.unwrap_or(0)..];
    values::looks_like_date(date).then(|| date.to_owned())
}

fn held_by(node: Node) -> Option<String> {
    let declared = node
        .attribute("datetime")
        .or_else(|| node.attribute("content"))
        .filter(|moment| digits(moment) >= 8 && moment.contains('-'));
    let is_for_time = |name: &str| ["time", "date", "epoch", "-ts", "created"].iter().any(|word| name.contains(word));
    let epoch = || node.attributes().filter(|(name, _)| is_for_time(name)).find_map(|(_, value)| from_epoch(value));
    let is_tip = |name: &str| matches!(name, "title" | "aria-label") || name.starts_with("data-");
    let tip = || node.attributes().filter(|(name, _)| is_tip(name)).find_map(|(_, value)| date_in(value));
    declared.map(collapse).or_else(epoch).or_else(tip)
}

/// Only an element that shows this value, and little else, can hold its moment.
fn behind<'p>(facts: &Facts<'p>, text: &str, node: Node<'p>) -> Option<String> {
    let length = Some(width(text)).filter(|&length| length <= 40)?;
    let around = lineage(node).take(3).take_while(|&outer| facts.mass(outer).text <= length + 4);
    let shows_it = |&inner: &Node| inner.is_element() && facts.mass(inner).text > 0 && text.contains(&inner.text());
    around.filter_map(held_by).next().or_else(|| node.subtree().skip(1).take(12).filter(shows_it).find_map(held_by))
}

/// Whether a column's attributes say more than its text does.
pub fn are_behind<'p>(facts: &Facts<'p>, draft: &Draft<'p>) -> bool {
    let says_more =
        |text: &str, node| behind(facts, text, node).is_some_and(|moment| digits(&moment) > digits(text) + 3);
    draft.mean_length() <= 40 && draft.share(&says_more) >= 0.3
}

pub fn column<'p>(facts: &Facts<'p>, draft: &Draft<'p>) -> Draft<'p> {
    let moment = |row: usize| {
        let (text, node) = draft.value(row)?;
        Some((behind(facts, text, node)?, node))
    };
    Draft {
        is_labelled: true,
        ..Draft::added(exact_key(&draft.column.key), "exact date", (0..draft.rows()).map(moment))
    }
}

#[test]
fn an_epoch_is_a_moment() {
    assert_eq!(from_epoch("1709210096000").unwrap(), "2024-02-29T12:34:56Z");
    assert_eq!(from_epoch("1735689599").unwrap(), "2024-12-31T23:59:59Z");
    assert_eq!(from_epoch("17356"), None);
}
