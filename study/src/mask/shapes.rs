//! Secrets that show themselves: keys with a known prefix, JWTs, private keys, credentials, long random text.

use super::looks::{decoded_text, is_code, is_opaque, is_random};
use super::names::secrecy;
use super::{Spans, is_listed, is_url_safe, keys, position, run_end, run_start};

/// In a link's path, what follows one of these is a key to an account.
const SECRET_FOLDERS: &str = "token tokens reset reset-password password-reset reset_password password verify confirm \
    activate magic magic-link invite invitation invitations auth session webhook webhooks incomingwebhook hooks secret apikey";

pub fn find(text: &[u8], spans: &mut Spans) {
    private_keys(text, spans);
    let mut start = 0;
    let mut previous: &[u8] = &[];
    while start < text.len() {
        let end = run_end(text, start, |byte| !matches!(byte, 0..=b' ' | b'"' | b'\'' | b'<' | b'>' | b'`'));
        let word = &text[start..end];
        if word.len() >= 8 {
            let mut found = Spans::new();
            in_word(previous, word, &mut found);
            spans.extend(found.into_iter().map(|span| start + span.start..start + span.end));
            spans.extend(after_label(text, start, word).map(|length| start..start + length));
        }
        previous = word;
        start = end + 1;
    }
}

/// The length of a long code that the words before it name, as in "Your API key is …" or `<token>…`.
fn after_label(text: &[u8], start: usize, word: &[u8]) -> Option<usize> {
    let code = &word[..run_start(word, word.len(), 3, |byte| b".,;)".contains(&byte))];
    if code.len() < 16 || !code.iter().all(|&byte| is_base64(byte) || b".=~".contains(&byte)) || !is_opaque(code) {
        return None;
    }
    let before = String::from_utf8_lossy(&text[start.saturating_sub(48)..start]);
    let mut words =
        before.rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty());
    let mut last = words.next()?;
    if matches!(last, "is" | "was" | "value") {
        last = words.next()?;
    }
    let is_closed = before.contains(&format!("</{last}"));
    (!is_closed && secrecy(&format!("{} {last}", words.next().unwrap_or_default())).is_telling()).then_some(code.len())
}

fn private_keys(text: &[u8], spans: &mut Spans) {
    let mut from = 0;
    while let Some(start) = position(&text[from..], b"-----BEGIN ").map(|at| from + at) {
        from = run_end(text, start + 11, |byte| byte.is_ascii_uppercase() || byte == b' ');
        if position(&text[start..from], b"PRIVATE KEY").is_some() {
            let footer = position(&text[from..], b"-----END ").map_or(text.len(), |at| from + at + 9);
            from = run_end(text, run_end(text, footer, |byte| byte.is_ascii_uppercase() || byte == b' '), |byte| {
                byte == b'-'
            });
            spans.push(start..from);
        }
    }
}

fn in_word(previous: &[u8], word: &[u8], spans: &mut Spans) {
    let scheme = &previous[run_start(previous, previous.len(), 8, |byte| byte.is_ascii_alphabetic())..];
    credentials(scheme, word, 0, spans);
    // The bytes of a picture spell every prefix sooner or later.
    let end = if word.starts_with(b"data:") { 0 } else { word.len() };
    for at in (0..end).filter(|&at| at == 0 || !word[at - 1].is_ascii_alphanumeric()) {
        if spans.last().is_some_and(|span| span.contains(&at)) {
            continue;
        }
        if at > 0 && word[at - 1] == b'+' {
            credentials(&word[run_start(word, at - 1, 8, |byte| byte.is_ascii_alphabetic())..at - 1], word, at, spans);
        }
        if word[..at].ends_with(b"://") {
            let authority = &word[at..run_end(word, at, |byte| !b"/?#\\,".contains(&byte))];
            let userinfo = authority.iter().rposition(|&byte| byte == b'@').map(|length| &authority[..length]);
            spans.extend(
                userinfo.filter(|info| info.contains(&b':') || is_opaque(info)).map(|info| at..at + info.len()),
            );
        }
        spans.extend(jwt(&word[at..]).or_else(|| keys::length(&word[at..])).map(|length| at..at + length));
    }
    if word.len() >= 20 {
        if is_link(word) { in_path(word, spans) } else { random_runs(word, spans) }
    }
}

/// What follows `Bearer` or `Basic`, as in an `Authorization` header.
fn credentials(scheme: &[u8], word: &[u8], start: usize, spans: &mut Spans) {
    if !scheme.eq_ignore_ascii_case(b"bearer") && !scheme.eq_ignore_ascii_case(b"basic") {
        return;
    }
    let belongs = |byte| is_base64(byte) || b".~=|".contains(&byte);
    // Judged by its beginning, so that a long run of schemes is not read again from each.
    let value = &word[start..run_end(&word[..word.len().min(start + 200)], start, belongs)];
    let secret = if is_listed("basic", scheme) {
        decoded_text(value).is_some_and(|plain| plain.contains(&b':'))
    } else {
        is_code(value, 8) || value.len() >= 20
    };
    spans.extend(secret.then(|| start..run_end(word, start, belongs)));
}

/// The length of the JWT that the text begins with.
fn jwt(text: &[u8]) -> Option<usize> {
    if !text.starts_with(b"eyJ") {
        return None;
    }
    let header = &text[..run_end(&text[..text.len().min(2048)], 0, is_url_safe)];
    let says_so = || decoded_text(header).is_some_and(|json| position(&json, b"\"alg\"").is_some());
    let rest = &text[header.len()..];
    (rest.starts_with(b".eyJ") || rest.starts_with(b".") && says_so()).then(|| {
        let end = run_end(text, 0, |byte| is_url_safe(byte) || byte == b'.');
        run_start(text, end, end, |byte| byte == b'.')
    })
}

/// Links and file names are full of random ids that are no secret.
fn is_link(word: &[u8]) -> bool {
    let word = &word[run_end(word, 0, |byte| b"([{".contains(&byte))..];
    let has_ending = word.iter().rposition(|&byte| byte == b'.').is_some_and(|dot| {
        let ending = &word[dot + 1..run_end(word, dot + 1, |byte| byte.is_ascii_alphanumeric())];
        (2..=5).contains(&ending.len())
    });
    has_ending
        || position(word, b"://").is_some()
        || position(word, b";base64,").is_some()
        || word.contains(&b'?') && word.contains(&b'=')
        || word.starts_with(b"/") && !word.contains(&b'+') && !word.ends_with(b"=")
}

fn in_path(link: &[u8], spans: &mut Spans) {
    let mut start = 0;
    let mut secret_for = 0;
    while start < link.len() {
        let end = run_end(link, start, |byte| !matches!(byte, b'/' | b'?' | b'#' | b'&' | b'=' | b';' | b')' | b','));
        let segment = &link[start..end];
        if secret_for > 0 && segment.len() >= 20 && is_opaque(segment) && !segment.contains(&b'.') {
            spans.push(start..end);
        }
        let is_folder_name = segment.len() >= 4 && segment[0].is_ascii_alphabetic();
        secret_for = match link.get(end) {
            Some(b'/') if segment.starts_with(b"hooks.") => 4,
            Some(b'/') if link.len() - end > 20 && is_folder_name && is_listed(SECRET_FOLDERS, segment) => 2,
            Some(b'/') => secret_for.max(1) - 1,
            _ => 0,
        };
        start = end + 1;
    }
}

fn random_runs(word: &[u8], spans: &mut Spans) {
    let mut start = 0;
    while start < word.len() {
        let end = run_end(word, start, is_base64);
        if is_random(&word[start..end]) || is_scoped_key(&word[start..end]) {
            spans.push(start..run_end(word, end, |byte| byte == b'='));
        }
        start = end + 1;
    }
}

/// A kind, an environment and a long code, as in `ab_prod_…`: the layout of most services' keys.
fn is_scoped_key(run: &[u8]) -> bool {
    let is_tag = |part: &[u8], most| (2..=most).contains(&part.len()) && part.iter().all(u8::is_ascii_lowercase);
    let mut parts = run.splitn(3, |&byte| byte == b'_');
    parts.next().is_some_and(|kind| is_tag(kind, 4))
        && parts.next().is_some_and(|scope| is_tag(scope, 8))
        && parts.next().is_some_and(|code| is_code(code, 24) && code.iter().all(u8::is_ascii_alphanumeric))
}

fn is_base64(byte: u8) -> bool {
    is_url_safe(byte) || byte == b'+' || byte == b'/'
}
