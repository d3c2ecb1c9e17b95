//! Cuts the text into rows and cells. Commas and semicolons also occur inside URLs, so one parts cells only when the
//! file gives a sign of it. A general sniffer knows nothing of URLs, and would cut some at those signs.

use super::Error;
use super::address::{has_scheme, is_url, urls_in};

type Row = Vec<String>;

/// In rising order of trust, for a tie.
const DELIMITERS: [u8; 4] = [b'|', b',', b';', b'\t'];

/// The rows that hold anything, without comments.
pub fn split(text: &str, is_named_csv: bool) -> Result<Vec<Row>, Error> {
    let is_comment =
        |line: &&str| line.trim_start().starts_with("# ") || line.strip_prefix('#').is_some_and(has_scheme);
    let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty() && !is_comment(line)).collect();
    let text = lines.join("\n");
    let tables = DELIMITERS.map(|delimiter| (delimiter, read_despite_stray_quotes(&text, delimiter)));
    let tables =
        tables.into_iter().filter_map(|(delimiter, rows)| Some((evidence(&rows, delimiter, is_named_csv)?, rows)));
    let Some((_, rows)) = tables.max_by_key(|(evidence, _)| *evidence) else {
        return Ok(lines.into_iter().map(|line| vec![line.to_owned()]).collect());
    };
    match rows.iter().flatten().find(|cell| spans_urls(cell)) {
        Some(cell) if text.matches('"').count() % 2 == 1 => Err(Error::OpenQuote(cell.clone())),
        _ => Ok(rows),
    }
}

/// The body starts at the first URL. The row above it is the header, which is empty if there is none.
pub fn header_and_body(rows: &[Row]) -> Option<(&[String], &[Row])> {
    let first = rows.iter().position(has_url)?;
    // A row whose URL is missing is no header.
    let url_column = rows[first].iter().position(|cell| !urls_in(cell).is_empty())?;
    let is_header = |row: &Row| row.get(url_column).is_some_and(|cell| !cell.trim().is_empty());
    Some(match rows[..first].iter().rposition(is_header) {
        Some(header) => (&rows[header], &rows[header + 1..]),
        None => (&[], &rows[first..]),
    })
}

fn has_url(row: &Row) -> bool {
    row.iter().any(|cell| !urls_in(cell).is_empty())
}

/// Whether a cell has several lines and a URL, as when a stray quote has run rows together.
pub fn spans_urls(cell: &str) -> bool {
    cell.contains('\n') && !urls_in(cell).is_empty()
}

/// Quotes are text, as in `TV 32"`, if obeying them runs together lines that are each a whole row.
fn read_despite_stray_quotes(text: &str, delimiter: u8) -> Vec<Row> {
    let quoted = read_table(text, delimiter, true);
    if !quoted.iter().flatten().any(|cell| spans_urls(cell)) {
        return quoted;
    }
    let read_line = |line: &str| read_table(line, delimiter, line.matches('"').count().is_multiple_of(2));
    let lines: Vec<Row> = text.lines().flat_map(read_line).collect();
    let mut with_urls = lines.iter().filter(|row| has_url(row));
    let width = header_and_body(&lines).map_or(0, |(header, body)| header.len().max(body[0].len()));
    if width > 1 && with_urls.all(|row| row.len() == width) { lines } else { quoted }
}

/// The rows that hold anything.
pub fn read_table(text: &str, delimiter: u8, quoting: bool) -> Vec<Row> {
    let mut dialect = csv::ReaderBuilder::new();
    let reader =
        dialect.delimiter(delimiter).quoting(quoting).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let rows = reader.into_records().flatten().map(|record| record.iter().map(String::from).collect::<Row>());
    rows.filter(|row| row.iter().any(|cell| !cell.trim().is_empty())).collect()
}

/// How well the delimiter explains the file, if it does at all.
fn evidence(rows: &[Row], delimiter: u8, is_named_csv: bool) -> Option<(bool, usize, usize)> {
    let (header, body) = header_and_body(rows)?;
    let body: Vec<_> = body.iter().filter(|row| has_url(row)).collect();
    let parted: Vec<_> = body.iter().filter(|row| row.len() > 1).collect();
    let clean = parted.iter().filter(|row| row.iter().any(|cell| is_url(cell.trim().trim_matches('"')))).count();
    let even = parted.iter().filter(|row| row.len() == parted[0].len()).count();
    let fits_header = parted.iter().any(|row| row.len() == header.len());

    let could_be_one_url = |row: &&&Row| row[1..].iter().all(|cell| !has_scheme(cell)) && is_url(row.join(",").trim());
    let has_sign = fits_header
        || delimiter == b'\t'
        || !parted.iter().all(could_be_one_url)
        || (is_named_csv && header.is_empty());
    (has_sign && parted.len() * 2 > body.len() && (fits_header || clean > 0)).then_some((fits_header, clean, even))
}
