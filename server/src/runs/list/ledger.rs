//! Stores a list's rows, each once and within its limits, with the cursor from which it can be resumed.

use listwright_protocol::lists::{Column, FEWEST_FILED_ROWS, Recipe, Row};
use listwright_protocol::{Address, Fault};
use serde::{Deserialize, Serialize};

use super::Job;
use super::halt::Halt;
use super::line::{self, ColumnId, Line};
use super::replay::Replay;
use super::seams::Seams;
use super::sight::Sight;
use crate::browsers::BrowserKind;
use crate::runs::{Batch, NewRow, Run, Why};

const DEFAULT_PAGES: u64 = 100;
/// The doubts that a count of rows equal to the stated total lifts.
const OUTWEIGHED: [Why; 3] = [Why::StillLoading, Why::CannotPaint, Why::HttpError];

/// The latest page that an address leads to. Resuming reads on from there, past the rows that are stored.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cursor {
    pub address: Address,
    pub recipe: Option<Recipe>,
    pub browser: BrowserKind,
    rows_before: u64,
    pages_before: u64,
    /// Rows were missed on the way here, so no resumption can make the list whole.
    flaw: Option<(Why, String)>,
    /// The letter of an A–Z index that every page so far was filed under.
    #[serde(default)]
    letter: Option<char>,
}

pub struct Ledger<'r> {
    run: &'r Run,
    cursor: Cursor,
    columns: Vec<Column>,
    ids: Vec<ColumnId>,
    seams: Seams,
    replay: Replay,
    source: Address,
    /// Pages begun, which runs behind those stored while a resumed run catches up.
    page: u64,
    most_rows: u64,
    most_pages: u64,
    stated: Option<u64>,
    more_than: Option<u64>,
}

impl<'r> Ledger<'r> {
    pub fn new(run: &'r Run, job: &Job, browser: BrowserKind) -> Self {
        let address = job.start.clone();
        let pages = job.pages.unwrap_or(DEFAULT_PAGES);
        Self {
            run,
            source: address.clone(),
            cursor: Cursor {
                address,
                recipe: None,
                browser,
                rows_before: 0,
                pages_before: 0,
                flaw: None,
                letter: None,
            },
            columns: Vec::new(),
            ids: Vec::new(),
            seams: Seams::default(),
            replay: Replay::default(),
            page: 0,
            // A run that is resumed at its limit gets as much again.
            most_rows: (run.rows() / job.max_rows + 1).saturating_mul(job.max_rows),
            most_pages: (run.pages() / pages + 1).saturating_mul(pages),
            stated: None,
            more_than: None,
        }
    }

    pub fn resume(&mut self, cursor: Cursor) -> Result<(), Fault> {
        // The rows that were left out come before those stored, as in a chat, so all are read again.
        if cursor.rows_before == 0 && cursor.flaw.as_ref().is_some_and(|(why, _)| *why == Why::Limit) {
            return self.run.replace(Batch::default());
        }
        let mut earlier = 0..cursor.rows_before;
        self.run.each_stored(|columns, NewRow { cells, link, .. }| {
            let line = Line::new(Row { cells, link, ..Row::default() }, &line::column_ids(columns), 0);
            if earlier.next().is_some() { self.seams.drop_repeats(&mut vec![line]) } else { self.replay.expect(&line) }
        })?;
        (self.page, self.cursor) = (cursor.pages_before, cursor);
        Ok(())
    }

    /// Starts a page, unless it shows nothing new. `is_addressed` if its address alone leads to it.
    pub fn turn_to(&mut self, sight: &Sight, is_addressed: bool) -> bool {
        if !self.seams.turn_to(&sight.lines) {
            return false;
        }
        self.source = sight.address().clone();
        if is_addressed && self.replay.awaited() == 0 {
            let cursor = &mut self.cursor;
            (cursor.address, cursor.rows_before, cursor.pages_before) =
                (self.source.clone(), self.run.rows(), self.page);
        }
        if let Some(list) = &sight.list {
            self.cursor.recipe = Some(list.recipe.clone());
        }
        if self.page == 0 {
            self.cursor.letter = sight.reading.letter;
        }
        self.page += 1;
        self.learn(sight);
        true
    }

    /// Takes the columns and the stated total from a sight.
    pub fn learn(&mut self, sight: &Sight) {
        for (column, id) in sight.columns.iter().zip(line::column_ids(&sight.columns)) {
            if !self.ids.contains(&id) {
                self.ids.push(id);
                self.columns.push(column.clone());
            }
        }
        self.stated = sight.reading.stated.or(self.stated);
        self.more_than = sight.reading.more_than.or(self.more_than);
        if sight.lines.len() >= FEWEST_FILED_ROWS && sight.reading.letter != self.cursor.letter {
            self.cursor.letter = None;
        }
        if sight.reading.clipped {
            let message = "A row is past the limit on values or columns, so some of its cells were joined or left out.";
            self.doubt(Halt::short(Why::TooLarge, message));
        }
    }

    /// Stores the next rows of the current page. Halts if they do not all fit the limit.
    pub fn store(&mut self, mut lines: Vec<Line>) -> Result<(), Halt> {
        let seen = lines.len();
        if seen == 0 {
            return Ok(());
        }
        self.seams.drop_repeats(&mut lines);
        let is_new_page = self.page > self.run.pages();
        let duplicates = if self.replay.awaited() == 0 { (seen - lines.len()) as u64 } else { 0 };
        lines.retain(|line| !self.replay.meets(line));
        if self.replay.is_untouched() {
            return Err(Halt::short(
                Why::Interrupted,
                "The page no longer shows the rows that this run stopped at. Rerun it.",
            ));
        }
        let overflows = lines.len() > self.room();
        lines.truncate(self.room());
        let rows: Vec<_> = lines.into_iter().map(|line| self.row(line)).collect();
        self.run.note(|facts| facts.stated = self.stated);
        self.run.commit(Batch {
            columns: self.columns.clone(),
            pages: u64::from(is_new_page && !rows.is_empty()),
            rows,
            duplicates,
            cursor: serde_json::to_value(&self.cursor).ok(),
            ..Batch::default()
        })?;
        if overflows { Err(self.row_limit()) } else { Ok(()) }
    }

    fn row(&self, line: Line) -> NewRow {
        let mut cells = vec![String::new(); self.ids.len()];
        for (column, text) in line.cells {
            if let Some(place) = self.ids.iter().position(|id| *id == column) {
                cells[place] = text;
            }
        }
        NewRow { cells, link: line.link, source: self.source.clone() }
    }

    fn room(&self) -> usize {
        self.most_rows.saturating_sub(self.run.rows()) as usize
    }

    /// How many more lines can be read before the limit, those that are stored already included.
    pub fn lines_wanted(&self) -> usize {
        self.room().saturating_add(self.replay.awaited())
    }

    /// Whether a resumed run has yet to meet stored rows, with `held` lines read but not handed over.
    pub fn is_catching_up(&self, held: usize) -> bool {
        self.replay.awaited() > held
    }

    pub fn pages_wanted(&self) -> u64 {
        self.most_pages.saturating_sub(self.page)
    }

    /// How many rows the stated total still lacks, with `held` more that are not stored yet.
    pub fn lacking(&self, held: usize) -> Option<i64> {
        let read = self.run.rows() + held.saturating_sub(self.replay.awaited()) as u64;
        self.stated
            .map(|stated| stated as i64 - read as i64)
            .filter(|&lacking| lacking != 0 || held >= self.replay.awaited())
    }

    pub fn row_limit(&self) -> Halt {
        Halt::short(Why::Limit, format!("Stopped at {} rows. Resume for more, or raise maxRows.", self.most_rows))
    }

    /// Halts if a further page would pass a limit.
    pub fn check_room(&self) -> Result<(), Halt> {
        if self.pages_wanted() == 0 {
            return Err(Halt::short(
                Why::Limit,
                format!("Stopped after page {}. Resume for more, or raise pages.", self.page),
            ));
        }
        if self.lines_wanted() == 0 { Err(self.row_limit()) } else { Ok(()) }
    }

    /// Notes that rows may have been missed, though reading goes on.
    pub fn doubt(&mut self, halt: Halt) {
        if let Halt::Short(why, message) = halt
            && self
                .cursor
                .flaw
                .as_ref()
                .is_none_or(|(earlier, _)| OUTWEIGHED.contains(earlier) && !OUTWEIGHED.contains(&why))
        {
            self.cursor.flaw = Some((why, message));
        }
    }

    /// The last word on a run: only the page's own total can lift a doubt, and it can also raise one.
    pub fn verdict(&self, outcome: Result<(), Halt>) -> Result<(), Halt> {
        let flaw = self.cursor.flaw.clone().map(|(why, message)| Halt::Short(why, message));
        let rows = self.run.rows();
        let stands =
            |halt: &Halt| self.stated != Some(rows) || rows == 0 || !OUTWEIGHED.iter().any(|&why| halt.is(why));
        if let Some(halt) = outcome.err().into_iter().chain(flaw).find(stands) {
            return Err(halt);
        }
        let stated = match (self.stated, self.more_than) {
            (Some(stated), _) if rows < stated => stated.to_string(),
            (None, Some(floor)) if rows <= floor => format!("more than {floor}"),
            _ => return self.cursor.letter.map_or(Ok(()), |letter| Err(Halt::one_letter(letter))),
        };
        Err(Halt::short(Why::ShortOfStated, format!("The list ended after {rows} rows, but the page states {stated}.")))
    }
}
