//! Microdata items, in the shape of JSON-LD.

use serde_json::{Map, Value};

use super::cell;
use super::subject::Subject;
use crate::roles::Role;
use crate::{Node, mask};

const DEEPEST: usize = 6;
/// A page with more is a list of them.
const MOST_ITEMS: usize = 100;

/// The items that are no property of another, masked. The teasers of other things are left out.
pub fn items(subject: &Subject) -> Vec<Value> {
    let is_scope = |node: &Node| node.attribute("itemscope").is_some();
    let is_top = |node: &Node| node.attribute("itemprop").is_none() || !node.ancestors().any(|outer| is_scope(&outer));
    let top = subject.page.elements().filter(is_scope).filter(is_top).filter(|node| !subject.is_other(*node));
    let mut items: Vec<_> = top.take(MOST_ITEMS).map(|scope| item(subject, scope, 0)).collect();
    items.iter_mut().for_each(mask::data);
    items
}

fn item(subject: &Subject, scope: Node, depth: usize) -> Value {
    let mut members = Map::from_iter([("@type".to_owned(), scope.attribute("itemtype").unwrap_or("Thing").into())]);
    let mut index = scope.index() + 1;
    while index < scope.end() && depth < DEEPEST {
        let node = scope.page().node(index);
        let nested = node.attribute("itemscope").is_some();
        index = if nested { node.end() } else { index + 1 };
        let Some(names) = node.attribute("itemprop").filter(|_| !subject.is_other(node)) else { continue };
        let value = if nested { item(subject, node, depth + 1) } else { property(node).into() };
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
    let price =
        || cell::typed(node, node.attribute("itemprop").filter(|name| *name == "price").map(|_| Role::Price), None);
    let stated = stated.or_else(|| cell::address(node).filter(|_| is_address));
    stated.map(str::to_owned).or_else(price).unwrap_or_else(|| cell::value(node))
}
