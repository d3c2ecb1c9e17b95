//! One field that rows mark up in two ways, as a featured row's title or a moderator's name.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use vecmap::VecMap;

use crate::dom::facts::{is_heading, lineage};
use crate::lists::columns::draft::Draft;
use crate::roles::Role;

/// With fewer rows, two fields may miss each other by chance.
const FEWEST_ROWS: usize = 6;
/// How many columns apart two variants may stand.
const REACH: usize = 3;

/// By the key of a column, that of the column that takes its values.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Variants(VecMap<String, String>);

fn are_variants(main: &Draft, other: &Draft) -> bool {
    let never_meet =
        || main.column.cells.iter().zip(&other.column.cells).all(|(one, two)| one.is_empty() || two.is_empty());
    let is_old = |draft: &Draft| Role::ending(&draft.suggested) == Some(Role::OldPrice);
    let are_alike = || {
        let (one, two) = (main.mean_length(), other.mean_length());
        let is_named_alike = main.suggested == other.suggested && !matches!(main.suggested.as_str(), "text" | "number");
        let tag = |draft: &Draft| draft.sample().next().map(|(_, node)| node.tag().to_owned());
        main.form() == other.form() && (is_named_alike || (tag(main) == tag(other) && one.max(two) <= 4 * one.min(two)))
    };
    // Results of several kinds each link their heading in their own way.
    let is_heading_link = |_: &str, node| lineage(node).take(4).any(is_heading);
    let are_titles_links = || main.is_own_link && [main, other].iter().all(|own| own.share(&is_heading_link) > 0.8);
    main.medium == other.medium
        && main.header == other.header
        && !main.is_whole
        && !other.is_whole
        && (main.suggested == other.suggested || !(main.is_labelled || other.is_labelled))
        && never_meet()
        && (10 * (main.filled() + other.filled()) >= 9 * main.rows() || are_titles_links())
        && is_old(main) == is_old(other)
        && are_alike()
        && !other.is_secret()
}

fn join(drafts: &mut Vec<Draft>, from: usize, into: usize) {
    let variant = drafts.remove(from);
    let main = &mut drafts[into - usize::from(from < into)];
    main.is_own_link |= variant.is_own_link;
    main.absorb(variant);
}

impl Variants {
    pub fn merge(&mut self, drafts: &mut Vec<Draft>, new: &BTreeSet<String>) {
        let place = |drafts: &[Draft], key: &str| drafts.iter().position(|draft| draft.column.key == key);
        for (variant, main) in &self.0 {
            match (place(drafts, variant), place(drafts, main)) {
                (Some(from), Some(into)) => join(drafts, from, into),
                (Some(from), None) => drafts[from].column.key.clone_from(main),
                _ => {}
            }
        }
        for key in new {
            let Some(from) = place(drafts, key).filter(|&at| drafts[at].rows() >= FEWEST_ROWS) else { continue };
            let own = &drafts[from];
            if own.is_own_link || self.0.values().any(|main| main == key) {
                continue;
            }
            let takes = |&at: &usize| {
                let main = &drafts[at];
                let is_main = main.is_own_link || (at.abs_diff(from) <= REACH && main.filled() >= own.filled());
                at != from && is_main && are_variants(main, own)
            };
            if let Some(into) = (0..drafts.len()).find(takes) {
                self.0.insert(key.clone(), drafts[into].column.key.clone());
                join(drafts, from, into);
            }
        }
    }
}
