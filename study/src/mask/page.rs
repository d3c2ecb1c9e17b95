//! Secrets that only their place on a page gives away. They are masked in the snapshot itself, before any
//! outline, sample or table can take them out of that place.

use std::collections::HashMap;

use listwright_protocol::MASKED;

use super::names::{Secrecy, secrecy};
use super::randomness::{is_code, is_opaque};
use super::{labelled, text};
use crate::page::Flags;
use crate::{Node, Page};

/// Longer text is a title or a sentence that happens to end in "secret".
const LONGEST_LABEL: usize = 40;

pub fn page(page: &mut Page) {
    let mut changes = after_labels(page);
    changes.extend(under_headers(page));
    for (index, content) in changes {
        page.rewrite(index, &content);
    }
}

/// A text node's index, and its masked content.
type Change = (usize, String);

fn after_labels(page: &Page) -> Vec<Change> {
    let mut changes = Vec::new();
    let (mut before, mut label) = ("", page.root());
    for node in page.nodes() {
        let Some(content) = node.content().filter(|content| !content.trim().is_empty()) else { continue };
        let word = content.split_whitespace().next().unwrap_or_default();
        let stands_alone = word.len() == content.trim().len();
        if stands_alone && names(label, word) || content.starts_with(word) && completes_key(before, word) {
            changes.push((node.index(), content.replacen(word, MASKED, 1)));
        }
        (before, label) = (content, node);
    }
    changes
}

/// A product called "Fortune cookie" must keep the code that follows it, so a token has to be long.
fn names(node: Node, word: &str) -> bool {
    let label = node.content().unwrap_or_default().trim();
    let is_email = || {
        let ending = word.split_once('@').and_then(|(_, host)| host.rsplit_once('.'));
        ending.is_some_and(|(_, ending)| ending.bytes().all(|byte| byte.is_ascii_alphabetic()))
    };
    if label.len() > LONGEST_LABEL || !is_code(word.as_bytes(), 6) || word.contains("://") || is_email() {
        return false;
    }
    // "Invalid password" at the end of a row says nothing of the id that begins the next.
    let is_label =
        || label.ends_with(':') || node.ancestors().take(2).any(|outer| matches!(outer.tag(), "dt" | "th" | "label"));
    if is_opaque(word.as_bytes()) {
        return secrecy(label) >= Secrecy::Token;
    }
    (!label.contains(' ') || (label.split(' ').count() <= 3 && is_label())) && secrecy(label) == Secrecy::Password
}

/// A key's prefix may be set in an element of its own.
fn completes_key(before: &str, word: &str) -> bool {
    if !before.ends_with(['_', '-', '.', '=']) || word.len() < 12 {
        return false;
    }
    let prefix = before.rsplit(char::is_whitespace).next().unwrap_or_default();
    text(&format!("{prefix}{word}")).ends_with(MASKED)
}

fn under_headers(page: &Page) -> Vec<Change> {
    let mut tables: HashMap<Node, Vec<(usize, String)>> = HashMap::new();
    for row in page.elements().filter(|node| is(*node, "tr", &["row"])) {
        if row.child_elements().filter(|cell| is(*cell, "th", &["columnheader"])).count() < 2 {
            continue;
        }
        let titles =
            columns(row).filter(|(_, cell)| cell.end() - cell.index() < 40).map(|(column, cell)| (column, cell.text()));
        for title in titles.filter(|(_, title)| title.len() <= LONGEST_LABEL && secrecy(title) >= Secrecy::Token) {
            if let Some(titles) =
                table_of(row).map(|table| tables.entry(table).or_default()).filter(|titles| titles.len() < 20)
            {
                titles.push(title);
            }
        }
    }
    if tables.is_empty() {
        return Vec::new();
    }
    let mut changes = Vec::new();
    for row in page.elements().filter(|node| is(*node, "tr", &["row"])) {
        let Some(titles) = table_of(row).and_then(|table| tables.get(&table)) else { continue };
        for (column, cell) in columns(row).filter(|(_, cell)| !is(*cell, "th", &["columnheader"])) {
            let Some((_, title)) = titles.iter().find(|(own, _)| *own == column) else { continue };
            changes.extend(cell.subtree().filter_map(|node| in_cell(node, title)));
        }
    }
    changes
}

/// The words on a control, such as "Reset", stay, so that it can still be pressed by its label.
fn in_cell(node: Node, title: &str) -> Option<Change> {
    let whole = node.content()?;
    let content = whole.trim();
    (labelled(if is_in_control(node) { "token" } else { title }, content) == MASKED)
        .then(|| (node.index(), whole.replacen(content, MASKED, 1)))
}

fn is_in_control(node: Node) -> bool {
    node.ancestors().take(3).any(|outer| outer.has(Flags::POINTER) || is(outer, "button", &["button"]))
}

fn is(node: Node, tag: &str, roles: &[&str]) -> bool {
    node.tag() == tag || node.attribute("role").is_some_and(|role| roles.contains(&role))
}

fn table_of(row: Node) -> Option<Node> {
    row.ancestors().find(|outer| is(*outer, "table", &["table", "grid", "treegrid"]))
}

/// A row's cells, each with the column that it begins in.
fn columns<'p>(row: Node<'p>) -> impl Iterator<Item = (usize, Node<'p>)> {
    let number = |cell: Node, name| cell.attribute(name).and_then(|number| number.parse::<u16>().ok()).map(usize::from);
    row.child_elements().scan(1, move |next, cell| {
        let column = number(cell, "aria-colindex").unwrap_or(*next);
        *next = column + number(cell, "colspan").unwrap_or(1);
        Some((column, cell))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(html: &str) -> String {
        let mut masked = Page::from_html(html);
        page(&mut masked);
        masked.root().text()
    }

    #[test]
    fn a_column_is_masked_by_its_header() {
        let html = "<table><tr><th colspan=2>User<th>Password<th>Token\
            <tr><td>Ada<td>A-000017<td>swordfish <button>Reset</button><td>ETH<tr><td><td><td><td>0a1b2c3d4e</table>";
        assert_eq!(shown(html), "User Password Token Ada A-000017 [masked] Reset ETH [masked]");
    }

    #[test]
    fn a_code_is_masked_by_the_label_or_prefix_before_it() {
        assert_eq!(
            shown("<dt>API key<dd>0a1b2c3d4e5f6a7b8c9d<dt>Password:<dd>hunter22"),
            "API key [masked] Password: [masked]"
        );
        assert_eq!(shown("<b>sk_demo_</b><i>0a1b2c3d4e5f6a7b8c9d</i>"), "sk_demo_[masked]");
        assert_eq!(shown("<dt>Temporary password<dd>P@ss.w0rd"), "Temporary password [masked]");
        assert_eq!(shown("<p>Reset password<p>U-000017"), "Reset password U-000017");
        assert_eq!(shown("<h3>Fortune cookie</h3><p>CK-100234</p>"), "Fortune cookie CK-100234");
    }
}
