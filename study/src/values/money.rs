//! Prices, as shops write them. One column may mix conventions, so each text is judged by itself.

use super::number::{Figure, figures, scale, scaled};
use super::{currency, is_listed, looks_like_date, plain};

#[derive(Debug, Clone, PartialEq)]
pub struct Money {
    pub amount: f64,
    /// As written, since `$` and `kr` each stand for several.
    pub currency: Option<String>,
}

const FREE: &str = "free gratis gratuit grátis gratuito kostenlos zdarma бесплатно 免费 無料 무료";

/// The price in a text: the first amount that has a currency, else the first number. Of a range, the lower end.
pub fn money(text: &str) -> Option<Money> {
    let text = joined_cents(&plain(text));
    let mut figures = figures(&text);
    figures.retain(|figure| !text[figure.span.end..].trim_start().starts_with('%'));
    if figures.is_empty() {
        let is_free = is_listed(FREE, &text.trim_matches(|letter: char| !letter.is_alphabetic()).to_lowercase());
        return is_free.then_some(Money { amount: 0.0, currency: None });
    }
    let Some(priced) = (0..figures.len()).find(|&at| currency_of(&text, &figures, at).is_some()) else {
        return if looks_like_date(&text) { None } else { amount(&text, &figures[0], None) };
    };
    let current = (priced + 1..figures.len()).find(|&at| {
        let lead = gap(&text, &figures, at).to_lowercase();
        lead.split(|letter: char| !letter.is_alphabetic()).any(|word| word == "now")
            && figures[at].value(None) > Some(0.0)
            && currency::before(&lead).is_some()
    });
    let opens_range = priced > 0 && is_listed("- – — ~ to bis à a до", gap(&text, &figures, priced).trim());
    let chosen = current.unwrap_or(priced - usize::from(opens_range));
    amount(&text, &figures[chosen], currency_of(&text, &figures, current.unwrap_or(priced)))
}

/// Whether a short text is a price: an amount with its currency, and a few words at most.
pub fn looks_like_money(text: &str) -> bool {
    text.len() <= 64
        && text.chars().any(char::is_numeric)
        && text.chars().filter(|letter| letter.is_alphabetic()).count() <= 16
        && money(text).is_some_and(|money| money.currency.is_some())
}

/// The text between a figure and the one before it.
fn gap<'t>(text: &'t str, figures: &[Figure], at: usize) -> &'t str {
    &text[at.checked_sub(1).map_or(0, |earlier| figures[earlier].span.end)..figures[at].span.start]
}

fn currency_of<'t>(text: &'t str, figures: &[Figure], at: usize) -> Option<&'t str> {
    let end = figures.get(at + 1).map_or(text.len(), |next| next.span.start);
    let after = &text[figures[at].span.end..end];
    // In "2 $5.00" the sign belongs to the second figure.
    let leads_next = end < text.len() && after.starts_with(' ') && !after.ends_with(' ');
    let after_scale =
        || scale(after).and_then(|_| currency::after(after.trim_start().trim_start_matches(char::is_alphabetic)));
    currency::before(gap(text, figures, at))
        .or_else(|| currency::after(after).or_else(after_scale).filter(|_| !leads_next))
}

fn amount(text: &str, figure: &Figure, currency: Option<&str>) -> Option<Money> {
    let (before, after) = (&text[..figure.span.start], &text[figure.span.end..]);
    let scale = scale(after);
    let value = figure.value((scale.is_some() || currency.is_some_and(currency::has_three_decimals)).then_some('.'))?;
    let lead = currency.and_then(|currency| before.trim_end().strip_suffix(currency)).unwrap_or(before);
    // Accounts put a debit in brackets.
    let in_brackets = matches!(lead, "(") && after.ends_with(')') && after.len() <= 6
        || before.ends_with('(') && after == ")" && before.len() <= 5;
    let negative = matches!(lead.trim_end(), "-" | "–")
        || before.ends_with('-') && currency::before(before).is_some()
        || in_brackets;
    let amount = scaled(value, scale);
    Some(Money { amount: if negative { -amount } else { amount }, currency: currency.map(str::to_owned) })
}

/// Cents set in their own element come apart from the amount: `12, 50` and `12€ 50`.
fn joined_cents(text: &str) -> String {
    let figures = figures(text);
    let [whole, cents, ..] = &figures[..] else { return text.to_owned() };
    let (between, rest) = (gap(text, &figures, 1).trim(), &text[cents.span.end..]);
    let digits = cents.written.trim_start_matches('.');
    let has_fraction = whole.decimal_mark().is_some_and(|mark| whole.written.contains(mark));
    if has_fraction || digits.len() != 2 || rest.trim_start().starts_with('%') {
        return text.to_owned();
    }
    let head = &text[..whole.span.end];
    let mark = if whole.written.contains('.') { ',' } else { '.' };
    match between {
        "." | "," => format!("{head}{mark}{digits}{rest}"),
        "" if currency::before(gap(text, &figures, 0)).or(currency::after(rest)).is_some() => {
            format!("{head}{mark}{digits}{rest}")
        }
        "€" if !rest.contains('€') && !head.contains('€') => format!("{head}{mark}{digits}€{rest}"),
        _ => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn prices_are_read_with_their_currency() {
        let cases = [
            ("$1,204.17", 1204.17, "$"),
            ("1.204,17 €", 1204.17, "€"),
            ("Preis: 7.431 EUR inkl. MwSt.", 7431.0, "EUR"),
            ("CHF 2'317.45", 2317.45, "CHF"),
            ("8 317,- Kč", 8317.0, "Kč"),
            ("Rs. 1,23,456", 123_456.0, "Rs"),
            ("HK$73", 73.0, "HK$"),
            ("KWD 12.375", 12.375, "KWD"),
            ("17€ 43", 17.43, "€"),
            ("$17 43", 17.43, "$"),
            ("Pack of 3 for £7.31", 7.31, "£"),
            ("-20% 31,70 zł", 31.7, "zł"),
            ("13 – 17 €", 13.0, "€"),
            ("Was $83, now $61", 61.0, "$"),
            ("-$4.13", -4.13, "$"),
            ("− $4.13", -4.13, "$"),
            ("–12,50 €", -12.5, "€"),
            ("($4.13)", -4.13, "$"),
            ("$1.1M", 1_100_000.0, "$"),
            ("３.７万円", 37000.0, "円"),
        ];
        for (text, amount, currency) in cases {
            assert_eq!(money(text), Some(Money { amount, currency: Some(currency.into()) }), "{text}");
        }
    }

    #[test]
    fn a_text_with_no_amount_has_none() {
        for text in ["", "Ask us", "35% off", "3 March 2021", "€"] {
            assert_eq!(money(text), None, "{text}");
        }
        assert!(!looks_like_money("17.43") && !looks_like_money("A cotton shirt that once cost $17 in the shops"));
    }

    proptest! {
        #![proptest_config(crate::values::seeded())]

        #[test]
        fn any_convention_gives_the_amount_back(
            cents in 0u64..100_000_000_000,
            (group, point) in prop::sample::select(&[(",", "."), (".", ","), (" ", ","), ("'", "."), ("", ","), ("", ".")][..]),
            pattern in prop::sample::select(&["$#", "# €", "from USD #", "#\u{a0}kr / kg", "#"][..]),
        ) {
            let digits: Vec<char> = (cents / 100).to_string().chars().collect();
            let groups: Vec<String> = digits.rchunks(3).rev().map(String::from_iter).collect();
            let text = pattern.replace('#', &format!("{}{point}{:02}", groups.join(group), cents % 100));
            prop_assert_eq!(money(&text).map(|money| money.amount), Some(cents as f64 / 100.0), "{}", text);
        }
    }
}
