//! For the side panel: the lists around an element that the person points at, and a list as it will be exported.

use listwright_protocol::lists::{Candidate, ListQuery, Reading};
use listwright_protocol::{Fault, Handle};

use super::find::{self, Ranking};
use crate::Page;
use crate::dom::facts::Facts;
use crate::values::{Typed, Typer};

/// The lists that have the element in one of their rows: the page's best first, then those that its ranking hides.
pub fn around(page: &Page, element: Handle) -> Vec<Candidate> {
    let Some(node) = page.find(element) else { return Vec::new() };
    let facts = Facts::of(page);
    let ranking = Ranking::of(&facts, page.root());
    let holds =
        |list: &&find::Candidate| list.rows.records.iter().any(|row| row.parts().any(|part| part.contains(node)));
    let mut lists: Vec<Candidate> = Vec::new();
    for list in ranking.distinct().into_iter().chain(&ranking.candidates).filter(holds) {
        if lists.iter().all(|known| known.container != list.rows.container.handle()) {
            lists.push(super::candidate(&facts, &ranking, list));
        }
    }
    lists
}

/// A reading in which each column that was given a type shows its typed values.
pub fn preview(page: &Page, query: &ListQuery) -> Result<Reading, Fault> {
    let mut reading = super::read(page, query)?;
    let Some(list) = &mut reading.list else { return Ok(reading) };
    for (name, kind) in query.given_kinds() {
        let Some(place) = list.columns.iter().position(|column| column.name == name) else { continue };
        let mut typer = Typer::new(kind).in_language(reading.language.as_deref().unwrap_or_default());
        list.rows.iter().for_each(|row| typer.learn(&row.cells[place]));
        for cell in list.rows.iter_mut().map(|row| &mut row.cells[place]) {
            *cell = match typer.typed(cell) {
                Typed::Text => continue,
                Typed::Null => String::new(),
                Typed::Number(number) => number.to_string(),
                Typed::Money(money) => money.amount.to_string(),
                Typed::Date(date) => date,
                Typed::Boolean(truth) => truth.to_string(),
            };
        }
    }
    Ok(reading)
}
