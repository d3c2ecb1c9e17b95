use std::sync::Arc;

use listwright_protocol::lists::{Column, Fetched, Pager, PagerKind, Pane, Reading, Recipe, Refusal, View, Wall};
use listwright_protocol::tabs::{Activity, Arrival};
use listwright_protocol::{Address, Handle};

use super::row::{self, Row};
use crate::runs::{Failure, hash};

/// One look at a page, rendered or fetched.
#[derive(Clone)]
pub struct Page {
    /// Shared among the copies of a look, since a table may be long.
    pub rows: Arc<Vec<Row>>,
    pub columns: Vec<Column>,
    /// Absent where the page does not hold the list.
    pub list: Option<ListPlace>,
    /// All but the list itself.
    pub reading: Reading,
    pub arrival: Arrival,
    /// 0 for a page that was fetched.
    pub document: i32,
    pub activity: Activity,
    pub pane: Pane,
    pub refusal: Option<Refusal>,
    pub answers: u32,
    /// A frame that could hold the list gave no snapshot.
    pub lost_frame: bool,
    /// The total that it stated while it was waited for, before it loaded further rows.
    pub stated_earlier: Option<u64>,
}

#[derive(Clone)]
pub struct ListPlace {
    pub recipe: Recipe,
    pub container: Handle,
    pub unmatched: Vec<String>,
    pub has_stand_in: bool,
}

impl From<View> for Page {
    fn from(view: View) -> Self {
        let View { mut reading, arrival, document, activity, pane, refusal, answers, lost_frames } = view;
        let pane = pane.unwrap_or_default();
        let (mut rows, mut columns, mut place) = (Vec::new(), Vec::new(), None);
        if let Some(list) = reading.list.take() {
            let mut ids = row::column_ids(&list.columns);
            ids.extend(list.other_keys.iter().map(hash));
            rows.extend(list.rows.into_iter().map(|row| Row::new(row, &ids, pane.origin, answers)));
            columns = list.columns;
            place = Some(ListPlace {
                recipe: list.recipe,
                container: list.container,
                unmatched: list.unmatched,
                has_stand_in: list.has_stand_in,
            });
        }
        let lost_frame = lost_frames > 0 && reading.blank_frame;
        Self {
            rows: Arc::new(rows),
            columns,
            list: place,
            reading,
            arrival,
            document,
            activity,
            pane,
            refusal,
            answers,
            lost_frame,
            stated_earlier: None,
        }
    }
}

impl Page {
    pub fn fetched(Fetched { arrival, reading }: Fetched) -> Result<Self, Arrival> {
        let Some(reading) = reading else { return Err(arrival) };
        let activity = Activity::default();
        Ok(View { reading, arrival, document: 0, activity, pane: None, refusal: None, answers: 0, lost_frames: 0 }
            .into())
    }

    pub fn pager(&self) -> &Pager {
        &self.reading.pager
    }

    pub fn address(&self) -> &Address {
        &self.arrival.address
    }

    pub fn print(&self) -> u64 {
        row::sequence_print(&self.rows)
    }

    pub fn is_rendered(&self) -> bool {
        self.document != 0
    }

    /// The frame that holds the list; the top one is 0.
    pub fn frame(&self) -> i32 {
        self.list.as_ref().map_or(0, |list| list.container.frame)
    }

    /// Its pager leads to other pages, and does not add to this one.
    pub fn is_paged(&self) -> bool {
        matches!(self.pager().kind, PagerKind::Link | PagerKind::Button)
    }

    pub fn wall(&self) -> Option<Wall> {
        self.reading.wall.or((self.arrival.status == 401).then_some(Wall::Login))
    }

    /// What its status or its words say has gone wrong. An error page may come with 200.
    pub fn failure(&self) -> Option<Failure> {
        match self.arrival.status {
            status @ 400.. => Some(Failure::of_status(status, self.arrival.retry_after_secs)),
            _ => (self.reading.trouble && self.rows.is_empty()).then_some(Failure::ErrorPage),
        }
    }
}
