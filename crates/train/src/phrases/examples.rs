//! The examples that the boosted trees are fitted on: suspects that were fixed or planted, and
//! suspects that are still there.

use super::fixes::OldSentence;
use super::planted::OVERSAMPLING;
use crate::origin::Origin;
use rayon::prelude::*;
use typomine_check::predict::phrases::confusions::{Confusion, Mistake};
use typomine_check::predict::phrases::features::features;
use typomine_check::predict::phrases::habits::Habits;
use typomine_check::predict::phrases::suspects::{Suspect, Usage};
use typomine_check::predict::phrases::token::{self, Sentences};

/// Unfixed suspects are plentiful. Of those with lower log-odds than this, only one in [`THINNING`]
/// is taken, with that many times the weight.
const THINNED_BELOW: f32 = -3.0;
const THINNING: u64 = 3;

/// The planted mistakes weigh this share of the real ones that they stand for. Real ones show better
/// where people err, and planted ones fill the gaps between them.
const WEIGHT_OF_PLANTED: f32 = 0.6;

pub struct Example {
    pub features: Vec<f32>,
    pub confusion: Confusion,
    pub origin: Origin,
    pub weight: f32,
}

/// The examples of one project.
pub struct Examples {
    pub all: Vec<Example>,
    /// The kind of each mistake that the project fixed, whether or not it is a suspect.
    pub fixed: Vec<Mistake>,
    /// Whether most of the project's sentences are in documents.
    pub is_prose: bool,
}

/// Makes the training examples of one project. `usage` must know nothing of this project, just as
/// it will know nothing of a user's.
pub fn examples(
    today: &Sentences,
    fixed: &[OldSentence],
    planted: &[OldSentence],
    usage: &Usage<'_>,
    is_prose: bool,
) -> Examples {
    let standing = (0..today.count()).into_par_iter().flat_map_iter(|index| {
        let sentence = today.get(index);
        let is_in_sample = token::fingerprint(sentence).is_multiple_of(THINNING);
        usage.suspects(sentence).into_iter().filter_map(move |suspect| {
            let is_kept = suspect.confusion.mistake == Mistake::Repeated
                || suspect.reading.odds >= THINNED_BELOW;
            let weight = if is_kept { 1.0 } else { THINNING as f32 };
            (is_kept || is_in_sample).then_some((suspect, Origin::Standing, weight))
        })
    });
    let mut suspects: Vec<(Suspect, Origin, f32)> = standing.collect();
    let mistakes =
        [(fixed, Origin::Fixed, 1.0), (planted, Origin::Planted, WEIGHT_OF_PLANTED / OVERSAMPLING)];
    for (sentences, origin, weight) in mistakes {
        let found = sentences.par_iter().filter_map(|sentence| suspect_of(sentence, usage));
        suspects.par_extend(found.map(|suspect| (suspect, origin, weight)));
    }
    let windows = suspects
        .iter()
        .flat_map(|(suspect, ..)| [suspect.written, suspect.corrected(usage.vocabulary)]);
    // A writer makes the same mistake again and again. So the habits are those of the tree with its
    // fixes undone, or only a mistake that still stands could have others like it.
    let old = fixed.iter().map(|sentence| &sentence.tokens[..]);
    let habits = Habits::count(today.iter().chain(old), windows);
    let example = |&(ref suspect, origin, weight): &(Suspect, Origin, f32)| Example {
        features: features(suspect, usage, &habits).0.to_vec(),
        confusion: suspect.confusion,
        origin,
        weight,
    };
    let fixed = fixed.iter().map(|sentence| sentence.mistake).collect();
    Examples { all: suspects.par_iter().map(example).collect(), fixed, is_prose }
}

/// The suspect that is the sentence's mistake, with its right correction.
fn suspect_of(sentence: &OldSentence, usage: &Usage<'_>) -> Option<Suspect> {
    let is_it = |suspect: &Suspect| {
        suspect.at == sentence.at
            && [suspect.confusion.wrong, suspect.confusion.right] == sentence.words
    };
    usage.suspects(&sentence.tokens).into_iter().find(is_it)
}
