//! How often a tree itself uses the phrases in question, since a phrase that it uses often is its
//! jargon.
//!
//! A phrase is counted once for each pair of words that stand around it. So a mistake that was
//! copied with its sentence does not become a habit.

use super::token::{self, MARGIN, Sentences, Token, Window};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The uses of a phrase are counted only up to this number.
const MOST_USES: usize = 48;
/// The length in words of the longest phrase that is counted.
const LONGEST_PHRASE: usize = 3;
/// The number of sentences that one worker searches at a time.
const BATCH_SENTENCES: usize = 4096;

/// For each phrase that was asked about, the hashes of its distinct surroundings.
pub struct Habits(FxHashMap<u64, Vec<u64>>);

impl Habits {
    /// Counts the phrases of these `windows` in the sentences of a tree.
    pub fn count(sentences: &Sentences, windows: impl Iterator<Item = Window>) -> Self {
        let asked =
            windows.flat_map(|window| phrases(&window).map(|range| phrase(&window.tokens[range])));
        let mut habits = Self(asked.map(|phrase| (phrase, Vec::new())).collect());
        let search = |batch: Vec<usize>| {
            let mut found = Self(FxHashMap::default());
            batch.into_iter().for_each(|index| habits.search(sentences.get(index), &mut found));
            found
        };
        let batches = (0..sentences.count()).into_par_iter().chunks(BATCH_SENTENCES);
        let found: Vec<Self> = batches.map(search).collect();
        for (phrase, uses) in found.into_iter().flat_map(|found| found.0) {
            uses.into_iter().for_each(|surroundings| habits.add(phrase, surroundings));
        }
        habits
    }

    /// The tree's other uses of the window's word: alone, with the word before it, with the word
    /// after it, and with both. For a gap, they are those of the words that meet there.
    pub fn uses(&self, window: &Window) -> [usize; 4] {
        phrases(window).map(|range| {
            let own = surroundings(&window.tokens, range.clone());
            let uses = self.0.get(&phrase(&window.tokens[range])).map_or(&[][..], Vec::as_slice);
            uses.iter().filter(|&&other| other != own).count().min(MOST_USES - 1)
        })
    }

    fn search(&self, sentence: &[Token], found: &mut Self) {
        let padded = [&[Token::EDGE], sentence, &[Token::EDGE]].concat();
        for start in 0..padded.len() {
            for end in start + 1..=padded.len().min(start + LONGEST_PHRASE) {
                let phrase = phrase(&padded[start..end]);
                if self.0.contains_key(&phrase) {
                    found.add(phrase, surroundings(&padded, start..end));
                }
            }
        }
    }

    fn add(&mut self, phrase: u64, surroundings: u64) {
        let uses = self.0.entry(phrase).or_default();
        if uses.len() < MOST_USES && !uses.contains(&surroundings) {
            uses.push(surroundings);
        }
    }
}

/// Where the phrases that [`Habits::uses`] counts stand in a window.
fn phrases(window: &Window) -> [Range<usize>; 4] {
    let at = MARGIN;
    match window.width {
        0 => [at - 1..at + 1, at - 2..at + 1, at - 1..at + 2, at - 1..at + 1],
        _ => [at..at + 1, at - 1..at + 1, at..at + 2, at - 1..at + 2],
    }
}

fn phrase(tokens: &[Token]) -> u64 {
    token::hash(tokens.iter().map(|token| token.key))
}

/// A hash of the two words around a phrase. All names hash alike, since copies of a sentence often
/// differ only in their names.
fn surroundings(tokens: &[Token], phrase: Range<usize>) -> u64 {
    let id = |index: usize| tokens.get(index).unwrap_or(&Token::EDGE).id.into();
    token::hash([id(phrase.start.wrapping_sub(1)), id(phrase.end)])
}
