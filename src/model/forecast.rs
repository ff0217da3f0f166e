//! What the extended dictionary adds to the entries.

use super::{Entry, LogUse, WordUse};
use rustc_hash::FxHashMap;
use typomine_text::counted;

/// Why a word is in the extended dictionary. One that has several grounds gets the first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Deserialize, strum::AsRefStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Ground {
    /// A change fixed it, or a review accepted it. All other grounds make a prediction.
    #[default]
    Fixed,
    /// It is another form of a fixed word, with the same slip.
    Form,
    /// It stands in commit logs or in the files of a tree.
    Written,
    /// It is a likely slip of a word that is often misspelled.
    Slip,
}

/// Where a misspelling of the extended dictionary comes from, and how likely it is to be met.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Forecast {
    pub ground: Ground,
    /// The fixed misspelling that a [`Ground::Form`] is a form of. For the other predictions it is
    /// the correction, and for a fixed word it is empty.
    pub based_on: String,
    /// The number that [`Self::explanation`] gives: of fixes, or of logs and files.
    pub support: u32,
    /// The estimated chance that some project makes this typo, among a quarter as many new
    /// projects as the corpus has.
    pub chance: f64,
}

impl Forecast {
    pub fn is_prediction(&self) -> bool {
        self.ground != Ground::Fixed
    }

    /// Says what a prediction rests on, as in "a form of `acheive`, which was fixed 17 times".
    pub fn explanation(&self) -> Option<String> {
        let word = &self.based_on;
        let support = u64::from(self.support);
        let times =
            if support == 1 { "once".to_owned() } else { counted(support, "time", "times") };
        Some(match self.ground {
            Ground::Fixed => return None,
            Ground::Form if support == 0 => format!("a form of `{word}`, which a review accepted"),
            Ground::Form => format!("a form of `{word}`, which was fixed {times}"),
            Ground::Written => {
                let places = counted(support, "commit log or file", "commit logs or files");
                format!("a slip of `{word}` that stands in {places}")
            }
            Ground::Slip => {
                format!("a likely slip of `{word}`, whose misspellings were fixed {times}")
            }
        })
    }
}

/// A misspelling that no entry has, with the entry that is predicted for it. That has no fixes.
pub struct Implied {
    pub entry: Entry,
    pub forecast: Forecast,
}

/// How the commit logs and the trees of a database use each word.
#[derive(Default)]
pub struct Writings {
    pub logs: FxHashMap<String, LogUse>,
    pub trees: FxHashMap<String, WordUse>,
}
