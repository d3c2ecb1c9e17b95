//! Joins the windows that scrolling gives onto one page's list into its rows, each once and in order.

use std::ops::Range;

use listwright_protocol::Handle;

use super::matching;
use super::row::Row;

/// Rows that stay in each snapshot and in memory, so that the next window has something to fit onto.
const TAIL: usize = 30;
/// A window this long, all of it still on the page, belongs to a list that only grows.
const LONG_WINDOW: usize = 120;
const LOAD_HEAD: usize = 10;

#[derive(Default)]
pub struct Collector {
    rows: Vec<Row>,
    /// Beside `rows`.
    marks: Vec<Mark>,
    /// How many rows have been dropped from the front of `rows`.
    dropped: usize,
    /// Where the latest window starts in `rows`.
    window_start: usize,
    window_length: usize,
    /// Whether rows have ever left the page.
    recycles: bool,
    skipped: Vec<Handle>,
    presses: u32,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    /// The control that was pressed to open the row.
    pressed: Option<Handle>,
    /// It has been read open, so what it shows once closed again must not replace that.
    is_final: bool,
    is_handed_on: bool,
}

/// The window lies past the last known row, and rows may have been jumped over.
#[derive(Debug, PartialEq)]
pub struct Gap;

impl Collector {
    pub fn count(&self) -> usize {
        self.dropped + self.rows.len()
    }

    /// How many rows have not been handed on.
    pub fn held(&self) -> usize {
        self.marks.iter().filter(|mark| !mark.is_handed_on).count()
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The rows of the latest window, counted from the page's first.
    pub fn window(&self) -> Range<usize> {
        let start = self.dropped + self.window_start;
        start..self.count().min(start + self.window_length)
    }

    /// Whether rows leave the page as it scrolls.
    pub fn recycles(&self) -> bool {
        self.recycles
    }

    /// Rows that later snapshots can leave out.
    pub fn skipped(&self) -> &[Handle] {
        &self.skipped
    }

    /// Adds a window and says how many of its rows are new. Nothing is added at a gap.
    pub fn add(&mut self, window: &[Row]) -> Result<usize, Gap> {
        let matches = matching::pair(&self.rows, window);
        if self.leaves_gap(window, &matches) { Err(Gap) } else { Ok(self.merge(window, matches)) }
    }

    pub fn has_any_of(&self, window: &[Row]) -> bool {
        matching::pair(&self.rows, window).iter().any(Option::is_some)
    }

    /// Whether a window has nothing in common with the rows so far, and does not come after them.
    pub fn is_foreign(&self, window: &[Row]) -> bool {
        let comes_after = window.first().zip(self.rows.last()).is_none_or(|(first, last)| first.top >= last.top);
        !comes_after && !self.has_any_of(window)
    }

    /// Whether only its place says that a window follows the rows so far. A list that redraws itself after a long
    /// scroll places its rows by an estimate, which can hide a few that were jumped over.
    pub fn joins_by_place_alone(&self, window: &[Row]) -> bool {
        let has_moved_on = self
            .rows
            .get(self.window_start)
            .zip(window.first())
            .is_some_and(|(before, first)| first.top > before.top && first.index.is_none());
        has_moved_on && !self.has_any_of(window)
    }

    /// Whether a virtual list draws only other rows in the place of those so far. Its estimate has changed, so places
    /// say nothing of what was jumped over.
    pub fn is_displaced_by(&self, window: &[Row]) -> bool {
        let span = |rows: &[Row]| Some((rows.first()?.top, rows.last()?.top));
        let overlaps =
            span(window).zip(span(&self.rows)).is_some_and(|(own, known)| own.0 < known.1 && known.0 <= own.1);
        self.recycles && overlaps && window[0].index.is_none() && !self.has_any_of(window)
    }

    /// Whether a window still has most of the rows of the one before it.
    pub fn shares_rows_with(&self, window: &[Row]) -> bool {
        // A page turn may leave a pinned row in place.
        2 * matching::pair(&self.rows, window).iter().flatten().count() > self.window().len().min(window.len())
    }

    /// Adds a window whether or not it joins on.
    pub fn add_anyway(&mut self, window: &[Row]) -> usize {
        self.merge(window, matching::pair(&self.rows, window))
    }

    fn leaves_gap(&self, window: &[Row], matches: &[Option<usize>]) -> bool {
        let last_match = matches.iter().rposition(Option::is_some);
        let (Some(last), Some(first_new)) = (self.rows.last(), window.get(last_match.map_or(0, |at| at + 1))) else {
            return false;
        };
        let joins = last_match.and_then(|at| matches[at]) == Some(self.rows.len() - 1);
        let is_apart = match (last.index, first_new.index) {
            (Some(last), Some(next)) => next > last + 1,
            _ => first_new.top - last.bottom > ((last.bottom - last.top) / 2).max(8),
        };
        !joins && is_apart
    }

    fn merge(&mut self, window: &[Row], matches: Vec<Option<usize>>) -> usize {
        let first_match = matches.iter().position(Option::is_some);
        let lies_above =
            |row: &Row| self.rows.first().is_some_and(|first| row.bottom <= first.top && row.top < first.top);
        // Rows above all that are held were handed on already, if any were.
        let above = match first_match {
            _ if self.dropped == 0 => 0,
            Some(at) if matches[at] == Some(0) => at,
            Some(_) => 0,
            None if window.last().is_some_and(lies_above)
                && window[0].handle.document == self.rows[0].handle.document =>
            {
                window.len()
            }
            None => 0,
        };
        let before = self.rows.len();
        let mut known =
            std::mem::take(&mut self.rows).into_iter().zip(std::mem::take(&mut self.marks)).enumerate().peekable();
        let most = before + matches.iter().filter(|own| own.is_none()).count();
        let mut merged = (Vec::with_capacity(most), Vec::with_capacity(most));
        let mut start = None;
        let mut later_matches = matches[above..].iter().flatten().peekable();
        for (at, row) in window.iter().enumerate().skip(above) {
            // A new row goes just before the next row that is known, and after all if there is none.
            let until = later_matches.peek().map_or(before, |&&position| position);
            later_matches.next_if(|_| matches[at].is_some());
            merged.extend(
                std::iter::from_fn(|| known.next_if(|(position, _)| *position < until)).map(|(_, entry)| entry),
            );
            start.get_or_insert(merged.0.len());
            merged.extend([match known.next_if(|(position, _)| Some(*position) == matches[at]) {
                Some((_, (mut own, mark))) => {
                    own.update(row.clone(), mark.is_final);
                    (own, mark)
                }
                None => (Row { load: row.load + self.presses, ..row.clone() }, Mark::default()),
            }]);
        }
        merged.extend(known.map(|(_, entry)| entry));
        (self.rows, self.marks) = merged;
        (self.window_start, self.window_length) = (start.unwrap_or(0), window.len() - above);
        self.recycles |= self.window_start > 0;
        self.rows.len() - before
    }

    /// The next row on the page that is collapsed and has not been tried, which now counts as tried.
    pub fn next_to_open(&mut self) -> Option<Handle> {
        self.marks.iter_mut().for_each(|mark| mark.is_final |= mark.pressed.is_some());
        let mut shown = self.rows.iter().zip(&mut self.marks).skip(self.window_start);
        let (row, mark) = shown.find(|(row, mark)| row.opener.is_some() && mark.pressed.is_none() && !mark.is_final)?;
        mark.pressed = row.opener;
        mark.pressed
    }

    /// The row's control was redrawn before it could be pressed.
    pub fn try_again(&mut self, control: Handle) {
        self.marks.iter_mut().filter(|mark| mark.pressed == Some(control)).for_each(|mark| mark.pressed = None);
    }

    /// Rows that were open from the start need no opening if another row's opening closes them.
    pub fn note_open_rows(&mut self) {
        let unpressed = self.rows.iter().zip(&mut self.marks).filter(|(_, mark)| mark.pressed.is_none());
        unpressed.for_each(|(row, mark)| mark.is_final |= row.opener.is_none());
    }

    /// The controls that would close the rows that were opened and still are.
    pub fn opened(&self) -> Vec<Handle> {
        let open = self.rows.iter().zip(&self.marks).filter(|(row, _)| row.opener.is_none());
        open.filter_map(|(_, mark)| mark.pressed).collect()
    }

    /// Hands on the rows that no later window can add to: those that end above `passed`, or lie far
    /// behind. From `unsettled` on they may still change.
    pub fn take_settled(&mut self, passed: i32, unsettled: usize) -> Vec<Row> {
        let behind_tail = self.rows.len().min(unsettled).saturating_sub(TAIL);
        let needless = match () {
            () if self.recycles => behind_tail.min(self.window_start),
            () if self.rows.len() >= LONG_WINDOW => behind_tail,
            () => 0,
        };
        let scrolled_past = self.rows.iter().take(unsettled).take_while(|row| row.bottom < passed).count();
        let count = self.without_split_head(needless.max(scrolled_past));
        let (settled, needless) = (self.hand_on(count), needless.min(count));
        if !self.recycles {
            self.skipped.extend(self.rows[..needless].iter().map(|row| row.handle));
        }
        self.dropped += needless;
        self.window_start = self.window_start.saturating_sub(needless);
        self.marks.drain(..needless);
        self.rows.drain(..needless);
        settled
    }

    /// The first rows of a load are handed on together, since only a run of them shows that they are repeats.
    fn without_split_head(&self, count: usize) -> usize {
        let Some(rows) = self.rows.get(..=count) else { return count };
        let head = rows.windows(2).rev().take_while(|pair| pair[0].came_with(&pair[1])).take(LOAD_HEAD).count();
        if head < LOAD_HEAD && (head < count || self.dropped == 0) { count - head } else { count }
    }

    /// The rows that come from now on answer a press.
    pub fn note_press(&mut self) {
        self.presses += 1;
    }

    pub fn take_all(&mut self) -> Vec<Row> {
        self.hand_on(self.rows.len())
    }

    /// As [`Self::take_all`] without a copy, so no later window can be matched.
    pub fn finish(&mut self) -> Vec<Row> {
        self.dropped += self.rows.len();
        let entries = std::mem::take(&mut self.rows).into_iter().zip(std::mem::take(&mut self.marks));
        entries.filter_map(|(row, mark)| (!mark.is_handed_on).then_some(row)).collect()
    }

    fn hand_on(&mut self, count: usize) -> Vec<Row> {
        let entries = self.rows.iter().zip(&mut self.marks).take(count);
        entries
            .filter_map(|(row, mark)| (!std::mem::replace(&mut mark.is_handed_on, true)).then(|| row.clone()))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn collect(windows: &[Vec<Row>]) -> Vec<String> {
        let (mut collector, mut rows) = (Collector::default(), Vec::new());
        for window in windows {
            collector.add(window).unwrap();
            rows.extend(collector.take_settled(window[0].top, usize::MAX));
        }
        rows.into_iter().chain(collector.take_all()).map(|row| row.text()).collect()
    }

    fn window(top: i32, texts: &[(i32, &str)]) -> Vec<Row> {
        (0..).zip(texts).map(|(at, (id, text))| Row::at(top + 20 * at, *id, text)).collect()
    }

    #[test]
    fn rows_that_have_moved_are_known_by_their_neighbours() {
        let first = window(0, &[(1, "c"), (2, "d"), (3, "e")]);
        let grown_above = window(0, &[(1, "a"), (2, "b"), (3, "c"), (4, "d")]);
        assert_eq!(collect(&[first, grown_above]), ["a", "b", "c", "d", "e"]);
    }

    #[test]
    fn a_row_whose_price_ticks_or_whose_columns_change_is_one_row() {
        let windows = [
            window(0, &[(1, "a|1"), (2, "b|1")]),
            window(0, &[(1, "a|2"), (2, "b|1")]),
            window(0, &[(1, "||x"), (2, "||y")]),
        ];
        assert_eq!(collect(&windows), ["a|2|x", "b|1|y"]);
    }

    #[test]
    fn a_row_of_live_figures_is_one_row() {
        let ticks =
            [window(0, &[(1, "gold|1|2|3"), (2, "tin|4|5|6")]), window(0, &[(1, "gold|2|3|4"), (2, "tin|5|6|7")])];
        assert_eq!(collect(&ticks), ["gold|2|3|4", "tin|5|6|7"]);
    }

    #[test]
    fn a_row_that_is_drawn_anew_with_a_live_cell_is_known_by_its_own_name() {
        let drawn = |from: i32, tick: i32| -> Vec<_> {
            let row = |at| Row::at(20 * at, 100 * tick + at, &format!("tug {at}|Hull|{} seconds ago", at + tick));
            (from..from + 6).map(row).collect()
        };
        assert_eq!(collect(&[drawn(0, 1), drawn(3, 2), drawn(6, 3)]).len(), 12);
    }

    #[test]
    fn a_jump_over_rows_is_a_gap() {
        let mut collector = Collector::default();
        collector.add(&window(0, &[(1, "a"), (2, "b")])).unwrap();
        assert_eq!(collector.add(&window(60, &[(1, "d"), (2, "e")])), Err(Gap));
        assert_eq!(collector.add(&window(40, &[(1, "c"), (2, "d")])), Ok(2));
    }

    #[test]
    fn a_window_with_no_row_in_common_is_not_known_to_join_on() {
        let mut collector = Collector::default();
        collector.add(&window(0, &[(1, "a"), (2, "b")])).unwrap();
        assert!(collector.joins_by_place_alone(&window(40, &[(3, "e"), (4, "f")])));
        assert!(!collector.joins_by_place_alone(&window(20, &[(2, "b"), (3, "c")])));
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        /// Few values, so that many rows are equal, in elements that are recycled by slot or kept by row.
        #[test]
        fn a_virtual_list_gives_every_row_once(
            values in prop::collection::vec(0..3u8, 1..300),
            size in 3..40usize,
            steps in prop::collection::vec(0..100usize, 300),
            by_slot in any::<bool>(),
        ) {
            let rows: Vec<_> = values.iter().map(|value| format!("row|{value}")).collect();
            let (mut windows, mut start) = (Vec::new(), 0);
            for step in steps {
                let shown = (start..rows.len().min(start + size)).map(|at| {
                    Row::at(20 * at as i32, if by_slot { at - start } else { at } as i32, &rows[at])
                });
                windows.push(shown.collect());
                start = (start + 1 + step % (size - 1)).min(rows.len() - 1);
            }
            prop_assert_eq!(collect(&windows), rows);
        }
    }
}
