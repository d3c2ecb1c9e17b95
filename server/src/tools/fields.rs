//! The `fields` argument of the tools that read rows.

use listwright_protocol::lists::{Field, Kind};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, serde::Serialize, Deserialize, JsonSchema)]
pub struct WantedField {
    name: String,
    description: Option<String>,
    #[serde(rename = "type")]
    #[schemars(with = "Option<String>", extend("enum" = ["text", "number", "money", "date", "url", "boolean"]))]
    kind: Option<Kind>,
    selector: Option<String>,
}

impl From<WantedField> for Field {
    fn from(WantedField { name, description, kind, selector }: WantedField) -> Self {
        Self { name, description, kind, selector }
    }
}
