//! Traces the fixed words of a run's repositories that have no origin yet.

use super::job::OpenedRepository;
use super::observer::{Observer, Unit};
use super::request::Request;
use super::writer::COMMIT_EVERY;
use crate::ingest::checkpoint::SourceState;
use crate::ingest::git::History;
use crate::model::Source;
use crate::store::Store;
use anyhow::{Context, Result};
use std::time::Instant;

/// It follows `refresh`, which may find the edits anew. What cannot be traced is tried again by
/// the next run, when a clone may have been deepened. Returns whether it was interrupted.
pub fn trace_origins(
    store: &Store,
    request: &Request,
    repositories: &[OpenedRepository],
    observer: &dyn Observer,
) -> Result<bool> {
    for OpenedRepository { location, path, .. } in repositories {
        let Some(source @ Source { id: Some(id), .. }) = store.source_at(location)? else {
            continue;
        };
        let words = if store.wants_origins(id)? { store.untraced_words(id)? } else { Vec::new() };
        if words.is_empty() {
            continue;
        }
        let history = History::open(path, &request.revisions)
            .with_context(|| format!("cannot trace origins in {location}"))?
            .with_remembered(&SourceState::of(&source)?.checkpoint);
        observer.start(location, Unit::Words);
        observer.grow(words.len() as u64);
        let mut last_commit = Instant::now();
        for written in history.tracer(&words).take_while(|_| !observer.is_interrupted()) {
            observer.advance(written.len() as u64);
            written.iter().try_for_each(|(word, origin)| store.add_origin(id, word, origin))?;
            if last_commit.elapsed() >= COMMIT_EVERY {
                store.commit()?;
                last_commit = Instant::now();
            }
        }
        store.commit()?;
        if observer.is_interrupted() {
            return Ok(true);
        }
    }
    Ok(false)
}
