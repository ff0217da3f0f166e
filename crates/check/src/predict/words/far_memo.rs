//! Remembers the words that are several slips away from the unknown words of a tree. Searching for them
//! is the slowest part of judging a large tree again, and the answers seldom change.

use crate::cache::{Key, Memo};
use rustc_hash::FxHashMap;
use std::sync::{Mutex, PoisonError};
use typomine_text::lexicon::{self, SlipRates};
use xxhash_rust::xxh3::xxh3_64;

/// The words are dealt into this many groups, and each is remembered whole. So a new word makes only its
/// own group be searched again.
const GROUPS: usize = 128;

/// Nothing is remembered of fewer words than this, such as those of one file.
const FEWEST_WORDS: usize = 2000;

/// Each word that may have been meant, with its [`lexicon::FarWord::margin`].
pub type FarWords = Vec<(String, f32)>;

pub struct FarMemo<'a> {
    memo: &'a Memo,
    slips: &'a SlipRates,
    groups: Vec<Group>,
}

struct Group {
    /// The key that stands for the group's words and for the rates of slips.
    key: Key,
    /// Whether the memo had the group.
    is_remembered: bool,
    answers: Mutex<FxHashMap<String, FarWords>>,
}

impl<'a> FarMemo<'a> {
    /// Takes all the words that may be asked about, in any order.
    pub fn new(words: &[&str], slips: &'a SlipRates, memo: &'a Memo) -> Self {
        let mut sums = vec![0_u64; if words.len() < FEWEST_WORDS { 0 } else { GROUPS }];
        for hash in words.iter().map(|word| xxh3_64(word.as_bytes())) {
            if let Some(sum) = sums.get_mut(hash as usize % GROUPS) {
                *sum = sum.wrapping_add(hash);
            }
        }
        let rates = if sums.is_empty() { 0 } else { slips.digest() };
        let group = |sum: u64| {
            let key = Key::of(&("far words", rates, sum));
            let answers: Option<Vec<(String, FarWords)>> = memo.get(key);
            let is_remembered = answers.is_some();
            Group {
                key,
                is_remembered,
                answers: Mutex::new(answers.into_iter().flatten().collect()),
            }
        };
        Self { memo, slips, groups: sums.into_iter().map(group).collect() }
    }

    /// What [`lexicon::far_words`] gives.
    pub fn of(&self, word: &str) -> FarWords {
        let search = || -> FarWords {
            let found = lexicon::far_words(word, self.slips).into_iter();
            found.map(|far| (far.word.to_owned(), far.margin)).collect()
        };
        let Some(group) = self.groups.get(xxh3_64(word.as_bytes()) as usize % GROUPS) else {
            return search();
        };
        let answers = || group.answers.lock().unwrap_or_else(PoisonError::into_inner);
        let known = answers().get(word).cloned();
        known.unwrap_or_else(|| {
            let found = search();
            answers().insert(word.to_owned(), found.clone());
            found
        })
    }

    /// Puts the answers of the new groups into the memo.
    pub fn save(self) {
        for group in self.groups.into_iter().filter(|group| !group.is_remembered) {
            let answers = group.answers.into_inner().unwrap_or_else(PoisonError::into_inner);
            self.memo.put(group.key, &Vec::from_iter(answers));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_remembered_for_the_same_words_and_rates() {
        let mut words = Vec::from_iter(lexicon::valid_words().take(FEWEST_WORDS));
        words.push("parralell");
        let memo = Memo::default();
        let first = FarMemo::new(&words, SlipRates::embedded(), &memo);
        let found = first.of("parralell");
        first.save();
        let second = FarMemo::new(&words, SlipRates::embedded(), &memo);
        assert!(second.groups.iter().all(|group| group.is_remembered));
        assert_eq!((&*found[0].0, second.of("parralell")), ("parallel", found.clone()));
        assert_ne!(FarMemo::new(&words, &SlipRates::default(), &memo).of("parralell"), found);
    }
}
