//! Keeps the counts of a repository's words in step with its tree.

use super::job::Job;
use super::queue::Event;
use crate::ingest::checkpoint::READERS;
use crate::ingest::git::History;
use crate::model::{CountedTree, TreeUpdate};
use crate::tree;
use anyhow::Result;

/// Queues the counts of the tree at `tip`. If `counted` is a source with stored counts, only the
/// differences are queued. If the tree cannot be listed, the stored counts stay, and the reason is
/// returned.
pub fn update(
    job: &Job<'_>,
    history: &History,
    location: &str,
    tip: Option<String>,
    counted: Option<i64>,
) -> Result<Option<String>> {
    let Some(tip) = tip else { return Ok(None) };
    let stored = counted.map(|source| job.store.counted_tree(source)).transpose()?.flatten();
    match recount(history, tip, stored) {
        Ok(Some(update)) => job.queue.send(Event::Words(location.to_owned(), Box::new(update)))?,
        Ok(None) => {}
        Err(cause) => return Ok(Some(format!("{cause}; the words of its tree were not counted"))),
    }
    Ok(None)
}

/// Counts the words of a commit's tree, or returns `None` if the stored counts are still right.
fn recount(
    history: &History,
    commit: String,
    stored: Option<CountedTree>,
) -> Result<Option<TreeUpdate>> {
    let readers = READERS.cast_signed();
    let is_sound = |stored: &CountedTree| {
        stored.readers == readers && !stored.missing.iter().any(|id| history.has_object(id))
    };
    if let Some(stored) = stored.filter(is_sound) {
        if stored.commit == commit {
            return Ok(None);
        }
        if let Ok([old, new]) = history.snapshots_between(&stored.commit, &commit) {
            let (removed, added) = (Some(tree::count(&old)), tree::count(&new));
            // The words of a blob that was counted and has gone since cannot be taken off.
            if old.missing().iter().all(|id| stored.missing.binary_search(id).is_ok()) {
                let mut missing = [stored.missing, new.missing()].concat();
                missing.sort_unstable();
                missing.dedup();
                let tree = CountedTree { commit, missing, readers };
                return Ok(Some(TreeUpdate { tree, added, removed }));
            }
        }
    }
    let files = history.snapshot(&commit)?;
    let added = tree::count(&files);
    let tree = CountedTree { commit, missing: files.missing(), readers };
    Ok(Some(TreeUpdate { tree, added, removed: None }))
}
