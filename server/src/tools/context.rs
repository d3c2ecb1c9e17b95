use std::path::PathBuf;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use tokio_util::sync::CancellationToken;

use crate::App;

/// What one call of a tool has to work with.
pub struct Context {
    pub app: Arc<App>,
    pub cancel: CancellationToken,
    /// The client cuts the middle out of a reply over 10 KB, as Codex does.
    pub cuts_long_replies: bool,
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
        Self { app, cancel, cuts_long_replies: false, report: Box::new(report), roots: Box::new(roots) }
    }

    /// Reaches the client only if it asked for progress.
    pub fn progress(&self, done: u64, total: Option<u64>, message: String) {
        (self.report)(done, total, message);
    }

    /// The folders of the client's project.
    pub async fn roots(&self) -> Vec<PathBuf> {
        (self.roots)().await
    }
}
