//! Finds the error pages and logins that came with status 200, in any language, by how unlike their siblings they are.

use std::collections::{HashMap, HashSet};

use listwright_protocol::Address;
use listwright_protocol::lists::Wall;

use super::proof::telling_columns;
use super::reader::Detail;
use crate::runs::{Failure, hash};

/// How many full pages of one kind say what such a page is made of.
const MOST_MODELS: usize = 20;

/// By the pattern of their addresses.
#[derive(Default)]
pub struct OddPages(HashMap<u64, Siblings>);

#[derive(Default)]
struct Siblings {
    /// The elements of some pages that are beyond doubt.
    models: Vec<Vec<u32>>,
    /// Pages with little text that gave a heading at most.
    suspects: Vec<Suspect>,
    /// Each slot, with how many containers its HTML leaves open.
    unclosed: Vec<(u64, u32)>,
}

struct Suspect {
    slot: u64,
    elements: Vec<u32>,
    offers_login: bool,
    /// A whole page may have none of the rows that are asked for.
    is_blank: bool,
}

/// The same for the pages of one template: the host, and how many parts the path has after its first.
fn pattern(link: &Address) -> u64 {
    let path: Vec<_> =
        link.expose().split(['?', '#']).next().unwrap_or_default().trim_end_matches('/').split('/').skip(2).collect();
    hash((path.first(), path.get(1).filter(|_| path.len() > 2), path.len()))
}

impl OddPages {
    pub fn add(&mut self, slot: u64, link: &Address, Detail { sheet, findings, arrival, .. }: &Detail) {
        let (siblings, shape) = (self.0.entry(pattern(link)).or_default(), &findings.shape);
        siblings.suspects.retain(|suspect| suspect.slot != slot);
        if shape.is_brief && telling_columns(sheet) <= 1 && sheet.rows.len() <= 1 {
            siblings.suspects.push(Suspect {
                slot,
                elements: shape.elements.clone(),
                offers_login: shape.offers_login,
                is_blank: sheet.is_blank(),
            });
        } else if siblings.models.len() < MOST_MODELS {
            siblings.models.push(shape.elements.clone());
        }
        siblings.unclosed.push((slot, arrival.unclosed));
    }

    pub fn find(&self) -> Vec<(u64, Failure)> {
        let mut odd: Vec<_> =
            self.0.values().flat_map(|siblings| siblings.unlike().chain(siblings.truncated())).collect();
        odd.sort_by_key(|(slot, _)| *slot);
        odd.dedup_by_key(|(slot, _)| *slot);
        odd
    }
}

impl Siblings {
    fn unlike(&self) -> impl Iterator<Item = (u64, Failure)> {
        // Where every page is brief, the richest stand in as models.
        let mut models: Vec<_> = self.models.iter().collect();
        if models.len() < 2 {
            let richest = self.suspects.iter().map(|suspect| suspect.elements.len()).max().unwrap_or(0);
            let rich = self
                .suspects
                .iter()
                .map(|suspect| &suspect.elements)
                .filter(|elements| 4 * elements.len() >= 3 * richest);
            models.extend(rich.take(MOST_MODELS));
        }
        let count = |element: &u32| models.iter().filter(|model| model.binary_search(element).is_ok()).count();
        let mut usual: Vec<u32> = models
            .iter()
            .flat_map(|model| model.iter().copied())
            .filter(|element| 3 * count(element) >= 2 * models.len())
            .collect();
        usual.sort_unstable();
        usual.dedup();
        let (has_models, has_sure_models) = (models.len() >= 2, self.models.len() >= 2);
        let known: HashSet<u32> = models.iter().flat_map(|model| model.iter().copied()).collect();
        let is_odd = move |suspect: &&Suspect| {
            let lacking = usual.iter().filter(|element| suspect.elements.binary_search(element).is_err()).count();
            // A site with no landmarks has its frame among the usual elements. There an error shows by having put
            // something of its own in the place of what the others have.
            let has_own = suspect.elements.iter().any(|element| !known.contains(element));
            let is_replaced = has_own && lacking >= if has_sure_models && !suspect.is_blank { 2 } else { 3 };
            has_models && (2 * lacking > usual.len() || is_replaced)
        };
        let failure =
            |suspect: &Suspect| if suspect.offers_login { Failure::Wall(Wall::Login) } else { Failure::Unrecognised };
        self.suspects.iter().filter(is_odd).map(move |suspect| (suspect.slot, failure(suspect)))
    }

    /// A few pages that leave containers open, where the others close them all, have stopped halfway.
    fn truncated(&self) -> impl Iterator<Item = (u64, Failure)> {
        let open = self.unclosed.iter().filter(|(_, unclosed)| *unclosed > 0);
        let are_few = 3 * open.clone().count() <= self.unclosed.len();
        open.filter(move |_| are_few).map(|&(slot, _)| (slot, Failure::Truncated))
    }
}
