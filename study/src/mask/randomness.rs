//! How far a text looks made by a machine, rather than written.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::position;

const SHORTEST_RANDOM: usize = 32;

/// Long and patternless. Hexadecimal is left alone, since hashes and UUIDs far outnumber bare keys.
pub fn is_random(run: &[u8]) -> bool {
    if run.len() < SHORTEST_RANDOM
        || ["sha256-", "sha384-", "sha512-"].iter().any(|hash| run.starts_with(hash.as_bytes()))
    {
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
            && (is_jumbled(piece) || one_case && digits >= 4 && changes(piece) * 4 >= piece.len())
    };
    is_jumbled(run) && run.iter().filter(|byte| byte.is_ascii_alphabetic() && !byte.is_ascii_hexdigit()).count() > 4
        || run.split(|byte| !byte.is_ascii_alphanumeric()).any(is_random_piece)
}

/// Both cases, changing too often for words, with little punctuation.
pub fn is_jumbled(run: &[u8]) -> bool {
    let count = |test: fn(&u8) -> bool| run.iter().filter(|byte| test(byte)).count();
    let in_words: usize =
        run.split(|byte| !byte.is_ascii_lowercase()).map(<[u8]>::len).filter(|&length| length >= 4).sum();
    count(u8::is_ascii_uppercase) * 8 >= run.len()
        && count(u8::is_ascii_lowercase) * 8 >= run.len()
        && count(u8::is_ascii_punctuation) * 8 <= run.len()
        && changes(run) * 5 >= run.len() * 2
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
        && value.split(|byte| !byte.is_ascii_alphanumeric()).any(is_scrambled)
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
