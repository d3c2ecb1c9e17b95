//! `page_grow`: single steps through a list, which leave the page as they made it.

use std::collections::HashSet;

use listwright_protocol::lists::{ListQuery, PagerKind};
use listwright_protocol::look::{FindControl, Finding, Purpose};
use listwright_protocol::{Code, Fault, Handle};
use listwright_study::page::shorten;
use serde_json::{Value, json};
use tokio::time::{Duration, Instant};

use super::collector::Collector;
use super::expected::Expected;
use super::page::Page;
use super::reader::Reader;
use super::readiness::steady;
use super::row::Row;
use crate::act::Refs;
use crate::browsers::Tab;
use crate::runs::loader::WorkingTab;
use crate::runs::{Failure, Halt};
use crate::urls;

/// No further step begins after this, so that the call ends in time.
const STEPPING_LIMIT: Duration = Duration::from_secs(20);
const REPORTED_ROWS: usize = 8;

pub struct Grower<'a> {
    refs: &'a Refs,
    reader: Reader,
    page: Page,
    /// The control that the caller named.
    named: Option<String>,
    backward: bool,
    steps: u32,
    deadline: Instant,
}

impl<'a> Grower<'a> {
    pub async fn new(
        refs: &'a Refs,
        tab: &Tab,
        selector: Option<String>,
        named: Option<String>,
        backward: bool,
        steps: u32,
    ) -> Result<Self, Fault> {
        let deadline = Instant::now() + STEPPING_LIMIT;
        let query = ListQuery { selector, ..ListQuery::default() };
        let mut reader = Reader::new(WorkingTab::borrow(tab).await?, query, urls::pages_per_second(None)?);
        reader.stays = true;
        let page = steady(&reader, None, &Expected::default(), None).await?;
        if page.rows.is_empty() && named.is_none() {
            return Err(
                Code::NoList.because("This page has no list. Give its selector, or the text of a control to press.")
            );
        }
        reader.lock(&page);
        Ok(Self { refs, reader, page, named, backward, steps, deadline })
    }

    fn may_step(&mut self) -> bool {
        self.steps.checked_sub(1).map(|left| self.steps = left).is_some() && Instant::now() < self.deadline
    }

    /// The control that the caller named. It must be there for the first step, and may then run out.
    async fn named_control(&self, is_first: bool) -> Result<Option<Handle>, Fault> {
        let Some(label) = &self.named else { return Ok(None) };
        let tab = self.reader.tab.tab();
        let wanted = self.refs.wanted(tab.public_id(), label)?;
        let query = FindControl { tab_id: tab.id, wanted, purpose: Purpose::Click, value: None, memory: None };
        match tab.browser.ask(query).await? {
            Finding::Found(found) => Ok(Some(found.target.handle)),
            Finding::Refused { code: Code::NoMatch | Code::NotUsable, .. } if !is_first => Ok(None),
            Finding::Refused { code, why } => Err(code.because(self.refs.write(tab.public_id(), &why))),
        }
    }

    async fn press(&mut self, control: Handle) -> Result<(), Fault> {
        let pressed = self.reader.press(vec![control], Some(self.reader.pace(self.page.address()))).await?;
        self.settle_after(pressed).await
    }

    async fn settle_after(&mut self, moved: Page) -> Result<(), Fault> {
        self.page = steady(&self.reader, Some(moved), &Expected::default(), Some(self.page.print())).await?;
        Ok(())
    }

    /// Scrolls, or presses "load more".
    pub async fn grow(mut self) -> Result<Value, Fault> {
        let mut collector = Collector::default();
        let before = collector.add_anyway(&self.page.rows);
        let mut how = "none";
        while self.may_step() {
            let pager = self.page.pager();
            let own = if self.backward {
                pager.earlier.as_ref()
            } else {
                pager.next.as_ref().filter(|_| pager.kind == PagerKind::More)
            };
            let own = own.map(|control| control.handle).filter(|_| self.named.is_none());
            let way = match self.named_control(how == "none").await?.or(own) {
                Some(control) => self.press(control).await.map(|()| "more")?,
                None if self.named.is_some() => break,
                None => self.scroll().await.map(|()| "scroll")?,
            };
            if collector.add_anyway(&self.page.rows) == 0 {
                break;
            }
            how = way;
        }
        let is_paged = self.page.is_paged() && self.page.pager().next.is_some();
        Ok(json!({
            "grew": collector.count() > before,
            "rowsBefore": before,
            "rowsAfter": collector.count(),
            "how": how,
            "message": (how == "none" && is_paged).then_some("This list has pages: use mode walk, or list_extract for all of it."),
        }))
    }

    async fn scroll(&mut self) -> Result<(), Fault> {
        if !self.reader.tab.paints().await? {
            let cause = Fault::from(Halt::from(Failure::CannotPaint));
            return Err(cause.code.because(format!("{cause} Bring it forward with tab_here, go: \"show\".")));
        }
        let (rows, down) = (&self.page.rows, self.page.pane.down);
        let top = match (rows.first(), rows.last()) {
            (Some(first), _) if self.backward => (first.bottom - down.shown).min(down.at - down.shown / 2).max(0),
            (_, Some(last)) => (last.top - down.shown / 8).max(down.at + down.shown / 2),
            _ => down.total,
        };
        let scrolled = self.reader.scroll(&self.page, Some(top), None).await?;
        self.settle_after(scrolled).await
    }

    /// Turns pages in the tab itself.
    pub async fn walk(mut self) -> Result<Value, Fault> {
        let start = self.page.clone();
        let mut turned = 0;
        while self.may_step() {
            let pager = self.page.pager();
            let own =
                if self.backward { &pager.previous } else { &pager.next }.as_ref().filter(|_| self.named.is_none());
            let own = own.map(|control| control.handle);
            let Some(control) = self.named_control(turned == 0).await?.or(own) else { break };
            let before = (self.page.print(), self.page.address().clone());
            self.press(control).await?;
            if (self.page.print(), self.page.address().clone()) == before {
                break;
            }
            turned += 1;
        }
        let known: HashSet<_> = start.rows.iter().map(Row::print).collect();
        let fresh: Vec<_> = self.page.rows.iter().filter(|row| !known.contains(&row.print())).collect();
        let url = (self.page.address() != start.address()).then(|| urls::shown(self.page.address()));
        Ok(json!({
            "grew": !fresh.is_empty(),
            "rowsBefore": start.rows.len(),
            "rowsAfter": self.page.rows.len(),
            "how": if turned > 0 { "walk" } else { "none" },
            "changed": { "steps": turned, "page": self.page.pager().current, "url": url, "newRows": fresh.len(), "firstRow": fresh.first().map(|row| words(row, None)) },
            "hasNext": self.page.pager().next.is_some(),
            "wall": self.page.wall(),
        }))
    }

    /// Opens collapsed groups and rows.
    pub async fn explore(mut self) -> Result<Value, Fault> {
        let before = self.page.rows.len();
        let (mut pressed, mut opened) = (HashSet::new(), Vec::new());
        while self.may_step() {
            let closed =
                closed_controls(&self.page).filter(|_| self.named.is_none()).find(|control| !pressed.contains(control));
            let named = if pressed.is_empty() { self.named_control(true).await? } else { None };
            let Some(control) = named.or(closed) else { break };
            pressed.insert(control);
            let earlier = self.page.rows.clone();
            self.reader.press(vec![control], None).await?;
            self.page = self.reader.look_when_idle(60, 3000).await?;
            let was = |row: &Row| earlier.iter().find(|own| own.handle == row.handle);
            let gains = self.page.rows.iter().map(|row| words(row, was(row)));
            opened.extend(gains.filter(|text| !text.is_empty()));
        }
        Ok(json!({
            "grew": !opened.is_empty(),
            "rowsBefore": before,
            "rowsAfter": self.page.rows.len(),
            "how": if pressed.is_empty() { "none" } else { "explore" },
            "cut": (opened.len() > REPORTED_ROWS).then(|| format!("{} more: list_extract with expand reads them all.", opened.len() - REPORTED_ROWS)),
            "opened": opened[..opened.len().min(REPORTED_ROWS)],
            "stillClosed": closed_controls(&self.page).filter(|control| !pressed.contains(control)).count(),
        }))
    }
}

fn closed_controls(page: &Page) -> impl Iterator<Item = Handle> {
    page.pager().folded.iter().copied().chain(page.rows.iter().filter_map(|row| row.opener))
}

/// The text of a row, without what it showed `earlier`.
fn words(row: &Row, earlier: Option<&Row>) -> String {
    let is_new = |column: u64, text: &str| earlier.is_none_or(|earlier| earlier.cell(column) != Some(text));
    let cells = row.cells.iter().filter(|(column, text)| is_new(*column, text) && !text.starts_with("http"));
    shorten(&cells.map(|(_, text)| text.as_str()).collect::<Vec<_>>().join(" | "), 160)
}
