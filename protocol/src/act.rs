//! Acting on pages. Inputs come between `BeginActs` and `EndActs`, under a claim on the tab.

use crate::Handle;
use crate::look::{Passage, Spot};

messages! {
    file "act";
    calls {
        "act.begin": BeginActs => (),
        "act.input": SendInput => Outcome,
        "act.answer": AnswerDialog => PageDialog,
        "act.end": EndActs => Aftermath,
    }
    judgments {}

    /// Notes how the page stands, and starts watching for dialogs, new tabs and downloads.
    #[serde(rename_all = "camelCase")]
    pub struct BeginActs {
        pub tab_id: i64,
    }

    #[serde(rename_all = "camelCase")]
    pub struct SendInput {
        pub tab_id: i64,
        pub input: Input,
        /// For a dialog that the input opens. Without the debugger, one can only be answered in advance.
        pub answer: Option<DialogAnswer>,
    }

    #[serde(tag = "do", rename_all = "snake_case")]
    pub enum Input {
        /// Scrolls to the spot and, unless something covers it, uses the pointer there.
        /// With `through`, what covers it is part of the same widget.
        Point { spot: Spot, gesture: Gesture, through: bool },
        /// Replaces what a field holds.
        Type { field: Handle, text: String, secret: bool },
        /// Types into one box of several, key by key.
        TypePart { field: Handle, text: String, secret: bool },
        Assign { field: Handle, value: String },
        Choose { field: Handle, options: Vec<Handle> },
        Slide { field: Handle, to: f64 },
        Attach { field: Handle, files: Vec<Upload> },
        /// Takes focus from a field.
        Leave { field: Handle },
        /// Reads a control that was set once more, in case the page has undone that since.
        Recheck { field: Handle },
        /// Puts back what a field held before it was typed in.
        Restore { field: Handle },
        /// Goes to whatever has focus, if no element is named.
        Key { to: Option<Handle>, key: Keystroke },
        Drag { from: Handle, to: Handle },
        /// Sends the form around a field.
        Send { field: Handle },
        /// Scrolls a list to its start, or on by what it shows.
        Scroll { pane: Handle, restart: bool },
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Gesture {
        Reach,
        Hover,
        Click,
    }

    /// In the terms of `KeyboardEvent`.
    #[derive(Default)]
    #[serde(rename_all = "camelCase")]
    pub struct Keystroke {
        pub key: String,
        pub code: String,
        pub key_code: u32,
        pub alt_key: bool,
        pub ctrl_key: bool,
        pub meta_key: bool,
        pub shift_key: bool,
    }

    pub struct Upload {
        pub name: String,
        pub mime: String,
        pub base64: String,
    }

    #[derive(Default)]
    #[serde(default)]
    pub struct Outcome {
        /// What lies over the spot. Nothing was pressed.
        pub cover: Option<Handle>,
        /// The control did not take the input, and is as it was; of a pane, that it is at its end.
        pub rejected: bool,
        /// What the control holds now.
        pub value: Option<String>,
        /// Why the browser would not send the form.
        pub invalid: Option<String>,
    }

    pub struct DialogAnswer {
        pub accept: bool,
        /// For a prompt.
        pub text: Option<String>,
    }

    #[serde(rename_all = "camelCase")]
    pub struct AnswerDialog {
        pub tab_id: i64,
        pub answer: DialogAnswer,
    }

    pub struct PageDialog {
        /// `alert`, `confirm`, `prompt` or `beforeunload`.
        pub kind: String,
        pub text: String,
        pub open: bool,
    }

    #[serde(rename_all = "camelCase")]
    pub struct EndActs {
        pub tab_id: i64,
    }

    pub struct Aftermath {
        /// Absent where the page cannot be read now.
        pub changes: Option<Passage>,
        /// Why it cannot.
        pub unread: Option<String>,
        /// Present if it changed.
        pub url: Option<String>,
        pub tabs: Vec<OpenedTab>,
        /// Why a tab that the page asked for was not opened.
        pub unopened: Option<String>,
        /// File names.
        pub downloads: Vec<String>,
        /// One that is open, or that was dismissed for want of an answer.
        pub dialog: Option<PageDialog>,
    }

    #[serde(rename_all = "camelCase")]
    pub struct OpenedTab {
        pub tab_id: i64,
        pub url: String,
    }
}
