//! Whether `1,234` has a fraction: by the other cells of its column, and then by the page's language.

use super::amount::Amount;
use super::cldr::Locale;
use super::currency;

/// What the amounts of a column show.
#[derive(Debug, Clone, Default)]
pub struct Marks {
    decimal_point: bool,
    decimal_comma: bool,
    /// Some amount has no mark at all.
    has_bare: bool,
    /// How many have a mark that may be either, and what is true of some of those.
    open: usize,
    open_ends_in_zero: bool,
    open_reaches_ten: bool,
}

impl Marks {
    pub fn learn(&mut self, amount: &Amount) {
        self.decimal_point |= amount.decimal_mark == Some('.');
        self.decimal_comma |= amount.decimal_mark == Some(',');
        match amount.open {
            Some(open) => {
                self.open += 1;
                self.open_ends_in_zero |= open.ends_in_zero;
                self.open_reaches_ten |= open.as_fraction.abs() >= 10.0;
            }
            None => self.has_bare |= amount.value != 0.0 && !amount.is_scaled,
        }
    }

    /// `None` where the evidence conflicts.
    pub fn number(&self, amount: &Amount, locale: &Locale) -> Option<f64> {
        let Some(open) = amount.open else { return Some(amount.value) };
        // Whatever wrote 870 with no decimals would not write 3.050 with three, nor give three to every other cell.
        let looks_grouped = self.has_bare && (self.open_ends_in_zero || self.open >= 3);
        let is_fraction = match (self.decimal_point, self.decimal_comma) {
            (true, true) => return None,
            (false, false) if open.mark != locale.decimal_mark.unwrap_or('.') => false,
            (false, false) => (!looks_grouped).then_some(true)?,
            (is_point, _) => is_point == (open.mark == '.'),
        };
        Some(if is_fraction { open.as_fraction } else { amount.value })
    }

    /// A column of prices may mix conventions, so `alike` has those in the same currency. Few prices have three decimals.
    pub fn price(&self, alike: &Self, amount: &Amount, currency: Option<&str>, locale: &Locale) -> Option<f64> {
        let value = match amount.open {
            None => amount.value,
            Some(_) if amount.is_scaled || currency.is_some_and(currency::has_three_decimals) => {
                alike.number(amount, locale)?
            }
            // Those that do are small, such as that of a litre of fuel.
            Some(_) if alike.open_reaches_ten => amount.value,
            Some(open) => match (self.decimal_point, self.decimal_comma) {
                (true, true) => amount.value,
                (false, false) if locale.decimal_mark == Some(open.mark) && !alike.open_ends_in_zero => return None,
                _ if alike.shows_decimal(open.mark) => open.as_fraction,
                _ => amount.value,
            },
        };
        Some(if amount.in_brackets { -value } else { value })
    }

    fn shows_decimal(&self, mark: char) -> bool {
        if mark == '.' { self.decimal_point } else { self.decimal_comma }
    }
}
