use std::path::PathBuf;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use listwright_protocol::Fault;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use crate::browsers::{Browser, BrowserKind};
use crate::export::{Format, Order};
use crate::panel::Asker;
use crate::{App, runs};

/// What one call of a tool has to work with.
pub struct Context {
    pub app: Arc<App>,
    pub cancel: CancellationToken,
    /// The client cuts the middle out of a reply over 10 KB, as Codex does.
    pub cuts_long_replies: bool,
    pub began: Instant,
    /// Present if the call comes from a side panel.
    pub panel: Option<Asker>,
    report: Box<dyn Fn(u64, Option<u64>, String) + Send + Sync>,
    roots: Box<dyn Fn() -> BoxFuture<'static, Vec<PathBuf>> + Send + Sync>,
}

impl Context {
    pub fn new(
        app: Arc<App>,
        cancel: CancellationToken,
        report: impl Fn(u64, Option<u64>, String) + Send + Sync + 'static,
        roots: impl Fn() -> BoxFuture<'static, Vec<PathBuf>> + Send + Sync + 'static,
    ) -> Self {
        Self {
            app,
            cancel,
            cuts_long_replies: false,
            began: Instant::now(),
            panel: None,
            report: Box::new(report),
            roots: Box::new(roots),
        }
    }

    /// Reaches the client only if it asked for progress.
    pub fn progress(&self, done: u64, total: Option<u64>, message: String) {
        (self.report)(done, total, message);
    }

    /// Checks a file that the call names. See [`Order::new`].
    pub async fn order(&self, path: &str, format: Option<Format>, stem: &str) -> Result<Order, Fault> {
        if let Some(panel) = &self.panel {
            return panel.order(&runs::places(self, path).await, path);
        }
        match &self.app.config.own_file {
            Some((file, own)) if file.as_os_str() == path => Order::of_own_file(file, own.clone()),
            _ => Order::new(&runs::places(self, path).await, path, format, stem),
        }
    }

    /// Where a new tab goes. A panel means its own profile, whichever is in front.
    pub async fn browser(&self, wanted: Option<BrowserKind>) -> Result<Browser, Fault> {
        match &self.panel {
            Some(panel) if wanted != Some(BrowserKind::Companion) => Ok(panel.browser.clone()),
            _ => self.app.browsers.choose(wanted).await,
        }
    }

    /// The folders of the client's project.
    pub async fn roots(&self) -> Vec<PathBuf> {
        (self.roots)().await
    }
}
