//! The SQLite database: its schema, its migrations, and all of the SQL.

mod backlog;
mod conclusions;
mod entries;
mod evidence;
mod explain;
mod facts;
mod forks;
mod functions;
mod histories;
mod leads;
mod library;
mod listing;
mod lock;
mod log_words;
mod merge;
mod migrations;
mod open;
mod origins;
mod phrases;
mod projects;
mod query;
mod reviews;
mod sources;
mod trees;

pub use backlog::Backlog;
pub use forks::SoundCommit;
pub use library::Question;
pub use open::IfMissing;

use rusqlite::Connection;
use std::path::{Path, PathBuf};

/// An open database.
pub struct Store {
    connection: Connection,
    path: PathBuf,
    /// Held by a writer, and released after the connection closes.
    lock: Option<lock::WriteLock>,
    /// What is read in the place of a file of an older format that is not to be changed.
    copy: Option<tempfile::TempPath>,
}

impl Store {
    pub fn path(&self) -> &Path {
        &self.path
    }
}
