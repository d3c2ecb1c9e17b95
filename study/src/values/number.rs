//! The number in a cell.

use super::amount::{self, Amount};
use super::cldr::Locale;
use super::figure::figures;
use super::marks::Marks;
use super::{currency, plain};

/// The number that is all of the text. Codes such as `00123`, long ids and phone numbers are not numbers.
pub fn number(text: &str) -> Option<f64> {
    let locale = Locale::default();
    let has_words = text.contains(|letter: char| letter.is_alphabetic() && !matches!(letter, 'e' | 'E'));
    if has_words || text.contains(|mark| mark == '%' || currency::is_currency_sign(mark)) {
        return None;
    }
    let amount = read(text, &locale).filter(|amount| amount.is_alone)?;
    let value = Marks::default().number(&amount, &locale)?;
    Some(if amount.in_brackets { -value } else { value })
}

/// The first number of a text such as "1,204 reviews", unless it is part of a code, a date or a phone number.
pub(super) fn read(text: &str, locale: &Locale) -> Option<Amount> {
    let text = plain(text);
    let figures = figures(&text);
    let figure = figures.first().filter(|figure| !figure.is_code())?;
    let (before, after) = (&text[..figure.span.start], &text[figure.span.end..]);
    let is_phone = before.ends_with('+') && figure.decimal_mark().is_none() && figure.written.len() >= 8;
    let currency = currency::before(before).or_else(|| currency::after(after));
    if is_phone || currency.is_none() && before.ends_with(|letter: char| letter.is_ascii_alphabetic()) {
        return None;
    }
    let amount = amount::read(&text, &figures, currency, locale)?;
    (!runs_on(&text[amount.end..], before.ends_with('+'))).then_some(amount)
}

/// Whether what follows a number makes it one part of something else: `555-0199`, `3/4/2024`, `12A34`, `2h 30m`.
fn runs_on(after: &str, has_plus: bool) -> bool {
    let Some((between, rest)) = after.find(|letter: char| letter.is_ascii_digit()).map(|at| after.split_at(at)) else {
        return false;
    };
    let is_unit =
        |word: &str| (1..=3).contains(&word.chars().count()) && !word.contains(|mark| "(),/;:".contains(mark));
    let next_word = rest.trim_start_matches(|letter: char| letter.is_ascii_digit()).split_whitespace().next();
    match between {
        // A score, as in 4.5/5.
        "/" => rest.contains('/'),
        "(" => false,
        " (" => has_plus,
        ") " => true,
        _ => between.chars().count() == 1 || is_unit(between.trim()) && next_word.is_some_and(is_unit),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_in_any_convention() {
        let cases = [
            ("-5", -5.0),
            ("−0,25", -0.25),
            ("+3", 3.0),
            (".5", 0.5),
            ("1,234", 1234.0),
            ("1.234", 1.234),
            ("1.234.567,8", 1_234_567.8),
            ("12\u{202f}345", 12345.0),
            ("12,34,567", 1_234_567.0),
            ("١٢٣", 123.0),
            ("1.5e3", 1500.0),
        ];
        for (text, value) in cases {
            assert_eq!(number(text), Some(value), "{text}");
        }
    }

    #[test]
    fn codes_are_not_numbers() {
        let codes =
            ["00123", "1234567890123456789", "+44 20 7946 0958", "+442079460958", "555-0199", "1.2.3", "A-17", "12A34"];
        for text in codes.into_iter().chain(["192.168.100.200", "12:30", "3/4/2024", "(555) 010-9999", ""]) {
            assert!(read(text, &Locale::default()).is_none(), "{text}");
        }
    }
}
