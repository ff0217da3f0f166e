//! Finds the likely typos among a tree's words. It reads only the files that it is given.
//!
//! [`Predictor::suspects`] takes the tree's counts, and gives the unknown words that are one slip
//! from a known one. Once the tree was searched for those, [`Predictor::judge`] weighs each.

mod clues;
mod forest;
mod policy;
mod suspects;
mod weigh;

pub use clues::{Clue, Clues, Model, Weights, logistic};
pub use forest::{Forest, Node};
pub use policy::Policy;
pub use suspects::Suspect;
pub use weigh::Case;

use crate::lexicon::{SlipRates, corpus};
use crate::model::{Entry, Prediction, WordCounts, WordUse};
use crate::tree::{Files, Mentions};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// A correction is offered if it has this share of the likelihood of all.
const OFFERED_FROM: f32 = 0.03;

const MOST_OFFERED: usize = 4;

pub static MODEL: LazyLock<Model> =
    LazyLock::new(|| Model::parse(include_str!("../../data/corpus/weights.tsv")));

/// What is known of words from outside the tree.
pub trait Knowledge: Sync {
    fn usage(&self, word: &str) -> WordUse;

    /// What the word was fixed to, in lower case, and how often.
    fn corrections(&self, word: &str) -> Vec<(String, u32)>;
}

/// The embedded corpus, and the user's own fixes by misspelling.
#[derive(Default)]
pub struct CorpusAndOwn(pub FxHashMap<String, Vec<(String, u32)>>);

impl CorpusAndOwn {
    pub fn of(entries: &[Entry]) -> Self {
        let mut own = Self::default();
        for entry in entries {
            // A pair that only a person gave counts as one fix.
            let fixed = (entry.correction.to_lowercase(), entry.fixes.max(1) as u32);
            own.0.entry(entry.misspelling.clone()).or_default().push(fixed);
        }
        own
    }
}

impl Knowledge for CorpusAndOwn {
    /// The user's history may be one of the corpus, so the two are not added up.
    fn usage(&self, word: &str) -> WordUse {
        let own = self.0.get(word).into_iter().flatten().map(|(_, fixes)| fixes).sum();
        let usage = corpus::usage(word);
        WordUse { fixes: usage.fixes.max(own), ..usage }
    }

    fn corrections(&self, word: &str) -> Vec<(String, u32)> {
        let mut all = corpus::corrections(word);
        all.extend(self.0.get(word).into_iter().flatten().cloned());
        all.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(b.1.cmp(&a.1)));
        all.dedup_by(|a, b| a.0 == b.0);
        all
    }
}

pub struct Predictor<'a> {
    pub counts: &'a WordCounts,
    pub knowledge: &'a dyn Knowledge,
    pub slips: &'a SlipRates,
}

impl<'a> Predictor<'a> {
    /// Searches the files that were counted for the suspects and their corrections.
    pub fn mentions(&self, files: &dyn Files, suspects: &[Suspect]) -> Mentions<'a> {
        let corrections = suspects.iter().flat_map(|suspect| &suspect.corrections);
        let words = suspects.iter().map(|suspect| suspect.word.as_str());
        Mentions::find(files, self.counts, words, corrections.map(|(right, _)| right.as_str()))
    }

    /// `None` if the word stands only in what the project did not write.
    pub fn judge(&self, suspect: &Suspect, mentions: &Mentions<'_>) -> Option<Prediction> {
        let case = self.case(suspect, mentions)?;
        let shares = case.shares(&MODEL.choice);
        let mut order: Vec<usize> = (0..shares.len()).collect();
        order.sort_by(|&a, &b| shares[b].total_cmp(&shares[a]));
        let clues = case.clues_with(order[0]);
        let mut reasons: Vec<(&str, f32)> = (clues.0.iter())
            .map(|&(clue, strength)| (clue.wording(), MODEL.typo[clue as usize] * strength))
            .collect();
        reasons.sort_by(|a, b| b.1.total_cmp(&a.1));
        let offered = order.into_iter().take(MOST_OFFERED).filter(|&at| shares[at] >= OFFERED_FROM);
        Some(Prediction {
            word: suspect.word.clone(),
            probability: (f64::from(logistic(clues.score(&MODEL.typo))) * 1000.0)
                .floor()
                .min(999.0)
                / 1000.0,
            corrections: offered
                .map(|at| (suspect.corrections[at].0.clone(), shares[at]))
                .collect(),
            reasons,
        })
    }
}

#[cfg(test)]
mod tests;
