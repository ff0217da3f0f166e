//! Applies what a person has decided about phrases, which outranks the model.

use super::token::{self, Token};
use crate::{Review, Reviews};
use rustc_hash::FxHashMap;
use std::ops::Range;
use typomine_text::prose::sentences::Shape;

pub struct PhraseReviews<'a> {
    /// The reviews of phrases, each with the [`token::key`] of its words. The map's key is that of
    /// the first word.
    by_first: FxHashMap<u32, Vec<(Vec<u32>, &'a Review)>>,
    decisions: Reviews<'a>,
}

impl<'a> PhraseReviews<'a> {
    pub fn new(reviews: &'a [Review]) -> Self {
        let mut by_first = FxHashMap::<u32, Vec<_>>::default();
        for review in reviews.iter().filter(|review| review.is_phrase()) {
            let keys: Vec<u32> =
                review.misspelling.split(' ').map(|word| token::key(word.as_bytes())).collect();
            by_first.entry(keys[0]).or_default().push((keys, review));
        }
        Self { by_first, decisions: Reviews::of(reviews) }
    }

    /// Each reviewed phrase of a sentence, with the indices of its words.
    pub fn find(&self, sentence: &[Token]) -> impl Iterator<Item = (Range<usize>, &'a Review)> {
        sentence.iter().enumerate().flat_map(move |(start, first)| {
            self.by_first.get(&first.key).into_iter().flatten().filter_map(move |(keys, review)| {
                let words = start..start + keys.len();
                let is_word =
                    |(token, key): (&Token, &u32)| token.key == *key && token.shape != Shape::Code;
                sentence
                    .get(words.clone())?
                    .iter()
                    .zip(keys)
                    .all(is_word)
                    .then_some((words, *review))
            })
        })
    }

    /// Whether a review forbids writing `right` in place of the words `place` of a sentence.
    ///
    /// A review that accepted the phrase forbids it too, since the reviewer's own correction is
    /// reported instead.
    pub fn overrule(&self, sentence: &[Token], place: Range<usize>, right: &str) -> bool {
        self.find(sentence).any(|(words, review)| {
            let is_inside = words.start < place.end && place.start < words.end;
            let corrected = || {
                let mut corrected: Vec<&str> = review.misspelling.split(' ').collect();
                let start = place.start.saturating_sub(words.start);
                let end = place.end.min(words.end) - words.start;
                corrected.splice(start..end, right.split_terminator(' '));
                corrected.join(" ")
            };
            let wrong = &review.misspelling;
            is_inside
                && (self.decisions.on_word(wrong).is_some()
                    || self.decisions.on_pair(wrong, &corrected()).is_some())
        })
    }
}
