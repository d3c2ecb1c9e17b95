//! The value of the element that a selector names.

use listwright_protocol::harvest::{EMAILS, HTML, IMAGES, WantedCell};
use listwright_protocol::lists::Kind;

use super::{pairs, sources};
use crate::dom::links::{self, is_web};
use crate::page::{Flags, collapse};
use crate::roles::Role;
use crate::sorting::Sorting;
use crate::{Node, mask, values};

/// Reads the first of `matches` within `scope` that is shown and has a value, else the first that has one.
pub fn read(scope: Node, matches: &[Node], wanted: &WantedCell) -> String {
    let selector = wanted.field.selector.as_deref().unwrap_or_default();
    let below = &matches[matches.partition_point(|node| *node <= scope)..];
    let mut candidates = below[..below.partition_point(|node| scope.contains(*node))].to_vec();
    if selector.trim_start_matches(":scope").trim_start().starts_with('>') {
        candidates.order_by_key(|node| node.depth());
    }
    if candidates.is_empty() && (selector.is_empty() || matches.binary_search(&scope).is_ok()) {
        candidates.push(scope);
    }
    // A shown element that is still empty awaits its value, which a hidden twin must not stand in for.
    if candidates.iter().any(|node| node.is_visible()) {
        candidates.retain(|node| node.is_visible());
    }
    let value_of = |node: Node| match wanted.attribute.as_deref() {
        Some(HTML) => sources::html(node),
        Some(name) => guarded(node, mask::labelled(name, &collapse(node.attribute(name).unwrap_or_default())).into()),
        None => typed(node, None, wanted.field.kind).unwrap_or_else(|| value(node)),
    };
    let value = match wanted.attribute.as_deref() {
        Some(EMAILS) => sources::emails(&candidates).join("; "),
        Some(IMAGES) => sources::images(candidates.iter().flat_map(|node| node.subtree())).join("; "),
        _ => candidates.into_iter().map(value_of).find(|value| !value.is_empty()).unwrap_or_default(),
    };
    mask::labelled(&wanted.field.name, &value).into_owned()
}

/// What the markup holds for a field of this role or type, where that is more exact than the element's text.
pub fn typed(node: Node, role: Option<Role>, kind: Option<Kind>) -> Option<String> {
    let near = || node.subtree().take(pairs::LINE_NODES);
    let value = match (kind, role) {
        (_, Some(Role::Image)) => near().find(|inner| inner.tag() == "img").and_then(links::image)?,
        (Some(Kind::Url), _) | (None, Some(Role::Website | Role::Link)) => address(node)?.to_owned(),
        (Some(Kind::Date), _) | (None, Some(Role::Date | Role::Updated)) => {
            let stated = near().find_map(|inner| inner.attribute("datetime"));
            let is_crowded = || kind.is_some() && !values::looks_like_date(&node.text());
            let part = || near().filter_map(Node::content).find(|text| values::looks_like_date(text) && is_crowded());
            collapse(stated.or_else(part)?)
        }
        (Some(Kind::Money), _) | (None, Some(Role::Price)) => current_price(node).or_else(|| with_cents(node))?,
        (Some(Kind::Number), _) => {
            let is_note =
                |inner: &Node| is_raised(*inner) && inner.subtree().chain(inner.parent()).any(|link| link.tag() == "a");
            let note = near().find(is_note)?;
            collapse(
                &near()
                    .filter(|inner| inner.is_visible() && !note.contains(*inner))
                    .filter_map(Node::content)
                    .collect::<String>(),
            )
        }
        _ => return None,
    };
    Some(guarded(node, value))
}

pub fn is_struck(node: Node) -> bool {
    node.has(Flags::STRUCK) || matches!(node.tag(), "del" | "s" | "strike")
}

fn is_raised(node: Node) -> bool {
    node.has(Flags::RAISED) || node.tag() == "sup"
}

/// Where an element shows an old price struck out, the one that stands.
fn current_price(node: Node) -> Option<String> {
    let old = node.subtree().skip(1).find(|inner| is_struck(*inner) && inner.is_visible())?;
    let old_amount = values::money(&price_text(old))?.amount;
    let is_new =
        |text: &String| values::money(text).is_some_and(|new| new.currency.is_some() && new.amount != old_amount);
    let others = node.subtree().filter(|inner| !old.contains(*inner) && !inner.contains(old));
    others.map(price_text).find(is_new)
}

pub fn price_text(node: Node) -> String {
    with_cents(node).unwrap_or_else(|| node.text())
}

/// A price whose cents have an element of their own and no mark before them, with the mark put in.
fn with_cents(node: Node) -> Option<String> {
    let texts = node.subtree().take(pairs::LINE_NODES).filter(|inner| inner.is_visible()).filter_map(Node::content);
    let texts: Vec<&str> = texts.collect();
    let [units, cents] = (0..texts.len()).filter(|&at| texts[at].contains(char::is_numeric)).collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let (whole, rest) = (texts[..cents].concat(), texts[cents..].concat());
    let (whole, rest) = (whole.trim_end(), rest.trim_start());
    let has_two_digits = rest.bytes().take_while(u8::is_ascii_digit).count() == 2 && !rest.contains('%');
    let is_whole = texts[units].trim_end().rsplit_once(['.', ',']).is_none_or(|(_, last)| last.len() > 2);
    (has_two_digits
        && is_whole
        && whole.ends_with(|last: char| last.is_ascii_digit())
        && texts[cents].matches(char::is_numeric).count() == 2)
        .then(|| collapse(&format!("{whole}{}{rest}", if texts[units].contains('.') { ',' } else { '.' })))
}

/// One part of a labelled value, with the spaces that set it apart from the next.
pub fn in_line(node: Node) -> String {
    if let Some(content) = node.content() {
        return mask::text(content).into_owned();
    }
    let near = || node.subtree().take(pairs::LINE_NODES);
    let field = near().find(|inner| is_field(*inner) && (inner.is_visible() || !node.is_visible()));
    let mut text = field.map(value).or_else(|| items(node)).unwrap_or_else(|| value(node));
    if text.is_empty() || node.tag() == "img" && node.attribute("alt").is_some_and(|alt| !alt.is_empty()) {
        text = near().find_map(|inner| inner.attribute("alt")).unwrap_or_default().to_owned();
    }
    let mut contents = node.subtree().filter_map(Node::content);
    let is_block = node.has(Flags::BLOCK) || !node.is_visible() || node.tag() == "br";
    let gap = |has_space: bool| if is_block || has_space { " " } else { "" };
    let (first, last) = (contents.clone().next().unwrap_or_default(), contents.next_back().unwrap_or_default());
    format!("{}{text}{}", gap(first.starts_with(char::is_whitespace)), gap(last.ends_with(char::is_whitespace)))
}

/// The items of a list, or of a row of links with no words between them, such as tags.
fn items<'p>(node: Node<'p>) -> Option<String> {
    let shown = |node: Node<'p>| node.children().filter(|child| !child.text().is_empty()).collect::<Vec<_>>();
    let mut parts = Some(node).filter(|node| node.end() - node.index() <= 2 * pairs::LINE_NODES).map(shown)?;
    while let [only] = parts[..] {
        parts = shown(only);
    }
    let are_items = parts.len() > 1 && parts.iter().all(|part| matches!(part.tag(), "a" | "li"));
    are_items.then(|| parts.into_iter().map(value).collect::<Vec<_>>().join("; "))
}

pub fn is_field(node: Node) -> bool {
    matches!(node.tag(), "input" | "select" | "textarea")
        && !matches!(node.attribute("type"), Some("radio" | "search" | "file" | "submit" | "button" | "hidden"))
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
pub fn guarded(node: Node, value: String) -> String {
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
