//! Reads one page after another, until it sees an end or has a doubt.

mod barren;
mod letters;
mod rewinding;
mod second_look;
mod turning;

use std::sync::Arc;

use listwright_protocol::lists::{Lead, LeadBasis, LeadWay, ListData, ReadListData, Wall};
use listwright_protocol::{Address, Fault};

use self::barren::Barren;
use super::Job;
use super::expected::Expected;
use super::head::Head;
use super::look_ahead::LookAhead;
use super::page::Page;
use super::reader::Reader;
use super::row::Row;
use super::sweep::{self, Swept};
use super::writer::Writer;
use crate::runs::loader::{Fence, Loader, WorkingTab};
use crate::runs::verdict::End;
use crate::runs::{Doubt, Failure, Halt, Untried};

pub struct Paging<'j> {
    job: &'j Job,
    pub reader: Reader,
    /// The tab in which the work began, which may be the person's.
    pub first_tab: Arc<WorkingTab>,
    /// How many pages that tab was turned, forward less backward.
    pub turned_in_place: i64,
    loader: Loader,
    ahead: LookAhead,
    expected: Expected,
    /// The pages that had new rows, in order.
    trail: Vec<Visit>,
    /// Scrolling or pressing has added rows to a page, so the others need a tab too.
    has_grown: bool,
    /// The control for the next page has been seen to work.
    has_turned: bool,
    /// How many more times pages may be read again because the list shrank.
    steps_back: u32,
}

/// A page, and how it was reached.
struct Turn {
    page: Page,
    /// Its address alone leads to it.
    is_addressed: bool,
}

/// What is kept of a page, to be compared with it later.
struct Visit {
    address: Option<Address>,
    print: u64,
    marks: Vec<u64>,
}

enum Onward {
    Page(Box<Turn>),
    End(End),
}

impl<'j> Paging<'j> {
    pub fn new(job: &'j Job, reader: Reader, first: &Page) -> Self {
        Self {
            job,
            loader: Loader::new(reader.browser().clone(), job.pace, Fence::around(Some(first.address().clone()))),
            first_tab: reader.tab.clone(),
            reader,
            turned_in_place: 0,
            ahead: LookAhead::default(),
            expected: Expected::like(first),
            trail: Vec::new(),
            has_grown: false,
            has_turned: false,
            steps_back: second_look::MOST_STEPS_BACK,
        }
    }

    /// Reads from `first` to the end. Unless the run `is_resumed`, a list that was opened in its middle is read from its start.
    pub async fn read(&mut self, first: Page, is_resumed: bool, writer: &mut Writer<'_>) -> Result<End, Halt> {
        self.reader.lock(&first);
        if first.lost_frame {
            writer.doubt(Doubt::FrameLost);
        }
        let opening = first.clone();
        let mut turn = Turn { page: first, is_addressed: true };
        if is_resumed {
            self.has_turned = writer.cursor.head.as_ref().is_some_and(|head| head.address != *opening.address());
        } else {
            turn = self.rewind(turn, writer).await?;
        }
        let has_rewound = turn.page.print() != opening.print();
        let end = match turn.page.reading.index.clone() {
            Some(index) => self.read_index(index, turn, is_resumed, writer).await,
            None => self.read_pages(turn, writer).await.map(|(end, _)| end),
        };
        if matches!(end, Err(Halt::Doubt(Doubt::RowLimit(_) | Doubt::PageLimit(_) | Doubt::PressLimit))) {
            // A resumed run loads the page anew, and could not know that its total had changed.
            if let Ok(data) = self.data_of(&opening, writer).await {
                writer.learn_of_changes(&data);
            }
        }
        let end = end?;
        // The page that the person named is itself a witness.
        let was_met = !has_rewound
            || self.trail.iter().any(|visit| opening.rows.iter().any(|row| visit.marks.contains(&row.mark())))
            || writer.knows_most(&opening);
        if !was_met {
            writer.doubt(Doubt::OpeningMissed);
        }
        Ok(end)
    }

    async fn data_of(&self, page: &Page, writer: &Writer<'_>) -> Result<ListData, Fault> {
        let call = ReadListData { tab_id: self.reader.tab_id(), frame: page.frame(), sample: writer.sample() };
        self.reader.browser().ask(call).await
    }

    /// Also gives the last page that was reached.
    async fn read_pages(&mut self, mut turn: Turn, writer: &mut Writer<'_>) -> Result<(End, Page), Halt> {
        let mut barren = Barren::default();
        self.trail.clear();
        loop {
            turn = self.step_back(turn, writer).await?;
            let has_rows = !turn.page.rows.is_empty();
            if has_rows && self.expected.is_truncated(&turn.page) {
                turn = self.load_again(turn, writer).await?;
            }
            let Swept { last: shown, end, turned_to } = if has_rows && writer.turn_to(&turn.page, turn.is_addressed) {
                let has_passed_repeats = std::mem::take(&mut barren).has_repeats();
                self.confirm_insertion(has_passed_repeats, &mut turn, writer).await?;
                self.take(turn, writer).await?
            } else {
                if !has_rows {
                    writer.testimony().hear_pager(&turn.page);
                }
                if writer.has_all(0) || barren.ends_with(&turn, &self.trail, writer.rows()) {
                    return self.end(End::NoMoreRows, turn.page, writer).await;
                }
                Swept { last: turn.page, end: End::NoMoreRows, turned_to: None }
            };
            if shown.reading.cut {
                return Err(Failure::TooLarge.into());
            }
            if let Some(wall) = shown.wall() {
                return Err(self.reader.halt_at(wall, shown.address()));
            }
            let onward = match turned_to {
                Some(page) => self.turned_by_lead(page),
                None => self.onward(&shown, end, &barren, writer).await?,
            };
            match onward {
                Onward::Page(next) => turn = *next,
                Onward::End(end) => return self.end(end, shown, writer).await,
            }
        }
    }

    /// Stores the rows of a page that has new ones.
    async fn take(&mut self, Turn { page, is_addressed }: Turn, writer: &mut Writer<'_>) -> Result<Swept, Halt> {
        let is_first = self.trail.is_empty();
        self.has_turned |= !is_first;
        self.trail.push(Visit {
            address: is_addressed.then(|| page.address().clone()),
            print: page.print(),
            marks: page.rows.iter().map(Row::mark).collect(),
        });
        if is_addressed || !is_first {
            writer.note_head(&page, is_first);
        }
        if !page.is_rendered() {
            writer.store(page.rows.to_vec())?;
            writer.testimony().hear_pager(&page);
            return Ok(Swept { last: page, end: End::LastPage, turned_to: None });
        }
        // Once a page has shown that scrolling adds nothing, the others are spared it, but for one that seems the last.
        let pager = page.pager();
        let may_grow = is_first
            || self.has_grown
            || (pager.next.is_none() && (pager.current.is_none() || pager.current != pager.last));
        let (mut swept, has_grown) =
            sweep::read_page(&mut self.reader, self.job, page, may_grow, self.has_turned, writer).await?;
        if has_grown {
            self.has_grown = true;
            self.loader.stop_fetching();
        }
        let shown = &mut swept.last;
        if shown.pager().next.is_none() && !shown.activity.idle() && !writer.has_all(0) && swept.turned_to.is_none() {
            // A pager may be drawn, or enabled again, only after the rows.
            shown.reading.pager = self.reader.look_when_idle(100, 2000).await?.reading.pager;
        }
        writer.testimony().hear_pager(shown);
        Ok(swept)
    }

    fn turned_by_lead(&mut self, page: Page) -> Onward {
        self.turned_in_place += i64::from(!self.reader.tab.is_own);
        Onward::Page(Turn { page, is_addressed: false }.into())
    }

    /// The page after `shown`. `end` is how the list ends if there is none.
    async fn onward(
        &mut self,
        shown: &Page,
        end: End,
        barren: &Barren,
        writer: &mut Writer<'_>,
    ) -> Result<Onward, Halt> {
        let end = if self.has_turned && end != End::NoMoreRows { End::LastPage } else { end };
        let next = shown.pager().next.as_ref().filter(|_| shown.is_paged());
        let has_moved =
            self.has_turned && writer.cursor.head.as_ref().is_some_and(|head| head.address != *shown.address());
        let links: Vec<_> =
            shown.pager().leads.iter().filter(|lead| lead.is_link(LeadWay::Onward, has_moved)).collect();
        let is_counted = writer.has_all(0);
        if next.is_none() && (is_counted || links.is_empty()) {
            let is_unsafe = |lead: &&Lead| lead.basis == LeadBasis::Unsafe && lead.way == LeadWay::Onward;
            let reported = shown
                .pager()
                .leads
                .iter()
                .find(is_unsafe)
                .filter(|lead| !self.has_turned || lead.control.address.is_some());
            return reported
                .map_or(Ok(Onward::End(end)), |lead| Err(Doubt::Control(lead.label.clone(), Untried::Unsafe).into()));
        }
        match writer.check_room() {
            Err(_) if is_counted => return Ok(Onward::End(end)),
            room => room?,
        }
        if let Some(next) = next {
            // A resumed run has no trail back to the start, and its stored rows may not tell that they come again.
            let is_start = |head: &Head| !head.is_of_this_run && next.address.as_ref() == Some(&head.address);
            let wraps =
                writer.cursor.head.as_ref().is_some_and(is_start) && next.address.as_ref() != Some(shown.address());
            if wraps || barren.has_been_at(next.address.as_ref(), &self.trail) {
                return Ok(Onward::End(End::NoMoreRows));
            }
            let turn = self.follow(shown, next, 1, writer).await?;
            // Sites send a visitor back to the start at a cap or a lost session too. Only a short page was surely the last.
            let is_sent_back = next
                .address
                .as_ref()
                .is_some_and(|asked| turn.is_addressed && asked != turn.page.address())
                && matches!(&self.trail[..], [first, _, ..] if first.print == turn.page.print() && shown.rows.len() >= first.marks.len());
            if is_sent_back {
                return Err(Doubt::SentBack.into());
            }
            return self.check_turn(shown, turn, writer);
        }
        for lead in links {
            if !barren.has_been_at(lead.control.address.as_ref(), &self.trail)
                && let Some(turn) = self.try_link(shown, &lead.control, writer).await?
            {
                return self.check_turn(shown, turn, writer);
            }
        }
        Ok(Onward::End(end))
    }

    /// Looks for signs that a turn lost rows, or that a press which changed nothing was not the end.
    fn check_turn(&self, before: &Page, turn: Turn, writer: &mut Writer) -> Result<Onward, Halt> {
        let (after, pager) = (&turn.page, before.pager());
        if let Some(refusal) = after.refusal.filter(sweep::is_transient) {
            writer.doubt(sweep::refused(refusal));
        }
        if let (Some(from), Some(to)) = (pager.current, after.pager().current)
            && to > from + 1
        {
            writer.doubt(Doubt::SkippedPages { from, to });
        }
        if after.rows.is_empty() || after.print() == before.print() {
            // On a page with no rows, a request that looks like a long poll may as well be the one for them.
            let may_await_rows = after.rows.is_empty() && !after.reading.ended && after.activity.lingering > 0;
            if after.activity.loading || after.activity.requests > 0 || may_await_rows {
                return Err(Failure::StillLoading.into());
            }
            let has_moved = turn.is_addressed
                || after.rows.is_empty()
                || after.document != before.document
                || after.pager().current != pager.current
                || after.reading.first_row != before.reading.first_row;
            if self.reader.has_lost_press() && !has_moved {
                return Err(Doubt::LostPress.into());
            } else if !has_moved && after.answers == before.answers {
                // Some lists never disable their Next. One that has never worked may want a real click.
                let is_last = pager.current.is_some() && pager.current == pager.last;
                let dead = Doubt::Control("for the next page".into(), Untried::Dead);
                return if self.has_turned || is_last { Ok(Onward::End(End::NoMoreRows)) } else { Err(dead.into()) };
            }
        }
        Ok(Onward::Page(turn.into()))
    }

    /// Hears the last witnesses of an end that has been seen.
    async fn end(&mut self, end: End, last: Page, writer: &mut Writer<'_>) -> Result<(End, Page), Halt> {
        if writer.has_all(0) {
            // A feed may have changed its total in the loads that came before the first look.
            if last.activity.lazy
                && let Ok(data) = self.data_of(&last, writer).await
            {
                writer.learn_of_changes(&data);
            }
            return Ok((end, last));
        }
        // After a short page, the list had ended anyway.
        let was_full = self.trail.last().is_some_and(|visit| visit.marks.len() >= self.expected.rows);
        if last.reading.trouble || (was_full && self.expected.has_unknown_notice(&last)) {
            return Err(Failure::ErrorPage.into());
        }
        if last.is_rendered() {
            let data = self.data_of(&last, writer).await?;
            writer.learn_from_data(&data);
            if data.signed_out {
                return Err(self.reader.halt_at(Wall::Login, last.address()));
            } else if data.failed {
                return Err(Failure::ErrorPage.into());
            }
        }
        if let Some(remark) = self.expected.parting_remark(&last).filter(|_| end == End::LastPage) {
            writer.testimony().hear_parting_remark(remark);
        }
        self.check_first_page(&last, writer).await;
        Ok((end, last))
    }
}
