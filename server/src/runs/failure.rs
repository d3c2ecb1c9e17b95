//! Why an address gave no page of the kind that was asked for, with what the person is told of it.

use listwright_protocol::lists::Wall;

use super::Why;

#[derive(Debug, Clone, PartialEq)]
pub enum Failure {
    Status {
        status: u16,
        retry_after_secs: Option<f64>,
    },
    /// With Chrome's name for the error, where it gave one.
    Network(Option<String>),
    Wall(Wall),
    /// Another lane or agent has just met a wall on the site, so the request was not made.
    Held(Wall),
    /// The page tells of an error, whatever its status.
    ErrorPage,
    /// It has none of the rows, and nothing shows that it is meant to have none.
    Unrecognised,
    /// It stops halfway.
    Truncated,
    Private,
    NotAPage,
    NotAFile,
    Redirected,
    TooLarge,
    NoMatch,
    NoLink,
    StillLoading,
    CannotPaint,
}

impl Failure {
    pub fn of_status(status: u16, retry_after_secs: Option<f64>) -> Self {
        match status {
            0 => Self::Network(None),
            401 => Self::Wall(Wall::Login),
            _ => Self::Status { status, retry_after_secs },
        }
    }

    pub fn wall(&self) -> Option<Wall> {
        if let Self::Wall(wall) | Self::Held(wall) = self { Some(*wall) } else { None }
    }

    /// As it stands in a result's list of failed pages.
    pub fn brief(&self) -> String {
        match self {
            Self::Status { status, .. } => return format!("http_error: {status}"),
            Self::Network(error) => return format!("http_error: {:.60}", error.as_deref().unwrap_or("no answer")),
            Self::Wall(Wall::Login) | Self::Held(Wall::Login) => "login",
            Self::Wall(Wall::Challenge) | Self::Held(Wall::Challenge) => "challenge",
            Self::ErrorPage => "http_error: an error page",
            Self::Unrecognised => "http_error: unlike the other pages",
            Self::Truncated => "http_error: cut off",
            Self::Private => "restricted: a private address",
            Self::NotAPage => "not_a_page",
            Self::NotAFile => "not_a_file",
            Self::Redirected => "redirected",
            Self::TooLarge => "too_large",
            Self::NoMatch => "no_match",
            Self::NoLink => "no_link",
            Self::StillLoading => "still_loading",
            Self::CannotPaint => "cannot_paint",
        }
        .into()
    }

    pub fn explain(&self) -> (Why, String) {
        let failed = |what: &str| (Why::HttpError, format!("{what}. Check the URL, or resume later."));
        let (why, message) = match self {
            Self::Status { status, .. } => return failed(&format!("The site returned an error (HTTP {status})")),
            Self::Network(Some(error)) => return failed(&format!("The site could not be reached ({error})")),
            Self::Network(None) => return failed("The site could not be reached"),
            Self::NotAFile => return failed("The URL returned a web page instead of a file"),
            Self::NotAPage => return failed("The URL returned a file instead of a web page"),
            Self::Wall(Wall::Login) | Self::Held(Wall::Login) => {
                (Why::Login, "The site requires a login. Sign in to it in Chrome, then resume.")
            }
            Self::Wall(Wall::Challenge) | Self::Held(Wall::Challenge) => {
                (Why::Challenge, "The site shows a CAPTCHA or bot check. Resume once the user has passed it in Chrome.")
            }
            Self::ErrorPage => (Why::HttpError, "The site returned an error instead of the next rows. Resume later."),
            Self::Unrecognised | Self::Redirected | Self::NoMatch | Self::NoLink => (
                Why::HttpError,
                "The next page has no rows, and does not look like the end of the list. It may be an error page. Resume later.",
            ),
            Self::Truncated => (Why::HttpError, "A page of the list was cut off. Resume later."),
            Self::Private => {
                (Why::Restricted, "The list leads from a public site to a private address, which was blocked.")
            }
            Self::TooLarge => {
                (Why::TooLarge, "The page exceeds the limits on elements, depth or text, so part of it was not read.")
            }
            Self::StillLoading => (
                Why::StillLoading,
                "The page was still loading when reading ended, so it may have more rows. Rerun it later.",
            ),
            Self::CannotPaint => (
                Why::CannotPaint,
                "This list loads only in a visible tab, and Chrome refused to render the hidden one.",
            ),
        };
        (why, message.into())
    }
}
