//! Matching of phrases in text, and of words in class names.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::OnceLock;

use crate::Node;

/// Lower-case words or phrases, separated by `|`.
pub struct Vocabulary {
    source: &'static str,
    index: OnceLock<Index>,
}

struct Index {
    phrases: Set,
    /// The first word of each phrase, by which most texts are turned away at once.
    openings: Set,
}

type Set = HashSet<&'static str, BuildHasherDefault<QuickHasher>>;

/// A page adds nothing to these sets, so they need no costly hash to guard them.
#[derive(Default)]
struct QuickHasher(u64);

impl Hasher for QuickHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    }

    fn finish(&self) -> u64 {
        self.0 ^ (self.0 >> 32)
    }
}

impl Vocabulary {
    pub const fn new(source: &'static str) -> Self {
        Self { source, index: OnceLock::new() }
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let phrases = self.source.split('|');
            Index { openings: phrases.clone().map(opening).collect(), phrases: phrases.collect() }
        })
    }

    pub fn has(&self, phrase: &str) -> bool {
        self.index().phrases.contains(phrase)
    }

    /// Whether a [`plain`] text begins with one of the phrases.
    pub fn starts(&self, text: &str) -> bool {
        self.rest_after(text).is_some()
    }

    /// What follows the longest of the phrases that a [`plain`] text begins with.
    pub fn rest_after<'t>(&self, text: &'t str) -> Option<&'t str> {
        const LONGEST: usize = 48;
        if !self.index().openings.contains(opening(text)) {
            return None;
        }
        let ends = boundaries(text).take_while(|&end| end <= LONGEST);
        ends.filter(|&end| self.has(&text[..end])).last().map(|end| text[end..].trim_start())
    }

    /// Whether one of the phrases stands anywhere in a [`plain`] text.
    pub fn occurs_in(&self, text: &str) -> bool {
        self.starts(text) || boundaries(text).any(|start| self.starts(text[start..].trim_start()))
    }

    /// Whether a word of the element's class, id or test id is one of these.
    pub fn names(&self, node: Node) -> bool {
        name_words(node).any(|word| self.has(&word))
    }
}

fn opening(text: &str) -> &str {
    &text[..boundaries(text).next().unwrap_or(0)]
}

/// The offsets at which a word may end. Scripts that use no spaces may end one anywhere.
fn boundaries(text: &str) -> impl Iterator<Item = usize> {
    text.char_indices().filter_map(|(at, character)| {
        let end = at + character.len_utf8();
        let parts = text[end..].chars().next().is_none_or(|next| next == ' ' || is_unspaced(next));
        (character != ' ' && (parts || is_unspaced(character))).then_some(end)
    })
}

pub fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{e00}'..='\u{e7f}' | '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
}

/// In lower case, with all but letters and digits turned into single spaces.
pub fn plain(text: &str) -> String {
    let is_mark =
        |character| matches!(character, '\u{300}'..='\u{36f}' | '\u{900}'..='\u{963}' | '\u{e31}'..='\u{e4e}');
    let words = text.split(|character: char| !character.is_alphanumeric() && !is_mark(character));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").to_lowercase()
}

/// The words of an identifier such as `productCard__old-price`, in lower case.
pub fn identifier_words(name: &str) -> impl Iterator<Item = String> {
    name.split(|character: char| !character.is_ascii_alphabetic()).flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let hump = rest
                .as_bytes()
                .windows(2)
                .position(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
            let (word, tail) = rest.split_at(hump.map_or(rest.len(), |at| at + 1));
            rest = tail;
            (!word.is_empty()).then(|| word.to_ascii_lowercase())
        })
    })
}

/// The words by which the page's authors call an element.
pub fn name_words(node: Node<'_>) -> impl Iterator<Item = String> {
    let names = node.attributes().filter(|(name, _)| matches!(*name, "class" | "id" | "data-testid" | "data-test"));
    // A class such as `disabled:opacity-50` styles a state that the element need not be in.
    let names = names.flat_map(|(_, value)| value.split_ascii_whitespace()).filter(|name| !name.contains([':', '[']));
    names.chain(Some(node.tag()).filter(|tag| tag.contains('-'))).flat_map(identifier_words)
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
