//! Tells whether a repository is the one that was read before, here or at a path that is gone.
//!
//! To take a stranger for a stored source would cost that source's commits. To take a known
//! repository for a new source costs only space, so every doubt is settled that way.

use super::job::Job;
use super::queue::Event;
use super::tracker::Tracker;
use crate::ingest::checkpoint::{Checkpoint, SourceState};
use crate::ingest::git::History;
use crate::model::Source;
use crate::store::Store;
use anyhow::Result;
use rustc_hash::FxHashSet;

/// `None` if this run has already read it.
pub fn open(job: &mut Job<'_>, history: &History, location: &str) -> Result<Option<Tracker>> {
    if let Some(stored) = job.known.unread(location)
        && !is_same(&job.store, history, stored)?
        && let Some(earlier) = job.known.set_aside(location)
    {
        job.queue.send(Event::SetAside(earlier))?;
        bring_back(job, history, location)?;
    }
    let key = || history.checkpoint().keys().first().copied();
    let tracker = job.known.open(location, key, |_, earlier| is_exactly(history, earlier))?;
    tracker.map(|tracker| tracker.with_profile(history.profile().clone())).transpose()
}

/// A script that clones each of its repositories into one folder does so again the next night.
fn bring_back(job: &mut Job<'_>, history: &History, location: &str) -> Result<()> {
    let origin = &history.profile().origin;
    for source in job.known.set_aside_from(location) {
        if origin.is_some()
            && SourceState::of(&source)?.checkpoint.profile.origin == *origin
            && is_same(&job.store, history, &source)?
        {
            job.known.bring_back(&source.location, location);
            break;
        }
    }
    Ok(())
}

/// Whether it is the stored source, perhaps with more commits or with a rewritten branch.
fn is_same(store: &Store, history: &History, stored: &Source) -> Result<bool> {
    let earlier = SourceState::of(stored)?.checkpoint;
    let (old, new) = (&earlier.profile, history.profile());
    if old.has_other_origin_than(new) {
        return Ok(false);
    }
    // Where nothing says that it is the same clone, a rewritten branch may well be another fork's.
    let may_be_rewritten =
        (old.origin.is_some() && new.origin.is_some()) || old.created == new.created;
    let has_a_tip = || earlier.tips.values().any(|tip| history.has_object(&tip.commit));
    if (may_be_rewritten && has_a_tip()) || history.continues(&earlier) {
        return Ok(true);
    }
    let items = stored.id.map(|id| store.items(id)).transpose()?.unwrap_or_default();
    let read: FxHashSet<i64> = items.into_iter().map(|(digest, _)| digest).collect();
    Ok(read.is_empty() || (may_be_rewritten && history.meets(&read)))
}

/// Whether it has just the history that was read, and so may be that repository, moved.
fn is_exactly(history: &History, earlier: &Checkpoint) -> bool {
    let (old, new) = (&earlier.profile, history.profile());
    let has_its_origin = old.origin == new.origin || old.is_unknown();
    earlier.pass != 0 && has_its_origin && history.is_at(earlier)
}
