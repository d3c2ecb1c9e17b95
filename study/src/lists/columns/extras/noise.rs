//! Values that say nothing new: an avatar's initials, an emoji's file, the row's own link again.

use std::collections::HashSet;

use crate::dom::facts::lineage;
use crate::lists::columns::draft::Draft;
use crate::lists::columns::pieces::Medium;
use crate::lists::columns::reading::emoji;
use crate::text::words::Vocabulary;

static AVATAR_NAMES: Vocabulary = Vocabulary::new("avatar|initials|monogram");

fn path(address: &str) -> &str {
    address.split(['?', '#']).next().unwrap_or(address).trim_end_matches('/')
}

pub fn clear(drafts: &mut [Draft]) {
    let own = drafts.iter().find(|draft| draft.is_own_link).map(|own| own.column.cells.clone()).unwrap_or_default();
    // Where the path alone tells the rows apart, a query only tracks the click.
    let paths: HashSet<_> = own.iter().map(|link| path(link)).collect();
    let goes_by_path = own.len() > 2 && 10 * paths.len() >= 9 * own.len();
    for draft in drafts.iter_mut().filter(|draft| !draft.is_whole && !draft.is_own_link) {
        for row in 0..draft.rows() {
            let Some((text, node)) = draft.value(row) else { continue };
            let is_noise = match draft.medium {
                Medium::Text => {
                    text.len() <= 4
                        && text.chars().count() <= 2
                        && text.chars().all(char::is_uppercase)
                        && lineage(node).take(3).any(|outer| AVATAR_NAMES.names(outer) && outer.text() == text)
                }
                Medium::Image => emoji(node).is_some(),
                Medium::Link => {
                    goes_by_path
                        && own.get(row).is_some_and(|own| path(text) == path(own))
                        && node.attribute("download").is_none()
                        && !text.contains("download")
                }
            };
            if is_noise {
                draft.clear(row);
            }
        }
    }
}
