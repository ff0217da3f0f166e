//! Reads packed objects about twice as fast as gix does. Whatever fails here is left to gix.
//!
//! gix is slower because it caches only the end of a delta chain, and so inflates the chain's root
//! and deltas again for each neighbouring version.

mod cache;

use super::repository::Repository;
use super::rope::Rope;
use crate::limits::BLOB_BYTES;
use cache::{Cache, Cached, PackOffset};
use gix::ObjectId;
use gix::objs::Kind;
use gix::odb::pack::data::{self, entry::Header};
use gix::odb::pack::{Bundle, index};
use libdeflater::Decompressor;
use std::cmp::Ordering;
use std::sync::Arc;

/// Only this many of the largest packs are opened, since each is searched in turn. Any further
/// packs are left to gix.
const MOST_PACKS: usize = 16;

/// git writes no longer chain of deltas, so a longer one is a loop.
const LONGEST_CHAIN: usize = 4095;

pub struct Packs {
    bundles: Arc<Vec<Bundle>>,
    cache: Arc<Cache>,
    inflate: Decompressor,
    delta: Vec<u8>,
}

impl Packs {
    pub fn open(repository: &Repository, cache_bytes: usize) -> Self {
        let indexes =
            repository.pack_files().filter(|path| path.extension() == Some("idx".as_ref()));
        let mut indexes: Vec<(u64, std::path::PathBuf)> =
            indexes.filter_map(|path| Some((path.metadata().ok()?.len(), path))).collect();
        indexes.sort_unstable();
        let largest = indexes.iter().rev().take(MOST_PACKS);
        let bundles =
            largest.filter_map(|(_, path)| Bundle::at(path, repository.object_hash()).ok());
        Self::new(Arc::new(bundles.collect()), Arc::new(Cache::new(cache_bytes)))
    }

    fn new(bundles: Arc<Vec<Bundle>>, cache: Arc<Cache>) -> Self {
        Self { bundles, cache, inflate: Decompressor::new(), delta: Vec::new() }
    }

    /// Replaces `out` by the object's bytes.
    pub fn read(&mut self, id: ObjectId, out: &mut Vec<u8>) -> Option<Kind> {
        let bundles = Arc::clone(&self.bundles);
        let (pack, offset) = bundles
            .iter()
            .enumerate()
            .find_map(|(pack, bundle)| Some((pack, offset_of(bundle, id)?)))?;
        let bundle = &bundles[pack];
        let entry = bundle.pack.entry(offset).ok()?;
        // A commit is usually no delta and is read only once, so caching it would only evict
        // others.
        if entry.header == Header::Commit {
            return inflate(bundle, &entry, &mut self.inflate, out).map(|()| Kind::Commit);
        }
        let (root, rope) = self.resolve(bundle, (pack, offset))?;
        let (kind, root) = self.root(bundle, (pack, root))?;
        rope.write(&root, out).map(|()| kind)
    }

    /// Follows a delta chain to its root or to the first cached object, and applies the deltas on
    /// the way back. Returns the root's offset and the resulting object.
    fn resolve(
        &mut self,
        bundle: &Bundle,
        (pack, mut offset): PackOffset,
    ) -> Option<(u64, Arc<Rope>)> {
        let mut deltas = Vec::new();
        let (root, mut rope) = loop {
            if let Some(Cached::Delta(root, rope)) = self.cache.get((pack, offset)) {
                break (root, rope);
            }
            let entry = bundle.pack.entry(offset).ok().filter(|_| deltas.len() <= LONGEST_CHAIN)?;
            let base = match entry.header {
                Header::OfsDelta { base_distance } => {
                    entry.checked_base_pack_offset(base_distance)?
                }
                Header::RefDelta { base_id } => offset_of(bundle, base_id)?,
                _ => break (offset, Arc::new(Rope::whole_root(size(&entry)? as u32))),
            };
            deltas.push((offset, entry));
            offset = base;
        };
        for (offset, entry) in deltas.iter().rev() {
            inflate(bundle, entry, &mut self.inflate, &mut self.delta)?;
            rope = Arc::new(rope.apply(&self.delta)?);
            self.cache.put((pack, *offset), Cached::Delta(root, Arc::clone(&rope)));
        }
        Some((root, rope))
    }

    fn root(&mut self, bundle: &Bundle, place: PackOffset) -> Option<(Kind, Arc<Vec<u8>>)> {
        if let Some(Cached::Root(kind, data)) = self.cache.get(place) {
            return Some((kind, data));
        }
        let entry = bundle.pack.entry(place.1).ok()?;
        let mut data = Vec::new();
        inflate(bundle, &entry, &mut self.inflate, &mut data)?;
        let kind = entry.header.as_kind()?;
        let data = Arc::new(data);
        self.cache.put(place, Cached::Root(kind, Arc::clone(&data)));
        Some((kind, data))
    }
}

/// A clone shares the packs and the cache.
impl Clone for Packs {
    fn clone(&self) -> Self {
        Self::new(Arc::clone(&self.bundles), Arc::clone(&self.cache))
    }
}

fn offset_of(bundle: &Bundle, id: ObjectId) -> Option<u64> {
    Some(bundle.index.pack_offset_at_index(position_of(&bundle.index, id)?))
}

/// Finds an id in an index. Hashes are spread evenly, so the distance to an id can be estimated from
/// its first bytes. That takes about a third of the steps of a binary search, each a cache miss.
fn position_of(index: &index::File, id: ObjectId) -> Option<u32> {
    const MOST_ESTIMATES: usize = 8;
    let key =
        |id: &gix::oid| id.as_bytes().first_chunk().map_or(0, |start| u32::from_be_bytes(*start));
    let count = index.num_objects();
    let distance = |keys: u32| ((u64::from(keys) * u64::from(count)) >> 32) as u32;
    let mut low = 0;
    let mut high = count;
    let mut at = distance(key(&id));
    for _ in 0..MOST_ESTIMATES {
        if low == high {
            return None;
        }
        at = at.clamp(low, high - 1);
        let found = index.oid_at_index(at);
        let step = distance(key(found).abs_diff(key(&id)));
        match found.as_bytes().cmp(id.as_bytes()) {
            Ordering::Equal => return Some(at),
            Ordering::Less => (low, at) = (at + 1, at.saturating_add(step)),
            Ordering::Greater => (high, at) = (at, at.saturating_sub(step)),
        }
    }
    index.lookup(id)
}

fn size(entry: &data::Entry) -> Option<usize> {
    (entry.decompressed_size <= BLOB_BYTES).then_some(entry.decompressed_size as usize)
}

/// Decompresses one entry of a pack into `out`. Most entries are small, and libdeflate has a much
/// lower start-up cost than zlib.
fn inflate(
    bundle: &Bundle,
    entry: &data::Entry,
    inflate: &mut Decompressor,
    out: &mut Vec<u8>,
) -> Option<()> {
    out.resize(size(entry)?, 0);
    let rest = bundle.pack.entry_slice(entry.data_offset..bundle.pack.pack_end() as u64)?;
    (inflate.zlib_decompress(rest, out).ok()? == out.len()).then_some(())
}

#[cfg(test)]
mod tests;
