//! The mistakes of one tree.

use serde::{Deserialize, Serialize};
use std::ops::Range;
use typomine_text::{Context, Rewrite};

/// A mistake at one place of a tree.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// The index of the file among the tree's paths.
    pub file: usize,
    /// Where the mistake stands in the file's text. The range is empty if it is in the file's name.
    pub bytes: Range<usize>,
    /// The line on which it starts, counted from 1.
    pub line: u32,
    /// The mistake as it is written.
    pub text: String,
    /// The corrections, best first. Each replaces `text` exactly and has its capitals, and an
    /// empty one deletes it.
    pub corrections: Vec<String>,
    pub kind: FindingKind,
    pub context: Context,
    /// The probability that this is a mistake.
    pub probability: f64,
    pub rewrite: Rewrite,
    /// One sentence that says why this is a mistake.
    pub reason: String,
}

impl Finding {
    /// Whether the mistake is in the name of the file, and not in its text.
    pub fn is_in_name(&self) -> bool {
        self.bytes.is_empty()
    }

    /// Whether `--write` and the patch apply the first correction.
    pub fn is_automatic(&self) -> bool {
        self.rewrite == Rewrite::Safe && !self.corrections.is_empty()
    }
}

/// Whether a mistake is a misspelled word, or real words that are wrong in their sentence.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::AsRefStr, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum FindingKind {
    Word,
    Phrase,
}

/// What the model makes of an unknown word.
#[derive(Debug, Clone, PartialEq)]
pub struct Prediction {
    pub word: String,
    /// The probability that the word is a typo.
    pub probability: f64,
    /// The possible corrections, best first. Each comes with its share of the likelihood.
    pub corrections: Vec<(String, f32)>,
    /// The wording and weight of each clue, the heaviest first.
    pub reasons: Vec<(&'static str, f32)>,
}
