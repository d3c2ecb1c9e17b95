//! Words that multiply the figure before them: `k`, "Mio.", "mil millones", `百万`.

use super::cldr::{self, Locale};
use super::{currency, is_among, is_letter, is_unspaced};

/// Scale words in one language that are units in most.
const UNITS: &str = "mi min mn";
/// Some languages put one of these between a figure and its scale word.
const LINKS: [&str; 2] = ["de ", "na "];
const LONGEST_UNSPACED: usize = 5;
const MOST_WORDS: usize = 3;

#[derive(Default)]
pub struct Scale {
    /// Of ten; 0 where there is no scale word.
    pub power: i32,
    /// In bytes.
    pub length: usize,
}

enum Word {
    Scale(i32),
    Other,
    Unsure,
}

/// The scale that a text begins with. `None` where a word may or may not be one.
pub fn after(text: &str, is_price: bool, locale: &Locale) -> Option<Scale> {
    let mut scale = Scale::default();
    for _ in 0..MOST_WORDS {
        let start = text[scale.length..].trim_start();
        let linked = LINKS.iter().find_map(|link| start.strip_prefix(link));
        let start = linked.filter(|linked| first_word(linked).len() > 2).unwrap_or(start);
        let word = first_word(start);
        let rest = start[word.len()..].strip_prefix('.').unwrap_or(&start[word.len()..]);
        let place = Place { is_attached: scale.power == 0 && start.len() == text.len(), is_price, rest };
        match judge(word, &place, locale) {
            Word::Scale(power) => scale = Scale { power: scale.power + power, length: text.len() - rest.len() },
            Word::Other => break,
            Word::Unsure => return None,
        }
    }
    Some(scale)
}

/// Whether a word that stands before a figure is a scale word, as in "millions: 4".
pub fn is_spelled_out(word: &str) -> bool {
    word.chars().count() > 5 && meanings(word).is_some()
}

struct Place<'t> {
    is_attached: bool,
    is_price: bool,
    rest: &'t str,
}

fn first_word(text: &str) -> &str {
    let word = &text[..text.find(|letter| !is_letter(letter)).unwrap_or(text.len())];
    if !word.starts_with(is_unspaced) {
        return word;
    }
    let starts = word.char_indices().take(LONGEST_UNSPACED).map(|(at, letter)| &word[..at + letter.len_utf8()]);
    starts.filter(|start| meanings(start).is_some()).last().unwrap_or_default()
}

/// Case tells short words apart: `M` and `m`.
fn meanings(word: &str) -> Option<&'static str> {
    cldr::look_up(&format!("*{}", if word.chars().count() > 2 { word.to_lowercase() } else { word.to_owned() }))
}

fn judge(word: &str, place: &Place, locale: &Locale) -> Word {
    if word.len() == 1 {
        return judge_letter(word, place, locale);
    }
    let Some(meanings) = meanings(word).or_else(|| meanings(&word.to_lowercase())) else {
        return if may_abbreviate_scale(word, place) { Word::Unsure } else { Word::Other };
    };
    let before_currency = currency::after(place.rest).is_some();
    // 千 and 百 also begin units, such as 千克.
    let begins_unit = matches!(word, "十" | "百" | "千")
        && place.rest.starts_with(is_unspaced)
        && !before_currency
        && first_word(place.rest).is_empty();
    let is_widespread = cldr::of_kind(meanings, 's').any(|(_, locales)| locales.contains(':'));
    let is_telling = word.len() > 3 || is_widespread || before_currency || word.starts_with(is_unspaced);
    let is_unit = is_among(UNITS, word) && !before_currency;
    let in_english = || {
        let applies = !locale.is_known() || word.len() <= 2 && (place.is_price || !is_unit);
        Locale::new("en").own(meanings, 's').filter(|_| applies)
    };
    // As in `NT$` and "Bio-Eier".
    let is_prefix = place.rest.starts_with('$') && word.bytes().all(|byte| byte.is_ascii_uppercase())
        || place.rest.strip_prefix('-').is_some_and(|next| next.starts_with(is_letter)) && word.len() <= 3;
    if is_prefix {
        Word::Other
    } else if begins_unit {
        Word::Unsure
    } else if let Some(power) = locale.own(meanings, 's').or_else(in_english) {
        Word::Scale(power)
    } else if is_unit {
        Word::Other
    } else {
        locale.meaning(meanings, 's').filter(|_| is_telling).map_or(Word::Unsure, Word::Scale)
    }
}

/// As in `250 TEUR`, `$3MM` and `4 thous.`, which CLDR does not list.
fn may_abbreviate_scale(word: &str, place: &Place) -> bool {
    let is_currency = |text: &str| currency::after(text) == Some(text);
    let leads_currency =
        word.strip_prefix(['k', 'K', 't', 'T', 'm', 'M']).is_some_and(|rest| rest.len() > 1 && is_currency(rest));
    let is_doubled = matches!(word.as_bytes(), [one, other] if one == other && b"MmKk".contains(one));
    let is_clipped =
        word.len() > 3 && ["thousand", "million", "billion", "trillion"].iter().any(|own| own.starts_with(word));
    !is_currency(word) && (leads_currency || is_clipped || (is_doubled && place.is_price))
}

/// Most single letters are units, and `k`, `M` and `B` are used far beyond English.
fn judge_letter(letter: &str, place: &Place, locale: &Locale) -> Word {
    let own = meanings(letter).and_then(|meanings| locale.own(meanings, 's')).filter(|_| !locale.is_english());
    let clings = place.is_attached || currency::after(place.rest).is_some();
    match (letter, own) {
        _ if place.rest.starts_with(['²', '³']) || letter == "m" && !place.is_price && place.rest.starts_with('/') => {
            Word::Other
        }
        ("m" | "t", Some(_)) if !place.is_price => Word::Unsure,
        (_, Some(power)) => Word::Scale(power),
        ("k" | "K", _) if clings => Word::Scale(3),
        ("M", _) if clings => Word::Scale(6),
        ("B", _) if clings => Word::Scale(9),
        ("m", _) if clings && place.is_price => Word::Scale(6),
        ("b", _) if clings && place.is_price => Word::Scale(9),
        ("T" | "t", _) if place.rest.starts_with(currency::is_currency_sign) => Word::Unsure,
        ("T", _) if place.is_attached && place.is_price => Word::Scale(12),
        ("k" | "K" | "M", _) => Word::Unsure,
        ("m" | "b" | "T", _) if place.is_attached => Word::Unsure,
        ("m" | "B" | "L", _) if place.is_price && (place.is_attached || letter != "L") => Word::Unsure,
        _ => Word::Other,
    }
}
