//! Removes sources, and whatever was seen only there.

use super::{discover, reader, remote};
use crate::model::Source;
use crate::store::Store;
use anyhow::Result;
use std::ffi::{OsStr, OsString};
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

const SEPARATORS: [char; 2] = ['/', MAIN_SEPARATOR];

/// Removes each source, or every source under a folder or URL. Gives, for each name, its
/// location and the number of sources that it stood for.
pub fn forget(store: &Store, names: &[OsString]) -> Result<Vec<(String, usize)>> {
    let sources = store.sources()?;
    let forget_one = |name: &OsString| {
        let location = location(name);
        let chosen = chosen(&sources, &location);
        chosen.iter().filter_map(|source| source.id).try_for_each(|id| store.remove_source(id))?;
        Ok((location, chosen.len()))
    };
    names.iter().map(forget_one).collect()
}

fn location(name: &OsStr) -> String {
    match reader::remote(name) {
        Some(url) => remote::location(url),
        None if name == "-" => "-".to_owned(),
        None => discover::location(&resolved(Path::new(name))),
    }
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

/// The canonical path, as far as it still exists.
fn resolved(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_default().components() {
        match part {
            Component::ParentDir => drop(resolved.pop()),
            _ => resolved.push(part),
        }
        resolved = resolved.canonicalize().unwrap_or(resolved);
    }
    resolved
}
