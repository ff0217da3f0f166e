//! What a source remembers between runs. Databases store it as JSON.

use super::scope::Selection;
use crate::model::Source;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Raise this when a source would be read differently, as after a fix to a mail layout. The next
/// ingest of each source then reads all of it again.
const READERS: u64 = 1;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The scope that it was last read to the end with. 0 while a reading is unfinished.
    pub pass: i64,
    /// A file's size and times, or a repository's shallow boundary.
    pub stamp: String,
    /// Knows a file again after it moved.
    pub content: u64,
    /// Each revision that was asked for, and the commits that it stood for.
    pub tips: BTreeMap<String, Tip>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tip {
    pub commit: String,
    /// The `A` of `A..B`.
    pub excluded: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub struct State {
    pub selections: Vec<Selection>,
    pub progress: Progress,
}

impl State {
    pub fn of(source: &Source) -> Result<Self> {
        let read = || -> serde_json::Result<Self> {
            Ok(Self {
                selections: serde_json::from_str(&source.scope)?,
                progress: serde_json::from_str(&source.progress)?,
            })
        };
        read().with_context(|| format!("the record of {} is damaged", source.location))
    }

    pub fn widen(&mut self, selection: &Selection) {
        if !self.selections.iter().any(|old| old.covers(selection)) {
            self.selections.retain(|old| !selection.covers(old));
            self.selections.push(selection.clone());
        }
    }

    /// Identifies the scope and the readers. It is never 0.
    pub fn pass(&self) -> Result<i64> {
        Ok(xxh3_64_with_seed(&serde_json::to_vec(&self.selections)?, READERS).cast_signed() | 1)
    }

    pub fn save_in(&self, source: &mut Source) -> Result<()> {
        source.scope = serde_json::to_string(&self.selections)?;
        source.progress = serde_json::to_string(&self.progress)?;
        Ok(())
    }
}

/// One record for a source that two databases have both read.
pub fn merged(ours: &Source, theirs: &Source) -> Result<Source> {
    let (mut state, other) = (State::of(ours)?, State::of(theirs)?);
    other.selections.iter().for_each(|selection| state.widen(selection));
    if state.progress != other.progress {
        // The next ingest looks at everything again.
        state.progress.pass = 0;
        for (name, tip) in other.progress.tips {
            state.progress.tips.entry(name).or_insert(tip);
        }
    }
    let mut source = ours.clone();
    state.save_in(&mut source)?;
    Ok(source)
}
