use serde::{Deserialize, Serialize};

/// A URL that a run must follow, and so crosses the mask whole. It may hold a token, so it cannot
/// be printed: mask [`Address::expose`] before showing it.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "{ $whole: string }"))]
pub struct Address {
    #[serde(rename = "$whole")]
    whole: String,
}

impl Address {
    pub fn new(url: impl Into<String>) -> Self {
        Self { whole: url.into() }
    }

    pub fn expose(&self) -> &str {
        &self.whole
    }
}

impl std::fmt::Debug for Address {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("Address(..)")
    }
}

#[test]
fn typescript_is_current() {
    crate::declare::check("address", &[<Address as ts_rs::TS>::decl(&ts_rs::Config::new())], &[], &[]);
}

#[test]
fn debug_output_hides_the_url() {
    assert!(!format!("{:?}", Address::new("https://example.test/?token=abc")).contains("abc"));
}
