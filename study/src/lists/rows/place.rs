//! Where a list stands: the containers that share it, and the way to find it again on another page.

use serde::{Deserialize, Serialize};

use super::profile::CLOSE;
use super::{Shape, grid, table};
use crate::Node;
use crate::dom::facts::{Facts, lineage};
use crate::dom::sketch::{class_stems, hash, overlap, ratio, shared, sorted, stem};
use crate::dom::zones;
use crate::sorting::Sorting;

/// How many levels above the rows' parent the parts of one list may branch.
const REACH: usize = 6;

/// Whether two elements at one depth play the same part.
fn are_peers(first: Node, second: Node) -> bool {
    if first.tag() != second.tag() {
        return false;
    }
    if first.attribute("class").is_some_and(|class| !class.is_empty() && second.attribute("class") == Some(class)) {
        return true;
    }
    let (one, other) = (class_stems(first), class_stems(second));
    let id = |node: Node| node.attribute("id").map(stem);
    if one.is_empty() && other.is_empty() {
        return id(first) == id(second) || first.tag() != "div";
    }
    // The columns of a layout share the class that makes them columns, and each has a name of its own.
    let are_named_apart = id(first).zip(id(second)).is_some_and(|(one, other)| one != other);
    overlap(&one, &other) >= if are_named_apart { 0.6 } else { 0.5 } || first.tag() == "tbody"
}

/// Whether a block says that it is not the page's subject: "related", a sidebar, a carousel.
pub fn is_set_apart(facts: &Facts, node: Node) -> bool {
    zones::zone_of(node).is_some() || zones::is_titled_as_aside(facts, node)
}

/// Whether two parents hold parts of one list.
pub fn are_cousins(facts: &Facts, first: Node, second: Node) -> bool {
    let pairs = || lineage(first).zip(lineage(second)).take_while(|(one, other)| one != other);
    let mass = facts.mass(second);
    let is_slight = mass.pieces < 4 || (mass.pieces < 8 && mass.links + mass.images < 2);
    first.depth() == second.depth()
        && pairs().nth(REACH).is_none()
        && pairs().all(|(one, other)| are_peers(one, other))
        && !pairs().any(|(one, other)| are_unlike_cells(facts, one, other))
        && (is_slight || pairs().all(|(one, other)| is_set_apart(facts, one) == is_set_apart(facts, other)))
        && have_same_header(facts, first, second)
}

/// A table that lays out a page has its banner, its menu and its content in cells with the same markup.
fn are_unlike_cells(facts: &Facts, one: Node, other: Node) -> bool {
    let linked = |cell: Node| ratio(facts.mass(cell).linked, facts.mass(cell).text);
    let is_menu_by = |menu: Node, content: Node| {
        linked(menu) > 0.95 && linked(content) < 0.8 && facts.mass(content).text > 2 * facts.mass(menu).text
    };
    let holds_list = |cell: Node| cell.child_elements().any(|child| matches!(child.tag(), "ul" | "ol"));
    let are_lists_alike = holds_list(one) && holds_list(other) && (linked(one) - linked(other)).abs() <= 0.3;
    one.tag() == "td"
        && ((grid::span(one, "colspan") != grid::span(other, "colspan") && !are_lists_alike)
            || is_menu_by(one, other)
            || is_menu_by(other, one))
}

fn have_same_header(facts: &Facts, first: Node, second: Node) -> bool {
    if grid::table_of(first) == grid::table_of(second) {
        return true;
    }
    let (one, other) = (header_hashes(facts, first), header_hashes(facts, second));
    let width = |parent: Node| parent.child_elements().take(5).map(|row| row.child_elements().count()).max();
    if one.is_empty() || other.is_empty() {
        first.tag() != "tbody" || width(first) == width(second)
    } else {
        overlap(&one, &other) >= 0.7
    }
}

fn header_hashes(facts: &Facts, parent: Node) -> Vec<u32> {
    let titles = grid::table_of(parent).map(|table| table::own_titles(facts, table)).unwrap_or_default();
    sorted(titles.values().map(|title| hash(title)).collect())
}

/// `home` and its cousins inside `scope`, in document order.
pub fn cousins<'p>(facts: &Facts<'p>, home: Node<'p>, scope: Node<'p>) -> Vec<Node<'p>> {
    let line: Vec<_> = lineage(home).take(REACH + 1).take_while(|&node| scope.contains(node)).collect();
    let Some((&top, below)) = line.split_last() else { return vec![home] };
    let level = below.iter().rev().fold(vec![top], |level, &model| {
        level.iter().flat_map(|&node| facts.filled_children(node)).filter(|&child| are_peers(model, child)).collect()
    });
    let mut parents: Vec<_> =
        level.into_iter().filter(|&parent| parent == home || are_cousins(facts, home, parent)).collect();
    parents.extend(bodies_under_same_header(facts, home, scope));
    parents.extend(continuations(facts, home, scope));
    parents.order_by(Ord::cmp);
    parents.dedup();
    parents
}

/// Nearby containers called as `home` is, at any depth, with no heading to set them off from it.
fn continuations<'p>(facts: &Facts<'p>, home: Node<'p>, scope: Node<'p>) -> Vec<Node<'p>> {
    let near = lineage(home).take(4).take_while(|&node| scope.contains(node)).last();
    let (Some(near), Some(class)) = (near, home.attribute("class").filter(|class| !class.is_empty())) else {
        return Vec::new();
    };
    let is_namesake = |node: Node| node.tag() == home.tag() && node.attribute("class") == Some(class);
    let is_joined = |other: &Node<'p>| {
        let between = facts.between(home.end(), other.index()) + facts.between(other.end(), home.index());
        let is_apart =
            || lineage(*other).take_while(|outer| !outer.contains(home)).any(|outer| is_set_apart(facts, outer));
        !other.contains(home)
            && other.depth() != home.depth()
            && between.headings == 0
            && between.text < 300
            && !is_apart()
    };
    grid::outermost(near, &is_namesake).into_iter().filter(is_joined).collect()
}

/// Tables with the very same header are one list, wherever each of them stands.
fn bodies_under_same_header<'p>(facts: &Facts<'p>, home: Node<'p>, scope: Node<'p>) -> Vec<Node<'p>> {
    let header = header_hashes(facts, home);
    if home.tag() != "tbody" || header.len() < 3 {
        return Vec::new();
    }
    let is_apart = |body: Node<'p>| {
        body.ancestors().take_while(|outer| !outer.contains(home)).any(|outer| is_set_apart(facts, outer))
    };
    let bodies = scope
        .subtree()
        .filter(|&node| node.tag() == "tbody" && facts.mass(node).text > 0 && node.frame().id == home.frame().id);
    bodies.filter(|&body| header_hashes(facts, body) == header && !is_apart(body)).collect()
}

fn marks(node: Node<'_>) -> impl Iterator<Item = u32> {
    class_stems(node).into_iter().take(4).chain([hash(node.tag())]).chain(node.attribute("id").map(|id| !stem(id)))
}

/// The surroundings of the parent of a list's rows.
#[derive(Clone, Serialize, Deserialize)]
pub struct Place {
    own: Vec<u32>,
    /// The tags, ids and classes of its ancestors.
    above: Vec<u32>,
    header: Vec<u32>,
    /// The heading above it, and the element itself, which tell twins apart.
    title: u32,
    element: (i32, i32),
    is_apart: bool,
}

impl Place {
    pub fn of(facts: &Facts, home: Node) -> Self {
        let inner = || lineage(home).take_while(|node| !matches!(node.tag(), "body" | "html"));
        Self {
            own: sorted(marks(home).collect()),
            above: sorted(inner().skip(1).flat_map(marks).collect()),
            header: header_hashes(facts, home),
            title: zones::title_above(facts, home).map_or(0, |title| stem(&title)),
            element: (home.handle().document, home.handle().id),
            is_apart: zones::landmark_around(home).is_some()
                || inner().take(4).any(|node| zones::is_titled_as_aside(facts, node)),
        }
    }

    fn likeness(&self, other: &Self) -> f32 {
        let has_other_header =
            !self.header.is_empty() && !other.header.is_empty() && shared(&self.header, &other.header) == 0;
        if has_other_header || (other.is_apart && !self.is_apart) {
            return 0.0;
        }
        let likeness = (overlap(&self.own, &other.own) + overlap(&self.above, &other.above)) / 2.0;
        if self.header.len() > 1 && self.header == other.header { 0.8 + 0.2 * likeness } else { likeness }
    }

    /// The parent, inside `scope`, that holds this list's rows on this page.
    pub fn find<'p>(&self, facts: &Facts<'p>, shape: &Shape, scope: Node<'p>) -> Option<Node<'p>> {
        const MOST_TRIED: usize = 200;
        let head = &shape.head;
        let may_be_row = |node: Node| head.core.share_in(facts.sketch(node)) >= 0.3 && node.tag() == head.tag;
        let mut parents: Vec<_> = scope
            .subtree()
            .filter(|&parent| parent.is_element() && !facts.mass(parent).is_empty())
            .filter_map(|parent| {
                if shape.cut.is_some() {
                    let is_namesake = overlap(&self.own, &sorted(marks(parent).collect())) >= 0.5;
                    return (is_namesake && !shape.records_in(facts, parent).is_empty())
                        .then_some((parent, CLOSE / 2.0));
                }
                let rows = facts.filled_children(parent).filter(|&child| may_be_row(child)).take(12);
                let fit = rows.map(|row| head.fit(facts, row)).fold(0.0, f32::max);
                (fit > 0.0).then_some((parent, fit))
            })
            .collect();
        parents.order_by_key(|&(parent, fit)| {
            std::cmp::Reverse((100.0 * (fit + overlap(&self.own, &sorted(marks(parent).collect())))) as u32)
        });
        let scored = parents.into_iter().take(MOST_TRIED).filter_map(|(parent, fit)| {
            let place = Self::of(facts, parent);
            let likeness = self.likeness(&place);
            let is_chosen = scope != facts.page.root();
            let needed = if is_chosen {
                0.0
            } else if fit >= CLOSE && head.is_distinctive() {
                0.55
            } else {
                0.75
            };
            let is_same_element = place.element == self.element && parent.frame().rendered;
            let ties = f32::from(u8::from(place.title == self.title)) * 0.1 + f32::from(u8::from(is_same_element));
            (likeness >= needed || is_same_element).then_some((parent, 2.0 * likeness + fit / 2.0 + ties))
        });
        let mut scored: Vec<_> = scored.collect();
        scored.order_by(|one, other| other.1.total_cmp(&one.1));
        scored.into_iter().map(|(parent, _)| parent).find(|&parent| !shape.records_in(facts, parent).is_empty())
    }
}
