//! A sheet's links. `rust_xlsxwriter` would hold each in memory several times over, 85 MB for a full sheet, so they
//! wait in a file and are added to its finished workbook.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};

use url::Url;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const SHEET: &str = "xl/worksheets/sheet1.xml";
const TARGETS: &str = "xl/worksheets/_rels/sheet1.xml.rels";
/// The format wants the links just before this element, which lies within the last bytes of the sheet.
const FOLLOWER: &[u8] = b"<pageMargins";
const TAIL_BYTES: u64 = 512;

pub struct Links {
    /// One `cell address` a line.
    spool: BufWriter<File>,
    count: u32,
}

impl Links {
    pub fn new() -> io::Result<Self> {
        Ok(Self { spool: BufWriter::new(tempfile::tempfile()?), count: 0 })
    }

    pub fn add(&mut self, cell: &str, url: &Url) -> io::Result<()> {
        self.count += 1;
        let mut escaped = String::new();
        for (at, character) in url.as_str().char_indices() {
            let is_escape =
                url.as_str().get(at + 1..at + 3).is_some_and(|pair| pair.bytes().all(|byte| byte.is_ascii_hexdigit()));
            match character {
                '&' => escaped.push_str("&amp;"),
                '%' if !is_escape => escaped.push_str("%25"),
                // Browsers let these pass, and Excel does not.
                '"' | '<' | '>' | '`' | '^' | '{' | '}' | '|' | '\\' => {
                    escaped.push_str(&format!("%{:02X}", character as u8))
                }
                _ => escaped.push(character),
            }
        }
        writeln!(self.spool, "{cell} {escaped}")
    }

    /// Copies `workbook` into `file`, with the links.
    pub fn join(self, mut workbook: File, file: &mut File) -> io::Result<()> {
        workbook.rewind()?;
        if self.count == 0 {
            return io::copy(&mut workbook, file).map(drop);
        }
        let mut spool = self.spool.into_inner()?;
        let mut archive = ZipArchive::new(BufReader::new(workbook))?;
        let mut joined = ZipWriter::new(file);
        let sheet = archive.index_for_name(SHEET).ok_or(io::ErrorKind::InvalidData)?;
        for index in (0..archive.len()).filter(|&index| index != sheet) {
            joined.raw_copy_file(archive.by_index_raw(index)?)?;
        }

        let mut sheet = archive.by_index(sheet)?;
        let (size, mut tail) = (sheet.size(), Vec::new());
        joined.start_file(SHEET, SimpleFileOptions::default().large_file(size > 1 << 31))?;
        io::copy(&mut Read::take(&mut sheet, size.saturating_sub(TAIL_BYTES)), &mut joined)?;
        sheet.read_to_end(&mut tail)?;
        let at = tail.windows(FOLLOWER.len()).rposition(|bytes| bytes == FOLLOWER).ok_or(io::ErrorKind::InvalidData)?;
        joined.write_all(&tail[..at])?;
        joined.write_all(b"<hyperlinks>")?;
        write_each(&mut spool, &mut joined, |id, cell, _| format!(r#"<hyperlink ref="{cell}" r:id="rId{id}"/>"#))?;
        joined.write_all(b"</hyperlinks>")?;
        joined.write_all(&tail[at..])?;

        joined.start_file(TARGETS, SimpleFileOptions::default())?;
        joined.write_all(br#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>"#)?;
        joined.write_all(br#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">"#)?;
        write_each(&mut spool, &mut joined, |id, _, url| {
            let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/hyperlink";
            format!(r#"<Relationship Id="rId{id}" Type="{kind}" Target="{url}" TargetMode="External"/>"#)
        })?;
        joined.write_all(b"</Relationships>")?;
        joined.finish()?;
        Ok(())
    }
}

fn write_each(spool: &mut File, part: impl Write, element: impl Fn(u32, &str, &str) -> String) -> io::Result<()> {
    spool.rewind()?;
    let mut part = BufWriter::new(part);
    for (id, line) in (1..).zip(BufReader::new(spool).lines()) {
        let line = line?;
        let (cell, url) = line.split_once(' ').ok_or(io::ErrorKind::InvalidData)?;
        part.write_all(element(id, cell, url).as_bytes())?;
    }
    part.flush()
}
