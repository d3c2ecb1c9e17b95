//! Tables with no element for a row: one CSS grid or flex box holds every cell.

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};

use super::Record;
use super::header::{has_figures, is_bold};
use super::profile::median;
use crate::Node;
use crate::dom::facts::{Facts, lineage, role};
use crate::dom::sketch::{hash, lasting_classes, mix, stem};
use crate::page::Flags;
use crate::text::words::plain;
use crate::values::Form;

const FEWEST_LINES: usize = 3;
/// The cells from which the width of a table is told.
const SAMPLE: usize = 240;
/// Without boxes, no longer period is tried.
const LONGEST_PERIOD: usize = 12;
/// Of a column, in pixels.
const NARROWEST: i32 = 20;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Table {
    width: NonZeroUsize,
    /// The header's words, since a last page may have too few rows to tell it by. Absent if there is no header.
    header: Option<u32>,
}

impl Table {
    pub fn of<'p>(facts: &Facts, records: &[Record<'p>]) -> Option<Self> {
        let width = records.iter().filter(|record| record.is_flat).map(|record| record.rest.len() + 1).max()?;
        let header = header(facts, records.first()?).filter(|header| header.head.parent() == records[0].head.parent());
        let header = header.map(|header| words(header.parts()));
        Some(Self { width: NonZeroUsize::new(width)?, header })
    }
}

fn words<'p>(line: impl Iterator<Item = Node<'p>>) -> u32 {
    line.map(|cell| hash(&plain(&cell.text()))).fold(0, mix)
}

/// Empty cells count, since they hold a place.
pub fn cells(parent: Node<'_>) -> impl Iterator<Item = Node<'_>> + Clone {
    parent.child_elements().filter(|cell| !cell.has(Flags::UNDISPLAYED))
}

fn lines<'a, 'p>(cells: &'a [Node<'p>]) -> Vec<&'a [Node<'p>]> {
    let are_level = |one: &Node, next: &Node| next.rect().y <= one.rect().y || next.rect().y < one.rect().bottom() - 1;
    cells.chunk_by(are_level).collect()
}

fn share_column(one: Node, other: Node) -> bool {
    one.rect().x < other.rect().right() && other.rect().x < one.rect().right()
}

fn style(cell: Node) -> u32 {
    lasting_classes(cell).map(stem).fold(mix(hash(cell.tag()), hash(role(cell))), mix)
}

/// What a cell has in common with those of its column; nothing if it is empty.
pub fn look(facts: &Facts, cell: Node) -> Option<u32> {
    let mass = facts.mass(cell);
    let parts = u32::from(mass.links > 0) + 2 * u32::from(mass.images > 0);
    let own = || if mass.pieces == 1 { mix(style(cell), Form::of(&cell.text()) as u32) } else { 0 };
    (!mass.is_empty()).then(|| mix(own(), parts))
}

/// Whether two columns are each of one look, and not of the same. Tiles are alike in every column.
pub fn columns_differ(looks: &[Option<u32>], width: usize, all_steady: bool) -> bool {
    let usual = |column: usize| {
        let own = || looks.iter().skip(column).step_by(width).flatten().copied();
        let usual = median(own());
        let count = own().filter(|&look| look == usual).count();
        (count >= 2 && 10 * count >= 9 * own().count()).then_some(usual)
    };
    let steady: Vec<_> = (0..width).filter_map(usual).collect();
    steady.iter().any(|&look| look != steady[0]) && (!all_steady || steady.len() == width)
}

/// Whether elements that come in lines of one width are cells, and not tiles.
pub fn are_cells(facts: &Facts, records: &[Record], width: usize) -> bool {
    let looks: Vec<_> = records.iter().skip(width).take(SAMPLE).map(|record| look(facts, record.head)).collect();
    columns_differ(&looks, width, false)
}

pub fn is_header(facts: &Facts, line: &[Node], later: &[&[Node]]) -> bool {
    if line.iter().any(|&cell| role(cell) == "columnheader") {
        return true;
    }
    let is_caption = |&cell: &Node| facts.mass(cell).text <= 30 && facts.mass(cell).images == 0 && !has_figures(cell);
    let later: Vec<_> = later.iter().filter(|other| other.len() == line.len()).take(8).collect();
    if later.is_empty() || !line.iter().all(is_caption) {
        return false;
    }
    let titled = || (0..line.len()).filter(|&at| facts.mass(line[at]).text > 1);
    let is_styled_apart = |at: usize| {
        later.iter().all(|other| style(other[at]) != style(line[at]) || (is_bold(line[at]) && !is_bold(other[at])))
    };
    let is_over_figures = |at: usize| later.iter().all(|other| has_figures(other[at]));
    titled().count() > 1 && (titled().all(is_styled_apart) || (later.len() > 1 && titled().any(is_over_figures)))
}

fn width_by_boxes(facts: &Facts, cells: &[Node]) -> Option<usize> {
    let mut lines = lines(cells);
    // A heading or a rule may run across the table.
    lines.retain(|line| line.len() > 1);
    let (width, all) = (lines.first()?.len(), lines.len());
    let model = lines[0];
    lines.retain(|line| line.len() == width && line.iter().zip(model).all(|(&one, &other)| share_column(one, other)));
    if lines.len() < FEWEST_LINES || 5 * lines.len() < 4 * all || 3 * lines.len() * width < 2 * cells.len() {
        return None;
    }
    let has_header = is_header(facts, model, &lines[1..]);
    let looks: Vec<_> = lines[usize::from(has_header)..].concat().into_iter().map(|cell| look(facts, cell)).collect();
    let keeps_width = |at: usize| lines.iter().all(|line| line[at].rect().width == model[at].rect().width);
    let are_uneven = model.iter().any(|cell| cell.rect().width.abs_diff(model[0].rect().width) > 24)
        && (0..width).all(keeps_width)
        && cells.iter().all(|&cell| facts.mass(cell).links == 0);
    (has_header || are_uneven || columns_differ(&looks, width, false)).then_some(width)
}

fn width_by_period(facts: &Facts, cells: &[Node], count: usize) -> Option<usize> {
    let declared = cells.iter().take_while(|&&cell| role(cell) == "columnheader").count();
    if declared > 1 {
        return count.is_multiple_of(declared).then_some(declared);
    }
    // Unlike siblings that take turns are found as such, and there some may be missing.
    let last = cells[cells.len() - 1];
    let is_alike = |&cell: &Node| style(cell) == style(last) && facts.mass(cell).pieces <= 1;
    if !matches!(last.tag(), "div" | "span") || !cells[cells.len() / 3..].iter().all(is_alike) {
        return None;
    }
    let looks: Vec<_> = cells.iter().map(|&cell| look(facts, cell)).collect();
    (2..=LONGEST_PERIOD.min(cells.len() / (FEWEST_LINES + 1)))
        .find(|&width| count.is_multiple_of(width) && columns_differ(&looks[width..], width, true))
}

/// The rows, if the children of an element are the cells of a table.
pub fn find<'p>(facts: &Facts<'p>, parent: Node<'p>) -> Option<Vec<Record<'p>>> {
    cells(parent).nth(2 * FEWEST_LINES - 1)?;
    let is_cell = |cell: Node| !matches!(cell.tag(), "tr" | "td" | "th" | "dt" | "br" | "option");
    let sample: Vec<_> = cells(parent).take(SAMPLE).collect();
    let simple = sample.iter().filter(|&&cell| facts.mass(cell).pieces <= 1).count();
    if 2 * simple < sample.len() || !sample.iter().all(|&cell| is_cell(cell)) {
        return None;
    }
    let is_boxed = parent.frame().rendered && sample.iter().all(|cell| cell.has(Flags::BLOCK));
    let by_boxes = if is_boxed { width_by_boxes(facts, &sample) } else { None };
    let width = by_boxes.or_else(|| width_by_period(facts, &sample, cells(parent).count()))?;
    Some(records(facts, parent, Table { width: NonZeroUsize::new(width)?, header: Some(0) }))
        .filter(|rows| !rows.is_empty())
}

/// Whether a table is wider than its pane and draws only the cells in view, or is the header of one that may.
fn is_window(parent: Node) -> bool {
    let is_wide = |pane: Node| pane.rect().width > 0 && pane.rect().width + NARROWEST < parent.rect().width;
    let draws_a_part = || {
        let first = parent.child_elements().next()?.rect();
        let last = lineage(parent.page().node(parent.end() - 1)).find(|node| node.parent() == Some(parent))?.rect();
        Some(
            last.y == first.y || (last.height > 0 && last.bottom() - first.y + 4 * first.height < parent.rect().height),
        )
    };
    parent.parent().is_some_and(is_wide) && draws_a_part() == Some(true)
}

/// In such a table a cell's column goes by how far across it stands.
pub fn column_in_window(cell: Node) -> Option<usize> {
    let parent = cell.parent().filter(|&parent| is_window(parent))?;
    usize::try_from((cell.rect().x - parent.rect().x + NARROWEST / 2) / NARROWEST).ok()
}

/// The rows of a table, without its header.
pub fn records<'p>(facts: &Facts<'p>, parent: Node<'p>, table: Table) -> Vec<Record<'p>> {
    let cells: Vec<_> = cells(parent).collect();
    let mut lines = lines(&cells);
    let drawn = lines.iter().map(|line| line.len()).max();
    let width = drawn.filter(|_| is_window(parent)).unwrap_or(table.width.get());
    if !parent.frame().rendered || drawn != Some(width) {
        // A fetched page with a cell too many or too few is left to be rendered, where boxes tell.
        lines = cells.chunks(width).filter(|_| parent.frame().rendered || cells.len().is_multiple_of(width)).collect();
    }
    let is_full = |line: &&[Node]| line.len() == width;
    let Some(mut first) = lines.iter().position(is_full) else { return Vec::new() };
    let edge = lines[first][0];
    first += usize::from(table.header.is_some_and(|known| {
        known == words(lines[first].iter().copied()) || is_header(facts, lines[first], &lines[first + 1..])
    }));
    // A snapshot leaves out the first cell of each row that has been read.
    let rows = lines[first..].iter().skip_while(|line| !is_full(line) && !share_column(line[0], edge));
    let rows = rows.map(|line| Record { head: line[0], rest: line[1..].to_vec(), is_flat: true });
    let is_row = |row: &Record| {
        if row.rest.is_empty() { row.mass(facts).pieces > 1 } else { !row.mass(facts).is_empty() }
    };
    rows.filter(is_row).collect()
}

/// The header over the first row.
pub fn header<'p>(facts: &Facts, first: &Record<'p>) -> Option<Record<'p>> {
    let row: Vec<_> = first.parts().collect();
    let cells: Vec<_> = cells(first.head.parent()?).take_while(|&cell| cell < first.head).take(SAMPLE).collect();
    let drawn = lines(&cells).into_iter().find(|line| line.len() == row.len());
    let line = drawn.or(cells.get(..row.len())).map(<[Node]>::to_vec).or_else(|| detached_header(facts, first.head))?;
    let is_caption = |&cell: &Node| facts.mass(cell).pieces <= 2;
    line.iter().all(is_caption).then(|| Record { head: line[0], rest: line[1..].to_vec(), is_flat: true })
}

/// A single line of cells in a block just before the table, which stays put as that scrolls.
pub fn detached_header<'p>(facts: &Facts, first_cell: Node<'p>) -> Option<Vec<Node<'p>>> {
    let is_filled = |node: &Node| !facts.mass(*node).is_empty();
    let previous =
        |node: Node<'p>| node.parent()?.child_elements().take_while(|&own| own < node).filter(is_filled).last();
    let before = first_cell.ancestors().take(4).find_map(previous)?;
    let holder = before.subtree().take(8).find(|node| node.child_elements().nth(1).is_some())?;
    let line: Vec<_> = cells(holder).take(SAMPLE).collect();
    let is_whole = facts.mass(holder).text == facts.mass(before).text;
    let is_over =
        is_window(holder) == first_cell.parent().is_some_and(is_window) && holder.depth() + 1 == first_cell.depth();
    (is_whole && is_over && holder.rect().height > 0 && lines(&line).len() == 1 && !has_figures(holder)).then_some(line)
}
