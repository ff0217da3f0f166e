//! An entry as CSV and JSON show it.

use crate::model::Entry;
use jiff::Timestamp;
use serde::Serialize;

/// The columns of the `dictionary` view.
#[derive(Serialize)]
pub struct Row {
    pub misspelling: String,
    pub correction: String,
    pub fixes: usize,
    pub occurrences: usize,
    pub confidence: f64,
    pub first_seen: Option<String>,
    pub last_seen: Option<String>,
}

impl From<&Entry> for Row {
    fn from(entry: &Entry) -> Self {
        let date = |second: Option<i64>| Some(Timestamp::from_second(second?).ok()?.to_string());
        Self {
            misspelling: entry.misspelling.clone(),
            correction: entry.correction.clone(),
            fixes: entry.fixes,
            occurrences: entry.occurrences,
            confidence: entry.confidence,
            first_seen: date(entry.first_seen),
            last_seen: date(entry.last_seen),
        }
    }
}
