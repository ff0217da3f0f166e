//! The stored edits as a data set for training: one line of JSON for each distinct edit.

mod splice;

use crate::model::SourcedEdit;
use anyhow::Result;
use rustc_hash::FxHashSet;
use serde::Serialize;
use splice::Splice;
use std::io::Write;
use typomine_text::printable_json;
use xxhash_rust::xxh3::xxh3_64;

/// One line in this many is held out for testing.
const TEST_ONE_IN: u64 = 10;

/// One edit, applied alone to its line. The fields are the public keys of the format.
#[derive(Serialize)]
struct Example {
    before: String,
    after: String,
    start: usize,
    end: usize,
    old_word: String,
    new_word: String,
    class: String,
    context: String,
    confidence: f64,
    project: Option<String>,
    commit: Option<String>,
    path: String,
    date: Option<String>,
    split: &'static str,
}

impl Example {
    fn of(edit: SourcedEdit) -> Option<Self> {
        let Splice { bytes, new_word, after } = Splice::of(&edit)?;
        let characters = |end: usize| edit.old_line[..end].chars().count();
        Some(Self {
            after,
            start: characters(bytes.start),
            end: characters(bytes.end),
            old_word: edit.old_line[bytes].to_owned(),
            new_word: new_word.to_owned(),
            split: split_of(&edit.old_line),
            before: edit.old_line,
            class: edit.class,
            context: edit.context,
            confidence: edit.confidence,
            project: edit.project,
            commit: edit.commit,
            path: edit.path,
            date: edit.date,
        })
    }
}

/// Assigns a line to `train` or `test` by a hash of its letters, so the split never changes as the
/// database grows. Lines that differ only in indentation, comment marks or capitals get the same
/// one.
fn split_of(line: &str) -> &'static str {
    let letters: String = line.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect();
    if xxh3_64(letters.as_bytes()).is_multiple_of(TEST_ONE_IN) { "test" } else { "train" }
}

pub struct Examples {
    examples: Vec<Example>,
    /// The number of edits that cannot be applied to their line by themselves.
    pub inseparable: usize,
}

impl Examples {
    /// Makes the examples of `edits`, in their order. An edit that was made several times is
    /// credited to its most confident case. With a `limit`, the most confident examples are kept.
    pub fn new(edits: Vec<SourcedEdit>, limit: Option<usize>, is_best_first: bool) -> Self {
        let total = edits.len();
        let mut ranked: Vec<_> = edits.into_iter().filter_map(Example::of).enumerate().collect();
        let inseparable = total - ranked.len();
        ranked.sort_by(|(_, a), (_, b)| b.confidence.total_cmp(&a.confidence));
        let mut seen = FxHashSet::default();
        ranked.retain(|(_, example)| seen.insert((example.before.clone(), example.after.clone())));
        ranked.truncate(limit.unwrap_or(usize::MAX));
        if !is_best_first {
            ranked.sort_by_key(|(position, _)| *position);
        }
        Self { examples: ranked.into_iter().map(|(_, example)| example).collect(), inseparable }
    }

    pub fn count(&self) -> usize {
        self.examples.len()
    }

    pub fn test_count(&self) -> usize {
        self.examples.iter().filter(|example| example.split == "test").count()
    }

    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        for example in &self.examples {
            writeln!(out, "{}", printable_json(&serde_json::to_string(example)?))?;
        }
        Ok(())
    }
}
