//! Which list is meant: chosen on the first reading, then locked and found again on each later one.

use listwright_protocol::lists as wire;
use listwright_protocol::{Code, Fault};
use serde::{Deserialize, Serialize};
use vecmap::VecMap;

use super::columns::Layout;
use super::columns::fields::Bindings;
use super::find::{self, Candidate};
use super::rows::place::Place;
use super::rows::{Record, Rows, Shape, is_filler};
use crate::Node;
use crate::dom::facts::Facts;

#[derive(Serialize, Deserialize)]
pub struct Recipe {
    shape: Shape,
    /// Absent where the caller's selector matches the rows themselves.
    place: Option<Place>,
    pub layout: Layout,
    pub bindings: Bindings,
    /// By key. A column keeps the kind that its first page showed.
    pub kinds: VecMap<String, wire::Kind>,
}

impl Recipe {
    pub fn parse(recipe: &wire::Recipe) -> Result<Self, Fault> {
        let parsed = serde_json::from_str::<Self>(&recipe.text).ok().filter(|recipe| recipe.layout.is_sound());
        parsed.ok_or_else(|| {
            Code::BadArgument
                .because("This run's record of its list cannot be read. Start a new one with list_extract.")
        })
    }

    pub fn on_wire(&self) -> wire::Recipe {
        wire::Recipe { text: serde_json::to_string(self).unwrap_or_default() }
    }

    pub fn of<'p>(facts: &Facts<'p>, Candidate { shape, home, rows, .. }: Candidate<'p>) -> (Self, Rows<'p>) {
        (Self::new(facts, shape, Some(Place::of(facts, home)), &rows), rows)
    }

    /// The list that the matches of a selector point at.
    pub fn choose<'p>(facts: &Facts<'p>, matches: &[Node<'p>]) -> Option<(Self, Rows<'p>)> {
        let found = if let &[scope] = matches { find::list_in(facts, scope) } else { list_across(facts, matches) };
        let (shape, place) = match found {
            Some(found) if matches.len() == 1 => return Some(Self::of(facts, found)),
            Some(found) => (found.shape, Some(Place::of(facts, found.home))),
            None => (Shape::of(facts, &matches.iter().copied().map(Record::new).collect::<Vec<_>>()), None),
        };
        let rows = locate(facts, &shape, place.as_ref(), Some(matches))?;
        Some((Self::new(facts, shape, place, &rows), rows))
    }

    fn new<'p>(facts: &Facts<'p>, shape: Shape, place: Option<Place>, rows: &Rows<'p>) -> Self {
        Self {
            shape,
            place,
            layout: Layout::learn(facts, &rows.records),
            bindings: Bindings::new(),
            kinds: VecMap::new(),
        }
    }

    pub fn rows<'p>(&self, facts: &Facts<'p>, matches: Option<&[Node<'p>]>) -> Option<Rows<'p>> {
        // Where the list is empty, something else may have a row's outline and none of its values.
        let is_own = |rows: &Rows<'p>| rows.records.len() > 1 || self.layout.recognises(facts, &rows.records);
        locate(facts, &self.shape, self.place.as_ref(), matches).filter(is_own)
    }
}

fn locate<'p>(
    facts: &Facts<'p>,
    shape: &Shape,
    place: Option<&Place>,
    matches: Option<&[Node<'p>]>,
) -> Option<Rows<'p>> {
    let Some(place) = place else {
        return Rows::new(shape.records_of(
            facts,
            matches?.iter().copied().filter(|&row| !facts.mass(row).is_empty() && !is_filler(facts, row, &shape.head)),
        ));
    };
    let mut scopes = matches.map_or(vec![facts.page.root()], <[Node]>::to_vec);
    scopes.dedup_by(|inner, outer| outer.contains(*inner));
    let within = |scope| place.find(facts, shape, scope).map(|home| shape.gather(facts, home, scope));
    Rows::new(scopes.into_iter().filter_map(within).flatten().collect())
}

/// The list inside the matches, if they are its containers and not its rows.
fn list_across<'p>(facts: &Facts<'p>, matches: &[Node<'p>]) -> Option<Candidate<'p>> {
    let largest = matches.iter().copied().max_by_key(|&node| facts.mass(node).pieces)?;
    let mut found = find::list_in(facts, largest)?;
    if matches!(largest.tag(), "ul" | "ol" | "table" | "tbody" | "dl") && found.rows.records.len() > 1 {
        return Some(found);
    }
    let outer = Rows::new(matches.iter().copied().map(Record::new).collect())?;
    found.replace_rows(facts, locate(facts, &found.shape, Some(&Place::of(facts, found.home)), Some(matches))?);
    found.is_grouped_by(facts, &outer).then_some(found)
}
