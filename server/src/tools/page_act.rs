use listwright_protocol::{Code, Fault};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Context, Effect, Reply, Tool};
use crate::act::{self, Step};

const MOST_STEPS: usize = 50;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PageAct {
    /// Default: the pinned tab, else the one last looked at
    tab_id: Option<i64>,
    steps: Vec<Step>,
}

impl Tool for PageAct {
    const NAME: &str = "page_act";
    const DESCRIPTION: &str = "Runs steps in order and reports what changed; stops at the first failure. No page_look is needed if you know the labels. fill sets any control (text, select, combobox, checkbox, radio group, date); type only types. login fills and submits the sign-in form. Waits for targets and dismisses banners.";
    const EFFECT: Effect = Effect::Changes;

    async fn run(self, cx: &Context) -> Result<Reply, Fault> {
        if !(1..=MOST_STEPS).contains(&self.steps.len()) {
            return Err(Code::BadArgument.because(format!("Give from 1 to {MOST_STEPS} steps.")));
        }
        let tab = cx.app.browsers.tab_to_act_on(self.tab_id).await?;
        Ok(act::perform(cx, &tab, &self.steps).await?.into())
    }
}
