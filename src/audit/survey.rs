//! What one tree shows about the words that a checker flags in it.

use crate::model::Exclusion;
use rustc_hash::FxHashMap;
use typomine_check::tree::{Files, Flags};
use typomine_text::prose::FileKind;

/// A word is reported as used on purpose only if its probability of being a typo is below this
/// number times its count of flags: below 0.05 for five flags. The checker's list calls it a typo,
/// so a word that is seldom flagged must be almost certainly deliberate.
const RISK_PER_FLAG: f64 = 0.01;

/// The cap on that limit, so that a typo is not called deliberate just for having many copies.
const MOST_RISK: f64 = 0.9;

/// A place that the model cannot judge may be a typo, so the word is reported as used on purpose
/// only if it has more than this many flags for each such place.
const FLAGS_PER_UNJUDGED: usize = 50;

/// The words that the checker flags in the tree.
pub type Survey = FxHashMap<String, Presence>;

/// How one flagged word stands in the tree.
#[derive(Clone)]
pub struct Presence {
    pub flags: Flags,
    /// The path and line of the first flag.
    pub place: String,
    /// Whether `check` reports the word, or a part of it, at any place.
    pub is_reported: bool,
    /// The probability of a typo at the word's likeliest place, if the model judged any.
    pub probability: Option<f64>,
    /// How many of its places the model cannot judge, as that of `fo` in `the end fo the stream`.
    pub unjudged: usize,
}

impl Presence {
    /// The reason to think that the tree uses the word on purpose, if there is one.
    pub(super) fn why_meant(&self) -> Option<&'static str> {
        let Flags { uses, accepted, in_translations, .. } = self.flags;
        match self.probability {
            _ if self.is_reported => None,
            _ if accepted == uses => Some("the project has accepted it"),
            _ if uses <= FLAGS_PER_UNJUDGED * self.unjudged => None,
            Some(probability) if probability >= MOST_RISK.min(RISK_PER_FLAG * uses as f64) => None,
            _ if in_translations == uses => Some("it occurs only in translations"),
            Some(_) => Some("none of its uses looks like a typo"),
            None => None,
        }
    }
}

/// A view of a tree in which vendored, generated and similar files are judged too, though `check`
/// leaves them out. The other checker flags typos in them, and accepting such a word would later
/// hide it in the project's own text.
pub struct WithOthersFiles<'a>(pub &'a dyn Files);

impl Files for WithOthersFiles<'_> {
    fn paths(&self) -> &[String] {
        self.0.paths()
    }

    fn read(&self, index: usize, buffer: &mut Vec<u8>) -> bool {
        self.0.read(index, buffer)
    }

    fn exclusion(&self, index: usize) -> Option<Exclusion> {
        use Exclusion::{Configured, Generated, StoredPatch, Vendored};
        let is_judged =
            |cause: &_| matches!(cause, Vendored | Generated | StoredPatch | Configured);
        self.0.exclusion(index).filter(|cause| !is_judged(cause))
    }

    fn exclusion_given(&self, index: usize, _: &FileKind, _: &[u8]) -> Option<Exclusion> {
        self.exclusion(index)
    }
}
