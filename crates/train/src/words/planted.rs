//! Plants misspellings in the sentences and the names of a tree.
//!
//! Nearly every typo that the corpus fixed is of a word that programs use all the time. Planted ones
//! show the model how a typo of any other word looks: nobody has fixed it, and its correction is nowhere
//! in the tree. People also seldom fix a misspelled name, or a text that is full of typos.

use crate::random::Random;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use typomine::training::PastFix;
use typomine_text::lexicon::{self, SlipRates, slip};
use typomine_text::prose::{self, with_capitals_of};
use xxhash_rust::xxh3::xxh3_64;

/// The chance that a word which no other project has is misspelled, for each of its letters.
const CHANCE_PER_LETTER: f32 = 0.02;

/// That chance is divided by the number of the corpus's files with the word, raised to this power.
const USE_EXPONENT: f32 = 0.6;

/// The same chance in a careless text, for any word, and how many misspellings such a text gets.
const CARELESS_CHANCE_PER_LETTER: f32 = 0.04;
const MOST_IN_CARELESS_TEXT: usize = 8;

/// The chance for a word inside a name, whatever its use, and the fewest letters of such a word. Shorter
/// ones are abbreviated on purpose.
const CHANCE_PER_LETTER_IN_NAME: f32 = 0.00003;
const SHORTEST_IN_NAME: usize = 6;

/// The share of the planted misspellings that have two slips.
const TWO_SLIPS: f32 = 0.2;

/// The most letters that a slip replaces or types.
const LONGEST_SLIP: usize = 3;

/// The weight of a planted misspelling, where that of a real one is 1.
pub const WEIGHT: f32 = 1.25;

/// How many typos the writer of a text is taken to make.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Care {
    Usual,
    Careless,
}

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
                let start = slip::shared_start(&fix.wrong, &fix.right);
                let padded = format!("^{}$", fix.right);
                let letters = &padded[start..][..meant.len() + 2];
                typed_for.entry(letters.to_owned()).or_default().insert(typed);
            }
        }
        Self { typed_for, rates }
    }

    /// Misspells a few words of a file, and returns the misspellings. `files` gives the number of the
    /// corpus's files that have a word.
    pub fn plant(
        &self,
        text: &mut Vec<u8>,
        care: Care,
        files: impl Fn(&str) -> u32,
    ) -> Vec<String> {
        let Ok(written) = str::from_utf8(text) else { return Vec::new() };
        let mut random = Random(xxh3_64(text));
        let (mut changed, mut planted) = self.in_sentences(written, care, files, &mut random);
        planted.extend(self.in_a_name(&mut changed, &mut random));
        *text = changed.into_bytes();
        planted
    }

    /// Misspells one word of at most one name, wherever the text has that name.
    fn in_a_name(&self, text: &mut String, random: &mut Random) -> Option<String> {
        let mut seen = FxHashSet::default();
        let names = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let names = names.filter(|name| name.len() > SHORTEST_IN_NAME && seen.insert(*name));
        let words = |name| long_parts(name).map(move |part| (name, part));
        let (name, part) = names.flat_map(words).find(|(_, part)| {
            random.share() < CHANCE_PER_LETTER_IN_NAME * part.len() as f32
                && lexicon::is_common(&part.to_lowercase())
        })?;
        let wrong = self.misspell(&part.to_lowercase(), random).filter(|wrong| is_plain(wrong))?;
        *text = text.replace(name, &name.replacen(part, &with_capitals_of(part, &wrong), 1));
        Some(wrong)
    }

    /// The text with some of the words misspelled that stand between two others, and the misspellings.
    fn in_sentences(
        &self,
        written: &str,
        care: Care,
        files: impl Fn(&str) -> u32,
        random: &mut Random,
    ) -> (String, Vec<String>) {
        let mut planted = Vec::new();
        let mut changed = String::with_capacity(written.len());
        let mut words = written.split(' ').peekable();
        let mut before = "";
        while let Some(word) = words.next() {
            let is_in_sentence =
                is_plain(before) && is_plain(word) && words.peek().copied().is_some_and(is_plain);
            let is_careless = care == Care::Careless && planted.len() < MOST_IN_CARELESS_TEXT;
            let chance = if is_careless { CARELESS_CHANCE_PER_LETTER } else { CHANCE_PER_LETTER };
            let draw = random.share() / (chance * word.len() as f32);
            let is_drawn = is_in_sentence
                && draw < 1.0
                && lexicon::is_common(word)
                && match is_careless {
                    true => word.len() > 4,
                    false => draw < (files(word) as f32 + 1.0).powf(-USE_EXPONENT),
                };
            let wrong = is_drawn.then(|| self.misspell(word, random)).flatten();
            changed += wrong.as_deref().unwrap_or(word);
            changed.extend(words.peek().map(|_| ' '));
            planted.extend(wrong);
            before = word;
        }
        (changed, planted)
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

/// The long words of a name that has several.
fn long_parts(name: &str) -> impl Iterator<Item = &str> {
    let parts = prose::parts(name).map(|(_, part)| part);
    parts.filter(|part| (SHORTEST_IN_NAME..name.len()).contains(&part.len()))
}

fn is_plain(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|letter| letter.is_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::LazyLock;

    static FIXES: LazyLock<Vec<PastFix>> = LazyLock::new(|| {
        vec![PastFix {
            project: None,
            wrong: "recieve".into(),
            right: "receive".into(),
            date: None,
        }]
    });

    #[test]
    fn the_slip_of_a_fix_is_planted_in_another_word_and_nothing_else_changes() {
        let line = "They  do not perceive it, or perceive_it.\n";
        let mut text = line.repeat(40).replace("it,", "it all,").into_bytes();
        let planted =
            Planter::new(&FIXES, SlipRates::embedded()).plant(&mut text, Care::Usual, |_| 0);
        let text = String::from_utf8(text).unwrap();
        assert!(!planted.is_empty() && planted.iter().all(|wrong| wrong == "percieve"));
        assert_eq!(text.matches("percieve it").count(), planted.len());
        assert_eq!(text.replace("percieve", "perceive"), line.repeat(40).replace("it,", "it all,"));
    }

    #[test]
    fn a_name_is_misspelled_at_all_its_places() {
        let planter = Planter::new(&FIXES, SlipRates::embedded());
        let names =
            (0..90_000).map(|number| format!("MAY_PERCEIVE_{number}x = MAY_PERCEIVE_{number}x;"));
        let mut text = String::from_iter(names);
        assert_eq!(planter.in_a_name(&mut text, &mut Random(1)).as_deref(), Some("percieve"));
        assert_eq!(text.matches("MAY_PERCIEVE_").count(), 2);
    }
}
