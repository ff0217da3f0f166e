//! The evidence that an export gives for an entry.

/// A line on which a change made one exported correction.
#[derive(Debug, Clone, Default)]
pub struct FixedLine {
    pub misspelling: String,
    pub correction: String,
    pub change_id: i64,
    pub project: Option<String>,
    /// The sha of the change, or else `r` and its svn revision.
    pub commit: Option<String>,
    pub url: Option<String>,
    /// The URL from which the repository that holds the change was cloned.
    pub origin: Option<String>,
    pub log: String,
    pub path: String,
    pub line: i64,
    pub old_line: String,
    pub new_line: String,
}

/// The numbers of distinct projects and authors that made the fixes of an entry.
#[derive(Debug, Clone, Copy, Default)]
pub struct Spread {
    pub projects: usize,
    pub authors: usize,
}
