//! Dates and times, given back as ISO 8601. A time keeps the offset that it was written with, or has none.

use super::months::month;
use super::{is_listed, plain};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Order {
    DayFirst,
    MonthFirst,
}

/// What a text gives under each order of day and month. Where the order is no question, both are the same.
pub(super) struct Readings {
    day_first: Option<String>,
    month_first: Option<String>,
    /// There is no more beside the date than a weekday or a short label.
    pub alone: bool,
}

impl Readings {
    /// The only order in which the text is a date.
    pub fn proves(&self) -> Option<Order> {
        match (&self.day_first, &self.month_first) {
            (Some(_), None) => Some(Order::DayFirst),
            (None, Some(_)) => Some(Order::MonthFirst),
            _ => None,
        }
    }

    pub fn iso(self, order: Option<Order>) -> Option<String> {
        match self.proves().or(order) {
            Some(Order::DayFirst) => self.day_first,
            Some(Order::MonthFirst) => self.month_first,
            None => self.day_first.filter(|date| Some(date) == self.month_first.as_ref()),
        }
    }
}

/// The date in a text, unless its day and month cannot be told apart.
pub fn date(text: &str) -> Option<String> {
    read(text)?.iso(None)
}

/// Whether a short text is a date with its year, in whichever order.
pub fn looks_like_date(text: &str) -> bool {
    read(text).is_some_and(|readings| readings.alone)
}

const LONGEST: usize = 100;
/// Words that only join the parts of a date.
const FILLERS: &str =
    "st nd rd th er º of de del the at um à às a las alle om kl klo uhr t г года р року r в о 日 일 ngày";

#[derive(Clone, Copy)]
enum Token<'t> {
    Digits(&'t str),
    Word(&'t str),
}
use Token::{Digits, Word};

/// A token, with the punctuation between it and the one before.
type Placed<'t> = (&'t str, Token<'t>);

pub(super) fn read(text: &str) -> Option<Readings> {
    if text.len() > LONGEST || text.chars().filter(|letter| letter.is_numeric()).count() < 3 {
        return None;
    }
    let text = plain(text).to_lowercase().replace("a.m.", "am").replace("p.m.", "pm");
    let tokens = tokens(&text);
    let first_digits = tokens.iter().position(|(_, token)| matches!(token, Digits(_)))?;
    let (start, (year, first, second, settled, length)) =
        (first_digits.saturating_sub(1)..=first_digits).find_map(|start| Some((start, calendar(&tokens[start..])?)))?;
    let (time, words_after) = clock(&tokens[start + length..])?;
    let iso = |month, day| Some(day_of(year, month, day)? + &time).filter(|_| day.is_some() || time.is_empty());
    let month_first = iso(first, second);
    let day_first = if settled { month_first.clone() } else { iso(second?, Some(first)) };
    (day_first.is_some() || month_first.is_some()).then_some(Readings {
        day_first,
        month_first,
        alone: start + words_after <= 2,
    })
}

fn tokens(text: &str) -> Vec<Placed<'_>> {
    let is_letter = |letter: char| letter.is_alphabetic() || ('\u{900}'..='\u{97f}').contains(&letter);
    let mut tokens = Vec::new();
    let mut rest = text;
    while let Some(start) = rest.find(|letter: char| letter.is_ascii_digit() || is_letter(letter)) {
        let (gap, from) = rest.split_at(start);
        let digits = from.starts_with(|letter: char| letter.is_ascii_digit());
        let unit = from.starts_with(['日', '일']).then_some('日'.len_utf8());
        let end = unit
            .or_else(|| from.find(|letter: char| if digits { !letter.is_ascii_digit() } else { !is_letter(letter) }));
        let (token, after) = from.split_at(end.unwrap_or(from.len()));
        if digits || !is_listed(FILLERS, token) {
            tokens.push((gap, if digits { Digits(token) } else { Word(token) }));
        }
        rest = after;
    }
    tokens
}

/// The year; the month and day, or two numbers in unknown order; whether the order is settled; the tokens used.
fn calendar(tokens: &[Placed]) -> Option<(u32, u32, Option<u32>, bool, usize)> {
    let small = |digits: &str| digits.parse::<u32>().ok().filter(|_| digits.len() <= 2);
    let full =
        |digits: &str| digits.parse::<u32>().ok().filter(|year| digits.len() == 4 && (1000..3000).contains(year));
    let short = |digits: &str| {
        small(digits).filter(|_| digits.len() == 2).map(|year| year + if year < 69 { 2000 } else { 1900 })
    };
    let settled = |year: Option<u32>, month: Option<u32>, day: &str, length| {
        Some((year?, month?, Some(small(day)?), true, length))
    };
    match *tokens {
        [(_, Digits(year)), (_, Word("年" | "년")), (_, Digits(month)), (_, Word("月" | "월")), ref rest @ ..] => {
            match rest {
                [(_, Digits(day)), ..] => settled(full(year), small(month), day, 5),
                _ => Some((full(year)?, small(month)?, None, true, 4)),
            }
        }
        [(_, Digits(day)), (_, Word("tháng")), (_, Digits(month)), (_, Word("năm")), (_, Digits(year)), ..] => {
            settled(full(year), small(month), day, 5)
        }
        [(_, Digits(first)), (mark, Digits(second)), (again, Digits(third)), ..] => {
            if mark != again || !matches!(mark.trim(), "-" | "/" | ".") {
                return None;
            }
            if first.len() == 4 {
                return settled(full(first), small(second), third, 3);
            }
            // 1.2.10 is a version.
            let year =
                full(third).or_else(|| short(third).filter(|_| mark == "/" || first.len() + second.len() == 4))?;
            Some((year, small(first)?, Some(small(second)?), false, 3))
        }
        [(_, Digits(year)), (_, Word(name)), (_, Digits(day)), ..] if year.len() == 4 => {
            settled(full(year), month(name), day, 3)
        }
        [(_, Digits(day)), (_, Word(name)), (mark, Digits(year)), ..] => {
            settled(full(year).or_else(|| short(year).filter(|_| mark == "-")), month(name), day, 3)
        }
        [(_, Word(name)), (_, Digits(day)), (_, Digits(year)), ..] => settled(full(year), month(name), day, 3),
        [(_, Word(name)), (_, Digits(year))] => Some((full(year)?, month(name)?, None, true, 2)),
        _ => None,
    }
}

fn day_of(year: u32, month: u32, day: Option<u32>) -> Option<String> {
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    let days =
        *[31, 28 + u32::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31].get(month.checked_sub(1)? as usize)?;
    match day {
        Some(day) => (1..=days).contains(&day).then(|| format!("{year}-{month:02}-{day:02}")),
        None => Some(format!("{year}-{month:02}")),
    }
}

/// What follows a date, as `T…` or nothing, and how many words were passed over. `None` where a part would be
/// lost, such as a second date or a zone known only by its name.
fn clock(tokens: &[Placed]) -> Option<(String, usize)> {
    let words = tokens.iter().take_while(|(_, token)| matches!(token, Word(_))).count();
    let mut half = if let Some((_, Word(word))) = tokens[..words].last() { *word } else { "" };
    let (hour, mut rest) = match (&tokens[words..], half) {
        ([], "noon") => return Some(("T12:00:00".into(), words - 1)),
        ([], "midnight") => return Some(("T00:00:00".into(), words - 1)),
        ([(_, Digits(hour)), rest @ ..], _) => (hour.parse::<u32>().ok()?, rest),
        _ => return Some((String::new(), words)),
    };
    let mut parts = Vec::new();
    while let [(":", Digits(part)), after @ ..]
    | [(_, Word("h" | "時" | "时" | "시" | "分" | "분")), (_, Digits(part)), after @ ..] = rest
    {
        parts.push(part.parse::<u32>().ok().filter(|&part| part < 60)?);
        rest = after;
    }
    let mut fraction = String::new();
    if let ([_, _], [(".", Digits(digits)), after @ ..]) = (&parts[..], rest) {
        (fraction, rest) = (format!(".{digits}"), after);
    }
    if let [(_, Word(word @ ("am" | "pm" | "分" | "분" | "秒" | "초"))), after @ ..] = rest {
        (half, rest) = (if word.is_ascii() { word } else { half }, after);
    }
    let hour = match half {
        "am" | "上午" | "午前" | "오전" if hour <= 12 => hour % 12,
        "pm" | "下午" | "午後" | "오후" if hour <= 12 => hour % 12 + 12,
        _ if hour < 24 && !parts.is_empty() => hour,
        _ => return None,
    };
    let part = |index: usize| parts.get(index).copied().unwrap_or(0);
    (parts.len() <= 2)
        .then_some((format!("T{hour:02}:{:02}:{:02}{fraction}{}", part(0), part(1), offset(rest)?), words))
}

fn offset(tokens: &[Placed]) -> Option<String> {
    let (sign, hours, minutes) = match *tokens {
        [] => return Some(String::new()),
        [(_, Word("z" | "utc" | "gmt"))] => return Some("Z".into()),
        [(_, Word("utc" | "gmt")), ref rest @ ..] => return offset(rest),
        [(sign, Digits(both))] if both.len() == 4 => (sign, &both[..2], &both[2..]),
        [(sign, Digits(hours))] => (sign, hours, "00"),
        // With a space on both sides, a dash leads to the end of a span of time.
        [(sign, Digits(hours)), (":", Digits(minutes))] => (sign, hours, minutes),
        _ => return None,
    };
    let (sign, hours) = (sign.trim_start(), hours.parse::<u32>().ok()?);
    (matches!(sign, "+" | "-") && hours <= 14 && is_listed("00 30 45", minutes))
        .then(|| format!("{sign}{hours:02}:{minutes}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_become_iso() {
        let days =
            ["2024-03-15", "2024/3/15", "15.03.2024", "3/15/24", "Fri, March 15th, 2024", "15-Mar-24", "15. März 2024"];
        let abroad =
            ["15 de marzo de 2024", "ven. 15 mars 2024", "15 марта 2024 г.", "2024年3月15日(金)", "2024년 3월 15일"];
        for text in days.into_iter().chain(abroad) {
            assert_eq!(date(text).as_deref(), Some("2024-03-15"), "{text}");
        }
        for (text, iso) in [
            ("2024-03-15T09:05:07.250Z", "2024-03-15T09:05:07.250Z"),
            ("Fri, 15 Mar 2024 09:05:07 -0500", "2024-03-15T09:05:07-05:00"),
            ("Sept. 5, 2024, 3:45 p.m.", "2024-09-05T15:45:00"),
            ("May 5, 2024 at 12 AM", "2024-05-05T00:00:00"),
            ("2024年3月15日 午後3時05分", "2024-03-15T15:05:00"),
            ("04/04/2024", "2024-04-04"),
            ("October 1987", "1987-10"),
        ] {
            assert_eq!(date(text).as_deref(), Some(iso), "{text}");
        }
    }

    #[test]
    fn what_is_unsure_is_no_date() {
        let spans = ["1 May 2024 - 3 May 2024", "2024-03-15 09:00 - 10:00"];
        for text in
            ["03/04/2024", "2023-02-29", "1.2.10", "March 15", "2024", "2024-03-15 09:00 EST"].into_iter().chain(spans)
        {
            assert_eq!(date(text), None, "{text}");
        }
        assert!(looks_like_date("03/04/2024") && !looks_like_date("The big summer fair opens 3 June 2024"));
    }
}
