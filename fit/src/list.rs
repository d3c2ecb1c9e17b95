//! Which list a page is about, if any.

use listwright_protocol::lists::ListQuery;
use listwright_study::page::shorten;
use listwright_study::{Node, lists};
use serde::Deserialize;

use crate::corpus::Labelled;
use crate::{Candidate, Choice, Judgment, Mark};

pub const JUDGMENT: Judgment = Judgment {
    name: "list",
    weights: "study/src/lists/find/weights.txt",
    restraint: 0.7,
    presumption: 1.0,
    marks,
    choices,
};

/// Most pages that people ask for a list do have one, and the corpus has fewer of those.
const LIST_WEIGHT: f32 = 5.0;
/// The share of rows that must pair off for a list to be right.
const ENOUGH: f32 = 0.9;

/// The figure that a page counts towards, unless a person could want either a list or none.
fn measure(page: &Labelled) -> Option<&'static str> {
    match page.label["list"].as_str()? {
        "rows" => Some("lists"),
        "none" => Some("no-list"),
        _ => None,
    }
}

/// The longest pairing, in order, of found rows with true ones.
fn pairs<F, T>(found: &[F], truth: &[T], is_pair: impl Fn(&F, &T) -> bool) -> usize {
    let mut best = vec![0; truth.len() + 1];
    for row in found {
        let mut diagonal = 0;
        for (at, wanted) in truth.iter().enumerate() {
            let longest = if is_pair(row, wanted) { diagonal + 1 } else { best[at].max(best[at + 1]) };
            diagonal = std::mem::replace(&mut best[at + 1], longest);
        }
    }
    best[truth.len()]
}

fn is_enough(pairs: usize, found: usize, truth: usize) -> bool {
    2.0 * pairs as f32 >= ENOUGH * (found + truth) as f32
}

/// By the rows' first elements, of which either may wrap the other. No rows means no list.
fn is_right(page: &Labelled, heads: &[Node]) -> bool {
    if let Some(count) = page.get::<usize>("count") {
        return heads.len() == count;
    }
    let mut heads = heads.to_vec();
    heads.sort_unstable();
    let span = page.get("rowSpan").unwrap_or(1usize);
    let extent = |index: usize| {
        let head = page.page.nodes().nth(index)?;
        let last = head.parent()?.child_elements().skip_while(|&part| part < head).take(span).last()?;
        Some((head, last.end()))
    };
    let mut sets: Vec<Vec<usize>> = page.get("also").unwrap_or_default();
    sets.push(page.get("rows").unwrap_or_default());
    sets.into_iter().any(|mut set| {
        set.sort_unstable();
        let truth: Vec<_> = set.into_iter().filter_map(extent).collect();
        let overlap = |found: &Node, &(head, end): &(Node, usize)| {
            found.contains(head) || (head.index()..end).contains(&found.index())
        };
        is_enough(pairs(&heads, &truth, overlap), heads.len(), truth.len())
    })
}

fn choices(page: &Labelled) -> Vec<Choice> {
    let Some(measure) = measure(page) else { return Vec::new() };
    let explanation = lists::explain(&page.page);
    // It comes first, since a tie goes to it.
    let mut candidates =
        vec![Candidate { features: explanation.no_list, is_right: measure == "no-list", note: "no list".into() }];
    candidates.extend(explanation.lists.into_iter().map(|list| Candidate {
        is_right: is_right(page, &list.heads),
        note: format!("{} rows in {}, {}", list.heads.len(), list.selector(), shorten(&list.first_row, 50)),
        features: list.features,
    }));
    vec![Choice { measure, weight: if measure == "lists" { LIST_WEIGHT } else { 1.0 }, candidates }]
}

#[derive(Deserialize)]
struct TrueRow {
    key: String,
}

fn marks(page: &Labelled) -> Vec<Mark> {
    let Some(measure) = measure(page) else { return Vec::new() };
    let list = lists::read(&page.page, &ListQuery::default()).ok().and_then(|reading| reading.list);
    let rows = list.map(|list| list.rows).unwrap_or_default();
    let squeeze =
        |text: &str| text.replace(|c: char| c.is_whitespace() || "\u{200b}\u{ad}".contains(c), "").to_lowercase();
    // Where a label has the rows' text, the cells must hold it.
    let is_right = match page.get::<Vec<TrueRow>>("truth") {
        Some(truth) => {
            let texts: Vec<_> = rows.iter().map(|row| squeeze(&row.cells.concat())).collect();
            let keys: Vec<_> = truth.iter().map(|row| squeeze(&row.key)).collect();
            is_enough(pairs(&texts, &keys, |text, key| text.contains(key)), texts.len(), keys.len())
        }
        None => is_right(page, &rows.iter().filter_map(|row| page.page.find(row.handle)).collect::<Vec<_>>()),
    };
    let wanted = page.get("count").unwrap_or_else(|| page.get::<Vec<usize>>("rows").unwrap_or_default().len());
    vec![Mark { measure, is_right, note: format!("{} rows for {wanted}", rows.len()) }]
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_row_pairs_once_and_in_order() {
        assert_eq!(super::pairs(&[1, 1, 3, 2, 4], &[1, 2, 3, 4], i32::eq), 3);
    }
}
