//! Tracks the items of one source in one run: which are new, and which it no longer holds.
//!
//! Items are identified by their digest, not by their position. That is enough to resume an
//! interrupted run, and to handle a rewritten branch or a volume that grew, shrank or was replaced.

use super::queue::{Absence, Event, Queue, Task};
use super::request::Request;
use crate::ingest::checkpoint::{Checkpoint, LastRecord, Profile, SourceState};
use crate::ingest::mail::Record;
use crate::ingest::scope::Scope;
use crate::model::{Reading, Source, SourceKey, StoredItem};
use crate::store::Store;
use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Tracker {
    source: Source,
    state: SourceState,
    pass: i64,
    prunes: bool,
    moved_from: Option<String>,
    /// The stored items, by digest.
    stored: FxHashMap<i64, StoredItem>,
    /// The digests and ids of extra copies of stored items. `merge` leaves those when two databases
    /// read an item with different options.
    doubles: Vec<(i64, i64)>,
    /// The digest of a half-written message that the source now holds in full.
    completed: Option<i64>,
    seen: FxHashSet<i64>,
}

impl Tracker {
    pub fn new(stored: Option<Source>, key: &SourceKey, request: &Request) -> Result<Self> {
        let mut state = stored.as_ref().map(SourceState::of).transpose()?.unwrap_or_default();
        state.widen(&request.options);
        let moved_from = stored.as_ref().map(|source| source.location.clone());
        let SourceKey { location, fingerprint } = key.clone();
        Ok(Self {
            moved_from: moved_from.filter(|old| *old != location),
            source: Source { location, fingerprint, ..stored.unwrap_or_default() },
            pass: state.pass()?,
            state,
            prunes: request.prune,
            stored: FxHashMap::default(),
            doubles: Vec::new(),
            completed: None,
            seen: FxHashSet::default(),
        })
    }

    /// Gives a repository its profile. If that changed, the repository counts as unfinished, so
    /// that the new profile is stored.
    pub fn with_profile(mut self, profile: Profile) -> Result<Self> {
        let checkpoint = &mut self.state.checkpoint;
        if checkpoint.profile != profile {
            checkpoint.is_regrafted |=
                self.source.id.is_some() && checkpoint.profile.replacements != profile.replacements;
            (checkpoint.pass, checkpoint.profile) = (0, profile);
            self.pass = self.state.pass()?;
        }
        Ok(self)
    }

    pub fn source_id(&self) -> Option<i64> {
        self.source.id
    }

    pub fn into_source(self) -> Source {
        self.source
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

    /// Whether the source was last read to the end, here, with the same scope and this stamp.
    pub fn was_finished(&self, stamp: &str) -> bool {
        self.moved_from.is_none()
            && self.checkpoint().pass == self.pass
            && self.checkpoint().stamp == stamp
    }

    /// Stores the source as unfinished, and gives the scope to read it with.
    pub fn begin(&mut self, store: &Store, queue: &Queue, kind: &str) -> Result<Scope> {
        let scope = Scope::new(&self.state.options)?;
        let mut items = self.source.id.map_or(Ok(Vec::new()), |id| store.items(id))?;
        // The last copy of an item ends up in `stored`, so sort those with the current pass last.
        items.sort_by_key(|(_, item)| item.pass == self.pass);
        for (digest, item) in items {
            self.doubles.extend(self.stored.insert(digest, item).map(|other| (digest, other.id)));
        }
        self.source.kind = kind.to_owned();
        self.state.checkpoint.pass = 0;
        self.state.save_in(&mut self.source)?;
        let keeps_diffs = self.checkpoint().is_regrafted && !self.prunes;
        queue.send(Event::Begin(self.source.clone(), Reading { pass: self.pass, keeps_diffs }))?;
        Ok(scope)
    }

    pub fn has_stored(&self, digest: i64) -> bool {
        self.stored.contains_key(&digest)
    }

    /// The digests of the items that need no reading, at which a walk may stop.
    pub fn read_digests(&self) -> FxHashSet<i64> {
        let read = self.stored.iter().filter(|(_, item)| item.pass == self.pass);
        read.map(|(digest, _)| *digest).collect()
    }

    /// Notes that the source holds this item, and gives a task if it needs reading.
    pub fn task<T>(&mut self, digest: i64, input: T) -> Option<Task<T>> {
        let stored = self.stored.get(&digest);
        let is_read =
            !self.seen.insert(digest) || stored.is_some_and(|item| item.pass == self.pass);
        (!is_read).then(|| Task { digest, replaces: stored.map(|item| item.id), input })
    }

    /// Returns whether this record completes the half-written message with which the file ended
    /// last time. If so, it will replace that message.
    pub fn note_if_completed(&mut self, record: &Record) -> bool {
        let last = self.checkpoint().last_record.filter(|last| last.is_completed_by(record));
        self.completed = last.map(|last| last.digest).or(self.completed);
        last.is_some()
    }

    pub fn remember_last_record(&mut self, record: Option<LastRecord>) {
        self.state.checkpoint.last_record = record;
    }

    /// Skips the mail that a public-inbox has deleted. Any of it that is already stored is reported
    /// as lost.
    pub fn pass_over_deleted(&mut self, queue: &Queue, digests: FxHashSet<i64>) -> Result<()> {
        let stored = self.ids_of(|digest| digests.contains(&digest));
        self.seen.extend(digests);
        self.send_absent(queue, Absence::LostMail, stored)
    }

    /// Reports the stored items that the source no longer holds. Call it once all of the source
    /// has been seen. With `--prune` they are removed, whatever `absence` says.
    pub fn note_absent(&mut self, queue: &Queue, absence: Absence) -> Result<()> {
        let absent =
            self.ids_of(|digest| !self.seen.contains(&digest) && Some(digest) != self.completed);
        self.state.checkpoint.is_regrafted &= !self.prunes;
        self.send_absent(queue, absence, absent)
    }

    /// Warns that the source was not pruned, if pruning was asked for. Call it instead of
    /// [`Self::note_absent`] if part of the source could not be read.
    pub fn note_unreadable_part(&self, queue: &Queue) -> Result<()> {
        let location = &self.source.location;
        let warning = format!("{location} was not pruned, because part of it could not be read");
        queue.send(Event::Warnings(Vec::from_iter(self.prunes.then_some(warning))))
    }

    fn send_absent(&self, queue: &Queue, absence: Absence, items: Vec<i64>) -> Result<()> {
        if items.is_empty() {
            return Ok(());
        }
        queue.send(Event::Absent(if self.prunes { Absence::Pruned } else { absence }, items))
    }

    /// The sorted ids of all the stored readings whose digest is `chosen`.
    fn ids_of(&self, chosen: impl Fn(i64) -> bool) -> Vec<i64> {
        let tracked = self.stored.iter().map(|(digest, item)| (*digest, item.id));
        let all = tracked.chain(self.doubles.iter().copied());
        let mut ids: Vec<i64> =
            all.filter(|(digest, _)| chosen(*digest)).map(|(_, id)| id).collect();
        ids.sort_unstable();
        ids
    }

    /// Ends the reading of the source. With no `checkpoint` the source stays unfinished, and the
    /// next run looks at it again.
    pub fn end(mut self, queue: &Queue, checkpoint: Option<Checkpoint>) -> Result<()> {
        // Remove the extra copies of an item that is stored with the current pass. That reading has
        // all that those with narrower options had.
        let is_covered =
            |digest| self.stored.get(digest).is_some_and(|item| item.pass == self.pass);
        let covered = self.doubles.iter().filter(|(digest, _)| is_covered(digest));
        let mut superseded: Vec<i64> = covered.map(|(_, id)| *id).collect();
        if let Some(half) = self.completed.filter(|digest| !self.seen.contains(digest)) {
            superseded.extend(self.ids_of(|digest| digest == half));
        }
        queue.send(Event::Superseded(superseded))?;
        if let Some(checkpoint) = checkpoint {
            let is_regrafted = self.checkpoint().is_regrafted;
            self.state.checkpoint = Checkpoint { pass: self.pass, is_regrafted, ..checkpoint };
        }
        self.state.save_in(&mut self.source)?;
        queue.send(Event::End(self.source))
    }
}
