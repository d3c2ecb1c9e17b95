//! Which rows hold the titles of columns, also where no `<th>` says so.

use super::grid::{cells, grid_of, is_row, span, spans_the_table, table_of};
use crate::Node;
use crate::dom::facts::{Facts, role};
use crate::page::Flags;
use crate::text::words::Vocabulary;

static HEADER_NAMES: Vocabulary = Vocabulary::new("header|head|heading|headings|thead|hdr|headers|headrow|headerrow");

/// How many of the rows under a header it is compared with.
const ROWS_COMPARED: usize = 8;

pub fn is_header(facts: &Facts, row: Node) -> bool {
    if row.parent().is_some_and(|parent| matches!(parent.tag(), "thead" | "tfoot")) {
        return true;
    }
    let is_first = |past_sections: bool| {
        let is_title = |before: Node| {
            let mass = facts.mass(before);
            before.tag() != row.tag() || mass.pieces == mass.headings || (past_sections && spans_the_table(before))
        };
        row.parent().is_some_and(|parent| {
            facts.between(parent.index(), row.index()).pieces <= 3
                && facts.filled_children(parent).take_while(|&before| before < row).all(is_title)
        })
    };
    if !is_row(row) {
        return is_first(false) && is_unmarked(facts, row);
    }
    let cells = cells(row);
    let is_title =
        |cell: &Node| (cell.tag() == "th" && cell.attribute("scope") != Some("row")) || role(*cell) == "columnheader";
    let mut filled = cells.iter().filter(|&&cell| !facts.mass(cell).is_empty());
    let titles = cells.iter().filter(|cell| is_title(cell)).count();
    (titles > 0 && (titles > 1 || cells.len() == 1 || is_first(false)) && filled.all(is_title))
        || (is_first(true) && is_unmarked(facts, row))
        || repeats_header(facts, row)
}

fn texts(row: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    row.subtree()
        .filter(|node| node.is_visible() && node.content().is_some_and(|text| text.contains(char::is_alphanumeric)))
}

pub fn has_figures(node: Node) -> bool {
    texts(node).filter_map(Node::content).any(|text| text.contains(|character: char| character.is_ascii_digit()))
}

fn is_year(cell: Node) -> bool {
    let text = cell.text();
    let mut numbers = text.split(|character: char| !character.is_ascii_digit()).filter(|number| !number.is_empty());
    numbers.next().is_some_and(|number| number.parse().is_ok_and(|year: u32| (1900..2100).contains(&year)))
        && numbers.next().is_none()
}

pub fn is_bold(row: Node) -> bool {
    texts(row)
        .all(|text| text.ancestors().take(3).any(|node| node.has(Flags::BOLD) || matches!(node.tag(), "b" | "strong")))
}

/// A long table may have its header again over each section.
fn repeats_header(facts: &Facts, row: Node) -> bool {
    let mass = facts.mass(row);
    let is_twin = |other: &Node| facts.mass(*other).text == mass.text && other.text() == row.text();
    let first_rows = row.parent().into_iter().flat_map(Node::child_elements).take(2).take_while(|&other| other < row);
    mass.pieces > 1 && first_rows.filter(is_twin).any(|other| is_unmarked(facts, other))
}

/// The rows that follow in a table, in whichever of its bodies, without the headings of sections.
fn rows_after<'p>(facts: &Facts<'p>, row: Node<'p>) -> Vec<Node<'p>> {
    let Some(parent) = row.parent() else { return Vec::new() };
    let later_bodies = table_of(row).filter(|_| row.tag() == "tr").into_iter().flat_map(Node::child_elements);
    let parents = std::iter::once(parent).chain(later_bodies.filter(|&body| body > parent && body.tag() == "tbody"));
    let later = parents.flat_map(|parent| facts.filled_children(parent)).filter(|&other| other > row);
    let is_other = |&other: &Node| !is_row(other) || !(spans_the_table(other) || other.text() == row.text());
    later.take(2 * ROWS_COMPARED).filter(is_other).take(ROWS_COMPARED).collect()
}

/// A row's cell for each column, so that one which spans several comes several times.
fn by_column(row: Node<'_>) -> Vec<Node<'_>> {
    const MOST_COLUMNS: usize = 100;
    let columns = cells(row).into_iter().flat_map(|cell| std::iter::repeat_n(cell, span(cell, "colspan")));
    columns.take(MOST_COLUMNS).collect()
}

/// A first row that only its class, its bold type or its want of figures marks as the header.
fn is_unmarked(facts: &Facts, row: Node) -> bool {
    let mass = facts.mass(row);
    let is_under_header = table_of(row)
        .or_else(|| grid_of(row))
        .is_some_and(|table| is_row(row) && facts.between(table.index(), row.index()).pieces > 1);
    if mass.pieces < 2 || mass.text > 24 * mass.pieces || mass.headings > 0 || is_under_header {
        return false;
    }
    let (later, titles) = (rows_after(facts, row), cells(row));
    let Some(&next) = later.first() else { return false };
    let is_named = |row: Node| HEADER_NAMES.names(row) || cells(row).iter().all(|&cell| HEADER_NAMES.names(cell));
    if titles.len() > 1 && is_named(row) && !later.iter().any(|&row| is_named(row)) {
        return is_row(row) || !has_figures(row);
    }
    let columns = by_column(row);
    let is_like_titles = titles.len() >= if is_row(row) { 2 } else { 3 }
        && columns.len() == by_column(next).len()
        && titles.iter().all(|&title| facts.mass(title).pieces <= 1);
    if !is_like_titles || (mass.links > 0 && !is_row(row)) {
        return false;
    }
    // A year may be the title over other figures.
    let is_title = |(&title, under): (&Node, Node)| {
        !has_figures(title) || (is_row(row) && is_bold(row) && is_year(title) && !is_year(under))
    };
    if !columns.iter().zip(by_column(next)).all(is_title) {
        return false;
    }
    let below: Vec<_> = later.iter().map(|&row| by_column(row)).collect();
    let is_over_figures = |&(column, title): &(usize, &Node)| {
        facts.mass(*title).text > 1
            && span(*title, "colspan") == 1
            && below.iter().all(|cells| cells.get(column).is_some_and(|&cell| has_figures(cell)))
    };
    let figures =
        if later.len() >= 3 { columns.iter().enumerate().take(30).filter(is_over_figures).count() } else { 0 };
    let stands_out = is_bold(row) && !later.iter().any(|&row| is_bold(row)) && (is_row(row) || figures > 0);
    let is_styled_apart = later.iter().all(|other| other.attribute("class") != row.attribute("class"));
    stands_out || figures >= 2 || (figures == 1 && is_styled_apart)
}
