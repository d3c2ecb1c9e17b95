//! Numbers, under any convention for grouping digits and marking the fraction.

use std::ops::Range;

use super::plain;

/// More would not survive in a double, or in a spreadsheet.
const MOST_DIGITS: usize = 15;

/// Digits with the marks between them, as found in a text.
pub(super) struct Figure<'t> {
    pub span: Range<usize>,
    pub written: &'t str,
}

/// Every figure of a [`plain`] text.
pub(super) fn figures(text: &str) -> Vec<Figure<'_>> {
    let bytes = text.as_bytes();
    let digits_at = |at: usize| bytes.iter().skip(at).take_while(|byte| byte.is_ascii_digit()).count();
    let mut found = Vec::new();
    let mut end = 0;
    while let Some(mut start) = (end..bytes.len()).find(|&at| bytes[at].is_ascii_digit()) {
        end = start + digits_at(start);
        let mut may_group = end - start <= 3;
        while let Some(&mark) = bytes.get(end) {
            let next = digits_at(end + 1);
            match mark {
                b'.' | b',' if next > 0 => may_group = false,
                b' ' | b'\'' if next == 3 && may_group => {}
                _ => break,
            }
            end += 1 + next;
        }
        let opens_with_point =
            text[..start].strip_suffix('.').is_some_and(|before| !before.ends_with(char::is_alphanumeric));
        if opens_with_point && digits_at(start) == end - start {
            start -= 1;
        }
        found.push(Figure { span: start..end, written: &text[start..end] });
    }
    found
}

impl Figure<'_> {
    /// The decimal mark, where the figure shows which it is: `1,234` does not.
    pub fn decimal_mark(&self) -> Option<char> {
        let at = self.written.rfind(['.', ','])?;
        let (whole, mark) = (&self.written[..at], char::from(self.written.as_bytes()[at]));
        if whole.contains(mark) && self.written.len() - at == 4 {
            return Some(if mark == '.' { ',' } else { '.' });
        }
        let could_group = self.written.len() - at == 4
            && (1..=3).contains(&whole.len())
            && !whole.starts_with('0')
            && whole.bytes().all(|byte| byte.is_ascii_digit());
        (!could_group).then_some(mark)
    }

    /// The value, taking `assumed` as the decimal mark where the figure does not show it.
    pub fn value(&self, assumed: Option<char>) -> Option<f64> {
        let split = self.decimal_mark().or(assumed).and_then(|mark| self.written.rsplit_once(mark));
        let (whole, fraction) = split.unwrap_or((self.written, ""));
        let groups: Vec<&str> = whole.split(['.', ',', ' ', '\'']).collect();
        // India groups by two before the last three.
        let well_grouped = match &groups[..] {
            [first, middle @ .., last] => {
                (1..=3).contains(&first.len())
                    && last.len() == 3
                    && middle.iter().all(|group| group.len() == 3 || group.len() == 2 && whole.contains(','))
            }
            _ => true,
        };
        let digits = groups.concat();
        (well_grouped && digits.len() <= MOST_DIGITS).then(|| format!("0{digits}.{fraction}0").parse().ok())?
    }

    /// A postcode or an id, which would not survive as a number.
    pub fn is_code(&self) -> bool {
        let bytes = self.written.as_bytes();
        let is_address = self.written.matches('.').count() == 3
            && self.written.split('.').all(|part| part.parse::<u8>().is_ok_and(|byte| byte > 0));
        is_address
            || matches!(bytes, [b'0', b'0'..=b'9' | b' ', ..])
            || bytes.len() > MOST_DIGITS && bytes.iter().all(u8::is_ascii_digit)
    }
}

/// The factor that a text such as `k` or `million` begins with.
pub(super) fn scale(after: &str) -> Option<f64> {
    let word: String = after.trim_start().chars().take_while(|letter| letter.is_alphabetic()).take(12).collect();
    let attached = !after.starts_with(' ');
    Some(match word.as_str() {
        "k" | "K" if attached => 1e3,
        "M" if attached => 1e6,
        "B" if attached => 1e9,
        "thousand" | "тыс" => 1e3,
        "lakh" | "Lakh" => 1e5,
        "million" | "Million" | "millions" | "Mio" | "mln" | "млн" | "triệu" => 1e6,
        "crore" | "Crore" | "Cr" => 1e7,
        "billion" | "Billion" | "bn" | "Mrd" | "млрд" | "tỷ" => 1e9,
        _ if word.starts_with(['万', '萬', '만']) => 1e4,
        _ if word.starts_with(['亿', '億', '억']) => 1e8,
        _ => return None,
    })
}

/// Multiplies without leaving binary dust: 1.1 million is whole.
pub(super) fn scaled(value: f64, scale: Option<f64>) -> f64 {
    scale.map_or(value, |scale| (value * scale * 100.0).round() / 100.0)
}

/// The number that is all of the text. Codes such as `00123`, long ids and phone numbers are not numbers.
pub fn number(text: &str) -> Option<f64> {
    read(text, '.').filter(|reading| reading.alone).map(|reading| reading.value)
}

pub(super) struct Reading {
    pub value: f64,
    /// There is nothing else in the text.
    pub alone: bool,
    pub decimal_mark: Option<char>,
}

/// The first number of a text such as "1,204 reviews", unless it is part of a code, a date or a phone number.
pub(super) fn read(text: &str, decimal_mark: char) -> Option<Reading> {
    let text = plain(text);
    let figure = figures(&text).into_iter().next().filter(|figure| !figure.is_code())?;
    let (signed, after) = (&text[..figure.span.start], &text[figure.span.end..]);
    let before = signed.strip_suffix(['-', '+']).unwrap_or(signed);
    let is_phone = signed.ends_with('+') && figure.decimal_mark().is_none() && figure.written.len() >= 8;
    let next = after.strip_prefix(['-', ':', ' ']).or_else(|| after.strip_prefix(") "));
    let runs_on = next.is_some_and(|next| {
        next.starts_with(|letter: char| letter.is_ascii_digit() || letter == '(' && signed.ends_with('+'))
    }) || after.starts_with('/') && after.matches('/').count() > 1;
    if is_phone || runs_on || before.ends_with(|letter: char| letter.is_ascii_alphabetic()) {
        return None;
    }
    let exponent = after
        .strip_prefix(['e', 'E'])
        .filter(|_| figure.written.contains('.'))
        .and_then(|power| power.parse::<i8>().ok());
    // As in `12A34`.
    let mut next_two = after.chars();
    if exponent.is_none()
        && next_two.next().is_some_and(|letter| letter.is_ascii_alphabetic())
        && next_two.next().is_some_and(|letter| letter.is_ascii_digit())
    {
        return None;
    }
    let value = match exponent {
        Some(power) => format!("{}e{power}", figure.written).parse().ok()?,
        None => scaled(figure.value(Some(decimal_mark))?, scale(after)),
    };
    Some(Reading {
        value: if signed.ends_with('-') { -value } else { value },
        alone: before.is_empty() && (after.is_empty() || exponent.is_some()),
        decimal_mark: figure.decimal_mark(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_in_any_convention() {
        let cases = [
            ("-5", -5.0),
            ("−0,25", -0.25),
            ("+3", 3.0),
            (".5", 0.5),
            ("1,234", 1234.0),
            ("1.234", 1.234),
            ("1.234.567,8", 1_234_567.8),
            ("12\u{202f}345", 12345.0),
            ("12,34,567", 1_234_567.0),
            ("١٢٣", 123.0),
            ("1.5e3", 1500.0),
        ];
        for (text, value) in cases {
            assert_eq!(number(text), Some(value), "{text}");
        }
    }

    #[test]
    fn codes_are_not_numbers() {
        let codes =
            ["00123", "1234567890123456789", "+44 20 7946 0958", "+442079460958", "555-0199", "1.2.3", "A-17", "12A34"];
        for text in codes.into_iter().chain(["192.168.100.200", "12:30", "3/4/2024", "(555) 010-9999", ""]) {
            assert!(read(text, '.').is_none(), "{text}");
        }
    }
}
