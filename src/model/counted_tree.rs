//! The tree in which the words of a source were counted.

use typomine_text::WordCounts;

/// The commit in whose tree a source's words were counted.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct CountedTree {
    pub commit: String,
    /// The ids of the objects that the clone lacked, and whose words are not counted.
    pub missing: Vec<String>,
    /// The version of the code that counted the words. See `READERS` in `ingest/checkpoint.rs`.
    pub readers: i64,
}

/// The changes to a source's stored word counts that bring them up to date with another tree.
pub struct TreeUpdate {
    pub tree: CountedTree,
    pub added: WordCounts,
    /// The counts to subtract. `None` removes all that was stored.
    pub removed: Option<WordCounts>,
}
