//! Why the extensions that came lately were turned away, for the agent's error.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use listwright_protocol::{Code, Fault};

use crate::bridge::{Keys, Refusal};

/// A refused extension dials again every few seconds, so an older refusal is of one that has gone.
const FRESH: Duration = Duration::from_secs(15);
const MOST_KEPT: usize = 4;

pub struct Refusals {
    keys: Arc<Keys>,
    /// The latest first.
    recent: Mutex<Vec<(Instant, Refusal)>>,
}

impl Refusals {
    pub fn new(keys: Arc<Keys>) -> Self {
        Self { keys, recent: Mutex::default() }
    }

    fn fresh(&self) -> MutexGuard<'_, Vec<(Instant, Refusal)>> {
        let mut recent = self.recent.lock().unwrap();
        recent.retain(|(at, _)| at.elapsed() < FRESH);
        recent
    }

    pub fn note(&self, refusal: Refusal) {
        let mut recent = self.fresh();
        recent.insert(0, (Instant::now(), refusal));
        recent.truncate(MOST_KEPT);
    }

    pub fn clear(&self) {
        self.fresh().clear();
    }

    pub fn any(&self) -> bool {
        !self.fresh().is_empty()
    }

    /// The error for the agent. A key whose code it gives can be allowed from then on.
    pub fn report(&self) -> Option<Fault> {
        let recent = self.fresh();
        let mut codes = Vec::new();
        let mut mismatch = None;
        for (_, refusal) in recent.iter() {
            match refusal {
                Refusal::Mismatch(fault) => mismatch = mismatch.or(Some(fault)),
                Refusal::Unconfirmed(key) => match self.keys.announce(key) {
                    Ok(()) => codes.push(key.code()),
                    Err(fault) => return Some(fault),
                },
            }
        }
        if codes.is_empty() {
            return mismatch.cloned();
        }
        codes.sort();
        codes.dedup();
        Some(Code::NotPaired.because(format!(
            "The extension in Chrome is not paired yet. Tell the user the code {}. If the listwright side panel \
             (its toolbar button opens it) shows the same code, they press Allow, and you call again. If it does not, \
             another program is posing as their Chrome: do not go on.",
            codes.join(" or ")
        )))
    }
}
