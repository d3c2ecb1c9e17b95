//! Where a cell comes from: CSS, `css@attr`, `:self`, `:emails`, `:images` or a JSONPath.

use listwright_protocol::harvest::{EMAILS, IMAGES};
use listwright_protocol::{Code, Fault};
use listwright_study::page::{collapse, split_selector};
use serde_json::Value;
use serde_json_path::JsonPath;

#[derive(Debug, PartialEq)]
pub enum Source {
    /// An empty selector means the row or the page itself.
    Css {
        selector: String,
        attribute: Option<String>,
    },
    Path(JsonPath),
}

impl Source {
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let text = text.trim();
        if text.is_empty() {
            return Err(Code::BadArgument.because("A source is empty. Give CSS, css@attr, :self or a JSONPath."));
        }
        if text.starts_with('$') {
            return path(text).map(Self::Path);
        }
        let gathered =
            [EMAILS, IMAGES].into_iter().find_map(|name| Some((text.strip_suffix(name)?.trim(), Some(name.into()))));
        let (selector, attribute) = gathered.unwrap_or_else(|| split_selector(text));
        Ok(Self::Css {
            selector: if matches!(selector, ":self" | ":scope") { "" } else { selector }.to_owned(),
            attribute,
        })
    }

    /// Within a row of JSON, a path may leave out its `$`.
    pub fn parse_in_data(text: &str) -> Result<Self, Fault> {
        match text.trim() {
            ":self" => path("$"),
            text if text.starts_with('$') => path(text),
            text => path(&format!("$.{text}")),
        }
        .map(Self::Path)
    }
}

fn path(text: &str) -> Result<JsonPath, Fault> {
    JsonPath::parse(text).map_err(|error| {
        Code::BadArgument.because(format!(
            "\"{text:.200}\" is not a JSONPath ({error}). Write it like $.offers.price or $['@type']."
        ))
    })
}

/// What the path finds in the first document that has it. The items of a JSON-LD graph count as documents.
pub fn find<'v>(path: &JsonPath, documents: &'v [Value]) -> Vec<&'v Value> {
    let roots = documents.iter().flat_map(|document| {
        let items = document.get("@graph").unwrap_or(document).as_array().into_iter().flatten();
        std::iter::once(document).chain(items.filter(|item| item.get("@type").is_some()))
    });
    roots
        .map(|root| path.query(root).all())
        .find(|found| found.iter().any(|value| !value.is_null()))
        .unwrap_or_default()
}

/// Several values are joined, and an object stays JSON.
pub fn cell<'v>(values: impl IntoIterator<Item = &'v Value>) -> String {
    let text = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => collapse(text),
        Value::Array(items) => cell(items.iter().collect::<Vec<_>>()),
        other => other.to_string(),
    };
    values.into_iter().map(text).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("; ")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_attribute_is_split_from_its_selector() {
        for (text, selector, attribute) in [
            ("a.more @href", "a.more", Some("href")),
            (":self@data-Id", "", Some("data-id")),
            (":self", "", None),
            (":emails", "", Some(":emails")),
            (".gallery :images", ".gallery", Some(":images")),
            ("a[href*='@x']", "a[href*='@x']", None),
            (r".w\@md", r".w\@md", None),
        ] {
            assert_eq!(
                Source::parse(text).unwrap(),
                Source::Css { selector: selector.into(), attribute: attribute.map(Into::into) }
            );
        }
        assert!(Source::parse("$.a[").unwrap_err().message.contains("$.a["));
    }

    #[test]
    fn a_path_looks_through_graphs_and_replies() {
        let documents =
            [json!({ "@graph": [{ "@type": "A" }, { "@type": "B", "tags": ["x", "y"] }] }), json!({ "stock": 0 })];
        let read = |text| cell(find(&path(text).unwrap(), &documents));
        assert_eq!([read("$.tags"), read("$.stock"), read("$.none")], ["x; y", "0", ""]);
    }
}
