//! Which rows of a page, or of one load of a feed, came before. Equal rows within one load are all real.

use std::collections::{HashMap, HashSet};

use super::row::{self, ColumnId, Row};
use crate::runs::hash;

/// This many different rows in the same order are no coincidence.
const SURE_RUN: usize = 3;

/// What the witnesses say of the break before a load.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Break {
    #[default]
    Unknown,
    /// The page states a total that has not changed, so no row was inserted, and the count can settle a doubt.
    Counted,
    /// The rows are numbered, and this load begins where the last one ended.
    Numbered,
    /// The rows are numbered, and this load begins before the last one ended.
    Overlapping,
}

#[derive(Default)]
pub struct Repeats {
    /// The prints of the rows that were kept, in order.
    order: Vec<u64>,
    /// How many of them came before this load.
    earlier: usize,
    /// Of those, the latest place of each print.
    places: HashMap<u64, usize>,
    /// By link, the print of the first row that had it, and that row's place.
    links: HashMap<u64, (u64, usize)>,
    /// How many rows were kept though another had their link, or their very cells.
    shared_links: usize,
    twins: usize,
    /// A row with no link was kept though an earlier load had its equal.
    pub has_kept_equals: bool,
    pages: HashSet<u64>,
    /// A column that only counts the rows, and so changes when they move.
    pub counter: Option<ColumnId>,
    /// The rows that were stored before this run began have only these columns.
    stored_columns: Vec<ColumnId>,
    /// How many of those there are, if they lack cells. Two of them may look equal and not be.
    narrowed: usize,
    /// While pages are read a second time: the prints that may come again in any order.
    revisited: HashMap<u64, usize>,
    /// Where in `order` the latest repeat of this load was followed by another row.
    run_goes_on: Option<usize>,
    is_fresh_load: bool,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Seen {
    New,
    /// Equal to the row before it, across a break, and kept because a total can tell.
    Perhaps,
    Before,
}

/// A clock in its rows must not make a page look new, but rows that differ only in their times are new.
fn page_print(rows: &[Row]) -> u64 {
    let timeless: Vec<_> = rows.iter().map(|row| row.timeless_print(None)).collect();
    let are_distinct = timeless.len() > 1 && distinct(&timeless) == timeless.len();
    if are_distinct { hash(timeless) } else { row::sequence_print(rows) }
}

fn distinct(prints: &[u64]) -> usize {
    prints.iter().collect::<HashSet<_>>().len()
}

impl Repeats {
    /// Takes in a row that an earlier run stored.
    pub fn recall(&mut self, row: &Row, columns: &[ColumnId]) {
        columns.clone_into(&mut self.stored_columns);
        self.keep(row);
    }

    /// `row` is as the page shows it, with all its cells.
    pub fn end_recall(&mut self, row: &Row) {
        let is_narrowed = row.cells.iter().any(|(column, _)| !self.stored_columns.contains(column));
        self.narrowed = if is_narrowed { self.order.len() } else { 0 };
    }

    /// The latest `rows` may now come again, with some of them gone.
    pub fn revisit(&mut self, rows: usize) {
        self.expect_again(self.order[self.order.len().saturating_sub(rows)..].to_vec());
    }

    /// Rows with these prints are repeats, until a new one comes.
    pub fn expect_again(&mut self, prints: impl IntoIterator<Item = u64>) {
        self.revisited.clear();
        prints.into_iter().for_each(|print| *self.revisited.entry(print).or_default() += 1);
    }

    pub fn begin_load(&mut self) {
        for (place, &print) in self.order.iter().enumerate().skip(self.earlier) {
            self.twins += usize::from(self.places.insert(print, place).is_some() && place >= self.narrowed);
        }
        (self.earlier, self.run_goes_on, self.is_fresh_load) = (self.order.len(), None, true);
    }

    /// Begins a page, and says whether any of its rows is new.
    pub fn begin_page(&mut self, rows: &[Row], at: Break) -> bool {
        self.begin_load();
        let has_come = !self.pages.insert(page_print(rows));
        let may_be_twin = at == Break::Numbered && self.twins > 0;
        (!has_come || may_be_twin) && self.judge(rows, at).iter().any(|&seen| seen != Seen::Before)
    }

    /// For each of these rows, whether an equal one has been kept.
    pub fn knows(&self, rows: &[Row]) -> Vec<bool> {
        let latest: HashSet<_> = self.order[self.earlier..].iter().collect();
        let prints = rows.iter().map(|row| row.print_without(self.counter));
        prints.map(|print| self.places.contains_key(&print) || latest.contains(&print)).collect()
    }

    /// Judges the next rows of the load, and keeps those that did not come before.
    pub fn sift(&mut self, rows: &[Row], at: Break) -> Vec<Seen> {
        let mut verdicts = self.judge(rows, at);
        for (row, seen) in rows.iter().zip(&mut verdicts) {
            let print = row.print_without(self.counter);
            if let Some(left @ 1..) = self.revisited.get_mut(&print) {
                (*left, *seen) = (*left - 1, Seen::Before);
            }
            self.run_goes_on = self.places.get(&print).filter(|_| *seen == Seen::Before).map(|place| place + 1);
            if *seen != Seen::Before {
                self.has_kept_equals |= row.link.is_none() && self.places.contains_key(&print);
                self.revisited.clear();
                self.keep(row);
            }
        }
        self.is_fresh_load = false;
        verdicts
    }

    fn keep(&mut self, row: &Row) {
        if let Some(link) = &row.link {
            let first = *self.links.entry(hash(link)).or_insert((row.timeless_print(self.counter), self.order.len()));
            self.shared_links += usize::from(first.1 != self.order.len());
        }
        self.order.push(row.print_without(self.counter));
    }

    fn judge(&self, rows: &[Row], at: Break) -> Vec<Seen> {
        let prints: Vec<_> = rows.iter().map(|row| row.print_without(self.counter)).collect();
        let mut verdicts = vec![Seen::New; rows.len()];
        // Where rows are often equal, a short run of equal ones is chance.
        let has_twins = 20 * (self.twins + prints.len() - distinct(&prints))
            > self.earlier.saturating_sub(self.narrowed) + prints.len();
        if !has_twins {
            self.mark_runs(&prints, &mut verdicts);
        }
        let overlap = if self.is_fresh_load { self.overlap(&prints) } else { 0 };
        verdicts[..overlap].fill(match (distinct(&prints[..overlap]), at) {
            (_, Break::Numbered) if has_twins => Seen::New,
            (SURE_RUN.., _) | (_, Break::Overlapping) => Seen::Before,
            _ if has_twins => Seen::New,
            (1, Break::Numbered) => Seen::New,
            (1, Break::Counted) => Seen::Perhaps,
            _ => Seen::Before,
        });
        for (row, seen) in rows.iter().zip(&mut verdicts) {
            *seen = self.by_link(row).unwrap_or(*seen);
        }
        verdicts[..if self.is_fresh_load { self.overlap_by_links(rows) } else { 0 }].fill(Seen::Before);
        verdicts
    }

    /// How many rows at the start of a load have the links of the last before it, in order, whatever their cells.
    fn overlap_by_links(&self, rows: &[Row]) -> usize {
        let place_of = |row: &Row| Some(self.links.get(&hash(row.link.as_ref()?))?.1);
        let Some(start) = rows.first().and_then(place_of).filter(|_| self.shared_links == 0) else { return 0 };
        let length = (start..self.earlier).zip(rows).take_while(|&(place, row)| place_of(row) == Some(place)).count();
        if length > 1 && start > 0 && start + length == self.earlier { length } else { 0 }
    }

    /// A link settles it, in a list where each row has its own.
    fn by_link(&self, row: &Row) -> Option<Seen> {
        let Some(&(print, place)) = self.links.get(&hash(row.link.as_ref()?)) else { return Some(Seen::New) };
        let is_same = || {
            print == row.timeless_print(self.counter)
                || print == row.narrowed(&self.stored_columns).timeless_print(self.counter)
        };
        (place < self.earlier && 10 * self.shared_links <= self.links.len() && is_same()).then_some(Seen::Before)
    }

    /// Rows that came in the same order before, as when they were pushed down by more than a page.
    fn mark_runs(&self, prints: &[u64], verdicts: &mut [Seen]) {
        let mut at = 0;
        while let Some(print) = prints.get(at) {
            let carried = self.run_goes_on.filter(|&place| at == 0 && self.order.get(place) == Some(print));
            let known = carried
                .or(self.places.get(print).copied())
                .map_or(&[][..], |place| &self.order[place..self.earlier.max(place)]);
            let length = known.iter().zip(&prints[at..]).take_while(|(one, other)| one == other).count();
            // A run may be cut short by the edge of the page.
            let is_at_edge = length > 1 && (at == 0 || at + length == prints.len());
            if length >= SURE_RUN || is_at_edge || carried.is_some() {
                verdicts[at..at + length].fill(Seen::Before);
            }
            at += length.max(1);
        }
    }

    /// How many rows the end of those before shares with the start of this load.
    fn overlap(&self, prints: &[u64]) -> usize {
        let earlier = &self.order[..self.earlier];
        (1..=prints.len().min(earlier.len())).rev().find(|&length| earlier.ends_with(&prints[..length])).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use listwright_protocol::Address;

    use super::*;

    /// Pages are set apart by commas. A row whose text starts with a slash has that much of it as its link.
    fn read_at(at: Break, pages: &str) -> String {
        let mut repeats = Repeats::default();
        let mut kept = Vec::new();
        for page in pages.split(", ") {
            let link = |text: &str| text.split('|').next().filter(|_| text.starts_with('/')).map(Address::new);
            let rows: Vec<_> = page.split(' ').map(|text| Row { link: link(text), ..Row::at(0, 0, text) }).collect();
            if repeats.begin_page(&rows, at) {
                let verdicts = repeats.sift(&rows, at);
                kept.extend(
                    rows.iter().zip(verdicts).filter(|(_, seen)| *seen != Seen::Before).map(|(row, _)| row.text()),
                );
            }
        }
        kept.join(" ")
    }

    fn read(pages: &str) -> String {
        read_at(Break::Unknown, pages)
    }

    #[test]
    fn an_overlap_is_dropped_and_namesakes_are_kept() {
        assert_eq!(read("a b c, b c d a"), "a b c d a");
        assert_eq!(read("ok ok no, no ok no"), "ok ok no no ok no");
    }

    #[test]
    fn equal_rows_at_a_break_stay_where_a_witness_counts_them() {
        assert_eq!(read("a b c, c d e"), "a b c d e");
        assert_eq!(read_at(Break::Numbered, "a b c, c d e"), "a b c c d e");
        assert_eq!(read_at(Break::Numbered, "a b c, b c d"), "a b c d");
        assert_eq!(read_at(Break::Overlapping, "a a c, c d d"), "a a c d d");
        assert_eq!(read_at(Break::Counted, "a b c, c d e"), "a b c c d e");
        assert_eq!(read_at(Break::Numbered, "/a /b /c, /c /d /e"), "/a /b /c /d /e");
        assert_eq!(read_at(Break::Numbered, "/a|1 /a|2 /c|3, /c|3 /a|4"), "/a|1 /a|2 /c|3 /c|3 /a|4");
    }

    #[test]
    fn pages_that_scrolling_has_already_loaded_are_passed_over() {
        assert_eq!(read("a b c d e f g h i, d e f, g h i, j k"), "a b c d e f g h i j k");
    }

    #[test]
    fn rows_that_were_pushed_down_by_several_pages_come_once() {
        assert_eq!(read("a b c d, e f g h, x y a b, c d e f, g h i j"), "a b c d e f g h x y i j");
    }

    #[test]
    fn so_do_those_whose_counts_changed_meanwhile() {
        assert_eq!(read("/a|1 /b|1 /c|1, /b|2 /c|3 /d|1"), "/a|1 /b|1 /c|1 /d|1");
        assert_eq!(read("/a|1 /b|1, /a|2 /b|2"), "/a|1 /b|1 /a|2 /b|2");
    }

    #[test]
    fn a_row_pinned_to_every_page_comes_once() {
        assert_eq!(read("/pin /a, /pin /b"), "/pin /a /b");
    }

    #[test]
    fn a_page_that_comes_again_has_nothing_new_even_with_a_clock_in_it() {
        assert_eq!(read("a b, c d, a b"), "a b c d");
        assert_eq!(read("a|10:00:01 b|10:00:01, a|10:00:02 b|10:00:02"), "a|10:00:01 b|10:00:01");
        assert_eq!(read("ok|10:00:01 ok|10:00:02, ok|10:00:03 ok|10:00:04").split(' ').count(), 4);
    }
}
