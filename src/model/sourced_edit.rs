//! The stored edits from which training examples are made.

/// One counted edit, with the change that made it.
#[derive(Debug, Clone)]
pub struct SourcedEdit {
    /// The two words are in lower case, unless the class is `case`. One of them may be empty.
    pub old_word: String,
    pub new_word: String,
    pub old_line: String,
    pub new_line: String,
    /// Where the word starts in the old line. Both columns count characters from 1.
    pub old_column: usize,
    pub new_column: usize,
    pub class: String,
    pub context: String,
    pub confidence: f64,
    pub project: Option<String>,
    /// The sha of the change, or else `r` and its svn revision.
    pub commit: Option<String>,
    pub path: String,
    pub date: Option<String>,
}
