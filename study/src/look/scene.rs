//! The controls that a page shows, with their names.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use listwright_protocol::look::Spot;

use super::names::{Names, code_names};
use super::nearby;
use super::roles::{Role, is_editable, is_true, looks_clickable, structure};
pub use crate::dom::visibility::{is_faint, is_shown};
use crate::page::{Flags, Node, Page};

pub struct Scene<'p> {
    pub page: &'p Page,
    pub names: Names<'p>,
    /// In document order.
    pub controls: Vec<Control<'p>>,
    /// Elements and text nodes that say nothing but a field's name.
    pub captions: HashSet<Node<'p>>,
    /// The dialog that keeps the rest of the page from being used.
    pub modal: Option<Node<'p>>,
    namesakes: OnceCell<HashMap<(Role, String), Vec<Node<'p>>>>,
}

#[derive(Clone)]
pub struct Control<'p> {
    pub node: Node<'p>,
    pub role: Role,
    /// Its own names, the accessible name first.
    pub names: Vec<String>,
    /// Text that stands where a label would.
    pub nearby: Vec<String>,
}

impl<'p> Scene<'p> {
    pub fn new(page: &'p Page) -> Self {
        let names = Names::new(page);
        let mut scene = Self {
            page,
            names,
            controls: Vec::new(),
            captions: HashSet::new(),
            modal: None,
            namesakes: OnceCell::new(),
        };
        scene.gather(page.root(), false);
        scene.label_fields();
        scene
    }

    /// Returns whether the element is, or holds, a control.
    fn gather(&mut self, element: Node<'p>, in_control: bool) -> bool {
        let place = self.controls.len();
        let role = Role::of(element).filter(|&role| self.is_offered(element, role));
        if let Some(role) = role {
            self.controls.push(self.describe(element, role));
        }
        if element.tag() == "select" || (role.is_some() && is_editable(element)) {
            return role.is_some();
        }
        if structure(element) == Some("group") {
            self.captions.extend(self.names.referenced(element, "aria-labelledby"));
        }
        if structure(element) == Some("dialog") && is_shown(element) && is_modal(element) {
            self.modal = Some(element);
        }
        let inside = in_control || element.tag() == "label" || role.is_some_and(|role| role != Role::Listbox);
        let holds = element.child_elements().fold(false, |holds, child| self.gather(child, inside) | holds);
        let clickable = role.is_none() && !holds && !in_control && is_shown(element) && looks_clickable(element);
        if clickable {
            self.controls.insert(place, self.describe(element, Role::Clickable));
        }
        // The older form of a combobox wraps its input, and the two are one control.
        if role == Some(Role::Combobox)
            && let Some(input) = self.controls[place + 1..].iter().position(|inner| inner.node.tag() == "input")
        {
            let wrapper = self.controls.remove(place);
            self.controls[place + input].role = Role::Combobox;
            self.controls[place + input].names.splice(..0, wrapper.names);
        }
        role.is_some() || holds || clickable
    }

    fn is_offered(&self, element: Node<'p>, role: Role) -> bool {
        match role {
            Role::File => element.ancestors().take(3).any(is_shown),
            // A widget keeps such a field only to carry its value.
            _ if is_true(element, "aria-hidden") && element.attribute("tabindex") == Some("-1") => false,
            Role::Select if element.attribute("tabindex") == Some("-1") => {
                is_shown(element) && !is_tiny(element) && element.attribute("hidden").is_none()
            }
            // The part of a list's button that shows its value.
            Role::Textbox
                if element.tag() != "input"
                    && element.parent().is_some_and(|outer| Role::of(outer) == Some(Role::Combobox)) =>
            {
                false
            }
            _ if role.is_toggle() => {
                is_shown(element) || self.names.labels(element).iter().any(|label| is_shown(*label))
            }
            // An input that grows with its text may have no width yet.
            Role::Combobox => element.is_visible() && (is_shown(element) || element.rect().height > 0),
            _ => is_shown(element),
        }
    }

    fn label_fields(&mut self) {
        let fields: Vec<_> = self.fields().map(|field| field.node).collect();
        for field in self.controls.iter_mut().filter(|control| control.role.is_field()) {
            let labels = self.names.labels(field.node);
            let mut tied = self.names.referenced(field.node, "aria-labelledby");
            tied.retain(|label| !field.node.contains(*label));
            tied.extend(labels);
            if tied.is_empty() && (!field.role.is_toggle() || field.names.is_empty()) {
                let captions = nearby::captions(field.node, field.role, &fields);
                field.nearby = captions.iter().map(|caption| nearby::text_of(*caption)).collect();
                tied.extend(captions.first().filter(|_| field.names.is_empty()));
            }
            self.captions.extend(tied.into_iter().filter(|label| super::roles::heading_level(*label).is_none()));
        }
    }

    pub fn describe(&self, node: Node<'p>, role: Role) -> Control<'p> {
        Control { node, role, names: self.names.of(node, role), nearby: Vec::new() }
    }

    pub fn fields(&self) -> impl Iterator<Item = &Control<'p>> {
        self.controls.iter().filter(|control| control.role.is_field())
    }

    pub fn control(&self, node: Node<'p>) -> Option<&Control<'p>> {
        self.controls.binary_search_by_key(&node, |control| control.node).ok().map(|index| &self.controls[index])
    }

    /// Any element, as something to point at.
    pub fn as_control(&self, node: Node<'p>) -> Control<'p> {
        self.control(node).cloned().unwrap_or_else(|| self.describe(node, Role::of(node).unwrap_or(Role::Clickable)))
    }

    pub fn within(&self, container: Node<'p>) -> &[Control<'p>] {
        let from = |index: usize| self.controls.partition_point(|control| control.node.index() < index);
        &self.controls[from(container.index())..from(container.end())]
    }

    /// The controls of the same role and name, in order, itself among them.
    pub fn namesakes(&self, control: &Control<'p>) -> &[Node<'p>] {
        let all = self.namesakes.get_or_init(|| {
            let mut all: HashMap<_, Vec<_>> = HashMap::new();
            self.controls.iter().for_each(|each| all.entry((each.role, each.name())).or_default().push(each.node));
            all
        });
        all.get(&(control.role, control.name())).map_or(&[], Vec::as_slice)
    }

    /// Where a person would press: a box that is hidden behind its styling is pressed by its label.
    pub fn spot(&self, node: Node<'p>) -> Spot {
        let pressed = if !is_shown(node) || is_tiny(node) {
            let label = self.names.labels(node).iter().copied().find(|label| is_shown(*label));
            let wrapper = || node.ancestors().take(3).find(|outer| is_shown(*outer) && !is_tiny(*outer));
            match Role::of(node) {
                Some(role) if role.is_toggle() => label,
                Some(Role::Combobox) => wrapper(),
                _ => None,
            }
        } else {
            None
        };
        let frames = node.ancestors().filter(|outer| matches!(outer.tag(), "iframe" | "frame"));
        Spot { handle: pressed.unwrap_or(node).handle(), frames: frames.map(Node::handle).collect() }
    }
}

impl Control<'_> {
    pub fn name(&self) -> String {
        let own = self.names.first().or(self.nearby.first()).cloned();
        own.or_else(|| code_names(self.node).into_iter().next().filter(|_| self.role.is_field())).unwrap_or_default()
    }
}

fn is_tiny(element: Node) -> bool {
    element.frame().rendered && element.rect().width.min(element.rect().height) < 4
}

fn is_modal(dialog: Node) -> bool {
    is_true(dialog, "aria-modal")
        || dialog.tag() == "dialog"
        || dialog.ancestors().chain([dialog]).any(|outer| outer.has(Flags::FIXED))
}
