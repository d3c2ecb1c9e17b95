//! Types a column's cells, by what the whole column shows of its conventions.

use std::collections::HashMap;

use listwright_protocol::MASKED;
use listwright_protocol::lists::Kind;

use super::amount::Amount;
use super::cldr::{Locale, Order};
use super::marks::Marks;
use super::money::{self, Price};
use super::{Money, boolean, date, is_listed, looks_like_date, looks_like_money, number};

#[derive(Debug, Clone, PartialEq)]
pub enum Typed {
    /// The cell is empty, or holds no number where one was asked for.
    Null,
    /// The cell stays as it is written.
    Text,
    Number(f64),
    Money(Money),
    /// ISO 8601: `2024-03`, `2024-03-15` or `2024-03-15T09:05:00`, the last perhaps with a fraction and an offset.
    Date(String),
    Boolean(bool),
}

/// Give it every cell of a column with [`learn`](Self::learn), and then ask for each with [`typed`](Self::typed).
#[derive(Debug, Clone, Default)]
pub struct Typer {
    kind: Kind,
    locale: Locale,
    /// The orders that some date can only be in.
    orders: Vec<Order>,
    marks: Marks,
    marks_by_currency: HashMap<Option<String>, Marks>,
    /// How many numbers are whole and in brackets, and how many others are not zero.
    bracketed_counts: usize,
    other_numbers: usize,
}

impl Typer {
    pub fn new(kind: Kind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// With the `lang` of the page, which decides what the column's own cells leave open.
    pub fn in_language(self, language: &str) -> Self {
        Self { locale: Locale::new(language), ..self }
    }

    /// Whether [`learn`](Self::learn) does anything for this kind, and so is worth a pass over the rows.
    pub fn learns(&self) -> bool {
        matches!(self.kind, Kind::Date | Kind::Number | Kind::Money)
    }

    pub fn learn(&mut self, cell: &str) {
        match self.kind {
            Kind::Date => {
                let order = date::read(cell, &self.locale).and_then(|readings| readings.proves());
                self.orders.extend(order.filter(|order| !self.orders.contains(order)));
            }
            Kind::Number if let Some(amount) = number::read(cell, &self.locale) => {
                self.marks.learn(&amount);
                let is_count = amount.in_brackets && amount.value.fract() == 0.0;
                self.bracketed_counts += usize::from(is_count);
                self.other_numbers += usize::from(!is_count && amount.value != 0.0);
            }
            Kind::Money if let Price::Found(amount, currency) = money::read(cell, &self.locale) => {
                self.marks.learn(&amount);
                self.marks_by_currency.entry(currency).or_default().learn(&amount);
            }
            _ => {}
        }
    }

    pub fn typed(&self, cell: &str) -> Typed {
        match self.kind {
            Kind::Text | Kind::Url => Typed::Text,
            _ if is_blank(cell) => Typed::Null,
            Kind::Number | Kind::Money if cell.contains(MASKED) => Typed::Text,
            Kind::Number if !cell.contains(char::is_numeric) => Typed::Null,
            Kind::Number => {
                let amount = number::read(cell, &self.locale);
                amount.and_then(|amount| self.number(&amount)).map_or(Typed::Text, Typed::Number)
            }
            Kind::Money => match money::read(cell, &self.locale) {
                Price::Absent => Typed::Null,
                Price::Unsure => Typed::Text,
                Price::Found(amount, currency) => {
                    let alike = self.marks_by_currency.get(&currency).unwrap_or(&self.marks);
                    let amount = self.marks.price(alike, &amount, currency.as_deref(), &self.locale);
                    amount.map_or(Typed::Text, |amount| Typed::Money(Money { amount, currency }))
                }
            },
            Kind::Date => {
                let readings = date::read(cell, &self.locale);
                readings.and_then(|readings| readings.iso(self.order())).map_or(Typed::Text, Typed::Date)
            }
            Kind::Boolean => {
                let initial =
                    || ["0 n N", "1 y Y"].iter().position(|list| is_listed(list, cell.trim())).map(|at| at == 1);
                boolean(cell).or_else(initial).map_or(Typed::Text, Typed::Boolean)
            }
        }
    }

    /// Accounts put a negative number in brackets, and shops put every count of reviews in them.
    fn number(&self, amount: &Amount) -> Option<f64> {
        let value = self.marks.number(amount, &self.locale)?;
        match (self.bracketed_counts, self.other_numbers) {
            _ if !amount.in_brackets || value == 0.0 => Some(value),
            (2.., 0) => Some(value),
            (_, 1..) if amount.is_alone => Some(-value),
            _ => None,
        }
    }

    /// A column that shows two orders settles neither.
    fn order(&self) -> Option<Order> {
        match self.orders[..] {
            [] => self.locale.order,
            [order] => Some(order),
            _ => None,
        }
    }
}

/// The kind that nearly all of a column's filled cells have.
pub fn kind_of<'c>(cells: impl IntoIterator<Item = &'c str>) -> Kind {
    let cells: Vec<&str> = cells.into_iter().filter(|cell| !is_blank(cell)).collect();
    let nearly_all =
        |spare: usize, test: &dyn Fn(&str) -> bool| cells.iter().filter(|cell| !test(cell)).nth(spare).is_none();
    let spare = cells.len() / 10;
    let has_digit = |cell: &str| cell.chars().any(char::is_numeric);
    let is_number = |cell: &str| cell.len() <= 32 && number::number(cell).is_some();
    if cells.is_empty() {
        Kind::Text
    } else if nearly_all(spare, &|cell| {
        (cell.starts_with("https://") || cell.starts_with("http://")) && !cell.contains(' ')
    }) {
        Kind::Url
    } else if nearly_all(0, &|cell| boolean(cell).is_some()) {
        Kind::Boolean
    } else if nearly_all(spare, &is_number) && nearly_all(0, &|cell| is_number(cell) || !has_digit(cell)) {
        // One postcode with a leading zero makes codes of them all.
        if are_versions(&cells) { Kind::Text } else { Kind::Number }
    } else if nearly_all(spare, &looks_like_date) {
        Kind::Date
    } else if nearly_all(cells.len() / 3, &looks_like_money)
        && nearly_all(spare, &|cell| !has_digit(cell) && cell.len() <= 24 || looks_like_money(cell))
    {
        // "Sold out" stands where a price would.
        Kind::Money
    } else {
        Kind::Text
    }
}

/// Amounts are all padded with zeros or none is, so `3.10` beside `3.9` is another thing than 3.1.
fn are_versions(cells: &[&str]) -> bool {
    let ends = || cells.iter().filter_map(|cell| Some(cell.trim().rsplit_once('.')?.1.as_bytes()));
    ends().any(|end| matches!(end, [b'1'..=b'9', b'0'])) && ends().any(|end| matches!(end, [b'0'..=b'9']))
}

fn is_blank(cell: &str) -> bool {
    matches!(cell.trim(), "" | "-" | "--" | "–" | "—" | "n/a" | "N/A" | "null" | "NULL")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn typed(kind: Kind, cells: &[&str]) -> Vec<Typed> {
        typed_in("", kind, cells)
    }

    fn typed_in(language: &str, kind: Kind, cells: &[&str]) -> Vec<Typed> {
        let mut typer = Typer::new(kind).in_language(language);
        cells.iter().for_each(|cell| typer.learn(cell));
        cells.iter().map(|cell| typer.typed(cell)).collect()
    }

    #[test]
    fn versions_are_no_amounts() {
        let kinds = [["2.9", "2.10", "3"], ["2.90", "2.10", "3"], ["2.9", "2.15", "3"]].map(kind_of);
        assert_eq!(kinds, [Kind::Text, Kind::Number, Kind::Number]);
    }

    #[test]
    fn a_column_has_the_kind_of_its_cells() {
        for (cells, kind) in [
            (&["1", "-5", "", "2,300"][..], Kind::Number),
            (&["10115", "01067"], Kind::Text),
            (&["$3", "Sold out", "from $4.17"], Kind::Money),
            (&["03/04/2024", "—"], Kind::Date),
            (&["Yes", "no"], Kind::Boolean),
            (&["https://a.test/1"], Kind::Url),
            (&["3 mugs", "4 mugs"], Kind::Text),
            (&[""], Kind::Text),
        ] {
            assert_eq!(kind_of(cells.iter().copied()), kind, "{cells:?}");
        }
    }

    #[test]
    fn one_cell_settles_the_convention_for_the_rest() {
        assert_eq!(typed(Kind::Date, &["03/04/2024", "25/04/2024"])[0], Typed::Date("2024-04-03".into()));
        assert_eq!(typed(Kind::Date, &["03/04/2024", "04/25/2024"])[0], Typed::Date("2024-03-04".into()));
        assert_eq!(typed(Kind::Date, &["03/04/2024", "04/25/2024", "25/04/2024"])[0], Typed::Text);
        assert_eq!(typed(Kind::Date, &["03/04/2024", "05/06/2024"])[0], Typed::Text);
        assert_eq!(typed(Kind::Number, &["1.234", "7,5"])[0], Typed::Number(1234.0));
    }

    #[test]
    fn the_first_cell_is_judged_by_its_column_and_then_by_the_language() {
        use Kind::{Date, Money, Number};
        for (language, kind, cells, wanted) in [
            ("de", Number, &["1.204", "870"][..], "1204"),
            ("de", Number, &["1,204"], "1.204"),
            ("de", Number, &["1.204", "0.5"], "1.204"),
            ("en", Number, &["1.204", "3.050", "870"], "text"),
            ("", Number, &["1,204", "0.5", "0,5"], "text"),
            ("", Number, &["(1,204)", "15"], "-1204"),
            ("", Number, &["(12.5%)", "3.1%"], "-12.5"),
            ("", Number, &["(1,204)", "(87)", "0"], "1204"),
            ("", Number, &["(1,204)"], "text"),
            ("", Number, &["–12.5"], "-12.5"),
            ("", Number, &["4.5/5"], "4.5"),
            ("", Number, &["4.5 (1,204)"], "4.5"),
            ("", Number, &["85 m²"], "85"),
            ("en", Number, &["5 min"], "5"),
            ("en", Number, &["12 m"], "12"),
            ("es", Number, &["3 mil"], "3000"),
            ("cs", Number, &["3 mil."], "3000000"),
            ("tr", Number, &["1,2 B"], "1200"),
            ("en", Number, &["2 billion"], "2000000000"),
            ("de", Number, &["2 Billionen"], "2000000000000"),
            ("de", Money, &["1.859 €"], "1859"),
            ("de", Money, &["1,859 €", "0,999 €"], "1.859"),
            ("de", Money, &["1,859 €"], "text"),
            ("en", Money, &["Rp 235.000"], "235000"),
            ("en", Money, &["€1.859", "$2.50"], "1859"),
            ("es", Money, &["4 mil millones €"], "4000000000"),
            ("en", Money, &["35% off"], "null"),
            ("en-GB", Date, &["03/04/2024"], "2024-04-03"),
            ("en-US", Date, &["03/04/2024"], "2024-03-04"),
            ("en-US", Date, &["03/04/2024", "25/04/2024"], "2024-04-03"),
            ("en", Date, &["03/04/2024"], "text"),
            ("ja", Date, &["24/03/15"], "2024-03-15"),
        ] {
            let got = match typed_in(language, kind, cells).swap_remove(0) {
                Typed::Number(amount) | Typed::Money(super::Money { amount, .. }) => amount.to_string(),
                Typed::Date(iso) => iso,
                other => format!("{other:?}").to_lowercase(),
            };
            assert_eq!(got, wanted, "{language} {cells:?}");
        }
    }

    #[test]
    fn a_number_with_a_mark_that_is_not_understood_keeps_its_text() {
        for cell in
            ["1204²", "1½", "1 1/2", "1.5 × 10³", "1,204-", "▼3.2", "<1", "minus 4", "- 4", "13–17", "2h 30m", "1.2m"]
        {
            assert_eq!(typed(Kind::Number, &[cell]), [Typed::Text], "{cell}");
        }
    }

    #[test]
    fn a_number_is_found_among_words_and_a_code_is_kept() {
        let cells = ["1,204 reviews", "4.5 out of 5", "1.2k", "none", "00123"];
        let wanted = [Typed::Number(1204.0), Typed::Number(4.5), Typed::Number(1200.0), Typed::Null, Typed::Text];
        assert_eq!(typed(Kind::Number, &cells), wanted);
    }

    proptest! {
        #![proptest_config(crate::values::seeded())]

        #[test]
        fn any_text_gives_a_finite_number_or_none(cell in r"([0-9]{1,4}|[-.,:/ '()+%e€$]|万|k|⁹⁹|–|May|年|月|日|pm|kr|\PC){0,14}") {
            for kind in [Kind::Number, Kind::Money, Kind::Date, Kind::Boolean] {
                if let Typed::Number(amount) | Typed::Money(Money { amount, .. }) = typed(kind, &[&cell])[0] {
                    prop_assert!(amount.is_finite());
                }
            }
        }

        #[test]
        fn a_day_comes_back_from_any_layout(year in 1900..2100, month in 1..=12, day in 1..=28, layout in 0..4usize) {
            let written = |month: i32, day: i32| [
                format!("{day}/{month}/{year}"),
                format!("{month:02}-{day:02}-{year}"),
                format!("{year}.{month}.{day}"),
                format!("{year}年{month}月{day}日"),
            ][layout].clone();
            let cells = typed(Kind::Date, &[&written(month, day), &written(1, 31)]);
            prop_assert_eq!(&cells[0], &Typed::Date(format!("{year}-{month:02}-{day:02}")));
        }
    }
}
