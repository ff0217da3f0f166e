//! The one writer. It stores what the reader and the workers send, in the order it was queued.

use super::Observer;
use crate::model::{Item, Problem, Source};
use crate::store::Store;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// The most work that a kill can cost.
const COMMIT_EVERY: Duration = Duration::from_secs(1);

/// How soon an interruption is noticed.
const POLL_EVERY: Duration = Duration::from_millis(50);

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
    Unchanged,
    Unrelated(Vec<String>),
    Failed,
}

/// What one run did.
#[derive(Debug, Default)]
pub struct Summary {
    pub read: u64,
    pub unchanged: u64,
    pub failed: u64,
    /// Files in folders that hold no mail.
    pub unrelated: Vec<String>,
    pub messages: u64,
    pub commits: u64,
    /// Items that were read before, and now again with wider options.
    pub reread: u64,
    /// Items that their source no longer holds.
    pub removed: u64,
    /// The new locations of repositories whose place another has taken.
    pub set_aside: Vec<String>,
    /// For each source with problems: how many, and the first cause.
    pub problems: BTreeMap<String, (u64, String)>,
    pub interrupted: bool,
}

impl Summary {
    fn add_problem(&mut self, source: &str, problem: &Problem) {
        self.problems.entry(source.to_owned()).or_insert_with(|| (0, problem.reason.clone())).0 +=
            1;
    }

    fn add_item(&mut self, source: &str, item: &Item) {
        *match (item.replaces, &item.message) {
            (Some(_), _) => &mut self.reread,
            (None, Some(_)) => &mut self.messages,
            (None, None) => &mut self.commits,
        } += u64::from(item.message.is_some() || !item.sightings.is_empty());
        item.problems.iter().for_each(|problem| self.add_problem(source, problem));
    }
}

pub fn write(store: &Store, events: Receiver<Event>, observer: &dyn Observer) -> Result<Summary> {
    let mut writer = Writer { store, observer, last_commit: Instant::now() };
    let mut summary = Summary::default();
    let (mut source, mut location, mut pass) = (0, String::new(), 0);
    while let Some(event) = writer.receive(&events)? {
        match event {
            Event::Begin(begun, its_pass) => {
                (source, location, pass) = (store.save_source(&begun)?, begun.location, its_pass);
                store.clear_source_problems(source)?;
            }
            Event::Items(batch) => {
                let items = writer.receive(&batch)?;
                if observer.is_interrupted() {
                    break;
                }
                let items = items.context("an internal error stopped a worker")?;
                store.add_items(source, pass, &items)?;
                items.iter().for_each(|item| summary.add_item(&location, item));
            }
            Event::Problem(problem) => {
                store.add_problem(source, None, &problem)?;
                summary.add_problem(&location, &problem);
            }
            Event::End(ended, gone) => {
                store.remove_items(&gone)?;
                store.save_source(&Source { id: Some(source), ..ended })?;
                summary.removed += gone.len() as u64;
                summary.read += 1;
            }
            Event::SetAside(earlier) => {
                store.save_source(&earlier)?;
                summary.set_aside.push(earlier.location);
            }
            Event::Renamed(old, new) => store.rename_project(source, &old, &new)?,
            Event::Unchanged => summary.unchanged += 1,
            Event::Unrelated(files) => summary.unrelated.extend(files),
            Event::Failed => summary.failed += 1,
        }
    }
    store.commit()?;
    summary.interrupted = observer.is_interrupted();
    Ok(summary)
}

struct Writer<'a> {
    store: &'a Store,
    observer: &'a dyn Observer,
    last_commit: Instant,
}

impl Writer<'_> {
    /// Waits for the next value, committing meanwhile. `None` at the end, or when interrupted.
    fn receive<T>(&mut self, channel: &Receiver<T>) -> Result<Option<T>> {
        while !self.observer.is_interrupted() {
            if self.last_commit.elapsed() >= COMMIT_EVERY {
                self.store.commit()?;
                self.last_commit = Instant::now();
            }
            match channel.recv_timeout(POLL_EVERY) {
                Err(RecvTimeoutError::Timeout) => {}
                // An interruption cuts the input short, which must not be stored as a problem.
                received => return Ok(received.ok().filter(|_| !self.observer.is_interrupted())),
            }
        }
        Ok(None)
    }
}
