//! The columns that come from one source: a whole card, or one cell of a table's row.

use serde::{Deserialize, Serialize};

use super::align::{Marks, Mute, Slot, Slots};
use super::labels::Labels;
use super::pieces::{Medium, Piece};
use super::tidy::Sample;
use super::{guess, names, titles};
use crate::dom::facts::Facts;
use crate::dom::sketch::hash;
use crate::mask;
use crate::sorting::Sorting;
use crate::values::Form;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Section {
    /// Unique in the layout.
    pub key: String,
    /// Its place in the table, if it is a cell.
    pub column: Option<usize>,
    pub title: String,
    /// The cell as a whole is a column.
    pub is_whole: bool,
    /// Its pieces of text are columns.
    pub has_parts: bool,
    pub labels: Labels,
    pub slots: Slots,
}

/// The slot of the link that a section's rows seem to be about, and how much so.
pub type OwnLink = Option<(usize, f32)>;

impl Section {
    pub fn key_of(&self, slot: usize) -> String {
        format!("{}.{:x}", self.key, self.slots.slots[slot].key)
    }

    pub fn place(&mut self, pieces: &[Piece]) -> Vec<usize> {
        let mut part = 0;
        let marks = pieces.iter().enumerate().map(|(at, piece)| {
            part += usize::from(at > 0 && pieces[at - 1].root != piece.root);
            Marks::of(piece, part)
        });
        self.slots.place(&marks.collect::<Vec<_>>(), |at, slot| {
            let piece = &pieces[at];
            slot.name = mask::text(&names::name(piece, &slot.marks)).into_owned();
            slot.hints = names::hints(piece);
            slot.is_labelled = piece.label.as_deref().is_some_and(|label| label.contains(&slot.name));
            let is_leftover_label = piece.role == Medium::Text && piece.text.ends_with(':') && piece.text.len() < 30;
            slot.mute = match piece.role {
                Medium::Text if piece.is_control => Mute::Always,
                Medium::Text if is_leftover_label => Mute::Fixed(hash(&piece.text)),
                Medium::Text => Mute::Never,
                Medium::Link | Medium::Image => Mute::Echo,
            };
        })
    }

    /// Makes slots from a sample of rows, the fullest first, so that the others find theirs.
    pub fn learn<'p>(&mut self, facts: &Facts<'p>, rows: Vec<Vec<Piece<'p>>>) -> OwnLink {
        self.labels = Labels::learn(facts, &rows);
        let mut rows: Vec<_> = rows.into_iter().map(|pieces| self.labels.attach(facts, pieces)).collect();
        rows.order_by_key(|pieces| std::cmp::Reverse(pieces.len()));
        let placed: Vec<_> = rows
            .into_iter()
            .map(|pieces| {
                let places = self.place(&pieces);
                self.slots.get_used_to(&pieces, &places);
                (pieces, places)
            })
            .collect();
        self.slots.settle();
        let sample = Sample::new(self.slots.slots.len(), &placed);
        let links = self.slots.order.iter().copied().filter(|&slot| self.slots.slots[slot].marks.role == Medium::Link);
        let scored = links
            .enumerate()
            .map(|(rank, slot)| (slot, sample.own_link_score(facts, slot) * 0.97f32.powi(rank as i32)));
        let own_link = scored.filter(|&(_, score)| score > 1.0).max_by(|one, other| one.1.total_cmp(&other.1));
        sample.mute(&mut self.slots, own_link.map(|(slot, _)| slot));
        self.name_by_values(&sample, own_link.map(|(slot, _)| slot));
        self.name_by_links(&sample, own_link.map(|(slot, _)| slot));
        sample.name_by_units(facts, &mut self.slots);
        self.name_lead(&sample);
        sample.merge_variants(&mut self.slots);
        for (at, slot) in self.slots.slots.iter_mut().enumerate() {
            let labelled = sample.pieces(at).filter(|piece| piece.label.is_some()).count();
            slot.is_labelled &= match slot.marks.form {
                // A date's label says what happened then, which is untrue of a row that words it otherwise.
                Form::Date => labelled == sample.pieces(at).count(),
                // "Sticky:" before a few titles is no name for all of them.
                _ => 3 * labelled >= sample.pieces(at).count() || mask::is_secret_name(&slot.name),
            };
        }

        if self.column.is_some() {
            let slots = self.slots.slots.iter().enumerate().filter(|(_, slot)| slot.marks.role == Medium::Text);
            let (data, wording): (Vec<_>, Vec<_>) = slots.partition(|(_, slot)| slot.mute != Mute::Always);
            let usual = data
                .iter()
                .filter(|(at, slot)| slot.mute == Mute::Never && 2 * sample.filled(*at) >= placed.len())
                .count();
            self.has_parts = usual > 1;
            self.is_whole = wording.is_empty() || !data.is_empty() || titles::heads_data(&self.title);
        }
        own_link
    }

    /// The text of the row's own link is left to be its title.
    fn name_by_values(&mut self, sample: &Sample, own_link: Option<usize>) {
        let title = own_link.and_then(|link| sample.caption_of(&self.slots, link));
        for (at, slot) in self.slots.slots.iter_mut().enumerate() {
            if Some(at) != title
                && matches!(slot.name.as_str(), "text" | "number")
                && let Some(name) = guess::agreed(sample.pieces(at).map(|piece| (piece.text.as_str(), piece.node)))
            {
                slot.name = mask::text(&name).into_owned();
            }
        }
    }

    /// Where nothing is called a title, the words with which each row begins are its name.
    fn name_lead(&mut self, sample: &Sample) {
        let slots = &mut self.slots.slots;
        let has_title =
            slots.iter().any(|slot| matches!(slot.name.as_str(), "title" | "name" | "headline" | "subject"));
        let is_lead = |slot: &Slot| matches!(slot.name.as_str(), "text" | "company" | "author" | "user");
        let lead = self
            .slots
            .order
            .iter()
            .copied()
            .find(|&slot| is_lead(&slots[slot]) && slots[slot].mute == Mute::Never)
            .filter(|&slot| slots[slot].name == "text");
        if let Some(lead) = lead.filter(|&lead| {
            !has_title
                && self.column.unwrap_or(0) == 0
                && self.title.is_empty()
                && 2 * sample.distinct(lead) > sample.filled(lead)
        }) {
            slots[lead].name = "name".into();
        }
    }

    /// A link is named for the text that it is on, and the text of the row's own link is its title.
    fn name_by_links(&mut self, sample: &Sample, own_link: Option<usize>) {
        let has_title = self.slots.slots.iter().any(|slot| slot.name == "title");
        for link in 0..self.slots.slots.len() {
            let is_link = self.slots.slots[link].marks.role == Medium::Link;
            let Some(caption) = is_link.then(|| sample.caption_of(&self.slots, link)).flatten() else { continue };
            let name = &mut self.slots.slots[caption].name;
            if Some(link) == own_link && !has_title && matches!(name.as_str(), "text" | "description") {
                *name = "title".into();
            }
            self.slots.slots[link].name = format!("{name} link");
        }
    }
}
