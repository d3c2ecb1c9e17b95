//! Cuts rows into columns that stay the same from one reading to the next.

mod addresses;
mod align;
mod cells;
mod data;
mod draft;
mod drafting;
pub mod edits;
mod extras;
pub mod fields;
mod guess;
mod habits;
mod joins;
mod labels;
mod names;
mod naming;
mod own_links;
mod pieces;
mod reading;
pub mod secrets;
mod section;
mod stand_ins;
#[cfg(test)]
mod tests;
mod tidy;
mod titles;

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use vecmap::VecMap;

use self::addresses::Pictures;
use self::extras::Extras;
use self::habits::Habits;
use self::naming::Naming;
use self::pieces::Cutter;
use self::section::Section;
use super::rows::profile::median;
use super::rows::table::{self, Cell, Spans, Titles};
use super::rows::{Record, grid};
use crate::dom::facts::Facts;
use crate::dom::sketch::{hash, spread};
use crate::model::Features;
use crate::roles::Role;
use crate::sorting::Sorting;
use crate::{Node, mask};

/// The columns are learned from at most this many rows; the others may still add to them.
const SAMPLE: usize = 120;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Layout {
    is_table: bool,
    habits: Habits,
    sections: Vec<Section>,
    /// The key of the column that holds each row's own link.
    own_link: Option<String>,
    /// By key, the names that the markup suggests. The first release gave these, and `fields` still takes them.
    names: VecMap<String, String>,
    #[serde(default)]
    pictures: Pictures,
    /// Absent in a recipe of the first release, whose columns stay as they were cut and named.
    #[serde(default)]
    finish: Option<(Extras, Naming)>,
    #[serde(default)]
    pub stand_ins: stand_ins::StandIns,
    #[serde(default)]
    pub joined: data::Joined,
}

#[derive(Clone, Default)]
pub struct Column {
    pub key: String,
    pub name: String,
    /// What the page itself calls it; empty for one that is read afresh from the page.
    pub heading: String,
    /// The name that its markup suggests, which may mark it as secret.
    pub suggested: String,
    pub hints: String,
    pub is_address: bool,
    pub role: Option<Role>,
    /// One for each row, not masked.
    pub cells: Vec<String>,
}

pub struct Sheet {
    pub columns: Vec<Column>,
    /// The columns as they were cut, under the names that the markup suggests, if they were asked for.
    pub former: Vec<Column>,
    pub links: Vec<Option<String>>,
    /// A row had more values, or the table more columns, than are kept.
    pub is_cut: bool,
}

/// For each row, the nodes that feed each section.
type Sources<'p> = Vec<Vec<(usize, Vec<Node<'p>>)>>;

impl Layout {
    pub fn learn<'p>(facts: &Facts<'p>, records: &[Record<'p>]) -> Self {
        Self::learn_with(facts, records, Some(Default::default()))
    }

    /// For a job that the first release stored, so that it gives the columns that it gave then.
    pub fn as_first_release<'p>(facts: &Facts<'p>, records: &[Record<'p>]) -> Self {
        Self::learn_with(facts, records, None)
    }

    fn learn_with<'p>(facts: &Facts<'p>, records: &[Record<'p>], finish: Option<(Extras, Naming)>) -> Self {
        let sees_styles = finish.is_some();
        let mut layout = Self { is_table: is_table(facts, records), finish, ..Self::default() };
        layout.pictures.learn(records);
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
        let cutter = Cutter {
            facts,
            habits: &layout.habits,
            pictures: &layout.pictures,
            sees_styles,
            heads: &heads,
            is_cut: false.into(),
        };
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

    /// Whether some value of these rows falls in a column that earlier pages had.
    pub fn recognises<'p>(&self, facts: &Facts<'p>, records: &[Record<'p>]) -> bool {
        let Some((extras, _)) = &self.finish else { return true };
        let (drafts, _) = self.clone().drafts(facts, records);
        drafts.iter().any(|draft| draft.filled() > 0 && extras.has_seen(&draft.column.key))
    }

    pub fn fill<'p>(&mut self, facts: &Facts<'p>, records: &[Record<'p>], wants_former: bool) -> Sheet {
        let (mut drafts, is_cut) = self.drafts(facts, records);
        let as_cut = |draft: &draft::Draft| draft.column.clone();
        let former =
            if wants_former || self.finish.is_none() { drafts.iter().map(as_cut).collect() } else { Vec::new() };
        if let Some((extras, _)) = &mut self.finish {
            extras.apply(facts, records, &mut drafts);
        }
        let links = own_links::of(&drafts, records.len());
        match &mut self.finish {
            Some((_, naming)) => Sheet { columns: naming.columns(drafts, &self.names), former, links, is_cut },
            None => Sheet { columns: former, former: Vec::new(), links, is_cut },
        }
    }
}

/// A column that could have a role, for fitting.
pub struct RoleCandidate {
    pub cells: Vec<String>,
    pub features: Vec<(Role, Features)>,
}

/// The columns of rows that are each given as their elements.
pub fn role_candidates<'p>(page: &'p crate::Page, rows: &[Vec<Node<'p>>]) -> Vec<RoleCandidate> {
    let facts = Facts::of(page);
    let record =
        |parts: &Vec<Node<'p>>| Some(Record { rest: parts.get(1..)?.to_vec(), ..Record::new(*parts.first()?) });
    let records: Vec<_> = rows.iter().filter_map(record).collect();
    let (mut drafts, _) = Layout::learn(&facts, &records).drafts(&facts, &records);
    Extras::default().apply(&facts, &records, &mut drafts);
    let candidate = |(at, features): (usize, [Features; naming::JUDGED.len()])| RoleCandidate {
        cells: drafts[at].column.cells.clone(),
        features: naming::JUDGED.into_iter().zip(features).collect(),
    };
    naming::candidates(&drafts).into_iter().map(candidate).collect()
}

fn sorted_heads<'p>(records: &[Record<'p>]) -> Vec<Node<'p>> {
    let mut heads: Vec<_> = records.iter().map(|record| record.head).collect();
    heads.order_by(Ord::cmp);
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
