//! Prints replies, for a person or with `--json` for a script. Replies go to stdout, and all else to stderr.

use std::io::Write;
use std::process::ExitCode;

use serde_json::{Value, json};

use crate::failure::Failure;
use crate::table::{self, printable};
use crate::wording::for_terminal;

#[derive(Clone, Copy, Default)]
pub struct Report {
    pub as_json: bool,
    /// Rows take stdout, so the reply goes to stderr too.
    pub to_stderr: bool,
}

impl Report {
    pub fn note(self, note: &str) {
        if !self.as_json {
            eprintln!("{note}");
        }
    }

    pub fn failure(self, failure: &Failure) -> ExitCode {
        if self.as_json {
            self.reply(&json!(failure));
        }
        eprintln!("listwright: {} ({})", printable(&for_terminal(&failure.message, None)), printable(&failure.code));
        failure.exit_code()
    }

    pub fn reply(self, reply: &Value) {
        self.print(reply, || vec![safe_json(&format!("{reply:#}"))]);
    }

    pub fn tabs(self, reply: &Value) {
        self.print(reply, || {
            let row = |tab: &Value| {
                let id = text(&tab["tabId"]) + if tab["active"] == true { " *" } else { "" };
                vec![id, text(&tab["title"]), text(&tab["url"]), text(&tab["browser"])]
            };
            let rows: Vec<_> = items(&reply["tabs"]).iter().map(row).collect();
            let mut lines = vec![match rows.len() {
                0 => "No web page is open. To read your own Chrome's tabs, see `listwright doctor`.".into(),
                _ => table::draw(&["tab", "title", "url", "browser"].map(String::from), &rows),
            }];
            lines.extend(labelled(reply, &[("missing", "Note")]));
            lines
        });
    }

    pub fn study(self, reply: &Value) {
        self.print(reply, || {
            let (furniture, real): (Vec<_>, Vec<_>) =
                items(&reply["lists"]).iter().partition(|list| list["furniture"] == true);
            let mut lines = Vec::new();
            if real.is_empty() {
                lines.push("The page has no list, apart from menus and the like.".into());
            }
            for (label, list) in
                real.iter().map(|list| ("List", list)).chain(furniture.iter().map(|list| ("Menu or similar", list)))
            {
                lines.push(format!("{label} of {}: {}", count(number(&list["rows"]), "row"), text(&list["selector"])));
                lines.extend(rows_table(&list["columns"], &list["sample"]));
            }
            lines.extend(labelled(&reply["pagination"], &[("kind", "Pager"), ("next", "Next page")]));
            let notes = [
                ("stated", "Stated total"),
                ("wall", "Blocked by"),
                ("warning", "Note"),
                ("cut", "Left out"),
                ("browser", "Browser"),
            ];
            lines.extend(labelled(reply, &notes));
            lines
        });
    }

    /// A table of the objects under `key`, with a column for each of their members.
    pub fn listing(self, reply: &Value, key: &str, if_none: &str) {
        self.print(reply, || {
            let entries = items(&reply[key]);
            let mut names: Vec<String> = Vec::new();
            for name in entries.iter().filter_map(Value::as_object).flat_map(|entry| entry.keys()) {
                names.extend((!names.contains(name)).then(|| name.clone()));
            }
            let row = |entry: &Value| names.iter().map(|name| text(&entry[name])).collect();
            let rows: Vec<Vec<String>> = entries.iter().map(row).collect();
            let table = if rows.is_empty() { if_none.into() } else { table::draw(&names, &rows) };
            [vec![table], labelled(reply, &[("cut", "Left out")])].concat()
        });
    }

    /// The reply of `get` or `query`.
    pub fn rows(self, reply: &Value) {
        self.print(reply, || {
            let mut lines = vec![rows_table(&reply["columns"], &reply["rows"]).unwrap_or("No rows.".into())];
            let more = number(&reply["total"]).saturating_sub(items(&reply["rows"]).len() as u64);
            lines.extend((more > 0).then(|| format!("… and {}: add -o FILE for all.", count(more, "more row"))));
            lines.extend(labelled(reply, &[("why", "INCOMPLETE"), ("message", "Note")]));
            lines
        });
    }

    /// Not a table, which would cut long URLs.
    pub fn failed(self, reply: &Value) {
        self.print(reply, || match items(&reply["rows"]) {
            [] => vec!["Nothing failed.".into()],
            rows => rows.iter().map(|row| format!("{}\t{}", text(&row[0]), text(&row[1]))).collect(),
        });
    }

    pub fn exported(self, reply: &Value) {
        self.print(reply, || {
            let notes = [("why", "INCOMPLETE"), ("message", "Note"), ("cut", "Cut in the file"), ("path", "File")];
            [vec![format!("Wrote {}.", count(number(&reply["rows"]), "row"))], labelled(reply, &notes)].concat()
        });
    }

    pub fn done(self, reply: &Value, message: &str) {
        self.print(reply, || [vec![message.into()], labelled(reply, &[("path", "File")])].concat());
    }

    /// `preview` holds the first rows.
    pub fn result(self, result: &Value, preview: Option<&Value>) {
        if has_failed(result) {
            eprintln!("listwright: {}", for_terminal(&text(&result["message"]), result["resultId"].as_str()));
            if !self.as_json {
                return;
            }
        }
        self.print(result, || {
            let mut lines = Vec::new();
            if let Some(preview) = preview {
                lines.extend(rows_table(&preview["columns"], &preview["rows"]));
                let more = number(&result["rows"]).saturating_sub(items(&preview["rows"]).len() as u64);
                lines.extend((more > 0).then(|| format!("… and {}", count(more, "more row"))));
            }
            lines.push(verdict(result));
            lines.extend(labelled(result, RESULT_NOTES));
            lines.extend(labelled(&result["export"], &[("cut", "Cut in the file")]));
            let failure = |failed: &Value| {
                format!("Failed: {} ({})", text(failed.get("input").unwrap_or(&failed["url"])), text(&failed["why"]))
            };
            lines.extend(items(&result["failed"]).iter().map(failure));
            if !items(&result["failed"]).is_empty() {
                lines.extend(labelled(result, &[("cut", "Left out")]));
            }
            if result["sourceComplete"] == false {
                lines.push("The list that these pages came from was not complete.".into());
            }
            let advice = text(&result["message"]).to_lowercase();
            if advice.contains("resume") && !advice.contains("action resume") {
                lines.push(format!("To continue: listwright results resume {}", text(&result["resultId"])));
            }
            lines
        });
    }

    fn print(self, reply: &Value, lines: impl FnOnce() -> Vec<String>) {
        let output = if self.as_json { safe_json(&reply.to_string()) } else { lines().join("\n") };
        // A reader such as `head` may have gone, which is no failure.
        let mut place: Box<dyn Write> =
            if self.to_stderr { Box::new(std::io::stderr()) } else { Box::new(std::io::stdout()) };
        writeln!(place, "{output}").ok();
    }
}

const RESULT_NOTES: &[(&str, &str)] = &[
    ("message", "Note"),
    ("note", "Note"),
    ("switched", "Switched"),
    ("inputs", "Inputs"),
    ("stated", "Stated total"),
    ("duplicates", "Duplicates dropped"),
    ("unmatched", "Fields not found"),
    ("keptText", "Cells left as text"),
    ("otherLists", "Other lists, for --selector"),
    ("masked", "Secrets masked"),
    ("added", "Added"),
    ("removed", "Removed"),
    ("changed", "Changed"),
    ("outCut", "Cut in the file"),
    ("outError", "Not written"),
    ("pipeNote", "STDOUT IS INCOMPLETE"),
    ("job", "Saved as job"),
    ("resultId", "Result"),
    ("path", "File"),
];

/// A run that failed after some rows counts as incomplete.
pub fn has_failed(result: &Value) -> bool {
    result["state"] == "failed" && result["rows"] == 0
}

fn verdict(result: &Value) -> String {
    let read = format!("{} from {}", count(number(&result["rows"]), "row"), count(number(&result["pages"]), "page"));
    let place = match result["browser"].as_str() {
        Some("companion") => ", signed out in the companion",
        Some("user") => ", in your Chrome",
        _ => "",
    };
    match result["complete"].as_bool() {
        Some(true) => format!("Complete: {read}{place}."),
        _ => format!("INCOMPLETE ({}): {read}{place}.", text(&result["why"])),
    }
}

/// A line for each of these keys that has something to say.
fn labelled(reply: &Value, labels: &[(&str, &str)]) -> Vec<String> {
    let is_news =
        |key: &str, value: &str| !(value.is_empty() || (value == "0" && matches!(key, "duplicates" | "masked")));
    let worded = |key: &str| match key {
        "message" | "cut" => for_terminal(&text(&reply[key]), reply["resultId"].as_str()),
        _ => text(&reply[key]),
    };
    let values = labels.iter().map(|&(key, label)| (key, label, worded(key)));
    values.filter(|(key, _, value)| is_news(key, value)).map(|(_, label, value)| format!("{label}: {value}")).collect()
}

fn rows_table(columns: &Value, rows: &Value) -> Option<String> {
    let header: Vec<_> = items(columns).iter().map(text).collect();
    let rows: Vec<Vec<_>> = items(rows).iter().map(|row| items(row).iter().map(text).collect()).collect();
    (!header.is_empty() && !rows.is_empty()).then(|| table::draw(&header, &rows))
}

fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(own) => printable(own),
        Value::Array(values) => values.iter().map(text).collect::<Vec<_>>().join(", "),
        Value::Object(entries) => {
            entries.iter().map(|(key, own)| format!("{} {}", printable(key), text(own))).collect::<Vec<_>>().join(", ")
        }
        other => other.to_string(),
    }
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap_or(0)
}

pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// JSON itself escapes only the controls below the space.
fn safe_json(json: &str) -> String {
    let mut safe = String::with_capacity(json.len());
    for character in json.chars() {
        if character > ' ' && table::is_unsafe(character) {
            safe.push_str(&format!("\\u{:04x}", u32::from(character)));
        } else {
            safe.push(character);
        }
    }
    safe
}

#[test]
fn json_keeps_its_value_but_holds_no_raw_control() {
    let value = json!({ "cell": "\u{1b}[2J \u{9b}2J \u{202e}é" });
    let printed = safe_json(&value.to_string());
    assert!(!printed.contains(table::is_unsafe));
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap(), value);
}
