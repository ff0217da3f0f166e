//! Keeps the counts of a repository's words in step with its tree.

use super::job::Job;
use super::queue::Event;
use crate::ingest::checkpoint::READERS;
use crate::ingest::git::{History, Snapshot};
use crate::model::{CountedTree, TreeUpdate};
use crate::pipeline::threads::overlap;
use anyhow::Result;
use typomine_check::tree;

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
        Err(cause) => return Ok(Some(not_counted(&cause))),
    }
    Ok(None)
}

/// Counts the words of the whole tree at `tip` while `read_history` runs, and queues the counts as
/// soon as they are ready. Doing so afterwards would leave the workers idle. Returns the result of
/// `read_history` and, if the tree cannot be listed, the reason.
pub fn count_during<T>(
    job: &Job<'_>,
    history: &History,
    location: &str,
    tip: String,
    read_history: impl FnOnce() -> Result<T>,
) -> Result<(T, Option<String>)> {
    let files = match history.snapshot(&tip) {
        Ok(files) => files,
        Err(cause) => return Ok((read_history()?, Some(not_counted(&cause)))),
    };
    let queue = &job.queue;
    let count =
        move || queue.send(Event::Words(location.to_owned(), Box::new(count_all(&files, tip))));
    let (sent, result) = overlap(count, read_history)?;
    sent?;
    queue.send(Event::HistoryRead)?;
    Ok((result, None))
}

fn not_counted(cause: &anyhow::Error) -> String {
    format!("{cause}; the words of its tree were not counted")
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
            let removed = Some(tree::count(&old));
            let added = tree::count(&new);
            // If a blob that was counted is now missing, its words cannot be subtracted, and the
            // whole tree is counted again.
            if old.missing().iter().all(|id| stored.missing.binary_search(id).is_ok()) {
                let mut missing = [stored.missing, new.missing()].concat();
                missing.sort_unstable();
                missing.dedup();
                let tree = CountedTree { commit, missing, readers };
                return Ok(Some(TreeUpdate { tree, added, removed }));
            }
        }
    }
    Ok(Some(count_all(&history.snapshot(&commit)?, commit)))
}

fn count_all(files: &Snapshot, commit: String) -> TreeUpdate {
    let added = tree::count(files);
    let tree = CountedTree { commit, missing: files.missing(), readers: READERS.cast_signed() };
    TreeUpdate { tree, added, removed: None }
}
