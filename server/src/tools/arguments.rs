//! Reads a tool's arguments as clients really send them, and refuses any that the tool does not know.

use listwright_protocol::{Code, Fault};
use serde_json::{Map, Value};

use super::{Tool, schema};

pub fn read<T: Tool>(mut given: Map<String, Value>) -> Result<T, Fault> {
    let bad = |problem: String| Code::BadArgument.because(format!("{}: {problem}", T::NAME));
    T::mend(&mut given);
    let unlisted: Vec<_> = T::UNLISTED.iter().filter_map(|name| given.remove_entry(*name)).collect();
    let mut arguments = Value::Object(given);
    conform(&mut arguments, &schema::flat::<T>().into(), "").map_err(bad)?;
    unlisted.into_iter().for_each(|(name, value)| arguments[name] = value);
    serde_path_to_error::deserialize(arguments).map_err(|error| match error.path().to_string().as_str() {
        "." => bad(format!("{}.", error.inner())),
        path => bad(format!("{path}: {}.", error.inner())),
    })
}

fn conform(value: &mut Value, schema: &Value, path: &str) -> Result<(), String> {
    let wanted = schema["type"].as_str().unwrap_or_default();
    if let Some(converted) = convert(value, wanted) {
        *value = converted;
    }
    match (wanted, value) {
        ("object", Value::Object(members)) => {
            members.retain(|_, member| !member.is_null());
            for (name, member) in members {
                let path = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
                match (schema["properties"].as_object(), schema.get("additionalProperties")) {
                    (Some(known), _) => {
                        conform(member, known.get(name).ok_or_else(|| unknown(&path, name, known))?, &path)?
                    }
                    (None, Some(any)) => conform(member, any, &path)?,
                    (None, None) => {}
                }
            }
            Ok(())
        }
        ("array", Value::Array(items)) => {
            let mut items = items.iter_mut().enumerate();
            items.try_for_each(|(index, item)| conform(item, &schema["items"], &format!("{path}[{index}]")))
        }
        ("string", Value::String(_)) | ("number", Value::Number(_)) | ("boolean", Value::Bool(_)) => Ok(()),
        ("integer", Value::Number(number)) if !number.is_f64() => Ok(()),
        // The value itself is not repeated, since it may be a password.
        _ => Err(format!("{path} must be of type {wanted}.")),
    }
}

fn convert(value: &Value, wanted: &str) -> Option<Value> {
    match (wanted, value) {
        ("string", Value::Number(_) | Value::Bool(_)) => Some(value.to_string().into()),
        ("string", _) => None,
        (_, Value::String(text)) => {
            let parsed: Value = serde_json::from_str(text).ok().filter(|parsed: &Value| !parsed.is_string())?;
            Some(convert(&parsed, wanted).unwrap_or(parsed))
        }
        ("integer", Value::Number(number)) => number.as_f64().filter(|n| n.fract() == 0.0).map(|n| (n as i64).into()),
        _ => None,
    }
}

fn unknown(path: &str, name: &str, known: &Map<String, Value>) -> String {
    let names: Vec<_> = known.keys().map(String::as_str).collect();
    let likeness = |candidate: &str| strsim::jaro_winkler(&name.to_lowercase(), &candidate.to_lowercase());
    match names.iter().max_by(|one, other| likeness(one).total_cmp(&likeness(other))) {
        None => format!("there is no argument {path}. It takes none."),
        Some(nearest) if likeness(nearest) > 0.8 => format!("there is no argument {path}. Did you mean {nearest}?"),
        Some(_) => format!("there is no argument {path}. Use: {}.", names.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn conformed(mut value: Value) -> Result<Value, String> {
        let field = json!({ "type": "object", "properties": { "name": { "type": "string" } } });
        let properties = json!({ "tabId": { "type": "integer" }, "grow": { "type": "boolean" }, "fields": { "type": "array", "items": field } });
        conform(&mut value, &json!({ "type": "object", "properties": properties }), "").map(|()| value)
    }

    #[test]
    fn values_sent_as_strings_are_accepted_and_null_is_left_out() {
        let given = json!({ "tabId": "7.0", "grow": "false", "fields": "[{\"name\": 5}]", "other": null });
        assert_eq!(conformed(given).unwrap(), json!({ "tabId": 7, "grow": false, "fields": [{ "name": "5" }] }));
    }

    #[test]
    fn unknown_and_mistyped_arguments_are_named() {
        assert_eq!(conformed(json!({ "tab_id": 1 })).unwrap_err(), "there is no argument tab_id. Did you mean tabId?");
        assert!(conformed(json!({ "fields": [{ "css": "a" }] })).unwrap_err().contains("fields[0].css"));
        assert_eq!(conformed(json!({ "tabId": 1.5 })).unwrap_err(), "tabId must be of type integer.");
    }
}
