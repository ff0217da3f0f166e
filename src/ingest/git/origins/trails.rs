//! Where the words that are being followed stand in one commit.

use rustc_hash::FxHashMap;
use std::ops::Range;

/// The place that one fixed word has been followed to.
pub struct Trail {
    /// The index of the word among the fixed words.
    pub word: usize,
    /// The word's range of bytes in its file.
    pub place: Range<usize>,
}

/// The trails in each file of a commit. A file with no trail has no entry.
#[derive(Default)]
pub struct Trails(FxHashMap<String, Vec<Trail>>);

impl Trails {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    pub fn add(&mut self, path: &str, trail: Trail) {
        match self.0.get_mut(path) {
            Some(trails) => trails.push(trail),
            None => drop(self.0.insert(path.to_owned(), vec![trail])),
        }
    }

    pub fn take(&mut self, path: &str) -> Vec<Trail> {
        self.0.remove(path).unwrap_or_default()
    }

    /// Merges two sets of trails. The smaller is moved into the larger, which is cheap in the usual
    /// case that a commit passes all its trails to one parent.
    pub fn join(&mut self, mut other: Self) {
        if other.0.len() > self.0.len() {
            std::mem::swap(self, &mut other);
        }
        for (path, trails) in other.0 {
            self.0.entry(path).or_default().extend(trails);
        }
    }

    pub fn into_trails(self) -> impl Iterator<Item = Trail> {
        self.0.into_values().flatten()
    }
}
