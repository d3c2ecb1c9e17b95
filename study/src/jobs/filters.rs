//! The filters by which a page narrows its list, as the addresses of their choices.

use std::collections::BTreeMap;

use listwright_protocol::Address;
use listwright_protocol::jobs::Filter;

use super::{input_type, may_change_data};
use crate::dom::links::{resolve, target, without_fragment};
use crate::text::words::{Vocabulary, identifier_words};
use crate::{Node, Page};

/// Parameters that show the same rows in another way.
static NO_FILTERS: Vocabulary = Vocabulary::new(
    "page|p|pg|offset|start|cursor|after|before|limit|per|sort|order|orderby|dir|direction|view|layout|lang|locale|hl|currency|\
     action|seite|pagina|sortierung|tri|orden",
);

/// Each address, with the count that stands beside it.
type Choices = Vec<(String, Option<u64>)>;

pub fn filters(page: &Page) -> Vec<Filter> {
    let (path, parameters) = parts(&page.top_frame().url);
    let mut found = BTreeMap::<String, Choices>::new();
    for node in page.elements() {
        let Some((name, address)) = linked(node, path, &parameters).or_else(|| chosen(node, path, &parameters)) else {
            continue;
        };
        let choices = found.entry(name).or_default();
        if choices.iter().all(|(known, _)| *known != address) {
            choices.push((address, count_beside(node)));
        }
    }
    found.retain(|name, choices| choices.len() > 1 && is_filter(name));
    // Links that go deeper may as well be the rows' own.
    found.retain(|name, choices| !name.starts_with('/') || choices.iter().all(|(_, count)| count.is_some()));
    let filter = |(name, choices): (String, Choices)| Filter {
        name,
        rows: choices.iter().try_fold(0, |sum: u64, (_, count)| sum.checked_add((*count)?)),
        choices: choices.into_iter().map(|(address, _)| Address::new(address)).collect(),
    };
    found.into_iter().map(filter).collect()
}

fn is_filter(name: &str) -> bool {
    !identifier_words(name).any(|word| NO_FILTERS.has(&word))
}

/// The address without its query, and the parameters that have a value.
fn parts(address: &str) -> (&str, Vec<(&str, &str)>) {
    let address = without_fragment(address);
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
    (path, pairs.filter(|(_, value)| !value.is_empty()).collect())
}

/// A link that adds one parameter to the list's address, or goes deeper in its path. It must keep the other filters.
fn linked(node: Node, path: &str, parameters: &[(&str, &str)]) -> Option<(String, String)> {
    let address = target(node).filter(|_| node.tag() == "a")?;
    let (own_path, own) = parts(&address);
    let mut added = own.iter().filter(|pair| !parameters.contains(pair) && is_filter(pair.0));
    let name = match (added.next(), added.next()) {
        (Some((name, _)), None) if own_path == path => (*name).to_owned(),
        (None, _) => {
            let deeper = own_path.strip_prefix(path.trim_end_matches('/'))?.strip_prefix('/')?.trim_end_matches('/');
            let group = node.ancestors().nth(1).filter(|_| !deeper.is_empty())?;
            format!("/{}", group.index())
        }
        _ => return None,
    };
    let keeps_filters = parameters.iter().all(|pair| own.contains(pair) || !is_filter(pair.0));
    // A choice may well be called "New" or "Archive", but then it has a count.
    (keeps_filters && (!may_change_data(node) || count_beside(node).is_some())).then_some((name, address))
}

/// An option or a box of a form that is sent by GET to the list's own address.
fn chosen(node: Node, path: &str, parameters: &[(&str, &str)]) -> Option<(String, String)> {
    let field = match (node.tag(), input_type(node)) {
        ("option", _) => node.ancestors().find(|node| node.tag() == "select")?,
        (_, "radio" | "checkbox") => node,
        _ => return None,
    };
    let form = field.ancestors().find(|node| node.tag() == "form")?;
    let action = form.attribute("action").and_then(|action| resolve(form, action));
    let is_get = form.attribute("method").is_none_or(|method| method.eq_ignore_ascii_case("get"));
    let name = encoded(field.attribute("name")?);
    let value = encoded(&node.attribute("value").map_or_else(|| content(node), str::to_owned));
    let is_set = parameters.iter().any(|(own, _)| *own == name);
    if !is_get || value.is_empty() || is_set || action.is_some_and(|action| parts(&action).0 != path) {
        return None;
    }
    let kept: String = parameters.iter().map(|(name, value)| format!("{name}={value}&")).collect();
    let address = format!("{path}?{kept}{name}={value}");
    Some((name, address))
}

/// With the text that is not drawn, as that of a closed list is not.
fn content(node: Node) -> String {
    node.subtree().filter_map(Node::content).collect::<String>().trim().to_owned()
}

fn encoded(text: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
    text.bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).to_string() } else { format!("%{byte:02X}") })
        .collect()
}

/// The number that ends a choice, as in "Red (35)", or stands in an element of its own after it.
fn count_beside(node: Node) -> Option<u64> {
    let alone =
        node.parent().filter(|parent| parent.child_elements().filter(|own| own.tag() == node.tag()).count() == 1);
    let texts: Vec<_> = alone
        .unwrap_or(node)
        .subtree()
        .filter_map(Node::content)
        .map(str::trim)
        .filter(|text| !text.is_empty())
        .collect();
    let last = texts.last()?;
    let figure = match last.strip_suffix(')').and_then(|text| text.rsplit_once('(')) {
        Some((_, figure)) => figure,
        None if texts.len() > 1 => last,
        None => return None,
    };
    figure.replace([',', '.', ' ', '\u{a0}', '\u{202f}'], "").parse().ok()
}

#[test]
fn links_and_choices_are_filters_and_orders_are_not() {
    let page = Page::from_html(
        "<ul><li><a href='?c=r'>Red</a> (35)</li><li><a href='?c=b'>Blue <i>1,005</i></a></li></ul>\
         <a href='?sort=a'>Name</a><a href='?sort=b'>Price</a><a href='?page=2'>2</a><a href='?page=3'>3</a>\
         <form><select name='y'><option value=''>Any</option><option>2020</option><option>2021</option></select></form>\
         <form method='post'><select name='z'><option>1</option><option>2</option></select></form>",
    );
    let found: Vec<_> = filters(&page).into_iter().map(|own| (own.name, own.choices.len(), own.rows)).collect();
    assert_eq!(found, [("c".into(), 2, Some(1040)), ("y".into(), 2, None)]);
}
