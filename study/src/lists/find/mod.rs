//! Finds the lists of a page and ranks them.

mod nesting;
mod rank;
mod siblings;
mod subject;
#[cfg(test)]
mod tests;
mod traits;

use std::collections::HashMap;

use self::rank::Context;
use self::traits::Traits;
use super::rows::profile::are_alike;
use super::rows::{Record, Rows, Shape, place};
use crate::Node;
use crate::dom::facts::Facts;

/// How many seeds are weighed by their place, and how many of those are gathered in full.
const SEEDS_JUDGED: usize = 80;
const SEEDS_GATHERED: usize = 20;

pub struct Found<'p> {
    pub rows: Rows<'p>,
    pub shape: Shape,
    /// The parent of the most typical rows.
    pub home: Node<'p>,
    /// Why it is furniture, if it is.
    pub furniture: Option<&'static str>,
    traits: Traits,
    score: f32,
}

impl<'p> Found<'p> {
    pub fn replace_rows(&mut self, facts: &Facts, rows: Rows<'p>) {
        (self.traits, self.rows) = (Traits::of(facts, &rows.records), rows);
    }

    /// Whether some elements are only the containers of these rows.
    pub fn is_grouped_by(&self, facts: &Facts, groups: &Rows) -> bool {
        nesting::are_groups_of(facts, groups, &self.rows, &self.traits)
    }

    /// Its claim to be the list that a selector for `scope` means.
    fn claim(&self, scope: Node) -> f32 {
        self.score
            * if self.furniture.is_none() { 3.0 } else { 1.0 }
            * if self.rows.container == scope { 4.0 } else { 1.0 }
    }

    pub fn evidence(&self) -> String {
        let traits = &self.traits;
        let extras = [(traits.linked, ", links"), (traits.pictured, ", images")];
        let extras: String = extras.iter().filter(|(share, _)| *share > 0.5).map(|(_, name)| *name).collect();
        let own = || format!("like <{}> rows of about {} characters{extras}", self.shape.head.tag, traits.text);
        self.furniture.map_or_else(own, str::to_owned)
    }
}

/// The lists at or inside `scope`, best first, with the furniture last.
pub fn lists<'p>(facts: &Facts<'p>, scope: Node<'p>) -> Vec<Found<'p>> {
    let context = Context::of(facts);
    let mut seeds: Vec<_> =
        seeds(facts, scope).into_iter().map(|seed| (Traits::of(facts, &seed.records), seed)).collect();
    seeds.sort_by(|one, other| other.0.score().total_cmp(&one.0.score()));
    let mut judged: Vec<_> = seeds
        .into_iter()
        .take(SEEDS_JUDGED)
        .filter_map(|(traits, seed)| {
            let rows = Rows::new(seed.records)?;
            let verdict = context.judge(&rows, &traits, false);
            Some((verdict.score * if verdict.furniture.is_some() { 0.3 } else { 1.0 }, rows, traits, seed.home))
        })
        .collect();
    judged.sort_by(|one, other| other.0.total_cmp(&one.0));

    let mut found: Vec<Found> = Vec::new();
    for (_, seed, traits, home) in judged.into_iter().take(SEEDS_GATHERED) {
        let is_taken = |list: &Found| {
            list.rows.records.iter().any(|record| record.parts().any(|part| part == seed.records[0].head))
        };
        let is_in_rows = |list: &Found| nesting::are_fields_of(facts, list, &seed, &traits);
        if found.iter().any(is_taken) || found.iter().any(is_in_rows) {
            continue;
        }
        let shape = Shape::of(facts, &seed.records);
        let Some(rows) = Rows::new(shape.gather(facts, home, scope)) else { continue };
        let traits = Traits::of(facts, &rows.records);
        let verdict = context.judge(&rows, &traits, true);
        found.push(Found { rows, shape, home, furniture: verdict.furniture, traits, score: verdict.score });
    }
    nesting::resolve(facts, &mut found);
    found.sort_by(|one, other| {
        one.furniture.is_some().cmp(&other.furniture.is_some()).then(other.score.total_cmp(&one.score))
    });
    found
}

/// The list that a selector for `scope` means: the one whose container it is, else the best inside it.
pub fn list_in<'p>(facts: &Facts<'p>, scope: Node<'p>) -> Option<Found<'p>> {
    let text = facts.mass(scope).text;
    let mut lists = lists(facts, scope);
    lists.retain(|list| list.traits.rows >= 3 || 2 * list.traits.total.text >= text);
    lists.into_iter().rev().max_by(|one, other| one.claim(scope).total_cmp(&other.claim(scope)))
}

/// Whether a selector for the container of `list` would give `better` instead.
pub fn hides(better: &Found, list: &Found) -> bool {
    let scope = list.rows.container;
    scope.contains(better.rows.container) && better.claim(scope) >= list.claim(scope)
}

struct Seed<'p> {
    records: Vec<Record<'p>>,
    /// The parent of its longest run, and that run's length.
    home: Node<'p>,
    longest: usize,
}

/// Runs of like siblings, joined with the like runs in cousin containers.
fn seeds<'p>(facts: &Facts<'p>, scope: Node<'p>) -> Vec<Seed<'p>> {
    const RECENT: usize = 4;
    let mut seeds: Vec<Seed> = Vec::new();
    let mut by_level: HashMap<(usize, &str), Vec<usize>> = HashMap::new();
    for parent in scope.subtree().filter(|&node| node.is_element() && !facts.mass(node).is_empty()) {
        for run in siblings::runs(facts, parent) {
            let head = run[0].head;
            let level = by_level.entry((head.depth(), head.tag())).or_default();
            let continues = |seed: &Seed| {
                let last = seed.records[seed.records.len() - 1].head;
                let is_cousin = |other: Node| other != parent && place::are_cousins(facts, other, parent);
                are_alike(facts, last, head) && last.parent().is_some_and(is_cousin)
            };
            if let Some(&at) = level.iter().rev().take(RECENT).find(|&&at| continues(&seeds[at])) {
                let seed = &mut seeds[at];
                if run.len() > seed.longest {
                    (seed.home, seed.longest) = (parent, run.len());
                }
                seed.records.extend(run);
            } else {
                level.push(seeds.len());
                seeds.push(Seed { longest: run.len(), records: run, home: parent });
            }
        }
    }
    seeds
}
