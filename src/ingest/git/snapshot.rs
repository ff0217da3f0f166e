//! The files of one commit's tree, or those in which two differ.

use super::files::{self, Changed, File};
use super::objects::Objects;
use super::repository::Repository;
use super::walk::Header;
use anyhow::{Result, anyhow, bail};
use gix::ObjectId;
use gix::objs::Kind;
use std::sync::{Mutex, PoisonError};
use typomine_check::tree::{Files, Unread};

/// The size of the object cache. It is small because each blob is read once, so only the delta
/// bases of its neighbours are worth keeping.
const CACHE_BYTES: usize = 32 << 20;

pub struct Snapshot {
    paths: Vec<String>,
    blobs: Vec<ObjectId>,
    /// One handle on the object database for each worker.
    objects: Vec<Mutex<Objects>>,
    missing: Mutex<Vec<String>>,
}

impl Snapshot {
    pub(super) fn of(repository: &Repository, commit: ObjectId) -> Result<Self> {
        Ok(Self::new(repository, changed(repository, None, commit)?.added))
    }

    /// The files that differ between two commits: first their versions in `old`, then those in
    /// `new`.
    pub(super) fn between(
        repository: &Repository,
        old: ObjectId,
        new: ObjectId,
    ) -> Result<[Self; 2]> {
        let Changed { modified, mut added, mut deleted } = changed(repository, Some(old), new)?;
        for (before, file) in modified {
            deleted.push(File { path: file.path.clone(), id: before });
            added.push(file);
        }
        Ok([deleted, added].map(|files| Self::new(repository, files)))
    }

    pub(super) fn new(repository: &Repository, mut files: Vec<File>) -> Self {
        files.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        let (paths, blobs) = files.into_iter().map(|file| (file.path, file.id)).unzip();
        let objects = Objects::with_cache(repository, CACHE_BYTES);
        let objects = (0..rayon::current_num_threads()).map(|_| objects.clone().into()).collect();
        Self { paths, blobs, objects, missing: Mutex::default() }
    }

    /// The ids of the blobs that could not be read so far, and that a fetch or repair may yet
    /// bring.
    pub fn missing(&self) -> Vec<String> {
        let mut missing = self.missing.lock().unwrap_or_else(PoisonError::into_inner).clone();
        missing.sort_unstable();
        missing.dedup();
        missing
    }
}

fn changed(repository: &Repository, old: Option<ObjectId>, new: ObjectId) -> Result<Changed> {
    let objects = Objects::for_walking(repository);
    let mut gaps = Vec::new();
    let tree_of = |commit: ObjectId| {
        let mut buffer = Vec::new();
        let data =
            objects.read(commit, Kind::Commit, &mut buffer).map_err(|gap| anyhow!(gap.reason))?;
        Header::parse(data).tree.ok_or_else(|| anyhow!("commit {commit} is malformed"))
    };
    let changed = files::changed(&objects, old.map(tree_of).transpose()?, tree_of(new)?, &mut gaps);
    match gaps.pop() {
        Some(gap) => bail!(gap.reason),
        None => Ok(changed),
    }
}

impl Files for Snapshot {
    fn paths(&self) -> &[String] {
        &self.paths
    }

    fn read(&self, index: usize, buffer: &mut Vec<u8>) -> bool {
        self.try_read(index, buffer).is_ok()
    }

    fn try_read(&self, index: usize, buffer: &mut Vec<u8>) -> Result<(), Unread> {
        let worker = rayon::current_thread_index().unwrap_or(0) % self.objects.len();
        let objects = self.objects[worker].lock().unwrap_or_else(PoisonError::into_inner);
        let Err(gap) = objects.read(self.blobs[index], Kind::Blob, buffer) else { return Ok(()) };
        if !gap.retry {
            return Err(Unread::TooLarge);
        }
        let mut missing = self.missing.lock().unwrap_or_else(PoisonError::into_inner);
        missing.push(self.blobs[index].to_string());
        Err(Unread::Failed(gap.reason))
    }
}
