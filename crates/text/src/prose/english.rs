//! Tells English from other languages by their function words, such as `the` and `und`.

use super::tokens::{Kind, Token, folded, tokenize};
use crate::lexicon;
use std::ops::Add;

/// How many whole words a text has, and how many of them are valid English, small English words
/// such as `the`, or foreign.
#[derive(Debug, Clone, Copy, Default)]
pub struct LanguageMix {
    words: usize,
    valid: usize,
    english: usize,
    foreign: usize,
}

impl LanguageMix {
    pub fn of(tokens: &[Token<'_>]) -> Self {
        let mut mix = Self::default();
        let words = tokens.iter().filter(|token| token.kind == Kind::Word);
        // Words in capitals and single letters are skipped, since they are often names in code.
        for token in words.filter(|token| token.text.chars().skip(1).any(|c| !c.is_uppercase())) {
            let word = folded(token.text);
            let is_valid = lexicon::is_valid(&word);
            let is_accented = !is_valid && word.chars().any(|c| !c.is_ascii() && c.is_alphabetic());
            mix.words += 1;
            mix.valid += usize::from(is_valid);
            mix.english += usize::from(lexicon::is_function_word(&word));
            mix.foreign += usize::from(is_accented || lexicon::is_foreign_word(&word));
        }
        mix
    }

    pub fn of_text(text: &str) -> Self {
        let mut tokens = Vec::new();
        tokenize(text, 0, &mut tokens);
        Self::of(&tokens)
    }

    /// Whether a long text is in another language that has the Latin alphabet or spaces.
    pub fn is_mostly_foreign(self) -> bool {
        self.foreign >= 6 && self.foreign > self.english * 2 && self.valid * 5 < self.words * 3
    }

    /// The share of the words that are valid English. The total is raised by two, so that a very
    /// short text cannot score high.
    pub fn valid_share(self) -> f32 {
        self.valid as f32 / (self.words + 2) as f32
    }

    /// Whether it reads as text, and not as a directive or a list of options.
    pub fn is_wordy(self) -> bool {
        self.english > 0 || self.valid * 3 >= self.words * 2
    }

    /// Whether it is surely a sentence in English.
    pub fn is_english(self) -> bool {
        self.english >= 2 && self.valid * 3 >= self.words * 2
    }

    /// Whether it is in English, with hardly a word of another language.
    pub fn is_only_english(self) -> bool {
        self.is_english() && self.foreign * 10 <= self.english
    }

    /// Whether a line is in another language. `around` is the text around it, which decides when
    /// the line says too little.
    pub fn is_foreign(self, around: Self, is_prose: bool) -> bool {
        let leans_foreign = |mix: Self| {
            mix.foreign >= 2 && mix.foreign > mix.english && mix.valid * 4 < mix.words * 3
        };
        let is_unknown = self.words >= 4 && self.english == 0 && self.valid <= 1;
        leans_foreign(self)
            || is_prose && is_unknown
            || (self.english < 2 && around.foreign >= 4 && leans_foreign(around))
    }
}

impl Add for LanguageMix {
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
