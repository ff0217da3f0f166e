//! What training is told about the corpus: where each history is, and what was fixed in it.

use crate::ingest::git::{History, Snapshot};
use crate::model::EditInContext;
use anyhow::{Context, Result};
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::PathBuf;

pub struct Corpus {
    pub projects: Vec<Project>,
    /// Every fix of a misspelling, sorted by the misspelling and then by its correction.
    pub fixes: Vec<PastFix>,
    /// Every edit that fixed a real word or grammar, with its lines.
    pub edits_in_context: Vec<EditInContext>,
    /// The index in `projects` of each source that has a tree.
    pub project_of_source: FxHashMap<i64, usize>,
}

/// One history of the corpus. Of several forks, only one is given.
pub struct Project {
    pub repository: PathBuf,
    /// The sha of the commit that holds the project's current code.
    pub today: String,
    /// A commit at each hundredth of the history, the oldest first. It is never empty.
    pub old_commits: Vec<OldCommit>,
}

#[derive(Clone)]
pub struct OldCommit {
    pub sha: String,
    /// The date in seconds since 1970.
    pub date: i64,
}

/// One change that fixed one misspelling or phrase.
#[derive(Clone)]
pub struct PastFix {
    /// The index in [`Corpus::projects`], or `None` for a source with no tree, such as mail.
    pub project: Option<usize>,
    pub wrong: String,
    /// The correction in lower case.
    pub right: String,
    pub date: Option<i64>,
}

impl PastFix {
    /// How many projects made these fixes.
    pub fn project_count<'a>(fixes: impl IntoIterator<Item = &'a Self>) -> usize {
        fixes.into_iter().map(|fix| fix.project).collect::<FxHashSet<_>>().len()
    }
}

impl Project {
    pub fn name(&self) -> String {
        self.repository.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The commit at this share of the way through the history, from 0 for the oldest to 1.
    pub fn commit_at(&self, share: f64) -> &OldCommit {
        let at = (share * self.old_commits.len() as f64).round() as usize;
        &self.old_commits[at.min(self.old_commits.len() - 1)]
    }

    /// The files of the commit with this sha.
    pub fn tree(&self, sha: &str) -> Result<Snapshot> {
        History::open(&self.repository, &[])
            .and_then(|history| history.snapshot(sha))
            .with_context(|| format!("cannot read a tree of {}", self.repository.display()))
    }
}
