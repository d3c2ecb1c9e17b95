//! Adding rows to a CSV, TSV or JSON Lines file. Each function writes the old rows and the new into a fresh file.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};

use csv::{ByteRecord, ReaderBuilder, Terminator, WriterBuilder};
use listwright_protocol::{Code, Fault};
use listwright_study::spreadsheet::inert;
use serde_json::Value;

use super::table::{Rows, text};
use super::{json, unwritable};

const BOM: &[u8] = "\u{feff}".as_bytes();
/// Read after the file's end. It comes back as a row of its own unless a quote is open.
const END_MARK: &str = "\u{0}end";

pub fn json_lines(rows: &dyn Rows, old: &mut File, file: &mut File) -> Result<(), Fault> {
    let (mut reader, mut writer, mut line) = (BufReader::new(old), BufWriter::new(&mut *file), Vec::new());
    for number in 1.. {
        line.clear();
        if reader.read_until(b'\n', &mut line).map_err(unwritable)? == 0 {
            break;
        }
        let content = line.strip_prefix(BOM).unwrap_or(&line).trim_ascii();
        if !content.is_empty() && serde_json::from_slice::<serde_json::Map<String, Value>>(content).is_err() {
            return Err(unfit(&format!("its line {number} is not a JSON object in UTF-8")));
        }
        line.extend((!line.ends_with(b"\n")).then_some(b'\n'));
        writer.write_all(&line).map_err(unwritable)?;
    }
    writer.flush().map_err(unwritable)?;
    drop(writer);
    json::write_lines(rows, file)
}

/// Columns are matched by name, and a new one is added at the end. The file keeps its delimiter and line ends.
pub fn delimited(rows: &dyn Rows, old: &mut File, file: &mut File, usual: u8, bom: Option<bool>) -> Result<(), Fault> {
    let names: Vec<String> = rows.names().into_iter().map(|name| inert(name.into()).into_owned()).collect();
    let layout = Layout::of(old, &names, usual)?;
    let mut header = layout.header.clone();
    let places = place_columns(&mut header, &names);

    let needs_bom = match bom {
        Some(wanted) => wanted,
        // As in a new file, the mark comes with the first character that needs it.
        None => layout.has_bom || (layout.is_ascii && !is_ascii(rows)?),
    };
    file.write_all(if needs_bom { BOM } else { b"" }).map_err(unwritable)?;
    old.seek(io::SeekFrom::Start(if layout.has_bom { BOM.len() as u64 } else { 0 })).map_err(unwritable)?;
    let is_wider = header.len() > layout.header.len();
    if !is_wider {
        io::copy(old, file).map_err(unwritable)?;
        file.write_all(layout.missing_line_end).map_err(unwritable)?;
    }
    let terminator = if layout.has_crlf { Terminator::CRLF } else { Terminator::Any(b'\n') };
    let mut writer =
        WriterBuilder::new().delimiter(layout.delimiter).terminator(terminator).flexible(true).from_writer(file);
    if is_wider {
        writer.write_record(&header).map_err(unwritable)?;
        for record in reader(old, layout.delimiter).into_byte_records().skip(1) {
            let mut record = record.map_err(unwritable)?;
            if record.len() > layout.header.len() {
                return Err(unfit("one of its rows has more cells than its header, so no column can be added"));
            }
            (record.len()..header.len()).for_each(|_| record.push_field(b""));
            writer.write_byte_record(&record).map_err(unwritable)?;
        }
    }
    rows.visit(&mut |row| {
        let mut cells = vec![std::borrow::Cow::from(""); header.len()];
        row.iter().zip(&places).for_each(|(value, &place)| cells[place] = inert(text(value)));
        writer.write_record(cells.iter().map(|cell| cell.as_bytes())).map(|()| true).map_err(unwritable)
    })?;
    writer.flush().map_err(unwritable)
}

/// The place in `header` of each of `names`, which is added at its end if it is new. Case is ignored.
pub fn place_columns(header: &mut Vec<String>, names: &[String]) -> Vec<usize> {
    let place = |name: &String| {
        header.iter().position(|own| is_same(own, name)).unwrap_or_else(|| {
            header.push(name.clone());
            header.len() - 1
        })
    };
    names.iter().map(place).collect()
}

/// Refuses a file of some other table.
pub fn check_shared(header: &[String], names: &[String]) -> Result<(), Fault> {
    if shared(header, names) > 0 {
        return Ok(());
    }
    Err(unfit(&format!("it has none of the columns {:.200}, only {:.200}", names.join(", "), header.join(", "))))
}

fn shared(header: &[String], names: &[String]) -> usize {
    names.iter().filter(|name| header.iter().any(|own| is_same(own, name))).count()
}

fn is_same(one: &str, other: &str) -> bool {
    one.trim().to_lowercase() == other.trim().to_lowercase()
}

pub fn unfit(why: &str) -> Fault {
    Code::BadArgument.because(format!("No row was appended to the file: {why}. Fix it, or choose another path."))
}

fn is_ascii(rows: &dyn Rows) -> Result<bool, Fault> {
    let mut is_ascii = rows.names().iter().all(|name| name.is_ascii());
    rows.visit(&mut |row| {
        is_ascii &= row.iter().filter_map(Value::as_str).all(str::is_ascii);
        Ok(is_ascii)
    })?;
    Ok(is_ascii)
}

fn reader<R: Read>(source: R, delimiter: u8) -> csv::Reader<R> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(source)
}

/// How an existing file is written. A spreadsheet may have saved it since we did.
struct Layout {
    header: Vec<String>,
    delimiter: u8,
    has_bom: bool,
    has_crlf: bool,
    is_ascii: bool,
    missing_line_end: &'static [u8],
}

impl Layout {
    fn of(old: &mut File, names: &[String], usual: u8) -> Result<Self, Fault> {
        let mut start = Vec::new();
        Read::take(&mut *old, 1 << 20).read_to_end(&mut start).map_err(unwritable)?;
        let header_by = |delimiter| {
            let first = reader(&start[..], delimiter).into_byte_records().next().and_then(Result::ok);
            let cells = first.iter().flatten().map(|cell| String::from_utf8_lossy(cell).into_owned());
            (cells.collect::<Vec<_>>(), delimiter)
        };
        let (header, delimiter) = [b'\t', b';', b',', usual]
            .map(header_by)
            .into_iter()
            .max_by_key(|(header, _)| shared(header, names))
            .expect("there are four");

        old.rewind().map_err(unwritable)?;
        let end = format!("\n{END_MARK}\n");
        let mut records = reader(Read::chain(&mut *old, end.as_bytes()), delimiter);
        let (mut record, mut is_ascii, mut is_closed) = (ByteRecord::new(), true, false);
        while records.read_byte_record(&mut record).map_err(unwritable)? {
            is_closed = record.as_slice() == END_MARK.as_bytes();
            is_ascii &= record.as_slice().is_ascii();
            if str::from_utf8(record.as_slice()).is_err() {
                return Err(unfit("it is not UTF-8. In Excel, save it as CSV UTF-8"));
            }
        }
        if !is_closed {
            return Err(unfit("a quotation mark in it is never closed"));
        }
        check_shared(&header, names)?;

        let mut last = [0];
        old.seek(io::SeekFrom::End(-1)).and_then(|_| old.read_exact(&mut last)).map_err(unwritable)?;
        let has_crlf = start.split(|&byte| byte == b'\n').next().is_some_and(|line| line.ends_with(b"\r"));
        let missing_line_end: &[u8] = match (last, has_crlf) {
            ([b'\n' | b'\r'], _) => b"",
            (_, true) => b"\r\n",
            (_, false) => b"\n",
        };
        Ok(Self { header, delimiter, has_bom: start.starts_with(BOM), has_crlf, is_ascii, missing_line_end })
    }
}
