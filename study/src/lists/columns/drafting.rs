//! Fills a layout's slots from a page's rows.

use std::collections::{HashMap, HashSet};

use super::align::Mute;
use super::draft::Draft;
use super::pieces::{Cutter, Medium, Piece};
use super::tidy::gist;
use super::{Column, Layout, cells, names, sorted_heads};
use crate::Node;
use crate::dom::facts::Facts;
use crate::dom::sketch::hash;
use crate::lists::rows::Record;
use crate::sorting::Sorting;

/// A section, and the key of one of its slots unless the whole cell is meant.
type Source = (usize, Option<u32>);
/// For each row, a value and the element of its first piece.
type Values<'p> = (Vec<String>, Vec<Option<Node<'p>>>);

impl Layout {
    /// Also tells whether values were left out at a limit.
    pub(super) fn drafts<'p>(&mut self, facts: &Facts<'p>, records: &[Record<'p>]) -> (Vec<Draft<'p>>, bool) {
        let (sources, is_too_wide) = self.sources(facts, records);
        let heads = sorted_heads(records);
        self.pictures.learn(records);
        let (habits, pictures, sees_styles) = (&self.habits, &self.pictures, self.finish.is_some());
        let cutter = Cutter { facts, habits, pictures, sees_styles, heads: &heads, is_cut: false.into() };
        let mut filled: HashMap<Source, Values> = HashMap::new();
        for (row, sources) in sources.iter().enumerate() {
            let mut values: Vec<(Source, String, Node, bool)> = Vec::new();
            for (at, roots) in sources {
                let section = &mut self.sections[*at];
                if section.is_whole {
                    values.push(((*at, None), cells::text(facts, roots[0]), roots[0], false));
                }
                let mass = facts.mass(roots[0]);
                let has_address =
                    |node: Node| node.attribute("#background").or_else(|| node.attribute("onclick")).is_some();
                if section.has_parts || mass.links + mass.images > 0 || roots[0].subtree().any(has_address) {
                    let mut pieces = section.labels.attach(facts, cutter.cut(roots.iter().copied()));
                    pieces.retain(|piece| section.has_parts || piece.role != Medium::Text);
                    let places = section.place(&pieces);
                    for (Piece { text, node, .. }, slot) in pieces.into_iter().zip(places) {
                        let slot = &section.slots.slots[slot];
                        if slot.mute != Mute::Always && slot.mute != Mute::Fixed(hash(&text)) {
                            values.push(((*at, Some(slot.key)), text, node, slot.mute == Mute::Echo));
                        }
                    }
                }
            }
            values.order_by_key(|&(.., may_echo)| may_echo);
            let mut said = HashSet::with_capacity(values.len());
            for (key, text, node, _) in
                values.iter().filter(|(_, text, _, may_echo)| said.insert(gist(text)) || !may_echo)
            {
                let (cells, nodes) = filled
                    .entry(*key)
                    .or_insert_with(|| (vec![String::new(); records.len()], vec![None; records.len()]));
                let gap = if cells[row].is_empty() { "" } else { " " };
                cells[row].extend([gap, text]);
                nodes[row].get_or_insert(*node);
            }
        }
        let is_cut = is_too_wide || cutter.is_cut.get();
        let mut drafts = self.in_order(filled);
        self.number(&mut drafts);
        (drafts, is_cut)
    }

    /// Text in the order of the page, then the row's own link, other links and images.
    fn in_order<'p>(&self, mut filled: HashMap<Source, Values<'p>>) -> Vec<Draft<'p>> {
        let mut order: Vec<_> = (0..self.sections.len()).collect();
        order.order_by_key(|&at| self.sections[at].column.unwrap_or(usize::MAX));
        let mut drafts = Vec::new();
        for at in order {
            let section = &self.sections[at];
            let draft = |key: String, suggested: &str, (cells, nodes): Values<'p>| {
                let heading = if section.title.is_empty() { suggested } else { &section.title }.to_owned();
                let column = Column {
                    key,
                    name: suggested.to_owned(),
                    suggested: suggested.to_owned(),
                    heading,
                    cells,
                    ..Column::default()
                };
                Draft {
                    column,
                    nodes,
                    header: section.title.clone(),
                    ..Draft::added(String::new(), suggested, std::iter::empty())
                }
            };
            let first_text = section.slots.slots.iter().find(|slot| slot.marks.role == Medium::Text);
            let is_shown = |(cells, _): &Values| !section.title.is_empty() || cells.iter().any(|cell| !cell.is_empty());
            if let Some(values) = filled.remove(&(at, None)).filter(is_shown) {
                let name = Some(&section.title).filter(|title| !title.is_empty()).or(first_text.map(|slot| &slot.name));
                let mut whole = draft(section.key.clone(), name.map_or("text", String::as_str), values);
                whole.column.hints = first_text.map(|slot| format!("{} {}", slot.name, slot.hints)).unwrap_or_default();
                drafts.push(Draft { is_whole: true, ..whole });
            }
            for &place in &section.slots.order {
                let slot = &section.slots.slots[place];
                let Some(values) = filled.remove(&(at, Some(slot.key))) else { continue };
                let (key, medium) = (section.key_of(place), slot.marks.role);
                let is_own_link = Some(&key) == self.own_link.as_ref();
                let mut part = draft(key, &slot.name, values);
                part.column.name = match medium {
                    _ if is_own_link => "link".to_owned(),
                    _ if section.title.is_empty() => slot.name.clone(),
                    Medium::Text if slot.marks.label != 0 => slot.name.clone(),
                    Medium::Text => format!("{} {}", section.title, slot.name),
                    Medium::Link => format!("{} link", section.title),
                    Medium::Image => format!("{} image", section.title),
                };
                (part.column.hints, part.column.is_address) = (slot.hints.clone(), medium != Medium::Text);
                drafts.push(Draft { medium, is_own_link, is_labelled: slot.is_labelled, ..part });
            }
        }
        drafts.order_by_key(|draft| if draft.is_own_link { 1 } else { 2 * draft.medium as u8 });
        drafts
    }

    /// Of namesakes, the fullest gets the bare name. A column keeps the name that it first had.
    fn number(&mut self, drafts: &mut [Draft]) {
        let mut taken: HashSet<_> = self.names.values().map(|name| name.to_lowercase()).collect();
        let mut by_fill: Vec<_> = drafts.iter_mut().collect();
        by_fill.order_by_key(|draft| {
            // The first release did not read these, so they must not shift its numbers.
            let is_unusual = draft.sample().next().is_some_and(|(_, node)| match draft.medium {
                Medium::Text => false,
                Medium::Link => !draft.is_own_link && crate::dom::links::shown_target(node).is_none(),
                Medium::Image => node.tag() != "img",
            });
            (is_unusual, 2 * draft.filled() < draft.rows())
        });
        for Draft { column, .. } in by_fill {
            let unique = || names::unique(&column.name, |name| taken.contains(name));
            let name = self.names.entry(column.key.clone()).or_insert_with(unique);
            taken.insert(name.to_lowercase());
            column.name.clone_from(name);
        }
    }
}
