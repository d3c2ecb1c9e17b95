//! Tries the controls that the pager is not sure of. One is the way on if pressing it brings new rows.

use listwright_protocol::Code;
use listwright_protocol::lists::{GuardTab, Lead, LeadBasis, LeadWay, PagerKind, ReadBlocked};
use listwright_study::state::is_paging_parameter;

use super::super::expected::Expected;
use super::super::page::Page;
use super::super::readiness::steady;
use super::{Sweep, refused};
use crate::runs::{Doubt, Failure, Halt, Untried};

const MOST_TRIALS: usize = 3;
const MOST_FOLDS: usize = 500;

pub enum Trial {
    Nothing,
    /// The rows that were there stayed, and others came.
    Grew,
    Turned(Box<Page>),
}

impl Sweep<'_, '_> {
    /// Loads the rows that are left out between two others. It comes first, so that they are stored in their place.
    pub(super) async fn open_folds(&mut self) -> Result<(), Halt> {
        let is_fold = |lead: &&Lead| lead.way == LeadWay::Fold;
        // Those that brought no rows are still there, before the others.
        let mut spent = 0;
        for _ in 0..MOST_FOLDS {
            let Some(fold) = self.page.pager().leads.iter().filter(is_fold).nth(spent).cloned() else { return Ok(()) };
            if !self.job.grow {
                self.writer.doubt(Doubt::GrowIsOff);
                return Ok(());
            } else if self.page.rows.len() > self.writer.rows_wanted() {
                return Err(self.writer.row_limit());
            }
            let (folds, rows) = (self.page.pager().leads.iter().filter(is_fold).count(), self.page.rows.len());
            let page = self.try_lead(&fold).await?;
            self.note(page, false)?;
            if self.page.rows.len() > rows {
                self.has_unfolded = true;
                self.blocked(&fold, true).await?;
                continue;
            }
            let doubt = match self.page.refusal {
                Some(refusal) => refused(refusal).into(),
                None if self.blocked(&fold, false).await? => Doubt::Control(fold.label, Untried::Blocked),
                None => Doubt::Control(fold.label, Untried::Dead),
            };
            let is_gone = self.page.pager().leads.iter().filter(is_fold).count() < folds;
            if !is_gone || self.page.refusal.is_some() {
                self.writer.doubt(doubt);
            }
            spent += usize::from(!is_gone);
        }
        Err(Doubt::PressLimit.into())
    }

    /// With `has_pager`, only a control that says what it does is tried.
    pub(super) async fn try_leads(&mut self, has_pager: bool) -> Result<Trial, Halt> {
        let mut has_repeated = false;
        for _ in 0..MOST_TRIALS {
            let is_due = |lead: &&Lead| {
                let is_pressed = matches!(
                    (lead.basis, has_pager),
                    (LeadBasis::Words, _) | (LeadBasis::Shape | LeadBasis::Place, false)
                );
                lead.way == LeadWay::Onward && is_pressed && !self.tried.contains(&lead.label)
            };
            let Some(lead) = self.page.pager().leads.iter().find(is_due).cloned() else { break };
            self.tried.push(lead.label.clone());
            if !self.job.grow {
                return Err(Doubt::GrowIsOff.into());
            } else if lead.basis == LeadBasis::Place && !self.reader.tab.is_own {
                // A guard on the network cannot keep a button from changing what the person has on their page.
                return Err(Doubt::Control(lead.label, Untried::Unsafe).into());
            }
            // The guard finds the requests for rows by the rows that are stored.
            self.writer.store(self.collector.take_all())?;
            self.writer.check_room()?;
            let page = match self.try_lead(&lead).await {
                Err(halt) if halt.is(Code::DialogOpen) && lead.basis == LeadBasis::Place => {
                    return Err(Doubt::Control(lead.label, Untried::Unsafe).into());
                }
                page => page?,
            };
            let has_new_rows = self.writer.has_new_rows(&page);
            // A page that is turned in place may put like rows into the very same elements.
            let has_grown = page.rows.len() > self.page.rows.len() || (has_new_rows && self.writer.knows_most(&page));
            let is_offered_again = page.pager().leads.iter().any(|own| own.label == lead.label);
            let is_empty_page =
                page.rows.is_empty() && is_offered_again && Expected::like(&self.page).prove(&page).is_ok();
            if has_repeated && has_new_rows {
                self.writer.doubt(Doubt::PageRepeated);
            }
            if has_grown && self.collector.shares_rows_with(&page.rows) {
                self.prove(&lead, PagerKind::More).await?;
                self.collector.note_press();
                self.absorb(page)?;
                self.reader.promote(&mut self.page);
                return Ok(Trial::Grew);
            } else if is_empty_page
                || (has_new_rows && !self.writer.knows_most(&page))
                || self.writer.is_continued_by(&page)
            {
                self.prove(&lead, PagerKind::Button).await?;
                self.reader.skip.clear();
                return Ok(Trial::Turned(self.reader.look().await?.into()));
            }
            if let Some(wall) = page.wall().filter(|_| lead.basis != LeadBasis::Place) {
                return Err(self.reader.halt_at(wall, page.address()));
            } else if self.blocked(&lead, false).await? {
                return Err(Doubt::Control(lead.label, Untried::Blocked).into());
            } else if let Some(failure) = page.refusal.map(refused).or(page.failure()) {
                return Err(failure.into());
            } else if page.rows.is_empty() && lead.basis != LeadBasis::Place {
                Expected::like(&self.page).prove(&page)?;
            } else if page.activity.requests > 0 {
                return Err(Failure::StillLoading.into());
            } else if has_new_rows {
                return Err(Doubt::Control(lead.label, Untried::Mixed).into());
            }
            if page.rows.is_empty() || page.document != self.page.document {
                break;
            }
            // The site answered with no rows or known ones, as it does after an insertion, so new ones may follow.
            if page.answers > self.page.answers && is_offered_again {
                has_repeated = true;
                self.tried.pop();
            }
            self.page = page;
        }
        Ok(Trial::Nothing)
    }

    /// Presses a lead, under the guard unless its words vouch for it, and gives the page once it has reacted.
    async fn try_lead(&mut self, lead: &Lead) -> Result<Page, Halt> {
        let reader = &*self.reader;
        if is_guarded(lead) {
            let guard =
                GuardTab { tab_id: reader.tab_id(), frame: lead.control.handle.frame, sample: self.writer.sample() };
            reader.browser().ask(guard).await?;
        }
        match reader.press(vec![lead.control.handle], Some(reader.pace(self.page.address()))).await {
            Err(fault) if fault.code == Code::StaleRef => {
                return Err(Doubt::Control(lead.label.clone(), Untried::Dead).into());
            }
            _ if reader.has_lost_press() => return Err(Doubt::LostPress.into()),
            pressed => drop(pressed?),
        }
        let page = reader.look_when_idle(150, 3200).await?;
        let is_at_rest = page.print() == self.page.print()
            && page.activity.requests == 0
            && !page.activity.loading
            && !page.reading.busy;
        if is_at_rest {
            Ok(page)
        } else {
            steady(reader, Some(page), &Expected::default(), Some(self.page.print())).await
        }
    }

    async fn prove(&mut self, lead: &Lead, kind: PagerKind) -> Result<(), Halt> {
        self.blocked(lead, true).await?;
        self.reader.proved = Some((lead.label.clone(), kind));
        Ok(())
    }

    /// Whether the guard stopped a request that may have been for rows. Unless it is lifted, it stays for the
    /// rest of the run, since a page may send again what failed.
    async fn blocked(&self, lead: &Lead, lift: bool) -> Result<bool, Halt> {
        if !is_guarded(lead) {
            return Ok(false);
        }
        let call = ReadBlocked { tab_id: self.reader.tab_id(), frame: lead.control.handle.frame, lift };
        let requests = self.reader.browser().ask(call).await?;
        Ok(requests.iter().any(|names| {
            lead.basis == LeadBasis::Shape || lead.way == LeadWay::Fold || names.split(' ').any(is_paging_parameter)
        }))
    }
}

fn is_guarded(lead: &Lead) -> bool {
    lead.basis != LeadBasis::Words
}
