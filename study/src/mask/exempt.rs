//! What the mask leaves alone for the length of one judgment. It is ambient because every reader of a page masks as
//! it goes, and none of them should be able to choose otherwise.

use std::cell::RefCell;
use std::collections::HashSet;

#[derive(Default)]
struct Exempt {
    all: bool,
    values: HashSet<String>,
}

thread_local!(static EXEMPT: RefCell<Exempt> = RefCell::default());

/// Runs `work` with these values, and each of their words, left as they are.
pub fn except<T>(values: &[String], work: impl FnOnce() -> T) -> T {
    let parts = values.iter().flat_map(|value| value.split_whitespace().chain([value.as_str()]));
    with(Exempt { all: false, values: parts.map(str::to_owned).collect() }, work)
}

/// Runs `work` with no mask at all. What it gives must stay in the worker.
pub fn lifted<T>(work: impl FnOnce() -> T) -> T {
    with(Exempt { all: true, values: HashSet::new() }, work)
}

/// A panic in wasm unwinds nothing, so each judgment begins by calling [`except`], which ends with nothing exempt.
fn with<T>(exempt: Exempt, work: impl FnOnce() -> T) -> T {
    EXEMPT.set(exempt);
    let outcome = work();
    EXEMPT.take();
    outcome
}

pub(super) fn covers(value: &str) -> bool {
    EXEMPT.with_borrow(|exempt| exempt.all || exempt.values.contains(value))
}
