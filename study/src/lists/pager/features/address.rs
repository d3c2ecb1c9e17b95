//! Where the control leads.

use super::caption::says_in_letters;
use super::{Candidate, Nearby};
use crate::lists::controls::addresses::{continues, is_same_document, offset_in, page_in};
use crate::lists::controls::meaning::Meaning;
use crate::model::Features;
use crate::model::Leaning::{Against, For};
use crate::text::words::plain;

pub fn add<'p>(features: &mut Features, nearby: &Nearby<'_, 'p>, candidate: &Candidate<'_, 'p>) {
    let controls = [nearby.following(candidate.numbers), candidate.control, nearby.preceding(candidate.numbers)];
    let address = controls.into_iter().flatten().filter(|one| !one.leads_here()).find_map(|one| one.address.as_deref());
    let Some(address) = address else { return };
    let here = &candidate.node.frame().url;
    // The results of a posted search are shown at the form's address, and their other pages at another.
    let is_numbered = nearby.following(candidate.numbers).is_some() && offset_in(address).is_some();
    let is_own = continues(here, address) || is_numbered;
    features.add("leads to a variation of this address", For, is_own);
    features.add("leads to the adjacent page", For, is_own && is_adjacent(nearby, here, address));
    let is_worded = candidate.control.is_some_and(says_in_letters);
    features.add(if is_worded { "leads elsewhere, but says next" } else { "leads elsewhere" }, Against, !is_own);
    let is_of_another = page_in(address).is_some() && !is_same_document(here, address);
    features.add("leads to a page of another list", Against, is_of_another);
    // As "See earlier notices" does, unlike "Older posts".
    let is_archive = |text: String| !address.contains('?') && plain(&text).split(' ').count() > 2;
    let offers_more = match candidate.meaning() {
        Some(Meaning::More) => true,
        Some(Meaning::Older) => is_archive(candidate.node.text()),
        _ => false,
    };
    features.add("offers more elsewhere", Against, !is_own && offers_more);
}

/// By one page, or by as many rows as are shown. The first page's address often names neither.
fn is_adjacent(nearby: &Nearby, here: &str, address: &str) -> bool {
    let shown = nearby.rows.map_or(0, |rows| rows.records.len());
    let pages = page_in(here).unwrap_or(1).abs_diff(page_in(address).unwrap_or(1));
    let rows = offset_in(here).unwrap_or(0).abs_diff(offset_in(address).unwrap_or(0));
    pages == 1 || (rows > 0 && rows as usize == shown)
}

#[cfg(test)]
mod tests {
    use super::super::testing::fires;

    #[test]
    fn a_page_or_an_offset_may_be_adjacent() {
        let leads = |href| fires("leads to the adjacent page", &format!("<a href='{href}'>Next</a>"));
        assert_eq!(["?page=2", "?start=6", "?page=9", "?start=60"].map(leads), [true, true, false, false]);
    }

    #[test]
    fn more_may_be_another_part_of_the_site() {
        assert!(fires("offers more elsewhere", "<a href='/category'>See more</a>"));
        assert!(fires("offers more elsewhere", "<a href='/archive'>See earlier notices</a>"));
        assert!(!fires("offers more elsewhere", "<a href='/archive'>Older posts</a>"));
        assert!(!fires("offers more elsewhere", "<a href='?after=x7'>More</a>"));
    }

    #[test]
    fn an_address_may_be_of_something_else() {
        assert!(fires("leads elsewhere", "<a href='/garden'>›</a>"));
        let numbers = "<p><b>1</b> <a href='/find?start=8'>2</a> <a href='/find?start=16'>3</a></p>";
        assert!(!fires("leads elsewhere", numbers));
        assert!(fires("leads elsewhere, but says next", "<a href='/garden'>Next</a>"));
        assert!(fires("leads to a page of another list", "<a href='/garden/page/2'>Next</a>"));
        assert!(!fires("leads to a page of another list", "<a href='/list/page/2'>Next</a>"));
    }
}
