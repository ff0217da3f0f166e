//! Ends the use of sources: `forget` removes them with whatever was seen only there, and `retire`
//! keeps all that they gave.

use super::database::cannot_write;
use super::relearn::refresh;
use super::run::{Removed, record_failure};
use crate::ingest::location::{self, SEPARATORS};
use crate::ingest::remote;
use crate::model::{RunSource, Source, SourceKey, SourceStatus};
use crate::store::{RunRecord, Store};
use anyhow::{Context, Result};
use rustc_hash::FxHashSet;
use serde_json::json;
use std::ffi::{OsStr, OsString};
use typomine_text::counted;

/// What becomes of the sources that are named.
#[derive(Clone, Copy, PartialEq, Eq, strum::AsRefStr)]
#[strum(serialize_all = "lowercase")]
pub enum Farewell {
    Forget,
    Retire,
}

pub struct Forgotten {
    /// For each name that was given, its location and the number of sources that it matched.
    pub names: Vec<(String, usize)>,
    pub removed: Removed,
    /// The error to exit with, if some names matched no source.
    pub failure: Option<String>,
}

/// Forgets or retires each source, or every source under a folder or URL.
pub fn forget(store: &Store, names: &[OsString], farewell: Farewell) -> Result<Forgotten> {
    forget_all(store, names, farewell)
        .with_context(|| cannot_write(store.path()))
        .map_err(|error| record_failure(store, error))
}

fn forget_all(store: &Store, given: &[OsString], farewell: Farewell) -> Result<Forgotten> {
    let mut record = RunRecord::start(store, farewell.as_ref(), &json!({}))?;
    store.commit()?;
    let sources = known_sources(store)?;
    let mut names = Vec::new();
    let mut gone = FxHashSet::default();
    for name in given {
        let key = key_of(name, &sources);
        let chosen = chosen(&sources, &key);
        for source in &chosen {
            if gone.insert((source.id, &source.location)) {
                record.add(store, part_with(store, source, farewell)?)?;
            }
        }
        if chosen.is_empty() {
            let row = RunSource {
                location: key.location.clone(),
                status: SourceStatus::Failed,
                error: Some("it is not a source of this database".to_owned()),
                ..RunSource::default()
            };
            record.add(store, row)?;
        } else if farewell == Farewell::Retire {
            // A folder or an index is no source itself, but it fails too once it is gone.
            store.retire(&key.location)?;
        }
        names.push((key.location, chosen.len()));
    }
    if farewell == Farewell::Forget {
        store.revive_sources(record.read_locations())?;
    }
    refresh(store)?;
    let unknown = names.iter().filter(|(_, sources)| *sources == 0).count() as u64;
    let failure = (unknown > 0).then(|| {
        format!(
            "{} matched no source; list the sources with: typomine sql 'SELECT location FROM sources'",
            counted(unknown, "name", "names")
        )
    });
    record.finish(store, failure.as_deref())?;
    Ok(Forgotten { names, removed: Removed::of(&store.own_run()?), failure })
}

/// Removes or retires one source, and gives its row in the record of the run.
fn part_with(store: &Store, source: &Source, farewell: Farewell) -> Result<RunSource> {
    let row = RunSource { location: source.location.clone(), ..RunSource::default() };
    Ok(match farewell {
        Farewell::Forget => {
            let removed_items = source.id.map_or(Ok(0), |id| store.remove_source(id))?;
            RunSource { status: SourceStatus::Shrunk, removed_items, ..row }
        }
        Farewell::Retire => {
            store.retire(&source.location)?;
            RunSource { status: SourceStatus::Retired, ..row }
        }
    })
}

/// Lists the stored sources, and then those that fail and were never stored, which have no id.
fn known_sources(store: &Store) -> Result<Vec<Source>> {
    let mut sources = store.sources()?;
    let mut failing = store.failing_locations()?;
    failing.retain(|location| sources.iter().all(|source| source.location != *location));
    sources.extend(failing.into_iter().map(|location| Source { location, ..Source::default() }));
    Ok(sources)
}

/// Turns a name that the user gave into a source's key. A name that equals a stored location is
/// taken as it is, since some locations, such as `-/2`, are neither a path nor a URL.
fn key_of(name: &OsStr, sources: &[Source]) -> SourceKey {
    let stored = sources.iter().find(|source| name == source.location.as_str());
    stored.map_or_else(|| location::key_of_name(name), |source| SourceKey::at(&source.location))
}

/// The sources at or under a location. If its URL was given with secret fields, only those that
/// were read with the same fields are meant.
fn chosen<'a>(sources: &'a [Source], key: &SourceKey) -> Vec<&'a Source> {
    if key.location.is_empty() {
        return Vec::new();
    }
    let stem = key.location.trim_end_matches(SEPARATORS);
    // A volume that was found through an archive's index page is stored without its `.gz`.
    let volume = stem.strip_suffix(".gz").filter(|_| remote::is_remote(stem));
    let is_it = |source: &Source| {
        let stored = source.location.trim_end_matches('/');
        stored == stem || Some(stored) == volume
    };
    let is_under = |source: &Source| {
        let rest = location::original(&source.location).strip_prefix(stem);
        rest.is_some_and(|rest| rest.starts_with(SEPARATORS))
    };
    // Forgetting a repository spares the sources inside its folder, which were read separately.
    let is_repository = sources.iter().any(|source| is_it(source) && source.is_repository());
    let has_its_secrets = |source: &&Source| {
        key.fingerprint.is_empty()
            || source.id.is_none()
            || source.is_repository()
            || source.fingerprint == key.fingerprint
    };
    let placed =
        sources.iter().filter(|source| is_it(source) || !is_repository && is_under(source));
    placed.filter(has_its_secrets).collect()
}
