//! Adds the facts, reviews and runs of other databases.

use super::database::cannot_write;
use super::relearn::refresh;
use super::run::record_failure;
use crate::ingest::checkpoint::SourceState;
use crate::ingest::location;
use crate::model::{RunSource, Source, SourceKey, SourceStatus};
use crate::store::{RunRecord, Store};
use anyhow::{Context, Error, Result, ensure};
use serde_json::json;
use std::path::{Path, PathBuf};
use typomine_text::counted;

pub struct Merged {
    pub new_items: u64,
    /// The error to exit with, if some shards could not be merged.
    pub failure: Option<String>,
}

/// Merges the shards. It calls `on_failure` for one that cannot be merged, and goes on.
pub fn merge(store: &mut Store, shards: &[PathBuf], on_failure: impl Fn(&Error)) -> Result<Merged> {
    merge_all(store, shards, on_failure)
        .with_context(|| cannot_write(store.path()))
        .map_err(|error| record_failure(store, error))
}

fn merge_all(store: &mut Store, shards: &[PathBuf], on_failure: impl Fn(&Error)) -> Result<Merged> {
    let mut record = RunRecord::start(store, "merge", &json!({}))?;
    store.commit()?;
    let mut new_items = 0;
    let mut failed = 0;
    for path in shards {
        // Skip our own database, which `merge *.db` also names once it exists.
        if store.occupies(path) {
            continue;
        }
        let location = location::of_name(path.as_os_str());
        let mut shard = RunSource { location, ..RunSource::default() };
        match add(store, path, &shard.location, &record) {
            Ok(0) => {}
            Ok(items) => (shard.status, shard.new_items) = (SourceStatus::Read, items),
            Err(error) => {
                on_failure(&error);
                failed += 1;
                (shard.status, shard.error) = (SourceStatus::Failed, Some(format!("{error:#}")));
            }
        }
        new_items += shard.new_items;
        record.add(store, shard)?;
    }
    refresh(store)?;
    let failure = (failed > 0)
        .then(|| format!("{} could not be merged", counted(failed, "database", "databases")));
    record.finish(store, failure.as_deref())?;
    Ok(Merged { new_items, failure })
}

fn add(store: &mut Store, shard: &Path, location: &str, record: &RunRecord) -> Result<u64> {
    ensure!(shard.exists(), "{location}: it does not exist");
    store.merge(&Store::open_shard(shard)?, location, destination, |store, new_items| {
        let status = if new_items > 0 { SourceStatus::Read } else { SourceStatus::Unchanged };
        let location = location.to_owned();
        record.note_progress(
            store,
            &RunSource { location, status, new_items, ..RunSource::default() },
        )
    })
}

/// Chooses which of our sources receives the items of a shard's source, and gives it with its pass.
/// That is our source at the same location, unless two hosts had different things at one path.
fn destination(store: &Store, theirs: &Source, in_shard: &[Source]) -> Result<(Source, i64)> {
    let their_state = SourceState::of(theirs)?;
    let mut other_names = location::former_names(&theirs.location)
        .filter(|name| in_shard.iter().all(|source| source.location != *name));
    let mut key = theirs.key();
    while let Some(mut ours) = store.source_with(&key)? {
        let mut state = SourceState::of(&ours)?;
        if ours.is_repository() == theirs.is_repository()
            && !state.checkpoint.profile.has_other_origin_than(&their_state.checkpoint.profile)
        {
            state.merge(their_state);
            state.save_in(&mut ours)?;
            return Ok((ours, state.pass()?));
        }
        key = SourceKey { location: other_names.next().unwrap_or_default(), ..key };
    }
    Ok((Source { id: None, location: key.location, ..theirs.clone() }, their_state.pass()?))
}
