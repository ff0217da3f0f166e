//! Reads sources into the store.
//!
//! One thread opens the sources in turn and cuts them into batches. Rayon's workers parse and
//! diff the batches. The calling thread stores them in their original order, so the database
//! is the same for any number of workers.

mod discover;
mod forget;
mod git;
pub mod mail;
mod mailbox;
mod mine;
mod reader;
mod reading;
mod remote;
pub mod scope;
mod state;
mod writer;

pub use forget::forget;
pub use state::merged;
pub use writer::Summary;

use crate::store::Store;
use anyhow::{Result, anyhow};
use reader::Reader;
use scope::Selection;
use std::ffi::OsString;
use std::sync::mpsc::sync_channel;

pub struct Request {
    /// Paths, URLs, or `-`.
    pub sources: Vec<OsString>,
    /// What to read of each git repository. Empty means `HEAD`.
    pub revisions: Vec<String>,
    pub selection: Selection,
}

#[derive(Debug, Clone, Copy)]
pub enum Unit {
    Bytes,
    Commits,
    Messages,
}

/// Hears how a run is going.
pub trait Observer: Sync {
    /// A new stretch of work starts, with no size yet.
    fn start(&self, name: &str, unit: Unit);
    fn grow(&self, amount: u64);
    fn advance(&self, amount: u64);
    /// A source could not be read. The run goes on.
    fn fail(&self, source: &str, cause: &str);
    /// When true, the run stores what it has and returns.
    fn is_interrupted(&self) -> bool;
}

/// Stores what is new in the sources. The conclusions are left for `learn` to draw.
pub fn run(store: &Store, request: &Request, observer: &dyn Observer) -> Result<Summary> {
    // Enough batches in flight that one slow batch does not leave the workers idle.
    let (sender, receiver) = sync_channel(4 * rayon::current_num_threads() + 4);
    let reader = Reader::new(store.reader()?, request, observer, sender)?;
    std::thread::scope(|threads| {
        let reading = threads.spawn(move || reader.read_all());
        let summary = writer::write(store, receiver, observer);
        reading.join().map_err(|_| anyhow!("an internal error stopped the reading"))?;
        summary
    })
}
