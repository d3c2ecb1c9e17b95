//! Finds and reads the data that a page holds, from copies that `extension/world/` makes.

mod dom;
mod endpoints;
mod ends;
mod excerpt;
pub mod inspect;
mod list_data;
mod loads;
mod normalised;
mod path;
mod select;
mod sources;
mod table;
#[cfg(test)]
mod tests;

use listwright_protocol::Fault;
use listwright_protocol::state::{HeldQuery, Holding, StateData, StateFocus, StateGap, StateSource, StateTable};
use serde_json::{Map, Value};

pub use dom::dom_rows;
use endpoints::Endpoint;
pub use endpoints::is_paging_parameter;
pub use list_data::list_data;
pub use loads::load_starts;
use path::{Path, Step};

use crate::text::words::{bare, is_among};
use crate::{Page, mask};

const REPLIES: &str = "replies";
/// Stands where a copy stopped: `[cut]` for a value, `[cut 380]` for the rest of a list or as a last key.
const CUT: &str = "[cut";

pub fn focus(path: &str) -> Result<StateFocus, Fault> {
    let Path { frame, selector, steps } = Path::parse(path)?;
    let keys = steps.into_iter().map_while(|step| if let Step::Key(key) = step { Some(key) } else { None });
    Ok(StateFocus { frame, selector, keys: keys.collect() })
}

/// Every list that the frames hold, best first, and then the places that hold anything else.
pub fn sources(holdings: &[Holding]) -> Vec<StateSource> {
    let frames: Vec<_> = holdings.iter().map(|holding| (holding.frame, Held::new(holding).root)).collect();
    sources::rank(&frames)
}

/// The value at a path, cut to the size of a reply. `page` is needed for `@dom(…)` alone.
pub fn read(held: &HeldQuery, page: Option<&Page>) -> Result<StateData, Fault> {
    let (path, Held { root, .. }) = open(held, page)?;
    Ok(excerpt::of(select::select(&root, &path.steps)?.into_value(), &held.query))
}

/// The list at a path as a table, with what is known of its being whole.
pub fn table(held: &HeldQuery, page: Option<&Page>) -> Result<StateTable, Fault> {
    let (path, state) = open(held, page)?;
    let selection = select::select(&state.root, &path.steps)?;
    let was_cut = selection.was_cut || page.is_some_and(Page::is_cut);
    let rows = selection.into_rows();
    let (stated, gap) = ends::judge(&state, &path.steps, &rows);
    let mut table = table::of(rows, &held.query)?;
    table.stated = stated;
    table.gap = was_cut.then_some(StateGap::TooLarge).or(table.gap).or(gap);
    Ok(table)
}

/// One frame's data as a single tree.
#[derive(Default)]
struct Held {
    root: Value,
    endpoints: Vec<Endpoint>,
}

impl Held {
    fn new(holding: &Holding) -> Self {
        let mut roots: Map<String, Value> = serde_json::from_str(&holding.roots).unwrap_or_default();
        let endpoints = endpoints::group(&holding.replies, &holding.missed);
        if !endpoints.is_empty() {
            let merged = endpoints.iter().map(|endpoint| (endpoint.name.clone(), endpoint.merged()));
            roots.insert(REPLIES.into(), Value::Object(merged.collect()));
        }
        let mut root = Value::Object(roots);
        normalised::regroup(&mut root);
        Self { root, endpoints }
    }
}

/// The whole tree is masked before a path is followed, so a path cannot step past the name that marks a secret.
fn open(held: &HeldQuery, page: Option<&Page>) -> Result<(Path, Held), Fault> {
    let path = Path::parse(&held.query.path)?;
    let mut state = match (&path.selector, page) {
        (Some(selector), Some(page)) => Held { root: dom::matches(page, selector)?, ..Held::default() },
        _ => held.holding.as_ref().map(Held::new).unwrap_or_default(),
    };
    mask::data(&mut state.root);
    Ok((path, state))
}

/// How many items a marker stands for.
fn cut_count(text: &str) -> Option<usize> {
    let count = text.strip_prefix(CUT)?.strip_suffix(']')?.trim();
    if count.is_empty() { Some(1) } else { count.parse::<u32>().ok().map(|count| count as usize) }
}

fn is_cut(value: &Value) -> bool {
    value.as_str().and_then(cut_count).is_some()
}

fn holds_cut(value: &Value) -> bool {
    match value {
        Value::String(text) => text.ends_with("[cut]") || is_cut(value),
        Value::Array(items) => items.iter().any(holds_cut),
        Value::Object(members) => members.iter().any(|(key, member)| cut_count(key).is_some() || holds_cut(member)),
        _ => false,
    }
}

fn is_named_in(names: &str, name: &str) -> bool {
    is_among(names, &bare(name))
}
