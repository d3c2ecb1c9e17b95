//! Cells as JSON numbers, truth values and ISO dates.

use std::collections::HashMap;

use listwright_protocol::Fault;
use listwright_protocol::lists::Kind;
use listwright_study::page::shorten;
use listwright_study::values::{Typed, Typer};
use serde_json::{Map, Value};

use crate::store::View;

/// A reply has no room for the counts of more columns.
const MOST_NAMED: usize = 10;

/// Types the cells of one column.
pub struct Typist {
    typer: Typer,
    kind: Kind,
}

impl Typist {
    /// One for each stored column at `places`, having seen every cell that can settle the column's conventions.
    pub fn for_columns(view: &View, places: impl Iterator<Item = usize>) -> Result<HashMap<usize, Self>, Fault> {
        let language = view.record.facts.language.as_deref().unwrap_or_default();
        let typist = |kind| Self { typer: Typer::new(kind).in_language(language), kind };
        let mut typists: HashMap<_, _> = places.map(|place| (place, typist(view.record.columns[place].kind))).collect();
        if typists.values().any(|typist| typist.typer.learns()) {
            view.each(0, |row| {
                typists.iter_mut().for_each(|(&place, typist)| typist.typer.learn(&row.cells[place]));
                Ok(true)
            })?;
        }
        Ok(typists)
    }

    /// How many cells keep their text, by the name of each column that has such cells. `None` if there are none.
    pub fn kept_text<'t>(
        view: &View,
        typists: impl Iterator<Item = (usize, &'t Self)>,
    ) -> Result<Option<Map<String, Value>>, Fault> {
        let converts = |typist: &Self| !matches!(typist.kind, Kind::Text | Kind::Url);
        let mut counts: Vec<_> = typists.filter(|(_, typist)| converts(typist)).map(|typist| (typist, 0u64)).collect();
        if !counts.is_empty() {
            view.each(0, |row| {
                for ((place, typist), count) in &mut counts {
                    *count += u64::from(typist.typer.typed(&row.cells[*place]) == Typed::Text);
                }
                Ok(true)
            })?;
        }
        let named = counts.into_iter().filter(|(_, count)| *count > 0).take(MOST_NAMED);
        let named = named.map(|((place, _), count)| (shorten(&view.record.columns[place].name, 40), count.into()));
        Ok(Some(named.collect::<Map<_, _>>()).filter(|named| !named.is_empty()))
    }

    /// Adds the cell's value, and for money its currency after it.
    pub fn push(&self, cell: String, values: &mut Vec<Value>) {
        let (value, currency) = match self.typer.typed(&cell) {
            Typed::Null => (Value::Null, None),
            Typed::Text => (cell.into(), None),
            Typed::Number(amount) => (number(amount), None),
            Typed::Money(money) => (number(money.amount), money.currency),
            Typed::Date(iso) => (iso.into(), None),
            Typed::Boolean(truth) => (truth.into(), None),
        };
        values.push(value);
        values.extend((self.kind == Kind::Money).then(|| currency.into()));
    }
}

fn number(amount: f64) -> Value {
    if amount.fract() == 0.0 && amount.abs() < 9e15 { (amount as i64).into() } else { amount.into() }
}
