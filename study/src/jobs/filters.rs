//! The filters by which a page narrows its list: links, choices and ranges.

use listwright_protocol::Address;
use listwright_protocol::jobs::{Filter, FilterChoice, FilterField};

use super::ranges::ranges;
use super::searching::form_of;
use super::{input_type, is_button, may_change_data};
use crate::dom::links::{resolve, target, without_fragment};
use crate::text::words::{Vocabulary, identifier_words};
use crate::{Node, Page};

/// Parameters that show the same rows in another way.
static NO_FILTERS: Vocabulary = Vocabulary::new(
    "page|p|pg|offset|start|cursor|after|before|limit|per|sort|order|orderby|dir|direction|view|layout|lang|locale|hl|currency|\
     action|seite|pagina|sortierung|tri|orden",
);

/// The choices that set the same parameters, each with the count that stands beside it.
#[derive(Default)]
struct Group {
    names: Vec<String>,
    choices: Vec<(String, Option<u64>)>,
}

pub fn filters(page: &Page) -> Vec<Filter> {
    let (path, parameters) = parts(&page.top_frame().url);
    let mut groups = Vec::<Group>::new();
    for node in page.elements() {
        let Some((names, address)) = linked(node, path, &parameters).or_else(|| chosen(node, path, &parameters)) else {
            continue;
        };
        // Bands of prices set a least, a most or both.
        let place = groups.iter().position(|group| group.names.iter().any(|name| names.contains(name)));
        let place = place.unwrap_or(groups.len());
        groups.resize_with(groups.len().max(place + 1), Group::default);
        let group = &mut groups[place];
        if group.choices.iter().all(|(known, _)| *known != address) {
            group.names.extend(names);
            group.choices.push((address, count_beside(node)));
        }
    }
    groups.retain(|group| group.choices.len() > 1 && is_filter(&group.names[0]));
    // Links that go deeper may as well be the rows' own.
    groups.retain(|group| !group.names[0].starts_with('/') || group.choices.iter().all(|(_, count)| count.is_some()));
    let filter = |Group { mut names, choices }: Group| Filter {
        name: names.swap_remove(0),
        rows: sum(choices.iter().map(|(_, count)| *count)),
        choices: choices.into_iter().map(|(address, _)| FilterChoice::Address(Address::new(address))).collect(),
        ..Filter::default()
    };
    let lists: Vec<_> = page.elements().filter_map(|node| scripted(node, path)).collect();
    // One that stands in each row sets something.
    let lists =
        lists.iter().filter(|own| lists.iter().filter(|other| other.choices == own.choices).count() == 1).cloned();
    groups.into_iter().map(filter).chain(lists).chain(ranges(page, path)).collect()
}

fn sum(mut counts: impl Iterator<Item = Option<u64>>) -> Option<u64> {
    counts.try_fold(0, |sum: u64, count| sum.checked_add(count?))
}

/// Whether a field is in a form that is sent by GET to the list's own address.
pub(super) fn is_addressed(field: Node, path: &str) -> bool {
    let Some(form) = field.ancestors().find(|node| node.tag() == "form") else { return false };
    let action = form.attribute("action").and_then(|action| resolve(form, action));
    field.attribute("name").is_some()
        && form.attribute("method").is_none_or(|method| method.eq_ignore_ascii_case("get"))
        && action.is_none_or(|action| parts(&action).0 == path)
}

pub(super) fn field(node: Node) -> FilterField {
    let name = node.attribute("name").or(node.attribute("id")).unwrap_or_default().to_owned();
    FilterField { handle: node.handle(), name, selector: String::new() }
}

pub(super) fn sender_of(node: Node) -> Option<FilterField> {
    let sends = |own: &Node| is_button(*own) && own.is_visible() && own.attribute("type") != Some("reset");
    let buttons: Vec<_> = form_of(node)?.subtree().filter(sends).collect();
    buttons.iter().find(|own| own.attribute("type") != Some("button")).or(buttons.first()).copied().map(field)
}

/// A list of options that a script or a POST applies. Its first option is taken to be the one for all rows.
fn scripted(node: Node, path: &str) -> Option<Filter> {
    if node.tag() != "select" || !node.is_visible() || is_addressed(node, path) {
        return None;
    }
    let options: Vec<_> = node.subtree().filter(|own| own.tag() == "option").skip(1).collect();
    let field = field(node);
    let is_own_filter =
        options.len() > 1 && is_filter(&field.name) && options.iter().all(|own| leads_to(*own).is_none());
    is_own_filter.then(|| Filter {
        name: format!("{} {}", field.name, content(options[0])),
        choices: options.iter().map(|own| FilterChoice::Option(content(*own))).collect(),
        rows: sum(options.iter().map(|own| count_beside(*own))),
        sender: sender_of(node),
        fields: vec![field],
        ..Filter::default()
    })
}

/// The address of a link, or of an option that serves as one.
fn leads_to(node: Node) -> Option<String> {
    match node.tag() {
        "a" => target(node),
        "option" => resolve(
            node,
            node.attribute("value").filter(|value| value.starts_with(['/', '?']) || value.contains("://"))?,
        ),
        _ => None,
    }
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

/// A link that adds parameters to the list's address, or goes deeper in its path. It must keep the other filters.
fn linked(node: Node, path: &str, parameters: &[(&str, &str)]) -> Option<(Vec<String>, String)> {
    let address = leads_to(node)?;
    let (own_path, own) = parts(&address);
    let added = own.iter().filter(|pair| !parameters.contains(pair) && is_filter(pair.0));
    let added: Vec<_> = added.map(|(name, _)| (*name).to_owned()).collect();
    let names = match added.len() {
        1 | 2 if own_path == path => added,
        0 => {
            let deeper = own_path.strip_prefix(path.trim_end_matches('/'))?.strip_prefix('/')?.trim_end_matches('/');
            let group = node.ancestors().nth(usize::from(node.tag() == "a")).filter(|_| !deeper.is_empty())?;
            vec![format!("/{}", group.index())]
        }
        _ => return None,
    };
    let keeps_filters = parameters.iter().all(|pair| own.contains(pair) || !is_filter(pair.0));
    // A choice may well be called "New" or "Archive", but then it has a count.
    (keeps_filters && (!may_change_data(node) || count_beside(node).is_some())).then_some((names, address))
}

/// An option or a box of a form that is sent by GET to the list's own address.
fn chosen(node: Node, path: &str, parameters: &[(&str, &str)]) -> Option<(Vec<String>, String)> {
    let field = match (node.tag(), input_type(node)) {
        ("option", _) => node.ancestors().find(|node| node.tag() == "select")?,
        (_, "radio" | "checkbox") => node,
        _ => return None,
    };
    let name = encoded(field.attribute("name")?);
    let value = encoded(&node.attribute("value").map_or_else(|| content(node), str::to_owned));
    let is_set = parameters.iter().any(|(own, _)| *own == name);
    if !is_addressed(field, path) || value.is_empty() || is_set {
        return None;
    }
    let kept: String = parameters.iter().map(|(name, value)| format!("{name}={value}&")).collect();
    let address = format!("{path}?{kept}{name}={value}");
    Some((vec![name], address))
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
         <form method='post'><select name='z'><option>All</option><option>1</option><option>2</option></select></form>\
         <a href='?max=5'>Under 5</a><a href='?min=5&max=9'>5 to 9</a><a href='?min=9'>Over 9</a>",
    );
    let found: Vec<_> = filters(&page).into_iter().map(|own| (own.name, own.choices.len(), own.rows)).collect();
    assert_eq!(
        found,
        [("c".into(), 2, Some(1040)), ("y".into(), 2, None), ("max".into(), 3, None), ("z 1".into(), 2, None)]
    );
}
