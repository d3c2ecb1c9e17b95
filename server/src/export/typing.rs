//! Cells as JSON numbers, truth values and ISO dates.

use std::collections::HashMap;

use listwright_protocol::Fault;
use listwright_protocol::lists::Kind;
use listwright_study::values::{Typed, Typer};
use serde_json::Value;

use crate::store::View;

/// Types the cells of one column.
pub struct Typist {
    typer: Typer,
    money: bool,
}

impl Typist {
    /// One for each stored column at `places`, having seen every cell that can settle the column's conventions.
    pub fn for_columns(view: &View, places: impl Iterator<Item = usize>) -> Result<HashMap<usize, Self>, Fault> {
        let typist = |kind| Self { typer: Typer::new(kind), money: kind == Kind::Money };
        let mut typists: HashMap<_, _> = places.map(|place| (place, typist(view.record.columns[place].kind))).collect();
        if typists.values().any(|typist| typist.typer.learns()) {
            view.each(0, |row| {
                typists.iter_mut().for_each(|(&place, typist)| typist.typer.learn(&row.cells[place]));
                Ok(true)
            })?;
        }
        Ok(typists)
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
        values.extend(self.money.then(|| currency.into()));
    }
}

fn number(amount: f64) -> Value {
    if amount.fract() == 0.0 && amount.abs() < 9e15 { (amount as i64).into() } else { amount.into() }
}
