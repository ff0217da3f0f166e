//! The fitted model of misspelled words. A linear model chooses among the corrections of a place,
//! and a forest says how likely the place is a typo of the chosen one.

use super::evidence::PlaceFeatures;
use super::features::{CorrectionRow, Feature, Row};
use crate::predict::forest::Forest;
use std::sync::LazyLock;
use typomine_text::{fitted_bytes, fitted_text};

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
        let ranked = order.into_iter().map(|(at, share)| (self.corrections[at].0, share));
        Some(Choice { ranked: ranked.collect(), row })
    }
}
