//! A page's elements as data: the matches of `@dom(css)`, and the table that `page_query` reads.

use listwright_protocol::inspect::DomRow;
use listwright_protocol::{Code, Fault};
use serde_json::{Map, Value, json};

use crate::page::{Flags, collapse};
use crate::{Node, Page, mask};

const MOST_ELEMENTS: usize = 100_000;
/// Every ancestor repeats an element's text, so the table keeps only its beginning.
const TABLE_TEXT_BYTES: usize = 300;
/// For all the matches of one selector.
const MATCHED_TEXT_BYTES: usize = 16 << 20;

pub fn matches(page: &Page, selector: &str) -> Result<Value, Fault> {
    let nodes = page.select(selector);
    if nodes.is_empty() {
        return Err(Code::NoMatch
            .because(format!("Nothing matches \"{selector}\". page_study gives the selectors of the page's lists.")));
    }
    let texts = Texts::of(page);
    let room = MATCHED_TEXT_BYTES / nodes.len();
    let record = |node: Node| {
        let (text, is_whole) = texts.inside(node, room);
        let mut record = json!({ "tag": node.tag(), "text": if is_whole { text } else { text + "[cut]" } });
        for (name, value) in attributes(node) {
            record[if matches!(name.as_str(), "tag" | "text") { format!("@{name}") } else { name }] = value;
        }
        record
    };
    Ok(nodes.into_iter().map(record).collect())
}

pub fn dom_rows(page: &Page) -> Result<Vec<DomRow>, Fault> {
    if page.is_cut() || page.elements().count() > MOST_ELEMENTS {
        let message = format!(
            "The page has over {MOST_ELEMENTS} elements, or too much text. Read a part with page_state and @dom(css)."
        );
        return Err(Code::TooLarge.because(message));
    }
    let texts = Texts::of(page);
    let row = |node: Node| {
        let ((text, is_whole), rect) = (texts.inside(node, TABLE_TEXT_BYTES), node.rect());
        DomRow {
            node: node.index(),
            parent: node.parent().map(Node::index),
            tag: node.tag().into(),
            text: if is_whole { text } else { text + "…" },
            attributes: attributes(node),
            rect: [rect.x, rect.y, rect.width, rect.height],
            visible: node.is_visible(),
        }
    };
    Ok(page.elements().map(row).collect())
}

fn attributes(node: Node) -> Map<String, Value> {
    let labels =
        ["name", "id", "property", "aria-label", "placeholder"].into_iter().filter_map(|name| node.attribute(name));
    // A field's label is the nearest text before it.
    let before = (0..node.index()).rev().take(8).filter_map(|index| node.page().node(index).content());
    let shown = before
        .filter(|content| !content.trim().is_empty())
        .take(usize::from(matches!(node.tag(), "input" | "textarea")));
    let secret_label = || labels.clone().chain(shown.clone()).find(|label| mask::is_secret_name(label));
    let masked = |name: &str, value| match name {
        "value" | "content" => mask::labelled(secret_label().unwrap_or_default(), value),
        _ if name.starts_with("data-") => mask::labelled(name, value),
        _ => mask::text(value),
    };
    node.attributes()
        .filter(|(name, _)| !name.starts_with('#'))
        .map(|(name, value)| (name.into(), masked(name, value).into()))
        .collect()
}

/// All that the page shows as one masked text. It is masked before it is cut, since half a secret has no shape.
struct Texts {
    text: String,
    /// Where each node's part begins, and then the text's length.
    starts: Vec<usize>,
}

impl Texts {
    fn of(page: &Page) -> Self {
        let mut texts = Self { text: String::new(), starts: Vec::new() };
        let mut block_ends = vec![false; page.nodes().len() + 1];
        for node in page.nodes() {
            let is_block = node.has(Flags::BLOCK) || node.tag() == "br";
            block_ends[node.end()] |= is_block;
            if (is_block || block_ends[node.index()]) && !texts.text.ends_with(' ') {
                texts.text.push(' ');
            }
            texts.starts.push(texts.text.len());
            texts.text += &mask::text(node.content().filter(|_| node.is_visible()).unwrap_or_default());
        }
        texts.starts.push(texts.text.len());
        texts
    }

    /// At most `room` bytes of an element's text, and whether that is all.
    fn inside(&self, node: Node, room: usize) -> (String, bool) {
        let all = self.text[self.starts[node.index()]..self.starts[node.end()]].trim();
        let near = &all[..all.floor_char_boundary(room.saturating_mul(8))];
        // A secret may be spread over several elements.
        let text = mask::text(&collapse(near)).into_owned();
        let end = text.floor_char_boundary(room);
        (text[..end].to_owned(), end == text.len() && near.len() == all.len())
    }
}
