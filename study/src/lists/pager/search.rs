//! Chooses, among the controls around a list, those that page it.

use listwright_protocol::lists::{Pager, PagerKind};

use super::numbers::{self, Numbers};
use super::{kind_of, on_wire, others};
use crate::Node;
use crate::dom::facts::{Facts, common_ancestor, lineage};
use crate::dom::zones::{self, Zone};
use crate::lists::controls::meaning::{self, Basis, Meaning};
use crate::lists::controls::{self, Control, addresses, is_in_pager, is_pressable};
use crate::lists::figures::{self, Position};
use crate::lists::rows::{Rows, grid};
use crate::text::words::{Vocabulary, plain};

static OTHER_WIDGETS: Vocabulary =
    Vocabulary::new("carousel|slider|slideshow|slide|gallery|lightbox|calendar|datepicker|tabs|wizard|stepper|player");

/// A score from which a control is taken for the list's own.
const SURE: f32 = 3.0;

pub struct Search<'a, 'p> {
    facts: &'a Facts<'p>,
    rows: Option<&'a Rows<'p>>,
    /// The caller named the pager, so whatever is in it counts.
    is_named: bool,
    controls: Vec<Control<'p>>,
    groups: Vec<Numbers<'p>>,
    /// The nearest line such as "Page 2 of 9".
    position: Option<(Node<'p>, Position)>,
}

impl<'a, 'p> Search<'a, 'p> {
    pub fn among(
        facts: &'a Facts<'p>,
        rows: Option<&'a Rows<'p>>,
        nodes: impl Iterator<Item = Node<'p>>,
        is_named: bool,
    ) -> Self {
        let nodes: Vec<_> = nodes.filter(|node| node.is_visible()).collect();
        let mut controls = controls::among(facts, nodes.iter().copied());
        let shown = rows.map_or(0, |rows| rows.records.len());
        controls.retain_mut(|control| {
            let Meaning::Skips(step) = control.meaning else { return true };
            control.meaning = Meaning::Next;
            step as usize == shown
        });
        let distance = |node: Node| rows.filter(|_| !is_named).map_or(0, |rows| rows.distance(facts, node));
        let lines = figures::lines(facts, nodes.into_iter().filter(|&node| rows.is_some() && distance(node) < 200));
        let positions = lines.into_iter().rev().filter_map(|(line, _)| Some((line, figures::position(&line.text())?)));
        let position = positions.min_by_key(|&(line, position)| (position.pages.is_none(), distance(line)));
        Self { facts, rows, is_named, position, groups: numbers::groups(facts, &controls), controls }
    }

    /// How much an element's place speaks for its being this list's pager.
    fn standing(&self, node: Node<'p>) -> f32 {
        if self.is_named {
            return SURE;
        }
        let is_in_pager = is_in_pager(node);
        let named = if is_in_pager { 2.0 } else { 0.0 };
        let Some(rows) = self.rows else { return named - 1.0 };
        let shared = common_ancestor(node, rows.container);
        let own = || lineage(node).take_while(|&outer| outer != shared);
        let is_elsewhere = |outer: Node| {
            matches!(zones::zone_of(outer), Some(Zone::Aside | Zone::Filters | Zone::Header))
                && self.facts.mass(outer).text > 200
        };
        if own().any(|outer| {
            OTHER_WIDGETS.names(outer)
                || outer.attribute("aria-roledescription") == Some("carousel")
                || is_elsewhere(outer)
        }) {
            return -10.0;
        }
        let near = match rows.distance(self.facts, node) {
            0..150 => 1.5,
            150..600 => 0.5,
            600..2000 => -1.0,
            _ => -2.5,
        };
        // Text between the list and the control, in a block that the control is part of, is another list.
        let block = own().last().unwrap_or(node);
        let ahead = self.facts.between(block.index(), node.index()).text;
        let is_of_another = if node.index() >= rows.end() {
            ahead > 250
        } else {
            ahead > 1500 && self.facts.between(node.end(), block.end()).text < 30
        };
        named + near + if node.index() >= rows.start() { 0.2 } else { 0.0 } - if is_of_another { 2.5 } else { 0.0 }
    }

    fn is_beside(&self, numbers: &Numbers<'p>, node: Node<'p>) -> bool {
        self.gap(node, numbers.root) <= 30 && numbers.root.depth() <= common_ancestor(numbers.root, node).depth() + 3
    }

    fn is_by_position(&self, node: Node<'p>) -> bool {
        self.position.is_some_and(|(line, _)| {
            self.gap(line, node) <= 20 && node.depth() <= common_ancestor(line, node).depth() + 4
        })
    }

    fn gap(&self, one: Node, other: Node) -> usize {
        self.facts.between(one.end(), other.index()).text + self.facts.between(other.end(), one.index()).text
    }

    /// Two or four nameless icons by "1–20 of 90" are back and forth, if back is disabled on just the first page.
    fn nameless_arrows(&self) -> Option<(&Control<'p>, &Control<'p>)> {
        let (_, position) = self.position?;
        let icons: Vec<_> = self
            .controls
            .iter()
            .filter(|control| control.meaning == Meaning::Blank && self.is_by_position(control.node))
            .collect();
        let ([back, forth] | [_, back, forth, _]) = icons[..] else { return None };
        (back.is_usable != position.is_first).then_some((back, forth))
    }

    fn score(&self, control: &Control<'p>, numbers: Option<&Numbers<'p>>) -> f32 {
        let said = match control.basis {
            Basis::Words => 2.5,
            Basis::Name => 1.0,
            Basis::Sign => 0.3,
        };
        let here = &control.node.frame().url;
        let address = control
            .address
            .as_deref()
            .map_or(0.0, |address| if addresses::continues(here, address) { 1.5 } else { -0.4 });
        let has_partner = || {
            let is_partner = |other: &Control| {
                other.meaning == Meaning::Previous
                    && self.facts.between(other.node.end(), control.node.index()).text < 40
                    && other.node < control.node
            };
            self.controls.iter().rev().skip_while(|other| other.node >= control.node).take(3).any(is_partner)
        };
        let is_numbered = numbers.is_some_and(|numbers| self.is_beside(numbers, control.node));
        if !self.is_named
            && !is_numbered
            && (self.sends_details(control.node)
                || self.turns_dates(control)
                || (address <= 0.0 && self.turns_pictures(control.node)))
        {
            return 0.0;
        }
        let company = if is_numbered {
            3.0
        } else if has_partner() || self.is_by_position(control.node) {
            1.2
        } else {
            0.0
        };
        said + address + company + self.standing(control.node)
    }

    fn turns_dates(&self, control: &Control<'p>) -> bool {
        let at = self.controls.partition_point(|other| other.node < control.node);
        let near = &self.controls[at.saturating_sub(1)..self.controls.len().min(at + 2)];
        let is_around_date = |pair: &[Control]| {
            pair[0].meaning == Meaning::Previous
                && matches!(pair[1].meaning, Meaning::Next | Meaning::Onward)
                && self.gap(pair[0].node, pair[1].node) < 40
                && others::turn_dates(pair[0].node, pair[1].node)
        };
        near.windows(2).any(is_around_date)
            && !self.is_by_position(control.node)
            && control.address.as_deref().and_then(addresses::page_in).is_none()
    }

    fn sends_details(&self, node: Node<'p>) -> bool {
        self.rows.is_some_and(|rows| others::sends_details(rows, node))
            && !is_in_pager(node)
            && !self.is_by_position(node)
    }

    fn turns_pictures(&self, node: Node<'p>) -> bool {
        self.rows.is_some_and(|rows| others::turns_pictures(self.facts, rows, &self.controls, node))
            && !is_in_pager(node)
            && !self.is_by_position(node)
    }

    fn best(&self, numbers: Option<&Numbers<'p>>, wanted: impl Fn(&Control<'p>) -> bool) -> Option<&Control<'p>> {
        const MOST_WEIGHED: usize = 40;
        let mut candidates: Vec<_> = self.controls.iter().filter(|control| wanted(control)).collect();
        candidates.sort_by_key(|control| self.rows.map_or(0, |rows| rows.distance(self.facts, control.node)));
        let scored = candidates.into_iter().take(MOST_WEIGHED).map(|control| (self.score(control, numbers), control));
        scored
            .filter(|&(score, _)| score >= SURE)
            .reduce(|best, other| if other.0 > best.0 { other } else { best })
            .map(|(_, control)| control)
    }

    fn numbers(&self) -> Option<&Numbers<'p>> {
        let score = |numbers: &Numbers<'p>| {
            let has_arrow = self.controls.iter().any(|control| {
                !matches!(control.meaning, Meaning::Page(_) | Meaning::Span(..) | Meaning::More | Meaning::Blank)
                    && self.is_beside(numbers, control.node)
            });
            let second = numbers
                .current
                .and_then(|current| numbers.page(current.saturating_add(1)).or(numbers.page(current - 1)));
            let continues = second
                .and_then(|page| page.address.as_deref())
                .is_some_and(|address| addresses::continues(&numbers.root.frame().url, address));
            let are_choices = || self.rows.is_some_and(|rows| others::are_choices(self.facts, rows, numbers));
            let is_other = (!has_arrow && are_choices() && !is_in_pager(numbers.root))
                || (!continues && self.turns_pictures(numbers.root));
            if is_other && !self.is_named {
                return 0.0;
            }
            let evidence = [(has_arrow, 1.5), (second.is_some(), 1.5), (continues, 1.5)];
            self.standing(numbers.root)
                + evidence.iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum::<f32>()
        };
        let mut groups: Vec<_> = self.groups.iter().collect();
        groups.sort_by_key(|numbers| self.rows.map_or(0, |rows| rows.distance(self.facts, numbers.root)));
        let scored = groups.into_iter().take(12).map(|numbers| (score(numbers), numbers));
        scored
            .filter(|&(score, _)| score >= SURE)
            .max_by(|one, other| one.0.total_cmp(&other.0))
            .map(|(_, numbers)| numbers)
    }

    pub fn pager(&self) -> Pager {
        let numbers = self.numbers();
        let told = self.position.and_then(|(_, position)| position.pages);
        let arrows = self.nameless_arrows();
        let current = numbers.and_then(|numbers| numbers.current).or(told.map(|(current, _)| current));
        let page = |number: Option<u32>| numbers.zip(number).and_then(|(numbers, number)| numbers.page(number));
        let is_above = |control: &Control| self.rows.is_some_and(|rows| control.node.index() < rows.start());
        let loads_above = |control: &Control| {
            matches!(control.meaning, Meaning::Older | Meaning::More) && is_above(control) && control.address.is_none()
        };
        let is_adjacent = |control: &Control<'p>| {
            self.is_named || self.rows.is_none_or(|rows| rows.distance(self.facts, control.node) < 120)
        };

        // An arrow between two page numbers jumps over the pages that it stands for.
        let jumps = |control: &Control| numbers.is_some_and(|numbers| numbers.surround(control.node));

        let worded = self.best(numbers, |control| {
            (control.meaning == Meaning::Next && !jumps(control))
                || (control.meaning == Meaning::Older && !loads_above(control) && !self.leads_to_archive(control))
        });
        let onward = || {
            self.best(numbers, |control| {
                control.meaning == Meaning::Onward
                    && numbers.is_none_or(|numbers| control.node.index() >= numbers.end())
            })
        };
        let following = page(current.and_then(|current| current.checked_add(1)));
        let next = match (worded, following) {
            (Some(worded), Some(following))
                if (worded.is_usable && (worded.basis != Basis::Words || skips(worded, following)))
                    || ((!worded.is_usable || worded.address.is_none()) && following.address.is_some()) =>
            {
                Some(following)
            }
            _ => worded.or(following).or_else(onward).or(arrows.map(|(_, forth)| forth)),
        };
        let more = || {
            self.best(None, |control| {
                control.meaning == Meaning::More
                    && self.rows.is_none_or(|rows| control.node.index() >= rows.end())
                    && is_adjacent(control)
                    && self.loads_rows(control)
            })
        };
        let next = next.or_else(more);
        let previous = self
            .best(numbers, |control| {
                control.meaning == Meaning::Previous && !jumps(control) && self.is_in_company(control, numbers)
            })
            .or(arrows.map(|(back, _)| back));
        let is_open = |control: &&Control| {
            control.is_usable
                && (!control.leads_here()
                    || (following.is_some() && control.address == following.and_then(|page| page.address.clone())))
        };
        // On the last page, "next" may lead round to the first.
        let leads_back = |control: &Control| {
            following.is_none()
                && numbers.zip(control.address.as_deref()).is_some_and(|(numbers, address)| numbers.is_passed(address))
        };
        let first = page(Some(1)).or_else(|| {
            self.best(numbers, |control| control.meaning == Meaning::First)
                .filter(|_| numbers.is_some() || previous.is_some())
        });
        let earlier = self.best(None, |control| {
            loads_above(control)
                && is_adjacent(control)
                && (control.meaning == Meaning::Older || self.loads_above(control))
        });
        let is_first_page =
            current.map_or(self.position.is_some_and(|(_, position)| position.is_first), |current| current == 1);
        let before = page(current.map(|current| current - 1));
        let sample = next.filter(is_open).or(before).or(previous.filter(is_open)).or(next);
        Pager {
            kind: sample.map_or(PagerKind::None, kind_of),
            next: next.filter(is_open).filter(|next| !leads_back(next)).map(on_wire),
            previous: before.or(previous).filter(|_| !is_first_page).filter(is_open).map(on_wire),
            first: first.filter(|_| !is_first_page).filter(is_open).map(on_wire),
            earlier: earlier.filter(is_open).map(on_wire),
            current: current.filter(|_| sample.is_some()),
            last: numbers.and_then(Numbers::highest).max(told.map(|(_, last)| last)).filter(|_| sample.is_some()),
            ..Pager::default()
        }
    }

    /// "Back" on its own may lead anywhere, and a run would rewind by it.
    fn is_in_company(&self, control: &Control<'p>, numbers: Option<&Numbers<'p>>) -> bool {
        let node = control.node;
        let at = self.controls.partition_point(|other| other.node < node);
        let neighbours = &self.controls[at.saturating_sub(2)..self.controls.len().min(at + 4)];
        let is_partner = |other: &Control| {
            matches!(other.meaning, Meaning::Next | Meaning::Older) && self.gap(node, other.node) < 40
        };
        let names_page = |address: &str| {
            addresses::continues(&node.frame().url, address)
                && (addresses::page_in(address).is_some()
                    || !matches!(plain(&node.text()).as_str(), "back" | "zurück" | ""))
        };
        numbers.is_some_and(|numbers| self.is_beside(numbers, node))
            || self.is_by_position(node)
            || neighbours.iter().any(is_partner)
            || control.address.as_deref().map_or(is_in_pager(node), names_page)
    }

    /// A "more" that leads to another part of the site, or opens a menu, loads no rows.
    fn loads_rows(&self, control: &Control) -> bool {
        let node = control.node;
        let opens_menu = node.attribute("aria-haspopup").is_some_and(|value| value != "false");
        self.is_named
            || (!opens_menu
                && control.address.as_deref().is_none_or(|address| addresses::continues(&node.frame().url, address)))
    }

    /// As "See earlier notices" does, unlike "Older posts".
    fn leads_to_archive(&self, control: &Control) -> bool {
        let has_query = control.address.as_deref().is_some_and(|address| address.contains('?'));
        !self.loads_rows(control)
            && !has_query
            && !is_in_pager(control.node)
            && plain(&control.node.text()).split(' ').count() > 2
    }

    /// "Load more" directly over the first row, in the list's own pane.
    fn loads_above(&self, control: &Control<'p>) -> bool {
        let is_at_top = |rows: &Rows| rows.distance(self.facts, control.node) == 0;
        self.rows.is_some_and(is_at_top) && plain(&control.node.text()).starts_with("load")
    }

    /// The caller's selector may name the very control, whatever it says.
    pub fn named_control(&self, named: &[Node<'p>]) -> Option<Control<'p>> {
        let pressables: Vec<_> = named
            .iter()
            .filter(|node| node.is_visible())
            .flat_map(|&node| if is_pressable(node) { vec![node] } else { grid::outermost(node, is_pressable) })
            .collect();
        let is_same = |node: &Node| {
            node.text() == pressables[0].text() && node.attribute("class") == pressables[0].attribute("class")
        };
        let node = match named {
            [only] if pressables.is_empty() && self.controls.is_empty() && only.is_visible() => *only,
            _ => *pressables.last().filter(|_| pressables.len() <= 2 && pressables.iter().all(is_same))?,
        };
        let meaning = meaning::of(self.facts, node).map_or(Meaning::Next, |(meaning, _)| meaning);
        let is_backward =
            matches!(meaning, Meaning::Previous | Meaning::First | Meaning::Page(_)) && !named.contains(&node);
        let mut control = Control::new(self.facts, node, meaning, Basis::Words);
        control.is_usable |= pressables.is_empty() && !controls::is_disabled(self.facts, node);
        (!is_backward).then_some(control)
    }
}

/// Whether "next" leads to another page than the number after the current one, as it does in a pager of blocks.
fn skips(worded: &Control, following: &Control) -> bool {
    let differs = |name| {
        worded
            .node
            .attribute(name)
            .zip(following.node.attribute(name))
            .is_some_and(|(one, other)| addresses::differ_in_numbers(one, other))
    };
    differs("href")
        || differs("onclick")
        || worded.node.text().contains(|character: char| character.is_ascii_digit())
            && worded.address != following.address
}
