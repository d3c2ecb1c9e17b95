//! The headless browser that this server starts on first need.

use std::path::PathBuf;
use std::time::Duration;

use listwright_companion::{Chromium, Profile};
use listwright_protocol::link::Pairing;
use listwright_protocol::{Code, Fault};
use tokio::sync::{Mutex, watch};

use super::{Browser, BrowserKind};
use crate::bridge::{Bridge, Host, Secret};
use crate::config::Config;
use crate::extension_folder;

const CONNECT_LIMIT: Duration = Duration::from_secs(15);

pub struct Companion {
    config: Config,
    host: Host,
    known: watch::Receiver<Vec<Browser>>,
    running: Mutex<Option<Running>>,
}

struct Running {
    browser: Browser,
    chromium: Chromium,
    _bridge: Bridge,
}

impl Companion {
    pub(super) fn new(config: &Config, host: Host, known: watch::Receiver<Vec<Browser>>) -> Self {
        Self { config: config.clone(), host, known, running: Mutex::default() }
    }

    pub fn is_on(&self) -> bool {
        self.config.companion
    }

    /// One line for stderr. It launches nothing.
    pub fn describe(&self) -> String {
        self.executable().map_or_else(|fault| fault.message, |path| format!("the companion is {}", path.display()))
    }

    fn executable(&self) -> Result<PathBuf, Fault> {
        if !self.is_on() {
            return Err(Code::NoBrowser.because("The companion is off (LISTWRIGHT_COMPANION=0)."));
        }
        listwright_companion::find(&self.config.home, self.config.browser.as_deref()).map_err(unusable)
    }

    pub async fn browser(&self) -> Result<Browser, Fault> {
        let mut running = self.running.lock().await;
        if let Some(running) = running.as_ref().filter(|running| running.browser.is_connected()) {
            return Ok(running.browser.clone());
        }
        if let Some(dead) = running.take() {
            dead.chromium.stop().await;
        }
        Ok(running.insert(self.start().await?).browser.clone())
    }

    async fn start(&self) -> Result<Running, Fault> {
        let executable = self.executable()?;
        let secret = Secret::random();
        let bridge = Bridge::listen([0], BrowserKind::Companion, secret.clone(), self.host.clone());
        let bridge = bridge.ok_or_else(|| unusable("No loopback port is free."))?;
        let profile = Profile::create(&self.config.home).map_err(unusable)?;
        let build = extension_folder::BUILD.into();
        let pairing = Pairing { secret: secret.expose().into(), port: bridge.port, ports: 1, companion: true, build };
        extension_folder::write(&profile.extension_dir(), &pairing).map_err(unusable)?;

        let mut known = self.known.clone();
        let earlier = known.borrow().len();
        let chromium = listwright_companion::launch(&executable, profile).await.map_err(unusable)?;
        let newcomer =
            |known: &[Browser]| known[earlier..].iter().find(|own| own.kind() == BrowserKind::Companion).cloned();
        let joined = async { newcomer(&known.wait_for(|known| newcomer(known).is_some()).await.ok()?) };
        let browser = tokio::time::timeout(CONNECT_LIMIT, joined).await.ok().flatten();
        let browser =
            browser.ok_or_else(|| unusable("The companion did not connect. Run `listwright --check-browser`."))?;
        Ok(Running { browser, chromium, _bridge: bridge })
    }

    pub async fn stop(&self) {
        if let Some(running) = self.running.lock().await.take() {
            running.chromium.stop().await;
        }
    }
}

fn unusable(cause: impl ToString) -> Fault {
    Code::NoBrowser.because(cause.to_string())
}
