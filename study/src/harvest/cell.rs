//! The value of the element that a selector names.

use listwright_protocol::harvest::WantedCell;
use listwright_protocol::lists::Kind;

use super::pairs;
use crate::dom::links::is_web;
use crate::page::{Flags, collapse};
use crate::{Node, mask, values};

/// Reads the first of `matches` within `scope` that is shown and has a value, else the first that has one.
pub fn read(scope: Node, matches: &[Node], wanted: &WantedCell) -> String {
    let selector = wanted.field.selector.as_deref().unwrap_or_default();
    let below = &matches[matches.partition_point(|node| *node <= scope)..];
    let mut candidates = below[..below.partition_point(|node| scope.contains(*node))].to_vec();
    if selector.trim_start_matches(":scope").trim_start().starts_with('>') {
        candidates.sort_by_key(|node| node.depth());
    }
    if candidates.is_empty() && (selector.is_empty() || matches.binary_search(&scope).is_ok()) {
        candidates.push(scope);
    }
    // A shown element that is still empty awaits its value, which a hidden twin must not stand in for.
    if candidates.iter().any(|node| node.is_visible()) {
        candidates.retain(|node| node.is_visible());
    }
    let value_of = |node: Node| match (&wanted.attribute, wanted.field.kind) {
        (Some(name), _) => {
            guarded(node, mask::labelled(name, &collapse(node.attribute(name).unwrap_or_default())).into())
        }
        (None, Some(Kind::Url)) => address(node).map_or_else(|| value(node), |address| mask::text(address).into()),
        (None, Some(Kind::Date)) if node.attribute("datetime").is_some() => {
            collapse(node.attribute("datetime").unwrap_or_default())
        }
        (None, Some(Kind::Money)) => current_price(node).unwrap_or_else(|| value(node)),
        _ => value(node),
    };
    let value = candidates.into_iter().map(value_of).find(|value| !value.is_empty()).unwrap_or_default();
    mask::labelled(&wanted.field.name, &value).into_owned()
}

/// Where an element shows an old price struck out, the one that stands.
fn current_price(node: Node) -> Option<String> {
    let is_struck = |inner: &Node| inner.has(Flags::STRUCK) || matches!(inner.tag(), "del" | "s" | "strike");
    let old = node.subtree().skip(1).find(|inner| is_struck(inner) && inner.is_visible())?;
    let old_amount = values::money(&old.text())?.amount;
    let is_new =
        |text: &String| values::money(text).is_some_and(|new| new.currency.is_some() && new.amount != old_amount);
    let others = node.subtree().filter(|inner| !old.contains(*inner) && !inner.contains(old));
    others.map(Node::text).find(is_new)
}

/// What an element says, masked: its text, or what stands for text in a field, a picture or a `<meta>`.
pub fn value(node: Node) -> String {
    let attribute = |name| collapse(node.attribute(name).unwrap_or_default());
    let value = match node.tag() {
        "input" if matches!(node.attribute("type"), Some("checkbox" | "radio")) => node.has(Flags::CHECKED).to_string(),
        "input" | "textarea" => attribute("value"),
        "select" => {
            let chosen = node.subtree().filter(|option| option.tag() == "option" && option.has(Flags::CHECKED));
            Some(chosen.map(all_text).collect::<Vec<_>>().join("; "))
                .filter(|text| !text.is_empty())
                .unwrap_or(attribute("value"))
        }
        "meta" => attribute("content"),
        "img" | "link" | "source" | "video" | "audio" | "iframe" => address(node).unwrap_or_default().to_owned(),
        _ if node.is_visible() => node.text(),
        _ => all_text(node),
    };
    guarded(node, value)
}

/// Masks a value by each name that the page gives its element.
fn guarded(node: Node, value: String) -> String {
    let names = ["name", "id", "aria-label"].into_iter().filter_map(|name| node.attribute(name)).map(str::to_owned);
    let value =
        names.chain(pairs::label_before(node)).fold(value, |value, name| mask::labelled(&name, &value).into_owned());
    mask::text(&value).into_owned()
}

/// The text of an element that is not drawn, where nothing tells which parts are blocks but their tags.
pub fn all_text(node: Node) -> String {
    const INLINE: [&str; 12] = ["a", "abbr", "b", "code", "em", "i", "mark", "small", "span", "strong", "sub", "sup"];
    fn append(node: Node, text: &mut String) {
        let gap = if node.is_element() && !INLINE.contains(&node.tag()) { " " } else { "" };
        text.push_str(node.content().unwrap_or(gap));
        node.children().filter(|child| child.tag() != "script").for_each(|child| append(child, text));
        text.push_str(gap);
    }
    let mut text = String::new();
    append(node, &mut text);
    collapse(&text)
}

/// Where a link leads, if it is to a page.
pub fn target(node: Node<'_>) -> Option<&str> {
    node.attribute("href").filter(|href| matches!(node.tag(), "a" | "area") && is_web(href))
}

/// The first address in an element. A lazy picture keeps its own in a data attribute.
pub fn address(node: Node<'_>) -> Option<&str> {
    let own = |node| {
        ["href", "data-src", "src"].into_iter().find_map(|name| Node::attribute(node, name).filter(|url| is_web(url)))
    };
    node.subtree().find_map(own)
}
