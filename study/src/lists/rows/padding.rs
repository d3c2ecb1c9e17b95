//! A search with few results may fill its page with other rows, after a line that says so.

use super::Record;
use crate::Node;
use crate::dom::facts::{Facts, is_heading, preceding};
use crate::lists::figures::{self, Strength};
use crate::text::words::{Vocabulary, plain};

static PADDING: Vocabulary = Vocabulary::new(
    "outside your search|outside of your search|fewer words|partial matches|\
     similar results|related results|similar items|similar listings|similar jobs|you may also like|you might also like|\
     may also be interested|might also be interested|ähnliche ergebnisse|ähnliche anzeigen|weniger suchbegriffe|\
     résultats similaires|annonces similaires|resultados similares|resultados semelhantes|\
     risultati simili|vergelijkbare resultaten|похожие объявления|похожие результаты",
);

static FARTHER: Vocabulary = Vocabulary::new(
    "nearby areas|from nearby|surrounding areas|aus der umgebung|aux alentours|zonas cercanas|в других городах",
);

/// The totals that short lines claim among the nodes of a range.
fn totals(facts: &Facts, nodes: impl Iterator<Item = usize>, shown: u64) -> Vec<(Strength, u64)> {
    let mut nodes = nodes.map(|index| facts.page.node(index)).filter(|node| node.is_visible());
    figures::lines(facts, &mut nodes).into_iter().filter_map(|(line, _)| figures::claim(&line.text(), shown)).collect()
}

/// The totals that are claimed just before the node with this index, for a list that shows so many rows.
pub fn totals_before(facts: &Facts, start: usize, shown: u64) -> Vec<(Strength, u64)> {
    let near = (0..start).rev().take(300).take_while(|&index| facts.between(index, start).text < 300);
    totals(facts, near.last().unwrap_or(start)..start, shown)
}

/// Drops the rows under a line that parts them from the results. The line says so itself, or the
/// rows before it are just as many as the page says it found. The titles of a list's own groups do neither.
pub fn drop_from(facts: &Facts, records: &mut Vec<Record>) {
    let gap = |at: usize| records[at - 1].parts().map(Node::end).max().unwrap_or(0)..records[at].head.index();
    let parted: Vec<_> =
        (1..records.len()).filter(|&at| facts.between(gap(at).start, gap(at).end).pieces > 0).take(3).collect();
    // More lines than that are the titles of groups.
    let ([at] | [at, _]) = parted[..] else { return };
    let line = facts.between(gap(at).start, gap(at).end);
    if line.text > 240 || line.images > 0 || line.links > 1 {
        return;
    }
    let stated = totals_before(facts, records[0].head.index(), at as u64);
    if stated.iter().any(|&(_, total)| total == records.len() as u64) {
        return;
    }
    let shown = gap(at).map(|index| facts.page.node(index)).filter(|node| node.is_visible());
    let text = shown.filter_map(Node::content).collect::<Vec<_>>().join(" ");
    // A line with a count of its own, or with a control, opens the next part of the same list.
    let is_bare = line.linked == 0 && !text.contains(char::is_numeric);
    let is_counted = parted.len() == 1
        && is_bare
        && stated.iter().any(|&(strength, total)| total == at as u64 && strength >= Strength::Counted)
        && stated.iter().all(|&(_, total)| total <= at as u64);
    // "In town" and "Nearby", each under a title of the same rank, are two groups.
    let first = records[0].head;
    let mut above = preceding(first).take(60).take_while(|node| facts.between(node.end(), first.index()).text <= 40);
    let title = above.find(|&node| is_heading(node)).map(Node::tag);
    let is_group = gap(at).any(|index| Some(facts.page.node(index).tag()) == title);
    let text = plain(&text);
    if is_counted || PADDING.occurs_in(&text) || (FARTHER.occurs_in(&text) && !is_group) {
        let end = parted.get(1).copied().unwrap_or(records.len());
        records.drain(at..end);
    }
}
