//! Says where each word of a tree stands, and how often each pair of words does.
//!
//! One run of the checker is quickest if it searches all the words of the tree a few times. An editor
//! asks again after every key, so there the answers are worked out once and kept up to date.

use super::file_words::FileWords;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

/// One use of a word: the index of its file, and its position among the words of that file.
pub type Occurrence = (u32, u32);

#[derive(Default)]
pub struct Concordance {
    /// The sorted uses of each word that is kept, by its number.
    occurrences: Vec<Vec<Occurrence>>,
    pairs: FxHashMap<[u32; 2], u32>,
}

impl Concordance {
    /// Adds a file. `is_kept` chooses the words whose uses are kept, by their numbers.
    pub fn add(&mut self, file: usize, words: &FileWords, is_kept: impl Fn(u32) -> bool) {
        let file = file as u32;
        let numbers = words.iter().map(|word| word.number());
        let mut kept = Vec::from_iter(numbers.zip(0_u32..).filter(|(word, _)| is_kept(*word)));
        kept.sort_unstable();
        for same in kept.chunk_by(|a, b| a.0 == b.0) {
            let word = same[0].0 as usize;
            self.occurrences.resize_with(self.occurrences.len().max(word + 1), Vec::new);
            let all = &mut self.occurrences[word];
            let at = all.partition_point(|(other, _)| *other < file);
            all.splice(at..at, same.iter().map(|&(_, position)| (file, position)));
        }
        for (pair, _) in words.pairs().filter(|(_, are_neighbours)| *are_neighbours) {
            *self.pairs.entry(pair).or_default() += 1;
        }
    }

    /// Takes back what [`Self::add`] did with the same words.
    pub fn remove(&mut self, file: usize, words: &FileWords) {
        let file = file as u32;
        for word in words.distinct() {
            if let Some(all) = self.occurrences.get_mut(word as usize) {
                let start = all.partition_point(|(other, _)| *other < file);
                let end = all.partition_point(|(other, _)| *other <= file);
                all.drain(start..end);
            }
        }
        for (pair, _) in words.pairs().filter(|(_, are_neighbours)| *are_neighbours) {
            if let Entry::Occupied(mut count) = self.pairs.entry(pair) {
                *count.get_mut() -= 1;
                if *count.get() == 0 {
                    count.remove();
                }
            }
        }
    }

    /// The uses of a word that is kept, in order.
    pub fn occurrences(&self, word: u32) -> &[Occurrence] {
        self.occurrences.get(word as usize).map_or(&[], Vec::as_slice)
    }

    /// How often two words are neighbours, in this order.
    pub fn pair_count(&self, pair: [u32; 2]) -> u32 {
        self.pairs.get(&pair).copied().unwrap_or_default()
    }
}
