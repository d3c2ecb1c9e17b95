//! All that is stored about a result, apart from its rows and its recipe. Nothing here is secret.

use std::path::PathBuf;

use listwright_protocol::Code;
use serde::{Deserialize, Serialize};

use super::StoredColumn;
use crate::export::Order;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    #[serde(skip)]
    pub(super) key: i64,
    /// The claim under which this record was read, and under which it may be written.
    #[serde(skip)]
    pub(super) owner: i64,
    pub label: String,
    /// Milliseconds since 1970.
    pub created_at: i64,
    pub state: State,
    /// Why the result is not complete, with a message.
    pub short: Option<(Why, String)>,
    /// The evidence for a complete result. Those of version 0.1 have none.
    pub ended_by: Option<EndedBy>,
    /// The error that ended a failed run.
    pub cause: Option<Code>,
    pub rows: u64,
    pub pages: u64,
    pub duplicates: u64,
    pub failures: u64,
    pub columns: Vec<StoredColumn>,
    pub facts: Facts,
    /// The export to make when the run ends.
    pub out: Option<Order>,
    pub path: Option<PathBuf>,
    /// What that export had to cut, or why it failed.
    pub out_note: Option<String>,
    /// The result that this one reads again.
    pub rerun_of: Option<String>,
    pub changes: Option<Changes>,
}

impl Record {
    pub fn id(&self) -> String {
        format!("r{}", self.key)
    }

    pub fn complete(&self) -> bool {
        self.state == State::Done && self.short.is_none()
    }

    pub fn interrupt(&mut self) {
        self.state = State::Stopped;
        self.short = Some((
            Why::Interrupted,
            "The process that was running it ended. Call results with action resume to finish it.".into(),
        ));
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    #[default]
    Running,
    Done,
    Stopped,
    Failed,
}

/// Why a result is not complete.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    Limit,
    Login,
    Challenge,
    HttpError,
    CannotPaint,
    StillLoading,
    ShortOfStated,
    PagesFailed,
    Restricted,
    TooLarge,
    TabGone,
    Interrupted,
    Stopped,
    Changed,
}

/// What showed that a result is complete. `docs/whole-lists.md` says how strong each is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EndedBy {
    StatedTotal,
    LastPage,
    NoMoreRows,
    Bottom,
    OnlyPage,
    AllGiven,
    KnownRows,
}

impl From<Code> for Why {
    fn from(code: Code) -> Self {
        match code {
            Code::Login => Self::Login,
            Code::Challenge => Self::Challenge,
            Code::HttpError | Code::BadUrl => Self::HttpError,
            Code::CannotPaint => Self::CannotPaint,
            Code::Timeout | Code::Navigating => Self::StillLoading,
            Code::Restricted | Code::NotAllowed => Self::Restricted,
            Code::TooLarge => Self::TooLarge,
            Code::TabGone => Self::TabGone,
            Code::NoMatch | Code::NoList => Self::PagesFailed,
            _ => Self::Interrupted,
        }
    }
}

/// What a job has learnt about the list as a whole.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Facts {
    pub browser: Option<String>,
    /// Which of the person's profiles read it, so that a harvest goes on in the same one.
    pub profile: Option<String>,
    pub switched: Option<Switched>,
    /// The number of rows that the page claims.
    pub stated: Option<u64>,
    /// The number of pages that the job was given.
    pub planned: Option<u64>,
    /// How many of them were read and had no rows.
    pub empty_pages: u64,
    pub unmatched: Vec<String>,
    pub other_lists: Vec<CloseList>,
    /// The keys of the columns whose field was given a type. They are always shown typed.
    pub typed: Vec<String>,
    pub source_complete: Option<bool>,
    pub inputs: Option<InputCounts>,
    pub waiting_for: Option<listwright_protocol::lists::Wall>,
    /// What a job has to say of a result, complete or not.
    pub note: Option<String>,
    /// The files of the saved jobs that this is a run of.
    pub jobs: Vec<String>,
    /// The language of the pages, by which cells are typed; `mul` where they differ.
    pub language: Option<String>,
}

impl Facts {
    pub fn note_language(&mut self, language: Option<&str>) {
        if let Some(language) = language {
            let is_same = self.language.as_ref().is_none_or(|known| known.eq_ignore_ascii_case(language));
            self.language = Some(if is_same { language } else { "mul" }.to_owned());
        }
    }
}

/// Another list of the page, which scored nearly as well as the one that was read.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CloseList {
    pub selector: String,
    pub rows: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Switched {
    pub to: String,
    pub why: String,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct InputCounts {
    pub done: u64,
    pub empty: u64,
    pub failed: u64,
}

/// A page that gave no rows. In a job of many inputs, `url` is the input.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Failed {
    /// Masked.
    pub url: String,
    pub why: String,
}

/// How a rerun differs from the result before it, in rows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    pub added: u64,
    pub removed: u64,
    pub changed: u64,
}
