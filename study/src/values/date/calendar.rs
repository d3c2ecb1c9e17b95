//! The year, month and day among a text's tokens.

use std::ops::Range;

use super::words::Token;
use crate::values::cldr::{Locale, Order};

/// Years of the Persian and Islamic calendars in our time, which figures alone do not tell from Gregorian ones.
const HIJRI_YEARS: Range<i32> = 1340..1480;
const BUDDHIST_YEARS: Range<i32> = 2400..2700;
const BUDDHIST_OFFSET: i32 = 543;

/// The ISO date that the tokens give under each [`Order`]. Where the order is no question, all are the same.
pub type Days = [Option<String>; 3];

#[derive(Clone, Copy)]
enum Part<'t> {
    Digits(Figure<'t>),
    Month(Month),
    YearMark,
    MonthMark,
    Other,
}
use Part::{Digits, MonthMark, YearMark};

#[derive(Clone, Copy)]
struct Figure<'t> {
    gap: &'t str,
    digits: &'t str,
    /// What the era named before it adds to a year.
    era: Option<i32>,
}

#[derive(Clone, Copy)]
enum Month {
    Figure(i32),
    Named(i32),
    Persian(i32),
}

/// The first date, and the tokens that it takes.
pub fn find(tokens: &[Token], locale: &Locale) -> Option<(Days, Range<usize>)> {
    let part = |at: usize| {
        let token = tokens[at];
        let month = || token.meaning('m', locale).map(Month::Named).or(token.meaning('i', locale).map(Month::Persian));
        let era = at.checked_sub(1).and_then(|before| tokens[before].meaning('e', locale));
        Some(match token.text {
            digits if token.is_figure() => Digits(Figure { gap: token.gap, digits, era }),
            "年" | "년" => YearMark,
            "月" | "월" | "tháng" | "thg" => MonthMark,
            _ if let Some(month) = month() => Part::Month(month),
            _ if token.joins() || token.meaning('e', locale).is_some() => return None,
            _ => Part::Other,
        })
    };
    let (places, parts): (Vec<usize>, Vec<Part>) = (0..tokens.len()).filter_map(|at| Some((at, part(at)?))).unzip();
    (0..parts.len()).find_map(|start| {
        let (days, length) = read(&parts[start..], locale).filter(|(days, _)| days.iter().any(Option::is_some))?;
        Some((days, places[start]..places[start + length - 1] + 1))
    })
}

fn read(parts: &[Part], locale: &Locale) -> Option<(Days, usize)> {
    let settled = |year: Figure, month: Month, day: Option<Figure>, length: usize| {
        let day = if let Some(day) = day { Some(day.small()?) } else { None };
        let date = iso(year, month, day, locale);
        Some(([date.clone(), date.clone(), date], length))
    };
    match *parts {
        [Digits(year), YearMark, Digits(month), MonthMark, Digits(day), ..] => {
            settled(year, month.month()?, Some(day), 5)
        }
        [Digits(year), YearMark, Digits(month), MonthMark, ..] => settled(year, month.month()?, None, 4),
        [Digits(day), MonthMark, Digits(month), Digits(year), ..] if year.is_full() => {
            settled(year, month.month()?, Some(day), 4)
        }
        [Digits(first), Digits(second), Digits(third), ..] => {
            let mark = second.gap.trim();
            if mark != third.gap.trim() || !matches!(mark, "-" | "/" | ".") {
                return None;
            }
            if first.is_full() {
                return settled(first, second.month()?, Some(third), 3);
            }
            // 1.2.10 is a version.
            let is_version = second.gap == "." && first.digits.len() + second.digits.len() < 4 && !locale.is_known();
            if !third.is_full() && (is_version || mark == "." && locale.is_english() && second.digits.len() < 2) {
                return None;
            }
            let date = |year, month: Figure, day: Figure| iso(year, month.month()?, Some(day.small()?), locale);
            let year_first = date(first, second, third).filter(|_| locale.order == Some(Order::Year));
            Some(([date(third, second, first), date(third, first, second), year_first], 3))
        }
        [Digits(year), Part::Month(month), Digits(day), ..] if year.is_full() => settled(year, month, Some(day), 3),
        [Digits(year), Digits(day), Part::Month(month), ..] if year.is_full() => settled(year, month, Some(day), 3),
        [Digits(day), Part::Month(month), Digits(year), ..] if year.is_full() || matches!(year.gap, "-" | "/") => {
            settled(year, month, Some(day), 3)
        }
        [Part::Month(month), Digits(day), Digits(year), ..] if year.is_full() => settled(year, month, Some(day), 3),
        [Part::Month(month), Digits(year)] if year.is_full() => settled(year, month, None, 2),
        _ => None,
    }
}

impl Figure<'_> {
    fn is_full(self) -> bool {
        self.digits.len() == 4 || self.era.is_some()
    }

    fn small(self) -> Option<i32> {
        self.digits.parse().ok().filter(|_| self.digits.len() <= 2)
    }

    fn month(self) -> Option<Month> {
        self.small().map(Month::Figure)
    }
}

fn iso(year: Figure, month: Month, day: Option<i32>, locale: &Locale) -> Option<String> {
    let written: i32 = year.digits.parse().ok().filter(|_| year.digits.len() <= 4)?;
    let is_hijri = HIJRI_YEARS.contains(&written) && year.era.is_none();
    let month = match month {
        Month::Persian(month) => return from_persian(is_hijri.then_some(written)?, month, day?),
        Month::Figure(month) if is_hijri => return from_persian(locale.is_persian.then_some(written)?, month, day?),
        Month::Figure(month) | Month::Named(month) => month,
    };
    let has_own_calendar = locale.is_known() && (locale.is_buddhist || locale.is_persian);
    let year = match (year.era, year.digits.len()) {
        (Some(offset), _) => written + offset,
        (None, 4) if locale.is_buddhist && BUDDHIST_YEARS.contains(&written) => written - BUDDHIST_OFFSET,
        (None, 4) => written,
        (None, 2) if !has_own_calendar => written + if written < 69 { 2000 } else { 1900 },
        _ => return None,
    };
    let days = days_in(year, month).filter(|_| (1000..BUDDHIST_YEARS.start).contains(&year))?;
    match day {
        Some(day) => (1..=days).contains(&day).then(|| format!("{year}-{month:02}-{day:02}")),
        None => Some(format!("{year}-{month:02}")),
    }
}

fn days_in(year: i32, month: i32) -> Option<i32> {
    let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    let days = [31, 28 + i32::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    days.get(usize::try_from(month - 1).ok()?).copied()
}

/// By the cycle of eight leap years in 33, which holds for all of [`HIJRI_YEARS`].
fn from_persian(year: i32, month: i32, day: i32) -> Option<String> {
    let new_year = |year: i32| 365 * year + (8 * year + 21) / 33;
    let within = 30 * (month - 1) + (month - 1).min(6) + day - 1;
    let longest = if month <= 6 { 31 } else { 30 };
    if !(1..=12).contains(&month) || !(1..=longest).contains(&day) || new_year(year) + within >= new_year(year + 1) {
        return None;
    }
    // The year 1340 began on 21 March 1961.
    let (mut year, mut month, mut day) = (1961, 3, 21 + new_year(year) - new_year(HIJRI_YEARS.start) + within);
    while day > days_in(year, month)? {
        day -= days_in(year, month)?;
        (year, month) = (year + month / 12, month % 12 + 1);
    }
    Some(format!("{year}-{month:02}-{day:02}"))
}
