//! Accessible names, after the W3C's computation.

use std::collections::HashMap;

use super::roles::{Role, heading_level, input_type, is_true};
use super::wording::{clean, clip};
use crate::dom::facts::common_ancestor;
use crate::page::{Flags, Node, Page};
use crate::text::words::spaced_at_humps;

const LONGEST_NAME: usize = 200;

pub struct Names<'p> {
    ids: HashMap<&'p str, Vec<Node<'p>>>,
    /// The `<label>` elements of each field.
    labels: HashMap<Node<'p>, Vec<Node<'p>>>,
}

impl<'p> Names<'p> {
    pub fn new(page: &'p Page) -> Self {
        let mut names = Self { ids: HashMap::new(), labels: HashMap::new() };
        for element in page.elements() {
            if let Some(id) = element.attribute("id") {
                names.ids.entry(id).or_default().push(element);
            }
        }
        for label in page.elements().filter(|element| element.tag() == "label") {
            let holder = label.attribute("for").and_then(|id| names.by_id(label, id)).unwrap_or(label);
            // A label may point at a widget's wrapper or shadow host.
            let takes_label = |node: &Node| Role::of(*node).is_some_and(|role| role.is_field() || *node == holder);
            let radios = holder.subtree().take(200).filter(|node| Role::of(*node) == Some(Role::Radio));
            if let Some(field) = holder.subtree().take(200).find(takes_label).filter(|_| radios.count() < 2) {
                names.labels.entry(field).or_default().push(label);
            }
        }
        names
    }

    /// Shadow roots and frames reuse ids, so the one that is nearest in the tree is meant.
    pub fn by_id(&self, from: Node<'p>, id: &str) -> Option<Node<'p>> {
        let all = self.ids.get(id)?;
        let next = all.partition_point(|element| *element < from);
        let neighbours = all[next.saturating_sub(1)..all.len().min(next + 1)].iter().copied();
        neighbours
            .filter(|element| element.frame().id == from.frame().id)
            .max_by_key(|element| common_ancestor(from, *element).depth())
    }

    pub fn referenced(&self, from: Node<'p>, attribute: &str) -> Vec<Node<'p>> {
        from.attribute(attribute)
            .unwrap_or_default()
            .split_ascii_whitespace()
            .filter_map(|id| self.by_id(from, id))
            .collect()
    }

    pub fn labels(&self, field: Node<'p>) -> &[Node<'p>] {
        self.labels.get(&field).map_or(&[], Vec::as_slice)
    }

    /// The name that ARIA attributes give.
    pub fn declared(&self, element: Node<'p>) -> String {
        let mut sources = self.referenced(element, "aria-labelledby");
        // A list's button often names itself by its label and then by its own value.
        if Role::of(element) == Some(Role::Combobox) {
            sources.retain(|source| !element.contains(*source));
        }
        let joined = clean(&sources.into_iter().map(content).collect::<Vec<_>>().join(" "));
        if joined.is_empty() { attribute(element, "aria-label") } else { joined }
    }

    /// Every name that the control has, the accessible name first.
    pub fn of(&self, control: Node<'p>, role: Role) -> Vec<String> {
        let mut names = vec![self.declared(control)];
        names.extend(self.labels(control).iter().map(|label| content(*label)));
        if control.tag() == "input" && role == Role::Button {
            names.extend([attribute(control, "value"), attribute(control, "alt")]);
            names.extend((input_type(control) == "submit" && names.concat().is_empty()).then(|| "Submit".to_owned()));
        } else if role.is_named_by_content() {
            names.push(content(control));
        }
        names.extend(["placeholder", "aria-placeholder", "title"].map(|name| attribute(control, name)));
        let host = control.ancestors().take(5).find(|outer| outer.has(Flags::SHADOW_HOST) && outer.tag().contains('-'));
        if let Some(host) = host.filter(|_| names.concat().is_empty()) {
            names.extend(["label", "aria-label", "title"].map(|name| attribute(host, name)));
        }
        names.retain(|name| !name.is_empty());
        names.dedup();
        names
    }

    /// The name of a form, group, dialog or landmark.
    pub fn of_group(&self, group: Node<'p>) -> String {
        let declared = self.declared(group);
        if !declared.is_empty() {
            return declared;
        }
        let caption = group.child_elements().find(|child| matches!(child.tag(), "legend" | "caption"));
        caption.map_or_else(|| attribute(group, "title"), content)
    }
}

fn attribute(element: Node, name: &str) -> String {
    element.attribute(name).map(|value| clip(&clean(value), LONGEST_NAME)).unwrap_or_default()
}

/// The text of an element with that of its images, but without the values of fields inside it.
pub fn content(element: Node) -> String {
    let mut text = String::new();
    let hidden_counts = !element.is_visible();
    element.children().for_each(|child| append(child, hidden_counts, true, &mut text));
    if text.trim().is_empty() {
        // An icon that is hidden from readers is still what a person sees.
        element.children().for_each(|child| append(child, hidden_counts, false, &mut text));
        text.push_str(element.attribute("alt").unwrap_or_default());
    }
    clip(&clean(&text), LONGEST_NAME)
}

fn append(node: Node, hidden_counts: bool, strict: bool, text: &mut String) {
    if text.len() > 4 * LONGEST_NAME {
        return;
    }
    if let Some(content) = node.content() {
        text.push_str(if hidden_counts || node.is_visible() { content } else { "" });
        return;
    }
    let is_title = node.tag() == "title";
    let left_out = (node.has(Flags::UNDISPLAYED) && !hidden_counts && !is_title)
        || (strict && is_true(node, "aria-hidden"))
        || Role::of(node).is_some_and(|role| !role.is_named_by_content());
    if left_out {
        return;
    }
    if let Some(name) = node.attribute("aria-label").or(node.attribute("alt")) {
        text.extend([" ", name, " "]);
        return;
    }
    let gap = if node.has(Flags::BLOCK) || node.tag() == "br" || heading_level(node).is_some() { " " } else { "" };
    text.push_str(gap);
    node.children().for_each(|child| append(child, hidden_counts || is_title, strict, text));
    text.push_str(gap);
}

/// The words of the attributes by which the page's own code knows a control.
pub fn code_names(control: Node) -> Vec<String> {
    let spaced = |name: &str| clean(&spaced_at_humps(&name.chars().take(60).collect::<String>()));
    ["name", "data-testid", "id"].iter().filter_map(|name| control.attribute(name)).map(spaced).collect()
}
