//! Values that the markup splits for the eye.

use super::pieces::Piece;
use crate::Node;
use crate::dom::facts::lineage;
use crate::values::{Form, is_currency_sign, money};

/// Whether a piece and the text after it are a currency sign and its amount, in either order.
pub fn is_sign_of(last: &Piece, text: &str, node: Node) -> bool {
    let is_sign = |text: &str| {
        text.len() <= 5 && text.ends_with(is_currency_sign) && !text.contains(|c: char| c.is_ascii_digit())
    };
    let is_amount = |text: &str| text.len() < 20 && Form::of(text) == Form::Number;
    let is_close = || lineage(last.node).take(2).any(|outer| outer.contains(node));
    ((is_sign(&last.text) && is_amount(text)) || ((is_sign(text) || text == "%") && is_amount(&last.text)))
        && is_close()
}

/// Joins a sign, units and cents that are set apart for the eye.
pub fn split_price(parts: &[String], shown: &str) -> Option<String> {
    let figures: Vec<_> =
        parts.iter().filter(|part| part.contains(|character: char| character.is_ascii_digit())).collect();
    let joined = parts.concat();
    if Form::of(&joined) != Form::Money
        || joined.matches(is_currency_sign).count() > 1
        || joined.chars().filter(|c| c.is_alphabetic()).count() > 3
    {
        return None;
    }
    match figures[..] {
        [_] => Some(shown.to_owned()),
        [units, cents]
            if cents.bytes().filter(u8::is_ascii_digit).count() == 2
                && !cents.contains(['%', '('])
                && cents.len() <= 6 =>
        {
            let at = parts.iter().rposition(|part| part == cents)?;
            let (whole, fraction) = (parts[..at].concat(), parts[at..].concat());
            let has_point = whole.ends_with(['.', ',']) || fraction.starts_with(['.', ',']);
            let has_cents = units
                .trim_end_matches(|c: char| !c.is_ascii_digit())
                .rsplit_once(['.', ','])
                .is_some_and(|(_, last)| last.len() == 2);
            let point = if has_point {
                ""
            } else if units.contains('.') {
                ","
            } else {
                "."
            };
            let sign = parts.last().filter(|&last| last != cents && shown.ends_with(&format!(" {last}")));
            let fraction = sign.map_or(fraction, |sign| format!("{cents} {sign}"));
            // As in `12<sup>€99</sup>`.
            let digits = fraction.trim_start_matches(is_currency_sign);
            let fraction = format!("{digits}{}", &fraction[..fraction.len() - digits.len()]);
            (!has_cents).then(|| format!("{whole}{point}{fraction}"))
        }
        _ => None,
    }
}

/// "$5 – $9", with each end in an element of its own. The dash may stand alone, or with either end.
pub fn is_price_range(node: Node) -> bool {
    let is_dash = |mark: char| "-–—~～〜".contains(mark);
    let has_dash = |text: &str| text.trim_start().starts_with(is_dash) || text.trim_end().ends_with(is_dash);
    let mut texts = node.subtree().filter_map(Node::content);
    let Some(beside) = texts.find(|text| has_dash(text)).map(str::trim) else { return false };
    let text = node.text();
    let Some((low, high)) = text.split_once(is_dash) else { return false };
    let is_price = |end: &str| Form::of(end) == Form::Money && !end.contains('%');
    // "-$5" beside a price is a discount.
    let rises = || money(low).zip(money(high)).is_some_and(|(low, high)| low.amount < high.amount);
    is_price(low) && is_price(high) && (beside.chars().all(is_dash) || (high.starts_with(' ') && rises()))
}
