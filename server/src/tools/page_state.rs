use listwright_protocol::state::{ListSources, ReadState, StateQuery};
use listwright_protocol::tabs::{Go, Way};
use listwright_protocol::{Code, Fault};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::listing::listing;
use super::{Context, Effect, Reply, Tool};
use crate::browsers::Tab;
use crate::runs::{self, Job, Options, StateJob};

const USUAL_SOURCES: usize = 20;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PageState {
    tab_id: Option<i64>,
    /// From sources, never code: a.b[0], a[*].b, or @dom(css)
    path: Option<String>,
    /// Keys to keep
    #[serde(default)]
    keys: Vec<String>,
    #[serde(default)]
    offset: usize,
    limit: Option<usize>,
    /// Store the list as a result
    #[serde(default)]
    save: bool,
    /// Reload first, to catch what the page fetches
    #[serde(default)]
    reload: bool,
}

impl Tool for PageState {
    const NAME: &str = "page_state";
    const DESCRIPTION: &str = "Reads data that a page holds but may not show: stores, embedded JSON, fetched API replies. \
        Without path, lists the sources, best first.";
    const EFFECT: Effect = Effect::Changes;

    async fn run(self, cx: &Context) -> Result<Reply, Fault> {
        if self.path.is_none() && (self.save || !self.keys.is_empty()) {
            return Err(Code::BadArgument
                .because("save and keys need a path. Call page_state without them to see the sources."));
        }
        if let Some(path) = &self.path {
            // Before a reload, which a mistyped path should not cost.
            listwright_study::state::focus(path)?;
        }
        let browsers = &cx.app.browsers;
        let tab =
            if self.reload { browsers.tab_to_act_on(self.tab_id).await? } else { browsers.tab(self.tab_id).await? };
        if self.reload {
            tab.browser.call(Go { tab_id: tab.id, way: Way::Reload }).await?;
            tab.settle().await?;
        }
        let Some(path) = self.path else { return sources(&tab, self.offset, self.limit).await.map(Reply::from) };
        let query = StateQuery { path, keys: self.keys, offset: self.offset, limit: self.limit };
        if self.save {
            let job = Job::State(StateJob::new(&tab, query).await?);
            return runs::start(cx, job, Options::default()).await.map(Reply::from);
        }
        let read = tab.browser.ask(ReadState { tab_id: tab.id, query }).await?;
        Ok(json!({ "data": read.data, "total": read.total, "cut": read.cut, "browser": tab.browser.kind() }).into())
    }
}

async fn sources(tab: &Tab, offset: usize, limit: Option<usize>) -> Result<Value, Fault> {
    let all = tab.browser.ask(ListSources { tab_id: tab.id }).await?;
    let has_replies = all.iter().any(|source| source.path.starts_with("replies"));
    let mut reply =
        listing("sources", all.iter().map(|source| json!(source)).collect(), offset, limit.unwrap_or(USUAL_SOURCES));
    reply["message"] = json!(
        (!has_replies).then_some("No fetched JSON was seen. If the page fetched some before this call, pass reload.")
    );
    reply["browser"] = json!(tab.browser.kind());
    Ok(reply)
}
