//! Why reading stops before the end of the list.

use listwright_protocol::lists::Wall;
use listwright_protocol::{Code, Fault};

use super::{Doubt, Failure, Verdict, Why};

#[derive(Debug, Clone)]
pub enum Halt {
    /// A result, even with no rows.
    Doubt(Doubt),
    /// The call's own error while no row is stored.
    Fault(Fault),
}

impl Halt {
    pub fn into_verdict(self) -> Result<Verdict, Fault> {
        match self {
            Self::Doubt(doubt) => Ok(doubt.into()),
            Self::Fault(fault) => Err(fault),
        }
    }

    pub fn failure(&self) -> Option<&Failure> {
        if let Self::Doubt(Doubt::Page(failure)) = self { Some(failure) } else { None }
    }

    pub fn is(&self, code: Code) -> bool {
        matches!(self, Self::Fault(fault) if fault.code == code)
    }
}

impl From<Doubt> for Halt {
    fn from(doubt: Doubt) -> Self {
        Self::Doubt(doubt)
    }
}

impl From<Failure> for Halt {
    fn from(failure: Failure) -> Self {
        Self::Doubt(failure.into())
    }
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        match fault.code {
            Code::Login => Failure::Held(Wall::Login).into(),
            Code::Challenge => Failure::Held(Wall::Challenge).into(),
            _ => Self::Fault(fault),
        }
    }
}

/// For calls that keep no result.
impl From<Halt> for Fault {
    fn from(halt: Halt) -> Self {
        let (why, message) = match halt {
            Halt::Fault(fault) => return fault,
            Halt::Doubt(doubt) => doubt.explain(),
        };
        let code = match why {
            Why::Login => Code::Login,
            Why::Challenge => Code::Challenge,
            Why::HttpError => Code::HttpError,
            Why::CannotPaint => Code::CannotPaint,
            Why::TabGone => Code::TabGone,
            _ => Code::Timeout,
        };
        code.because(message)
    }
}
