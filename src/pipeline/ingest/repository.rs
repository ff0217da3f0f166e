//! Queues the new commits of a git repository.

use super::forks::SharedCommits;
use super::job::{Job, OpenedRepository};
use super::observer::Unit;
use super::queue::{Absence, Event};
use super::recognise;
use super::tracker::Tracker;
use super::word_counts;
use crate::ingest::git::{
    CommitInput, CommitReader, History, HistoryWalk, Outcome, Preread, Step, digest, project_name,
};
use crate::model::Problem;
use crate::pipeline::threads::overlap;
use anyhow::Result;
use std::path::Path;
use std::sync::{Arc, mpsc};

/// The commits in one batch. Neighbouring commits share trees and delta bases, which one worker
/// then finds in its cache.
const BATCH_COMMITS: usize = 512;

pub fn read(job: &mut Job<'_>, path: &Path, location: &str) -> Result<()> {
    let asked = History::open(path, &job.request.revisions)?;
    job.omissions.note_absent_revisions(asked.absent_revisions());
    let Some(mut tracker) = recognise::open(job, &asked, location)? else { return Ok(()) };
    let tip = asked.tip().filter(|_| !asked.is_public_inbox());
    let history = asked.with_remembered(tracker.checkpoint());
    let url = history.remote_origin();
    job.repositories.push(OpenedRepository {
        location: location.to_owned(),
        path: path.to_owned(),
        url,
    });
    let checkpoint = history.checkpoint();
    let retries = tracker.source_id().map(|id| job.store.places_to_retry(id)).transpose()?;
    let retries: Vec<_> = (retries.iter().flatten())
        .filter_map(|place| CommitReader::commit_at(place))
        .filter(|id| history.has_object(&id.to_string()))
        .collect();
    let is_continued = tracker.was_finished(&checkpoint.stamp);
    let counted = tracker.source_id().filter(|_| is_continued);
    let count_words = || word_counts::update(job, &history, location, tip.clone(), counted);
    // `--prune` walks the whole history, since only that shows which commits are no longer in it.
    let skips_known = is_continued && !job.request.prune;
    if skips_known && tracker.checkpoint().tips == checkpoint.tips && retries.is_empty() {
        count_words()?;
        return job.queue.send(Event::Unchanged(location.to_owned()));
    }

    let kind = if history.is_public_inbox() { "public-inbox" } else { "git" };
    let scope = tracker.begin(&job.store, &job.queue, kind)?;
    if let Some(old) = tracker.moved_from() {
        let [old, new] = [old, location].map(|place| project_name(place).to_owned());
        if old != new {
            job.queue.send(Event::Renamed(old, new))?;
        }
    }
    if kind == "public-inbox" {
        let deleted = history.deleted_mail(skips_known.then(|| tracker.checkpoint()));
        tracker.pass_over_deleted(&job.queue, deleted)?;
    }
    let reader = Arc::new(history.reader(location, scope));
    let walk = history.walk(skips_known.then(|| (tracker.checkpoint(), tracker.read_digests())));
    job.observer.start(location, Unit::Commits);
    let read_history = || feed(job, &mut tracker, &reader, walk);
    let (outcome, uncounted) = match tip.clone().filter(|_| counted.is_none()) {
        Some(tip) => word_counts::count_during(job, &history, location, tip, read_history)?,
        None => (read_history()?, count_words()?),
    };
    if !outcome.saw_everything {
        let retry = |id| tracker.task(digest(id), CommitInput::new(id, Preread::default()));
        job.queue.submit(&reader, retries.into_iter().filter_map(retry).collect())?;
    } else if outcome.has_gaps {
        tracker.note_unreadable_part(&job.queue)?;
    } else {
        tracker.note_absent(&job.queue, Absence::LeftBehind)?;
    }
    if let Some(reason) = uncounted {
        job.queue.send(Event::Problem(Problem { location: location.to_owned(), reason }))?;
    }
    tracker.end(&job.queue, (!outcome.has_gaps).then_some(checkpoint))
}

/// Queues the commits of the walk. The walk runs ahead on its own thread, so that the progress bar
/// soon knows the total.
fn feed(
    job: &Job<'_>,
    tracker: &mut Tracker,
    reader: &Arc<CommitReader>,
    walk: HistoryWalk,
) -> Result<Outcome> {
    let (sender, batches) = mpsc::channel::<Vec<Step>>();
    let observer = job.observer;
    let partial = tracker.checkpoint().profile.partial;
    let mut shared = SharedCommits::new(&job.store, tracker.pass(), partial);
    let run_walk = move || {
        walk.run(BATCH_COMMITS, |steps| {
            observer.grow(steps.len() as u64);
            !observer.is_interrupted() && sender.send(steps).is_ok()
        })
    };
    let queue_commits = || {
        for steps in batches {
            let count = steps.len() as u64;
            let mut batch = Vec::new();
            for step in steps {
                match step {
                    Step::Commit(id, preread) => {
                        batch.extend(tracker.task(digest(id), CommitInput::new(id, preread)))
                    }
                    Step::Gap(id, cause) => job.queue.send(Event::Problem(Problem {
                        location: reader.place_of(id),
                        reason: format!("{cause}; the commits that only it leads to were not read"),
                    }))?,
                }
            }
            let digests: Vec<i64> = batch.iter().map(|task| task.digest).collect();
            for (task, diff) in batch.iter_mut().zip(shared.diffs(&digests)?) {
                task.input.stored_diff = diff;
            }
            job.queue.submit(reader, batch)?;
            observer.advance(count);
        }
        Ok(())
    };
    Ok(overlap(run_walk, queue_commits)?.0)
}
