//! Estimates the chance that a mistake was noticed and fixed.
//!
//! A suspect that was never fixed is either deliberate or a mistake that nobody noticed. Some
//! suspects are mistakes beyond doubt, and the share of those that got fixed is the chance of
//! noticing. Each model says which suspects those are, and on which circumstances the share depends.

use std::collections::BTreeMap;
use typomine_check::predict::logistic;

/// How often the weight of each factor is improved.
const ROUNDS: usize = 30;

/// One circumstance that makes a mistake more or less likely to be noticed.
pub trait Factor: Copy + Ord {
    /// The L2 penalty on the factor's weight, which keeps a factor with few mistakes near the rest.
    fn regularisation(self) -> f32;
}

/// A suspect that is a mistake beyond doubt.
pub struct SureMistake<F> {
    pub factors: Vec<F>,
    pub was_fixed: bool,
    pub weight: f32,
}

/// The log-odds that each factor adds.
pub struct Noticing<F>(BTreeMap<F, f32>);

impl<F: Factor> Noticing<F> {
    /// Fits a logistic regression, one factor at a time.
    pub fn fit(mistakes: &[SureMistake<F>]) -> Self {
        let mut by_factor = BTreeMap::<F, Vec<&SureMistake<F>>>::new();
        for mistake in mistakes {
            for factor in &mistake.factors {
                by_factor.entry(*factor).or_default().push(mistake);
            }
        }
        let mut noticing = Self(BTreeMap::new());
        for (factor, mistakes) in (0..ROUNDS).flat_map(|_| &by_factor) {
            let weight = noticing.0.get(factor).copied().unwrap_or(0.0);
            let mut gradient = -factor.regularisation() * weight;
            let mut curvature = factor.regularisation();
            for mistake in mistakes {
                let chance = noticing.chance(&mistake.factors);
                gradient += mistake.weight * (f32::from(mistake.was_fixed) - chance);
                curvature += mistake.weight * chance * (1.0 - chance);
            }
            noticing.0.insert(*factor, weight + (gradient / curvature).clamp(-1.0, 1.0));
        }
        noticing
    }

    /// The chance that a mistake in these circumstances would have been fixed by today.
    pub fn chance(&self, factors: &[F]) -> f32 {
        logistic(factors.iter().filter_map(|factor| self.0.get(factor)).sum())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Factor for char {
        fn regularisation(self) -> f32 {
            0.3
        }
    }

    #[test]
    fn the_chance_is_the_share_of_sure_mistakes_that_were_fixed() {
        let mistakes = |factor: char, fixed: usize| {
            (0..100).map(move |number| SureMistake {
                factors: vec![factor],
                was_fixed: number < fixed,
                weight: 1.0,
            })
        };
        let noticing = Noticing::fit(&Vec::from_iter(mistakes('a', 80).chain(mistakes('b', 30))));
        assert!((noticing.chance(&['a']) - 0.8).abs() < 0.01);
        assert!((noticing.chance(&['b']) - 0.3).abs() < 0.01);
    }
}
