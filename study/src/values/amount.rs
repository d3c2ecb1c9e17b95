//! A figure with all that changes its value: its sign, brackets and scale. Anything else of that sort is a refusal.

use super::cldr::Locale;
use super::figure::Figure;
use super::{is_among, is_letter, is_listed, is_unspaced, scale};

const DASHES: [char; 7] = ['-', '−', '–', '—', '‐', '‑', '‒'];
/// Bounds, and the arrows and triangles that stand for a sign.
const UNSURE_MARKS: [char; 13] = ['<', '>', '≤', '≥', '±', '▼', '▽', '▾', '▲', '△', '↓', '负', '負'];
const MINUS_WORDS: &str = "minus negative down moins menos meno минус マイナス";
const CREDIT_OR_DEBIT: &str = "CR DR Dr";

#[derive(Debug, Clone, Default)]
pub struct Amount {
    /// With an open mark taken to set off thousands. Brackets are not applied.
    pub value: f64,
    pub open: Option<OpenMark>,
    /// Where the figure shows which mark is the decimal one.
    pub decimal_mark: Option<char>,
    pub is_scaled: bool,
    pub in_brackets: bool,
    /// There is nothing in the text but the amount, with its sign and currency.
    pub is_alone: bool,
    /// Where its last figure or scale word ends.
    pub end: usize,
}

/// The mark of a figure such as `1,234`.
#[derive(Debug, Clone, Copy)]
pub struct OpenMark {
    pub mark: char,
    /// The amount, if the mark is decimal.
    pub as_fraction: f64,
    pub ends_in_zero: bool,
}

impl Amount {
    pub fn times(self, power: i32) -> Self {
        let scaled = |value: f64| format!("{value}e{power}").parse().unwrap_or(value);
        let open = self.open.map(|open| OpenMark { as_fraction: scaled(open.as_fraction), ..open });
        Self { value: scaled(self.value), open, is_scaled: self.is_scaled || power > 0, ..self }
    }
}

/// The amount that begins with the first of `figures`, in a [`plain`](super::plain) text.
pub fn read(text: &str, figures: &[Figure], currency: Option<&str>, locale: &Locale) -> Option<Amount> {
    let figure = figures.first()?;
    let after = &text[figure.span.end..];
    let exponent =
        after.strip_prefix(['e', 'E']).filter(|_| figure.has_fraction()).and_then(|power| power.parse().ok());
    let (power, lesser, end) = match exponent {
        Some::<i8>(power) => (power.into(), 0.0, text.len()),
        None => scaled_parts(text, figures, currency.is_some(), locale)?,
    };
    let lead = Lead::of(&text[..figure.span.start], currency)?;
    let (closes, tail) = tail(&text[end..], figure, currency)?;
    if lead.opens && currency.is_some() && !closes && tail.ends_with(')') && !tail.contains([' ', '/']) {
        return None;
    }
    let value = |assumed| Some((figure.value(assumed, power)? + lesser) * if lead.is_negative { -1.0 } else { 1.0 });
    let open =
        |mark| Some(OpenMark { mark, as_fraction: value(Some(mark))?, ends_in_zero: figure.written.ends_with('0') });
    Some(Amount {
        value: value(None)?,
        open: figure.open_mark().and_then(open),
        decimal_mark: figure.decimal_mark(),
        is_scaled: power > 0 && exponent.is_none(),
        in_brackets: lead.opens && closes && !lead.is_negative && !lead.has_plus,
        is_alone: lead.rest.is_empty() && tail.is_empty() && lead.opens == closes,
        end,
    })
}

/// The first figure's power of ten, the sum of the lesser parts of an amount such as `1億2000万`, and where it ends.
fn scaled_parts(text: &str, figures: &[Figure], is_price: bool, locale: &Locale) -> Option<(i32, f64, usize)> {
    let scale_of = |figure: &Figure| {
        let scale = scale::after(&text[figure.span.end..], is_price, locale)?;
        Some((scale.power, figure.span.end + scale.length))
    };
    let (first, mut end) = scale_of(&figures[0])?;
    let (mut last, mut lesser) = (first, 0.0);
    for figure in &figures[1..] {
        if last == 0 || !matches!(text.get(end..figure.span.start), Some("" | " ")) {
            break;
        }
        // In speech `1万5` is 15,000, and "1 triệu 200" is 1,200,000. After `억`, prices leave out the `만`.
        let may_be_bare = text[..end].ends_with(is_unspaced) && figure.written.len() >= 3 && last <= 4;
        let (power, part_end) = scale_of(figure).filter(|&(power, _)| power > 0 || may_be_bare)?;
        lesser += figure.value(None, power).filter(|&part| part < 10f64.powi(last) && !figures[0].has_fraction())?;
        (last, end) = (power, part_end);
    }
    Some((first, lesser, end))
}

/// What stands before a figure.
#[derive(Default)]
struct Lead<'t> {
    is_negative: bool,
    has_plus: bool,
    opens: bool,
    /// Before the sign, the bracket and the currency.
    rest: &'t str,
}

impl<'t> Lead<'t> {
    fn of(mut text: &'t str, mut currency: Option<&str>) -> Option<Self> {
        let mut lead = Self::default();
        loop {
            let trimmed = text.trim_end();
            let mut without_currency = |text: &'t str| {
                let rest = text.trim_end_matches([':', '.', ' ']).strip_suffix(currency?)?;
                currency = None;
                Some(rest)
            };
            text = if let Some(rest) = without_currency(text) {
                rest
            } else if let Some(rest) = trimmed.strip_suffix('(').filter(|_| !lead.opens) {
                lead.opens = true;
                rest
            } else if let Some(rest) = trimmed.strip_suffix('+').filter(|_| !lead.has_plus) {
                lead.has_plus = true;
                rest
            } else if let Some(rest) = trimmed.strip_suffix(DASHES).filter(|_| !lead.is_negative && !lead.opens) {
                let after_currency = currency.is_some_and(|currency| rest.trim_end().ends_with(currency));
                if trimmed.len() < text.len() && !trimmed.ends_with('−') {
                    // A dash that stands apart follows a label. With none, it may be a sign or a bullet.
                    lead.rest = rest;
                    return (!after_currency && !rest.trim().is_empty() && !rest.trim().ends_with(':')).then_some(lead);
                }
                // A hyphen after a word, as in `A-17`, may be no sign.
                lead.is_negative = (after_currency || !rest.ends_with(char::is_alphanumeric)).then_some(true)?;
                rest
            } else {
                let word = trimmed.trim_end_matches(':').rsplit(|letter| !is_letter(letter)).next().unwrap_or_default();
                let is_unsure = trimmed.trim_end_matches('=').ends_with(UNSURE_MARKS)
                    || is_among(MINUS_WORDS, word)
                    || scale::is_spelled_out(word);
                lead.rest = trimmed;
                return (!is_unsure).then_some(lead);
            };
        }
    }
}

/// Whether a bracket closes after the amount, and what is left past that and the currency.
fn tail<'t>(text: &'t str, figure: &Figure, currency: Option<&str>) -> Option<(bool, &'t str)> {
    let past_currency = |text: &'t str| currency.and_then(|own| text.trim_start().strip_prefix(own)).unwrap_or(text);
    let rest = past_currency(text);
    let next = text.trim_start();
    // After a price's cents, a raised digit is a footnote.
    let is_raised = next.starts_with(|letter: char| letter.is_numeric() && !letter.is_ascii() || letter == '⁻')
        && !(currency.is_some() && figure.has_fraction());
    let is_fraction = text.starts_with(' ')
        && next.strip_prefix(|digit: char| digit.is_ascii_digit()).is_some_and(|rest| rest.starts_with(['/', '⁄']));
    let is_power = next.starts_with('^')
        || next.strip_prefix(['×', 'x', '*', '·']).is_some_and(|factor| factor.trim_start().starts_with("10"));
    let signs_last = rest.strip_prefix(DASHES).is_some_and(|rest| past_currency(rest).is_empty());
    if is_raised || is_fraction || is_power || signs_last || is_listed(CREDIT_OR_DEBIT, rest.trim()) {
        return None;
    }
    Some(match rest.trim_start_matches([' ', '%']).strip_prefix(')') {
        Some(outside) => (true, past_currency(outside)),
        None => (false, rest),
    })
}
