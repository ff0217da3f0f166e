//! The only thread that writes to the database. It stores the queued events in their order.

use super::observer::Observer;
use super::queue::{Absence, Event};
use super::summary::{Progress, Summary};
use crate::model::{HistorySummary, Item, Reading, RunSource, Source, SourceStatus};
use crate::store::{RunRecord, Store};
use anyhow::{Context, Result};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// How often the work is committed. A killed run loses at most this much work.
pub const COMMIT_EVERY: Duration = Duration::from_millis(250);

/// How soon an interruption is noticed.
const POLL_EVERY: Duration = Duration::from_millis(50);

pub fn write(
    store: &Store,
    record: &mut RunRecord,
    events: Receiver<Event>,
    observer: &dyn Observer,
) -> Result<Summary> {
    let summary = Summary::default();
    let current = Current::default();
    let last_commit = Instant::now();
    let mut writer =
        Writer { store, record, observer, last_commit, summary, current, savepoint: None };
    while let Some(event) = writer.receive(&events)? {
        writer.take(event)?;
    }
    // After an interruption, undo the events whose checksum was never verified.
    writer.retract()?;
    store.commit_and_fold()?;
    Ok(Summary { interrupted: observer.is_interrupted(), ..writer.summary })
}

struct Writer<'a> {
    store: &'a Store,
    record: &'a mut RunRecord,
    observer: &'a dyn Observer,
    last_commit: Instant,
    summary: Summary,
    current: Current,
    /// While the events are provisional, this is what had been counted before them.
    savepoint: Option<(Progress, RunSource)>,
}

/// The source that is being read.
#[derive(Default)]
struct Current {
    id: i64,
    reading: Reading,
    /// The source's row in the record of the run, with what has been counted so far.
    row: RunSource,
    /// This is kept only for a repository that no earlier run has read.
    history: Option<HistorySummary>,
}

impl Writer<'_> {
    fn take(&mut self, event: Event) -> Result<()> {
        let store = self.store;
        let source = self.current.id;
        match event {
            Event::Begin(begun, reading) => {
                let id = store.save_source(&begun)?;
                store.clear_source_problems(id)?;
                let status = begun.id.map_or(SourceStatus::Read, |_| SourceStatus::Unchanged);
                let history =
                    (begun.id.is_none() && begun.kind == "git").then(HistorySummary::default);
                let row = RunSource { location: begun.location, status, ..RunSource::default() };
                self.current = Current { id, reading, row, history };
            }
            Event::Items(batch) => {
                let items = self.receive(&batch)?;
                if !self.observer.is_interrupted() {
                    self.add_items(&items.context("an internal error stopped a worker")?)?;
                }
            }
            Event::Problem(problem) => {
                store.add_problem(source, None, &problem)?;
                self.summary.add_problem(&self.current.row.location, &problem);
            }
            Event::Provisional => {
                store.set_savepoint()?;
                let row = self.current.row.clone();
                self.savepoint = Some((self.summary.progress(&row.location), row));
            }
            Event::Confirmed => {
                store.release_savepoint()?;
                self.savepoint = None;
            }
            Event::Retracted => self.retract()?,
            Event::Superseded(items) => store.remove_items(&items)?,
            Event::Absent(absence, items) => self.settle_absent(absence, &items)?,
            Event::End(ended) => {
                store.save_source(&Source { id: Some(source), ..ended })?;
                match &self.current.history {
                    Some(new) => store.set_commonest_project(source, new.commonest_project())?,
                    None => store.count_project_names(source)?,
                }
                self.summary.read += 1;
                self.record.add(store, std::mem::take(&mut self.current).row)?;
            }
            Event::SetAside(earlier) => {
                store.save_source(&earlier)?;
                self.summary.set_aside.push(earlier.location);
            }
            Event::Emptied(Source { id, location, .. }) => {
                let removed_items = id.map_or(Ok(0), |id| store.remove_source(id))?;
                let status = SourceStatus::Shrunk;
                self.summary.read += 1;
                let row = RunSource { location, status, removed_items, ..RunSource::default() };
                self.record.add(store, row)?;
            }
            Event::Renamed(old, new) => store.rename_project(source, &old, &new)?,
            Event::Words(location, update) => store.update_tree(&location, &update)?,
            Event::HistoryRead => {
                let root = match &self.current.history {
                    Some(new) => new.first_commit().map(str::to_owned),
                    None => store.first_commit(source)?,
                };
                store.update_tree_root(source, root)?;
            }
            Event::Unchanged(location) => {
                self.summary.read += 1;
                self.summary.unchanged += 1;
                self.record.add(store, RunSource { location, ..RunSource::default() })?;
            }
            Event::Unrelated(files) => self.summary.unrelated.extend(files),
            Event::Warnings(warnings) => self.summary.warnings.extend(warnings),
            Event::Turn => {}
            Event::Failed { location, cause, is_retired } => {
                self.retract()?;
                let status = if is_retired {
                    self.summary.retired += 1;
                    SourceStatus::Retired
                } else {
                    self.summary.failed.push((location.clone(), cause.clone()));
                    SourceStatus::Failed
                };
                // A source that fails part-way keeps what was read of it.
                let so_far = std::mem::take(&mut self.current).row;
                let error = Some(cause);
                self.record.add(store, RunSource { location, status, error, ..so_far })?;
            }
        }
        Ok(())
    }

    /// Undoes the provisional events, if there are any.
    fn retract(&mut self) -> Result<()> {
        let Some((progress, row)) = self.savepoint.take() else { return Ok(()) };
        self.summary.go_back_to(progress);
        self.current.row = row;
        self.store.roll_back_to_savepoint()
    }

    fn add_items(&mut self, items: &[Item]) -> Result<()> {
        let Current { id, reading, row, history } = &mut self.current;
        self.store.add_items(*id, *reading, items)?;
        history.iter_mut().for_each(|history| history.add_items(items));
        let before = self.summary.messages + self.summary.commits;
        items.iter().for_each(|item| self.summary.add_item(&row.location, item));
        row.new_items += self.summary.messages + self.summary.commits - before;
        if row.status == SourceStatus::Unchanged && !items.is_empty() {
            row.status = SourceStatus::Read;
        }
        self.record.note_progress(self.store, row)
    }

    fn settle_absent(&mut self, absence: Absence, items: &[i64]) -> Result<()> {
        let Current { id, row, .. } = &mut self.current;
        match absence {
            Absence::LeftBehind => self.store.mark_left_behind(items)?,
            Absence::LostMail => {
                if let lost @ 1.. = self.store.count_lost_messages(*id, items)? {
                    self.summary.lost_mail.push((row.location.clone(), lost));
                    row.status = SourceStatus::Shrunk;
                }
            }
            Absence::Pruned => {
                self.store.prune(*id, items)?;
                row.removed_items += items.len() as u64;
                row.status = SourceStatus::Shrunk;
            }
        }
        self.record.note_progress(self.store, row)
    }

    /// Waits for the next value, committing meanwhile. Returns `None` at the end of the channel, or
    /// when the run is interrupted.
    fn receive<T>(&mut self, channel: &Receiver<T>) -> Result<Option<T>> {
        while !self.observer.is_interrupted() {
            if self.savepoint.is_none() && self.last_commit.elapsed() >= COMMIT_EVERY {
                self.store.commit_and_fold()?;
                self.last_commit = Instant::now();
            }
            match channel.recv_timeout(POLL_EVERY) {
                Err(RecvTimeoutError::Timeout) => {}
                // Drop what arrives after an interruption: it may report the stopped input as a
                // problem.
                received => return Ok(received.ok().filter(|_| !self.observer.is_interrupted())),
            }
        }
        Ok(None)
    }
}
