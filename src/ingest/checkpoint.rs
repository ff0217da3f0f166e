//! What a source remembers between runs. Databases store it as JSON.

use super::scope::Options;
use crate::model::Source;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::time::Duration;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// The version of the readers. Raise it when the same source would give other items, as after a fix
/// to a mail layout: the next ingest of each source then reads all of it again. A change that needs
/// only the stored patches raises `model::RULES` instead.
pub const READERS: u64 = 4;

/// What a source looked like when it was last read to the end.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Checkpoint {
    /// The value of [`SourceState::pass`] at that time, or 0 while a later run is unfinished.
    pub pass: i64,
    /// A value that changes when the source does: a file's size and times, or a hash of a shallow
    /// clone's boundary commits.
    pub stamp: String,
    /// A hash of the start and size of a file, by which it is recognised after it moved.
    pub content: u64,
    /// Each revision that was asked for, and the commits that it stood for.
    pub tips: BTreeMap<String, Tip>,
    /// The last message of a file, which may have been only half written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_record: Option<LastRecord>,
    /// Whether a repository's grafts or replaced objects changed since it was last pruned. Its
    /// commits may then give other diffs, and a stored diff is kept if the new one lacks a file of
    /// it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_regrafted: bool,
    /// The repository's [`Profile`]. Unlike the other fields, it is stored as soon as a run begins.
    #[serde(skip_serializing_if = "Profile::is_unknown")]
    pub profile: Profile,
}

impl Checkpoint {
    /// The hashes by which a source is looked up after it moved: those of a file's content, or of a
    /// repository's tips.
    pub fn keys(&self) -> Vec<u64> {
        let tips = self.tips.values().map(|tip| xxh3_64(tip.commit.as_bytes()));
        tips.chain(Some(self.content).filter(|&key| key != 0)).collect()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct LastRecord {
    /// The place of the record in its file, counted from 1.
    pub number: u64,
    pub length: usize,
    pub digest: i64,
}

/// What identifies a repository and affects how it is read, apart from its commits.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    /// Where it was cloned from, such as `example.org/owner/tools`.
    pub origin: Option<String>,
    /// When its `.git` folder was created. This tells a new clone from an earlier one at the same
    /// path.
    pub created: Option<Duration>,
    /// A hash of its grafts and replaced objects, or 0.
    pub replacements: u64,
    /// A hash of the names of a partial clone's packs, or 0 if it lacks no objects.
    pub partial: u64,
}

impl Profile {
    /// Whether nothing is recorded. That is so for mail, and for a repository in a database of
    /// format 1.
    pub fn is_unknown(&self) -> bool {
        *self == Self::default()
    }

    pub fn has_other_origin_than(&self, other: &Self) -> bool {
        self.origin.as_ref().zip(other.origin.as_ref()).is_some_and(|(own, other)| own != other)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tip {
    pub commit: String,
    /// For a range `A..B`, this is the commit `A`.
    pub excluded: Option<String>,
}

/// The JSON of a [`Source`], decoded.
#[derive(Debug, Clone, Default)]
pub struct SourceState {
    /// The options of every run, without those that wider ones cover.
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
        read().with_context(|| format!("the database's note of how far {} was read is damaged; forget that source and ingest it again", source.location))
    }

    pub fn widen(&mut self, options: &Options) {
        if !self.options.iter().any(|old| old.covers(options)) {
            self.options.retain(|old| !options.covers(old));
            self.options.push(options.clone());
        }
    }

    /// Computes the *pass*: a hash of everything that affects what is read from a mail or commit.
    /// That is the scope, the version of the readers, and a repository's grafts and replaced
    /// objects. It is always odd, so that an even value can mark an item as one to read again.
    pub fn pass(&self) -> Result<i64> {
        let seed = READERS ^ self.checkpoint.profile.replacements;
        Ok(xxh3_64_with_seed(&serde_json::to_vec(&self.options)?, seed).cast_signed() | 1)
    }

    pub fn save_in(&self, source: &mut Source) -> Result<()> {
        source.scope = serde_json::to_string(&self.options)?;
        source.progress = serde_json::to_string(&self.checkpoint)?;
        Ok(())
    }

    /// Adds what another database remembers of the same source.
    pub fn merge(&mut self, other: Self) {
        other.options.iter().for_each(|options| self.widen(options));
        let ours = &mut self.checkpoint;
        let theirs = other.checkpoint;
        if *ours != theirs {
            // A pass of 0 makes the next ingest look at the whole source again.
            ours.pass = 0;
            ours.is_regrafted |= theirs.is_regrafted;
            ours.profile.origin = ours.profile.origin.take().or(theirs.profile.origin);
            for (name, tip) in theirs.tips {
                ours.tips.entry(name).or_insert(tip);
            }
        }
    }
}
