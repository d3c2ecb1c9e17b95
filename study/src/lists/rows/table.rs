//! The columns of tables and grids: which cell stands under which header.

use std::collections::{BTreeMap, HashMap};

use super::{Record, flat, grid, header, pinned, upright};
use crate::Node;
use crate::dom::facts::{Facts, lineage, number_in};
use crate::dom::shown::is_icon_name;
use crate::page::collapse;
use crate::sorting::{Gathering, Sorting};

/// Cells past this many columns are left out, and the reading counts as cut.
pub const WIDEST: usize = 2000;

/// A cell, with the first column that it covers and the number of them.
#[derive(Clone, Copy)]
pub struct Cell<'p> {
    pub node: Node<'p>,
    pub column: usize,
    width: usize,
    /// Its column does not depend on which other cells are drawn.
    pub is_declared: bool,
}

/// Follows row spans from one row to the next.
#[derive(Default)]
pub struct Spans<'p> {
    /// In the order of their columns: each cell, and the rows that it has yet to cover.
    hanging: Vec<(Cell<'p>, usize)>,
    parent: Option<Node<'p>>,
    /// The left edge of each column's header, for a grid that draws only some cells and numbers none.
    edges: Vec<i32>,
    pub is_cut: bool,
}

/// Whether a part of a row has its cells, and is not a panel opened under it.
pub fn holds_cells(record: &Record, part: Node) -> bool {
    let index = |node: Node| number_in(node, "aria-rowindex");
    part == record.head
        || record.is_flat
        || pinned::is_part(record, part)
        || (index(part).is_some() && index(part) == index(record.head))
}

impl<'p> Spans<'p> {
    pub fn under_header(facts: &Facts<'p>, first: &Record<'p>) -> Self {
        if first.is_flat {
            return Self { edges: first.parts().map(|cell| cell.rect().x).collect(), ..Self::default() };
        }
        let row = first.head;
        if row.tag() == "tr" {
            return Self::from_above(facts, row);
        }
        let headers = grid::grid_of(row).map(|grid| header_rows(facts, grid)).unwrap_or_default();
        let boxes = headers.last().into_iter().flat_map(|&header| grid::cells(header)).map(Node::rect);
        Self { edges: boxes.take_while(|rect| rect.width > 0).map(|rect| rect.x).collect(), ..Self::default() }
    }

    /// The cells of the header that span down into the first row of data.
    fn from_above(facts: &Facts<'p>, first: Node<'p>) -> Self {
        let mut spans = Self::default();
        let above: Vec<_> =
            first.parent().into_iter().flat_map(Node::child_elements).take_while(|&row| row < first).take(12).collect();
        if above.iter().all(|&row| header::is_header(facts, row)) {
            for row in above {
                spans.cells(facts, &Record::new(row));
            }
        }
        spans
    }

    /// The cells that cover the next row, those from rows above included.
    pub fn cells(&mut self, facts: &Facts, record: &Record<'p>) -> Vec<Cell<'p>> {
        if std::mem::replace(&mut self.parent, record.head.parent()) != record.head.parent() {
            self.hanging.clear();
        }
        let mut cells: Vec<_> = self.hanging.iter().map(|&(cell, _)| cell).collect();
        let mut started = Vec::new();
        let mut column = 0;
        let own: Vec<_> = if record.is_flat {
            record.parts().collect()
        } else if record.rest.iter().any(|&part| pinned::is_part(record, part)) {
            pinned::cells(facts, record)
        } else {
            record.parts().filter(|&part| holds_cells(record, part)).flat_map(grid::cells).collect()
        };
        let is_partial = own.len() < self.edges.len();
        for node in own {
            while let Ok(at) = self.hanging.binary_search_by_key(&column, |(above, _)| above.column) {
                column += self.hanging[at].0.width;
            }
            let numbered =
                number_in(node, "aria-colindex").and_then(|index| usize::try_from(index.checked_sub(1)?).ok());
            let declared = numbered.or_else(|| flat::column_in_window(node).filter(|_| record.is_flat));
            let drawn = || {
                self.edges
                    .iter()
                    .position(|edge| is_partial && node.rect().width > 0 && edge.abs_diff(node.rect().x) <= 2)
            };
            let (own, width) = (declared.or_else(drawn).unwrap_or(column), grid::span(node, "colspan"));
            let cell = Cell { node, column: own, width, is_declared: declared.is_some() };
            if cell.column >= WIDEST {
                self.is_cut |= !facts.mass(node).is_empty();
                continue;
            }
            column = cell.column + cell.width;
            started.extend(Some(grid::span(node, "rowspan")).filter(|&rows| rows > 1).map(|rows| (cell, rows - 1)));
            cells.push(cell);
        }
        self.hanging.retain_mut(|(_, left)| {
            *left -= 1;
            *left > 0
        });
        self.hanging.splice(..0, started);
        self.hanging.order_by_key(|(cell, _)| cell.column);
        self.hanging.dedup_by_key(|(cell, _)| cell.column);
        cells.order_by_key(|cell| cell.column);
        // A frozen column may be drawn twice.
        cells.dedup_by_key(|cell| cell.column);
        cells
    }
}

pub type Titles = BTreeMap<usize, String>;

/// The header rows at the top of a table or grid.
fn header_rows<'p>(facts: &Facts<'p>, table: Node<'p>) -> Vec<Node<'p>> {
    const LEAD: usize = 12;
    if table.tag() != "table" {
        let rows = grid::outermost(table, &grid::is_row).into_iter();
        return rows.filter(|&row| header::is_header(facts, row) && !grid::spans_the_table(row)).take(LEAD).collect();
    }
    let (mut rows, mut index) = (Vec::new(), table.index() + 1);
    while index < table.end() && rows.len() < LEAD {
        let node = facts.page.node(index);
        rows.extend(grid::is_row(node).then_some(node));
        index = if grid::is_row(node) { node.end() } else { index + 1 };
    }
    rows.retain(|&row| !grid::spans_the_table(row) && row.parent().is_none_or(|parent| parent.tag() != "tfoot"));
    let is_header = |row: &Node| header::is_header(facts, *row);
    rows.into_iter().skip_while(|row| facts.mass(*row).text == 0 && !is_header(row)).take_while(is_header).collect()
}

fn titles_of<'p>(facts: &Facts<'p>, rows: impl IntoIterator<Item = Record<'p>>) -> Titles {
    let mut spans = Spans::default();
    let mut stacks: HashMap<usize, Vec<Node>> = HashMap::new();
    for cell in rows.into_iter().flat_map(|row| spans.cells(facts, &row)) {
        for column in cell.column..(cell.column + cell.width).min(WIDEST) {
            let stack = stacks.entry(column).or_default();
            let is_filter_box = !stack.is_empty() && facts.mass(cell.node).inputs > 0;
            if !is_filter_box && !stack.contains(&cell.node) {
                stack.push(cell.node);
            }
        }
    }
    let title = |cell: &Node| {
        let glyphs = cell.subtree().take(20).filter(|&node| is_icon_name(node));
        let text = glyphs.fold(cell.text(), |text, glyph| collapse(&text.replacen(&glyph.text(), "", 1)));
        let text = Some(text).filter(|text| !text.is_empty());
        let named = || {
            cell.subtree()
                .filter(|node| node.attribute("type") != Some("checkbox"))
                .flat_map(|node| [node.attribute("alt"), node.attribute("title")])
                .flatten()
                .filter(|name| !name.is_empty())
                .min_by_key(|name| name.len())
                .map(collapse)
        };
        let text = text.or_else(named).unwrap_or_default();
        text.trim_matches(|character: char| character.is_whitespace() || "▲▼△▽↑↓↕⇅▴▾:".contains(character))
            .chars()
            .take(80)
            .collect::<String>()
    };
    let joined = stacks.into_iter().map(|(column, stack)| {
        let mut titles: Vec<_> = stack.iter().map(title).collect();
        titles.retain(|title| !title.is_empty());
        titles.dedup();
        (column, collapse(&titles.join(" ")))
    });
    joined.filter(|(_, title)| !title.is_empty()).gather()
}

pub fn own_titles<'p>(facts: &Facts<'p>, table: Node<'p>) -> Titles {
    titles_of(facts, header_rows(facts, table).into_iter().map(Record::new))
}

/// The titles of a list's columns, given its first row.
pub fn titles<'p>(facts: &Facts<'p>, first: &Record<'p>) -> Titles {
    if upright::is_row(first) {
        return titles_of(facts, upright::header(facts, first));
    }
    if first.is_flat {
        return titles_of(facts, flat::header(facts, first));
    }
    let (mut titles, mut start) = (Titles::new(), 0);
    for part in pinned::side_by_side(first) {
        titles.extend(titles_over(facts, part).into_iter().map(|(column, title)| (start + column, title)));
        start += grid::cells(part).len();
    }
    let is_copy = |&&part: &&Node| pinned::is_part(first, part) && part.child_elements().count() == start;
    for (column, title) in first.rest.iter().filter(is_copy).flat_map(|&copy| titles_over(facts, copy)) {
        titles.entry(column).or_insert(title);
    }
    titles
}

/// The titles over a row: in its own table or grid, else in a header block just before its list.
fn titles_over<'p>(facts: &Facts<'p>, row: Node<'p>) -> Titles {
    let holders = [grid::table_of(row), grid::table_of(row).unwrap_or(row).parent().and_then(grid::grid_of)];
    let own = holders.into_iter().flatten().filter(|_| grid::is_row(row)).map(|holder| own_titles(facts, holder));
    own.into_iter()
        .find(|titles| !titles.is_empty())
        .or_else(|| detached_header(facts, row).map(|header| titles_of(facts, [Record::new(header)])))
        .unwrap_or_default()
}

/// A header that is kept apart so that it stays put, or that of a table made of plain blocks.
fn detached_header<'p>(facts: &Facts<'p>, row: Node<'p>) -> Option<Node<'p>> {
    let cells = grid::cells(row).len();
    let before = lineage(row)
        .take(if grid::is_row(row) { 10 } else { 6 })
        .find_map(|node| facts.filled_children(node.parent()?).take_while(|&sibling| sibling < node).last())?;
    let mass = facts.mass(before);
    if cells < 2 || mass.text > 30 * cells || 2 * mass.pieces < cells || mass.pieces < 2 {
        return None;
    }
    let header = before.subtree().find(|&node| grid::is_row(node)).unwrap_or(before);
    let is_declared = grid::is_row(header) && header::is_header(facts, header);
    let titles = grid::cells(header);
    let is_plain = || {
        let are_captions = titles.iter().all(|&title| facts.mass(title).pieces <= 1)
            && !header.text().contains(|character: char| character.is_ascii_digit());
        let are_simple = grid::cells(row).into_iter().all(|cell| facts.mass(cell).pieces <= 3);
        are_captions
            && are_simple
            && (header::is_header(facts, header)
                || (cells >= 3 && mass.links == 0 && mass.inputs <= 1 && header.tag() != "ul"))
    };
    // A header may have a spare cell over the scroll bar.
    (if is_declared { (cells..=cells + 1).contains(&titles.len()) } else { titles.len() == cells && is_plain() })
        .then_some(header)
}
