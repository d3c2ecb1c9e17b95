//! What a control holds, and whether it can be used.

use listwright_protocol::MASKED;

use super::names::content;
use super::roles::{Role, declared_role, input_type, is_editable, is_true};
use super::scene::{Control, Scene};
use super::wording::{clean, clip};
use crate::mask;
use crate::page::{Flags, Node};

impl<'p> Control<'p> {
    pub fn is_disabled(&self) -> bool {
        self.node.has(Flags::DISABLED)
            || self.node.ancestors().take(4).chain([self.node]).any(|node| is_true(node, "aria-disabled"))
    }

    pub fn is_read_only(&self) -> bool {
        // A list that takes no typing is often a read-only input.
        let typed = !matches!(self.role, Role::Combobox | Role::Select) && !self.role.is_toggle();
        is_true(self.node, "aria-readonly") || (typed && self.node.attribute("readonly").is_some())
    }

    pub fn is_required(&self) -> bool {
        self.node.attribute("required").is_some() || is_true(self.node, "aria-required")
    }

    pub fn is_checked(&self) -> bool {
        self.node.has(Flags::CHECKED)
            || ["aria-checked", "aria-pressed", "aria-selected"].iter().any(|name| is_true(self.node, name))
    }

    /// Whether the page tells if it is on or off.
    pub fn shows_checked(&self) -> bool {
        (self.node.tag() == "input" && self.role.is_toggle())
            || ["aria-checked", "aria-pressed", "aria-selected"].iter().any(|name| self.node.attribute(name).is_some())
    }

    pub fn is_secret(&self) -> bool {
        let autocomplete = self.node.attribute("autocomplete").unwrap_or_default();
        let by_kind =
            ["password", "one-time-code", "cc-number", "cc-csc"].iter().any(|kind| autocomplete.contains(kind));
        let by_name = || {
            self.names
                .iter()
                .chain(self.nearby.first())
                .map(String::as_str)
                .chain(self.node.attribute("name"))
                .any(mask::is_secret_name)
        };
        // A key is often shown in a field that is read-only.
        let holds_text = self.role == Role::Textbox || (self.takes_typing() && self.role != Role::Combobox);
        self.role == Role::Password
            || self.node.attribute("value") == Some(MASKED)
            || (holds_text && (by_kind || by_name()))
    }

    pub fn takes_typing(&self) -> bool {
        let native = matches!(self.node.tag(), "input" | "textarea") && self.node.attribute("readonly").is_none();
        matches!(self.role, Role::Textbox | Role::Password | Role::Searchbox | Role::Number | Role::Combobox)
            && (native || is_editable(self.node))
    }

    /// Whether pressing it sends its form.
    pub fn submits(&self) -> bool {
        match (self.node.tag(), input_type(self.node).as_str()) {
            ("input" | "button", "submit" | "image") => true,
            ("button", "") => self.form().is_some(),
            _ => false,
        }
    }

    pub fn form(&self) -> Option<Node<'p>> {
        let in_frame = self.node.ancestors().take_while(|outer| outer.tag() != "html");
        in_frame.into_iter().find(|outer| outer.tag() == "form" || matches!(declared_role(*outer), "form" | "search"))
    }

    /// The options of a native list.
    pub fn options(&self) -> impl Iterator<Item = Node<'p>> + use<'p> {
        self.node.subtree().filter(|node| node.tag() == "option")
    }
}

/// The text that a list's widget draws, without its options and without the copy of its label that some keep.
fn wording_of(widget: Node) -> String {
    let is_apart = |outer: Node| {
        matches!(outer.tag(), "legend" | "select")
            || (declared_role(outer) == "listbox" && widget.attribute("aria-expanded") != Some("false"))
    };
    let drawn = widget
        .subtree()
        .take(200)
        .filter(|node| node.is_visible() && !node.ancestors().take_while(|outer| *outer != widget).any(is_apart));
    clean(&drawn.filter_map(Node::content).collect::<Vec<_>>().join(" "))
}

pub fn option_text(option: Node) -> String {
    let text: String = option.subtree().filter_map(Node::content).collect();
    clean(option.attribute("label").unwrap_or(&text))
}

impl<'p> Scene<'p> {
    /// The value as a person sees it, masked.
    pub fn value(&self, control: &Control<'p>) -> String {
        let node = control.node;
        let own = || clean(node.attribute("value").unwrap_or_default());
        let value = match control.role {
            role if role.is_toggle() => return if control.is_checked() { "checked" } else { "unchecked" }.to_owned(),
            role if !role.is_field() => return control.name(),
            Role::Select => control
                .options()
                .filter(|option| option.has(Flags::CHECKED))
                .map(option_text)
                .collect::<Vec<_>>()
                .join(", "),
            Role::Listbox => {
                let chosen =
                    self.within(node).iter().filter(|option| option.role == Role::Option && option.is_checked());
                chosen.map(Control::name).collect::<Vec<_>>().join(", ")
            }
            Role::File => own().rsplit('\\').next().unwrap_or_default().to_owned(),
            Role::Combobox if node.tag() == "input" && own().is_empty() => self.shown_beside(node),
            _ if matches!(node.tag(), "input" | "textarea") => own(),
            Role::Combobox => wording_of(node),
            _ => node
                .attribute("aria-valuetext")
                .or(node.attribute("aria-valuenow"))
                .map_or_else(|| content(node), clean),
        };
        if !value.is_empty() && control.is_secret() { MASKED.to_owned() } else { clip(&value, 200) }
    }

    /// A list often empties its input and draws what was chosen next to it.
    fn shown_beside(&self, input: Node<'p>) -> String {
        let is_widget = |outer: &Node<'p>| {
            self.within(*outer).iter().all(|other| other.node == input || !other.role.is_field())
                && !outer.subtree().take(200).any(|node| self.captions.contains(&node) || node.tag() == "label")
        };
        input
            .ancestors()
            .take(3)
            .take_while(is_widget)
            .map(wording_of)
            .find(|text| !text.is_empty())
            .unwrap_or_default()
    }
}
