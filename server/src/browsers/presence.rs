//! Whether the person's Chrome is there, or worth waiting for.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use listwright_protocol::{Code, Fault};
use tokio::time::{Instant, timeout_at};

use super::browser::CONNECT_GRACE;
use super::{Browser, BrowserKind, Browsers};
use crate::extension_folder;

/// For a Chrome that has been away, and may have been opened again just now.
const RETURN_GRACE: Duration = Duration::from_secs(3);
/// After a server starts, each profile that is open finds it at its own next probe.
const GATHERING: Duration = Duration::from_millis(1200);

fn is_user(browser: &Browser) -> bool {
    browser.kind() == BrowserKind::User
}

fn count_users(known: &[Browser]) -> usize {
    known.iter().filter(|browser| is_user(browser) && browser.is_connected()).count()
}

impl Browsers {
    /// A line for each profile that has ever connected.
    fn paired_file(&self) -> PathBuf {
        self.home.join("paired")
    }

    fn paired_profiles(&self) -> String {
        fs::read_to_string(self.paired_file()).unwrap_or_default()
    }

    pub fn has_paired(&self) -> bool {
        self.paired_file().exists()
    }

    pub(super) fn note_paired(&self, profile: &str) {
        let earlier = self.paired_profiles();
        if !earlier.lines().any(|line| line == profile) {
            let written = fs::write(self.paired_file(), format!("{earlier}{profile}\n"));
            written.unwrap_or_else(|cause| tracing::warn!("could not note the pairing: {cause}"));
        }
    }

    /// The person's connected profiles, after giving an extension a moment to connect.
    pub async fn users(&self) -> Result<Vec<Browser>, Fault> {
        self.port()?;
        let mut known = self.known.subscribe();
        if count_users(&known.borrow()) == 0 {
            // A refused extension is the answer, unless another one has paired and may yet come.
            let is_settled = |known: &Vec<Browser>| count_users(known) > 0 || self.refusals.any() && !self.has_paired();
            timeout_at(self.expected_until(), async { known.wait_for(is_settled).await.is_ok() }).await.ok();
        }
        if self.started.elapsed() < GATHERING {
            let profiles = self.paired_profiles().lines().count();
            let have_come = async { known.wait_for(|known| count_users(known) >= profiles).await.is_ok() };
            timeout_at(self.started + GATHERING, have_come).await.ok();
        }
        let users: Vec<_> = self.connected().into_iter().filter(is_user).collect();
        if users.is_empty() { Err(self.absence()) } else { Ok(users) }
    }

    fn expected_until(&self) -> Instant {
        if self.has_paired() {
            let lost = self.known.borrow().iter().filter(|own| is_user(own)).map(Browser::expected_until).max();
            return lost.unwrap_or(self.started + CONNECT_GRACE).max(Instant::now() + RETURN_GRACE);
        }
        let may_come = extension_folder::path(&self.home).exists() || !self.companion.is_on();
        self.started + if may_come { CONNECT_GRACE } else { Duration::ZERO }
    }

    fn absence(&self) -> Fault {
        self.refusals.report().unwrap_or_else(|| {
            Code::NoBrowser.because(if self.has_paired() {
                "The user's Chrome is not connected. Open it with the listwright extension on, or pass browser: \"companion\" to read signed out."
            } else {
                "No Chrome has the listwright extension. Run `listwright --install-extension` and follow its steps."
            })
        })
    }
}
