//! Turns a tool's outcome into the one text block that the agent reads.

use listwright_protocol::{Code, Fault, MASKED};
use listwright_study::mask;
use listwright_study::page::shorten;
use serde_json::{Value, json};

const MOST_BYTES: usize = 40_000;
const LONGEST_MESSAGE: usize = 3000;

pub struct Reply {
    /// An object. Its `null` members are left out. With an `error`, it is a failure that has more to tell.
    pub json: Value,
    pub image: Option<Image>,
}

pub struct Image {
    pub base64: String,
    pub mime_type: &'static str,
}

impl From<Value> for Reply {
    fn from(json: Value) -> Self {
        Self { json, image: None }
    }
}

pub struct Rendered {
    pub text: String,
    pub image: Option<Image>,
    pub failed: bool,
}

pub fn render(outcome: Result<Reply, Fault>) -> Rendered {
    let Reply { mut json, image } = match outcome {
        Ok(reply) => reply,
        Err(fault) => {
            // A message may repeat an argument, and that may hold a token.
            let text = json!({ "error": fault.code, "message": shorten(&mask::text(&fault.message), LONGEST_MESSAGE) });
            return Rendered { text: text.to_string(), image: None, failed: true };
        }
    };
    let masked = json.to_string().matches(MASKED).count();
    if let Value::Object(members) = &mut json {
        members.retain(|_, value| !value.is_null());
        if masked > 0 {
            members.entry("masked").or_insert(masked.into());
        }
    }
    let text = json.to_string();
    if text.len() > MOST_BYTES {
        return render(Err(Code::TooLarge.because("The reply would be over 40 KB. Ask for less of it.")));
    }
    Rendered { text, image, failed: json.get("error").is_some() }
}
