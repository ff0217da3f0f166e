//! Matches each location that is read with the stored record of its source, even after a move.

use super::queue::{Event, Queue};
use super::request::Request;
use super::tracker::Tracker;
use crate::ingest::checkpoint::{Checkpoint, SourceState};
use crate::ingest::location;
use crate::model::{Source, SourceKey};
use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

pub struct KnownSources<'a> {
    request: &'a Request,
    stored: FxHashMap<SourceKey, Source>,
    /// The sources whose path is gone, by each of their [`Checkpoint::keys`]. They are listed when
    /// the first new source appears.
    vanished: Option<FxHashMap<u64, Vec<SourceKey>>>,
    visited: FxHashSet<SourceKey>,
}

impl<'a> KnownSources<'a> {
    pub fn new(sources: Vec<Source>, request: &'a Request) -> Self {
        let stored = sources.into_iter().map(|source| (source.key(), source)).collect();
        Self { request, stored, vanished: None, visited: FxHashSet::default() }
    }

    /// Prepares to read a source. Returns `None` if this run has already read it.
    ///
    /// A source at a new location takes over the record of one whose path is gone, if both have the
    /// same `content` hash and `is_moved` confirms the move.
    pub fn open(
        &mut self,
        key: &SourceKey,
        content: impl FnOnce() -> Option<u64>,
        is_moved: impl Fn(&Source, &Checkpoint) -> bool,
    ) -> Result<Option<Tracker>> {
        if !self.visited.insert(key.clone()) {
            return Ok(None);
        }
        let stored = self.stored.get(key).cloned().or_else(|| {
            let vanished = self.vanished.get_or_insert_with(|| vanished(&self.stored));
            let moved = vanished.get(&content()?)?.iter().find(|old| {
                self.stored.get(*old).is_some_and(|source| {
                    SourceState::of(source).is_ok_and(|state| is_moved(source, &state.checkpoint))
                })
            })?;
            self.stored.remove(moved)
        });
        Tracker::new(stored, key, self.request).map(Some)
    }

    /// The record of a source that this run has not read yet.
    pub fn unread(&self, key: &SourceKey) -> Option<&Source> {
        self.stored.get(key).filter(|_| !self.visited.contains(key))
    }

    /// Frees a location for a different source. The source that was stored there keeps its items,
    /// and is renamed to one of [`location::former_names`].
    pub fn set_aside(&mut self, key: &SourceKey, queue: &Queue) -> Result<()> {
        let Some(mut earlier) = self.stored.remove(key) else { return Ok(()) };
        for name in location::former_names(&key.location) {
            earlier.location = name;
            if !self.stored.contains_key(&earlier.key()) {
                break;
            }
        }
        self.stored.insert(earlier.key(), earlier.clone());
        queue.send(Event::SetAside(earlier))
    }

    /// Undoes [`Self::set_aside`]: gives the location back to the oldest source that once had it
    /// and for which `is_back` is true.
    pub fn bring_back(&mut self, key: &SourceKey, is_back: impl Fn(&Source) -> bool) {
        let former = (self.stored.values())
            .filter(|source| location::original(&source.location) == key.location)
            .filter(|source| is_back(source))
            .min_by_key(|source| source.id)
            .map(Source::key);
        if let Some(source) = former.and_then(|former| self.stored.remove(&former)) {
            self.stored.insert(key.clone(), source);
        }
    }

    /// Whether this run or an earlier one has read the source at this path.
    pub fn has(&self, location: &str) -> bool {
        let key = SourceKey::at(location);
        self.visited.contains(&key) || self.stored.contains_key(&key)
    }

    /// The locations of the sources that earlier runs stored, apart from those found to have moved.
    pub fn stored(&self) -> impl Iterator<Item = &str> {
        self.stored.keys().map(|key| key.location.as_str())
    }

    /// The locations of the sources that this run has opened so far.
    pub fn visited(&self) -> impl Iterator<Item = &str> {
        self.visited.iter().map(|key| key.location.as_str())
    }

    /// Lets a download take over the record of one whose URL differs only in its secret fields, as
    /// after a token was rotated. Such a field may also choose another list, so `has_same_mail` must
    /// confirm it, and a URL that this run names keeps its own record.
    pub fn adopt_rotated(&mut self, key: &SourceKey, has_same_mail: impl Fn(&Source) -> bool) {
        if self.stored.contains_key(key) || self.visited.contains(key) {
            return;
        }
        let is_named = |old: &SourceKey| {
            let mut names = self.request.sources.iter();
            names.any(|name| {
                location::shown(name) == old.location && location::key_of_name(name) == *old
            })
        };
        let earlier = (self.stored.iter())
            .filter(|(old, _)| old.location == key.location && !self.visited.contains(old))
            .filter(|(old, source)| {
                !source.is_repository() && !is_named(old) && has_same_mail(source)
            })
            .max_by_key(|(_, source)| source.id)
            .map(|(old, _)| old.clone());
        if let Some(source) = earlier.and_then(|old| self.stored.remove(&old)) {
            self.stored.insert(key.clone(), source);
        }
    }

    /// The sources that this run opened.
    pub fn into_visited(self) -> Vec<SourceKey> {
        self.visited.into_iter().collect()
    }

    /// Undoes `open` for a file that holds no mail, which the run may meet again in its folder.
    pub fn pass_over(&mut self, key: &SourceKey) {
        self.visited.remove(key);
    }

    /// Prepares to read a stream or pipe. A run's first is the source `-`, and the next are `-/2`
    /// and so on. A name that was read with other options or another project is skipped, so that
    /// the stream does not inherit those.
    pub fn open_stream(&mut self, has_our_project: impl Fn(&Source) -> bool) -> Result<Tracker> {
        let options = std::slice::from_ref(&self.request.options);
        let has_our_options = |source: &Source| {
            SourceState::of(source).is_ok_and(|state| state.options == options)
                && has_our_project(source)
        };
        let mut key = SourceKey::at("-");
        for number in 2.. {
            if self.stored.get(&key).is_none_or(has_our_options) && self.visited.insert(key.clone())
            {
                break;
            }
            key.location = format!("-/{number}");
        }
        Tracker::new(self.stored.get(&key).cloned(), &key, self.request)
    }
}

fn vanished(stored: &FxHashMap<SourceKey, Source>) -> FxHashMap<u64, Vec<SourceKey>> {
    let mut gone: Vec<&Source> =
        stored.values().filter(|source| location::has_vanished(&source.location)).collect();
    gone.sort_unstable_by_key(|source| &source.location);
    let mut by_content: FxHashMap<u64, Vec<SourceKey>> = FxHashMap::default();
    for source in gone {
        let contents = SourceState::of(source).map(|state| state.checkpoint.keys());
        for content in contents.unwrap_or_default() {
            by_content.entry(content).or_default().push(source.key());
        }
    }
    by_content
}
