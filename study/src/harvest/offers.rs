//! Which of a product's offers and variants stands for it.

use serde_json::Value;

use super::stock;
use super::structured::Item;
use crate::values;

/// The item with one offer: that of the variant which the address names, else the cheapest that can be bought.
pub fn with_one_offer<'v>(item: &Item, twins: impl Iterator<Item = &'v Item>, address: &str) -> Item {
    let variants = twins.flat_map(|twin| std::iter::once(twin).chain(members(twin, "hasVariant")));
    let variants: Vec<&Item> = variants.collect();
    let offers: Vec<&Item> = variants.iter().flat_map(|variant| members(variant, "offers")).collect();
    let text = |offer: &'v Item, key: &str| offer.get(key).and_then(Value::as_str);
    let rank = |offer: &&'v Item| {
        let query = text(offer, "url").and_then(|url| Some(url.split_once('?')?.1));
        let price = offer.get("price").and_then(|price| price.as_f64().or_else(|| values::number(price.as_str()?)));
        (
            !query.is_some_and(|query| address.ends_with(query)),
            text(offer, "availability").and_then(stock::is_in_stock) == Some(false),
            price.filter(|&price| price > 0.0).map_or(u64::MAX, f64::to_bits),
        )
    };
    let mut item = item.clone();
    if !item.contains_key("hasVariant") {
        set_variant_code_apart(&mut item, &variants);
    }
    if let Some(mut offer) = offers.iter().copied().min_by_key(rank).cloned() {
        set_variant_code_apart(&mut offer, &offers);
        item.insert("offers".into(), offer.into());
    }
    item
}

/// One size's code is not the product's.
fn set_variant_code_apart(item: &mut Item, all: &[&Item]) {
    if all.iter().filter_map(|other| other.get("sku")).any(|code| Some(code) != item.get("sku"))
        && let Some(code) = item.shift_remove("sku")
    {
        item.insert("variantSku".into(), code);
    }
}

fn members<'v>(item: &'v Item, key: &str) -> impl Iterator<Item = &'v Item> + use<'v> {
    let values = item.get(key).map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
    values.unwrap_or_default().iter().filter_map(Value::as_object)
}
