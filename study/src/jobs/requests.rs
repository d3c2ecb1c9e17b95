//! Whether a request that a row's control has set off only reads.

use listwright_protocol::jobs::HeldRequest;

use crate::text::words::{Vocabulary, identifier_words};

static WRITES: Vocabulary = Vocabulary::new(
    "delete|del|remove|destroy|purge|trash|update|set|save|put|patch|create|add|insert|mark|read|seen|viewed|ack|send|submit|\
     archive|cancel|approve|reject|confirm|accept|pay|buy|checkout|toggle|close|reopen|claim|assign|lock|like|vote|follow|\
     subscribe|unsubscribe|logout|mutation",
);
static READS: Vocabulary =
    Vocabulary::new("get|fetch|load|view|show|detail|details|info|preview|lookup|find|query|download");
/// The parameters whose value names what is asked for. Other values are data, and may hold any word.
static OPERATIONS: Vocabulary =
    Vocabulary::new("action|op|operation|method|cmd|command|do|task|mode|event|eventtarget");

/// The control's own words are believed, unless the request names a change. With no such words, it must name a reading.
pub fn only_reads(HeldRequest { method, url, parameters, is_vouched }: &HeldRequest) -> bool {
    let path = url.split(['?', '#']).next().and_then(|url| url.splitn(4, '/').nth(3)).unwrap_or_default();
    let mut words: Vec<_> = identifier_words(path).collect();
    for (name, value) in parameters {
        if name == "query" && value.contains('{') {
            // A GraphQL document may hold several operations, and one with no keyword is a query.
            let changes = identifier_words(value).any(|word| word == "mutation");
            words.push(if changes { "mutation" } else { "query" }.into());
        } else if identifier_words(name).any(|word| OPERATIONS.has(&word)) {
            words.extend(identifier_words(value));
        } else if value == "true" {
            words.extend(identifier_words(name));
        }
    }
    let says = |vocabulary: &Vocabulary| words.iter().any(|word| vocabulary.has(word));
    match method.to_lowercase().as_str() {
        "get" => !says(&WRITES),
        "post" => !says(&WRITES) && (*is_vouched || says(&READS)),
        _ => false,
    }
}

#[test]
fn a_request_that_names_a_change_is_never_sent() {
    let passes = |line: &str, is_vouched| {
        let mut parts = line.split(' ');
        let (method, path) = (parts.next().unwrap().into(), parts.next().unwrap());
        let parameters = parts.filter_map(|pair| pair.split_once('=')).map(|(name, value)| (name.into(), value.into()));
        only_reads(&HeldRequest {
            method,
            url: format!("https://a.test{path}"),
            parameters: parameters.collect(),
            is_vouched,
        })
    };
    for line in ["POST /orders/getOne id=tea-set", "POST /graphql query={order{id}}", "GET /orders/7"] {
        assert!(passes(line, false), "{line}");
    }
    assert!(passes("POST /facts n=7", true) && !passes("POST /facts n=7", false));
    for line in [
        "POST /mail/7/markRead",
        "POST /mail id=7 read=true",
        "POST /ajax.php action=delete_item",
        "POST /graphql query=mutation{view(id:7)}",
        "POST /orders/7 _method=patch",
        "DELETE /orders/7",
        "GET /orders/7/cancel",
    ] {
        assert!(!passes(line, true), "{line}");
    }
}
