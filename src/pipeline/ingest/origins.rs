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

/// Traces the words, and returns whether it was interrupted. Call it after `refresh`, which may
/// find the edits anew. A word that cannot be traced is tried again by the next run, since a
/// shallow clone may be deeper by then.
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
        if !store.wants_origins(id)? {
            continue;
        }
        let checkpoint = SourceState::of(&source)?.checkpoint;
        let replacements = checkpoint.profile.replacements.cast_signed();
        store.remove_origins_of_old_grafts(id, replacements)?;
        let words = store.untraced_words(id, replacements)?;
        if words.is_empty() {
            store.commit()?;
            continue;
        }
        let history = History::open(path, &request.revisions)
            .with_context(|| format!("cannot trace origins in {location}"))?
            .with_remembered(&checkpoint);
        observer.start(location, Unit::Words);
        observer.grow(words.len() as u64);
        let mut last_commit = Instant::now();
        for written in history.tracer(&words).take_while(|_| !observer.is_interrupted()) {
            observer.advance(written.len() as u64);
            for (word, origin) in written {
                store.add_origin(id, replacements, word, &origin)?;
            }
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
