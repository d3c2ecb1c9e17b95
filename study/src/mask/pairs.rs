//! Secrets that a text names: `name=value` in links and cookies, and `name: value` in JSON, scripts and headers.

use std::ops::Range;

use super::looks::{Strength, is_code, is_placeholder, strength};
use super::names::{Secrecy, parameter_secrecy, secrecy};
use super::{Spans, is_listed, position, run_end, run_start};

const LONGEST_NAME: usize = 80;
const LONGEST_TAG: usize = 400;
const WIDE_COLON: &[u8] = "：".as_bytes();

pub fn find(text: &[u8], spans: &mut Spans) {
    let mut at = 0;
    while at < text.len() {
        let secret = match text[at] {
            b'=' | b':' => secret_after(text, at),
            0xef if text[at..].starts_with(WIDE_COLON) => secret_after(text, at),
            b',' | b'(' => argument(text, at),
            b'>' => element(text, at),
            _ => None,
        };
        at = secret.as_ref().map_or(at + 1, |span| span.end.max(at + 1));
        spans.extend(secret.filter(|span| !is_placeholder(&text[span.clone()])));
    }
}

/// The name that ends before a sign, perhaps in quotes, with where it starts and ends.
fn name_before(text: &[u8], sign: usize) -> Option<(&str, Range<usize>)> {
    let before_spaces = run_start(text, sign, 24, |byte| byte == b' ');
    let end = run_start(text, before_spaces, 2, |byte| is_quote(byte) || byte == b']');
    let in_name = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.[".contains(&byte) || !byte.is_ascii();
    let start = run_start(text, end, LONGEST_NAME, in_name);
    let name = text[start..end].utf8_chunks().last()?.valid();
    (!name.is_empty()).then_some((name, start..end))
}

/// The last argument of a call such as `define('DB_PASSWORD', '…')`, `setPassword("…")` or `auth=("ada", "…")`.
fn argument(text: &[u8], sign: usize) -> Option<Range<usize>> {
    let opening = run_end(text, sign + 1, |byte| byte == b' ');
    let near = &text[..text.len().min(opening + LONGEST_TAG)];
    let span =
        near.get(opening).filter(|&&byte| is_quote(byte)).and_then(|_| quoted(near, opening, Secrecy::Password))?;
    let call = run_start(text, sign + 1, LONGEST_NAME, |byte| byte != b'(' && byte != b')')
        .checked_sub(1)
        .filter(|&at| text[at] == b'(')?;
    let (value, name) = (&text[span.clone()], name_before(text, sign).map_or("", |(name, _)| name));
    let callee = name_before(text, run_start(text, call, 1, |byte| byte == b'='))
        .map_or("", |(name, _)| name)
        .to_ascii_lowercase();
    let signs_in = text[sign] == b','
        && ["auth", "login", "credential", "credentials", "authenticate"].iter().any(|end| callee.ends_with(end));
    let is_secret = match secrecy(name) {
        Secrecy::Password => {
            strength(value) > Strength::None || callee == "define" || text[sign] == b'(' && callee.contains("set")
        }
        _ if text[sign] == b',' && callee.contains("connect") => strength(value) == Strength::Strong,
        _ if signs_in => strength(value) >= Strength::Weak,
        secrecy => is_code(value, 8) && secrecy.hides(value),
    };
    is_secret.then_some(span)
}

/// As in `<password>…</password>`.
fn element(text: &[u8], sign: usize) -> Option<Range<usize>> {
    let (name, place) = name_before(text, sign)
        .filter(|(_, place)| text[..place.start].ends_with(b"<") || text[..place.start].ends_with(b":"))?;
    let span = sign + 1..run_end(&text[..text.len().min(place.end + LONGEST_TAG)], sign + 1, |byte| byte != b'<');
    (text.get(span.end..)?.starts_with(b"</") && secrecy(name).hides(&text[span.clone()])).then_some(span)
}

fn secret_after(text: &[u8], sign: usize) -> Option<Range<usize>> {
    let sign_length = match text[sign..] {
        [b':', b'/', ..] => return None,
        [b'=', b'>', ..] | [b':', b'=', ..] => 2,
        [0xef, ..] => WIDE_COLON.len(),
        _ => 1,
    };
    let (name, Range { start: name_start, end: name_end }) = name_before(text, sign)?;
    let start = run_end(text, sign + sign_length, |byte| byte == b' ');
    let first = *text.get(start)?;
    if is_quote(first) {
        let in_tag = text[sign] == b'=' && is_listed("value content", name.as_bytes());
        let secrecy = if in_tag { tag_secrecy(text, sign) } else { secrecy(name) };
        let is_short = is_listed("pw pass", name.as_bytes());
        let chosen =
            || quoted(text, start, Secrecy::Password).filter(|span| strength(&text[span.clone()]) >= Strength::Weak);
        return quoted(text, start, secrecy).or_else(|| is_short.then(chosen)?);
    }
    if text[sign] == b'=' && start == sign + 1 {
        let in_link = name_start > 0 && b"?&#;".contains(&text[name_start - 1]);
        return parameter(text, start, if in_link { parameter_secrecy(name) } else { secrecy(name) }, in_link);
    }
    if first == b'[' && text.get(start + 1).copied().is_some_and(is_quote) && is_quote(text[name_end]) {
        return secrecy(name).is_telling().then(|| start + 1..run_end(text, start, |byte| byte != b']'));
    }
    if b"/[{(=<>".contains(&first) {
        return None;
    }
    // In running text a name may be two words, as "licence key" is.
    let first_word = name_before(text, name_start).filter(|(_, place)| place.end + 1 == name_start);
    let both = first_word.and_then(|(_, place)| str::from_utf8(&text[place.start..name_end]).ok());
    bare(text, name, start).or_else(|| bare(text, both.filter(|both| secrecy(both) == Secrecy::Token)?, start))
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
    secrecy.hides(&text[span.clone()]).then_some(span)
}

fn parameter(text: &[u8], start: usize, secrecy: Secrecy, in_link: bool) -> Option<Range<usize>> {
    // A comparison, or a tuple whose members are judged as arguments.
    if secrecy == Secrecy::None || matches!(text[start..], [b'=', ..] | [b'(', b'"' | b'\'', ..]) {
        return None;
    }
    // A form's body looks like a link's query, and a password in it may have any sign.
    let stops: &[u8] = if in_link && secrecy != Secrecy::Password { b"&#;?\"'<>`\\)" } else { b"&;\"'<>`\\" };
    let belongs = |byte| byte > b' ' && !stops.contains(&byte);
    // Judged by its beginning, so that a long run of signs is not read again from each.
    let beginning = &text[start..run_end(&text[..text.len().min(start + 200)], start, belongs)];
    secrecy.hides(beginning).then(|| start..run_end(text, start, belongs))
}

/// An unquoted value may be prose ("Password: at least 8 letters"), so it must look the part.
fn bare(text: &[u8], name: &str, start: usize) -> Option<Range<usize>> {
    let secrecy = secrecy(name);
    if secrecy == Secrecy::None {
        return None;
    }
    let near = &text[..text.len().min(start + 200)];
    // From 0xe3 on, a byte begins a letter of a script that puts no space after a value.
    let word_end =
        |text, start| run_end(text, start, |byte| (b'!'..0xe3).contains(&byte) && !b",;\"'<>}".contains(&byte));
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
            let is_expression = word.iter().any(|byte| b"([".contains(byte)) && !word.iter().any(u8::is_ascii_digit);
            strength(word) >= Strength::Weak
                || stands_alone && (is_number || is_plain && !is_expression || is_code(word, 6))
        }
        _ if is_listed("pw pass", name.as_bytes()) && strength(word) == Strength::Strong => true,
        _ => is_code(word, 8) && position(word, b"://").is_none() && secrecy.hides(word),
    };
    secret.then(|| start..word_end(text, start))
}

/// In markup, a field's other attributes name its value.
fn tag_secrecy(text: &[u8], at: usize) -> Secrecy {
    let start = run_start(text, at, LONGEST_TAG, |byte| byte != b'<' && byte != b'>');
    let end = run_end(&text[..text.len().min(at + LONGEST_TAG)], at, |byte| byte != b'>');
    let parts: Vec<&[u8]> = text[start..end].split(|&byte| is_quote(byte)).collect();
    let names = parts
        .windows(2)
        .filter(|pair| [&b" name="[..], b" type=", b" id=", b" key="].iter().any(|key| pair[0].ends_with(key)));
    names.map(|pair| secrecy(&String::from_utf8_lossy(pair[1]))).max().unwrap_or(Secrecy::None)
}

fn is_quote(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'' | b'`')
}
