//! The rows of the dictionary in the report, and the fixes that it quotes for them.

use serde::Deserialize;

/// A misspelling and its correction, with their slip and the day of their latest fix.
#[derive(Deserialize)]
pub struct ListedEntry {
    pub misspelling: String,
    pub correction: String,
    pub fixes: u64,
    pub confidence: f64,
    pub slip: Option<String>,
    pub last_fixed: Option<String>,
    /// Why the word is not in the dictionary although it was fixed. It is `None` for an entry.
    pub reason: Option<String>,
}

/// One place where a change fixed a misspelling, as the report quotes it.
#[derive(Clone, Deserialize)]
pub struct Specimen {
    pub misspelling: String,
    pub correction: String,
    /// The word that the fix wrote. It differs from `correction` if it was misspelled too.
    pub new_word: String,
    pub change_id: i64,
    pub path: String,
    pub line: u64,
    pub old_line: String,
    pub new_line: String,
    pub old_column: usize,
    pub new_column: usize,
    pub project: Option<String>,
    pub revision: Option<u64>,
    pub sha: Option<String>,
    pub author: Option<String>,
    pub day: Option<String>,
    pub log: String,
    pub url: Option<String>,
    /// This is 1 if the change was seen as a commit, and 0 if only as a mailed patch.
    pub landed: u8,
    /// The list to which a patch that did not land was mailed.
    pub list: Option<String>,
}
