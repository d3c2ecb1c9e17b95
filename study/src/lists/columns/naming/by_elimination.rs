//! Roles that follow from the other columns of a row, whatever a column's own markup says.

use super::clues::{JUDGED, judged_as};
use super::offers;
use crate::lists::columns::draft::Draft;
use crate::roles::Role;
use crate::values::{self, Form};

/// Of two bare amounts side by side, a shop shows the higher first only to cross it out.
pub fn lower_price(drafts: &[Draft], roles: &mut [Option<Role>]) {
    let Some(at) = roles.iter().position(|&role| role == Some(Role::Price)) else { return };
    let (Some(next), Some(None)) = (drafts.get(at + 1), roles.get(at + 1)) else { return };
    let (first, wording) = (&drafts[at], |text: &str| text.replace(|sign: char| sign.is_numeric() || sign == ',', ""));
    let amount = |text: &str| values::money(text).map(|money| money.amount);
    let pairs: Vec<_> = (0..first.rows()).filter_map(|row| first.value(row).zip(next.value(row))).collect();
    let is_reduced = pairs.iter().all(|&((old, old_node), (new, new_node))| {
        old_node.parent() == new_node.parent()
            && wording(old) == wording(new)
            && amount(old).zip(amount(new)).is_some_and(|(old, new)| old > new && old < 10.0 * new)
    });
    let is_bare = !first.is_headed() && !next.is_headed() && next.form() == Form::Money;
    if is_bare && is_reduced && pairs.len() >= first.filled().max(2) {
        (roles[at], roles[at + 1]) = (Some(Role::OldPrice), Some(Role::Price));
    }
}

/// Where one column alone tells the rows apart in words, it is their title.
pub fn only_title(drafts: &[Draft], roles: &mut [Option<Role>]) {
    let is_worded = |role: Role| JUDGED.contains(&judged_as(role)) && !matches!(role, Role::Price | Role::Date);
    let tells_apart = |draft: &Draft| {
        draft.is_text()
            && draft.is_usual()
            && 4 * draft.distinct() > 3 * draft.sample().count()
            && draft.share(&|text, _| text.contains(' ')) > 0.5
            && offers::suits("title", draft)
    };
    let places: Vec<_> = (0..drafts.len()).filter(|&at| roles[at].is_none() && tells_apart(&drafts[at])).collect();
    if let [at] = places[..]
        && drafts[at].header.is_empty()
        && !drafts[at].is_labelled
        && !roles.iter().flatten().any(|&role| is_worded(role))
    {
        roles[at] = Some(Role::Title);
    }
}
