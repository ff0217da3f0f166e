//! What training is told about the corpus: where each history is, and what was fixed in it.

use crate::ingest::git::{History, Snapshot};
use crate::ingest::location;
use crate::learn::Census;
use crate::model::{EditInContext, Writings};
use crate::store::{IfMissing, Store};
use anyhow::{Context, Result, ensure};
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};

/// How many evenly spaced commits of each history training may use as older states of its tree.
const OLD_COMMITS: usize = 100;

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
    /// The name that [`adopt`] gave it.
    pub name: String,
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

impl Corpus {
    /// Reads the fixes as they are stored, without learning them again.
    pub fn read(database: &Path) -> Result<Self> {
        corpus(&open_as_stored(database)?)
    }
}

fn open_as_stored(database: &Path) -> Result<Store> {
    Store::open_to_read(database, |_| (), |_| Ok(()))
}

/// How the logs and the trees of only these sources use each word.
pub fn writings(database: &Path, sources: &[i64]) -> Result<Writings> {
    let store = open_as_stored(database)?;
    let mut census = Census::new(rayon::current_num_threads() - 1);
    store.each_counted_log_of(sources, |author, log| {
        census.read(author, log);
        Ok(())
    })?;
    let mut projects = store.projects_with_trees()?;
    projects.retain(|forks| sources.contains(&forks[0]));
    let trees = store.use_in_trees(&projects, None)?;
    Ok(Writings { logs: census.finish().into_iter().collect(), trees })
}

/// How much of a repository the database holds.
pub struct Coverage {
    /// The sha of the commit whose tree was counted.
    pub commit: String,
    /// How many blobs were wanted and are not in the clone, as happens in a partial one.
    pub missing_blobs: usize,
}

/// Gives ingested repositories their project names, which would otherwise depend on where each was
/// cloned from and to, and says how much of each was read.
pub fn adopt(database: &Path, repositories: &[(PathBuf, &str)]) -> Result<Vec<Coverage>> {
    let store = Store::open_to_write(database, IfMissing::Refuse, |_| ())?;
    let adopt = |(path, name): &(PathBuf, &str)| {
        let unread = || format!("{} was not read as a git repository", path.display());
        let source = store.source_at(&location::of_name(path.as_os_str()))?;
        let source = source.and_then(|source| source.id).with_context(unread)?;
        store.give_project(source, name)?;
        let tree = store.counted_tree(source)?.with_context(unread)?;
        let mut missing = FxHashSet::from_iter(tree.missing);
        missing.extend(store.missing_blobs(source)?);
        Ok(Coverage { commit: tree.commit, missing_blobs: missing.len() })
    };
    let coverage = repositories.iter().map(adopt).collect::<Result<_>>()?;
    store.commit()?;
    Ok(coverage)
}

fn corpus(store: &Store) -> Result<Corpus> {
    let locations: FxHashMap<Option<i64>, String> =
        store.sources()?.into_iter().map(|source| (source.id, source.location)).collect();
    let mut projects = Vec::new();
    let mut project_of_source = FxHashMap::default();
    for forks in store.projects_with_trees()? {
        project_of_source.extend(forks.iter().map(|&source| (source, projects.len())));
        projects.push(project(store, forks[0], &locations[&Some(forks[0])])?);
    }
    ensure!(
        !projects.is_empty(),
        "the database has no git repository to train on; ingest one first"
    );
    let fixes = store.accepted_fixes()?.into_iter().map(|fix| PastFix {
        project: project_of_source.get(&fix.source).copied(),
        wrong: fix.wrong,
        right: fix.right,
        date: fix.date,
    });
    let fixes = fixes.collect();
    let edits_in_context = store.edits_in_context(0)?;
    Ok(Corpus { projects, fixes, edits_in_context, project_of_source })
}

fn project(store: &Store, source: i64, location: &str) -> Result<Project> {
    let tree = store.counted_tree(source)?;
    let today = tree.with_context(|| format!("the words of {location} were never counted"))?.commit;
    let commits = store.commits_by_date(source)?;
    ensure!(!commits.is_empty(), "no commit of {location} was read");
    let old_commit = |step: usize| {
        let (sha, date) = commits[step * commits.len() / OLD_COMMITS].clone();
        OldCommit { sha, date }
    };
    let old_commits = (0..OLD_COMMITS).map(old_commit).collect();
    let name = store.given_project(source)?.unwrap_or_else(|| location.to_owned());
    Ok(Project { name, repository: location.into(), today, old_commits })
}
