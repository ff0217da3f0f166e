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
    /// The logarithm of how often it is expected to be fixed, as a share of the chances to make it.
    pub log_rate: f32,
}

/// The [`Confusion::log_rate`] of doubling a word that was never seen doubled.
const UNSEEN_DOUBLING: f32 = -10.5;

pub struct Confusions {
    /// The confusions of each written word, apart from its doubling.
    by_wrong: Vec<Vec<Confusion>>,
    repeats: FxHashMap<Id, Confusion>,
}

impl Confusions {
    pub fn new(all: impl IntoIterator<Item = Confusion>, vocabulary: &Vocabulary) -> Self {
        let mut by_wrong = vec![Vec::new(); vocabulary.size()];
        let mut repeats = FxHashMap::default();
        for confusion in all {
            if confusion.mistake == Mistake::Repeated {
                repeats.insert(confusion.wrong, confusion);
            } else {
                by_wrong[usize::from(confusion.wrong)].push(confusion);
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
                log_rate: fields.next()?.parse().ok()?,
            })
        };
        Self::new(text.lines().filter_map(row), vocabulary)
    }

    pub fn to_text(all: &[Confusion], vocabulary: &Vocabulary) -> String {
        let row = |&Confusion { mistake, wrong, right, fixes, log_rate }: &Confusion| {
            let [wrong, right] = [wrong, right].map(|word| vocabulary.word(word));
            format!("{}\t{wrong}\t{right}\t{fixes}\t{log_rate:.1}\n", mistake.as_ref())
        };
        all.iter().map(row).collect()
    }

    /// What may have been meant where `wrong` is written, with the commonest first.
    pub fn of(&self, wrong: Id) -> &[Confusion] {
        &self.by_wrong[usize::from(wrong)]
    }

    /// The confusion of writing this word twice. Every word has one, even if it was never fixed.
    pub fn repeat(&self, word: Id) -> Confusion {
        self.repeats.get(&word).copied().unwrap_or(Confusion {
            mistake: Mistake::Repeated,
            wrong: word,
            right: NOTHING,
            fixes: 0,
            log_rate: UNSEEN_DOUBLING,
        })
    }
}
