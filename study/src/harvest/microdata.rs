//! Microdata items, in the shape of JSON-LD.

use serde_json::{Map, Value};

use super::cell;
use crate::{Node, Page, mask};

const DEEPEST: usize = 6;
/// A page with more is a list of them.
const MOST_ITEMS: usize = 100;

/// The top-level items, masked.
pub fn items(page: &Page) -> Vec<Value> {
    let top =
        page.elements().filter(|node| node.attribute("itemscope").is_some() && node.attribute("itemprop").is_none());
    let mut items: Vec<_> = top.take(MOST_ITEMS).map(|scope| item(scope, 0)).collect();
    items.iter_mut().for_each(mask::data);
    items
}

fn item(scope: Node, depth: usize) -> Value {
    let mut members = Map::from_iter([("@type".to_owned(), scope.attribute("itemtype").unwrap_or("Thing").into())]);
    let mut index = scope.index() + 1;
    while index < scope.end() && depth < DEEPEST {
        let node = scope.page().node(index);
        let nested = node.attribute("itemscope").is_some();
        index = if nested { node.end() } else { index + 1 };
        let Some(names) = node.attribute("itemprop") else { continue };
        let value = if nested { item(node, depth + 1) } else { property(node).into() };
        for name in names.split_ascii_whitespace().take(3) {
            match members.get_mut(name) {
                None => drop(members.insert(name.to_owned(), value.clone())),
                Some(Value::Array(values)) => values.push(value.clone()),
                Some(first) if *first != value => *first = vec![first.take(), value.clone()].into(),
                Some(_) => {}
            }
        }
    }
    members.into()
}

fn property(node: Node) -> String {
    let is_address = matches!(node.attribute("itemprop"), Some("url" | "image" | "availability" | "sameAs"));
    let stated = ["content", "datetime"].iter().find_map(|name| node.attribute(name));
    stated.or_else(|| cell::address(node).filter(|_| is_address)).map_or_else(|| cell::value(node), str::to_owned)
}
