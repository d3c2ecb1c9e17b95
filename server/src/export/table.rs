//! A stored result as it is shown: the chosen columns, typed where that was asked for.

use std::borrow::Cow;
use std::ops::Range;

use listwright_protocol::lists::Kind;
use listwright_protocol::{Code, Fault};
use listwright_study::mask;
use serde_json::Value;

use super::typing::Typist;
use crate::store::{NewRow, Record, View, unique_name};

#[derive(Default)]
pub struct Shape {
    /// The names of the columns wanted, in order. Empty means all.
    pub columns: Vec<String>,
    pub typed: bool,
    /// Adds the address that each row was read from.
    pub source: bool,
}

pub struct Heading {
    pub name: String,
    pub kind: Kind,
    pub typed: bool,
    /// Its place among the stored columns, unless it is derived.
    pub stored: Option<usize>,
}

/// What a file is written from: a result's table, or the answer to a query.
pub trait Rows {
    fn headings(&self) -> &[Heading];

    fn len(&self) -> u64;

    /// Visits the rows, each with a value for every heading, while `visit` says to go on.
    fn visit(&self, visit: &mut dyn FnMut(Vec<Value>) -> Result<bool, Fault>) -> Result<(), Fault>;

    fn names(&self) -> Vec<String> {
        self.headings().iter().map(|heading| heading.name.clone()).collect()
    }
}

pub struct Table {
    pub view: View,
    pub headings: Vec<Heading>,
    /// For each chosen column, its stored place and how it is typed.
    chosen: Vec<(usize, Option<Typist>)>,
    source: bool,
    rows: Range<u64>,
}

impl Table {
    pub fn new(view: View, shape: &Shape) -> Result<Self, Fault> {
        let record = &view.record;
        let places = choose(record, &shape.columns)?;
        let typed = |place: &usize| shape.typed || record.facts.typed.contains(&record.columns[*place].key);
        let mut typists = Typist::for_columns(&view, places.iter().copied().filter(typed))?;
        let chosen: Vec<_> = places.into_iter().map(|place| (place, typists.remove(&place))).collect();

        let derived = |name: &str, kind, headings: &[Heading]| {
            let stored = record.columns.iter().map(|column| column.name.as_str());
            let name = unique_name(name, stored.chain(headings.iter().map(|heading| heading.name.as_str())));
            Heading { name, kind, typed: false, stored: None }
        };
        let mut headings = Vec::new();
        for (place, typist) in &chosen {
            let column = &record.columns[*place];
            let (name, kind) = (column.name.clone(), column.kind);
            headings.push(Heading { name, kind, typed: typist.is_some(), stored: Some(*place) });
            if typist.is_some() && kind == Kind::Money {
                headings.push(derived(&format!("{}_currency", column.name), Kind::Text, &headings));
            }
        }
        if shape.source {
            headings.push(derived("source", Kind::Url, &headings));
        }
        Ok(Self { rows: 0..record.rows, view, headings, chosen, source: shape.source })
    }

    /// Keeps `limit` rows from `offset`.
    pub fn between(self, offset: u64, limit: Option<u64>) -> Self {
        let end = self.rows.end.min(offset.saturating_add(limit.unwrap_or(u64::MAX)));
        Self { rows: offset.min(end)..end, ..self }
    }

    /// Keeps the rows that pass `test`. They are still typed by the conventions of the whole column.
    pub fn keeping(mut self, test: impl FnMut(&NewRow) -> bool) -> Result<Self, Fault> {
        self.view.keep(test)?;
        Ok(Self { rows: 0..self.view.record.rows, ..self })
    }

    /// For each typed column, how many of its cells could not be read safely. Null if there are none.
    pub fn kept_text(&self) -> Result<Value, Fault> {
        let typists = self.chosen.iter().filter_map(|(place, typist)| Some((*place, typist.as_ref()?)));
        Ok(Typist::kept_text(&self.view, typists)?.into())
    }

    /// Visits rows from `offset`, each with a value for every heading, while `visit` says to go on.
    pub fn each(&self, offset: u64, mut visit: impl FnMut(Vec<Value>) -> Result<bool, Fault>) -> Result<(), Fault> {
        let mut left = self.rows.start.saturating_add(offset)..self.rows.end;
        self.view.each(left.start, |mut row| {
            if left.next().is_none() {
                return Ok(false);
            }
            let mut values = Vec::with_capacity(self.headings.len());
            for (place, typist) in &self.chosen {
                let cell = std::mem::take(&mut row.cells[*place]);
                match typist {
                    Some(typist) => typist.push(cell, &mut values),
                    None => values.push(cell.into()),
                }
            }
            if self.source {
                values.push(mask::text(row.source.expose()).into());
            }
            visit(values)
        })
    }
}

impl Rows for Table {
    fn headings(&self) -> &[Heading] {
        &self.headings
    }

    fn len(&self) -> u64 {
        self.rows.end - self.rows.start
    }

    fn visit(&self, visit: &mut dyn FnMut(Vec<Value>) -> Result<bool, Fault>) -> Result<(), Fault> {
        self.each(0, visit)
    }
}

/// A value as a text format shows it.
pub fn text(value: &Value) -> Cow<'_, str> {
    match value {
        Value::String(text) => text.into(),
        Value::Null => "".into(),
        other => other.to_string().into(),
    }
}

fn choose(record: &Record, names: &[String]) -> Result<Vec<usize>, Fault> {
    let shown = || (0..record.columns.len()).filter(|&place| record.columns[place].shown());
    if names.is_empty() {
        return Ok(shown().collect());
    }
    let mut places = Vec::new();
    for name in names {
        let Some(place) = shown().find(|&place| record.columns[place].name.to_lowercase() == name.to_lowercase())
        else {
            let known = shown().map(|place| record.columns[place].name.as_str()).collect::<Vec<_>>().join(", ");
            let message = format!("{} has no column \"{name:.80}\". Its columns are: {known:.2000}.", record.id());
            return Err(Code::BadArgument.because(message));
        };
        if !places.contains(&place) {
            places.push(place);
        }
    }
    Ok(places)
}
