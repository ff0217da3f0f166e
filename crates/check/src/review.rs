//! A person's decision on a pair or a word, which overrides the learned verdict.

use anyhow::{Result, ensure};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Review {
    /// A word or a phrase, in lower case.
    pub misspelling: String,
    /// The correction that was decided on. `None` rejects the word whatever its correction.
    pub correction: Option<String>,
    pub accepted: bool,
}

impl Review {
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
