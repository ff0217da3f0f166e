//! The fitted model of misspelled words. A linear model chooses among the corrections of a place,
//! and a forest says how likely the place is a typo of the chosen one.

use super::evidence::PlaceFeatures;
use super::features::{CorrectionRow, Feature, Row};
use crate::predict::forest::Forest;
use std::sync::LazyLock;
use typomine_text::{fitted_bytes, fitted_text};

/// A correction that this share of a word's fixes made is a rival of any other.
const RIVAL_SHARE_OF_FIXES: f32 = 0.1;

pub static MODEL: LazyLock<Model> = LazyLock::new(|| Model {
    choice: Row::parse(fitted_text!("words/choice.tsv")),
    typo: Forest::from_bytes(fitted_bytes!("words/typo.forest")),
});

pub struct Model {
    /// The weights that score a correction.
    pub choice: Row,
    pub typo: Forest,
}

/// The corrections of one place in order of likelihood.
pub struct Choice {
    /// The index of each correction among the suspect's, with its share of the likelihood.
    pub ranked: Vec<(usize, f32)>,
    /// The features of the place together with those of the best correction.
    pub row: Row,
    /// Whether another correction may well be meant, whatever the shares say.
    pub is_rivalled: bool,
}

/// Whether `other` rivals the best correction. It does if fixes also made it now and then. Unless
/// several fixes made the best one, it also does if it is the commoner word and no mere form of the
/// best, as `administrator` is beside `administer`.
fn rivals(other: &CorrectionRow, best: &CorrectionRow) -> bool {
    let is_ahead = |feature: Feature| other[feature as usize] > best[feature as usize];
    let is_commoner = is_ahead(Feature::CorrectionInText) || is_ahead(Feature::CorrectionInTree);
    let is_other_form =
        other[Feature::SeveralLetters as usize] > 0.0 && is_ahead(Feature::LastLetter);
    other[Feature::ShareOfFixes as usize] >= RIVAL_SHARE_OF_FIXES
        || best[Feature::OftenFixed as usize] == 0.0 && is_commoner && !is_other_form
}

fn score(correction: &CorrectionRow, weights: &Row) -> f32 {
    correction.iter().zip(&weights.0).map(|(value, weight)| value * weight).sum()
}

impl PlaceFeatures {
    /// Each correction's share of the likelihood, in the order of the corrections.
    pub fn shares(&self, weights: &Row) -> Vec<f32> {
        let scores: Vec<f32> =
            self.corrections.iter().map(|(_, features)| score(features, weights)).collect();
        let best = scores.iter().copied().fold(f32::MIN, f32::max);
        let total: f32 = scores.iter().map(|score| (score - best).exp()).sum();
        scores.iter().map(|score| (score - best).exp() / total).collect()
    }

    /// Ranks the corrections, unless none could stand at this place.
    pub fn choose(self, weights: &Row) -> Option<Choice> {
        let mut order: Vec<(usize, f32)> = self.shares(weights).into_iter().enumerate().collect();
        order.sort_by(|a, b| b.1.total_cmp(&a.1));
        let &(best, share) = order.first()?;
        let mut row = self.row;
        let best = &self.corrections[best].1;
        row.0[..best.len()].copy_from_slice(best);
        row[Feature::CorrectionShare] = share;
        row[Feature::CorrectionScore] = score(best, weights);
        let is_rivalled = order[1..].iter().any(|&(at, _)| rivals(&self.corrections[at].1, best));
        let ranked = order.into_iter().map(|(at, share)| (self.corrections[at].0, share));
        Some(Choice { ranked: ranked.collect(), row, is_rivalled })
    }
}

#[cfg(test)]
mod tests {
    use super::Feature::*;
    use super::*;

    fn correction(features: &[(Feature, f32)]) -> CorrectionRow {
        let mut row = Row::default();
        features.iter().for_each(|&(feature, value)| row[feature] = value);
        std::array::from_fn(|at| row.0[at])
    }

    #[test]
    fn a_commoner_word_rivals_a_correction_until_fixes_settle_it() {
        let commoner = correction(&[(CorrectionInText, 2.0), (SeveralLetters, 1.0)]);
        assert!(rivals(&commoner, &correction(&[(CorrectionInText, 1.0)])));
        assert!(!rivals(&commoner, &correction(&[(CorrectionInText, 3.0)])));
        assert!(!rivals(&commoner, &correction(&[(OftenFixed, 1.0)])));
    }

    #[test]
    fn a_word_that_fixes_also_made_is_always_a_rival() {
        let best = correction(&[(OftenFixed, 3.0), (CorrectionInText, 3.0)]);
        assert!(rivals(&correction(&[(ShareOfFixes, 0.2)]), &best));
        assert!(!rivals(&correction(&[(ShareOfFixes, 0.02)]), &best));
    }
}
