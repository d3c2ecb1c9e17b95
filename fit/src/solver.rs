//! Conditional logistic regression with an L2 penalty and signed weights.
//!
//! The usual libraries classify each row alone. Here the candidates of one page compete, several may
//! be right, and a weight may be held to one sign. Nothing is random, so a corpus always gives the same weights.

use listwright_study::model::Leaning;

const STEPS: i32 = 400;
const FIRST_RATE: f32 = 0.25;
/// A required example gains say while its right answer has less than this chance, up to so many times its weight.
const SAFE_CHANCE: f32 = 0.75;
const MOST_SAY: f32 = 64.0;

pub struct Example {
    /// The places and values of each one's features, and whether it is right.
    pub candidates: Vec<(Vec<(usize, f32)>, bool)>,
    pub weight: f32,
    /// A test's page must come out right. It gets just the say that this takes, since it is unlike real pages.
    pub is_required: bool,
}

impl Example {
    pub fn teaches(&self) -> bool {
        self.candidates.iter().any(|&(_, is_right)| is_right)
    }

    fn scores(&self, weights: &[f32]) -> Vec<f32> {
        let score = |features: &[(usize, f32)]| features.iter().map(|&(at, value)| weights[at] * value).sum();
        self.candidates.iter().map(|(features, _)| score(features)).collect()
    }

    /// The first of those with the highest score.
    pub fn best(&self, weights: &[f32]) -> Option<usize> {
        self.scores(weights)
            .into_iter()
            .enumerate()
            .rev()
            .max_by(|one, other| one.1.total_cmp(&other.1))
            .map(|one| one.0)
    }

    /// Of the negative log of the chance that a right candidate is chosen. Returns that chance.
    fn add_gradient(&self, weights: &[f32], say: f32, gradient: &mut [f32]) -> f32 {
        let scores = self.scores(weights);
        let right = scores.iter().zip(&self.candidates).map(|(&score, one)| if one.1 { score } else { f32::MIN });
        let (among_right, among_all) = (chances(right.collect()), chances(scores));
        for (((features, _), all), right) in self.candidates.iter().zip(&among_all).zip(among_right) {
            if (all - right).abs() > 1e-5 {
                features.iter().for_each(|&(at, value)| gradient[at] += say * self.weight * (all - right) * value);
            }
        }
        self.candidates.iter().zip(among_all).filter(|(one, _)| one.1).map(|(_, chance)| chance).sum()
    }
}

fn chances(mut scores: Vec<f32>) -> Vec<f32> {
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - top).exp());
    let sum: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= sum);
    scores
}

/// By Adam, with each step cut back to the allowed signs.
pub fn fit(examples: &[&Example], leanings: &[Leaning], restraint: f32, presumption: f32) -> Vec<f32> {
    let zeros = vec![0.0f32; leanings.len()];
    let presumed = leanings.iter().map(|leaning| match leaning {
        Leaning::For => presumption,
        Leaning::Against => -presumption,
        Leaning::Either => 0.0,
    });
    let (mut weights, mut means, mut squares) = (presumed.clone().collect::<Vec<_>>(), zeros.clone(), zeros);
    let mut taught: Vec<_> = examples.iter().filter(|one| one.teaches()).map(|one| (one, 1.0f32)).collect();
    for step in 1..=STEPS {
        let mut gradient: Vec<_> =
            weights.iter().zip(presumed.clone()).map(|(weight, presumed)| restraint * (weight - presumed)).collect();
        for (example, say) in &mut taught {
            let chance = example.add_gradient(&weights, *say, &mut gradient);
            if example.is_required {
                *say = (*say * (0.3 * (SAFE_CHANCE - chance)).exp()).clamp(1.0, MOST_SAY);
            }
        }
        let rate = FIRST_RATE * (1.0 - step as f32 / STEPS as f32);
        for (at, slope) in gradient.into_iter().enumerate() {
            means[at] = 0.9 * means[at] + 0.1 * slope;
            squares[at] = 0.95 * squares[at] + 0.05 * slope * slope;
            let spread = (squares[at] / (1.0 - 0.95f32.powi(step))).sqrt() + 1e-6;
            let moved = weights[at] - rate * means[at] / (1.0 - 0.9f32.powi(step)) / spread;
            weights[at] = match leanings[at] {
                Leaning::For => moved.max(0.0),
                Leaning::Against => moved.min(0.0),
                Leaning::Either => moved,
            };
        }
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A choice between a candidate with one feature and a candidate with none.
    fn example(is_right: bool, weight: f32) -> Example {
        Example { candidates: vec![(vec![(0, 1.0)], is_right), (Vec::new(), !is_right)], weight, is_required: false }
    }

    #[test]
    fn a_weight_is_the_log_of_the_odds() {
        let weights = fit(&[&example(true, 3.0), &example(false, 1.0)], &[Leaning::Either], 0.0, 0.0);
        assert!((weights[0] - 3f32.ln()).abs() < 0.01, "{weights:?}");
    }

    #[test]
    fn a_required_example_gets_just_the_say_that_it_needs() {
        let required = Example { is_required: true, ..example(true, 1.0) };
        let weights = fit(&[&required, &example(false, 5.0)], &[Leaning::Either], 0.0, 0.0);
        assert!((0.8..1.4).contains(&weights[0]), "{weights:?}");
    }

    #[test]
    fn a_weight_keeps_to_its_leaning() {
        assert_eq!(fit(&[&example(true, 1.0)], &[Leaning::Against], 0.1, 1.0), [0.0]);
    }
}
