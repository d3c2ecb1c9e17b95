//! Secrets that only their place on a page gives away. They are masked in the snapshot itself, before any
//! outline, sample or table can take them out of that place.

use std::collections::HashMap;
use std::ops::Range;

use listwright_protocol::MASKED;

use super::looks::{Strength, is_code, is_email, is_opaque, strength};
use super::names::{Secrecy, secrecy};
use super::{exempt, labelled, text};
use crate::page::Flags;
use crate::sorting::Sorting;
use crate::{Node, Page};

/// Longer text is a title or a sentence that happens to end in "secret".
const LONGEST_LABEL: usize = 40;

pub fn page(page: &mut Page) {
    for (index, span) in placed(page) {
        let mut content = page.node(index).content().unwrap_or_default().to_owned();
        content.replace_range(span, MASKED);
        page.rewrite(index, &content);
    }
}

/// A text node's index, and the secret part of its content.
type Change = (usize, Range<usize>);

/// At most one for each node.
pub fn placed(page: &Page) -> Vec<Change> {
    let mut changes = under_headers(page);
    changes.extend(after_labels(page));
    changes.order_by_key(|(index, _)| *index);
    changes.dedup_by_key(|(index, _)| *index);
    changes.retain(|(index, span)| !exempt::covers(&page.node(*index).content().unwrap_or_default()[span.clone()]));
    changes
}

fn after_labels(page: &Page) -> Vec<Change> {
    let mut changes: Vec<Change> = Vec::new();
    let (mut before, mut label) = ("", page.root());
    for node in page.nodes() {
        let Some(content) = node.content() else { continue };
        let Some(start) = content.find(|letter: char| !letter.is_whitespace()) else { continue };
        let (word, rest) = content[start..].split_once(char::is_whitespace).unwrap_or((&content[start..], ""));
        let stands_alone = rest.chars().all(char::is_whitespace);
        let follows_secret =
            changes.last().is_some_and(|(index, span)| *index == label.index() && span.end == before.len());
        if stands_alone && names(label, word) && !heads_another_column(label, node)
            || start == 0 && (completes_key(before, word) || follows_secret && continues(label, node, word))
        {
            changes.push((node.index(), start..start + word.len()));
        }
        (before, label) = (content, node);
    }
    changes
}

/// Once a piece of a key is masked, the pieces after it on the same line have no shape left to be known by.
fn continues(earlier: Node, node: Node, word: &str) -> bool {
    let is_gap = |index| node.page().node(index).has(Flags::BLOCK) || node.page().node(index).content().is_some();
    let block_of = |node: Node| node.ancestors().find(|outer| outer.has(Flags::BLOCK)).map(Node::index);
    is_code(word.as_bytes(), 4)
        && !(earlier.index() + 1..node.index()).any(is_gap)
        && block_of(earlier) == block_of(node)
}

/// A product called "Fortune cookie" must keep the code that follows it, so a token has to be long.
fn names(node: Node, word: &str) -> bool {
    if !is_code(word.as_bytes(), 6) && strength(word.as_bytes()) < Strength::Weak {
        return false;
    }
    let label = node.content().unwrap_or_default().trim();
    if label.len() > LONGEST_LABEL || word.contains("://") || is_email(word.as_bytes()) {
        return false;
    }
    // "Invalid password" at the end of a row says nothing of the id that begins the next.
    let is_label = || {
        label.ends_with([':', '：'])
            || node.ancestors().take(2).any(|outer| matches!(outer.tag(), "dt" | "th" | "label"))
    };
    if is_opaque(word.as_bytes()) {
        return secrecy(label).is_telling();
    }
    (!label.contains(' ') || (label.split(' ').count() <= 5 && is_label())) && secrecy(label) == Secrecy::Password
}

/// The last title of a header comes just before the first cell of the next row, and says nothing of it.
fn heads_another_column(label: Node, node: Node) -> bool {
    let is_row = |outer: &Node| is(*outer, "tr", &["row"]);
    let (Some(header), Some(row)) = (label.ancestors().find(is_row), node.ancestors().find(is_row)) else {
        return false;
    };
    let starts_row = row.child_elements().next().is_some_and(|cell| cell.contains(node));
    let has_several = |row: Node| row.child_elements().nth(1).is_some();
    starts_row
        && header != row
        && has_several(header)
        && has_several(row)
        && header.child_elements().all(|cell| is(cell, "th", &["columnheader"]))
}

/// A key's prefix may be set in an element of its own.
fn completes_key(before: &str, word: &str) -> bool {
    if word.len() < 12 || !before.ends_with(['_', '-', '.', '=']) {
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
        for title in titles.filter(|(_, title)| title.len() <= LONGEST_LABEL && secrecy(title).is_telling()) {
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
    // A header that stays in place while the body scrolls is a table of its own, just before the body's.
    let (mut latest, mut header_alone) = (None, None);
    for row in page.elements().filter(|node| is(*node, "tr", &["row"])) {
        let Some(table) = table_of(row) else { continue };
        let is_header = row.child_elements().all(|cell| is(cell, "th", &["columnheader"]));
        if let Some(header) = header_alone.take().filter(|_| !is_header && latest != Some(table)) {
            tables.insert(table, tables.get(&header).cloned().unwrap_or_default());
        }
        (latest, header_alone) = (Some(table), is_header.then_some(table));
        let Some(titles) = tables.get(&table) else { continue };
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
    let start = whole.len() - whole.trim_start().len();
    (labelled(if is_in_control(node) { "token" } else { title }, content) == MASKED)
        .then(|| (node.index(), start..start + content.len()))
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
    fn the_last_title_masks_its_own_column_alone() {
        let html = "<table><tr><th>Code<th>Password<tr><td>A-000017<td>swordfish</table>";
        assert_eq!(shown(html), "Code Password A-000017 [masked]");
        assert_eq!(shown("<table><tr><th>Password<tr><td>hunter22</table>"), "Password [masked]");
    }

    #[test]
    fn so_it_is_by_a_header_in_a_table_of_its_own() {
        let html = "<table><tr><th>User<th>Password</table><table><tr><td>Ada<td>swordfish<tr><td>Bo<td>marlin</table>\
            <table><tr><td>Town<td>Oslo</table>";
        assert_eq!(shown(html), "User Password Ada [masked] Bo [masked] Town Oslo");
    }

    #[test]
    fn a_code_is_masked_by_the_label_or_prefix_before_it() {
        assert_eq!(
            shown("<dt>API key<dd>0a1b2c3d4e5f6a7b8c9d<dt>Password:<dd>hunter22"),
            "API key [masked] Password: [masked]"
        );
        assert_eq!(shown("<b>sk_demo_</b><i>0a1b2c3d4e5f6a7b8c9d</i>"), "sk_demo_[masked]");
        assert_eq!(
            shown("<b>sk_demo_</b><i>0a1b2c3d4e5f6a7b8c9d</i><i>0e1f</i> 2a3b"),
            "sk_demo_[masked][masked] 2a3b"
        );
        assert_eq!(shown("<dt>Temporary password<dd>P@ss.w0rd"), "Temporary password [masked]");
        assert_eq!(shown("<p>Reset password<p>U-000017"), "Reset password U-000017");
        assert_eq!(shown("<h3>Fortune cookie</h3><p>CK-100234</p>"), "Fortune cookie CK-100234");
    }
}
