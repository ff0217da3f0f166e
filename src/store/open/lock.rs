//! The lock that admits one writer at a time. SQLite's own lock is not enough: it ends with each
//! transaction, and an ingest plans from what it read in earlier ones.

use super::files::sibling;
use same_file::Handle;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

pub struct WriteLock {
    path: PathBuf,
    _held: Handle,
}

impl WriteLock {
    /// Calls `on_wait` if another writer has the lock, then waits for it.
    pub fn acquire(database: &Path, on_wait: impl FnOnce()) -> io::Result<Self> {
        let path = sibling(database, "-lock");
        let mut on_wait = Some(on_wait);
        loop {
            // Windows refuses to lock a file that is open only for appending.
            let mut options = File::options();
            let file = options.read(true).write(true).create(true).truncate(false).open(&path)?;
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => {
                    on_wait.take().into_iter().for_each(|on_wait| on_wait());
                    file.lock()?;
                }
                Err(TryLockError::Error(error)) => return Err(error),
            }
            // The previous holder may have removed the file while we waited. A lock on a removed
            // file excludes nobody, so try again unless the path still leads to our file.
            let held = Handle::from_file(file)?;
            if Handle::from_path(&path).is_ok_and(|current| current == held) {
                return Ok(Self { path, _held: held });
            }
        }
    }

    pub fn is_taken(database: &Path) -> bool {
        File::open(sibling(database, "-lock")).is_ok_and(|file| file.try_lock_shared().is_err())
    }
}

impl Drop for WriteLock {
    fn drop(&mut self) {
        // A failure is harmless, since the lock ends when the handle is closed.
        let _ = fs::remove_file(&self.path);
    }
}
