use std::process::ExitCode;

use serde::{Deserialize, Serialize};

const WRONG_USAGE: u8 = 2;

/// A failure in the form in which the server's tools give theirs.
#[derive(Debug, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    #[serde(rename = "error")]
    pub code: String,
    pub message: String,
}

impl Failure {
    pub fn new(code: &str, message: impl Into<String>) -> Self {
        Self { code: code.into(), message: message.into() }
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::new("bad_argument", message)
    }

    pub fn exit_code(&self) -> ExitCode {
        match self.code.as_str() {
            "bad_argument" | "bad_url" => WRONG_USAGE.into(),
            _ => ExitCode::FAILURE,
        }
    }
}
