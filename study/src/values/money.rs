//! The price in a cell.

use super::amount::{self, Amount};
use super::cldr::Locale;
use super::figure::{Figure, figures};
use super::marks::Marks;
use super::{currency, is_among, is_letter, is_listed, looks_like_date, plain, scale};
use crate::roles::Role;
use crate::text::words::{self, Vocabulary, mentions};

#[derive(Debug, Clone, PartialEq)]
pub struct Money {
    pub amount: f64,
    /// As written, since `$` and `kr` each stand for several.
    pub currency: Option<String>,
}

pub(super) enum Price {
    Absent,
    /// There is an amount, but something about it is not understood.
    Unsure,
    Found(Amount, Option<String>),
}

const FREE: &str = "free gratis gratuit gratuito kostenlos zdarma бесплатно 免费 無料 무료";
const NOW: &str = "now jetzt maintenant ahora ora agora nu nå nyt teraz nyní сейчас теперь";
const RANGE: &str = "- – — ~ 〜 to bis à a tot до";
/// With no currency, "50p" among pounds would be fifty of them.
const SMALL_CHANGE: &str = "p c ct cts cent cents pence centimes centavos коп";
const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

static FORMER_PRICES: Vocabulary =
    Vocabulary::new("was|compared to|compare at|old price|original price|list price|previous price|rrp|msrp|uvp|statt");

pub fn is_of_former_price(label: &str) -> bool {
    label.len() < 20 && FORMER_PRICES.has(&words::plain(label))
}

/// The price in a text that stands by itself, with no column or language to judge it by.
pub fn money(text: &str) -> Option<Money> {
    let locale = Locale::default();
    let Price::Found(amount, currency) = read(text, &locale) else { return None };
    let marks = Marks::default();
    Some(Money { amount: marks.price(&marks, &amount, currency.as_deref(), &locale)?, currency })
}

/// Whether a short text is a price: an amount with its currency, and a few words at most.
pub fn looks_like_money(text: &str) -> bool {
    text.len() <= 64
        && text.chars().any(char::is_numeric)
        && text.chars().filter(|letter| letter.is_alphabetic()).count() <= 16
        && matches!(read(text, &Locale::default()), Price::Found(_, Some(_)))
}

/// The first amount that has a currency, else the first number. Of a range, the lower end.
pub(super) fn read(text: &str, locale: &Locale) -> Price {
    let text = joined_cents(&lowered_cents(plain(text)));
    let mut figures = figures(&text);
    figures.retain(|figure| !text[figure.span.end..].trim_start().starts_with('%'));
    if figures.is_empty() {
        let is_free = is_among(FREE, text.trim_matches(|letter: char| !letter.is_alphabetic()));
        return if is_free { Price::Found(Amount::default(), None) } else { Price::Absent };
    }
    let currency_at = |at| currency_of(&text, &figures, at, locale);
    let priced = (0..figures.len()).find_map(|at| Some((at, currency_at(at)?)));
    let (at, currency) = match priced {
        None if looks_like_date(&text) || opens_remark(gap(&text, &figures, 0)) => return Price::Absent,
        None => (0, None),
        Some((at, currency)) => {
            let is_current = |at: &usize| {
                let lead = gap(&text, &figures, *at).to_lowercase();
                lead.split(|letter| !is_letter(letter)).any(|word| is_listed(NOW, word))
            };
            let is_saving = |at: &usize| mentions(&words::plain(gap(&text, &figures, *at)), "save|off|sparen");
            let is_former = is_of_former_price(gap(&text, &figures, at));
            // A template leaves a zero where there is no new price.
            let mut later = (at + 1..figures.len())
                .filter(|at| figures[*at].value(None, 0) > Some(0.0))
                .filter(|at| is_current(at) || (is_former && *at + 1 == figures.len() && !is_saving(at)));
            let current = later.find_map(|at| Some((at, currency_at(at)?)));
            let (at, currency) = current.unwrap_or((at, currency));
            (first_part(&text, &figures, at, locale), Some(currency))
        }
    };
    match lower_end(&text, &figures, at, currency, locale).filter(|amount| is_sure(&text, amount, currency)) {
        Some(amount) => Price::Found(amount, currency.map(str::to_owned)),
        None => Price::Unsure,
    }
}

/// Whether a figure after this text belongs to a remark on something else, as in "Ask us (min. order: 5)".
fn opens_remark(before: &str) -> bool {
    before.rsplit_once('(').is_some_and(|(outside, inside)| {
        let label = inside.trim_end().strip_suffix(':').filter(|_| !inside.contains(')'));
        outside.contains(is_letter) && label.is_some_and(|label| Role::ending(label) != Some(Role::Price))
    })
}

fn is_sure(text: &str, amount: &Amount, currency: Option<&str>) -> bool {
    let after = text[amount.end..].trim_start();
    let word = after.split(|letter| !is_letter(letter)).next().unwrap_or_default();
    // Brackets around all of a cell are a debit, but after a label they may be an aside.
    (amount.is_alone || !amount.in_brackets)
        // A lakh, unless it is the currency itself.
        && (word != "L" || currency.is_none_or(|own| own == "L"))
        && (currency.is_some() || !is_listed(SMALL_CHANGE, word) && !hides_scale(after))
}

/// Whether an unknown word stands between an amount and the sign of its currency.
fn hides_scale(after: &str) -> bool {
    let rest = after.trim_start_matches(is_letter);
    let is_country = !rest.starts_with(' ') && !after[..after.len() - rest.len()].contains(char::is_lowercase);
    !is_country
        && rest.len() < after.len()
        && rest.trim_start_matches([' ', '.']).starts_with(currency::is_currency_sign)
}

/// Where the amount that ends with this figure begins, as in `1億2000万円`.
fn first_part(text: &str, figures: &[Figure], last: usize, locale: &Locale) -> usize {
    let follows_scale = |at: &usize| {
        let between = gap(text, figures, *at).trim_end();
        scale::after(between, true, locale).is_some_and(|scale| scale.power > 0 && scale.length == between.len())
    };
    last - (1..=last).rev().take_while(follows_scale).count()
}

/// The amount at a figure, or the lower end of the range that it belongs to.
fn lower_end(text: &str, figures: &[Figure], at: usize, currency: Option<&str>, locale: &Locale) -> Option<Amount> {
    let read = |at: usize| amount::read(text, figures.get(at..)?, currency, locale);
    let opens_range = |lower: &Amount| {
        let upper = figures.iter().position(|figure| figure.span.start >= lower.end)?;
        let between = text[lower.end..figures[upper].span.start].replace(currency.unwrap_or("$"), "");
        is_listed(RANGE, between.trim()).then_some(upper)
    };
    let earlier = at.checked_sub(1).and_then(|at| Some((at, read(first_part(text, figures, at, locale))?)));
    // "50 - $2.00" is a quantity and its price.
    let is_lower = |(place, lower): &(usize, Amount)| {
        opens_range(lower).is_some() && (lower.is_scaled || currency::before(gap(text, figures, *place + 1)).is_none())
    };
    let (at, lower) = earlier.filter(is_lower).or_else(|| Some((at, read(at)?)))?;
    let Some(upper) = opens_range(&lower).filter(|_| !lower.is_scaled).map(|upper| &figures[upper]) else {
        return Some(lower);
    };
    // The scale of "1–2 million" is that of both ends, but not that of "800–1.2k".
    let power = scale::after(&text[upper.span.end..], true, locale)?.power;
    let is_shared = figures[at].value(None, 0) <= upper.value(None, 0);
    Some(if is_shared { lower.times(power) } else { lower })
}

/// The text between a figure and the one before it.
fn gap<'t>(text: &'t str, figures: &[Figure], at: usize) -> &'t str {
    &text[at.checked_sub(1).map_or(0, |earlier| figures[earlier].span.end)..figures[at].span.start]
}

fn currency_of<'t>(text: &'t str, figures: &[Figure], at: usize, locale: &Locale) -> Option<&'t str> {
    let end = figures.get(at + 1).map_or(text.len(), |next| next.span.start);
    let after = &text[figures[at].span.end..end];
    // In "2 $5.00" the sign belongs to the second figure.
    let leads_next = end < text.len() && after.starts_with(' ') && !after.ends_with(' ');
    let past_scale = || {
        let scale = scale::after(after, true, locale).filter(|scale| scale.power > 0)?;
        let rest = &after[scale.length..];
        currency::after([" de ", " di ", " d'"].iter().find_map(|of| rest.strip_prefix(of)).unwrap_or(rest))
    };
    currency::before(gap(text, figures, at))
        .or_else(|| currency::after(after).or_else(past_scale).filter(|_| !leads_next))
}

/// `$12⁹⁹` as `$12.99`. Any other raised digits stay as they are.
fn lowered_cents(text: String) -> String {
    let Some(start) = text.find(RAISED) else { return text };
    let (head, rest) = (&text[..start], text[start..].trim_start_matches(RAISED));
    let raised = text[start..text.len() - rest.len()].chars();
    let cents: Vec<usize> = raised.filter_map(|digit| RAISED.iter().position(|&own| own == digit)).collect();
    let head = head.trim_end_matches([' ', '.', ',']);
    let (digits, euro) = head.strip_suffix('€').map_or((head, ""), |digits| (digits.trim_end(), "€"));
    match (figures(digits).last(), &cents[..]) {
        (Some(whole), [tens, ones]) if whole.span.end == digits.len() && !whole.has_fraction() => {
            format!("{digits}{}{tens}{ones}{euro}{rest}", mark_after(whole))
        }
        _ => text,
    }
}

/// The decimal mark that goes with a whole amount's grouping.
fn mark_after(whole: &Figure) -> char {
    if whole.written.contains('.') { ',' } else { '.' }
}

/// Cents set in their own element come apart from the amount: `12, 50` and `12€ 50`.
fn joined_cents(text: &str) -> String {
    let figures = figures(text);
    let [whole, cents, ..] = &figures[..] else { return text.to_owned() };
    let (between, rest) = (gap(text, &figures, 1).trim(), &text[cents.span.end..]);
    let digits = cents.written.trim_start_matches('.');
    if whole.has_fraction() || digits.len() != 2 || rest.trim_start().starts_with('%') {
        return text.to_owned();
    }
    let head = &text[..whole.span.end];
    let mark = mark_after(whole);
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
    fn a_figure_in_a_remark_is_no_price() {
        let price = |text| read(text, &Locale::default());
        assert!(matches!(price("Auf Anfrage (Mindestmenge: 5)"), Price::Absent));
        assert!(matches!(price("Basic (net price: 5)"), Price::Found(..)));
    }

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
            ("RRP £83.00 Ours £0.00", 83.0, "£"),
            ("-$4.13", -4.13, "$"),
            ("− $4.13", -4.13, "$"),
            ("–12,50 €", -12.5, "€"),
            ("($4.13)", -4.13, "$"),
            ("$1.1M", 1_100_000.0, "$"),
            ("３.７万円", 37000.0, "円"),
            ("$12⁹⁹", 12.99, "$"),
            ("1.204,⁵⁰ €", 1204.5, "€"),
            ("12€⁹⁹", 12.99, "€"),
            ("$12.50¹", 12.5, "$"),
            ("Refund: -$4.13", -4.13, "$"),
            ("Shirt - $20", 20.0, "$"),
            ("€ -4,13", -4.13, "€"),
            ("(4,13 €)", -4.13, "€"),
            ("statt 83 € jetzt 61 €", 61.0, "€"),
            ("RRP £83.00 Ours £61.00", 61.0, "£"),
            ("UVP 83 € nur 61 €", 61.0, "€"),
            ("£5m", 5e6, "£"),
            ("1,45 milliard €", 1.45e9, "€"),
            ("4 millones de euros", 4e6, "euros"),
            ("1,2 Mio. €", 1.2e6, "€"),
            ("1,2 M€", 1.2e6, "€"),
            ("₹ 1.5 Cr", 1.5e7, "₹"),
            ("1億2000万円", 1.2e8, "円"),
            ("350百万円", 3.5e8, "円"),
            ("2억 5천만원", 2.5e8, "원"),
            ("1万2800円", 12800.0, "円"),
            ("€50-70k", 50000.0, "€"),
            ("3～5万円", 30000.0, "円"),
            ("$800 - $1.2k", 800.0, "$"),
            ("50 - $2.00", 2.0, "$"),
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

    #[test]
    fn what_could_change_the_amount_is_never_passed_over() {
        for text in [
            "$12⁹",
            "$12½",
            "$4 mil",
            "4 zillion €",
            "$4.13-",
            "$4.13 CR",
            "- $44.99",
            "Net ($4.13)",
            "< $5",
            "50p",
            "▲300円",
            "1万5円",
            "$1.2.3",
            "80 T€",
            "80 kCHF",
            "$7MM",
            "$7 thous.",
            "3억 2,000원",
            "₹40 L",
        ] {
            assert!(matches!(read(text, &Locale::default()), Price::Unsure), "{text}");
        }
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
