//! A file, Maildir, repository or URL that was read.

/// The stored record of a source.
#[derive(Debug, Clone, Default)]
pub struct Source {
    /// The id of the source's row, or `None` until the source is stored.
    pub id: Option<i64>,
    pub kind: String,
    pub location: String,
    /// See [`SourceKey::fingerprint`].
    pub fingerprint: String,
    /// The options of every run so far, as JSON that only `ingest` reads.
    pub scope: String,
    /// How far the source was read, as JSON that only `ingest` reads.
    pub progress: String,
}

impl Source {
    pub fn key(&self) -> SourceKey {
        SourceKey { location: self.location.clone(), fingerprint: self.fingerprint.clone() }
    }

    pub fn is_repository(&self) -> bool {
        matches!(self.kind.as_str(), "git" | "public-inbox")
    }
}

/// The identity of a source. Only its location is ever printed.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SourceKey {
    pub location: String,
    /// A one-way hash that tells apart URLs which differ only in query fields that are left out of
    /// the location as secrets. It is empty for every other source.
    pub fingerprint: String,
}

impl SourceKey {
    /// The key of a source that needs no fingerprint, because no secret was cut from its location.
    pub fn at(location: &str) -> Self {
        Self { location: location.to_owned(), fingerprint: String::new() }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct StoredItem {
    pub id: i64,
    pub pass: i64,
}

/// How the items of one source are being read in this run.
#[derive(Debug, Clone, Copy, Default)]
pub struct Reading {
    /// A hash of the scope and of the readers' version, which is stored with each item. An item
    /// that was stored with a different pass is read again.
    pub pass: i64,
    /// Whether an item that is read again keeps its stored diff if the new one lacks a file of it.
    pub keeps_diffs: bool,
}
