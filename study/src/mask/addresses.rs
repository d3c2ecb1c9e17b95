//! Public addresses of wallets and content, which look as random as keys. A checksum or a size tells them apart.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE};
use sha2::{Digest, Sha256, Sha512_256};

use super::position;

const BASE58: &[u8] = b"123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";
const RIPPLE: &[u8] = b"rpshnaf39wBUDNEGHJKLM4PQRST7VWXYZ2bcdeCg65jkm8oFqi1tuvAxyz";
const BASE32: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const BECH32: &[u8] = b"qpzry9x8gf2tvdw0s3jn54khce6mua7l";

pub fn is_address(text: &[u8]) -> bool {
    (25..=120).contains(&text.len())
        && (is_ethereum(text) || is_base58(text) || is_bech32(text) || is_base32(text) || is_ton(text))
}

fn is_ethereum(text: &[u8]) -> bool {
    text.len() == 42 && text.starts_with(b"0x") && text[2..].iter().all(u8::is_ascii_hexdigit)
}

fn is_base58(text: &[u8]) -> bool {
    // A version and a hash of 20 bytes. Private keys have the same checksum, but are longer.
    let is_checked = |bytes: &[u8]| {
        let (payload, sum) = bytes.split_at(bytes.len().saturating_sub(4));
        (21..=23).contains(&payload.len()) && Sha256::digest(Sha256::digest(payload))[..4] == *sum
    };
    let Some(bytes) = decode(text, BASE58) else { return false };
    match (bytes.len(), &bytes[..]) {
        // Solana has no checksum. A key of 32 bytes in base64 has 43 characters, and ends in one of these.
        (32, _) => text.len() == 44 || text.len() == 43 && !b"AEMQUYcgkosw48".contains(&text[42]),
        // IPFS, then Polkadot and its kin.
        (34, [0x12, 0x20, ..]) | (35, [0 | 2 | 42, ..]) => true,
        // Monero.
        _ if text.len() == 95 => matches!(text[0], b'4' | b'8'),
        _ => is_checked(&bytes) || decode(text, RIPPLE).is_some_and(|bytes| is_checked(&bytes)),
    }
}

/// The big-endian number that the text spells, with a zero byte for each leading zero digit.
fn decode(text: &[u8], alphabet: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    for digit in digits(text, alphabet)? {
        let mut carry = usize::from(digit);
        for byte in &mut bytes {
            carry += usize::from(*byte) * alphabet.len();
            (*byte, carry) = (carry as u8, carry >> 8);
        }
        bytes.extend((carry > 0).then_some(carry as u8));
    }
    bytes.extend(text.iter().take_while(|&&digit| digit == alphabet[0]).map(|_| 0));
    bytes.reverse();
    Some(bytes)
}

fn digits(text: &[u8], alphabet: &[u8]) -> Option<Vec<u8>> {
    text.iter().map(|digit| alphabet.iter().position(|own| own == digit).map(|value| value as u8)).collect()
}

fn is_bech32(text: &[u8]) -> bool {
    let text = text.to_ascii_lowercase();
    // Bitcoin Cash, whose prefix is mostly left out.
    if text.len() == 42 && matches!(text[0], b'q' | b'p') && digits(&text, BECH32).is_some() {
        return true;
    }
    let Some(separator) = text.iter().rposition(|&byte| byte == b'1') else { return false };
    let (kind, data) = (&text[..separator], digits(&text[separator + 1..], BECH32));
    let is_private = [&b"sec"[..], b"priv", b"prv", b"sk"].iter().any(|word| position(kind, word).is_some());
    !is_private && data.is_some_and(|data| matches!(bech32_residue(kind, &data), 1 | 0x2bc8_30a3))
}

/// The checksum of BIP 173 and BIP 350.
fn bech32_residue(kind: &[u8], data: &[u8]) -> u32 {
    const GENERATOR: [u32; 5] = [0x3b6a_57b2, 0x2650_8e6d, 0x1ea1_19fa, 0x3d42_33dd, 0x2a14_62b3];
    let prefix = kind.iter().map(|byte| byte >> 5).chain([0]).chain(kind.iter().map(|byte| byte & 31));
    prefix.chain(data.iter().copied()).fold(1, |sum, value| {
        let shifted = ((sum & 0x1ff_ffff) << 5) ^ u32::from(value);
        (0..5).filter(|bit| (sum >> (25 + bit)) & 1 == 1).fold(shifted, |sum, bit| sum ^ GENERATOR[bit])
    })
}

fn is_base32(text: &[u8]) -> bool {
    let Some(values) = digits(&text.to_ascii_uppercase(), BASE32) else { return false };
    let bit = |at: usize| (values[at / 5] >> (4 - at % 5)) & 1;
    let bytes: Vec<u8> =
        (0..values.len() * 5 / 8).map(|at| (0..8).fold(0, |byte, own| byte * 2 + bit(at * 8 + own))).collect();
    match text.len() {
        // Stellar, whose private keys begin with S.
        56 => matches!(text[0], b'G' | b'C') && crc16(&bytes[..33]).to_le_bytes() == bytes[33..],
        // Algorand.
        58 => Sha512_256::digest(&bytes[..32])[28..] == bytes[32..],
        // IPFS.
        59 => text.starts_with(b"baf"),
        _ => false,
    }
}

fn is_ton(text: &[u8]) -> bool {
    let is_checked = |bytes: Vec<u8>| bytes.len() == 36 && crc16(&bytes[..34]).to_be_bytes() == bytes[34..];
    text.len() == 48 && URL_SAFE.decode(text).or_else(|_| STANDARD.decode(text)).is_ok_and(is_checked)
}

/// CRC-16/XMODEM.
fn crc16(bytes: &[u8]) -> u16 {
    let step = |sum: u16, _| if sum & 0x8000 == 0 { sum << 1 } else { (sum << 1) ^ 0x1021 };
    bytes.iter().fold(0, |sum, &byte| (0..8).fold(sum ^ (u16::from(byte) << 8), step))
}
