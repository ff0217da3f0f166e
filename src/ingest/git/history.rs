//! A repository, and the part of its history that is read as a source.

use super::authors::Authors;
use super::commit::CommitReader;
use super::objects::Objects;
use super::origins::Tracer;
use super::repository::{Repository, cause};
use super::snapshot::Snapshot;
use super::tips::{self, Tips};
use super::walk::{Header, HistoryWalk, Step, digest};
use super::{inbox, labels};
use crate::ingest::checkpoint::{Checkpoint, Profile};
use crate::ingest::scope::Scope;
use crate::model::FixedWord;
use anyhow::{Context, Result};
use gix::ObjectId;
use gix::objs::Kind;
use rustc_hash::FxHashSet;
use std::path::Path;

pub struct History {
    repository: Repository,
    profile: Profile,
    tips: Tips,
    absent_revisions: Vec<String>,
    /// The commits whose parents a shallow clone lacks.
    shallow: Vec<ObjectId>,
}

impl History {
    /// Opens the history of these revisions, or that of `HEAD` if there are none.
    pub fn open(path: &Path, revisions: &[String]) -> Result<Self> {
        let repository = Repository::open(path)?;
        let (tips, absent_revisions) = Tips::asked(&repository, revisions)?;
        let shallow = repository.shallow_commits().map_err(cause)?;
        let shallow = shallow.map(|commits| commits.iter().copied().collect()).unwrap_or_default();
        Ok(Self { profile: repository.profile(), repository, tips, absent_revisions, shallow })
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The revisions that were asked for and that the repository lacks.
    pub fn absent_revisions(&self) -> &[String] {
        &self.absent_revisions
    }

    /// Adds the revisions that earlier runs asked for.
    pub fn with_remembered(self, earlier: &Checkpoint) -> Self {
        Self { tips: self.tips.with_remembered(&self.repository, earlier), ..self }
    }

    /// Whether the repository has exactly the tips and shallow boundary that `earlier` records.
    pub fn is_at(&self, earlier: &Checkpoint) -> bool {
        self.checkpoint().stamp == earlier.stamp
            && self.tips.clone().with_remembered(&self.repository, earlier).stored() == earlier.tips
    }

    /// Whether the history includes a commit with one of these digests. The parents that a shallow
    /// clone lacks count too.
    pub fn meets(&self, digests: &FxHashSet<i64>) -> bool {
        let is_met = |id: &ObjectId| digests.contains(&digest(*id));
        let objects = Objects::for_walking(&self.repository);
        let mut buffer = Vec::new();
        let mut has_met = self.shallow.iter().any(|&id| {
            let commit = objects.read(id, Kind::Commit, &mut buffer);
            commit.is_ok_and(|data| Header::parse(data).parents.iter().any(is_met))
        });
        self.walk(None).run(1, |steps| {
            has_met |= steps.iter().any(|(Step::Commit(id, _) | Step::Gap(id, _))| is_met(id));
            !has_met
        });
        has_met
    }

    pub fn has_object(&self, sha: &str) -> bool {
        ObjectId::from_hex(sha.as_bytes()).is_ok_and(|id| {
            id.kind() == self.repository.object_hash() && self.repository.has_object(id)
        })
    }

    /// The commit of the first revision.
    pub fn tip(&self) -> Option<String> {
        self.tips.commits().next().map(|commit| commit.to_string())
    }

    pub fn snapshot(&self, sha: &str) -> Result<Snapshot> {
        Snapshot::of(&self.repository, self.commit(sha)?)
    }

    /// The files that differ between two commits: first their versions in `old`, then those in
    /// `new`.
    pub fn snapshots_between(&self, old: &str, new: &str) -> Result<[Snapshot; 2]> {
        Snapshot::between(&self.repository, self.commit(old)?, self.commit(new)?)
    }

    fn commit(&self, sha: &str) -> Result<ObjectId> {
        let id = ObjectId::from_hex(sha.as_bytes()).ok().filter(|_| self.has_object(sha));
        id.with_context(|| format!("commit {sha} is missing"))
    }

    pub fn is_public_inbox(&self) -> bool {
        self.tips.commits().next().is_some_and(|tip| inbox::is_public_inbox(&self.repository, tip))
    }

    /// The digests of the commits whose mail this public-inbox has deleted since a finished run.
    pub fn deleted_mail(&self, finished: Option<&Checkpoint>) -> FxHashSet<i64> {
        let read = finished.and_then(tips::single_commits).unwrap_or_default();
        inbox::deleted_mail(&Objects::for_walking(&self.repository), self.tips.commits(), &read)
    }

    /// Describes the repository as it is now, for the next run to compare with.
    pub fn checkpoint(&self) -> Checkpoint {
        let stamp = self.shallow.iter().fold(0, |sum, &id| sum ^ digest(id)).to_string();
        Checkpoint {
            stamp,
            tips: self.tips.stored(),
            profile: self.profile.clone(),
            ..Checkpoint::default()
        }
    }

    /// Prepares a walk. `finished` is an earlier run that read to the end, with the digests of its
    /// commits. The walk stops at those commits.
    pub fn walk(&self, finished: Option<(&Checkpoint, FxHashSet<i64>)>) -> HistoryWalk {
        let known =
            finished.and_then(|(earlier, read)| Some((tips::single_commits(earlier)?, read)));
        HistoryWalk::new(Objects::for_walking(&self.repository), &self.tips, &self.shallow, known)
    }

    /// The URL that the repository was cloned from.
    pub fn remote_origin(&self) -> Option<String> {
        labels::remote_origin(&self.repository)
    }

    pub fn tracer<'a>(&self, words: &'a [FixedWord]) -> Tracer<'a> {
        let authors = Authors::new(&self.repository, &self.tips);
        Tracer::new(Objects::for_workers(&self.repository), authors, words)
    }

    pub fn reader(&self, location: &str, scope: Scope) -> CommitReader {
        let is_inbox = self.is_public_inbox();
        CommitReader::new(&self.repository, location, scope, &self.tips, &self.shallow, is_inbox)
    }
}
