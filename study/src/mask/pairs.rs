//! Secrets that a text names: `name=value` in links and cookies, and `name: value` in JSON, scripts and headers.

use std::ops::Range;

use listwright_protocol::MASKED;

use super::names::{Secrecy, parameter_secrecy, secrecy};
use super::randomness::{is_code, is_opaque};
use super::{Spans, is_listed, position, run_end, run_start};

const LONGEST_NAME: usize = 80;
const LONGEST_TAG: usize = 400;
const NO_VALUE: &str = "true false null undefined none required optional yes no include omit same-origin";

pub fn find(text: &[u8], spans: &mut Spans) {
    let mut at = 0;
    while at < text.len() {
        let secret = if matches!(text[at], b'=' | b':') { secret_after(text, at) } else { None };
        at = secret.as_ref().map_or(at + 1, |span| span.end.max(at + 1));
        let is_new = |span: &Range<usize>| !span.is_empty() && !text[span.start..].starts_with(MASKED.as_bytes());
        spans.extend(secret.filter(is_new));
    }
}

fn secret_after(text: &[u8], sign: usize) -> Option<Range<usize>> {
    let before_spaces = run_start(text, sign, 2, |byte| byte == b' ');
    let name_end = run_start(text, before_spaces, 2, |byte| is_quote(byte) || byte == b']');
    let in_name = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.[".contains(&byte) || !byte.is_ascii();
    let name_start = run_start(text, name_end, LONGEST_NAME, in_name);
    let name = std::str::from_utf8(&text[name_start..name_end]).ok().filter(|name| !name.is_empty())?;
    let start = run_end(text, sign + 1, |byte| byte == b' ');
    let first = *text.get(start)?;
    if is_quote(first) {
        let in_tag = text[sign] == b'=' && is_listed("value content", name.as_bytes());
        let secrecy = if in_tag { tag_secrecy(text, sign) } else { secrecy(name) };
        return quoted(text, start, secrecy);
    }
    if text[sign] == b'=' && start == sign + 1 {
        let in_link = name_start > 0 && b"?&#;".contains(&text[name_start - 1]);
        return parameter(text, start, if in_link { parameter_secrecy(name) } else { secrecy(name) }, in_link);
    }
    if first == b'[' && text.get(start + 1).copied().is_some_and(is_quote) && name_end < before_spaces {
        return (secrecy(name) >= Secrecy::Token).then(|| start + 1..run_end(text, start, |byte| byte != b']'));
    }
    if b"/[{(=<>".contains(&first) {
        return None;
    }
    bare(text, name, start)
}

fn quoted(text: &[u8], opening: usize, secrecy: Secrecy) -> Option<Range<usize>> {
    if secrecy == Secrecy::None {
        return None;
    }
    let mut end = opening + 1;
    while end < text.len() && text[end] != text[opening] && text[end] != b'\n' {
        end += if text[end] == b'\\' { 2 } else { 1 };
    }
    let span = opening + 1..end.min(text.len());
    is_secret(secrecy, &text[span.clone()]).then_some(span)
}

fn parameter(text: &[u8], start: usize, secrecy: Secrecy, in_link: bool) -> Option<Range<usize>> {
    if secrecy == Secrecy::None || text[start] == b'=' {
        return None;
    }
    let stops: &[u8] = if in_link { b"&#;?\"'<>`\\)" } else { b"&;\"'<>`\\" };
    let belongs = |byte| byte > b' ' && !stops.contains(&byte);
    // Judged by its beginning, so that a long run of signs is not read again from each.
    let beginning = &text[start..run_end(&text[..text.len().min(start + 200)], start, belongs)];
    is_secret(secrecy, beginning).then(|| start..run_end(text, start, belongs))
}

/// An unquoted value may be prose ("Password: at least 8 letters"), so it must look the part.
fn bare(text: &[u8], name: &str, start: usize) -> Option<Range<usize>> {
    let secrecy = secrecy(name);
    if secrecy == Secrecy::None {
        return None;
    }
    let near = &text[..text.len().min(start + 200)];
    let word_end = |text, start| run_end(text, start, |byte| byte > b' ' && !b",;\"'<>}".contains(&byte));
    let end = word_end(near, start);
    let word = &text[start..end];
    let is_header = is_listed("cookie set-cookie", name.as_bytes()) && word.contains(&b'=')
        || is_listed("authorization proxy-authorization", name.as_bytes())
            && is_listed("bearer basic token digest negotiate ntlm oauth apikey aws4-hmac-sha256", word);
    if is_header {
        return Some(start..run_end(text, start, |byte| byte != b'\n' && byte != b'\r'));
    }
    let stands_alone = text.get(end).is_none_or(|&byte| byte != b' ') && !word.ends_with(b":");
    let is_number = word.len() >= 3 && word.iter().all(u8::is_ascii_digit);
    let secret = match secrecy {
        Secrecy::Password => {
            let is_plain = word.len() >= 4 && word[0].is_ascii_lowercase() && !word.ends_with(b".");
            is_code(word, 6) || stands_alone && (is_number || is_plain) && !is_listed(NO_VALUE, word)
        }
        Secrecy::Token => is_code(word, 8) && position(word, b"://").is_none(),
        _ => is_opaque(word),
    };
    secret.then(|| start..word_end(text, start))
}

/// In markup, a field's other attributes name its value.
fn tag_secrecy(text: &[u8], at: usize) -> Secrecy {
    let start = run_start(text, at, LONGEST_TAG, |byte| byte != b'<' && byte != b'>');
    let end = run_end(&text[..text.len().min(at + LONGEST_TAG)], at, |byte| byte != b'>');
    let parts: Vec<&[u8]> = text[start..end].split(|&byte| is_quote(byte)).collect();
    let names =
        parts.windows(2).filter(|pair| [&b" name="[..], b" type=", b" id="].iter().any(|key| pair[0].ends_with(key)));
    names.map(|pair| secrecy(&String::from_utf8_lossy(pair[1]))).max().unwrap_or(Secrecy::None)
}

fn is_secret(secrecy: Secrecy, value: &[u8]) -> bool {
    if secrecy == Secrecy::Suspect { is_opaque(value) } else { !is_listed(NO_VALUE, value) }
}

fn is_quote(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'' | b'`')
}
