use listwright_protocol::lists::{Column, Fetched, Pager, Pane, Reading, Recipe, Refusal, View, Wall};
use listwright_protocol::tabs::{Activity, Arrival};
use listwright_protocol::{Address, Handle};

use super::line::{self, Line};

/// One look at a page, rendered or fetched.
#[derive(Clone)]
pub struct Sight {
    pub lines: Vec<Line>,
    pub columns: Vec<Column>,
    /// Absent where the page does not hold the list.
    pub list: Option<Found>,
    /// All but the list itself.
    pub reading: Reading,
    pub arrival: Arrival,
    pub document: i32,
    pub activity: Activity,
    pub pane: Pane,
    pub refusal: Option<Refusal>,
    pub answers: u32,
}

#[derive(Clone)]
pub struct Found {
    pub recipe: Recipe,
    pub container: Handle,
    pub unmatched: Vec<String>,
}

impl From<View> for Sight {
    fn from(view: View) -> Self {
        let View { mut reading, arrival, document, activity, pane, refusal, answers } = view;
        let pane = pane.unwrap_or_default();
        let (mut lines, mut columns, mut found) = (Vec::new(), Vec::new(), None);
        if let Some(list) = reading.list.take() {
            let ids = line::column_ids(&list.columns);
            lines.extend(list.rows.into_iter().map(|row| Line::new(row, &ids, pane.origin)));
            columns = list.columns;
            found = Some(Found { recipe: list.recipe, container: list.container, unmatched: list.unmatched });
        }
        Self { lines, columns, list: found, reading, arrival, document, activity, pane, refusal, answers }
    }
}

impl From<Fetched> for Sight {
    fn from(Fetched { arrival, reading }: Fetched) -> Self {
        let (reading, activity) = (reading.unwrap_or_default(), Activity::default());
        View { reading, arrival, document: 0, activity, pane: None, refusal: None, answers: 0 }.into()
    }
}

impl Sight {
    pub fn pager(&self) -> &Pager {
        &self.reading.pager
    }

    pub fn address(&self) -> &Address {
        &self.arrival.address
    }

    pub fn print(&self) -> u64 {
        line::sequence_print(&self.lines)
    }

    pub fn wall(&self) -> Option<Wall> {
        self.reading.wall.or((self.arrival.status == 401).then_some(Wall::Login))
    }

    /// The status under which the page counts as failed: an error page may come with 200.
    pub fn failure(&self) -> Option<u16> {
        match self.arrival.status {
            0 if self.arrival.error.is_some() => Some(0),
            status @ 400.. => Some(status),
            _ => (self.reading.trouble && self.lines.is_empty()).then_some(503),
        }
    }
}
