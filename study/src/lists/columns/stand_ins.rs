//! Text in a fetched page that the page's script may be about to replace, such as a scrambled address.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::Node;
use crate::dom::facts::Facts;
use crate::dom::sketch::{hash, lasting_classes, mix, stem};
use crate::lists::rows::Record;

const MOST_KINDS: usize = 300;

/// The kinds of element that could be stand-ins, and that a drawn page has shown to stay.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct StandIns(BTreeSet<u32>);

/// The kind of a short text that a script could find and replace: by its data, its id or its tag, or by its look.
fn suspect(facts: &Facts, node: Node) -> Option<u32> {
    let mass = facts.mass(node);
    let text =
        node.children().find_map(Node::content).filter(|_| mass.pieces <= 1 && (1..=60).contains(&mass.text))?.trim();
    let is_placeholder = text.starts_with("{{")
        || (text.starts_with('[') && text.ends_with(']'))
        || text.contains("***")
        || (mass.text <= 12 && (text.ends_with('…') || text.ends_with("...")));
    let has_hook =
        node.tag().contains('-') || node.attributes().any(|(name, _)| name == "id" || name.starts_with("data-"));
    let kind = || mix(hash(node.tag()), lasting_classes(node).next().map_or(0, stem));
    (is_placeholder || has_hook).then(|| mix(kind(), u32::from(is_placeholder)))
}

impl StandIns {
    /// Whether fetched rows have a suspect that no drawn page has had. The first rows, and drawn ones, are learnt from.
    pub fn are_in(&mut self, facts: &Facts, records: &[Record], is_first: bool) -> bool {
        let mut kinds = records.iter().flat_map(Record::nodes).filter_map(|node| suspect(facts, node));
        if !is_first && records.first().is_some_and(|first| !first.head.frame().rendered) {
            return kinds.any(|kind| !self.0.contains(&kind));
        }
        for kind in kinds {
            if self.0.len() < MOST_KINDS {
                self.0.insert(kind);
            }
        }
        false
    }
}
