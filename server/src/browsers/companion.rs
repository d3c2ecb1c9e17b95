//! The headless browser's life: it starts on first need, starts again after a crash, and stops when idle.

use std::path::{Path, PathBuf};
use std::time::Duration;

use listwright_companion::{Chromium, Profile};
use listwright_protocol::link::Pairing;
use listwright_protocol::tabs::ListTabs;
use listwright_protocol::{Code, Fault};
use tokio::sync::{Mutex, mpsc, watch};
use tokio::task::JoinHandle;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::{Browser, BrowserKind};
use crate::bridge::{Bridge, Event, Host, Keys, Secret};
use crate::config::Config;
use crate::extension_folder;
use crate::private_files::{self, cannot_write};

const CONNECT_LIMIT: Duration = Duration::from_secs(15);
/// A companion that is silent for this long is frozen. The rest of a call's time is for starting another.
const ANSWER_LIMIT: Duration = Duration::from_secs(20);

pub struct Companion {
    config: Config,
    host: Host,
    known: watch::Receiver<Vec<Browser>>,
    running: Mutex<Option<Running>>,
}

struct Running {
    browser: Browser,
    /// Cancelled from the moment that the browser begins to go, for whatever reason.
    ending: CancellationToken,
    /// Owns the process, and finishes once that and its profile are gone.
    keeper: JoinHandle<()>,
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
        executable(&self.config)
            .map_or_else(|fault| fault.message, |path| format!("the companion is {}", path.display()))
    }

    pub async fn browser(&self) -> Result<Browser, Fault> {
        let mut running = self.running.lock().await;
        if let Some(Running { browser, ending, .. }) = running.as_ref() {
            // A worker that Chrome ended comes back, and a restart would lose the tabs. Only an answer is proof of
            // life, since a crash a moment ago may not have been noticed yet.
            let probe = tokio::time::timeout(ANSWER_LIMIT, ending.run_until_cancelled(browser.ask(ListTabs {})));
            match probe.await {
                // While the person has paused listwright, it answers with a refusal.
                Ok(Some(Ok(_) | Err(Fault { code: Code::NotAllowed, .. }))) => return Ok(browser.clone()),
                _ => ending.cancel(),
            }
        }
        Ok(running.insert(self.start().await?).browser.clone())
    }

    async fn start(&self) -> Result<Running, Fault> {
        let mut known = self.known.clone();
        let earlier = known.borrow().len();
        let newcomer =
            |known: &[Browser]| known[earlier..].iter().find(|own| own.kind() == BrowserKind::Companion).cloned();
        let joined = async { newcomer(&known.wait_for(|known| newcomer(known).is_some()).await.ok()?) };
        let (launched, browser) = launch(&self.config, &executable(&self.config)?, self.host.clone(), joined).await?;
        let ending = CancellationToken::new();
        let keeper =
            tokio::spawn(keep(launched, browser.clone(), self.config.companion_idle, ending.clone().drop_guard()));
        Ok(Running { browser, ending, keeper })
    }

    pub async fn stop(&self) {
        if let Some(Running { ending, keeper, .. }) = self.running.lock().await.take() {
            ending.cancel();
            keeper.await.ok();
        }
    }
}

async fn keep(launched: Launched, browser: Browser, longest_idle: Duration, ending: DropGuard) {
    tokio::select! {
        () = ending.token().cancelled() => {}
        () = launched.chromium.exited() => tracing::warn!("the companion crashed"),
        () = browser.idle_for(longest_idle) => tracing::info!("the companion is idle"),
    }
    drop(ending);
    launched.chromium.stop().await;
}

pub fn executable(config: &Config) -> Result<PathBuf, Fault> {
    if !config.companion {
        return Err(unusable("The companion is off (LISTWRIGHT_COMPANION=0)."));
    }
    listwright_companion::find(&config.home, config.browser.as_deref()).map_err(unusable)
}

/// Starts `executable`, sees its extension connect, and stops it. Gives its version.
pub async fn trial(config: &Config, executable: &Path) -> Result<String, Fault> {
    let (events, mut received) = mpsc::unbounded_channel();
    let host = Host {
        agent: watch::channel(super::agent(config, super::Starter::Agent)).1,
        events,
        keys: Keys::under(&config.home).into(),
    };
    let joined = async { received.recv().await.filter(|event| matches!(event, Event::Joined { .. })) };
    let (Launched { chromium, .. }, _) = launch(config, executable, host, joined).await?;
    let version = chromium.version().to_owned();
    chromium.stop().await;
    Ok(version)
}

struct Launched {
    chromium: Chromium,
    _bridge: Bridge,
}

/// Each launch has its own profile, port and secret. `joined` is how the caller hears that the extension has connected.
async fn launch<T>(
    config: &Config,
    executable: &Path,
    host: Host,
    joined: impl Future<Output = Option<T>>,
) -> Result<(Launched, T), Fault> {
    let secret = Secret::random();
    let bridge = Bridge::listen([0], BrowserKind::Companion, secret.clone(), host);
    let bridge = bridge.ok_or_else(|| unusable("No loopback port is free."))?;
    private_files::create_folder(&config.home).map_err(|cause| cannot_write(&config.home, cause))?;
    let profile = Profile::create(&config.home).map_err(unusable)?;
    let build = extension_folder::BUILD.into();
    let pairing = Pairing { secret: secret.expose().into(), port: bridge.port, ports: 1, companion: true, build };
    extension_folder::write(&profile.extension_dir(), &pairing).map_err(|cause| cannot_write(&config.home, cause))?;

    let chromium = listwright_companion::launch(executable, profile).await.map_err(unusable)?;
    let joined = tokio::select! {
        joined = tokio::time::timeout(CONNECT_LIMIT, joined) => joined.ok().flatten(),
        () = chromium.exited() => None,
    };
    let Some(joined) = joined else {
        chromium.stop().await;
        return Err(unusable(format!(
            "{} started, but its extension did not connect. A policy may forbid that. Set LISTWRIGHT_BROWSER to \
             another browser, or run `listwright --install-browser`.",
            executable.display()
        )));
    };
    Ok((Launched { chromium, _bridge: bridge }, joined))
}

pub fn unusable(cause: impl ToString) -> Fault {
    Code::NoBrowser.because(cause.to_string())
}
