//! The heading over a group of rows, as a column of those rows.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Node;
use crate::dom::facts::{Facts, is_heading, lineage};
use crate::dom::sketch::{hash, lasting_classes, mix, stem};
use crate::lists::columns::draft::Draft;
use crate::lists::columns::labels::may_be_label;
use crate::lists::columns::reading;
use crate::lists::rows::{Record, grid, is_advert};
use crate::sorting::Gathering;
use crate::text::words::Vocabulary;

static GROUP_NAMES: Vocabulary = Vocabulary::new("group|grouping|day|month|letter|subheader|divider");

/// How many nodes before the first row are searched for its heading.
const LEAD: usize = 300;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Groups {
    /// The markup of the headings, once a page has shown them.
    kind: Option<u32>,
    /// What every heading begins with, as "Milestone" in "Milestone: 2.0".
    label: Option<String>,
}

fn kind(node: Node) -> u32 {
    mix(hash(node.tag()), lasting_classes(node).next().map_or(0, stem))
}

/// The nodes between each row and the one before it.
fn gaps(records: &[Record]) -> Vec<Range<usize>> {
    let mut end = records.first().map_or(0, |first| first.head.index().saturating_sub(LEAD));
    let gap = |record: &Record| {
        let gap = end..record.head.index();
        end = record.parts().map(Node::end).fold(end, usize::max);
        gap
    };
    records.iter().map(gap).collect()
}

/// The elements in a gap that could be a heading, in order.
fn headings<'p>(facts: &Facts<'p>, gap: &Range<usize>) -> Vec<Node<'p>> {
    if gap.is_empty() || facts.between(gap.start, gap.end).pieces == 0 {
        return Vec::new();
    }
    let holder = |text: Node<'p>| {
        let line = || text.ancestors().take(6).take_while(|outer| outer.index() >= gap.start && outer.end() <= gap.end);
        let is_title = |&outer: &Node| is_heading(outer) || matches!(outer.tag(), "caption" | "legend" | "summary");
        let holder = line().find(is_title).or_else(|| line().find(|&outer| grid::is_row(outer)));
        let is_column_header = |outer: Node| {
            grid::is_row(outer)
                && grid::cells(outer).into_iter().filter(|&cell| facts.mass(cell).pieces > 0).count() > 1
        };
        let holder = holder.or_else(|| line().next().filter(|&parent| facts.mass(parent).linked == 0))?;
        (facts.mass(holder).text <= 120 && !is_column_header(holder) && !is_advert(facts, holder)).then_some(holder)
    };
    let texts = gap.clone().map(|index| facts.page.node(index));
    let mut holders: Vec<_> =
        texts.filter(|&node| !node.is_element() && facts.mass(node).pieces > 0).filter_map(holder).collect();
    holders.dedup();
    holders
}

/// Without the number of rows that it ends with: "Open (12 issues)".
fn without_count(heading: &str) -> &str {
    let is_count = |count: &str| {
        let figure = count.split([' ', ')', '）']).next().unwrap_or_default();
        count.ends_with([')', '）']) && count.starts_with(char::is_numeric) && figure.len() != 4
    };
    heading
        .rsplit_once(['(', '（'])
        .filter(|(name, count)| !name.is_empty() && is_count(count))
        .map_or(heading, |(name, _)| name.trim_end())
}

impl Groups {
    /// Headings alike stand before the first row and between later ones. One alone must be marked as a group's.
    fn learn<'p>(&mut self, records: &[Record<'p>], by_gap: &[Vec<Node<'p>>]) -> Option<()> {
        let (first, later) = by_gap.split_first()?;
        let later: Vec<_> = later.iter().filter(|headings| !headings.is_empty()).collect();
        let of_kind = |own: u32| {
            let last_in = move |headings: &Vec<Node<'p>>| headings.iter().copied().rfind(|&other| kind(other) == own);
            by_gap.iter().filter_map(last_in).map(|heading| heading.text()).collect::<Vec<_>>()
        };
        let heads_groups = |&heading: &Node<'p>| {
            let texts = of_kind(kind(heading));
            let distinct = texts.iter().distinct();
            let is_among_rows = heading.parent() == records[0].head.parent() && grid::spans_the_table(heading);
            let is_marked = || {
                lineage(heading)
                    .take(2)
                    .take_while(|outer| !outer.contains(records[0].head))
                    .any(|outer| GROUP_NAMES.names(outer))
            };
            // Like elements side by side are the titles of columns.
            let is_twin =
                |&other: &Node| other != heading && other.parent() == heading.parent() && kind(other) == kind(heading);
            match texts.len() {
                _ if !is_heading(heading) && first.iter().any(is_twin) => false,
                1 => later.is_empty() && (is_among_rows || (is_heading(heading) && is_marked())),
                count => count < records.len() && 2 * (count - 1) >= later.len() && 2 * distinct > count,
            }
        };
        let near = || first.iter().rev().take(6).copied().filter(heads_groups);
        let heading = near().find(|&heading| is_heading(heading)).or_else(|| near().next_back())?;
        let texts = of_kind(kind(heading));
        let label = texts[0].split_once([':', '：']).map(|(label, _)| label).filter(|label| may_be_label(label));
        self.label = label
            .filter(|label| texts.iter().all(|text| text.starts_with(label)))
            .map(|label| crate::mask::text(label).into_owned());
        self.kind = Some(kind(heading));
        Some(())
    }

    pub fn column<'p>(&mut self, facts: &Facts<'p>, records: &[Record<'p>]) -> Option<Draft<'p>> {
        let by_gap: Vec<_> = gaps(records).iter().map(|gap| headings(facts, gap)).collect();
        if self.kind.is_none() {
            self.learn(records, &by_gap)?;
        }
        let is_ours = |&heading: &Node| Some(kind(heading)) == self.kind;
        // A long list is read in parts, so the heading may stand far above the first row that is left.
        let far_above = || {
            let first = records.first()?.head;
            let start = first.ancestors().take(3).last()?.index();
            (start..first.index()).rev().map(|index| facts.page.node(index)).find(|&node| {
                node.is_element() && is_ours(&node) && headings(facts, &(node.index()..node.end())).contains(&node)
            })
        };
        let value = |heading: Node<'p>| {
            let text = reading::text(facts, heading);
            let named = self.label.as_deref().and_then(|label| text.strip_prefix(label)).unwrap_or(&text);
            (without_count(named.trim_start_matches([':', '：', ' '])).to_owned(), heading)
        };
        let mut current = None;
        let values = by_gap.iter().enumerate().map(|(row, headings)| {
            let own = headings.iter().copied().rfind(is_ours).or_else(|| (row == 0).then(far_above)?);
            current = own.map(value).or(current.take());
            current.clone()
        });
        let mut groups = Draft::added("group".into(), self.label.as_deref().unwrap_or("group"), values);
        groups.column.heading.clone_from(&groups.suggested);
        Some(Draft { is_labelled: true, ..groups })
    }
}
