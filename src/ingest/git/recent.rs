//! Keeps the objects that a worker expects to read again soon.
//!
//! A history is read newest first, so the old version of a file or folder in one commit is its new
//! version in a commit that follows. Keeping its bytes saves putting them together a second time.

use gix::ObjectId;
use gix::objs::Kind;
use rustc_hash::FxHashMap;

/// When the kept objects take more than this, they are all dropped.
const MOST_BYTES: usize = 8 << 20;

#[derive(Clone, Default)]
pub struct Recent {
    objects: FxHashMap<(ObjectId, Kind), Vec<u8>>,
    bytes: usize,
}

impl Recent {
    pub fn keep(&mut self, id: ObjectId, kind: Kind, data: Vec<u8>) {
        self.bytes += data.capacity();
        self.bytes -= self.objects.insert((id, kind), data).map_or(0, |same| same.capacity());
        if self.bytes > MOST_BYTES {
            *self = Self::default();
        }
    }

    /// Takes the object out, since each version is asked for only once more.
    pub fn take(&mut self, id: ObjectId, kind: Kind) -> Option<Vec<u8>> {
        self.objects.remove(&(id, kind)).inspect(|data| self.bytes -= data.capacity())
    }
}
