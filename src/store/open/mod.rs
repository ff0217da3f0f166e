//! Opens a database and upgrades it to this release. Closing it leaves one file, with no `-wal`.

mod connect;
mod files;
mod lock;
mod soundness;
mod wal;

use super::Store;
use super::migrations::{FORMAT, migrate};
use crate::model::RULES;
use anyhow::{Context, Result, ensure};
use connect::{attach_copy, attach_file, connect, connect_to_read, migrated_copy, outwait_queries};
use lock::WriteLock;
use rusqlite::{Connection, OpenFlags};
use soundness::{check_header, check_pages, explain, format_version};
use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;
use wal::BackgroundFold;

/// How long a writer that is done waits for running queries, so that it can leave a single file.
const CLOSING_PATIENCE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfMissing {
    Create,
    Refuse,
}

/// What a writer has to wait for.
#[derive(Clone, Copy)]
pub enum Obstacle {
    Writer,
    /// A query that was running before the writer came. Later ones never delay it.
    Query,
}

/// How a store holds its database, which decides what is left to do when it closes.
pub(super) enum Access {
    Write {
        _lock: WriteLock,
        fold: BackgroundFold,
    },
    Read {
        _fold: FoldOnDrop,
    },
    /// The file is left exactly as it is, as for a shard or a second connection.
    Peek,
    /// The connection is to a temporary copy, and not to the file.
    Copy,
}

pub(super) struct FoldOnDrop(PathBuf);

impl Drop for FoldOnDrop {
    fn drop(&mut self) {
        // A failure is harmless: the `-wal` file keeps its data, and the next command tries again.
        let _ = wal::fold_leftover(&self.0);
    }
}

impl Store {
    /// Opens an existing database to read it. If it has an older format, or older rules drew its
    /// conclusions, it is first migrated and given to `conclude`. That happens in place or, if the
    /// file cannot be written, in a temporary copy. `on_wait` is as for [`Self::open_to_write`].
    pub fn open_to_read(
        path: &Path,
        on_wait: impl Fn(Obstacle),
        conclude: impl FnOnce(&Self) -> Result<()>,
    ) -> Result<Self> {
        let open = || -> Result<Self> {
            let (mut connection, format) = connect_checked(path)?;
            if format < FORMAT || has_older_rules(&connection)? {
                drop(connection);
                let Ok(writer) = Self::open_to_write(path, IfMissing::Refuse, on_wait) else {
                    let copy = migrated_copy(&connect_to_read(path)?)?;
                    let copy = Self::new(copy, path, Access::Copy);
                    return conclude(&copy).map(|()| copy);
                };
                conclude(&writer)?;
                drop(writer);
                connection = connect_to_read(path)?;
            }
            Ok(Self::new(connection, path, Access::Read { _fold: FoldOnDrop(path.to_owned()) }))
        };
        open().with_context(|| cannot_read(path))
    }

    /// Opens a database to read it, unless it is empty. The file is never written: an older one is
    /// migrated and given to `conclude` in a temporary copy.
    pub fn open_unchanged(
        path: &Path,
        conclude: impl FnOnce(&Self) -> Result<()>,
    ) -> Result<Option<Self>> {
        let open = || -> Result<Option<Self>> {
            check_header(path)?;
            if format_version(&connect_to_read(path)?)? == 0 {
                return Ok(None);
            }
            let (connection, format) = connect_checked(path)?;
            if format == FORMAT && !has_older_rules(&connection)? {
                return Ok(Some(Self::new(connection, path, Access::Peek)));
            }
            let copy = Self::new(migrated_copy(&connection)?, path, Access::Copy);
            conclude(&copy).map(|()| Some(copy))
        };
        open().with_context(|| cannot_read(path))
    }

    /// Opens a database whose facts are to be merged. The file is never migrated, since an older
    /// release may still be writing to it.
    pub fn open_shard(path: &Path) -> Result<Self> {
        let open = || match connect_checked(path)? {
            (connection, FORMAT) => Ok(Self::new(connection, path, Access::Peek)),
            (older, _) => anyhow::Ok(Self::new(migrated_copy(&older)?, path, Access::Copy)),
        };
        open().with_context(|| cannot_read(path))
    }

    /// Opens a database for writing. If another writer is at work or a query is running, this calls
    /// `on_wait` and waits.
    pub fn open_to_write(
        path: &Path,
        missing: IfMissing,
        on_wait: impl Fn(Obstacle),
    ) -> Result<Self> {
        let open = || -> Result<Self> {
            if missing == IfMissing::Refuse || path.try_exists()? {
                check_header(path)?;
            }
            let real_path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            ensure!(real_path.parent().is_some_and(Path::is_dir), "its folder does not exist");
            let lock = WriteLock::acquire(&real_path, || on_wait(Obstacle::Writer))?;
            if real_path.exists() {
                // Check the file read-only first. A connection that can write would apply a
                // leftover journal, and so change a file that we may then refuse.
                let reader = connect_to_read(&real_path)?;
                format_version(&reader)?;
                check_pages(&reader, &real_path, connect_to_read)?;
            }
            let mut connection = connect(&real_path, OpenFlags::default())?;
            ensure!(!connection.is_readonly("main")?, "the file is read-only");
            // Both steps need the file to themselves. From then on, readers are in nobody's way.
            let prepare =
                |connection: &mut _| migrate(connection).and_then(|()| wal::enter(connection));
            outwait_queries(&mut connection, prepare, || on_wait(Obstacle::Query))?;
            connection.execute_batch("PRAGMA foreign_keys = OFF; PRAGMA cache_size = -16000;")?;
            connection.pragma_update(None, "wal_autocheckpoint", wal::MOST_PAGES)?;
            connection.set_prepared_statement_cache_capacity(32);
            Ok(Self::new(
                connection,
                path,
                Access::Write { _lock: lock, fold: BackgroundFold::default() },
            ))
        };
        open().with_context(|| format!("cannot write to the database {}", path.display()))
    }

    /// Opens a second connection to the file of a writer, for another thread to read with.
    pub fn reader(&self) -> Result<Self> {
        Ok(Self::new(connect_to_read(&self.path)?, &self.path, Access::Peek))
    }

    fn new(connection: Connection, path: &Path, access: Access) -> Self {
        Self { connection, path: path.to_owned(), access, run: Cell::new(None) }
    }

    /// Starts a transaction, unless one is open. Readers go on reading meanwhile.
    pub(super) fn begin(&self) -> Result<()> {
        if self.connection.is_autocommit() {
            wal::enter(&self.connection).map_err(explain)?;
            self.connection.execute_batch("BEGIN IMMEDIATE").map_err(explain)?;
        }
        Ok(())
    }

    /// Whether a [second connection](Self::reader) would see all that this one has written.
    pub fn is_committed(&self) -> bool {
        matches!(self.access, Access::Write { .. }) && self.connection.is_autocommit()
    }

    pub fn commit(&self) -> Result<()> {
        self.end_transaction("COMMIT")
    }

    /// Commits, and starts to move the committed work from the `-wal` file into the database's own
    /// file. A long run calls this, so that little is left to move when it ends.
    pub fn commit_and_fold(&self) -> Result<()> {
        let has_work = !self.connection.is_autocommit();
        self.commit()?;
        if has_work && let Access::Write { fold, .. } = &self.access {
            fold.start(&self.path);
        }
        Ok(())
    }

    pub(super) fn roll_back(&self) -> Result<()> {
        self.end_transaction("ROLLBACK")
    }

    fn end_transaction(&self, how: &str) -> Result<()> {
        if !self.connection.is_autocommit() {
            self.connection.execute_batch(how)?;
        }
        Ok(())
    }

    /// Moves what a writer committed from the `-wal` file into the database's own file. Returns
    /// false if another program's query prevents this. A copy of that file alone is then behind.
    pub fn fold_log(&self) -> Result<bool> {
        if let Access::Write { fold, .. } = &self.access {
            fold.wait();
        }
        Ok(wal::leave(&self.connection, CLOSING_PATIENCE)?)
    }

    /// Makes the tables of another database readable under the schema `shard`.
    pub(super) fn attach_as_shard(&mut self, shard: &Self) -> Result<()> {
        match shard.access {
            Access::Copy => attach_copy(&mut self.connection, &shard.connection),
            _ => attach_file(&self.connection, &shard.path),
        }
    }

    /// Whether writing to `path` would destroy the database or its journal.
    pub fn occupies(&self, path: &Path) -> bool {
        files::belongs_to(&self.path, path)
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        if let Access::Write { fold, .. } = &self.access {
            fold.wait();
            // Errors are ignored, since committed data is safe even if these steps fail.
            let _ = self.roll_back();
            let _ = wal::leave(&self.connection, Duration::ZERO);
        }
    }
}

/// Connects to a database after checking that it is ours and undamaged, and gives its format.
fn connect_checked(path: &Path) -> Result<(Connection, usize)> {
    check_header(path)?;
    let connection = connect_to_read(path)?;
    let format = format_version(&connection)?;
    ensure!(format > 0, "it is empty; run `typomine ingest SOURCE` first");
    check_pages(&connection, path, connect_to_read)?;
    Ok((connection, format))
}

/// Whether the conclusions were drawn under older `RULES`. That is also the case after an upgrade
/// that was killed between the migration and the learning.
fn has_older_rules(connection: &Connection) -> Result<bool> {
    Ok(connection.prepare("SELECT 1 FROM _state WHERE rules > 0 AND rules < ?")?.exists([RULES])?)
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read the database {}", path.display())
}
