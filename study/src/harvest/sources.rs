//! The sources that gather from a whole element: `@html`, `:emails` and `:images`.

use std::collections::HashSet;

use listwright_protocol::MASKED;
use percent_encoding::percent_decode_str;

use super::cell;
use super::others::leads_away;
use super::subject::Subject;
use crate::dom::links;
use crate::{Node, mask};

const VOID: [&str; 10] = ["area", "br", "col", "embed", "hr", "img", "input", "source", "track", "wbr"];
/// Those that are content. The others serve the site's styles and scripts, and may hold its tokens.
const ATTRIBUTES: [&str; 10] =
    ["href", "src", "alt", "title", "colspan", "rowspan", "datetime", "lang", "dir", "class"];
/// In pixels. A smaller picture is an icon.
const SMALLEST_PICTURE: i32 = 40;

/// The markup within an element, with absolute addresses and without what is hidden.
pub fn html(node: Node) -> String {
    let mut html = String::new();
    node.children().for_each(|child| append(child, node.is_visible(), &mut html));
    // A secret that is split by tags, or known only by its label, shows in the text alone.
    let text = cell::value(node);
    let is_less_masked = text.matches(MASKED).count() > html.matches(MASKED).count();
    if is_less_masked { escaped(&text) } else { html.trim().to_owned() }
}

fn append(node: Node, is_shown: bool, html: &mut String) {
    let tag = node.tag();
    if is_shown && !node.is_visible() || matches!(tag, "script" | "svg" | "meta" | "link") {
        return;
    }
    if let Some(content) = node.content() {
        return html.push_str(&escaped(&mask::text(content)));
    }
    html.extend(["<", tag]);
    for name in ATTRIBUTES {
        let value =
            if (tag, name) == ("img", "src") { links::image(node) } else { node.attribute(name).map(str::to_owned) };
        if let Some(value) = value.filter(|value| !matches!(name, "href" | "src") || is_plain_address(value)) {
            html.extend([" ", name, "=\"", &escaped(&mask::text(&value)).replace('"', "&quot;"), "\""]);
        }
    }
    html.push('>');
    if !VOID.contains(&tag) {
        node.children().for_each(|child| append(child, is_shown, html));
        html.extend(["</", tag, ">"]);
    }
}

fn is_plain_address(address: &str) -> bool {
    links::is_web(address) || ["mailto:", "tel:", "#"].iter().any(|start| address.starts_with(start))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// The addresses in the mail links and the shown text of some elements, each once.
pub fn emails(nodes: &[Node]) -> Vec<String> {
    let links = nodes
        .iter()
        .flat_map(|node| node.subtree())
        .filter_map(|link| link.attribute("href")?.strip_prefix("mailto:")?.split('?').next());
    let mut text = nodes.iter().map(|node| cell::value(*node)).collect::<Vec<_>>().join(" ");
    links.for_each(|link| text.extend([" ", &mask::text(&percent_decode_str(link).decode_utf8_lossy())]));
    let text = ["[at]", "(at)"].iter().fold(text, |text, at| text.replace(&format!(" {at} "), "@").replace(at, "@"));
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && !"@._%+-".contains(letter));
    let is_email = |word: &&str| {
        let Some((name, (host, ending))) =
            word.split_once('@').and_then(|(name, host)| Some((name, host.rsplit_once('.')?)))
        else {
            return false;
        };
        let is_ending = ending.len() >= 2 && ending.bytes().all(|byte| byte.is_ascii_alphabetic());
        !name.is_empty() && !host.is_empty() && !host.contains('@') && is_ending && !links::is_picture_file(word)
    };
    distinct(words.map(|word| word.trim_matches(['.', '-'])).filter(is_email).map(str::to_lowercase))
}

/// The pictures of the page's subject: not those of its frame, of other items, or on links to other pages.
pub fn own_images(subject: &Subject) -> Vec<String> {
    images(subject.own_elements().filter(|node| !node.ancestors().take(3).any(|outer| leads_away(outer).is_some())))
}

/// The addresses of the pictures among some elements, without icons.
pub fn images<'p>(nodes: impl Iterator<Item = Node<'p>>) -> Vec<String> {
    let address = |node: Node| {
        let address = if node.tag() == "img" { links::image(node)? } else { node.attribute("#background")?.to_owned() };
        // A lazy picture's box may still be that of its stand-in.
        let is_small = node.rect().area() > 0 && node.rect().width.max(node.rect().height) < SMALLEST_PICTURE;
        (!is_small || node.attribute("src").is_some_and(|src| src != address))
            .then(|| mask::text(&address).into_owned())
    };
    distinct(nodes.filter_map(address))
}

fn distinct(values: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = HashSet::new();
    values.filter(|value| seen.insert(value.clone())).collect()
}
