//! The DevTools commands that start the companion.

use chromiumoxide_types::{Command, Method, MethodId};
use serde::{Deserialize, Serialize};

#[derive(Serialize)]
pub(crate) struct GetVersion {}

#[derive(Debug, Deserialize)]
pub(crate) struct Version {
    pub product: String,
}

impl Method for GetVersion {
    fn identifier(&self) -> MethodId {
        "Browser.getVersion".into()
    }
}

impl Command for GetVersion {
    type Response = Version;
}

#[derive(Serialize)]
pub(crate) struct LoadUnpacked {
    pub path: String,
}

impl Method for LoadUnpacked {
    fn identifier(&self) -> MethodId {
        "Extensions.loadUnpacked".into()
    }
}

impl Command for LoadUnpacked {
    type Response = serde_json::Value;
}
