//! Page text on a terminal.

use comfy_table::presets::UTF8_FULL_CONDENSED;
use comfy_table::{Attribute, Cell, ColumnConstraint, Row, Table, Width};

/// The width of a table that goes to a pipe or a file.
const WIDTH_OFF_TERMINAL: u16 = 160;
/// Narrower than this, a cut column says nothing.
const NARROWEST: u16 = 14;
const PADDING: u16 = 2;
const BORDER: u16 = 1;
const LONGEST_CELL: usize = 300;

/// Control characters would let a page move the cursor, retitle the window or write to the clipboard, and
/// overrides of direction would let it reorder the rest of the line.
pub fn is_unsafe(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn printable(text: &str) -> String {
    let replacement = |character: char| if character.is_whitespace() { ' ' } else { char::REPLACEMENT_CHARACTER };
    text.chars().map(|character| if is_unsafe(character) { replacement(character) } else { character }).collect()
}

/// One line for each row, as wide as the terminal. Columns that do not fit are named below it.
pub fn draw(header: &[String], rows: &[Vec<String>]) -> String {
    draw_within(Table::new().width().filter(|&width| width > 0).unwrap_or(WIDTH_OFF_TERMINAL), header, rows)
}

fn draw_within(width: u16, header: &[String], rows: &[Vec<String>]) -> String {
    let widths = fit(&build(header, rows, header.len()).column_max_content_widths(), width);
    let mut table = build(header, rows, widths.len());
    table.set_constraints(widths.iter().map(|width| ColumnConstraint::Absolute(Width::Fixed(width + PADDING))));
    match &header[widths.len()..] {
        [] => table.to_string(),
        hidden => format!("{table}\nMore columns: {}", printable(&hidden.join(", "))),
    }
}

fn build(header: &[String], rows: &[Vec<String>], columns: usize) -> Table {
    let line = |texts: &[String], style: fn(Cell) -> Cell| {
        let cells = texts.iter().take(columns).map(|text| Cell::new(printable(&format!("{text:.LONGEST_CELL$}"))));
        // With no character to break at, a long cell fills its line before it is cut.
        let mut row = Row::from(cells.map(|cell| style(cell.set_delimiter('\0'))));
        row.max_height(1);
        row
    };
    let mut table = Table::new();
    table.load_style(UTF8_FULL_CONDENSED).set_truncation_indicator("…");
    table.set_header(line(header, |cell| cell.add_attribute(Attribute::Bold)));
    table.add_rows(rows.iter().map(|row| line(row, |cell| cell)));
    table
}

/// The widths of the leading columns that fit. The widest give way first.
fn fit(natural: &[u16], width: u16) -> Vec<u16> {
    let capped = |columns: usize, cap: u16| natural[..columns].iter().map(move |&own| own.clamp(1, cap));
    let fits = |columns, cap| {
        capped(columns, cap).map(|own| u32::from(own + PADDING + BORDER)).sum::<u32>() + u32::from(BORDER)
            <= u32::from(width)
    };
    let columns = (1..=natural.len()).take_while(|&columns| columns == 1 || fits(columns, NARROWEST)).count();
    let cap = (NARROWEST..width).take_while(|&cap| fits(columns, cap)).last().unwrap_or(NARROWEST);
    capped(columns, cap).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn strings(texts: &[&str]) -> Vec<String> {
        texts.iter().map(|&text| text.into()).collect()
    }

    #[test]
    fn a_page_cannot_send_the_terminal_commands() {
        let hostile = "a\u{1b}]0;title\u{7}\u{9b}2J\r\n\u{202e}b";
        assert_eq!(printable(hostile), "a�]0;title��2J  �b");
        assert!(
            !draw_within(80, &strings(&["name"]), &[strings(&[hostile])])
                .contains(['\u{7}', '\u{9b}', '\r', '\u{202e}'])
        );
    }

    #[test]
    fn long_cells_are_cut_and_columns_that_do_not_fit_are_named() {
        let long = "a long cell that goes on and on and on";
        let drawn = draw_within(44, &strings(&["id", "title", "note", "link"]), &[strings(&["7", long, long, long])]);
        assert!(drawn.contains("│ 7  ┆ a long cell tha… ┆ a long cell tha… │"), "{drawn}");
        assert!(drawn.ends_with("More columns: link"), "{drawn}");
    }
}
