//! Keys whose format a service documents. The formats are in `keys.txt`.

use std::sync::LazyLock;

use super::looks::{is_code, is_jumbled, is_uuid};
use super::{is_url_safe, run_end, run_start};

const SHORTEST: usize = 10;
/// A part is judged by its beginning, so that a long run is not read again from each of its dashes.
const JUDGED: usize = 200;

pub struct Format {
    pub parts: Vec<Part>,
}

pub enum Part {
    Literal(&'static str),
    Run { class: u8, length: usize, or_more: bool },
}

pub fn formats() -> impl Iterator<Item = Format> {
    let lines = include_str!("keys.txt").lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once(' ')).map(|(pattern, _)| {
        let pieces = pattern.split(['{', '}']).enumerate().filter(|(_, piece)| !piece.is_empty());
        let part = |(index, piece): (usize, &'static str)| match index % 2 {
            0 => Part::Literal(piece),
            _ => Part::Run {
                class: piece.as_bytes()[0],
                length: piece[1..].trim_end_matches('+').parse().expect("keys.txt gives each run a length"),
                or_more: piece.ends_with('+'),
            },
        };
        Format { parts: pieces.map(part).collect() }
    })
}

/// What rules a format out at a glance.
#[derive(Clone)]
struct Entry {
    /// The key's second byte, or 0 for any.
    second: u8,
    shortest: usize,
    format: usize,
}

/// The formats, and for each first byte those that may begin with it.
static TABLE: LazyLock<(Vec<Format>, Vec<Vec<Entry>>)> = LazyLock::new(|| {
    let all: Vec<_> = formats().collect();
    let mut by_first = vec![Vec::new(); 128];
    for (format, Format { parts }) in all.iter().enumerate() {
        let length = |part: &Part| match *part {
            Part::Literal(literal) => literal.len(),
            Part::Run { length, .. } => length,
        };
        let shortest = parts.iter().map(length).sum();
        for (first, entries) in (0..).zip(&mut by_first) {
            let second = match parts[0] {
                Part::Literal(prefix) => {
                    (prefix.as_bytes()[0] == first).then(|| *prefix.as_bytes().get(1).unwrap_or(&0))
                }
                Part::Run { class, .. } => is_of(class, first).then_some(0),
            };
            entries.extend(second.map(|second| Entry { second, shortest, format }));
        }
    }
    (all, by_first)
});

/// The length of the key that the text begins with.
pub fn length(text: &[u8]) -> Option<usize> {
    let (all, by_first) = &*TABLE;
    let entries = by_first.get(usize::from(*text.first()?)).filter(|_| text.len() >= SHORTEST)?;
    let mut likely =
        entries.iter().filter(|entry| entry.shortest <= text.len() && (entry.second == 0 || entry.second == text[1]));
    let mut end = likely.find_map(|entry| all[entry.format].end_in(text))?;
    // Some keys go on with a checksum or a version. A full stop or a file's ending is no part of one.
    loop {
        end = run_end(text, end, is_url_safe);
        if text.get(end) != Some(&b'.') || run_end(text, end + 1, is_url_safe) - end <= 6 {
            return Some(run_start(text, end, end, |byte| byte == b'.'));
        }
        end += 1;
    }
}

impl Format {
    fn end_in(&self, text: &[u8]) -> Option<usize> {
        let mut at = 0;
        for (index, part) in self.parts.iter().enumerate() {
            match *part {
                Part::Literal(literal) => at += text[at..].starts_with(literal.as_bytes()).then_some(literal.len())?,
                Part::Run { class, length, or_more } => {
                    let window = text.get(..at + length).map(|_| &text[..text.len().min(at + JUDGED)])?;
                    let end =
                        run_end(if or_more { window } else { &text[..at + length] }, at, |byte| is_of(class, byte));
                    if end < at + length || class == b'r' && !looks_made(&text[at..end]) {
                        return None;
                    }
                    let is_last = index + 1 == self.parts.len();
                    at = if or_more && is_last { run_end(text, end, |byte| is_of(class, byte)) } else { end };
                }
            }
        }
        text.get(at).is_none_or(|byte| !byte.is_ascii_alphanumeric()).then_some(at)
    }
}

/// A slug or a product code may begin as a key does.
fn looks_made(run: &[u8]) -> bool {
    run.split(|byte| !byte.is_ascii_alphanumeric()).any(|piece| is_code(piece, 16) || piece.len() >= 24)
        || run.len() >= 20 && is_jumbled(run)
        || is_uuid(run)
}

pub fn is_of(class: u8, byte: u8) -> bool {
    match class {
        b'a' => byte.is_ascii_alphanumeric(),
        b'u' => byte.is_ascii_uppercase() || byte.is_ascii_digit(),
        b'h' => byte.is_ascii_hexdigit(),
        b'd' => byte.is_ascii_digit(),
        b'b' => is_url_safe(byte) || matches!(byte, b'+' | b'/' | b'=' | b'.' | b'~'),
        _ => is_url_safe(byte),
    }
}
