//! Removes sources, and whatever was seen only there.

use super::{discover, reader, web};
use crate::store::{Source, Store};
use anyhow::Result;
use std::ffi::OsStr;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// Removes the source, or every source under a folder or URL. Returns its name and their number.
pub fn forget(store: &Store, source: &OsStr) -> Result<(String, usize)> {
    let location = match reader::remote(source) {
        Some(url) => web::location(url),
        None if source == "-" => "-".to_owned(),
        None => discover::location(&resolved(Path::new(source))?),
    };
    let sources = store.sources()?;
    let stem = location.trim_end_matches(['/', MAIN_SEPARATOR]);
    // A volume of an index is stored under its plain name.
    let is_it = |stored: &&Source| {
        [stem, stem.trim_end_matches(".gz")].contains(&stored.location.trim_end_matches('/'))
            && (stored.location == stem || reader::remote(source).is_some())
    };
    let is_under = |stored: &&Source| {
        stored
            .location
            .strip_prefix(stem)
            .is_some_and(|rest| rest.starts_with(['/', MAIN_SEPARATOR]))
    };
    let mut chosen: Vec<&Source> = sources.iter().filter(is_it).collect();
    // Files inside a repository were never read as part of it.
    if chosen.iter().all(|source| !matches!(source.kind.as_str(), "git" | "public-inbox")) {
        chosen.extend(sources.iter().filter(is_under));
    }
    for id in chosen.iter().filter_map(|source| source.id) {
        store.remove_source(id)?;
    }
    Ok((location, chosen.len()))
}

/// The canonical path, as far as it still exists.
fn resolved(path: &Path) -> Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let mut existing =
        path.ancestors().filter_map(|folder| Some((folder, folder.canonicalize().ok()?)));
    Ok(match existing.next() {
        Some((folder, canonical)) => {
            canonical.components().chain(path.strip_prefix(folder)?.components()).collect()
        }
        None => path.clone(),
    })
}
