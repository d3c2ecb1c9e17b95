//! Where an element stands, in a form that is the same on each page of a site.

use crate::Node;
use crate::dom::facts::lineage;
use crate::dom::sketch::{hash, lasting_classes, mix};

const LEVELS: usize = 5;

/// A hash of the tags and first classes of the element and those around it.
pub fn of(node: Node) -> u32 {
    let levels = lineage(node).filter(|node| node.is_element()).take(LEVELS);
    let names = levels.flat_map(|node| std::iter::once(node.tag()).chain(lasting_classes(node).take(1)));
    names.fold(hash(""), |place, name| mix(place, hash(name)))
}
