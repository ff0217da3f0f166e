//! The roots and deltas that were read last. All workers share them, since neighbouring commits need
//! the same chains.

use super::super::rope::Rope;
use gix::objs::Kind;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The cache has this many parts, each with its own lock, so that workers seldom wait.
const SHARDS: usize = 16;

/// The index of a pack, and an offset in it.
pub type PackOffset = (usize, u64);

#[derive(Clone)]
pub enum Cached {
    Root(Kind, Arc<Vec<u8>>),
    /// An object that deltas make, and the offset of the root of its chain.
    Delta(u64, Arc<Rope>),
}

pub struct Cache([Mutex<Shard>; SHARDS]);

impl Cache {
    pub fn new(bytes: usize) -> Self {
        let shard = |_| Mutex::new(Shard { most_bytes: bytes / 2 / SHARDS, ..Shard::default() });
        Self(std::array::from_fn(shard))
    }

    pub fn get(&self, place: PackOffset) -> Option<Cached> {
        self.shard(place).get(place)
    }

    pub fn put(&self, place: PackOffset, object: Cached) {
        self.shard(place).put(place, object);
    }

    fn shard(&self, (_, offset): PackOffset) -> MutexGuard<'_, Shard> {
        self.0[offset as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One part of the cache, in two generations. When the young one is full, the old one is dropped
/// and the young one takes its place. An old entry that is used moves to the young generation.
#[derive(Default)]
struct Shard {
    young: FxHashMap<PackOffset, Cached>,
    old: FxHashMap<PackOffset, Cached>,
    young_bytes: usize,
    most_bytes: usize,
}

impl Shard {
    fn get(&mut self, place: PackOffset) -> Option<Cached> {
        self.young.get(&place).cloned().or_else(|| {
            let found = self.old.remove(&place)?;
            self.put(place, found.clone());
            Some(found)
        })
    }

    fn put(&mut self, place: PackOffset, object: Cached) {
        /// The bytes that the map's slot and the headers of the allocations take.
        const OVERHEAD: usize = 128;
        if self.young_bytes > self.most_bytes {
            self.old.clear();
            std::mem::swap(&mut self.young, &mut self.old);
            self.young_bytes = 0;
        }
        self.young_bytes += OVERHEAD
            + match &object {
                Cached::Root(_, data) => data.capacity(),
                Cached::Delta(_, rope) => rope.memory(),
            };
        self.young.insert(place, object);
    }
}
