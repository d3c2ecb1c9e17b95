//! `page_grow`: single steps through a list, which leave the page as they made it.

use std::collections::HashSet;

use listwright_protocol::lists::{ListQuery, PagerKind};
use listwright_protocol::look::{FindControl, Finding, Purpose};
use listwright_protocol::{Code, Fault, Handle};
use listwright_study::page::shorten;
use serde_json::{Value, json};
use tokio::time::{Duration, Instant};

use super::collector::Collector;
use super::halt::Halt;
use super::line::Line;
use super::reader::Reader;
use super::readiness::{Expected, steady};
use super::sight::Sight;
use crate::act::Refs;
use crate::browsers::Tab;
use crate::urls;

/// No further step begins after this, so that the call ends in time.
const STEPPING_LIMIT: Duration = Duration::from_secs(20);
const REPORTED_ROWS: usize = 8;

pub struct Grower<'a> {
    refs: &'a Refs,
    reader: Reader,
    sight: Sight,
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
        let mut reader = Reader::new(tab.claim().await?, false, query, urls::pages_per_second(None)?);
        reader.stays = true;
        let sight = steady(&mut reader, None, &Expected::default(), None).await?;
        if sight.lines.is_empty() && named.is_none() {
            return Err(
                Code::NoList.because("This page has no list. Give its selector, or the text of a control to press.")
            );
        }
        reader.lock(&sight);
        Ok(Self { refs, reader, sight, named, backward, steps, deadline })
    }

    fn may_step(&mut self) -> bool {
        self.steps.checked_sub(1).map(|left| self.steps = left).is_some() && Instant::now() < self.deadline
    }

    /// The control that the caller named. It must be there for the first step, and may then run out.
    async fn named_control(&self, is_first: bool) -> Result<Option<Handle>, Fault> {
        let Some(label) = &self.named else { return Ok(None) };
        let tab = self.reader.tab();
        let wanted = self.refs.wanted(tab.public_id(), label)?;
        let query = FindControl { tab_id: tab.id, wanted, purpose: Purpose::Click, value: None, memory: None };
        match tab.browser.ask(query).await? {
            Finding::Found(found) => Ok(Some(found.target.handle)),
            Finding::Refused { code: Code::NoMatch | Code::NotUsable, .. } if !is_first => Ok(None),
            Finding::Refused { code, why } => Err(code.because(self.refs.write(tab.public_id(), &why))),
        }
    }

    async fn press(&mut self, control: Handle) -> Result<(), Fault> {
        let pressed = self.reader.press(vec![control], Some(self.reader.pace(self.sight.address()))).await?;
        self.settle_after(pressed).await
    }

    async fn settle_after(&mut self, moved: Sight) -> Result<(), Fault> {
        self.sight = steady(&mut self.reader, Some(moved), &Expected::default(), Some(self.sight.print())).await?;
        Ok(())
    }

    /// Scrolls, or presses "load more".
    pub async fn grow(mut self) -> Result<Value, Fault> {
        let mut collector = Collector::default();
        let before = collector.add_anyway(&self.sight.lines);
        let mut how = "none";
        while self.may_step() {
            let pager = self.sight.pager();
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
            if collector.add_anyway(&self.sight.lines) == 0 {
                break;
            }
            how = way;
        }
        let is_paged =
            matches!(self.sight.pager().kind, PagerKind::Link | PagerKind::Button) && self.sight.pager().next.is_some();
        Ok(json!({
            "grew": collector.count() > before,
            "rowsBefore": before,
            "rowsAfter": collector.count(),
            "how": how,
            "message": (how == "none" && is_paged).then_some("This list has pages: use mode walk, or list_extract for all of it."),
        }))
    }

    async fn scroll(&mut self) -> Result<(), Fault> {
        if !self.reader.paints().await? {
            let cause = Fault::from(Halt::cannot_paint());
            return Err(cause.code.because(format!("{cause} Bring it forward with tab_here, go: \"show\".")));
        }
        let (lines, down) = (&self.sight.lines, self.sight.pane.down);
        let top = match (lines.first(), lines.last()) {
            (Some(first), _) if self.backward => (first.bottom - down.shown).min(down.at - down.shown / 2).max(0),
            (_, Some(last)) => (last.top - down.shown / 8).max(down.at + down.shown / 2),
            _ => down.total,
        };
        let scrolled = self.reader.scroll(&self.sight, Some(top), None).await?;
        self.settle_after(scrolled).await
    }

    /// Turns pages in the tab itself.
    pub async fn walk(mut self) -> Result<Value, Fault> {
        let start = self.sight.clone();
        let mut turned = 0;
        while self.may_step() {
            let pager = self.sight.pager();
            let own =
                if self.backward { &pager.previous } else { &pager.next }.as_ref().filter(|_| self.named.is_none());
            let own = own.map(|control| control.handle);
            let Some(control) = self.named_control(turned == 0).await?.or(own) else { break };
            let before = (self.sight.print(), self.sight.address().clone());
            self.press(control).await?;
            if (self.sight.print(), self.sight.address().clone()) == before {
                break;
            }
            turned += 1;
        }
        let known: HashSet<_> = start.lines.iter().map(Line::print).collect();
        let fresh: Vec<_> = self.sight.lines.iter().filter(|line| !known.contains(&line.print())).collect();
        let url = (self.sight.address() != start.address()).then(|| urls::shown(self.sight.address()));
        Ok(json!({
            "grew": !fresh.is_empty(),
            "rowsBefore": start.lines.len(),
            "rowsAfter": self.sight.lines.len(),
            "how": if turned > 0 { "walk" } else { "none" },
            "changed": { "steps": turned, "page": self.sight.pager().current, "url": url, "newRows": fresh.len(), "firstRow": fresh.first().map(|line| words(line, None)) },
            "hasNext": self.sight.pager().next.is_some(),
            "wall": self.sight.wall(),
        }))
    }

    /// Opens collapsed groups and rows.
    pub async fn explore(mut self) -> Result<Value, Fault> {
        let before = self.sight.lines.len();
        let (mut pressed, mut opened) = (HashSet::new(), Vec::new());
        while self.may_step() {
            let closed = closed_controls(&self.sight)
                .filter(|_| self.named.is_none())
                .find(|control| !pressed.contains(control));
            let named = if pressed.is_empty() { self.named_control(true).await? } else { None };
            let Some(control) = named.or(closed) else { break };
            pressed.insert(control);
            let earlier = self.sight.lines.clone();
            self.reader.press(vec![control], None).await?;
            self.sight = self.reader.look_when_idle(60, 3000).await?;
            let was = |line: &Line| earlier.iter().find(|own| own.handle == line.handle);
            let gains = self.sight.lines.iter().map(|line| words(line, was(line)));
            opened.extend(gains.filter(|text| !text.is_empty()));
        }
        Ok(json!({
            "grew": !opened.is_empty(),
            "rowsBefore": before,
            "rowsAfter": self.sight.lines.len(),
            "how": if pressed.is_empty() { "none" } else { "explore" },
            "cut": (opened.len() > REPORTED_ROWS).then(|| format!("{} more: list_extract with expand reads them all.", opened.len() - REPORTED_ROWS)),
            "opened": opened[..opened.len().min(REPORTED_ROWS)],
            "stillClosed": closed_controls(&self.sight).filter(|control| !pressed.contains(control)).count(),
        }))
    }
}

fn closed_controls(sight: &Sight) -> impl Iterator<Item = Handle> {
    sight.pager().folded.iter().copied().chain(sight.lines.iter().filter_map(|line| line.opener))
}

/// The text of a row, without what it showed `earlier`.
fn words(line: &Line, earlier: Option<&Line>) -> String {
    let is_new = |column: u64, text: &str| earlier.is_none_or(|earlier| earlier.cell(column) != Some(text));
    let cells = line.cells.iter().filter(|(column, text)| is_new(*column, text) && !text.starts_with("http"));
    shorten(&cells.map(|(_, text)| text.as_str()).collect::<Vec<_>>().join(" | "), 160)
}
