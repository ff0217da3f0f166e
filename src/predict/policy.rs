//! Which predictions become findings, and which of those a checker may fix.

use super::Suspect;
use crate::lexicon;
use crate::model::{Entry, Prediction, Review, WordFinding};
use rustc_hash::FxHashSet;

/// Probabilities of a typo. An entry was seen fixed in the user's own history, and needs less.
const LEARNED_FROM: f64 = 0.2;
const LEARNED_AUTOMATIC_FROM: f64 = 0.5;
const PREDICTED_FROM: f64 = 0.6;
const AUTOMATIC_FROM: f64 = 0.8;

/// The best correction's share of the likelihood.
const CLEAR_FROM: f32 = 0.95;

/// What the user's entries and reviews settle before the model is asked.
#[derive(Default)]
pub struct Policy<'a> {
    pub accepted: FxHashSet<&'a str>,
    learned: FxHashSet<&'a str>,
    valid: FxHashSet<String>,
    rejected_pairs: FxHashSet<(String, String)>,
}

impl<'a> Policy<'a> {
    pub fn new(entries: &'a [Entry], reviews: &'a [Review]) -> Self {
        let mut policy = Self::default();
        for entry in entries {
            policy.learned.insert(&entry.misspelling);
            policy.valid.insert(entry.correction.to_lowercase());
        }
        for Review { misspelling, correction, accepted, .. } in reviews {
            match correction {
                _ if *accepted => policy.accepted.insert(misspelling),
                Some(right) => {
                    policy.rejected_pairs.insert((misspelling.clone(), right.to_lowercase()))
                }
                None => policy.valid.insert(misspelling.clone()),
            };
        }
        policy
    }

    /// A word whose only correction a review rejected is no suspect.
    pub fn without_rejected_pairs(&self, mut suspects: Vec<Suspect>) -> Vec<Suspect> {
        suspects.retain_mut(|Suspect { word, corrections, .. }| {
            corrections
                .retain(|(right, _)| !self.rejected_pairs.contains(&(word.clone(), right.clone())));
            !corrections.is_empty()
        });
        suspects
    }

    /// Or why it is none.
    pub fn finding(
        &self,
        prediction: &Prediction,
        places: &[(String, u32)],
    ) -> Result<WordFinding, &'static str> {
        let Prediction { word, probability, corrections, .. } = prediction;
        let (is_accepted, is_predicted) =
            (self.accepted.contains(&**word), !self.learned.contains(&**word));
        match *probability {
            _ if is_accepted => {}
            ..LEARNED_FROM if !is_predicted => return Err("this tree seems to mean it"),
            _ if !is_predicted => {}
            _ if self.valid.contains(word) => {
                return Err("a review rejected it, or it is an entry's correction");
            }
            chance if chance < needed_probability(places.len()) => {
                return Err("a typo is not likely enough");
            }
            _ => {}
        }
        let is_clear = corrections.first().is_some_and(|(_, share)| *share >= CLEAR_FROM);
        Ok(WordFinding {
            word: word.clone(),
            is_predicted,
            probability: *probability,
            corrections: corrections.iter().map(|(right, _)| lexicon::spelling(right)).collect(),
            automatic: match is_predicted {
                true => is_clear && *probability >= AUTOMATIC_FROM,
                false => is_accepted || *probability >= LEARNED_AUTOMATIC_FROM,
            },
            places: places.to_vec(),
        })
    }
}

/// A wrong prediction costs a false flag in each place: 0.6 for one place, up to 0.9 from 21.
fn needed_probability(places: usize) -> f64 {
    PREDICTED_FROM + 0.015 * (places.clamp(1, 21) - 1) as f64
}
