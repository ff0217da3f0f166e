//! A database is in WAL mode only while it is written. At rest it is a single file, which can be
//! copied, and read where nothing can be written.

use super::connect::{BUSY_TIMEOUT, connect};
use super::files::sibling;
use super::lock::WriteLock;
use rusqlite::{Connection, OpenFlags, Result};
use std::fs;
use std::path::Path;
use std::time::Duration;

pub fn enter(connection: &Connection) -> Result<()> {
    set_journal_mode(connection, "WAL")
}

/// Copies the write-ahead log into the database's file, and removes the log unless another
/// connection is open. Returns whether the file now holds everything, which a query that began
/// before the last commit prevents.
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

/// Folds in a log that a writer had to leave behind. A reader calls it once it has closed its own
/// connection, which could not write.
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

/// A switch rewrites the first page with only a flag and a counter changed, so a power cut cannot
/// tear it. Not waiting for the disk here saves most of the cost of recording a run.
fn set_journal_mode(connection: &Connection, mode: &str) -> Result<()> {
    connection.execute_batch("PRAGMA synchronous = OFF")?;
    let switched = connection.execute_batch(&format!("PRAGMA main.journal_mode = {mode}"));
    connection.execute_batch("PRAGMA synchronous = NORMAL").and(switched)
}
