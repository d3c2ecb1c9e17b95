//! Scores candidates against "this list has no pager".

use super::candidates::{self, Candidate};
use super::features;
use super::nearby::Nearby;
use crate::model::Model;
use crate::sorting::Sorting;

pub static MODEL: Model = Model::new(include_str!("weights.txt"));

/// The log of the odds that a candidate pages the list. What the caller named always does.
pub fn odds<'p>(nearby: &Nearby<'_, 'p>, candidate: &Candidate<'_, 'p>) -> f32 {
    MODEL.score(&features::of(nearby, candidate)) - MODEL.score(&features::of_none())
}

pub fn is_accepted(nearby: &Nearby, odds: f32) -> bool {
    nearby.is_named || odds > 0.0
}

/// Every candidate with its odds, the likeliest first.
pub fn ranked<'a, 'p>(nearby: &'a Nearby<'_, 'p>) -> Vec<(Candidate<'a, 'p>, f32)> {
    let mut all: Vec<_> = candidates::all(nearby).into_iter().map(|one| (one, odds(nearby, &one))).collect();
    all.order_by(|one, other| other.1.total_cmp(&one.1));
    all
}
