//! Dates and times, given back as ISO 8601. A time keeps the offset that it was written with, or has none.

mod calendar;
mod clock;
mod words;

use super::cldr::{Locale, Order};
use super::plain;

/// In bytes.
const LONGEST: usize = 160;
const ORDERS: [Order; 3] = [Order::Day, Order::Month, Order::Year];

/// What a text gives under each order of its figures.
pub(super) struct Readings {
    days: calendar::Days,
    time: String,
    /// There is no more beside the date than a weekday or a short label.
    is_alone: bool,
}

impl Readings {
    /// The only order in which the text is a date.
    pub fn proves(&self) -> Option<Order> {
        let mut possible = ORDERS.into_iter().filter(|&order| self.days[order as usize].is_some());
        possible.next().filter(|_| possible.next().is_none())
    }

    /// The date, in `order` if the text does not settle that itself.
    pub fn iso(&self, order: Option<Order>) -> Option<String> {
        let mut days = self.days.iter().flatten();
        let settled = days.next().filter(|&first| days.all(|other| other == first));
        Some(format!("{}{}", settled.or_else(|| self.days[order? as usize].as_ref())?, self.time))
    }
}

/// The date in a text, unless its day and month cannot be told apart.
pub fn date(text: &str) -> Option<String> {
    read(text, &Locale::default())?.iso(None)
}

/// Whether a short text is a date with its year, in whichever order and calendar.
pub fn looks_like_date(text: &str) -> bool {
    read(text, &Locale::of_any_calendar()).is_some_and(|readings| readings.is_alone)
}

pub(super) fn read(text: &str, locale: &Locale) -> Option<Readings> {
    if text.len() > LONGEST || text.chars().filter(|letter| letter.is_numeric()).count() < 3 {
        return None;
    }
    let text = plain(text).to_lowercase().replace('−', "-");
    let tokens = words::tokens(&text);
    let (days, span) = calendar::find(&tokens, locale)?;
    let (before, after) = (&tokens[..span.start], &tokens[span.end..]);
    let time = match [before, after].map(|side| side.iter().any(|token| token.is_figure())) {
        [true, true] => return None,
        [true, false] => clock::read(before, true, locale)?,
        [false, _] => clock::read(after, false, locale)?,
    };
    let is_month = days.iter().flatten().any(|day| day.len() < "2024-03-15".len());
    // With no spaces between words, a run of letters counts as one.
    let begins_word = |at: &usize| *at == 0 || !tokens[*at].gap.is_empty() || tokens[at - 1].is_figure();
    let is_label = |at: &usize| tokens[*at].is_unknown() || *at < span.start && !tokens[*at].is_figure();
    let is_alone = (0..tokens.len()).filter(begins_word).filter(is_label).count() <= 2;
    (!is_month || time.is_empty()).then_some(Readings { days, time, is_alone })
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
    fn the_language_gives_the_month_the_day_period_and_the_calendar() {
        for (language, text, iso) in [
            ("hr", "3. listopad 2024.", Some("2024-10-03")),
            ("pl", "3 listopad 2024", Some("2024-11-03")),
            ("", "3 listopad 2024", None),
            ("zh", "2031年9月14日 晚上8:00", Some("2031-09-14T20:00:00")),
            ("zh", "2031年9月14日 晚上12:00", None),
            ("zh", "2031年9月14日晚8:00", None),
            ("es", "5 de mayo de 2024, 8:30 de la noche", Some("2024-05-05T20:30:00")),
            ("de", "5. Mai 2024, 8:30 Uhr abends", Some("2024-05-05T20:30:00")),
            ("vi", "15:45 15/03/2024", Some("2024-03-15T15:45:00")),
            ("th", "17/06/2559", Some("2016-06-17")),
            ("th", "17/06/59", None),
            ("", "17/06/2559", None),
            ("", "17 มิ.ย. พ.ศ. 2559", Some("2016-06-17")),
            ("ja", "令和6年3月15日", Some("2024-03-15")),
            ("zh-TW", "民國113年3月15日", Some("2024-03-15")),
            ("fa", "۱۴۰۳/۱۲/۳۰", Some("2025-03-20")),
            ("ar", "1445/09/05", None),
        ] {
            let locale = Locale::new(language);
            assert_eq!(read(text, &locale).and_then(|readings| readings.iso(None)).as_deref(), iso, "{text}");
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
