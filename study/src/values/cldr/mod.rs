//! How each language writes numbers and dates, from Unicode CLDR.
//!
//! `scripts/cldr/table.js` makes `table.txt`. Its lines are sorted. A line is a key, a tab
//! and the key's meanings, each perhaps followed by the locales that have it: `listopad⇥m10:hr m11:cs:pl`.
//!
//! | Key | Meanings |
//! |---|---|
//! | A phrase of a date, as its letters in lower case | `m` a month, `i` a Persian month, `p` the hours of a day period as bits, `e` what an era adds to a year, `j` a weekday or a joining word |
//! | `*` and a scale word | `s` its power of ten |
//! | `@` and a locale | Its decimal mark, the first part of its dates, its calendar |
//! | `$` and a currency code | Its number of decimals |
//! | `0` | The zero of each script |

use std::sync::LazyLock;

const TABLE: &str = include_str!("table.txt");
static LINES: LazyLock<Vec<(&str, &str)>> =
    LazyLock::new(|| TABLE.lines().filter_map(|line| line.split_once('\t')).collect());

/// The meanings of a key.
pub fn look_up(key: &str) -> Option<&'static str> {
    LINES.binary_search_by_key(&key, |(own, _)| own).ok().map(|at| LINES[at].1)
}

/// The ASCII form of another script's digit.
pub fn digit(letter: char) -> Option<char> {
    look_up("0")?.chars().find_map(|zero| char::from_digit((letter as u32).checked_sub(zero as u32)?, 10))
}

/// Which part of a date in figures comes first.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Order {
    Day,
    Month,
    Year,
}

/// The conventions of a page's language. The default is that of a page which names none.
#[derive(Debug, Clone, Default)]
pub struct Locale {
    /// In lower case; empty if CLDR's data for it is not here.
    tag: String,
    pub decimal_mark: Option<char>,
    pub order: Option<Order>,
    pub is_buddhist: bool,
    pub is_persian: bool,
}

impl Locale {
    /// From a `lang` attribute.
    pub fn new(tag: &str) -> Self {
        let tag = tag.trim().to_ascii_lowercase().replace('_', "-");
        let mut parts = tag.split('-');
        let language = parts.next().unwrap_or_default();
        let regional = parts.rev().find_map(|region| look_up(&format!("@{language}-{region}")));
        let Some(line) = regional.or_else(|| look_up(&format!("@{language}"))) else { return Self::default() };
        let orders = [("day", Order::Day), ("month", Order::Month), ("year", Order::Year)];
        Self {
            decimal_mark: line.chars().next(),
            order: orders.into_iter().find(|(name, _)| line.contains(name)).map(|(_, order)| order),
            is_buddhist: line.ends_with("buddhist"),
            is_persian: line.ends_with("persian"),
            tag,
        }
    }

    /// For telling whether a text is a date in any calendar, but not which.
    pub fn of_any_calendar() -> Self {
        Self { is_buddhist: true, is_persian: true, ..Self::default() }
    }

    pub fn is_english(&self) -> bool {
        self.language() == "en"
    }

    pub fn is_known(&self) -> bool {
        !self.tag.is_empty()
    }

    fn language(&self) -> &str {
        self.tag.split('-').next().unwrap_or_default()
    }

    /// The meaning of this kind that the locale itself gives a word, else the one that its language does.
    pub fn own(&self, meanings: &str, kind: char) -> Option<i32> {
        let given_by =
            |tag: &str| agreed(of_kind(meanings, kind).filter(|(_, locales)| locales.split(':').any(|own| own == tag)));
        self.is_known().then(|| given_by(&self.tag).or_else(|| given_by(self.language())))?
    }

    /// Its own meaning, else the one on which all languages agree.
    pub fn meaning(&self, meanings: &str, kind: char) -> Option<i32> {
        self.own(meanings, kind).or_else(|| agreed(of_kind(meanings, kind)))
    }
}

/// Each meaning of one kind, with its locales.
pub fn of_kind(meanings: &str, kind: char) -> impl Iterator<Item = (i32, &str)> {
    meanings.split(' ').filter_map(move |meaning| {
        let meaning = meaning.strip_prefix(kind)?;
        let (value, locales) = meaning.split_once(':').unwrap_or((meaning, ""));
        Some((value.parse().ok()?, locales))
    })
}

fn agreed<'m>(mut meanings: impl Iterator<Item = (i32, &'m str)>) -> Option<i32> {
    let (first, _) = meanings.next()?;
    meanings.all(|(other, _)| other == first).then_some(first)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_the_table_is_found() {
        for (key, meanings) in TABLE.lines().filter_map(|line| line.split_once('\t')) {
            assert_eq!(look_up(key), Some(meanings), "{key}");
        }
        assert_eq!([look_up(""), look_up("marzipan"), look_up("\u{10ffff}")], [None; 3]);
    }

    #[test]
    fn a_region_may_differ_from_its_language() {
        let marks =
            ["de", "de_CH", "es-ES", "es-419", "sr-Latn-RS", "tlh", ""].map(|tag| Locale::new(tag).decimal_mark);
        assert_eq!(marks, [Some(','), Some('.'), Some(','), Some('.'), Some(','), None, None]);
        let orders = ["en", "en-US", "en-GB", "ja"].map(|tag| Locale::new(tag).order);
        assert_eq!(orders, [None, Some(Order::Month), Some(Order::Day), Some(Order::Year)]);
    }
}
