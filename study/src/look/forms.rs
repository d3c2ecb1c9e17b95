//! The `forms` view: every field with its value and choices, under the form that sends it.

use super::roles::{Role, input_type, structure};
use super::scene::{Control, Scene};
use super::state::option_text;
use super::wording::{Keywords, clean, clip};
use super::writer::Writer;
use crate::page::Node;

const MOST_OPTIONS: usize = 25;

pub fn forms(writer: &mut Writer, task: &Keywords) -> String {
    let scene = writer.scene;
    let mut forms: Vec<(Node, Vec<&Control>)> = Vec::new();
    for field in scene.fields() {
        let form = scene.form_of(field);
        match forms.iter_mut().rev().take(8).find(|(known, _)| *known == form) {
            Some((_, fields)) => fields.push(field),
            None => forms.push((form, vec![field])),
        }
    }
    let mut blocks = Vec::new();
    for (form, fields) in forms {
        let mut block = heading(scene, form);
        let mut group = None;
        for field in fields {
            let own_group = field
                .node
                .ancestors()
                .take_while(|outer| *outer != form)
                .find(|outer| structure(*outer) == Some("group"));
            let name = own_group.map(|group| scene.names.of_group(group)).unwrap_or_default();
            if std::mem::replace(&mut group, own_group) != own_group && !name.is_empty() {
                block += &format!(" {name}:\n");
            }
            block +=
                &format!("{}{}{}\n", if name.is_empty() { " " } else { "  " }, writer.control(field), details(field));
        }
        for button in scene.within(form).iter().filter(|control| control.role == Role::Button).take(8) {
            block += &format!(" {}{}\n", writer.control(button), if button.submits() { " submits" } else { "" });
        }
        blocks.push(block);
    }
    if blocks.iter().any(|block| task.found_in(block) > 0) {
        blocks.retain(|block| task.found_in(block) > 0);
    }
    if blocks.is_empty() { "The page shows no fields.".to_owned() } else { blocks.concat() }
}

impl<'p> Scene<'p> {
    /// The field's form, else the nearest element around it that holds a button or is a landmark.
    pub fn form_of(&self, field: &Control<'p>) -> Node<'p> {
        let is_enough = |outer: &Node<'p>| {
            matches!(structure(*outer), Some("dialog" | "aside" | "header" | "footer" | "main"))
                || outer.tag() == "body"
                || (outer.depth() + 1 < field.node.depth() || self.within(*outer).len() > 2)
                    && self
                        .within(*outer)
                        .last()
                        .is_some_and(|last| last.role == Role::Button && last.name().chars().count() > 1)
        };
        field.form().or_else(|| field.node.ancestors().find(is_enough)).unwrap_or(field.node)
    }
}

fn heading<'p>(scene: &Scene<'p>, form: Node<'p>) -> String {
    let name = scene.names.of_group(form);
    if form.tag() != "form" {
        return format!("fields {name}").trim_end().to_owned() + ":\n";
    }
    let method = clip(&clean(form.attribute("method").unwrap_or("get")).to_uppercase(), 10);
    let action = clip(&clean(form.attribute("action").unwrap_or_default()), 200);
    format!("{} ({}):\n", format!("form {name}").trim_end(), format!("{method} {action}").trim_end())
}

fn details(field: &Control) -> String {
    let node = field.node;
    let mut details = String::new();
    if field.role == Role::Textbox && !matches!(input_type(node).as_str(), "" | "text") {
        details += &format!(" {}", clip(&clean(&input_type(node)), 20));
    }
    for name in ["name", "min", "max", "accept"] {
        details.extend(node.attribute(name).map(|value| format!(" {name}={}", clip(&clean(value), 60))));
    }
    details.extend(field.is_required().then_some(" required"));
    let options: Vec<_> =
        field.options().map(|option| clip(&option_text(option), 40)).filter(|text| !text.is_empty()).collect();
    if !options.is_empty() {
        details += &format!(" options: {}", options[..options.len().min(MOST_OPTIONS)].join(" | "));
        details.extend((options.len() > MOST_OPTIONS).then(|| format!(" +{} more", options.len() - MOST_OPTIONS)));
    }
    details
}
