//! Gives each edit a confidence of its own, from its own place and change. The pair's confidence
//! will not do, since it rests on the clearest fixes: `an` to `a` is right before one word and
//! wrong before another.

use super::in_context::log_odds_in_sentence;
use super::{Signals, probability, total, weigh};
use crate::learn::vocabulary::Vocabulary;
use crate::model::Signal::*;
use crate::model::{Class, Fix, Pair, PairEdit, Place, Signal, Verdict};

/// Sets the confidence of every edit of a pair that has its verdict. `review` is whether a person
/// accepted the pair or rejected it, if they did either.
pub fn weigh_edits(pair: &mut Pair, review: Option<bool>, vocabulary: &Vocabulary) {
    let of_words = log_odds_of_words(pair, vocabulary);
    let mut edits = std::mem::take(&mut pair.edits);
    for made in edits.chunk_by_mut(|a, b| a.change_id == b.change_id) {
        // A change often makes one edit in many similar places. Weighing a place searches the
        // change's log, so each result is cached.
        let mut weighed: Vec<(Place, f64)> = Vec::new();
        for edit in made.iter_mut().filter(|edit| edit.stands && review != Some(false)) {
            edit.confidence = match (edit.class, of_words) {
                (Class::Misspelling, _) if review == Some(true) => 1.0,
                (Class::Misspelling, Some(of_words)) => {
                    let known = weighed.iter().find(|(place, _)| *place == edit.place);
                    known.map(|(_, confidence)| *confidence).unwrap_or_else(|| {
                        let confidence = probability(of_words + of_case(pair, edit, vocabulary));
                        weighed.push((edit.place, confidence));
                        confidence
                    })
                }
                (class, _) if class.needs_context() => {
                    probability(log_odds_in_sentence(pair, edit))
                }
                _ => 0.0,
            };
        }
    }
    pair.edits = edits;
}

/// The log-odds from the two words alone, which all edits of a suspected misspelling share. It is
/// `None` if the pair cannot be a correction, as when its new word is misspelled too, or stronger
/// fixes go the other way.
fn log_odds_of_words(pair: &Pair, vocabulary: &Vocabulary) -> Option<f64> {
    let of_words = |signals: &[Signal]| {
        signals
            .iter()
            .filter(|signal| !is_about_a_case(**signal))
            .map(|signal| signal.weight())
            .sum()
    };
    let is_final = pair.corrections.iter().any(|right| right.to_lowercase() == pair.new);
    match (pair.class, pair.verdict) {
        // A pair whose old word is too short or holds a space was rejected without being weighed.
        (Class::Misspelling, Verdict::Rejected) if pair.signals.is_empty() => {
            Some(of_words(&weigh(pair, &pair.new, vocabulary)))
        }
        (Class::Misspelling, Verdict::Rejected) => None,
        (_, Verdict::Accepted) if !is_final => None,
        _ => (!pair.signals.is_empty()).then(|| of_words(&pair.signals)),
    }
}

/// The log-odds from the edit's own change and place.
fn of_case(pair: &Pair, edit: &PairEdit, vocabulary: &Vocabulary) -> f64 {
    let PairEdit { change, announced, landed, size, place, .. } = *edit;
    let fix = Fix { change, date: None, announced, landed, size, places: vec![place] };
    total(&Signals::of_fix(pair, &fix, vocabulary.log(&fix)).0)
}

/// Whether the signal describes one change or one place, and not the pair as a whole.
fn is_about_a_case(signal: Signal) -> bool {
    let of_change = matches!(signal, Announced | LogStatesPair | Silent | SmallChange | NotLanded);
    let of_line = matches!(signal, LineRewritten | NeighboursChanged | LineKept | OldRemains);
    let of_word = matches!(signal, RunningText | WholeIdentifier | LetterBesideWordInCode);
    of_change || of_line || of_word || matches!(signal, Person | Capitalised | SpellingTestData)
}
