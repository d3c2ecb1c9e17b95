//! Tables built of one element for each column, side by side. A row is one cell of each.

use super::header::has_figures;
use super::{Record, flat};
use crate::Node;
use crate::dom::facts::{Facts, is_heading};

const FEWEST_CELLS: usize = 4;
const MOST_COLUMNS: usize = 60;

/// The cells of a column, through any wrappers around all of them or around those under the title.
fn cells<'p>(facts: &Facts<'p>, column: Node<'p>) -> Vec<Node<'p>> {
    let mut cells: Vec<_> = flat::cells(column).collect();
    match cells[..] {
        [only] if facts.mass(only).pieces > 2 => self::cells(facts, only),
        [title, body] if facts.mass(title).pieces <= 1 && facts.mass(body).pieces > 2 => {
            cells.splice(1.., self::cells(facts, body));
            cells
        }
        _ => cells,
    }
}

/// A title or a note may stand among the columns.
fn holders<'a, 'p>(facts: &'a Facts<'p>, table: Node<'p>) -> impl Iterator<Item = Node<'p>> + 'a {
    let is_note = |child: Node| child.tag() == "p" && facts.mass(child).pieces < FEWEST_CELLS - 1;
    facts.filled_children(table).filter(move |&child| !is_heading(child) && !is_note(child))
}

fn columns<'p>(facts: &Facts<'p>, table: Node<'p>) -> Option<Vec<Vec<Node<'p>>>> {
    let mut holders = holders(facts, table);
    let (first, second) = (holders.next()?, holders.next()?);
    let is_boxed = first.rect().width > 0;
    let is_beside = first.rect().x != second.rect().x && first.rect().y.abs_diff(second.rect().y) <= 4;
    if first.tag() == "tr" || (is_boxed && !is_beside) || holders.nth(MOST_COLUMNS - 2).is_some() {
        return None;
    }
    Some(self::holders(facts, table).map(|column| cells(facts, column)).collect())
}

/// The rows, if an element's children are the columns of a table. Lists that merely stand side by side look alike.
pub fn find<'p>(facts: &Facts<'p>, table: Node<'p>) -> Option<Vec<Record<'p>>> {
    let is_long = |column: Node| facts.mass(column).pieces >= FEWEST_CELLS - 1;
    holders(facts, table).next().filter(|&first| first.rect().width > 0 && is_long(first))?;
    let columns = columns(facts, table)?;
    let height = columns[0].len();
    let is_level = |column: &Vec<Node>| {
        column.len() == height
            && column.iter().zip(&columns[0]).all(|(one, other)| one.rect().y.abs_diff(other.rect().y) <= 4)
    };
    let runs_down = columns[0].windows(2).all(|pair| pair[0].rect().y < pair[1].rect().y);
    if height < FEWEST_CELLS || !runs_down || !columns.iter().all(is_level) {
        return None;
    }
    let has_titles = has_titles(facts, &columns);
    let rows = rows(&columns, has_titles);
    let sample: Vec<_> = rows.iter().take(40).flat_map(Record::parts).collect();
    if sample.iter().any(|&cell| facts.mass(cell).pieces > 2) {
        return None;
    }
    let looks: Vec<_> = sample.iter().map(|&cell| flat::look(facts, cell)).collect();
    let is_plain =
        has_titles && height > 6 && sample.iter().all(|&cell| facts.mass(cell).links == 0 && cell.tag() != "li");
    (flat::columns_differ(&looks, columns.len(), !has_titles || height < 8) || is_plain).then_some(rows)
}

fn has_titles(facts: &Facts, columns: &[Vec<Node>]) -> bool {
    let line = |at: usize| columns.iter().map(|column| column.get(at).copied()).collect::<Option<Vec<_>>>();
    let lines: Vec<_> = (0..9).map_while(line).collect();
    let lines: Vec<_> = lines.iter().map(Vec::as_slice).collect();
    lines.split_first().is_some_and(|(first, later)| flat::is_header(facts, first, later))
        && !has_figures(columns[0][0])
}

/// Counted from the bottom, since a snapshot leaves out the first cell of each row that has been read.
fn rows<'p>(columns: &[Vec<Node<'p>>], has_titles: bool) -> Vec<Record<'p>> {
    let count = columns[0].len().saturating_sub(has_titles.into());
    let row = |from_end: usize| {
        let mut cells = columns.iter().map(|column| column[column.len() - from_end]);
        Some(Record { head: cells.next()?, rest: cells.collect(), is_flat: true })
    };
    (1..=count).rev().filter_map(row).collect()
}

/// The rows of a table that is known to be built so.
pub fn records<'p>(facts: &Facts<'p>, table: Node<'p>, width: usize, has_titles: bool) -> Vec<Record<'p>> {
    let is_even = |columns: &Vec<Vec<Node>>| {
        columns.len() == width
            && columns[0].len() <= columns[1].len()
            && columns[1..].iter().all(|column| column.len() == columns[1].len())
    };
    columns(facts, table).filter(is_even).map(|columns| rows(&columns, has_titles)).unwrap_or_default()
}

/// Whether a row's cells each lie in a column of their own.
pub fn is_row(record: &Record) -> bool {
    record.is_flat && record.rest.first().is_some_and(|second| second.parent() != record.head.parent())
}

/// The line of titles over the first row, if it is not itself the first line.
pub fn header<'p>(facts: &Facts<'p>, first: &Record<'p>) -> Option<Record<'p>> {
    let table = first.head.ancestors().find(|outer| first.rest.iter().all(|&cell| outer.contains(cell)))?;
    let columns = columns(facts, table)?;
    let mut titles = columns.iter().filter_map(|column| column.first().copied());
    Some(Record { head: titles.next().filter(|&title| title != first.head)?, rest: titles.collect(), is_flat: true })
}
