//! How a control is made to hold a value, decided before anything on the page is touched.

use listwright_protocol::Code;
use listwright_protocol::look::{Plan, Purpose};

use super::choices::{self, Choice};
use super::find::Refusal;
use super::formats;
use super::labels::Match;
use super::roles::{Role, is_true, is_within};
use super::scene::{Control, Scene};
use super::state::option_text;
use super::wording::{Fit, clean, clip, fit, fold, is_one_of, mentions};
use super::writer::Writer;
use crate::page::{Flags, Node};

/// May move `chosen` on to the control that does the work, such as a form's button.
pub fn plan<'p>(
    writer: &mut Writer<'_, 'p>,
    chosen: &mut Match<'p>,
    purpose: Purpose,
    value: &str,
) -> Result<Plan, Refusal> {
    let scene = writer.scene;
    match purpose {
        Purpose::Submit => match scene.submitter(&chosen.control) {
            Some(button) => chosen.control = button.clone(),
            None => return Ok(Plan::Send),
        },
        Purpose::Upload => chosen.control = file_input(scene, &chosen.control).unwrap_or(&chosen.control).clone(),
        Purpose::Fill | Purpose::Type if chosen.members.is_empty() => widen(scene, chosen, value),
        _ => {}
    }
    let control = &chosen.control;
    let choosing = purpose == Purpose::Fill
        && (control.role == Role::Radio && !chosen.members.is_empty()
            || chosen.members.len() > 1 && !control.takes_typing());
    if choosing && (control.role.is_toggle() || !control.role.is_field()) {
        return among(writer, &chosen.members, value);
    }
    usable(writer, control, matches!(purpose, Purpose::Fill | Purpose::Type))?;
    match purpose {
        Purpose::Upload => Ok(Plan::Attach),
        Purpose::Type if control.takes_typing() => Ok(Plan::Type),
        Purpose::Fill => {
            formats::parts(scene, &chosen.members, value).map_or_else(|| filling(writer, control, value), Ok)
        }
        _ => Ok(Plan::Press),
    }
}

/// A wrapper stands for the field in it, and a radio button that is given another's name for its group.
fn widen<'p>(scene: &Scene<'p>, chosen: &mut Match<'p>, value: &str) {
    let Control { node, role, .. } = chosen.control;
    if role == Role::Radio && switch(value).is_none() {
        let holder =
            node.ancestors().find(|outer| scene.within(*outer).iter().filter(|other| other.role == role).count() > 1);
        let same_group =
            |other: &&Control| other.role == role && other.node.attribute("name") == node.attribute("name");
        chosen.members = scene.within(holder.unwrap_or(node)).iter().filter(same_group).cloned().collect();
    } else if role == Role::Listbox {
        chosen.members = scene.within(node).iter().filter(|option| option.role == Role::Option).cloned().collect();
    } else if !role.is_field() {
        chosen.members = scene.within(node).iter().filter(|inner| inner.role.is_field()).cloned().collect();
    }
    if let Some(first) = chosen.members.first() {
        chosen.control = first.clone();
    }
}

fn usable<'p>(writer: &mut Writer<'_, 'p>, control: &Control<'p>, changes_it: bool) -> Result<(), Refusal> {
    if control.is_disabled() {
        Err((
            Code::NotUsable,
            format!(
                "{} is disabled, so it was left alone. Do first what the page needs to enable it.",
                writer.mention(control, &control.called())
            ),
        ))
    } else if changes_it && control.is_read_only() {
        Err((
            Code::NotUsable,
            format!(
                "{} is read-only, and keeps its value. If it opens a picker, click it.",
                writer.mention(control, &control.called())
            ),
        ))
    } else {
        Ok(())
    }
}

fn filling<'p>(writer: &mut Writer<'_, 'p>, control: &Control<'p>, value: &str) -> Result<Plan, Refusal> {
    let (scene, node) = (writer.scene, control.node);
    let mut refuse = |why: &str| (Code::BadArgument, format!("{} {why}.", writer.control(control)));
    let opens = node.attribute("aria-haspopup").or(node.attribute("aria-expanded")).is_some();
    match control.role {
        role if role.is_toggle() || (!role.is_field() && !opens && control.shows_checked()) => {
            let named = (fit(&fold(value), &control.name()) >= Some(Fit::Trimmed)).then_some(true);
            let on = switch(value).or(named).ok_or_else(|| refuse("takes true or false"))?;
            if role == Role::Radio && !on && control.is_checked() {
                return Err(refuse("cannot be turned off: choose another of its group"));
            }
            let spots = (control.is_checked() != on).then(|| scene.spot(node));
            Ok(Plan::Toggle { spots: spots.into_iter().collect(), verifiable: control.shows_checked() })
        }
        Role::Select => native_options(writer, control, value),
        Role::File => Err(refuse("takes files: use the upload step")),
        Role::Formatted(kind) => {
            let value =
                formats::formatted(kind, value).map_err(|form| refuse(&format!("takes a value such as {form}")))?;
            Ok(Plan::Assign { value })
        }
        Role::Slider | Role::Number
            if !value.is_empty() && (node.attribute("type") == Some("number") || !control.takes_typing()) =>
        {
            let to = formats::number_within(node, value).map_err(|range| refuse(&format!("takes a number{range}")))?;
            Ok(if node.tag() == "input" { Plan::Assign { value: value.trim().to_owned() } } else { Plan::Slide { to } })
        }
        _ if control.takes_typing()
            && (value.is_empty() || control.is_secret() || is_in_datalist(scene, control, value)) =>
        {
            Ok(Plan::Type)
        }
        _ if control.takes_typing() && (control.role != Role::Combobox || is_search(control)) => {
            Ok(Plan::Suggest { decoys: choices::decoys(scene.page, value) })
        }
        Role::Combobox | Role::Clickable => Ok(choices::pick(scene, value)),
        // A button that declares no list might do anything when pressed.
        Role::Button if opens => Ok(choices::pick(scene, value)),
        _ => Err(refuse("is not a field: click it, or name a field from page_look with view forms")),
    }
}

/// The browser's own suggestions are chosen by typing one.
fn is_in_datalist<'p>(scene: &Scene<'p>, control: &Control<'p>, value: &str) -> bool {
    let mut options = scene.names.referenced(control.node, "list").into_iter().flat_map(Node::subtree);
    options.any(|option| {
        option.tag() == "option" && (option.attribute("value") == Some(value) || option_text(option) == value)
    })
}

/// A search box suggests, but takes any text.
fn is_search(control: &Control) -> bool {
    let node = control.node;
    node.attribute("name") == Some("q")
        || node.tag() == "textarea"
        || is_within(node, &["search"])
        || fold(&control.name()) == "search"
}

fn switch(value: &str) -> Option<bool> {
    let value = fold(value);
    let on = is_one_of(&value, "true|yes|on|1|checked|check|selected|enabled");
    (on || is_one_of(&value, "false|no|off|0|unchecked|uncheck|disabled|")).then_some(on)
}

fn native_options<'p>(writer: &mut Writer<'_, 'p>, select: &Control<'p>, value: &str) -> Result<Plan, Refusal> {
    let options: Vec<_> = select.options().collect();
    let choices: Vec<_> = options.iter().map(|option| Choice { node: *option, text: option_text(*option) }).collect();
    let chosen = choices::choose_all(&choices, value, select.node.attribute("multiple").is_some())
        .map_err(|(code, why)| (code, format!("{} {why}", writer.control(select))))?;
    if let Some(off) = chosen.iter().find(|index| options[**index].has(Flags::DISABLED)) {
        return Err((
            Code::NotUsable,
            format!("The option '{}' is disabled. Choose another.", clip(&choices[*off].text, 60)),
        ));
    }
    Ok(Plan::Choose { options: chosen.into_iter().map(|index| options[index].handle()).collect() })
}

/// Presses what it takes for just the named members of a group to be on.
fn among<'p>(writer: &mut Writer<'_, 'p>, members: &[Control<'p>], value: &str) -> Result<Plan, Refusal> {
    let first = &members[0];
    let several = matches!(first.role, Role::Checkbox | Role::Switch)
        || first.node.ancestors().any(|outer| is_true(outer, "aria-multiselectable"));
    let choices: Vec<_> = members.iter().map(|member| Choice { node: member.node, text: member.name() }).collect();
    let yes_or_no = switch(value)
        .filter(|_| !several)
        .and_then(|on| choices.iter().position(|choice| switch(&choice.text) == Some(on)));
    let chosen = choices::choose_all(&choices, value, several).or_else(|(code, why)| {
        yes_or_no.filter(|_| code == Code::NoMatch).map(|index| vec![index]).ok_or((code, format!("That group {why}")))
    })?;
    let mut spots = Vec::new();
    for (index, member) in members.iter().enumerate() {
        let on = chosen.contains(&index);
        if member.is_checked() != on && (on || several) {
            usable(writer, member, true)?;
            spots.push(writer.scene.spot(member.node));
        }
    }
    Ok(Plan::Toggle { spots, verifiable: members.iter().any(Control::shows_checked) })
}

/// The input behind a styled upload button or drop zone.
fn file_input<'s, 'p>(scene: &'s Scene<'p>, control: &Control<'p>) -> Option<&'s Control<'p>> {
    let inputs = |outer| scene.within(outer).iter().filter(|other| other.role == Role::File).collect::<Vec<_>>();
    let around = std::iter::once(control.node).chain(control.node.ancestors().take(3));
    around
        .map(inputs)
        .find(|inputs| !inputs.is_empty())
        .filter(|inputs| inputs.len() == 1 && !control.takes_typing())
        .map(|inputs| inputs[0])
}

impl<'p> Scene<'p> {
    /// The button that sends the form which holds the control.
    pub fn submitter<'s>(&'s self, control: &'s Control<'p>) -> Option<&'s Control<'p>> {
        const SENDING: &str =
            "submit|send|save|search|go|apply|continue|next|sign in|log in|login|ok|done|create|confirm";
        if control.role == Role::Button {
            return Some(control);
        }
        let form = if control.node.tag() == "form" { control.node } else { self.form_of(control) };
        let says_so = |button: &&Control| mentions(&fold(&clean(&button.name())), SENDING);
        let buttons =
            || self.within(form).iter().filter(|button| matches!(button.role, Role::Button | Role::Clickable));
        let submits = || buttons().filter(|button| button.submits());
        submits()
            .find(says_so)
            .or_else(|| submits().next())
            .or_else(|| buttons().filter(|button| button.node > control.node).find(says_so))
    }
}
