//! What an author typed, or a row's tags: one value, however many elements it is made of.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use vecmap::VecMap;

use crate::Node;
use crate::dom::facts::{Facts, is_heading, lineage};
use crate::dom::sketch::{hash, lasting_classes, mix, stem};
use crate::lists::columns::draft::Draft;
use crate::lists::columns::habits::PLURAL_NAMES;
use crate::lists::columns::reading;
use crate::lists::rows::Record;
use crate::sorting::{Gathering, Sorting};
use crate::values::Form;

const ROWS_JUDGED: usize = 40;
/// A column of values this long, on average, holds sentences.
const PROSE: usize = 40;

/// By the kind of the element that holds one, whether it is a run of tags.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Passages(VecMap<u32, bool>);

fn kind(node: Node) -> u32 {
    let own = |node: Node| mix(hash(node.tag()), lasting_classes(node).next().map_or(0, stem));
    mix(own(node), node.parent().filter(|_| node.attribute("class").is_none()).map_or(0, own))
}

/// The elements around a value, up to its row.
fn holders<'p>(node: Node<'p>, record: &Record<'p>) -> impl Iterator<Item = Node<'p>> {
    let head = record.head;
    lineage(node).take(10).take_while(move |outer| !outer.contains(head))
}

fn is_piece(draft: &Draft) -> bool {
    draft.is_text() && !draft.is_whole && !draft.is_secret()
}

#[derive(Default)]
struct Tally<'d> {
    /// How many values it holds of each column, and in each row.
    by_column: VecMap<usize, usize>,
    by_row: VecMap<usize, usize>,
    /// How many of them lie in an element with a class of its own.
    classed: usize,
    is_plural: bool,
    /// The kinds of the values' elements, and the column in which each value was first seen.
    kinds: BTreeSet<u32>,
    first_columns: VecMap<&'d str, usize>,
    /// A value with a class or a link stands in one column here and in another there.
    has_moved: bool,
}

impl Tally<'_> {
    fn are_tags(&self, drafts: &[Draft]) -> bool {
        let is_tag = |draft: &Draft| !draft.is_labelled && draft.mean_length() <= 30 && draft.form() == Form::Words;
        (self.is_plural || (self.has_moved && self.kinds.len() == 1))
            && self.by_column.len() > 1
            && self.varies()
            && self.by_column.keys().all(|&at| is_tag(&drafts[at]))
    }

    fn varies(&self) -> bool {
        self.by_row.values().distinct() > 1
    }

    /// Typed text differs in its parts from row to row. A card's parts come again and again, short and named.
    fn is_typed(&self, drafts: &[Draft]) -> bool {
        if self.by_column.len() < 2 || !self.varies() || 2 * self.classed > self.by_row.values().sum::<usize>() {
            return false;
        }
        let columns = || self.by_column.iter().map(|(&at, &count)| (&drafts[at], count));
        let usual =
            || columns().filter(|&(_, count)| count > 1 && 5 * count >= 3 * self.by_row.len()).map(|(draft, _)| draft);
        let is_field = |draft: &Draft| {
            draft.is_labelled
                || draft.form() != Form::Words
                || draft.share(&|_, node| lineage(node).take(3).any(is_heading)) > 0.5
        };
        let prose = columns().filter(|(draft, _)| draft.mean_length() >= PROSE).count();
        let short = usual().filter(|draft| draft.mean_length() < PROSE).count();
        !usual().any(is_field)
            && prose > 0
            && ((self.by_column.len() > 2 && short <= prose / 3) || prose == self.by_column.len())
    }
}

impl Passages {
    /// Only columns that are `new` can become a passage, since the values of the others are stored already.
    pub fn learn<'p>(&mut self, records: &[Record<'p>], drafts: &[Draft<'p>], new: &BTreeSet<String>) {
        let mut tallies: VecMap<u32, Tally> = VecMap::new();
        for (at, draft) in drafts.iter().enumerate().filter(|(_, draft)| is_piece(draft)) {
            for (row, record) in records.iter().enumerate().take(ROWS_JUDGED) {
                let Some((text, node)) = draft.value(row) else { continue };
                let is_marked = node.tag() == "a" || node.attribute("class").is_some();
                let mut is_classed = false;
                for holder in holders(node, record) {
                    let tally = tallies.entry(kind(holder)).or_default();
                    *tally.by_column.entry(at).or_default() += 1;
                    *tally.by_row.entry(row).or_default() += 1;
                    tally.kinds.insert(kind(node));
                    tally.has_moved |=
                        is_marked && holder != node && *tally.first_columns.entry(text).or_insert(at) != at;
                    tally.classed += usize::from(is_classed);
                    tally.is_plural = tally.is_plural || (holder != node && PLURAL_NAMES.names(holder));
                    is_classed |= holder.attribute("class").is_some();
                }
            }
        }
        let judged = tallies.into_iter().filter_map(|(kind, tally)| {
            let are_tags = tally.are_tags(drafts);
            let is_new = tally.by_column.keys().all(|&at| new.contains(&drafts[at].column.key));
            (is_new && (are_tags || tally.is_typed(drafts))).then_some((kind, are_tags))
        });
        self.0.extend(judged);
    }

    /// Moves the values inside each passage into one column, which stands where the first of them stood.
    pub fn gather<'p>(&self, facts: &Facts<'p>, records: &[Record<'p>], drafts: &mut Vec<Draft<'p>>) {
        if self.0.is_empty() {
            return;
        }
        let mut gathered: VecMap<u32, Vec<VecMap<Node<'p>, String>>> = VecMap::new();
        let mut places = Vec::new();
        for (at, draft) in drafts.iter_mut().enumerate().filter(|(_, draft)| is_piece(draft)) {
            for (row, record) in records.iter().enumerate() {
                let Some((text, node)) = draft.value(row) else { continue };
                let known = holders(node, record).filter_map(|holder| Some((holder, *self.0.get(&kind(holder))?)));
                let Some((holder, are_tags)) = known.last() else { continue };
                let rows = gathered.entry(kind(holder)).or_insert_with(|| {
                    places.push((at, kind(holder), are_tags, draft.header.clone()));
                    vec![VecMap::new(); records.len()]
                });
                if are_tags {
                    let tag = rows[row].entry(node).or_default();
                    tag.extend([if tag.is_empty() { "" } else { ", " }, text]);
                } else {
                    rows[row].entry(holder).or_insert_with(|| reading::text(facts, holder));
                }
                draft.clear(row);
            }
        }
        for (at, kind, are_tags, header) in places.into_iter().rev() {
            let joined = |parts: VecMap<Node<'p>, String>| {
                let mut parts = parts.into_vec();
                parts.order_by_key(|&(node, _)| node);
                let first = parts.first()?.0;
                let texts: Vec<_> = parts.into_iter().map(|(_, text)| text).collect();
                Some((texts.join(if are_tags { ", " } else { " " }), first))
            };
            let values = gathered.remove(&kind).unwrap_or_default().into_iter().map(joined);
            let passage = Draft::added(format!("p{kind:x}"), if are_tags { "tags" } else { "text" }, values);
            if !are_tags || !drafts.iter().any(|cell| cell.is_whole && cell.column.cells == passage.column.cells) {
                drafts.insert(at, Draft { header, ..passage });
            }
        }
    }
}
