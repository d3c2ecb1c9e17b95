//! Undoes one layer of URL, JSON and HTML escapes, so that a nested secret shows its shape.

use std::ops::Range;

pub struct Unescaped {
    pub bytes: Vec<u8>,
    /// Where each byte began in the escaped text, and then that text's length.
    starts: Vec<u32>,
}

impl Unescaped {
    pub fn source_of(&self, span: Range<usize>) -> Range<usize> {
        self.starts[span.start] as usize..self.starts[span.end] as usize
    }
}

/// `None` where the text holds no escape.
pub fn undo(text: &[u8]) -> Option<Unescaped> {
    (0..text.len()).find(|&at| matches!(text[at], b'%' | b'\\' | b'&') && escape(&text[at..]).is_some())?;
    let mut plain = Unescaped { bytes: Vec::with_capacity(text.len()), starts: Vec::with_capacity(text.len()) };
    let mut at = 0;
    while at < text.len() {
        let (byte, length) = escape(&text[at..]).unwrap_or((text[at], 1));
        plain.bytes.push(byte);
        plain.starts.push(at as u32);
        at += length;
    }
    plain.starts.push(at as u32);
    Some(plain)
}

/// The byte that the text's first escape stands for, and that escape's length.
fn escape(text: &[u8]) -> Option<(u8, usize)> {
    let hex = |high: u8, low: u8| Some((char::from(high).to_digit(16)? * 16 + char::from(low).to_digit(16)?) as u8);
    match *text {
        // A real space would end the link that it is part of.
        [b'%', b'2', b'0', ..] => Some((b'+', 3)),
        [b'%', high, low, ..] => Some((hex(high, low)?, 3)),
        [b'\\', b'u', b'0', b'0', high, low, ..] => Some((hex(high, low)?, 6)),
        [b'\\', b'x', high, low, ..] => Some((hex(high, low)?, 4)),
        [b'\\', b'n' | b'r' | b't', ..] => Some((b'\n', 2)),
        [b'\\', byte @ (b'"' | b'\'' | b'/' | b'\\'), ..] => Some((byte, 2)),
        [b'&', b'a', b'm', b'p', b';', ..] => Some((b'&', 5)),
        [b'&', b'q', b'u', b'o', b't', b';', ..] => Some((b'"', 6)),
        _ => None,
    }
}
