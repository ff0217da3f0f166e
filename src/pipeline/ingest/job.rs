//! The state of the thread that opens the sources.

use super::known::KnownSources;
use super::observer::Observer;
use super::omissions::Omissions;
use super::queue::Queue;
use super::request::Request;
use super::vanished::Folders;
use crate::store::Store;
use anyhow::Result;
use rustc_hash::FxHashSet;
use std::path::PathBuf;

#[derive(Debug)]
pub struct OpenedRepository {
    pub location: String,
    /// The folder of the repository, which for a remote is its clone in the cache.
    pub path: PathBuf,
    pub url: Option<String>,
}

pub struct Job<'a> {
    /// This store is only read. All writing goes through the queue.
    pub store: Store,
    pub request: &'a Request,
    pub observer: &'a dyn Observer,
    pub queue: Queue,
    pub known: KnownSources<'a>,
    pub omissions: Omissions,
    pub folders: Folders,
    /// The locations of the sources whose failure is expected.
    pub retired: FxHashSet<String>,
    pub repositories: Vec<OpenedRepository>,
}

impl<'a> Job<'a> {
    pub fn new(
        store: Store,
        request: &'a Request,
        observer: &'a dyn Observer,
        queue: Queue,
    ) -> Result<Self> {
        let known = KnownSources::new(store.sources()?, request);
        let retired = store.retired_locations()?.into_iter().collect();
        Ok(Self {
            store,
            request,
            observer,
            queue,
            known,
            omissions: Omissions::default(),
            folders: Folders::default(),
            retired,
            repositories: Vec::new(),
        })
    }
}
