//! Opening a database, migrating it, and closing it to one file.

mod soundness;

use super::Store;
use super::lock::WriteLock;
use super::migrations::{FORMAT, migrate};
use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, ErrorCode, OpenFlags};
use soundness::{check_header, check_pages, explain, format_version};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::TempPath;

/// Long enough for another process to commit a batch.
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfMissing {
    Create,
    Refuse,
}

impl Store {
    /// Opens an existing database. Nothing can be written through it. One of an older format is
    /// first migrated and given to `conclude`: in place or, if it cannot be written, in a
    /// temporary copy.
    pub fn open_to_read(path: &Path, conclude: impl Fn(&Self) -> Result<()>) -> Result<Self> {
        let open_to_write = |path: &Path| Self::open_to_write(path, IfMissing::Refuse, || ());
        Self::open_any_format(path, |original| match open_to_write(path) {
            Ok(writer) => conclude(&writer).map(|()| None),
            Err(_) => {
                let copy = migrated_copy(original)?;
                conclude(&open_to_write(&copy)?)?;
                Ok(Some(copy))
            }
        })
    }

    /// For its facts alone. The file is never migrated: an older release may own it.
    pub fn open_shard(path: &Path) -> Result<Self> {
        Self::open_any_format(path, |original| migrated_copy(original).map(Some))
    }

    /// `upgrade` gives the copy to read instead, if it made one.
    fn open_any_format(
        path: &Path,
        upgrade: impl FnOnce(&Connection) -> Result<Option<TempPath>>,
    ) -> Result<Self> {
        let open = || -> Result<Self> {
            check_header(path, IfMissing::Refuse)?;
            let mut connection = connect_to_read(path)?;
            let version = format_version(&connection)?;
            ensure!(version > 0, "it is empty; run `typomine ingest SOURCE` first");
            check_pages(&connection, path)?;
            let mut copy = None;
            if version < FORMAT {
                copy = upgrade(&connection)?;
                connection = connect_to_read(copy.as_deref().unwrap_or(path))?;
            }
            Ok(Self { connection, path: path.to_owned(), lock: None, copy })
        };
        open().with_context(|| format!("cannot read the database {}", path.display()))
    }

    /// Calls `on_wait` if another writer is at work, then waits for it.
    pub fn open_to_write(path: &Path, missing: IfMissing, on_wait: impl FnOnce()) -> Result<Self> {
        let open = || -> Result<Self> {
            check_header(path, missing)?;
            let real_path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            ensure!(real_path.parent().is_some_and(Path::is_dir), "its folder does not exist");
            let lock = WriteLock::acquire(&real_path, on_wait)?;
            if real_path.exists() {
                // A connection that can write would fold a journal into a file that is refused.
                let reader = connect_to_read(&real_path)?;
                format_version(&reader)?;
                check_pages(&reader, &real_path)?;
            }
            let mut connection = connect(&real_path, OpenFlags::default())?;
            ensure!(!connection.is_readonly("main")?, "the file is read-only");
            migrate(&mut connection)?;
            connection.execute_batch("PRAGMA foreign_keys = OFF; PRAGMA cache_size = -16000;")?;
            connection.set_prepared_statement_cache_capacity(32);
            Ok(Self { connection, path: path.to_owned(), lock: Some(lock), copy: None })
        };
        open().with_context(|| format!("cannot write to the database {}", path.display()))
    }

    /// A second connection, for another thread to read with.
    pub fn reader(&self) -> Result<Self> {
        let connection = connect_to_read(self.file())?;
        Ok(Self { connection, path: self.path.clone(), lock: None, copy: None })
    }

    fn file(&self) -> &Path {
        self.copy.as_deref().unwrap_or(&self.path)
    }

    /// Starts a transaction, unless one is open. Readers go on reading meanwhile.
    pub(super) fn begin(&self) -> Result<()> {
        if self.connection.is_autocommit() {
            let begin =
                "PRAGMA main.journal_mode = WAL; PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE";
            self.connection.execute_batch(begin).map_err(explain)?;
        }
        Ok(())
    }

    pub fn commit(&self) -> Result<()> {
        if !self.connection.is_autocommit() {
            self.connection.execute_batch("COMMIT")?;
        }
        Ok(())
    }

    /// Attaches another database read-only, with the locks that any reader takes.
    pub(super) fn attach_as_shard(&self, shard: &Self) -> Result<()> {
        let path = fs::canonicalize(shard.file())?;
        let attach = |uri: String| self.connection.execute("ATTACH ? AS shard", [uri]);
        match attach(uri(&path, "mode=ro")?) {
            // In WAL mode, in a folder where neither we nor a writer can make its index.
            Err(error) if needs_write_access(&error) && !sibling(&path, "-wal").exists() => {
                attach(uri(&path, "mode=ro&immutable=1")?)?
            }
            attached => attached.map_err(explain)?,
        };
        Ok(())
    }

    /// Whether writing to `path` would destroy the database or its journal.
    pub fn occupies(&self, path: &Path) -> bool {
        let database = fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let resolved = fs::canonicalize(folder.unwrap_or(Path::new(".")))
            .ok()
            .zip(path.file_name())
            .map(|(folder, name)| folder.join(name));
        ["", "-wal", "-shm", "-journal", "-lock"].iter().any(|suffix| {
            let own = sibling(&database, suffix);
            resolved.as_ref() == Some(&own) || is_same_file(&own, path)
        })
    }
}

/// Compares without opening: closing any handle to the database drops SQLite's POSIX locks.
#[cfg(unix)]
fn is_same_file(a: &Path, b: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |path: &Path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
    identity(a).is_some_and(|a| Some(a) == identity(b))
}

#[cfg(not(unix))]
fn is_same_file(a: &Path, b: &Path) -> bool {
    same_file::is_same_file(a, b).unwrap_or(false)
}

impl Drop for Store {
    /// Leaves a single file, which can be copied and read where nothing can be written.
    fn drop(&mut self) {
        if self.lock.is_some() {
            // With a reader at work this fails, and the database stays in WAL mode, intact.
            let _ = self.connection.busy_timeout(Duration::ZERO);
            let _ = self.connection.execute_batch("ROLLBACK");
            let _ = self.connection.execute_batch("PRAGMA journal_mode = DELETE");
        }
    }
}

pub(super) fn sibling(database: &Path, suffix: &str) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn connect(path: &Path, flags: OpenFlags) -> rusqlite::Result<Connection> {
    let connection = Connection::open_with_flags(path, flags)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    Ok(connection)
}

pub(super) fn connect_to_read(path: &Path) -> Result<Connection> {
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
        // A writer was killed, and only a connection that can write may roll it back.
        format_version(&connect(&path, OpenFlags::SQLITE_OPEN_READ_WRITE)?)?;
        return Ok(connect(&path, flags)?);
    }
    // A database in WAL mode, in a folder where its index cannot be made.
    ensure!(!sibling(&path, "-wal").exists(), "copy it with its -wal file to a writable folder");
    Ok(connect(Path::new(&uri(&path, "immutable=1")?), flags | OpenFlags::SQLITE_OPEN_URI)?)
}

fn needs_write_access(error: &rusqlite::Error) -> bool {
    matches!(error.sqlite_error_code(), Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly))
}

fn migrated_copy(original: &Connection) -> Result<TempPath> {
    let copy = || -> Result<TempPath> {
        let copy = tempfile::NamedTempFile::new()?.into_temp_path();
        original.execute("VACUUM INTO ?", [copy.to_str().context("its path is not UTF-8")?])?;
        migrate(&mut connect(&copy, OpenFlags::default())?)?;
        Ok(copy)
    };
    copy().context("it has an older format, and a temporary copy of it cannot be made")
}

fn uri(path: &Path, options: &str) -> Result<String> {
    let mut uri = url::Url::from_file_path(path).ok().context("its path is not absolute")?;
    uri.set_query(Some(options));
    Ok(uri.into())
}
