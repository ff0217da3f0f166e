//! Adds the facts and reviews of other databases.

use super::refresh;
use crate::ingest::checkpoint::SourceState;
use crate::ingest::location;
use crate::model::Source;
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
    store.merge(&Store::open_shard(shard)?, &|theirs, all| destination(store, theirs, all))
}

/// The record that takes the items of a shard's source, and its pass. It is ours at the same
/// location, unless two hosts cloned different repositories into folders of one name.
fn destination(store: &Store, theirs: &Source, in_shard: &[Source]) -> Result<(Source, i64)> {
    let their_state = SourceState::of(theirs)?;
    let mut others = location::numbered(&theirs.location)
        .filter(|name| in_shard.iter().all(|source| source.location != *name));
    let mut location = theirs.location.clone();
    while let Some(mut ours) = store.source_at(&location)? {
        let mut state = SourceState::of(&ours)?;
        if !state.checkpoint.profile.has_other_origin_than(&their_state.checkpoint.profile) {
            state.merge(their_state);
            state.save_in(&mut ours)?;
            return Ok((ours, state.pass()?));
        }
        location = others.next().unwrap_or_default();
    }
    Ok((Source { id: None, location, ..theirs.clone() }, their_state.pass()?))
}
