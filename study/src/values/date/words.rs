//! Cuts a text into figures and the words that dates are written with.

use crate::values::cldr::{self, Locale};
use crate::values::{is_letter, is_unspaced};

/// In letters.
const LONGEST_PHRASE: usize = 24;

#[derive(Clone, Copy)]
pub struct Token<'t> {
    /// The punctuation between it and the token before.
    pub gap: &'t str,
    pub text: &'t str,
    /// Empty for a figure or an unknown word.
    meanings: &'static str,
}

impl Token<'_> {
    pub fn is_figure(self) -> bool {
        self.text.starts_with(|letter: char| letter.is_ascii_digit())
    }

    pub fn is_unknown(self) -> bool {
        !self.is_figure() && self.meanings.is_empty()
    }

    /// A weekday, or a word such as "of" or "at".
    pub fn joins(self) -> bool {
        self.meanings.split(' ').any(|meaning| meaning == "j")
    }

    /// The meaning of one of the kinds that [`cldr`] lists.
    pub fn meaning(self, kind: char, locale: &Locale) -> Option<i32> {
        locale.meaning(self.meanings, kind)
    }

    /// Whether the page's own language gives it a meaning of this kind.
    pub fn is_own(self, kind: char, locale: &Locale) -> bool {
        locale.own(self.meanings, kind).is_some()
    }
}

/// The text must be [`plain`](crate::values::plain) and in lower case.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = text;
    while let Some(start) = rest.find(|letter: char| letter.is_ascii_digit() || is_letter(letter)) {
        let (gap, from) = rest.split_at(start);
        let digits = from.bytes().take_while(u8::is_ascii_digit).count();
        let (length, meanings) = if digits > 0 { (digits, "") } else { phrase(from) };
        tokens.push(Token { gap, text: &from[..length], meanings });
        rest = &from[length..];
    }
    tokens
}

/// The length and meanings of the longest known phrase that a text begins with, such as `p. m.`, else of its first word.
fn phrase(text: &str) -> (usize, &'static str) {
    let (mut key, mut letters, mut found) = (String::new(), 0, None);
    for (at, letter) in text.char_indices() {
        if is_letter(letter) {
            key.extend(Some(letter).filter(|&letter| letter != '\u{307}'));
            letters += 1;
            let end = at + letter.len_utf8();
            if is_unspaced(letter) || !text[end..].starts_with(|next| is_letter(next) && !is_unspaced(next)) {
                found = cldr::look_up(&key).map(|meanings| (end, meanings)).or(found).or(Some((end, "")));
            }
        }
        if found.is_some() && (letters >= LONGEST_PHRASE || !is_letter(letter) && !" .'-׳״".contains(letter)) {
            break;
        }
    }
    found.unwrap_or((text.len(), ""))
}
