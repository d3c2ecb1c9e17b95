//! Whether one origin's pages may be fetched instead of rendered. Fetching runs no script, so it is trusted
//! only for what it has been seen to reproduce.

use std::collections::{HashMap, HashSet};

/// How many rendered pages must have had the same gaps before a fetched page may have them.
const GAPS_CONFIRMED: u32 = 2;

/// What a page gave, in as much as tells whether fetching and rendering agree.
#[derive(Default, Clone)]
pub struct Sample {
    /// A hash of all that is wanted from the page.
    pub print: u64,
    pub is_blank: bool,
    /// It lacks something that a tab might show.
    pub needs_tab: bool,
    /// The page can run scripts.
    pub is_scripted: bool,
    /// Where a page gives few rows, so that agreement may be chance: each column's key and its first value.
    pub values: Vec<(String, Option<String>)>,
    /// The keys of those columns that were asked for.
    pub asked: Vec<String>,
}

impl Sample {
    fn filled(&self) -> impl Iterator<Item = (&String, &String)> {
        self.values.iter().filter_map(|(key, value)| Some((key, value.as_ref()?)))
    }

    fn gaps(&self) -> Vec<String> {
        self.values.iter().filter(|(_, value)| value.is_none()).map(|(key, _)| key.clone()).collect()
    }
}

#[derive(Default)]
pub struct Trust {
    broken: bool,
    /// Some rendered page could run scripts.
    scripted: bool,
    /// The most columns that a page was seen to agree on, once one has.
    widest: Option<usize>,
    /// Columns that were asked for, and those that a fetch was seen to fill rightly.
    asked: HashSet<String>,
    proved: HashSet<String>,
    agreements: HashMap<Vec<String>, u32>,
    /// The columns that have had one value so far, which might be a placeholder that was right by chance.
    unvaried: HashMap<String, String>,
    /// The ids of the pages that were taken on trust.
    taken: Vec<u64>,
    next_spot_check: usize,
}

impl Trust {
    /// Whether to fetch a page before rendering it. Not while a column might be one that only a script fills.
    pub fn fetches_first(&self) -> bool {
        !self.broken && self.widest.is_some() && (!self.scripted || self.asked.is_subset(&self.proved))
    }

    /// Whether fetching this rendered page too would prove something.
    pub fn learns_from(&self, rendered: &Sample) -> bool {
        let is_new = |key: &String| self.asked.contains(key) && !self.proved.contains(key);
        !self.broken && !rendered.is_blank && (self.widest.is_none() || rendered.filled().any(|(key, _)| is_new(key)))
    }

    /// Takes a fetched page as it is, or says that it must be rendered.
    pub fn takes(&mut self, id: u64, fetched: &Sample) -> bool {
        let gaps = fetched.gaps();
        let confirmed = self.agreements.get(&gaps).is_some_and(|&count| count >= GAPS_CONFIRMED);
        // Only some of a site's pages may have a script, so a gap is checked whatever the others had.
        let thin = 2 * fetched.values.len() < self.widest.unwrap_or(0);
        if self.broken || fetched.is_blank || fetched.needs_tab || thin || (!gaps.is_empty() && !confirmed) {
            return false;
        }
        self.note_values(fetched);
        if self.scripted && !self.unvaried.is_empty() && self.taken.len() >= self.next_spot_check {
            self.next_spot_check *= 4;
            return false;
        }
        self.taken.push(id);
        true
    }

    /// Learns from one page read both ways. Gives the ids of those that were taken on trust and must be read again.
    pub fn compare(&mut self, fetched: &Sample, rendered: &Sample) -> Vec<u64> {
        self.scripted |= rendered.is_scripted;
        if fetched.is_blank && rendered.is_blank {
            return Vec::new();
        }
        if fetched.print != rendered.print {
            self.broken = true;
            // A page that came back empty was never taken, and casts no doubt on those that were.
            return if fetched.is_blank { Vec::new() } else { std::mem::take(&mut self.taken) };
        }
        if self.widest.is_none() {
            self.unvaried = fetched.filled().map(|(key, value)| (key.clone(), value.to_owned())).collect();
            self.next_spot_check = 8;
        }
        self.note_values(fetched);
        self.widest = self.widest.max(Some(fetched.values.len()));
        self.asked.extend(fetched.asked.iter().cloned());
        self.proved.extend(fetched.filled().map(|(key, _)| key.clone()));
        *self.agreements.entry(fetched.gaps()).or_default() += 1;
        Vec::new()
    }

    /// The site does not answer a fetch as it answers a tab.
    pub fn withdraw(&mut self) {
        self.broken = true;
    }

    fn note_values(&mut self, sample: &Sample) {
        for (key, value) in sample.filled() {
            if self.unvaried.get(key).is_some_and(|only| only != value) {
                self.unvaried.remove(key);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runs::hash;

    fn sheet(title: &str, stock: &str) -> Sample {
        let value = |key: &str, value: &str| (key.to_owned(), Some(value.to_owned()).filter(|value| !value.is_empty()));
        Sample {
            print: hash((title, stock)),
            is_blank: title.is_empty(),
            is_scripted: true,
            values: vec![value("title", title), value("stock", stock)],
            asked: vec!["title".into(), "stock".into()],
            ..Sample::default()
        }
    }

    fn after(first: &Sample, is_scripted: bool) -> Trust {
        let mut trust = Trust::default();
        assert!(!trust.fetches_first() && trust.learns_from(first));
        trust.compare(first, &Sample { is_scripted, ..first.clone() });
        trust
    }

    #[test]
    fn a_gap_is_taken_only_once_rendered_pages_have_had_it() {
        let (mut trust, gapped) = (after(&sheet("Mug", "3"), true), sheet("Jug", ""));
        assert!(trust.fetches_first() && trust.takes(1, &sheet("Cup", "4")));
        for _ in 0..GAPS_CONFIRMED {
            assert!(!trust.takes(2, &gapped));
            trust.compare(&gapped, &gapped);
        }
        assert!(trust.takes(2, &gapped) && !trust.takes(3, &sheet("", "")));
    }

    #[test]
    fn a_column_never_seen_filled_keeps_a_scripted_site_in_tabs() {
        let trust = after(&sheet("Mug", ""), true);
        assert!(
            !trust.fetches_first() && !trust.learns_from(&sheet("Jug", "")) && trust.learns_from(&sheet("Jug", "2"))
        );
        assert!(after(&sheet("Mug", ""), false).fetches_first());
    }

    #[test]
    fn a_placeholder_that_was_right_by_chance_is_caught_and_its_pages_read_again() {
        let mut trust = after(&sheet("Mug", "0"), true);
        let checked = (1..).find(|&slot| !trust.takes(slot, &sheet(&format!("Item {slot}"), "0"))).unwrap();
        assert_eq!(trust.compare(&sheet("Pot", "0"), &sheet("Pot", "7")), (1..checked).collect::<Vec<_>>());
        assert!(!trust.fetches_first() && !trust.takes(99, &sheet("Pan", "1")));
    }
}
