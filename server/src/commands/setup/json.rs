//! Edits a JSON config in place, so that its comments, order and layout stay.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstObject, CstRootNode};
use serde_json::Value;

use super::entry::{Entry, NAME};

/// What editors accept. A file with any other slip is already broken for its client, and the person should hear of it.
const JSON_WITH_COMMENTS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub fn add(entry: &Entry, text: &str, servers_key: &str, transport: Option<&str>) -> Result<String, String> {
    let root =
        CstRootNode::parse(text, &JSON_WITH_COMMENTS).map_err(|error| format!("it is not valid JSON ({error})"))?;
    let top = root.object_value_or_create().ok_or("it does not hold a JSON object")?;
    let server = object(&object(&top, servers_key)?, NAME)?;

    let earlier = server.to_serde_value().unwrap_or_default();
    let earlier_args = serde_json::from_value::<Option<Vec<String>>>(earlier["args"].clone());
    let earlier_args = earlier_args.map_err(|_| format!("the args of \"{NAME}\" are not a list of strings"))?;
    let args = entry.args_after(earlier["command"].as_str().unwrap_or_default(), &earlier_args.unwrap_or_default())?;
    if let Some(transport) = transport {
        set(&server, "type", transport);
    }
    set(&server, "command", entry.command.as_str());
    set(&server, "args", args);
    for (variable, value) in &entry.env {
        set(&object(&server, "env")?, variable, value.as_str());
    }
    Ok(root.to_string())
}

fn object(parent: &CstObject, key: &str) -> Result<CstObject, String> {
    // Clients read the last of two, and we would edit the first.
    if parent.properties().iter().filter(|property| property.decoded_name().as_deref() == Some(key)).count() > 1 {
        return Err(format!("it has \"{key}\" twice"));
    }
    parent.object_value_or_create(key).ok_or_else(|| format!("its \"{key}\" is not an object"))
}

fn set(object: &CstObject, key: &str, value: impl Into<Value> + Into<CstInputValue> + Clone) {
    match object.get(key) {
        Some(property) if property.to_serde_value() == Some(value.clone().into()) => {}
        Some(property) => property.set_value(value.into()),
        None => drop(object.append(key, value.into())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn added(text: &str) -> Result<String, String> {
        let entry =
            Entry::of_program(r"C:\a b\listwright.exe".as_ref(), vec![("LISTWRIGHT_PORT".into(), "2000".into())]);
        add(&entry, text, "servers", None)
    }

    #[test]
    fn comments_layout_and_other_servers_stay() {
        let before = "// mine\r\n{\r\n\t\"big\": 12345678901234567890.0,\r\n\t\"servers\": {\r\n\t\t\"other\": {}, // keep\r\n\t},\r\n}";
        let after = added(before).unwrap();
        assert!(after.starts_with(before.split_inclusive("// keep\r\n").next().unwrap()), "{after}");
        assert!(after.contains("\r\n\t\t\t\"command\": \"C:\\\\a b\\\\listwright.exe\","), "{after}");
        assert_eq!(added(&after).unwrap(), after);
    }

    #[test]
    fn what_the_person_added_to_the_entry_stays() {
        let before = r#"{"servers": {"listwright": {"command": "old", "args": ["--log=info"], "env": {"A": "b"}, "trust": true}}}"#;
        let server = &serde_json::from_str::<Value>(&added(before).unwrap()).unwrap()["servers"]["listwright"];
        assert_eq!(server["env"], serde_json::json!({ "A": "b", "LISTWRIGHT_PORT": "2000" }));
        assert_eq!((&server["args"][0], &server["trust"]), (&"--log=info".into(), &true.into()));
    }

    #[test]
    fn a_file_with_nothing_in_it_is_filled() {
        for text in ["", " \n", "{}", "// a comment"] {
            let after = added(text).unwrap();
            assert!(after.contains("\"command\"") && added(&after).unwrap() == after, "{after}");
        }
    }

    #[test]
    fn a_file_that_is_not_understood_is_refused() {
        for text in ["{", "[]", r#"{"a": 1 "b": 2}"#, r#"{"servers": []}"#, r#"{"servers": {}, "servers": {}}"#] {
            assert!(added(text).is_err(), "{text}");
        }
    }
}
