//! The revisions of a repository that are read as a source.

use super::repository::cause;
use crate::ingest::checkpoint::{Checkpoint, Tip};
use anyhow::{Context, Result, bail};
use gix::revision::plumbing::Spec;
use gix::{ObjectId, Repository};
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
pub struct Range {
    pub commit: ObjectId,
    pub excluded: Option<ObjectId>,
}

impl Range {
    fn of(tip: &Tip) -> Option<Self> {
        let id = |hex: &String| ObjectId::from_hex(hex.as_bytes()).ok();
        Some(Self { commit: id(&tip.commit)?, excluded: tip.excluded.as_ref().and_then(id) })
    }
}

/// The revisions of a source, each under the name that finds it again on the next run.
#[derive(Clone)]
pub struct Tips(BTreeMap<String, Range>);

impl Tips {
    /// Resolves the requested revisions, and also returns those that the repository lacks. It fails
    /// if the repository lacks all of them.
    pub fn asked(repository: &Repository, revisions: &[String]) -> Result<(Self, Vec<String>)> {
        if revisions.is_empty() && repository.head().map_err(cause)?.is_unborn() {
            return match some_branch(repository)? {
                Some(name) => bail!(
                    "HEAD names a branch that does not exist; choose one with --rev, such as --rev {name}"
                ),
                None => Ok((Self(BTreeMap::new()), Vec::new())),
            };
        }
        let head = ["HEAD".to_owned()];
        let revisions = if revisions.is_empty() { &head } else { revisions };
        // A branch whose commit is unreadable is not absent: it is an error.
        let is_absent = |revision: &String| {
            repository.rev_parse(revision.as_str()).is_err()
                && !matches!(repository.try_find_reference(revision.as_str()), Ok(Some(_)))
        };
        let (absent, present): (Vec<String>, Vec<String>) =
            revisions.iter().cloned().partition(is_absent);
        let resolved = if present.is_empty() { &absent } else { &present }.iter().map(|revision| {
            let range = resolve(repository, revision)
                .with_context(|| format!("cannot find the revision {revision}"))?;
            // Store `HEAD` under its branch's name, so that later runs still follow that branch
            // after another is checked out.
            let branch = repository.head_name().ok().flatten().filter(|_| revision == "HEAD");
            Ok((branch.map_or_else(|| revision.clone(), |name| name.as_bstr().to_string()), range))
        });
        Ok((Self(resolved.collect::<Result<_>>()?), absent))
    }

    /// Adds the revisions of earlier runs as they are now, without those that no longer exist.
    pub fn with_remembered(mut self, repository: &Repository, earlier: &Checkpoint) -> Self {
        for (name, tip) in &earlier.tips {
            let end = name.rsplit("..").next().unwrap_or(name);
            let is_reference = || {
                !["", "HEAD"].contains(&end)
                    && repository.try_find_reference(end).is_ok_and(|found| found.is_some())
            };
            // A branch whose commit is unreadable still exists, and the walk will report it.
            let unreadable = || Range::of(tip).filter(|_| is_reference());
            if let Some(range) = resolve(repository, name).ok().or_else(unreadable) {
                self.0.insert(name.clone(), range);
            }
        }
        self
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

/// The tips of an earlier run, all of whose ancestors it read. It is `None` if that run read a
/// range such as `A..B`, which leaves ancestors out.
pub fn single_commits(earlier: &Checkpoint) -> Option<Vec<ObjectId>> {
    let commit = |tip| Some(Range::of(tip).filter(|range| range.excluded.is_none())?.commit);
    earlier.tips.values().map(commit).collect()
}

/// Finds a name to suggest for `--rev`: a local branch, else a remote one, else a tag.
fn some_branch(repository: &Repository) -> Result<Option<String>> {
    let references = repository.references().map_err(cause)?;
    let kinds = ["refs/heads/", "refs/remotes/", "refs/tags/"];
    let mut all = kinds.into_iter().flat_map(|kind| references.prefixed(kind)).flatten().flatten();
    Ok(all
        .find(|reference| reference.try_id().is_some())
        .map(|reference| reference.name().shorten().to_string()))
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
