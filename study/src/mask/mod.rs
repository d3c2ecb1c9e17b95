//! Replaces credentials with `[masked]`, found by the shape of a value or by the name that it goes by.

mod addresses;
mod chosen;
mod clean;
mod commands;
mod escapes;
mod exempt;
mod json;
mod keys;
mod looks;
mod names;
mod page;
mod pairs;
mod sentences;
mod shapes;
mod tables;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::ops::Range;

use listwright_protocol::MASKED;

use crate::sorting::Sorting;
pub use exempt::except;
pub(crate) use exempt::lifted;
pub use json::{data, data_named, message};
use names::Secrecy;
pub use page::{page, placed};

/// Byte ranges of a text that hold secrets, in any order.
type Spans = Vec<Range<usize>>;

/// No rule fires on less: `sid=1`.
const SHORTEST: usize = 5;
/// A link in a link in a link.
const MOST_ESCAPES: usize = 3;

/// Masks by the shape of a value, and by name where the text itself holds `name=value` or JSON.
pub fn text(text: &str) -> Cow<'_, str> {
    let spans = spans(text);
    if spans.is_empty() {
        return Cow::Borrowed(text);
    }
    let (mut masked, mut done) = (String::with_capacity(text.len()), 0);
    for span in spans {
        masked.extend([&text[done..span.start], MASKED]);
        done = span.end;
    }
    Cow::Owned(masked + &text[done..])
}

/// What [`text`] replaces: in order, and apart from each other.
pub fn spans(text: &str) -> Spans {
    if text.len() < SHORTEST {
        return Spans::new();
    }
    let mut spans = clean::or_find(text, || secrets(text.as_bytes(), MOST_ESCAPES));
    if spans.is_empty() || exempt::covers(text) {
        return Spans::new();
    }
    spans.iter_mut().for_each(|span| *span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end));
    spans.order_by_key(|span| span.start);
    spans.dedup_by(|next, kept| {
        let touches = next.start <= kept.end;
        kept.end = if touches { kept.end.max(next.end) } else { kept.end };
        touches
    });
    spans
}

/// Whether a key, label or column of this name holds a credential.
pub fn is_secret_name(name: &str) -> bool {
    names::secrecy(name).is_telling()
}

/// Masks a cell or attribute, given its label. Plain words stay under a name that has other meanings:
/// a column "Token" may list currencies.
pub fn labelled<'v>(label: &str, value: &'v str) -> Cow<'v, str> {
    Label::of(&[label]).mask(value)
}

/// What the names of a column say of its values, worked out once for all of them.
pub struct Label(Secrecy);

impl Label {
    pub fn of(names: &[&str]) -> Self {
        Self(names.iter().map(|name| names::secrecy(name)).max().unwrap_or(Secrecy::None))
    }

    pub fn mask<'v>(&self, value: &'v str) -> Cow<'v, str> {
        if self.hides(value) { Cow::Borrowed(MASKED) } else { text(value) }
    }

    /// Whether the name alone makes the value secret.
    pub fn hides(&self, value: &str) -> bool {
        let has_code = || !value.contains("://") && value.split(' ').any(|word| looks::is_code(word.as_bytes(), 8));
        self.0 != Secrecy::None
            && (self.0 == Secrecy::Password || has_code())
            && self.0.hides(value.as_bytes())
            && !exempt::covers(value)
    }
}

/// Masks the value of an HTTP header. Sites make up their own headers for keys, so any long code in one goes.
pub fn header<'v>(name: &str, value: &'v str) -> Cow<'v, str> {
    let name = name.to_ascii_lowercase();
    let hints =
        name.split('-').any(|word| word.ends_with("key") || is_listed("auth authentication session", word.as_bytes()));
    let is_tracing = name.ends_with("-id") && !hints;
    let made_up = name.starts_with("x-") && !is_tracing && looks::is_opaque(value.as_bytes());
    let is_switch = name.starts_with("access-control-");
    if is_secret_name(&name) && !is_switch || hints || made_up { Cow::Borrowed(MASKED) } else { text(value) }
}

fn secrets(text: &[u8], escapes_left: usize) -> Spans {
    let mut spans = Spans::new();
    shapes::find(text, &mut spans);
    pairs::find(text, &mut spans);
    sentences::find(text, &mut spans);
    commands::find(text, &mut spans);
    chosen::find(text, &mut spans);
    if escapes_left > 0
        && let Some(plain) = escapes::undo(text)
    {
        spans.extend(secrets(&plain.bytes, escapes_left - 1).into_iter().map(|span| plain.source_of(span)));
    }
    spans
}

/// The end of the run of bytes, from `start`, that `belongs` accepts.
fn run_end(text: &[u8], start: usize, belongs: impl Fn(u8) -> bool) -> usize {
    let rest = text.get(start..).unwrap_or_default();
    rest.iter().position(|&byte| !belongs(byte)).map_or(text.len(), |length| start + length)
}

/// The start of the run of at most `most` bytes, up to `end`, that `belongs` accepts.
fn run_start(text: &[u8], end: usize, most: usize, belongs: impl Fn(u8) -> bool) -> usize {
    end - text[..end].iter().rev().take(most).take_while(|&&byte| belongs(byte)).count()
}

fn is_url_safe(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-'
}

fn position(text: &[u8], wanted: &[u8]) -> Option<usize> {
    text.windows(wanted.len()).position(|window| window[0] == wanted[0] && window == wanted)
}

fn is_listed(list: &str, word: &[u8]) -> bool {
    entries(list).any(|listed| listed.eq_ignore_ascii_case(word))
}

/// Several times faster than `str::split` on entries this short.
fn entries(list: &str) -> impl Iterator<Item = &[u8]> {
    list.as_bytes().split(|&byte| byte == b' ')
}
