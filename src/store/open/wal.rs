//! Switches SQLite's write-ahead log (WAL) on and off. A database is in WAL mode only while it is
//! written. Otherwise it is a single file, which can be copied, and read in a read-only folder.

use super::connect::{BUSY_TIMEOUT, connect};
use super::files::sibling;
use super::lock::WriteLock;
use rusqlite::{Connection, OpenFlags, Result};
use std::cell::RefCell;
use std::fs;
use std::path::Path;
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// A commit itself folds the log once it has this many pages, which is 128 MiB. Only after such a
/// fold does SQLite write the log from its start again, so this bounds the log's size.
pub const MOST_PAGES: u32 = 8192;

/// A log with fewer bytes than this is not worth a thread of its own.
const LEAST_BYTES_TO_FOLD_ASIDE: u64 = 1 << 20;

/// Copies committed work from the log into the database's file on another thread. The copy waits
/// for the disk twice, and the writer goes on meanwhile.
#[derive(Default)]
pub struct BackgroundFold(RefCell<Option<JoinHandle<()>>>);

impl BackgroundFold {
    /// Starts a fold, unless one is still running or the log is small.
    pub fn start(&self, path: &Path) {
        let Ok(path) = fs::canonicalize(path) else { return };
        let bytes = fs::metadata(sibling(&path, "-wal")).map_or(0, |log| log.len());
        let mut running = self.0.borrow_mut();
        if bytes < LEAST_BYTES_TO_FOLD_ASIDE
            || !running.as_ref().is_none_or(JoinHandle::is_finished)
        {
            return;
        }
        // A failure loses nothing: the work stays in the log, and the last fold reports it.
        let fold = move || {
            let _ = connect(&path, OpenFlags::SQLITE_OPEN_READ_WRITE).and_then(|connection| {
                connection.query_row("PRAGMA main.wal_checkpoint(PASSIVE)", [], |_| Ok(()))
            });
        };
        *running = thread::Builder::new().spawn(fold).ok();
    }

    /// Waits until no fold is running. The log cannot be removed before that.
    pub fn wait(&self) {
        let _ = self.0.take().map(JoinHandle::join);
    }
}

pub fn enter(connection: &Connection) -> Result<()> {
    set_journal_mode(connection, "WAL")
}

/// Copies the write-ahead log into the database's file, and removes the log unless another
/// connection is open. Returns whether the file now holds everything. It does not if a query that
/// began before the last commit is still running.
pub fn leave(connection: &Connection, patience: Duration) -> Result<bool> {
    connection.busy_timeout(patience)?;
    let frames = connection.query_row("PRAGMA main.wal_checkpoint(FULL)", [], |row| row.try_into());
    connection.busy_timeout(Duration::ZERO)?;
    // This fails while another connection is open, and the database stays intact in WAL mode.
    let _ = set_journal_mode(connection, "DELETE");
    connection.busy_timeout(BUSY_TIMEOUT)?;
    let (is_busy, written, copied): (bool, i64, i64) = frames?;
    Ok(written == copied && (written >= 0 || !is_busy))
}

/// Copies a `-wal` file that a writer had to leave behind into the database. A reader calls this
/// once it has closed its own read-only connection.
pub fn fold_leftover(path: &Path) -> anyhow::Result<()> {
    let path = fs::canonicalize(path)?;
    if sibling(&path, "-wal").exists() && !WriteLock::is_taken(&path) {
        let connection = connect(&path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        if !connection.is_readonly("main")? {
            leave(&connection, Duration::ZERO)?;
        }
    }
    Ok(())
}

/// Switches the journal mode without waiting for the disk, which saves most of the cost of
/// recording a run. That is safe: a switch changes only a flag and a counter in the first page, so
/// a power cut cannot leave the page corrupt.
fn set_journal_mode(connection: &Connection, mode: &str) -> Result<()> {
    connection.execute_batch("PRAGMA synchronous = OFF")?;
    let switched = connection.execute_batch(&format!("PRAGMA main.journal_mode = {mode}"));
    connection.execute_batch("PRAGMA synchronous = NORMAL").and(switched)
}
