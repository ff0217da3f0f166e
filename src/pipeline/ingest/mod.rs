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
pub use summary::Summary;

use crate::store::Store;
use anyhow::{Result, anyhow};
use job::Job;

/// Stores what is new in the sources. The conclusions are left for `refresh` to draw.
pub fn ingest(store: &Store, request: &Request, observer: &dyn Observer) -> Result<Summary> {
    let (queue, events) = queue::open();
    let job = Job::new(store.reader()?, request, observer, queue)?;
    std::thread::scope(|threads| {
        let reading = threads.spawn(move || sources::read_all(job));
        let summary = writer::write(store, events, observer);
        reading.join().map_err(|_| anyhow!("an internal error stopped the reading"))?;
        summary
    })
}
