//! Tracks the items of one source in one run: which are new, and which it no longer holds.
//!
//! An item is known by its digest. That one rule resumes an interrupted run, and handles a
//! volume that grew, shrank or was replaced and a branch that was rewritten.

use super::queue::{Event, Queue, Task};
use crate::ingest::checkpoint::{Checkpoint, Profile, SourceState};
use crate::ingest::scope::{Options, Scope};
use crate::model::{Source, StoredItem};
use crate::store::Store;
use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Tracker {
    source: Source,
    state: SourceState,
    pass: i64,
    moved_from: Option<String>,
    stored: FxHashMap<i64, StoredItem>,
    /// Further readings of one item, which `merge` can leave.
    doubles: Vec<i64>,
    discarded: Vec<i64>,
    seen: FxHashSet<i64>,
}

impl Tracker {
    pub fn new(stored: Option<Source>, location: &str, options: &Options) -> Result<Self> {
        let mut state = stored.as_ref().map(SourceState::of).transpose()?.unwrap_or_default();
        state.widen(options);
        let moved_from =
            stored.as_ref().map(|source| source.location.clone()).filter(|old| old != location);
        Ok(Self {
            source: Source { location: location.to_owned(), ..stored.unwrap_or_default() },
            pass: state.pass()?,
            state,
            moved_from,
            stored: FxHashMap::default(),
            doubles: Vec::new(),
            discarded: Vec::new(),
            seen: FxHashSet::default(),
        })
    }

    /// For a repository. If its profile changed, it counts as unfinished, so that the new one is stored.
    pub fn with_profile(mut self, profile: Profile) -> Result<Self> {
        if self.state.checkpoint.profile != profile {
            self.state.checkpoint = Checkpoint { pass: 0, profile, ..self.state.checkpoint };
            self.pass = self.state.pass()?;
        }
        Ok(self)
    }

    pub fn source_id(&self) -> Option<i64> {
        self.source.id
    }

    pub fn pass(&self) -> i64 {
        self.pass
    }

    pub fn moved_from(&self) -> Option<&str> {
        self.moved_from.as_deref()
    }

    pub fn checkpoint(&self) -> &Checkpoint {
        &self.state.checkpoint
    }

    /// Whether it was last read to the end, here, with the same scope and this stamp.
    pub fn was_finished(&self, stamp: &str) -> bool {
        self.moved_from.is_none()
            && self.checkpoint().pass == self.pass
            && self.checkpoint().stamp == stamp
    }

    /// Has the source stored as unfinished, and gives the scope to read it with.
    pub fn begin(&mut self, store: &Store, queue: &Queue, kind: &str) -> Result<Scope> {
        let scope = Scope::new(&self.state.options)?;
        let items = self.source.id.map(|id| store.items(id)).transpose()?;
        for (digest, item) in items.unwrap_or_default() {
            self.doubles.extend(self.stored.insert(digest, item).map(|other| other.id));
        }
        self.source.kind = kind.to_owned();
        self.state.checkpoint.pass = 0;
        self.state.save_in(&mut self.source)?;
        queue.send(Event::Begin(self.source.clone(), self.pass))?;
        Ok(scope)
    }

    pub fn stored_digests(&self) -> FxHashSet<i64> {
        self.stored.keys().copied().collect()
    }

    /// Has these items neither read nor kept.
    pub fn discard(&mut self, digests: FxHashSet<i64>) {
        self.discarded
            .extend(digests.iter().filter_map(|digest| Some(self.stored.get(digest)?.id)));
        self.seen.extend(digests);
    }

    /// Notes that the source holds this item, and gives a task if it needs reading.
    pub fn task<T>(&mut self, digest: i64, input: T) -> Option<Task<T>> {
        let stored = self.stored.get(&digest);
        let is_read =
            !self.seen.insert(digest) || stored.is_some_and(|item| item.pass == self.pass);
        (!is_read).then(|| Task { digest, replaces: stored.map(|item| item.id), input })
    }

    /// With no `checkpoint` the source stays unfinished, and the next run looks at it again.
    /// `is_whole` says that every item was looked at, so that those not seen are gone.
    pub fn end(
        mut self,
        queue: &Queue,
        checkpoint: Option<Checkpoint>,
        is_whole: bool,
    ) -> Result<()> {
        let mut gone = self.discarded;
        if is_whole {
            let unseen = self.stored.iter().filter(|(digest, _)| !self.seen.contains(digest));
            gone.extend(unseen.map(|(_, item)| item.id).chain(self.doubles));
            gone.sort_unstable();
        }
        if let Some(checkpoint) = checkpoint {
            self.state.checkpoint = Checkpoint { pass: self.pass, ..checkpoint };
        }
        self.state.save_in(&mut self.source)?;
        queue.send(Event::End(self.source, gone))
    }
}
