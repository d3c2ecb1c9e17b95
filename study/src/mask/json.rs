//! Masks JSON: a page's data by name and shape, and the extension's own messages by shape.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use listwright_protocol::MASKED;
use serde_json::{Map, Value};

use super::names::{Secrecy, secrecy};
use super::text;

/// Masks data that came from a page, by key name and by shape. A `$` key earns no exemption here, so all
/// of a page's JSON must pass through this before it joins a message.
pub fn data(value: &mut Value) {
    data_named("", value);
}

/// As [`data`], for a value that was found under this key.
pub fn data_named(name: &str, value: &mut Value) {
    Keys::default().under(secrecy(name), value);
}

/// What is known of each key, since every row of a list repeats them.
#[derive(Default)]
struct Keys(HashMap<String, Key>);

#[derive(Clone, Copy)]
struct Key {
    secrecy: Secrecy,
    holds_secret: bool,
}

impl Keys {
    fn judge(&mut self, key: &str) -> Key {
        if let Some(known) = self.0.get(key) {
            return *known;
        }
        *self.0.entry(key.into()).or_insert(Key { secrecy: secrecy(key), holds_secret: text(key) != key })
    }

    fn under(&mut self, name: Secrecy, value: &mut Value) {
        match value {
            Value::String(string) => {
                // In a program's own data, a lower-case word under `token` is a weak secret sooner than a currency.
                let is_word = || !string.is_empty() && string.bytes().all(|byte| byte.is_ascii_lowercase());
                if name.hides(string.as_bytes()) || name.is_telling() && is_word() {
                    *string = MASKED.into();
                } else if let Cow::Owned(masked) = text(string) {
                    *string = masked;
                }
            }
            Value::Number(number) if name.is_telling() && name.hides(number.to_string().as_bytes()) => {
                *value = MASKED.into()
            }
            Value::Array(items) => {
                // An entry of a map or of a list of headers.
                let entry = if let [Value::String(key), _] = &items[..] { entry_secrecy(key) } else { Secrecy::None };
                for (index, item) in items.iter_mut().enumerate() {
                    self.under(if index == 1 { name.max(entry) } else { name }, item);
                }
            }
            Value::Object(members) => self.members_under(name, members),
            _ => {}
        }
    }

    fn members_under(&mut self, name: Secrecy, members: &mut Map<String, Value>) {
        let label = if members.contains_key("value") { label_secrecy(members) } else { Secrecy::None };
        let has_user = ["user", "username", "login"].iter().any(|key| members.get(*key).is_some_and(Value::is_string));
        let mut rename = false;
        for (key, member) in members.iter_mut() {
            let inherited = match name {
                _ if matches!(key.as_str(), "value" | "_value" | "current") => name.max(label),
                // `auth` holds the user's name as well as their token.
                Secrecy::Password | Secrecy::None => name,
                _ if member.is_object() => Secrecy::None,
                _ => Secrecy::Suspect,
            };
            let own = self.judge(key);
            rename |= own.holds_secret;
            let is_jar = member.is_object() && super::is_listed("cookie cookies secrets", key.as_bytes());
            let is_password = has_user && matches!(key.as_str(), "pass" | "pw");
            // Under `auth` or `session`, a `token` is no currency.
            let own = if own.secrecy == Secrecy::Coin && name != Secrecy::None { Secrecy::Token } else { own.secrecy };
            self.under(if is_jar || is_password { Secrecy::Password } else { own.max(inherited) }, member);
        }
        if rename {
            for (index, (key, member)) in std::mem::take(members).into_iter().enumerate() {
                let key = text(&key).into_owned();
                members.insert(if members.contains_key(&key) { format!("{key} {index}") } else { key }, member);
            }
        }
    }
}

/// Of a record such as `{name, value}`.
fn label_secrecy(members: &Map<String, Value>) -> Secrecy {
    // A cookie's value is text, unlike that of a deal with a company.
    if members["value"].is_string() && members.contains_key("domain") && members.contains_key("name") {
        return Secrecy::Token;
    }
    let labels = ["name", "key", "type", "label", "header"].iter().filter_map(|key| members.get(*key)?.as_str());
    labels.map(entry_secrecy).max().unwrap_or(Secrecy::None)
}

/// A value that may be a name, or may be a product called "Fortune cookie".
fn entry_secrecy(label: &str) -> Secrecy {
    match secrecy(label) {
        Secrecy::Homonym | Secrecy::Coin | Secrecy::Token if label.contains(' ') => Secrecy::Suspect,
        secrecy => secrecy,
    }
}

/// Masks every string of a message that is about to leave the extension, but one that is the value of a `$` key, and
/// those that a `$passed` array of it holds.
pub fn message(json: &str) -> String {
    let bytes = json.as_bytes();
    let mut masked = String::with_capacity(json.len());
    let (mut done, mut at) = (0, 0);
    let (mut exempt_at, passed) = (None, passed_in(json));
    let skip_space = |from| super::run_end(bytes, from, |byte| byte.is_ascii_whitespace());
    loop {
        let start = super::run_end(bytes, at, |byte| byte != b'"');
        let mut end = start + 1;
        while end < bytes.len() && bytes[end] != b'"' {
            end += if bytes[end] == b'\\' { 2 } else { 1 };
        }
        if end >= bytes.len() {
            break;
        }
        at = end + 1;
        if exempt_at == Some(start) {
            continue;
        }
        let next = skip_space(at);
        if bytes[start + 1] == b'$' && bytes.get(next) == Some(&b':') {
            exempt_at = Some(skip_space(next + 1));
        }
        if let Some(replacement) = masked_literal(&json[start..at], &passed) {
            masked += &json[done..start];
            masked += &replacement;
            done = at;
        }
    }
    masked + &json[done..]
}

fn passed_in(json: &str) -> HashSet<String> {
    const KEY: &str = r#""$passed":"#;
    let array =
        |at: usize| serde_json::Deserializer::from_str(&json[at + KEY.len()..]).into_iter::<Vec<String>>().next()?.ok();
    json.match_indices(KEY).filter_map(|(at, _)| array(at)).flatten().collect()
}

/// A string literal's replacement, if it needs one.
fn masked_literal(literal: &str, passed: &HashSet<String>) -> Option<String> {
    let raw = &literal[1..literal.len() - 1];
    let (string, mended) = if raw.bytes().all(|byte| byte != b'\\') {
        (Cow::Borrowed(raw), false)
    } else if let Ok(string) = serde_json::from_str::<String>(literal) {
        (Cow::Owned(string), false)
    } else {
        (Cow::Owned(without_half_pairs(literal)), true)
    };
    let masked = text(&string);
    (mended || masked != string && !passed.contains(&*string)).then(|| Value::from(masked).to_string())
}

/// JavaScript writes half a surrogate pair as an escape that no Rust string can hold.
fn without_half_pairs(literal: &str) -> String {
    struct Lossy;
    impl serde::de::Visitor<'_> for Lossy {
        type Value = String;

        fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            formatter.write_str("a string")
        }

        fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
            Ok(String::from_utf8_lossy(bytes).replace("\u{fffd}\u{fffd}\u{fffd}", "\u{fffd}"))
        }
    }
    let mut reader = serde_json::Deserializer::from_str(literal);
    serde::Deserializer::deserialize_bytes(&mut reader, Lossy).unwrap_or_else(|_| MASKED.into())
}
