//! Reads git objects, with errors that a user can act on.

use crate::limits::BLOB_BYTES;
use anyhow::anyhow;
use gix::objs::{Find, FindHeader, Kind};
use gix::odb::pack::cache::lru::MemoryCappedHashmap;
use gix::{ObjectId, OdbHandle, Repository};
use std::fmt::Display;

/// Shared out among the workers, for the bases of deltas.
const CACHE_BYTES: usize = 192 << 20;

/// One thread's view of the object database.
#[derive(Clone)]
pub struct Objects(OdbHandle);

impl Objects {
    pub fn for_walking(repository: &Repository) -> Self {
        Self::with_cache(repository, 4 << 20)
    }

    /// Each clone of it has a cache of its own.
    pub fn for_workers(repository: &Repository) -> Self {
        Self::with_cache(
            repository,
            (CACHE_BYTES / rayon::current_num_threads().max(2)).max(8 << 20),
        )
    }

    fn with_cache(repository: &Repository, bytes: usize) -> Self {
        let mut handle = repository.objects.clone();
        handle.ignore_replacements = true;
        handle.unset_object_cache();
        handle.set_pack_cache(move || Box::new(MemoryCappedHashmap::new(bytes)));
        Self(handle)
    }

    /// Leaves the object's bytes in `buffer`.
    pub fn read<'a>(
        &self,
        id: ObjectId,
        kind: Kind,
        buffer: &'a mut Vec<u8>,
    ) -> Result<&'a [u8], Unreadable> {
        let unreadable =
            |what: &str, retry: bool| Unreadable { reason: format!("{kind} {id} {what}"), retry };
        match self.0.try_find(&id, buffer) {
            Ok(Some(object)) if object.kind == kind => Ok(object.data),
            Ok(Some(_)) => Err(unreadable("is another kind of object", false)),
            Ok(None) => Err(unreadable("is missing", true)),
            Err(_) => Err(match self.0.try_header(&id) {
                Ok(Some(header)) if header.size > BLOB_BYTES => {
                    unreadable(&format!("is larger than {} MiB", BLOB_BYTES >> 20), false)
                }
                _ => unreadable("is corrupt", true),
            }),
        }
    }
}

#[derive(Debug)]
pub struct Unreadable {
    pub reason: String,
    /// A fetch or a repair may bring the object.
    pub retry: bool,
}

impl Unreadable {
    pub fn malformed(kind: Kind, id: ObjectId) -> Self {
        Self { reason: format!("{kind} {id} is malformed"), retry: false }
    }

    pub fn of_file(self, path: &str) -> Self {
        Self { reason: format!("{path}: {}", self.reason), ..self }
    }
}

/// gix's errors print their source locations; the first line is the one for users.
pub fn cause(error: impl Display) -> anyhow::Error {
    anyhow!("{}", error.to_string().lines().next().unwrap_or_default())
}
