//! Applies people's decisions about words and pairs, which outrank the signals.

use crate::model::{Class, Pair, Review, Verdict};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use typomine_text::lexicon;

/// The confidence of a pair that a person accepted.
pub const CERTAIN: f64 = 1.0;

pub struct Reviews<'a> {
    decisions: typomine_check::Reviews<'a>,
    /// The accepted corrections, as the person wrote them.
    spellings: FxHashMap<String, &'a str>,
}

impl<'a> Reviews<'a> {
    pub fn of(reviews: &'a [Review]) -> Self {
        let accepted = reviews.iter().filter(|review| review.accepted && !review.is_phrase());
        let corrections = accepted.filter_map(|review| review.correction.as_deref());
        Self {
            decisions: typomine_check::Reviews::of(reviews),
            spellings: corrections
                .map(|correction| (correction.to_lowercase(), correction))
                .collect(),
        }
    }

    pub fn decision(&self, old: &str, new: &str) -> Option<bool> {
        self.decisions.on_pair(old, new)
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
                && self.decisions.on_word(&pair.old) != Some(true) =>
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
