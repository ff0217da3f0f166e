//! Which words people write for which, and which they double, add or drop.

use super::token::{Id, NOTHING};
use super::vocabulary::Vocabulary;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// How a sentence was changed by mistake.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::AsRefStr,
    strum::EnumString,
    strum::VariantArray,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Mistake {
    /// A word is written twice: `the the`.
    Repeated,
    /// `a` stands for `an`, or the reverse.
    Article,
    /// A word stands for one that is spelled nearly alike: `bigger then`.
    Confused,
    /// A word has the wrong form: `can be use`.
    Ending,
    /// A word should not be there: `in the a file`.
    Extra,
    /// A word is left out: `can used`.
    Missing,
}

impl Mistake {
    /// Whether the words themselves show such a mistake, so that its place is a suspect however well
    /// the network thinks of it.
    pub fn is_plain_to_see(self) -> bool {
        matches!(self, Self::Repeated | Self::Article)
    }
}

/// One word that was written for another. Either may be [`NOTHING`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Confusion {
    pub mistake: Mistake,
    pub wrong: Id,
    pub right: Id,
    /// The number of changes that fixed it. It is 0 for an ending that was fixed only on other
    /// words.
    pub fixes: u32,
}

impl Confusion {
    /// The logarithm of how often it is made, as a share of the chances to make it.
    ///
    /// A rare word gives few chances, so its rate is drawn towards one in three thousand.
    pub fn log_rate(&self, vocabulary: &Vocabulary) -> f32 {
        let chances = if self.mistake == Mistake::Repeated { self.wrong } else { self.right };
        ((self.fixes as f32 + 0.5) / (vocabulary.count(chances) as f32 + 1500.0)).ln()
    }
}

pub struct Confusions {
    /// For each written word, its confusions with their [`Confusion::log_rate`].
    by_wrong: Vec<Vec<(Confusion, f32)>>,
    /// For each word, the number of fixes that removed a repetition of it.
    repeats: FxHashMap<Id, u32>,
}

impl Confusions {
    pub fn new(all: impl IntoIterator<Item = Confusion>, vocabulary: &Vocabulary) -> Self {
        let mut by_wrong = vec![Vec::new(); vocabulary.size()];
        let mut repeats = FxHashMap::default();
        for confusion in all {
            if confusion.mistake == Mistake::Repeated {
                repeats.insert(confusion.wrong, confusion.fixes);
            } else {
                let rate = confusion.log_rate(vocabulary);
                by_wrong[usize::from(confusion.wrong)].push((confusion, rate));
            }
        }
        Self { by_wrong, repeats }
    }

    /// Reads what [`Self::to_text`] wrote.
    pub fn parse(text: &str, vocabulary: &Vocabulary) -> Self {
        let row = |line: &str| {
            let mut fields = line.split('\t');
            Some(Confusion {
                mistake: fields.next()?.parse().ok()?,
                wrong: vocabulary.id(fields.next()?)?,
                right: vocabulary.id(fields.next()?)?,
                fixes: fields.next()?.parse().ok()?,
            })
        };
        Self::new(text.lines().filter_map(row), vocabulary)
    }

    pub fn to_text(all: &[Confusion], vocabulary: &Vocabulary) -> String {
        let row = |confusion: &Confusion| {
            let wrong = vocabulary.word(confusion.wrong);
            let right = vocabulary.word(confusion.right);
            format!("{}\t{wrong}\t{right}\t{}\n", confusion.mistake.as_ref(), confusion.fixes)
        };
        all.iter().map(row).collect()
    }

    /// What may have been meant where `wrong` is written, each with the logarithm of its rate.
    pub fn of(&self, wrong: Id) -> &[(Confusion, f32)] {
        &self.by_wrong[usize::from(wrong)]
    }

    /// The confusion of writing this word twice. Every word has one, even if it was never fixed.
    pub fn repeat(&self, word: Id) -> Confusion {
        let fixes = self.repeats.get(&word).copied().unwrap_or(0);
        Confusion { mistake: Mistake::Repeated, wrong: word, right: NOTHING, fixes }
    }
}
