//! One `ingest`: what was asked for, and what the thread that opens the sources works with.

use super::known::KnownSources;
use super::observer::Observer;
use super::omissions::Omissions;
use super::queue::Queue;
use crate::ingest::scope::Options;
use crate::store::Store;
use anyhow::Result;
use std::ffi::OsString;
use std::path::PathBuf;

pub struct Request {
    /// Paths, URLs, or `-`.
    pub sources: Vec<OsString>,
    /// What to read of each git repository. Empty means `HEAD`.
    pub revisions: Vec<String>,
    pub options: Options,
    /// The name for the changes of every source.
    pub project: Option<String>,
    pub origins: bool,
}

#[derive(Debug)]
pub struct OpenedRepository {
    pub location: String,
    /// For a remote, its clone.
    pub path: PathBuf,
    pub url: Option<String>,
}

pub struct Job<'a> {
    /// Only to read from. All writing goes through the queue.
    pub store: Store,
    pub request: &'a Request,
    pub observer: &'a dyn Observer,
    pub queue: Queue,
    pub known: KnownSources<'a>,
    pub omissions: Omissions,
    pub repositories: Vec<OpenedRepository>,
}

impl<'a> Job<'a> {
    pub fn new(
        store: Store,
        request: &'a Request,
        observer: &'a dyn Observer,
        queue: Queue,
    ) -> Result<Self> {
        let known = KnownSources::new(store.sources()?, &request.options);
        Ok(Self {
            store,
            request,
            observer,
            queue,
            known,
            omissions: Omissions::default(),
            repositories: Vec::new(),
        })
    }
}
