//! Reads sources into the store.
//!
//! One thread opens the sources in turn and cuts them into batches. Rayon's workers parse and
//! diff the batches. The calling thread stores them in their original order, so the database
//! is the same for any number of workers.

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
mod sources;
mod summary;
mod tracker;
mod word_counts;
mod writer;

pub use job::Request;
pub use observer::{Observer, Unit};
pub use origins::trace_origins;
pub use summary::Summary;

use crate::store::Store;
use anyhow::{Result, anyhow};
use job::{Job, OpenedRepository};

/// Stores what is new in the sources. The conclusions are left for `refresh` to draw.
pub fn ingest(store: &Store, request: &Request, observer: &dyn Observer) -> Result<Summary> {
    let (queue, events) = queue::open();
    let mut job = Job::new(store.reader()?, request, observer, queue)?;
    std::thread::scope(|threads| {
        let reading = threads.spawn(move || {
            sources::read_all(&mut job);
            (job.known.into_visited(), job.repositories)
        });
        let summary = writer::write(store, events, observer);
        let (visited, repositories) =
            reading.join().map_err(|_| anyhow!("an internal error stopped the reading"))?;
        let summary = Summary { repositories, ..summary? };
        label_sources(store, request, &visited, &summary.repositories)?;
        Ok(summary)
    })
}

/// Stores what the run says of whole sources, also of those that had nothing new.
fn label_sources(
    store: &Store,
    request: &Request,
    visited: &[String],
    repositories: &[OpenedRepository],
) -> Result<()> {
    let id_at = |location| store.source_at(location).map(|source| source?.id);
    if let Some(name) = &request.project {
        for location in visited {
            id_at(location)?.map(|id| store.give_project(id, name)).transpose()?;
        }
    }
    for repository in repositories {
        let Some(id) = id_at(&repository.location)? else { continue };
        if let Some(url) = &repository.url {
            store.set_repository_url(id, url)?;
        }
        if request.origins {
            store.ask_for_origins(id)?;
        }
    }
    store.commit()
}
