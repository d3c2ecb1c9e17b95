//! Matching of phrases in text, and of words in class names.

use std::sync::OnceLock;

use crate::Node;

const SHELVES: usize = 32;

/// Lower-case words or phrases, separated by `|`.
pub struct Vocabulary {
    source: &'static str,
    /// By first letter, since most texts are turned away by that alone.
    shelves: OnceLock<[Vec<&'static str>; SHELVES]>,
}

impl Vocabulary {
    pub const fn new(source: &'static str) -> Self {
        Self { source, shelves: OnceLock::new() }
    }

    /// The phrases that may begin as `text` does, in either case of ASCII.
    fn like(&self, text: &str) -> &[&'static str] {
        let shelf = |text: &str| text.chars().next().map_or(0, |letter| letter as usize % SHELVES);
        let shelves = self.shelves.get_or_init(|| {
            let mut shelves = [const { Vec::new() }; SHELVES];
            self.source.split('|').for_each(|phrase| shelves[shelf(phrase)].push(phrase));
            shelves
        });
        &shelves[shelf(text)]
    }

    pub fn has(&self, phrase: &str) -> bool {
        self.like(phrase).contains(&phrase)
    }

    /// Whether a [`plain`] text begins with one of the phrases.
    pub fn starts(&self, text: &str) -> bool {
        self.rest_after(text).is_some()
    }

    /// What follows the longest of the phrases that a [`plain`] text begins with.
    pub fn rest_after<'t>(&self, text: &'t str) -> Option<&'t str> {
        let found =
            self.like(text).iter().filter(|phrase| text.starts_with(**phrase) && may_end_at(text, phrase.len()));
        found.map(|phrase| phrase.len()).max().map(|end| text[end..].trim_start())
    }

    /// Whether one of the phrases stands anywhere in a [`plain`] text.
    pub fn occurs_in(&self, text: &str) -> bool {
        let mut may_begin = true;
        text.char_indices().any(|(at, character)| {
            let begins = may_begin || is_unspaced(character);
            may_begin = character == ' ' || is_unspaced(character);
            begins && self.starts(&text[at..])
        })
    }

    /// Whether a word of the element's class, id or test id is one of these.
    pub fn names(&self, node: Node) -> bool {
        let is_listed = |word: &str| self.like(word).iter().any(|phrase| phrase.eq_ignore_ascii_case(word));
        identifiers(node).flat_map(identifier_parts).any(is_listed)
    }
}

/// Whether a word may end at this offset. Scripts that use no spaces may end one anywhere.
fn may_end_at(text: &str, end: usize) -> bool {
    let (before, after) = text.split_at(end);
    before.ends_with(is_unspaced)
        || (!before.is_empty() && after.chars().next().is_none_or(|next| next == ' ' || is_unspaced(next)))
}

pub fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{e00}'..='\u{e7f}' | '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
}

/// In lower case, with all but letters and digits turned into single spaces.
pub fn plain(text: &str) -> String {
    if text.is_ascii() {
        return plain_ascii(text);
    }
    let is_mark =
        |character| matches!(character, '\u{300}'..='\u{36f}' | '\u{900}'..='\u{963}' | '\u{e31}'..='\u{e4e}');
    let words = text.split(|character: char| !character.is_alphanumeric() && !is_mark(character));
    let mut plain = String::with_capacity(text.len());
    for word in words.filter(|word| !word.is_empty()) {
        plain.extend([if plain.is_empty() { "" } else { " " }, word]);
    }
    plain.to_lowercase()
}

/// The usual case, without decoding characters.
fn plain_ascii(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut gap = false;
    for byte in text.bytes() {
        if !byte.is_ascii_alphanumeric() {
            gap = !plain.is_empty();
            continue;
        }
        if std::mem::take(&mut gap) {
            plain.push(' ');
        }
        plain.push(byte.to_ascii_lowercase().into());
    }
    plain
}

/// The words of an identifier such as `productCard__old-price`, in lower case.
pub fn identifier_words(name: &str) -> impl Iterator<Item = String> {
    identifier_parts(name).map(str::to_ascii_lowercase)
}

fn identifier_parts(name: &str) -> impl Iterator<Item = &str> {
    name.split(|character: char| !character.is_ascii_alphabetic()).flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let hump = rest
                .as_bytes()
                .windows(2)
                .position(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
            let (word, tail) = rest.split_at(hump.map_or(rest.len(), |at| at + 1));
            rest = tail;
            (!word.is_empty()).then_some(word)
        })
    })
}

/// The words by which the page's authors call an element.
pub fn name_words(node: Node<'_>) -> impl Iterator<Item = String> {
    identifiers(node).flat_map(identifier_words)
}

fn identifiers(node: Node<'_>) -> impl Iterator<Item = &str> {
    let names = node.attributes().filter(|(name, _)| matches!(*name, "class" | "id" | "data-testid" | "data-test"));
    // A class such as `disabled:opacity-50` styles a state that the element need not be in.
    let names = names.flat_map(|(_, value)| value.split_ascii_whitespace()).filter(|name| !name.contains([':', '[']));
    names.chain(Some(node.tag()).filter(|tag| tag.contains('-')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_match_whole_words_only() {
        let vocabulary = Vocabulary::new("no more|次へ");
        assert!(vocabulary.occurs_in(&plain("Sorry, NO more!")));
        assert!(vocabulary.occurs_in(&plain("一覧の次へ進む")));
        assert!(!vocabulary.occurs_in(&plain("piano moreover")));
    }

    #[test]
    fn identifiers_split_at_humps_and_marks() {
        assert_eq!(
            identifier_words("productCard__old-price2").collect::<Vec<_>>(),
            ["product", "card", "old", "price"]
        );
    }
}
