//! The browsers that this server can reach, and which of them a call goes to.

mod browser;
pub mod companion;
mod presence;
mod refusals;
mod tab;
mod targets;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use listwright_protocol::link::{Agent, Bind, Introduce, PORT_COUNT, Rules, Starter};
use listwright_protocol::{Code, Fault};
use tokio::sync::{mpsc, watch};
use tokio::time::Instant;

pub use browser::{Browser, BrowserKind};
pub use companion::Companion;
pub use tab::{Claim, Tab};
pub use targets::unanswered;

use crate::bridge::{Bridge, Event, Host, Keys, Link, Refusal, Secret, random_hex};
use crate::config::Config;

pub struct Browsers {
    pub companion: Companion,
    /// Every browser that has connected; its place here is its slot.
    known: watch::Sender<Vec<Browser>>,
    agent: watch::Sender<Agent>,
    bridge: Result<Bridge, Fault>,
    refusals: refusals::Refusals,
    /// By profile. They outlast its connection, so closing Chrome lifts none of them.
    rules: Mutex<BTreeMap<String, Rules>>,
    targets: Mutex<targets::Targets>,
    home: PathBuf,
    started: Instant,
}

fn agent(config: &Config, starter: Starter) -> Agent {
    Agent {
        instance: random_hex(8),
        name: "An agent".into(),
        version: env!("CARGO_PKG_VERSION").into(),
        block: config.block.clone(),
        allow: config.allow.clone(),
        rules: Vec::new(),
        starter: Some(starter),
    }
}

impl Browsers {
    pub fn listen(config: &Config, starter: Starter) -> (Self, mpsc::UnboundedReceiver<Event>) {
        let agent = watch::Sender::new(agent(config, starter));
        let (sender, events) = mpsc::unbounded_channel();
        let keys = Arc::new(Keys::under(&config.home));
        let host = Host { agent: agent.subscribe(), events: sender, keys: keys.clone() };
        let ports = config.port..config.port + PORT_COUNT;
        let bridge = Secret::of_user(&config.home).and_then(|secret| {
            Bridge::listen(ports.clone(), BrowserKind::User, secret, host.clone()).ok_or_else(|| {
                let (first, last) = (ports.start, ports.end - 1);
                Code::NoBrowser.because(format!(
                    "Ports {first} to {last} are all taken. End another agent, or set LISTWRIGHT_PORT."
                ))
            })
        });
        let known = watch::Sender::new(Vec::new());
        let browsers = Self {
            companion: Companion::new(config, host, known.subscribe()),
            known,
            agent,
            bridge,
            refusals: refusals::Refusals::new(keys),
            rules: Mutex::default(),
            targets: Mutex::default(),
            home: config.home.clone(),
            started: Instant::now(),
        };
        (browsers, events)
    }

    pub fn join(&self, kind: BrowserKind, profile: String, link: Link) {
        tracing::info!("an extension connected from the {} browser", kind.name());
        if kind == BrowserKind::User {
            self.note_paired(&profile);
            self.refusals.clear();
        }
        self.known.send_modify(|known| {
            // A copied profile has its original's id, and both may be connected.
            match known.iter().find(|own| own.kind() == kind && own.profile() == profile && !own.is_connected()) {
                Some(browser) => browser.reconnect(link),
                None => known.push(Browser::new(kind, profile, known.len() as i64, link)),
            }
        });
        // The agent may have changed since the handshake described it.
        self.describe_agent();
    }

    pub fn note_refusal(&self, refusal: Refusal) {
        self.refusals.note(refusal);
        self.known.send_modify(|_| ());
    }

    /// What the person forbids in their own Chrome is forbidden in the companion too.
    pub fn note_rules(&self, profile: String, rules: Rules) {
        let mut all = self.rules.lock().unwrap();
        all.insert(profile, rules);
        self.agent.send_modify(|agent| agent.rules = all.values().cloned().collect());
        self.describe_agent();
    }

    fn describe_agent(&self) {
        let agent = self.agent.borrow();
        for browser in self.connected() {
            browser.tell(Introduce { name: agent.name.clone() });
            if browser.kind() == BrowserKind::Companion {
                browser.tell(Bind { rules: agent.rules.clone() });
            }
        }
    }

    /// Gives the agent's name, for its tab group, the side panel and `tab_busy`.
    pub fn introduce(&self, name: &str) {
        let name: String = name.chars().take(40).collect();
        if self.agent.send_if_modified(|agent| std::mem::replace(&mut agent.name, name.clone()) != name) {
            self.describe_agent();
        }
    }

    /// The port that the person's Chrome can dial.
    pub fn port(&self) -> Result<u16, Fault> {
        self.bridge.as_ref().map(|bridge| bridge.port).map_err(Fault::clone)
    }

    pub fn connected(&self) -> Vec<Browser> {
        self.known.borrow().iter().filter(|browser| browser.is_connected()).cloned().collect()
    }

    /// Where a new tab goes: to the person's Chrome, or to the companion if none has ever paired.
    pub async fn choose(&self, wanted: Option<BrowserKind>) -> Result<Browser, Fault> {
        if wanted == Some(BrowserKind::Companion) {
            return self.companion.browser().await;
        }
        match self.users().await {
            Ok(users) if users.len() == 1 => Ok(users[0].clone()),
            Ok(users) => Ok(targets::in_front(&users).await?.map_or_else(|| users[0].clone(), |(tab, _)| tab.browser)),
            Err(absence) if wanted.is_none() && self.companion_stands_in(&absence) => self.companion.browser().await,
            Err(absence) => Err(absence),
        }
    }

    /// Where work that began in one profile goes on, since another may be signed in as someone else.
    pub async fn of_profile(&self, kind: BrowserKind, profile: &str) -> Result<Browser, Fault> {
        if kind == BrowserKind::Companion {
            return self.companion.browser().await;
        }
        self.users().await?.into_iter().find(|browser| browser.profile() == profile).ok_or_else(|| {
            Code::NoBrowser
                .because("The Chrome profile that read this list is not connected. Open it, or call list_extract.")
        })
    }

    /// A closed or mismatched Chrome must never yield a signed-out list unasked.
    fn companion_stands_in(&self, absence: &Fault) -> bool {
        absence.code == Code::NoBrowser && !self.has_paired() && self.companion.is_on()
    }
}
