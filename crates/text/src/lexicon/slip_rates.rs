//! How often each slip is made: which letters are typed for which, and beside which letters.
//!
//! A slip's rate is the number of its fixes divided by its chances. Each use of a word with `ei` is
//! one chance to type `ie` for it. A misspelling may have several slips, and each is counted.

use super::short_key::ShortKey;
use super::{alignment, slip};
use crate::fitted_text;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;
use std::sync::LazyLock;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The most letters that one slip may type or replace. A longer difference is another word.
const LONGEST: usize = 4;

/// A slip of several letters is tried on new words only if this many fixes made it.
const HABITUAL_FIXES: f32 = 15.0;

/// This many slips are added to both the seen and the expected count beside a letter, so that a few
/// slips cannot change the rate much.
const NEIGHBOUR_PRIOR: f32 = 1.5;

/// The rate of a slip that no fix has made, for each edit that it takes.
const UNSEEN_PER_EDIT: f32 = -2.0;

/// How much less likely a word is for each slip after its first, as a natural logarithm.
const FURTHER_SLIP: f32 = -4.5;

/// The lowest rate that a difference is given, however large it is.
const LEAST_RATE: f32 = -15.0;

/// A fix with more slips than this is a change of word, and its slips are not counted.
const MOST_SLIPS: usize = 3;

/// The weight of what no letter, and the one, two and three letters before, say about the next.
const HISTORY_WEIGHTS: [f32; 4] = [0.02, 0.13, 0.35, 0.5];

/// Where two spellings differ. `recieve` is `ie` typed where `ei` was meant, after `c` and before
/// `v`. `^` and `$` stand for the ends of the word.
struct Difference<'a> {
    before: &'a str,
    meant: &'a str,
    typed: &'a str,
    after: &'a str,
    edits: usize,
}

impl<'a> Difference<'a> {
    /// The slips that turn the right word into the wrong one, if the two can be aligned.
    fn all(wrong: &'a str, right: &'a str) -> Option<impl ExactSizeIterator<Item = Self>> {
        Some(alignment::stretches(wrong, right)?.into_iter().map(move |stretch| {
            let Range { start, end } = stretch.meant;
            Self {
                before: start.checked_sub(1).map_or("^", |at| &right[at..start]),
                meant: &right[start..end],
                typed: &wrong[stretch.typed],
                after: right.get(end..=end).unwrap_or("$"),
                edits: stretch.edits,
            }
        }))
    }

    /// The letters beside which the slip is counted: none, the one before it, and the one after it.
    fn settings(&self) -> [[&'a str; 2]; 3] {
        [["", ""], [self.before, ""], ["", self.after]]
    }

    /// The parts of the key under which the slip is counted in a setting, such as `c[ie|ei]`.
    fn key(&self, [before, after]: [&'a str; 2]) -> [&'a str; 7] {
        [before, "[", self.typed, "|", self.meant, "]", after]
    }
}

/// How likely the slips of a word are, as two natural logarithms that add up.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Likelihood {
    /// How much more often the slip is made than a usual one.
    pub rate: f32,
    /// How much the letters on either side raise or lower that rate.
    pub place: f32,
    /// In how many separate places the word differs.
    pub slips: usize,
}

impl Likelihood {
    pub fn total(self) -> f32 {
        self.rate + self.place
    }
}

#[derive(Default, Clone)]
pub struct SlipRates {
    /// How often each slip was made, under a key such as `[ie|ei]`, and how many chances there were
    /// to make it, under a key such as `ei`.
    counts: FxHashMap<ShortKey, f32>,
}

impl SlipRates {
    /// The rates of the corpus.
    pub fn embedded() -> &'static Self {
        static RATES: LazyLock<SlipRates> =
            LazyLock::new(|| SlipRates::parse(fitted_text!("corpus/slips.tsv")));
        &RATES
    }

    /// Reads what [`Self::to_text`] wrote.
    pub fn parse(text: &str) -> Self {
        let row = |line: &str| {
            let (key, count) = line.split_once('\t')?;
            Some((ShortKey::of(&[key])?, count.parse().ok()?))
        };
        Self { counts: text.lines().filter_map(row).collect() }
    }

    /// Writes the counts as a table, without those that are too rare to matter.
    pub fn to_text(&self) -> String {
        let wanted = |key: &str, count: f32| match key.split_once('[') {
            Some(_) => count > 1.0,
            None => count >= self.count("") / 50_000.0,
        };
        let sorted: BTreeMap<&str, &f32> = self.rows().collect();
        sorted.into_iter().filter(|(key, count)| wanted(key, **count)).fold(
            String::new(),
            |mut text, (key, count)| {
                let _ = writeln!(text, "{key}\t{}", count.round());
                text
            },
        )
    }

    /// A number that changes with the counts.
    pub fn digest(&self) -> u64 {
        let hash =
            |(key, count): (&str, &f32)| xxh3_64_with_seed(key.as_bytes(), count.to_bits().into());
        self.rows().map(hash).fold(0, u64::wrapping_add)
    }

    /// Counts the slips of one pair, weighted by the square root of its fixes, so that a few very
    /// common words do not dominate the rates.
    pub fn add_fixes(&mut self, wrong: &str, right: &str, fixes: u32) {
        let slips = Difference::all(wrong, right).filter(|slips| slips.len() <= MOST_SLIPS);
        let short = slips
            .into_iter()
            .flatten()
            .filter(|slip| slip.typed.len().max(slip.meant.len()) <= LONGEST);
        for key in short.flat_map(|slip| slip.settings().map(|setting| slip.key(setting))) {
            self.add(&key, (fixes as f32).sqrt());
        }
    }

    pub fn add_chances(&mut self, word: &str, files: u32) {
        let padded = format!("^{word}$");
        for start in 0..padded.len() {
            for end in start..=padded.len().min(start + LONGEST + 1) {
                self.add(&[&padded[start..end]], (files as f32).sqrt());
            }
        }
    }

    fn rows(&self) -> impl Iterator<Item = (&str, &f32)> {
        self.counts.iter().map(|(key, count)| (key.text(), count))
    }

    fn add(&mut self, parts: &[&str], amount: f32) {
        if let Some(key) = ShortKey::of(parts) {
            *self.counts.entry(key).or_default() += amount;
        }
    }

    fn count(&self, key: &str) -> f32 {
        self.count_joined(&[key])
    }

    #[inline]
    fn count_joined(&self, parts: &[&str]) -> f32 {
        ShortKey::of(parts).and_then(|key| self.counts.get(&key).copied()).unwrap_or_default()
    }

    pub fn likelihood(&self, wrong: &str, right: &str) -> Likelihood {
        let Some(slips) = Difference::all(wrong, right) else {
            let edits = slip::distance(wrong, right) as f32;
            return Likelihood {
                rate: (UNSEEN_PER_EDIT * edits).max(LEAST_RATE),
                place: 0.0,
                slips: 1,
            };
        };
        let further = FURTHER_SLIP * slips.len().saturating_sub(1) as f32;
        let mut all = Likelihood { rate: further, place: 0.0, slips: slips.len() };
        for one in slips.map(|slip| self.of_one(&slip)) {
            all.rate += one.rate;
            all.place += one.place;
        }
        Likelihood { rate: all.rate.max(LEAST_RATE), ..all }
    }

    fn of_one(&self, difference: &Difference<'_>) -> Likelihood {
        let count = |parts: &[&str]| self.count_joined(parts);
        // Each setting has how often the slip was made in it, and how many chances it gave.
        let mut counts = difference.settings().into_iter().map(|setting @ [before, after]| {
            [count(&difference.key(setting)), count(&[before, difference.meant, after])]
        });
        let [made, chances] = counts.next().unwrap_or_default();
        if difference.edits > 1 && made == 0.0 {
            return Likelihood {
                rate: UNSEEN_PER_EDIT * difference.edits as f32,
                place: 0.0,
                slips: 1,
            };
        }
        // Rare letters have too few chances for a reliable rate, so some chances are added to all.
        let floor = self.count("") / 50_000.0;
        let rate = (made + 0.3) / (chances + 20.0 * floor + 1.0);
        let lift = |[made, chances]: [f32; 2]| {
            ((made + NEIGHBOUR_PRIOR) / (rate * chances.max(floor) + NEIGHBOUR_PRIOR)).ln()
        };
        let usual = (self.count("[|e]") + 1.0) / (self.count("e") + 1.0) / 10.0;
        Likelihood { rate: (rate / usual).ln(), place: counts.map(lift).sum(), slips: 1 }
    }

    /// How unlike a valid word the spelling is: the negative logarithm of the chance of each letter
    /// and of the end, after the letters before it.
    pub fn surprise(&self, word: &str) -> f32 {
        let padded = format!("^{word}$");
        let count = |bytes: Range<usize>| padded.get(bytes).map_or(0.0, |run| self.count(run));
        // These are the counts of the last letters read: of none, one, two and three of them.
        let mut histories = [0, 1, 1, 1].map(|letters| count(0..letters));
        let mut chance = |at: usize| -> f32 {
            let runs = [0, 1, 2, 3].map(|letters| count(at.saturating_sub(letters)..at + 1));
            let given = |letters: usize| {
                HISTORY_WEIGHTS[letters] * runs[letters] / (histories[letters] + 1.0)
            };
            let chance = (0..runs.len()).map(given).sum();
            histories[1..].copy_from_slice(&runs[..3]);
            chance
        };
        (1..padded.len()).map(|at| -chance(at).max(1e-6).ln()).sum()
    }

    /// Whether every run of three letters in the word is common in valid words.
    pub fn has_usual_letters(&self, word: &str) -> bool {
        let padded = format!("^{word}$");
        (3..=padded.len())
            .all(|end| padded.get(end - 3..end).is_some_and(|run| self.count(run) > 0.0))
    }

    /// The common slips of several letters, as a map from what is typed to what is often meant: `f`
    /// gives `ph`.
    pub fn habits(&self) -> FxHashMap<&str, Vec<&str>> {
        let mut habits = FxHashMap::<&str, Vec<&str>>::default();
        for (key, _) in self.counts.iter().filter(|(_, count)| **count >= HABITUAL_FIXES) {
            let key = key.text();
            let slip = key.strip_prefix('[').and_then(|key| key.strip_suffix(']')?.split_once('|'));
            if let Some((typed, meant)) = slip
                && slip::distance(typed, meant) > 1
                && !meant.contains(' ')
            {
                habits.entry(typed).or_default().push(meant);
            }
        }
        habits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_slip_of_a_fix_is_learned() {
        let mut rates = SlipRates::default();
        rates.add_fixes("fotograpphy", "photography", 400);
        assert_eq!(rates.habits()["f"], ["ph"]);
        assert_eq!(rates.count("[p|]"), 20.0);
    }

    #[test]
    fn two_usual_slips_are_likelier_than_two_odd_ones() {
        let likelihood = |wrong| SlipRates::embedded().likelihood(wrong, "committee");
        assert_eq!(likelihood("comitee").slips, 2);
        assert!(likelihood("commitee").total() > likelihood("comitee").total());
        assert!(likelihood("comitee").total() > likelihood("coxmitqee").total());
    }

    #[test]
    fn a_swap_makes_a_word_less_like_english() {
        let rates = SlipRates::embedded();
        assert!(rates.surprise("thign") > rates.surprise("thing"));
    }
}
