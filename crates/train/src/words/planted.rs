//! Plants misspellings in the sentences of a tree.
//!
//! Nearly every typo that the corpus fixed is of a word that programs use all the time. Planted ones
//! show the model how a typo of any other word looks: nobody has fixed it, and its correction is nowhere
//! in the tree.

use crate::random::Random;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use typomine::training::PastFix;
use typomine_text::lexicon::{self, SlipRates, slip};
use xxhash_rust::xxh3::xxh3_64;

/// The chance that a word which no other project has is misspelled, for each of its letters.
const CHANCE_PER_LETTER: f32 = 0.02;

/// That chance is divided by the number of the corpus's files with the word, raised to this power.
const USE_EXPONENT: f32 = 0.6;

/// The share of the planted misspellings that have two slips.
const TWO_SLIPS: f32 = 0.2;

/// The most letters that a slip replaces or types.
const LONGEST_SLIP: usize = 3;

/// The weight of a planted misspelling, where that of a real one is 1.
pub const WEIGHT: f32 = 1.25;

pub struct Planter<'a> {
    /// What was typed for some letters, by those letters with one more on each side. `^` and `$` stand
    /// for the ends of a word.
    typed_for: FxHashMap<String, BTreeSet<&'a str>>,
    rates: &'a SlipRates,
}

impl<'a> Planter<'a> {
    pub fn new(fixes: &'a [PastFix], rates: &'a SlipRates) -> Self {
        let mut typed_for = FxHashMap::<String, BTreeSet<&str>>::default();
        for fix in fixes.iter().filter(|fix| is_plain(&fix.wrong) && is_plain(&fix.right)) {
            let (typed, meant) = slip::difference(&fix.wrong, &fix.right);
            if typed.len().max(meant.len()) <= LONGEST_SLIP {
                let start = fix.wrong.bytes().zip(fix.right.bytes()).take_while(|(a, b)| a == b);
                let padded = format!("^{}$", fix.right);
                let letters = &padded[start.count()..][..meant.len() + 2];
                typed_for.entry(letters.to_owned()).or_default().insert(typed);
            }
        }
        Self { typed_for, rates }
    }

    /// Misspells a few of the words that stand between two others, and returns the misspellings.
    /// `files` gives the number of the corpus's files that have a word.
    pub fn plant(&self, text: &mut Vec<u8>, files: impl Fn(&str) -> u32) -> Vec<String> {
        let Ok(written) = str::from_utf8(text) else { return Vec::new() };
        let mut random = Random(xxh3_64(text));
        let mut planted = Vec::new();
        let mut changed = String::with_capacity(written.len());
        let mut words = written.split(' ').peekable();
        let mut before = "";
        while let Some(word) = words.next() {
            let is_in_sentence =
                is_plain(before) && is_plain(word) && words.peek().copied().is_some_and(is_plain);
            let draw = random.share() / (CHANCE_PER_LETTER * word.len() as f32);
            let is_drawn = is_in_sentence
                && draw < 1.0
                && lexicon::is_common(word)
                && draw < (files(word) as f32 + 1.0).powf(-USE_EXPONENT);
            let wrong = is_drawn.then(|| self.misspell(word, &mut random)).flatten();
            changed += wrong.as_deref().unwrap_or(word);
            changed.extend(words.peek().map(|_| ' '));
            planted.extend(wrong);
            before = word;
        }
        *text = changed.into_bytes();
        planted
    }

    fn misspell(&self, word: &str, random: &mut Random) -> Option<String> {
        let mut wrong = self.with_a_slip(word, random)?;
        if random.share() < TWO_SLIPS {
            wrong = self.with_a_slip(&wrong, random)?;
        }
        Some(wrong).filter(|wrong| !lexicon::is_valid(wrong))
    }

    /// The word with one of the slips that were made among such letters, drawn by its rate.
    fn with_a_slip(&self, word: &str, random: &mut Random) -> Option<String> {
        let padded = format!("^{word}$");
        let mut spellings = Vec::new();
        for start in 0..=word.len() {
            for end in start..=word.len().min(start + LONGEST_SLIP) {
                for typed in self.typed_for.get(&padded[start..end + 2]).into_iter().flatten() {
                    let wrong = [&word[..start], typed, &word[end..]].concat();
                    spellings.push((self.rates.likelihood(&wrong, word).total().exp(), wrong));
                }
            }
        }
        let mut draw = random.share() * spellings.iter().map(|(rate, _)| rate).sum::<f32>();
        let drawn = spellings.into_iter().find(|(rate, _)| {
            draw -= rate;
            draw < 0.0
        });
        drawn.map(|(_, wrong)| wrong)
    }
}

fn is_plain(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|letter| letter.is_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slip_of_a_fix_is_planted_in_another_word_and_nothing_else_changes() {
        let fixes = [PastFix {
            project: None,
            wrong: "recieve".into(),
            right: "receive".into(),
            date: None,
        }];
        let line = "They  do not perceive it, or perceive_it.\n";
        let mut text = line.repeat(40).replace("it,", "it all,").into_bytes();
        let planted = Planter::new(&fixes, SlipRates::embedded()).plant(&mut text, |_| 0);
        let text = String::from_utf8(text).unwrap();
        assert!(!planted.is_empty() && planted.iter().all(|wrong| wrong == "percieve"));
        assert_eq!(text.matches("percieve it").count(), planted.len());
        assert_eq!(text.replace("percieve", "perceive"), line.repeat(40).replace("it,", "it all,"));
    }
}
