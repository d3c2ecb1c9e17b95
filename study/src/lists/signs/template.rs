//! What stands around a list or a record, by which a whole page of a site is told from an error in its place.

use listwright_protocol::harvest::PageShape;
use listwright_protocol::lists::Template;

use super::{progress, wall};
use crate::Node;
use crate::dom::facts::{Facts, lineage};
use crate::dom::sketch::{hash, lasting_classes, mix, sorted, stem};
use crate::dom::zones::{self, Zone};
use crate::lists::controls::{is_in_pager, meaning};
use crate::lists::rows::{Rows, surroundings};

const MOST_MARKS: usize = 24;
const MOST_CONTAINERS: usize = 300;
/// In characters that are neither links nor part of a landmark.
const BRIEF: usize = 400;

pub fn of<'p>(facts: &Facts<'p>, rows: Option<&Rows<'p>>) -> Template {
    let page = facts.page;
    let (start, end) = rows.map_or((page.nodes().len(), 0), |rows| (rows.start(), rows.end()));
    // Figures count rows or pages, and so change from one page to the next.
    let is_lasting = |node: &Node| {
        facts.mass(*node).pieces > 0 && node.content().is_some_and(|text| !text.contains(char::is_numeric))
    };
    // A page with no rows lacks their header and their pager, and keeps what leads elsewhere.
    let is_of_site = |node: &Node| {
        let link = node.ancestors().take(3).find(|outer| outer.tag() == "a");
        let leads_elsewhere = |link: Node| {
            !is_in_pager(link)
                && meaning::of(facts, link).is_none()
                && !lineage(link).take(4).any(|outer| outer.tag() == "th")
        };
        link.map_or_else(
            || {
                node.ancestors().take(3).any(|outer| outer.tag() == "h1")
                    || zones::landmark_around(*node).is_some_and(|zone| zone != Zone::Menu)
            },
            leads_elsewhere,
        )
    };
    let marks = |nodes: &mut dyn Iterator<Item = usize>| {
        let texts = nodes.map(|index| page.node(index)).filter(is_lasting).take(4 * MOST_MARKS).filter(is_of_site);
        texts.take(MOST_MARKS).map(|node| hash(node.content().unwrap_or_default().trim())).collect()
    };
    let containers = match rows {
        Some(rows) => rows.records[0].head.parent().map(path).into_iter().collect(),
        None => {
            let is_empty = |node: &Node| {
                node.is_element() && holds_no_row(facts, *node) && zones::landmark_around(*node).is_none()
            };
            sorted(surroundings(facts, None).filter(is_empty).take(MOST_CONTAINERS).map(path).collect())
        }
    };
    Template { head: marks(&mut (0..start)), foot: marks(&mut (end..page.nodes().len()).rev()), containers }
}

fn holds_no_row(facts: &Facts, node: Node) -> bool {
    let is_bare_table =
        || node.tag() == "table" && !node.subtree().any(|cell| cell.tag() == "td" && !facts.mass(cell).is_empty());
    node.tag() != "tbody" && (facts.mass(node).is_empty() || is_bare_table())
}

/// An empty table may have no body, so a body goes by its table.
fn path(node: Node) -> u32 {
    let line = lineage(node).filter(|outer| outer.tag() != "tbody").take_while(|outer| outer.tag() != "body").take(4);
    line.fold(0, |path, outer| mix(path, kind(outer)))
}

fn kind(node: Node) -> u32 {
    mix(hash(node.tag()), lasting_classes(node).next().or(node.attribute("id")).map_or(0, stem))
}

/// Whether a frame that is larger than the list has nothing in the snapshot.
pub fn has_blank_frame(facts: &Facts, rows: Option<&Rows>) -> bool {
    let least = rows.map_or(300 * 200, |rows| rows.container.rect().area());
    let is_blank = |node: Node| matches!(node.tag(), "iframe" | "frame") && node.children().next().is_none();
    facts.page.elements().any(|node| is_blank(node) && node.is_visible() && node.rect().area() > least)
}

/// The visible nodes outside the page's landmarks.
fn content<'p>(facts: &Facts<'p>) -> impl Iterator<Item = Node<'p>> + Clone {
    let page = facts.page;
    let after = move |node: Node<'p>| {
        if !node.is_visible() && node.is_element() && node.tag() == "head" || zones::landmark(node).is_some() {
            node.end()
        } else {
            node.index() + 1
        }
    };
    std::iter::successors(Some(page.root()), move |&node| {
        Some(after(node)).filter(|&next| next < page.nodes().len()).map(|next| page.node(next))
    })
    .filter(|&node| node.is_visible() && zones::landmark(node).is_none())
}

/// Whether the page has a few sentences at most, apart from its menus and links.
pub fn is_brief(facts: &Facts) -> bool {
    let mut texts = content(facts).filter(|node| !node.is_element()).map(|node| facts.mass(node));
    texts.try_fold(BRIEF, |left, mass| left.checked_sub(mass.text - mass.linked)).is_some()
}

pub fn offers_login(facts: &Facts) -> bool {
    // A sign-in by a link in a mail asks for nothing but the address.
    let asks_address = |node: Node| {
        node.attribute("type") == Some("email")
            && lineage(node).any(|form| form.tag() == "form" && facts.mass(form).inputs == 1)
    };
    is_brief(facts) && content(facts).any(|node| wall::leads_to_login(node) || asks_address(node))
}

/// `left_out` are the rows that the caller reads, which a whole page may have none of.
pub fn shape(facts: &Facts, left_out: &[Node]) -> PageShape {
    let is_own = |node: &Node| {
        let row = left_out.partition_point(|row| row <= node).checked_sub(1);
        node.is_element()
            && !matches!(node.tag(), "html" | "body")
            && row.is_none_or(|row| !left_out[row].contains(*node))
    };
    let is_brief = is_brief(facts);
    PageShape {
        elements: sorted(content(facts).filter(is_own).take(MOST_CONTAINERS).map(kind).collect()),
        is_brief,
        tells_of_error: is_brief && progress::is_in_trouble(facts, None),
        offers_login: is_brief && offers_login(facts),
    }
}
