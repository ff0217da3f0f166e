//! Git repositories, read in process. Only objects and refs are read, so none of the programs
//! that a repository configures is run, and the user's configuration changes nothing.

mod commit;
mod files;
mod inbox;
mod labels;
mod lines;
mod objects;
mod packs;
mod renames;
mod rope;
mod tips;
mod walk;

use super::Unit;
use super::reader::Reader;
use super::reading::{Reading, submit};
use super::state::{Progress, State};
use super::writer::Event;
use crate::limits;
use crate::model::{Problem, Source};
use anyhow::{Context, Result};
use commit::CommitWork;
use gix::{ObjectId, Repository};
use objects::Objects;
use std::path::Path;
use std::sync::{Arc, mpsc};
use tips::Tips;
use walk::{Step, Walk, digest};

/// Neighbouring commits share trees and delta bases, which one worker then finds in its cache.
const BATCH_COMMITS: usize = 512;

pub fn read(reader: &mut Reader<'_>, path: &Path, location: &str) -> Result<()> {
    // gix holds a base, a delta and their result at once.
    let limit = format!("gitoxide.objects.allocLimit={}", 4 * limits::BLOB_BYTES);
    let options = gix::open::Options::isolated().config_overrides([limit]);
    let repository = gix::open_opts(path, options)
        .map_err(objects::cause)
        .context("it cannot be opened as a git repository")?;
    let asked = Tips::asked(&repository, &reader.request.revisions)?;
    if is_another(reader, &repository, location)? {
        reader.set_aside(location)?;
    }
    let Some(mut reading) = reader.open(location, |old| asked.continues(&repository, old))? else {
        return Ok(());
    };
    let tips = asked.with_remembered(&repository, reading.progress());
    let shallow: Vec<ObjectId> = repository
        .shallow_commits()
        .map_err(objects::cause)?
        .map(|commits| commits.iter().copied().collect())
        .unwrap_or_default();
    let progress = Progress { stamp: stamp(&shallow), tips: tips.stored(), ..Progress::default() };
    let retries = reading
        .source_id()
        .map(|id| reader.store.places_to_retry(id))
        .transpose()?
        .unwrap_or_default();
    let is_continued = reading.was_finished(&progress.stamp);
    if is_continued && reading.progress().tips == progress.tips && retries.is_empty() {
        return reader.send(Event::Unchanged);
    }

    let is_inbox =
        tips.commits().next().is_some_and(|tip| inbox::is_public_inbox(&repository, tip));
    let earlier_tips = tips::single_commits(reading.progress()).filter(|_| is_continued);
    let scope = reading.begin(reader, if is_inbox { "public-inbox" } else { "git" })?;
    if let Some(old) = reading.moved_from() {
        let [old, new] = [old, location].map(|place| labels::project_name(place).to_owned());
        reader.send(Event::Renamed(old, new))?;
    }
    let work = Arc::new(CommitWork::new(&repository, location, scope, &tips, &shallow, is_inbox));
    let known = earlier_tips.map(|tips| (tips, reading.stored_digests()));
    let walk = Walk::new(Objects::for_walking(&repository), &tips, &shallow, known);
    reader.observer.start(location, Unit::Commits);
    let outcome = feed(reader, &mut reading, &work, walk)?;
    if !outcome.saw_everything {
        let retries = retries.iter().filter_map(|place| CommitWork::commit_at(place));
        submit(
            reader,
            &work,
            retries.filter_map(|id| reading.task(digest(id), (id, None))).collect(),
        )?;
    }
    // A shallow clone may have lost sight of commits that its branch still has.
    let is_whole = outcome.saw_everything && !outcome.has_gaps && shallow.is_empty();
    reading.end(reader, (!outcome.has_gaps).then_some(progress), is_whole)
}

/// Whether an unrelated repository stands where one was read, as when a script clones each into
/// the same folder. A rewritten one still has the old tip or the first commit.
fn is_another(reader: &Reader<'_>, repository: &Repository, location: &str) -> Result<bool> {
    let Some(stored @ Source { id: Some(id), .. }) = reader.stored(location) else {
        return Ok(false);
    };
    let has = |sha: &str| {
        ObjectId::from_hex(sha.as_bytes())
            .is_ok_and(|id| id.kind() == repository.object_hash() && repository.has_object(id))
    };
    let has_a_tip = State::of(stored)?.progress.tips.values().any(|tip| has(&tip.commit));
    Ok(!has_a_tip
        && repository.is_shallow().is_ok_and(|is_shallow| !is_shallow)
        && reader.store.first_commit(*id)?.is_some_and(|sha| !has(&sha)))
}

/// The walk runs ahead on its own thread, so that the progress bar soon knows the total.
fn feed(
    reader: &Reader<'_>,
    reading: &mut Reading,
    work: &Arc<CommitWork>,
    walk: Walk,
) -> Result<walk::Outcome> {
    let (sender, batches) = mpsc::channel::<Vec<Step>>();
    let observer = reader.observer;
    std::thread::scope(|threads| {
        let walker = threads.spawn(move || {
            walk.run(BATCH_COMMITS, |steps| {
                observer.grow(steps.len() as u64);
                !observer.is_interrupted() && sender.send(steps).is_ok()
            })
        });
        for steps in batches {
            let count = steps.len() as u64;
            let mut batch = Vec::new();
            for step in steps {
                match step {
                    Step::Commit(id, data) => batch.extend(reading.task(digest(id), (id, data))),
                    Step::Gap(id, cause) => reader.send(Event::Problem(Problem {
                        location: work.place_of(id),
                        reason: format!("{cause}; the commits that only it leads to were not read"),
                    }))?,
                }
            }
            submit(reader, work, batch)?;
            observer.advance(count);
        }
        walker.join().ok().context("an internal error stopped the walk")
    })
}

fn stamp(shallow: &[ObjectId]) -> String {
    shallow.iter().fold(0, |sum, &id| sum ^ digest(id)).to_string()
}
