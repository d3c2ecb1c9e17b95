use std::sync::{Arc, Mutex};
use std::time::Duration;

use listwright_protocol::{Call, Code, Fault};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use tokio::time::Instant;

use crate::bridge::Link;

/// Time for an extension to connect: its alarm revives a worker that Chrome ended within 3 s.
pub const CONNECT_GRACE: Duration = Duration::from_secs(6);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BrowserKind {
    User,
    Companion,
}

impl BrowserKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::User => "user",
            Self::Companion => "companion",
        }
    }
}

/// One Chrome profile, across all of its connections.
#[derive(Clone)]
pub struct Browser(Arc<Profile>);

struct Profile {
    kind: BrowserKind,
    id: String,
    slot: i64,
    link: watch::Sender<Link>,
    left_at: Mutex<Option<Instant>>,
    /// When the last call ended. A call under way holds a receiver.
    used_at: watch::Sender<Instant>,
}

impl Browser {
    pub(super) fn new(kind: BrowserKind, id: String, slot: i64, link: Link) -> Self {
        let browser = Self(Arc::new(Profile {
            kind,
            id,
            slot,
            link: watch::Sender::new(link.clone()),
            left_at: None.into(),
            used_at: watch::Sender::new(Instant::now()),
        }));
        browser.reconnect(link);
        browser
    }

    pub(super) fn reconnect(&self, link: Link) {
        self.0.link.send_replace(link.clone());
        let profile = self.0.clone();
        tokio::spawn(async move {
            link.closed().await;
            *profile.left_at.lock().unwrap() = Some(Instant::now());
        });
    }

    pub fn kind(&self) -> BrowserKind {
        self.0.kind
    }

    pub fn profile(&self) -> &str {
        &self.0.id
    }

    /// Sets this browser's tab numbers apart from those of the others.
    pub(super) fn slot(&self) -> i64 {
        self.0.slot
    }

    pub fn has_link(&self, link: &Link) -> bool {
        self.0.link.borrow().is(link)
    }

    pub fn is_connected(&self) -> bool {
        self.0.link.borrow().is_open()
    }

    /// Until when it is worth waiting for the connection to come back.
    pub(super) fn expected_until(&self) -> Instant {
        self.0.left_at.lock().unwrap().unwrap_or_else(Instant::now) + CONNECT_GRACE
    }

    /// Waits until there has been no call for `time`.
    pub(super) async fn idle_for(&self, time: Duration) {
        loop {
            self.0.used_at.closed().await;
            let due = *self.0.used_at.borrow() + time;
            if due <= Instant::now() {
                return;
            }
            tokio::time::sleep_until(due).await;
        }
    }

    /// Sends the call once, after waiting a moment for a lost connection to come back.
    pub async fn call<C: Call>(&self, call: C) -> Result<C::Reply, Fault> {
        let mut links = self.0.link.subscribe();
        let open = async { links.wait_for(Link::is_open).await.ok().map(|link| link.clone()) };
        match tokio::time::timeout_at(self.expected_until(), open).await {
            Ok(Some(link)) => {
                let _under_way = self.0.used_at.subscribe();
                let reply = link.call(call).await;
                self.0.used_at.send_replace(Instant::now());
                reply
            }
            _ => Err(Code::TabGone.because("That tab's browser has closed. Open it again, and call tabs_list.")),
        }
    }

    /// For a call that does no harm when it is made twice: sends it again if its reply was lost.
    pub async fn ask<C: Call + Clone>(&self, call: C) -> Result<C::Reply, Fault> {
        for _ in 0..3 {
            match self.call(call.clone()).await {
                Err(fault) if fault.code == Code::Disconnected => tokio::task::yield_now().await,
                outcome => return outcome,
            }
        }
        self.call(call).await
    }

    /// Sends a call whose outcome does not matter.
    pub fn tell<C: Call<Reply = ()> + Clone + Send + Sync + 'static>(&self, call: C) {
        let browser = self.clone();
        tokio::spawn(async move { browser.ask(call).await });
    }
}
