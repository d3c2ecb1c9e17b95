//! Where a list begins, and the parts into which a filter of its page cuts it.

use jiff::civil::Date;
use listwright_protocol::Address;
use listwright_protocol::jobs::{Filter, FilterChoice, FilterField, FilterRange};
use serde_json::json;
use url::Url;

use super::identity::lasting_hash;
use crate::act::Step;

/// Days are counted from here, so that a resumed job cuts the same parts.
const FIRST_DAY: Date = Date::constant(2024, 1, 1);
/// An open end is probed at this distance, and then four times as far each time.
const FIRST_STRIDE: i64 = 64;
const FARTHEST: i64 = 1 << 40;

#[derive(Clone)]
pub struct Start {
    pub address: Address,
    pub steps: Vec<Step>,
    /// It is a part of a capped list.
    pub is_part: bool,
    /// A list that states more rows than this is not worth reading, since it will be split.
    pub cap: Option<u64>,
}

/// The least and the most, either of which may be left open.
pub type Span = (Option<i64>, Option<i64>);

impl Start {
    pub fn key(&self) -> u64 {
        lasting_hash([self.address.expose(), &json!(self.steps).to_string()])
    }

    /// `shown` is the address at which the list was seen. If steps led there, it stands for them.
    fn at(&self, address: Address, shown: &Address) -> Self {
        let steps = if *shown == self.address { self.steps.clone() } else { Vec::new() };
        Self { address, steps, is_part: true, cap: None }
    }

    fn with<'f>(&self, filter: &Filter, values: impl Iterator<Item = (&'f FilterField, String)>) -> Self {
        let css = |field: &FilterField| format!("css={}", field.selector);
        let fills = values.map(|(field, value)| json!({ "do": "fill", "target": css(field), "value": value }));
        let send = filter.sender.iter().map(|sender| json!({ "do": "click", "target": css(sender) }));
        let own = fills.chain(send).filter_map(|step| serde_json::from_value(step).ok());
        Self {
            address: self.address.clone(),
            steps: self.steps.iter().cloned().chain(own).collect(),
            is_part: true,
            cap: None,
        }
    }

    pub fn choosing(&self, filter: &Filter, choice: &FilterChoice, shown: &Address) -> Self {
        match choice {
            FilterChoice::Address(address) => self.at(address.clone(), shown),
            FilterChoice::Option(text) => self.with(filter, filter.fields.iter().zip([text.clone()])),
        }
    }

    /// `None` for a span that the boxes cannot hold.
    pub fn within(&self, filter: &Filter, (least, most): Span, shown: &Address) -> Option<Self> {
        let range = filter.range.as_ref()?;
        let given = filter.fields.iter().zip([least, most]).filter_map(|(field, value)| Some((field, value?)));
        let values: Vec<_> =
            given.map(|(field, value)| Some((field, written(range, value)?))).collect::<Option<_>>()?;
        if !filter.is_addressed {
            return Some(self.with(filter, values.into_iter()));
        }
        // The other parameters stay as they are written, since they may be in another charset.
        let mut url = Url::parse(shown.expose()).ok()?;
        let is_set = |pair: &&str| {
            url::form_urlencoded::parse(pair.as_bytes()).any(|(name, _)| values.iter().any(|own| own.0.name == name))
        };
        let kept: Vec<_> = url.query().unwrap_or_default().split('&').filter(|pair| !is_set(pair)).collect();
        let kept = kept.join("&");
        url.set_query(Some(&kept));
        url.query_pairs_mut().extend_pairs(values.iter().map(|(field, value)| (&field.name, value)));
        Some(self.at(Address::new(url), shown))
    }
}

fn written(range: &FilterRange, value: i64) -> Option<String> {
    let Some(format) = &range.dates else { return Some(value.to_string()) };
    let day = FIRST_DAY.checked_add(jiff::Span::new().try_days(value).ok()?).ok().filter(|day| day.year() >= 1000)?;
    Some(day.strftime(format).to_string())
}

/// All that the boxes allow now.
pub fn span_of(range: &FilterRange) -> Span {
    let read = |text: &Option<String>, round: fn(f64) -> f64| {
        let text = text.as_deref()?.trim();
        let Some(format) = &range.dates else { return text.parse().ok().map(|number| round(number) as i64) };
        let day = Date::strptime(format, text).or_else(|_| text.parse()).ok()?;
        Some(i64::from((day - FIRST_DAY).get_days()))
    };
    (read(&range.least, f64::ceil), read(&range.most, f64::floor))
}

/// They share their middle, since a site may leave out either end of a range.
pub fn halves((least, most): Span) -> Option<[Span; 2]> {
    if least.into_iter().chain(most).any(|end| end.unsigned_abs() > FARTHEST.unsigned_abs()) {
        return None;
    }
    let middle = match (least, most) {
        (Some(least), Some(most)) if most - least <= 1 => return None,
        (Some(least), Some(most)) => least.midpoint(most),
        (Some(least), None) => least.max(0) * 4 + FIRST_STRIDE,
        (None, Some(most @ 2..)) => most / 2,
        (None, Some(most)) => most.min(0) * 4 - FIRST_STRIDE,
        (None, None) => FIRST_STRIDE,
    };
    Some([(least, Some(middle)), (Some(middle), most)])
}

#[test]
fn halving_comes_to_any_value() {
    for value in [-900, 0, 1, 77, 2019, 3_500_000] {
        let holds = |(least, most): &Span| least.is_none_or(|own| own <= value) && most.is_none_or(|own| own >= value);
        let spans: Vec<_> =
            std::iter::successors(Some((None, None)), |span| halves(*span)?.into_iter().find(holds)).collect();
        assert!(
            spans.len() < 40 && matches!(spans.last(), Some((Some(least), Some(most))) if most - least == 1),
            "{spans:?}"
        );
    }
}
