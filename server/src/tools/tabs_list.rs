use futures_util::future::join_all;
use listwright_protocol::Fault;
use listwright_protocol::tabs::ListTabs;
use listwright_study::page::shorten;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::listing::listing;
use super::{Context, Effect, Reply, Tool};
use crate::browsers::{Tab, unanswered};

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
            return Err(unanswered(fault));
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
        let mut reply = listing("tabs", tabs, self.offset.unwrap_or(0), usize::MAX);
        reply["missing"] = failure.map(|fault| format!("One profile did not answer: {fault}")).into();
        Ok(reply.into())
    }
}
