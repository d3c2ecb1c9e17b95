//! Keeps only the rows that are new, and says when a list's order proves that the rest of it is old.

use std::collections::HashMap;

use jiff::Timestamp;
use jiff::civil::DateTime;
use listwright_protocol::lists::{Column, Kind};
use listwright_protocol::{Code, Fault};
use listwright_study::values::{Typed, Typer};
use serde::{Deserialize, Serialize};

use super::identity::{Identity, is_code};
use super::inputs::INPUT;
use super::sheet::Sheet;
use super::table::listed_name;
use crate::runs::{self, NewRow, Runs};
use crate::store::Facts;

/// How many old rows must end a falling order, and how long that must be where nothing else vouches for it.
const OLD_ROWS: usize = 5;
const LONG_RUN: usize = 15;
/// So many rows may be pinned above the order.
const MOST_PINNED: usize = 10;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Since {
    /// ISO 8601. Earlier rows are old.
    date: Option<String>,
    /// By input. It takes in what the earlier result itself passed over.
    known: HashMap<String, Known>,
    /// The earlier result was not this list, or not all of it.
    is_partial: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Known {
    identity: Identity,
    marks: Vec<(u64, u64)>,
    /// The values by which the earlier result ran from the highest to the lowest.
    falling: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Age {
    New,
    Edited,
    Old,
}

impl Since {
    /// `None` unless it is an ISO date, or a time with or without an offset.
    pub fn of_date(text: &str) -> Option<Self> {
        let date = match (text.parse::<Timestamp>(), text.parse::<DateTime>()) {
            _ if text.get(4..5) != Some("-") => return None,
            (Ok(instant), _) => instant.to_string(),
            (_, Ok(time)) if text.len() > 10 => time.to_string(),
            (_, time) => time.ok()?.date().to_string(),
        };
        Some(Self { date: Some(date), ..Self::default() })
    }

    /// `source` is what [`super::saved::source_of`] gives for the new job. It blocks.
    pub fn of_result(runs: &Runs, id: &str, source: &serde_json::Value) -> Result<Self, Fault> {
        let view = runs.view(id)?;
        let job: runs::Job = runs.store()?.job(&view.record)?;
        let is_partial = !view.record.complete() || super::saved::source_of(&job) != *source;
        let (earlier, is_job) = if let runs::Job::Pipeline(job) = job { (job.since, true) } else { (None, false) };
        let mut since = Self { is_partial, ..earlier.unwrap_or_default() };
        let stored = &view.record.columns;
        let input = stored.iter().position(|column| is_job && column.key == INPUT);
        let listed: Vec<_> =
            (0..stored.len()).filter(|&place| !is_job || stored[place].key.starts_with("list:")).collect();
        let mut sheets = HashMap::<String, Sheet>::new();
        view.each(0, |row| {
            let sheet = sheets.entry(input.map(|place| row.cells[place].clone()).unwrap_or_default()).or_default();
            sheet.rows.push(NewRow { cells: listed.iter().map(|&place| row.cells[place].clone()).collect(), ..row });
            Ok(true)
        })?;
        for (input, mut sheet) in sheets {
            sheet.columns = listed
                .iter()
                .map(|&place| Column { name: listed_name(&stored[place]).into(), ..stored[place].column() })
                .collect();
            sheet.language.clone_from(&view.record.facts.language);
            let first = || Known { identity: Identity::of(&sheet), marks: Vec::new(), falling: falling(&sheet) };
            let known = since.known.entry(input).or_insert_with(first);
            known.marks.extend(sheet.rows.iter().map(|row| known.identity.marks(&sheet.columns, row)));
        }
        Ok(since)
    }

    /// `None` where the whole list must be read.
    pub(super) fn frontier(&self, input: &str) -> Option<Frontier> {
        let known = self.known.get(input);
        let names = known
            .map(|known| known.falling.clone())
            .or(self.date.as_ref().map(|_| vec![DATE.into()]))
            .filter(|_| !self.is_partial)?;
        let orders = names.into_iter().map(|name| (name, Order::default())).collect();
        let is_vouched = known.is_some_and(|known| known.marks.len() >= LONG_RUN);
        Some(Frontier { sieve: self.sieve(input), orders, is_vouched, new_rows: 0 })
    }

    pub(super) fn sieve(&self, input: &str) -> Sieve {
        let Known { identity, marks, .. } = self.known.get(input).cloned().unwrap_or_default();
        let mut sieve = Sieve { date: self.date.clone(), identity, known_rows: marks.len() as u64, ..Sieve::default() };
        marks.into_iter().for_each(|(mark, content)| sieve.known.entry(mark).or_default().push(content));
        sieve
    }
}

/// Reads the first column of dates.
#[derive(Default)]
struct Dates(Option<Typer>);

impl Dates {
    fn of(&mut self, columns: &[Column], rows: &[NewRow], language: Option<&str>) -> Vec<Option<String>> {
        let Some(place) = date_place(columns) else { return vec![None; rows.len()] };
        let typer = self.0.get_or_insert_with(|| Typer::new(Kind::Date).in_language(language.unwrap_or_default()));
        rows.iter().for_each(|row| typer.learn(&row.cells[place]));
        let date =
            |row: &NewRow| if let Typed::Date(date) = typer.typed(&row.cells[place]) { Some(date) } else { None };
        // In one time zone, so that they compare as text.
        rows.iter()
            .map(|row| date(row).map(|date| date.parse::<Timestamp>().map_or(date, |own| own.to_string())))
            .collect()
    }
}

fn date_place(columns: &[Column]) -> Option<usize> {
    columns.iter().position(|column| column.kind == Kind::Date)
}

#[derive(Default)]
pub struct Sieve {
    date: Option<String>,
    dates: Dates,
    identity: Identity,
    /// Each known row answers for one row, so a second one just like it is new.
    known: HashMap<u64, Vec<u64>>,
    known_rows: u64,
}

impl Sieve {
    pub fn are_new(mut self, sheet: &Sheet) -> Result<Vec<bool>, Fault> {
        if self.date.is_some() && !sheet.rows.is_empty() && date_place(&sheet.columns).is_none() {
            let message = "The list has no column of dates. Give `since` a result's id or a job's name.";
            return Err(Code::BadArgument.because(message));
        }
        let dates = self.dates.of(&sheet.columns, &sheet.rows, sheet.language.as_deref());
        Ok(sheet.rows.iter().zip(&dates).map(|(row, date)| self.age(&sheet.columns, row, date) == Age::New).collect())
    }

    /// For each row, whether it is old. It may be asked of the same rows again.
    pub fn knows(&mut self, columns: &[Column], rows: &[NewRow]) -> Vec<bool> {
        let dates = self.dates.of(columns, rows, None);
        let knows = |(row, date)| self.is_early(date) || self.known.contains_key(&self.identity.marks(columns, row).0);
        rows.iter().zip(&dates).map(knows).collect()
    }

    /// A date that cannot be read, or names only the month, is no reason to drop its row.
    fn is_early(&self, date: &Option<String>) -> bool {
        let both = date
            .as_ref()
            .zip(self.date.as_ref())
            .map(|(own, since)| (own.trim_end_matches('Z'), since.trim_end_matches('Z')));
        both.is_some_and(|(own, since)| own < since && !since.starts_with(own))
    }

    fn age(&mut self, columns: &[Column], row: &NewRow, date: &Option<String>) -> Age {
        let (mark, content) = self.identity.marks(columns, row);
        match self.known.get_mut(&mark).and_then(Vec::pop) {
            Some(known) if known == content => Age::Old,
            Some(_) => Age::Edited,
            None if self.is_early(date) => Age::Old,
            None => Age::New,
        }
    }
}

const DATE: &str = "date";

/// The values that a list may be sorted by: its date, the number in its link, and each column of codes.
fn sort_values(columns: &[Column], row: &NewRow, date: Option<String>) -> HashMap<String, String> {
    let link = row.link.as_ref().and_then(|link| last_number(link.expose()));
    let codes = columns.iter().zip(&row.cells).filter(|(column, cell)| column.kind == Kind::Text && is_code(cell));
    let codes = codes.map(|(column, cell)| (format!("column {}", column.name), last_number(cell)));
    let all = [(DATE.into(), date), ("link".into(), link)].into_iter().chain(codes);
    all.filter_map(|(name, value)| Some((name, value?))).collect()
}

/// A list in groups falls too, but only for a while.
fn falling(sheet: &Sheet) -> Vec<String> {
    let dates = Dates::default().of(&sheet.columns, &sheet.rows, sheet.language.as_deref());
    let values = sheet.rows.iter().zip(dates).map(|(row, date)| sort_values(&sheet.columns, row, date));
    let mut values = values.skip(MOST_PINNED.min(sheet.rows.len() / 3));
    let mut falling = values.next().unwrap_or_default();
    for mut next in values {
        next.retain(|name, value| falling.get(name).is_some_and(|before| *before >= *value));
        falling = next;
    }
    falling.into_keys().collect()
}

/// Follows a list as it is read.
pub struct Frontier {
    sieve: Sieve,
    orders: HashMap<String, Order>,
    /// An earlier result had these orders from end to end.
    is_vouched: bool,
    new_rows: u64,
}

#[derive(Default)]
struct Order {
    /// The values since the latest rise, and how many rows came before that.
    run: Vec<String>,
    before: usize,
    /// How many old rows the run ends in.
    old: usize,
    has_new_rows: bool,
    is_broken: bool,
}

impl Frontier {
    pub fn is_passed(&mut self, columns: &[Column], rows: &[NewRow], facts: &Facts) -> bool {
        for (row, date) in rows.iter().zip(self.sieve.dates.of(columns, rows, facts.language.as_deref())) {
            let age = self.sieve.age(columns, row, &date);
            self.new_rows += u64::from(age == Age::New);
            let mut values = sort_values(columns, row, date);
            self.orders.iter_mut().for_each(|(name, order)| order.add(values.remove(name), age));
        }
        let adds_up = self.sieve.date.is_some()
            || facts.stated.is_none_or(|stated| stated <= self.sieve.known_rows + self.new_rows);
        !rows.is_empty() && adds_up && self.orders.values().any(|order| order.is_proof(self.is_vouched))
    }
}

impl Order {
    fn add(&mut self, value: Option<String>, age: Age) {
        // An edit may have lifted the row out of its place.
        if age == Age::Edited {
            self.old = 0;
            return;
        }
        if value.is_none() || self.run.last().is_some_and(|last| value.as_ref() > Some(last)) {
            self.before += std::mem::take(&mut self.run).len() + usize::from(value.is_none());
            self.is_broken |= self.has_new_rows || self.before > MOST_PINNED || (value.is_none() && age == Age::New);
            self.old = 0;
        }
        self.has_new_rows |= age == Age::New;
        self.old = if age == Age::Old && value.is_some() { self.old + 1 } else { 0 };
        self.run.extend(value);
    }

    fn is_proof(&self, is_vouched: bool) -> bool {
        let is_long = self.run.len() >= LONG_RUN || (is_vouched && self.has_new_rows);
        !self.is_broken && is_long && self.old >= OLD_ROWS && self.run.first() > self.run.last()
    }
}

/// Padded, so that it compares as text.
fn last_number(text: &str) -> Option<String> {
    let path = text.splitn(4, '/').last()?;
    path.rsplit(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty()).map(|digits| format!("{digits:0>24}"))
}

#[test]
fn only_a_falling_run_of_unchanged_rows_ends_the_reading() {
    use listwright_protocol::Address;
    // A row with a minus has been edited.
    let ends = |earlier: &[i32], page: &[i32]| {
        let columns = [Column { key: "a".into(), name: "a".into(), kind: Kind::Text }];
        let row = |&n: &i32| {
            let link = Address::new(format!("https://shop.test/{}", n.abs()));
            NewRow { cells: vec![format!("row {n}")], link: Some(link.clone()), source: link }
        };
        let sheet = Sheet { columns: columns.to_vec(), rows: earlier.iter().map(row).collect(), ..Sheet::default() };
        let identity = Identity::of(&sheet);
        let marks = sheet.rows.iter().map(|row| identity.marks(&columns, row)).collect();
        let known = [(String::new(), Known { identity, marks, falling: falling(&sheet) })].into();
        let mut frontier = Since { known, ..Since::default() }.frontier("").unwrap();
        frontier.is_passed(&columns, &page.iter().map(row).collect::<Vec<_>>(), &Facts::default())
    };
    let newest: &[i32] = &(1..=100).rev().collect::<Vec<_>>();
    assert!(ends(newest, &[7, 102, 101, 100, 99, 98, 97, 96]));
    assert!(!ends(newest, &[60, 50, 40, 30, 20, 10]), "pinned");
    assert!(!ends(newest, &[102, -60, -50, -40, -30, -20]), "edited");
    assert!(!ends(newest, &[102, 5, 90, 17, 44, 3, 61]), "in another order");
    assert!(!ends(newest, &[102, 5, 90, 80, 70, 60, 50]), "falling by chance");
    assert!(!ends(newest, &(1..=30).collect::<Vec<_>>()), "oldest first");
    let grouped: Vec<_> = [0, 1].iter().flat_map(|odd| newest.iter().copied().filter(move |n| n % 2 == *odd)).collect();
    assert!(!ends(&grouped, &[102, 100, 98, 96, 94, 92]), "in groups");
}
