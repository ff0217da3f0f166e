//! The evidence for an entry.

/// A line on which a change made one exported correction.
#[derive(Debug, Clone, Default)]
pub struct FixedLine {
    pub misspelling: String,
    pub correction: String,
    pub change_id: i64,
    pub project: Option<String>,
    /// The sha, or else `r` and the svn revision.
    pub commit: Option<String>,
    pub url: Option<String>,
    /// Where the repository that holds the change was cloned from.
    pub origin: Option<String>,
    pub log: String,
    pub path: String,
    pub line: i64,
    pub old_line: String,
    pub new_line: String,
}

/// Among how many projects and authors the fixes of an entry are spread.
#[derive(Debug, Clone, Copy, Default)]
pub struct Spread {
    pub projects: usize,
    pub authors: usize,
}
