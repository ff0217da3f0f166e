//! Finds the mistakes that are made of real words, such as `bigger then` and `the the`.
//!
//! [`suspects`] finds the places where a known confusion would make the sentence much likelier.
//! [`features`] describes each with the counts of the corpus, the [`network`] and the tree's own
//! [`habits`], and boosted trees turn those into a probability. `docs/fitting.md` has the method.

mod comparative;
pub mod confusions;
pub mod features;
mod file_sentences;
pub mod gaps;
pub mod habits;
mod judge;
mod locate;
mod model;
pub mod network;
pub mod ngrams;
mod proof;
pub mod read;
mod reason;
mod reviews;
pub mod schema;
mod sounds;
pub mod suspects;
mod suspicions;
mod tense;
#[cfg(test)]
mod tests;
pub mod token;
pub mod verdict;
pub mod vocabulary;

pub use file_sentences::FileSentences;
pub use judge::PhraseJudge;
pub use suspicions::{Suspicions, read_sentences};

use model::{NGRAMS, VOCABULARY};

/// About how often the corpus has a phrase of two or three words in lower case. It is 0 for one
/// that is too rare to be embedded, and `None` if the model does not know all of the words.
pub fn living_count(phrase: &str) -> Option<u32> {
    let ids: Option<Vec<_>> = phrase.split(' ').map(|word| VOCABULARY.id(word)).collect();
    let log_count = NGRAMS.log_count(match ids?[..] {
        [first, second] => ngrams::ngram([first, second]),
        [first, second, third] => ngrams::ngram([first, second, third]),
        _ => return None,
    });
    Some(if log_count > 0.0 { log_count.exp().round() as u32 } else { 0 })
}

/// The logarithm of how much more often than by chance the corpus has two words in a row. They are in
/// lower case. It is 0 if the model does not know both.
pub fn attraction(first: &str, second: &str) -> f32 {
    let pair = VOCABULARY.id(first).zip(VOCABULARY.id(second));
    pair.map_or(0.0, |pair| NGRAMS.attraction(pair.into(), &VOCABULARY))
}
