//! A row as a run handles it: its filled cells, and the evidence of which row it is.

use listwright_protocol::lists::{self as wire, Column};
use listwright_protocol::{Address, Handle};

use crate::runs::{NewRow, hash};

/// The hash of a column's key.
pub type ColumnId = u64;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Row {
    pub cells: Vec<(ColumnId, String)>,
    pub link: Option<Address>,
    pub handle: Handle,
    pub index: Option<i64>,
    /// The edges of its box, in the content of its pane.
    pub top: i32,
    pub bottom: i32,
    pub opener: Option<Handle>,
    /// Counts up with each press or reply that may have brought rows.
    pub load: u32,
    /// The page's replies show that it is the first row of one, though it may have the `load` of the row before.
    pub begins_load: bool,
}

/// In how many of the columns that both fill two rows agree and differ.
#[derive(Default)]
pub struct Likeness {
    pub agree: usize,
    pub differ: usize,
    /// Those of `differ` that hold words rather than figures.
    pub differ_in_words: usize,
}

pub fn column_ids(columns: &[Column]) -> Vec<ColumnId> {
    columns.iter().map(|column| hash(&column.key)).collect()
}

impl Row {
    pub fn new(row: wire::Row, columns: &[ColumnId], origin: i32, load: u32) -> Self {
        let texts = row.cells.into_iter().chain(row.other_cells);
        let mut cells = Vec::with_capacity(columns.len());
        cells.extend(columns.iter().copied().zip(texts).filter(|(_, text)| !text.is_empty()));
        let wire::Row { link, handle, index, top, bottom, opener, .. } = row;
        Self {
            cells,
            link,
            handle,
            index,
            top: top - origin,
            bottom: bottom - origin,
            opener,
            load,
            begins_load: false,
        }
    }

    pub fn stored(NewRow { cells, link, .. }: NewRow, columns: &[ColumnId]) -> Self {
        Self::new(wire::Row { cells, link, ..wire::Row::default() }, columns, 0, 0)
    }

    /// As it is stored, where `fields` has chosen these columns.
    pub fn narrowed(&self, columns: &[ColumnId]) -> Self {
        let cells = self.cells.iter().filter(|(column, _)| columns.contains(column)).cloned().collect();
        Self { cells, link: self.link.clone(), ..Self::default() }
    }

    pub fn cell(&self, column: ColumnId) -> Option<&str> {
        self.cells.iter().find(|(own, _)| *own == column).map(|(_, text)| text.as_str())
    }

    pub fn likeness(&self, other: &Self) -> Likeness {
        let mut likeness = Likeness::default();
        for (column, text) in &self.cells {
            match other.cell(*column) {
                Some(theirs) if theirs == text => likeness.agree += 1,
                Some(theirs) => {
                    let has_words = |text: &str| text.chars().filter(|character| character.is_alphabetic()).count() > 3;
                    likeness.differ += 1;
                    let is_clock = tells_the_time(text) && tells_the_time(theirs);
                    likeness.differ_in_words += usize::from((has_words(text) || has_words(theirs)) && !is_clock);
                }
                None => {}
            }
        }
        likeness
    }

    /// Equal for rows with equal cells.
    pub fn print(&self) -> u64 {
        self.print_without(None)
    }

    pub fn print_without(&self, left_out: Option<ColumnId>) -> u64 {
        self.cells.iter().filter(|(column, _)| Some(*column) != left_out).map(hash).fold(0, u64::wrapping_add)
    }

    /// Also without the cells that change with the time of day.
    pub fn timeless_print(&self, left_out: Option<ColumnId>) -> u64 {
        let lasting = self.cells.iter().filter(|(column, text)| Some(*column) != left_out && !tells_the_time(text));
        lasting.map(hash).fold(0, u64::wrapping_add)
    }

    /// By which the row is found again later, when some of its cells may have changed.
    pub fn mark(&self) -> u64 {
        self.link.as_ref().map_or_else(|| self.timeless_print(None), hash)
    }

    /// The cell as a row's number: "7", "7." or "#7".
    pub fn number(&self, column: ColumnId) -> Option<u64> {
        self.cell(column)?.trim_matches(['#', '.', ')']).replace([',', '.'], "").parse().ok()
    }

    /// Takes what a later page of the same row shows, and keeps what only earlier ones did.
    pub fn update(&mut self, later: Self, keep_cells: bool) {
        let mut cells = std::mem::take(&mut self.cells);
        for (column, text) in &later.cells {
            match cells.iter_mut().find(|(own, _)| own == column) {
                Some((_, own)) if !keep_cells => own.clone_from(text),
                Some(_) => {}
                None => cells.push((*column, text.clone())),
            }
        }
        let begins_load = self.begins_load || later.begins_load;
        *self = Self { cells, link: self.link.take().or(later.link), load: self.load, begins_load, ..later };
    }

    /// Whether the row after this one came in the same load.
    pub fn came_with(&self, next: &Self) -> bool {
        self.load == next.load && !next.begins_load
    }
}

/// A short text with seconds on a clock, "… ago", or a timestamp.
fn tells_the_time(text: &str) -> bool {
    let is_clock = |word: &str| word.matches(':').count() == 2 && word.bytes().filter(u8::is_ascii_digit).count() >= 5;
    let is_timestamp =
        |word: &str| word.len() == 13 && word.starts_with('1') && word.bytes().all(|byte| byte.is_ascii_digit());
    text.len() < 48 && text.split(' ').any(|word| word == "ago" || is_clock(word) || is_timestamp(word))
}

/// Equal for two runs of rows that show the same rows in the same order.
pub fn sequence_print(rows: &[Row]) -> u64 {
    hash(rows.iter().map(Row::print).collect::<Vec<_>>())
}

/// The columns that nearly every row fills.
pub fn usual_columns(rows: &[Row]) -> Vec<ColumnId> {
    let sample = &rows[..rows.len().min(50)];
    let is_usual =
        |column: &ColumnId| sample.iter().filter(|row| row.cell(*column).is_some()).count() * 10 >= sample.len() * 8;
    let fullest = sample.iter().max_by_key(|row| row.cells.len());
    fullest.into_iter().flat_map(|row| &row.cells).map(|(column, _)| *column).filter(is_usual).collect()
}

/// The columns in which each of these rows has a value of its own, too long to be so by chance.
pub fn keys(rows: &[Row]) -> Vec<ColumnId> {
    let is_key = |column: &ColumnId| {
        let mut seen = std::collections::HashSet::new();
        rows.iter().all(|row| row.cell(*column).is_some_and(|text| text.len() > 3 && seen.insert(text)))
    };
    rows.get(3).into_iter().flat_map(|row| &row.cells).map(|(column, _)| *column).filter(is_key).collect()
}

/// A column in which these rows are numbered one after another.
pub fn counter(rows: &[Row]) -> Option<ColumnId> {
    let rows = rows.chunk_by(Row::came_with).next()?;
    let [first, _, _, ..] = rows else { return None };
    let counts = |&column: &ColumnId| {
        first
            .number(column)
            .is_some_and(|start| (start..).zip(rows).all(|(number, row)| row.number(column) == Some(number)))
    };
    first.cells.iter().map(|(column, _)| *column).take(2).find(counts).filter(|_| first.cells.len() > 1)
}

/// Where numbered rows go back to a row that they have had, number and all. Only a new load does that.
pub fn steps_back(rows: &[Row]) -> Vec<usize> {
    let Some(column) = counter(&rows[..rows.len().min(3)]) else { return Vec::new() };
    let number = |at: usize| rows[at].number(column);
    let is_repeat = |at: usize| rows[..at].iter().any(|earlier| earlier.cells == rows[at].cells);
    let breaks = (1..rows.len()).filter(|&at| number(at) != number(at - 1).map(|before| before + 1));
    breaks.take_while(|&at| is_repeat(at)).collect()
}

/// Whether each of `columns` is filled in some row.
pub fn fills(rows: &[Row], columns: &[ColumnId]) -> bool {
    columns.iter().all(|column| rows.iter().any(|row| row.cell(*column).is_some()))
}

#[cfg(test)]
impl Row {
    /// A row 20 pixels tall, whose cells are the parts of `text` between bars.
    pub fn at(top: i32, id: i32, text: &str) -> Self {
        let cells = (0..).zip(text.split('|').map(str::to_owned)).filter(|(_, text)| !text.is_empty()).collect();
        Self { cells, handle: Handle { id, ..Handle::default() }, top, bottom: top + 20, ..Self::default() }
    }

    pub fn text(&self) -> String {
        let mut cells = self.cells.clone();
        cells.sort();
        cells.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join("|")
    }
}
