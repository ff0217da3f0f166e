//! A word that a commit replaced, and the commit that had written it.

use super::Excerpt;
use jiff::Timestamp;

/// The old side of one edit, by its place in the parent of the commit that made it.
#[derive(Debug, Clone, Default)]
pub struct FixedWord {
    /// The sha of that commit.
    pub fix: String,
    /// As that commit left it, if it also renamed the file.
    pub path: String,
    pub old_line_number: u32,
    pub word: String,
    pub old_line: Excerpt,
}

#[derive(Debug, Clone)]
pub struct Origin {
    pub sha: String,
    pub author: Option<String>,
    pub date: Option<Timestamp>,
}
