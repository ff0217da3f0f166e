//! Counts how often a tree has some pairs of words in a row.

use super::file_words::FileWords;
use super::{HashFilter, WordIndex};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::atomic::{AtomicU32, Ordering};

/// The count of each pair that was asked about, by the numbers of its words.
#[derive(Default)]
pub struct Bigrams(FxHashMap<[u32; 2], AtomicU32>);

impl Bigrams {
    pub fn count(index: &WordIndex, pairs: impl Iterator<Item = [u32; 2]>) -> Self {
        if let Some(concordance) = index.concordance() {
            return Self(pairs.map(|pair| (pair, concordance.pair_count(pair).into())).collect());
        }
        let counts: FxHashMap<_, _> = pairs.map(|pair| (pair, AtomicU32::new(0))).collect();
        let mut filter = HashFilter::with_capacity(counts.len());
        counts.keys().for_each(|&pair| filter.insert(hash(pair)));
        let search = |(_, words): (usize, &FileWords)| {
            for (pair, are_neighbours) in words.pairs() {
                // The filter is asked first, since whether a word follows cannot be predicted.
                if filter.may_hold(hash(pair))
                    && are_neighbours
                    && let Some(count) = counts.get(&pair)
                {
                    count.fetch_add(1, Ordering::Relaxed);
                }
            }
        };
        if !counts.is_empty() {
            index.counted_files().for_each(search);
        }
        Self(counts)
    }

    /// How often the tree has a pair that was asked about.
    pub fn get(&self, pair: [u32; 2]) -> u32 {
        self.0.get(&pair).map_or(0, |count| count.load(Ordering::Relaxed))
    }
}

#[inline(always)]
fn hash([first, second]: [u32; 2]) -> u64 {
    (u64::from(first) << 22 | u64::from(second)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
