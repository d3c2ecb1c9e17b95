//! Gathers the rows of a list whose shape is known. The first reading and all later ones go this way.

mod copies;
mod filler;
pub mod flat;
pub mod grid;
pub mod header;
mod lead;
pub mod lines;
mod order;
pub mod padding;
pub mod panels;
pub mod pinned;
pub mod place;
pub mod profile;
mod sections;
mod strangers;
pub mod table;
#[cfg(test)]
mod tests;
pub mod upright;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use self::profile::Profile;
use crate::Node;
use crate::dom::facts::{Facts, Mass, common_ancestor};
use crate::dom::sketch::{class_stems, shared};
use crate::page::{Flags, Rect};
use crate::sorting::Sorting;
pub use filler::{is_advert, is_filler};
pub use order::declared_index;

/// One row: an element, or a run of siblings, or the parts of a grid's row.
#[derive(Clone)]
pub struct Record<'p> {
    pub head: Node<'p>,
    pub rest: Vec<Node<'p>>,
    /// Each part is a cell.
    pub is_flat: bool,
}

impl<'p> Record<'p> {
    pub fn new(head: Node<'p>) -> Self {
        Self { head, rest: Vec::new(), is_flat: false }
    }

    pub fn parts(&self) -> impl Iterator<Item = Node<'p>> + Clone {
        (0..self.rest.len() + 1).map(|at| if at == 0 { self.head } else { self.rest[at - 1] })
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'p>> + Clone {
        let (page, rest) = (self.head.page(), self.rest.iter().map(|part| part.index()..part.end()));
        joined(self.head.index()..self.head.end(), rest).map(|index| page.node(index))
    }

    /// A part with `display: contents` has no box but those of its children.
    pub fn boxes(&self) -> impl Iterator<Item = Rect> {
        let inner =
            self.parts().filter(|part| part.rect().height == 0 && part.frame().rendered && !part.has(Flags::BLOCK));
        self.parts().chain(inner.flat_map(Node::child_elements)).map(Node::rect).filter(|rect| rect.height > 0)
    }

    pub fn mass(&self, facts: &Facts) -> Mass {
        self.parts().fold(Mass::default(), |sum, part| sum + facts.mass(part))
    }
}

/// The rows of one list on one page, in display order.
#[derive(Clone)]
pub struct Rows<'p> {
    pub container: Node<'p>,
    pub records: Vec<Record<'p>>,
    /// The index ranges of the rows' outermost parts, in document order.
    spans: Vec<(usize, usize)>,
}

impl<'p> Rows<'p> {
    pub fn new(mut records: Vec<Record<'p>>) -> Option<Self> {
        order::as_displayed(&mut records);
        let mut spans: Vec<_> = records.iter().flat_map(Record::parts).map(|part| (part.index(), part.end())).collect();
        spans.order_by(Ord::cmp);
        spans.dedup_by(|inner, outer| inner.0 < outer.1);
        let page = records.first()?.head.page();
        let (first, last) = (page.node(spans.first()?.0), page.node(spans.last()?.0));
        let holder = common_ancestor(first.parent().unwrap_or(first), last);
        let container = grid::grid_of(first).filter(|grid| grid.contains(holder)).unwrap_or(holder);
        Some(Self { container, records, spans })
    }

    /// The index of the first node of the rows.
    pub fn start(&self) -> usize {
        self.spans.first().map_or(0, |span| span.0)
    }

    /// The index after the last node of the rows.
    pub fn end(&self) -> usize {
        self.spans.last().map_or(0, |span| span.1)
    }

    /// Which of the rows' parts holds the node, counted in document order.
    pub fn part_holding(&self, node: Node) -> Option<usize> {
        let part = self.spans.partition_point(|span| span.0 <= node.index()).checked_sub(1)?;
        (node.index() < self.spans[part].1).then_some(part)
    }

    /// The amount of text between the node and the nearer end of the list; 0 among the rows.
    pub fn distance(&self, facts: &Facts, node: Node) -> usize {
        facts.between(node.end(), self.start()).text + facts.between(self.end(), node.index()).text
    }
}

/// The visible nodes that are in no row, of the list's own frame if there is a list.
pub fn surroundings<'p>(facts: &Facts<'p>, rows: Option<&Rows<'p>>) -> impl Iterator<Item = Node<'p>> {
    let page = facts.page;
    let frame = rows.map(|rows| rows.container.frame().id);
    let spans = rows.map_or(&[][..], |rows| &rows.spans);
    let start_of = move |at: usize| spans.get(at).map_or(page.nodes().len(), |span| span.0);
    let mut indexes = joined(0..start_of(0), (0..spans.len()).map(move |at| spans[at].1..start_of(at + 1)));
    let is_shown = move |node: &Node| node.is_visible() && frame.is_none_or(|frame| node.frame().id == frame);
    std::iter::from_fn(move || indexes.by_ref().map(|index| page.node(index)).find(is_shown))
}

/// Unlike `flat_map`, this is not compiled anew for each of its many callers.
fn joined(
    mut first: Range<usize>,
    mut rest: impl Iterator<Item = Range<usize>> + Clone,
) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        while first.is_empty() {
            first = rest.next()?;
        }
        first.next()
    })
}

/// What the rows of a list look like.
#[derive(Clone, Serialize, Deserialize)]
pub struct Shape {
    pub head: Profile,
    /// The siblings that follow the head, where a row is made of several.
    followers: Vec<Profile>,
    /// Bare text between the heads belongs to the rows.
    loose_text: bool,
    /// Where the rows have no element of their own.
    #[serde(default)]
    flat: Option<flat::Table>,
    #[serde(default)]
    cut: Option<Cut>,
}

/// Rows that are cut out of their parent, and are not found by their markup.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Cut {
    Lines,
    Columns { width: usize, has_titles: bool },
}

impl Cut {
    fn of<'p>(facts: &Facts<'p>, records: &[Record<'p>]) -> Option<Self> {
        let first = records.first()?;
        if upright::is_row(first) {
            let has_titles = upright::header(facts, first).is_some();
            return Some(Self::Columns { width: first.rest.len() + 1, has_titles });
        }
        let is_line = |record: &Record| !record.head.is_element() || record.rest.iter().any(|part| part.tag() == "br");
        records.iter().any(is_line).then_some(Self::Lines)
    }
}

impl Shape {
    pub fn of<'p>(facts: &Facts<'p>, records: &[Record<'p>]) -> Self {
        // The first cell of a flat row may hold only a tick box.
        let shown = |record: &Record<'p>| record.parts().find(|&part| record.is_flat && !facts.mass(part).is_empty());
        let heads: Vec<_> = records.iter().map(|record| shown(record).unwrap_or(record.head)).collect();
        let mut kinds: Vec<Vec<Node>> = Vec::new();
        for part in records.iter().take(40).flat_map(|record| &record.rest).filter(|part| part.is_element()) {
            match kinds.iter_mut().find(|kind| profile::are_alike(facts, kind[0], *part)) {
                Some(kind) => kind.push(*part),
                None => kinds.push(vec![*part]),
            }
        }
        Self {
            head: Profile::of(facts, &heads),
            followers: kinds.iter().take(8).map(|kind| Profile::of(facts, kind)).collect(),
            loose_text: records.iter().flat_map(|record| &record.rest).any(|part| !part.is_element()),
            flat: flat::Table::of(facts, records),
            cut: Cut::of(facts, records),
        }
    }

    /// The rows in `home` and in the containers like it, inside `scope`.
    pub fn gather<'p>(&self, facts: &Facts<'p>, home: Node<'p>, scope: Node<'p>) -> Vec<Record<'p>> {
        if self.cut.is_some() {
            return self.records_in(facts, home);
        }
        if let Some(grid) = grid::grid_of(home).filter(|_| self.head.is_grid_row) {
            let records = grid::records(facts, if scope.contains(grid) { grid } else { scope });
            return pinned::with_grids_beside(facts, grid, records);
        }
        if let Some(mut records) = pinned::records(facts, home, scope) {
            records.retain(|record| !is_filler(facts, record.head, &self.head));
            return records;
        }
        let mut records = Vec::new();
        let mut parents = place::cousins(facts, home, scope);
        if parents.len() == 1 {
            parents.extend(sections::columns_beside(facts, self, home, scope));
            parents.order_by(Ord::cmp);
        }
        let own = self.records_in(facts, home);
        let main = strangers::Main::of(facts, home, &own);
        for parent in parents {
            let found = if parent == home { own.clone() } else { self.records_in(facts, parent) };
            let fits = || found.iter().any(|record| self.head.fit(facts, record.head) >= profile::CLOSE);
            if parent == home || (fits() && !main.excludes(parent, &found)) {
                records.extend(found);
            }
        }
        if self.flat.is_some() {
            let header = home.child_elements().next().and_then(|first| flat::detached_header(facts, first));
            records.retain(|record| header.as_ref().is_none_or(|header| !header.contains(&record.head)));
            return records;
        }
        let first = records.first().filter(|_| self.followers.is_empty());
        let lead =
            first.and_then(|first| lead::row(facts, &self.head, home, first.head)).filter(|&lead| scope.contains(lead));
        records.splice(..0, lead.map(Record::new));
        if self.followers.is_empty() && !self.loose_text {
            sections::add_to(facts, self, home, scope, &mut records);
        }
        copies::drop_from(facts, &mut records);
        padding::drop_from(facts, &mut records);
        self.with_replies(facts, records)
    }

    /// The rows that the caller's selector matched. Each takes the siblings that it has opened.
    pub fn records_of<'p>(&self, facts: &Facts<'p>, heads: impl Iterator<Item = Node<'p>>) -> Vec<Record<'p>> {
        let heads: Vec<_> = heads.collect();
        if self.head.is_grid_row {
            return grid::joined(facts, heads);
        }
        let panel = |head: Node<'p>| {
            let after =
                (head.end()..head.parent()?.end()).map(|index| facts.page.node(index)).find(|node| node.is_element());
            after.filter(|&next| heads.binary_search(&next).is_err() && panels::is_panel_of(next, head))
        };
        heads.iter().map(|&head| Record { head, rest: panel(head).into_iter().collect(), is_flat: false }).collect()
    }

    pub fn records_in<'p>(&self, facts: &Facts<'p>, parent: Node<'p>) -> Vec<Record<'p>> {
        match (self.cut, self.flat) {
            (Some(Cut::Lines), _) => return lines::records(facts, parent),
            (Some(Cut::Columns { width, has_titles }), _) => return upright::records(facts, parent, width, has_titles),
            (None, Some(table)) => return flat::records(facts, parent, table),
            (None, None) => {}
        }
        let mut records: Vec<Record> = Vec::new();
        let mut open = false;
        for child in parent.children().filter(|&child| !facts.mass(child).is_empty()) {
            let last = records.last_mut().filter(|_| open);
            if !child.is_element() {
                last.filter(|_| self.loose_text).into_iter().for_each(|record| record.rest.push(child));
                continue;
            }
            let as_head = self.head.fit(facts, child);
            let as_follower = self.followers.iter().map(|profile| profile.fit(facts, child)).fold(0.0, f32::max);
            match last {
                Some(record) if as_follower > as_head && !is_advert(facts, child) => record.rest.push(child),
                Some(record)
                    if (as_head < 0.4 || grid::spans_the_table(child)) && panels::is_panel_of(child, record.head) =>
                {
                    record.rest.push(child)
                }
                _ if as_head > 0.0 && as_head >= as_follower => {
                    open = !is_filler(facts, child, &self.head);
                    records.extend(open.then(|| Record::new(child)));
                }
                _ if as_head == 0.0 && as_follower == 0.0 => {
                    let wrapped = self.wrapped_in(facts, child);
                    open &= wrapped.is_empty() && !self.followers.is_empty();
                    records.extend(wrapped);
                }
                _ => {}
            }
        }
        if self.loose_text {
            lead::take_opening_text(facts, parent, &mut records);
        }
        records
    }

    /// Rows that a sibling of the others merely wraps, such as a featured one or a batch added by a script.
    fn wrapped_in<'p>(&self, facts: &Facts<'p>, wrapper: Node<'p>) -> Vec<Record<'p>> {
        if !self.followers.is_empty() || is_advert(facts, wrapper) || place::is_set_apart(facts, wrapper) {
            return Vec::new();
        }
        let near = wrapper.subtree().skip(1).filter(|node| node.depth() <= wrapper.depth() + 2);
        let mut rows: Vec<_> = near.filter(|&node| self.is_twin(facts, node)).collect();
        rows.dedup_by(|inner, outer| outer.contains(*inner));
        let text: usize = rows.iter().map(|&row| facts.mass(row).text).sum();
        rows.retain(|_| 10 * text >= 7 * facts.mass(wrapper).text);
        rows.into_iter().map(Record::new).collect()
    }

    /// Whether an element outside the rows' own parent is unmistakably one of them.
    fn is_twin(&self, facts: &Facts, node: Node) -> bool {
        let head = &self.head;
        node.tag() == head.tag
            && head.is_distinctive()
            && head.core.share_in(facts.sketch(node)) >= 0.7
            && 2 * shared(&head.classes, &class_stems(node)) >= head.classes.len()
            && !facts.mass(node).is_empty()
            && !is_filler(facts, node, head)
    }

    /// Adds the rows nested in other rows, as in a thread of replies or a tree.
    fn with_replies<'p>(&self, facts: &Facts<'p>, records: Vec<Record<'p>>) -> Vec<Record<'p>> {
        let mut all = Vec::with_capacity(records.len());
        for record in records {
            let head = record.head;
            all.push(record);
            // A reply stands after its parent's own text, and begins as that does; an inner wrapper does neither.
            let classes = &self.head.classes;
            let is_reply = |&node: &Node| {
                node.tag() == head.tag()
                    && self.head.core.share_in(facts.sketch(node)) >= if classes.is_empty() { 0.6 } else { 0.35 }
                    && (!classes.is_empty()
                        || (matches!(node.tag(), "li" | "article" | "details") && self.head.is_distinctive()))
                    && facts.between(head.index(), node.index()).pieces > 0
                    && 2 * shared(classes, &class_stems(node)) >= classes.len()
                    && opening(facts, node) == opening(facts, head)
            };
            all.extend(head.subtree().skip(1).filter(is_reply).map(Record::new));
        }
        all
    }
}

/// The elements that lead down to a row's first text.
fn opening<'p>(facts: &Facts, row: Node<'p>) -> Vec<(&'p str, Option<&'p str>)> {
    let first = row.subtree().find(|&node| !node.is_element() && facts.mass(node).pieces > 0);
    let line = first.into_iter().flat_map(Node::ancestors).take_while(|&node| node != row);
    line.map(|node| (node.tag(), node.classes().next())).collect()
}
