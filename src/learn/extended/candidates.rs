//! Proposes the words that could be added to a dictionary, and rules out those that may be meant.

use super::features::{Case, slip_likelihood};
use super::fixed::{Fixed, is_plain, sum_of_fixes};
use crate::model::{Forecast, Ground, WordUse, Writings};
use rayon::prelude::*;
use std::ops::RangeInclusive;
use typomine_text::lexicon::{self, Meaning, Standing, each_one_edit_away};

/// The lengths of a predicted word. A shorter one is too often an abbreviation.
const LETTERS: RangeInclusive<usize> = 5..=24;

/// A correction must be in this many projects of the corpus. A rarer word is less likely than some
/// name or term that no list has.
const PROJECTS_OF_A_CORRECTION: u32 = 3;

/// A slip that nobody made is proposed if its rate, times the number of known misspellings of its
/// word, is at least this. A dropped `e` has a rate of 10, and a word's rates add up to about 150.
const LIKELY_SLIP: f32 = 4.0;

/// All that is known when a dictionary is extended.
pub struct Evidence<'a> {
    pub fixed: &'a Fixed<'a>,
    pub writings: &'a Writings,
    /// How the corpus uses a word. Training leaves some projects out of it.
    pub corpus: &'a (dyn Fn(&str) -> WordUse + Sync),
}

/// A word that has an entry, or could get one.
pub struct Candidate {
    pub word: String,
    /// The likeliest correction, in lower case.
    pub correction: String,
    pub meaning: Meaning,
    /// Its chance is still 0.
    pub forecast: Forecast,
    pub features: Vec<f32>,
}

impl Evidence<'_> {
    /// All the candidates, sorted.
    pub fn candidates(&self) -> Vec<Candidate> {
        let mut words: Vec<String> = (self.fixed.words.par_iter())
            .filter(|right| self.may_correct(right))
            .flat_map_iter(|right| self.slips_of(right))
            .collect();
        words.extend(self.fixed.by_form.keys().cloned());
        words.extend(self.fixed.by_word.keys().map(|&word| word.to_owned()));
        words.par_sort_unstable();
        words.dedup();
        words.par_iter().filter_map(|word| self.candidate(word)).collect()
    }

    /// The word as a candidate, unless it may be meant or nothing speaks for it.
    pub fn candidate(&self, word: &str) -> Option<Candidate> {
        let is_fixed = self.fixed.by_word.contains_key(word);
        let meaning = if is_fixed { Meaning::Typo } else { self.meaning(word) };
        if meaning == Meaning::Meant {
            return None;
        }
        let corrections = self.fixed.corrections(word);
        let (right, share) = corrections.first()?;
        let forecast = if is_fixed { Forecast::default() } else { self.ground(word, right)? };
        let case = Case {
            word,
            right,
            share: *share,
            rivals: corrections.len() - 1,
            fixed: self.fixed,
            writings: self.writings,
            corpus: self.corpus,
        };
        let features = case.features();
        Some(Candidate {
            word: word.into(),
            correction: right.clone(),
            meaning,
            forecast,
            features,
        })
    }

    fn may_correct(&self, right: &str) -> bool {
        is_plain(right) && (self.corpus)(right).projects >= PROJECTS_OF_A_CORRECTION
    }

    /// The spellings one edit from a valid word that somebody wrote, or that are likely.
    fn slips_of(&self, right: &str) -> Vec<String> {
        let mut slips = Vec::new();
        let misspellings = self.fixed.misspellings(right).len();
        each_one_edit_away(right, |spelling| {
            let Ok(word) = str::from_utf8(spelling) else { return };
            if has_shape_of_word(word)
                && (self.places(word) > 0 || is_likely_slip(word, right, misspellings))
            {
                slips.push(word.to_owned());
            }
        });
        slips
    }

    /// The number of logs and files that have the word.
    fn places(&self, word: &str) -> u32 {
        let logs = self.writings.logs.get(word).map_or(0, |usage| usage.changes);
        logs + self.writings.trees.get(word).map_or(0, |usage| usage.files)
    }

    /// Whether people mean a word that has no entry. It is held to the rules for a word that a large
    /// database fixed once, except that the forest weighs how many trees share it. It also counts
    /// as meant if it is a correction, or if any project has it in another language.
    fn meaning(&self, word: &str) -> Meaning {
        let corpus = (self.corpus)(word);
        if corpus.translating_projects > 0
            || self.fixed.by_correction.contains_key(word)
            || !may_be_predicted(word)
        {
            return Meaning::Meant;
        }
        let WordUse { files, uses, .. } =
            self.writings.trees.get(word).copied().unwrap_or_default();
        let own = WordUse { files, uses, fixes: 1, millions_of_changes: 1, ..WordUse::default() };
        lexicon::meaning(word, corpus, own)
    }

    /// What speaks for a word with no entry as a misspelling of `right`, if anything does.
    fn ground(&self, word: &str, right: &str) -> Option<Forecast> {
        if !self.may_correct(right) || lexicon::is_regional_variant(word, right) {
            return None;
        }
        let relative =
            self.fixed.relatives(word, right).into_iter().max_by_key(|entry| entry.fixes);
        let places = self.places(word);
        let others = self.fixed.misspellings(right);
        let (ground, based_on, support) = match relative {
            Some(entry) => (Ground::Form, &*entry.misspelling, entry.fixes as u32),
            None if places > 0 => (Ground::Written, right, places),
            None if is_likely_slip(word, right, others.len()) => {
                (Ground::Slip, right, sum_of_fixes(others.iter().copied()))
            }
            None => return None,
        };
        Some(Forecast { ground, based_on: based_on.to_owned(), support, chance: 0.0 })
    }
}

/// Whether the spelling alone allows a prediction: no list has it, and it is not regularly formed.
pub fn may_be_predicted(word: &str) -> bool {
    has_shape_of_word(word)
        && lexicon::standing(word) == Standing::Unknown
        && !lexicon::is_derived(word)
}

fn has_shape_of_word(word: &str) -> bool {
    LETTERS.contains(&word.len()) && is_plain(word)
}

/// `misspellings` is the number of known misspellings of `right`. A single one is no habit.
fn is_likely_slip(word: &str, right: &str, misspellings: usize) -> bool {
    misspellings > 1 && slip_likelihood(word, right).exp() * misspellings as f32 >= LIKELY_SLIP
}
