use std::sync::Arc;
use std::time::Duration;

use listwright_protocol::link::{ShowRuns, Starter};

use crate::act::{Refs, Secrets};
use crate::bridge::Event;
use crate::browsers::Browsers;
use crate::config::Config;
use crate::runs::Runs;
use crate::tools::SlowCalls;
use crate::{extension_folder, panel};

const PANEL_REFRESH: Duration = Duration::from_millis(200);

/// All that one server holds for its one agent.
pub struct App {
    pub config: Config,
    pub browsers: Browsers,
    pub runs: Runs,
    pub refs: Refs,
    pub secrets: Secrets,
    pub slow_calls: SlowCalls,
}

impl App {
    /// Waits for nothing: clients give a server only a few seconds to answer.
    pub fn start(config: Config) -> Arc<Self> {
        if extension_folder::path(&config.home).exists() {
            let config = config.clone();
            tokio::task::spawn_blocking(move || {
                extension_folder::install(&config).inspect_err(|fault| tracing::warn!("{fault}"))
            });
        }
        Self::start_for(Starter::Agent, config)
    }

    /// Leaves the extension's folder as it is.
    pub fn start_for(starter: Starter, config: Config) -> Arc<Self> {
        let (browsers, mut events) = Browsers::listen(&config, starter);
        let app = Arc::new(Self {
            browsers,
            runs: Runs::new(&config),
            refs: Refs::default(),
            secrets: Secrets::default(),
            slow_calls: SlowCalls::default(),
            config,
        });
        let own = app.clone();
        tokio::spawn(async move {
            let mut progress = own.runs.progress();
            loop {
                tokio::select! {
                    Some(event) = events.recv() => own.handle(event),
                    Ok(()) = progress.changed() => {
                        own.show_runs();
                        tokio::time::sleep(PANEL_REFRESH).await;
                    }
                }
            }
        });
        app
    }

    fn handle(self: &Arc<Self>, event: Event) {
        match event {
            Event::Joined { kind, profile, link } => {
                self.browsers.join(kind, profile, link);
                self.show_runs();
            }
            Event::Refused(refusal) => self.browsers.note_refusal(refusal),
            Event::Ruled { profile, rules } => self.browsers.note_rules(profile, rules),
            Event::Asked { link, id, request } => drop(tokio::spawn(panel::answer(self.clone(), link, id, *request))),
            Event::StopRun(id) => self.runs.stop(&id).unwrap_or_else(|fault| tracing::warn!("{fault}")),
        }
    }

    fn show_runs(&self) {
        let runs = self.runs.progress().borrow().clone();
        self.browsers.connected().iter().for_each(|browser| browser.tell(ShowRuns { runs: runs.clone() }));
    }

    pub async fn shut_down(&self) {
        self.runs.shut_down().await;
        self.browsers.companion.stop().await;
    }
}
