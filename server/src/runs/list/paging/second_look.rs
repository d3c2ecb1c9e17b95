//! Reads pages again, where a witness says that the list changed or a page looks wrong.

use super::super::head::Head;
use super::super::page::Page;
use super::super::row::Row;
use super::super::writer::Writer;
use super::{Paging, Turn};
use crate::runs::verdict::Total;
use crate::runs::{Doubt, Failure, Halt};

pub const MOST_STEPS_BACK: u32 = 12;

impl Paging<'_> {
    /// When the total has fallen, rows may have slid to pages that were passed. Goes back until it meets a known row.
    pub(super) async fn step_back(&mut self, mut turn: Turn, writer: &mut Writer<'_>) -> Result<Turn, Halt> {
        let Some(fall) = writer.fall_on(&turn.page) else { return Ok(turn) };
        let (mut pages, mut rows) = (0, 0);
        // Rows slide up when others go, so one that stands on top of both pages is pinned there.
        let (latest, tops) =
            (self.trail.last().map_or(&[][..], |visit| &visit.marks), turn.page.rows.iter().map(Row::mark));
        let pinned: Vec<_> = tops.zip(latest).take_while(|(own, theirs)| own == *theirs).map(|(own, _)| own).collect();
        while !writer.joins_on(&turn.page, &pinned)
            && let Some(visit) = self.trail.last()
        {
            let Some(address) = visit.address.clone().filter(|_| self.steps_back > 0) else {
                writer.doubt(Doubt::Shifted);
                break;
            };
            (pages, rows, self.steps_back) = (pages + 1, rows + visit.marks.len(), self.steps_back - 1);
            self.trail.pop();
            self.ahead.clear();
            turn = Turn { page: self.load(&address).await?, is_addressed: true };
        }
        // A resumed run has no trail to the pages before its cursor.
        if self.trail.is_empty() && writer.pages_begun() > pages && !writer.joins_on(&turn.page, &pinned) {
            writer.doubt(Doubt::Shifted);
        }
        if pages > 0 {
            writer.revisit(pages, rows + fall as usize);
        }
        Ok(turn)
    }

    /// New rows after a page of nothing but repeats mean that rows were inserted above, or that the site answered
    /// for one page with another. Only an insertion has changed the page before too.
    pub(super) async fn confirm_insertion(
        &mut self,
        has_passed_repeats: bool,
        turn: &mut Turn,
        writer: &mut Writer<'_>,
    ) -> Result<(), Halt> {
        // A total tells by itself, and a page that grew has loaded those that it links to.
        let is_unexplained = has_passed_repeats && !self.has_grown && writer.testimony().total().is_none();
        let Some(before) = self.trail.last().filter(|_| is_unexplained) else { return Ok(()) };
        let print = before.print;
        let Some(address) = before.address.clone().filter(|_| turn.is_addressed) else {
            writer.doubt(Doubt::PageRepeated);
            return Ok(());
        };
        let again = self.load(&address).await?;
        if again.print() == print {
            writer.doubt(Doubt::PageRepeated);
        }
        if again.is_rendered() && turn.page.is_rendered() {
            turn.page = self.render(&turn.page.address().clone()).await?;
        }
        Ok(())
    }

    /// Gives a page that stops halfway one more try. Its last row may be cut too, so that one is not kept.
    pub(super) async fn load_again(&mut self, mut turn: Turn, writer: &mut Writer<'_>) -> Result<Turn, Halt> {
        if turn.is_addressed {
            turn.page = self.load(&turn.page.address().clone()).await?;
        }
        if !self.expected.is_truncated(&turn.page) {
            return Ok(turn);
        }
        // A resumed run must begin at a whole page, by which it can tell whether this one is still cut.
        if writer.turn_to(&turn.page, false) {
            // A stated total can still show that nothing is missing, unless the last row has lost cells.
            let is_all = writer.has_all(turn.page.rows.len()) && self.expected.fills_last_row(&turn.page);
            let kept = turn.page.rows.len() - usize::from(!is_all);
            writer.store(turn.page.rows[..kept].to_vec())?;
        }
        Err(Failure::Truncated.into())
    }

    /// Reads the first page again: where it can be fetched, and in any case if the run has paused since.
    pub(super) async fn check_first_page(&mut self, last: &Page, writer: &mut Writer<'_>) {
        let is_due = |head: &Head| {
            (head.has_second_page() || (last.rows.is_empty() && head.address != *last.address()))
                && (!head.is_of_this_run || self.loader.anchor_for(&head.address).is_some())
        };
        let Some(head) = writer.cursor.head.clone().filter(is_due) else { return };
        // The rows are all read, so a failure now takes nothing from them.
        let total = writer.testimony().total();
        if total.is_some_and(|total| total.risen == 0) {
            return;
        }
        let Ok(again) = self.load(&head.address).await else { return };
        let marks = writer.unnumbered_marks(&again);
        match total {
            None if head.has_shifted(&marks) => writer.doubt(Doubt::Shifted),
            Some(Total { first, latest, risen }) if head.is_replaced(&marks, risen) => {
                writer.doubt(Doubt::OtherTotal { from: first, to: latest });
            }
            _ => {}
        }
    }
}
