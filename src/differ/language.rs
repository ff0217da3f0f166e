//! Tells English from other languages by their small words.

use super::tokens::{Kind, Token, folded};
use crate::lexicon;
use std::ops::Add;

/// Counts of the whole words in some text.
#[derive(Debug, Clone, Copy, Default)]
pub struct Tally {
    words: usize,
    valid: usize,
    english: usize,
    foreign: usize,
}

impl Tally {
    pub fn of(tokens: &[Token<'_>]) -> Self {
        let mut tally = Self::default();
        let words = tokens.iter().filter(|token| token.kind == Kind::Word);
        // Capitals and single letters are as likely to be registers or variables.
        for token in words.filter(|token| token.text.chars().skip(1).any(|c| !c.is_uppercase())) {
            let word = folded(token.text);
            let is_valid = lexicon::is_valid(&word);
            let is_accented = !is_valid && word.chars().any(|c| !c.is_ascii() && c.is_alphabetic());
            tally.words += 1;
            tally.valid += usize::from(is_valid);
            tally.english += usize::from(lexicon::is_function_word(&word));
            tally.foreign += usize::from(is_accented || lexicon::is_foreign_word(&word));
        }
        tally
    }

    /// Whether it reads as text, and not as a directive or a list of options.
    pub fn is_wordy(self) -> bool {
        self.english > 0 || self.valid * 3 >= self.words * 2
    }

    pub fn is_english(self) -> bool {
        self.english >= 2 && self.valid * 3 >= self.words * 2
    }

    /// `around` is the whole hunk, which decides when the line says too little.
    pub fn is_foreign(self, around: Self, is_prose: bool) -> bool {
        let leans_foreign = |tally: Self| {
            tally.foreign >= 2 && tally.foreign > tally.english && tally.valid * 4 < tally.words * 3
        };
        let is_unknown = self.words >= 4 && self.english == 0 && self.valid <= 1;
        leans_foreign(self)
            || is_prose && is_unknown
            || (self.english < 2 && around.foreign >= 4 && leans_foreign(around))
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            words: self.words + other.words,
            valid: self.valid + other.valid,
            english: self.english + other.english,
            foreign: self.foreign + other.foreign,
        }
    }
}
