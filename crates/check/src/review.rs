//! A person's decision on a pair or a word, which overrides the learned verdict.

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Review {
    /// A word or a phrase, in lower case.
    pub misspelling: String,
    /// The correction that was decided on. `None` rejects the word whatever its correction.
    pub correction: Option<String>,
    pub accepted: bool,
}

impl Review {
    /// The reason that is given with a finding which a review settles.
    pub(crate) const REASON: &str = "A review has accepted this correction.";

    /// Validates and normalises the words that a person typed. The correction keeps its capitals,
    /// since it may be a name.
    pub fn new(wrong: &str, right: Option<&str>, accepted: bool) -> Result<Self> {
        let tidy = |text: &str| -> Result<String> {
            let text = text.trim().replace('’', "'");
            let is_syntax =
                text.contains("->") || text.contains(|c: char| c.is_control() || c == '#');
            ensure!(!text.is_empty() && !is_syntax, "{text:?} is not a word");
            Ok(text.split_whitespace().collect::<Vec<_>>().join(" "))
        };
        let misspelling = tidy(wrong)?.to_lowercase();
        let correction = right.map(tidy).transpose()?;
        let is_same = correction.as_ref().is_some_and(|right| right.to_lowercase() == misspelling);
        ensure!(!is_same, "{misspelling:?} cannot be its own correction");
        Ok(Self { misspelling, correction, accepted })
    }

    /// Whether the review is about several words, such as `bigger then`.
    pub fn is_phrase(&self) -> bool {
        self.misspelling.contains(' ')
    }

    /// The old and new word in lower case, if the review accepts a pair.
    pub fn accepted_pair(&self) -> Option<(&str, String)> {
        let correction = self.correction.as_ref().filter(|_| self.accepted)?;
        Some((&self.misspelling, correction.to_lowercase()))
    }
}

/// Says which review wins where several speak of one word or phrase. A decision on a pair outranks
/// one on its whole word, because a later rejection of the word would have replaced it.
#[derive(Default)]
pub struct Reviews<'a>(FxHashMap<&'a str, Vec<&'a Review>>);

impl<'a> Reviews<'a> {
    pub fn of(reviews: &'a [Review]) -> Self {
        let mut by_misspelling = FxHashMap::<_, Vec<_>>::default();
        for review in reviews {
            by_misspelling.entry(review.misspelling.as_str()).or_default().push(review);
        }
        Self(by_misspelling)
    }

    /// Whether `wrong` was accepted or rejected as a misspelling of `right`, which is in lower case.
    pub fn on_pair(&self, wrong: &str, right: &str) -> Option<bool> {
        let reviews = self.0.get(wrong)?;
        let is_on_pair = |review: &&&Review| {
            review.correction.as_ref().is_some_and(|correction| correction.to_lowercase() == right)
        };
        let on_word = || reviews.iter().find(|review| review.correction.is_none());
        reviews.iter().find(is_on_pair).or_else(on_word).map(|review| review.accepted)
    }

    /// Whether `wrong` was accepted or rejected as a misspelling at all. The rejection of a single
    /// correction does not say.
    pub fn on_word(&self, wrong: &str) -> Option<bool> {
        let reviews = self.0.get(wrong)?.iter();
        let deciding = reviews.filter(|review| review.accepted || review.correction.is_none());
        deciding.map(|review| review.accepted).max()
    }

    /// Whether reviews rule out `right` as a correction to offer for `wrong`. They do so by
    /// rejecting it, or by accepting only other corrections.
    pub fn rule_out(&self, wrong: &str, right: &str) -> bool {
        match self.on_pair(wrong, right) {
            Some(accepted) => !accepted,
            None => self.on_word(wrong).is_some(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decision_on_a_pair_outranks_one_on_its_word() {
        let reviews = [
            ("tabel", None, false),
            ("tabel", Some("Table"), true),
            ("referer", None, false),
            ("wich", Some("witch"), false),
        ];
        let reviews =
            reviews.map(|(wrong, right, accepted)| Review::new(wrong, right, accepted).unwrap());
        let reviews = Reviews::of(&reviews);
        assert_eq!(reviews.on_pair("tabel", "table"), Some(true));
        assert_eq!(reviews.on_pair("tabel", "label"), Some(false));
        assert_eq!(reviews.on_pair("wich", "which"), None);
        assert_eq!(reviews.on_word("tabel"), Some(true));
        assert_eq!(reviews.on_word("referer"), Some(false));
        assert_eq!(reviews.on_word("wich"), None);
    }

    #[test]
    fn an_accepted_correction_rules_out_the_others() {
        let reviews = [Review::new("wich", Some("which"), true).unwrap()];
        let reviews = Reviews::of(&reviews);
        assert!(reviews.rule_out("wich", "witch"));
        assert!(!reviews.rule_out("wich", "which") && !reviews.rule_out("teh", "the"));
    }
}
