//! What one page shares with those before it: rows that overlap, or the whole page over again.

use std::collections::HashSet;

use super::line::{self, Line};
use crate::runs::hash;

#[derive(Default)]
pub struct Seams {
    /// Rows of earlier pages that have a link.
    linked: HashSet<u64>,
    pages: HashSet<u64>,
    /// Rows of the last page that had new ones.
    recent: HashSet<u64>,
    /// How many of them have not come again since. A page that grew as it was scrolled may still link
    /// to the pages that it loaded.
    unrevisited: usize,
    is_revisit: bool,
    previous: Vec<u64>,
    current: Vec<u64>,
    current_linked: HashSet<u64>,
    /// One page has shown equal rows with equal links, so a link proves nothing in this list.
    has_twins: bool,
}

/// Two rows whose links differ only in a masked token are two rows.
fn identity(line: &Line) -> u64 {
    hash((line.print(), &line.link))
}

/// A clock in its rows must not make a page look new, but rows that differ only in their times are new.
fn page_print(lines: &[Line]) -> u64 {
    let timeless: Vec<_> = lines.iter().map(Line::timeless_print).collect();
    let are_distinct = timeless.len() > 1 && timeless.iter().collect::<HashSet<_>>().len() == timeless.len();
    if are_distinct { hash(timeless) } else { line::sequence_print(lines) }
}

impl Seams {
    /// Starts a page, unless it shows nothing that is new.
    pub fn turn_to(&mut self, first_sight: &[Line]) -> bool {
        self.linked.extend(self.current_linked.drain());
        self.previous = std::mem::take(&mut self.current);
        if !self.is_revisit {
            self.recent = self.previous.iter().copied().collect();
            self.unrevisited = self.previous.len();
        }
        let prints: HashSet<_> = first_sight.iter().map(Line::print).collect();
        self.unrevisited = self.unrevisited.saturating_sub(first_sight.len());
        self.is_revisit = prints.len() >= 5 && self.unrevisited > 0 && prints.is_subset(&self.recent);
        let all_known = first_sight.iter().all(|line| self.is_known(line));
        self.pages.insert(page_print(first_sight)) && (self.is_revisit || !all_known)
    }

    fn is_known(&self, line: &Line) -> bool {
        line.link.is_some() && !self.has_twins && self.linked.contains(&identity(line))
    }

    /// Drops the rows that earlier pages gave. Equal rows on one page are both real.
    pub fn drop_repeats(&mut self, lines: &mut Vec<Line>) {
        let prints: Vec<_> = lines.iter().map(Line::print).collect();
        let mut overlap = if self.current.is_empty() { self.overlap(&prints) } else { 0 };
        self.current.extend(prints);
        for line in lines.iter().filter(|line| line.link.is_some()) {
            self.has_twins |= !self.current_linked.insert(identity(line));
        }
        lines.retain(|line| {
            let overlaps = overlap > 0;
            overlap = overlap.saturating_sub(1);
            let is_revisited = self.is_revisit && self.recent.contains(&line.print());
            !(overlaps || is_revisited || self.is_known(line))
        });
    }

    /// How many rows the end of the page before shares with the start of this one.
    fn overlap(&self, prints: &[u64]) -> usize {
        // Where rows are often equal, a short run of equal ones is chance.
        let has_equals = |page: &[u64]| page.iter().collect::<HashSet<_>>().len() < page.len();
        let fewest_distinct = if has_equals(&self.previous) || has_equals(prints) { 3 } else { 1 };
        let is_shared = |&length: &usize| self.previous.ends_with(&prints[..length]);
        let longest = (1..=prints.len().min(self.previous.len())).rev().find(is_shared);
        longest.filter(|&length| prints[..length].iter().collect::<HashSet<_>>().len() >= fewest_distinct).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use listwright_protocol::Address;

    use super::*;

    /// A row whose text starts with a slash has that link.
    fn read(pages: &[&[&str]]) -> String {
        let mut seams = Seams::default();
        let mut rows = Vec::new();
        for page in pages {
            let line =
                |text: &&str| Line { link: text.starts_with('/').then(|| Address::new(*text)), ..Line::at(0, 0, text) };
            let mut lines: Vec<_> = page.iter().map(line).collect();
            if !seams.turn_to(&lines) {
                break;
            }
            seams.drop_repeats(&mut lines);
            rows.extend(lines.iter().map(Line::text));
        }
        rows.join(" ")
    }

    #[test]
    fn an_overlap_is_dropped_and_namesakes_are_kept() {
        assert_eq!(read(&[&["a", "b", "c"], &["b", "c", "d", "a"]]), "a b c d a");
        assert_eq!(read(&[&["ok", "ok", "no"], &["no", "ok", "no"]]), "ok ok no no ok no");
    }

    #[test]
    fn pages_that_scrolling_has_already_loaded_are_passed_over() {
        let rows: Vec<_> = "a b c d e f g h i j k l m n o p q".split(' ').collect();
        assert_eq!(read(&[&rows[..15], &rows[5..10], &rows[10..15], &rows[15..]]), rows.join(" "));
    }

    #[test]
    fn a_row_pinned_to_every_page_comes_once() {
        assert_eq!(read(&[&["/pin", "/a"], &["/pin", "/b"]]), "/pin /a /b");
    }

    #[test]
    fn a_page_that_comes_again_is_the_end_even_with_a_clock_in_it() {
        assert_eq!(read(&[&["a", "b"], &["c", "d"], &["a", "b"], &["e"]]), "a b c d");
        assert_eq!(read(&[&["a|10:00:01", "b|10:00:01"], &["a|10:00:02", "b|10:00:02"]]), "a|10:00:01 b|10:00:01");
        assert_eq!(read(&[&["ok|10:00:01", "ok|10:00:02"], &["ok|10:00:03", "ok|10:00:04"]]).split(' ').count(), 4);
    }
}
