//! A linear model over named features. The `fit` crate writes its weights.
//!
//! A judgment is a choice among candidates. Each scores the sum of its features' values times their
//! weights, and the highest wins. "None of these" is a candidate too.

use crate::sorting::Sorting;
use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::OnceLock;

/// The sign that fitting may give a weight. Fixing it keeps a small corpus from teaching nonsense.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leaning {
    For,
    Against,
    Either,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Feature {
    pub name: Cow<'static, str>,
    pub leaning: Leaning,
    /// Best kept near the range from 0 to 1, since all weights are held back alike.
    pub value: f32,
}

/// What is known of one candidate. A feature that is absent has the value 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Features(Vec<Feature>);

impl Features {
    /// The value is a number or a `bool`.
    pub fn add(&mut self, name: impl Into<Cow<'static, str>>, leaning: Leaning, value: impl Into<f32>) {
        let value = value.into();
        if value != 0.0 && value.is_finite() {
            self.0.push(Feature { name: name.into(), leaning, value });
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Feature> {
        self.0.iter()
    }

    pub fn value(&self, name: &str) -> f32 {
        self.iter().filter(|feature| feature.name == name).map(|feature| feature.value).sum()
    }
}

pub struct Model {
    /// Lines of a weight, a space and a name. Those that begin with `#` are comments.
    source: &'static str,
    weights: OnceLock<HashMap<&'static str, f32>>,
}

impl Model {
    pub const fn new(source: &'static str) -> Self {
        Self { source, weights: OnceLock::new() }
    }

    /// 0 for a feature that has not been fitted.
    pub fn weight(&self, name: &str) -> f32 {
        let entry = |line: &'static str| {
            let (weight, name) = line.trim().split_once(' ')?;
            Some((name, weight.parse().ok()?))
        };
        self.weights.get_or_init(|| self.source.lines().filter_map(entry).collect()).get(name).copied().unwrap_or(0.0)
    }

    /// The difference of two scores is the log of the odds between their candidates.
    pub fn score(&self, features: &Features) -> f32 {
        features.iter().map(|feature| feature.value * self.weight(&feature.name)).sum()
    }

    /// What each feature adds to the score, the largest in either direction first.
    pub fn contributions<'f>(&self, features: &'f Features) -> Vec<(&'f Feature, f32)> {
        let mut all: Vec<_> =
            features.iter().map(|feature| (feature, feature.value * self.weight(&feature.name))).collect();
        all.retain(|&(_, points)| points != 0.0);
        all.order_by(|one, other| other.1.abs().total_cmp(&one.1.abs()));
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_is_the_sum_of_its_contributions() {
        let model = Model::new("# Generated.\r\n  1.500 many rows\r\n -4.000 in menu\n");
        let mut features = Features::default();
        features.add("many rows", Leaning::For, 2.0f32);
        features.add("in menu", Leaning::Against, true);
        features.add("not fitted", Leaning::Either, true);
        features.add("many rows", Leaning::For, f32::NAN);
        assert_eq!(model.score(&features), -1.0);
        let parts: Vec<_> = model.contributions(&features).iter().map(|(of, points)| (&*of.name, *points)).collect();
        assert_eq!(parts, [("in menu", -4.0), ("many rows", 3.0)]);
    }
}
