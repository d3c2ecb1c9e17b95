//! What speaks for and against a candidate's being the list's pager. `../weights.txt` says how much.

mod address;
mod caption;
mod company;
pub mod lookalikes;
mod place;
#[cfg(test)]
mod testing;

use super::candidates::Candidate;
use super::nearby::Nearby;
use crate::model::{Features, Leaning};

pub fn of<'p>(nearby: &Nearby<'_, 'p>, candidate: &Candidate<'_, 'p>) -> Features {
    let mut features = Features::default();
    caption::add(&mut features, candidate);
    address::add(&mut features, nearby, candidate);
    company::add(&mut features, nearby, candidate);
    place::add(&mut features, nearby, candidate);
    lookalikes::add(&mut features, nearby, candidate);
    features
}

/// Of the candidate that stands for a list with no pager.
pub fn of_none() -> Features {
    let mut features = Features::default();
    features.add("no pager", Leaning::Either, true);
    features
}
