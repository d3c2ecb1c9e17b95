//! A label that shares its text with the value, as in "Size: 3 cm". It names a column that has no name.

use crate::Node;
use crate::dom::facts::{is_heading, lineage};
use crate::dom::sketch::hash;
use crate::lists::columns::draft::Draft;
use crate::lists::columns::labels::may_be_label;
use crate::mask;
use crate::roles::Role;
use crate::text::words::{has_words, plain};

/// The label and the value of a text that has one of each.
fn split(text: &str) -> Option<(&str, &str)> {
    let (label, value) = text.split_once(": ").or_else(|| text.split_once('：'))?;
    (may_be_label(label) && !value.trim().is_empty() && !value.contains(": ")).then_some((label, value.trim()))
}

/// The hash of the label with which a column's values begin. "Re:" before each subject is none.
pub fn shared(draft: &Draft) -> Option<u32> {
    let (first, node) = draft.sample().next()?;
    let (label, _) = split(first)?;
    let is_title = |outer: Node| is_heading(outer) || outer.tag() == "a";
    let is_its_name = if draft.is_whole && draft.is_headed() {
        has_words(&plain(label), &plain(&draft.header))
    } else {
        !draft.is_labelled && Role::of(label).is_some() && !lineage(node).take(2).any(is_title)
    };
    let is_usual = || draft.share(&|text, _| split(text).is_some_and(|(own, _)| own == label)) >= 0.9;
    (is_its_name && draft.filled() > 1 && is_usual()).then(|| hash(label))
}

/// Under a header that says the same, the label leaves the cells.
pub fn apply(draft: &mut Draft, label: u32) {
    let has_header = draft.is_whole && !draft.header.is_empty();
    for cell in &mut draft.column.cells {
        let Some((name, value)) = split(cell).filter(|(own, _)| hash(own) == label) else { continue };
        if !has_header {
            (draft.suggested, draft.is_labelled) = (name.to_owned(), true);
            return;
        }
        // A label that marks a secret stays for the mask to see.
        if mask::spans(cell).is_empty() && !mask::Label::of(&[name]).hides(value) {
            *cell = value.to_owned();
        }
    }
}
