//! The price at which a page offers its subject.

use listwright_protocol::lists::Kind;

use super::cell;
use super::ranking::ENOUGH;
use super::statements::{Candidate, Statements};
use super::subject::Subject;
use crate::dom::facts::{lineage, preceding};
use crate::page::Flags;
use crate::roles::Role;
use crate::text::words::{Vocabulary, plain};
use crate::{Node, values};

const PRICE_NODES: usize = 24;
const MOST_PRICES: usize = 300;

static PRICE_NAMES: Vocabulary = Vocabulary::new("price|prices|pricing|preis|prix|precio|preco|prezzo|prijs|cena|cost");
static OTHER_NAMES: Vocabulary = Vocabulary::new(
    "old|was|original|before|previous|compare|rrp|msrp|strike|strikethrough|crossed|through|saving|savings|save|shipping|\
     delivery|installment|installments|monthly|cart|minicart|basket|fee|tax|vat|estimate",
);
static OTHER_WORDS: Vocabulary = Vocabulary::new(
    "save|off|over|above|month|mo|monthly|shipping|delivery|ex|excl|excluding|without|net|netto|ohne|zzgl|ht|bez|brez|sin|sem|без|\
     monat|mois|mes|mês|mese|мес|rate|raty|cuotas|parcelas|x|estimate|total",
);

/// Adds the amounts that the page shows, and weighs those that it states against them.
pub fn rank<'p>(page: &Statements<'p>, kind: Option<Kind>, found: &mut Vec<Candidate<'p>>) {
    let shown = shown(page);
    let amount = |candidate: &Candidate| values::money(&candidate.value).map(|money| money.amount);
    let amounts: Vec<_> = shown.iter().map(amount).collect();
    let best_shown = |own: Option<f64>| {
        let alike = shown.iter().zip(&amounts).filter(|(_, amount)| own.is_none() || **amount == own);
        alike.map(|(price, _)| price.score).fold(0.0, f32::max)
    };
    let best = best_shown(None);
    let is_clear = best >= ENOUGH + 1.0;
    for stated in found.iter_mut() {
        let own = amount(stated);
        let is_jumble = stated.value.len() > 80 || stated.node.is_none() && stated.value.split(' ').count() > 2;
        match stated.node {
            _ if own.is_none() && !stated.is_stated || is_jumble && is_clear => stated.score = 0.0,
            None if own.is_none_or(|own| own == 0.0) && is_clear => stated.score = 0.0,
            // Structured data may be stale, leave out tax, or have the price before a sale.
            None if is_clear => stated.score += (1.5 * (best_shown(own) - best) + 3.0).max(-1.0),
            None => stated.score += if best_shown(own) > 0.0 { 3.0 } else { 0.0 },
            Some(node) => {
                let is_former = lineage(node).take(3).any(cell::is_struck) || is_named_otherwise(&page.subject, node);
                let is_bare = values::money(&stated.value).is_none_or(|money| money.currency.is_none());
                // "Price" is also the label of a score in reviews.
                let doubt = if stated.is_stated && is_clear { 3.0 } else { 0.5 };
                stated.score -= if is_former { 3.0 } else { 0.0 } + if is_bare { doubt } else { 0.0 };
            }
        }
        if let Some(currency) =
            page.property("price_currency").filter(|_| stated.node.is_none() && kind == Some(Kind::Money))
            && values::number(&stated.value).is_some()
        {
            stated.value = format!("{} {currency}", stated.value);
        }
    }
    found.extend_from_slice(shown);
}

/// Whether the page has a price for its subject.
pub fn is_offered(page: &Statements) -> bool {
    page.property("price").or(page.property("low_price")).is_some()
        || shown(page).iter().any(|price| price.score >= ENOUGH)
}

/// Each amount with a currency that stands by itself in the subject's part of the page.
pub fn shown<'s, 'p>(page: &'s Statements<'p>) -> &'s [Candidate<'p>] {
    page.prices.get_or_init(|| {
        let subject = &page.subject;
        let mut prices: Vec<(Candidate, f64)> = Vec::new();
        let mut read_to = 0;
        for (node, _) in subject.own_texts().filter(|(_, text)| text.len() <= 64 && text.contains(char::is_numeric)) {
            let Some((node, text)) =
                Some(node).filter(|node| node.index() >= read_to).and_then(|node| around(subject, node))
            else {
                continue;
            };
            read_to = node.end();
            let amount = values::money(&text).map_or(0.0, |money| money.amount);
            let mut price = Candidate::guess(text.clone(), Some(node), score(subject, node, &text, amount));
            // Of two prices with nothing between them, the higher is the former one, however it is styled.
            if let Some((last, before)) = prices.last_mut()
                && last.node.is_some_and(|last| subject.texts_between(last, node) == 0)
                && amount != *before
                && amount.min(*before) > 0.3 * amount.max(*before)
            {
                if amount < *before { &mut *last } else { &mut price }.score -= 0.7;
            }
            prices.push((price, amount));
            if prices.len() == MOST_PRICES {
                break;
            }
        }
        prices.into_iter().map(|(price, _)| price).collect()
    })
}

/// The smallest element around a text that holds a whole price, with its currency and its cents.
fn around<'p>(subject: &Subject, text: Node<'p>) -> Option<(Node<'p>, String)> {
    let small =
        lineage(text).take_while(|node| node.end() - node.index() <= PRICE_NODES && subject.texts_in(*node) <= 5);
    let mut prices =
        small.map(|node| (node, cell::price_text(node))).filter(|(_, text)| values::looks_like_money(text));
    let first = prices.next()?;
    let amount = |text: &str| values::money(text).map(|money| money.amount);
    let adds_cents = |(_, wider): &(Node, String)| {
        amount(wider).is_some_and(|own| own.fract() > 0.0 && Some(own.trunc()) == amount(&first.1))
    };
    let (node, text) = prices.find(adds_cents).unwrap_or(first);
    Some((node.parent().filter(|parent| !node.is_element() && subject.texts_in(*parent) == 1).unwrap_or(node), text))
}

fn score(subject: &Subject, node: Node, text: &str, amount: f64) -> f32 {
    let around = || lineage(node).take(4);
    let before = preceding(node).take(8).filter_map(Node::content).map(str::trim).find(|text| !text.is_empty());
    let label = before.filter(|label| label.len() <= 60 && !label.contains(char::is_numeric));
    let line = node.parent().filter(|parent| !node.has(Flags::BLOCK) && subject.texts_in(*parent) <= 3).map(Node::text);
    let is_other_role =
        |label: &str| matches!(Role::ending(label), Some(Role::OldPrice | Role::Discount | Role::Shipping));
    let evidence = [
        (around().any(|outer| PRICE_NAMES.names(outer)), 1.2),
        (around().take(2).any(|outer| outer.has(Flags::BOLD)), 0.3),
        (around().any(cell::is_struck), -4.0),
        (is_named_otherwise(subject, node), -1.5),
        (label.is_some_and(is_other_role) || text.split(char::is_numeric).next().is_some_and(is_other_role), -2.0),
        (
            OTHER_WORDS.occurs_in(&plain(text))
                || label.is_some_and(|label| label.ends_with(':') && OTHER_WORDS.occurs_in(&plain(label))),
            -1.2,
        ),
        (line.is_some_and(|line| line.chars().filter(|letter| letter.is_alphabetic()).count() > 30), -1.5),
        (amount <= 0.0, -3.0),
    ];
    3.4 + 2.5 * subject.nearness(node)
        + evidence.into_iter().filter(|(holds, _)| *holds).map(|(_, points)| points).sum::<f32>()
}

/// Whether the markup calls it a former price, a saving or a charge.
fn is_named_otherwise(subject: &Subject, node: Node) -> bool {
    lineage(node)
        .take_while(|outer| subject.texts_in(*outer) <= subject.texts_in(node) + 1)
        .any(|outer| OTHER_NAMES.names(outer))
}
