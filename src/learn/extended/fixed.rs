//! Looks up the entries by what they imply of other words.

use super::forms::{Form, forms_of};
use crate::learn::certainty;
use crate::model::Entry;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use typomine_text::lexicon::{self, Standing};

/// The fixes of related misspellings give a correction at most this many votes, since they were not
/// fixes of the word itself.
const MOST_VOTES_OF_FORMS: u32 = 3;

/// The entries of a dictionary, indexed.
pub struct Fixed<'a> {
    /// The entries of each misspelling, the best first.
    pub(super) by_word: FxHashMap<&'a str, &'a [Entry]>,
    /// The entries of each correction, which is in lower case.
    pub(super) by_correction: FxHashMap<String, Vec<&'a Entry>>,
    /// The words that a prediction may be corrected to: the listed ones, and the corrections that
    /// are rare or regularly formed English.
    pub(super) words: FxHashSet<&'a str>,
    /// The entries that each word is another form of, in the order of the dictionary.
    pub(super) by_form: FxHashMap<String, Vec<Relative<'a>>>,
}

/// An entry, as seen from another form of its misspelling.
pub struct Relative<'a> {
    pub entry: &'a Entry,
    /// The matching form of the entry's correction.
    pub correction: String,
}

pub fn is_plain(word: &str) -> bool {
    word.bytes().all(|letter| letter.is_ascii_lowercase())
}

fn is_english(word: &str) -> bool {
    is_plain(word) && (lexicon::standing(word) <= Standing::Rare || lexicon::is_derived(word))
}

pub fn sum_of_fixes<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> u32 {
    entries.into_iter().map(|entry| entry.fixes as u32).sum()
}

impl<'a> Fixed<'a> {
    /// Takes entries that are sorted by misspelling, with the best correction of each first.
    pub fn of(entries: &'a [Entry]) -> Self {
        let same_word = entries.chunk_by(|a, b| a.misspelling == b.misspelling);
        let by_word = same_word.map(|same| (&*same[0].misspelling, same)).collect();
        let mut by_correction = FxHashMap::<String, Vec<&Entry>>::default();
        for entry in entries {
            by_correction.entry(entry.correction.to_lowercase()).or_default().push(entry);
        }
        let corrections: FxHashSet<&str> = entries.iter().map(|entry| &*entry.correction).collect();
        let english: Vec<&str> =
            corrections.into_iter().filter(|right| is_english(right)).collect();
        let mut words: FxHashSet<&str> = english.iter().copied().collect();
        words.extend(lexicon::valid_words().map(|word| -> &str { word }));
        let forms: FxHashMap<&str, Vec<Form>> = (english.into_par_iter())
            .map(|right| (right, forms_of(right, |form| words.contains(form))))
            .collect();
        let mut by_form = FxHashMap::<String, Vec<Relative<'a>>>::default();
        for entry in entries.iter().filter(|entry| is_plain(&entry.misspelling)) {
            for form in forms.get(&*entry.correction).into_iter().flatten() {
                if let Some(word) = form.misspelled(&entry.misspelling, &entry.correction) {
                    let relative = Relative { entry, correction: form.spelling() };
                    by_form.entry(word).or_default().push(relative);
                }
            }
        }
        Self { by_word, by_correction, words, by_form }
    }

    /// The possible corrections of a word in lower case, each with its share of the likelihood, the
    /// likeliest first.
    pub fn corrections(&self, word: &str) -> Vec<(String, f32)> {
        let near = certainty::near_words(word, |right| self.words.contains(right)).into_iter();
        let mut votes: BTreeMap<String, u32> = near.map(|right| (right, 0)).collect();
        for Relative { entry, correction } in self.by_form.get(word).into_iter().flatten() {
            let votes = votes.entry(correction.clone()).or_default();
            *votes = (*votes + entry.fixes.max(1) as u32).min(MOST_VOTES_OF_FORMS);
        }
        for entry in self.by_word.get(word).copied().unwrap_or_default() {
            *votes.entry(entry.correction.to_lowercase()).or_default() += entry.fixes as u32;
        }
        let mut shares = certainty::shares(word, votes);
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        shares
    }

    /// The entries that `word` is another form of, if its correction is `right`.
    pub(super) fn relatives(&self, word: &str, right: &str) -> Vec<&'a Entry> {
        let all = self.by_form.get(word).into_iter().flatten();
        all.filter(|relative| relative.correction == right).map(|relative| relative.entry).collect()
    }

    /// The entries whose correction is this word.
    pub(super) fn misspellings(&self, right: &str) -> &[&'a Entry] {
        self.by_correction.get(right).map_or(&[], Vec::as_slice)
    }
}
