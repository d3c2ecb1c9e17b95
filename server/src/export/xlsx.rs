//! An Excel workbook: typed cells, live links, a frozen header and fitted widths.

use std::fs::File;

use listwright_protocol::lists::Kind;
use listwright_protocol::{Code, Fault};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet, XlsxError};
use serde_json::Value;

use super::table::{Heading, Rows, text};
use super::unwritable;
use super::xlsx_links::Links;

const MOST_ROWS: u64 = 1_048_575;
const MOST_UTF16_UNITS: usize = 32_767;
const MOST_LINKS: u32 = 65_530;
/// Excel rounds a number that has more.
const MOST_DIGITS: usize = 15;
const LONGEST_LINK: usize = 2_079;
const WIDEST: usize = 60;

/// Gives a note on what Excel could not hold.
pub fn write(table: &dyn Rows, file: &mut File) -> Result<Option<String>, Fault> {
    if table.len() > MOST_ROWS {
        return Err(Code::TooLarge.because(format!("A sheet holds at most {MOST_ROWS} rows. Export as csv.")));
    }
    // The library panics on some failed writes, as on a full disk.
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| write_workbook(table, file)))
        .unwrap_or_else(|_| Err(unwritable("the workbook could not be finished")))
}

fn write_workbook(table: &dyn Rows, file: &mut File) -> Result<Option<String>, Fault> {
    let mut workbook = Workbook::new();
    let mut links = Links::new().map_err(unwritable)?;
    let mut sheet = Sheet {
        cells: workbook.add_worksheet_with_constant_memory().map_err(unwritable)?,
        row: 0,
        widths: table.headings().iter().map(|heading| width(&heading.name) + 3).collect(),
        links: &mut links,
        link_count: 0,
        link: Format::new().set_hyperlink(),
        cut: Vec::new(),
        day: Format::new().set_num_format("yyyy-mm-dd"),
        moment: Format::new().set_num_format("yyyy-mm-dd hh:mm:ss"),
    };
    sheet.write_header(table.headings()).map_err(unwritable)?;
    table.visit(&mut |row| sheet.write_row(table.headings(), &row).map(|()| true).map_err(unwritable))?;
    let note = sheet.finish().map_err(unwritable)?;
    let mut unlinked = tempfile::tempfile().map_err(unwritable)?;
    workbook.save_to_writer(&mut unlinked).map_err(unwritable)?;
    links.join(unlinked, file).map_err(unwritable)?;
    Ok(note)
}

struct Sheet<'a> {
    cells: &'a mut Worksheet,
    row: u32,
    widths: Vec<usize>,
    links: &'a mut Links,
    link_count: u32,
    link: Format,
    /// The names of the cells that were too long.
    cut: Vec<String>,
    day: Format,
    moment: Format,
}

impl Sheet<'_> {
    fn write_header(&mut self, headings: &[Heading]) -> Result<(), XlsxError> {
        let bold = Format::new().set_bold();
        for (column, heading) in (0..).zip(headings) {
            let name = self.fitting(column, &heading.name);
            self.cells.write_string_with_format(0, column, name, &bold)?;
        }
        self.cells.set_freeze_panes(1, 0).map(drop)
    }

    fn write_row(&mut self, headings: &[Heading], values: &[Value]) -> Result<(), XlsxError> {
        self.row += 1;
        for (column, (heading, value)) in (0..).zip(headings.iter().zip(values)) {
            let text = text(value);
            self.widths[column as usize] = self.widths[column as usize].max(width(&text) + 1);
            if !text.is_empty() && !self.write_typed(column, heading, value)? {
                let text = self.fitting(column, &text);
                self.cells.write_string(self.row, column, text)?;
            }
        }
        Ok(())
    }

    /// Says whether the value had a type that Excel can hold without changing it.
    fn write_typed(&mut self, column: u16, heading: &Heading, value: &Value) -> Result<bool, XlsxError> {
        let text = text(value);
        match (value, heading.kind) {
            (Value::Bool(truth), _) => self.cells.write_boolean(self.row, column, *truth)?,
            (Value::Number(_), _) | (_, Kind::Number | Kind::Money) => {
                let exact = |number: &f64| number.is_finite() && (value.is_number() || number.to_string() == text);
                let short = text.bytes().filter(u8::is_ascii_digit).count() <= MOST_DIGITS || value.is_f64();
                let Some(number) = text.parse().ok().filter(exact).filter(|_| short) else { return Ok(false) };
                self.cells.write_number(self.row, column, number)?
            }
            (_, Kind::Date) if heading.typed => {
                // Excel has no time zones, so a moment with an offset stays text.
                let format = match text.len() {
                    10 => &self.day,
                    16 | 19 => &self.moment,
                    _ => return Ok(false),
                };
                let date = text.parse::<jiff::civil::DateTime>().ok();
                let Some(date) = date.and_then(|date| ExcelDateTime::parse_from_str(&date.to_string()).ok()) else {
                    return Ok(false);
                };
                self.cells.write_datetime_with_format(self.row, column, date, format)?
            }
            _ => return self.write_link(column, &text),
        };
        Ok(true)
    }

    fn write_link(&mut self, column: u16, text: &str) -> Result<bool, XlsxError> {
        let web = text.starts_with("https://") || text.starts_with("http://");
        // Excel calls a workbook damaged if one of its links is malformed or too long.
        let url = (web && !text.contains(char::is_whitespace)).then(|| url::Url::parse(text).ok()).flatten();
        let Some(url) = url.filter(|url| url.as_str().len().max(text.len()) <= LONGEST_LINK) else { return Ok(false) };
        self.link_count = self.link_count.saturating_add(1);
        if self.link_count > MOST_LINKS {
            return Ok(false);
        }
        self.links.add(&rust_xlsxwriter::utility::row_col_to_cell(self.row, column), &url)?;
        self.cells.write_string_with_format(self.row, column, text, &self.link).map(|_| true)
    }

    fn fitting<'t>(&mut self, column: u16, text: &'t str) -> &'t str {
        let mut units = 0;
        let over = text.char_indices().find(|(_, character)| {
            units += character.len_utf16();
            units > MOST_UTF16_UNITS
        });
        let Some((end, _)) = over else { return text };
        self.cut.push(rust_xlsxwriter::utility::row_col_to_cell(self.row, column));
        &text[..end]
    }

    fn finish(self) -> Result<Option<String>, XlsxError> {
        for (column, width) in (0..).zip(&self.widths) {
            self.cells.set_column_width(column, *width.min(&WIDEST) as f64 + 1.0)?;
        }
        if let Some(last) = self.widths.len().checked_sub(1) {
            self.cells.autofilter(0, 0, self.row, last as u16)?;
        }
        let mut notes = Vec::new();
        if !self.cut.is_empty() {
            let (count, first) = (self.cut.len(), self.cut[..self.cut.len().min(8)].join(", "));
            notes.push(format!(
                "Cut at Excel's {MOST_UTF16_UNITS} characters: {first} ({count} in all). csv and json keep the full text."
            ));
        }
        if self.link_count > MOST_LINKS {
            notes.push(format!("Links after the first {MOST_LINKS}, Excel's limit, are plain text."));
        }
        Ok((!notes.is_empty()).then(|| notes.join(" ")))
    }
}

/// In widths of a digit. East Asian characters take two.
fn width(text: &str) -> usize {
    text.chars().take(WIDEST).map(|character| if character >= '\u{2e80}' { 2 } else { 1 }).sum()
}
