//! The look of a value, which helps to align and to name it. It is asked of every piece, so it is
//! rougher and much cheaper than the parsers in `values`.

use serde::{Deserialize, Serialize};

use crate::text::words::{Vocabulary, plain};
use crate::values::is_currency_sign;

static CURRENCIES: Vocabulary = Vocabulary::new(
    "usd|eur|gbp|chf|cad|aud|jpy|inr|brl|pln|sek|nok|dkk|czk|kr|zł|kč|lei|руб|грн|tl|rs|rp|rm|円|元|원",
);
static TIME_WORDS: Vocabulary = Vocabulary::new(
    "jan|feb|mar|apr|may|jun|jul|aug|sep|sept|oct|nov|dec|january|february|march|april|june|july|august|september|october|\
     november|december|ago|today|yesterday|年|月",
);

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    Words,
    Number,
    Money,
    Date,
    Email,
}

impl Form {
    pub fn of(text: &str) -> Self {
        if text.len() > 48 {
            return Self::Words;
        }
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        if !text.contains(' ')
            && text.split_once('@').is_some_and(|(name, host)| !name.is_empty() && host.contains('.'))
        {
            return Self::Email;
        }
        if digits == 0 {
            return Self::Words;
        }
        let letters: String =
            text.chars().map(|character| if character.is_ascii_digit() { ' ' } else { character }).collect();
        let words = plain(&letters);
        let groups =
            || text.split(|character: char| !character.is_ascii_digit()).filter(|group| !group.is_empty()).count();
        let is_dated = |mark: char| digits >= 4 && text.matches(mark).count() == 2 && groups() >= 3;
        if (words.len() <= 8 && text.contains(|sign: char| is_currency_sign(sign) && !sign.is_alphabetic()))
            || CURRENCIES.has(&words)
        {
            Self::Money
        } else if (words.len() <= 3
            && (is_dated('-') || is_dated('/') || (is_dated('.') && digits >= 6) || text.contains(':')))
            || (words.len() <= 24 && TIME_WORDS.occurs_in(&words))
        {
            Self::Date
        } else if words.is_empty() || matches!(words.as_str(), "k" | "m") {
            Self::Number
        } else {
            Self::Words
        }
    }
}
