//! A repository, and the part of its history that a source stands for.

use super::commit::CommitReader;
use super::inbox;
use super::objects::{Objects, cause};
use super::tips::{self, Tips};
use super::walk::{HistoryWalk, digest};
use crate::ingest::checkpoint::Checkpoint;
use crate::ingest::scope::Scope;
use crate::limits;
use anyhow::{Context, Result};
use gix::{ObjectId, Repository};
use rustc_hash::FxHashSet;
use std::path::Path;

pub struct History {
    repository: Repository,
    tips: Tips,
    /// The commits whose parents a shallow clone lacks.
    shallow: Vec<ObjectId>,
}

impl History {
    /// No `revisions` means `HEAD`.
    pub fn open(path: &Path, revisions: &[String]) -> Result<Self> {
        // gix holds a base, a delta and their result at once.
        let limit = format!("gitoxide.objects.allocLimit={}", 4 * limits::BLOB_BYTES);
        let options = gix::open::Options::isolated().config_overrides([limit]);
        let repository = gix::open_opts(path, options)
            .map_err(cause)
            .context("it cannot be opened as a git repository")?;
        let tips = Tips::asked(&repository, revisions)?;
        let shallow = repository.shallow_commits().map_err(cause)?;
        let shallow = shallow.map(|commits| commits.iter().copied().collect()).unwrap_or_default();
        Ok(Self { repository, tips, shallow })
    }

    /// Adds the revisions that earlier runs asked for.
    pub fn with_remembered(self, earlier: &Checkpoint) -> Self {
        Self { tips: self.tips.with_remembered(&self.repository, earlier), ..self }
    }

    /// Whether this is the repository that `earlier` was read from, perhaps with more commits.
    pub fn continues(&self, earlier: &Checkpoint) -> bool {
        self.tips.continues(&self.repository, earlier)
    }

    pub fn has_commit(&self, sha: &str) -> bool {
        ObjectId::from_hex(sha.as_bytes()).is_ok_and(|id| {
            id.kind() == self.repository.object_hash() && self.repository.has_object(id)
        })
    }

    pub fn is_shallow(&self) -> bool {
        !self.shallow.is_empty()
    }

    pub fn is_public_inbox(&self) -> bool {
        self.tips.commits().next().is_some_and(|tip| inbox::is_public_inbox(&self.repository, tip))
    }

    /// The digests of the commits whose mail this public-inbox has deleted since a finished run.
    pub fn deleted_mail(&self, finished: Option<&Checkpoint>) -> FxHashSet<i64> {
        let read = finished.and_then(tips::single_commits).unwrap_or_default();
        inbox::deleted_mail(&Objects::for_walking(&self.repository), self.tips.commits(), &read)
    }

    /// What the source looks like now.
    pub fn checkpoint(&self) -> Checkpoint {
        let stamp = self.shallow.iter().fold(0, |sum, &id| sum ^ digest(id)).to_string();
        Checkpoint { stamp, tips: self.tips.stored(), ..Checkpoint::default() }
    }

    /// `finished` is an earlier run that read to the end, with the digests of its commits. The
    /// walk stops at those, unless history was rewritten.
    pub fn walk(&self, finished: Option<(&Checkpoint, FxHashSet<i64>)>) -> HistoryWalk {
        let known =
            finished.and_then(|(earlier, read)| Some((tips::single_commits(earlier)?, read)));
        HistoryWalk::new(Objects::for_walking(&self.repository), &self.tips, &self.shallow, known)
    }

    pub fn reader(&self, location: &str, scope: Scope) -> CommitReader {
        let is_inbox = self.is_public_inbox();
        CommitReader::new(&self.repository, location, scope, &self.tips, &self.shallow, is_inbox)
    }
}
