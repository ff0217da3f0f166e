//! One reading of one source: which of its items are new, and which it no longer holds.
//!
//! An item is known by its digest. That one rule resumes an interrupted run, and handles a
//! volume that grew, shrank or was replaced and a branch that was rewritten.

use super::reader::Reader;
use super::scope::{Scope, Selection};
use super::state::{Progress, State};
use super::writer::Event;
use crate::model::{Item, Problem, Source, StoredItem};
use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::sync_channel;

pub struct Reading {
    source: Source,
    state: State,
    pass: i64,
    moved_from: Option<String>,
    stored: FxHashMap<i64, StoredItem>,
    /// Further readings of one item, which `merge` can leave.
    doubles: Vec<i64>,
    seen: FxHashSet<i64>,
}

/// An item for a worker to read.
pub struct Task<T> {
    pub digest: i64,
    pub replaces: Option<i64>,
    pub input: T,
}

/// Turns the inputs of one source into items, on a worker.
pub trait Work: Send + Sync + 'static {
    type Input: Send + 'static;

    /// Where the input is, for a problem's record.
    fn place(&self, input: &Self::Input) -> String;

    /// `None` if the input is outside the scope.
    fn read(&self, input: &Self::Input) -> Option<Item>;
}

impl Reading {
    pub fn new(stored: Option<Source>, location: &str, selection: &Selection) -> Result<Self> {
        let mut state = stored.as_ref().map(State::of).transpose()?.unwrap_or_default();
        state.widen(selection);
        let moved_from =
            stored.as_ref().map(|source| source.location.clone()).filter(|old| old != location);
        Ok(Self {
            source: Source { location: location.to_owned(), ..stored.unwrap_or_default() },
            pass: state.pass()?,
            state,
            moved_from,
            stored: FxHashMap::default(),
            doubles: Vec::new(),
            seen: FxHashSet::default(),
        })
    }

    pub fn source_id(&self) -> Option<i64> {
        self.source.id
    }

    pub fn moved_from(&self) -> Option<&str> {
        self.moved_from.as_deref()
    }

    pub fn progress(&self) -> &Progress {
        &self.state.progress
    }

    /// Whether it was last read to the end, here, with the same scope and this stamp.
    pub fn was_finished(&self, stamp: &str) -> bool {
        self.moved_from.is_none()
            && self.progress().pass == self.pass
            && self.progress().stamp == stamp
    }

    pub fn begin(&mut self, reader: &Reader<'_>, kind: &str) -> Result<Scope> {
        let scope = Scope::new(&self.state.selections)?;
        for (digest, item) in
            self.source.id.map(|id| reader.store.items(id)).transpose()?.unwrap_or_default()
        {
            self.doubles.extend(self.stored.insert(digest, item).map(|other| other.id));
        }
        self.source.kind = kind.to_owned();
        self.state.progress.pass = 0;
        self.state.save_in(&mut self.source)?;
        reader.send(Event::Begin(self.source.clone(), self.pass))?;
        Ok(scope)
    }

    pub fn stored_digests(&self) -> FxHashSet<i64> {
        self.stored.keys().copied().collect()
    }

    /// Notes that the source holds this item, and gives a task if it needs reading.
    pub fn task<T>(&mut self, digest: i64, input: T) -> Option<Task<T>> {
        let stored = self.stored.get(&digest);
        let is_read =
            !self.seen.insert(digest) || stored.is_some_and(|item| item.pass == self.pass);
        (!is_read).then(|| Task { digest, replaces: stored.map(|item| item.id), input })
    }

    /// `is_whole` says that every item was looked at, so that those not seen are gone.
    pub fn end(
        mut self,
        reader: &Reader<'_>,
        progress: Option<Progress>,
        is_whole: bool,
    ) -> Result<()> {
        let mut gone = Vec::new();
        if is_whole {
            let unseen = self.stored.iter().filter(|(digest, _)| !self.seen.contains(digest));
            gone.extend(unseen.map(|(_, item)| item.id).chain(self.doubles));
            gone.sort_unstable();
        }
        if let Some(progress) = progress {
            self.state.progress = Progress { pass: self.pass, ..progress };
        }
        self.state.save_in(&mut self.source)?;
        reader.send(Event::End(self.source, gone))
    }
}

/// Hands a batch to the workers, and reserves its place in the writer's queue.
pub fn submit<W: Work>(
    reader: &Reader<'_>,
    work: &Arc<W>,
    batch: Vec<Task<W::Input>>,
) -> Result<()> {
    if batch.is_empty() {
        return Ok(());
    }
    let (sender, receiver) = sync_channel(1);
    reader.send(Event::Items(receiver))?;
    let work = Arc::clone(work);
    rayon::spawn_fifo(move || {
        let items = batch.into_iter().filter_map(|task| {
            // A fault in a parser costs one item, not a night's work.
            let item =
                catch_unwind(AssertUnwindSafe(|| work.read(&task.input))).unwrap_or_else(|_| {
                    let reason = "an internal error; please report it".to_owned();
                    let problems = vec![Problem { location: work.place(&task.input), reason }];
                    Some(Item { retry: true, problems, ..Item::default() })
                })?;
            Some(Item { digest: task.digest, replaces: task.replaces, ..item })
        });
        // Nobody listens after an interruption.
        let _ = sender.send(items.collect());
    });
    Ok(())
}
