//! When to ask a site again for a page that it failed to give.

use std::time::Duration;

use listwright_protocol::tabs::{Hold, HoldSite};
use listwright_protocol::{Address, Code};

use crate::browsers::Browser;
use crate::runs::{Failure, Halt};
use crate::urls;

const MOST_RETRIES: u32 = 3;
/// Being asked to slow down is no error, so it gets more tries.
const MOST_PAUSES: u32 = 5;
/// A longer `Retry-After` ends the run, which can be resumed later.
const LONGEST_PAUSE_SECS: f64 = 120.0;
/// Network errors that another try will not mend. An aborted navigation is a download.
const LASTING: [&str; 8] =
    ["NAME_NOT_RESOLVED", "CERT", "SSL", "ABORTED", "REDIRECT", "UNSAFE", "BLOCKED", "TIMED_OUT"];

/// The tries for one page.
#[derive(Default)]
pub struct Retries(u32);

impl Retries {
    /// Whether to ask again, after waiting as long as is due.
    pub async fn again(&mut self, browser: &Browser, address: &Address, halt: &Halt) -> bool {
        let Some((status, retry_after_secs)) = as_status(halt) else { return false };
        let Some(secs) = self.pause(status, retry_after_secs) else { return false };
        if status == 429 || retry_after_secs.is_some() {
            browser.ask(HoldSite { site: urls::site(address), hold: Hold::Pause(secs) }).await.ok();
        }
        tokio::time::sleep(Duration::from_secs_f64(secs)).await;
        true
    }

    /// Whether it may be gone at another try.
    pub fn is_transient(halt: &Halt) -> bool {
        as_status(halt).is_some_and(|(status, _)| Self::default().pause(status, None).is_some())
    }

    fn pause(&mut self, status: u16, retry_after_secs: Option<f64>) -> Option<f64> {
        let most = match status {
            429 => MOST_PAUSES,
            0 | 408 | 425 | 500 | 502..=599 => MOST_RETRIES,
            _ => 0,
        };
        let backoff = if status == 429 { 1.0 } else { 0.4 } * f64::from(1 << self.0.min(8));
        self.0 += 1;
        let secs = retry_after_secs.map_or(backoff, |asked| asked.max(0.2));
        (self.0 <= most && secs <= LONGEST_PAUSE_SECS).then_some(secs)
    }
}

/// Status 0 stands for any transient error but the site's own.
fn as_status(halt: &Halt) -> Option<(u16, Option<f64>)> {
    let is_transient = match halt.failure() {
        Some(&Failure::Status { status, retry_after_secs }) => return Some((status, retry_after_secs)),
        Some(Failure::Network(error)) => {
            !error.as_ref().is_some_and(|error| LASTING.iter().any(|name| error.contains(name)))
        }
        Some(failure) => matches!(failure, Failure::ErrorPage | Failure::Unrecognised | Failure::Truncated),
        None => [Code::Navigating, Code::HttpError, Code::Disconnected].into_iter().any(|code| halt.is(code)),
    };
    is_transient.then_some((0, None))
}

#[test]
fn transient_errors_are_retried_a_few_times_and_retry_after_is_honoured() {
    let mut retries = Retries::default();
    assert_eq!([(); 4].map(|()| retries.pause(500, None)), [Some(0.4), Some(0.8), Some(1.6), None]);
    assert_eq!(Retries::default().pause(429, Some(7.0)), Some(7.0));
    assert_eq!(Retries::default().pause(429, Some(3600.0)), None);
    assert_eq!(Retries::default().pause(404, None), None);
}
