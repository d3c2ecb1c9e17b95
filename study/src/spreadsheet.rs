//! Text on its way to a spreadsheet, in an export or through the clipboard.

use std::borrow::Cow;

use listwright_protocol::lists::ListQuery;
use listwright_protocol::panel::Clipping;
use listwright_protocol::{Code, Fault};

use crate::{Page, lists, mask};

/// One page of a list, as CSV.
pub fn clip(page: &Page, query: &ListQuery) -> Result<Clipping, Fault> {
    let reading = lists::preview(page, query)?;
    let list = reading.list.ok_or_else(|| Code::NoList.because("That list is no longer on the page."))?;
    let mut csv = line(list.columns.iter().map(|column| &column.name));
    csv.extend(list.rows.iter().map(|row| line(&row.cells)));
    Ok(Clipping { csv, rows: list.rows.len() as u32, cut: reading.cut })
}

fn line<'c>(cells: impl IntoIterator<Item = &'c String>) -> String {
    let field = |cell: &String| {
        let text = inert(mask::text(cell));
        // A spreadsheet may split pasted text at a semicolon or tab, which would start a new, unguarded cell.
        let needs_quotes = text.contains([',', '"', '\n', '\r', ';', '\t']);
        if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.into_owned() }
    };
    cells.into_iter().map(field).collect::<Vec<_>>().join(",") + "\n"
}

/// Puts `'` before text that a spreadsheet would run.
pub fn inert(text: Cow<str>) -> Cow<str> {
    let mut characters = text.trim_start().chars();
    let runs = match characters.next() {
        Some('=' | '@' | '＝' | '＠' | '＋' | '－') => true,
        Some('+' | '-') => !is_amount(characters.as_str()),
        _ => false,
    };
    if runs || text.starts_with(['\t', '\r']) { format!("'{text}").into() } else { text }
}

/// Whether what follows a sign is only a number, perhaps with its currency or percent sign.
fn is_amount(text: &str) -> bool {
    let digits = text.trim_matches(['$', '€', '£', '¥', '%', ' ']);
    let exponent = digits.starts_with(|first: char| first.is_ascii_digit()) && digits.parse::<f64>().is_ok();
    exponent || digits.chars().all(|character| character.is_ascii_digit() || matches!(character, '.' | ','))
}

#[test]
fn a_line_is_quoted_and_runs_no_formula() {
    let cells = ["=1+1", "-5", "a \"b\", c", "x;=2", ""].map(String::from);
    assert_eq!(line(&cells), "'=1+1,-5,\"a \"\"b\"\", c\",\"x;=2\",\n");
}
