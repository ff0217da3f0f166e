//! Measures a tree by its English words. Encoded data gives a great many short words by chance, so a
//! count of all words would depend on it.

use crate::tree::WordIndex;
use rayon::prelude::*;
use typomine_text::lexicon;

/// Only listed words of at least this length are counted. They are about half of all words.
const SHORTEST: usize = 4;
const WORDS_PER_COUNTED: f32 = 2.0;

pub struct Size {
    /// For each word of the tree, by its number, whether it is counted.
    pub is_english: Vec<bool>,
    /// About how many words the tree has, counting each use.
    pub words: f32,
    /// How many different English words it has. Copies of a text add none.
    pub vocabulary: u32,
}

impl Size {
    pub fn of(index: &WordIndex) -> Self {
        let is_counted = |number: u32| {
            let word = index.word(number);
            word.len() >= SHORTEST && lexicon::is_listed(word)
        };
        let numbers = 0..index.counts().len() as u32;
        let is_english: Vec<bool> = numbers.into_par_iter().map(is_counted).collect();
        let mut uses = 0_u64;
        let mut vocabulary = 0;
        for (count, _) in index.counts().iter().zip(&is_english).filter(|(_, english)| **english) {
            uses += u64::from(count.uses);
            vocabulary += u32::from(count.uses > 0);
        }
        Self { is_english, words: WORDS_PER_COUNTED * uses.max(1) as f32, vocabulary }
    }
}
