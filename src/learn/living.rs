//! Decides whether a word is wrong wherever it stands. One fix does not prove that: `offsetof` was
//! a typo of `offset of` in one comment, and is used on purpose in a thousand files.

use super::reviews::CERTAIN;
use crate::model::{Pair, Verdict, WordUse};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use typomine_text::lexicon::{self, Meaning, corpus};

/// The evidence from the whole database on whether suspected misspellings are in use on purpose.
#[derive(Default)]
pub struct Living {
    /// How the stored trees use each of the words.
    pub trees: FxHashMap<String, WordUse>,
    pub millions_of_changes: u32,
}

/// The old words of accepted pairs that are not plain typos, each with its meaning.
pub struct Meanings(FxHashMap<String, Meaning>);

impl Meanings {
    /// Decides for each old word of the sorted `pairs` whether people ever mean it. A word is a
    /// typo if a person accepted one of its pairs.
    pub fn of(pairs: &[Pair], living: &Living) -> Self {
        let meaning = |same: &[Pair]| {
            let accepted = || same.iter().filter(|pair| pair.verdict == Verdict::Accepted);
            let word = &same[0].old;
            let fixes = accepted().map(|pair| pair.fixes.len() as u32).sum();
            if fixes == 0 || accepted().any(|pair| pair.confidence == CERTAIN) {
                return None;
            }
            let stored = living.trees.get(word).copied().unwrap_or_default();
            let own = WordUse { fixes, millions_of_changes: living.millions_of_changes, ..stored };
            let meaning = lexicon::meaning(word, corpus::usage(word), own);
            (meaning != Meaning::Typo).then(|| (word.clone(), meaning))
        };
        Self(pairs.par_chunk_by(|a, b| a.old == b.old).filter_map(meaning).collect())
    }

    pub fn is_meant(&self, word: &str) -> bool {
        self.0.get(word) == Some(&Meaning::Meant)
    }

    pub fn is_disputed(&self, word: &str) -> bool {
        self.0.get(word) == Some(&Meaning::Disputed)
    }
}
