//! How often each slip is made: which letters are typed for which, and beside which letters.
//!
//! A slip's rate is the number of its fixes divided by its chances. Each use of a word with `ei` is
//! one chance to type `ie` for it.

use super::slip;
use crate::fitted_text;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::LazyLock;

/// The most letters that one slip may type or replace. A longer difference is two slips, or another
/// word.
const LONGEST: usize = 4;

/// A slip of several letters is tried on new words only if this many fixes made it.
const HABITUAL_FIXES: f32 = 15.0;

/// This many slips are added to both the seen and the expected count beside a letter, so that a few
/// slips cannot change the rate much.
const NEIGHBOUR_PRIOR: f32 = 1.5;

/// The likelihood of a difference that no single slip explains. It is that of the rarest slips.
const SEVERAL_SLIPS: Likelihood = Likelihood { rate: -3.0, place: 0.0 };

/// Where two spellings differ. `recieve` is `ie` typed where `ei` was meant, after `c` and before
/// `v`. `^` and `$` stand for the ends of the word.
struct Difference<'a> {
    before: &'a str,
    meant: &'a str,
    typed: &'a str,
    after: &'a str,
}

impl<'a> Difference<'a> {
    fn of(wrong: &'a str, right: &'a str) -> Option<Self> {
        if !wrong.is_ascii() || !right.is_ascii() {
            return None;
        }
        let (typed, meant) = slip::difference(wrong, right);
        let start = wrong.bytes().zip(right.bytes()).take_while(|(a, b)| a == b).count();
        let end = start + meant.len();
        let before = start.checked_sub(1).map_or("^", |at| &right[at..start]);
        let after = right.get(end..=end).unwrap_or("$");
        (typed.len().max(meant.len()) <= LONGEST).then_some(Self { before, meant, typed, after })
    }

    /// The keys under which the slip is counted: alone, with the letter before it, and with the
    /// letter after it. Each comes with the key of the letters that give a chance for it: `[ie|ei]`
    /// and `ei`, `c[ie|ei]` and `cei`, `[ie|ei]v` and `eiv`.
    fn keys(&self) -> [(String, String); 3] {
        let Self { meant, typed, .. } = self;
        [("", ""), (self.before, ""), ("", self.after)].map(|(before, after)| {
            (format!("{before}[{typed}|{meant}]{after}"), format!("{before}{meant}{after}"))
        })
    }
}

/// How likely one slip is, as two natural logarithms that add up.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Likelihood {
    /// How much more often the slip is made than a usual one.
    pub rate: f32,
    /// How much the letters on either side raise or lower that rate.
    pub place: f32,
}

#[derive(Default, Clone)]
pub struct SlipRates {
    /// How often each slip was made, under a key such as `[ie|ei]`, and how many chances there were
    /// to make it, under a key such as `ei`.
    counts: FxHashMap<Box<str>, f32>,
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
            Some((key.into(), count.parse().ok()?))
        };
        Self { counts: text.lines().filter_map(row).collect() }
    }

    /// Writes the counts as a table, without those that are too rare to matter.
    pub fn to_text(&self) -> String {
        let wanted = |key: &str, count: f32| match key.split_once('[') {
            Some(_) => count > 1.0,
            None => count >= self.count("") / 50_000.0,
        };
        let sorted: BTreeMap<&Box<str>, &f32> = self.counts.iter().collect();
        sorted.into_iter().filter(|(key, count)| wanted(key, **count)).fold(
            String::new(),
            |mut text, (key, count)| {
                let _ = writeln!(text, "{key}\t{}", count.round());
                text
            },
        )
    }

    /// Counts the slip of one pair, weighted by the square root of its fixes, so that a few very
    /// common words do not dominate the rates.
    pub fn add_fixes(&mut self, wrong: &str, right: &str, fixes: u32) {
        for (slip, _) in Difference::of(wrong, right).iter().flat_map(Difference::keys) {
            self.add(&slip, (fixes as f32).sqrt());
        }
    }

    pub fn add_chances(&mut self, word: &str, files: u32) {
        let padded = format!("^{word}$");
        for start in 0..padded.len() {
            for end in start..=padded.len().min(start + LONGEST + 1) {
                self.add(&padded[start..end], (files as f32).sqrt());
            }
        }
    }

    fn add(&mut self, key: &str, amount: f32) {
        match self.counts.get_mut(key) {
            Some(count) => *count += amount,
            None => drop(self.counts.insert(key.into(), amount)),
        }
    }

    fn count(&self, key: &str) -> f32 {
        self.counts.get(key).copied().unwrap_or_default()
    }

    pub fn likelihood(&self, wrong: &str, right: &str) -> Likelihood {
        let Some(difference) = Difference::of(wrong, right) else { return SEVERAL_SLIPS };
        let [(slip, letters), before, after] = difference.keys();
        if self.count(&slip) == 0.0 && slip::distance(wrong, right) > 1 {
            return SEVERAL_SLIPS;
        }
        // Rare letters have too few chances for a reliable rate, so some chances are added to all.
        let floor = self.count("") / 50_000.0;
        let rate = (self.count(&slip) + 0.3) / (self.count(&letters) + 20.0 * floor + 1.0);
        let lift = |(slip, letters): (String, String)| {
            let expected = rate * self.count(&letters).max(floor);
            ((self.count(&slip) + NEIGHBOUR_PRIOR) / (expected + NEIGHBOUR_PRIOR)).ln()
        };
        let usual = (self.count("[|e]") + 1.0) / (self.count("e") + 1.0) / 10.0;
        Likelihood { rate: (rate / usual).ln(), place: lift(before) + lift(after) }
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
