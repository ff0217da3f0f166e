//! The SQLite database: its schema, its migrations, and all of the SQL.

mod absent;
mod backlog;
mod bulk;
mod conclusions;
mod entries;
mod evidence;
mod examples;
mod explain;
mod facts;
mod forks;
mod functions;
mod histories;
mod leads;
mod library;
mod listing;
mod log_words;
mod merge;
mod migrations;
mod open;
mod origins;
mod phrases;
mod projects;
mod query;
mod retired;
mod reviews;
mod runs;
mod savepoint;
mod sources;
mod trees;

pub use backlog::Backlog;
pub use forks::SoundCommit;
pub use library::Question;
pub use open::{IfMissing, Obstacle};
pub use runs::RunRecord;

use rusqlite::Connection;
use std::cell::Cell;
use std::path::{Path, PathBuf};

/// An open database.
pub struct Store {
    connection: Connection,
    path: PathBuf,
    /// How the database is held. This field is dropped after `connection`, so that a writer keeps
    /// its lock until the connection is closed.
    access: open::Access,
    /// The id of the run that is being recorded.
    run: Cell<Option<i64>>,
}

impl Store {
    pub fn path(&self) -> &Path {
        &self.path
    }
}
