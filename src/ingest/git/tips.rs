//! The revisions of a repository that a source stands for.

use super::objects::cause;
use crate::ingest::state::{Progress, Tip};
use anyhow::{Context, Result, bail, ensure};
use gix::revision::plumbing::Spec;
use gix::{ObjectId, Repository};
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
pub struct Range {
    pub commit: ObjectId,
    pub excluded: Option<ObjectId>,
}

/// By the name that finds each again on the next run.
pub struct Tips(BTreeMap<String, Range>);

impl Tips {
    pub fn asked(repository: &Repository, revisions: &[String]) -> Result<Self> {
        if revisions.is_empty() && repository.head().map_err(cause)?.is_unborn() {
            let references = repository.references().map_err(cause)?;
            let has_branches = references.local_branches().map_err(cause)?.next().is_some();
            ensure!(
                !has_branches,
                "HEAD names a branch that does not exist; choose one with --rev"
            );
            return Ok(Self(BTreeMap::new()));
        }
        let head = ["HEAD".to_owned()];
        let resolved =
            if revisions.is_empty() { &head } else { revisions }.iter().map(|revision| {
                let range = resolve(repository, revision)
                    .with_context(|| format!("cannot find the revision {revision}"))?;
                // Checking out another branch is then no rewrite of this one.
                let branch = repository.head_name().ok().flatten().filter(|_| revision == "HEAD");
                Ok((
                    branch.map_or_else(|| revision.clone(), |name| name.as_bstr().to_string()),
                    range,
                ))
            });
        resolved.collect::<Result<_>>().map(Self)
    }

    /// Adds the revisions of earlier runs, as they are now. One that was deleted is dropped.
    pub fn with_remembered(mut self, repository: &Repository, earlier: &Progress) -> Self {
        for (name, tip) in &earlier.tips {
            // A branch whose commit is unreadable still exists: the walk will report it.
            let exists =
                repository.try_find_reference(name.as_str()).is_ok_and(|found| found.is_some());
            let stored = || ObjectId::from_hex(tip.commit.as_bytes()).ok().filter(|_| exists);
            let range = resolve(repository, name)
                .ok()
                .or_else(|| Some(Range { commit: stored()?, excluded: None }));
            self.0.extend(range.map(|range| (name.clone(), range)));
        }
        self
    }

    /// Whether this is the repository that `earlier` was read from, perhaps with more commits.
    pub fn continues(&self, repository: &Repository, earlier: &Progress) -> bool {
        let follows = |old: &ObjectId| {
            repository.has_object(old)
                && self.commits().any(|new| new == *old || is_ancestor(repository, *old, new))
        };
        single_commits(earlier).is_some_and(|old| {
            !old.is_empty()
                && old.iter().all(|old| repository.has_object(old))
                && old.iter().any(follows)
        })
    }

    pub fn ranges(&self) -> impl Iterator<Item = Range> {
        self.0.values().copied()
    }

    pub fn commits(&self) -> impl Iterator<Item = ObjectId> {
        self.ranges().map(|range| range.commit)
    }

    pub fn stored(&self) -> BTreeMap<String, Tip> {
        let tip = |range: &Range| Tip {
            commit: range.commit.to_string(),
            excluded: range.excluded.map(|id| id.to_string()),
        };
        self.0.iter().map(|(name, range)| (name.clone(), tip(range))).collect()
    }
}

/// The tips of an earlier run, unless one was a range: all history behind these was read.
pub fn single_commits(earlier: &Progress) -> Option<Vec<ObjectId>> {
    let commit = |tip: &Tip| {
        ObjectId::from_hex(tip.commit.as_bytes()).ok().filter(|_| tip.excluded.is_none())
    };
    earlier.tips.values().map(commit).collect()
}

fn is_ancestor(repository: &Repository, old: ObjectId, new: ObjectId) -> bool {
    repository
        .rev_walk([new])
        .all()
        .is_ok_and(|walk| walk.map_while(Result::ok).any(|commit| commit.id == old))
}

fn resolve(repository: &Repository, revision: &str) -> Result<Range> {
    let commit = |id: ObjectId| -> Result<ObjectId> {
        Ok(repository.find_object(id).map_err(cause)?.peel_to_commit().map_err(cause)?.id)
    };
    Ok(match repository.rev_parse(revision).map_err(cause)?.detach() {
        Spec::Include(id) => Range { commit: commit(id)?, excluded: None },
        Spec::Range { from, to } => Range { commit: commit(to)?, excluded: Some(commit(from)?) },
        _ => bail!("give one commit, or a range such as v1.0..main"),
    })
}
