use listwright_protocol::lists::Wall;
use listwright_protocol::{Code, Fault};

use crate::runs::Why;

/// Why reading stops before the end of the list.
#[derive(Debug, Clone)]
pub enum Halt {
    /// A result, even with no rows.
    Short(Why, String),
    /// The call's own error while no row is stored.
    Fault(Fault),
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        match fault.code {
            Code::Login => Self::wall(Wall::Login),
            Code::Challenge => Self::wall(Wall::Challenge),
            _ => Self::Fault(fault),
        }
    }
}

impl Halt {
    pub fn short(why: Why, message: impl Into<String>) -> Self {
        Self::Short(why, message.into())
    }

    pub fn wall(wall: Wall) -> Self {
        match wall {
            Wall::Login => {
                Self::short(Why::Login, "The site asks for a login. Once the person has signed in, resume this result.")
            }
            Wall::Challenge => Self::short(
                Why::Challenge,
                "The site shows a challenge. Ask the person to pass it in their browser, then resume.",
            ),
        }
    }

    /// Status 0 is a network error.
    pub fn http(status: u16, error: Option<&str>) -> Self {
        let what = match (status, error) {
            (0, Some(error)) => format!("The site could not be reached ({error})"),
            (0, None) => "The site could not be reached".to_owned(),
            _ => format!("The site answered with an error (HTTP {status})"),
        };
        Self::short(Why::HttpError, format!("{what}. Check the address, or resume later."))
    }

    pub fn error_page() -> Self {
        Self::short(Why::HttpError, "The site shows an error in place of the next rows. Resume later.")
    }

    pub fn still_loading() -> Self {
        Self::short(
            Why::StillLoading,
            "The page was still loading when its rows stopped coming, so more may follow. Rerun it later.",
        )
    }

    pub fn one_letter(letter: char) -> Self {
        let letter = letter.to_uppercase();
        Self::short(
            Why::Limit,
            format!(
                "These are all the rows under {letter} of the page's A–Z index. Extract each other letter for the rest."
            ),
        )
    }

    pub fn navigated_away() -> Self {
        Self::short(Why::TabGone, "The tab went to another page during the run. Resume to go on in a tab of its own.")
    }

    pub fn cannot_paint() -> Self {
        Self::short(
            Why::CannotPaint,
            "This list loads only in a tab that is drawn, and Chrome refuses to draw a hidden one.",
        )
    }

    pub fn is(&self, why: Why) -> bool {
        matches!(self, Self::Short(own, _) if *own == why)
    }
}

impl From<Halt> for Fault {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Fault(fault) => fault,
            Halt::Short(Why::Login, message) => Code::Login.because(message),
            Halt::Short(Why::Challenge, message) => Code::Challenge.because(message),
            Halt::Short(Why::HttpError, message) => Code::HttpError.because(message),
            Halt::Short(Why::CannotPaint, message) => Code::CannotPaint.because(message),
            Halt::Short(Why::TabGone, message) => Code::TabGone.because(message),
            Halt::Short(_, message) => Code::Timeout.because(message),
        }
    }
}
