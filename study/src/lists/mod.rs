//! Finds lists, cuts them into columns, and finds the way to the rest of them. `docs/finding-lists.md`
//! tells how.

mod columns;
mod controls;
mod explain;
pub(crate) mod figures;
mod find;
mod pager;
mod pointing;
#[cfg(test)]
mod properties;
mod recipe;
mod rows;
mod signs;
#[cfg(test)]
mod testing;

use listwright_protocol::harvest::PageShape;
use listwright_protocol::lists::{
    Candidate, Column, Kind, List, ListQuery, OtherList, Pager, PagerKind, Reading, Row, Survey, Wall,
};
use listwright_protocol::{Address, Code, Fault};

use self::columns::{Layout, edits, fields, secrets};
pub use self::columns::{RoleCandidate, role_candidates};
pub use self::explain::{Explanation, Listed, explain};
use self::find::Ranking;
pub use self::pager::{PagerCandidate, WeighedPager, weigh as weigh_pager};
pub use self::pointing::{around, preview};
use self::recipe::Recipe;
use self::rows::Rows;
use self::signs::{canvas, cap, folds, letters, progress, scrolling, stated, template, wall};
use crate::dom::facts::Facts;
use crate::{Node, Page, values};

const MOST_CANDIDATES: usize = 12;
/// The kind of a column is told from this many of its values.
const CELLS_TYPED: usize = 100;
const SAMPLE_ROWS: usize = 3;
/// A survey names the columns from this many rows.
const ROWS_SURVEYED: usize = 40;

pub fn survey(page: &Page) -> Survey {
    let facts = Facts::of(page);
    let ranking = Ranking::of(&facts, page.root());
    let main = ranking.main().map(|list| &list.rows);
    let pager = main.map(|rows| pager_of(&facts, Some(rows), None)).unwrap_or_default();
    Survey {
        lists: ranking
            .distinct()
            .into_iter()
            .take(MOST_CANDIDATES)
            .map(|list| candidate(&facts, &ranking, list))
            .collect(),
        stated: main.and_then(|rows| stated::total(&facts, rows, &pager).exact),
        pager,
        wall: wall::find(&facts, main),
        cut: page.is_cut(),
    }
}

pub fn read(page: &Page, query: &ListQuery) -> Result<Reading, Fault> {
    let facts = Facts::of(page);
    let locked = query.recipe.as_ref().map(Recipe::parse).transpose()?;
    let matches = select(page, query.selector.as_deref(), locked.is_some())?;
    let named_pager = select(page, query.next.as_deref(), locked.is_some())?;
    let mut others = Vec::new();
    let found = match (locked, matches.as_deref()) {
        (Some(recipe), matches) => recipe.rows(&facts, matches).map(|rows| (recipe, rows)),
        (None, Some(matches)) => Recipe::choose(&facts, matches),
        (None, None) => {
            let ranking = Ranking::of(&facts, page.root());
            others.extend(ranking.runners_up().into_iter().map(|list| other_list(&ranking, list)));
            ranking.into_main().map(|list| Recipe::of(&facts, list))
        }
    };
    let (recipe, rows) = found.unzip();
    let rows = rows.as_ref();
    let (list, is_cut) = recipe.zip(rows).map(|(recipe, rows)| list(&facts, recipe, rows, query)).unzip();
    let mut pager = pager_of(&facts, rows, named_pager.as_deref());
    if named_pager.is_none() {
        rows.into_iter().for_each(|rows| pager::leads::demote_risky_next(&facts, rows, &mut pager));
        let leads = pager::leads::find(&facts, rows, &pager);
        pager.leads.extend(leads);
    }
    // With a way on, an offer of more for a sign-in bars nothing yet.
    let holds_back = || rows.is_some_and(|rows| pager.next.is_none() && wall::holds_back_the_rest(&facts, rows));
    let wall = wall::find(&facts, rows).or_else(|| holds_back().then_some(Wall::Login));
    let total = rows.map(|rows| stated::total(&facts, rows, &pager)).unwrap_or_default();
    let notices = progress::notices(&facts, rows, query.recipe.is_none() && query.selector.is_none());
    Ok(Reading {
        others,
        painted: rows.is_none() && canvas::fills_page(page),
        list,
        stated: total.exact,
        more_than: total.more_than,
        about: total.about,
        listed: rows.and_then(|rows| stated::listed(&facts, rows)),
        first_row: total.first_row,
        cap: rows.and_then(|rows| cap::notice(&facts, rows)),
        remarks: cap::remarks(&facts, rows),
        index: letters::index(&facts, rows),
        template: template::of(&facts, rows),
        room_below: rows.map_or(0, |rows| scrolling::room_below(&facts, rows)),
        offers_login: rows.is_none() && template::offers_login(&facts),
        blank_frame: template::has_blank_frame(&facts, rows),
        pager,
        wall,
        busy: notices.is_busy,
        ended: notices.has_ended,
        cut: page.is_cut(),
        clipped: is_cut == Some(true),
        withheld: false,
        language: rows.and_then(|rows| values::language(rows.container)),
        trouble: notices.is_in_trouble,
    })
}

/// What a page that is not read as a list shows: a wall in the place of its content, a sign that this is on its
/// way, and its shape apart from the `rows` that are read from it.
pub fn signs(page: &Page, rows: &[Node]) -> (Option<Wall>, bool, PageShape) {
    let facts = Facts::of(page);
    let is_busy = page.top_frame().rendered && progress::is_busy(&facts, None);
    (wall::instead_of_content(&facts), is_busy, template::shape(&facts, rows))
}

/// What stands in the place of a page's content, for pages that are not read as lists.
pub fn wall(page: &Page) -> Option<Wall> {
    wall::instead_of_content(&Facts::of(page))
}

/// Whether a page that is not read as a list shows that its content is on its way.
pub fn busy(page: &Page) -> bool {
    progress::is_busy(&Facts::of(page), None)
}

/// A selector must match on the first page. Later, no match means that the list or its pager has ended.
fn select<'p>(page: &'p Page, selector: Option<&str>, is_later: bool) -> Result<Option<Vec<Node<'p>>>, Fault> {
    let Some(selector) = selector else { return Ok(None) };
    let matches = page.select(selector);
    if matches.is_empty() && !is_later {
        return Err(Code::NoMatch
            .because(format!("Nothing on the page matches \"{selector}\". Take a selector from page_study.")));
    }
    Ok(Some(matches))
}

fn pager_of<'p>(facts: &Facts<'p>, rows: Option<&Rows<'p>>, named: Option<&[Node<'p>]>) -> Pager {
    let folded = rows.map(|rows| folds::closed_groups(facts, rows)).unwrap_or_default();
    let mut pager = pager::find(facts, rows, named);
    if pager.kind == PagerKind::None && named.is_none() && rows.is_some_and(|rows| scrolling::goes_on(facts, rows)) {
        pager.kind = PagerKind::Scroll;
    }
    Pager { folded: folded.into_iter().map(Node::handle).collect(), ..pager }
}

fn other_list(ranking: &Ranking, list: &find::Candidate) -> OtherList {
    let (container, rows) = (list.rows.container.handle(), list.rows.records.len() as u32);
    OtherList { container, selector: String::new(), rows, evidence: ranking.evidence(list) }
}

fn candidate<'p>(facts: &Facts<'p>, ranking: &Ranking<'p>, list: &find::Candidate<'p>) -> Candidate {
    let records = &list.rows.records;
    let first = &records[..records.len().min(ROWS_SURVEYED)];
    let mut columns = Layout::learn(facts, first).fill(facts, first, false).columns;
    columns.iter_mut().for_each(|column| column.cells.truncate(SAMPLE_ROWS));
    secrets::mask(&mut columns);
    Candidate {
        container: list.rows.container.handle(),
        selector: String::new(),
        rows: records.len() as u32,
        sample: (0..first.len().min(SAMPLE_ROWS))
            .map(|row| columns.iter().map(|column| column.cells[row].clone()).collect())
            .collect(),
        columns: columns.into_iter().map(|column| column.name).collect(),
        furniture: ranking.is_furniture(list),
        evidence: ranking.evidence(list),
    }
}

/// Also tells whether values were left out at a limit.
fn list<'p>(facts: &Facts<'p>, mut recipe: Recipe, rows: &Rows<'p>, query: &ListQuery) -> (List, bool) {
    let (records, wanted) = (&rows.records, &query.fields[..]);
    if query.first_release && query.recipe.is_none() {
        recipe.layout = Layout::as_first_release(facts, records);
    }
    let has_stand_in = recipe.layout.stand_ins.are_in(facts, records, query.recipe.is_none());
    let mut sheet = recipe.layout.fill(facts, records, !wanted.is_empty());
    if query.data {
        recipe.layout.joined.add_columns(facts.page, &query.replies, &mut sheet);
    }
    let secrets = secrets::mask(&mut sheet.columns).and(secrets::mask(&mut sheet.former));
    let (mut unmatched, mut others) = (Vec::new(), Vec::new());
    if !wanted.is_empty() {
        let picked = fields::pick(facts, wanted, &sheet, records, &mut recipe.bindings);
        unmatched = wanted
            .iter()
            .zip(&picked)
            .filter(|(_, column)| column.is_none())
            .map(|(field, _)| field.name.clone())
            .collect();
        others = std::mem::replace(&mut sheet.columns, picked.into_iter().flatten().collect());
        others.retain(|column| !recipe.bindings.values().any(|key| *key == column.key));
        secrets.mask_again(&mut sheet.columns);
    }
    others.extend(edits::apply(facts, &query.edits, &mut sheet, records, &mut recipe.bindings, &secrets));
    let describe = |column: &columns::Column| {
        let given = query.given_kinds().find(|(name, _)| *name == column.name).map(|(_, kind)| kind);
        let seen = || {
            if column.is_address {
                Kind::Url
            } else {
                values::kind_of(
                    column.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).take(CELLS_TYPED),
                )
            }
        };
        let kind = given.unwrap_or_else(|| *recipe.kinds.entry(column.key.clone()).or_insert_with(seen));
        Column { key: column.key.clone(), name: column.name.clone(), kind }
    };
    let columns = sheet.columns.iter().map(describe).collect();
    let other_keys = others.iter().map(|column| column.key.clone()).collect();
    let rows_read = records.iter().zip(sheet.links).enumerate().map(|(at, (record, link))| {
        let boxes = || record.boxes();
        let nested = records.get(at + 1).map(|next| next.head).filter(|&next| record.head.contains(next));
        Row {
            cells: sheet.columns.iter_mut().map(|column| std::mem::take(&mut column.cells[at])).collect(),
            other_cells: others.iter_mut().map(|column| std::mem::take(&mut column.cells[at])).collect(),
            link: link.map(Address::new),
            handle: record.head.handle(),
            index: rows::declared_index(record),
            top: boxes().map(|rect| rect.y).min().unwrap_or(record.head.rect().y),
            bottom: boxes().map(|rect| rect.bottom()).max().unwrap_or(record.head.rect().y),
            opener: folds::opener(facts, record, nested.map_or(usize::MAX, Node::index)).map(Node::handle),
        }
    });
    let container = rows.container.handle();
    (
        List {
            rows: rows_read.collect(),
            recipe: recipe.on_wire(),
            container,
            columns,
            other_keys,
            unmatched,
            has_stand_in,
        },
        sheet.is_cut,
    )
}
