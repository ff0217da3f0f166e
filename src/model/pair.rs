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
    /// The letters that differ: `ie` and `ei` for `recieve`.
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

#[derive(Debug, Clone, Copy)]
pub struct PairEdit {
    pub id: i64,
    pub change_id: i64,
    /// Whether the edit belongs to one of the pair's fixes.
    pub counted: bool,
}

/// One change that made a replacement, and that is no revert, reverted or a copy of another.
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

#[derive(Debug, Clone, Copy)]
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
