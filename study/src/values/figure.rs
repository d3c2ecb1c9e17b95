//! Digits with the marks between them, under any convention for grouping them and marking the fraction.

use std::ops::Range;

/// More would not survive in a double, or in a spreadsheet.
const MOST_DIGITS: usize = 15;

pub struct Figure<'t> {
    pub span: Range<usize>,
    pub written: &'t str,
}

/// Every figure of a [`plain`](super::plain) text.
pub fn figures(text: &str) -> Vec<Figure<'_>> {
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

    /// The one mark of a figure such as `1,234`, which may set off either thousands or a fraction.
    pub fn open_mark(&self) -> Option<char> {
        self.written.chars().find(|mark| matches!(mark, '.' | ',')).filter(|_| self.decimal_mark().is_none())
    }

    pub fn has_fraction(&self) -> bool {
        self.decimal_mark().is_some_and(|mark| self.written.contains(mark))
    }

    /// The value times a power of ten, taking `assumed` as the decimal mark where the figure does not show it.
    pub fn value(&self, assumed: Option<char>, power: i32) -> Option<f64> {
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
        (well_grouped && digits.len() <= MOST_DIGITS).then(|| format!("0{digits}.{fraction}0e{power}").parse().ok())?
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
