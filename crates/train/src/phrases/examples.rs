//! The examples that the boosted trees are fitted on: suspects that were fixed, and suspects that
//! are still there.

use super::fixes::OldSentence;
use typomine_check::predict::phrases::confusions::Mistake;
use typomine_check::predict::phrases::features::features;
use typomine_check::predict::phrases::habits::Habits;
use typomine_check::predict::phrases::suspects::{Suspect, Usage};
use typomine_check::predict::phrases::token::{self, Sentences};

/// Unfixed suspects are plentiful. Of those with lower log-odds than this, only one in [`THINNING`]
/// is taken, with that many times the weight.
const THINNED_BELOW: f32 = -4.5;
const THINNING: u64 = 4;

pub struct Example {
    pub features: Vec<f32>,
    pub mistake: Mistake,
    /// Whether the project made this very correction.
    pub was_fixed: bool,
    pub weight: f32,
}

/// The examples of one project.
pub struct Examples {
    pub all: Vec<Example>,
    /// The kind of each mistake that the project fixed, whether or not it is a suspect.
    pub fixed: Vec<Mistake>,
}

/// Makes the training examples of one project. `usage` must know nothing of this project, just as
/// it will know nothing of a user's.
pub fn examples(today: &Sentences, old: &[OldSentence], usage: &Usage<'_>) -> Examples {
    let mut suspects: Vec<(Suspect, bool, f32)> = Vec::new();
    for sentence in today.iter() {
        let is_in_sample = token::fingerprint(sentence).is_multiple_of(THINNING);
        for suspect in usage.suspects(sentence) {
            let is_rare_kind =
                matches!(suspect.confusion.mistake, Mistake::Repeated | Mistake::Article);
            if is_rare_kind || suspect.network_odds >= THINNED_BELOW {
                suspects.push((suspect, false, 1.0));
            } else if is_in_sample {
                suspects.push((suspect, false, THINNING as f32));
            }
        }
    }
    for sentence in old {
        let fix = (sentence.at, sentence.confusion.wrong, sentence.confusion.right);
        let is_fix = |suspect: &Suspect| {
            (suspect.at, suspect.confusion.wrong, suspect.confusion.right) == fix
        };
        suspects.extend(
            usage
                .suspects(&sentence.tokens)
                .into_iter()
                .find(is_fix)
                .map(|suspect| (suspect, true, 1.0)),
        );
    }
    let windows = suspects
        .iter()
        .flat_map(|(suspect, ..)| [suspect.written, suspect.corrected(usage.vocabulary)]);
    let habits = Habits::count(today, windows);
    let example = |&(ref suspect, was_fixed, weight): &(Suspect, bool, f32)| Example {
        features: features(suspect, usage, &habits).0.to_vec(),
        mistake: suspect.confusion.mistake,
        was_fixed,
        weight,
    };
    let fixed = old.iter().map(|sentence| sentence.confusion.mistake).collect();
    Examples { all: suspects.iter().map(example).collect(), fixed }
}
