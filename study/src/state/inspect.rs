//! Masks what a page sent, logged or gave a script.

use listwright_protocol::MASKED;
use listwright_protocol::inspect::{ConsoleLine, Evaluated, Logged, NetworkLog, ScriptResult};
use listwright_protocol::state::StateQuery;
use serde_json::Value;

use super::excerpt;
use crate::mask;

const LONGEST_LINE: usize = 1000;
/// Shorter cookies are settings, such as `en-GB`, whose values turn up everywhere.
const SHORTEST_SECRET_COOKIE: usize = 12;

pub fn network(mut log: NetworkLog) -> NetworkLog {
    for request in &mut log.requests {
        for (name, value) in request.request_headers.iter_mut().chain(&mut request.response_headers) {
            *value = mask::header(name, value).into_owned();
        }
    }
    log
}

pub fn console(calls: Vec<Logged>) -> Vec<ConsoleLine> {
    let line = |Logged { level, json }| {
        let mut words: Vec<String> = Vec::new();
        for mut argument in serde_json::from_str::<Vec<Value>>(&json).unwrap_or_default() {
            mask::data(&mut argument);
            words.push(match argument {
                // As in `console.log('token', token)`.
                Value::String(text) => mask::labelled(words.last().map_or("", String::as_str), &text).into_owned(),
                other => other.to_string(),
            });
        }
        let text = mask::text(&words.join(" ")).into_owned();
        let end = text.floor_char_boundary(LONGEST_LINE);
        ConsoleLine { level, text: if end < text.len() { format!("{}…", &text[..end]) } else { text } }
    };
    calls.into_iter().map(line).collect()
}

pub fn script_result(ScriptResult { script, mut json, cookies }: ScriptResult) -> Evaluated {
    for cookie in cookies.iter().filter(|cookie| cookie.len() >= SHORTEST_SECRET_COOKIE) {
        let literal = Value::from(cookie.as_str()).to_string();
        json = json.replace(&literal[1..literal.len() - 1], MASKED);
    }
    let mut value = serde_json::from_str(&json).unwrap_or_else(|_| Value::from(MASKED));
    // A bare value has no key, but `localStorage.apiKey` and `getItem('token')` name it.
    let mut names = script.rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_' && letter != '-');
    let name = names.find(|name| !name.is_empty()).unwrap_or_default();
    mask::data_named(name, &mut value);
    let excerpt = excerpt::of(value, &StateQuery { limit: Some(usize::MAX), ..StateQuery::default() });
    Evaluated { value: excerpt.data, cut: excerpt.cut.is_some() }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_logged_secret_is_known_by_its_key_or_by_the_word_before_it() {
        let json = json!(["token:", "0a1b2c3d4e", { "password": "abc", "author": "Ada" }]).to_string();
        let lines = console(vec![Logged { level: "log".into(), json }]);
        assert_eq!(lines[0].text, r#"token: [masked] {"password":"[masked]","author":"Ada"}"#);
    }

    #[test]
    fn a_result_is_masked_by_the_name_in_its_script_and_by_the_cookies_of_its_page() {
        let result = |script: &str, value: &str| {
            let cookies = vec!["plain-cookie-value".into(), "en".into()];
            script_result(ScriptResult { script: script.into(), json: json!(value).to_string(), cookies }).value
        };
        assert_eq!(result("localStorage.getItem('apiKey');", "abc"), MASKED);
        assert_eq!(result("x", "a=plain-cookie-value; lang=en"), "a=[masked]; lang=en");
    }
}
