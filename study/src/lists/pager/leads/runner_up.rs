//! The candidate that only just lost to "no pager".

use listwright_protocol::lists::{Lead, LeadBasis, LeadWay};

use super::buttons::{is_plain_button, submits};
use super::lead;
use crate::dom::facts::Facts;
use crate::lists::controls::addresses::{continues, is_same_document};
use crate::lists::controls::meaning::Basis;
use crate::lists::pager::{ranking, within_reach};
use crate::lists::rows::Rows;

/// The log of the odds: about one chance in five.
const CLOSE: f32 = -1.5;

pub fn of<'p>(facts: &Facts<'p>, rows: &Rows<'p>) -> Option<Lead> {
    let nearby = within_reach(facts, Some(rows));
    let (candidate, _) = ranking::ranked(&nearby).into_iter().next().filter(|&(_, odds)| odds > CLOSE)?;
    let control = candidate.next(&nearby)?;
    let (node, here) = (control.node, &control.node.frame().url);
    let basis = match control.address.as_deref() {
        Some(address) if continues(here, address) && is_same_document(here, address) => LeadBasis::Address,
        None if control.basis == Basis::Words && is_plain_button(node) && !submits(facts, node) => LeadBasis::Words,
        _ => LeadBasis::Unsafe,
    };
    Some(lead(node, control.address.clone(), LeadWay::Onward, basis))
}

#[cfg(test)]
mod tests {
    use listwright_protocol::lists::LeadBasis;

    use crate::lists::testing::{cards, read};

    #[test]
    fn a_far_next_that_leads_elsewhere_is_reported_and_not_followed() {
        let text = "Words about something else. ".repeat(40);
        let pager = read(&format!("{}<p>{text}</p><a href='/other'>Next</a>", cards(1..=20))).pager;
        assert!(pager.next.is_none());
        assert!(matches!(&pager.leads[..], [lead] if lead.basis == LeadBasis::Unsafe && lead.label == "\"Next\""));
    }

    #[test]
    fn a_clear_loser_is_no_lead() {
        let carousel = "<div class=carousel><button>Previous</button><button>Next</button></div>";
        assert!(read(&(cards(1..=6) + carousel)).pager.leads.is_empty());
    }
}
