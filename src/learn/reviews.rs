//! Applies people's decisions about words and pairs, which outrank the signals.

use crate::model::{Class, Pair, Review, Verdict};
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;
use typomine_text::lexicon;

/// The confidence of a pair that a person accepted.
pub const CERTAIN: f64 = 1.0;

pub struct Reviews<'a> {
    /// Whether a review accepted the pair, by misspelling and correction in lower case. A review
    /// with no correction applies to every pair of its misspelling.
    decisions: FxHashMap<(&'a str, Option<String>), bool>,
    /// The accepted corrections, as the person wrote them.
    spellings: FxHashMap<String, &'a str>,
    misspellings: FxHashSet<&'a str>,
}

impl<'a> Reviews<'a> {
    pub fn of(reviews: &'a [Review]) -> Self {
        let key = |review: &'a Review| {
            (review.misspelling.as_str(), review.correction.as_deref().map(str::to_lowercase))
        };
        let accepted = || reviews.iter().filter(|review| review.accepted && !review.is_phrase());
        let corrections = accepted().filter_map(|review| review.correction.as_deref());
        Self {
            decisions: reviews.iter().map(|review| (key(review), review.accepted)).collect(),
            spellings: corrections
                .map(|correction| (correction.to_lowercase(), correction))
                .collect(),
            misspellings: accepted().map(|review| review.misspelling.as_str()).collect(),
        }
    }

    pub fn decision(&self, old: &str, new: &str) -> Option<bool> {
        if self.decisions.is_empty() {
            return None;
        }
        let keys = [(old, Some(new.to_owned())), (old, None)];
        keys.iter().find_map(|key| self.decisions.get(key).copied())
    }

    pub fn rejects(&self, old: &str, new: &str) -> bool {
        self.decision(old, new) == Some(false)
    }

    pub fn apply(&self, pair: &mut Pair) {
        match self.decision(&pair.old, &pair.new) {
            Some(true) => {
                (pair.verdict, pair.class, pair.confidence) =
                    (Verdict::Accepted, Class::Misspelling, CERTAIN);
                pair.reason = Cow::Borrowed("a review accepted it");
            }
            Some(false) => {
                pair.confidence = 0.0;
                pair.reject("a review rejected it");
            }
            None if self.spellings.contains_key(&pair.old)
                && !self.misspellings.contains(pair.old.as_str()) =>
            {
                pair.reject("a review accepted the old word as a correction");
            }
            None => {}
        }
    }

    /// The correction as an entry has it: in lower case, unless it is a name.
    pub fn spelling(&self, correction: String) -> String {
        let known =
            self.spellings.get(&correction).copied().or_else(|| lexicon::capitalised(&correction));
        known.map_or(correction, str::to_owned)
    }
}
