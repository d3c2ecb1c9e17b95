//! Passwords in running text: a value that looks the part, near the word for a password in some language.

use std::ops::Range;
use std::sync::LazyLock;

use listwright_protocol::MASKED;

use super::looks::{Strength, is_placeholder, strength};
use super::names::{PASSWORDS, PREPOSITIONS};
use super::{Spans, is_listed, tables};

/// These stand where the word for a password would.
const IDIOMS: &str = "identified by|convertto-securestring";
/// These have other meanings too, so they name only a strong password, after a colon or a verb.
const HINTS: &str = "clave|parola|κωδικός|jelszava|code secret|credentials|creds";
const LINKS: &str = "is was to be now as este / = - – — -> → => ist lautet als auf est sera comme es será como é è come is \
    är er on to je jest adalah là это на 是 为 為 は 는 은";
/// What a sentence says of a password, other than its value. Most such words are known by their ending.
const STATES: &str = "wrong weak strong short long empty blank set unset safe unsafe secure insecure valid invalid \
    correct incorrect right fine good bad easy hard simple complex same lost gone hidden unknown known shown sent reset \
    null none true false yes okay here there below above unique private public secret case enough default forgotten \
    stolen broken dead old new ready null undefined string text help forgot show hide change edit never medium random \
    what that this password obsolete";
const STATE_ENDINGS: [&str; 12] = ["ed", "ing", "ble", "al", "ive", "ory", "ary", "ent", "ant", "less", "ly", "ous"];
const QUOTES: [(char, char); 9] =
    [('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”'), ('‘', '’'), ('«', '»'), ('„', '“'), ('「', '」'), ('『', '』')];
const MOST_WORDS: usize = 8;
const REACH: usize = 160;

/// The words to look for, and for each of their first four bytes a bit for the words that have it there.
struct Stems(Vec<String>, Box<[[u64; 256]; 4]>);

static STEMS: LazyLock<Stems> = LazyLock::new(|| {
    let mut stems = Stems(Vec::new(), Box::new([[0; 256]; 4]));
    for word in PASSWORDS.split('|').chain(IDIOMS.split('|')).chain(HINTS.split('|')) {
        let first = word.ceil_char_boundary(1);
        for form in [word.to_owned(), word[..first].to_uppercase() + &word[first..], word.to_uppercase()] {
            if stems.0.last().is_none_or(|last| !last.eq_ignore_ascii_case(&form)) {
                for (bits, byte) in stems.1.iter_mut().zip(form.bytes()) {
                    bits[usize::from(byte.to_ascii_lowercase())] |= 1 << (stems.0.len() % 64);
                    bits[usize::from(byte.to_ascii_uppercase())] |= 1 << (stems.0.len() % 64);
                }
                stems.0.push(form);
            }
        }
    }
    stems
});

pub fn find(text: &[u8], spans: &mut Spans) {
    let mut table_end = 0;
    for (at, stem) in stems_in(text) {
        spans.extend(near(text, at, stem));
        if at >= table_end {
            table_end = tables::below(text, at, spans).unwrap_or(0);
        }
    }
}

/// Where the last word for a password ends.
pub fn last_name_end(text: &[u8]) -> Option<usize> {
    stems_in(text).filter(|(_, stem)| !is_hint(stem)).last().map(|(at, stem)| at + stem.len())
}

fn is_hint(stem: &str) -> bool {
    let stem = stem.to_lowercase();
    HINTS.split('|').any(|hint| hint == stem)
}

fn stems_in(text: &[u8]) -> impl Iterator<Item = (usize, &'static str)> {
    let Stems(stems, bits) = &*STEMS;
    text.windows(4).enumerate().filter_map(move |(at, own)| {
        let likely =
            bits[0][own[0] as usize] & bits[1][own[1] as usize] & bits[2][own[2] as usize] & bits[3][own[3] as usize];
        if likely == 0 {
            return None;
        }
        let is_here =
            |stem: &&String| text[at..].get(..stem.len()).is_some_and(|own| own.eq_ignore_ascii_case(stem.as_bytes()));
        let mut stems =
            stems.iter().enumerate().filter(|(index, _)| (likely >> (index % 64)) & 1 == 1).map(|(_, stem)| stem);
        stems.find(is_here).map(|stem| (at, stem.as_str()))
    })
}

fn near(text: &[u8], at: usize, stem: &str) -> Option<Range<usize>> {
    let end = at + stem.len();
    let rest = text[end..text.len().min(end + REACH)].utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let is_hint = is_hint(stem);
    let is_plain = |span: &Range<usize>| {
        strength(rest[span.clone()].as_bytes()) == Strength::Strong && !rest[..span.start].trim().is_empty()
    };
    let span = after(rest).filter(|span| !is_hint || is_plain(span));
    span.map(|span| end + span.start..end + span.end).or_else(|| before(text, at).filter(|_| !is_hint))
}

/// What stands just before a word.
#[derive(Clone, Copy, PartialEq)]
enum Lead {
    Name,
    /// The name and a colon.
    Label,
    /// The name and "is".
    Statement,
    Link,
    Preposition,
    Other,
}

/// Scripts that put no space around a value.
fn is_unspaced(letter: char) -> bool {
    letter >= '\u{2e80}' || ('\u{e00}'..='\u{e7f}').contains(&letter)
}

fn after(text: &str) -> Option<Range<usize>> {
    // An inflection, as in "şifreniz", or the end of bold text.
    let rest = text.trim_start_matches(|letter: char| letter.is_alphabetic() && !is_unspaced(letter));
    let mut rest = Some(rest.trim_start_matches(['*', ')'])).filter(|_| text.len() - rest.len() <= 6)?;
    // Anything else makes the word part of an identifier or a path.
    rest.chars().next().filter(|&next| next.is_whitespace() || next == ':' || is_unspaced(next))?;
    let (mut lead, mut words) = (Lead::Name, 0);
    while words < 4 * MOST_WORDS {
        let is_open = matches!(lead, Lead::Label | Lead::Link);
        rest = rest.trim_start_matches(|letter: char| letter.is_whitespace() && (is_open || letter != '\n'));
        let (start, first) = (text.len() - rest.len(), rest.chars().next()?);
        let is_named = !matches!(lead, Lead::Preposition | Lead::Other);
        if let Some((_, closing)) = QUOTES.iter().find(|(opening, _)| *opening == first)
            && let Some((quoted, _)) = rest[first.len_utf8()..].split_once(*closing)
            && let value = quoted.trim()
            && (is_named && value.len() >= 3 && (lead != Lead::Name || !value.contains(' ')) && !is_state(value)
                || lead == Lead::Other && strength(value.as_bytes()) == Strength::Strong)
        {
            let start = start + first.len_utf8() + quoted.len() - quoted.trim_start().len();
            return (!is_placeholder(value.as_bytes())).then(|| start..start + value.len());
        }
        let is_sign = matches!(first, ':' | '：');
        let length = match rest.find(|letter: char| letter.is_whitespace() || is_unspaced(letter)) {
            _ if is_sign || is_unspaced(first) => first.len_utf8(),
            length => length.unwrap_or(rest.len()),
        };
        let (word, tail) = rest.split_at(length);
        let value = word.trim_end_matches(['.', ',', ';', ')', '"', '\'']);
        let ends_line = tail.is_empty() || tail.starts_with(['\n', '\r']);
        let ends_clause = ends_line || value.len() < word.len() || tail.starts_with(is_unspaced);
        let is_plain = || value.chars().count() >= 4 && value.chars().all(char::is_alphabetic) && !is_state(value);
        let is_secret = match strength(value.as_bytes()) {
            _ if word.ends_with(':') || is_placeholder(value.as_bytes()) => false,
            Strength::Strong => is_named || lead == Lead::Other && words <= 4 * 4,
            Strength::Weak => is_named && (lead != Lead::Name || value.contains(char::is_lowercase)),
            Strength::Number => {
                ends_clause && matches!(lead, Lead::Label | Lead::Statement) || lead == Lead::Link && value.len() >= 6
            }
            Strength::None => {
                (lead == Lead::Label && ends_line && word == value || lead == Lead::Statement && ends_clause)
                    && is_plain()
            }
        };
        if is_secret {
            return Some(start..start + value.len());
        }
        if word.is_empty() || word.ends_with(['.', '?', '。', '|']) || value == MASKED {
            return None;
        }
        lead = match lead {
            Lead::Name if is_sign => Lead::Label,
            Lead::Label if word == "**" => Lead::Label,
            Lead::Name if word == "is" => Lead::Statement,
            _ if is_sign || word.ends_with(':') || is_listed(LINKS, word.as_bytes()) => Lead::Link,
            _ if is_listed(PREPOSITIONS, word.as_bytes()) => Lead::Preposition,
            _ => Lead::Other,
        };
        words += if is_unspaced(first) { 2 } else { 4 };
        rest = tail;
    }
    None
}

/// As in "Use … as your password".
fn before(text: &[u8], name: usize) -> Option<Range<usize>> {
    let from = name.saturating_sub(REACH / 2);
    let (mut end, mut is_linked) = (name, false);
    for word in text[from..name].rsplit(|&byte| byte == b' ').take(5) {
        if is_linked && strength(word) == Strength::Strong {
            return Some(end - word.len()..end);
        }
        is_linked = is_listed("is as ist als est comme es como é è come", word);
        end = end.checked_sub(word.len() + 1)?;
    }
    None
}

fn is_state(word: &str) -> bool {
    is_listed(STATES, word.as_bytes())
        || word.chars().all(char::is_alphabetic) && STATE_ENDINGS.iter().any(|ending| word.ends_with(ending))
}
