//! Whatever might be a list. Nothing is judged here, but only the most promising runs are gathered in full.

use std::collections::HashMap;

use super::nesting::{self, Nesting};
use super::traits::Traits;
use super::{Candidate, siblings};
use crate::Node;
use crate::dom::facts::{Facts, role};
use crate::dom::zones::{self, Zone};
use crate::lists::rows::profile::are_alike;
use crate::lists::rows::{Record, Rows, Shape, lines, place, upright};
use crate::model::Features;
use crate::sorting::Sorting;
use crate::text::words::Vocabulary;

/// How many runs are looked at in their place, and how many of those are gathered.
const RUNS_PLACED: usize = 80;
const RUNS_GATHERED: usize = 16;
const LONE_ROWS: usize = 3;

static LIST_NAMES: Vocabulary = Vocabulary::new(
    "list|lists|listing|listings|results|items|products|posts|articles|entries|jobs|topics|threads|feed|rows|records|cards|hits",
);

struct Run<'p> {
    records: Vec<Record<'p>>,
    /// The parent of its longest stretch, and that stretch's length.
    home: Node<'p>,
    longest: usize,
}

impl<'p> Run<'p> {
    fn new(records: Vec<Record<'p>>, home: Node<'p>) -> Self {
        Self { longest: records.len(), records, home }
    }
}

pub fn gather<'p>(facts: &Facts<'p>, scope: Node<'p>) -> Vec<Candidate<'p>> {
    let mut found = Vec::new();
    for (runs, most) in [(runs(facts, scope), RUNS_GATHERED), (lone_rows(facts, scope), LONE_ROWS)] {
        let most = found.len() + most;
        for (run, traits) in shortlist(facts, runs) {
            if found.len() < most {
                found.extend(candidate(facts, run, &traits, scope, &found));
            }
        }
    }
    found
}

/// The most promising first, so that a page's many menus do not crowd out its list.
fn shortlist<'p>(facts: &Facts<'p>, runs: Vec<Run<'p>>) -> Vec<(Run<'p>, Traits)> {
    let mut runs: Vec<_> = runs.into_iter().map(|run| (Traits::of(facts, &run.records), run)).collect();
    runs.order_by(|one, other| other.0.promise.total_cmp(&one.0.promise));
    let placed = runs
        .into_iter()
        .take(RUNS_PLACED)
        .map(|(traits, run)| (traits.promise * if is_in_margin(facts, run.home) { 0.1 } else { 1.0 }, run, traits));
    let mut placed: Vec<_> = placed.collect();
    placed.order_by(|one, other| other.0.total_cmp(&one.0));
    placed.into_iter().map(|(_, run, traits)| (run, traits)).collect()
}

fn is_in_margin(facts: &Facts, home: Node) -> bool {
    zones::around(facts, home).any(|(_, zone)| zone != Zone::Comments)
}

fn candidate<'p>(
    facts: &Facts<'p>,
    run: Run<'p>,
    traits: &Traits,
    scope: Node<'p>,
    found: &[Candidate<'p>],
) -> Option<Candidate<'p>> {
    let seed = Rows::new(run.records)?;
    let first = seed.records[0].head;
    let is_known = |list: &Candidate<'p>| {
        let is_field =
            || list.traits.rows > 3 && list.nesting.may_have_fields && list.rows.part_holding(first).is_some();
        let is_wrapper = || first.contains(list.rows.records[0].head) && list.traits.total.text == traits.total.text;
        let is_wrapped = || list.traits.rows == 1 && list.rows.part_holding(first).is_some();
        list.rows.records.iter().any(|record| record.parts().any(|part| part == first))
            || (traits.rows == 1 && (is_field() || is_wrapped() || (list.traits.rows == 1 && is_wrapper())))
            || nesting::are_fields_of(facts, list, &seed, traits)
    };
    if found.iter().any(is_known) {
        return None;
    }
    let shape = Shape::of(facts, &seed.records);
    let rows = Rows::new(shape.gather(facts, run.home, scope))?;
    let traits = Traits::of(facts, &rows.records);
    let may_have_fields =
        !(is_in_margin(facts, run.home) || traits.prose > 0.5 || traits.is_link_group() || traits.are_unlike());
    let nesting = Nesting { may_have_fields, ..Nesting::default() };
    Some(Candidate { rows, shape, home: run.home, features: Features::default(), score: 0.0, traits, nesting })
}

fn parents<'a, 'p>(facts: &'a Facts<'p>, scope: Node<'p>) -> impl Iterator<Item = Node<'p>> + 'a {
    scope.subtree().filter(|&node| node.is_element() && !facts.mass(node).is_empty())
}

/// Runs of like siblings, joined with the like runs in cousin containers.
fn runs<'p>(facts: &Facts<'p>, scope: Node<'p>) -> Vec<Run<'p>> {
    const RECENT: usize = 4;
    let mut runs: Vec<Run> = Vec::new();
    let mut by_level: HashMap<(usize, &str), Vec<usize>> = HashMap::new();
    let mut done = 0;
    for parent in parents(facts, scope).filter(|&parent| facts.mass(parent).pieces + facts.mass(parent).images > 1) {
        if parent.index() < done {
            continue;
        }
        if let Some(records) = upright::find(facts, parent) {
            runs.push(Run::new(records, parent));
            done = parent.end();
            continue;
        }
        runs.extend(lines::find(facts, parent).map(|records| Run::new(records, parent)));
        for stretch in siblings::runs(facts, parent) {
            let head = stretch[0].head;
            let level = by_level.entry((head.depth(), head.tag())).or_default();
            let continues = |run: &Run| {
                let last = run.records[run.records.len() - 1].head;
                let is_cousin = |other: Node| other != parent && place::are_cousins(facts, other, parent);
                are_alike(facts, last, head) && last.parent().is_some_and(is_cousin)
            };
            if let Some(&at) = level.iter().rev().take(RECENT).find(|&&at| continues(&runs[at])) {
                let run = &mut runs[at];
                if stretch.len() > run.longest {
                    (run.home, run.longest) = (parent, stretch.len());
                }
                run.records.extend(stretch);
            } else {
                level.push(runs.len());
                runs.push(Run::new(stretch, parent));
            }
        }
    }
    runs
}

pub fn is_named_as_list(node: Node) -> bool {
    matches!(role(node), "list" | "feed") || (!matches!(node.tag(), "html" | "body") && LIST_NAMES.names(node))
}

/// The only child of something that is called a list, or one that has the parts of a row.
fn lone_rows<'p>(facts: &Facts<'p>, scope: Node<'p>) -> Vec<Run<'p>> {
    const MOST_PIECES: usize = 40;
    const MOST_TRIED: usize = 400;
    let is_list = |node: Node| matches!(node.tag(), "ul" | "ol" | "tbody") || is_named_as_list(node);
    let mut runs = Vec::new();
    let mut parents = parents(facts, scope);
    while let Some(parent) = parents.next().filter(|_| runs.len() < MOST_TRIED) {
        let mass = facts.mass(parent);
        if !(2..=MOST_PIECES).contains(&mass.pieces) || (mass.links == 0 && mass.pieces < 3) {
            continue;
        }
        let only = facts.filled_children(parent).next().filter(|&row| facts.mass(row).text == mass.text);
        // Inside what a selector matches, the only child of a card is no list of one.
        let may_be_list = |row: Node<'p>| {
            let is_whole =
                facts.filled_children(row).all(|part| facts.mass(part).text < mass.text) || facts.mass(row).links > 1;
            scope == facts.page.root()
                && is_whole
                && (4..=20).contains(&mass.pieces)
                && mass.links > 0
                && row.tag() == "div"
        };
        if let Some(row) = only.filter(|&row| (is_list(parent) || may_be_list(row)) && !is_container(facts, row)) {
            runs.push(Run::new(vec![Record::new(row)], parent));
        }
    }
    // Of wrappers around one row, the one that is called a list holds it; else the innermost.
    runs.reverse();
    runs.order_by_key(|run| !is_list(run.home));
    runs
}

/// Whether the only child of a list is itself the list, or a table's header.
fn is_container(facts: &Facts, node: Node) -> bool {
    static ROW_NAMES: Vocabulary = Vocabulary::new("item|row|card|entry|result|product|post|job|record");
    match node.tag() {
        "li" | "article" => false,
        "ul" | "ol" | "table" | "tbody" | "dl" | "form" | "nav" => true,
        "tr" => facts.mass(node).links == 0,
        _ => role(node) != "listitem" && LIST_NAMES.names(node) && !ROW_NAMES.names(node),
    }
}
