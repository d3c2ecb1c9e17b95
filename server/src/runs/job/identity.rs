//! How a row is known again in another reading. These hashes are stored, so they are the same in every build.

use std::collections::{HashMap, HashSet};

use listwright_protocol::lists::{Column, Kind};
use listwright_study::mask;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::sheet::Sheet;
use crate::runs::NewRow;

/// Among fewer rows, values may differ by chance.
const FEWEST_ROWS: usize = 5;

pub fn lasting_hash<'t>(texts: impl IntoIterator<Item = &'t str>) -> u64 {
    let digest =
        texts.into_iter().fold(Sha256::new(), |hash, text| hash.chain_update(text).chain_update([0])).finalize();
    digest.iter().take(8).fold(0, |hash, &byte| hash << 8 | u64::from(byte))
}

fn of_cells<'c>(cells: impl Iterator<Item = &'c str>) -> u64 {
    cells.filter(|cell| !cell.is_empty()).map(|cell| lasting_hash([cell])).fold(0, u64::wrapping_add)
}

/// Masked, since the signature in a link changes from one load to the next.
fn link_of(row: &NewRow) -> Option<String> {
    row.link.as_ref().map(|link| mask::text(link.expose()).into_owned())
}

/// The same for rows with the same link and cells, in whichever columns.
pub fn exact(row: &NewRow) -> String {
    of_cells(row.cells.iter().chain(&link_of(row)).map(String::as_str)).to_string()
}

/// As [`exact`], with a number after the key of each row that equals an earlier one.
pub fn keys(rows: &[NewRow]) -> Vec<String> {
    let mut seen = HashMap::<String, usize>::new();
    let numbered = |key: String| match *seen.entry(key.clone()).and_modify(|count| *count += 1).or_default() {
        0 => key,
        count => format!("{key}#{count}"),
    };
    rows.iter().map(exact).map(numbered).collect()
}

pub fn first_key(key: &str) -> &str {
    key.split('#').next().unwrap_or(key)
}

/// As "A-0042" is: one word, with a letter or a sign beside its digits.
pub fn is_code(cell: &str) -> bool {
    cell.len() < 40
        && !cell.contains([' ', ':'])
        && cell.contains(|c: char| c.is_ascii_digit())
        && cell.parse::<f64>().is_err()
}

/// As "INV-1041" and "INV-1042" are: one prefix, then digits.
fn are_serial(cells: &[&str]) -> bool {
    let prefix = |cell: &str| cell.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
    let first = cells.first().map(|cell| prefix(cell)).unwrap_or_default();
    first.contains(char::is_alphabetic) && cells.iter().all(|cell| is_code(cell) && prefix(cell) == first)
}

/// What tells the rows of one list apart. Where nothing surely does, an edited row passes for a new one.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Identity {
    by_link: bool,
    /// The links' queries are not needed for that, and may only say where a link was shown.
    by_path: bool,
    code: Option<String>,
    /// A column that only numbers the rows.
    counter: Option<String>,
}

impl Identity {
    pub fn of(sheet: &Sheet) -> Self {
        let rows = sheet.rows.len();
        let links: Vec<_> = sheet.rows.iter().filter_map(link_of).collect();
        let are_distinct = |texts: Vec<&str>| texts.iter().collect::<HashSet<_>>().len() == texts.len();
        let by_link = !links.is_empty() && are_distinct(links.iter().map(String::as_str).collect());
        let named = |test: &dyn Fn(Kind, Vec<&str>) -> bool| {
            let mut columns = sheet.columns.iter().enumerate().filter(|(place, _)| sheet.cells(*place).count() == rows);
            let found =
                columns.find(|(place, column)| rows >= FEWEST_ROWS && test(column.kind, sheet.cells(*place).collect()));
            found.map(|(_, column)| column.name.clone())
        };
        let counts =
            |cells: &[&str]| cells.iter().zip(1..).all(|(cell, n)| cell.trim_matches(['#', '.']).parse() == Ok(n));
        let code = named(&|kind, cells| {
            kind == Kind::Text && cells.iter().all(|cell| is_code(cell)) && !counts(&cells) && are_distinct(cells)
        });
        // Links may differ by chance, as those to each row's client do. Serial numbers do not.
        let serial =
            named(&|kind, cells| kind == Kind::Text && are_serial(&cells) && !counts(&cells) && are_distinct(cells));
        let by_link = by_link && serial.is_none();
        Self {
            by_link,
            by_path: by_link
                && links.len() >= FEWEST_ROWS
                && are_distinct(links.iter().map(|link| path(link)).collect()),
            code: serial.or(code),
            counter: named(&|_, cells| counts(&cells)),
        }
    }

    /// Which row it is, and what it says.
    pub fn marks(&self, columns: &[Column], row: &NewRow) -> (u64, u64) {
        let cells = columns.iter().map(|column| &column.name).zip(&row.cells);
        let lasting =
            cells.clone().filter(|(name, cell)| Some(*name) != self.counter.as_ref() && !cell.ends_with(" ago"));
        let content = of_cells(lasting.map(|(_, cell)| cell.as_str()));
        let code = cells.clone().find(|(name, cell)| Some(*name) == self.code.as_ref() && !cell.is_empty());
        let mark = match (link_of(row).filter(|_| self.by_link), code) {
            (Some(link), _) => lasting_hash([if self.by_path { path(&link) } else { &link }]),
            (None, Some((_, code))) => lasting_hash([code.as_str()]),
            (None, None) => content,
        };
        (mark, content)
    }
}

fn path(link: &str) -> &str {
    link.split('?').next().unwrap_or(link)
}

#[test]
fn a_serial_number_tells_rows_apart_better_than_a_link() {
    let columns = vec![Column { key: "a".into(), name: "a".into(), kind: Kind::Text }];
    let row = |n: u32| {
        let link = listwright_protocol::Address::new(format!("https://a.test/payer/{}", n % 6));
        NewRow { cells: vec![format!("BILL-{}", 40 + n)], link: Some(link.clone()), source: link }
    };
    let identity =
        Identity::of(&Sheet { columns: columns.clone(), rows: (0..6).map(row).collect(), ..Sheet::default() });
    assert_ne!(identity.marks(&columns, &row(0)).0, identity.marks(&columns, &row(6)).0);
}
