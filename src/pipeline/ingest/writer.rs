//! The one writer. It stores what is queued, in that order.

use super::observer::Observer;
use super::queue::Event;
use super::summary::Summary;
use crate::model::Source;
use crate::store::Store;
use anyhow::{Context, Result};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// The most work that a kill can cost.
pub const COMMIT_EVERY: Duration = Duration::from_secs(1);

/// How soon an interruption is noticed.
const POLL_EVERY: Duration = Duration::from_millis(50);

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
                store.count_project_names(source)?;
                summary.removed += gone.len() as u64;
                summary.read += 1;
            }
            Event::SetAside(earlier) => {
                store.save_source(&earlier)?;
                summary.set_aside.push(earlier.location);
            }
            Event::Renamed(old, new) => store.rename_project(source, &old, &new)?,
            Event::Words(location, update) => store.update_tree(&location, &update)?,
            Event::Unchanged => summary.unchanged += 1,
            Event::Unrelated(files) => summary.unrelated.extend(files),
            Event::Warnings(warnings) => summary.warnings.extend(warnings),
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
