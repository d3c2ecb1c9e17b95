//! What an element is: a control of some kind, or a part of the page's structure.

pub use crate::dom::roles::{heading_level, is_within, role as declared_role, structure};
use crate::page::{Flags, Node};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Link,
    Button,
    Tab,
    MenuItem,
    Option,
    /// Declares nothing, but looks as if it takes a click.
    Clickable,
    Textbox,
    Password,
    Searchbox,
    /// An input whose value has a fixed form, by its type: a date, a time, a colour.
    Formatted(&'static str),
    Number,
    Slider,
    Select,
    Combobox,
    Listbox,
    Checkbox,
    Switch,
    Radio,
    File,
}

const FORMATTED: [&str; 6] = ["date", "time", "datetime-local", "month", "week", "color"];

impl Role {
    pub fn of(element: Node) -> Option<Self> {
        let native = Self::native(element);
        match (native, Self::declared(element)) {
            (Some(Self::Select | Self::Password | Self::File | Self::Formatted(_)), _) | (_, None) => native,
            (_, declared) => declared,
        }
    }

    fn native(element: Node) -> Option<Self> {
        let opens_list = || element.attribute("aria-haspopup") == Some("listbox");
        Some(match element.tag() {
            "a" if element.attribute("href").is_some() => Self::Link,
            "button" if opens_list() => Self::Combobox,
            "button" | "summary" => Self::Button,
            "select" => Self::Select,
            "textarea" => Self::Textbox,
            "input" => match input_type(element).as_str() {
                "hidden" => return None,
                "button" | "submit" | "reset" | "image" => Self::Button,
                "checkbox" => Self::Checkbox,
                "radio" => Self::Radio,
                "file" => Self::File,
                "password" => Self::Password,
                "number" => Self::Number,
                "range" => Self::Slider,
                _ if opens_list() || element.attribute("aria-autocomplete").is_some_and(|how| how != "none") => {
                    Self::Combobox
                }
                "search" => Self::Searchbox,
                other => FORMATTED.into_iter().find(|known| *known == other).map_or(Self::Textbox, Self::Formatted),
            },
            _ if is_editable(element) => Self::Textbox,
            _ => return None,
        })
    }

    fn declared(element: Node) -> Option<Self> {
        Some(match declared_role(element) {
            "link" => Self::Link,
            "button" if element.attribute("aria-haspopup") == Some("listbox") => Self::Combobox,
            "button" => Self::Button,
            "tab" => Self::Tab,
            "menuitem" | "treeitem" => Self::MenuItem,
            "option" => Self::Option,
            "textbox" => Self::Textbox,
            "searchbox" => Self::Searchbox,
            "spinbutton" => Self::Number,
            "slider" => Self::Slider,
            "combobox" => Self::Combobox,
            "listbox" => Self::Listbox,
            "checkbox" | "menuitemcheckbox" => Self::Checkbox,
            "switch" => Self::Switch,
            "radio" | "menuitemradio" => Self::Radio,
            _ => return None,
        })
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Link => "link",
            Self::Button => "button",
            Self::Tab => "tab",
            Self::MenuItem => "menuitem",
            Self::Option => "option",
            Self::Clickable => "clickable",
            Self::Textbox => "textbox",
            Self::Password => "password",
            Self::Searchbox => "searchbox",
            Self::Formatted(kind) => kind,
            Self::Number => "number",
            Self::Slider => "slider",
            Self::Select => "select",
            Self::Combobox => "combobox",
            Self::Listbox => "listbox",
            Self::Checkbox => "checkbox",
            Self::Switch => "switch",
            Self::Radio => "radio",
            Self::File => "file",
        }
    }

    /// It holds a value.
    pub fn is_field(self) -> bool {
        !matches!(self, Self::Link | Self::Button | Self::Tab | Self::MenuItem | Self::Option | Self::Clickable)
    }

    pub fn is_toggle(self) -> bool {
        matches!(self, Self::Checkbox | Self::Switch | Self::Radio)
    }

    pub fn is_named_by_content(self) -> bool {
        !self.is_field() || self.is_toggle()
    }
}

pub fn input_type(element: Node) -> String {
    element.attribute("type").unwrap_or_default().to_ascii_lowercase()
}

pub fn is_editable(element: Node) -> bool {
    element.attribute("contenteditable").is_some_and(|value| value != "false")
}

pub fn is_true(element: Node, attribute: &str) -> bool {
    element.attribute(attribute) == Some("true")
}

pub fn looks_clickable(element: Node) -> bool {
    let own_pointer = element.has(Flags::POINTER) && !element.parent().is_some_and(|parent| parent.has(Flags::POINTER));
    let focusable = element.attribute("tabindex").is_some_and(|index| !index.starts_with('-'))
        && structure(element).is_none()
        && !element.has(Flags::SCROLLS);
    !matches!(element.tag(), "html" | "body" | "label" | "iframe")
        && (own_pointer || focusable || element.attribute("onclick").is_some() || is_true(element, "draggable"))
}
