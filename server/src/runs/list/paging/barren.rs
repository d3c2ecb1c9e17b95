//! How far to go on past pages that bring nothing new. They may be the end, or lie in the middle of the list.

use std::collections::HashSet;

use listwright_protocol::Address;

use super::{Turn, Visit};
use crate::runs::hash;

/// After this many empty pages in a row, a Next that is never disabled is the likelier cause.
const MOST_EMPTY_PAGES: u64 = 6;
/// Unless the pager names a last page that is still to come, and does not move.
const MOST_PROMISED_EMPTY_PAGES: u64 = 100;

/// The pages since the last one that had new rows.
#[derive(Default)]
pub struct Barren {
    empty: u64,
    /// For each page of nothing but repeats, its rows in any order.
    repeated: HashSet<u64>,
    addresses: HashSet<u64>,
    last_named: Option<u32>,
}

impl Barren {
    pub fn has_repeats(&self) -> bool {
        !self.repeated.is_empty()
    }

    /// Counts a page in, and says whether the list has ended. `rows` have been read in all.
    pub fn ends_with(&mut self, Turn { page, is_addressed }: &Turn, trail: &[Visit], rows: u64) -> bool {
        self.addresses.insert(hash(page.address()));
        if page.rows.is_empty() {
            let pager = page.pager();
            let is_promised = pager.last > pager.current
                && *self.last_named.get_or_insert(pager.last.unwrap_or(0)) == pager.last.unwrap_or(0);
            self.empty += 1;
            return self.empty >= if is_promised { MOST_PROMISED_EMPTY_PAGES } else { MOST_EMPTY_PAGES };
        }
        let has_wrapped = !is_addressed
            && trail.len() > 1
            && trail[0].print == page.print()
            && page.pager().current.is_none_or(|page| page == 1);
        let print = page.rows.iter().map(|row| row.timeless_print(None)).fold(0, u64::wrapping_add);
        // Insertions can push no more rows down than have been read.
        has_wrapped || !self.repeated.insert(print) || self.repeated.len() as u64 > rows / page.rows.len() as u64 + 1
    }

    /// Whether a link leads round to a page that was read, from one that had nothing new.
    pub fn has_been_at(&self, address: Option<&Address>, trail: &[Visit]) -> bool {
        let was_read = |address: &Address| {
            self.addresses.contains(&hash(address)) || trail.iter().any(|visit| visit.address.as_ref() == Some(address))
        };
        !self.addresses.is_empty() && address.is_some_and(was_read)
    }
}
