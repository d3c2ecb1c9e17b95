//! Goes to the first page of a list that was opened in its middle, or at its end.

use listwright_protocol::Address;
use listwright_protocol::lists::{Control, LeadWay};

use super::super::expected::Expected;
use super::super::numbering::Numbering;
use super::super::page::Page;
use super::super::writer::Writer;
use super::{Paging, Turn};
use crate::runs::{Doubt, Failure, Halt};

const MOST_PAGES_BACK: u32 = 200;

impl Paging<'_> {
    pub(super) async fn rewind(&mut self, mut turn: Turn, writer: &mut Writer<'_>) -> Result<Turn, Halt> {
        let has_page_limit = self.job.pages.is_some();
        let mut seen = vec![turn.page.print()];
        for _ in 0..if has_page_limit { 0 } else { MOST_PAGES_BACK } {
            let Some((back, pages, is_sure)) = way_back(&turn.page, seen.len() > 1) else { break };
            let earlier = match self.follow(&turn.page, &back, pages, writer).await {
                // The link was never disabled, or was only a lead.
                Err(halt) if is_nowhere(&halt) && may_lead_nowhere(&turn.page, &back, is_sure) => None,
                earlier => Some(earlier?),
            };
            let earlier = match earlier {
                // It has lost its pager, and would pass for the first.
                Some(cut) if self.expected.is_truncated(&cut.page) => return Err(Failure::Truncated.into()),
                Some(earlier) if !earlier.page.rows.is_empty() => earlier,
                // An empty page in the middle of the list has earlier ones before it.
                Some(empty) if is_inside(&empty.page) || links_to_earlier_page(&empty.page) => {
                    turn = empty;
                    continue;
                }
                earlier => return self.come_back(turn, earlier, writer).await,
            };
            let print = earlier.page.print();
            turn = Turn { is_addressed: true, ..earlier };
            self.expected = Expected::like(&turn.page);
            // One page may come with the rows of its neighbour.
            let is_echo = back.address.is_some() && seen.iter().position(|&own| own == print) == Some(seen.len() - 1);
            if seen.contains(&print) && !(is_echo && links_to_earlier_page(&turn.page)) {
                return Ok(turn);
            }
            seen.push(print);
        }
        if is_inside(&turn.page) || way_back(&turn.page, seen.len() > 1).is_some() {
            writer.doubt(Doubt::BeganInside { has_page_limit });
        }
        Ok(turn)
    }

    /// Returns to the first page, from `before` it.
    async fn come_back(&mut self, first: Turn, before: Option<Turn>, writer: &Writer<'_>) -> Result<Turn, Halt> {
        let pressed = before.filter(|before| !before.is_addressed).map(|before| before.page);
        let page = match pressed.as_ref().and_then(|page| Some((page, page.pager().next.as_ref()?))) {
            Some((page, next)) => self.follow(page, next, 1, writer).await?.page,
            None => self.render(first.page.address()).await?,
        };
        if page.rows.is_empty() && !first.page.rows.is_empty() {
            Err(Doubt::LeftThePage.into())
        } else {
            Ok(Turn { page, ..first })
        }
    }
}

fn is_nowhere(halt: &Halt) -> bool {
    matches!(halt.failure(), Some(Failure::Status { status: 400 | 404, .. } | Failure::Unrecognised))
}

/// Whether neither the page nor the link's address says that there is an earlier page.
fn may_lead_nowhere(page: &Page, back: &Control, is_sure: bool) -> bool {
    // A first page often has no number, so a guess at page 1 may fail.
    back.address.is_some() && !(is_sure && is_inside(page)) && !names_a_page(page, back, if is_sure { 1 } else { 2 })
}

/// Whether the link's address is that of the page before this one, with a number of at least `least`.
fn names_a_page(page: &Page, back: &Control, least: u64) -> bool {
    let infer = |back: &Address| Numbering::infer(back.expose(), page.address().expose(), true, page.rows.len());
    back.address.as_ref().and_then(infer).is_some_and(|numbering| numbering.current() >= least)
}

fn links_to_earlier_page(page: &Page) -> bool {
    way_back(page, false).is_some_and(|(back, ..)| names_a_page(page, &back, 1))
}

/// Whether the page says by a number that it is not the first.
fn is_inside(page: &Page) -> bool {
    // In a list that scrolls, a range tells only what is in view.
    page.pager().current.is_some_and(|page| page > 1)
        || (page.reading.first_row.is_some_and(|number| number > 1) && page.pane.down.at == 0)
}

/// The control, how many pages it turns, and whether the pager vouches for it. `has_turned` once a page back was found.
fn way_back(page: &Page, has_turned: bool) -> Option<(Control, i64, bool)> {
    let pager = page.pager();
    if pager.current == Some(1) || page.reading.first_row == Some(1) {
        return None;
    }
    let first = pager.first.as_ref().zip(pager.current).map(|(first, current)| (first, 1 - i64::from(current), true));
    let previous = pager.previous.as_ref().map(|previous| (previous, -1, true));
    let lead = pager.leads.iter().find(|lead| lead.is_link(LeadWay::Back, has_turned));
    first
        .or(previous)
        .or(lead.map(|lead| (&lead.control, -1, false)))
        .map(|(control, pages, is_sure)| (control.clone(), pages, is_sure))
}
