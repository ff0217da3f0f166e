//! A person's decision, which outranks the miner's.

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
    /// Checks words that a person typed. The correction keeps its capitals, as a name needs.
    pub fn new(wrong: &str, right: Option<&str>, accepted: bool) -> Result<Self> {
        let tidy = |text: &str| -> Result<String> {
            let text = text.trim().replace('’', "'");
            let is_syntax =
                text.contains("->") || text.contains(|c: char| c.is_control() || c == '#');
            ensure!(!text.is_empty() && !is_syntax, "{text:?} is not a word");
            Ok(text.split_whitespace().collect::<Vec<_>>().join(" "))
        };
        let (misspelling, correction) = (tidy(wrong)?.to_lowercase(), right.map(tidy).transpose()?);
        let is_same = correction.as_ref().is_some_and(|right| right.to_lowercase() == misspelling);
        ensure!(!is_same, "{misspelling:?} cannot be its own correction");
        Ok(Self { misspelling, correction, accepted })
    }

    /// Whether it is about several words, such as `bigger then`.
    pub fn is_phrase(&self) -> bool {
        self.misspelling.contains(' ')
    }

    /// The words of the pair that it accepts, in lower case like those of every pair.
    pub fn accepted_pair(&self) -> Option<(&str, String)> {
        let correction = self.correction.as_ref().filter(|_| self.accepted)?;
        Some((&self.misspelling, correction.to_lowercase()))
    }
}
