//! What a person reads off a row besides its pieces of text, and what they pass over.

mod bylines;
mod groups;
mod icons;
mod moments;
mod noise;
mod passages;
mod prefixes;
mod variants;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use vecmap::VecMap;

pub use self::bylines::is_date;
pub use self::moments::exact_key;
use super::addresses::scripted_target;
use super::draft::Draft;
use super::pieces::Medium;
use super::reading;
use crate::dom::facts::Facts;
use crate::dom::links;
use crate::lists::rows::Record;
use crate::sorting::Gathering;

/// Each choice is made when a column is first seen and then kept, so that every page gives the same columns.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Extras {
    /// The keys of the columns that have been judged.
    seen: BTreeSet<String>,
    passages: passages::Passages,
    variants: variants::Variants,
    /// The keys of the columns that hold a date and something else.
    bylines: BTreeSet<String>,
    /// The keys of the columns with a moment behind their text.
    dated: BTreeSet<String>,
    /// By key, the hash of the label with which a column's values begin.
    #[serde(default)]
    prefixes: VecMap<String, u32>,
    icons: icons::Icons,
    groups: groups::Groups,
}

impl Extras {
    pub fn has_seen(&self, key: &str) -> bool {
        self.seen.contains(key)
    }

    pub fn apply<'p>(&mut self, facts: &Facts<'p>, records: &[Record<'p>], drafts: &mut Vec<Draft<'p>>) {
        let is_first = self.seen.is_empty();
        let new: BTreeSet<_> =
            drafts.iter().map(|draft| draft.column.key.clone()).filter(|key| !self.seen.contains(key)).gather();
        self.seen.extend(new.iter().cloned());
        noise::clear(drafts);
        if new.len() > 1 {
            self.passages.learn(records, drafts, &new);
        }
        self.passages.gather(facts, records, drafts);
        drafts.retain(|draft| draft.is_whole || draft.filled() > 0);
        self.variants.merge(drafts, &new);
        for mut draft in std::mem::take(drafts) {
            let key = &draft.column.key.clone();
            let is_new = new.contains(key) && draft.is_text();
            if is_new {
                self.prefixes.extend(prefixes::shared(&draft).map(|label| (key.clone(), label)));
                self.dated.extend(moments::are_behind(facts, &draft).then(|| key.clone()));
            }
            if let Some(&label) = self.prefixes.get(key) {
                prefixes::apply(&mut draft, label);
            }
            if is_new {
                self.bylines.extend(bylines::is_byline(&draft).then(|| key.clone()));
            }
            if self.dated.contains(key) && draft.suggested == "text" {
                draft.suggested = "date".into();
            }
            let beside =
                [self.dated.contains(key).then(|| moments::column(facts, &draft)), former_prices(facts, &draft)];
            if self.bylines.contains(key) {
                drafts.extend(bylines::split(&draft));
            } else {
                drafts.push(draft);
            }
            drafts.extend(beside.into_iter().flatten());
        }
        self.icons.read(facts, records, drafts, is_first);
        drafts.extend(self.groups.column(facts, records));
        drafts.extend(row_links(records, drafts));
        drafts.retain(|draft| draft.is_whole || draft.filled() > 0);
    }
}

/// The prices that are struck out in a table's cells.
fn former_prices<'p>(facts: &Facts<'p>, draft: &Draft<'p>) -> Option<Draft<'p>> {
    let price = |row: usize| {
        let (_, cell) =
            draft.value(row).filter(|&(_, cell)| facts.mass(cell).pieces > 1 && facts.mass(cell).text <= 120)?;
        reading::former_price(facts, cell).map(|node| (reading::whole_text(facts, node, Vec::new()), node))
    };
    draft.is_whole.then(|| {
        let prices = Draft::added(format!("{}@old", draft.column.key), "old price", (0..draft.rows()).map(price));
        Draft { is_labelled: true, ..prices }
    })
}

/// Where a table's row is itself the link.
fn row_links<'p>(records: &[Record<'p>], drafts: &[Draft<'p>]) -> Option<Draft<'p>> {
    let link =
        |record: &Record<'p>| Some((links::target(record.head).or_else(|| scripted_target(record.head))?, record.head));
    (drafts.iter().any(|draft| draft.is_whole) && !drafts.iter().any(|draft| draft.is_own_link)).then(|| {
        let mut links = Draft::added("row@link".into(), "link", records.iter().map(link));
        (links.medium, links.is_own_link, links.column.is_address) = (Medium::Link, true, true);
        links
    })
}
