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

    /// Where a mistake in the name of a file stands in `path`. The same letters inside a longer word are
    /// passed over.
    pub fn bytes_in(&self, path: &str) -> Option<Range<usize>> {
        let mut places = path.rmatch_indices(&self.text).map(|(at, _)| at..at + self.text.len());
        let has_small_start = self.text.starts_with(char::is_lowercase);
        places.find(|place| {
            !(path[place.end..].starts_with(char::is_lowercase)
                && self.text.ends_with(char::is_lowercase)
                || path[..place.start].ends_with(char::is_alphabetic) && has_small_start)
        })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_in_a_name_is_not_found_inside_a_longer_word() {
        let finding = Finding {
            file: 0,
            bytes: 0..0,
            line: 1,
            text: "lengt".into(),
            corrections: Vec::new(),
            kind: FindingKind::Word,
            context: Context::Identifier,
            probability: 1.0,
            rewrite: Rewrite::Never,
            reason: String::new(),
        };
        assert_eq!(finding.bytes_in("length_lengt.c"), Some(7..12));
        assert_eq!(finding.bytes_in("lengt_length.c"), Some(0..5));
    }
}
