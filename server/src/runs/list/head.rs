//! How a list began. With no total to tell, its first page shows at the end whether rows near the top were removed:
//! others have moved up into it.

use listwright_protocol::Address;
use serde::{Deserialize, Serialize};

/// How many rows on each side of the first page break are remembered.
const KEPT: usize = 100;

/// It holds the marks of rows. Those that another build stored may match none, which raises no doubt.
#[derive(Clone, Serialize, Deserialize)]
pub struct Head {
    pub address: Address,
    /// How many rows of the first page come before `first`.
    skipped: usize,
    first: Vec<u64>,
    second: Vec<u64>,
    /// False once it has come back from the store.
    #[serde(skip)]
    pub is_of_this_run: bool,
}

impl Head {
    pub fn new(address: Address, marks: &[u64]) -> Self {
        let skipped = marks.len().saturating_sub(KEPT);
        Self { address, skipped, first: marks[skipped..].to_vec(), second: Vec::new(), is_of_this_run: true }
    }

    pub fn has_second_page(&self) -> bool {
        !self.second.is_empty()
    }

    pub fn add_second_page(&mut self, marks: &[u64]) {
        self.second = marks.iter().copied().take(KEPT).collect();
    }

    /// Whether the first page has none of its rows `now`, though too few were `added` to push them all off it.
    pub fn is_replaced(&self, now: &[u64], added: u64) -> bool {
        self.is_of_this_run
            && (self.skipped as u64 + added) < now.len() as u64
            && !now.iter().any(|mark| self.first.contains(mark))
    }

    /// `now` is the first page, read again.
    pub fn has_shifted(&self, now: &[u64]) -> bool {
        let (now, then) = (now.get(self.skipped..).unwrap_or_default(), &self.first);
        let Some(((last, earlier), (last_then, earlier_then))) = now.split_last().zip(then.split_last()) else {
            return false;
        };
        let has_lost_its_last = !earlier.is_empty() && earlier == earlier_then;
        let count_in = |marks: &[u64]| marks.iter().filter(|mark| *mark == last).count();
        count_in(now) > count_in(then)
            && (earlier.contains(last_then) || self.second.contains(last) || has_lost_its_last)
    }
}

#[test]
fn rows_that_move_up_are_a_shift_and_rows_that_move_down_are_not() {
    let marks = |rows: std::ops::Range<u64>| rows.collect::<Vec<_>>();
    let mut head = Head::new(Address::new("https://a.test/"), &marks(10..160));
    head.add_second_page(&marks(160..310));
    assert_eq!([10..160, 11..161, 5..155].map(|now| head.has_shifted(&marks(now))), [false, true, false]);
    assert_eq!([head.is_replaced(&marks(5..155), 5), head.is_replaced(&marks(900..1050), 5)], [false, true]);
}
