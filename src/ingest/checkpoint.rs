//! What a source remembers between runs. Databases store it as JSON.

use super::scope::Options;
use crate::model::Source;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The version of the readers. Raise it when the same source would give other items, as after a fix
/// to a mail layout: the next ingest of each source then reads all of it again. A change that needs
/// only the stored patches raises `model::RULES` instead.
const READERS: u64 = 2;

/// What a source looked like when it was last read to the end.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Checkpoint {
    /// [`SourceState::pass`] at that time. 0 while a later run is unfinished.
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

/// The JSON of a [`Source`], decoded.
#[derive(Debug, Clone, Default)]
pub struct SourceState {
    /// Those of every run, less the ones that another covers.
    pub options: Vec<Options>,
    pub checkpoint: Checkpoint,
}

impl SourceState {
    pub fn of(source: &Source) -> Result<Self> {
        let read = || -> serde_json::Result<Self> {
            Ok(Self {
                options: serde_json::from_str(&source.scope)?,
                checkpoint: serde_json::from_str(&source.progress)?,
            })
        };
        read().with_context(|| format!("the record of {} is damaged", source.location))
    }

    pub fn widen(&mut self, options: &Options) {
        if !self.options.iter().any(|old| old.covers(options)) {
            self.options.retain(|old| !options.covers(old));
            self.options.push(options.clone());
        }
    }

    /// Identifies the scope and the readers. It is never 0.
    pub fn pass(&self) -> Result<i64> {
        Ok(xxh3_64_with_seed(&serde_json::to_vec(&self.options)?, READERS).cast_signed() | 1)
    }

    pub fn save_in(&self, source: &mut Source) -> Result<()> {
        source.scope = serde_json::to_string(&self.options)?;
        source.progress = serde_json::to_string(&self.checkpoint)?;
        Ok(())
    }
}

/// One record for a source that two databases have both read.
pub fn merged(ours: &Source, theirs: &Source) -> Result<Source> {
    let (mut state, other) = (SourceState::of(ours)?, SourceState::of(theirs)?);
    other.options.iter().for_each(|options| state.widen(options));
    if state.checkpoint != other.checkpoint {
        // The next ingest looks at everything again.
        state.checkpoint.pass = 0;
        for (name, tip) in other.checkpoint.tips {
            state.checkpoint.tips.entry(name).or_insert(tip);
        }
    }
    let mut source = ours.clone();
    state.save_in(&mut source)?;
    Ok(source)
}
