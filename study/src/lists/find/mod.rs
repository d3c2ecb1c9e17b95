//! Finds the lists of a page and ranks them, with "no list" as one more candidate.

mod candidates;
mod features;
mod nesting;
mod prose;
mod siblings;
#[cfg(test)]
mod tests;
mod traits;

use self::nesting::Nesting;
use self::traits::Traits;
use super::rows::{Rows, Shape};
use crate::Node;
use crate::dom::facts::Facts;
use crate::model::{Features, Leaning, Model};
use crate::sorting::Sorting;

pub static MODEL: Model = Model::new(include_str!("weights.txt"));

/// Scores are logs of odds. A list within this of the best has at least one chance to its seven.
const CLOSE: f32 = 2.0;
/// A list this far behind the best has no real chance, whatever "no list" scores.
const HOPELESS: f32 = 7.0;
/// What it adds to a list's score that the caller's selector matches its very container.
const NAMED: f32 = 4.0;

pub struct Candidate<'p> {
    pub rows: Rows<'p>,
    pub shape: Shape,
    /// The parent of the most typical rows.
    pub home: Node<'p>,
    pub features: Features,
    pub score: f32,
    traits: Traits,
    nesting: Nesting,
}

impl<'p> Candidate<'p> {
    pub fn replace_rows(&mut self, facts: &Facts, rows: Rows<'p>) {
        (self.traits, self.rows) = (Traits::of(facts, &rows.records), rows);
    }

    /// Whether some elements are only the containers of these rows.
    pub fn is_grouped_by(&self, facts: &Facts, groups: &Rows) -> bool {
        nesting::are_groups_of(facts, groups, &self.rows, &self.traits)
    }

    /// Its claim to be the list that a selector for `scope` means.
    fn claim(&self, scope: Node) -> f32 {
        self.score + if self.rows.container == scope && !self.nesting.is_wrapper() { NAMED } else { 0.0 }
    }

    /// Whether a selector for the container of `list` would give this one instead.
    fn hides(&self, list: &Self) -> bool {
        let scope = list.rows.container;
        scope.contains(self.rows.container) && self.claim(scope) >= list.claim(scope)
    }

    fn overlaps(&self, other: &Self) -> bool {
        let holds = |outer: &Self, inner: &Self| {
            let records = &inner.rows.records;
            outer.rows.part_holding(records[records.len() / 2].head).is_some()
        };
        holds(self, other) || holds(other, self)
    }
}

pub struct Ranking<'p> {
    /// Best first.
    pub candidates: Vec<Candidate<'p>>,
    /// What speaks for the page's having no list.
    pub no_list: Features,
}

impl<'p> Ranking<'p> {
    /// Of the lists at or inside `scope`.
    pub fn of(facts: &Facts<'p>, scope: Node<'p>) -> Self {
        let mut candidates = candidates::gather(facts, scope);
        nesting::mark(facts, &mut candidates);
        let no_list = features::describe(facts, &mut candidates);
        candidates.iter_mut().for_each(|list| list.score = MODEL.score(&list.features));
        candidates.order_by(|one, other| other.score.total_cmp(&one.score));
        Self { candidates, no_list }
    }

    pub fn main(&self) -> Option<&Candidate<'p>> {
        self.candidates.first().filter(|best| !self.is_furniture(best))
    }

    pub fn into_main(self) -> Option<Candidate<'p>> {
        self.main()?;
        self.candidates.into_iter().next()
    }

    pub fn is_furniture(&self, list: &Candidate) -> bool {
        let best = self.candidates.first().map_or(list.score, |best| best.score);
        let no_list = MODEL.score(&self.no_list);
        // Scores say which list is the main one. A table of data beside it loses by far, and is data still.
        let is_data = list.traits.is_table && list.score > 0.0 && list.features.value("columns with titles") > 0.0;
        best <= no_list || (!is_data && (list.score <= no_list || list.score < best - HOPELESS))
    }

    /// The candidates that a selector can name, without the groups and the fields of better ones.
    pub fn distinct(&self) -> Vec<&Candidate<'p>> {
        let mut kept: Vec<&Candidate> = Vec::new();
        for (rank, list) in self.candidates.iter().enumerate() {
            let is_part = kept.iter().any(|better| !self.is_furniture(better) && better.overlaps(list));
            if !is_part && !self.candidates[..rank].iter().any(|better| better.hides(list)) {
                kept.push(list);
            }
        }
        kept
    }

    /// The close seconds of the main list; with no list, the best of those that were rejected.
    pub fn runners_up(&self) -> Vec<&Candidate<'p>> {
        const MOST: usize = 3;
        let mut lists = self.distinct();
        if let Some(main) = self.main() {
            lists.remove(0);
            lists.retain(|list| !self.is_furniture(list) && list.score > main.score - CLOSE);
        }
        lists.truncate(MOST);
        lists
    }

    /// The names of the features that did most to make it a list, or furniture.
    pub fn evidence(&self, list: &Candidate) -> String {
        const MOST: usize = 3;
        let telling = |features: &Features, leaning: Leaning| -> Vec<String> {
            let all = MODEL.contributions(features).into_iter();
            let own = all.filter(|(feature, points)| feature.leaning == leaning && points.abs() >= 0.5);
            own.take(MOST).map(|(feature, _)| feature.name.to_string()).collect()
        };
        let leaning = if self.is_furniture(list) { Leaning::Against } else { Leaning::For };
        let mut names = telling(&list.features, leaning);
        if names.is_empty() && self.main().is_none() {
            names = telling(&self.no_list, Leaning::For);
        }
        if names.is_empty() { "little speaks for it".to_owned() } else { names.join(", ") }
    }
}

/// The list that a selector for `scope` means, even if it is furniture: the one whose container it is, else the best inside it.
pub fn list_in<'p>(facts: &Facts<'p>, scope: Node<'p>) -> Option<Candidate<'p>> {
    let text = facts.mass(scope).text;
    let mut lists = Ranking::of(facts, scope).candidates;
    lists.retain(|list| list.traits.rows >= 3 || 2 * list.traits.total.text >= text);
    lists.into_iter().rev().max_by(|one, other| one.claim(scope).total_cmp(&other.claim(scope)))
}
