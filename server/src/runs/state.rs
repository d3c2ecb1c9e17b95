//! Saves a list that a page holds as a result.

use std::collections::HashSet;

use listwright_protocol::lists::{Column, StudyPage, Survey};
use listwright_protocol::state::{StateGap, StateQuery, StateTable, TabulateState};
use listwright_protocol::{Address, Code, Fault};
use listwright_study::values;
use serde::{Deserialize, Serialize};

use super::verdict::{self, End, Evidence, Total};
use super::{Batch, Doubt, NewRow, Run, Verdict};
use crate::browsers::{BrowserKind, Claim, Tab};
use crate::{App, urls};

/// Enough cells to tell a column's kind.
const SAMPLE: usize = 500;

#[derive(Serialize, Deserialize, Clone)]
pub struct StateJob {
    tab_id: i64,
    browser: BrowserKind,
    address: Address,
    query: StateQuery,
}

impl StateJob {
    pub async fn new(tab: &Tab, query: StateQuery) -> Result<Self, Fault> {
        let info = tab.info().await?;
        let address = info.address.ok_or_else(|| Code::Restricted.because(info.unreadable.unwrap_or_default()))?;
        Ok(Self { tab_id: tab.public_id(), browser: tab.browser.kind(), address, query })
    }

    pub(super) fn label(&self) -> String {
        format!("State of {}", urls::shown(&self.address))
    }

    pub(super) async fn run(&self, app: &App, run: &Run) -> Result<Verdict, Fault> {
        let StateTable { columns, rows, stated, gap } = tokio::select! {
            table = self.read(app, run.record().rerun_of.is_some()) => table?,
            () = run.stop.cancelled() => return Ok(Doubt::Stopped.into()),
        };
        if (rows.len() as u64) < run.rows() {
            return Ok(Doubt::StateShrank.into());
        }
        let column = |(place, name): (usize, String)| {
            let kind =
                values::kind_of(rows.iter().step_by(rows.len().div_ceil(SAMPLE).max(1)).map(|row| row[place].as_str()));
            Column { key: name.clone(), name, kind }
        };
        let columns = columns.into_iter().enumerate().map(column).collect();
        let count = rows.len() as u64;
        let rows = rows.into_iter().map(|cells| NewRow { cells, link: None, source: self.address.clone() }).collect();
        run.note(|facts| {
            (facts.browser, facts.stated) = (Some(self.browser.name().into()), stated.map(|stated| stated as u64))
        });
        run.replace(Batch { columns, rows, pages: 1, ..Batch::default() })?;
        let mut evidence = Evidence::of(gap.map_or(Ok(End::OnlyPage), |gap| Err(Doubt::State(gap, count))));
        (evidence.rows, evidence.witnesses.total) = (count, stated.map(|stated| Total::of(stated as u64)));
        Ok(verdict::decide(&evidence))
    }

    /// From the tab while it shows the page. A rerun opens the page anew, since the tab's data is as old as the tab.
    async fn read(&self, app: &App, is_rerun: bool) -> Result<StateTable, Fault> {
        if !is_rerun
            && let Ok(tab) = app.browsers.tab(Some(self.tab_id)).await
            && tab.browser.kind() == self.browser
            && tab.info().await.is_ok_and(|info| info.address.as_ref() == Some(&self.address))
        {
            return self.table(&tab).await;
        }
        let browser = app.browsers.choose(Some(self.browser)).await?;
        let (claim, _) = Claim::open(&browser, self.address.clone(), None).await?;
        claim.tab.settle().await?;
        self.table(&claim.tab).await
    }

    async fn table(&self, tab: &Tab) -> Result<StateTable, Fault> {
        let mut table = tab.browser.ask(TabulateState { tab_id: tab.id, query: self.query.clone() }).await?;
        // Where the data says nothing of its length, the page that shows it may.
        if table.gap.is_none() && table.stated.is_none() {
            heed_page(&mut table, &tab.browser.ask(StudyPage { tab_id: tab.id }).await?);
        }
        Ok(table)
    }
}

fn heed_page(table: &mut StateTable, survey: &Survey) {
    let Some(shown) = survey.lists.first().filter(|list| !list.furniture && !list.sample.is_empty()) else { return };
    let held: HashSet<&str> = table.rows.iter().flatten().map(|cell| cell.trim()).collect();
    let is_held = |row: &Vec<String>| row.iter().any(|cell| cell.len() >= 4 && held.contains(cell.as_str()));
    if !shown.sample.iter().all(is_held) {
        return;
    }
    let (rows, pager) = (table.rows.len(), &survey.pager);
    let has_other_pages = pager.next.is_some() || pager.previous.is_some() || pager.earlier.is_some();
    table.stated = survey.stated.map(|stated| stated as usize);
    table.gap = match table.stated {
        Some(stated) => (rows < stated).then_some(StateGap::ShortOfStated),
        // With more rows than are shown, it is the page that cuts the data into pages.
        None => (has_other_pages && rows <= shown.rows as usize).then_some(StateGap::MoreToLoad),
    };
}
