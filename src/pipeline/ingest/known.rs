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
    /// Stored sources whose path is gone. Looked for only when a new source appears.
    vanished: Option<Vec<(Source, Checkpoint)>>,
    visited: FxHashSet<String>,
}

impl<'a> KnownSources<'a> {
    pub fn new(sources: Vec<Source>, options: &'a Options) -> Self {
        let stored = sources.into_iter().map(|source| (source.location.clone(), source)).collect();
        Self { options, stored, vanished: None, visited: FxHashSet::default() }
    }

    /// Prepares to read a source. `None` if this run has already read it.
    ///
    /// A new source for which `moved_from` knows a vanished one takes over that one's record.
    pub fn open(
        &mut self,
        location: &str,
        moved_from: impl Fn(&Checkpoint) -> bool,
    ) -> Result<Option<Tracker>> {
        if !self.visited.insert(location.to_owned()) {
            return Ok(None);
        }
        let stored = self.stored.get(location).cloned().or_else(|| {
            let vanished = self.vanished.get_or_insert_with(|| vanished(&self.stored));
            let at = vanished.iter().position(|(_, checkpoint)| moved_from(checkpoint))?;
            Some(vanished.remove(at).0)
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
        let mut names = (1..).map(|number| format!("{location}@{number}"));
        Some(Source { location: names.find(|name| !self.stored.contains_key(name))?, ..earlier })
    }

    /// Undoes `open` for a file that holds no mail, which the run may meet again in its folder.
    pub fn pass_over(&mut self, location: &str) {
        self.visited.remove(location);
    }

    /// A run's first stream or pipe is the source `-`, and the next are `-/2` and so on. A stream
    /// with other options takes another name, since those of an unrelated one must not stick.
    pub fn open_stream(&mut self) -> Result<Tracker> {
        let has_our_options = |source: &Source| {
            SourceState::of(source).is_ok_and(|state| state.options == [self.options.clone()])
        };
        let location = std::iter::once("-".to_owned())
            .chain((2..).map(|number| format!("-/{number}")))
            .filter(|name| self.stored.get(name).is_none_or(has_our_options))
            .find(|name| self.visited.insert(name.clone()))
            .unwrap_or_default();
        Tracker::new(self.stored.get(&location).cloned(), &location, self.options)
    }
}

fn vanished(stored: &FxHashMap<String, Source>) -> Vec<(Source, Checkpoint)> {
    let mut gone: Vec<&Source> =
        stored.values().filter(|source| location::has_vanished(&source.location)).collect();
    gone.sort_unstable_by_key(|source| &source.location);
    gone.into_iter()
        .filter_map(|source| Some((source.clone(), SourceState::of(source).ok()?.checkpoint)))
        .collect()
}
