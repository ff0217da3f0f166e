//! Hands batches to the workers, and keeps their results in order for the writer.

use crate::ingest::ItemReader;
use crate::model::{Item, Problem, Reading, Source, TreeUpdate};
use crate::pipeline::threads::take_turns;
use anyhow::{Result, anyhow};
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

pub enum Event {
    /// The events that follow, up to `End` or `Failed`, belong to this source.
    Begin(Source, Reading),
    /// A worker will deliver this batch.
    Items(Receiver<Vec<Item>>),
    Problem(Problem),
    /// The events that follow come from compressed data whose checksum is still to come. They are
    /// stored, but not committed.
    Provisional,
    /// The provisional events are to be kept.
    Confirmed,
    /// The provisional events are to be undone, since the checksum was wrong.
    Retracted,
    /// The items with these ids are to be removed, since more complete copies of them are stored.
    Superseded(Vec<i64>),
    /// The source no longer holds the items with these ids.
    Absent(Absence, Vec<i64>),
    /// The source has been read, and this is its new record.
    End(Source),
    /// This stored source was renamed, because a different source now has its old location.
    SetAside(Source),
    /// `--prune` found that this stored source holds no mail any more.
    Emptied(Source),
    /// The project of the current source changes from the first name to the second.
    Renamed(String, String),
    /// The repository at this location has new counts of words.
    Words(String, Box<TreeUpdate>),
    /// All commits of the current source are queued. Its word counts were queued earlier, and only
    /// now is the root commit known that must be stored with them.
    HistoryRead,
    /// The source at this location is as it was when it was last read.
    Unchanged(String),
    Unrelated(Vec<String>),
    Warnings(Vec<String>),
    /// There is nothing to store. With one job, the sender adds this after each event, so that it
    /// blocks until the writer has stored that event.
    Turn,
    /// A source could not be read. If it is retired, that is no failure of the run.
    Failed {
        location: String,
        cause: String,
        is_retired: bool,
    },
}

/// What to do with stored items that their source no longer holds.
#[derive(Clone, Copy)]
pub enum Absence {
    /// Mail should not vanish, so it is kept with a warning.
    LostMail,
    /// Branches move all the time, so commits that they left behind are kept without a warning.
    LeftBehind,
    /// The user asked for such items to be removed.
    Pruned,
}

/// An input for a worker to read.
pub struct Task<T> {
    pub digest: i64,
    pub replaces: Option<i64>,
    pub input: T,
}

/// The error for when the writer has stopped. The writer reports the cause itself.
#[derive(Debug)]
pub struct Stopped;

impl fmt::Display for Stopped {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("stopped")
    }
}

pub struct Queue(SyncSender<Event>);

/// Makes the queue, and the end of it that the writer receives from.
pub fn open() -> (Queue, Receiver<Event>) {
    // The queue holds enough batches that one slow batch does not leave the workers idle.
    let length = if take_turns() { 0 } else { 4 * rayon::current_num_threads() + 4 };
    let (sender, receiver) = sync_channel(length);
    (Queue(sender), receiver)
}

impl Queue {
    /// Waits while the queue is full or, if the threads take turns, until the event is stored. It
    /// fails only with [`Stopped`].
    pub fn send(&self, event: Event) -> Result<()> {
        // Sending `Turn` is the wait: the writer takes it only once it has stored the event.
        let mut events = std::iter::once(event).chain(take_turns().then_some(Event::Turn));
        events.try_for_each(|event| self.0.send(event).map_err(|_| anyhow!(Stopped)))
    }

    /// Hands a batch to the workers, and reserves its place in the queue.
    pub fn submit<R: ItemReader>(&self, reader: &Arc<R>, batch: Vec<Task<R::Input>>) -> Result<()> {
        if batch.is_empty() {
            return Ok(());
        }
        let (sender, receiver) = sync_channel(1);
        let reader = Arc::clone(reader);
        rayon::spawn_fifo(move || {
            let items = batch.into_iter().filter_map(|task| read(&*reader, &task));
            // Sending fails only if the writer has stopped, and then the items are not needed.
            let _ = sender.send(items.collect());
        });
        self.send(Event::Items(receiver))
    }
}

/// Reads one input. A panic is caught, so that a fault in a parser costs one item and not the run.
fn read<R: ItemReader>(reader: &R, task: &Task<R::Input>) -> Option<Item> {
    let item =
        catch_unwind(AssertUnwindSafe(|| reader.read(&task.input))).unwrap_or_else(|_| {
            let reason = "an internal error; please report it".to_owned();
            let problems = vec![Problem { location: reader.place(&task.input), reason }];
            Some(Item { retry: true, problems, ..Item::default() })
        })?;
    Some(Item { digest: task.digest, replaces: task.replaces, ..item })
}
