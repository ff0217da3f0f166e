//! Finds the mistakes that are made of real words, such as `bigger then` and `the the`.
//!
//! [`suspects`] finds the places where a known confusion would make the sentence much likelier.
//! [`features`] describes each with the counts of the corpus, the [`network`] and the tree's own
//! [`habits`], and boosted trees turn those into a probability. `docs/fitting.md` has the method.

pub mod confusions;
pub mod features;
pub mod habits;
mod locate;
mod model;
pub mod network;
pub mod ngrams;
mod proof;
pub mod read;
mod reason;
mod reviews;
pub mod schema;
pub mod suspects;
#[cfg(test)]
mod tests;
pub mod token;
pub mod verdict;
pub mod vocabulary;

use crate::tree::Files;
use crate::{Finding, Review};
use locate::Locator;
use model::{Model, NGRAMS, VOCABULARY};
use rayon::prelude::*;
use read::TreeText;
use reviews::PhraseReviews;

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

/// The mistakes in the sentences of a tree, in no fixed order.
pub fn find(files: &dyn Files, reviews: &[Review]) -> Vec<Finding> {
    let (model, mut text) = rayon::join(Model::embedded, || TreeText::read(files));
    let vocabulary = model.usage().vocabulary;
    text.sentences.tokens.par_iter_mut().for_each(|token| *token = vocabulary.identify(*token));
    let mut verdicts = model.judge(&text.sentences);
    let reviews = PhraseReviews::new(reviews);
    for sentence in text.sentences.iter().filter(|sentence| reviews.find(sentence).next().is_some())
    {
        verdicts.entry(token::fingerprint(sentence)).or_default();
    }
    // Only the few files with a mistake are read again, so no other word's offset is ever kept.
    let has_mistake = |(_, sentences): &&(usize, Vec<u64>)| {
        sentences.iter().any(|fingerprint| verdicts.contains_key(fingerprint))
    };
    let locator = Locator { usage: model.usage(), verdicts: &verdicts, reviews: &reviews };
    text.files
        .par_iter()
        .filter(has_mistake)
        .flat_map_iter(|&(file, _)| locator.findings(files, file))
        .collect()
}
