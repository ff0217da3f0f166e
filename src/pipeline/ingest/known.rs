//! Decides which stored source, if any, the thing at a location is.

use super::tracker::Tracker;
use crate::ingest::checkpoint::{Checkpoint, SourceState};
use crate::ingest::location;
use crate::ingest::scope::Options;
use crate::model::Source;
use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

pub struct KnownSources<'a> {
    options: &'a Options,
    stored: FxHashMap<String, Source>,
    /// Locations whose path is gone, by [`Checkpoint::keys`]. Made when a new source appears.
    vanished: Option<FxHashMap<u64, Vec<String>>>,
    visited: FxHashSet<String>,
}

impl<'a> KnownSources<'a> {
    pub fn new(sources: Vec<Source>, options: &'a Options) -> Self {
        let stored = sources.into_iter().map(|source| (source.location.clone(), source)).collect();
        Self { options, stored, vanished: None, visited: FxHashSet::default() }
    }

    /// Prepares to read a source. `None` if this run has already read it.
    ///
    /// A new source takes over the record of a vanished one that has its `key`, if `is_moved` agrees.
    pub fn open(
        &mut self,
        location: &str,
        key: impl FnOnce() -> Option<u64>,
        is_moved: impl Fn(&Source, &Checkpoint) -> bool,
    ) -> Result<Option<Tracker>> {
        if !self.visited.insert(location.to_owned()) {
            return Ok(None);
        }
        let stored = self.stored.get(location).cloned().or_else(|| {
            let vanished = self.vanished.get_or_insert_with(|| vanished(&self.stored));
            let moved = vanished.get(&key()?)?.iter().find(|old| {
                self.stored.get(*old).is_some_and(|source| {
                    SourceState::of(source).is_ok_and(|state| is_moved(source, &state.checkpoint))
                })
            })?;
            self.stored.remove(moved)
        });
        Tracker::new(stored, location, self.options).map(Some)
    }

    /// The record of a source that this run has not read yet.
    pub fn unread(&self, location: &str) -> Option<&Source> {
        self.stored.get(location).filter(|_| !self.visited.contains(location))
    }

    /// Frees `location`, and gives what was read there under the name `location@1`.
    pub fn set_aside(&mut self, location: &str) -> Option<Source> {
        let earlier = self.stored.remove(location)?;
        let name = location::numbered(location).find(|name| !self.stored.contains_key(name))?;
        let earlier = Source { location: name.clone(), ..earlier };
        self.stored.insert(name, earlier.clone());
        Some(earlier)
    }

    /// The sources that once stood at `location`, oldest first.
    pub fn set_aside_from(&self, location: &str) -> Vec<Source> {
        let is_from_here = |name: &str| {
            name.rsplit_once('@')
                .is_some_and(|(start, number)| start == location && number.parse::<u64>().is_ok())
                && !std::path::Path::new(name).exists()
        };
        let mut sources: Vec<Source> =
            self.stored.values().filter(|source| is_from_here(&source.location)).cloned().collect();
        sources.sort_unstable_by_key(|source| source.id);
        sources
    }

    /// Has `open` take the source that was set aside as `name` for the one at `location`.
    pub fn bring_back(&mut self, name: &str, location: &str) {
        let source = self.stored.remove(name);
        self.stored.extend(source.map(|source| (location.to_owned(), source)));
    }

    /// Whether this run or an earlier one has read it.
    pub fn has(&self, location: &str) -> bool {
        self.visited.contains(location) || self.stored.contains_key(location)
    }

    /// The locations that this run opened.
    pub fn into_visited(self) -> Vec<String> {
        self.visited.into_iter().collect()
    }

    /// Undoes `open` for a file that holds no mail, which the run may meet again in its folder.
    pub fn pass_over(&mut self, location: &str) {
        self.visited.remove(location);
    }

    /// A run's first stream or pipe is the source `-`, and the next are `-/2` and so on. A stream
    /// with other options takes another name, since those of an unrelated one must not stick.
    pub fn open_stream(&mut self, has_our_project: impl Fn(&Source) -> bool) -> Result<Tracker> {
        let has_our_options = |source: &Source| {
            SourceState::of(source).is_ok_and(|state| state.options == [self.options.clone()])
                && has_our_project(source)
        };
        let location = std::iter::once("-".to_owned())
            .chain((2..).map(|number| format!("-/{number}")))
            .filter(|name| self.stored.get(name).is_none_or(has_our_options))
            .find(|name| self.visited.insert(name.clone()))
            .unwrap_or_default();
        Tracker::new(self.stored.get(&location).cloned(), &location, self.options)
    }
}

fn vanished(stored: &FxHashMap<String, Source>) -> FxHashMap<u64, Vec<String>> {
    let mut gone: Vec<&Source> =
        stored.values().filter(|source| location::has_vanished(&source.location)).collect();
    gone.sort_unstable_by_key(|source| &source.location);
    let mut by_key: FxHashMap<u64, Vec<String>> = FxHashMap::default();
    for source in gone {
        for key in SourceState::of(source).map(|state| state.checkpoint.keys()).unwrap_or_default()
        {
            by_key.entry(key).or_default().push(source.location.clone());
        }
    }
    by_key
}
