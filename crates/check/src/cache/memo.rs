//! Remembers the results of pure functions, each under a hash of all that it depends on.

use super::CacheFile;
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::Bytes;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use xxhash_rust::xxh3::xxh3_128;

/// This many results share a frame.
const FRAME_RESULTS: usize = 4096;

/// A hash that is wide enough never to collide.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Key([u8; 16]);

impl Key {
    pub fn of(inputs: &impl Serialize) -> Self {
        Self::of_bytes(&postcard::to_stdvec(inputs).expect("plain data can be serialised"))
    }

    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self(xxh3_128(bytes).to_le_bytes())
    }

    pub fn short(self) -> u64 {
        u128::from_le_bytes(self.0) as u64
    }
}

/// The default memo has no file, and remembers only while it lives.
#[derive(Default)]
pub struct Memo {
    file: Option<CacheFile>,
    /// Whether the file exists and is sound, so that results can be added to its end.
    is_sound: bool,
    /// The results from the file, end to end.
    bytes: Vec<u8>,
    /// Where each result lies in `bytes`, and whether this run has used it.
    stored: FxHashMap<Key, (Range<usize>, AtomicBool)>,
    new: Mutex<FxHashMap<Key, Vec<u8>>>,
}

impl Memo {
    pub fn load(file: Option<CacheFile>) -> Self {
        let mut memo = Self::default();
        if let Some(mut reader) = file.as_ref().and_then(CacheFile::reader) {
            while let Some(results) = reader.read::<Vec<(Key, &[u8])>>() {
                for (key, result) in results {
                    let start = memo.bytes.len();
                    memo.bytes.extend_from_slice(result);
                    memo.stored.insert(key, (start..memo.bytes.len(), AtomicBool::new(false)));
                }
            }
            memo.is_sound = reader.is_at_end();
        }
        Self { file, ..memo }
    }

    pub fn get<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        let Some((bytes, is_used)) = self.stored.get(&key) else {
            return postcard::from_bytes(self.new_results().get(&key)?).ok();
        };
        is_used.store(true, Ordering::Relaxed);
        postcard::from_bytes(&self.bytes[bytes.clone()]).ok()
    }

    pub fn put(&self, key: Key, result: &impl Serialize) {
        if let Ok(bytes) = postcard::to_stdvec(result) {
            self.new_results().insert(key, bytes);
        }
    }

    /// The remembered result, or else that of `work`, which gives `None` if it fails. Without a
    /// key, nothing is remembered.
    pub fn get_or<T: Serialize + DeserializeOwned>(
        &self,
        key: Option<Key>,
        work: impl FnOnce() -> Option<T>,
    ) -> Option<T> {
        let Some(key) = key else { return work() };
        self.get(key).or_else(|| work().inspect(|result| self.put(key, result)))
    }

    /// Adds the new results to the file. If it would hold more than `most_bytes`, it keeps only the
    /// results that this run has used.
    pub fn save(&self, most_bytes: usize) {
        let new = self.new_results();
        let Some(file) = self.file.as_ref().filter(|_| !new.is_empty()) else { return };
        let is_full = self.bytes.len() + new.values().map(Vec::len).sum::<usize>() > most_bytes;
        let appends = self.is_sound && !is_full;
        let stored = self
            .stored
            .iter()
            .filter(|(_, (_, is_used))| !appends && (!is_full || is_used.load(Ordering::Relaxed)));
        let stored = stored.map(|(key, (bytes, _))| (key, Bytes::new(&self.bytes[bytes.clone()])));
        let results =
            Vec::from_iter(stored.chain(new.iter().map(|(key, result)| (key, Bytes::new(result)))));
        let write = |writer: &mut super::FrameWriter<'_>| {
            results.chunks(FRAME_RESULTS).try_for_each(|frame| writer.write(&frame))
        };
        if appends { file.append(write) } else { file.replace(write) }
    }

    fn new_results(&self) -> MutexGuard<'_, FxHashMap<Key, Vec<u8>>> {
        self.new.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_memo_keeps_what_the_last_run_used() {
        let folder = tempfile::tempdir().unwrap();
        let load = || Memo::load(CacheFile::new(folder.path(), "tree".as_ref(), "memo"));
        let known = |memo: Memo| [1, 2, 3].map(|number| memo.get::<u8>(Key::of(&number)));
        for number in [1, 2] {
            let memo = load();
            memo.put(Key::of(&number), &(number as u8));
            memo.save(100);
        }
        assert_eq!(known(load()), [Some(1), Some(2), None]);
        let memo = load();
        assert_eq!(memo.get_or(Some(Key::of(&2)), || Some(0_u8)), Some(2));
        assert_eq!(memo.get_or(Some(Key::of(&3)), || Some(3_u8)), Some(3));
        memo.save(2);
        assert_eq!(known(load()), [None, Some(2), Some(3)]);
    }
}
