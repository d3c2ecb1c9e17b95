//! Decides, from a sample of rows, which slots are data: not captions, fixed words or repeats.

use std::collections::HashSet;

use super::align::{Mute, Slots};
use super::labels::may_be_label;
use super::pieces::{Medium, Piece};
use crate::dom::facts::{Facts, common_ancestor, is_heading, lineage};
use crate::dom::sketch::{hash, ratio};
use crate::sorting::Sorting;
use crate::text::words::plain;
use crate::values::Form;

/// What makes two values the same: two links to spots on one page are one link.
pub fn gist(text: &str) -> &str {
    let spot = text.split_once('#').filter(|(page, spot)| page.starts_with("http") && !spot.contains(['/', '=']));
    spot.map_or(text, |(page, _)| page)
}

/// For each slot, its piece in each row.
pub struct Sample<'a, 'p> {
    by_slot: Vec<Vec<Option<&'a Piece<'p>>>>,
    rows: usize,
}

impl<'a, 'p> Sample<'a, 'p> {
    pub fn new(slots: usize, rows: &'a [(Vec<Piece<'p>>, Vec<usize>)]) -> Self {
        let mut by_slot = vec![vec![None; rows.len()]; slots];
        for (row, (pieces, places)) in rows.iter().enumerate() {
            pieces.iter().zip(places).for_each(|(piece, &slot)| by_slot[slot][row] = Some(piece));
        }
        Self { by_slot, rows: rows.len() }
    }

    pub fn pieces(&self, slot: usize) -> impl Iterator<Item = &'a Piece<'p>> + Clone {
        self.by_slot[slot].iter().flatten().copied()
    }

    pub fn filled(&self, slot: usize) -> usize {
        self.pieces(slot).count()
    }

    pub fn distinct(&self, slot: usize) -> usize {
        self.pieces(slot).map(|piece| &piece.text).collect::<HashSet<_>>().len()
    }

    fn pairs(&self, one: usize, other: usize) -> impl Iterator<Item = (Option<&'a Piece<'p>>, Option<&'a Piece<'p>>)> {
        self.by_slot[one].iter().copied().zip(self.by_slot[other].iter().copied())
    }

    /// How much a slot of links looks like the link to the row's own page.
    pub fn own_link_score(&self, facts: &Facts, slot: usize) -> f32 {
        let worth = |piece: &Piece| {
            let mass = facts.mass(piece.node);
            let is_title = mass.headings > 0 || lineage(piece.node).take(3).any(is_heading);
            let is_web = piece.text.starts_with("http");
            f32::from(u8::from(is_web)) * (3.0 + (mass.text.min(40) as f32).sqrt() + if is_title { 6.0 } else { 0.0 })
        };
        let variety = ratio(self.distinct(slot), self.filled(slot));
        // A link that rows share, such as their author's, must not make them pass for one row.
        let variety = if variety < 0.8 { 0.0 } else { variety };
        self.pieces(slot).map(worth).sum::<f32>() * variety * variety / self.rows.max(1) as f32
    }

    /// The slot of the text that a slot's links are on.
    pub fn caption_of(&self, slots: &Slots, link: usize) -> Option<usize> {
        let is_caption = |&slot: &usize| {
            let within = self
                .pairs(link, slot)
                .filter(|pair| matches!(pair, (Some(link), Some(text)) if link.node.contains(text.node)));
            slots.slots[slot].marks.role == Medium::Text
                && slots.slots[slot].mute == Mute::Never
                && 2 * within.count() > self.filled(link)
        };
        slots.order.iter().copied().filter(is_caption).find(|&slot| slots.slots[slot].marks.form == Form::Words)
    }

    pub fn mute(&self, slots: &mut Slots, own_link: Option<usize>) {
        let mut order = slots.order.clone();
        order.order_by_key(|&slot| (Some(slot) != own_link, std::cmp::Reverse(self.filled(slot))));
        for (rank, &slot) in order.iter().enumerate() {
            let Some(first) = self.pieces(slot).next() else { continue };
            let (filled, distinct) = (self.filled(slot), self.distinct(slot));
            let is_echo_of = |&earlier: &usize| {
                let same = self
                    .pairs(slot, earlier)
                    .filter(|pair| matches!(pair, (Some(own), Some(other)) if gist(&own.text) == gist(&other.text)));
                slots.slots[earlier].mute == Mute::Never && 10 * same.count() >= 9 * filled
            };
            let is_fixed = distinct == 1 && filled > 1;
            let is_wording = match first.role {
                Medium::Text => {
                    first.label.is_none()
                        && may_be_label(&first.text)
                        && (first.is_bare || first.text.ends_with(':') || self.is_caption_of_varied_links(slot))
                }
                Medium::Link | Medium::Image => filled > 2 && Some(slot) != own_link,
            };
            let is_telling = distinct > 1 && (first.role != Medium::Text || first.text.len() > 3);
            slots.slots[slot].mute = if 2 * self.pieces(slot).filter(|piece| piece.is_control).count() > filled {
                if distinct > 3 || (distinct == filled && filled == self.rows && filled > 1) {
                    Mute::Never
                } else {
                    Mute::Always
                }
            } else if is_fixed && is_wording {
                Mute::Fixed(hash(&first.text))
            } else if (is_telling || first.role != Medium::Text) && order[..rank].iter().any(is_echo_of) {
                Mute::Echo
            } else {
                Mute::Never
            };
        }
    }

    /// A fixed word that shares a small element with the number before it is that number's name.
    pub fn name_by_units(&self, facts: &Facts, slots: &mut Slots) {
        let texts: Vec<_> =
            slots.order.iter().copied().filter(|&slot| slots.slots[slot].marks.role == Medium::Text).collect();
        for (&number, &unit) in texts.iter().zip(texts.iter().skip(1)) {
            let Some((Some(value), Some(word))) =
                self.pairs(number, unit).find(|pair| pair.0.is_some() && pair.1.is_some())
            else {
                continue;
            };
            let holder = common_ancestor(value.node, word.node);
            let is_pair = holder != word.root
                && facts.mass(holder).pieces == 2
                && may_be_label(&word.text)
                && word.label.is_none();
            let is_fixed = self.filled(unit) > 1
                && self.pieces(unit).all(|other| other.text.trim_end_matches('s') == word.text.trim_end_matches('s'));
            if is_pair && is_fixed && slots.slots[number].marks.form == Form::Number && value.label.is_none() {
                slots.slots[number].name = plain(&word.text);
                slots.slots[unit].mute =
                    if self.distinct(unit) == 1 { Mute::Fixed(hash(&word.text)) } else { Mute::Always };
            }
        }
    }

    /// As "Visit shop" is: the same words, leading somewhere else in each row.
    fn is_caption_of_varied_links(&self, slot: usize) -> bool {
        let target = |piece: &Piece<'p>| {
            lineage(piece.node)
                .take(2)
                .filter(|&node| node != piece.root)
                .find_map(|node| node.attribute("href").filter(|_| node.text() == piece.text))
        };
        let targets: HashSet<_> = self.pieces(slot).filter_map(target).collect();
        targets.len() > 2 && targets.len() == self.filled(slot)
    }

    /// Gives one column to slots that never meet in a row and are plainly one field, marked up in two ways.
    pub fn merge_variants(&self, slots: &mut Slots) {
        let mut order = slots.order.clone();
        order.retain(|&slot| {
            slots.slots[slot].mute == Mute::Never
                && (slots.slots[slot].marks.label == 0 || slots.slots[slot].marks.form == Form::Money)
        });
        order.order_by_key(|&slot| std::cmp::Reverse(self.filled(slot)));
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for slot in order {
            let own = &slots.slots[slot].marks;
            let takes = |group: &&mut Vec<usize>| {
                let first = &slots.slots[group[0]].marks;
                let is_apart = |&other: &usize| self.pairs(slot, other).all(|pair| !matches!(pair, (Some(_), Some(_))));
                let at_same_spot = slots.order.iter().filter(|&&other| {
                    slots.slots[other].marks.trail == own.trail && slots.slots[other].marks.role == own.role
                });
                let always_filled = || at_same_spot.map(|&other| self.filled(other)).sum::<usize>() >= self.rows;
                let is_title = |slot: usize| slots.slots[slot].name == "title";
                let is_variant = (own.form == Form::Money
                    && (own.label == 0 || first.label == 0)
                    && self.filled(slot) + self.filled(group[0]) >= self.rows / 2)
                    || (is_title(slot) && is_title(group[0]))
                    || (own.trail == first.trail && always_filled());
                (own.role, own.form, own.is_former) == (first.role, first.form, first.is_former)
                    && is_variant
                    && group.iter().all(is_apart)
            };
            match groups.iter_mut().find(takes) {
                Some(group) => {
                    let (key, name) = (slots.slots[group[0]].key, slots.slots[group[0]].name.clone());
                    let name = if slots.slots[slot].name == "price" { "price".to_owned() } else { name };
                    slots.slots[group[0]].name.clone_from(&name);
                    (slots.slots[slot].key, slots.slots[slot].name) = (key, name);
                    group.push(slot);
                }
                None => groups.push(vec![slot]),
            }
        }
    }
}
