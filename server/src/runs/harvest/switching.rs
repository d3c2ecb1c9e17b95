//! Has the companion read the pages that the person's Chrome cannot paint, where it gets what the person gets.

use listwright_protocol::Fault;
use listwright_protocol::tabs::IsKnownToSite;

use super::Job;
use super::reader::Reader;
use super::recipe::Recipe;
use super::tally::Tally;
use crate::browsers::{Browser, BrowserKind, Claim};
use crate::runs::Run;
use crate::runs::loader::companion::{self, Declined};
use crate::{App, urls};

const ASK_FOR_IT: &str = "If they need no login, call page_harvest with browser: \"companion\".";

impl Job {
    /// Gives the reason, if such pages are left.
    pub(super) async fn finish_in_companion(
        &self,
        app: &App,
        run: &Run,
        recipe: &Recipe,
        theirs: &Browser,
        tally: &mut Tally<'_>,
    ) -> Result<Option<String>, Fault> {
        let slots = std::mem::take(&mut tally.unpainted);
        if slots.is_empty() || self.browser != BrowserKind::User || tally.has_halted() {
            return Ok(None);
        }
        let declined = |Declined(reason)| Ok(Some(format!("{ASK_FOR_IT} {reason}")));
        let reader = match companion::start(&app.browsers.companion).await {
            Ok(browser) => Reader::new(self, recipe, browser, &slots).await,
            Err(reason) => return declined(reason),
        };
        let site = |slot| self.page(slot).link.as_ref().map(urls::site);
        let mut sites: Vec<_> = slots.iter().map(|&slot| (site(slot), slot)).collect();
        sites.sort();
        sites.dedup_by(|one, other| one.0 == other.0);
        for (own, slot) in sites {
            if !self.is_known_at(theirs, slot).await? {
                continue;
            }
            let example = tally.example.filter(|&(slot, _)| site(slot) == own);
            let Some((link, print)) = example.and_then(|(slot, print)| Some((self.page(slot).link.as_ref()?, print)))
            else {
                return declined(Declined::nothing_to_compare());
            };
            match reader.loader.render(&reader, link).await {
                Ok((detail, _)) if detail.print() == print => {}
                Ok(_) => return declined(Declined::sees_other_rows()),
                Err(halt) => return declined(Declined::after(&halt)),
            }
        }
        companion::note_reader(run, BrowserKind::Companion);
        self.drive(&reader, tally, slots.into()).await?;
        Ok(tally
            .take_wall()
            .map(|wall| format!("{} Open the pages in a tab that is in front.", Declined::at_wall(wall).0)))
    }

    /// Whether the person has a cookie or storage by which a page's site could know them.
    async fn is_known_at(&self, browser: &Browser, slot: u64) -> Result<bool, Fault> {
        let Some(link) = self.page(slot).link.clone() else { return Ok(true) };
        let pace = urls::pace(&link, self.pace);
        let (claim, _) = Claim::open(browser, link, Some(pace)).await?;
        browser.ask(IsKnownToSite { tab_id: claim.tab.id }).await
    }
}
