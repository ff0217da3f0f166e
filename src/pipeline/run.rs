//! Helpers for the commands that record a run: `ingest`, `mine`, `merge` and `forget`.

use crate::store::Store;
use anyhow::Error;
use serde_json::{Map, Value};

/// Records that the run ended with this error, and returns the error.
pub fn record_failure(store: &Store, error: Error) -> Error {
    // If even this write fails, the run shows as unfinished.
    let _ = store.fail_run(&format!("{error:#}"));
    error
}

/// How much a run removed.
#[derive(Debug, Default)]
pub struct Removed {
    pub items: u64,
    pub entries: u64,
}

impl Removed {
    /// Reads the counts from a row of the `runs` view.
    pub(super) fn of(run: &Map<String, Value>) -> Self {
        let count = |column| run.get(column).and_then(Value::as_u64).unwrap_or_default();
        Self { items: count("removed_items"), entries: count("entries_removed") }
    }
}
