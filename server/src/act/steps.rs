//! A step as the agent writes it, and the action that it stands for.

use std::time::Duration;

use listwright_protocol::act::{DialogAnswer, Keystroke};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::keys::keystroke;

const LONGEST_TARGET: usize = 1000;
const LONGEST_VALUE: usize = 100_000;
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

// Not `Debug`, since it may hold a password.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Step {
    #[serde(rename = "do")]
    pub verb: Verb,
    /// Visible label, ref (e12), mark number or css=…
    pub target: Option<String>,
    /// fill: text, option or true/false. press: key. drag: where to. upload: path. wait: ms or "gone". dialog: accept, dismiss or text
    value: Option<String>,
    username: Option<String>,
    password: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verb {
    Click,
    Fill,
    Select,
    Type,
    Press,
    Hover,
    Drag,
    Upload,
    Submit,
    Wait,
    Dialog,
    Login,
}

pub enum Action<'s> {
    Click(&'s str),
    Hover(&'s str),
    /// With `strict`, the value must be one of the control's options.
    Fill {
        target: &'s str,
        value: &'s str,
        strict: bool,
    },
    Type {
        target: Option<&'s str>,
        text: &'s str,
    },
    Press {
        target: Option<&'s str>,
        key: Keystroke,
    },
    Drag {
        from: &'s str,
        to: &'s str,
    },
    Upload {
        target: &'s str,
        paths: &'s str,
    },
    Submit(Option<&'s str>),
    WaitFor {
        target: &'s str,
        shown: bool,
    },
    /// For a time, else until the page is quiet.
    Pause(Option<Duration>),
    Dialog(DialogAnswer),
    Login {
        target: Option<&'s str>,
        username: Option<&'s str>,
        password: &'s str,
    },
}

impl Step {
    pub fn takes_input(&self) -> bool {
        self.value.iter().chain(&self.target).any(|text| text.contains("{}"))
    }

    pub fn with_input(&self, input: &str) -> Self {
        let filled = |text: &Option<String>| text.as_ref().map(|text| text.replace("{}", input));
        Self { target: filled(&self.target), value: filled(&self.value), ..self.clone() }
    }

    /// The error never repeats a value.
    pub fn action(&self) -> Result<Action<'_>, &'static str> {
        let (target, value) =
            (self.target.as_deref().filter(|target| !target.trim().is_empty()), self.value.as_deref());
        if target.is_some_and(|target| target.len() > LONGEST_TARGET)
            || value.is_some_and(|value| value.len() > LONGEST_VALUE)
        {
            return Err("is too long: a target may have 1,000 bytes and a value 100,000");
        }
        if self.verb != Verb::Login && (self.username.is_some() || self.password.is_some()) {
            return Err("takes no username or password: those are for login");
        }
        if matches!(self.verb, Verb::Click | Verb::Hover | Verb::Submit | Verb::Login)
            && value.is_some_and(|value| !value.is_empty())
        {
            return Err("takes no value");
        }
        let (needed, given) = (target.ok_or("needs a target"), value.ok_or("needs a value"));
        Ok(match self.verb {
            Verb::Click => Action::Click(needed?),
            Verb::Hover => Action::Hover(needed?),
            Verb::Fill | Verb::Select => {
                Action::Fill { target: needed?, value: given?, strict: self.verb == Verb::Select }
            }
            Verb::Type => Action::Type { target, text: given? },
            Verb::Press => {
                let key = value
                    .or(target)
                    .and_then(keystroke)
                    .ok_or("needs a key as its value, such as Enter, Escape or Control+A")?;
                Action::Press { target: value.and(target), key }
            }
            Verb::Drag => Action::Drag { from: needed?, to: given? },
            Verb::Upload => Action::Upload { target: needed?, paths: given? },
            Verb::Submit => Action::Submit(target),
            Verb::Wait => waiting(target, value)?,
            Verb::Dialog => Action::Dialog(answer(value.or(target).unwrap_or("accept"))),
            Verb::Login => Action::Login {
                target,
                username: self.username.as_deref(),
                password: self.password.as_deref().ok_or("needs a password")?,
            },
        })
    }
}

fn waiting<'s>(target: Option<&'s str>, value: Option<&'s str>) -> Result<Action<'s>, &'static str> {
    let time = |text: &str| {
        let (number, unit) = text.strip_suffix("ms").map_or_else(
            || text.strip_suffix('s').map_or((text, 0.001), |number| (number, 1.0)),
            |number| (number, 0.001),
        );
        Duration::try_from_secs_f64(number.trim().parse::<f64>().ok()? * unit).ok()
    };
    Ok(match (target, value.filter(|value| !value.is_empty())) {
        (Some(target), Some("gone" | "hidden" | "false")) => Action::WaitFor { target, shown: false },
        (Some(target), None | Some("visible" | "shown" | "true")) => Action::WaitFor { target, shown: true },
        (Some(target), Some(value)) if time(value).is_some() => Action::WaitFor { target, shown: true },
        (Some(_), Some(_)) => return Err("with a target takes no value but \"gone\""),
        (None, Some(value)) => match time(value) {
            Some(time) if time > LONGEST_PAUSE => return Err("may last 30 s at most"),
            Some(time) => Action::Pause(Some(time)),
            None => Action::WaitFor { target: value, shown: true },
        },
        (None, None) => Action::Pause(None),
    })
}

fn answer(value: &str) -> DialogAnswer {
    match value.to_lowercase().as_str() {
        "accept" | "ok" | "true" => DialogAnswer { accept: true, text: None },
        "dismiss" | "cancel" | "false" => DialogAnswer { accept: false, text: None },
        // Text is for a prompt, but "no" must never confirm.
        word => {
            DialogAnswer { accept: !matches!(word, "no" | "decline" | "reject" | "stay"), text: Some(value.to_owned()) }
        }
    }
}
