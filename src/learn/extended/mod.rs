//! Extends the dictionary by the misspellings that its fixes imply.
//!
//! `candidates` proposes words, and `features` describes each. Two fitted forests then estimate
//! whether a project that was never read will write the word, and whether it is then a typo.

mod candidates;
mod features;
mod fixed;
mod forms;

pub use candidates::{Candidate, Evidence, may_be_predicted};
pub use fixed::Fixed;

use super::certainty;
use crate::model::{Entry, Forecast, Implied, Review};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;
use typomine_check::Reviews;
use typomine_check::predict::Forest;
use typomine_text::fitted_bytes;
use typomine_text::lexicon::{self, Meaning};

/// A prediction needs this probability of being a typo where it is met. The estimate is cautious,
/// since it counts a misspelled name as meant. Below it, names and foreign words become common.
const TYPO_FROM: f64 = 0.22;

/// A prediction needs this probability before a checker may rewrite it.
const AUTOMATIC_FROM: f64 = 0.85;

/// A prediction with less chance of being met is not worth the time that a checker takes to load it.
const LEAST_CHANCE: f64 = 0.01;

/// Predictions fill the dictionary up to this many misspellings. Checkers load a longer one slowly.
const MOST_MISSPELLINGS: usize = 100_000;

/// A dictionary that is nearly full by itself still gets this many predictions.
const LEAST_ROOM: usize = 20_000;

static MET: LazyLock<Forest> =
    LazyLock::new(|| Forest::from_bytes(fitted_bytes!("dictionary/met.forest")));

static TYPO: LazyLock<Forest> =
    LazyLock::new(|| Forest::from_bytes(fitted_bytes!("dictionary/typo.forest")));

/// What is added to a dictionary.
pub struct Extension {
    /// The forecasts of the words that have entries.
    pub of_entries: FxHashMap<String, Forecast>,
    /// The predictions, the likeliest to be met first.
    pub implied: Vec<Implied>,
}

/// A candidate with the model's estimates.
struct Judged {
    candidate: Candidate,
    /// The probability that the word is a typo where it is met.
    confidence: f64,
}

impl Judged {
    fn of(mut candidate: Candidate) -> Self {
        let rounded = |value: f32, scale: f64| (f64::from(value) * scale).round() / scale;
        let typo = TYPO.probability(&candidate.features);
        candidate.forecast.chance = rounded(MET.probability(&candidate.features), 1e4);
        // A confidence of 1 is reserved for pairs that a person accepted.
        Self { candidate, confidence: rounded(typo, 1e3).min(0.999) }
    }

    fn is_worth_predicting(&self, reviews: &Reviews<'_>) -> bool {
        let Candidate { word, correction, forecast, .. } = &self.candidate;
        forecast.is_prediction()
            && self.confidence >= TYPO_FROM
            && forecast.chance >= LEAST_CHANCE
            && !reviews.rule_out(word, correction)
    }

    /// Makes the entry, and asks of it what is asked of every entry: whether one correction is
    /// clear.
    fn implied(self, reviews: &Reviews<'_>) -> Implied {
        let Candidate { word, correction, meaning, forecast, .. } = self.candidate;
        let is_disputed = meaning != Meaning::Typo
            || self.confidence < AUTOMATIC_FROM
            || lexicon::reads_as_name(&word);
        let mut entries = [Entry {
            misspelling: word.clone(),
            correction: lexicon::spelling(&correction),
            confidence: self.confidence,
            ..Entry::default()
        }];
        certainty::settle(&mut entries, is_disputed, |right| reviews.rule_out(&word, right));
        let [entry] = entries;
        Implied { entry, forecast }
    }
}

/// Extends the dictionary that the evidence holds.
pub fn extend(evidence: &Evidence<'_>, reviews: &[Review]) -> Extension {
    let reviews = Reviews::of(reviews);
    let judged = evidence.candidates().into_par_iter().map(Judged::of);
    let (fixed, mut others): (Vec<Judged>, Vec<Judged>) =
        judged.partition(|judged| !judged.candidate.forecast.is_prediction());
    others.retain(|judged| judged.is_worth_predicting(&reviews));
    others.sort_by(|a, b| b.candidate.forecast.chance.total_cmp(&a.candidate.forecast.chance));
    others.truncate(MOST_MISSPELLINGS.saturating_sub(fixed.len()).max(LEAST_ROOM));
    let forecast = |Judged { candidate, .. }| (candidate.word, candidate.forecast);
    Extension {
        of_entries: fixed.into_iter().map(forecast).collect(),
        implied: others.into_par_iter().map(|judged| judged.implied(&reviews)).collect(),
    }
}

/// The prediction for one word, if it gets any. The evidence needs the writings of only the word
/// and its [possible corrections](Fixed::corrections).
pub fn predict(word: &str, evidence: &Evidence<'_>, reviews: &[Review]) -> Option<Implied> {
    let reviews = Reviews::of(reviews);
    let judged = Judged::of(evidence.candidate(word)?);
    judged.is_worth_predicting(&reviews).then(|| judged.implied(&reviews))
}
