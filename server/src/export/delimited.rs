//! CSV and TSV.

use std::fs::File;
use std::io::{Seek, Write};

use listwright_protocol::Fault;
use listwright_study::spreadsheet::inert;
use serde_json::Value;

use super::table::{Rows, text};
use super::unwritable;

pub fn write(table: &dyn Rows, file: &mut File, delimiter: u8, bom: Option<bool>) -> Result<(), Fault> {
    // Excel needs the mark to read UTF-8, and many programs trip over it, so it comes only with a
    // character that needs it. Starting again at the first such character spares a pass over the rows.
    if bom != Some(true) && write_rows(table, file, delimiter, bom.is_none())? {
        return Ok(());
    }
    file.set_len(0)
        .and_then(|()| file.rewind())
        .and_then(|()| file.write_all("\u{feff}".as_bytes()))
        .map_err(unwritable)?;
    write_rows(table, file, delimiter, false).map(drop)
}

/// Says whether it got to the end.
fn write_rows(table: &dyn Rows, file: &mut File, delimiter: u8, only_ascii: bool) -> Result<bool, Fault> {
    if table.headings().is_empty() {
        return Ok(true);
    }
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).buffer_capacity(1 << 16).from_writer(file);
    let mut whole = true;
    let mut write_row = |row: Vec<Value>| {
        whole &= !only_ascii || row.iter().filter_map(Value::as_str).all(str::is_ascii);
        for value in &row {
            writer.write_field(inert(text(value)).as_bytes()).map_err(unwritable)?;
        }
        writer.write_record(None::<&[u8]>).map_err(unwritable)?;
        Ok(whole)
    };
    if write_row(table.names().into_iter().map(Value::from).collect())? {
        table.visit(&mut write_row)?;
    }
    writer.flush().map_err(unwritable)?;
    Ok(whole)
}
