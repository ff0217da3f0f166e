//! Describes a candidate as the row of numbers that the forests are fitted on. The rebuild must
//! fit them again after any change to it.

use super::fixed::{Fixed, sum_of_fixes};
use crate::model::{LogUse, Slip, WordUse, Writings};
use typomine_text::lexicon::slip::shared_start;
use typomine_text::lexicon::{self, SlipRates, slip};

/// A word with its likeliest correction, and the evidence on both.
pub struct Case<'a> {
    pub word: &'a str,
    pub right: &'a str,
    /// The correction's share of the likelihood.
    pub share: f32,
    /// The number of other possible corrections.
    pub rivals: usize,
    pub fixed: &'a Fixed<'a>,
    pub writings: &'a Writings,
    pub corpus: &'a (dyn Fn(&str) -> WordUse + Sync),
}

/// The natural logarithm of how much more often this slip is made than a usual one.
pub fn slip_likelihood(wrong: &str, right: &str) -> f32 {
    let likelihood = SlipRates::embedded().likelihood(wrong, right);
    likelihood.rate + likelihood.place
}

/// The natural logarithm of a count, which keeps 0 at 0.
fn scaled(count: u32) -> f32 {
    (count as f32).ln_1p()
}

impl Case<'_> {
    pub fn features(&self) -> Vec<f32> {
        [&self.of_slip()[..], &self.of_fixes(), &self.of_use(), &self.of_shape()].concat()
    }

    /// How the two words differ, and how often such a slip of this word is to be expected.
    fn of_slip(&self) -> [f32; 14] {
        let Self { word, right, .. } = *self;
        let kind = slip::slip(word, right);
        let is = |kinds: &[Slip]| f32::from(kind.is_some_and(|kind| kinds.contains(&kind)));
        let same_start = shared_start(word, right);
        let same_end = word.bytes().rev().zip(right.bytes().rev()).take_while(|(a, b)| a == b);
        let likelihood = slip_likelihood(word, right);
        [
            likelihood,
            likelihood + scaled(self.fixed.misspellings(right).len() as u32),
            likelihood + scaled(self.logs(right).changes),
            likelihood + scaled((self.corpus)(right).in_text.projects),
            likelihood + scaled((self.corpus)(right).in_text.files),
            slip::distance(word, right) as f32,
            is(&[Slip::Transposition]),
            is(&[Slip::DoubledLetter, Slip::UndoubledLetter]),
            is(&[Slip::DroppedLetter]),
            is(&[Slip::ExtraLetter]),
            same_start as f32,
            same_end.count() as f32,
            self.share,
            self.rivals as f32,
        ]
    }

    /// How often the word, its other forms and the other misspellings of its correction were fixed.
    fn of_fixes(&self) -> [f32; 8] {
        let Self { word, right, fixed, .. } = *self;
        let corpus = (self.corpus)(word);
        let own = sum_of_fixes(fixed.by_word.get(word).copied().unwrap_or_default());
        let forms = fixed.relatives(word, right);
        let others = fixed.misspellings(right);
        // People stumble at the same place of a word in different ways.
        let place = shared_start(word, right);
        let at_same_place =
            others.iter().filter(|other| shared_start(&other.misspelling, right) == place);
        [
            scaled(corpus.fixes.max(own)),
            scaled(corpus.fixing_projects.max(own.min(1))),
            scaled(sum_of_fixes(forms.iter().copied())),
            scaled(forms.len() as u32),
            scaled(sum_of_fixes(others.iter().copied())),
            scaled(others.len() as u32),
            scaled(at_same_place.count() as u32),
            f32::from(lexicon::is_common(right)),
        ]
    }

    fn logs(&self, word: &str) -> LogUse {
        self.writings.logs.get(word).copied().unwrap_or_default()
    }

    /// How much logs, trees and the corpus use the word, also beside its correction.
    fn of_use(&self) -> [f32; 15] {
        let trees = self.writings.trees.get(self.word).copied().unwrap_or_default();
        let corpus = (self.corpus)(self.word);
        let of_right = (self.corpus)(self.right);
        let in_logs = self.logs(self.word);
        let files = corpus.files.max(trees.files);
        [
            scaled(in_logs.changes),
            in_logs.authors() as f32,
            in_logs.changes as f32 / in_logs.authors().max(1) as f32,
            in_logs.changes as f32 / (self.logs(self.right).changes + 1) as f32,
            scaled(self.logs(self.right).changes),
            scaled(corpus.projects.max(trees.projects)),
            scaled(files),
            trees.uses as f32 / trees.projects.max(1) as f32,
            files as f32 / (of_right.files + 1) as f32,
            scaled(corpus.in_text.projects),
            scaled(corpus.as_name.projects),
            scaled(of_right.in_text.projects),
            scaled(of_right.in_text.files),
            of_right.as_name.files as f32 / (of_right.files + 1) as f32,
            scaled(of_right.translating_projects),
        ]
    }

    /// Whether the word looks like a name, a term or a word of another language.
    fn of_shape(&self) -> [f32; 8] {
        let word = self.word;
        let naming =
            |part: &str| if part.len() < 2 { 0 } else { (self.corpus)(part).as_name.projects };
        let halves = || (1..word.len()).filter_map(|at| word.split_at_checked(at));
        let joined = halves().map(|(head, tail)| naming(head).min(naming(tail))).max();
        let stems = ["s", "ed", "ing", "d"].into_iter().filter_map(|end| word.strip_suffix(end));
        let other_forms =
            stems.map(str::to_owned).chain(["s", "ed"].map(|end| [word, end].concat()));
        let kept = |form: String| (self.corpus)(&form).files_per_fix() as f32;
        [
            word.len() as f32,
            scaled(joined.unwrap_or(0)),
            scaled(halves().next().map_or(0, |(_, tail)| naming(tail))),
            scaled(halves().next_back().map_or(0, |(head, _)| naming(head))),
            f32::from(lexicon::reads_as_name(word)),
            other_forms.filter(|form| !lexicon::is_listed(form)).map(kept).fold(0.0, f32::max),
            f32::from(SlipRates::embedded().has_usual_letters(word)),
            f32::from(word.ends_with(['a', 'i', 'o'])),
        ]
    }
}
