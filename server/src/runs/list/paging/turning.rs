//! Goes to another page of the list, by its address or by a press.

use listwright_protocol::lists::{Control, ListQuery, PagerKind};
use listwright_protocol::{Address, Code};

use super::super::loading::ListPages;
use super::super::page::Page;
use super::super::readiness::steady;
use super::super::sweep;
use super::super::writer::Writer;
use super::{Paging, Turn};
use crate::runs::loader::{Loaded, Retries, fetchable_origin};
use crate::runs::{Doubt, Failure, Halt};
use crate::urls;

impl Paging<'_> {
    /// Goes `pages` on, or back, by one control.
    pub(super) async fn follow(
        &mut self,
        shown: &Page,
        control: &Control,
        pages: i64,
        writer: &Writer<'_>,
    ) -> Result<Turn, Halt> {
        let is_link =
            shown.pager().kind == PagerKind::Link || shown.pager().leads.iter().any(|lead| lead.control == *control);
        match control.address.as_ref().filter(|_| is_link) {
            Some(address) => self.open(shown, control, address, pages, writer).await,
            None => self.press(shown, control, pages).await,
        }
    }

    pub(super) async fn open(
        &mut self,
        shown: &Page,
        link: &Control,
        address: &Address,
        pages: i64,
        writer: &Writer<'_>,
    ) -> Result<Turn, Halt> {
        let document = |address: &Address| address.expose().split('#').next().map(str::to_owned);
        let is_route = document(address) == document(shown.address());
        // A link in a frame leads that frame, whose page may not stand alone.
        if shown.frame() != 0 || (is_route && self.reader.tab.is_own) {
            let turn = self.press(shown, link, pages).await?;
            return Ok(Turn { is_addressed: shown.frame() == 0 && turn.page.address() != shown.address(), ..turn });
        }
        if pages == 1
            && !self.has_grown
            && fetchable_origin(address).is_some()
            && urls::same_origin(address, shown.address())
        {
            self.prepare_to_fetch(shown, address, writer).await;
        }
        let page = match self.load(address).await {
            Err(halt) if halt.failure() == Some(&Failure::Unrecognised) && self.has_other_list(address).await => {
                return Err(Doubt::OtherLayout(urls::shown(address)).into());
            }
            loaded => loaded?,
        };
        Ok(Turn { page, is_addressed: true })
    }

    /// Follows a link that only its address recommends. `None` if it is not the way to more rows.
    pub(super) async fn try_link(
        &mut self,
        shown: &Page,
        link: &Control,
        writer: &Writer<'_>,
    ) -> Result<Option<Turn>, Halt> {
        let turn = match self.follow(shown, link, 1, writer).await {
            Err(halt) if !self.has_turned && matches!(halt.failure(), Some(Failure::Status { status: 404, .. })) => {
                return Ok(None);
            }
            turn => turn?,
        };
        // A filter or another order shows the same rows again. Once links have turned pages, repeats are an overlap.
        Ok(Some(turn).filter(|turn| self.has_turned || !writer.knows_most(&turn.page)))
    }

    fn pages(&self) -> ListPages<'_> {
        let (query, is_spent) = (&self.reader.query, self.reader.tab.is_own);
        ListPages { query, pages_per_second: self.job.pace, expected: &self.expected, ahead: &self.ahead, is_spent }
    }

    /// Has the loader compare the first page with its HTML, and fetch ahead if they agree.
    async fn prepare_to_fetch(&self, shown: &Page, next: &Address, writer: &Writer<'_>) {
        let (pages, tab) = (self.pages(), &self.reader.tab);
        if shown.is_rendered() && !self.loader.knows(next) {
            // With no pace to keep, the comparison need not hold the next pages up.
            let ahead = async {
                if self.job.pace == 0.0 && self.reader.looks_ahead {
                    self.ahead.fill(&pages, tab.tab(), shown, next, writer);
                }
            };
            tokio::join!(self.loader.compare(&pages, tab, shown), ahead);
        }
        match self.loader.anchor_for(next).filter(|_| self.reader.looks_ahead) {
            Some(anchor) => self.ahead.fill(&pages, anchor.tab(), shown, next, writer),
            None => self.ahead.clear(),
        }
    }

    /// The person's tab stays where it is.
    pub(super) async fn load(&mut self, address: &Address) -> Result<Page, Halt> {
        self.loader.give_back(self.reader.tab.clone());
        let Loaded { mut page, tab } = self.loader.load(&self.pages(), 0, address).await?;
        self.reader.tab = tab.unwrap_or(self.reader.tab.clone());
        self.reader.promote(&mut page);
        Ok(page)
    }

    pub(super) async fn render(&mut self, address: &Address) -> Result<Page, Halt> {
        self.loader.give_back(self.reader.tab.clone());
        let (mut page, tab) = self.loader.render(&self.pages(), address).await?;
        self.reader.tab = tab;
        self.reader.promote(&mut page);
        Ok(page)
    }

    /// Whether a page that lacks this list, and is no error, has another one.
    async fn has_other_list(&self, address: &Address) -> bool {
        let (query, expected) = (ListQuery::default(), Default::default());
        let afresh = ListPages { query: &query, expected: &expected, ..self.pages() };
        self.loader.render(&afresh, address).await.is_ok_and(|(page, _)| !page.rows.is_empty())
    }

    pub(super) async fn press(&mut self, shown: &Page, control: &Control, pages: i64) -> Result<Turn, Halt> {
        let page = self.press_until_answered(shown, control).await?;
        self.turned_in_place += if self.reader.tab.is_own || page.print() == shown.print() { 0 } else { pages };
        let path = |page: &Page| page.address().expose().split(['?', '#']).next().map(str::to_owned);
        match self.expected.prove(&page) {
            Ok(()) if page.arrival.is_truncated => Err(Failure::Truncated.into()),
            Ok(()) => Ok(Turn { page, is_addressed: false }),
            Err(Failure::Wall(wall)) => Err(self.reader.halt_at(wall, shown.address())),
            Err(Failure::Unrecognised) if path(&page) != path(shown) => Err(Doubt::LeftThePage.into()),
            Err(failure) => Err(failure.into()),
        }
    }

    async fn press_until_answered(&mut self, shown: &Page, control: &Control) -> Result<Page, Halt> {
        let (mut handle, mut retries, mut stale_tries) = (control.handle, Retries::default(), 0..3);
        let is_next = shown.pager().next.as_ref() == Some(control);
        if !shown.is_rendered() {
            // The page was fetched, and its button exists only once it is rendered.
            let rendered = self.render(shown.address()).await?;
            handle = rendered.pager().next.as_ref().map_or(handle, |next| next.handle);
        }
        let reader = &self.reader;
        loop {
            let page = match reader.press(vec![handle], Some(reader.pace(shown.address()))).await {
                Ok(first) => steady(reader, Some(first), &self.expected, Some(shown.print())).await?,
                Err(fault) if fault.code == Code::StaleRef && stale_tries.next().is_some() => {
                    let redrawn = reader.look().await?;
                    let next =
                        redrawn.pager().next.as_ref().filter(|_| is_next && redrawn.rows.len() == shown.rows.len());
                    handle = next
                        .filter(|_| reader.tab.is_own || redrawn.document == shown.document)
                        .ok_or(Doubt::LeftThePage)?
                        .handle;
                    continue;
                }
                Err(fault) => return Err(fault.into()),
            };
            let is_unmoved = page.rows.is_empty() || page.print() == shown.print();
            if let Some(wall) = page.wall().filter(|_| is_unmoved) {
                return Err(reader.halt_at(wall, shown.address()));
            }
            let Some(refusal) = page.refusal.filter(|_| is_unmoved) else { return Ok(page) };
            let halt = sweep::refused(refusal).into();
            // Pressing again is safe only where the pager shows that it has not moved on.
            match page.pager().next.as_ref().filter(|_| is_next && page.pager().current == shown.pager().current) {
                Some(next) if retries.again(reader.browser(), shown.address(), &halt).await => handle = next.handle,
                _ => return Err(halt),
            }
        }
    }
}
