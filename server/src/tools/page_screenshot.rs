use std::io::Write;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use listwright_protocol::look::TakeScreenshot;
use listwright_protocol::{Code, Fault};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, json};

use super::reply::Image;
use super::{Context, Effect, Reply, Tool};
use crate::export::{Destination, IfTaken, unwritable};
use crate::runs;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PageScreenshot {
    tab_id: Option<i64>,
    /// Number each control, for page_act
    #[serde(default)]
    marks: bool,
    #[serde(default)]
    full_page: bool,
    /// CSS of one element
    selector: Option<String>,
    /// A .png or .jpg file for the full size; a relative path goes to the output folder
    out: Option<String>,
}

impl Tool for PageScreenshot {
    const NAME: &str = "page_screenshot";
    const DESCRIPTION: &str = "Takes a screenshot. page_look is far cheaper.";
    const EFFECT: Effect = Effect::Adds;

    async fn run(self, cx: &Context) -> Result<Reply, Fault> {
        let (original, destination) = match &self.out {
            Some(out) => (Some(mime_type(out)?), Some(Destination::new(&runs::places(cx, out).await, Path::new(out))?)),
            None => (None, None),
        };
        let tab = cx.app.browsers.tab(self.tab_id).await?;
        let claim = tab.claim().await?;
        let query = TakeScreenshot {
            tab_id: tab.id,
            marks: self.marks,
            full_page: self.full_page,
            selector: self.selector,
            original,
            passwords: cx.app.secrets.all(),
        };
        let shot = tab.browser.ask(query).await?;
        claim.finish().await;

        let mut path = None;
        if let Some((destination, original)) = destination.zip(shot.original) {
            let bytes = BASE64_STANDARD.decode(original).map_err(unwritable)?;
            path = Some(
                runs::blocking(move || {
                    destination.write(IfTaken::Number, |file| file.write_all(&bytes).map_err(unwritable))
                })
                .await?,
            );
        }
        let layout = shot.layout;
        if self.marks {
            cx.app.refs.set_marks(tab.public_id(), layout.marks.iter().map(|mark| mark.target).collect());
        }
        let marks: Map<_, _> = layout
            .marks
            .iter()
            .enumerate()
            .map(|(index, mark)| ((index + 1).to_string(), mark.called.as_str().into()))
            .collect();
        let json = json!({
            "width": shot.width,
            "height": shot.height,
            "marks": self.marks.then_some(marks),
            "unmarked": (layout.unmarked > 0).then_some(layout.unmarked),
            "masked": (shot.masked > 0).then_some(shot.masked),
            "cut": shot.cut.then_some("Only part of the area could be captured. Give a selector for the rest."),
            "path": path,
            "browser": tab.browser.kind(),
        });
        Ok(Reply { json, image: Some(Image { base64: shot.image, mime_type: "image/jpeg" }) })
    }
}

fn mime_type(path: &str) -> Result<String, Fault> {
    match Path::new(path).extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
        Some("png") => Ok("image/png".to_owned()),
        Some("jpg" | "jpeg") => Ok("image/jpeg".to_owned()),
        _ => Err(Code::BadArgument.because("out must end in .png or .jpg.")),
    }
}
