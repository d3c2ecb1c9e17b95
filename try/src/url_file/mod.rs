//! A file of URLs as people save it: text, CSV or TSV, in any usual encoding, with or without a title and a header.

mod address;
mod rows;
#[cfg(test)]
mod tests;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_16BE, UTF_16LE};

pub use address::is_url;
use address::{read_cell, urls_in};
pub use rows::read_table;

const URL_HEADINGS: [&str; 6] = ["url", "urls", "link", "links", "href", "address"];

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("it is not a text file. Save it as CSV or as plain text.")]
    NotText,
    #[error("it holds no URL. Put one on each line, or in one column.")]
    NoUrls,
    #[error("a quotation mark is never closed, so several rows are joined. Fix the one before \"{0:.40}\".")]
    OpenQuote(String),
    #[error("several columns hold URLs: {0}. Choose one with --column.")]
    SeveralColumns(String),
    #[error("its column \"{wanted}\" is missing or holds no URL. Those that do: {others}.")]
    NoSuchColumn { wanted: String, others: String },
}

#[derive(Debug, Default)]
pub struct Found {
    pub urls: Vec<String>,
    /// Rows below the header that hold something, but no URL.
    pub skipped: Vec<String>,
    /// What could be read in two ways, and which was taken.
    pub unclear: Vec<String>,
}

/// `name` is the file's, whose ending is a hint. `column` is a heading or a number from 1.
pub fn parse(bytes: &[u8], name: &str, column: Option<&str>) -> Result<Found, Error> {
    let rows = rows::split(&decode(bytes)?, name.to_lowercase().ends_with(".csv"))?;
    let (header, body) = rows::header_and_body(&rows).ok_or(Error::NoUrls)?;
    let is_one_line = body.len() == 1 && header.is_empty() && column.is_none();
    let column = if is_one_line { None } else { Some(choose_column(header, body, column)?) };
    let mut found = Found::default();
    for row in body {
        let before = found.urls.len();
        for (index, cell) in row.iter().enumerate() {
            if column.is_none_or(|column| column == index) {
                let (urls, note) = read_cell(cell, row.len() > 1 && !is_one_line);
                found.urls.extend(urls);
                found.unclear.extend(note);
            } else if rows::spans_urls(cell) {
                found
                    .unclear
                    .push(format!("the quoted lines from \"{cell:.40}\" were read as one cell, without their URLs"));
            }
        }
        if found.urls.len() == before && row != header {
            found.skipped.push(row.join(" ").trim().to_owned());
        }
    }
    Ok(found)
}

pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    let zeros_from = |start| bytes.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // The detector knows no UTF-16. A Western domain has it take Windows-1252 where a few letters leave doubt.
    let guess = match [1, 0].map(|start| zeros_from(start) > bytes.len() / 4) {
        [true, _] => UTF_16LE,
        [_, true] => UTF_16BE,
        _ => detector.guess(Some(b"fr"), Utf8Detection::Allow),
    };
    // A byte order mark overrules the guess.
    let text = guess.decode(bytes).0;
    if text.trim_end_matches('\0').contains('\0') {
        return Err(Error::NotText);
    }
    // Files that were joined have marks in the middle, and pasted text has spaces of no width.
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{feff}', '\u{200b}', '\u{1a}', '\0'], ""))
}

fn choose_column(header: &[String], body: &[Vec<String>], wanted: Option<&str>) -> Result<usize, Error> {
    let width = body.iter().map(Vec::len).max().unwrap_or(0);
    let columns_with = |test: fn(&str) -> bool| -> Vec<usize> {
        (0..width).filter(|&index| body.iter().filter_map(|row| row.get(index)).any(|cell| test(cell))).collect()
    };
    let heading = |index: usize| header.get(index).map_or("", |heading| heading.trim());
    let names = |columns: &[usize]| {
        let name = |&index: &usize| format!("{} {}", index + 1, heading(index)).trim_end().to_owned();
        columns.iter().map(name).collect::<Vec<_>>().join(", ")
    };
    let holding = columns_with(|cell| !urls_in(cell).is_empty());
    if let Some(wanted) = wanted {
        let is_wanted = |&index: &usize| heading(index).eq_ignore_ascii_case(wanted) || wanted.parse() == Ok(index + 1);
        let missing = || Error::NoSuchColumn { wanted: wanted.into(), others: names(&holding) };
        return holding.iter().copied().find(is_wanted).ok_or_else(missing);
    }
    let is_named = |&index: &usize| URL_HEADINGS.contains(&heading(index).to_lowercase().as_str());
    let named: Vec<_> = holding.iter().copied().filter(is_named).collect();
    // A name such as "Acme.com" or a note that quotes an address yields to a column of nothing but addresses.
    let whole = columns_with(|cell| address::has_scheme(cell.trim()));
    match [&named, &whole, &holding].into_iter().find(|columns| !columns.is_empty()).map(Vec::as_slice) {
        Some(&[only]) => Ok(only),
        Some(several) => Err(Error::SeveralColumns(names(several))),
        None => Err(Error::NoUrls),
    }
}
