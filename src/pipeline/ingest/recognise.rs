//! Tells whether a repository is one that was read before, at this path or at one that is gone.
//!
//! A wrong answer loses no stored commit. It only affects which commits belong to one source, and
//! so share a project name and word counts, and are removed by the same `forget`.

use super::job::Job;
use super::tracker::Tracker;
use crate::ingest::checkpoint::{Checkpoint, SourceState};
use crate::ingest::git::History;
use crate::model::{Source, SourceKey};
use crate::store::Store;
use anyhow::Result;
use rustc_hash::FxHashSet;

/// Finds the repository's stored record, if any, and prepares to read it. Returns `None` if this
/// run has already read the repository.
pub fn open(job: &mut Job<'_>, history: &History, location: &str) -> Result<Option<Tracker>> {
    let key = SourceKey::at(location);
    if let Some(stored) = job.known.unread(&key)
        && !is_same(&job.store, history, stored)?
    {
        job.known.set_aside(&key, &job.queue)?;
        // A script may clone several repositories into the same folder in turn, every night. So
        // look for a source that was set aside here and has the same origin.
        let origin = &history.profile().origin;
        job.known.bring_back(&key, |former| {
            origin.is_some()
                && SourceState::of(former)
                    .is_ok_and(|state| state.checkpoint.profile.origin == *origin)
        });
    }
    let tip = || history.checkpoint().keys().first().copied();
    let tracker = job.known.open(&key, tip, |_, earlier| is_exactly(history, earlier))?;
    tracker.map(|tracker| tracker.with_profile(history.profile().clone())).transpose()
}

/// Whether this repository is the one stored for its location, even if its branches were rewritten.
fn is_same(store: &Store, history: &History, stored: &Source) -> Result<bool> {
    if !stored.is_repository() {
        return Ok(false);
    }
    let earlier = SourceState::of(stored)?.checkpoint;
    let old = &earlier.profile;
    let new = history.profile();
    if old.origin.is_some() && new.origin.is_some() {
        return Ok(old.origin == new.origin);
    }
    let is_same_clone = old.created.is_some() && old.created == new.created;
    if is_same_clone || earlier.tips.values().any(|tip| history.has_object(&tip.commit)) {
        return Ok(true);
    }
    let items = stored.id.map_or(Ok(Vec::new()), |id| store.items(id))?;
    let read: FxHashSet<i64> = items.into_iter().map(|(digest, _)| digest).collect();
    Ok(read.is_empty() || history.meets(&read))
}

/// Whether the repository has exactly the history that `earlier` records, and so may be the same
/// repository at a new path.
fn is_exactly(history: &History, earlier: &Checkpoint) -> bool {
    let old = &earlier.profile;
    let new = history.profile();
    let has_its_origin = old.origin == new.origin || old.is_unknown();
    earlier.pass != 0 && has_its_origin && history.is_at(earlier)
}
