//! The evidence behind single pairs, for `show` and `review`.

use super::Excerpt;
use typomine_check::Finding;

/// The first few of a list, and how many were left out.
pub struct Sample<T> {
    pub shown: Vec<T>,
    pub more: usize,
}

impl<T> Sample<T> {
    pub fn first(most: usize, mut all: Vec<T>) -> Self {
        let more = all.len().saturating_sub(most);
        all.truncate(most);
        Self { shown: all, more }
    }
}

impl<T> Default for Sample<T> {
    fn default() -> Self {
        Self::first(0, Vec::new())
    }
}

pub struct ExplainedPair {
    pub id: i64,
    pub old: String,
    pub new: String,
    pub class: String,
    pub fixes: u32,
    pub confidence: f64,
    pub verdict: String,
    pub reason: String,
    pub correction: Option<String>,
    /// The wording and the weight of each signal.
    pub signals: Vec<(String, f64)>,
    pub changes: Sample<ExplainedChange>,
}

pub struct ExplainedChange {
    pub id: i64,
    pub project: Option<String>,
    pub revision: Option<i64>,
    pub sha: Option<String>,
    pub author: Option<String>,
    pub date: Option<String>,
    pub log: String,
    pub url: Option<String>,
    pub announced: bool,
    pub landed: bool,
    pub reverted: bool,
    pub counted: bool,
    /// The role, source and Message-ID of each sighting.
    pub sightings: Vec<(String, String, Option<String>)>,
    pub edits: Sample<ExplainedEdit>,
}

pub struct ExplainedEdit {
    pub path: String,
    pub line: u32,
    pub context: String,
    pub old: Excerpt,
    pub new: Excerpt,
}

/// One place of a phrase in a tree, and what `check` reports there.
pub struct PhrasePlace {
    pub path: String,
    pub line: usize,
    pub finding: Option<Finding>,
}
