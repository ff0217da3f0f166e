//! The dictionary as a reader is shown it.

use serde::Deserialize;

/// An entry, with its slip and the day of its latest fix.
#[derive(Deserialize)]
pub struct ListedEntry {
    pub misspelling: String,
    pub correction: String,
    pub fixes: u64,
    pub confidence: f64,
    pub slip: Option<String>,
    pub last_fixed: Option<String>,
}

/// One fix of one entry, in one place.
#[derive(Deserialize)]
pub struct Specimen {
    pub misspelling: String,
    pub correction: String,
    /// What the fix wrote, which a later fix may have corrected again.
    pub new_word: String,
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
}
