//! Matching of phrases in text, and of words in class names. Case and accents make no difference.

use std::sync::OnceLock;

use crate::Node;

const SHELVES: usize = 64;

/// Words or phrases, separated by `|`.
pub struct Vocabulary {
    source: &'static str,
    /// By first letter, since most texts are turned away by that alone.
    shelves: OnceLock<Vec<Vec<&'static str>>>,
}

impl Vocabulary {
    pub const fn new(source: &'static str) -> Self {
        Self { source, shelves: OnceLock::new() }
    }

    /// The phrases that may begin as `text` does.
    fn like(&self, text: &str) -> &[&'static str] {
        // Other scripts have shelves of their own, since their letters are slow to fold.
        let shelf = |text: &str| {
            let letter = text.chars().next().map_or(' ', fold);
            letter as usize % (SHELVES / 2) + if letter.is_ascii() { 0 } else { SHELVES / 2 }
        };
        let shelves = self.shelves.get_or_init(|| {
            let mut shelves = vec![Vec::new(); SHELVES];
            self.source.split('|').for_each(|phrase| shelves[shelf(phrase)].push(phrase));
            shelves
        });
        &shelves[shelf(text)]
    }

    pub fn has(&self, phrase: &str) -> bool {
        self.like(phrase).iter().any(|own| is_same(phrase, own))
    }

    /// Whether a [`plain`] text begins with one of the phrases.
    pub fn starts(&self, text: &str) -> bool {
        self.rest_after(text).is_some()
    }

    /// What follows the longest of the phrases that a [`plain`] text begins with.
    pub fn rest_after<'t>(&self, text: &'t str) -> Option<&'t str> {
        self.like(text)
            .iter()
            .filter_map(|phrase| after(text, phrase))
            .min_by_key(|rest| rest.len())
            .map(str::trim_start)
    }

    /// Whether one of the phrases stands anywhere in a [`plain`] text.
    pub fn occurs_in(&self, text: &str) -> bool {
        word_starts(text).any(|rest| self.starts(rest))
    }

    /// Whether a word of the element's class, id or test id is one of these.
    pub fn names(&self, node: Node) -> bool {
        has_name(node, &mut |word| self.has(word))
    }
}

/// Whether a [`plain`] text holds the words, whole and in order.
pub fn has_words(text: &str, words: &str) -> bool {
    word_starts(text).any(|rest| after(rest, words).is_some())
}

/// As [`Vocabulary::occurs_in`], for a few phrases that are used in one place.
pub fn mentions(text: &str, phrases: &str) -> bool {
    entries(phrases, b'|').any(|phrase| has_words(text, phrase))
}

/// Whether a word of a [`plain`] text is one of the stems, which are separated by spaces, with an ending.
pub fn has_stem(text: &str, stems: &str, longest_ending: usize) -> bool {
    let mut endings = text.split(' ').flat_map(|word| stems.split(' ').filter_map(move |stem| word.strip_prefix(stem)));
    endings.any(|ending| ending.chars().count() <= longest_ending)
}

/// As [`Vocabulary::has`], for a few phrases that are used in one place.
pub fn is_one_of(text: &str, phrases: &str) -> bool {
    entries(phrases, b'|').any(|phrase| is_same(text, phrase))
}

/// Likewise, for single words that are separated by spaces.
pub fn is_among(words: &str, word: &str) -> bool {
    entries(words, b' ').any(|own| is_same(word, own))
}

/// For codes, in which case does make a difference: `ALL` is a currency, and "all" is not.
pub fn is_listed(codes: &str, code: &str) -> bool {
    entries(codes, b' ').any(|own| own == code)
}

/// Several times faster than `str::split` on entries this short.
fn entries(list: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut start = 0;
    list.as_bytes().split(move |&byte| byte == separator).map(move |entry| {
        start += entry.len() + 1;
        &list[start - entry.len() - 1..start - 1]
    })
}

fn is_same(text: &str, phrase: &str) -> bool {
    strip(text, phrase) == Some("")
}

/// What follows a phrase that a text begins with.
fn strip<'t>(text: &'t str, phrase: &str) -> Option<&'t str> {
    // Nearly all comparisons end here, in ASCII.
    let (ones, others, mut same) = (text.as_bytes(), phrase.as_bytes(), 0);
    while same < ones.len() && same < others.len() && (ones[same] | others[same]).is_ascii() {
        if !ones[same].eq_ignore_ascii_case(&others[same]) {
            return None;
        }
        same += 1;
    }
    let mut rest = &text[same..];
    for wanted in phrase[same..].chars() {
        rest = rest
            .trim_start_matches(is_accent)
            .strip_prefix(|letter| letter == wanted || fold(letter) == fold(wanted))?;
    }
    Some(rest.trim_start_matches(is_accent))
}

/// As [`strip`], if a word ends with the phrase. Scripts that use no spaces may end one anywhere.
fn after<'t>(text: &'t str, phrase: &str) -> Option<&'t str> {
    strip(text, phrase).filter(|rest| {
        phrase.ends_with(is_unspaced)
            || (!phrase.is_empty() && rest.chars().next().is_none_or(|next| next == ' ' || is_unspaced(next)))
    })
}

/// The text from each place where a word may begin.
fn word_starts(text: &str) -> impl Iterator<Item = &str> {
    let mut may_begin = true;
    text.char_indices().filter_map(move |(at, character)| {
        let begins = may_begin || is_unspaced(character);
        may_begin = character == ' ' || is_unspaced(character);
        begins.then(|| &text[at..])
    })
}

/// One that is written as a character of its own, after its letter.
fn is_accent(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}')
}

fn fold(letter: char) -> char {
    if letter.is_ascii() {
        letter.to_ascii_lowercase()
    } else {
        without_accent(letter.to_lowercase().next().unwrap_or(letter))
    }
}

pub fn without_accent(letter: char) -> char {
    match letter {
        'à' | 'á' | 'â' | 'ã' | 'ä' | 'å' | 'ā' | 'ă' | 'ą' => 'a',
        'ç' | 'ć' | 'č' => 'c',
        'ď' | 'đ' => 'd',
        'è' | 'é' | 'ê' | 'ë' | 'ē' | 'ė' | 'ę' | 'ě' => 'e',
        'ğ' => 'g',
        'ì' | 'í' | 'î' | 'ï' | 'ī' | 'ı' => 'i',
        'ł' | 'ľ' => 'l',
        'ñ' | 'ń' | 'ň' => 'n',
        'ò' | 'ó' | 'ô' | 'õ' | 'ö' | 'ø' | 'ō' | 'ő' => 'o',
        'ř' => 'r',
        'ś' | 'ş' | 'š' | 'ș' => 's',
        'ť' | 'ţ' | 'ț' => 't',
        'ù' | 'ú' | 'û' | 'ü' | 'ū' | 'ů' | 'ű' => 'u',
        'ý' | 'ÿ' => 'y',
        'ź' | 'ż' | 'ž' => 'z',
        'ё' => 'е',
        'ά' => 'α',
        'έ' => 'ε',
        'ή' => 'η',
        'ί' => 'ι',
        'ό' => 'ο',
        'ύ' => 'υ',
        'ώ' => 'ω',
        _ => letter,
    }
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

/// A name without its case and punctuation, so that `has_more` is `hasMore`.
pub fn bare(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// `ratingValue` as "rating Value", in any script.
pub fn spaced_at_humps(name: &str) -> String {
    let mut spaced = String::with_capacity(name.len() + 4);
    for character in name.chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(character);
    }
    spaced
}

/// The words of an identifier such as `productCard__old-price`, in lower case.
pub fn identifier_words(name: &str) -> impl Iterator<Item = String> {
    identifier_parts(name).map(str::to_ascii_lowercase)
}

fn identifier_parts(mut name: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let bytes = name.as_bytes();
        let start = bytes.iter().position(u8::is_ascii_alphabetic)?;
        let is_hump = |at: usize| bytes[at - 1].is_ascii_lowercase() && bytes[at].is_ascii_uppercase();
        let end = (start + 1..bytes.len()).find(|&at| !bytes[at].is_ascii_alphabetic() || is_hump(at));
        let (word, rest) = name.split_at(end.unwrap_or(name.len()));
        name = rest;
        Some(&word[start..])
    })
}

/// The words by which the page's authors call an element.
pub fn name_words(node: Node) -> impl Iterator<Item = String> + use<> {
    let mut words = Vec::new();
    has_name(node, &mut |word| {
        words.push(word.to_ascii_lowercase());
        false
    });
    words.into_iter()
}

/// Whether a word of the element's class, id, test id or own tag passes a test.
fn has_name(node: Node, test: &mut dyn FnMut(&str) -> bool) -> bool {
    let mut names = node.attributes().filter(|(name, _)| matches!(*name, "class" | "id" | "data-testid" | "data-test"));
    // A class such as `disabled:opacity-50` styles a state that the element need not be in.
    let is_unconditional = |name: &&str| !name.bytes().any(|byte| matches!(byte, b':' | b'['));
    let mut passes = |name| identifier_parts(name).any(&mut *test);
    names.any(|(_, value)| value.split_ascii_whitespace().filter(is_unconditional).any(&mut passes))
        || (node.tag().bytes().any(|byte| byte == b'-') && passes(node.tag()))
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
    fn case_and_accents_make_no_difference() {
        let vocabulary = Vocabulary::new("précédent|éléments|ещё|επόμενη");
        for text in ["precedent", "PRÉCÉDENT", "pre\u{301}ce\u{301}dent", "Elements", "ЕЩЕ", "ΕΠΟΜΕΝΗ"] {
            assert!(vocabulary.has(text), "{text}");
        }
        assert_eq!(vocabulary.rest_after("elements trouvés"), Some("trouvés"));
        assert!(!vocabulary.starts("précédente"));
        assert!(is_among("sim não", "NAO") && !is_listed("ALL EUR", "all"));
    }

    #[test]
    fn identifiers_split_at_humps_and_marks() {
        assert_eq!(
            identifier_words("productCard__old-price2").collect::<Vec<_>>(),
            ["product", "card", "old", "price"]
        );
    }
}
