//! Leaves the person's tab on the page where it began, as far as the page allows.

use listwright_protocol::lists::{Lead, LeadBasis, LeadWay};
use listwright_protocol::tabs::Navigate;

use super::expected::Expected;
use super::page::Page;
use super::reader::Reader;
use super::readiness::steady;
use crate::runs::Halt;

/// `turned` is how many pages the tab was turned, forward less backward.
pub async fn turn_back(reader: &Reader, start: &Page, turned: i64) -> Result<(), Halt> {
    let mut shown = reader.look().await?;
    let expected = Expected::like(start);
    let target = start.pager().current;
    let mut steps = 0..turned.unsigned_abs() + u64::from(target.unwrap_or(1));
    while shown.print() != start.print() && !shown.rows.is_empty() && steps.next().is_some() {
        let pager = shown.pager();
        let control = match (target, pager.current) {
            (Some(target), Some(current)) if current == target => return Ok(()),
            (Some(target), Some(current)) if current < target => pager.next.as_ref(),
            (Some(target), Some(current)) if target < current - target + 2 => {
                pager.first.as_ref().or(pager.previous.as_ref())
            }
            (None, _) if start.pager().previous.is_none() => pager.first.as_ref().or(pager.previous.as_ref()),
            _ => pager.previous.as_ref().or(pager.first.as_ref()),
        };
        let is_back = |lead: &&Lead| lead.way == LeadWay::Back && lead.basis == LeadBasis::Shape;
        // The partner of an arrow that has turned pages.
        let arrow = pager.leads.iter().find(is_back).filter(|_| reader.proved.is_some()).map(|lead| &lead.control);
        let Some(control) = control.or(arrow) else { break };
        let pressed = reader.press(vec![control.handle], None).await?;
        shown = steady(reader, Some(pressed), &expected, Some(shown.print())).await?;
    }
    // A page that was never reloaded may hold filters that its address does not.
    let was_reloaded = shown.document != start.document && (!shown.rows.is_empty() || shown.reading.ended);
    if shown.print() != start.print() && was_reloaded {
        reader
            .browser()
            .call(Navigate { tab_id: reader.tab_id(), address: start.address().clone(), pace: None })
            .await?;
    }
    Ok(())
}
