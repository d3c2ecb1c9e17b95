//! What a table's header says of its column, apart from what changes from page to page.

use crate::lists::rows::table::Titles;
use crate::text::words::{Vocabulary, plain};

static OVER_CONTROLS: Vocabulary = Vocabulary::new(
    "action|actions|operation|operations|options|manage|controls|tools|edit|delete|aktion|aktionen|acciones|ações|azioni|\
     acties|akcje|işlemler|действия|操作|작업",
);

/// Whether a title stands over values, and not over each row's buttons.
pub fn heads_data(title: &str) -> bool {
    !title.is_empty() && !OVER_CONTROLS.has(&plain(title))
}

/// The first words of a title that are not figures.
fn lead(title: &str) -> &str {
    let mut parts = title.split(|character: char| character.is_numeric() || "([（".contains(character));
    parts.find(|part| part.contains(char::is_alphabetic)).unwrap_or_default().trim()
}

/// Whether `new` is the title that stood in its place, with a sort order added or another count.
/// "Week 1" and "Week 2" side by side are not that, so "Week 3" in their place is a new column.
pub fn is_reworded(old: &str, new: &str, titles: &Titles) -> bool {
    let extends = |long: &str, short: &str| long.strip_prefix(short).is_some_and(|rest| rest.starts_with(' '));
    let is_recounted = !lead(new).is_empty()
        && lead(new) == lead(old)
        && titles.values().filter(|other| lead(other) == lead(new)).count() == 1;
    (extends(new, old) || extends(old, new) || is_recounted) && !titles.values().any(|other| other == old)
}

/// A title without the count of rows that follows it: "Title 1-50 of 131", "Name (131)". A footnote's number goes too.
pub fn without_count(title: &str) -> &str {
    let note = title.strip_suffix(']').and_then(|open| open.rsplit_once('['));
    if let Some((name, _)) =
        note.filter(|(name, mark)| !name.is_empty() && mark.len() < 4 && mark.parse::<u16>().is_ok())
    {
        return name.trim_end();
    }
    let Some(start) = title.find(|character: char| character.is_numeric() || "(（".contains(character)) else {
        return title;
    };
    let (name, count) = title.split_at(start);
    let figures: Vec<_> = count
        .split(|character: char| !character.is_numeric() && !",.".contains(character))
        .filter(|figure| figure.starts_with(char::is_numeric))
        .collect();
    let is_range = figures.len() >= 3 && count.contains(['-', '–']) && count.contains(' ');
    // "Population (2020)" is no count.
    let is_total = matches!(figures[..], [total] if total.len() != 4 && count.trim_matches(['(', ')', '（', '）']) == total && count != total);
    if (is_range || is_total) && name.ends_with(' ') { name.trim_end() } else { title }
}
