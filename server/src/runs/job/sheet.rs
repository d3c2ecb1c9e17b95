//! The rows of one input, on their way to the job's table.

use listwright_protocol::Fault;
use listwright_protocol::lists::Column;

use crate::runs::{NewRow, Run};

#[derive(Default)]
pub struct Sheet {
    pub columns: Vec<Column>,
    pub rows: Vec<NewRow>,
    pub pages: u64,
    pub duplicates: u64,
    pub stated: Option<u64>,
    /// The fields that matched nothing.
    pub unmatched: Vec<String>,
    pub language: Option<String>,
}

impl Sheet {
    pub fn of(run: &Run) -> Result<Self, Fault> {
        let (all, facts) = (run.everything()?, run.record().facts);
        let (columns, rows, pages, duplicates) = (all.columns, all.rows, all.pages, all.duplicates);
        Ok(Self {
            columns,
            rows,
            pages,
            duplicates,
            stated: facts.stated,
            unmatched: facts.unmatched,
            language: facts.language,
        })
    }

    /// The place of the column with this one's key, which is added if there is none.
    pub fn place_of(&mut self, column: &Column) -> usize {
        self.columns.iter().position(|own| own.key == column.key).unwrap_or_else(|| {
            self.columns.push(column.clone());
            self.rows.iter_mut().for_each(|row| row.cells.push(String::new()));
            self.columns.len() - 1
        })
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name.to_lowercase() == name.trim().to_lowercase())
    }

    pub fn cells(&self, place: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |row| row.cells[place].as_str()).filter(|cell| !cell.is_empty())
    }
}
