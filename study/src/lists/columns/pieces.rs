//! Cuts a row into the values that a person sees in it. Neither boxes nor fonts are consulted, so a
//! fetched page is cut as the rendered one was.

use std::cell::Cell;

use super::addresses::{self, Pictures};
use super::habits::{Habits, bare_text, kind};
use super::joins::{is_price_range, is_sign_of, split_price};
use super::labels::{ends_as_label, may_be_label};
use super::reading::{self, emojis, is_annotation};
use crate::Node;
use crate::dom::facts::{Facts, is_heading, lineage, width};
use crate::dom::links;
use crate::dom::shown::{is_control, is_errand, is_icon_name, unwritten_value};
use crate::page::{Flags, collapse};
use crate::text::words::Vocabulary;
use crate::values::Form;

/// A row with more values than this has the rest of its text in the last of them, and counts as cut.
const MOST_PIECES: usize = 250;

static HIGHLIGHTS: Vocabulary =
    Vocabulary::new("highlight|highlighted|hl|hit|match|matched|searchmatch|searchword|keyword|query");
static ADD_ONS: Vocabulary = Vocabulary::new("badge|count|counter|price|date|time|label|tag|pill|chip|status|meta|new");

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Medium {
    Text,
    Link,
    Image,
}

pub struct Piece<'p> {
    pub role: Medium,
    pub text: String,
    /// The innermost element that holds all of it, and the part of the row or the cell that it lies in.
    pub node: Node<'p>,
    pub root: Node<'p>,
    /// It shares its element with other pieces.
    pub is_bare: bool,
    pub is_control: bool,
    /// A style strikes it out.
    pub is_struck: bool,
    pub label: Option<String>,
}

pub struct Cutter<'a, 'p> {
    pub facts: &'a Facts<'p>,
    pub habits: &'a Habits,
    pub pictures: &'a Pictures,
    /// False under a recipe of the first release, whose slots do not tell prices apart by their style.
    pub sees_styles: bool,
    /// The heads of all rows, sorted; one inside another row is not part of it.
    pub heads: &'a [Node<'p>],
    /// A row had more than [`MOST_PIECES`] values.
    pub is_cut: Cell<bool>,
}

impl<'p> Cutter<'_, 'p> {
    pub fn cut(&self, roots: impl Iterator<Item = Node<'p>>) -> Vec<Piece<'p>> {
        let mut pieces = Vec::new();
        for root in roots {
            if root.is_element() {
                self.element(root, root, &mut pieces);
            } else if let Some(parent) = root.parent() {
                self.push(root.text(), parent, parent, true, &mut pieces);
            }
        }
        pieces
    }

    fn is_left_out(&self, node: Node, root: Node) -> bool {
        let is_ligature =
            || self.facts.mass(node).pieces == 1 && matches!(node.tag(), "i" | "span") && is_icon_name(node);
        node.has(Flags::UNDISPLAYED)
            || matches!(node.tag(), "script" | "title" | "datalist")
            || (node != root && self.heads.binary_search(&node).is_ok())
            || is_ligature()
            || (node != root && is_annotation(self.facts, node))
            || (node != root && is_errand(self.facts, node))
    }

    fn element(&self, node: Node<'p>, root: Node<'p>, pieces: &mut Vec<Piece<'p>>) {
        if self.is_left_out(node, root) {
            return;
        }
        let mass = self.facts.mass(node);
        if mass.pieces > 1
            && let Some(text) = self.as_one_value(node, root)
        {
            self.push(text, node, root, false, pieces);
            let is_short = mass.text < 60;
            node.subtree()
                .take(if is_short { usize::MAX } else { 1 })
                .for_each(|inner| self.push_address(inner, root, pieces));
            return;
        }
        self.push_address(node, root, pieces);
        if mass.text == 0
            && let Some(text) = unwritten_value(node)
        {
            return self.push(text, node, root, false, pieces);
        }
        if !matches!(node.tag(), "svg" | "select") {
            self.children(node, root, pieces);
        }
    }

    fn children(&self, node: Node<'p>, root: Node<'p>, pieces: &mut Vec<Piece<'p>>) {
        let bare = bare_text(self.facts, node);
        let total = self.facts.mass(node).text;
        let mut line = String::new();
        let flush = |line: &mut String, pieces: &mut Vec<Piece<'p>>| {
            if line.bytes().all(|byte| byte.is_ascii_whitespace()) {
                return line.clear();
            }
            let text = collapse(&std::mem::take(line));
            let is_bare = width(&text) < total;
            self.push(text, node, root, is_bare, pieces);
        };
        let mut repeating: Option<(u32, usize)> = None;
        for child in node.children() {
            if let Some(content) = child.content() {
                line.push_str(if child.is_visible() { content } else { "" });
            } else if child.tag() == "br" {
                let is_wrapped = bare > 120 || self.is_title(node, root);
                if is_wrapped { line.push(' ') } else { flush(&mut line, pieces) }
            } else if let Some(signs) = emojis(self.facts, child).filter(|_| bare > 0 || node.tag() == "p") {
                line.push_str(&signs);
                self.push_address(child, root, pieces);
            } else if self.facts.mass(child).text == 0 {
                line.push_str(if child.has(Flags::BLOCK) || !child.subtree().all(Node::is_element) { " " } else { "" });
                self.element(child, root, pieces);
            } else if self.is_left_out(child, root) {
                continue;
            } else if self.flows(child, node, root, bare) {
                reading::append(self.facts, child, &mut line);
            } else {
                flush(&mut line, pieces);
                let own = kind(child, root);
                let is_more = |&(kind, _): &(u32, usize)| kind == own && self.facts.mass(child).pieces <= 2;
                match repeating.filter(is_more).and_then(|(_, at)| pieces.get_mut(at)) {
                    Some(first) => first.text.extend([", ", &reading::text(self.facts, child)]),
                    None => {
                        let start = pieces.len();
                        self.element(child, root, pieces);
                        let at = pieces[start..].iter().position(|piece| piece.role == Medium::Text);
                        repeating = at.filter(|_| self.habits.is_repeated(own)).map(|at| (own, start + at));
                    }
                }
            }
        }
        flush(&mut line, pieces);
    }

    fn is_title(&self, node: Node, root: Node) -> bool {
        let mut around = lineage(node).take_while(|&outer| root.contains(outer)).take(3);
        around.any(|outer| is_heading(outer) || (outer.tag() == "a" && outer != root))
    }

    /// Whether an inline element is part of the sentence around it, not a value of its own.
    fn flows(&self, child: Node<'p>, parent: Node<'p>, root: Node<'p>, bare: usize) -> bool {
        let is_unnamed = child.attribute("class").is_none() && child.attribute("itemprop").is_none();
        if matches!(child.tag(), "mark" | "ruby" | "rb")
            || (!is_unnamed
                && !child.has(Flags::BLOCK)
                && self.facts.mass(child).pieces == 1
                && bare > 0
                && HIGHLIGHTS.names(child))
        {
            return true;
        }
        let is_emphasis =
            matches!(child.tag(), "b" | "strong" | "em" | "i" | "u" | "sub" | "sup" | "code" | "abbr" | "q" | "bdi");
        if child.has(Flags::BLOCK) || matches!(child.tag(), "time" | "del" | "s" | "button") {
            return false;
        }
        if is_emphasis && is_unnamed && is_inside_number(child, parent) {
            return true;
        }
        if bare == 0 {
            let is_twin = |other: Node| other.tag() == child.tag();
            return is_emphasis
                && is_unnamed
                && self.is_title(parent, root)
                && self.facts.filled_children(parent).nth(1).is_some()
                && self.facts.filled_children(parent).take(8).all(is_twin);
        }
        let before = self.facts.between(parent.index(), child.index()).text;
        let after = self.facts.between(child.end(), parent.end()).text;
        if self.is_title(parent, root) && child.tag() != "a" && child.tag() != "small" {
            return is_unnamed || ((after > 0 || is_emphasis) && !ADD_ONS.names(child));
        }
        let is_labelled = || {
            let previous = child.page().node(child.index() - 1).content().unwrap_or_default();
            ends_as_label(previous.trim()) || ends_as_label(&child.text())
        };
        let is_in_sentence = bare >= 60 && before > 0 && after > 0;
        let is_figure = || Form::of(&child.text()) != Form::Words && !matches!(child.tag(), "sub" | "sup");
        (is_in_sentence || (is_emphasis && is_unnamed && !self.habits.is_field(kind(child, root)) && !is_figure()))
            && !is_labelled()
    }

    /// The text of an element with several text nodes, if they are one value.
    fn as_one_value(&self, node: Node<'p>, root: Node<'p>) -> Option<String> {
        let mass = self.facts.mass(node);
        let holds_row = || {
            self.heads.get(self.heads.partition_point(|&head| head <= node)).is_some_and(|&head| node.contains(head))
        };
        if node.tag() == "time" || (self.habits.is_running(kind(node, root)) && !holds_row()) {
            return Some(reading::text(self.facts, node));
        }
        if node != root && mass.text <= 32 && mass.pieces <= 4 && is_price_range(node) {
            return Some(node.text());
        }
        let parts = reading::parts(self.facts, node).filter(|_| node != root)?;
        let is_inline = || node.subtree().skip(1).all(|inner| !inner.has(Flags::BLOCK) && inner.tag() != "br");
        let is_measure = matches!(&parts[..], [number, unit] if Form::of(number) == Form::Number && may_be_label(unit) && !unit.starts_with(char::is_uppercase));
        split_price(&parts, &node.text()).or_else(|| (is_measure && is_inline()).then(|| node.text()))
    }

    fn push(&self, text: String, node: Node<'p>, root: Node<'p>, is_bare: bool, pieces: &mut Vec<Piece<'p>>) {
        let is_separator = |character: char| character.is_whitespace() || "|·•,;/›»".contains(character);
        let text = if is_bare { trimmed(&text, is_separator).to_owned() } else { text };
        let is_sign = |character: char| {
            is_separator(character)
                || "^¶-–—−+▸▾▶▼►()[]:.<>«\u{200e}\u{200f}".contains(character)
                || ('\u{e000}'..='\u{f8ff}').contains(&character)
        };
        if text.chars().all(is_sign) {
            return;
        }
        let is_full = self.is_full(pieces);
        match pieces.iter_mut().rev().take(4).find(|last| last.role == Medium::Text) {
            Some(last) if is_full => last.text.extend([" ", &text]),
            Some(last) if is_sign_of(last, &text, node) => last.text.push_str(&text),
            _ => {
                let is_control = is_control(self.facts, node, root);
                let is_struck = self.sees_styles && lineage(node).take(3).any(|outer| outer.has(Flags::STRUCK));
                pieces.push(Piece {
                    role: Medium::Text,
                    text,
                    node,
                    root,
                    is_bare,
                    is_control,
                    is_struck,
                    label: None,
                });
            }
        }
    }

    fn push_address(&self, node: Node<'p>, root: Node<'p>, pieces: &mut Vec<Piece<'p>>) {
        if !node.is_element() {
            return;
        }
        let (link, picture) = match node.tag() {
            "img" => (None, self.pictures.of_image(node)),
            _ => (
                links::shown_target(node).or_else(|| addresses::scripted_target(node)),
                addresses::background(node, self.facts.mass(node).is_empty()),
            ),
        };
        for (role, address) in [(Medium::Link, link), (Medium::Image, picture)] {
            let Some(text) = address.filter(|_| node.is_visible() && !self.is_full(pieces)) else { continue };
            let lower = text.to_ascii_lowercase();
            let is_action = ["add-to-cart", "addtocart", "cart/add", "wishlist/", "compare/add"]
                .iter()
                .any(|action| lower.contains(action));
            // A gallery gets two columns, not one for each picture.
            let is_twin = |piece: &&mut Piece| {
                role == Medium::Image && piece.role == role && kind(piece.node, root) == kind(node, root)
            };
            match pieces.iter_mut().filter(is_twin).nth(1) {
                Some(second) => second.text.extend([" ", &text]),
                None => pieces.extend((!is_action).then_some(Piece {
                    role,
                    text,
                    node,
                    root,
                    is_bare: false,
                    is_control: false,
                    is_struck: false,
                    label: None,
                })),
            }
        }
    }

    /// Asked for a value that is about to be added.
    fn is_full(&self, pieces: &[Piece]) -> bool {
        let is_full = pieces.len() >= MOST_PIECES;
        self.is_cut.set(self.is_cut.get() || is_full);
        is_full
    }
}

/// As a search marks the digits that it matched. Raised digits and a price's cents are parts of their own.
fn is_inside_number(child: Node, parent: Node) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    let text_at = |index: usize| {
        let node = Some(index).filter(|&index| index < parent.end()).map(|index| child.page().node(index));
        node.filter(|node| node.parent() == Some(parent)).and_then(Node::content).unwrap_or_default()
    };
    let own = child.children().next().and_then(Node::content).unwrap_or_default();
    let is_joined = (text_at(child.index() - 1).ends_with(is_digit) && own.starts_with(is_digit))
        || (own.ends_with(is_digit) && text_at(child.end()).starts_with(is_digit));
    is_joined && !matches!(child.tag(), "sub" | "sup") && Form::of(&parent.text()) != Form::Money
}

/// Without the separators at its ends; a dash counts as one only where a space follows it.
fn trimmed(text: &str, is_separator: impl Fn(char) -> bool + Copy) -> &str {
    let text = ["- ", "– ", "— "].iter().find_map(|dash| text.strip_prefix(dash)).unwrap_or(text);
    let text = [" -", " –", " —"].iter().find_map(|dash| text.strip_suffix(dash)).unwrap_or(text);
    if text.starts_with('/') && !text.starts_with("/ ") {
        text.trim_end_matches(is_separator)
    } else {
        text.trim_matches(is_separator)
    }
}
