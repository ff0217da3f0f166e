//! Phrases that are wrong wherever they stand, and the edits that they are learned from.

use super::{Entry, Excerpt};

/// One word that was replaced, inserted or dropped, in its old and its new line.
pub struct WordChange {
    pub old_word: String,
    pub new_word: String,
    pub old_line: Excerpt,
    pub new_line: Excerpt,
}

/// An edit of a real-word or grammar pair that counts as a fix.
pub struct EditInContext {
    pub pair_id: i64,
    pub change_id: i64,
    pub source_id: i64,
    pub date: Option<i64>,
    pub change: WordChange,
}

/// A phrase with one correction, and the pair of words in which the two differ.
pub struct LearnedPhrase {
    pub pair_id: i64,
    /// The entry, whose `misspelling` is the whole phrase.
    pub entry: Entry,
}
