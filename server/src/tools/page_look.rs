use listwright_protocol::look::{LookAt, LookView};
use listwright_protocol::{Code, Fault};
use listwright_study::mask;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{Context, Effect, Reply, Tool};
use crate::act::summary;

const LONGEST_QUESTION: usize = 1000;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PageLook {
    tab_id: Option<i64>,
    /// full: the whole tree. text: main content as Markdown
    view: Option<View>,
    /// Keep only what is relevant to this
    task: Option<String>,
    /// One fact to find, such as "the price"
    ask: Option<String>,
    /// Part of a long view
    page: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum View {
    Outline,
    Full,
    Text,
    Forms,
}

impl Tool for PageLook {
    const NAME: &str = "page_look";
    const DESCRIPTION: &str =
        "Shows a page as a short outline, with a ref (e12) on each control for page_act. For lists use list_extract.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, cx: &Context) -> Result<Reply, Fault> {
        let [task, ask] = [self.task, self.ask].map(|words| words.filter(|words| !words.trim().is_empty()));
        if task.iter().chain(&ask).any(|words| words.len() > LONGEST_QUESTION) {
            return Err(Code::BadArgument.because("task and ask may have 1,000 bytes at most. Use a few words."));
        }
        let view = match self.view {
            None | Some(View::Outline) => LookView::Outline,
            Some(View::Full) => LookView::Full,
            Some(View::Text) => LookView::Text,
            Some(View::Forms) => LookView::Forms,
        };
        let (app, page) = (&cx.app, self.page.unwrap_or(1));
        let tab = app.browsers.tab(self.tab_id).await?;
        let query = LookAt { tab_id: tab.id, view, task, ask, page };
        let sight = tab.browser.ask(query.clone()).await?;
        app.refs.note_document(tab.public_id(), sight.document);
        let mut reply = json!({
            "url": sight.url,
            "title": sight.title,
            "answer": sight.answer,
            "text": app.refs.write(tab.public_id(), &sight.passage),
            "cut": (page < sight.pages).then(|| format!("part {page} of {}: pass page {} for the next", sight.pages, page + 1)),
            "warning": sight.cut.then_some("The page exceeds the size limits, so only part of it was read."),
            "browser": tab.browser.kind(),
        });
        if let Some(settings) = app.config.summary.as_ref().filter(|_| view == LookView::Outline && query.ask.is_none())
        {
            let masked = |text: &str| app.secrets.mask(&mask::text(text));
            let source = tab.browser.ask(LookAt { view: LookView::Source, ..query.clone() }).await?;
            let source = masked(&format!("{}\n{}", source.title, app.refs.write(tab.public_id(), &source.passage)));
            match summary::outline(settings, &source, query.task.as_deref().map(masked).as_deref()).await {
                Ok(outline) => {
                    (reply["text"], reply["writtenBy"]) = (masked(&outline).into(), settings.model.as_str().into())
                }
                Err(why) => reply["note"] = format!("This is the local outline, since {why}.").into(),
            }
        }
        Ok(reply.into())
    }
}
