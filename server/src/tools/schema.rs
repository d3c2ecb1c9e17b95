//! Schemas that every client accepts: one `type` on each property, and no references or unions.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value};

/// What is left out costs tokens and tells the agent nothing. Bounds are checked by the types.
const KEPT: [&str; 7] = ["type", "description", "enum", "properties", "required", "items", "additionalProperties"];

pub fn flat<T: JsonSchema>() -> Map<String, Value> {
    let generator = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true).into_generator();
    let mut schema = flatten(generator.into_root_schema_for::<T>().to_value());
    schema.shift_remove("description");
    schema.entry("properties").or_insert(Map::new().into());
    schema
}

fn flatten(schema: Value) -> Map<String, Value> {
    let Value::Object(mut schema) = schema else { return Map::from_iter([("type".into(), "string".into())]) };
    if let Some(Value::Array(choices)) =
        ["anyOf", "oneOf", "allOf"].into_iter().find_map(|key| schema.shift_remove(key))
    {
        let choices: Vec<_> = choices.into_iter().filter(|choice| choice["type"] != "null").collect();
        // An enum whose variants have doc comments comes as a union of constants.
        let constants =
            |choice: &Value| choice.get("const").map(|one| vec![one.clone()]).or(choice["enum"].as_array().cloned());
        if let Some(values) = choices.iter().map(constants).collect::<Option<Vec<_>>>() {
            schema.extend([("type".into(), "string".into()), ("enum".into(), values.concat().into())]);
        } else if let Some(first) = choices.into_iter().next() {
            for (key, value) in flatten(first) {
                schema.entry(key).or_insert(value);
            }
        }
    }
    schema.retain(|key, value| KEPT.contains(&key.as_str()) && !value.is_boolean());
    for (key, value) in &mut schema {
        match (key.as_str(), value.take()) {
            ("type", Value::Array(types)) => *value = types.into_iter().find(|kind| kind != "null").unwrap_or_default(),
            ("enum", Value::Array(values)) => *value = values.into_iter().filter(|one| !one.is_null()).collect(),
            ("description", Value::String(text)) => *value = text.replace('\n', " ").into(),
            ("items" | "additionalProperties", inner) => *value = flatten(inner).into(),
            ("properties", Value::Object(properties)) => {
                *value = properties.into_iter().map(|(name, inner)| (name, Value::from(flatten(inner)))).collect();
            }
            (_, other) => *value = other,
        }
    }
    schema.entry("type").or_insert("string".into());
    schema
}
