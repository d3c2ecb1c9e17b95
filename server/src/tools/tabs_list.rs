use futures_util::future::join_all;
use listwright_protocol::Fault;
use listwright_protocol::tabs::ListTabs;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::reply::shorten;
use super::{Context, Effect, Reply, Tool};
use crate::browsers::Tab;

const MOST_BYTES: usize = 9500;

#[derive(Deserialize, JsonSchema)]
pub struct TabsList {
    offset: Option<usize>,
}

impl Tool for TabsList {
    const NAME: &str = "tabs_list";
    const DESCRIPTION: &str = "The open http(s) tabs of every connected Chrome profile.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, cx: &Context) -> Result<Reply, Fault> {
        let browsers = cx.app.browsers.reachable().await?;
        let answers = join_all(browsers.iter().map(|browser| browser.ask(ListTabs {}))).await;
        // One profile that is paused or closing must not hide the others.
        let failure = answers.iter().find_map(|answer| answer.as_ref().err().cloned());
        if let Some(fault) = failure.clone().filter(|_| answers.iter().all(Result::is_err)) {
            return Err(fault);
        }
        let mut tabs = Vec::new();
        for (browser, answer) in browsers.iter().zip(answers) {
            tabs.extend(answer.into_iter().flatten().map(|info| {
                json!({
                    "tabId": Tab { browser: browser.clone(), id: info.tab_id }.public_id(),
                    "url": shorten(&info.url, 500),
                    "title": shorten(&info.title, 120),
                    "active": info.active,
                    "browser": browser.kind(),
                    "profile": browser.profile(),
                })
            }));
        }
        let (total, offset) = (tabs.len(), self.offset.unwrap_or(0));
        let mut bytes = 0;
        let fits = |tab: &serde_json::Value| {
            bytes += tab.to_string().len();
            bytes < MOST_BYTES
        };
        let tabs: Vec<_> = tabs.into_iter().skip(offset).take_while(fits).collect();
        let shown = offset.saturating_add(tabs.len());
        let cut = (shown < total).then(|| format!("{} more tabs: call again with offset {shown}.", total - shown));
        let missing = failure.map(|fault| format!("One profile did not answer: {fault}"));
        Ok(json!({ "tabs": tabs, "cut": cut, "missing": missing }).into())
    }
}
