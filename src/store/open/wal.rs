//! Switches SQLite's write-ahead log (WAL) on and off. A database is in WAL mode only while it is
//! written. Otherwise it is a single file, which can be copied, and read in a read-only folder.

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
