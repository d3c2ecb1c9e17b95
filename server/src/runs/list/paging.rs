//! Reads one page after another until the rows stop being new.

use listwright_protocol::lists::{Control, PagerKind};
use listwright_protocol::{Address, Code};

use super::Job;
use super::fast_path::FastPath;
use super::halt::Halt;
use super::ledger::Ledger;
use super::reader::Reader;
use super::readiness::{Expected, steady};
use super::sight::Sight;
use super::sweep::{self, Swept};
use super::visits;
use crate::runs::{Retries, Why};
use crate::urls;

const MOST_EMPTY_PAGES: u32 = 2;
const MOST_PAGES_BACK: u32 = 200;

pub struct Pages<'j> {
    job: &'j Job,
    pub reader: Reader,
    /// The person's tab, once the work has moved on to a tab of its own.
    pub left_behind: Option<Reader>,
    /// How many pages the person's tab was turned, forward less backward.
    pub turned_in_place: i64,
    fast: FastPath,
    expected: Expected,
    left_over: LeftOver,
}

/// What the latest page with new rows said was still to come.
#[derive(Default)]
struct LeftOver {
    pages: u32,
    has_next: bool,
}

impl LeftOver {
    fn update(&mut self, shown: &Sight) {
        let pager = shown.pager();
        if shown.reading.ended {
            *self = Self::default();
        } else if !shown.lines.is_empty() {
            let named = pager.last.zip(pager.current).map(|(last, current)| last.saturating_sub(current));
            *self = Self { pages: named.unwrap_or(self.pages.saturating_sub(1)), has_next: pager.next.is_some() };
        }
    }
}

/// A page, and how it was reached.
struct Turn {
    sight: Sight,
    is_addressed: bool,
    is_rendered: bool,
}

impl<'j> Pages<'j> {
    pub fn new(job: &'j Job, reader: Reader) -> Self {
        Self {
            job,
            reader,
            left_behind: None,
            turned_in_place: 0,
            fast: FastPath::default(),
            expected: Expected::default(),
            left_over: LeftOver::default(),
        }
    }

    /// Reads from `first` to the end. With `rewind`, a list that was opened in its middle is read from its start.
    pub async fn read(&mut self, first: Sight, rewind: bool, ledger: &mut Ledger<'_>) -> Result<(), Halt> {
        self.reader.lock(&first);
        let mut turn = Turn { sight: first, is_addressed: true, is_rendered: true };
        if rewind {
            turn = self.rewind(turn, ledger).await?;
        }
        self.expected = Expected::like(&turn.sight);
        self.read_on(turn, ledger).await?;
        match self.left_over {
            _ if ledger.lacking(0) == Some(0) => Ok(()),
            LeftOver { has_next: true, .. } if self.reader.lost_press => Err(Halt::short(
                Why::Interrupted,
                "The connection to Chrome ended during a press for more rows. Resume to go on.",
            )),
            LeftOver { pages: 0, .. } => Ok(()),
            LeftOver { pages, .. } => Err(Halt::short(
                Why::PagesFailed,
                format!("The pager names {pages} more pages, but going on gave no new rows."),
            )),
        }
    }

    async fn read_on(&mut self, mut turn: Turn, ledger: &mut Ledger<'_>) -> Result<(), Halt> {
        // Once a page has shown that scrolling adds nothing, the others are spared it.
        let mut may_grow = true;
        let mut empty_pages = 0;
        while turn.sight.lines.is_empty() || ledger.turn_to(&turn.sight, turn.is_addressed) {
            let mut shown = turn.sight;
            if shown.lines.is_empty() {
                empty_pages += 1;
            } else if turn.is_rendered {
                let swept = sweep::page(&mut self.reader, self.job, shown, may_grow, ledger).await?;
                let Swept { last, needs_tab } = swept;
                (shown, may_grow, empty_pages) = (last, needs_tab, 0);
                if needs_tab {
                    self.fast.give_up();
                }
            } else {
                ledger.store(shown.lines.clone())?;
            }
            if shown.reading.cut {
                return Err(Halt::short(
                    Why::TooLarge,
                    "The page is past the limits on elements, depth or text, so part of it was not read.",
                ));
            }
            if let Some(wall) = shown.wall() {
                return Err(self.reader.halt_at(wall, shown.address()));
            }
            if turn.is_rendered
                && shown.pager().next.is_none()
                && !shown.activity.idle()
                && ledger.lacking(0) != Some(0)
            {
                // A pager may be drawn, or enabled again, only after the rows.
                shown.reading.pager = self.reader.look_when_idle(100, 2000).await?.reading.pager;
            }
            self.left_over.update(&shown);
            let is_paged = matches!(shown.pager().kind, PagerKind::Link | PagerKind::Button);
            let Some(next) = shown.pager().next.clone().filter(|_| is_paged) else { return Ok(()) };
            if empty_pages > MOST_EMPTY_PAGES
                || (empty_pages > 0 && shown.reading.ended && ledger.lacking(0).is_none_or(|rows| rows <= 0))
            {
                return Ok(());
            }
            match ledger.check_room() {
                Err(_) if ledger.lacking(0) == Some(0) => return Ok(()),
                room => room?,
            }
            turn = self.follow(&shown, &next, 1, ledger).await?;
            check_turn(&shown, &turn, ledger)?;
        }
        Ok(())
    }

    async fn rewind(&mut self, mut turn: Turn, ledger: &mut Ledger<'_>) -> Result<Turn, Halt> {
        let mut seen = vec![turn.sight.print()];
        for _ in 0..MOST_PAGES_BACK {
            let pager = turn.sight.pager();
            let first = pager.first.as_ref().filter(|_| pager.current.is_some_and(|page| page > 1));
            let Some(back) = first.or(pager.previous.as_ref()).filter(|_| pager.current != Some(1)).cloned() else {
                break;
            };
            if self.job.pages.is_some() {
                break;
            }
            let pages = if first.is_some() { 1 - i64::from(pager.current.unwrap_or(1)) } else { -1 };
            let earlier = self.follow(&turn.sight, &back, pages, ledger).await?;
            let print = earlier.sight.print();
            if earlier.sight.lines.is_empty() {
                // The control was never disabled, and has led to before the first page.
                let onward = earlier.sight.pager().next.clone().filter(|_| !earlier.is_addressed);
                let sight = match onward {
                    Some(next) => self.follow(&earlier.sight, &next, 1, ledger).await?.sight,
                    None => self.render(turn.sight.address(), None).await?,
                };
                return if sight.lines.is_empty() { Err(Halt::navigated_away()) } else { Ok(Turn { sight, ..turn }) };
            }
            turn = Turn { is_addressed: true, ..earlier };
            if seen.contains(&print) {
                return Ok(turn);
            }
            seen.push(print);
        }
        let pager = turn.sight.pager();
        if pager.current.map_or(pager.previous.is_some(), |page| page > 1) {
            let fix = if self.job.pages.is_some() {
                "Leave pages out to read from the first."
            } else {
                "Start from the first."
            };
            ledger.doubt(Halt::short(Why::Limit, format!("Reading began after the list's first page. {fix}")));
        }
        Ok(turn)
    }

    /// Goes `pages` on, or back, by one control.
    async fn follow(
        &mut self,
        shown: &Sight,
        control: &Control,
        pages: i64,
        ledger: &Ledger<'_>,
    ) -> Result<Turn, Halt> {
        let is_framed = shown.list.as_ref().is_some_and(|list| list.container.frame != 0);
        // A link in a frame leads that frame, whose page may not stand alone.
        let Some(address) = control.address.as_ref().filter(|_| shown.pager().kind == PagerKind::Link && !is_framed)
        else {
            let sight = self.press(shown, control).await?;
            self.turned_in_place += if self.reader.is_own || sight.print() == shown.print() { 0 } else { pages };
            return Ok(Turn { sight, is_addressed: false, is_rendered: true });
        };
        if pages == 1
            && let Some(sight) = self.fast.read(&self.reader, shown, address, &self.expected, ledger).await?
        {
            return Ok(Turn { sight, is_addressed: true, is_rendered: false });
        }
        let sight = self.render(address, Some(shown.print())).await?;
        self.fast.compare(&sight);
        Ok(Turn { sight, is_addressed: true, is_rendered: true })
    }

    /// The person's tab stays where it is.
    async fn render(&mut self, address: &Address, stale: Option<u64>) -> Result<Sight, Halt> {
        if self.reader.is_own {
            return visits::visit(&mut self.reader, address, &self.expected, stale).await;
        }
        let (browser, query) = (&self.reader.tab().browser, self.reader.query.clone());
        let (own, sight) = visits::open(browser, address, query, self.job.pace, &self.expected).await?;
        self.left_behind = Some(std::mem::replace(&mut self.reader, own));
        Ok(sight)
    }

    async fn press(&mut self, shown: &Sight, control: &Control) -> Result<Sight, Halt> {
        let (mut handle, mut retries, mut stale_tries) = (control.handle, Retries::default(), 0..3);
        let is_next = shown.pager().next.as_ref() == Some(control);
        if shown.document == 0 {
            // The page was fetched, and its button exists only once it is rendered.
            let rendered = self.render(shown.address(), None).await?;
            handle = rendered.pager().next.as_ref().map_or(handle, |next| next.handle);
        }
        loop {
            let sight = match self.reader.press(vec![handle], Some(self.reader.pace(shown.address()))).await {
                Ok(first) => steady(&mut self.reader, Some(first), &self.expected, Some(shown.print())).await?,
                Err(fault) if fault.code == Code::StaleRef && stale_tries.next().is_some() => {
                    let redrawn = self.reader.look().await?;
                    let next =
                        redrawn.pager().next.as_ref().filter(|_| is_next && redrawn.lines.len() == shown.lines.len());
                    handle = next
                        .filter(|_| self.reader.is_own || redrawn.document == shown.document)
                        .ok_or_else(Halt::navigated_away)?
                        .handle;
                    continue;
                }
                Err(fault) => return Err(fault.into()),
            };
            let is_unmoved = sight.lines.is_empty() || sight.print() == shown.print();
            if let Some(wall) = sight.wall().filter(|_| is_unmoved) {
                return Err(self.reader.halt_at(wall, shown.address()));
            }
            let Some(refusal) = sight.refusal.filter(|_| is_unmoved) else {
                return match sight.failure() {
                    Some(status) if status == sight.arrival.status => Err(Halt::http(status, None)),
                    Some(_) => Err(Halt::error_page()),
                    None => Ok(sight),
                };
            };
            // Pressing again is safe only where the pager shows that it has not moved on.
            let again =
                sight.pager().next.as_ref().filter(|_| is_next && sight.pager().current == shown.pager().current);
            let site = urls::site(shown.address());
            match again {
                Some(next)
                    if retries
                        .again(&self.reader.tab().browser, &site, refusal.status, refusal.retry_after_secs)
                        .await =>
                {
                    handle = next.handle;
                }
                _ => return Err(sweep::refused(refusal)),
            }
        }
    }
}

/// Looks for signs that a turn lost rows, or that a page without new ones is not the end.
fn check_turn(before: &Sight, turn: &Turn, ledger: &mut Ledger) -> Result<(), Halt> {
    let (after, pager) = (&turn.sight, before.pager());
    if let Some(refusal) = after.refusal.filter(sweep::is_passing_error) {
        ledger.doubt(sweep::refused(refusal));
    }
    if let (Some(from), Some(to)) = (pager.current, after.pager().current)
        && to > from + 1
    {
        ledger.doubt(Halt::short(
            Why::PagesFailed,
            format!("The pager went from page {from} to page {to}. Name the right control with next."),
        ));
    }
    if !after.lines.is_empty() && after.print() != before.print() {
        return Ok(());
    }
    if after.activity.loading || after.activity.requests > 0 || (after.reading.busy && after.lines.is_empty()) {
        return Err(Halt::still_loading());
    }
    let path = |sight: &Sight| sight.address().expose().split(['?', '#']).next().map(str::to_owned);
    if after.lines.is_empty() && !turn.is_addressed && !after.reading.ended && path(after) != path(before) {
        return Err(Halt::navigated_away());
    }
    Ok(())
}
