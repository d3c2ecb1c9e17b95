//! Reads a site through the real tools, and holds the result against its true rows.

use std::sync::Arc;

use clap::Parser;
use futures_util::FutureExt;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio_util::sync::CancellationToken;

use super::plan::{Mishap, Plan};
use super::site::{Item, Site};
use super::studying::PRICE;
use crate::App;
use crate::config::{Config, Flags};
use crate::tools::{self, Context};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finding {
    Whole,
    RightlyIncomplete,
    /// A site with no mishap was called incomplete.
    FalseAlarm,
    /// Called complete, with other rows than the true ones.
    SilentLoss,
}

pub struct Outcome {
    pub reply: Value,
    pub rows: Vec<Vec<String>>,
}

pub struct Server {
    pub app: Arc<App>,
    _home: Arc<TempDir>,
}

impl Server {
    pub fn start() -> Self {
        Self::start_in(tempfile::tempdir().unwrap().into())
    }

    pub fn start_in(home: Arc<TempDir>) -> Self {
        #[derive(Parser)]
        struct Line {
            #[command(flatten)]
            flags: Flags,
        }
        let flags = Line::parse_from(["listwright", "--home", home.path().to_str().unwrap()]).flags;
        Self { app: App::start(Config { port: 0, ..flags.resolve().unwrap() }), _home: home }
    }

    /// Gives the tool's reply once its run has ended.
    pub async fn call(&self, mut tool: &str, mut arguments: Value) -> Value {
        loop {
            let cx =
                Context::new(self.app.clone(), CancellationToken::new(), |_, _, _| {}, || async { vec![] }.boxed());
            let reply = tools::call(tool, serde_json::from_value(arguments).unwrap(), &cx).await;
            let reply: Value = serde_json::from_str(&reply.text).unwrap();
            if reply["state"] != "running" {
                return reply;
            }
            (tool, arguments) =
                ("results", json!({ "action": "status", "resultId": reply["resultId"], "waitSecs": 40 }));
        }
    }

    /// `mend` ends the site's outage.
    pub async fn read(&self, plan: &Plan, url: &str, browser: &str, mend: impl FnOnce()) -> Outcome {
        let mut arguments = json!({ "url": url, "browser": browser, "pace": plan.pace });
        if let Some(rows) = plan.max_rows {
            arguments["maxRows"] = rows.into();
        }
        if plan.has_fields {
            arguments["fields"] = json!([{ "name": "price", "selector": PRICE }]);
        }
        let mut reply = self.call("list_extract", arguments).await;
        let (mut mend, mut resumptions) = (Some(mend).filter(|_| plan.resumes), 0..8);
        while reply["complete"] == false && resumptions.next().is_some() {
            if reply["why"] != "limit" {
                let Some(mend) = mend.take() else { break };
                mend();
            }
            reply = self.call("results", json!({ "action": "resume", "resultId": reply["resultId"] })).await;
        }
        let mut rows = Vec::new();
        if let Some(id) = reply["resultId"].as_str() {
            let keep = |row: crate::runs::NewRow| {
                rows.push(row.cells);
                Ok(true)
            };
            self.app.runs.view(id).unwrap().each(0, keep).unwrap();
        }
        Outcome { reply, rows }
    }
}

impl Outcome {
    pub fn finding(&self, site: &Site) -> Finding {
        match self.reply["complete"] == true {
            true if self.has_true_rows(site) => Finding::Whole,
            true => Finding::SilentLoss,
            false if site.plan.mishap == Mishap::None => Finding::FalseAlarm,
            false => Finding::RightlyIncomplete,
        }
    }

    /// Every row that was there throughout, once and in order, and no other row more than once.
    fn has_true_rows(&self, site: &Site) -> bool {
        let shows = |row: &[String], item: &Item| {
            let has = |text: &str| row.iter().any(|cell| cell.contains(text));
            has(&item.price) && (site.plan.has_fields || (has(&item.name) && has(item.town)))
        };
        let (mut passing, mut lasting) = (site.passing.clone(), site.lasting());
        let is_true = |row: &Vec<String>| match passing.iter().position(|item| shows(row, item)) {
            Some(place) => shows(row, &passing.remove(place)),
            None => lasting.next().is_some_and(|item| shows(row, item)),
        };
        self.rows.iter().all(is_true) && lasting.next().is_none()
    }

    pub fn describe(&self, site: &Site) -> String {
        let said = ["endedBy", "why", "error", "message"].map(|field| self.reply[field].as_str().unwrap_or_default());
        let (finding, read, lasting) = (self.finding(site), self.rows.len(), site.lasting().count());
        format!(
            "{finding:?} at seed {}: {read} rows of {lasting}, {}\n  {:?}",
            site.plan.seed,
            said.join(" ").trim(),
            site.plan
        )
    }

    pub fn table(&self) -> String {
        self.rows.iter().map(|row| row.join("|") + "\n").collect()
    }
}
