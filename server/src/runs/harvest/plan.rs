//! The pages that a harvest is given: a result's rows, a tab's links, or addresses.

use listwright_protocol::harvest::ReadLinks;
use listwright_protocol::lists::{Column, Kind, LeadBasis, ListQuery, ReadList};
use listwright_protocol::{Address, Code, Fault, MASKED};
use serde::{Deserialize, Serialize};

use crate::browsers::Tab;
use crate::store::{NewRow, StoredColumn, View};
use crate::urls;

/// The plan is held in memory and stored with the job.
const MOST_PAGES: usize = 50_000;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Plan {
    /// The columns that each page's rows keep from the list.
    pub columns: Vec<Column>,
    pub typed: Vec<String>,
    pub pages: Vec<Page>,
    /// The list's own page. Absent where the addresses were given.
    pub start: Option<Address>,
    /// How many more pages there were than `limit`.
    pub left_out: u64,
    pub source_complete: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Page {
    pub link: Option<Address>,
    pub cells: Vec<String>,
}

impl Plan {
    /// Follows each row's own link, or the addresses in `column`. It blocks.
    pub fn of_result(view: &View, column: Option<&str>, limit: Option<usize>) -> Result<Self, Fault> {
        let record = &view.record;
        let shown: Vec<&StoredColumn> = record.columns.iter().filter(|column| column.shown()).collect();
        let no_links = |problem: String| {
            let names = shown.iter().map(|column| column.name.as_str()).collect::<Vec<_>>().join(", ");
            Code::NoMatch.because(format!(
                "{problem} Name the column of URLs in `links`, or give the URLs. Its columns: {names:.1000}."
            ))
        };
        let named = column.map(|name| {
            let place = record.columns.iter().position(|column| column.name.eq_ignore_ascii_case(name));
            place.ok_or_else(|| no_links(format!("{} has no column \"{name:.80}\".", record.id())))
        });
        let named = named.transpose()?;
        let mut plan = Self {
            columns: shown.iter().map(|column| listed(column.column())).collect(),
            typed: record.facts.typed.iter().map(|key| format!("listed:{key}")).collect(),
            source_complete: record.complete() && record.facts.source_complete != Some(false),
            ..Self::default()
        };
        let rows = plan.room(record.rows as usize, limit)?;
        view.each(0, |NewRow { cells, link, source }| {
            let link = named.map_or(link, |place| address_in(&cells[place], &source));
            let cells = cells.into_iter().zip(&record.columns).filter(|(_, column)| column.shown());
            plan.pages.push(Page { link, cells: cells.map(|(cell, _)| cell).collect() });
            plan.start.get_or_insert(source);
            Ok(plan.pages.len() < rows)
        })?;
        if plan.pages.iter().all(|page| page.link.is_none()) && !(record.rows == 0 && record.complete()) {
            return Err(no_links(format!("No row of {} has a link.", record.id())));
        }
        Ok(plan)
    }

    /// Follows the links that a selector names, or those of the rows of the tab's main list.
    pub async fn of_tab(tab: &Tab, links: Option<String>, limit: Option<usize>) -> Result<Self, Fault> {
        tab.settle().await?;
        let query = ListQuery::default();
        let view = tab
            .browser
            .ask(ReadList {
                tab_id: tab.id,
                query,
                motion: None,
                quiet_ms: 0,
                limit_ms: 0,
                skip: Vec::new(),
                may_trim: false,
            })
            .await?;
        let reading = view.reading;
        let rows = reading.list.as_ref().map_or(0, |list| list.rows.len() as u64);
        let more = reading.pager.kind != Default::default()
            || reading.cut
            || reading.index.is_some_and(|index| index.current.is_some())
            || reading
                .pager
                .leads
                .iter()
                .any(|lead| !matches!(lead.basis, LeadBasis::Place | LeadBasis::Company | LeadBasis::Sequel))
            || reading.stated.is_some_and(|stated| stated > rows);
        let mut plan = Self { start: Some(view.arrival.address), source_complete: !more, ..Self::default() };
        match (&links, reading.list) {
            (Some(selector), _) => {
                plan.columns = vec![given("link_text", Kind::Text), given("url", Kind::Url)];
                let links =
                    tab.browser.ask(ReadLinks { tab_id: tab.id, selector: selector.clone() }).await?.into_iter();
                plan.pages = links
                    .map(|link| Page { cells: vec![link.text, urls::shown(&link.address)], link: Some(link.address) })
                    .collect();
            }
            (None, Some(list)) => {
                plan.columns = list.columns.into_iter().map(listed).collect();
                plan.pages = list.rows.into_iter().map(|row| Page { link: row.link, cells: row.cells }).collect();
            }
            (None, None) => {}
        }
        if plan.pages.iter().all(|page| page.link.is_none()) {
            return Err(match links {
                Some(links) => Code::NoMatch
                    .because(format!("No link on the page matches \"{links:.200}\". Check it with page_study.")),
                None => Code::NoList
                    .because("The page has no list whose rows are links. Give their CSS selector in `links`."),
            });
        }
        let rows = plan.room(plan.pages.len(), limit)?;
        plan.pages.truncate(rows);
        Ok(plan)
    }

    pub fn of_urls(typed: &[String], limit: Option<usize>) -> Result<Self, Fault> {
        let mut plan = Self { columns: vec![given("url", Kind::Url)], source_complete: true, ..Self::default() };
        let typed: Vec<_> = typed.iter().filter(|url| !url.trim().is_empty()).collect();
        if typed.is_empty() {
            return Err(Code::BadArgument.because("urls is empty. Give at least one."));
        }
        for url in &typed[..plan.room(typed.len(), limit)?] {
            let address = urls::address(url)?;
            plan.pages.push(Page { cells: vec![urls::shown(&address)], link: Some(address) });
        }
        Ok(plan)
    }

    pub fn of_links(links: impl Iterator<Item = Address>, start: Option<Address>) -> Self {
        let pages = links.map(|link| Page { link: Some(link), cells: Vec::new() }).collect();
        Self { pages, start, source_complete: true, ..Self::default() }
    }

    /// How many of `pages` to take.
    fn room(&mut self, pages: usize, limit: Option<usize>) -> Result<usize, Fault> {
        let taken = pages.min(limit.unwrap_or(usize::MAX));
        if taken > MOST_PAGES {
            return Err(Code::TooLarge.because(format!(
                "One harvest reads at most {MOST_PAGES} pages, not {taken}. Pass `limit`, or split the list."
            )));
        }
        self.left_out = (pages - taken) as u64;
        Ok(taken)
    }
}

fn listed(column: Column) -> Column {
    Column { key: format!("listed:{}", column.key), ..column }
}

fn given(name: &str, kind: Kind) -> Column {
    listed(Column { key: name.into(), name: name.into(), kind })
}

/// A cell is masked, so one that held a token no longer leads anywhere.
fn address_in(cell: &str, source: &Address) -> Option<Address> {
    let plausible = (cell.starts_with('/') || cell.starts_with("http")) && !cell.contains(MASKED);
    url::Url::parse(source.expose()).ok()?.join(cell).ok().filter(|_| plausible).map(Address::new)
}
