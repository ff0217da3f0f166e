//! A distinct replacement, and the fixes that made it.

use super::{Class, Context, Marks, Signal, Slip};
use std::borrow::Cow;

/// One distinct replacement, with its evidence and what became of it.
#[derive(Debug, Clone)]
pub struct Pair {
    pub old: String,
    pub new: String,
    pub class: Class,
    pub slip: Option<Slip>,
    /// `typed` and `meant` are the letters that differ, such as `ie` and `ei` for `recieve`.
    pub typed: String,
    pub meant: String,
    pub edits: Vec<PairEdit>,
    pub fixes: Vec<Fix>,
    pub signals: Vec<Signal>,
    pub confidence: f64,
    pub verdict: Verdict,
    pub reason: Cow<'static, str>,
    /// What an accepted pair is corrected to, once any chain of fixes is followed to its end.
    pub corrections: Vec<String>,
}

impl Pair {
    pub fn reject(&mut self, reason: &'static str) {
        (self.verdict, self.reason) = (Verdict::Rejected, Cow::Borrowed(reason));
    }
}

/// One edit that made a pair, with the evidence from which the edit's own confidence is computed.
#[derive(Debug, Clone, Copy)]
pub struct PairEdit {
    pub id: i64,
    pub change_id: i64,
    /// Whether the edit belongs to one of the pair's fixes.
    pub counted: bool,
    /// Whether the edit is evidence for the pair. One that was reverted, or is a revert, is not.
    /// A copy of a fix, such as a backport, stands but is not `counted`.
    pub stands: bool,
    /// The class that the differ gave it, which may differ from that of the pair.
    pub class: Class,
    pub place: Place,
    /// This and the next three fields describe the edit's change, as they do in a [`Fix`].
    pub change: usize,
    pub announced: bool,
    pub landed: bool,
    pub size: u32,
    /// How likely it is that this one edit corrects a mistake, from 0 to 1.
    pub confidence: f64,
}

/// One change that made a replacement and counts for it. Reverts, reverted changes and copies of
/// other fixes do not count.
#[derive(Debug, Clone, Default)]
pub struct Fix {
    /// The index of the change's best sighting.
    pub change: usize,
    pub date: Option<i64>,
    pub announced: bool,
    pub landed: bool,
    /// How many lines the whole change replaced.
    pub size: u32,
    pub places: Vec<Place>,
}

/// Where an edit stands, and what its hunk shows about it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub context: Context,
    pub marks: Marks,
    pub in_tests: bool,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, strum::AsRefStr, strum::EnumString,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    Accepted,
    Doubtful,
    Rejected,
}
