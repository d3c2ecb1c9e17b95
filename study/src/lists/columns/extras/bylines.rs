//! A date that shares its line with something else: "by Ann » 3 May 2031".

use crate::lists::columns::draft::Draft;
use crate::values::{self, Form};

const SEPARATORS: [&str; 10] = [" » ", " | ", " · ", " • ", " — ", " – ", " - ", " / ", " on ", " am "];

pub fn is_date(text: &str) -> bool {
    text.len() <= 48
        && text.contains(char::is_numeric)
        && (Form::of(text) == Form::Date || values::looks_like_date(text))
}

/// The date at one end of a line, and the rest of it.
fn cut(text: &str) -> Option<(&str, &str)> {
    let first = |mark: &&str| text.split_once(*mark);
    let last = |mark: &&str| text.rsplit_once(*mark).map(|(rest, date)| (date, rest));
    let cuts = SEPARATORS.iter().filter_map(first).chain(SEPARATORS.iter().filter_map(last));
    let has_words = |rest: &str| rest.chars().filter(|letter| letter.is_alphabetic()).count() >= 3;
    cuts.filter(|&(date, rest)| is_date(date) && has_words(rest) && !is_date(rest)).min_by_key(|(date, _)| date.len())
}

pub fn is_byline(draft: &Draft) -> bool {
    !draft.is_whole
        && !draft.is_labelled
        && draft.filled() > 2
        && draft.mean_length() <= 70
        && draft.share(&|text, node| node.tag() != "a" && !node.tag().starts_with('h') && cut(text).is_some()) >= 0.9
}

/// A line with no date stays whole in the first of the two.
pub fn split<'p>(draft: &Draft<'p>) -> [Draft<'p>; 2] {
    let part = |row: usize, is_date: bool| {
        let (text, node) = draft.value(row)?;
        let (date, rest) = cut(text).unwrap_or(("", text));
        Some((if is_date { date } else { rest }.to_owned(), node))
    };
    [("rest", "text", false), ("date", "date", true)].map(|(key, name, is_date)| {
        let values = (0..draft.rows()).map(|row| part(row, is_date));
        let mut part = Draft::added(format!("{}@{key}", draft.column.key), name, values);
        part.column.heading.clone_from(&draft.column.heading);
        part
    })
}
