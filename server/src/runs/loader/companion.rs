//! The companion as a stand-in for a tab that Chrome refuses to draw. It is signed out, so its rows count only once
//! it has been seen to get what the person gets.

use listwright_protocol::lists::Wall;

use crate::browsers::{Browser, BrowserKind, Companion};
use crate::runs::{Failure, Halt, Run, Switched};

/// Why the companion did not stand in, as a sentence for a message.
pub struct Declined(pub String);

impl Declined {
    pub fn signed_out(what: &str) -> Self {
        Self(format!("The companion, which is signed out, {what}."))
    }

    pub fn nothing_to_compare() -> Self {
        Self::signed_out("might see other rows, and there are none to compare")
    }

    pub fn sees_other_rows() -> Self {
        Self::signed_out("sees other rows")
    }

    pub fn after(halt: &Halt) -> Self {
        halt.failure()
            .and_then(Failure::wall)
            .map_or_else(|| Self::signed_out("could not read the page"), Self::at_wall)
    }

    /// Nobody can sign in or pass a challenge there.
    pub fn at_wall(wall: Wall) -> Self {
        Self::signed_out(if wall == Wall::Login { "was asked to log in" } else { "met a challenge" })
    }
}

pub async fn start(companion: &Companion) -> Result<Browser, Declined> {
    companion.browser().await.map_err(|_| {
        let fix = if companion.is_on() { "" } else { " and turn it on (LISTWRIGHT_COMPANION)" };
        Declined(format!("Otherwise get a companion with `listwright --install-browser`{fix}."))
    })
}

/// Notes in a result that began in the person's Chrome which browser its rows are from.
pub fn note_reader(run: &Run, kind: BrowserKind) {
    let switched = Switched { to: kind.name().into(), why: "cannot_paint".into() };
    run.note(|facts| {
        facts.browser = Some(kind.name().into());
        facts.switched = Some(switched).filter(|_| kind == BrowserKind::Companion);
    });
}
