//! Connections to a database file, also where its folder cannot be written, and to temporary copies.

use super::files::sibling;
use super::soundness::{explain, format_version};
use crate::store::migrations::migrate;
use anyhow::{Context, Result, ensure};
use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, ErrorCode, OpenFlags};
use std::fs;
use std::path::Path;
use std::time::Duration;

/// How long to wait for one of SQLite's locks: long enough for another process to commit a batch.
pub const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

pub fn connect(path: &Path, flags: OpenFlags) -> rusqlite::Result<Connection> {
    let connection = Connection::open_with_flags(path, flags)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    Ok(connection)
}

/// Does work that needs the file to itself. If a query is running, this calls `on_wait` and tries
/// until that has ended. A try keeps new queries out, so each is short, and a pause lets them in.
pub fn outwait_queries(
    connection: &mut Connection,
    work: impl Fn(&mut Connection) -> rusqlite::Result<()>,
    on_wait: impl FnOnce(),
) -> Result<()> {
    const ONE_TRY: Duration = Duration::from_secs(1);
    const PAUSE: Duration = Duration::from_millis(250);
    connection.busy_timeout(ONE_TRY)?;
    let mut on_wait = Some(on_wait);
    while let Err(error) = work(connection) {
        if error.sqlite_error_code() != Some(ErrorCode::DatabaseBusy) {
            return Err(explain(error));
        }
        on_wait.take().into_iter().for_each(|on_wait| on_wait());
        std::thread::sleep(PAUSE);
    }
    Ok(connection.busy_timeout(BUSY_TIMEOUT)?)
}

pub fn connect_to_read(path: &Path) -> Result<Connection> {
    // An absolute path cannot be mistaken for a URI.
    let path = fs::canonicalize(path)?;
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = connect(&path, flags)?;
    let Err(error) = connection.query_row("PRAGMA schema_version", [], |_| Ok(())) else {
        return Ok(connection);
    };
    if !needs_write_access(&error) {
        return Err(explain(error));
    }
    if sibling(&path, "-journal").exists() {
        // A killed writer left a journal, which only a connection that can write may roll back.
        format_version(&connect(&path, OpenFlags::SQLITE_OPEN_READ_WRITE)?)?;
        return Ok(connect(&path, flags)?);
    }
    // The database is in WAL mode, in a folder where SQLite cannot create its `-shm` file.
    ensure!(
        !sibling(&path, "-wal").exists(),
        "its folder is not writable; copy it with its -wal file to a writable folder"
    );
    Ok(connect(Path::new(&uri(&path, "immutable=1")?), flags | OpenFlags::SQLITE_OPEN_URI)?)
}

/// Attaches the file read-only as the schema `shard`, with the locks that any reader takes.
pub fn attach_file(to: &Connection, path: &Path) -> Result<()> {
    let path = fs::canonicalize(path)?;
    let attach = |uri: String| to.execute("ATTACH ? AS shard", [uri]);
    match attach(uri(&path, "mode=ro")?) {
        // The database is in WAL mode, in a folder where no `-shm` file can be created. No writer
        // can be at work there, so the file is read as immutable.
        Err(error) if needs_write_access(&error) && !sibling(&path, "-wal").exists() => {
            attach(uri(&path, "mode=ro&immutable=1")?)?
        }
        attached => attached.map_err(explain)?,
    };
    Ok(())
}

/// Attaches the content of a temporary copy as the schema `shard`. Such a copy has no path, so it
/// is copied once more.
pub fn attach_copy(to: &mut Connection, copy: &Connection) -> Result<()> {
    to.execute("ATTACH '' AS shard", [])?;
    let copied = copy_pages(copy, to, "shard");
    if copied.is_err() {
        to.execute("DETACH shard", [])?;
    }
    copied
}

/// Copies a database and migrates the copy. The copy is one of SQLite's temporary databases, which
/// the system deletes however the process ends.
pub fn migrated_copy(original: &Connection) -> Result<Connection> {
    let copy = || -> Result<Connection> {
        let mut copy = Connection::open("")?;
        copy_pages(original, &mut copy, "main")?;
        migrate(&mut copy)?;
        Ok(copy)
    };
    copy().context("an older release wrote it, and a temporary copy of it cannot be made")
}

fn copy_pages(from: &Connection, to: &mut Connection, schema: &str) -> Result<()> {
    const ALL_PAGES: i32 = -1;
    let outcome = Backup::new_with_names(from, "main", to, schema)?.step(ALL_PAGES)?;
    ensure!(outcome == StepResult::Done, "another program keeps it locked");
    Ok(())
}

fn needs_write_access(error: &rusqlite::Error) -> bool {
    matches!(error.sqlite_error_code(), Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly))
}

fn uri(path: &Path, options: &str) -> Result<String> {
    let mut uri = url::Url::from_file_path(path).ok().context("its path is not absolute")?;
    uri.set_query(Some(options));
    Ok(uri.into())
}
