//! What a value looks like: made by a machine, chosen as a password, or ordinary.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use listwright_protocol::MASKED;

use super::addresses::is_address;
use super::{is_listed, position, run_end};

const SHORTEST_RANDOM: usize = 32;

/// Long and patternless. Hexadecimal is left alone, since hashes and UUIDs far outnumber bare keys.
pub fn is_random(run: &[u8]) -> bool {
    // Digests, and the public keys of SSH.
    const PUBLIC: [&str; 6] = ["sha256-", "sha384-", "sha512-", "AAAAB3NzaC1", "AAAAC3NzaC1", "AAAAE2VjZHNh"];
    if run.len() < SHORTEST_RANDOM || PUBLIC.iter().any(|start| run.starts_with(start.as_bytes())) || is_address(run) {
        return false;
    }
    if let Some(plain) = decoded_text(run) {
        // An id or a cursor in base64, unless what it spells is a secret.
        return !super::secrets(&plain, 0).is_empty();
    }
    let is_random_piece = |piece: &[u8]| {
        let digits = piece.iter().filter(|byte| byte.is_ascii_digit()).count();
        let one_case = !piece.iter().any(u8::is_ascii_uppercase) || !piece.iter().any(u8::is_ascii_lowercase);
        piece.len() >= SHORTEST_RANDOM
            && piece.iter().filter(|byte| !byte.is_ascii_hexdigit()).count() > 4
            && !is_address(piece)
            && (is_jumbled(piece) || one_case && digits >= 4 && changes(piece) * 4 >= piece.len())
    };
    is_jumbled(run) && run.iter().filter(|byte| byte.is_ascii_alphabetic() && !byte.is_ascii_hexdigit()).count() > 4
        || run.split(|byte| !byte.is_ascii_alphanumeric()).any(is_random_piece)
}

/// Both cases, changing too often for words, with little punctuation.
pub fn is_jumbled(run: &[u8]) -> bool {
    let count = |test: fn(&u8) -> bool| run.iter().filter(|byte| test(byte)).count();
    let is_word = |letters: &&[u8]| {
        letters.len() >= 4 && letters.iter().filter(|byte| b"aeiouy".contains(byte)).count() * 4 >= letters.len()
    };
    let in_words: usize = run.split(|byte| !byte.is_ascii_lowercase()).filter(is_word).map(<[u8]>::len).sum();
    count(u8::is_ascii_uppercase) * 8 >= run.len()
        && count(u8::is_ascii_lowercase) * 8 >= run.len()
        && count(u8::is_ascii_punctuation) * 7 <= run.len()
        && changes(run) * 3 >= run.len()
        && in_words * 5 < run.len() * 2
}

/// How often a digit, a small letter or a capital follows one of the other two.
fn changes(run: &[u8]) -> usize {
    let class = |byte: u8| (byte.is_ascii_digit(), byte.is_ascii_lowercase());
    let both_count = |pair: &&[u8]| pair.iter().all(u8::is_ascii_alphanumeric);
    run.windows(2).filter(both_count).filter(|pair| class(pair[0]) != class(pair[1])).count()
}

/// At least this long, and not a word or a number.
pub fn is_code(value: &[u8], shortest: usize) -> bool {
    value.len() >= shortest
        && value.iter().all(u8::is_ascii_graphic)
        && value.iter().any(u8::is_ascii_alphabetic)
        && (value.iter().any(u8::is_ascii_digit) || value.len() >= 16 && is_jumbled(value))
}

/// Made by a machine, and long enough to be a key: not a slug, a date, an address or a link.
pub fn is_opaque(value: &[u8]) -> bool {
    let is_scrambled = |piece: &[u8]| piece.len() >= 8 && changes(piece) >= 3 || is_code(piece, 12);
    is_code(value, 16)
        && !value.contains(&b'@')
        && position(value, b"://").is_none()
        && position(value, b"%20").is_none()
        && (value.split(|byte| !byte.is_ascii_alphanumeric()).any(is_scrambled) || is_uuid(value))
        && !is_address(value)
}

/// What the base64 spells, if that is readable.
pub fn decoded_text(encoded: &[u8]) -> Option<Vec<u8>> {
    let standard = |&byte| match byte {
        b'-' => b'+',
        b'_' => b'/',
        byte => byte,
    };
    let encoded: Vec<u8> = encoded.iter().take_while(|&&byte| byte != b'=').map(standard).collect();
    STANDARD_NO_PAD.decode(encoded).ok().filter(|plain| plain.iter().all(|byte| (b' '..=b'~').contains(byte)))
}

pub fn is_uuid(value: &[u8]) -> bool {
    value.len() == 36
        && value
            .split(|&byte| byte == b'-')
            .map(|part| part.iter().take_while(|byte| byte.is_ascii_hexdigit()).count())
            .eq([8, 4, 4, 4, 12])
}

/// Plainly no key: words, numbers and short codes, as in `Tolkien`, `1042` or `spring-2024`; or a public address.
pub fn is_ordinary(value: &[u8]) -> bool {
    let is_plain = |piece: &[u8]| {
        let digits = piece.iter().filter(|byte| byte.is_ascii_digit()).count();
        let has_vowels =
            piece.iter().filter(|byte| b"aeiouyAEIOUY".contains(byte) || !byte.is_ascii()).count() * 5 >= piece.len();
        let capitals = piece.iter().skip(1).filter(|byte| byte.is_ascii_uppercase()).count();
        match digits {
            0 if piece.len() <= 5 => capitals == 0 || changes(piece) <= 1,
            0 if piece.len() <= 10 && piece[0].is_ascii_uppercase() && capitals == 0 => true,
            0 => piece.len() <= 24 && has_vowels && (capitals * 4 <= piece.len() || changes(piece) == 0),
            _ if digits == piece.len() => digits <= 12,
            _ => changes(piece) == 1 && (piece.len() <= 7 || piece.len() - digits <= 3 && piece.len() <= 12),
        }
    };
    let value = percent_encoding::percent_decode(value).collect::<Vec<u8>>();
    value.len() <= 60
        && value
            .split(|byte| b" -_.,+/'".contains(byte))
            .all(|piece| !piece.iter().any(u8::is_ascii_punctuation) && is_plain(piece))
        || is_address(&value)
}

/// How far a word looks like a password that a person chose.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    None,
    Number,
    /// Letters with a digit or a symbol.
    Weak,
    /// Eight or more characters of three kinds.
    Strong,
}

pub fn strength(word: &[u8]) -> Strength {
    let has = |test: fn(&u8) -> bool| word.iter().any(test);
    if word.len() >= 4 && word.iter().all(u8::is_ascii_digit) {
        return Strength::Number;
    }
    // At either end a symbol may be punctuation, or the star of a required field.
    let inner = word.get(1..word.len().saturating_sub(1)).unwrap_or_default();
    let has_symbol = inner.iter().any(|byte| b"!@#$%^&*?+~".contains(byte));
    let (lower, upper, digit) = (has(u8::is_ascii_lowercase), has(u8::is_ascii_uppercase), has(u8::is_ascii_digit));
    // "12-character", "256bit" and "OPS-1042".
    let after_number = &word[run_end(word, 0, |byte| byte.is_ascii_digit() || b"-+.".contains(&byte))..];
    let is_measure = word.first().is_some_and(u8::is_ascii_digit)
        && word.len() - after_number.len() <= 4
        && after_number.iter().all(u8::is_ascii_lowercase);
    let is_ticket = !lower && !has_symbol && word.contains(&b'-') && changes(word) == 0;
    let is_place = position(word, b"://").is_some() || word.starts_with(b"/") || is_email(word);
    if word.len() < 6
        || !(lower || upper)
        || !(digit || has_symbol)
        || is_measure
        || is_ticket
        || is_place
        || has(|byte| b"(<=".contains(byte))
    {
        return Strength::None;
    }
    let kinds = [lower, upper, digit, has_symbol || word.ends_with(b"!")].into_iter().filter(|&kind| kind).count();
    if word.len() >= 8 && kinds >= 3 { Strength::Strong } else { Strength::Weak }
}

pub fn is_email(word: &[u8]) -> bool {
    let ending = word.rsplit(|&byte| byte == b'.').next().unwrap_or_default();
    word[..word.len() - ending.len()].contains(&b'@') && ending.iter().all(u8::is_ascii_alphabetic)
}

/// Stands where a secret would, as `$DB_PASSWORD`, `<password>` and `****` do; or says that there is none.
pub fn is_placeholder(value: &[u8]) -> bool {
    const NO_VALUE: &str = "true false null undefined none required optional yes no include omit same-origin";
    match value {
        [b'$', b'{' | b'(', ..] | [b'{', b'{', ..] | [b'<', .., b'>'] => true,
        [b'$', name @ ..] | [b'%', name @ .., b'%'] => {
            name.iter().all(|byte| byte.is_ascii_uppercase() || *byte == b'_')
        }
        _ => {
            value.starts_with(MASKED.as_bytes()) || value.iter().all(|&byte| byte == b'*') || is_listed(NO_VALUE, value)
        }
    }
}
