//! Keeps only the rows that are new, and says when a list's order proves that the rest of it is old.

use std::collections::HashMap;

use listwright_protocol::lists::{Column, Kind};
use listwright_protocol::{Code, Fault};
use listwright_study::values::{Typed, Typer};
use serde::{Deserialize, Serialize};

use super::identity::{Identity, is_code};
use super::inputs::INPUT;
use super::sheet::Sheet;
use crate::runs::{self, NewRow, Runs};

/// How many old rows in falling order show that the new ones have ended: after new rows, and with none before them.
/// Pinned rows are old too, and are seldom so many.
const AFTER_NEW_ROWS: usize = 5;
const FROM_THE_TOP: usize = 15;

#[derive(Clone, Serialize, Deserialize)]
pub enum Since {
    /// ISO 8601.
    Date(String),
    Rows {
        /// By input. It takes in what the earlier result itself passed over as known.
        known: HashMap<String, Known>,
        /// The earlier result was this list, and all of it.
        is_whole: bool,
    },
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Known {
    identity: Identity,
    marks: Vec<(u64, u64)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Age {
    New,
    Edited,
    Old,
}

impl Since {
    /// `source` is what [`runs::Job::source`] gives for the new job. It blocks.
    pub fn of_result(runs: &Runs, id: &str, source: &serde_json::Value) -> Result<Self, Fault> {
        let view = runs.view(id)?;
        let job: runs::Job = runs.store()?.job(&view.record)?;
        let is_whole = view.record.complete() && super::saved::source_of(&job) == *source;
        let (mut known, is_job) = match job {
            runs::Job::Pipeline(job) => match job.since {
                Some(Self::Rows { known, .. }) => (known, true),
                _ => (HashMap::new(), true),
            },
            _ => (HashMap::new(), false),
        };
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
            sheet.columns = listed.iter().map(|&place| stored[place].column()).collect();
            let known =
                known.entry(input).or_insert_with(|| Known { identity: Identity::of(&sheet), marks: Vec::new() });
            known.marks.extend(sheet.rows.iter().map(|row| known.identity.marks(&sheet.columns, row)));
        }
        Ok(Self::Rows { known, is_whole })
    }

    pub(super) fn sift(&self, input: &str, sheet: &mut Sheet) -> Result<(), Fault> {
        if matches!(self, Self::Date(_))
            && !sheet.rows.is_empty()
            && sheet.columns.iter().all(|own| own.kind != Kind::Date)
        {
            return Err(Code::BadArgument
                .because("The list has no column of dates. Give `since` a result's id or a job's name."));
        }
        let mut ages = self.sieve(input).ages(&sheet.columns, &sheet.rows).into_iter();
        sheet.rows.retain(|_| ages.next() == Some(Age::New));
        Ok(())
    }

    /// `None` where the whole list must be read.
    pub(super) fn frontier(&self, input: &str) -> Option<Frontier> {
        let may_end = match self {
            Self::Date(_) => true,
            Self::Rows { known, is_whole } => *is_whole && known.contains_key(input),
        };
        may_end.then(|| Frontier { sieve: self.sieve(input), orders: HashMap::new(), new_rows: 0 })
    }

    fn sieve(&self, input: &str) -> Sieve {
        let mut sieve = Sieve { dates: Typer::new(Kind::Date), ..Sieve::default() };
        match self {
            Self::Date(date) => sieve.date = Some(date.clone()),
            Self::Rows { known, .. } => {
                let Known { identity, marks } = known.get(input).cloned().unwrap_or_default();
                (sieve.identity, sieve.known_rows) = (identity, marks.len() as u64);
                marks.into_iter().for_each(|(mark, content)| sieve.known.entry(mark).or_default().push(content));
            }
        }
        sieve
    }
}

#[derive(Default)]
struct Sieve {
    date: Option<String>,
    dates: Typer,
    identity: Identity,
    /// Each known row answers for one row, so a second one just like it is new.
    known: HashMap<u64, Vec<u64>>,
    known_rows: u64,
}

impl Sieve {
    fn ages(&mut self, columns: &[Column], rows: &[NewRow]) -> Vec<Age> {
        if let Some(place) = date_place(columns) {
            rows.iter().for_each(|row| self.dates.learn(&row.cells[place]));
        }
        rows.iter().map(|row| self.age(columns, row)).collect()
    }

    fn age(&mut self, columns: &[Column], row: &NewRow) -> Age {
        if let Some(since) = &self.date {
            // A date that cannot be read, or names only the month, is no reason to drop its row.
            let is_old = self.date_of(columns, row).is_some_and(|date| date < *since && !since.starts_with(&date));
            return if is_old { Age::Old } else { Age::New };
        }
        let (mark, content) = self.identity.marks(columns, row);
        match self.known.get_mut(&mark).and_then(Vec::pop) {
            Some(known) if known == content => Age::Old,
            Some(_) => Age::Edited,
            None => Age::New,
        }
    }

    fn date_of(&self, columns: &[Column], row: &NewRow) -> Option<String> {
        if let Typed::Date(date) = self.dates.typed(&row.cells[date_place(columns)?]) { Some(date) } else { None }
    }
}

fn date_place(columns: &[Column]) -> Option<usize> {
    columns.iter().position(|column| column.kind == Kind::Date)
}

/// Follows a list as it is read.
pub struct Frontier {
    sieve: Sieve,
    /// For the date, the link and each column of codes.
    orders: HashMap<String, Order>,
    new_rows: u64,
}

#[derive(Default)]
struct Order {
    /// The values of the latest rows, for as long as they have been old and falling.
    run: Vec<String>,
    lowest_new: Option<String>,
}

impl Frontier {
    pub fn is_passed(&mut self, columns: &[Column], rows: &[NewRow], stated: Option<u64>) -> bool {
        for (row, age) in rows.iter().zip(self.sieve.ages(columns, rows)) {
            self.new_rows += u64::from(age == Age::New);
            let mut values = vec![("date".to_owned(), self.sieve.date_of(columns, row))];
            if self.sieve.date.is_none() {
                values.push(("link".into(), row.link.as_ref().and_then(|link| last_number(link.expose()))));
                let texts = columns.iter().zip(&row.cells).filter(|(column, _)| column.kind == Kind::Text);
                values.extend(
                    texts.map(|(column, cell)| (column.key.clone(), last_number(cell).filter(|_| is_code(cell)))),
                );
            }
            values.into_iter().for_each(|(name, value)| self.orders.entry(name).or_default().add(value, age));
        }
        let adds_up =
            self.sieve.date.is_some() || stated.is_none_or(|stated| stated <= self.sieve.known_rows + self.new_rows);
        !rows.is_empty() && adds_up && self.orders.values().any(|order| order.is_proof(self.new_rows > 0))
    }
}

impl Order {
    fn add(&mut self, value: Option<String>, age: Age) {
        if age != Age::Old || value.is_none() || value.as_ref() > self.run.last() {
            self.run.clear();
        }
        match age {
            Age::Old => self.run.extend(value),
            Age::New => self.lowest_new = self.lowest_new.take().into_iter().chain(value).min(),
            Age::Edited => {}
        }
    }

    fn is_proof(&self, has_new_rows: bool) -> bool {
        let (first, last) = (self.run.first(), self.run.last());
        let is_long = self.run.len() >= if has_new_rows { AFTER_NEW_ROWS } else { FROM_THE_TOP };
        is_long && first > last && self.lowest_new.as_ref().is_none_or(|lowest| Some(lowest) >= first)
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
    // Rows 1 to 100 are known. One with a minus has been edited.
    let ends = |page: &[i32]| {
        let columns = [Column { key: "a".into(), name: "a".into(), kind: Kind::Text }];
        let row = |&n: &i32| {
            let link = Address::new(format!("https://shop.test/{}", n.abs()));
            NewRow { cells: vec![format!("row {n}")], link: Some(link.clone()), source: link }
        };
        let sheet = Sheet { columns: columns.to_vec(), rows: (1..=100).map(|n| row(&n)).collect(), ..Sheet::default() };
        let identity = Identity::of(&sheet);
        let marks = sheet.rows.iter().map(|row| identity.marks(&columns, row)).collect();
        let since = Since::Rows { known: [(String::new(), Known { identity, marks })].into(), is_whole: true };
        since.frontier("").unwrap().is_passed(&columns, &page.iter().map(row).collect::<Vec<_>>(), None)
    };
    assert!(ends(&[7, 102, 101, 100, 99, 98, 97, 96]));
    assert!(!ends(&[60, 50, 40, 30, 20, 10]), "pinned");
    assert!(!ends(&[102, -60, -50, -40, -30, -20]), "edited");
    assert!(!ends(&[102, 5, 90, 17, 44, 3, 61]), "in another order");
    assert!(!ends(&(1..=30).collect::<Vec<_>>()), "oldest first");
}
