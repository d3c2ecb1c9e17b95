//! Passwords that the agent has typed, held in memory only so that a page which repeats one is masked.

use std::sync::Mutex;

use listwright_protocol::{Fault, MASKED};
use serde_json::Value;

use crate::tools::Reply;

const MOST_KEPT: usize = 64;

#[derive(Default)]
pub struct Secrets(Mutex<Vec<String>>);

impl Secrets {
    /// Keeps the secret as it stands, and as it would in an address.
    pub fn add(&self, secret: &str) {
        let in_form: String = url::form_urlencoded::byte_serialize(secret.as_bytes()).collect();
        let mut known = self.0.lock().unwrap();
        for form in [secret.to_owned(), in_form.replace('+', "%20"), in_form] {
            if form.chars().count() > 2 && !known.contains(&form) {
                known.push(form);
            }
        }
        let excess = known.len().saturating_sub(MOST_KEPT);
        known.drain(..excess);
    }

    /// Whether the secret could not be an ordinary word or number, and so may be masked wherever it appears.
    pub fn is_distinctive(secret: &str) -> bool {
        let is_plain = secret.chars().all(char::is_lowercase) || secret.chars().all(char::is_numeric);
        secret.chars().count() >= if is_plain { 10 } else { 6 }
    }

    pub fn all(&self) -> Vec<String> {
        self.0.lock().unwrap().clone()
    }

    pub fn mask(&self, text: &str) -> String {
        self.0.lock().unwrap().iter().fold(text.to_owned(), |text, secret| text.replace(secret, MASKED))
    }

    pub fn mask_outcome(&self, mut outcome: Result<Reply, Fault>) -> Result<Reply, Fault> {
        match &mut outcome {
            Ok(reply) => self.mask_all(&mut reply.json),
            Err(fault) => fault.message = self.mask(&fault.message),
        }
        outcome
    }

    pub fn mask_all(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.mask(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.mask_all(item)),
            Value::Object(members) => members.values_mut().for_each(|member| self.mask_all(member)),
            _ => {}
        }
    }
}

#[test]
fn a_password_is_masked_in_text_and_in_addresses() {
    let secrets = Secrets::default();
    secrets.add("a b&c");
    assert_eq!(secrets.mask("Wrong: a b&c at /?p=a+b%26c#a%20b%26c"), "Wrong: [masked] at /?p=[masked]#[masked]");
}
