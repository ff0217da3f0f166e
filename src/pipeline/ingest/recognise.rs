//! Tells whether a repository is the one that was read before, here or at a path that is gone.
//!
//! No answer costs a stored commit. It decides which commits share a project's name, a tree's
//! counts and a `forget`.

use super::job::Job;
use super::tracker::Tracker;
use crate::ingest::checkpoint::{Checkpoint, SourceState};
use crate::ingest::git::History;
use crate::model::{Source, SourceKey};
use crate::store::Store;
use anyhow::Result;
use rustc_hash::FxHashSet;

/// Returns `None` if this run has already read the repository.
pub fn open(job: &mut Job<'_>, history: &History, location: &str) -> Result<Option<Tracker>> {
    let key = SourceKey::at(location);
    if let Some(stored) = job.known.unread(&key)
        && !is_same(&job.store, history, stored)?
    {
        job.known.set_aside(&key, &job.queue)?;
        // A script that clones each of its repositories into one folder does so again the next night.
        let origin = &history.profile().origin;
        job.known.bring_back(&key, |former| {
            origin.is_some()
                && SourceState::of(former).is_ok_and(|it| it.checkpoint.profile.origin == *origin)
        });
    }
    let tip = || history.checkpoint().keys().first().copied();
    let tracker = job.known.open(&key, tip, |_, earlier| is_exactly(history, earlier))?;
    tracker.map(|tracker| tracker.with_profile(history.profile().clone())).transpose()
}

/// Whether it is the stored source at the same location, whatever became of its branches.
fn is_same(store: &Store, history: &History, stored: &Source) -> Result<bool> {
    if !stored.is_repository() {
        return Ok(false);
    }
    let earlier = SourceState::of(stored)?.checkpoint;
    let (old, new) = (&earlier.profile, history.profile());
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

/// Whether it has just the history that was read, and so may be that repository, moved.
fn is_exactly(history: &History, earlier: &Checkpoint) -> bool {
    let (old, new) = (&earlier.profile, history.profile());
    let has_its_origin = old.origin == new.origin || old.is_unknown();
    earlier.pass != 0 && has_its_origin && history.is_at(earlier)
}
