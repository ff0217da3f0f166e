//! Hands batches to the workers, and keeps their results in order for the writer.

use crate::ingest::ItemReader;
use crate::model::{Item, Problem, Source, TreeUpdate};
use anyhow::{Result, anyhow};
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

pub enum Event {
    /// What follows, up to `End`, belongs to this source and was read with this pass.
    Begin(Source, i64),
    /// A batch that a worker will deliver.
    Items(Receiver<Vec<Item>>),
    Problem(Problem),
    /// The source as it is now, and the ids of the items that it no longer holds.
    End(Source, Vec<i64>),
    /// A stored source under a new location, since something else now stands at its old one.
    SetAside(Source),
    /// The old and new project of the current source.
    Renamed(String, String),
    /// The new counts of the repository at this location.
    Words(String, Box<TreeUpdate>),
    Unchanged,
    Unrelated(Vec<String>),
    Warnings(Vec<String>),
    Failed,
}

/// An input for a worker to read.
pub struct Task<T> {
    pub digest: i64,
    pub replaces: Option<i64>,
    pub input: T,
}

/// The writer has stopped, and says why itself.
#[derive(Debug)]
pub struct Stopped;

impl fmt::Display for Stopped {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("stopped")
    }
}

pub struct Queue(SyncSender<Event>);

/// The queue, and the writer's end of it.
pub fn open() -> (Queue, Receiver<Event>) {
    // Enough batches in flight that one slow batch does not leave the workers idle.
    let (sender, receiver) = sync_channel(4 * rayon::current_num_threads() + 4);
    (Queue(sender), receiver)
}

impl Queue {
    /// Waits while the queue is full. Fails only with [`Stopped`].
    pub fn send(&self, event: Event) -> Result<()> {
        self.0.send(event).map_err(|_| anyhow!(Stopped))
    }

    /// Hands a batch to the workers, and reserves its place in the queue.
    pub fn submit<R: ItemReader>(&self, reader: &Arc<R>, batch: Vec<Task<R::Input>>) -> Result<()> {
        if batch.is_empty() {
            return Ok(());
        }
        let (sender, receiver) = sync_channel(1);
        self.send(Event::Items(receiver))?;
        let reader = Arc::clone(reader);
        rayon::spawn_fifo(move || {
            let items = batch.into_iter().filter_map(|task| read(&*reader, &task));
            // Nobody listens after an interruption.
            let _ = sender.send(items.collect());
        });
        Ok(())
    }
}

/// A fault in a parser costs one item, not a night's work.
fn read<R: ItemReader>(reader: &R, task: &Task<R::Input>) -> Option<Item> {
    let item =
        catch_unwind(AssertUnwindSafe(|| reader.read(&task.input))).unwrap_or_else(|_| {
            let reason = "an internal error; please report it".to_owned();
            let problems = vec![Problem { location: reader.place(&task.input), reason }];
            Some(Item { retry: true, problems, ..Item::default() })
        })?;
    Some(Item { digest: task.digest, replaces: task.replaces, ..item })
}
