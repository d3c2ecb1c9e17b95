//! Cuts rows into columns that stay the same from one reading to the next.

mod align;
pub mod fields;
mod guess;
mod habits;
mod joins;
mod labels;
mod names;
mod pieces;
pub mod secrets;
mod section;
#[cfg(test)]
mod tests;
mod tidy;
mod titles;

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use self::align::Mute;
use self::habits::Habits;
use self::pieces::{Cutter, Piece, Role};
use self::section::Section;
use self::tidy::gist;
use super::rows::profile::median;
use super::rows::table::{self, Cell, Spans, Titles};
use super::rows::{Record, grid};
use crate::dom::facts::Facts;
use crate::dom::sketch::{hash, spread};
use crate::{Node, mask};

/// The columns are learned from at most this many rows; the others may still add to them.
const SAMPLE: usize = 120;

#[derive(Clone, Serialize, Deserialize)]
pub struct Layout {
    is_table: bool,
    habits: Habits,
    sections: Vec<Section>,
    /// The key of the column that holds each row's own link.
    own_link: Option<String>,
    /// By key. A column keeps the name that it first had.
    names: BTreeMap<String, String>,
}

pub struct Column {
    pub key: String,
    pub name: String,
    /// What the page itself calls it; empty for a field read by a selector.
    pub heading: String,
    pub hints: String,
    pub is_address: bool,
    /// One for each row, not masked.
    pub cells: Vec<String>,
}

pub struct Sheet {
    pub columns: Vec<Column>,
    pub links: Vec<Option<String>>,
    /// A row had more values, or the table more columns, than are kept.
    pub is_cut: bool,
}

/// For each row, the nodes that feed each section.
type Sources<'p> = Vec<Vec<(usize, Vec<Node<'p>>)>>;

impl Layout {
    pub fn learn<'p>(facts: &Facts<'p>, records: &[Record<'p>]) -> Self {
        let is_table = is_table(facts, records);
        let mut layout =
            Self { is_table, habits: Habits::default(), sections: Vec::new(), own_link: None, names: BTreeMap::new() };
        let (sources, _) = layout.sources(facts, records);
        let sample: Vec<_> = spread(&sources, SAMPLE).collect();
        let heads = sorted_heads(records);
        let roots: Vec<_> = sample
            .iter()
            .copied()
            .flatten()
            .flat_map(|(_, roots)| roots)
            .copied()
            .filter(|root| root.is_element())
            .collect();
        layout.habits = Habits::of_markup(facts, &roots);
        let cutter = Cutter { facts, habits: &layout.habits, heads: &heads, is_cut: false.into() };
        let cut = |section: usize| -> Vec<_> {
            let own = sample.iter().filter_map(|row| row.iter().find(|(at, _)| *at == section));
            own.map(|(_, roots)| cutter.cut(roots.iter().copied())).collect()
        };
        let mut best = 0.0;
        for (at, section) in layout.sections.iter_mut().enumerate() {
            // Of two columns of links, the earlier is more often the row's own.
            if let Some((slot, score)) = section.learn(facts, cut(at)).filter(|&(_, score)| score > 1.25 * best) {
                (best, layout.own_link) = (score, Some(section.key_of(slot)));
            }
        }
        layout
    }

    /// Whether a layout that came from outside points only at slots that it has.
    pub fn is_sound(&self) -> bool {
        self.sections.iter().all(|section| section.slots.order.iter().all(|&slot| slot < section.slots.slots.len()))
    }

    /// Also tells whether cells were left out.
    fn sources<'p>(&mut self, facts: &Facts<'p>, records: &[Record<'p>]) -> (Sources<'p>, bool) {
        let titles =
            records.first().filter(|_| self.is_table).map(|first| table::titles(facts, first)).unwrap_or_default();
        let mut sections = HashMap::new();
        let mut spans = records.first().map(|first| Spans::under_header(facts, first)).unwrap_or_default();
        let mut sources = Vec::with_capacity(records.len());
        for record in records {
            let cells = if self.is_table { spans.cells(facts, record) } else { Vec::new() };
            let mut row: Vec<_> = cells
                .iter()
                .map(|cell| {
                    (*sections.entry(cell.column).or_insert_with(|| self.section_for(*cell, &titles)), vec![cell.node])
                })
                .collect();
            let is_in_cells = |part: &Node| self.is_table && table::holds_cells(record, *part);
            let rest: Vec<_> = record.parts().filter(|part| !is_in_cells(part)).collect();
            if !rest.is_empty() {
                row.push((self.section("row", || Section { has_parts: true, ..Section::default() }), rest));
            }
            sources.push(row);
        }
        (sources, spans.is_cut)
    }

    fn section(&mut self, key: &str, new: impl FnOnce() -> Section) -> usize {
        self.sections.iter().position(|section| section.key == key).unwrap_or_else(|| {
            self.sections.push(Section { key: key.to_owned(), ..new() });
            self.sections.len() - 1
        })
    }

    /// A column goes by its position, unless the titles show that columns have come, gone or moved.
    fn section_for(&mut self, cell: Cell, titles: &Titles) -> usize {
        let column = cell.column;
        let title = titles.get(&column).map(|title| mask::text(title).into_owned()).unwrap_or_default();
        let here = self.sections.iter().position(|section| section.column == Some(column));
        let is_declared = cell.is_declared;
        let is_same = |&at: &usize| is_declared || titles.is_empty() || self.sections[at].title == title;
        let is_unique = !title.is_empty() && titles.values().filter(|other| **other == title).count() == 1;
        let moved = || self.sections.iter().position(|section| is_unique && !is_declared && section.title == title);
        let is_reworded = |&at: &usize| titles::is_reworded(&self.sections[at].title, &title, titles);
        if let Some(at) = here.filter(is_same).or_else(moved).or_else(|| here.filter(is_reworded)) {
            return at;
        }
        let key = if is_unique && !is_declared {
            format!("t{:x}", hash(&title))
        } else {
            format!("c{column}{}", if here.is_some() { "+" } else { "" })
        };
        let column = if here.is_some() { table::WIDEST + self.sections.len() } else { column };
        self.section(&key, || Section { column: Some(column), title, is_whole: true, ..Section::default() })
    }

    pub fn fill<'p>(&mut self, facts: &Facts<'p>, records: &[Record<'p>]) -> Sheet {
        let (sources, is_too_wide) = self.sources(facts, records);
        let heads = sorted_heads(records);
        let cutter = Cutter { facts, habits: &self.habits, heads: &heads, is_cut: false.into() };
        let mut cells: HashMap<(usize, Option<u32>), Vec<String>> = HashMap::new();
        for (row, sources) in sources.iter().enumerate() {
            let mut values: Vec<((usize, Option<u32>), String, bool)> = Vec::new();
            for (at, roots) in sources {
                let section = &mut self.sections[*at];
                if section.is_whole {
                    values.push(((*at, None), table::cell_text(facts, roots[0]), false));
                }
                let mass = facts.mass(roots[0]);
                if section.has_parts || mass.links + mass.images > 0 {
                    let mut pieces = section.labels.attach(facts, cutter.cut(roots.iter().copied()));
                    pieces.retain(|piece| section.has_parts || piece.role != Role::Text);
                    let places = section.place(&pieces);
                    for (Piece { text, .. }, slot) in pieces.into_iter().zip(places) {
                        let slot = &section.slots.slots[slot];
                        if slot.mute != Mute::Always && slot.mute != Mute::Fixed(hash(&text)) {
                            values.push(((*at, Some(slot.key)), text, slot.mute == Mute::Echo));
                        }
                    }
                }
            }
            values.sort_by_key(|&(_, _, may_echo)| may_echo);
            let mut said = HashSet::new();
            for (key, text, _) in values.iter().filter(|(_, text, may_echo)| said.insert(gist(text)) || !may_echo) {
                let cell = &mut cells.entry(*key).or_insert_with(|| vec![String::new(); records.len()])[row];
                cell.extend([if cell.is_empty() { "" } else { " " }, text]);
            }
        }
        let is_cut = is_too_wide || cutter.is_cut.get();
        let columns = self.columns(cells);
        let own = columns.iter().find(|column| Some(&column.key) == self.own_link.as_ref());
        let link = |row: usize| {
            own.and_then(|own| own.cells[row].split(' ').next())
                .filter(|url| url.starts_with("http"))
                .map(str::to_owned)
        };
        Sheet { links: (0..records.len()).map(link).collect(), columns, is_cut }
    }

    /// Text in the order of the page, then the row's own link, other links and images.
    fn columns(&mut self, mut cells: HashMap<(usize, Option<u32>), Vec<String>>) -> Vec<Column> {
        let mut order: Vec<_> = (0..self.sections.len()).collect();
        order.sort_by_key(|&at| self.sections[at].column.unwrap_or(usize::MAX));
        let mut columns = Vec::new();
        for at in order {
            let section = &self.sections[at];
            let first_text = section.slots.slots.iter().find(|slot| slot.marks.role == Role::Text);
            let is_shown = |cells: &Vec<String>| !section.title.is_empty() || cells.iter().any(|cell| !cell.is_empty());
            if let Some(cells) = cells.remove(&(at, None)).filter(is_shown) {
                let name = Some(&section.title).filter(|title| !title.is_empty()).or(first_text.map(|slot| &slot.name));
                let hints = first_text.map(|slot| format!("{} {}", slot.name, slot.hints)).unwrap_or_default();
                let name = name.map_or("text".into(), String::clone);
                columns.push((
                    0,
                    Column { key: section.key.clone(), heading: name.clone(), name, hints, is_address: false, cells },
                ));
            }
            for &place in &section.slots.order {
                let slot = &section.slots.slots[place];
                let Some(cells) = cells.remove(&(at, Some(slot.key))) else { continue };
                let key = section.key_of(place);
                let (rank, name) = match slot.marks.role {
                    _ if Some(&key) == self.own_link.as_ref() => (1, "link".to_owned()),
                    role if section.title.is_empty() => (2 * role as u8, slot.name.clone()),
                    Role::Text if slot.marks.label != 0 => (0, slot.name.clone()),
                    Role::Text => (0, format!("{} {}", section.title, slot.name)),
                    Role::Link => (2, format!("{} link", section.title)),
                    Role::Image => (4, format!("{} image", section.title)),
                };
                let heading = if section.title.is_empty() { slot.name.clone() } else { section.title.clone() };
                columns.push((
                    rank,
                    Column { key, name, heading, hints: slot.hints.clone(), is_address: rank > 0, cells },
                ));
            }
        }
        columns.sort_by_key(|&(rank, _)| rank);
        let mut taken: HashSet<_> = self.names.values().map(|name| name.to_lowercase()).collect();
        let mut columns: Vec<_> = columns.into_iter().map(|(_, column)| column).collect();
        // Of namesakes, the fullest gets the bare name.
        let mut by_fill: Vec<_> = columns.iter_mut().collect();
        by_fill.sort_by_cached_key(|column| {
            2 * column.cells.iter().filter(|cell| cell.is_empty()).count() > column.cells.len()
        });
        for column in by_fill {
            let name = self
                .names
                .entry(column.key.clone())
                .or_insert_with(|| names::unique(&column.name, |name| taken.contains(name)));
            taken.insert(name.to_lowercase());
            column.name.clone_from(name);
        }
        columns
    }
}

fn sorted_heads<'p>(records: &[Record<'p>]) -> Vec<Node<'p>> {
    let mut heads: Vec<_> = records.iter().map(|record| record.head).collect();
    heads.sort_unstable();
    heads
}

/// Whether the rows are cut at their cells. A table with no header and crowded cells only lays out cards.
fn is_table<'p>(facts: &Facts<'p>, records: &[Record<'p>]) -> bool {
    let Some(first) = records.first() else { return false };
    if first.is_flat {
        return true;
    }
    let widths = || spread(records, 30).map(|record| grid::cells(record.head).len());
    let has_titles = table::titles(facts, first).len() > 1;
    if !grid::is_row(first.head) {
        let width = median(widths());
        return has_titles && widths().all(|own| own == width);
    }
    let fullest =
        |record: &Record| grid::cells(record.head).into_iter().map(|cell| facts.mass(cell).pieces).max().unwrap_or(0);
    let is_split = first.rest.iter().any(|&part| table::holds_cells(first, part));
    has_titles || is_split || (median(widths()) > 1 && median(spread(records, 30).map(fullest)) <= 2)
}
