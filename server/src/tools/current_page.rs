use listwright_protocol::lists::{PagerKind, StudyPage, Survey};
use listwright_protocol::{Code, Fault};
use listwright_study::page::shorten;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{Context, Effect, Reply, Tool};

#[derive(Deserialize, JsonSchema)]
pub struct CurrentPage {}

impl Tool for CurrentPage {
    const NAME: &str = "current_page";
    const DESCRIPTION: &str = "The user's pinned or active tab, with a one-line summary of its main list.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, cx: &Context) -> Result<Reply, Fault> {
        let (tab, mut info) = cx.app.browsers.current().await?;
        cx.app.browsers.note_seen(&tab);
        let mut summary = None;
        if info.unreadable.is_none() {
            match tab.browser.ask(StudyPage { tab_id: tab.id }).await {
                Ok(survey) => {
                    summary = Some(summarise(&survey));
                    // The page may have been on its way when it was first asked about.
                    info = tab.info().await?;
                }
                Err(fault) if matches!(fault.code, Code::Restricted | Code::HttpError) => {
                    info.unreadable = Some(fault.message)
                }
                Err(fault) => return Err(fault),
            }
        }
        Ok(json!({
            "tabId": tab.public_id(),
            "url": shorten(&info.url, 2000),
            "title": shorten(&info.title, 200),
            "readable": info.unreadable.is_none(),
            "reason": info.unreadable,
            "summary": summary,
            "pinned": info.pinned.then_some(true),
            "selector": info.pane,
            "browser": tab.browser.kind(),
        })
        .into())
    }
}

fn summarise(survey: &Survey) -> String {
    let Some(list) = survey.lists.iter().find(|list| !list.furniture) else { return "No list on this page.".into() };
    let stated = survey.stated.map(|total| format!(" of {total}")).unwrap_or_default();
    let more = match survey.pager.kind {
        PagerKind::Link | PagerKind::Button => ", in pages",
        PagerKind::More | PagerKind::Scroll => ", with more to load",
        PagerKind::None => "",
    };
    format!("A list of {}{stated} rows{more}: {}.", list.rows, shorten(&list.columns.join(", "), 160))
}
