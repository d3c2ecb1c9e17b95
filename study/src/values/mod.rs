//! Reads numbers, money, dates and truth values out of cell text.

mod amount;
mod cldr;
mod column;
mod currency;
mod date;
mod figure;
mod form;
mod marks;
mod money;
mod number;
#[cfg(test)]
mod round_trip;
mod scale;

pub use column::{Typed, Typer, kind_of};
pub use currency::is_currency_sign;
pub use date::{date, looks_like_date};
pub(crate) use form::Form;
pub use money::{Money, is_of_former_price, looks_like_money, money};
pub use number::number;

use crate::Node;
use crate::text::words::{is_among, is_listed, is_unspaced};

/// The language tag that applies to an element, for [`Typer::in_language`].
pub fn language(node: Node) -> Option<String> {
    let tag = std::iter::once(node).chain(node.ancestors()).find_map(|node| node.attribute("lang"))?.trim();
    cldr::Locale::new(tag)
        .is_known()
        .then(|| tag.split(['-', '_']).take(3).map(|part| format!("{part:.4}")).collect::<Vec<_>>().join("-"))
}

/// Yes or no, in the major languages or as a tick or a cross.
pub fn boolean(text: &str) -> Option<bool> {
    let word = Some(text.trim()).filter(|word| word.len() <= 12)?.trim_end_matches('\u{fe0f}');
    if is_among("true yes on ja oui sí sim tak ano evet да так 是 はい 예 نعم ✓ ✔ ✅ ☑", word) {
        return Some(true);
    }
    is_among("false no off nein nee nej non não nie ne hayır нет ні 否 いいえ 아니요 لا ✗ ✘ ✕ ✖ ❌ ☐", word)
        .then_some(false)
}

/// Also the marks that are part of a word in the scripts of South and Southeast Asia.
fn is_letter(letter: char) -> bool {
    letter.is_alphabetic()
        || matches!(letter, '\u{300}'..='\u{36f}' | '\u{900}'..='\u{963}' | '\u{971}'..='\u{e3a}' | '\u{e40}'..='\u{e4e}')
}

/// The text with every script's digits, spaces and signs in their ASCII forms, and no direction marks.
fn plain(text: &str) -> String {
    let shifted = |letter: char, from: char, to: char| char::from_u32(letter as u32 - from as u32 + to as u32);
    let ascii = |letter: char| match letter {
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{61c}' | '\u{feff}' => None,
        '！'..='～' => shifted(letter, '！', '!'),
        '’' => Some('\''),
        '٫' => Some('.'),
        '٬' | '،' => Some(','),
        _ if letter > '\u{600}' && letter.is_numeric() => cldr::digit(letter).or(Some(letter)),
        _ if letter.is_whitespace() => Some(' '),
        _ => Some(letter),
    };
    text.chars().filter_map(ascii).collect::<String>().trim().to_owned()
}

#[cfg(test)]
pub(crate) fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
