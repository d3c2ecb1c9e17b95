//! A row as a run handles it: its filled cells, and the evidence of which row it is.

use listwright_protocol::lists::{Column, Row};
use listwright_protocol::{Address, Handle};

use crate::runs::hash;

/// The hash of a column's key.
pub type ColumnId = u64;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Line {
    pub cells: Vec<(ColumnId, String)>,
    pub link: Option<Address>,
    pub handle: Handle,
    pub index: Option<i64>,
    /// The edges of its box, in the content of its pane.
    pub top: i32,
    pub bottom: i32,
    pub opener: Option<Handle>,
}

/// In how many of the columns that both fill two lines agree and differ.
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

impl Line {
    pub fn new(row: Row, columns: &[ColumnId], origin: i32) -> Self {
        let cells = columns.iter().copied().zip(row.cells).filter(|(_, text)| !text.is_empty()).collect();
        let Row { link, handle, index, top, bottom, opener, .. } = row;
        Self { cells, link, handle, index, top: top - origin, bottom: bottom - origin, opener }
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
                    likeness.differ_in_words += usize::from(has_words(text) || has_words(theirs));
                }
                None => {}
            }
        }
        likeness
    }

    /// Equal for lines with equal cells.
    pub fn print(&self) -> u64 {
        self.cells.iter().map(hash).fold(0, u64::wrapping_add)
    }

    /// As [`Self::print`], without the cells that change with the time of day.
    pub fn timeless_print(&self) -> u64 {
        self.cells.iter().filter(|(_, text)| !tells_the_time(text)).map(hash).fold(0, u64::wrapping_add)
    }

    /// Takes what a later sight of the same row shows, and keeps what only earlier ones did.
    pub fn update(&mut self, later: Self, keep_cells: bool) {
        let mut cells = std::mem::take(&mut self.cells);
        for (column, text) in &later.cells {
            match cells.iter_mut().find(|(own, _)| own == column) {
                Some((_, own)) if !keep_cells => own.clone_from(text),
                Some(_) => {}
                None => cells.push((*column, text.clone())),
            }
        }
        *self = Self { cells, link: self.link.take().or(later.link), ..later };
    }
}

/// A short text with seconds on a clock, "… ago", or a timestamp.
fn tells_the_time(text: &str) -> bool {
    let is_clock = |word: &str| word.matches(':').count() == 2 && word.bytes().filter(u8::is_ascii_digit).count() >= 5;
    let is_timestamp =
        |word: &str| word.len() == 13 && word.starts_with('1') && word.bytes().all(|byte| byte.is_ascii_digit());
    text.len() < 48 && text.split(' ').any(|word| word == "ago" || is_clock(word) || is_timestamp(word))
}

/// Equal for two runs of lines that show the same rows in the same order.
pub fn sequence_print(lines: &[Line]) -> u64 {
    hash(lines.iter().map(Line::print).collect::<Vec<_>>())
}

/// The columns that nearly every line fills.
pub fn usual_columns(lines: &[Line]) -> Vec<ColumnId> {
    let sample = &lines[..lines.len().min(50)];
    let is_usual =
        |column: &ColumnId| sample.iter().filter(|line| line.cell(*column).is_some()).count() * 10 >= sample.len() * 8;
    let fullest = sample.iter().max_by_key(|line| line.cells.len());
    fullest.into_iter().flat_map(|line| &line.cells).map(|(column, _)| *column).filter(is_usual).collect()
}

/// Whether each of `columns` is filled in some line.
pub fn fills(lines: &[Line], columns: &[ColumnId]) -> bool {
    columns.iter().all(|column| lines.iter().any(|line| line.cell(*column).is_some()))
}

#[cfg(test)]
impl Line {
    /// A line 20 pixels tall, whose cells are the parts of `text` between bars.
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
