//! Removes sources, and whatever was seen only there.

use super::refresh;
use crate::ingest::{location, remote};
use crate::model::Source;
use crate::store::Store;
use anyhow::Result;
use std::ffi::OsString;
use std::path::MAIN_SEPARATOR;

const SEPARATORS: [char; 2] = ['/', MAIN_SEPARATOR];

/// Removes each source, or every source under a folder or URL. Gives, for each name, its
/// location and the number of sources that it stood for.
pub fn forget(store: &Store, names: &[OsString]) -> Result<Vec<(String, usize)>> {
    let sources = store.sources()?;
    let forget_one = |name: &OsString| {
        let location = location::of_name(name);
        let chosen = chosen(&sources, &location);
        chosen.iter().filter_map(|source| source.id).try_for_each(|id| store.remove_source(id))?;
        Ok((location, chosen.len()))
    };
    let forgotten = names.iter().map(forget_one).collect::<Result<_>>()?;
    refresh(store)?;
    Ok(forgotten)
}

fn chosen<'a>(sources: &'a [Source], location: &str) -> Vec<&'a Source> {
    if location.is_empty() {
        return Vec::new();
    }
    let stem = location.trim_end_matches(SEPARATORS);
    // A volume that an index links is stored under its plain name.
    let volume = stem.strip_suffix(".gz").filter(|_| remote::is_remote(stem));
    let is_it = |source: &Source| {
        let stored = source.location.trim_end_matches('/');
        stored == stem || Some(stored) == volume
    };
    let is_under = |source: &Source| {
        source.location.strip_prefix(stem).is_some_and(|rest| rest.starts_with(SEPARATORS))
    };
    // Files inside a repository were never read as part of it.
    let is_repository = sources
        .iter()
        .any(|source| is_it(source) && matches!(source.kind.as_str(), "git" | "public-inbox"));
    sources.iter().filter(|source| is_it(source) || !is_repository && is_under(source)).collect()
}
