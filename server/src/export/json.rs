//! JSON and JSON Lines: one object for each row, and one row on each line.

use std::fs::File;
use std::io::{BufWriter, Write};

use listwright_protocol::Fault;
use serde::Serializer;

use super::{Rows, unwritable};

pub fn write_array(table: &dyn Rows, file: &mut File) -> Result<(), Fault> {
    write(table, file, "[\n", ",\n", "\n]\n")
}

pub fn write_lines(table: &dyn Rows, file: &mut File) -> Result<(), Fault> {
    write(table, file, "", "\n", if table.len() > 0 { "\n" } else { "" })
}

fn write(table: &dyn Rows, file: &mut File, start: &str, between: &str, end: &str) -> Result<(), Fault> {
    let names = table.names();
    let mut writer = BufWriter::with_capacity(1 << 16, file);
    writer.write_all(start.as_bytes()).map_err(unwritable)?;
    let mut before = "";
    table.visit(&mut |row| {
        writer.write_all(std::mem::replace(&mut before, between).as_bytes()).map_err(unwritable)?;
        serde_json::Serializer::new(&mut writer).collect_map(names.iter().zip(&row)).map_err(unwritable)?;
        Ok(true)
    })?;
    writer.write_all(end.as_bytes()).and_then(|()| writer.flush()).map_err(unwritable)
}
