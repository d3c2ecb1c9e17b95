//! The text of a value as a person reads it, which is not always the text of its nodes.

use super::habits::are_tags;
use super::joins::split_price;
use crate::Node;
use crate::dom::facts::{Facts, role};
use crate::dom::shown::is_icon_name;
use crate::page::{Flags, collapse};
use crate::text::words::Vocabulary;
use crate::values::Form;

static FOOTNOTE_NAMES: Vocabulary = Vocabulary::new("footnote|fn|fnref|noteref|reference|ref|note|cite");
static SMILEY_NAMES: Vocabulary = Vocabulary::new("emoji|emojis|emoticon|smilie|smilies|smiley");

/// The character that a picture stands for.
pub fn emoji<'p>(node: Node<'p>) -> Option<&'p str> {
    let alt = (node.tag() == "img").then(|| node.attribute("alt"))??.trim();
    let is_sign = || !alt.contains(char::is_alphabetic) && alt.contains(|sign: char| sign >= '\u{203c}');
    (node.is_visible() && !alt.is_empty() && alt.len() <= 40 && (is_sign() || SMILEY_NAMES.names(node))).then_some(alt)
}

/// Those of an inline element that holds nothing else.
pub fn emojis(facts: &Facts, node: Node) -> Option<String> {
    let mass = facts.mass(node);
    let is_inline = node.tag() == "img" || !node.has(Flags::BLOCK);
    let signs =
        (mass.text == 0 && mass.images > 0 && is_inline).then(|| node.subtree().filter_map(emoji).collect::<String>());
    signs.filter(|signs| !signs.is_empty())
}

fn is_raised(node: Node) -> bool {
    node.tag() == "sup" || node.has(Flags::RAISED)
}

/// A ruby reading or a footnote's mark, which stands beside a value and is no part of it.
pub fn is_annotation(facts: &Facts, node: Node) -> bool {
    if matches!(node.tag(), "rt" | "rp" | "rtc") || role(node) == "doc-noteref" {
        return true;
    }
    let length = facts.mass(node).text;
    if !(1..=20).contains(&length)
        || !node.subtree().take(3).any(|inner| is_raised(inner) && facts.mass(inner).text == length)
    {
        return false;
    }
    let text = node.text();
    let is_marked = |inner: Node| inner.attribute("href").is_some() || FOOTNOTE_NAMES.names(inner);
    (text.starts_with('[') && text.ends_with(']'))
        || text.chars().all(|mark| "*†‡§".contains(mark))
        || (length <= 4 && text.ends_with(')'))
        || (length <= 4 && node.subtree().any(is_marked))
}

pub fn is_struck(node: Node) -> bool {
    matches!(node.tag(), "del" | "s" | "strike") || node.has(Flags::STRUCK)
}

/// Raised digits as characters of their own, so that they do not run into the word or number beside them.
fn raised_digits(facts: &Facts, node: Node, before: &str) -> Option<String> {
    let digits = (is_raised(node) && facts.mass(node).text <= 8).then(|| node.text())?;
    let raised = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize);
    let after =
        Some(node.end()).filter(|&at| at < facts.page.nodes().len()).and_then(|at| facts.page.node(at).content());
    let touches_number =
        before.ends_with(char::is_numeric) || after.is_some_and(|text| text.starts_with(char::is_numeric));
    if touches_number && digits.starts_with(|first| raised(first).is_some()) {
        return Some(digits.chars().map(|mark| raised(mark).unwrap_or(mark)).collect());
    }
    let word = before.chars().rev().take_while(|last| last.is_alphabetic()).take(3).count();
    // "m2" is how a unit is usually typed.
    if word < 3 || digits.len() > 3 {
        return None;
    }
    digits.chars().map(raised).collect()
}

/// The pieces of text in a short element, for [`split_price`].
pub fn parts(facts: &Facts, node: Node) -> Option<Vec<String>> {
    let mass = facts.mass(node);
    let is_plain = || !node.subtree().any(|inner| is_annotation(facts, inner));
    (mass.pieces > 1 && mass.pieces <= 3 && mass.text <= 24 && is_plain()).then(|| {
        node.subtree().filter(|part| !part.is_element()).map(Node::text).filter(|part| !part.is_empty()).collect()
    })
}

struct Reader<'a, 'p> {
    facts: &'a Facts<'p>,
    /// A table's cell, whose buttons, icons and former prices are left out or set apart.
    cell: Option<Node<'p>>,
    left_out: &'a [Node<'p>],
}

impl<'p> Reader<'_, 'p> {
    fn append(&self, node: Node<'p>, text: &mut String) {
        if let Some(content) = node.content() {
            return text.push_str(if node.is_visible() { content } else { "" });
        }
        if node.has(Flags::UNDISPLAYED) || node.tag() == "title" || is_annotation(self.facts, node) {
            return;
        }
        if self.left_out.contains(&node) {
            return text.push(' ');
        }
        // Ruby has a `display` of its own, which the snapshot counts as a block.
        let is_block = node.has(Flags::BLOCK) && !matches!(node.tag(), "ruby" | "rb");
        let gap = if is_block || node.tag() == "br" { " " } else { "" };
        text.push_str(gap);
        let whole = emoji(node).map(str::to_owned).or_else(|| raised_digits(self.facts, node, text));
        match whole.or_else(|| self.as_one_value(node)) {
            Some(whole) => text.push_str(&whole),
            None => node.children().for_each(|child| self.append(child, text)),
        }
        text.push_str(gap);
    }

    /// What a card would give as one value: a price that is split for the eye, or a run of tags.
    fn as_one_value(&self, node: Node<'p>) -> Option<String> {
        let cell = self.cell.filter(|_| self.facts.mass(node).pieces > 1)?;
        if are_tags(self.facts, node) {
            let tags: Vec<_> = self.facts.filled_children(node).map(|tag| text(self.facts, tag)).collect();
            return Some(tags.join(", "));
        }
        let (parts, shown) = (parts(self.facts, node)?, node.text());
        // Two figures on two lines of a cell are two values.
        let is_joined = node != cell || !shown.contains(' ') || node.subtree().any(is_raised) || {
            parts.windows(2).any(|pair| pair[1].starts_with(['.', ',']) || shown.contains(&pair.concat()))
        };
        let is_whole = !self.left_out.iter().any(|&inner| node.contains(inner));
        split_price(&parts, &shown).filter(|_| is_joined && is_whole).map(|price| format!(" {price} "))
    }
}

/// Adds an element's text to a line, keeping any space at its ends.
pub fn append<'p>(facts: &Facts<'p>, node: Node<'p>, line: &mut String) {
    Reader { facts, cell: None, left_out: &[] }.append(node, line);
}

pub fn text<'p>(facts: &Facts<'p>, node: Node<'p>) -> String {
    let mut line = String::new();
    append(facts, node, &mut line);
    collapse(&line)
}

/// The text of a cell, or of an element that a selector names, without a price that is struck out beside another.
pub fn whole_text<'p>(facts: &Facts<'p>, cell: Node<'p>, mut left_out: Vec<Node<'p>>) -> String {
    let mass = facts.mass(cell);
    if mass.pieces > 1 && mass.text <= 120 {
        left_out.extend(former_price(facts, cell));
        let is_glyph = |&node: &Node| matches!(node.tag(), "i" | "span") && is_icon_name(node);
        left_out.extend(cell.subtree().filter(is_glyph));
    }
    let mut line = String::new();
    Reader { facts, cell: Some(cell), left_out: &left_out }.append(cell, &mut line);
    collapse(&line)
}

/// The price that is struck out in a cell which also shows another amount.
pub fn former_price<'p>(facts: &Facts<'p>, cell: Node<'p>) -> Option<Node<'p>> {
    let struck = cell.subtree().skip(1).find(|&node| is_struck(node) && facts.mass(node).pieces > 0)?;
    let has_figure =
        |node: Node| node.is_visible() && node.content().is_some_and(|text| text.contains(char::is_numeric));
    let is_replaced = cell.subtree().any(|node| !struck.contains(node) && has_figure(node));
    (is_replaced && matches!(Form::of(&struck.text()), Form::Money | Form::Number)).then_some(struck)
}
