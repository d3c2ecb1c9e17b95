//! Every reason for which a result is not complete, with what the person is told of it.

use listwright_protocol::lists::Wall;
use listwright_protocol::state::StateGap;
use serde::{Deserialize, Serialize};

use super::{Failure, Why};

#[derive(Debug, Clone, PartialEq)]
pub enum Doubt {
    Page(Failure),
    Stopped,
    RowLimit(u64),
    PageLimit(u64),
    PressLimit,
    /// The limit on rows was reached while the list grew upward, so the rows that are missing come first.
    RowLimitAbove(u64),
    GrowIsOff,
    Collapsed,
    BeganInside {
        has_page_limit: bool,
    },
    /// Reading from the first page never came to the one at which the list was opened.
    OpeningMissed,
    /// The entry of an A–Z index that was read, when the others could not be.
    OneLetter(String),
    /// A control that looks like the way on, by its label.
    Control(String, Untried),
    /// With no list to go by, the pages after it cannot be read.
    EmptyFirstPage,
    LostPress,
    LeftThePage,
    /// The page loaded itself anew, and went back to its first rows.
    Reloaded,
    SkippedPages {
        from: u32,
        to: u32,
    },
    SkippedRows {
        from: u64,
        to: u64,
    },
    /// A page came with the rows of the one before it, and not because rows were inserted.
    PageRepeated,
    /// Equal rows were kept, and the total rose or was exceeded, so they may be repeats.
    MayRepeat,
    /// The link to the next page was redirected to the first.
    SentBack,
    ScrollJumped,
    UndrawnRows,
    UndrawnColumns,
    TooWide,
    RowClipped,
    FrameLost,
    /// The masked address of a later page whose list is laid out differently.
    OtherLayout(String),
    /// Rows may have slid to a page that had been read.
    Shifted,
    /// A later page states a total that rows added meanwhile cannot explain.
    OtherTotal {
        from: u64,
        to: u64,
    },
    /// A resumed run did not find the rows that it had stopped at.
    PlaceLost,
    /// What kept the companion from standing in for a tab that cannot be drawn.
    NoStandIn(String),
    /// Of a harvest.
    Unread {
        unread: usize,
        planned: usize,
        cause: Unread,
    },
    NoRows,
    PagesLeftOut(u64),
    /// Of page state, with the rows that it has.
    State(StateGap, u64),
    StateShrank,
    Remembered(Remembered),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Untried {
    /// It may do something other than load rows.
    Unsafe,
    /// It tried to send data, and was blocked.
    Blocked,
    /// Pressing it did nothing at all.
    Dead,
    /// It showed a few new rows among known ones, as a change of order does.
    Mixed,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Unread {
    Failed,
    /// A site was left alone after this failure.
    SiteHalted(String, Failure),
    NoStandIn(String),
}

/// A doubt as it is stored with a run, in a form that outlasts changes to [`Doubt`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Remembered {
    pub why: Why,
    pub message: String,
    pub yields_to_total: bool,
}

impl Doubt {
    /// Whether it only questions that the end was reached, so that as many rows as the page states answer it.
    pub fn yields_to_total(&self) -> bool {
        match self {
            Self::Page(failure) => matches!(failure.explain().0, Why::StillLoading | Why::CannotPaint | Why::HttpError),
            Self::Remembered(doubt) => doubt.yields_to_total,
            Self::GrowIsOff | Self::Control(..) | Self::LostPress | Self::PageRepeated | Self::UndrawnRows => true,
            Self::SkippedRows { .. } | Self::SentBack | Self::OtherLayout(_) | Self::FrameLost => true,
            _ => false,
        }
    }

    pub fn remembered(&self) -> Remembered {
        let (why, message) = self.explain();
        Remembered { why, message, yields_to_total: self.yields_to_total() }
    }

    /// What was seen, and the call that goes on from there.
    pub fn explain(&self) -> (Why, String) {
        let said = |why, message: &str| (why, message.to_owned());
        match self {
            Self::Page(failure) => failure.explain(),
            Self::Stopped => said(Why::Stopped, "The run was stopped. Call results with action resume to continue."),
            Self::RowLimit(rows) | Self::RowLimitAbove(rows) => {
                (Why::Limit, format!("Stopped at {rows} rows. Resume for more, or raise `maxRows`."))
            }
            Self::PageLimit(page) => {
                (Why::Limit, format!("Stopped after page {page}. Resume for more, or raise `pages`."))
            }
            Self::PressLimit => said(Why::Limit, "Stopped loading more rows at the limit. Raise `pages`, or omit it."),
            Self::GrowIsOff => {
                said(Why::Limit, "Scrolling and \"load more\" are turned off, so the list may have more rows.")
            }
            Self::Collapsed => {
                said(Why::Limit, "Some groups of the list are collapsed. Pass `expand` to read them too.")
            }
            Self::BeganInside { has_page_limit } => {
                let fix = if *has_page_limit { "Omit `pages` to start from" } else { "Give the URL of" };
                (Why::Limit, format!("Reading began after the list's first page. {fix} the first."))
            }
            Self::OpeningMissed => said(
                Why::PagesFailed,
                "Reading from the first page never reached the page that was given. Pass `pages` to start from that page.",
            ),
            Self::OneLetter(label) => (
                Why::Limit,
                format!(
                    "Only the rows under {label} in the A–Z index were read. Extract each other letter for the rest."
                ),
            ),
            Self::Control(label, untried) => {
                let what = match untried {
                    Untried::Unsafe => "was not clicked, since it may do something else",
                    Untried::Blocked => "tried to send data when clicked, which was blocked",
                    Untried::Dead => "did nothing when clicked",
                    Untried::Mixed => "mixed new rows with known ones when clicked",
                };
                let fix = match untried {
                    Untried::Dead => "If it works by hand, click it and extract each page.",
                    _ => "If it only loads rows, extract again with its CSS selector in `next`.",
                };
                (Why::PagesFailed, format!("The control {label} may lead to more rows, but {what}. {fix}"))
            }
            Self::EmptyFirstPage => said(
                Why::PagesFailed,
                "The page has no rows, but its pager has more pages. Start from a page that has rows.",
            ),
            Self::LostPress => {
                said(Why::Interrupted, "The connection to Chrome was lost while loading more rows. Resume to continue.")
            }
            Self::LeftThePage => {
                said(Why::TabGone, "The tab went to another page during the run. Resume to continue in a new tab.")
            }
            Self::Reloaded => {
                said(Why::Changed, "The page reloaded itself and lost the rows that it had loaded. Run it again.")
            }
            Self::SkippedPages { from, to } => (
                Why::PagesFailed,
                format!(
                    "The pager went from page {from} to page {to}. Give the Next control's CSS selector in `next`."
                ),
            ),
            Self::SkippedRows { from, to } => (
                Why::PagesFailed,
                format!(
                    "The rows are numbered, and {from} is followed by {to}. Rerun it, or give the Next control's CSS selector in `next`."
                ),
            ),
            Self::MayRepeat => said(
                Why::Changed,
                "The list has identical rows, and its stated total rose or was exceeded, so some may be duplicates. Rerun it.",
            ),
            Self::PageRepeated => {
                said(Why::PagesFailed, "One page repeated the rows of another, so its own rows are missing. Rerun it.")
            }
            Self::SentBack => said(
                Why::PagesFailed,
                "The link to the next page led back to the first page. Resume later, or narrow the search.",
            ),
            Self::ScrollJumped => said(
                Why::PagesFailed,
                "The list jumped while it was scrolled, so rows may have been missed. Rerun it with the tab left alone.",
            ),
            Self::UndrawnRows => said(
                Why::PagesFailed,
                "The list has space for more rows than it rendered while scrolling. Rerun it with the tab in front.",
            ),
            Self::UndrawnColumns => {
                said(Why::PagesFailed, "The grid did not render some columns when scrolled sideways. Rerun it.")
            }
            Self::TooWide => said(Why::TooLarge, "The grid has more columns than the limit allows."),
            Self::RowClipped => said(
                Why::TooLarge,
                "A row exceeds the limit on values or columns, so some of its cells were joined or left out.",
            ),
            Self::FrameLost => said(
                Why::StillLoading,
                "A large frame of the page did not respond, and may contain the list. Rerun it, or give a selector.",
            ),
            Self::OtherLayout(url) => (
                Why::Changed,
                format!("The next page has a different layout. For the rest, extract {url} with `pages` set."),
            ),
            Self::Shifted => said(
                Why::Changed,
                "Rows were removed while the list was read, so others may have moved to a page that was already read. Rerun it.",
            ),
            Self::OtherTotal { from, to } => (
                Why::Changed,
                format!(
                    "The stated total went from {from} to {to}, so the site may have dropped the search or filter. Set it again, and rerun."
                ),
            ),
            Self::PlaceLost => {
                said(Why::Changed, "The page no longer shows the rows that this run stopped at. Rerun it.")
            }
            Self::NoStandIn(reason) => (Why::CannotPaint, format!("{} {reason}", Failure::CannotPaint.explain().1)),
            Self::Unread { unread, planned, cause } => {
                let (why, advice) = cause.explain();
                (why, format!("{unread} of {planned} pages were not read. {advice}"))
            }
            Self::NoRows => said(Why::PagesFailed, "No page had rows. Check rows.at."),
            Self::PagesLeftOut(pages) => {
                (Why::Limit, format!("{pages} more pages are beyond the limit. Raise `limit` to read them."))
            }
            Self::State(gap, rows) => explain_state(*gap, *rows),
            Self::StateShrank => said(
                Why::StillLoading,
                "The page now holds fewer rows, so the stored ones are kept. Load them all and save again.",
            ),
            Self::Remembered(doubt) => (doubt.why, doubt.message.clone()),
        }
    }
}

impl Unread {
    fn explain(&self) -> (Why, String) {
        match self {
            Self::Failed => (Why::PagesFailed, "Call results with action resume to try them again.".into()),
            Self::NoStandIn(reason) => (
                Why::CannotPaint,
                format!("They load only in a visible tab, and Chrome refused to render the hidden one. {reason}"),
            ),
            Self::SiteHalted(site, failure) => {
                let (why, advice) = match failure.wall() {
                    Some(Wall::Login) => (Why::Login, "requires a login. Sign in to it in Chrome"),
                    Some(Wall::Challenge) => {
                        (Why::Challenge, "shows a CAPTCHA or bot check. The user must pass it in Chrome")
                    }
                    None if *failure == Failure::NoMatch => (
                        Why::PagesFailed,
                        "had none of the fields on its first pages. Correct the sources, or if they are right",
                    ),
                    None => (Why::HttpError, "keeps refusing requests. Wait a while"),
                };
                (why, format!("{site} {advice}, then call results with action resume."))
            }
        }
    }
}

fn explain_state(gap: StateGap, rows: u64) -> (Why, String) {
    let load = "Load the rest with page_grow and save again, or use list_extract.";
    match gap {
        StateGap::Limit => (Why::Limit, "offset or limit left rows out. Save without them for all.".into()),
        StateGap::TooLarge => (
            Why::TooLarge,
            "The data is too large or deep to copy in full: [cut] marks where. Use keys, or a narrower path.".into(),
        ),
        StateGap::ShortOfStated => (Why::ShortOfStated, format!("The page holds {rows} rows, and states more. {load}")),
        StateGap::MoreToLoad => (Why::StillLoading, format!("The list comes in pages, and not all were seen. {load}")),
        StateGap::MissedReplies => (
            Why::PagesFailed,
            "Some pages of the list were skipped or not captured. Pass reload, page through from the start, and save again.".into(),
        ),
    }
}

impl From<Failure> for Doubt {
    fn from(failure: Failure) -> Self {
        Self::Page(failure)
    }
}
