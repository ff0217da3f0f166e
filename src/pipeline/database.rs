//! Opens the database for a command, and offers the operations on the database as a whole.

use super::relearn::{refresh, relearn};
use crate::store::{IfMissing, Obstacle, Store};
use anyhow::{Context, Result};
use std::path::Path;

/// Opens a database to read. If older rules drew its conclusions, this calls `on_upgrade` and
/// learns them again. `on_wait` is called before waiting for another writer. The flag in the result
/// says whether facts were stored that the conclusions do not show yet.
pub fn open_to_read(
    path: &Path,
    on_wait: impl Fn(Obstacle),
    on_upgrade: impl FnOnce(),
) -> Result<(Store, bool)> {
    let store = Store::open_to_read(path, on_wait, |older| {
        on_upgrade();
        refresh(older)
    })?;
    let is_behind = store.is_behind()?;
    Ok((store, is_behind))
}

/// Opens a database to read, and leaves its file exactly as it is. The result is `None` if the file
/// is empty.
pub fn open_unchanged(path: &Path) -> Result<Option<Store>> {
    Store::open_unchanged(path, refresh)
}

/// Opens the database for writing. If another program is in the way, this calls `on_wait` and waits.
pub fn open_to_write(path: &Path, missing: IfMissing, on_wait: impl Fn(Obstacle)) -> Result<Store> {
    Store::open_to_write(path, missing, on_wait)
}

/// Finds the edits and draws the conclusions again, as `typomine learn` does.
pub fn learn_again(store: &Store) -> Result<()> {
    relearn(store).with_context(|| cannot_write(store.path()))
}

/// Whether writing to `path` would destroy the database or its journal.
pub fn is_part_of(store: &Store, path: &Path) -> bool {
    store.occupies(path)
}

/// The numbers of entries and of doubtful pairs.
pub fn dictionary_size(store: &Store) -> Result<(u64, u64)> {
    store.dictionary_size()
}

/// Moves the write-ahead log into the database's file, and returns whether all of it was moved.
pub fn fold_log(store: &Store) -> bool {
    store.fold_log().unwrap_or(false)
}

/// The message for when writing fails part-way, as on a full disk.
pub fn cannot_write(database: &Path) -> String {
    format!(
        "cannot write to the database {} (what it held is kept, and a rerun resumes)",
        database.display()
    )
}
