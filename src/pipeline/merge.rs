//! Adds the facts and reviews of other databases.

use super::refresh;
use crate::ingest::checkpoint;
use crate::store::Store;
use anyhow::{Error, Result, ensure};
use std::path::{Path, PathBuf};

/// Calls `on_failure` for a shard that cannot be merged, and goes on. Gives the number of items
/// that were added.
pub fn merge(store: &Store, shards: &[PathBuf], mut on_failure: impl FnMut(Error)) -> Result<u64> {
    // `merge *.db` names this database too once it exists.
    let others = shards.iter().filter(|path| !store.occupies(path));
    let added = others.filter_map(|path| add(store, path).map_err(&mut on_failure).ok()).sum();
    refresh(store)?;
    Ok(added)
}

fn add(store: &Store, shard: &Path) -> Result<u64> {
    ensure!(shard.exists(), "{}: it does not exist", shard.display());
    store.merge(&Store::open_to_read(shard)?, checkpoint::merged)
}
