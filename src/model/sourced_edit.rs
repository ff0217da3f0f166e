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
    /// The number of the old line in its file. A database of an early format may lack it.
    pub old_line_number: Option<u32>,
    /// The lines above and below the old one, as far as the stored patch has them.
    pub lines_above: Vec<String>,
    pub lines_below: Vec<String>,
    pub class: String,
    pub context: String,
    pub confidence: f64,
    /// The number of changes that made the same replacement.
    pub pair_fixes: usize,
    pub change_id: i64,
    pub project: Option<String>,
    /// The sha of the change, or else `r` and its svn revision.
    pub commit: Option<String>,
    /// The page of the change.
    pub url: Option<String>,
    /// The URL from which the repository that holds the change was cloned.
    pub origin: Option<String>,
    /// The mailing list and the Message-ID, if the change was read from mail.
    pub list: Option<String>,
    pub message_id: Option<String>,
    pub path: String,
    pub date: Option<String>,
}
