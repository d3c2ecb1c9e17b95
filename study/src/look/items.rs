//! A page in reading order: headings, lines of text and controls, inside the structures that hold them.

use super::names::content;
use super::roles::{Role, heading_level, is_true, structure};
use super::scene::{Control, Scene};
use super::wording::clean;
use crate::dom::facts::common_ancestor;
use crate::page::{Flags, Node};

pub struct Item<'s, 'p> {
    pub node: Node<'p>,
    pub part: Part<'s, 'p>,
    /// The index of the group that holds it.
    pub group: Option<usize>,
}

pub enum Part<'s, 'p> {
    /// Its kind and its name.
    Group(&'static str, String),
    Heading(usize, String),
    Text(String),
    Image(String),
    Control(&'s Control<'p>),
}

impl Item<'_, '_> {
    pub fn words(&self) -> String {
        match &self.part {
            Part::Group(_, words) | Part::Heading(_, words) | Part::Text(words) | Part::Image(words) => words.clone(),
            Part::Control(control) => control.name(),
        }
    }

    pub fn kind(&self) -> Option<&'static str> {
        if let Part::Group(kind, _) = self.part { Some(kind) } else { None }
    }
}

/// The indexes of the groups around an item, innermost first.
pub fn groups_around(items: &[Item], index: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(items[index].group, |group| items[*group].group)
}

impl<'p> Scene<'p> {
    pub fn items(&self) -> Vec<Item<'_, 'p>> {
        let mut reader = Reader { scene: self, items: Vec::new(), group: None, line: String::new(), span: None };
        reader.read(self.page.root(), false);
        reader.end_line();
        reader.items
    }
}

struct Reader<'s, 'p> {
    scene: &'s Scene<'p>,
    items: Vec<Item<'s, 'p>>,
    group: Option<usize>,
    line: String,
    /// The first and last text nodes of the line.
    span: Option<(Node<'p>, Node<'p>)>,
}

impl<'s, 'p> Reader<'s, 'p> {
    /// `said`: the text here has been given already, as a name.
    fn read(&mut self, node: Node<'p>, said: bool) {
        let said = said || self.scene.captions.contains(&node);
        if let Some(text) = node.content() {
            if !said && node.is_visible() {
                self.line.push_str(text);
                if !text.trim().is_empty() {
                    self.span = Some((self.span.map_or(node, |(first, _)| first), node));
                }
            }
        } else if let Some(control) = self.scene.control(node) {
            self.push(node, Part::Control(control));
            self.read_children(node, control.role != Role::Listbox);
        } else if node.has(Flags::UNDISPLAYED) || matches!(node.tag(), "select" | "title" | "datalist") {
            // A box that its styling hides is still a control.
            self.scene.within(node).iter().for_each(|control| self.push(control.node, Part::Control(control)));
        } else if let Some(kind) = kind_of_group(node) {
            self.read_group(node, kind, said);
        } else if let Some(level) = heading_level(node).filter(|_| !said && node.is_visible()) {
            let words = content(node);
            if !words.is_empty() && !self.scene.within(node).iter().any(|control| control.names.contains(&words)) {
                self.push(node, Part::Heading(level, words));
            }
            self.read_children(node, true);
        } else if node.tag() == "img" {
            let words = content(node);
            if !said && node.is_visible() && !words.is_empty() {
                self.push(node, Part::Image(words));
            }
        } else if node.has(Flags::BLOCK) || node.tag() == "br" {
            self.end_line();
            let names_group = self.group.is_some_and(|group| Some(self.items[group].node) == node.parent());
            self.read_children(node, said || (names_group && matches!(node.tag(), "legend" | "caption")));
            self.end_line();
        } else {
            self.read_children(node, said);
        }
    }

    fn read_children(&mut self, element: Node<'p>, said: bool) {
        element.children().for_each(|child| self.read(child, said));
    }

    fn read_group(&mut self, element: Node<'p>, kind: &'static str, said: bool) {
        self.push(element, Part::Group(kind, self.scene.names.of_group(element)));
        let place = self.items.len() - 1;
        let outer = self.group.replace(place);
        self.read_children(element, said);
        self.end_line();
        self.group = outer;
        if self.items.len() == place + 1 {
            self.items.pop();
        }
    }

    fn push(&mut self, node: Node<'p>, part: Part<'s, 'p>) {
        self.end_line();
        self.items.push(Item { node, part, group: self.group });
    }

    fn end_line(&mut self) {
        if let Some((first, last)) = self.span.take() {
            let words = clean(&self.line);
            let node = common_ancestor(first.parent().unwrap_or(first), last);
            if words.chars().any(char::is_alphanumeric) && !is_for_readers_only(node) {
                self.items.push(Item { node, part: Part::Text(words), group: self.group });
            }
        }
        self.line.clear();
    }
}

fn kind_of_group(element: Node) -> Option<&'static str> {
    let floats = element.has(Flags::FIXED) && !is_true(element, "aria-hidden") && element.is_visible();
    structure(element).or(floats.then_some("overlay"))
}

/// The running commentary that a widget keeps for screen readers, in a box of one pixel.
fn is_for_readers_only(element: Node) -> bool {
    let is_speck = |node: Node| (1..=2).contains(&node.rect().width) && node.rect().height <= 2;
    element.ancestors().take(2).chain([element]).any(|node| is_speck(node) && node.attribute("aria-live").is_some())
}
