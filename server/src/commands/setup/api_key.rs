//! Outlines by a model need ANTHROPIC_API_KEY in the server's environment. `setup` never writes a key, and most clients
//! do not pass one on.

use std::fs;

use clap::ValueEnum;
use serde_json::Value;

use super::clients::Client;
use super::entry::NAME;

const KEY: &str = "ANTHROPIC_API_KEY";

/// What the person must do before outlines work in this client, unless its `config` has seen to it.
pub fn advice(client: Client, config: &str) -> Option<String> {
    let words = entry_words(client, config)?;
    let is_off = |word: Option<&String>| word.is_some_and(|word| ["0", "false", "no", "off"].contains(&word.as_str()));
    let turns_on = |(at, word): (usize, &String)| {
        ["LISTWRIGHT_SUMMARY", "--summary"].contains(&word.as_str()) && !is_off(words.get(at + 1))
    };
    let has_key = words.iter().any(|word| [KEY, "--anthropic-api-key", "envFile"].contains(&word.as_str()));
    if has_key || !words.iter().enumerate().any(turns_on) {
        return None;
    }
    let fix = match client {
        Client::ClaudeCode => return None,
        Client::Codex => format!("Add env_vars = [\"{KEY}\"] to listwright's entry."),
        Client::Gemini => format!("Add \"{KEY}\": \"${KEY}\" to the env of listwright's entry."),
        _ => format!("Add {KEY} to the env of listwright's entry."),
    };
    Some(format!("Outlines by a model will not work in {}, which does not pass your {KEY} on. {fix}", client.name()))
}

/// The advice for each client whose config needs it.
pub fn unmet() -> Vec<String> {
    let of_client = |&client: &Client| {
        let path = client.config_path()?;
        let advice = advice(client, fs::read_to_string(&path).ok()?.trim_start_matches('\u{feff}'))?;
        Some(format!("{advice} It is in {}.", path.display()))
    };
    Client::value_variants().iter().filter_map(of_client).collect()
}

/// The keys and values of listwright's entry, in order.
fn entry_words(client: Client, config: &str) -> Option<Vec<String>> {
    let entry = if let Client::Codex = client {
        let document: toml_edit::DocumentMut = config.parse().ok()?;
        document.get("mcp_servers")?.get(NAME)?.clone().into_value().ok()?.to_string()
    } else {
        let document: Value = jsonc_parser::parse_to_serde_value(config, &Default::default()).ok()?;
        ["mcpServers", "servers"].iter().find_map(|servers| document[servers].get(NAME))?.to_string()
    };
    let words = entry.split(|letter: char| !letter.is_alphanumeric() && !"_-".contains(letter));
    Some(words.filter(|word| !word.is_empty()).map(String::from).collect())
}

#[test]
fn an_entry_that_turns_outlines_on_with_no_key_gets_advice() {
    let json =
        |entry: &str| format!(r#"{{"mcpServers": {{"other": {{"env": {{"{KEY}": "k"}}}}, "listwright": {entry}}}}}"#);
    for entry in [r#"{"env": {"LISTWRIGHT_SUMMARY": "1"}}"#, r#"{"args": ["--summary"]}"#] {
        assert!(advice(Client::ClaudeDesktop, &json(entry)).unwrap().contains("Claude Desktop"));
        assert_eq!(advice(Client::ClaudeCode, &json(entry)), None);
    }
    for entry in ["{}", r#"{"args": ["--summary=0"]}"#, r#"{"args": ["--summary"], "env": {"ANTHROPIC_API_KEY": "k"}}"#]
    {
        assert_eq!(advice(Client::Cursor, &json(entry)), None, "{entry}");
    }
    let toml =
        |more| format!("[mcp_servers.listwright]\n{more}\n[mcp_servers.listwright.env]\nLISTWRIGHT_SUMMARY = '1'");
    assert!(advice(Client::Codex, &toml("")).unwrap().contains("env_vars"));
    assert_eq!(advice(Client::Codex, &toml("env_vars = ['ANTHROPIC_API_KEY']")), None);
}
