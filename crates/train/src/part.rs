//! The groups of files that the rebuild makes.

use serde::{Deserialize, Serialize};

/// A group of files that belong together, and can be rebuilt alone. The parts are made in this
/// order.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    clap::ValueEnum,
    Deserialize,
    Serialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Part {
    /// How the corpus uses each word, and how often it makes each slip
    Counts,
    /// The model of mistakes that are made of real words
    Phrases,
    /// The model of misspelled words
    Words,
    /// The built-in dictionary, the model that extends it, and its published forms
    Dictionary,
    /// The dictionary and the report of the LLVM projects
    Llvm,
}

impl Part {
    /// The part's files, as paths from the top of the checkout.
    pub fn files(self) -> &'static [&'static str] {
        match self {
            Self::Counts => &[
                "crates/text/data/corpus/slips.tsv",
                "crates/text/data/corpus/uses.bin",
                "crates/text/data/corpus/words.fst",
            ],
            Self::Words => {
                &["crates/check/data/words/choice.tsv", "crates/check/data/words/typo.forest"]
            }
            Self::Phrases => &[
                "crates/check/data/phrases/confusions.tsv",
                "crates/check/data/phrases/features.tsv",
                "crates/check/data/phrases/forest.bin",
                "crates/check/data/phrases/network.bin",
                "crates/check/data/phrases/ngrams.bin",
                "crates/check/data/phrases/vocabulary.tsv",
            ],
            Self::Dictionary => &[
                "data/dictionary/met.forest",
                "data/dictionary/phrases.csv",
                "data/dictionary/typo.forest",
                "data/dictionary/words.csv",
                "reports/dictionary-extended.txt",
                "reports/dictionary.txt",
                "reports/new.txt",
                "reports/phrases.tsv",
            ],
            Self::Llvm => {
                &["reports/llvm-dictionary.txt", "reports/llvm-new.txt", "reports/llvm.html"]
            }
        }
    }

    /// The earlier parts whose files this one is made with.
    pub fn inputs(self) -> &'static [Self] {
        match self {
            Self::Counts => &[],
            Self::Phrases => &[Self::Counts],
            Self::Words => &[Self::Counts, Self::Phrases],
            Self::Dictionary | Self::Llvm => &[Self::Counts, Self::Phrases, Self::Words],
        }
    }

    /// Whether the part has a list of the entries that other checkers lack.
    pub fn is_compared(self) -> bool {
        matches!(self, Self::Dictionary | Self::Llvm)
    }
}
