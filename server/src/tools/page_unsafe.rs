use listwright_protocol::inspect::{Evaluate, SetCookie};
use listwright_protocol::{Code, Fault};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{Context, Effect, Reply, Tool};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PageUnsafe {
    tab_id: Option<i64>,
    /// JavaScript; may await
    evaluate: Option<String>,
    /// For the tab's host
    set_cookie: Option<Cookie>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Cookie {
    name: String,
    value: String,
    path: Option<String>,
    #[serde(default)]
    http_only: bool,
    max_age: Option<i64>,
}

impl Tool for PageUnsafe {
    const NAME: &str = "page_unsafe";
    const DESCRIPTION: &str =
        "Runs a script or sets a cookie. In the user's Chrome, only once they allow it in the side panel.";
    const EFFECT: Effect = Effect::Changes;

    async fn run(self, cx: &Context) -> Result<Reply, Fault> {
        let tab = async || cx.app.browsers.tab_to_act_on(self.tab_id).await;
        match (self.evaluate, self.set_cookie) {
            (Some(script), None) => {
                let tab = tab().await?;
                let result = tab.browser.call(Evaluate { tab_id: tab.id, script }).await?;
                let cut = result.cut.then_some("The result was too large to show in full. Return less of it.");
                let message = result.value.is_null().then_some("The script ran, and gave no value.");
                Ok(json!({ "value": result.value, "message": message, "cut": cut, "browser": tab.browser.kind() })
                    .into())
            }
            (None, Some(Cookie { name, value, path, http_only, max_age })) => {
                let path = path.unwrap_or_else(|| "/".into());
                if !path.starts_with('/') || max_age.is_some_and(|seconds| seconds <= 0) {
                    return Err(Code::BadArgument
                        .because("A cookie's path begins with \"/\", and its maxAge is over 0 seconds."));
                }
                let tab = tab().await?;
                let cookie =
                    tab.browser.call(SetCookie { tab_id: tab.id, name, value, path, http_only, max_age }).await?;
                Ok(json!({ "cookie": cookie, "browser": tab.browser.kind() }).into())
            }
            _ => Err(Code::BadArgument.because("Give one of evaluate and setCookie.")),
        }
    }
}
