//! Edits Codex's TOML config in place, so that its comments, order and layout stay.

use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value};

use super::entry::{Entry, NAME};

pub fn add(entry: &Entry, text: &str) -> Result<String, String> {
    // The error's own text quotes the line, which may hold another server's key.
    let invalid = |error: toml_edit::TomlError| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        format!("it is not valid TOML ({} on line {})", error.message().trim(), before.matches('\n').count() + 1)
    };
    let mut document: DocumentMut = text.parse().map_err(invalid)?;
    let unchanged = document.to_string();
    let server = table(table(document.as_table_mut(), "mcp_servers")?, NAME)?;

    let strings =
        |args: &Item| args.as_array()?.iter().map(|arg| arg.as_str().map(String::from)).collect::<Option<Vec<_>>>();
    let earlier_args =
        server.get("args").map(|args| strings(args).ok_or(format!("the args of {NAME} are not a list of strings")));
    let earlier_args = earlier_args.transpose()?;
    let earlier_command = server.get("command").and_then(Item::as_str).unwrap_or_default();
    let args = entry.args_after(earlier_command, earlier_args.as_deref().unwrap_or_default())?;
    set_text(server, "command", &entry.command);
    if earlier_args.as_ref() != Some(&args) {
        set(server, "args", Array::from_iter(args).into());
    }
    for (variable, value) in &entry.env {
        set_text(table(server, "env")?, variable, value);
    }

    // Printing drops carriage returns.
    Ok(match document.to_string() {
        printed if printed == unchanged => text.to_owned(),
        printed if text.contains("\r\n") => printed.replace("\r\n", "\n").replace('\n', "\r\n"),
        printed => printed,
    })
}

fn table<'t>(parent: &'t mut dyn TableLike, key: &str) -> Result<&'t mut dyn TableLike, String> {
    if !parent.contains_key(key) {
        let mut fresh = Table::new();
        fresh.set_implicit(true);
        parent.insert(key, Item::Table(fresh));
    }
    parent.get_mut(key).and_then(Item::as_table_like_mut).ok_or_else(|| format!("its {key} is not a table"))
}

fn set_text(table: &mut dyn TableLike, key: &str, text: &str) {
    if table.get(key).and_then(Item::as_str) != Some(text) {
        set(table, key, text.into());
    }
}

fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(earlier) => {
            *value.decor_mut() = earlier.decor().clone();
            *earlier = value;
        }
        None => drop(table.insert(key, Item::Value(value))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn added(text: &str) -> Result<String, String> {
        add(&Entry::of_program("/bin/listwright".as_ref(), vec![("LISTWRIGHT_PORT".into(), "2000".into())]), text)
    }

    #[test]
    fn comments_line_ends_and_other_servers_stay() {
        let before = "# mine\r\nmodel = 'x' # keep\r\n\r\n[mcp_servers.other]\r\ncommand = 'other'\r\n";
        let after = added(before).unwrap();
        assert!(after.starts_with(before) && after.contains("[mcp_servers.listwright]\r\n"), "{after}");
        assert_eq!(added(&after).unwrap(), after);
    }

    #[test]
    fn every_way_to_write_a_table_gets_the_entry() {
        for before in [
            "",
            "mcp_servers = { other = { command = 'other' } }",
            "mcp_servers.other.command = 'other'\n[profile]\na = 1",
            "[mcp_servers.listwright]\n# why\ncommand = 'old' # kept\nenv = { A = 'b' }",
        ] {
            let after = added(before).unwrap();
            let server = &after.parse::<DocumentMut>().unwrap()["mcp_servers"]["listwright"];
            assert_eq!(server["command"].as_str(), Some("/bin/listwright"), "{after}");
            assert_eq!(server["env"]["LISTWRIGHT_PORT"].as_str(), Some("2000"), "{after}");
            assert!(
                ["'other'", "# why", "# kept", "A = 'b'"]
                    .iter()
                    .all(|part| before.contains(part) == after.contains(part))
            );
        }
    }

    #[test]
    fn a_broken_file_is_refused_without_quoting_it() {
        let why = added("a = 1\nkey = \"hunter2").unwrap_err();
        assert!(why.contains("line 2") && !why.contains("hunter2"), "{why}");
        assert!(added("mcp_servers = 3").is_err());
    }
}
