//! Finds a saved job's columns again, also after a redesign.

use std::collections::HashSet;

use listwright_protocol::lists::Kind;
use serde::{Deserialize, Serialize};

use super::doubt;
use super::identity::lasting_hash;
use super::sheet::Sheet;
use crate::runs::{Doubt, Why};
use crate::store::unique_name;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Columns {
    pub saved: Vec<SavedColumn>,
    /// For each, some of the cells that it had when the job last ran here.
    pub values: Vec<HashSet<String>>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedColumn {
    pub name: String,
    #[serde(default, rename = "type")]
    pub kind: Kind,
    /// The list may lack it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub optional: bool,
    /// A hash of where the column stood in the row's markup.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub markup: Option<String>,
}

pub fn markup_of(key: &str) -> String {
    format!("{:06x}", lasting_hash([key]) >> 40)
}

impl Columns {
    /// Gives the sheet's columns their saved names and order. Says so where that took more than their names.
    pub(super) fn find_in(&self, sheet: &mut Sheet) -> Result<Option<String>, Doubt> {
        let (saved, width) = (&self.saved, sheet.columns.len());
        let shares_values = |own: usize, place: usize| {
            let cells: HashSet<_> = sheet.cells(place).collect();
            let known = self.values.get(own).filter(|known| !known.is_empty());
            known.is_some_and(|known| {
                2 * cells.iter().filter(|cell| known.contains(**cell)).count() > cells.len().min(known.len())
            })
        };
        let has_name = |own: usize, place: usize| saved[own].name == sheet.columns[place].name;
        let has_kind = |own: usize, place: usize| saved[own].kind == sheet.columns[place].kind;
        let tests: [&dyn Fn(usize, usize) -> bool; 4] = [
            &|own, place| has_name(own, place) && shares_values(own, place),
            &shares_values,
            &|own, place| has_name(own, place) && (has_kind(own, place) || sheet.rows.len() < 5),
            &|own, place| {
                has_kind(own, place) && matches!(saved[own].kind, Kind::Money | Kind::Date) && !saved[own].optional
            },
        ];
        // A pair counts only if neither side fits another.
        let mut found: Vec<Option<usize>> = vec![None; saved.len()];
        for test in tests {
            let free = (0..saved.len()).filter(|&own| found[own].is_none());
            let pairs = free.flat_map(|own| (0..width).map(move |place| (own, place)));
            let pairs: Vec<_> =
                pairs.filter(|&(own, place)| !found.contains(&Some(place)) && test(own, place)).collect();
            for &(own, place) in &pairs {
                if pairs.iter().filter(|pair| pair.0 == own || pair.1 == place).count() == 1 {
                    found[own] = Some(place);
                }
            }
        }
        // Where no column has moved, the markup finds those whose values are all new and whose names came from them.
        let in_markup = |own: &SavedColumn| {
            sheet.columns.iter().position(|column| own.markup.as_ref() == Some(&markup_of(&column.key)))
        };
        let stays = |(own, place): (&SavedColumn, &Option<usize>)| match (in_markup(own), place) {
            (now, Some(_)) => now == *place,
            (Some(now), None) => !found.contains(&Some(now)),
            (None, None) => own.optional,
        };
        let is_same_layout = saved.iter().zip(&found).all(stays);
        if is_same_layout {
            found = saved.iter().map(in_markup).collect();
        }
        if let Some((lost, _)) = saved.iter().zip(&found).find(|(own, place)| place.is_none() && !own.optional) {
            let fix = "No file was written. Extract the list again and save that, or edit the job's columns";
            return Err(doubt(
                Why::Changed,
                format!("The page has changed, and no column clearly matches the job's \"{:.60}\". {fix}.", lost.name),
            ));
        }
        let mut renamed = Vec::new();
        let mut order: Vec<_> = found.iter().flatten().copied().collect();
        let is_moved = !order.is_sorted();
        for (place, column) in sheet.columns.iter_mut().enumerate() {
            let own = found.iter().position(|own| *own == Some(place)).map(|own| saved[own].name.clone());
            renamed.extend(own.clone().filter(|name| *name != column.name));
            order.extend(own.is_none().then_some(place));
            column.name = own.unwrap_or_else(|| unique_name(&column.name, saved.iter().map(|own| own.name.as_str())));
        }
        sheet.columns = order.iter().map(|&place| sheet.columns[place].clone()).collect();
        for row in &mut sheet.rows {
            row.cells = order.iter().map(|&place| std::mem::take(&mut row.cells[place])).collect();
        }
        let which = if renamed.is_empty() { String::new() } else { format!(": {:.200}", renamed.join(", ")) };
        Ok((!is_same_layout && (is_moved || !renamed.is_empty())).then(|| {
            format!(
                "The page's layout has changed. The job's columns were found again by their values and types{which}."
            )
        }))
    }
}
