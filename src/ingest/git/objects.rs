//! Reads git objects, with errors that a user can act on.

use super::packs::Packs;
use super::recent::Recent;
use super::replacements::Replacements;
use super::repository::Repository;
use crate::limits::BLOB_BYTES;
use gix::objs::{Find, FindHeader, Kind};
use gix::{ObjectId, OdbHandle};
use std::cell::RefCell;
use std::sync::Arc;
use tempfile::TempDir;

/// The size of the cache of delta bases, which all workers share.
const CACHE_BYTES: usize = 128 << 20;

/// One thread's view of the object database.
#[derive(Clone)]
pub struct Objects {
    packs: RefCell<Packs>,
    recent: Option<RefCell<Recent>>,
    all: OdbHandle,
    replacements: Arc<Replacements>,
    _stand_in: Option<Arc<TempDir>>,
}

impl Objects {
    pub fn for_walking(repository: &Repository) -> Self {
        Self::with_cache(repository, 4 << 20)
    }

    /// Makes a handle to clone for each worker. The clones share one cache.
    pub fn for_workers(repository: &Repository) -> Self {
        Self::with_cache(repository, CACHE_BYTES)
    }

    /// Switches [`Self::keep`] on or off. It pays only if one commit after another is diffed.
    pub fn keeping_recent(self, is_on: bool) -> Self {
        Self { recent: is_on.then(RefCell::default), ..self }
    }

    pub fn with_cache(repository: &Repository, bytes: usize) -> Self {
        let mut all = repository.objects.clone();
        all.ignore_replacements = true;
        all.unset_object_cache();
        Self {
            packs: RefCell::new(Packs::open(repository, bytes)),
            recent: None,
            all,
            replacements: Arc::clone(&repository.replacements),
            _stand_in: repository.stand_in.clone(),
        }
    }

    /// Leaves the object's bytes in `buffer`, as git shows them after replacements and grafts.
    pub fn read<'a>(
        &self,
        id: ObjectId,
        kind: Kind,
        buffer: &'a mut Vec<u8>,
    ) -> Result<&'a [u8], Unreadable> {
        if let Some(kept) =
            self.recent.as_ref().and_then(|recent| recent.borrow_mut().take(id, kind))
        {
            *buffer = kept;
            return Ok(buffer);
        }
        self.read_stored(self.replacements.resolve(id), kind, buffer)?;
        if kind == Kind::Commit {
            self.replacements.graft(id, buffer);
        }
        Ok(buffer)
    }

    /// Takes the bytes that [`Self::read`] left in `buffer`, for the next read of that object.
    pub fn keep(&self, id: ObjectId, kind: Kind, buffer: &mut Vec<u8>) {
        if let Some(recent) = &self.recent {
            recent.borrow_mut().keep(id, kind, std::mem::take(buffer));
        }
    }

    fn read_stored(
        &self,
        id: ObjectId,
        kind: Kind,
        buffer: &mut Vec<u8>,
    ) -> Result<(), Unreadable> {
        let unreadable =
            |what: &str, retry: bool| Unreadable { reason: format!("{kind} {id} {what}"), retry };
        if self.packs.borrow_mut().read(id, buffer) == Some(kind) {
            return Ok(());
        }
        if self
            .all
            .try_header(&id)
            .is_ok_and(|header| header.is_some_and(|header| header.size > BLOB_BYTES))
        {
            return Err(unreadable(&format!("is larger than {} MiB", BLOB_BYTES >> 20), false));
        }
        // Copy the object out, since it may be only a part of what gix leaves in the buffer.
        match self
            .all
            .try_find(&id, buffer)
            .map(|found| found.map(|object| (object.kind, object.data.to_vec())))
        {
            Ok(Some((found, data))) if found == kind => {
                *buffer = data;
                Ok(())
            }
            Ok(Some(_)) => Err(unreadable("is another kind of object", false)),
            Ok(None) => Err(unreadable("is missing", true)),
            Err(_) => Err(unreadable("is corrupt", true)),
        }
    }
}

#[derive(Debug)]
pub struct Unreadable {
    pub reason: String,
    /// Whether a fetch or a repair may yet bring the object, so that the next run should try again.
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
