//! Opens collapsed groups and rows, for `expand`.

use std::collections::HashSet;

use listwright_protocol::{Code, Handle};

use super::super::page::Page;
use super::{Sweep, refused};
use crate::runs::{Failure, Halt};

/// How long one row's content may take.
const CONTENT_MS: u32 = 15_000;

impl Sweep<'_, '_> {
    /// One at a time, with each group's rows taken in, since opening one may close the last.
    pub(super) async fn unfold(&mut self) -> Result<(), Halt> {
        // Where each press redraws the groups, those that have closed again are passed over by their number.
        let (mut pressed, mut closed_again) = (HashSet::new(), 0);
        while let Some(&group) =
            self.page.pager().folded.iter().skip(closed_again).find(|group| !pressed.contains(*group))
        {
            let before = self.page.pager().folded.clone();
            if pressed.is_empty() {
                self.take_in_first();
            }
            self.open_rows().await?;
            pressed.insert(group);
            if let Some(page) = self.open(group, true).await? {
                self.absorb(page)?;
            }
            let after = &self.page.pager().folded;
            let is_redrawn = after.iter().all(|group| !before.contains(group));
            closed_again += usize::from(is_redrawn && after.len() >= before.len() && pressed.len() > 1);
            if self.collector.held() > self.writer.rows_wanted() {
                return Err(self.writer.row_limit());
            }
        }
        Ok(())
    }

    /// One at a time, since opening one may close the last.
    pub(super) async fn open_rows(&mut self) -> Result<(), Halt> {
        super::super::part::show(self.reader, &self.page).await?;
        if !self.job.expand {
            return Ok(());
        }
        self.collector.note_open_rows();
        let mut asks_site = false;
        for _ in 0..self.writer.rows_wanted() {
            let Some(opener) = self.collector.next_to_open() else { break };
            let answers = self.page.answers;
            let page = match self.open(opener, asks_site).await? {
                Some(page) => page,
                None => {
                    self.collector.try_again(opener);
                    self.reader.look().await?
                }
            };
            asks_site = page.answers > answers;
            self.absorb(page)?;
        }
        Ok(())
    }

    /// The page once the content has come; `None` if the control had been redrawn, and was not pressed.
    async fn open(&mut self, control: Handle, is_paced: bool) -> Result<Option<Page>, Halt> {
        let pace = is_paced.then(|| self.reader.pace(self.page.address()));
        let mut page = match self.reader.press(vec![control], pace).await {
            Err(fault) if fault.code == Code::StaleRef => return Ok(None),
            pressed => pressed?,
        };
        if page.activity.timers > 0 && page.activity.requests == 0 {
            page = self.reader.look_when_idle(25, 1200).await?;
        }
        if page.activity.requests > 0 {
            page = self.reader.look_when_idle(40, CONTENT_MS).await?;
        }
        if page.activity.requests > 0 {
            self.writer.doubt(Failure::StillLoading);
        }
        if let Some(refusal) = page.refusal {
            self.writer.doubt(refused(refusal));
        }
        Ok(Some(page))
    }

    /// Closes what was opened in the person's tab.
    pub(super) async fn close_rows(&mut self) {
        let opened = self.collector.opened();
        if !self.reader.tab.is_own && !opened.is_empty() {
            self.reader.press(opened, None).await.ok();
        }
    }
}
