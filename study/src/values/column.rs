//! Types a column's cells, by what the whole column shows of its conventions.

use listwright_protocol::MASKED;
use listwright_protocol::lists::Kind;

use super::date::{self, Order};
use super::{Money, boolean, is_listed, looks_like_date, looks_like_money, money, number};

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
    day_first: bool,
    month_first: bool,
    decimal_point: bool,
    decimal_comma: bool,
}

impl Typer {
    pub fn new(kind: Kind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// Whether [`learn`](Self::learn) does anything for this kind, and so is worth a pass over the rows.
    pub fn learns(&self) -> bool {
        matches!(self.kind, Kind::Date | Kind::Number)
    }

    pub fn learn(&mut self, cell: &str) {
        match self.kind {
            Kind::Date => {
                let order = date::read(cell).and_then(|readings| readings.proves());
                self.day_first |= order == Some(Order::DayFirst);
                self.month_first |= order == Some(Order::MonthFirst);
            }
            Kind::Number => {
                let mark = number::read(cell, '.').and_then(|reading| reading.decimal_mark);
                self.decimal_point |= mark == Some('.');
                self.decimal_comma |= mark == Some(',');
            }
            _ => {}
        }
    }

    pub fn typed(&self, cell: &str) -> Typed {
        let no_value =
            || if cell.chars().any(char::is_numeric) || cell.contains(MASKED) { Typed::Text } else { Typed::Null };
        match self.kind {
            Kind::Text | Kind::Url => Typed::Text,
            _ if is_blank(cell) => Typed::Null,
            Kind::Number => {
                let mark = if self.decimal_comma && !self.decimal_point { ',' } else { '.' };
                number::read(cell, mark).map_or_else(no_value, |reading| Typed::Number(reading.value))
            }
            Kind::Money => money(cell).map_or(Typed::Null, Typed::Money),
            Kind::Date => {
                date::read(cell).and_then(|readings| readings.iso(self.order())).map_or(Typed::Text, Typed::Date)
            }
            Kind::Boolean => {
                let initial =
                    || ["0 n N", "1 y Y"].iter().position(|list| is_listed(list, cell.trim())).map(|at| at == 1);
                boolean(cell).or_else(initial).map_or(Typed::Text, Typed::Boolean)
            }
        }
    }

    /// A column that shows both orders settles neither.
    fn order(&self) -> Option<Order> {
        (self.day_first != self.month_first).then_some(if self.day_first { Order::DayFirst } else { Order::MonthFirst })
    }
}

/// The kind that nearly all of a column's filled cells have.
pub fn kind_of<'c>(cells: impl IntoIterator<Item = &'c str>) -> Kind {
    let cells: Vec<&str> = cells.into_iter().filter(|cell| !is_blank(cell)).collect();
    let nearly_all =
        |spare: usize, test: &dyn Fn(&str) -> bool| cells.iter().filter(|cell| !test(cell)).nth(spare).is_none();
    let spare = cells.len() / 10;
    let has_digit = |cell: &str| cell.chars().any(char::is_numeric);
    let is_number = |cell: &str| cell.len() <= 32 && number(cell).is_some();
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
        Kind::Number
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

fn is_blank(cell: &str) -> bool {
    matches!(cell.trim(), "" | "-" | "--" | "–" | "—" | "n/a" | "N/A" | "null" | "NULL")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn typed(kind: Kind, cells: &[&str]) -> Vec<Typed> {
        let mut typer = Typer::new(kind);
        cells.iter().for_each(|cell| typer.learn(cell));
        cells.iter().map(|cell| typer.typed(cell)).collect()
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
    fn a_number_is_found_among_words_and_a_code_is_kept() {
        let cells = ["1,204 reviews", "4.5 out of 5", "1.2k", "none", "00123"];
        let wanted = [Typed::Number(1204.0), Typed::Number(4.5), Typed::Number(1200.0), Typed::Null, Typed::Text];
        assert_eq!(typed(Kind::Number, &cells), wanted);
    }

    proptest! {
        #![proptest_config(crate::values::seeded())]

        #[test]
        fn any_text_gives_a_finite_number_or_none(cell in r"([0-9]{1,4}|[-.,:/ '()+%e€$]|May|年|月|日|pm|kr|\PC){0,14}") {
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
