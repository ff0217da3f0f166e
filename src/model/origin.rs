//! A word that a commit replaced, and the commit that had written it.

use super::Excerpt;
use jiff::Timestamp;

/// The old word of one edit, and where it stood in the parent of the commit that replaced it.
#[derive(Debug, Clone, Default)]
pub struct FixedWord {
    /// The sha of the commit that replaced the word.
    pub fix: String,
    /// The path of the file. If the commit also renamed the file, this is the new path.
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
