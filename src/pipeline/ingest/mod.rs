//! Reads sources into the store.
//!
//! One thread opens the sources in turn and cuts them into batches. Rayon's workers parse and
//! diff the batches. The calling thread stores them in their original order, so the results
//! are the same for any number of workers. With one job, the three take turns.

mod feed;
mod forks;
mod job;
mod known;
mod mail;
mod observer;
mod omissions;
mod origins;
mod queue;
mod recognise;
mod repository;
mod request;
mod sources;
mod summary;
mod tracker;
mod vanished;
mod word_counts;
mod writer;

pub use observer::{Observer, Unit};
pub use request::{Request, SourceList};
pub use summary::Summary;

use super::database::cannot_write;
use super::relearn::refresh;
use super::run::{Removed, record_failure};
use super::threads;
use crate::model::SourceKey;
use crate::store::{RunRecord, Store};
use anyhow::{Context, Result, anyhow};
use job::{Job, OpenedRepository};
use typomine_text::lexicon;

/// Starts to load the word lists on a worker, which would be idle while the database is opened.
/// Loading them later would hold up every worker, for about a tenth of a short run.
pub fn prepare_to_ingest() {
    if !threads::take_turns() {
        rayon::spawn(lexicon::load);
    }
}

/// Stores what is new in the sources, brings the conclusions up to date, and records the run.
pub fn ingest(store: &Store, request: &Request, observer: &dyn Observer) -> Result<Summary> {
    run(store, request, observer).map_err(|error| record_failure(store, error))
}

fn run(store: &Store, request: &Request, observer: &dyn Observer) -> Result<Summary> {
    let stopped = || cannot_write(store.path());
    let options = request.recorded_options();
    let mut record = RunRecord::start(store, request.command, &options).with_context(stopped)?;
    let mut summary = read_sources(store, &mut record, request, observer).with_context(stopped)?;
    if !summary.interrupted {
        observer.wait("Learning");
        refresh(store).with_context(stopped)?;
        summary.interrupted =
            origins::trace_origins(store, request, &summary.repositories, observer)?;
    }
    if summary.interrupted {
        return Ok(summary);
    }
    store.revive_sources(record.read_locations()).with_context(stopped)?;
    record.finish(store, summary.failure().as_deref()).with_context(stopped)?;
    let origins = request.origins.then(|| store.origin_counts()).transpose()?;
    let run = store.own_run()?;
    Ok(Summary { origins, removed: Removed::of(&run), run, ..summary })
}

fn read_sources(
    store: &Store,
    record: &mut RunRecord,
    request: &Request,
    observer: &dyn Observer,
) -> Result<Summary> {
    let (queue, events) = queue::open();
    let mut job = Job::new(store.reader()?, request, observer, queue)?;
    std::thread::scope(|threads| {
        let reading = threads.spawn(move || {
            sources::read_all(&mut job);
            (job.known.into_visited(), job.repositories)
        });
        // Committing the run's record waits for the disk, so do it once the reading has started.
        let summary =
            store.commit().and_then(move |()| writer::write(store, record, events, observer));
        let (visited, repositories) =
            reading.join().map_err(|_| anyhow!("an internal error stopped the reading"))?;
        let summary = Summary { repositories, ..summary? };
        label_sources(store, request, &visited, &summary.repositories)?;
        Ok(summary)
    })
}

/// Stores the project name, URL and `--origins` flag of each source, even of an unchanged one.
fn label_sources(
    store: &Store,
    request: &Request,
    visited: &[SourceKey],
    repositories: &[OpenedRepository],
) -> Result<()> {
    let id_of = |key: &SourceKey| store.source_with(key).map(|source| source?.id);
    if let Some(name) = &request.project {
        for key in visited {
            id_of(key)?.map(|id| store.give_project(id, name)).transpose()?;
        }
    }
    for repository in repositories {
        let Some(id) = id_of(&SourceKey::at(&repository.location))? else { continue };
        if let Some(url) = &repository.url {
            store.set_repository_url(id, url)?;
        }
        if request.origins {
            store.ask_for_origins(id)?;
        }
    }
    store.commit()
}
