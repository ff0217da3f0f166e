//! Fits the weights to what histories did with the suspects of their old trees.
//!
//! A suspect that was later fixed is a typo. One that survived is either meant or a typo that
//! nobody noticed, and projects differ in how many they notice. So the chance of a fix is fitted
//! as that of a typo, times a share for each project. Words that other projects fixed show how
//! large that share is.

use crate::predict::{Case, Clue, Clues, Model, Weights, logistic};
use strum::EnumCount;

const ROUNDS: usize = 40;
const STEP: f32 = 0.4;

/// Examples between two steps.
const BATCH: usize = 256;

/// Draws a weight with little evidence to zero, as much as this many examples would.
const SHRINKAGE: f32 = 1.0;

pub struct Example {
    pub case: Case,
    /// From 0.
    pub project: usize,
    pub was_fixed: bool,
    /// Which of the corrections the fix made, if any of them.
    pub correction: Option<usize>,
}

pub fn fit(examples: &[Example]) -> Model {
    let choice = fit_choice(examples);
    let likeliest = |example: &Example| {
        let shares = example.case.shares(&choice);
        let best = (0..shares.len()).max_by(|&a, &b| shares[a].total_cmp(&shares[b]));
        (example.case.clues_with(best.unwrap_or(0)), example.project, example.was_fixed)
    };
    Model { typo: fit_typo(&examples.iter().map(likeliest).collect::<Vec<_>>()), choice }
}

fn fit_choice(examples: &[Example]) -> Weights {
    let chosen: Vec<(&Case, usize)> =
        examples.iter().filter_map(|example| Some((&example.case, example.correction?))).collect();
    climb(&chosen, 0, |&(case, made), weights, _, slope| {
        for (at, share) in case.shares(weights).into_iter().enumerate() {
            add_slope(slope, &case.corrections[at], f32::from(at == made) - share);
        }
    })
}

fn fit_typo(examples: &[(Clues, usize, bool)]) -> Weights {
    let projects = examples.iter().map(|(_, project, _)| project + 1).max().unwrap_or(0);
    climb(examples, projects, |(clues, project, was_fixed), weights, diligence, slope| {
        let (typo, noticed) = (logistic(clues.score(weights)), logistic(diligence[*project]));
        let pull =
            if *was_fixed { 1.0 } else { -typo * noticed / (1.0 - typo * noticed).max(1e-6) };
        add_slope(slope, clues, pull * (1.0 - typo));
        slope[Clue::COUNT + project] += pull * (1.0 - noticed);
    })
}

fn add_slope(slope: &mut [f32], clues: &Clues, factor: f32) {
    clues.0.iter().for_each(|&(clue, strength)| slope[clue as usize] += factor * strength);
}

/// Climbs the log-likelihood by AdaGrad. `add` adds one example's slope, given the weights and
/// `extra` further parameters, whose slopes follow those of the weights.
fn climb<T>(
    examples: &[T],
    extra: usize,
    add: impl Fn(&T, &Weights, &[f32], &mut [f32]),
) -> Weights {
    let (mut weights, mut others) = ([0.0; Clue::COUNT], vec![0.0; extra]);
    let mut travelled = vec![1e-3f32; Clue::COUNT + extra];
    let batches = examples.len().div_ceil(BATCH);
    for batch in (0..ROUNDS).flat_map(|_| 0..batches) {
        let mut slope = vec![0.0; travelled.len()];
        // Strides mix the projects, whose examples come one after another.
        for example in examples.iter().skip(batch).step_by(batches) {
            add(example, &weights, &others, &mut slope);
        }
        for (at, value) in weights.iter_mut().chain(&mut others).enumerate() {
            let slope = slope[at] - SHRINKAGE * *value / batches as f32;
            travelled[at] += slope * slope;
            *value += STEP * slope / travelled[at].sqrt();
        }
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every marked word is a typo, and the project fixes one typo in three.
    #[test]
    fn fitting_sees_through_typos_that_nobody_fixed() {
        let example = |at: usize| {
            let is_typo = at.is_multiple_of(2);
            let mut word = Clues::default();
            word.add(Clue::Base, 1.0);
            word.add_if(Clue::BetweenWords, is_typo);
            word.add_if(Clue::OftenFixed, at.is_multiple_of(4));
            let corrections = vec![Clues(vec![(Clue::Swapped, 1.0)]), Clues::default()];
            let was_fixed = is_typo && at.is_multiple_of(3);
            Example {
                case: Case { word, corrections },
                project: 0,
                was_fixed,
                correction: was_fixed.then_some(0),
            }
        };
        let examples: Vec<Example> = (0..6000).map(example).collect();
        let model = fit(&examples);
        let probability = |at: usize| logistic(examples[at].case.clues_with(0).score(&model.typo));
        assert!(
            probability(2) > 0.5 && probability(1) < 0.1,
            "{} {}",
            probability(2),
            probability(1)
        );
        assert!(examples[0].case.shares(&model.choice)[0] > 0.95);
    }
}
