//! A file, Maildir, repository or URL that was read.

/// `scope` and `progress` are JSON that only `ingest` reads.
#[derive(Debug, Clone, Default)]
pub struct Source {
    /// `None` until it is stored.
    pub id: Option<i64>,
    pub kind: String,
    pub location: String,
    pub scope: String,
    pub progress: String,
}

#[derive(Debug, Clone, Copy)]
pub struct StoredItem {
    pub id: i64,
    pub pass: i64,
}
