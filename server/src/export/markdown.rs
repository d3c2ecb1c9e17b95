//! A Markdown table, in which page text never becomes markup.

use std::fs::File;
use std::io::{BufWriter, Write};

use listwright_protocol::Fault;

use super::table::{Rows, text};
use super::unwritable;

pub fn write(table: &dyn Rows, file: &mut File) -> Result<(), Fault> {
    let mut writer = BufWriter::with_capacity(1 << 16, file);
    let mut write_row = |cells: Vec<String>| writeln!(writer, "| {} |", cells.join(" | ")).map_err(unwritable);
    write_row(table.names().iter().map(|name| escape(name)).collect())?;
    write_row(vec!["---".into(); table.headings().len()])?;
    table.visit(&mut |row| write_row(row.iter().map(|value| escape(&text(value))).collect()).map(|()| true))?;
    writer.flush().map_err(unwritable)
}

fn escape(text: &str) -> String {
    let web = text.starts_with("https://") || text.starts_with("http://");
    if web && !text.contains(|character: char| character.is_whitespace() || "<>|".contains(character)) {
        return format!("<{text}>");
    }
    let mut escaped = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    let mut in_word = false;
    while let Some(character) = characters.next() {
        let next = characters.peek().copied().unwrap_or(' ');
        match character {
            '\r' if next == '\n' => {}
            '\n' | '\r' => escaped.push_str("<br>"),
            '_' if in_word && next.is_alphanumeric() => escaped.push('_'),
            '&' if next == ' ' => escaped.push('&'),
            '\\' | '|' | '<' | '[' | ']' | '`' | '*' | '_' | '~' | '&' => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
        in_word = character.is_alphanumeric();
    }
    escaped
}
