//! Runs of like siblings: the seeds of lists, as in MDR.

use crate::Node;
use crate::dom::facts::{Facts, is_heading, role};
use crate::lists::rows::profile::are_alike;
use crate::lists::rows::{Record, flat, grid, header, is_advert};
use crate::page::Flags;
use crate::sorting::Sorting;

/// A child is compared with only so many kinds, which keeps a parent of unlike children linear.
const KINDS_COMPARED: usize = 10;

/// The runs of records among the children of one element.
pub fn runs<'p>(facts: &Facts<'p>, parent: Node<'p>) -> Vec<Vec<Record<'p>>> {
    if facts.filled_children(parent).nth(1).is_none() {
        let only = facts.filled_children(parent).find(|&child| is_lone_row(facts, child));
        return only.map(|row| vec![Record::new(row)]).into_iter().collect();
    }
    if let Some(rows) = flat::find(facts, parent) {
        return vec![rows];
    }
    let mut kinds = kinds(facts, parent);
    kinds.retain(|kind| kind.len() > 1 || is_lone_row(facts, kind[0]));
    // Paragraphs may introduce the list as well as follow each row's heading, which then begins the rows.
    let titles = kinds.iter().filter(|kind| is_heading(kind[0])).map(Vec::len).max().filter(|&count| count > 3);
    let is_text = |kind: &[Node]| kind[0].tag() == "p" && titles.is_some_and(|count| kind.len() > count);
    kinds.order_by_key(|kind| (is_text(kind), kind[0]));
    let mut runs = Vec::new();
    while !kinds.is_empty() {
        let heads = kinds.remove(0);
        let mut followers: Vec<Node> = Vec::new();
        let mut compared = 0;
        kinds.retain(|kind| {
            compared += 1;
            let follows = compared <= KINDS_COMPARED && follows(facts, &heads, kind);
            followers.extend(kind.iter().filter(|_| follows));
            !follows
        });
        if may_be_rows(facts, &heads, !followers.is_empty()) {
            followers.extend(loose_text(facts, parent, &heads));
            runs.push(records(&heads, followers));
        }
    }
    runs
}

/// The only row of a table that has a header is still a list.
fn is_lone_row(facts: &Facts, row: Node) -> bool {
    let has_header = |table: Node| {
        table.subtree().take(40).any(|node| matches!(node.tag(), "thead" | "th") || role(node) == "columnheader")
    };
    let has_head =
        |row: Node| grid::table_of(row).is_some_and(|table| table.child_elements().any(|part| part.tag() == "thead"));
    let table = || grid::table_of(row).or_else(|| grid::grid_of(row));
    grid::is_row(row)
        && row.child_elements().all(|cell| cell.tag() != "th" || has_head(row))
        && facts.mass(row).pieces > 1
        && table().is_some_and(has_header)
        && !header::is_header(facts, row)
}

fn kinds<'p>(facts: &Facts<'p>, parent: Node<'p>) -> Vec<Vec<Node<'p>>> {
    let mut kinds: Vec<Vec<Node>> = Vec::new();
    for child in
        facts.filled_children(parent).filter(|&child| !(grid::is_row(child) && header::is_header(facts, child)))
    {
        let is_kin = |kind: &Vec<Node>| {
            are_alike(facts, kind[0], child) || (kind.len() > 1 && are_alike(facts, kind[kind.len() - 1], child))
        };
        let recent = kinds.len().saturating_sub(KINDS_COMPARED);
        let mut kind = match kinds[recent..].iter().rposition(is_kin) {
            Some(at) => kinds.remove(recent + at),
            None => Vec::new(),
        };
        kind.push(child);
        kinds.push(kind);
    }
    kinds.into_iter().flat_map(|kind| taking_turns(facts, kind)).collect()
}

/// A table may give each record two lines with the same cells, which only their contents tell apart.
fn taking_turns<'p>(facts: &Facts<'p>, kind: Vec<Node<'p>>) -> Vec<Vec<Node<'p>>> {
    let is_linked = |line: Node| facts.mass(line).links > 0;
    let is_paired = kind.len() >= 8 && kind.len().is_multiple_of(2) && kind[0].tag() == "tr";
    let differ = |pair: &[Node]| is_linked(pair[0]) != is_linked(pair[1]);
    let has_header = || {
        kind[0]
            .parent()
            .and_then(grid::table_of)
            .is_some_and(|table| table.subtree().take(40).any(|node| node.tag() == "th"))
    };
    if !is_paired || !kind.windows(2).all(differ) || has_header() {
        return vec![kind];
    }
    [0, 1].map(|turn| kind.iter().copied().skip(turn).step_by(2).collect()).into()
}

/// Whether a kind takes turns with the heads, as a part of their rows does. Rows under group headings do not.
fn follows(facts: &Facts, heads: &[Node], kind: &[Node]) -> bool {
    if heads.len() < 2 || is_advert(facts, kind[0]) {
        return false;
    }
    let owners: Vec<_> = kind.iter().map(|node| heads.partition_point(|head| head < node)).collect();
    let counts: Vec<_> = owners.chunk_by(usize::eq).map(<[usize]>::len).collect();
    let is_simple = |&node: &Node| facts.mass(node).pieces <= 1 || matches!(node.tag(), "p" | "dd");
    let is_definition = heads[0].tag() == "dt" && kind[0].tag() == "dd";
    let mostly_once = counts.iter().filter(|&&count| count == 1).count() * 5 >= counts.len() * 4;
    let is_linked_title = is_heading(heads[0]) && heads.iter().all(|&head| facts.mass(head).links > 0);
    // The page's own text may stand before the first row and after the last.
    let inner = &counts[usize::from(owners[0] == 0)..counts.len() - usize::from(counts.len() > 4)];
    let few_lines =
        inner.iter().all(|&count| count <= 4 && (is_linked_title || count == inner[0])) && kind.iter().all(is_simple);
    let is_bare_title = |&head: &Node| facts.mass(head).pieces == 1 && facts.mass(head).links == 0;
    let is_group = heads.iter().all(is_bare_title) && counts.iter().any(|&count| count > 1) && !few_lines;
    let needed = if heads.iter().all(|&head| facts.mass(head).pieces <= 2) { 0.3 } else { 0.45 };
    let is_frequent = counts.len() > 1 && counts.len() as f32 >= needed * heads.len() as f32;
    is_definition || (is_frequent && !is_group && (mostly_once || few_lines))
}

/// Cells of a row and words of a sentence repeat too, but are not rows.
fn may_be_rows(facts: &Facts, heads: &[Node], has_followers: bool) -> bool {
    let first = heads[0];
    let mass = facts.mass(first);
    if matches!(first.tag(), "td" | "th") || matches!(role(first), "cell" | "gridcell" | "columnheader") {
        let fills_row = first.parent().is_some_and(|row| facts.filled_children(row).count() == heads.len());
        return fills_row && mass.pieces + mass.images > 1 && mass.links + mass.images > 0 && first.tag() == "td";
    }
    let is_part = matches!(first.tag(), "thead" | "tfoot" | "head" | "body" | "option" | "colgroup");
    !is_part
        && (first.has(Flags::BLOCK)
            || has_followers
            || mass.links + mass.images > 0
            || mass.pieces > 1
            || first.tag() == "li")
}

/// The bare text after inline heads, as in `<a>Title</a> 12 May<br>`.
fn loose_text<'p>(facts: &Facts<'p>, parent: Node<'p>, heads: &[Node<'p>]) -> Vec<Node<'p>> {
    let texts: Vec<_> = parent
        .children()
        .filter(|&child| !child.is_element() && child > heads[0] && facts.mass(child).pieces > 0)
        .collect();
    if 2 * texts.len() >= heads.len() { texts } else { Vec::new() }
}

fn records<'p>(heads: &[Node<'p>], mut followers: Vec<Node<'p>>) -> Vec<Record<'p>> {
    let mut records: Vec<_> = heads.iter().copied().map(Record::new).collect();
    followers.order_by(Ord::cmp);
    for follower in followers {
        if let Some(owner) = heads.partition_point(|&head| head < follower).checked_sub(1) {
            records[owner].rest.push(follower);
        }
    }
    records
}
