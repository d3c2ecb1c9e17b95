use listwright_protocol::{Code, Fault};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Context, Effect, Reply, Tool};
use crate::runs::list::growing::Grower;

const MOST_STEPS: u32 = 200;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PageGrow {
    tab_id: Option<i64>,
    #[serde(default)]
    mode: Mode,
    /// The list
    selector: Option<String>,
    /// Label of the control to click
    text: Option<String>,
    /// up: earlier rows, or the previous page
    direction: Option<Direction>,
    steps: Option<u32>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Mode {
    #[default]
    Grow,
    Walk,
    Explore,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Direction {
    #[serde(alias = "next")]
    Down,
    #[serde(alias = "previous")]
    Up,
}

impl Tool for PageGrow {
    const NAME: &str = "page_grow";
    const DESCRIPTION: &str = "Advances a list in its tab, without extracting. grow: scroll or load more. walk: next page. explore: expand collapsed rows. list_extract does all this itself.";
    const EFFECT: Effect = Effect::Changes;

    async fn run(self, cx: &Context) -> Result<Reply, Fault> {
        let steps = self.steps.unwrap_or(if matches!(self.mode, Mode::Explore) { 20 } else { 1 });
        if !(1..=MOST_STEPS).contains(&steps) {
            return Err(Code::BadArgument
                .because(format!("steps is from 1 to {MOST_STEPS}. For a whole list, use list_extract.")));
        }
        let tab = cx.app.browsers.tab_to_act_on(self.tab_id).await?;
        let grower =
            Grower::new(&cx.app.refs, &tab, self.selector, self.text, self.direction == Some(Direction::Up), steps)
                .await?;
        let mut reply = match self.mode {
            Mode::Grow => grower.grow().await?,
            Mode::Walk => grower.walk().await?,
            Mode::Explore => grower.explore().await?,
        };
        reply["browser"] = tab.browser.kind().name().into();
        Ok(reply.into())
    }
}
