//! Finds the stored sources that have vanished from a folder, or from the index of an archive.

use super::known::KnownSources;
use crate::ingest::{location, remote, volumes};
use crate::period::Period;
use rustc_hash::FxHashSet;
use typomine_text::prose::file_name;

pub const CAUSE: &str = "it has vanished from its folder; what it held is kept. \
    If it is gone for good, `typomine retire` it";

#[derive(Default)]
pub struct Folders {
    /// The locations of the folders and indexes that this run has listed, with no final slash.
    listed: FxHashSet<String>,
    /// The locations that are already reported for another cause.
    failed: FxHashSet<String>,
}

impl Folders {
    pub fn note_folder(&mut self, location: String) {
        self.listed.insert(location.trim_end_matches(location::SEPARATORS).to_owned());
    }

    pub fn note_failure(&mut self, location: &str) {
        self.failed.insert(location.to_owned());
    }

    /// The sorted locations of the sources that were in a listed folder, and no longer are. A volume
    /// that was only compressed or unpacked has not vanished.
    pub fn vanished(&self, known: &KnownSources<'_>, period: Period) -> Vec<String> {
        let met = known.visited().chain(self.failed.iter().map(String::as_str));
        let met: FxHashSet<&str> = met.map(volumes::unpacked).collect();
        let mut vanished: Vec<String> = (known.stored())
            .filter(|location| !met.contains(volumes::unpacked(location)))
            .filter(|location| self.is_in_listed_folder(location) && is_gone(location, period))
            .map(str::to_owned)
            .collect();
        vanished.sort_unstable();
        vanished.dedup();
        vanished
    }

    fn is_in_listed_folder(&self, location: &str) -> bool {
        let mut ends = location.match_indices(location::SEPARATORS);
        ends.any(|(end, _)| self.listed.contains(&location[..end]))
    }
}

/// Whether a source that the run did not meet is gone. Of an index, the run asks only for the volumes
/// of its period.
fn is_gone(location: &str, period: Period) -> bool {
    if !location.contains("://") {
        return location::has_vanished(location);
    }
    let (stem, _) = volumes::split_name(file_name(location));
    remote::volume_span(stem).is_some_and(|span| span.overlaps(period))
}
